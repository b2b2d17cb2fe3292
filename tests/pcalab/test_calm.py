"""Run All on unfinished work, in a plain kernel that is given no cell tags."""

import re
import shutil

import pytest
from harness import ASSIGNMENT, PRACTICE, CourseFolder, cell_named, right_answers
from kits import code_cells, errors, run_all, shown

from pcacourse.tasks.bank import filled_in
from pcalab import calm, handin
from pcalab.imports import LACKING
from pcalab.lesson import Lesson

ANSWERS = right_answers("assignment")
TASK3 = ANSWERS["task3"]
# Right, but through a module that only the student has.
THROUGH_OWN_MODULE = f"""{TASK3}
plain_split = split_features
def split_features(X):
    return plain_split(own.same(X))
"""
SCENES = {
    "consequence": "print(best_d)",
    "typo": "print(bets_d)",
    "crash": "def top_cos2(X, k):\n    return X / unknown\ntop_cos2(faces, 1)",
    "library": "import pathlib; pathlib.WindowsPath()",
    "refused": "write_answer_1('seventeen')",
    "wrong": "def top_cos2(X, k):\n    return [0] * k\ncheck('task4_method')",
    "hints": "hint('top_cos2'); hint(top_cos2)",
    "unused import": f"import own_statistics as own\n{TASK3}\ncheck('task3_method')",
    "used import": f"{THROUGH_OWN_MODULE}\ncheck('task3_method')",
    "inner import": (
        "def split_features(X):\n    from own_statistics import same\n"
        "    return plain_split(same(X))\ncheck('task3_method')"
    ),
    "unused inner import": (
        "def split_features(X):\n    import own_statistics.tables as tables\n"
        "    return plain_split(X)\ncheck('task3_method')"
    ),
    "handled import": (
        "def split_features(X):\n    try: from own_statistics import same\n"
        "    except ImportError: same = np.array\n"
        "    return plain_split(same(X))\ncheck('task3_method')"
    ),
    "help": "print(write_answer_4.__doc__, hint.__doc__)",
    "used in a cell": "own.same(1)",
    "not run": "del cv_scores; handin.summary()",
    "to grading": "import os; os.environ['NBGRADER_EXECUTION'] = 'autograde'; start('assignment')",
    "stub at grading": "gap_dimension(faces)",
    "check at grading": "check('task2_method')",
    "to validating": "os.environ['NBGRADER_VALIDATING'] = '1'; start('assignment')",
    "unsolved at validating": "check('task2_method')",
    "wrong at validating": "check('task4_method')",
}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return CourseFolder.create(tmp_path_factory.mktemp("calm") / "course")


@pytest.fixture(scope="module")
def session(released):
    """The untouched assignment's nbgrader cells, and then each scene, in one kernel."""
    folder = released.root / "release" / ASSIGNMENT
    (folder / "own_statistics.py").write_text("def same(x):\n    return x\n")
    cells = released.released(ASSIGNMENT)["cells"]
    needed = [
        cell
        for cell in cells
        if "nbgrader" in cell["metadata"] and "illustration" not in cell["metadata"].get("tags", [])
    ]
    sources = code_cells({"cells": needed})
    executed = run_all(folder, [*sources, *SCENES.values()])
    scenes = dict(zip(SCENES, executed[len(sources) :], strict=True))
    return scenes | {"untouched": executed[: len(sources)]}


def is_calm(*cells):
    return all(cell.status == "ok" for cell in cells) and not errors(*cells)


def test_an_untouched_kit_runs_to_its_end(session):
    assert is_calm(*session["untouched"])
    checks = [cell for cell in session["untouched"] if cell.source.startswith("check(")]
    assert [shown(cell)[0] for cell in checks] == ["○"] * len(checks)
    assert handin.OPTIONAL.ru in shown(session["untouched"][-1])
    assert "0 из 8" in shown(session["untouched"][-1])


