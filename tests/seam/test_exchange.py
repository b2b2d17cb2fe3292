"""nbgrader's own exchange, from release to returned feedback."""

import json

import pytest
from harness import ASSIGNMENT, CourseFolder, lost, right_answers

from pcacourse.tasks.bank import filled_in


@pytest.mark.slow
def test_a_round_through_the_exchange(course, tmp_path):
    student = CourseFolder(tmp_path / "student")
    for folder in (student.root, tmp_path / "exchange"):
        folder.mkdir()
    exchange = (
        f"--Exchange.root={tmp_path / 'exchange'}",
        f"--Exchange.cache={tmp_path / 'cache'}",
    )
    as_student = (*exchange, "--course=pca")

    course.run("nbgrader", "generate_assignment", ASSIGNMENT)
    course.run("nbgrader", "release_assignment", ASSIGNMENT, *exchange)
    student.run("nbgrader", "fetch_assignment", ASSIGNMENT, *as_student)
    folder = student.root / ASSIGNMENT
    assert (folder / "assignment.checks.json").exists()
    solved = filled_in(course.released(ASSIGNMENT), right_answers("assignment"))
    (folder / "assignment.ipynb").write_text(json.dumps(solved))
    student.run("nbgrader", "submit", ASSIGNMENT, *as_student)

    course.run("nbgrader", "collect", ASSIGNMENT, *exchange)
    course.run("nbgrader", "autograde", ASSIGNMENT)
    (row,) = course.status(ASSIGNMENT).values()
    assert row["status"] == "graded" and row["timestamp"] and not lost(row)
    course.run("nbgrader", "generate_feedback", ASSIGNMENT)
    course.run("nbgrader", "release_feedback", ASSIGNMENT, *exchange)
    student.run("nbgrader", "fetch_feedback", ASSIGNMENT, *as_student)
    assert list(folder.glob("feedback/*/assignment.html"))
