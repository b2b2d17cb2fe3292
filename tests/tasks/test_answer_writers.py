"""The writers of answer files."""

import numpy as np
import pandas as pd
import pytest

from pcalab import answers, folder
from pcalab.calm import CheckFailed
from pcalab.observing import CALL, observe
from pcalab.writers import write_answer_1, write_answer_3, write_answer_4, written_answer


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_home", tmp_path)
    yield tmp_path
    answers.refusals.clear()


@pytest.mark.parametrize("d", [7, np.uint8(7), 7.0, np.array(7), [7], np.where(np.arange(9) == 7)])
def test_a_number_of_any_type_is_written_plainly(d, home):
    write_answer_1(d)
    assert (home / "pca_answer1.txt").read_bytes() == b"7"


@pytest.mark.parametrize(
    "container", [list, tuple, np.array, pd.Series, pd.Index, iter, np.c_.__getitem__]
)
def test_lists_in_any_container_are_written_plainly(container, home):
    write_answer_3(container([5, 2]), container([1]))
    write_answer_4(container([9, 0, 4]))
    assert (home / "pca_answer3.txt").read_bytes() == b"2 5 1"
    assert (home / "pca_answer4.txt").read_bytes() == b"9 0 4"


@pytest.mark.parametrize(
    "bad", [None, ..., "7", True, -120.8, np.nan, np.inf, [1, 2], [[1], []], len]
)
def test_a_bad_argument_is_refused_and_the_earlier_answer_stays(bad):
    write_answer_1(3)
    with pytest.raises(CheckFailed, match="`write_answer_1`"):
        write_answer_1(bad)
    assert written_answer(1) == [3]


def test_a_writer_inside_a_checked_function_leaves_the_answer_alone():
    write_answer_1(3)
    observe(write_answer_1, CALL, [5])
    assert written_answer(1) == [3]
    write_answer_1(5)
    assert written_answer(1) == [5]
