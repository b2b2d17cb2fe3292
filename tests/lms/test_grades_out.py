"""The table, the worksheet and the report, from given results. `test_term` has the real route."""

import csv
import io
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from moodle import synthetic_class, write_download, write_worksheet
from openpyxl import load_workbook

from pcacourse.course.errors import CourseError
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.results import Mark, Result, Status
from pcacourse.lms.feedback_zip import pack_feedback
from pcacourse.lms.grade_table import as_csv, as_xlsx, grade_rows
from pcacourse.lms.importing import import_download
from pcacourse.lms.worksheet import Worksheet
from pcacourse.reports.class_report import render_report, tally_mistakes, tally_tasks
from pcacourse.submissions.notes import Note
from pcalab.text import Text
from pcalab.verdict import NOT_ATTEMPTED, RIGHT, Verdict

DEADLINE = datetime(2027, 2, 5, 21, 59, tzinfo=UTC)


def text(words):
    return Text(words, words, words)


def mark(cell, score, verdict=None):
    return Mark("lesson", cell, text(cell), 1, score, not verdict, score is None, verdict)


def result(number, score, status=Status.GRADED, **more):
    student = f"sample-{number:04}"
    return replace(Result("first", student, None, None, None, status, 3, raw_score=score), **more)


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_the_table_keeps_text_as_text_and_missing_scores_empty(first):
    results = [
        result(1, 3, last_name="=1+1", first_name='Зразок, "A"', timestamp=DEADLINE, penalty=0.3),
        result(2, None, Status.HELD, student="007", notes=[Note("cut", text("@Cut\nshort"))]),
    ]
    rows = list(grade_rows(first, results))
    assert as_csv(rows).startswith(b"\xef\xbb\xbfassignment,duedate,timestamp,student_id,")
    assert [row[2:] for row in rows_of(as_csv(rows))[1:]] == [
        ["2027-02-05 21:59:00", "sample-0001", "'=1+1", 'Зразок, "A"', "", "3", "0.3", "2.7", "3",
         "graded", ""],
        ["", "007", "", "", "", "", "", "", "3", "held", "'@Cut short"],
    ]  # fmt: skip
    sheet = load_workbook(io.BytesIO(as_xlsx(rows))).active
    assert [(sheet[c].value, sheet[c].data_type) for c in ("E2", "D3", "J2", "J3")] == [
        ("=1+1", "s"), ("007", "s"), (2.7, "n"), (None, "n"),
    ]  # fmt: skip


@pytest.fixture
def people(first, tmp_path):
    people = synthetic_class([b""] * 6, datetime(2027, 2, 5, 12, 0))
    sheet = write_worksheet(tmp_path / "imported.csv", people)
    import_download(first, write_download(tmp_path / "moodle.zip", people), sheet)
    return people


@pytest.mark.parametrize(
    ("language", "unmarked", "expected"),
    [
        ("en", False, ["3.33", "5.00", "", "", "", "0.00"]),
        ("ru", True, ["3,33", "5,00", "", "1,67", "", "0,00"]),
    ],
)
def test_the_worksheet_gains_settled_grades_and_nothing_else(
    first, people, tmp_path, language, unmarked, expected
):
    people[4] = replace(people[4], handed_in=datetime(2027, 2, 9, 12, 0))
    path = write_worksheet(tmp_path / "sheet.csv", people, language, maximum=5)
    results = [
        result(1, 2.5, penalty=0.5),
        result(2, 4),  # with extra credit
        result(3, None, Status.HELD),
        result(4, 1, marks=[mark("essay", None)]),
        result(5, 3),
        result(6, 0),
    ]
    with open_gradebook(first.course) as gradebook:
        content, _, left_out = Worksheet(path).fill(first, gradebook, results, unmarked=unmarked)
    before, after = rows_of(path.read_bytes()), rows_of(content)
    assert [row[4] for row in after[1:]] == expected
    assert [row[:4] + row[5:] for row in after] == [row[:4] + row[5:] for row in before]
    assert left_out["No grade: held"] == ["sample-0003"]
    assert left_out["No grade: handed in again since the import"] == ["sample-0005"]


def test_a_worksheet_is_filled_only_for_its_own_assignment(first, people, tmp_path):
    both = first.course.assignments("*")
    assert Worksheet(tmp_path / "imported.csv").belongs_to(both) == [first]
    other = write_worksheet(tmp_path / "x.csv", [replace(p, number=p.number + 50) for p in people])
    with pytest.raises(CourseError, match="not the worksheet of first"):
        Worksheet(other).belongs_to([first])


def test_a_worksheet_on_a_scale_is_refused(people, tmp_path):
    path = tmp_path / "imported.csv"
    path.write_bytes(path.read_bytes().replace(b"Maximum grade", b"Scale"))
    with pytest.raises(CourseError, match="in points, not on a scale"):
        Worksheet(path)


def test_feedback_is_not_packed_over_the_download(first, people, tmp_path):
    with pytest.raises(CourseError, match="holds more than feedback"):
        pack_feedback(first, [result(1, 3)], tmp_path / "moodle.zip")


def test_canvas_lateness_is_told_in_the_table_and_the_report(first, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "sample_LATE_4_9_lesson.ipynb").touch()
    import_download(first, tmp_path / "in")
    results = [result(1, 3, student="sample", deadline=DEADLINE)]
    assert "Canvas flags this as late" in next(grade_rows(first, results))[-1]
    assert "Flagged by Canvas" in render_report(first, results)


def test_the_report_counts_students_and_keeps_their_text_as_text(first):
    common = Verdict("mistake", text("Rows for `columns`."), "transposed")
    rare = Verdict("mistake", text("Not centred."), "uncentred")
    script = "<script>alert(1)</script>"
    results = [
        result(1, 0, marks=[mark("a", 0, rare), mark("b", 0, NOT_ATTEMPTED), mark("c", None)]),
        result(2, 1, marks=[mark("a", 0, common), mark("b", 0, common), mark("c", 1)]),
        result(3, 1.5, marks=[mark("a", 1, RIGHT), mark("b", 0, common), mark("c", 0.5)]),
        # A person has overruled the grader here.
        result(4, 3, marks=[mark("a", 1, rare), mark("b", 1, RIGHT), mark("c", 1)],
               deadline=DEADLINE, timestamp=DEADLINE + timedelta(hours=25), penalty=0.6),
        result(5, None, Status.HELD, last_name=script, notes=[Note("cut", text(script))]),
        result(6, None, Status.MISSING),
    ]  # fmt: skip
    assert [(m.name, list(m.students), m.points) for m in tally_mistakes(results)] == [
        ("transposed", ["sample-0002", "sample-0003"], 3),
        ("uncentred", ["sample-0001"], 1),
    ]
    assert [task.pass_rate for task in tally_tasks(results)] == [2 / 4, 1 / 4, 2 / 3]

    page = render_report(first, results)
    assert "2 of 4 (50%)" in page
    assert "By 1 d 1 h: 3 − 0.6 = 2.4" in page
    sections = dict(re.findall(r'<details id="(\w+)"(.*?)</details>', page, re.DOTALL))
    assert {name: re.findall(r"sample-000(\d)", html) for name, html in sections.items()} == {
        "held": ["5"], "awaiting": ["1"], "late": ["4"], "missing": ["6"],
    }  # fmt: skip
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!data:|#)', page)


def test_the_report_on_an_empty_class_says_what_to_run(first):
    assert "nbgrader autograde first" in render_report(first, [])
