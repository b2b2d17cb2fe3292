"""The figures that are drawn from a student's results, and those of the earlier lesson."""

import base64
import io
import re

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL.ImageDraw import ImageDraw
from sklearn.datasets import load_iris

from pcalab import text
from pcalab.figures import assignment as figures
from pcalab.figures import style

CURVE = [-9.0, -5.0, -2.0, -3.0, -4.0]


@pytest.fixture(autouse=True)
def pictures(monkeypatch):
    """What is shown, as arrays of pixels."""
    shown = []

    def display(bundle, raw):
        shown.append(plt.imread(io.BytesIO(base64.b64decode(bundle["image/png"]))))

    matplotlib.use("Agg")
    monkeypatch.setattr(text, "_language", "ru")
    monkeypatch.setattr(style, "display", display)
    monkeypatch.setattr(plt, "show", lambda: style.show(plt.gcf()))
    return shown


@pytest.mark.parametrize("answer", [[], [3], [40], [1, 2]])
@pytest.mark.parametrize("scores", [CURVE, dict(enumerate(CURVE, start=1))])
def test_a_curve_is_drawn_whatever_the_answer(scores, answer, capsys, pictures):
    figures.cv_curve(scores, answer)
    assert len(pictures) == 1 and not capsys.readouterr().out


@pytest.mark.parametrize("result", [None, [], "text", [[1, 2], [3]], [np.nan, 1], np.eye(3)])
def test_without_a_usable_result_no_figure_is_drawn(result, capsys, pictures):
    figures.cv_curve(result, [3])
    figures.variance_gap(result, [3])
    figures.iris_groups(load_iris(), result, [0, 9])
    figures.chosen_faces(np.zeros((5, 4096)), [0, 5])
    assert capsys.readouterr().out.count("○ Рисунок появится") == 4
    assert not pictures


@settings(max_examples=40)
@given(st.lists(st.floats(), min_size=2, max_size=5), st.lists(st.integers(), max_size=2))
@example([0.0, 0.0], [10**400])
@example([-5.0, -5.0], [0])
@example([1e15, 1e15 + 1], [1])
def test_no_numbers_make_a_curve_fail(values, answer):
    figures.variance_gap(values, answer)


def test_the_dashed_line_passes_through_the_peak(pictures):
    figures.cv_curve(CURVE, [3])
    red, _, blue = pictures[0].transpose(2, 0, 1)
    line, (rows, columns) = (red - blue > 0.5).sum(axis=0).argmax(), np.nonzero(blue - red > 0.5)
    assert abs(columns[rows.argmin()] - line) <= 3


@pytest.mark.parametrize("count", range(1, 12))
def test_a_row_of_faces_keeps_every_pixel(count, pictures):
    figures.face_row(np.zeros((count, 4096)))
    side = 64 if count > 7 else 128
    assert np.sum(pictures[0] == 0) == count * side**2


def test_the_figures_that_only_version_1_draws(pictures):
    figures.projection(np.array([[1.0, 1], [-1, 0], [0, -1]]), np.array([0.6, 0.8]))
    figures.face_versions({"a": np.zeros((3, 4096)), "b": np.ones((3, 4096))}, rows=[0, 2])
    assert len(pictures) == 2


def test_an_english_lessons_figures_are_in_english(monkeypatch):
    words = []
    monkeypatch.setattr(text, "_language", "en")
    monkeypatch.setattr(
        Figure,
        "savefig",
        lambda figure, *_, **__: words.extend(map(str, figure.findobj(plt.Text))),
    )
    monkeypatch.setattr(style, "display", lambda *_, **__: None)
    monkeypatch.setattr(ImageDraw, "text", lambda _, place, word, *__, **___: words.append(word))
    iris = load_iris()
    figures.cv_curve(CURVE, [3])
    figures.iris_groups(iris, [1, 2], [3])
    figures.chosen_faces(np.zeros((5, 4096)), [0, 4])
    figures.wine_biplot(iris.data[:, :2], np.full((2, 13), 0.25), iris.target)
    assert "your answer" in str(words) and "'0.25'" in " ".join(words)
    assert not re.search("[а-я№]", str(words))
