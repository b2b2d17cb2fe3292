"""However a right result is spoilt, the student is told something about the task's own terms."""

import numpy as np
import pytest
from trial import course_checks

from pcalab.diagnosis import Diagnosis
from pcalab.forms import split
from pcalab.observing import CALL
from pcalab.rubric import Rubric

RUBRICS = {name: check for name, check in course_checks().items() if isinstance(check, Rubric)}


def spoilt(value, kind, rng):
    """Values of the same form, each with another change that shows in four decimals."""
    right = np.array(value)
    if not right.size or kind == "text":
        return
    for change in (0.01, 0.3) if kind == "real" else (1, -1, 50):
        wrong = right.astype(float).ravel()
        position = rng.integers(wrong.size)
        wrong[position] += change * (max(1, abs(wrong[position])) if kind == "real" else 1)
        yield wrong.reshape(right.shape)
    one_sign = right.ravel().copy()
    one_sign[rng.integers(right.size)] *= -1
    yield one_sign.reshape(right.shape)
    for axis in range(right.ndim):
        yield np.roll(right, 1, axis)


def verdicts(rubric, changes):
    """The verdicts on results that are changed in one part, on one input."""
    right = [{"value": outcomes[0]["value"]} for outcomes in rubric.right]
    for index in range(rubric.public):
        parts = split(rubric.form, right[index]["value"])
        for position, part in enumerate(rubric.form):
            for wrong in changes(parts[position], part.kind):
                changed = [*parts[:position], wrong, *parts[position + 1 :]]
                call = {"value": changed if len(parts) > 1 else wrong}
                verdict = rubric.judge([*right[:index], call, *right[index + 1 :]])
                if not verdict.passed:
                    yield part, verdict


@pytest.mark.parametrize("name", RUBRICS)
def test_every_wrong_result_of_the_right_form_lacks_a_property(name, monkeypatch):
    monkeypatch.setattr(Diagnosis, "_slip", lambda _: None)
    rng = np.random.default_rng(0)

    def changes(value, kind):
        return (wrong.tolist() for wrong in spoilt(value, kind, rng))

    for _, verdict in verdicts(RUBRICS[name], changes):
        assert verdict.mistake not in (None, "wrong_part"), verdict.message.en


@pytest.mark.parametrize("name", [name for name in RUBRICS if RUBRICS[name].probe == CALL])
def test_every_array_says_what_it_must_consist_of(name):
    assert all(part.content for part in RUBRICS[name].form if part.dims and part.kind != "text")


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda right: [True, False], "a comparison"),
        (lambda right: ["a", "b"], 'text, such as `"a"`'),
        (lambda right: [None, None], "`print`"),
        (lambda right: [{"type": "PCA"}], "the `PCA` object"),
        (lambda right: [{"type": "method"}], "round brackets"),
        (lambda right: [{"type": "complex"}], "complex numbers"),
        (lambda right: [[1, 2], [1, 2, 3]], "different sizes (2, 3)"),
        (lambda right: [], "empty in every example"),
        (lambda right: [7.0] * (len(right) + 5), "longer than the right one by 5"),
    ],
)
def test_a_wrong_form_is_told_what_it_consists_of(result, words):
    rubric = RUBRICS["signs_check"]
    message = rubric.judge([{"value": result(right[0]["value"])} for right in rubric.right]).message
    assert "It must be one distance for each j" in message.en
    assert words in message.en
