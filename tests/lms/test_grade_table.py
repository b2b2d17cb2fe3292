"""The table of grades, as CSV and as a workbook."""

import csv
import io
from dataclasses import replace
from datetime import UTC, datetime

from openpyxl import load_workbook

from pcacourse.gradebook.results import Mark, Result, Status
from pcacourse.lms.grade_table import as_csv, as_xlsx
from pcacourse.submissions.notes import Note
from pcalab.text import Text

DEADLINE = datetime(2027, 2, 5, 21, 59, tzinfo=UTC)


def text(words):
    return Text(words, words, words)


def mark(cell, score, notebook="lesson"):
    return Mark(notebook, cell, text(cell), 1, score, True, score is None, None)


def result(number, score, status=Status.GRADED, **more):
    student = f"sample-{number:04}"
    return replace(Result("first", student, None, None, None, status, 3, raw_score=score), **more)


def test_the_table_keeps_text_as_text_and_missing_scores_empty():
    results = [
        result(1, 3, last_name="=1+1", first_name='Зразок, "A"', timestamp=DEADLINE, penalty=0.3),
        result(2, None, Status.HELD, student="007", notes=[Note("cut", text("@Cut\nshort"))]),
    ]
    assert as_csv(results).startswith(b"\xef\xbb\xbfassignment,duedate,timestamp,student_id,")
    rows = list(csv.reader(io.StringIO(as_csv(results).decode("utf-8-sig"), newline="")))
    assert [row[2:] for row in rows[1:]] == [
        ["2027-02-05 21:59:00", "sample-0001", "'=1+1", 'Зразок, "A"', "", "3", "0.3", "2.7", "3",
         "graded", ""],
        ["", "007", "", "", "", "", "", "", "3", "held", "'@Cut short"],
    ]  # fmt: skip
    sheet = load_workbook(io.BytesIO(as_xlsx(results))).active
    assert [cell.value for cell in sheet[1]] == rows[0]
    assert [(sheet[c].value, sheet[c].data_type) for c in ("E2", "D3", "J2", "J3")] == [
        ("=1+1", "s"), ("007", "s"), (2.7, "n"), (None, "n"),
    ]  # fmt: skip


def test_each_assignment_has_a_sheet_with_a_column_for_each_task():
    two_notebooks = [mark("a", 1, "one"), mark("a", 0, "two")]
    results = [
        result(1, None, Status.MISSING),
        result(2, 1.5, marks=[mark("z", 1), mark("=a", 0.5), mark("essay", None)], penalty=0.15),
        result(2, 1, marks=two_notebooks, assignment="week [2]: a name that is far too long"),
    ]
    book = load_workbook(io.BytesIO(as_xlsx(results)))
    assert book.sheetnames == ["grades", "first", "week _2__ a name that is far "]
    assert [row[:1] + row[3:] for row in book["first"].values] == [
        ("student_id", "z", "=a", "essay", "raw_score", "late_submission_penalty", "score",
         "max_score", "status"),
        ("sample-0001", None, None, None, None, None, None, 3, "missing"),
        ("sample-0002", 1, 0.5, None, 1.5, 0.15, 1.35, 3, "graded"),
    ]  # fmt: skip
    assert book["first"]["E1"].data_type == "s"
    assert [row[3:5] for row in book.worksheets[2].values] == [("one/a", "two/a"), (1, 0)]
