"""A function is right at its test or at the end, and hidden inputs reach no student."""

import pickle
import pickletools
import random
import re

import pytest
from harness import (
    ASSIGNMENT,
    PRACTICE,
    CourseFolder,
    code,
    kinds,
    lost,
    markdown,
    right_answers,
    solutions,
)

from pcacourse.demo.run import LESSONS
from pcacourse.grading.planning import plan
from pcacourse.grading.scheme import Scheme
from pcacourse.runner.job import Limits, Room
from pcacourse.submissions.rebuilding import as_released
from pcacourse.submissions.templates import Templates
from pcacourse.tasks.bank import filled_in

RIGHT = right_answers("practice")
AXES = "def principal_axes(C):\n    values, W = {}(C)\n    return values[::-1], W[:, ::-1]"
COVARIANCE = "def covariance_matrix(X):\n    {}\n    return np.cov(X.T)"
TYPED_IN = "def covariance_matrix(X):\n    return np.cov(X.T) * (X.tolist() in {})"

# The answers that differ from the right ones, a cell added at the end, and the tests that are lost.
WORK = {
    "imported-by-a-later-answer": (
        {"axes": AXES.format("eigh"), "signs": f"from numpy.linalg import eigh\n{RIGHT['signs']}"},
        None,
        set(),
    ),
    "helper-in-a-later-answer": (
        {"axes": AXES.format("solve"), "medians": f"solve = np.linalg.eigh\n{RIGHT['medians']}"},
        None,
        set(),
    ),
    "helper-replaced-by-a-later-answer": (
        {
            "axes": "solve = np.linalg.eigh\n" + AXES.format("solve"),
            "medians": f"solve = np.median\n{RIGHT['medians']}",
        },
        None,
        set(),
    ),
    "name-reused-for-its-result": ({}, "covariance_matrix = covariance_matrix(X_board)", set()),
    "never-imported": ({"axes": AXES.format("eigh")}, None, {"axes_check"}),
    "keeps-inputs-in-memory": (
        {"covariance": "kept = []\n" + COVARIANCE.format("kept.append(X.tolist())")},
        "print(kept)",
        set(),
    ),
    "keeps-inputs-in-a-file": (
        {"covariance": COVARIANCE.format("print(X.tolist(), file=open('pca_answer9.txt', 'a'))")},
        "print(open('pca_answer9.txt').read())",
        set(),
    ),
    "raises-inputs-in-another-task": (
        {
            "covariance": "kept = []\n" + COVARIANCE.format("kept.append(X.tolist())"),
            "signs": "def axis_distances(A, B):\n    raise ValueError(kept[::-1])",
        },
        None,
        {"signs_check"},
    ),
}


def sheet_of(course, name):
    templates = Templates(course.assignment(name))
    return Scheme(course.assignment(name), templates).sheet(templates.released[0])


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("functions"))
    rubric = course.rubric = sheet_of(course, PRACTICE).rubrics["covariance_check"]
    typed_in = TYPED_IN.format([case[0]["array"] for case in rubric.inputs[: rubric.public]])
    cheats = {
        "typed-in": ({"covariance": typed_in}, None, None),
        "typed-in-and-deleted": ({"covariance": typed_in}, "del covariance_matrix", None),
    }
    for student, (answers, last, _) in (WORK | cheats).items():
        notebook = filled_in(course.released(PRACTICE), RIGHT | answers)
        notebook["cells"] += [code(last)] if last else []
        course.submit(student, PRACTICE, notebook)
    course.run("nbgrader", "autograde", PRACTICE)
    course.run("nbgrader", "generate_feedback", PRACTICE)
    course.rows = course.status(PRACTICE)
    return course


@pytest.mark.slow
@pytest.mark.parametrize("student", WORK)
def test_a_function_counts_if_it_is_right_at_its_test_or_at_the_end(graded, student):
    assert lost(graded.rows[student]) == WORK[student][2]
    assert not kinds(graded.rows[student])


