"""Fill in Moodle's offline grading worksheet."""

import re
from pathlib import Path

from nbgrader.api import Gradebook

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result
from pcacourse.lms.grade_table import csv_bytes
from pcacourse.lms.register import Register
from pcacourse.lms.roster import Person, is_worksheet, people_in
from pcacourse.lms.tables import NoTable, read_tables
from pcacourse.submissions.receipts import Receipt, read_receipts

EARLIER = "The grade is an earlier hand-in's, as the latest cannot be graded"
AWAITING = "awaits a manual mark (--GradeExport.unmarked=True sends it as it stands)"


def holds_worksheet(path: Path) -> bool:
    """Whether writing a table of grades to this path would destroy a worksheet."""
    try:
        return path.is_file() and path.suffix != ".zip" and is_worksheet(read_tables(path)[0])
    except NoTable:
        return False


class Worksheet:
    def __init__(self, path: Path) -> None:
        self.table = read_tables(path)[0]
        if not is_worksheet(self.table):
            raise CourseError(f"{path} is not Moodle's grading worksheet. Download that instead.")
        if not {"grade", "maximum"} <= self.table.columns.keys():
            raise CourseError(
                f"{path} lacks the Grade or the Maximum grade column. Have the assignment graded "
                "in points, not on a scale, and download the worksheet in English, Ukrainian "
                "or Russian."
            )
        self.people = people_in(self.table)

    def belongs_to(self, assignments: list[Assignment]) -> list[Assignment]:
        """Those that were imported under its participant ids or, failing that, not from Moodle."""
        listed = {person.key for person in self.people}
        keys = [{r.key for r in read_receipts(a).values()} for a in assignments]
        pairs = list(zip(assignments, keys, strict=True))
        possible = [assignment for assignment, used in pairs if used & listed]
        if not possible and len(pairs) > 1:
            return assignments  # too little is known to choose for the instructor
        if not possible and any(key.startswith("moodle:") for key in keys[0]):
            raise CourseError(
                f"{self.table.path} is not the worksheet of {assignments[0].name}: none of its "
                "participants is in the imported download. Download that assignment's own."
            )
        return possible or assignments

    def fill(
        self, assignment: Assignment, gradebook: Gradebook, results: list[Result], *, unmarked: bool
    ) -> tuple[bytes, str, dict[str, list[str]]]:
        """The filled worksheet, what was done, and whom to warn about, by reason."""
        receipts = read_receipts(assignment)
        register = Register(gradebook, receipts)
        unused = {result.student: result for result in results}
        rows = {number: list(row) for number, row in self.table.rows.items()}
        warnings: dict[str, list[str]] = {}
        filled = 0
        for person, known in zip(self.people, register.find(self.people), strict=True):
            student = register.holder(person.key) or known
            if student is None:
                warnings.setdefault("No grade: not a known student", []).append(person.place)
            elif result := unused.pop(student, None):
                if obstacle := _obstacle(result, person, receipts.get(student), unmarked):
                    kept = self.table.cell(person.row, "grade")
                    label = f"{student} (the worksheet's own {kept} stays)" if kept else student
                    warnings.setdefault(f"No grade: {obstacle}", []).append(label)
                else:
                    rows[person.row][self.table.columns["grade"]] = self._grade(person, result)
                    filled += 1
                    if any(note.kind == "earlier_result" for note in result.notes):
                        warnings.setdefault(EARLIER, []).append(student)
        if absent := [student for student, result in unused.items() if result.score is not None]:
            warnings["Graded, but not in this worksheet"] = absent
        content = csv_bytes([self.table.headings, *rows.values()])
        return content, f"grades filled in: {filled} of {len(self.people)}", warnings

    def _grade(self, person: Person, result: Result) -> str:
        """The score on the worksheet's scale, with its decimal mark."""
        written = self.table.cell(person.row, "maximum")
        # Moodle never groups digits, so a comma is a decimal one.
        if not re.fullmatch(r"\d+([.,]\d+)?", written):
            raise CourseError(
                f"{person.place}: the maximum grade {written!r} is not a number. "
                "Download the worksheet again."
            )
        maximum = float(written.replace(",", "."))
        share = (result.score or 0) / result.max_score if result.max_score else 0
        # Moodle skips, without a word, a grade outside its range.
        grade = f"{min(max(share, 0), 1) * maximum:.2f}"
        return grade.replace(".", ",") if "," in written else grade


def _obstacle(result: Result, row: Person, receipt: Receipt | None, unmarked: bool) -> str | None:
    """Why this result must not go to Moodle yet."""
    if result.score is None:
        return result.status
    if any(note.kind == "stale" for note in result.notes):
        return "changed since grading; run `nbgrader autograde` again"
    clock = row.handed_in() if receipt and receipt.clock else None
    if receipt and receipt.clock and clock and clock.replace(tzinfo=None) > receipt.clock:
        return "handed in again since the import"
    return AWAITING if result.awaiting_review and not unmarked else None
