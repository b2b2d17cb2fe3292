"""`nbgrader autograde`, and the formgrader's Autograde button."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path

from nbgrader import converters
from nbgrader.apps.api import NbGraderAPI
from traitlets import Bool, Float, Integer, Unicode

from pcacourse.course.config import require_supported
from pcacourse.course.errors import CourseError, plain_errors
from pcacourse.course.paths import CELL_SECONDS, Assignment, Course
from pcacourse.runner.job import Limits, Room
from pcacourse.runner.launcher import FORK_SERVER

STEPS = ("source", "release", "submitted", "autograded", "feedback")


class Autograde(converters.Autograde):
    cell_seconds = Float(CELL_SECONDS, min=1, config=True, help="Time for one cell.")
    memory_mb = Integer(Limits.memory_mb, min=512, config=True, help="Memory for one run.")
    output_mb = Integer(Limits.output_mb, min=1, config=True, help="Output of one cell.")
    disk_mb = Integer(Limits.disk_mb, min=16, config=True, help="Disk for one run.")
    unconfined = Bool(
        False, config=True, help="Run students' code with all of your own rights and files."
    )
    scheduler = Unicode("", config=True, help="The address of a Dask scheduler to run the code on.")

    def start(self) -> None:
        with plain_errors(self.log):
            require_supported(self.config)
            course = Course(self.coursedir, self.config)
            with course.lock(), nullcontext() if self.scheduler else FORK_SERVER.serving():
                for assignment in course.assignments(self.coursedir.assignment_id):
                    self._grade(assignment)

    def _grade(self, assignment: Assignment) -> None:
        # Imported here, because every nbgrader command loads this module.
        from pcacourse.gradebook.reading import load_results
        from pcacourse.gradebook.results import Status
        from pcacourse.gradebook.writing import store_penalties
        from pcacourse.grading.loop import Options, grade_assignment
        from pcacourse.marking.marks import apply_rubric
        from pcacourse.reports.status import attention_text, print_summary

        limits = Limits(
            assignment.course.cell_seconds, self.memory_mb, self.output_mb, self.disk_mb
        )
        room = Room(limits, not self.unconfined, self._private_folders(assignment.course))
        after_each = partial(self._set_permissions, assignment)
        options = Options(room, self.scheduler, self.force, self.create_student, after_each)
        tally = grade_assignment(assignment, options)
        apply_rubric(assignment)
        results = [r for r in load_results(assignment) if assignment.selects(r.student)]
        if tally.processed:
            store_penalties(assignment, results)
        if all(result.status is Status.MISSING for result in results):
            folder = assignment.submitted(self.coursedir.student_id)
            raise CourseError(
                f"Nothing was handed in: there is no {folder}. See `pca-course import`."
            )
        self.log.info("New or changed submissions: %d", tally.processed)
        if isinstance(self.parent, NbGraderAPI):  # the formgrader shows only the log
            self.log.info("%s", attention_text(results))
        else:
            print_summary(assignment, results)
        if tally.failed:
            raise CourseError(f"Grading failed for {len(tally.failed)}, who are held. See above.")

    def _set_permissions(self, assignment: Assignment, student: str) -> None:
        """As nbgrader does, but without a line of log for each student."""
        folder = assignment.autograded(student)
        if self.coursedir.groupshared:
            self.set_permissions(assignment.name, student)
        for path in folder.iterdir() if folder.is_dir() else ():
            path.chmod(int(str(self.permissions), 8))

    def _private_folders(self, course: Course) -> tuple[str, ...]:
        steps = (course.root / getattr(self.coursedir, f"{step}_directory") for step in STEPS)
        exchange = self.config.Exchange.get("root", "/usr/local/share/nbgrader/exchange")
        return tuple(
            map(str, (course.root, course.root / "tasks", *steps, Path(exchange).absolute()))
        )
