"""The practice's solution bank against its checks, in this process."""

from functools import cache

import matplotlib.pyplot as plt
import pytest
from harness import lesson_tasks, released_lesson, solutions

from pcalab.lesson import run_check

plt.switch_backend("agg")

TASKS = lesson_tasks("practice")
VISIBLE = released_lesson("practice").checks
IMPORTS = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
"""


@cache
def bank(task):
    return [entry for entry in solutions("practice") if f"{entry.cell}_check" == task]


def verdict(rubric, source):
    namespace = {}
    exec(IMPORTS + source, namespace)
    return run_check(rubric, namespace)


def assert_bank_is_judged_right(rubric):
    verdicts = {entry.name: verdict(rubric, entry.source) for entry in bank(rubric.name)}
    assert {name: found.mistake or found.state for name, found in verdicts.items()} == {
        entry.name: entry.mistake or "right" for entry in bank(rubric.name)
    }


@pytest.mark.parametrize("task", TASKS)
def test_bank_has_three_methods_and_every_mistake(task):
    mistakes = [entry.mistake for entry in bank(task)]
    assert mistakes.count(None) >= 3
    assert set(mistakes) - {None} == {mistake.name for mistake in TASKS[task].mistakes}


@pytest.mark.parametrize("task", TASKS)
def test_visible_check_passes_right_work_and_names_each_mistake(task):
    assert_bank_is_judged_right(VISIBLE[task])


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 40), marks=pytest.mark.slow)])
def test_hidden_inputs_give_the_same_verdicts_for_any_seed(task, seeds):
    for seed in seeds:
        assert_bank_is_judged_right(TASKS[task].rubric(seed))


@pytest.mark.parametrize("task", TASKS)
def test_a_crash_is_never_taken_for_a_known_mistake(task):
    rubric = VISIBLE[task]
    for error in ("ValueError", "IndexError", "TypeError", "KeyError", "AttributeError"):
        assert verdict(rubric, f"def {rubric.function}(*args): raise {error}").state == "error"


@pytest.mark.parametrize("task", TASKS)
def test_remembering_the_open_examples_earns_nothing(task):
    exercise = TASKS[task]

    def parrot(*arguments):
        shown = [case for case in exercise.public if len(case[0]) == len(arguments[0])]
        return exercise.reference(*(shown or exercise.public)[0])

    assert not run_check(exercise.rubric(seed=1), {exercise.reference.__name__: parrot}).passed


def test_a_plot_check_leaves_an_open_figure_alone():
    figure = plt.figure()
    try:
        assert verdict(VISIBLE["cumulative_check"], bank("cumulative_check")[0].source).passed
        assert plt.get_fignums() == [figure.number]
        assert not figure.axes
    finally:
        plt.close(figure)
