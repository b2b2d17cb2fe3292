"""Both banks and the hard cases, judged in this process as the notebook and the grader do."""

import json
import tomllib
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from harness import REPOSITORY, lesson_tasks, released_lesson, solutions
from trial import attempt, first_failure, notebook, run_cell, said

from pcacourse.tasks.model import AnswerKey, Exercise
from pcalab import folder
from pcalab.lesson import run_check
from pcalab.likelihood import is_curve_of
from pcalab.observing import observe, observe_named, validated

TASKS = lesson_tasks("practice") | lesson_tasks("assignment")
EXERCISES = [name for name, task in TASKS.items() if isinstance(task, Exercise)]
CASES, BEGINNER_CASES, VARIED_CASES, TERSE_CASES = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))["case"]
    for name in ("cases.toml", "beginner_cases.toml", "varied_cases.toml", "terse_cases.toml")
)
# Their cells also work on the full data.
SLOW = {"task1": pytest.mark.slow, "task4": pytest.mark.slow}


def cell_of(name):
    return name.rpartition("_")[0]


def bank(name):
    both = solutions("practice") + solutions("assignment")
    return [solution for solution in both if solution.cell == cell_of(name)]


@cache
def released():
    return released_lesson("practice").checks | released_lesson("assignment").checks


@cache
def graded(name, seed):
    return TASKS[name].rubric(seed)


@cache
def key(name):
    return AnswerKey(TASKS[name], REPOSITORY / "data")


@pytest.fixture(scope="module")
def prepared():
    with notebook() as namespace:
        yield namespace


def observed(namespace, rubric, inputs):
    """As the grader gets them, from another process."""
    seen = observe_named(namespace, rubric.function, rubric.probe, inputs)
    return validated(json.loads(json.dumps(seen)))


def assert_one_verdict(name, solution, prepared, seeds):
    namespace, trouble = run_cell(prepared, solution.source)

    def told(verdict):
        return said(trouble if trouble and verdict.state == "not_attempted" else verdict)

    shown = released()[name]
    seen = observed(namespace, shown, shown.inputs)
    method = shown.judge(seen)
    assert method.passed == (name not in solution.loses), solution.name
    assert method.passed or told(method) == solution.mistake, solution.name
    for seed in seeds:
        rubric = graded(name, seed)
        hidden = observed(namespace, rubric, rubric.inputs[rubric.public :])
        assert said(rubric.judge(seen + hidden)) == said(method), (solution.name, seed)
    if (answer := f"{solution.cell}_answer") in TASKS:
        file = folder.home() / TASKS[answer].file
        at_grading = key(answer).judge(file.read_bytes() if file.exists() else None, method)
        in_notebook = run_check(released()[answer], namespace, method)
        assert at_grading.passed == (answer not in solution.loses), solution.name
        assert in_notebook.passed == (not solution.loses), solution.name
        if method.passed and solution.mistake:
            assert told(at_grading) == told(in_notebook) == solution.mistake, solution.name


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=SLOW.get(cell_of(name), ())) for name in EXERCISES]
)
def test_a_solution_loses_what_it_should_and_is_told_why(name, prepared):
    for solution in bank(name):
        assert_one_verdict(name, solution, prepared, seeds=[0])


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_right_work_passes_on_the_hidden_inputs_of_any_seed(name, prepared):
    for solution in bank(name):
        if name not in solution.loses:
            assert_one_verdict(name, solution, prepared, seeds=range(1, 11))


@pytest.mark.slow
def test_hidden_inputs_can_be_drawn_for_any_seed():
    for seed in range(100, 200):
        for name in EXERCISES:
            assert len(TASKS[name].rubric(seed).inputs) > len(TASKS[name].public)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['cell']}: {case['what']}")
def test_a_hard_case_is_explained(case, prepared):
    verdict = first_failure(attempt(prepared, released(), case["cell"], case["code"]))
    assert verdict.mistake == case["mistake"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    BEGINNER_CASES + VARIED_CASES + TERSE_CASES,
    ids=lambda case: f"{case['cell']}: {case['what']}",
)
def test_a_beginner_gets_the_same_diagnosis_in_the_notebook_and_at_grading(case, prepared):
    exercises = {name: graded(name, 0) for name in EXERCISES if cell_of(name) == case["cell"]}
    for checks in (released(), released() | exercises):
        verdict = first_failure(attempt(prepared, checks, case["cell"], case["code"]))
        assert said(verdict) == case["mistake"]


