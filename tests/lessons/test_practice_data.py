"""The phone board, and the figures that the practice states about it."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from pcalab import phones
from tasks.algebra import axes, spectrum, standardised
from tasks.pca_practice.e13_retained import retained_variance
from tasks.pca_practice.h2_without_column import pca_without
from tasks.pca_practice.h3_deviation import deviation_component
from tasks.pca_practice.phones import feature_board, raw_board, write_tables

ROOT = Path(__file__).parents[1]
CELLS = json.loads((ROOT / "source/pca_practice/practice.ipynb").read_bytes())["cells"]
BOARD = feature_board(raw_board())
FEATURES = BOARD[phones.FEATURES].astype(float)
X = FEATURES.to_numpy()


def to_five_places(expected):
    return pytest.approx(expected, abs=6e-6)


@pytest.fixture(scope="module")
def splits():
    rng = np.random.default_rng(42)
    samples = [X[rng.choice(len(X), 40, replace=False)] for _ in range(200)]
    return [
        [train_test_split(rows, test_size=size, random_state=s) for s, rows in enumerate(tables)]
        for tables, size in (([X] * 30, 275), (samples, 20))
    ]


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
    weights = np.linalg.lstsq(standardised(np.hstack([np.log(X[:, :3]), X[:, 3:]])), T)[0]
    assert (weights[0] * weights[1] < 0).sum() == 5  # opposite signs single out nothing


@pytest.mark.parametrize(
    ("experiment", "means", "negative"), [(0, [54.5574, 56.0559], 6), (1, [53.4160, 62.8162], 26)]
)
def test_leakage(splits, experiment, means, negative):
    kept = 100 * np.array(
        [
            [retained_variance(rows, test, 2) for rows in (train, np.vstack([train, test]))]
            for train, test in splits[experiment]
        ]
    )
    assert kept.mean(axis=0) == pytest.approx(means, abs=6e-5)
    assert (kept[:, 1] < kept[:, 0]).sum() == negative


def test_with_one_scaler_the_leak_never_lowers_the_score(splits):
    for train, test in splits[0] + splits[1]:
        Z_train, Z_test = standardised(train), standardised(test, like=train)
        honest, leaky = (
            np.linalg.norm(Z_test @ axes(rows)[:, :2])
            for rows in (Z_train, np.vstack([Z_train, Z_test]))
        )
        assert leaky >= honest


def test_medians_from_training_rows_alone_lower_the_honest_score():
    kept = []
    for seed in range(30):
        train, test = train_test_split(BOARD, test_size=275, random_state=seed)
        group = [phones.MODEL, phones.YEAR]
        medians = train.groupby(group)[phones.PRICE].median().rename(phones.TYPICAL)
        rebuilt = [
            rows.drop(columns=phones.TYPICAL).join(medians, on=group)[phones.FEATURES].to_numpy()
            for rows in (train, test)
        ]
        kept.append(100 * retained_variance(*rebuilt, 2))
    assert np.mean(kept) == pytest.approx(54.41, abs=0.01)


@pytest.mark.parametrize(
    ("cell", "figures"),
    list(
        {
            "raw_board": ["(1212, 8)"],
            "dirt": [": 215", ": 12", ": 48", ": 101"],
            "cleaning_result": ["1100", "139"],
            "correlations": ["0.989"],
            "axes_result": ["2.7963 1.1127 1.0755 0.9463 0.6691 0.3962 0.0103", "7.0064"],
            "library_pca": ["39.91", "0.15]"],
            "two_by_two_result": ["32", "112", "576", "28 і 4", "87.5%", "26.6°"],
            "projection_result": ["-6.7082 -4.4721 -2.2361"],
            "counting_result": ["90%: 5", "55.8%"],
            "medians_result": ["-1.01 -0.32  1.31", "-0.43 -0.38"],
            "two_tails": ["0.508", "0.487", "0.990"],
            "scaling_result": ["79.5%", "39.9%"],
            "unscaled_axis": ["99.9996%"],
            "leakage": ["54.6%", "56.1%", "+1.50 ± 0.32", "53.4%", "62.8%", "+9.40 ± 0.65"],
            "without_result": ["0.308]", "5 із 6"],
            "deviation_result": ["PC6", "2.31%", "0.993"],
        }.items()
    ),
)
def test_notebook_stores_the_figures_for_nbval_to_guard(cell, figures):
    outputs = next(found["outputs"] for found in CELLS if found["id"] == cell)
    printed = "".join(line for output in outputs for line in output.get("text", []))
    assert [figure for figure in figures if figure not in printed] == []
