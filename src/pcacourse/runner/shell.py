"""An IPython shell that collects a cell's outputs itself, with no messaging or event loop."""

import base64
import io
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn, Self

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

KEPT_CHARACTERS = 50_000  # of what one cell prints


class Outputs:
    """One cell's outputs, in nbformat's form."""

    def __init__(self) -> None:
        self.items: list[dict[str, Any]] = []
        self.size = self.printed = 0
        self.limit = sys.maxsize
        self.overflow: Callable[[], None] = lambda: None

    def take(self) -> list[dict[str, Any]]:
        items, self.items, self.size, self.printed = self.items, [], 0, 0
        return items

    def write(self, stream: str, text: str) -> None:
        self._count(len(text))
        room, self.printed = KEPT_CHARACTERS - self.printed, self.printed + len(text)
        if room < 0 or not text:
            return
        text = text if len(text) <= room else text[:room] + "\n[…]\n"
        if self.items and self.items[-1].get("name") == stream:
            self.items[-1]["text"] += text
        else:
            self.items.append({"output_type": "stream", "name": stream, "text": text})

    def show(self, kind: str, data: dict[str, Any]) -> None:
        data = {
            mime: base64.b64encode(content).decode() if isinstance(content, bytes) else content
            for mime, content in data.items()
            if isinstance(content, bytes | str)
        }
        self._count(sum(map(len, data.values())))
        self.items.append({"output_type": kind, "data": data})

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > self.limit:
            self.overflow()


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, name: str, descriptor: int) -> None:
        self._outputs, self.name, self._descriptor = outputs, name, descriptor

    def write(self, text: str) -> int:
        self._outputs.write(self.name, text)
        return len(text)

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        """One cell must not silence the rest."""


class _Results(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """A notebook has no `Out[1]:` in its text."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        self.shell.outputs.show("execute_result", format_dict)


class _Displays(DisplayPublisher):
    shell: Any

    def publish(self, data: dict[str, Any], *_: Any, update: bool = False, **__: Any) -> None:
        if not update:
            self.shell.outputs.show("display_data", data)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.outputs.take()


class Shell(InteractiveShell):
    outputs: Outputs
    display_formatter: Any

    @classmethod
    def start(cls) -> Self:
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, displayhook_class=_Results, display_pub_class=_Displays)
        shell.outputs = Outputs()
        shell.db = {}  # `%cd` would write to the profile, which a confined run cannot
        shell.enable_matplotlib()
        return shell

    def warm_up(self, code: str) -> None:
        self.attach()
        self.run_cell(code).raise_error()
        self.outputs.take()
        self.reset(new_session=False)

    def attach(self) -> None:
        """Collect what is printed."""
        sys.stdout = _Stream(self.outputs, "stdout", 1)
        sys.stderr = _Stream(self.outputs, "stderr", 2)

    def show(self, value: object) -> None:
        self.outputs.show("execute_result", self.display_formatter.format(value)[0])

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """The standard library's traceback: IPython's takes far longer to make than most cells."""
        error: Any = (exc_tuple or sys.exc_info())[1]
        if hasattr(error, "_render_traceback_"):
            lines = error._render_traceback_()
        else:
            own = error.__traceback__ and error.__traceback__.tb_next  # without the shell's frame
            lines = "".join(traceback.format_exception(None, error, own, limit=-12)).splitlines()
        shown = {"ename": type(error).__name__, "evalue": str(error)[:1000]}
        lines = [line[:1000] for line in lines[-200:]]
        self.outputs.items.append({"output_type": "error", **shown, "traceback": lines})

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no event loop."""

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")  # whatever `%matplotlib` asks for

    def ask_exit(self) -> NoReturn:
        raise SystemExit("exit() was called")

    def system(self, cmd: str) -> None:
        """`!command`, without the terminal that IPython's own version needs."""
        with subprocess.Popen(
            self.var_expand(cmd, depth=1),
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            while process.stdout and (text := process.stdout.read(4096)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = process.returncode