@pytest.mark.parametrize("name", TASKS)
def test_the_bank_has_three_right_methods_and_every_known_mistake(name):
    mistakes = [solution.mistake for solution in bank(name)]
    assert mistakes.count(None) >= 3
    assert {mistake.name for mistake in TASKS[name].mistakes} <= set(mistakes)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_open_inputs_vary_every_argument(name):
    """Exercise 1 and the scatter plot have one input, whose rows are the variety."""
    inputs = released()[name].inputs
    for values in zip(*inputs, strict=True):
        assert len(set(map(repr, values))) > 1 or name in ("cleaning_check", "deviation_plot_check")


@pytest.mark.parametrize("name", EXERCISES)
def test_the_open_inputs_tell_the_known_mistakes_apart(name):
    rubric = released()[name]
    for mistake in TASKS[name].mistakes:
        for function in mistake.functions:
            seen = [observe(function, rubric.probe, case) for case in rubric.inputs]
            assert rubric.judge(seen).mistake == mistake.name, function.keywords


@pytest.mark.parametrize("name", EXERCISES)
def test_remembering_the_open_examples_earns_nothing_and_shows_nothing(name):
    task, rubric = TASKS[name], graded(name, 0)
    calls = iter([*task.public, *[task.public[0]] * len(rubric.inputs)])
    seen = [
        observe(lambda *_: task.reference(*next(calls)), rubric.probe, c) for c in rubric.inputs
    ]
    verdict = rubric.judge(seen)
    assert verdict.message.en.startswith("The function passes the open examples")
    assert rubric.evidence(seen).startswith("Hidden input")
    leaking = {"error": "ValueError", "message": "secret", "line": "secret", "unread": ["secret"]}
    assert rubric.judge(seen[: rubric.public] + [leaking] * len(seen[rubric.public :])) == verdict


def test_a_plot_check_leaves_an_open_figure_alone(prepared):
    namespace, _ = run_cell(prepared, bank("cumulative_check")[0].source)
    figure = plt.figure()
    try:
        assert run_check(released()["cumulative_check"], namespace).passed
        assert plt.get_fignums() == [figure.number]
        assert not figure.axes
    finally:
        plt.close(figure)


@pytest.mark.parametrize(
    ("function", "written", "expected"),
    [
        ("right", "own", "right"),
        ("right", "own + 5", "contradicts_function"),
        ("wrong", "own + 5", "contradicts_function"),
        ("wrong", "own", "written"),
        ("missing", "13", "written"),
        ("right", "'13'", "answer_refused"),
    ],
)
def test_a_file_gets_a_tick_only_from_a_right_function(function, written, expected, prepared):
    body = {
        "right": "return np.argmax(-np.diff(PCA().fit(X).explained_variance_)) + 1",
        "wrong": "return np.argmax(-np.diff(PCA().fit(X).explained_variance_))",
        "missing": "raise NotImplementedError()",
    }
    own = "own = gap_dimension(data_task2.to_numpy())" if function != "missing" else ""
    code = f"def gap_dimension(X):\n    {body[function]}\n{own}\nwrite_answer_2({written})"
    assert said(attempt(prepared, released(), "task2", code)["task2_answer"]) == expected


@pytest.mark.slow
@pytest.mark.parametrize("table", ["iris.data", "X1 * np.geomspace(1, 1e3, X1.shape[1])"])
def test_a_curve_of_another_table_confirms_no_answer(table, prepared):
    code = f"""
def cv_scores(X):
    return [cross_val_score(PCA(d), X, cv=3).mean() for d in range(1, X.shape[1])]
X1 = data_task1.to_numpy()
scores_task1 = cv_scores({table})
write_answer_1(np.argmax(scores_task1) + 1)
"""
    verdicts = attempt(prepared, released(), "task1", code)
    assert [said(verdict) for verdict in verdicts.values()] == ["right", "contradicts_function"]


def test_a_curve_is_recognised_by_its_table(prepared):
    table = prepared["data_task1"].to_numpy()
    reference = TASKS["task1_method"].reference
    assert is_curve_of(reference(table), table, 3)
    assert is_curve_of(reference(table, ddof=0), table, 3)
    for other in (table / table.std(axis=0), table[:-1], table[:, :-1]):
        assert not is_curve_of(reference(other), table, 3)
    assert not is_curve_of(None, table, 3)
