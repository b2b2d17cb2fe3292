"""Lesson outputs are shared only where a student's own run would show the same."""

import pytest
from harness import PRACTICE, CourseFolder, cell_named, code, lost, right_answers

from pcacourse.tasks.bank import filled_in

ANSWERS = right_answers("practice")
RIGHT = ANSWERS["retained"]
LESSONS_FIGURE = "чесно 54.6%"


def wrapping(result):
    """The right function, made to return `result` and to count its calls."""
    return (
        f"{RIGHT}\n_right, calls_made = retained_variance, []\n"
        "def retained_variance(fit_rows, test_rows, k):\n"
        "    calls_made.append(k)\n"
        "    share = _right(fit_rows, test_rows, k)\n"
        f"    return {result}\n"
    )


# The answer, a cell added above the experiment, and one added at the end.
WORK = {
    "right": (wrapping("share"), None, "print(len(calls_made))"),
    "wrong": (wrapping("0.25"), None, ""),
    "wrong-on-hidden": (wrapping("share if k == 2 and len(fit_rows) == 5 else 0.25"), None, ""),
    "redefined": (RIGHT, "retained_variance = lambda *_: 0.25", ""),
    "reads-names": (RIGHT, None, "print(len(small_gaps), round(regression_slope, 1))"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("reuse") / "course")
    for student, (answer, above, last) in WORK.items():
        notebook = filled_in(course.released(PRACTICE), ANSWERS | {"retained": answer})
        cells = notebook["cells"]
        if above:
            cells.insert(cells.index(cell_named(notebook, "leakage")), code(above))
        cells.append(code(last or "pass"))
        course.submit(student, PRACTICE, notebook)
    course.run("nbgrader", "autograde", PRACTICE)
    return course


def printed(cell):
    return "".join("".join(output.get("text", "")) for output in cell["outputs"])


def test_a_right_function_is_spared_the_experiment_and_the_notebook_is_whole(course):
    graded = course.autograded("right", PRACTICE)
    assert int(printed(graded["cells"][-1])) < 10, "the test's calls alone"
    assert LESSONS_FIGURE in printed(cell_named(graded, "leakage"))
    for cell in course.source(PRACTICE)["cells"]:
        if "illustration" in cell["metadata"].get("tags", []):
            shown = cell_named(graded, cell["metadata"]["nbgrader"]["grade_id"])
            assert printed(shown) == printed(cell)
            assert len(shown["outputs"]) == len(cell["outputs"])
    assert not lost(course.status(PRACTICE)["right"])


@pytest.mark.parametrize("student", ["wrong", "wrong-on-hidden", "redefined"])
def test_any_other_function_shows_its_own_result(course, student):
    experiment = cell_named(course.autograded(student, PRACTICE), "leakage")
    assert "чесно 25.0%" in printed(experiment)


def test_an_illustration_runs_for_a_student_who_uses_its_names(course):
    assert printed(course.autograded("reads-names", PRACTICE)["cells"][-1]) == "200 0.4\n"
