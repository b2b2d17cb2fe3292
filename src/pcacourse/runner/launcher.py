"""Start kernels: forked from the warm parent on Linux, from a cold start elsewhere."""

import json
import os
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from pcacourse.runner.job import CannotConfine, Room

CAN_FORK = sys.platform == "linux"

# All that a kernel inherits. The grader's own environment may hold tokens.
INHERITED = (
    *("HOME", "USERPROFILE", "SYSTEMROOT", "XDG_CACHE_HOME", "MPLCONFIGDIR"),
    *("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"),
)
SET = {
    "NBGRADER_EXECUTION": "autograde",
    "LANG": "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "PIP_NO_INDEX": "1",  # fail at once, not after retries
    # Every core already has a run of its own.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
}


@dataclass(frozen=True)
class Kernel:
    process: psutil.Process
    reader: IO[bytes]
    writer: IO[bytes]

    def family(self) -> list[psutil.Process]:
        try:
            return [self.process, *self.process.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def kill(self, confined: bool) -> None:
        # Confined processes end with the first, and listing them takes time.
        for process in [self.process] if confined else self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()


class _ForkServer:
    """This process's warm parent, started on first use."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._stopped = False
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self) -> socket.socket:
        with self._lock:
            if self._stopped:  # or a run that was cut short would start all over again
                raise RuntimeError("grading has stopped")
            if self._running is None or self._running[0].poll() is not None:
                ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with theirs:
                    process = _python(
                        "forkserver",
                        str(theirs.fileno()),
                        pass_fds=[theirs.fileno()],
                        stdin=subprocess.DEVNULL,
                        stdout=subprocess.DEVNULL,
                    )
                self._running = process, ours
            return self._running[1]

    def fork(self, order: dict[str, Any], channel: socket.socket) -> int:
        with self._lock:
            control = self.start()
            socket.send_fds(control, [json.dumps(order).encode()], [channel.fileno()])
            return int(control.recv(32))

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Start warming up at once. At the end stop the warm parent, and with it every kernel."""
        self._stopped = False
        if CAN_FORK:
            self.start()
        try:
            yield
        finally:
            running, self._running, self._stopped = self._running, None, True
            if running:
                running[0].kill()
                running[0].wait()
                running[1].close()


FORK_SERVER = _ForkServer()


@contextmanager
def launch(room: Room) -> Iterator[Kernel]:
    """A new kernel that is ready for its first message, and that ends with the block."""
    if room.confined and not CAN_FORK:
        raise CannotConfine(f"{sys.platform} has no Linux namespaces")
    with ExitStack() as stack:
        folder = Path()
        if not room.confined:
            home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            (folder := Path(home, "notebook")).mkdir()
        kernel = _forked(room, folder, stack) if CAN_FORK else _cold(folder, stack)
        stack.callback(kernel.kill, room.confined)
        greeting = json.loads(kernel.reader.readline() or "{}")
        if "refused" in greeting:
            raise CannotConfine(greeting["refused"])
        if "ready" not in greeting:
            raise RuntimeError("the kernel did not start")
        yield kernel


def _forked(room: Room, folder: Path, stack: ExitStack) -> Kernel:
    ours, theirs = socket.socketpair()
    with ours, theirs:
        child = FORK_SERVER.fork(asdict(room) | {"folder": str(folder)}, theirs)
        reader = stack.enter_context(ours.makefile("rb"))
        writer = ours.makefile("wb")
    stack.callback(_close, writer)
    try:
        return Kernel(psutil.Process(child), reader, writer)
    except psutil.NoSuchProcess:
        raise CannotConfine(json.loads(reader.readline()).get("refused")) from None


def _cold(folder: Path, stack: ExitStack) -> Kernel:
    process = _python("kernel", str(folder), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdin and process.stdout
    stack.callback(process.wait)
    stack.callback(_close, process.stdin)
    return Kernel(psutil.Process(process.pid), stack.enter_context(process.stdout), process.stdin)


def _close(writer: IO[bytes]) -> None:
    with suppress(OSError):  # a kernel that died has left our last message unread
        writer.close()


def _python(module: str, argument: str, **options: Any) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | SET
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment["PYTHONUSERBASE"] = site.getuserbase()
    code = f"from pcacourse.runner.{module} import main; main()"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", code, argument],
        env=environment,
        cwd=Path(sys.executable).anchor,
        start_new_session=True,
        **options,
    )
