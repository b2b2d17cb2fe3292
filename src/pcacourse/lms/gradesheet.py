"""Decide which grades may go into a sheet that an LMS gave out and takes back."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbgrader.api import Gradebook

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.lateness import HANDED_IN_AGAIN
from pcacourse.gradebook.results import Result, Status
from pcacourse.lms.enrolment import Enrolment
from pcacourse.lms.roster import Person, is_canvas_gradebook, is_worksheet, people_in
from pcacourse.lms.spreadsheets import NoTable, Table, read_tables
from pcacourse.submissions.notes import for_staff
from pcacourse.submissions.receipts import Receipt, read_receipts

AWAITING = "awaits a manual mark. Mark it, or send it as it stands with --GradeExport.unmarked=True"
LATEST_HELD = "The latest hand-in is held. `pca-course status` says why, and what to do"
UNKNOWN = "No grade: not a known student. Import with this file as --roster"
_NO_SCORE = {
    Status.MISSING: "handed in nothing",
    Status.PENDING: "not graded yet. Run `nbgrader autograde`",
    Status.HELD: "held. `pca-course status` says why, and what to do",
}


@dataclass
class Exported:
    """What an export tells the instructor."""

    done: str = ""
    warnings: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # students
    next_steps: str = ""

    def warn_of_notes(self, result: Result) -> None:
        """Nothing that is flagged for staff leaves without a word."""
        for note in result.notes:
            if not note.for_student:
                self.warnings[f"Note: {note.text.en.rstrip('.')}"].append(result.student)
        if result.awaiting_review:
            self.warnings["Note: a manual mark is still awaited"].append(result.student)


class GradeSheet(ABC):
    """A row for each student, and one column to fill in."""

    upload_steps: str  # with a place for the filled file's name

    def __init__(self, table: Table) -> None:
        self.table, self.people = table, people_in(table)

    def belongs_to(self, assignments: list[Assignment]) -> list[Assignment]:
        """Those that were imported under this sheet's ids, or all if none was."""
        listed = {person.key for person in self.people}
        used = [a for a in assignments if listed & {r.key for r in read_receipts(a).values()}]
        return used or assignments

    @abstractmethod
    def select(self, assignment: Assignment) -> int:
        """Get ready to fill in this assignment's grades, and return their column."""

    @abstractmethod
    def objection(self, person: Person, result: Result, receipt: Receipt | None) -> str | None:
        """What in the student's row speaks against sending this result."""

    @abstractmethod
    def grade(self, person: Person, result: Result, exported: Exported) -> str:
        """The score on the sheet's scale, as it is to be written."""

    @abstractmethod
    def write(self, grades: dict[int, str]) -> bytes:
        """The sheet with these grades, by row, as the LMS wants it back."""

    def fill(
        self, assignment: Assignment, gradebook: Gradebook, results: list[Result], *, unmarked: bool
    ) -> tuple[bytes, Exported]:
        column, receipts = self.select(assignment), read_receipts(assignment)
        enrolment, exported = Enrolment(gradebook, receipts), Exported()
        unused = {result.student: result for result in results}
        grades = {}
        for person, known in zip(self.people, enrolment.find(self.people), strict=True):
            student = enrolment.holder(person.key) or known
            if student is None:
                exported.warnings[UNKNOWN].append(person.name or person.place)
            elif result := unused.pop(student, None):
                old = self.table.rows[person.row][column].strip()
                reason = _obstacle(result) or self.objection(person, result, receipts.get(student))
                if reason or (result.awaiting_review and not unmarked):
                    label = f"{student} (the LMS keeps its {old})" if old else student
                    exported.warnings[f"No grade: {reason or AWAITING}"].append(label)
                    continue
                grades[person.row] = new = self.grade(person, result, exported)
                exported.warn_of_notes(result)
                if old and as_number(old) != as_number(new):
                    change = f"{student} ({old} -> {new})"
                    exported.warnings["Replaces a grade that is in the LMS"].append(change)
        if absent := [student for student, result in unused.items() if result.score is not None]:
            exported.warnings["Graded, but not in this sheet. Download it for all groups"] = absent
        title = self.table.headings[column]
        exported.done = f"grades filled in under {title!r}: {len(grades)} of {len(self.people)}"
        return self.write(grades), exported


def holds_grade_sheet(path: Path) -> bool:
    try:
        tables = read_tables(path) if path.is_file() else []
    except NoTable:
        return False
    return any(is_worksheet(table) or is_canvas_gradebook(table) for table in tables)


def as_number(text: str) -> float | None:
    """Neither Moodle nor Canvas groups digits, so a comma is a decimal one."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def read_maximum(text: str, place: str) -> float:
    points = as_number(text)
    if not (points and 0 < points < float("inf")):
        raise CourseError(
            f"{place}: the maximum grade {text!r} is not a number of points. Have the "
            "assignment graded in points, and download the file again."
        )
    return points


def share(result: Result) -> float:
    """The score as a share of the maximum. Only extra credit takes it over 1."""
    return max(result.score or 0, 0) / result.max_score if result.max_score else 0


def outdated(result: Result) -> str | None:
    """Why a result is not that of the student's current work, with the next step."""
    reasons = (n.text.en for n in result.notes if n.kind in ("stale", "withdrawn"))
    return next((reason.rstrip(".") for reason in reasons), None)


def current(result: Result) -> Result:
    """The result without its score, if that was given to an earlier hand-in."""
    if HANDED_IN_AGAIN in result.notes:
        status, why = Status.PENDING, HANDED_IN_AGAIN.text.en
    elif result.has_newer_work:
        status, why = Status.PENDING, "Handed in again since grading. Run `nbgrader autograde`."
    elif result.has_note("earlier_result") and result.held:
        status, why = Status.HELD, f"{LATEST_HELD}. {result.held.text.en}"
    else:
        return result
    note = for_staff("withheld", f"The earlier score is withheld. {why}")
    return replace(
        result, status=status, notes=[note], marks=[], raw_score=None, penalty=None, timestamp=None
    )


def _obstacle(result: Result) -> str | None:
    if reason := outdated(result):
        return reason
    if result.has_note("earlier_result"):
        return LATEST_HELD
    return _NO_SCORE.get(result.status, str(result.status)) if result.score is None else None
