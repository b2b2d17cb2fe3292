"""Downloads that Moodle 5.0 made. PCA_MOODLE_DATA names their folder."""

import os
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from harness import ASSIGNMENT
from lms_steps import (
    KYIV,
    export,
    give_mark,
    record_scores,
    results,
    rows_of,
    said,
    sent,
    skipped_by_moodle,
    with_deadline,
)

from pcacourse.lms.importing import import_download

DATA = Path(os.environ.get("PCA_MOODLE_DATA", "")).resolve()
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("PCA_MOODLE_DATA"), reason="PCA_MOODLE_DATA names no Moodle downloads"
    ),
]
DEADLINE = "2026-12-20T23:59:00+02:00"
RIGHT = dict.fromkeys(["s01", "s03", "s06", "s07", "s10", "s11", "s12"], 80) | {
    "s02": 20, "s04": 0, "s05": 64,
}  # fmt: skip
EVERYONE = sorted([*RIGHT, "s08", "s09", "s14"])


@pytest.fixture
def first(first):
    return with_deadline(first, DEADLINE)


def graded(assignment, download, worksheet):
    """The three notebooks in the downloads differ in size. The last test really runs them."""
    summary = import_download(assignment, DATA / download, DATA / worksheet, KYIV)
    record_scores(assignment, lambda notebook: {78665: 16, 79060: 4, 78666: 0}[len(notebook)])
    return summary


@pytest.mark.parametrize(
    ("download", "worksheets"),
    [
        ("en-folders.zip", ["en-worksheet.csv"]),
        ("en-flat.zip", ["en-worksheet.csv"]),
        ("uk-folders.zip", ["uk-worksheet.csv", "uk-worksheet-after-feedback.csv"]),
        ("uk-folders.zip", ["ru-worksheet.csv", "ru-worksheet-after-feedback.csv"]),
    ],
)
def test_the_plain_round(first, download, worksheets):
    assert not graded(first, download, worksheets[0]).ledger.unmatched
    assert list(results(first)) == EVERYONE
    assert [note.kind for note in results(first)["s06"].notes] == ["draft"]
    for worksheet in worksheets:
        just_now = datetime.now(UTC)
        filled = export(first, worksheet=DATA / worksheet)
        assert sent(filled) == RIGHT
        assert skipped_by_moodle(filled.path, just_now) == []
        assert rows_of(filled.path)[0] == rows_of(DATA / worksheet)[0][:-1]


def test_withdrawn_work(first):
    graded(first, "en-folders.zip", "en-worksheet.csv")
    summary = graded(first, "removed-folders.zip", "removed-worksheet.csv")
    assert "no grade is sent (1):\n  s06" in said(summary)
    filled = export(first, worksheet=DATA / "removed-worksheet.csv")
    assert sent(filled) == {student: grade for student, grade in RIGHT.items() if student != "s06"}
    assert "s06 (the LMS keeps its 80.00)" in filled.log


def test_revealed_identities(first):
    graded(first, "blind-folders.zip", "blind-worksheet.csv")
    out_of_12 = {student: round(grade * 0.12, 2) for student, grade in RIGHT.items()}
    filled = export(first, worksheet=DATA / "blind-worksheet.csv")
    assert sorted(sent(filled).values()) == sorted(out_of_12.values())
    give_mark(first, "participant-27", 4)
    import_download(first, DATA / "revealed-folders.zip", DATA / "revealed-worksheet.csv", KYIV)
    assert list(results(first)) == EVERYONE
    assert sent(export(first, worksheet=DATA / "revealed-worksheet.csv")) == out_of_12 | {"s01": 12}


def test_a_hand_in_between_the_two_downloads(first):
    graded(first, "race/1-before-hand-in.zip", "race/2-worksheet-after.csv")
    assert sent(
        export(first, worksheet=DATA / "race/2-worksheet-after.csv")
    ).keys() == RIGHT.keys() - {"s02"}
    graded(first, "race/3-afresh.zip", "race/3-afresh.csv")
    assert sent(export(first, worksheet=DATA / "race/3-afresh.csv")) == RIGHT | {"s02": 40}


def test_a_round_through_the_real_commands(course):
    settings = course.root / "course.toml"
    heading = f"[assignments.{ASSIGNMENT}]\n"
    late = "late = { percent_per_day = 10, max_percent = 50, grace_minutes = 15 }"
    text = settings.read_text("utf-8").replace(heading, f"{heading}deadline = {DEADLINE}\n{late}\n")
    settings.write_text(text, "utf-8")
    worksheet = DATA / "ru-worksheet.csv"
    roster = "--roster", worksheet, "--timezone", "Europe/Kyiv"
    course.run("pca-course", "import", ASSIGNMENT, DATA / "uk-folders.zip", *roster)
    course.run("nbgrader", "autograde", ASSIGNMENT)
    options = f"--GradeExport.worksheet={worksheet}", "--GradeExport.unmarked=True"
    course.run("nbgrader", "export", *options, "--to", "filled.csv")
    assert sent(SimpleNamespace(path=course.root / "filled.csv")) == RIGHT
    course.run("nbgrader", "export", "--to", "feedback.zip")
    with zipfile.ZipFile(course.root / "feedback.zip") as archive:
        assert "Тезко Іван_48_assignsubmission_file/assignment.html" in archive.namelist()
        assert len(archive.namelist()) == 11
