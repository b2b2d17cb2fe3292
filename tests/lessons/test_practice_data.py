"""The phone board and its reference figures."""

from pathlib import Path

import pandas as pd
import pytest

from pcalab import phones
from tasks.algebra import axes, spectrum, standardised
from tasks.pca_practice.h2_without_column import pca_without
from tasks.pca_practice.h3_deviation import deviation_component
from tasks.pca_practice.phones import feature_board, raw_board, write_tables

ROOT = Path(__file__).parents[2]
BOARD = feature_board(raw_board())
FEATURES = BOARD[phones.FEATURES].astype(float)
X = FEATURES.to_numpy()


def to_five_places(expected):
    return pytest.approx(expected, abs=6e-6)


def test_generated_board_equals_the_reference():
    board = raw_board()
    reference = pd.read_csv(ROOT / "tests/data/phones_reference.csv")
    pd.testing.assert_frame_equal(board, reference.set_axis(board.columns, axis="columns"))


def test_committed_tables_are_the_generated_ones(tmp_path):
    write_tables(tmp_path)
    for name in (phones.RAW_FILE, phones.CLEAN_FILE):
        assert (tmp_path / name).read_bytes() == (ROOT / "data" / name).read_bytes()


def test_features():
    assert X.shape == (1100, 7)
    assert X[0].tolist() == [3090, 3630, 4362, 2017, 256, 2, 186]
    means = [6498.2182, 5771.6364, 7394.5136, 2020.4691, 169.4836, 2.3127, 404.6973]
    assert X.mean(axis=0) == pytest.approx(means, abs=6e-5)


def test_components():
    Z = standardised(X)
    eigenvalues = [2.79626, 1.11274, 1.07546, 0.94632, 0.66905, 0.39624, 0.01030]
    first = [0.43850, 0.57051, 0.57231, 0.38736, 0.05629, 0.01846, -0.03383]
    assert spectrum(Z) == to_five_places(eigenvalues)
    assert axes(Z)[:, 0] == to_five_places(first)
    assert axes(X)[:3, 0] == to_five_places([0.757664, 0.417038, 0.502015])


def test_homework():
    eigenvalues, count = pca_without(FEATURES, phones.CATALOGUE, 0.9)
    assert eigenvalues == to_five_places([1.93502, 1.09828, 1.07081, 0.94409, 0.64931, 0.30795])
    number, T = deviation_component(FEATURES)
    assert (count, number) == (5, 6)
    assert T[:, 5].var(ddof=1) == to_five_places(0.16153)
