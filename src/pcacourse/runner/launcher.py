"""Start kernels: forked from the warm parent on Linux, from a cold start elsewhere."""

import atexit
import json
import os
import signal
import site
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import IO, Any

import psutil

from pcacourse.runner.homes import new_home
from pcacourse.runner.job import CannotConfine, MachineFault, Room

CAN_FORK = sys.platform == "linux"

# Collecting garbage in the middle of the imports would only slow them.
BOOT = """
import gc; gc.disable()
from pcacourse.runner import redirects; redirects.install()
from pcacourse.runner.{module} import main; main()
"""

# All that a kernel inherits. The grader's own environment may hold tokens.
INHERITED = (
    *("HOME", "USERPROFILE", "SYSTEMROOT", "XDG_CACHE_HOME", "MPLCONFIGDIR"),
    *("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"),
)
SET = {
    "NBGRADER_EXECUTION": "autograde",
    "USER": "student",
    "LANG": "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "PIP_NO_INDEX": "1",  # fail at once, not after retries
    # Every core already has a run of its own.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
}


@dataclass(frozen=True)
class Kernel:
    process: psutil.Process
    reader: IO[bytes]
    writer: IO[bytes]
    home: Path
    confined: bool
    # Ends the kernel, and returns its exit code: None if the warm parent has died.
    end: Callable[[], int | None]

    def family(self) -> Iterator[psutil.Process]:
        """The kernel and every process that it started."""
        if not self.confined:
            with suppress(psutil.NoSuchProcess):
                yield from [self.process, *self.process.children(recursive=True)]
            return
        for pid in filter(self.has, psutil.pids()):
            with suppress(psutil.NoSuchProcess):
                yield psutil.Process(pid)

    def has(self, pid: int) -> bool:
        """Whether the process is in the kernel's group, which no confined one can leave."""
        try:
            return os.getpgid(pid) == self.process.pid
        except OSError:
            return False

    def is_alive(self) -> bool:
        try:
            return self.process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def kill(self) -> None:
        for process in [] if self.confined else self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if CAN_FORK:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)


class _ForkServer:
    """This process's warm parent, started on first use."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # held from an order to its answer
        self._users, self._stopped = 0, False
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        atexit.register(self._stop)

    def start(self) -> None:
        """Begin to warm up, and return at once."""
        self._stopped = False
        if CAN_FORK:
            self._control()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Keep the warm parent until the outermost such block ends."""
        self.start()
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                self._stop()

    def fork(
        self, order: dict[str, Any], channel: socket.socket
    ) -> tuple[int, Callable[[], int | None]]:
        """The new kernel's process id, and the function that ends it."""
        control = self._control()
        pid = self._ask(control, order, channel.fileno())
        if pid is None:
            raise MachineFault("the process that starts students' runs has died")
        return pid, cache(partial(self._ask, control, {"end": pid}))

    def _control(self) -> socket.socket:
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

    def _ask(self, control: socket.socket, order: dict[str, Any], *descriptors: int) -> int | None:
        with self._lock:
            try:
                socket.send_fds(control, [json.dumps(order).encode()], descriptors)
                return int(control.recv(32))
            except (OSError, ValueError):
                if (running := self._running) and running[1] is control:
                    running[0].kill()  # it may not be quite dead yet, and look fit for use
                    running[0].wait()
                return None

    def _stop(self) -> None:
        running, self._running, self._stopped = self._running, None, True
        if running:
            running[0].kill()
            running[0].wait()
            running[1].close()


FORK_SERVER = _ForkServer()


@contextmanager
def launch(room: Room, files: dict[str, bytes] | None = None) -> Iterator[Kernel]:
    """A new kernel that is ready for its first message, and that ends with the block."""
    if room.confined and not CAN_FORK:
        raise CannotConfine(f"{sys.platform} is not Linux")
    with ExitStack() as stack:
        home = stack.enter_context(new_home(files or {}))
        kernel = _forked(room, home, stack) if CAN_FORK else _cold(home, stack)
        stack.callback(_close, kernel.writer)
        stack.callback(_finish, kernel)
        greeting = json.loads(kernel.reader.readline() or "{}")
        if "refused" in greeting:
            raise CannotConfine(greeting["refused"])
        if "ready" not in greeting:
            raise MachineFault("a student's run did not start")
        yield kernel


def _forked(room: Room, home: Path, stack: ExitStack) -> Kernel:
    ours, theirs = socket.socketpair()
    with ours, theirs:
        pid, end = FORK_SERVER.fork(asdict(room) | {"home": str(home)}, theirs)
        reader = stack.enter_context(ours.makefile("rb"))
        try:
            return Kernel(
                psutil.Process(pid), reader, ours.makefile("wb"), home, room.confined, end
            )
        except psutil.NoSuchProcess:
            raise MachineFault("a student's run did not start") from None


def _cold(home: Path, stack: ExitStack) -> Kernel:
    process = _python("kernel", str(home), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdin and process.stdout
    reader = stack.enter_context(process.stdout)
    return Kernel(psutil.Process(process.pid), reader, process.stdin, home, False, process.wait)


def _finish(kernel: Kernel) -> None:
    # The warm parent kills a confined kernel's whole group, unless it has died itself.
    if not kernel.confined or kernel.end() is None:
        kernel.kill()
    kernel.end()


def _close(writer: IO[bytes]) -> None:
    with suppress(OSError):  # a kernel that died has left our last message unread
        writer.close()


def _python(module: str, argument: str, **options: Any) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | SET
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment["PYTHONUSERBASE"] = site.getuserbase()
    return subprocess.Popen(
        [sys.executable, "-P", "-c", BOOT.format(module=module), argument],
        env=environment,
        cwd=Path(sys.executable).anchor,
        start_new_session=True,
        **options,
    )
