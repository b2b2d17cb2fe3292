"""An IPython shell that behaves as a notebook's does, with no messaging or event loop."""

import builtins
import subprocess
import sys
import traceback
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, Self

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from pcacourse.runner.capture import Outputs, Stream
from pcacourse.runner.lacking import STAND_IN, LenientImports, stand_in
from pcacourse.runner.redirects import REDIRECTS
from pcalab.checkpoints import CHECKPOINT, Checkpoints, Stopped

TEST_FILE = "<test>"
RUNNER = str(Path(__file__).parent)
SHOWN_FRAMES = 12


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
        self.shell.outputs.clear()


class _NoFrontend(SimpleNamespace):
    """`get_ipython().kernel`: whatever is asked of it goes nowhere."""

    def get_parent(self, *_: Any) -> dict[str, Any]:
        return {}

    def __getattr__(self, name: str) -> Any:
        from unittest.mock import MagicMock

        return getattr(MagicMock(), name)


class Shell(InteractiveShell):
    outputs: Outputs
    checkpoints: Checkpoints
    kernel: _NoFrontend
    display_formatter: Any

    @classmethod
    def start(cls) -> Self:
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, displayhook_class=_Results, display_pub_class=_Displays)
        shell.outputs, shell.checkpoints = Outputs(), Checkpoints()
        shell.kernel = _NoFrontend(shell=shell)
        shell.db = {}  # `%cd` would write to the profile, which a confined run cannot
        shell.ast_transformers += [LenientImports(), shell.checkpoints]
        vars(builtins).update({STAND_IN: stand_in, CHECKPOINT: shell.checkpoints.reach})
        shell.enable_matplotlib()
        return shell

    def warm_up(self, code: str) -> None:
        self.attach()
        self.run_cell(code).raise_error()
        self.outputs.take()
        self.reset(new_session=False)

    def attach(self) -> None:
        """Collect what is printed."""
        sys.stdout = Stream(self.outputs, "stdout", 1)
        sys.stderr = Stream(self.outputs, "stderr", 2)

    def show(self, value: object) -> None:
        self.outputs.show("execute_result", self.display_formatter.format(value)[0])

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        """A magic that cannot work here does not stop the cell. An error in code it runs does."""
        try:
            return super().run_line_magic(magic_name, line, _stack_depth + 1)
        except (SyntaxError, MemoryError):
            raise
        except Exception as error:
            frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
            is_own = any(frame.f_globals is self.user_ns for frame in frames)
            if is_own or sys._getframe(1).f_code.co_filename == TEST_FILE:
                raise
            print(f"%{magic_name}: {error}", file=sys.stderr)
            return None

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        """Under a magic that this machine lacks, such as a profiler's, the code still runs."""
        if self.find_cell_magic(magic_name) or sys._getframe(1).f_code.co_filename == TEST_FILE:
            return super().run_cell_magic(magic_name, line, cell)
        return self.run_cell(cell).raise_error()

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """The standard library's traceback: IPython's takes far longer to make than most cells."""
        error: Any = (exc_tuple or sys.exc_info())[1]
        if isinstance(error, Stopped) or any(error is shown for shown in self.outputs.errors[-1:]):
            return
        if hasattr(error, "_render_traceback_"):
            lines = error._render_traceback_()
        else:
            own = error.__traceback__ and error.__traceback__.tb_next  # without the shell's frame
            report = traceback.TracebackException(type(error), error, own, limit=-SHOWN_FRAMES)
            report.stack[:] = (f for f in report.stack if not f.filename.startswith(RUNNER))
            lines = "".join(report.format()).splitlines()
        self.outputs.show_error(error, lines)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that is printed, without limit, for a history that is off."""
        return nullcontext()

    def _format_exception_for_storage(self, *_: Any, **__: Any) -> dict[str, Any]:
        return {}  # for the same history, and slow

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no event loop."""

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")  # whatever `%matplotlib` asks for

    def ask_exit(self) -> NoReturn:
        raise SystemExit("exit() was called")

    def system(self, cmd: str) -> None:
        """`!command`, without the terminal that IPython's own version needs."""
        with subprocess.Popen(
            REDIRECTS.in_command(self.var_expand(cmd, depth=1)),
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            while process.stdout and (text := process.stdout.read(4096)):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = process.returncode

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        """`lines = !command`"""
        command = REDIRECTS.in_command(self.var_expand(cmd, depth=depth + 1))
        return super().getoutput(command, split, depth + 1)
