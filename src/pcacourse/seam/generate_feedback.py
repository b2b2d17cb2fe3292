"""`nbgrader generate_feedback`, and the formgrader's Generate Feedback button."""

import logging

from nbgrader import converters
from nbgrader.utils import temp_attrs

from pcacourse.course.errors import plain_errors
from pcacourse.course.paths import Assignment, Course
from pcacourse.gradebook.results import Result, Status
from pcacourse.reports.feedback import write_feedback
from pcacourse.submissions.notes import NEWER_TESTS


class GenerateFeedback(converters.GenerateFeedback):
    def start(self) -> None:
        with plain_errors(self.log):
            course = Course(self.coursedir, self.config)
            with course.lock():
                for assignment in course.assignments(self.coursedir.assignment_id):
                    self.write(assignment)

    def write(self, assignment: Assignment) -> list[Result]:
        from pcacourse.marking.marks import apply_rubric  # every nbgrader command loads this module

        apply_rubric(assignment)
        results = write_feedback(assignment)
        # nbgrader would log a line for every student.
        with temp_attrs(self, log=logging.Logger(__name__, logging.WARNING)):
            for result in results:
                self.set_permissions(assignment.name, result.student)
        self.log.info("Feedback is up to date in %s", assignment.feedback("*"))
        self.log.info(
            "Students with a page: %d. Held, so without a score: %d. Awaiting a manual mark: %d.",
            len(results),
            sum(result.status is Status.HELD for result in results),
            sum(bool(result.awaiting_review) for result in results),
        )
        if newer := [result.student for result in results if result.has_newer_work]:
            self.log.warning(
                "Newer work is not graded yet, and the pages say so (%d): %s. "
                "Run `nbgrader autograde`.",
                len(newer),
                ", ".join(newer),
            )
        if older := sum(NEWER_TESTS in result.notes for result in results):
            self.log.warning("%s Scores from before the change: %d.", NEWER_TESTS.text.en, older)
        return results
