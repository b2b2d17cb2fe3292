"""Every solution in the bank, judged in this process on many draws of the hidden inputs."""

import shutil
from contextlib import chdir
from functools import cache

import joblib
import matplotlib
import nbformat
import pytest
from harness import REPOSITORY, cell_named, lesson_tasks, released_lesson, solutions

from pcacourse.tasks.model import AnswerKey, Exercise
from pcalab import folder
from pcalab.errors import REMOVED
from pcalab.observing import observe_named

TASKS = lesson_tasks("assignment")
BANK = [solution for solution in solutions("assignment") if solution.cell.startswith("task")]


@cache
def rubric(name, seed):
    return TASKS[name].rubric(seed)


@cache
def key(name):
    return AnswerKey(TASKS[name], REPOSITORY / "data")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """The namespace after the notebook's first cells, in a folder that has the data."""
    matplotlib.use("Agg")
    home, before = tmp_path_factory.mktemp("bank") / "home", folder.home()
    shutil.copytree(REPOSITORY / "data", home)
    folder.move_home(home)
    notebook = nbformat.read(REPOSITORY / "source/pca_assignment/assignment.ipynb", as_version=4)
    namespace = {}
    with chdir(home), joblib.parallel_config(backend="threading"):
        for name in ("setup", "load_data"):
            exec(cell_named(notebook, name).source, namespace)
        yield namespace
    folder.move_home(before)


@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 60), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("solution", BANK, ids=lambda s: f"{s.cell}: {s.name}")
def test_a_solution_loses_what_it_should_and_is_told_why(solution, seeds, prepared):
    method, answer = f"{solution.cell}_method", f"{solution.cell}_answer"
    namespace, file = dict(prepared), folder.home() / TASKS[answer].file
    file.unlink(missing_ok=True)
    try:
        exec(solution.source, namespace)
    except ImportError:
        assert solution.mistake.startswith("removed_")

    def observed(rubric, start):
        return observe_named(namespace, rubric.function, rubric.probe, rubric.inputs[start:])

    def said(verdict):
        return None if verdict.passed else verdict.mistake or verdict.state

    visible = released_lesson("assignment").checks[method]
    public = observed(visible, 0)
    on_method = solution.mistake if method in solution.loses else None
    assert said(visible.judge(public)) == on_method
    for seed in seeds:
        hidden = rubric(method, seed)
        verdict = hidden.judge(public + observed(hidden, hidden.public))
        assert said(verdict) == on_method, seed
    on_answer = key(answer).judge(file.read_bytes() if file.exists() else None, verdict)
    assert on_answer.passed == (answer not in solution.loses)
    if (file.exists() and not on_answer.passed) or method not in solution.loses:
        assert said(on_answer) == solution.mistake


def test_the_bank_has_every_mistake_and_three_right_methods():
    for name, task in TASKS.items():
        cell = [solution for solution in BANK if name.startswith(solution.cell)]
        assert {mistake.name for mistake in task.mistakes} <= {s.mistake for s in cell}
        assert not isinstance(task, Exercise) or sum(not s.mistake for s in cell) >= 3
    assert {verdict.mistake for verdict in REMOVED.values()} <= {s.mistake for s in BANK}
