"""What a task declares about right work: properties of its result, and steps on the way to it."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pcalab.showing import inline
from pcalab.text import LANGUAGES, Text
from pcalab.values import Plain

Names = Mapping[str, Any]


@dataclass(frozen=True)
class Property:
    """A measure that comes out the same for every right result, such as `Z.mean(axis=0)`.

    It is a Python expression over `np`, `norm`, `differ`, the arguments, the steps, each part of
    the result, `right_<part>`, and `pca_components`: the counts that the student gave to `PCA`.

    In the message, `{got}` is its value for the student's result, `{expected}` its value for the
    right one, and any other `{expression}` is taken for the student's.
    """

    name: str
    measure: str
    message: Text
    any_form: bool = False  # whether it applies to a result of the wrong type or shape too

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["name"], data["measure"], Text(**data["message"]), data["any_form"])

    def breach(self, own: Names, right: Sequence[Names]) -> Text | None:
        """The message, if the student's result differs in this measure from every right one."""
        try:
            got = evaluate(self.measure, own)
            expected = [evaluate(self.measure, names) for names in right]
            if any(_alike(got, value) for value in expected):
                return None
            return filled(self.message, {**own, "got": got, "expected": expected[0]})
        except Exception:  # it cannot be measured on this result, so nothing is certain
            return None


@dataclass(frozen=True)
class Step:
    """A value that a solution passes through, on each open input."""

    name: str
    title: Text  # empty for values that only properties use
    values: list[Plain]
    any_sign: bool = False  # of each column
    pca_input: bool = False  # PCA is to be fitted on it
    helper: str = ""  # the notebook's function that must return it, up to a common factor


def evaluate(expression: str, names: Names) -> Any:
    """The expression is the task author's. The student's values are only ever its data."""
    with warnings.catch_warnings(action="ignore"):
        return eval(expression, {"np": np, "norm": np.linalg.norm, "differ": _differ, **names})


def filled(message: Text, names: Names) -> Text:
    def value(placeholder: re.Match[str]) -> str:
        return inline(evaluate(placeholder[1], names))

    return Text(*(re.sub(r"\{([^{}]+)\}", value, message[language]) for language in LANGUAGES))


def _differ(a: Any, b: Any) -> list[int]:
    """The positions at which two vectors differ, or the columns in which two matrices do."""
    unlike = ~np.isclose(a, b, rtol=1e-4, atol=2e-4)
    return np.flatnonzero(np.atleast_2d(unlike).any(axis=0)).tolist()


def _alike(got: Any, expected: Any) -> bool:
    mine, theirs = np.asarray(got), np.asarray(expected)
    if mine.shape != theirs.shape or not {mine.dtype.kind, theirs.dtype.kind} <= set("biuf"):
        return bool(mine.tolist() == theirs.tolist())
    # A difference must be large enough to show in the message's four decimals.
    return bool(np.allclose(mine * 1.0, theirs * 1.0, rtol=1e-4, atol=2e-4, equal_nan=True))
