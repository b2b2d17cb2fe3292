"""What becomes of manual marks when work is handed in again, held, or worth other points."""

import shutil
from datetime import UTC, datetime

import pytest
from harness import cell_named
from warmup import NAME, Warmup

from pcacourse.course import digests
from pcacourse.course.files import replace_folder
from pcacourse.course.master import load_masters
from pcacourse.gradebook.cells import register
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import CellOutcome, Fingerprint, Outcome, write_outcome
from pcacourse.gradebook.reading import load_results
from pcacourse.gradebook.results import Status
from pcacourse.gradebook.writing import Recorder
from pcacourse.submissions import notes
from pcacourse.submissions.finding import work_digest
from pcalab.text import Text

STUDENT = "sample"
POINTS = {"test_total": 2, "test_double": 1, "test_centre": 2, "why": None}
TOO_SLOW = notes.fill(notes.TOO_SLOW, seconds=9)
ON_TIME, LATE = (datetime(2027, 2, day, 10, tzinfo=UTC) for day in (5, 6))


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    course = Warmup.create(tmp_path_factory.mktemp("marks"))
    enter(course)
    return course


@pytest.fixture
def course(empty, tmp_path):
    return Warmup(shutil.copytree(empty.root, tmp_path / empty.root.name))


def enter(course):
    assignment = course.assignment()
    with open_gradebook(assignment.course) as gradebook:
        register(gradebook, assignment, load_masters(assignment))


def outcome_of(course, work, answer="a", held=None):
    """Hand in `work`, and give what the grader would find in it."""
    assignment, folder = course.assignment(), course.submit(STUDENT, NAME, work.encode())
    tests = digests.tests_digest(assignment, load_masters(assignment))
    cells = [
        CellOutcome(
            notebook="warmup",
            cell=cell,
            title=Text(cell, cell, cell),
            score=None if held else score,
            answer=answer,
        )
        for cell, score in POINTS.items()
    ]
    fingerprint = Fingerprint(work=work_digest(folder), tests=tests, grader="")
    return Outcome(fingerprint=fingerprint, cells=cells, held=held)


def grade(course, work, answer="a", held=None, time=ON_TIME):
    outcome, folder = (
        outcome_of(course, work, answer, held),
        course.assignment().autograded(STUDENT),
    )
    with open_gradebook(course.assignment().course) as gradebook:
        recorder = Recorder(gradebook, NAME)
        kept = recorder.files_to_keep(STUDENT, outcome, folder)
        replace_folder(folder, {"warmup.ipynb": work.encode()} | kept)
        recorder.record(STUDENT, outcome, time)


def hold(course, work):
    with open_gradebook(course.assignment().course) as gradebook:
        Recorder(gradebook, NAME).hold(STUDENT, outcome_of(course, work).fingerprint, notes.EMPTY)


def result(course):
    [found] = load_results(course.assignment())
    return found


def flagged(course):
    return [mark.cell for mark in result(course).awaiting_review]


def set_points(course, points):
    source = course.source(NAME)
    cell_named(source, "why")["metadata"]["nbgrader"]["points"] = points
    course.save_source(NAME, source)


@pytest.mark.parametrize(
    ("mark", "points", "extra", "counts"), [(3, 2, 0, 2), (1, 2, 0, 1), (3, 0, 0, 0), (3, 2, 1, 3)]
)
def test_a_mark_out_of_other_points_is_capped_and_flagged(course, mark, points, extra, counts):
    grade(course, "first")
    course.mark(STUDENT, NAME, "why", mark)
    with course.gradebook() as gradebook:
        gradebook.find_grade("why", "warmup", NAME, STUDENT).extra_credit = extra
        gradebook.db.commit()
    set_points(course, points)
    for step in (lambda _: None, enter, lambda course: grade(course, "first")):
        step(course)
        assert (result(course).score, flagged(course)) == (5 + counts, ["why"])
    course.mark(STUDENT, NAME, "why", min(mark, points))
    assert not flagged(course)


def test_points_lowered_by_mistake_lose_no_mark(course):
    grade(course, "first")
    course.mark(STUDENT, NAME, "why", 3)
    for points in (1, 3):
        set_points(course, points)
        enter(course)
    assert result(course).score == 8


@pytest.mark.parametrize(
    ("held", "graded", "answer", "expected"),
    [
        (["second"], "second", "changed", ["why"]),
        (["second", "third"], "third", "changed", ["why"]),
        (["second"], "second", "a", []),
        (["second"], "first", "changed by the source", []),
        ([], "first", "changed by the source", []),
    ],
)
def test_only_a_changed_answer_is_flagged(course, held, graded, answer, expected):
    grade(course, "first")
    course.mark(STUDENT, NAME, "why", 3)
    for work in held:
        hold(course, work)
        assert result(course).score == 8
    grade(course, graded, answer)
    assert (result(course).score, flagged(course)) == (8, expected)


def test_an_outcome_of_version_1_gets_no_false_flag(course):
    grade(course, "first")
    with course.gradebook() as gradebook:
        write_outcome(gradebook, NAME, STUDENT, outcome_of(course, "first"))  # has no `work`
        gradebook.db.commit()
    course.mark(STUDENT, NAME, "why", 3)
    grade(course, "first", "another digest")
    assert not flagged(course)


def test_held_work_has_a_score_once_every_cell_is_marked(course):
    grade(course, "slow", held=TOO_SLOW)
    for cell in POINTS:
        found = result(course)
        assert (found.status, found.score, found.to_mark_by_hand) == (Status.HELD, None, True)
        course.mark(STUDENT, NAME, cell, 1)
    grade(course, "slow", held=TOO_SLOW)  # as `autograde --force` would
    found = result(course)
    assert (found.status, found.score, found.held) == (Status.NOTED, 4, None)
    assert found.has_note("marked_by_hand")


def test_an_earlier_attempt_stands_until_held_work_is_marked(course):
    grade(course, "first")
    course.mark(STUDENT, NAME, "why", 2, "Good.")
    for work in ("slow", "slower"):
        grade(course, work, work, held=TOO_SLOW, time=LATE)
        course.mark(STUDENT, NAME, "why", 3, "Better.")
        found = result(course)
        assert (found.score, found.timestamp) == (7, ON_TIME)
        assert found.comments == {("warmup", "why"): "Good."}
        assert found.has_note("earlier_result") and found.to_mark_by_hand
        kept = course.assignment().autograded(STUDENT) / f"{found.file_prefix}warmup.ipynb"
        assert kept.read_text() == "first"
    for cell in ("test_total", "test_double", "test_centre"):
        course.mark(STUDENT, NAME, cell, 1)
    assert (result(course).raw_score, result(course).score) == (6, 4.8)


def test_the_feedback_command_on_work_that_awaits_a_hand_mark(course):
    grade(course, "slow", held=TOO_SLOW)
    course.run("nbgrader", "generate_feedback", NAME)
    page = (course.assignment().feedback(STUDENT) / "warmup.html").read_text(encoding="utf-8")
    assert TOO_SLOW.text.en in page and "mark it by hand" in page


def test_reading_changes_nothing_and_creates_no_gradebook(course):
    grade(course, "first", time=LATE)
    path = course.root / "gradebook.db"
    before = path.read_bytes()
    assert result(course).penalty == 1
    assert path.read_bytes() == before
    path.unlink()
    assert result(course).status is Status.PENDING
    assert not list(course.root.parent.rglob("*.db*"))
