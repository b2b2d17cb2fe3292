"""What `nbgrader autograde` does for one assignment."""

from collections.abc import Callable
from dataclasses import dataclass

from nbgrader.api import Gradebook
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from pcacourse.course.digests import digest, grader_digest, tests_digest
from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master, load_masters
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.cells import register
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import Fingerprint
from pcacourse.gradebook.writing import Recorder
from pcacourse.grading.pending import find_pending
from pcacourse.runner.job import CannotConfine, GaveUp, Room
from pcacourse.runner.pool import dask_pool, local_pool
from pcacourse.submissions import notes

CANNOT_CONFINE = (
    "Nothing was graded, because students' code cannot be confined here ({reason}). Grade on "
    "Linux or in WSL 2, with user namespaces allowed (on Ubuntu: `sudo sysctl "
    "kernel.apparmor_restrict_unprivileged_userns=0`). Or, if you trust the code with all of your "
    "files, set `c.Autograde.unconfined = True` in nbgrader_config.py."
)


@dataclass(frozen=True)
class Options:
    room: Room
    scheduler: str
    force: bool
    create_student: bool
    after_each: Callable[[str], None]


@dataclass(frozen=True)
class Tally:
    processed: int
    failed: list[str]


def grade_assignment(assignment: Assignment, options: Options) -> Tally:
    masters = load_masters(assignment)
    with open_gradebook(assignment.course) as gradebook:
        register(gradebook, assignment, masters)
        recorder = Recorder(gradebook, assignment.name)
        pending = find_pending(
            assignment,
            {} if options.force else recorder.up_to_date(),
            tests_digest(assignment, masters),
            digest([grader_digest(), repr(options.room.limits)]),
        )
        if not options.create_student:
            _require_known(gradebook, pending)
        failed = _grade(assignment, masters, pending, recorder, options) if pending else []
    return Tally(len(pending), failed)


def _grade(
    assignment: Assignment,
    masters: list[Master],
    pending: dict[str, Fingerprint],
    recorder: Recorder,
    options: Options,
) -> list[str]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # The bar leaves the streams alone: in the formgrader they are the server's.
    bar = Progress(
        *columns,
        console=console,
        redirect_stdout=False,
        redirect_stderr=False,
        refresh_per_second=2,
    )
    workers = dask_pool(options.scheduler) if options.scheduler else local_pool(options.room.limits)
    with workers as pool, bar:
        task = bar.add_task("Grading", total=len(pending))

        def done(student: str) -> None:
            options.after_each(student)
            bar.advance(task)

        # Imported here: a run with nothing to do needs no numerical library, and any other
        # loads them while the warm parent starts.
        from pcacourse.grading.batch import Batch
        from pcacourse.grading.scheme import Scheme

        batch = Batch(assignment, Scheme(assignment, masters), options.room, pool, recorder, done)
        try:
            batch.grade(pending)
        except CannotConfine as reason:
            raise CourseError(CANNOT_CONFINE.format(reason=reason)) from None
        except GaveUp:
            raise CourseError(
                "The source's own solution is too slow: raise cell_seconds."
            ) from None
    return batch.failed


def _require_known(gradebook: Gradebook, pending: dict[str, Fingerprint]) -> None:
    if unknown := sorted(pending.keys() - {student.id for student in gradebook.students}):
        raise CourseError(
            f"create_student is off, and these are not in the gradebook: {notes.listed(unknown)}. "
            "Add them with `nbgrader db student add ID`."
        )
