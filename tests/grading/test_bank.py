"""The whole solution bank, the source solutions and the blank release, through the real command."""

from itertools import zip_longest

import pytest
from harness import ASSIGNMENT, PRACTICE, CourseFolder, lost, right_answers, solutions

from pcacourse.demo.run import LESSONS
from pcacourse.tasks.bank import filled_in

pytestmark = pytest.mark.slow


def seating(lesson):
    """Tasks are independent, so each synthetic student tries one solution of every task."""
    by_cell = {}
    for solution in solutions(lesson):
        by_cell.setdefault(solution.cell, []).append(solution)
    return [list(filter(None, row)) for row in zip_longest(*by_cell.values())]


@pytest.fixture(scope="module", params=[ASSIGNMENT, PRACTICE])
def graded(request, tmp_path_factory):
    name, lesson = request.param, LESSONS[request.param]
    course = CourseFolder.create(tmp_path_factory.mktemp(lesson))
    released, right = course.released(name), right_answers(lesson)
    for number, chosen in enumerate(seating(lesson)):
        answers = right | {solution.cell: solution.source for solution in chosen}
        course.submit(f"sample-{number}", name, filled_in(released, answers))
    for cell in right:
        course.submit(f"only-{cell}", name, filled_in(released, {cell: right[cell]}))
    course.submit("sample-source", name, course.source(name))
    course.submit("sample-blank", name, released)
    course.run("nbgrader", "autograde", name)
    return course, name, course.status(name)


def test_the_source_earns_every_automatic_point(graded):
    row = graded[2]["sample-source"]
    assert not lost(row)
    assert row["score"] == sum(m["points"] for m in row["marks"].values() if m["verdict"]) > 0


def test_the_untouched_release_earns_nothing(graded):
    row = graded[2]["sample-blank"]
    assert row["score"] == 0
    assert {m["verdict"] for m in row["marks"].values()} == {"not_attempted", None}


def test_each_solution_loses_what_it_should_and_has_its_mistake_named(graded):
    _, name, rows = graded
    for number, chosen in enumerate(seating(LESSONS[name])):
        row = rows[f"sample-{number}"]
        failed = {name for name, m in row["marks"].items() if m["verdict"] not in ("right", None)}
        assert failed == {cell for solution in chosen for cell in solution.loses}, number
        assert lost(row) == {name for name in failed if row["marks"][name]["points"]}, number
        for solution in (solution for solution in chosen if solution.mistake):
            mark = row["marks"][solution.loses[0]]
            assert (mark["mistake"] or mark["verdict"]) == solution.mistake, solution.name


def test_no_exercise_needs_another(graded):
    rows = graded[2]
    alone = sum(row["score"] for student, row in rows.items() if student.startswith("only-"))
    assert alone == rows["sample-source"]["score"]


def test_reused_outputs_leave_the_graded_notebook_complete(graded):
    course, name, _ = graded

    def figures(notebook):
        outputs = ((c["id"], o) for c in notebook["cells"] for o in c.get("outputs", []))
        return [cell for cell, output in outputs if "image/png" in output.get("data", {})]

    assert figures(course.autograded("sample-source", name)) == figures(course.source(name)) != []
