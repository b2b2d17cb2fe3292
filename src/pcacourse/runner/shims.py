"""Stand in for what the student's own machine has, and a run does not."""

import _multiprocessing
import builtins
import ctypes
import getpass
import mmap
import multiprocessing.heap
import os
import signal
from collections.abc import Callable
from typing import Any, NoReturn

SEMAPHORE_BYTES = 64  # room for a `sem_t`


def without_keyboard_or_folders() -> None:
    builtins.input = getpass.getpass = _no_keyboard
    chdir = os.chdir

    def chdir_if_possible(path: Any) -> None:
        try:
            os.scandir(path).close()
        except OSError:
            return
        chdir(path)

    os.chdir = chdir_if_possible


def _no_keyboard(*_: Any, **__: Any) -> NoReturn:
    raise EOFError("input()")


def signal_through(relay: Callable[[int, int], None]) -> None:
    """A confined run can signal only itself. The supervisor passes on a signal to its child."""
    myself, kill = os.getpid(), os.kill

    def relayed_kill(pid: int, number: int) -> None:
        if pid == myself == os.getpid():
            relay(pid, number)  # or the supervisor would take it for a kill from outside
            signal.raise_signal(number)
            return
        try:
            kill(pid, number)
        except PermissionError:
            if os.getpid() != myself or os.getpgid(pid) != myself:
                raise
            relay(pid, number)

    os.kill = relayed_kill


def without_file_times() -> None:
    """A confined run's `utime` always reports success. `Path.touch` needs it to miss a file."""

    def utime(path: Any, *_: Any, **__: Any) -> None:
        os.lstat(path)

    os.utime = utime


def without_shared_memory_folder() -> None:
    """Let `multiprocessing` work without /dev/shm, which all of a machine's programs share."""
    named, libc = _multiprocessing.SemLock, ctypes.CDLL(None)
    kept = []

    class UnnamedSemaphore:
        SEM_VALUE_MAX = named.SEM_VALUE_MAX

        def __new__(cls, kind: int, value: int, maxvalue: int, *_: Any) -> Any:
            kept.append(memory := mmap.mmap(-1, SEMAPHORE_BYTES))  # forked children share it
            address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
            libc.sem_init(ctypes.c_void_p(address), 1, value)
            return named._rebuild(address, kind, maxvalue, None)

    vars(_multiprocessing)["SemLock"] = UnnamedSemaphore
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
