"""No mutant of a lesson's own solution gets a tick in the notebook and loses points at grading."""

import ast

import nbformat
import pytest
from harness import REPOSITORY, cell_named, lesson_tasks, released_lesson
from mutants import mutants
from trial import notebook, run_cell

from pcacourse.tasks.model import AnswerKey, Exercise
from pcalab import folder
from pcalab.lesson import run_check

EXERCISES = [
    pytest.param(lesson, task, id=name, marks=() if name == "counting_check" else pytest.mark.slow)
    for lesson in ("practice", "assignment")
    for name, task in lesson_tasks(lesson).items()
    if isinstance(task, Exercise)
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("lesson", "task"), EXERCISES)
def test_a_tick_means_the_points(lesson, task):
    cell = task.name.rpartition("_")[0]
    source = nbformat.read(REPOSITORY / f"source/pca_{lesson}/{lesson}.ipynb", as_version=4)
    checks, graded = released_lesson(lesson).checks, [task.rubric(seed) for seed in range(3)]
    answer = lesson_tasks(lesson).get(f"{cell}_answer")
    key = answer and AnswerKey(answer, REPOSITORY / "data")
    failures = []
    with notebook() as prepared:
        for code in mutants(cell_named(source, cell).source):
            # The rest of the cell works on the full data, so it runs only after a tick.
            functions = [n for n in ast.parse(code).body if not isinstance(n, ast.Expr)]
            first_call = [isinstance(n, ast.FunctionDef) for n in functions][::-1].index(True)
            definitions = ast.unparse(functions[: len(functions) - first_call])
            namespace, _ = run_cell(prepared, definitions)
            verdict = run_check(checks[task.name], namespace)
            if not verdict.passed:
                failures.append(verdict)
                continue
            assert all(run_check(rubric, namespace).passed for rubric in graded), code
            if answer:
                namespace, _ = run_cell(prepared, code)
                if run_check(checks[answer.name], namespace, verdict).passed:
                    assert key.judge((folder.home() / answer.file).read_bytes()).passed, code
    assert sum(bool(verdict.mistake) for verdict in failures) >= 0.9 * len(failures) > 5
