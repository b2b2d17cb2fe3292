"""The practice's figures speak the lesson's language, and its sliders show the right numbers."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text

from pcalab import phones, text
from pcalab.figures import practice as figures
from pcalab.figures.practice import components, leak, plane
from tasks.algebra import axes, projections, standardised
from tasks.pca_practice.phones import feature_board, raw_board

BOARD = feature_board(raw_board())
FEATURES = BOARD[phones.FEATURES].astype(float)
X = FEATURES.to_numpy()
SIX = np.array([[4, 8], [8, 5], [9, 8], [13, 10], [16, 9], [16, 14]], dtype=float)


@pytest.fixture(autouse=True)
def no_window():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.fixture
def moves(monkeypatch):
    """The `draw` of each slider that the test shows, which is what a move calls."""
    found = []

    def slider(draw, values, start, label):
        found.append(draw)
        draw(start)

    for module in (components, leak, plane):
        monkeypatch.setattr(module, "slider", slider)
    return found


def words(figure):
    return [label.get_text() for label in figure.findobj(Text)]


def test_a_move_leaves_nothing_of_the_last_position(moves, monkeypatch):
    monkeypatch.setattr(text, "_language", "uk")
    figures.turn_axis(SIX)
    figures.price_units(FEATURES, phones.FEATURES[:3])
    figures.shrink_sample(X)
    turn, change_unit, shrink = moves

    assert {"23,20", "8,80", "Разом: 32,00"} <= set(words(turn(0)))
    assert [label.get_text() for label in turn(90).axes[1].texts] == ["8,80", "23,20"]

    unscaled, scaled = change_unit(1000).axes
    assert [round(bar.get_width()) for bar in unscaled.patches] == [0, 0, 0, 0, 0, 0, 1]
    assert scaled.get_title().endswith("39,9%")

    honest, leaky = np.vstack([dots.get_offsets() for dots in shrink(40).axes[0].collections]).T
    assert (len(honest), (leaky < honest).sum()) == (200, 26)


@pytest.mark.parametrize(
    ("language", "foreign"), [("en", r"[а-я]|\d,\d"), ("ru", r"[іїєґ]|\d\.\d")]
)
def test_no_figure_has_a_word_or_a_decimal_mark_of_another_language(
    moves, monkeypatch, language, foreign
):
    monkeypatch.setattr(text, "_language", language)
    board = BOARD.rename(columns=phones.term)
    features = FEATURES.rename(columns=phones.term)
    W = axes(standardised(X))
    figures.correlations(features)
    figures.turn_axis(SIX)
    figures.variance_by_direction(SIX)
    figures.weights(W.T)
    figures.projections(SIX, axes(SIX)[:, 0])
    figures.against_regression(SIX, axes(SIX)[:, 0], 0.414)
    figures.scree(np.array([0.875, 0.125]))
    figures.two_components(projections(X), board)
    figures.two_tails(X[:, 0] / X[:, 1], BOARD[phones.FRAUD].to_numpy())
    figures.first_axes(W[:, 0], W[:, 1])
    figures.price_units(features, features.columns[:3])
    figures.leakage_gaps({"A": np.array([-1.5, 2.5]), "B": np.array([0.5, 4.5])})
    figures.shrink_sample(X)
    drawn = {word for number in plt.get_fignums() for word in words(plt.figure(number))}
    assert len(plt.get_fignums()) == len(figures.__all__)
    assert [word for word in drawn - set(board.columns) if re.search(foreign, word, re.I)] == []
