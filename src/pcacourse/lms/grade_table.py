"""The table of grades, as CSV or .xlsx."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from pcacourse.course.paths import Assignment
from pcacourse.gradebook.lateness import flagged_late
from pcacourse.gradebook.results import Result
from pcacourse.lms.names import tidy
from pcacourse.submissions.receipts import read_receipts

Row = list[str | float | datetime | None]

# Each with its width in a workbook.
COLUMNS = {
    "assignment": 18,
    "duedate": 20,
    "timestamp": 20,
    "student_id": 24,
    "last_name": 24,
    "first_name": 16,
    "email": 30,
    "raw_score": 12,
    "late_submission_penalty": 25,
    "score": 9,
    "max_score": 13,
    "status": 19,
    "note": 80,
}
LATE_FLAG = "Canvas flags this as late but gives no time, so no penalty is applied."


def grade_rows(assignment: Assignment, results: list[Result]) -> Iterator[Row]:
    receipts = read_receipts(assignment)
    for result in results:
        names = (result.student, result.last_name, result.first_name, result.email)
        note = f"{result.staff_note} {LATE_FLAG if flagged_late(receipts, result) else ''}"
        yield [
            result.assignment,
            _utc(result.deadline),
            _utc(result.timestamp),
            *names,
            result.raw_score,
            None if result.raw_score is None else result.penalty or 0.0,
            result.score,
            result.max_score,
            str(result.status),
            tidy(note) or None,
        ]


def as_csv(rows: list[Row]) -> bytes:
    def inert(value: object) -> object:
        formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if formula else value

    return csv_bytes([COLUMNS, *(map(inert, row) for row in rows)])


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark without which Excel does not read UTF-8. Moodle writes it too."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: list[Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "grades", "A2"
    for number, (heading, width) in enumerate(COLUMNS.items(), 1):
        cell = sheet.cell(1, number, heading)
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    for line, row in enumerate(rows, 2):
        for number, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(line, number, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell.data_type = "s"  # openpyxl would store "=…" as a formula
                cell.quotePrefix = True  # and Excel would, once the cell is edited
            else:
                sheet.cell(line, number, value)
    sheet.auto_filter.ref = sheet.dimensions
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _utc(moment: datetime | None) -> datetime | None:
    """As stock nbgrader exports it."""
    return moment and moment.astimezone(UTC).replace(tzinfo=None, microsecond=0)
