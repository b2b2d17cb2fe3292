"""The small and the random inputs that the exercises share."""

import numpy as np

from pcalab.forms import Array

from ..algebra import spectrum, standardised

# Small enough to print, with columns of unlike means and spreads.
SMALL = np.array([[1.0, 20, 3], [2, 60, 1], [4, 30, 2], [7, 90, 6], [6, 50, 9]])


def well_separated(eigenvalues: Array) -> bool:
    """Whether every method finds the same axes: near-equal eigenvalues leave them loose."""
    return bool((eigenvalues[1:] < 0.85 * eigenvalues[:-1]).all() and eigenvalues[-1] > 1e-3)


def random_table(rng: np.random.Generator, rows: int, columns: int) -> Array:
    """Correlated columns of unlike means and spreads, whose axes are well defined."""
    while True:
        mixed = rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns))
        X = (mixed * rng.uniform(1, 6, columns) + rng.uniform(-20, 40, columns)).round(2)
        if well_separated(spectrum(X)) and well_separated(spectrum(standardised(X))):
            return X


def random_tables(rng: np.random.Generator) -> list[tuple[Array]]:
    return [(random_table(rng, 7, 2),), (random_table(rng, 12, 4),)]


def clear_threshold(rng: np.random.Generator, eigenvalues: Array) -> float:
    """A threshold that is halfway between two cumulative shares, so that rounding cannot matter."""
    reached = np.cumsum(eigenvalues) / eigenvalues.sum()
    step = rng.integers(len(reached) - 2)
    return round(float(reached[step : step + 2].mean()), 4)
