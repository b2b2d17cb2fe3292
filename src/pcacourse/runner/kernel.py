"""The student's side of a run: take one step at a time, and report what it did."""

import ast
import base64
import errno
import gc
import inspect
import os
import random
import sys
import tempfile
import threading
import traceback
from builtins import compile, eval  # these stay if a cell replaces the built-in ones
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import takewhile
from json import dumps, loads
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.async_helpers import get_asyncio_loop

from pcacourse.runner import shims
from pcacourse.runner.capture import without_install_paths
from pcacourse.runner.credit import REQUIRE, credit, guarded, require_success
from pcacourse.runner.job import NOTEBOOK_FOLDER
from pcacourse.runner.redirects import REDIRECTS
from pcacourse.runner.shell import TEST_FILE, Shell
from pcalab.checkpoints import Stopped
from pcalab.folder import move_home
from pcalab.observing import Observation, failure, observe_named

Json = Any

MAX_COLLECTED = 50  # files
COLLECTED_BYTES = 2**14  # of each


class Channel:
    """Lines of JSON, to and from the supervisor."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._reader = os.fdopen(os.dup(incoming), "rb")
        self._writer = os.fdopen(os.dup(outgoing), "wb")
        self._owner, self._lock = os.getpid(), threading.RLock()

    def receive(self) -> Json:
        return loads(self._reader.readline() or "null")

    def send(self, message: Json) -> None:
        if os.getpid() != self._owner:  # a cell forked, and the copy ran on to here
            if "token" in message:
                os._exit(0)
            return
        with self._lock:
            self._writer.write(dumps(message).encode() + b"\n")
            self._writer.flush()


def main() -> None:
    """A kernel from a cold start, where nothing can fork or confine."""
    channel = Channel(0, 1)
    silence()
    gc.enable()
    serve(Shell.start(), channel, Path(sys.argv[1]))
    os._exit(0)


def silence() -> None:
    """Cut the process off from the grader's terminal."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)


def serve(shell: Shell, channel: Channel, home: Path, visible: Collection[Path] = ()) -> None:
    """`visible` is what the process may read, if it is confined."""
    channel.send({"ready": True})
    folder = home / NOTEBOOK_FOLDER
    REDIRECTS.begin(home, [folder / name for name in channel.receive()["files"]], visible)
    _settle_in(shell, home, folder)
    shell.checkpoints.report = lambda: channel.send({"checkpoint": True})
    shims.without_keyboard_or_folders()
    shims.signal_through(lambda pid, number: channel.send({"pid": pid, "signal": number}))
    if visible:
        shims.without_file_times()
        shims.without_shared_memory_folder()
    while request := channel.receive():
        if request.get("at_home", True):
            os.chdir(folder)
        shell.outputs.limit = request["output_bytes"]
        shell.checkpoints.begin(request["stop_at"])
        reply = STEPS[request["kind"]](shell, request)
        reply |= {"outputs": shell.outputs.take(), "repointed": sorted(REDIRECTS.used)}
        channel.send(reply | {"token": request["token"]})


def _settle_in(shell: Shell, home: Path, folder: Path) -> None:
    os.chdir(folder)
    move_home(folder)
    os.environ.update(
        dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR", "XDG_CACHE_HOME"), str(home))
    )
    tempfile.tempdir = None
    sys.path.insert(0, "")
    for name in [name for name in sys.modules if name.partition(".")[0] == "pcacourse"]:
        del sys.modules[name]
    # The same work gets the same grade, even if it leaves a generator unseeded.
    random.seed(0)
    np.random.seed(0)
    shell.attach()


def _cell(shell: Shell, request: Json) -> Json:
    result = shell.run_cell(request["code"], store_history=True)
    error = result.error_before_exec or result.error_in_exec
    if error is None or isinstance(error, Stopped):
        return {}
    return _report(error) | {"line": _line(request["code"], error, shell.user_ns)}


def _line(code: str, error: BaseException, namespace: dict[str, Any]) -> int | None:
    """The number of the cell's line that was running."""
    # IPython numbers from the first line that is not blank, or from below a cell magic.
    lines = code.splitlines()
    above = list(takewhile(lambda line: not line.strip() or line.startswith("%%"), lines))
    numbers = [
        number
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace and frame.f_code.co_name == "<module>"
    ]
    numbers = numbers[sum(line.startswith("%%") for line in above) :]
    if not numbers and isinstance(error, SyntaxError) and error.lineno:
        numbers = [error.lineno]
    return min(len(above) + numbers[0], len(lines)) if numbers else None


def _test(shell: Shell, request: Json) -> Json:
    """Run past the shell, whose methods and hooks an earlier cell may have replaced."""
    sys.settrace(None)
    shell.user_ns[REQUIRE] = require_success
    try:
        with shell.builtin_trap:
            _evaluate(guarded(request["body"]), "exec", shell.user_ns)
            value = _evaluate(request["last"], "eval", shell.user_ns)
            if value is not None:
                shell.show(value)
            shell.events.trigger("post_execute")  # shows the figures
        # Magics such as `%%capture` and `%run` show an error without raising it.
        return (
            _report(shell.outputs.errors[0]) if shell.outputs.errors else {"value": credit(value)}
        )
    except BaseException as error:
        Shell.showtraceback(shell)
        return _report(error)


def _evaluate(source: str | ast.Module, mode: str, namespace: dict[str, Any]) -> object:
    code = compile(source, TEST_FILE, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, optimize=0)
    result = eval(code, namespace)
    awaits = code.co_flags & inspect.CO_COROUTINE
    return get_asyncio_loop().run_until_complete(result) if awaits else result


def _probe(shell: Shell, request: Json) -> Json:
    with shell.builtin_trap:
        seen = observe_named(
            shell.user_ns, request["function"], request["probe"], request["inputs"]
        )
    out_of_memory = any("MemoryError" in observation.get("error", "") for observation in seen)
    return {"value": list(map(_presentable, seen)), "runaway": "memory" if out_of_memory else None}


def _collect(_: Shell, request: Json) -> Json:
    paths = sorted({path for pattern in request["patterns"] for path in Path().glob(pattern)})
    files = {}
    for path in filter(Path.is_file, paths[:MAX_COLLECTED]):
        with suppress(OSError), path.open("rb") as file:
            files[path.name] = base64.b64encode(file.read(COLLECTED_BYTES)).decode()
    return {"value": files}


def _report(error: BaseException) -> Json:
    if isinstance(error, MemoryError):
        return {"runaway": "memory"}
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return {"runaway": "disk"}
    return {"failure": _presentable(failure(error))}


def _presentable(seen: Observation) -> Observation:
    if "message" in seen:
        seen["message"] = without_install_paths(seen["message"])
    return seen


STEPS: dict[str, Callable[[Shell, Json], Json]] = {
    "cell": _cell,
    "test": _test,
    "probe": _probe,
    "collect": _collect,
}
