"""When two results count as the same."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pcalab.forms import Misfit, Part, require_form, same
from pcalab.values import pack, plain, unpack

ENTRIES = st.floats(0.1, 100) | st.floats(-100, -0.1)
MATRICES = arrays(float, st.tuples(st.integers(2, 5), st.integers(1, 4)), elements=ENTRIES)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("type"), inner),
)
PARTS = st.builds(
    Part,
    st.sampled_from([0, 1, 2]),
    st.sampled_from(["real", "whole", "text"]),
    st.sampled_from(["ordered", "any_order", "sign"]),
    st.integers(0, 1),
)


@given(st.lists(st.integers(0, 400), min_size=1, max_size=8))
def test_the_container_does_not_matter(numbers):
    column = np.array(numbers)[:, None]
    for result in (tuple(numbers), np.int16(numbers), pd.Series(numbers, dtype=float), column):
        assert same((Part(1, "whole"),), plain(result), numbers)
    assert not same((Part(1, "whole"),), plain(column + 1), numbers)


@given(MATRICES, st.data())
def test_only_a_whole_column_may_change_sign(matrix, data):
    form = (Part(2, match="sign"),)
    signs = data.draw(arrays(int, matrix.shape[1], elements=st.sampled_from([-1, 1])))
    flipped = matrix * signs
    assert same(form, plain(flipped.astype("float32")), plain(matrix))
    flipped[0, 0] *= -1
    assert not same(form, plain(flipped), plain(matrix))


@given(MATRICES, st.integers(2, 1100))
def test_the_divisor_shows(matrix, n):
    assert not same((Part(2),), plain(matrix * n / (n - 1)), plain(matrix))


def test_whole_numbers_are_compared_exactly():
    assert not same((Part(0, "whole"),), 1_000_001, 1_000_000)
    assert not same((Part(0, "whole"),), True, 1)


@given(st.lists(PARTS, min_size=1, max_size=2).map(tuple), ANYTHING)
def test_whatever_a_student_returns_is_right_wrong_or_a_misfit(form, result):
    parts = [np.full([2] * part.dims, "a" if part.kind == "text" else 7).tolist() for part in form]
    expected = parts if len(form) > 1 else parts[0]
    try:
        require_form(form, result, expected)
    except Misfit:
        assert not same(form, result, expected)


@given(MATRICES)
def test_an_argument_survives_the_journey(matrix):
    assert np.array_equal(unpack(json.loads(json.dumps(pack(matrix)))), matrix)


@pytest.mark.parametrize("result", [range(10**9), np.zeros((400, 400))])
def test_a_huge_result_is_refused(result):
    with pytest.raises(ValueError, match="items"):
        plain([result, result])
