"""What a run is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Any, Literal

MB = 2**20
NOTEBOOK_FOLDER = "notebook"  # in the home folder of a run, which is all that it can write to

Runaway = Literal["time", "memory", "output", "disk", "processes", "crash"]


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 60
    memory_mb: int = 2048
    output_mb: int = 10  # of one cell
    disk_mb: int = 256
    processes: int = 256  # threads count too

    @property
    def total_seconds(self) -> float:
        return 20 * self.cell_seconds


@dataclass(frozen=True)
class Room:
    """The conditions of a run."""

    limits: Limits
    confined: bool
    hidden: tuple[str, ...] = ()  # folders to hide even if they lie among the system's own


@dataclass(frozen=True)
class Step:
    name: str
    # cell: run as IPython would. test: plain Python, which must reach its end.
    # probe: call a function on inputs. collect: the runner's own, for `Job.collect`.
    kind: Literal["cell", "test", "probe", "collect"]
    request: dict[str, Any]  # all of the step that the student's process is sent
    unless: str = ""  # if the step of this name ran away, so would this one: it is not run


@dataclass(frozen=True)
class Job:
    steps: list[Step]
    files: dict[str, bytes]  # all that the run's folder holds at the start
    collect: list[str]  # patterns of the files to bring back
    room: Room
    # These run last, once the files are collected. Of what they do, only their values come back.
    hidden_steps: list[Step] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    """What one step did. It comes from the student's process, so nothing in it is trusted."""

    outputs: list[Any] = field(default_factory=list)
    failure: dict[str, Any] | None = None  # the exception, as `pcalab.observing.failure` gives it
    line: int | None = None  # where a cell raised it, counting from 1
    value: Any = None  # a test's last expression, or a probe's observations
    runaway: Runaway | None = None  # a cell's statements before the one at fault did run
    repointed: list[str] = field(default_factory=list)  # data read by a path that is not here

    @property
    def error(self) -> tuple[str, str] | None:
        """The exception's type and text."""
        if self.failure is None:
            return None
        return str(self.failure.get("error")), str(self.failure.get("message"))


@dataclass(frozen=True)
class Run:
    replies: dict[str, Reply]
    files: dict[str, bytes]


class CannotConfine(Exception):
    """This machine cannot confine code."""


class MachineFault(OSError):
    """A run could not finish, through no fault of its code. It says nothing about the work."""


class GaveUp(Exception):
    """The job as a whole went past its limits."""
