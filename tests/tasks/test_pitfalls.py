"""A pitfall is named where it stands, and never in right work."""

import pytest
from harness import solutions
from test_solution_bank import BEGINNER_CASES
from trial import attempt, course_checks, first_failure, notebook

from pcalab.pitfalls import find_pitfall

# The body with the pitfall, and the nearest one without it.
PAIRS = {
    "decimal_comma": ("return X * 0,82 ** 2", "return X * 0, 82"),
    "halved_for_root": ("return X ** 1/2", "return X ** (1/2)"),
    "mean_outside_brackets": ("return X - X.mean(0) / 2", "return (X - X.mean(0)) / 2"),
    "compared_with_nan": ("return X != np.nan", "return X != np.inf"),
    "result_dropped": ("X.dropna()", "X.dropna(inplace=True)"),
    "call_without_brackets": ("plt.legend", "plt.legend()"),
    "one_list_two_names": ("a = b = []", "a = b = 0"),
    "one_model_two_names": (
        "a = m.fit(X)\nb = m.fit(-X)\nreturn a, b",
        "a = m.fit(X)\nm = PCA()\nb = m.fit(-X)\nreturn a, b",
    ),
    "figure_in_loop": ("for _ in X:\n  plt.figure()", "plt.figure()"),
    "drawn_after_show": ("plt.show()\nplt.legend()", "plt.show()\nplt.close()"),
    "overwritten_in_loop": (
        "for x in X:\n  s = x\nreturn s",
        "for x in X:\n  s = s + x\nreturn s",
    ),
    "row_is_a_copy": (
        "for i, row in X.iterrows():\n  row[0] = i",
        "for i, row in X.iterrows():\n  row[0] = i\n  X.loc[i] = row",
    ),
    "counter_unused": ("return [1 for d in X]", "return [1 for _ in X]"),
    "value_unused": ("Z = g(X)\nreturn X", "h = lambda: Z\nZ = g(X)\nreturn h()"),
}


def function(body):
    return ["def f(X):", *(f"    {line}" for line in body.splitlines())]


@pytest.mark.parametrize("name", PAIRS)
def test_a_pitfall_is_told_from_sound_code(name):
    flawed, sound = map(function, PAIRS[name])
    assert find_pitfall(flawed)[0] == name
    assert find_pitfall(sound) is None


def test_right_solutions_have_no_pitfall():
    right = [s.source for s in solutions("practice") + solutions("assignment") if not s.mistake]
    right += [case["code"] for case in BEGINNER_CASES if case["mistake"] == "right"]
    assert [(code, found) for code in right if (found := find_pitfall(code.splitlines()))] == []


@pytest.mark.parametrize("source", [["def f(:"], ["\0"], ["(" * 300] * 99, ["-" * 300 + "\\"] * 99])
def test_code_that_cannot_be_read_has_none(source):
    assert find_pitfall(source) is None


def test_the_student_reads_the_pitfall_and_the_operation_that_failed():
    code = "def project(X, W):\n    return X - X.mean(axis=0) @ W"
    with notebook() as prepared:
        told = first_failure(attempt(prepared, course_checks(), "projection", code)).message.en
    assert told.startswith("In `X - X.mean(axis=0) @ W` the subtraction comes last.")
    assert "has `X` on its left and `X.mean(axis=0) @ W` on its right" in told
