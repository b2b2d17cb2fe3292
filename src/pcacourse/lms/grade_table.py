"""The table of grades, as CSV or .xlsx."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pcacourse.gradebook.results import Result
from pcacourse.lms.names import tidy
from pcacourse.lms.spreadsheets import csv_bytes, inert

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


def as_csv(results: list[Result]) -> bytes:
    return csv_bytes([COLUMNS, *(map(inert, _row(result)) for result in results)])


def as_xlsx(results: list[Result]) -> bytes:
    """The table of grades, then a sheet of scores by task for each assignment."""
    from openpyxl import Workbook

    book = Workbook()
    book.worksheets[0].title = "grades"
    _write(book.worksheets[0], list(COLUMNS.items()), [_row(result) for result in results])
    for name in dict.fromkeys(result.assignment for result in results):
        # Excel allows 31 characters in a sheet's name, and openpyxl numbers any repeats.
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]']", "_", name)[:29])
        _write(sheet, *_by_task([result for result in results if result.assignment == name]))
        sheet.freeze_panes = "B2"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _row(result: Result) -> Row:
    return [
        result.assignment,
        _utc(result.deadline),
        _utc(result.timestamp),
        result.student,
        result.last_name,
        result.first_name,
        result.email,
        *_totals(result),
        tidy(result.staff_note) or None,
    ]


def _totals(result: Result) -> Row:
    penalty = None if result.raw_score is None else result.penalty or 0.0
    return [result.raw_score, penalty, result.score, result.max_score, str(result.status)]


def _by_task(results: list[Result]) -> tuple[list[tuple[str, int]], list[Row]]:
    """The headings with their widths, and the rows. A task that awaits its mark is empty."""
    tasks = list(dict.fromkeys((m.notebook, m.cell) for result in results for m in result.marks))
    several = len({notebook for notebook, _ in tasks}) > 1
    titles = [f"{notebook}/{cell}" if several else cell for notebook, cell in tasks]
    shared = list(COLUMNS.items())
    columns = [*shared[3:6], *((title, len(title) + 4) for title in titles), *shared[7:12]]
    rows: list[Row] = []
    for result in results:
        scores = {(mark.notebook, mark.cell): mark.score for mark in result.marks}
        who = result.student, result.last_name, result.first_name
        rows.append([*who, *map(scores.get, tasks), *_totals(result)])
    return columns, rows


def _write(sheet: Any, columns: Sequence[tuple[str, int]], rows: list[Row]) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    headings: Row = [heading for heading, _ in columns]
    for line, row in enumerate([headings, *rows], 1):
        for number, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(line, number, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                cell.data_type = "s"  # openpyxl would store "=…" as a formula
                cell.quotePrefix = True  # and Excel would, once the cell is edited
            else:
                sheet.cell(line, number, value)
    for cell, (_, width) in zip(sheet[1], columns, strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions


def _utc(moment: datetime | None) -> datetime | None:
    """As stock nbgrader exports it."""
    return moment and moment.astimezone(UTC).replace(tzinfo=None, microsecond=0)