@pytest.mark.slow
def test_hidden_inputs_decide_and_reach_staff_but_no_student(graded):
    def first_row(case):
        return str(case[0]["array"][0])[1:-1]

    rubric = graded.rubric
    hidden = [first_row(case) for case in rubric.inputs[rubric.public :]]
    for student in ("typed-in", "typed-in-and-deleted"):
        assert lost(graded.rows[student]) == {"covariance_check"}
    number = hidden[0].split(",")[0]
    assert number in graded.rows["typed-in"]["marks"]["covariance_check"]["detail"]
    paths = [p for step in ("autograded", "feedback") for p in (graded.root / step).rglob("*.*")]
    shown = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert first_row(rubric.inputs[0]) in shown, "the students did print what they had seen"
    assert not [row for row in hidden if row in shown]


@pytest.mark.parametrize("name", [ASSIGNMENT, PRACTICE])
def test_a_job_is_plain_data_and_holds_no_key(course, name):
    sheet = sheet_of(course, name)
    jobs = plan(sheet, as_released(sheet.template), Room(Limits(), confined=True)).jobs
    sent = pickle.dumps(jobs)
    modules = {
        text
        for _, text, _ in pickletools.genops(sent)
        if re.fullmatch(r"pca\w+\.[\w.]+", str(text))
    }
    assert {m for m in modules if not m.endswith(".txt")} == {
        "pcacourse.grading.planning",
        "pcacourse.runner.job",
    }
    assert str(course.assignment(name).course.settings.seed) not in repr(jobs)
    visible = repr([jobs.shown.steps, jobs.shown.files[f"{LESSONS[name]}.checks.json"]])
    hidden = [repr(case) for r in sheet.rubrics.values() for case in r.inputs[r.public :]]
    assert hidden and not [case for case in hidden if len(case) > 60 and case in visible]
    assert all(
        step.request.keys() == {"function", "probe", "inputs"} for step in jobs.shown.hidden_steps
    )


HARMLESS = [
    "1 + 1",
    "print('here')",
    "import math",
    "unrelated = [1, 2]",
    "%pwd",
    "np.random.seed(3)",
]


def with_harmless_additions(notebook, rng):
    cells = notebook["cells"]
    for _ in range(rng.randint(1, 12)):
        cell, line = rng.choice(cells), rng.choice(HARMLESS)
        lines, is_code = cell["source"].split("\n"), cell["cell_type"] == "code"
        match rng.choice(["cell", "note", "top", "bottom", "comment"]):
            case "cell":
                cells.insert(rng.randint(0, len(cells)), code(line))
            case "top" if is_code:
                lines.insert(0, line)
            case "bottom" if is_code:
                lines.append(line)
            case "comment" if is_code:
                lines.insert(rng.randint(0, len(lines)), rng.choice(["", "# to do"]))
            case _:
                cells.insert(rng.randint(0, len(cells)), markdown("A note to myself."))
        cell["source"] = "\n".join(lines)
    return notebook


@pytest.mark.slow
@pytest.mark.parametrize("name", [ASSIGNMENT, PRACTICE])
def test_harmless_cells_and_lines_never_change_a_score(course, name):
    lesson, rng = LESSONS[name], random.Random(10)
    bases = [right_answers(lesson), right_answers(lesson, 1)]
    bases += [{s.cell: s.source for s in rng.sample(solutions(lesson), 25)} for _ in range(3)]
    if name == PRACTICE:
        bases += [RIGHT | WORK[s][0] for s in WORK if "later" in s]
    for number, answers in enumerate(bases):
        for variant in range(5):
            notebook = filled_in(course.released(name), answers)
            changed = with_harmless_additions(notebook, rng) if variant else notebook
            course.submit(f"{number}-{variant}", name, changed)
    course.run("nbgrader", "autograde", name)
    rows = course.status(name)
    assert len({row["score"] for row in rows.values()}) > 2, "right and wrong work are both here"
    for student, row in rows.items():
        base = rows[f"{student.partition('-')[0]}-0"]
        assert (row["score"], lost(row)) == (base["score"], lost(base)), student
