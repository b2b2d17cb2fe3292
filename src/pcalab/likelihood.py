"""Tell cheaply whether a cross-validated likelihood curve was computed on a given table."""

from typing import Any

import numpy as np

from pcalab.forms import Array


def is_curve_of(curve: Any, table: Array, folds: int) -> bool:
    """The curve's last model is the plain normal distribution, whose score needs no PCA."""
    blocks = np.array_split(np.arange(len(table)), folds)
    scores = [
        np.mean([_normal_score(np.delete(table, rows, 0), table[rows], ddof) for rows in blocks])
        for ddof in (0, 1)
    ]
    values = np.array(curve, float).ravel()
    complete = table.shape[1] - len(values) in (0, 1)
    return complete and bool(np.isclose(values[-1], scores, rtol=1e-6).any())


def _normal_score(train: Array, test: Array, ddof: int) -> float:
    covariance, offsets = np.cov(train.T, ddof=ddof), test - train.mean(axis=0)
    distance = np.trace(np.linalg.solve(covariance, offsets.T @ offsets)) / len(test)
    return float(-(np.linalg.slogdet(2 * np.pi * covariance)[1] + distance) / 2)
