"""Work that ran for the student and fails here is never silently marked down."""

import pytest
from harness import ASSIGNMENT, CourseFolder, cell_named, code, kinds, lost, right_answers

from pcacourse.tasks.bank import filled_in

pytestmark = pytest.mark.slow

RIGHT = right_answers("assignment")
OWN_FILE = "settings = open('my_settings.txt').read()"
LACKING = "import lacking_package\ndef gap_dimension(X):\n    return lacking_package.gap(X)"
TICK = {"output_type": "display_data", "data": {"text/plain": ["✓ Верно."]}, "metadata": {}}
ERROR = {"output_type": "error", "ename": "E", "evalue": "", "traceback": []}

# Task 2's answer, what its cell and its check showed for the student, and the words of the note.
WORK = {
    "own-file": (f"{OWN_FILE}\n{RIGHT['task2']}", [], [], OWN_FILE),
    "deleted-cell": (
        f"print(from_a_deleted_cell)\n{RIGHT['task2']}",
        [],
        [],
        "print(from_a_deleted",
    ),
    "lacking-package": (LACKING, None, [], "lacking_package.gap(X)"),
    "tick-then-edit": ("def gap_dimension(X):\n    return 1", None, [TICK], "shows ✓"),
    "failed-there-too": (f"{OWN_FILE}\n{RIGHT['task2']}", [ERROR], [], None),
    "never-run": (f"{OWN_FILE}\n{RIGHT['task2']}", None, [], None),
    "stub-left": ("raise NotImplementedError()", [], [], None),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("differences"))
    for student, (answer, outputs, verdicts, _) in WORK.items():
        notebook = filled_in(course.released(ASSIGNMENT), RIGHT | {"task2": answer})
        if outputs is not None:
            cell_named(notebook, "task2").update(execution_count=3, outputs=outputs)
        cell_named(notebook, "task2_method")["outputs"] = verdicts
        course.submit(student, ASSIGNMENT, notebook)
    notebook = filled_in(course.released(ASSIGNMENT), RIGHT)
    notebook["cells"].append(code(OWN_FILE) | {"execution_count": 9})
    course.submit("added-cell", ASSIGNMENT, notebook)
    course.run("nbgrader", "autograde", ASSIGNMENT)
    course.run("nbgrader", "generate_feedback", ASSIGNMENT)
    page = course.root / "feedback" / "own-file" / ASSIGNMENT / "assignment.html"
    assert "handed-in file" not in page.read_text(encoding="utf-8")
    return course.status(ASSIGNMENT)


@pytest.mark.parametrize("student", WORK)
def test_staff_are_told_the_line(rows, student):
    row, words = rows[student], WORK[student][3]
    assert lost(row) == {"task2_method", "task2_answer"}
    assert kinds(row) == ({"fails_here"} if words else set())
    assert not words or words in row["notes"][0]["text"]


def test_so_too_for_an_added_cell(rows):
    assert OWN_FILE in rows["added-cell"]["notes"][0]["text"]
