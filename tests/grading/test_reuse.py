"""Lesson outputs are shared only where a student's own run would show the same."""

import pytest
from harness import PRACTICE, CourseFolder, cell_named, code, lost, right_answers

from pcacourse.tasks.bank import filled_in

pytestmark = pytest.mark.slow

ANSWERS = right_answers("practice")
CALLS_THE_STUDENT = "print('Own result:', retained_variance(X_board, X_board, 2))"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("reuse") / "course")
    source = course.source(PRACTICE)
    for name, text in (("mistagged", CALLS_THE_STUDENT), ("binds", "shown_once = 7")):
        flags = cell_named(source, "leakage")["metadata"]["nbgrader"] | {"grade_id": name}
        metadata = {"tags": ["illustration"], "nbgrader": flags}
        source["cells"].append(code(text) | {"id": name, "metadata": metadata})
    course.save_source(PRACTICE, source)
    course.run("nbgrader", "generate_assignment", PRACTICE, "--force")
    for student, answers, last in (
        ("right", {}, "print(hasattr(__import__('__ma' + 'in__'), 'shown' + '_once'))"),
        ("wrong", {"retained": "retained_variance = lambda *_: 0.25"}, "pass"),
        ("reads-names", {}, "print(shown_once)"),
    ):
        notebook = filled_in(course.released(PRACTICE), ANSWERS | answers)
        notebook["cells"].append(code(last))
        course.submit(student, PRACTICE, notebook)
    course.run("nbgrader", "autograde", PRACTICE)
    return course


def printed(cell):
    return "".join("".join(output.get("text", "")) for output in cell["outputs"])


def test_the_notebook_is_whole_though_its_illustrations_did_not_run(course):
    graded = course.autograded("right", PRACTICE)
    assert printed(graded["cells"][-1]) == "False\n"
    for cell in course.source(PRACTICE)["cells"][:-2]:
        if "illustration" in cell["metadata"].get("tags", []):
            shown = cell_named(graded, cell["metadata"]["nbgrader"]["grade_id"])
            assert printed(shown) == printed(cell)
            assert str(shown).count("image/png") == str(cell).count("image/png")
    assert not lost(course.status(PRACTICE)["right"])


def test_a_cell_that_calls_a_students_function_shows_its_own_result_whatever_its_tag(course):
    assert (
        printed(cell_named(course.autograded("wrong", PRACTICE), "mistagged"))
        == "Own result: 0.25\n"
    )


def test_an_illustration_runs_for_a_student_who_uses_its_names(course):
    assert printed(course.autograded("reads-names", PRACTICE)["cells"][-1]) == "7\n"
