"""Fill in Moodle's grading worksheet so that Moodle takes every grade and loses nothing."""

from datetime import UTC, datetime

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import read_extensions
from pcacourse.gradebook.lateness import HANDED_IN_AGAIN, Timing
from pcacourse.gradebook.results import Result
from pcacourse.lms.gradesheet import Exported, GradeSheet, read_maximum, share
from pcacourse.lms.names import tidy
from pcacourse.lms.roster import Person
from pcacourse.lms.spreadsheets import Table, csv_bytes, inert
from pcacourse.lms.worksheet import read_rows
from pcacourse.submissions.receipts import Receipt, WorksheetRow, read_receipts, read_worksheet_rows

IMPORT_THIS = "Import again with this worksheet as --roster, and run `nbgrader autograde`"
CAPPED = "Extra credit is cut to the maximum, as Moodle skips a higher grade"
ZERO = "Check after the upload: Moodle 5.0 takes a grade of 0, but later versions may skip it"
UNCHECKED = f"Imported with no hand-in time, so a resubmission would go unnoticed. {IMPORT_THIS}"


class MoodleWorksheet(GradeSheet):
    upload_steps = (
        "If grades were typed in Moodle after you downloaded this worksheet, download it again and "
        "repeat this export: it lists only those that it can see, and the upload replaces them. "
        "Next, in Moodle, in the language in which you downloaded the worksheet: "
        "1. Upload grading worksheet: {file}, without saving it in Excel. "
        "2. Upload multiple feedback files in a zip: the one from `--to feedback.zip`."
    )

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        if not {"identifier", "grade", "maximum", "graded"} <= table.columns.keys():
            raise CourseError(
                f"{table.path} lacks one of the columns Identifier, Grade, Maximum grade and Last "
                "modified (grade). Have the assignment graded in points, not on a scale, and "
                "download the worksheet in English, Ukrainian or Russian."
            )

    def select(self, assignment: Assignment) -> int:
        receipts = [r for r in read_receipts(assignment).values() if r.key.startswith("moodle:")]
        keys = {receipt.key for receipt in receipts}
        if keys and keys.isdisjoint(person.key for person in self.people):
            raise CourseError(
                f"{self.table.path} is not the worksheet of {assignment.name}: none of its "
                "participants is in the imported download. Download that assignment's own."
            )
        self._untimed = {receipt.key for receipt in receipts if not receipt.clock}
        self._settings = assignment.settings
        self._granted = read_extensions(assignment.course.root).get(assignment.name, {})
        self._imported = read_worksheet_rows(assignment)
        deadline = assignment.settings.deadline
        self._zone = deadline.tzinfo if deadline else UTC
        self._rows = read_rows(self.people, deadline, self._zone)
        return self.table.column("grade")

    def objection(self, person: Person, result: Result, receipt: Receipt | None) -> str | None:
        if self.table.cell(person.row, "changeable").casefold() in ("no", "ні", "нет"):
            return "locked or overridden in Moodle's gradebook. Undo that there, and export again"
        if receipt is None or receipt.key != person.key:
            return None  # the work did not come through Moodle, so the row says nothing of it
        row = self._rows[person.key]
        timing = Timing(self._granted.get(result.student), receipt, row, penalised=True)
        if timing.withdrawn:
            return timing.withdrawn.text.en.rstrip(".")
        if HANDED_IN_AGAIN in timing.notes(result.timestamp):
            return HANDED_IN_AGAIN.text.en.rstrip(".")
        if receipt.clock and not row.clock:
            return (
                "this worksheet's hand-in time cannot be read, so the work may not be current. "
                "Use the worksheet as Moodle gave it"
            )
        if row.clock and self._changes_penalty(row.clock, timing, result, person.key):
            return f"this worksheet gives another late penalty than the import did. {IMPORT_THIS}"
        return None

    def _changes_penalty(self, clock: datetime, timing: Timing, result: Result, key: str) -> bool:
        imported = self._imported.get(key)
        if result.timestamp and imported and _deadlines(imported) == _deadlines(timing.row):
            return False
        deadline, late = timing.deadline(self._settings.deadline), self._settings.late
        if deadline is None:
            return False
        handed_in = result.timestamp or clock.replace(tzinfo=self._zone)
        return late.share(handed_in - deadline) != late.share(result.late_by)

    def grade(self, person: Person, result: Result, exported: Exported) -> str:
        written = self.table.cell(person.row, "maximum")
        grade = f"{min(share(result), 1) * read_maximum(written, person.place):.2f}"
        if share(result) > 1:
            exported.warnings[CAPPED].append(result.student)
        if float(grade) == 0:
            exported.warnings[ZERO].append(result.student)
        if self._rows[person.key].clock and person.key in self._untimed:
            exported.warnings[UNCHECKED].append(result.student)
        # Excel may have put a comma into an English worksheet, where Moodle reads 78,10 as 78.
        english = self.table.headings[self.table.column("graded")].isascii()
        return grade.replace(".", ",") if "," in written and not english else grade

    def write(self, grades: dict[int, str]) -> bytes:
        table = self.table
        identifier, grade, graded = map(table.column, ("identifier", "grade", "graded"))
        # Moodle would store feedback comments back as plain text, without links and paragraphs.
        # Under whatever heading, they and other plugins' feedback follow "Last modified (grade)".
        known = {index for found in table.columns.values() for index in found}
        kept = sorted({*range(graded), *known} - {*table.columns.get("comments", [])})
        # Moodle skips a row if its own record is newer than this cell, or if PHP cannot read the
        # cell. A record is never newer than now, unless this computer's clock is slow.
        clocks = [row.clock.replace(tzinfo=self._zone) for row in self._rows.values() if row.clock]
        now = max([datetime.now(self._zone), *clocks]).isoformat(" ", "seconds")
        lines: list[list[object]] = [[tidy(table.headings[n]) for n in kept]]
        for person in self.people:
            cells = list(table.rows[person.row])
            cells[identifier] = tidy(cells[identifier])
            cells[grade] = grades.get(person.row, "")  # an empty cell leaves Moodle's grade alone
            if person.row in grades:
                cells[graded] = now
            lines.append([inert(cells[n]) for n in kept])
        return csv_bytes(lines)


def _deadlines(row: WorksheetRow) -> list[datetime | None]:
    """As the worksheet shows them, whatever zone they were read in."""
    return [moment and moment.replace(tzinfo=None) for moment in (row.extension, row.due)]
