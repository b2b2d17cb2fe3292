"""The student's side of a run: take one step at a time, and report what it did."""

import base64
import errno
import os
import random
import shutil
import sys
import tempfile
from builtins import compile, eval, exec  # these stay if a cell replaces the built-in ones
from collections.abc import Callable
from contextlib import suppress
from json import dumps, loads
from pathlib import Path
from typing import Any

import numpy as np

from pcacourse.runner.job import MB
from pcacourse.runner.shell import Shell
from pcacourse.runner.shims import stand_in
from pcalab.folder import move_home
from pcalab.observing import failure, observe_named

Json = Any

MAX_COLLECTED = 50  # files
COLLECTED_BYTES = 2**14  # of each


class Channel:
    """Lines of JSON, to and from the supervisor."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self.reader = os.fdopen(os.dup(incoming), "rb")
        self._writer = os.fdopen(os.dup(outgoing), "wb")

    def receive(self) -> Json:
        return loads(self.reader.readline() or "null")

    def send(self, message: Json) -> None:
        self._writer.write(dumps(message).encode() + b"\n")
        self._writer.flush()


def main() -> None:
    """A kernel from a cold start, where nothing can fork or confine."""
    channel = Channel(0, 1)
    silence()
    serve(Shell.start(), channel, Path(sys.argv[1]))
    os._exit(0)


def silence() -> None:
    """Cut the process off from the grader's terminal."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)


def serve(shell: Shell, channel: Channel, folder: Path) -> None:
    channel.send({"ready": True})
    start = channel.receive()
    for name, size in start["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(channel.reader.read(size))
    _settle_in(shell, folder)
    repointed = stand_in(shell.user_ns, (folder / name for name in start["files"]))
    myself, limits = os.getpid(), start["limits"]

    def overflow() -> None:
        channel.send({"token": request["token"], "runaway": "output"})
        os._exit(0)

    shell.outputs.limit, shell.outputs.overflow = limits["output_mb"] * MB, overflow
    while request := channel.receive():
        if request.get("at_home", True):
            with suppress(OSError):  # a cell may have removed it
                os.chdir(folder)
        reply = STEPS[request["kind"]](shell, request)
        if os.getpid() != myself:  # a cell forked, and the copy ran on to here
            os._exit(0)
        runaway = reply.pop("runaway", None) or (start["confined"] and _exhausted(folder, limits))
        reply |= {"outputs": shell.outputs.take(), "runaway": runaway or None}
        channel.send(reply | {"repointed": sorted(repointed), "token": request["token"]})


def _settle_in(shell: Shell, folder: Path) -> None:
    os.chdir(folder)
    move_home(folder)
    home = str(folder.parent)
    os.environ.update(HOME=home, TMPDIR=home, MPLCONFIGDIR=home, XDG_CACHE_HOME=home)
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
    return _report(result.error_before_exec or result.error_in_exec)


def _test(shell: Shell, request: Json) -> Json:
    """Run past the shell, whose methods and hooks an earlier cell may have replaced."""
    namespace, value = shell.user_ns, None
    sys.settrace(None)
    try:
        with shell.builtin_trap:
            exec(compile(request["body"], "<test>", "exec", optimize=0), namespace)
            value = eval(compile(request["last"], "<test>", "eval", optimize=0), namespace)
            if value is not None:
                shell.show(value)
            shell.events.trigger("post_execute")  # shows the figures
        # Magics such as `%%capture` and `%run` show an error without raising it.
        if shown := [item for item in shell.outputs.items if item["output_type"] == "error"]:
            return {"error": [shown[0]["ename"], shown[0]["evalue"]]}
        return {"value": _displayed(value)}
    except BaseException as error:
        Shell.showtraceback(shell)
        return _report(error)


def _displayed(value: object) -> Json:
    """What a test's last expression says: a number is partial credit, and false is failure."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, list | tuple) or hasattr(value, "__array__"):
        array = np.asarray(value, dtype=object)
        if array.size and all(isinstance(item, bool | np.bool_) for item in array.flat):
            return bool(array.all())
        value = array.item() if array.size == 1 else True
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        return value is not False
    return float(value)


def _probe(shell: Shell, request: Json) -> Json:
    with shell.builtin_trap:
        seen = observe_named(
            shell.user_ns, request["function"], request["probe"], request["inputs"]
        )
    out_of_memory = any("MemoryError" in observation.get("error", "") for observation in seen)
    return {"value": seen, "runaway": "memory" if out_of_memory else None}


def _collect(_: Shell, request: Json) -> Json:
    paths = sorted({path for pattern in request["patterns"] for path in Path().glob(pattern)})
    files = {}
    for path in filter(Path.is_file, paths[:MAX_COLLECTED]):
        with path.open("rb") as file:
            files[path.name] = base64.b64encode(file.read(COLLECTED_BYTES)).decode()
    return {"value": files}


def _report(error: BaseException | None) -> Json:
    if error is None:
        return {}
    if isinstance(error, MemoryError):
        return {"runaway": "memory"}
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
        return {"runaway": "disk"}
    seen = failure(error)
    return {"error": [seen["error"], seen["message"]]}


def _exhausted(folder: Path, limits: Json) -> str | None:
    """Whether the step has left later ones without disk or processes."""
    if shutil.disk_usage(folder.anchor + "tmp").free < MB:
        return "disk"
    running = sum(entry.name.isdigit() for entry in Path("/proc").iterdir())
    return "processes" if running > limits["processes"] * 0.9 else None


STEPS: dict[str, Callable[[Shell, Json], Json]] = {
    "cell": _cell,
    "test": _test,
    "probe": _probe,
    "collect": _collect,
}
