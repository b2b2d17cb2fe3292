"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from pcacourse.course.digests import grader_digest
from pcacourse.course.errors import CourseError
from pcacourse.runner.job import MB, Limits
from pcacourse.runner.launcher import CAN_FORK, FORK_SERVER


@dataclass(frozen=True)
class Pool:
    executor: Executor
    size: int  # how many jobs run at once


@contextmanager
def local_pool(limits: Limits) -> Iterator[Pool]:
    """One run for each core, as far as memory goes. Threads suffice: they only wait."""
    cores = len(os.sched_getaffinity(0)) if CAN_FORK else os.cpu_count() or 1
    size = max(1, min(cores, _free_memory() // (limits.memory_mb * MB)))
    executor = ThreadPoolExecutor(size)
    with FORK_SERVER.serving():
        try:
            yield Pool(executor, size)
        finally:
            executor.shutdown(wait=False, cancel_futures=True)


def _free_memory() -> int:
    """In a container, psutil reports the whole host's."""
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # there is no such file, or it says "max"
        return min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free


@contextmanager
def dask_pool(scheduler: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise CourseError(
            "A scheduler is set, but Dask is missing: pip install distributed"
        ) from None
    try:
        client = Client(scheduler, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"The Dask scheduler {scheduler} cannot be reached: {error}") from None
    with client:
        versions = client.run(grader_digest, on_error="return")
        if not versions:
            raise CourseError(f"The Dask scheduler {scheduler} has no workers. Start some.")
        ours = grader_digest()
        if different := [worker for worker, theirs in versions.items() if theirs != ours]:
            raise CourseError(
                f"The worker {different[0]} has other versions of pca-course, Python or the "
                "numerical libraries, so its grades could differ. Install the same ones there."
            )
        yield Pool(client.get_executor(pure=False), sum(client.nthreads().values()))
