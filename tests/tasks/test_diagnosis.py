"""The layers that need no task's help, on a task that declares nothing."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from trial import course_checks, notebook, run_cell

from pcacourse.tasks.model import Exercise
from pcalab.forms import Part
from pcalab.lesson import run_check
from pcalab.observing import Observation, observe_named, validated
from pcalab.rubric import Rubric


def scaled_rows(X, factor):
    return X * factor / 7


def exercise():
    return Exercise(
        name="rows",
        title="Rows",
        reference=scaled_rows,
        form=(Part(2, variable="Y", name="rows"),),
        public=[(np.array([[9.0, -2, 5], [1, 30, 4]]), 2), (np.array([[3.0, 1], [-8, 6]]), 5)],
        hidden=lambda rng: [(rng.normal(size=(3, 3)), 3)],
    )


@pytest.fixture(scope="module")
def prepared():
    with notebook() as namespace:
        yield namespace


def verdict(prepared, body, task=None, above=""):
    namespace, _ = run_cell(prepared, f"{above}\ndef scaled_rows(X, factor):\n    {body}")
    return run_check((task or exercise()).rubric(seed=0), namespace)


@pytest.mark.parametrize(
    ("result", "name", "words"),
    [
        ("Y.round(4)", "rounded", "2.5714286"),
        ("Y.astype(int)", "truncated", "lost their fractions"),
        ("Y.T", "transposed", "transposed"),
        ("Y.ravel()", "flattened", "one row"),
        ("Y[::-1]", "reversed", "reverse order"),
        ("np.sort(Y)", "sorted", "sorted by size"),
        ("100 * Y", "scaled", "multiplied by 100"),
        ("Y - 1", "shifted", "-1"),
        ("Y / 2 + 3", "scaled_and_shifted", "by 0.5, with 3 added"),
        ("-Y", "negated", "opposite sign"),
        ("Y ** 2", "squared", "squares"),
        ("Y[:, :-1]", "cut_short", "missing"),
        ("(Y * 3).round(3) / 3", "imprecise", "off by up to"),
        ("X", "argument_returned", "`X`"),
        ("print(Y)", "nothing_returned", "`return`"),
        ("Y.copy", "wrong_type", "round brackets"),
        ("np.sqrt(Y)", "not_finite", "return np.sqrt(Y)"),
        ("Y + np.random.random(Y.shape)", "random_result", "another result"),
        ("Y + Z[0, 0]", "notebook_variable", "`Z`"),
        ("np.sin(Y)", None, "Expected (rows)"),
    ],
)
def test_a_common_slip_is_found(result, name, words, prepared):
    found = verdict(prepared, f"Y = X * factor / 7\n    return {result}")
    assert found.mistake == name
    assert words in found.message.en


@pytest.mark.parametrize(
    ("above", "body", "name"),
    [
        ("", "return X * 2 / 7", "argument_ignored"),
        ("", "factor = 2\n    return X * factor / 7", "argument_ignored"),
        ("", "for row in X:\n        return [row * factor / 7]", "return_in_loop"),
        ("rows = []", "rows.extend(X * factor / 7)\n    return rows", "state_kept"),
        ("log = []", "log.append(X)\n    return X * factor / 7", None),
        ("SEVENS = np.full(9, 7)", "return X * factor / SEVENS[0] + 1", "shifted"),
    ],
)
def test_a_slip_in_the_code_is_found(above, body, name, prepared):
    assert verdict(prepared, body, above=above).mistake == name


def test_a_property_is_reported_with_the_students_numbers(prepared):
    task = exercise()
    task.property("other_signs", "(Y < 0).sum()", "{got} of {Y.size} are negative, not {expected}.")
    found = verdict(prepared, "return np.cos(X * factor)", task)
    assert found.mistake == "other_signs"
    assert found.message.uk.startswith("5 of 6 are negative, not 1.")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=12,
)
NUMBERS = st.lists(st.floats() | st.integers(-3, 9), max_size=4)
VALUES = JSON | NUMBERS | st.lists(NUMBERS | st.integers(), max_size=7)
FIELDS = st.sampled_from(sorted(Observation.__annotations__))
RUBRICS = [check for check in course_checks().values() if isinstance(check, Rubric)]


@given(VALUES, st.dictionaries(FIELDS, JSON | st.lists(VALUES, max_size=2), max_size=1))
def test_whatever_is_accepted_can_be_judged(value, extra):
    for rubric in RUBRICS:
        if seen := validated([{"value": value} | extra] * rubric.public):
            assert not rubric.judge(seen).passed
            assert rubric.evidence(seen)


@pytest.mark.parametrize(
    "reply",
    [None, {}, [1], [{}], [{"value": 1, "error": "x"}], [{"error": 1}], [{"value": 1, "x": 1}]],
)
def test_a_malformed_reply_is_refused(reply):
    assert validated(reply) is None


def test_a_real_reply_is_kept_and_a_long_one_is_cut():
    rubric = exercise().rubric()
    seen = observe_named({"f": scaled_rows}, "f", rubric.probe, rubric.inputs)
    assert validated(json.loads(json.dumps(seen))) == seen
    assert len(validated([{"error": "E", "message": "x" * 10**6}])[0]["message"]) == 300
    assert validated([{"value": [0] * 10**6}]) is None
