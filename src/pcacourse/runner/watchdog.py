"""Hold a run to its limits on time, memory, disk and processes."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal, Self

import psutil

from pcacourse.runner.homes import size_on_disk
from pcacourse.runner.job import MB, Job, Runaway
from pcacourse.runner.launcher import Kernel

TICK = 0.2  # seconds between two looks
ON_LINUX = sys.platform == "linux"
# Waiting for a core or a disk, or suspended. Only Linux tells these from sleep.
HELD_UP = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED)
MIN_PATIENCE = 600  # seconds for which one step may be held up before the machine is at fault


@dataclass
class Clock:
    """A job's own time, over all its attempts: what it computed or slept, not what it waited."""

    seconds: float = 0


class Watchdog:
    """A thread that kills the kernel once it is past a limit."""

    def __init__(self, kernel: Kernel, job: Job, clock: Clock) -> None:
        self.killed_for: Runaway | Literal["held up"] | None = None
        self._kernel, self._limits, self._clock = kernel, job.room.limits, clock
        self._disk = self._limits.disk_mb * MB + sum(map(len, job.files.values()))
        self._cpu, self._looked_at = 0.0, time.monotonic()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.begin_step()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()

    def begin_step(self) -> None:
        self._deadline, self._ticks = self._clock.seconds + self._limits.cell_seconds, 0

    def exceeded(self) -> Runaway | None:
        """The limit on what a run may hold at once that it is past now."""
        return self._exceeded(self._family())

    def _family(self) -> list[psutil.Process]:
        return list(islice(self._kernel.family(), self._limits.processes + 1))

    def _watch(self) -> None:
        patience = max(MIN_PATIENCE, self._limits.total_seconds)
        while not self._over.wait(TICK):
            family = self._family()
            self.killed_for = self._exceeded(family)
            if not self.killed_for:
                self._clock.seconds += self._own_time(family)
                self._ticks += 1
                if self._clock.seconds > self._deadline:
                    self.killed_for = "time"
                elif self._ticks * TICK > patience:
                    self.killed_for = "held up"
            # If the kernel has died, its children may still hold the channel open.
            if self.killed_for or not self._kernel.is_alive():
                self._kernel.kill()
                return

    def _own_time(self, family: list[psutil.Process]) -> float:
        """Since the last look. Sleep counts by ticks, which stop when the host is suspended."""
        cpu, held_up, now = 0.0, False, time.monotonic()
        for process in family:
            with suppress(psutil.Error):
                cpu += sum(process.cpu_times()[:4])  # with the children that it has waited for
                held_up = held_up or (ON_LINUX and _is_held_up(process))
        used = min(cpu - self._cpu, now - self._looked_at)  # several cores at once count once
        self._cpu, self._looked_at = cpu, now
        return max(used, 0 if held_up else TICK)

    def _exceeded(self, family: list[psutil.Process]) -> Runaway | None:
        tasks = resident = 0
        for process in family:
            with suppress(psutil.Error):
                tasks += process.num_threads()
                resident += process.memory_info().rss
        if self._kernel.confined and max(tasks, len(family)) > self._limits.processes:
            return "processes"
        # Resident sizes count shared pages again and again, but are far quicker to read.
        memory = self._limits.memory_mb * MB
        if resident > memory and sum(map(_fair_share, family)) > memory:
            return "memory"
        if self._kernel.confined:
            unnamed = dict(file for process in family for file in _deleted_files(process.pid))
            if size_on_disk(self._kernel.home) + sum(unnamed.values()) > self._disk:
                return "disk"
        return None


def _is_held_up(process: psutil.Process) -> bool:
    threads = (psutil.Process(thread.id) for thread in process.threads())
    return process.status() in HELD_UP or any(thread.status() in HELD_UP for thread in threads)


def _fair_share(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        size = process.memory_full_info()
        return getattr(size, "pss", size.uss)
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _deleted_files(pid: int) -> Iterator[tuple[int, int]]:
    """The inode and size of each open file that has no name, such as a temporary one."""
    with suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                if not (file := descriptor.stat()).st_nlink:
                    yield file.st_ino, file.st_size
