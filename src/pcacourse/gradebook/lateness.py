"""Each student's own deadline."""

from datetime import datetime

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import EXTENSIONS_FILE, read_extensions
from pcacourse.gradebook.results import Result
from pcacourse.submissions.receipts import Receipt


def own_deadlines(assignment: Assignment, students: list[str]) -> dict[str, datetime]:
    """A misspelt name here would silently cost a student their extension."""
    extensions = read_extensions(assignment.course.root)
    own = extensions.get(assignment.name, {})
    unknown = (extensions.keys() - assignment.course.assignment_names()) | (own.keys() - students)
    if unknown:
        raise CourseError(
            f"{EXTENSIONS_FILE} names {min(unknown)!r}, which is neither an assignment nor a known "
            "student id. Correct it, or add the student with `nbgrader db student add ID`."
        )
    return own


def flagged_late(receipts: dict[str, Receipt], result: Result) -> bool:
    """Whether Canvas calls this work late, while no time is known to base a penalty on."""
    receipt = receipts.get(result.student)
    return bool(receipt and receipt.late and result.timestamp is None)
