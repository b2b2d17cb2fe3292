"""`nbgrader generate_feedback`, and the formgrader's Generate Feedback button."""

import logging

from nbgrader import converters
from nbgrader.utils import temp_attrs

from pcacourse.course.errors import plain_errors
from pcacourse.course.paths import Assignment, Course
from pcacourse.gradebook.results import Status
from pcacourse.reports.feedback import write_feedback


class GenerateFeedback(converters.GenerateFeedback):
    def start(self) -> None:
        with plain_errors(self.log):
            course = Course(self.coursedir, self.config)
            with course.lock():
                for assignment in course.assignments(self.coursedir.assignment_id):
                    self._write(assignment)

    def _write(self, assignment: Assignment) -> None:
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
