"""The writers, and the figures that are drawn from a student's results."""

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from pcalab import folder, solving
from pcalab.checks import CheckFailed
from pcalab.figures import assignment as figures
from pcalab.writers import write_answer_1, write_answer_3, write_answer_4, written_answer

CURVE = [-9.0, -5.0, -2.0, -3.0, -4.0]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    matplotlib.use("Agg")
    monkeypatch.setattr(folder, "_home", tmp_path)
    monkeypatch.setattr(plt, "show", lambda: None)
    plt.close("all")
    yield tmp_path
    plt.close("all")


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
    with pytest.raises(CheckFailed, match="`write_answer_1` принимает одно целое число"):
        write_answer_1(bad)
    assert written_answer(1) == [3]


def test_a_writer_inside_a_checked_function_leaves_the_answer_alone():
    write_answer_1(3)
    solving.call(write_answer_1, 5)
    assert written_answer(1) == [3]
    write_answer_1(5)
    assert written_answer(1) == [5]


@pytest.mark.parametrize(
    ("scores", "d", "message"),
    [
        (CURVE, 3, None),
        ([-9.0, -5.0, -2.0, -2.0 + 1e-13], 3, None),  # d = D ties with D - 1
        (dict(enumerate(CURVE, start=1)), 3, None),
        (CURVE, 2, solving.INDEX_FOR_DIMENSION),
        (CURVE, 1, solving.MINIMUM_TAKEN),
        (CURVE, 0, solving.MINIMUM_TAKEN),
        (CURVE, 40, solving.NOT_THE_PEAK),
    ],
)
def test_task_1s_figure_names_a_slip_from_the_students_own_curve(scores, d, message, capsys):
    figures.cv_curve(scores, [d])
    assert capsys.readouterr().out == (f"✗ {message.ru}\n" if message else "")
    assert len(plt.get_fignums()) == 1


@pytest.mark.parametrize("result", [None, [], "text", [[1, 2], [3]], [np.nan, 1], np.eye(3)])
def test_without_a_usable_result_no_figure_is_drawn(result, capsys):
    figures.cv_curve(result, [3])
    figures.variance_gap(result, [3])
    figures.iris_groups(load_iris(), result, [0, 9])
    figures.chosen_faces(np.zeros((5, 4096)), [0, 5])
    assert capsys.readouterr().out.count("Рисунок появится") == 4
    assert not plt.get_fignums()
