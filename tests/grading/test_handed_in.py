"""Every kind of damage, in one batch through the real command."""

import csv
import os
import sys

import nbformat
import pytest
from damage import CASES, hand_in
from harness import ASSIGNMENT, CONFINED, CourseFolder, kinds, lost
from nbgrader.nbgraderformat import MetadataValidator

from pcacourse.grading.loop import Options, grade_assignment
from pcacourse.runner.job import Limits, Room
from pcacourse.runner.launcher import FORK_SERVER

pytestmark = pytest.mark.slow

AUTOGRADE = ("nbgrader", "autograde", ASSIGNMENT, "--Autograde.cell_seconds=8")
# Only Linux allows a name that is not UTF-8.
UNUSABLE_NAMES = [b"<img onerror=x>", *([b"cp1251-\xe7\xf0"] if sys.platform == "linux" else [])]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("batch"))
    for case in CASES:
        hand_in(course, case)
    submitted = course.root / "submitted"
    course.submit("misfiled", "homework 1", b"{}", "assignment.ipynb")
    for name in UNUSABLE_NAMES:
        (submitted / os.fsdecode(name) / ASSIGNMENT).mkdir(parents=True)
    link = course.submit("linked", ASSIGNMENT, b"", "notes.txt") / "assignment.ipynb"
    link.symlink_to(course.root / "source" / ASSIGNMENT / "assignment.ipynb")
    (course.root / "source" / ASSIGNMENT / "pca_answer3.txt").write_text("1 3 4 2")
    course.before = contents(submitted)
    course.summary = course.run(*AUTOGRADE).stdout
    course.rows = course.status(ASSIGNMENT)
    return course


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.student)
def test_gets_the_right_result(batch, case):
    row = batch.rows[case.student]
    if case.held:
        assert (row["status"], row["score"]) == ("held", None)
        assert case.held in row["notes"][0]["text"]
        return
    assert lost(row) == case.loses
    assert all(row["marks"][cell]["score"] == 0 for cell in case.loses)
    assert all(case.says in row["marks"][cell]["message"] for cell in case.loses)
    assert row["status"] == ("graded with a note" if case.note else "graded")
    assert case.note in (kinds(row) or {None})
    graded = nbformat.from_dict(batch.autograded(case.student, ASSIGNMENT))
    nbformat.validate(graded)
    MetadataValidator().validate_nb(graded)


def test_every_folder_is_accounted_for(batch):
    assert len(batch.rows) == len(list((batch.root / "submitted").iterdir()))
    for student in ("misfiled", "linked"):
        assert batch.rows[student]["status"] == "held"
    for name in UNUSABLE_NAMES:
        row = batch.rows[name.decode(errors="backslashreplace")]
        assert row["status"] == "held" and "Rename" in row["notes"][0]["text"]


def test_submitted_is_unchanged(batch):
    assert contents(batch.root / "submitted") == batch.before


def test_written_answers_survive_lost_metadata(batch):
    assert batch.rows["stripped"]["marks"]["question2"]["score"] is None
    assert batch.rows["untouched"]["score"] == 0
    graded = [batch.autograded(s, ASSIGNMENT)["cells"] for s in ("clean", "stripped")]
    assert [c["source"] for c in graded[0]] == [c["source"] for c in graded[1]]


def test_only_answer_files_that_the_run_wrote_are_kept(batch):
    graded = batch.root / "autograded"
    assert (graded / "clean" / ASSIGNMENT / "pca_answer3.txt").read_text().strip() == "1 3 4 2"
    assert not list((graded / "old_answer_files" / ASSIGNMENT).glob("pca_answer*"))


def test_the_summary_names_who_needs_attention(batch):
    assert "merge conflict" in batch.summary and "copied_answer" in batch.summary
    assert "bom_and_crlf" not in batch.summary


def test_export_leaves_a_missing_score_empty(batch):
    batch.run("nbgrader", "export")
    with (batch.root / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = {r["student_id"]: r for r in csv.DictReader(file) if r["assignment"] == ASSIGNMENT}
    assert (rows["empty"]["score"], rows["empty"]["status"]) == ("", "held")
    assert "is empty" in rows["empty"]["note"]
    assert float(rows["untouched"]["score"]) == 0


def test_each_gets_the_same_result_alone(batch, course):
    """Below the command, to spare its start-up for each."""
    room = Room(Limits(cell_seconds=8), CONFINED, (str(course.root),))
    options = Options(room, "", force=False, create_student=True, after_each=str)
    with FORK_SERVER.serving():
        for case in CASES:
            hand_in(course, case)
            assert grade_assignment(course.assignment(ASSIGNMENT), options).processed == 1

    def graded(row):
        return row["status"], row["marks"], kinds(row) - {"copying"}

    for student, row in course.status(ASSIGNMENT).items():
        assert graded(row) == graded(batch.rows[student]), student