def test_what_follows_from_a_stub_is_calm_and_a_real_error_is_not(session):
    assert is_calm(session["consequence"])
    assert shown(session["consequence"]) == "○ " + calm.NEEDS_NAME.format(name="best_d").ru
    for scene in ("typo", "crash"):
        assert (session[scene].status, errors(session[scene])) == ("error", ["NameError"])
        assert shown(session[scene]).startswith("✗")
    assert session["library"].status == "error", "a library's NotImplementedError is no stub"


@pytest.mark.parametrize("scene", ["refused", "wrong"])
def test_a_cross_does_not_stop_run_all(session, scene):
    assert is_calm(session[scene])
    assert shown(session[scene]).startswith("✗")
    assert session[scene].outputs[0].data.keys() == {"text/html", "text/plain"}


def test_each_call_opens_one_more_hint(session):
    assert [o.data["text/plain"].count("Подсказка") for o in session["hints"].outputs] == [1, 2]


def test_a_module_that_the_grader_lacks_matters_only_where_it_is_used(session):
    lacking = LACKING.format(module="own_statistics").ru
    for scene in ("unused import", "unused inner import", "handled import"):
        assert "✓ Задача 3" in shown(session[scene])
        assert lacking not in shown(session[scene])
    for scene in ("used import", "inner import"):
        assert f"✗ Задача 3, функция. {lacking}" in shown(session[scene])
    assert shown(session["used in a cell"]) == f"1\n! {lacking}"


def test_help_is_in_the_lessons_language(session):
    assert not re.search("[A-Za-z]", shown(session["help"]))


def test_not_run_is_not_not_done(session):
    rows = shown(session["not run"]).splitlines()
    assert rows[0].endswith(handin.NOT_RUN.format(function="cv_scores").ru)
    assert rows[2].endswith(handin.NOT_DONE.ru)


def test_graders_get_their_exceptions(session):
    assert errors(session["stub at grading"]) == ["NotImplementedError"]
    assert is_calm(session["check at grading"])
    for scene in ("unsolved at validating", "wrong at validating"):
        assert errors(session[scene]) == ["CheckFailed"]


@pytest.mark.slow
def test_skipped_and_wrong_exercises_leave_the_rest_their_ticks(released, tmp_path):
    folder = shutil.copytree(released.root / "release" / PRACTICE, tmp_path / "kit")
    lesson = Lesson.load("practice", folder)
    total = sum(not lesson.is_optional(name) for name in lesson.checks)
    notebook, answers = released.released(PRACTICE), right_answers("practice")
    # Right at its check is right, whatever a later cell does to the function.
    spoiled = {"projection": answers["projection"] + "\nstandardize = lambda X: X"}
    stub = cell_named(notebook, "deviation")["source"]
    sources = code_cells(filled_in(notebook, answers | spoiled | {"deviation": stub}))
    result = cell_named(notebook, "axes_result")["source"]
    nothing = ["def principal_axes(C): pass", 'check("axes_check")', result]

    executed = run_all(folder, [*sources, *nothing, "handin.summary()"])

    assert is_calm(*executed)
    first, second = (shown(cell) for cell in executed if cell.source == "handin.summary()")
    assert f"{total - 1} із {total}" in first
    assert shown(executed[-2]) == "○ " + calm.NEEDS_FUNCTION.format(function="principal_axes").uk
    assert f"{total - 3} із {total}" in second, "verdicts from an earlier run are not reused"


@pytest.mark.slow
def test_a_source_notebook_still_fails_on_a_wrong_solution(released):
    source = released.source(ASSIGNMENT)
    setup, test = (cell_named(source, name)["source"] for name in ("setup", "task4_method"))
    wrong = "def top_cos2(X, k):\n    return [0] * k"
    *_, judged = run_all(released.root / "source" / ASSIGNMENT, [setup, wrong, test])
    assert (judged.status, errors(judged)) == ("error", ["CheckFailed"])
