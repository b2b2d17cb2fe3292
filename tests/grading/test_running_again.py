"""Regrading, resubmissions, changed tests, and runs that are cut short."""

import random
import resource
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from filelock import FileLock
from harness import CourseFolder, cell_named, kinds, lost
from plain import PLAIN, add_plain, asserts, solved

AUTOGRADE = ("nbgrader", "autograde", PLAIN)
WRONG = "def double(x):\n    return 0"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("again"))
    released = add_plain(course, hidden=False)
    for student in ("same", "fixes", "rewrites", "corrupts"):
        wrong = {"double": WRONG} if student == "fixes" else {}
        course.submit(student, PLAIN, solved(released, **wrong))
    course.run(*AUTOGRADE)
    for student in ("same", "fixes", "rewrites", "corrupts"):
        course.mark(student, PLAIN, "why", 2.5, comment="Nearly")
    return course


@pytest.fixture
def course(graded_once, tmp_path):
    return CourseFolder(shutil.copytree(graded_once.root, tmp_path / "course"))


def graded_file(course, student):
    return (course.root / "autograded" / student / PLAIN / "warmup.ipynb").stat().st_ino


@pytest.mark.slow
def test_resubmissions_are_regraded_by_content_and_keep_manual_marks(course):
    released, untouched = course.released(PLAIN), graded_file(course, "same")
    course.submit("same", PLAIN, solved(released))
    course.submit("fixes", PLAIN, solved(released))
    course.mark("rewrites", PLAIN, "test_double", 1)
    course.submit(
        "rewrites",
        PLAIN,
        solved(released, why="Another explanation.", double="double = 2 .__mul__"),
    )
    course.submit("corrupts", PLAIN, b'{"cells": [')
    assert "stale" in kinds(course.status(PLAIN)["fixes"])

    assert "submissions: 3" in course.run(*AUTOGRADE).stderr
    rows = course.status(PLAIN)
    assert {row["score"] for row in rows.values()} == {7.5}
    assert {student: kinds(row) for student, row in rows.items()} == {
        "same": set(),
        "fixes": set(),
        "rewrites": {"changed_since_marked"},
        "corrupts": {"earlier_result"},
    }
    assert [s for s, row in rows.items() if row["marks"]["why"]["needs_review"]] == ["rewrites"]
    assert rows["rewrites"]["marks"]["test_double"]["needs_review"]
    assert graded_file(course, "same") == untouched
    assert course.autograded("corrupts", PLAIN)["cells"]
    with course.gradebook() as gradebook:
        assert gradebook.find_comment("why", "warmup", PLAIN, "rewrites").comment == "Nearly"
    assert "submissions: 0" in course.run(*AUTOGRADE).stderr


@pytest.mark.slow
def test_tests_and_data_can_change_after_grading_began(course):
    source = course.source(PLAIN)
    source["cells"].remove(cell_named(source, "test_centre"))
    source["cells"].append(asserts("test_new", "assert double(1) == 2", points=4) | {"id": "new"})
    course.save_source(PLAIN, source)
    course.run("nbgrader", "generate_assignment", PLAIN, "--force")
    course.run(*AUTOGRADE)
    rows = course.status(PLAIN)
    assert (rows["same"]["score"], rows["same"]["max_score"]) == (9.5, 10)
    assert not rows["same"]["marks"]["why"]["needs_review"]
    assert lost(rows["fixes"]) == {"test_double", "test_new"}

    (course.root / "source" / PLAIN / "numbers.txt").write_text("5\n6\n")
    assert "submissions: 4" in course.run(*AUTOGRADE).stderr


@pytest.mark.slow
def test_a_marked_cell_is_not_removed(course):
    source = course.source(PLAIN)
    source["cells"].remove(cell_named(source, "why"))
    course.save_source(PLAIN, source)
    refused = course.run("nbgrader", "generate_assignment", PLAIN, "--force", check=False)
    assert refused.returncode and "manual marks" in refused.stderr
    assert cell_named(course.released(PLAIN), "why")


@pytest.mark.slow
def test_a_test_that_fails_the_source_grades_nobody(course):
    source = course.source(PLAIN)
    cell_named(source, "test_total")["source"] = "assert total([1, 2]) == 4"
    course.save_source(PLAIN, source)
    refused = course.run(*AUTOGRADE, check=False)
    assert refused.returncode and "own solution fails the test test_total" in refused.stderr
    with course.gradebook() as gradebook:
        assert gradebook.find_submission(PLAIN, "same").score == 7.5


@pytest.mark.slow
def test_no_execute_is_refused(course):
    refused = course.run(*AUTOGRADE, "--no-execute", check=False)
    assert refused.returncode and "proof" in refused.stderr


@pytest.mark.slow
def test_a_second_run_at_once_is_refused(course):
    with FileLock(course.root / ".grading" / "lock"):
        refused = course.run(*AUTOGRADE, check=False)
    assert refused.returncode and "Another command" in refused.stderr


@pytest.mark.slow
def test_a_locked_gradebook_loses_nothing(course):
    course.submit("fixes", PLAIN, solved(course.released(PLAIN)))
    with closing(sqlite3.connect(course.root / "gradebook.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = course.run(*AUTOGRADE, check=False)
    assert refused.returncode and "locked" in refused.stderr and "Traceback" not in refused.stderr
    course.run(*AUTOGRADE)
    assert course.status(PLAIN)["fixes"]["score"] == 7.5


@pytest.mark.slow
def test_a_full_disk_loses_nothing(course):
    """A limit on file size makes writes fail as a full disk does."""
    before = course.autograded("fixes", PLAIN)
    course.submit("fixes", PLAIN, solved(course.released(PLAIN), why="Long. " * 200_000))

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    refused = course.run(*AUTOGRADE, check=False, preexec_fn=fill_up)
    assert refused.returncode and "Nothing is lost" in refused.stderr
    assert course.autograded("fixes", PLAIN) == before
    course.run(*AUTOGRADE)
    assert not lost(course.status(PLAIN)["fixes"])


@pytest.mark.slow
def test_twenty_kills_give_the_gradebook_of_an_unbroken_run(course, tmp_path):
    released, rng = course.released(PLAIN), random.Random(20)
    course.submit("rewrites", PLAIN, solved(released, why="Another explanation."))
    course.submit("corrupts", PLAIN, b"")
    for number in range(30):
        wrong = {"double": WRONG} if number % 3 else {}
        course.submit(f"sample-{number:02}", PLAIN, solved(released, **wrong))

    def fresh(name):
        return CourseFolder(shutil.copytree(course.root, tmp_path / name))

    def state(copy):
        graded = copy.root / "autograded"
        files = {p.relative_to(graded): p.read_bytes() for p in graded.rglob("*") if p.is_file()}
        return copy.status(PLAIN), files

    unbroken = fresh("unbroken")
    unbroken.run(*AUTOGRADE)
    expected = state(unbroken)
    for attempt in range(20):
        copy = fresh(f"killed-{attempt}")
        process = copy.start(*AUTOGRADE)
        if attempt < 4:  # while it starts
            time.sleep(rng.uniform(1, 5))
        else:  # while it records, wherever in time that is on this machine
            reached = copy.root / "autograded" / f"sample-{rng.randrange(22):02}"
            while not reached.exists() and process.poll() is None:
                time.sleep(0.001)
            time.sleep(rng.choice([0, 0.003, 0.01, 0.03]))
            assert process.poll() is None
        process.kill()
        process.communicate()
        copy.run(*AUTOGRADE)
        assert state(copy) == expected, attempt
