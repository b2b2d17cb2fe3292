"""The small and the random inputs that the exercises share."""

import numpy as np

from pcalab.forms import Array
from pcalab.text import Text

from ..algebra import spectrum, standardised
from ..draws import first_accepted

# Small enough to print, with columns of unlike means and spreads.
SMALL = np.array([[1.0, 20, 3], [2, 60, 1], [4, 30, 2], [7, 90, 6], [6, 50, 9]])
NARROW = np.array([[8.0, -1.5], [3, 0.5], [5, 2], [-2, 4]])
WIDE = np.array([
    [12.0, 0.4, 7, -3], [15, 0.9, 2, 1], [9, 0.1, 8, -6], [20, 0.7, 5, 4], [11, 1.3, 1, -2],
    [17, 0.2, 9, 0], [6, 0.6, 4, 2], [14, 1.1, 6, 5],
])  # fmt: skip

STANDARDISED = Text("the standardised table", "стандартизовані дані", "стандартизованные данные")
CENTRED = Text("the centred table", "центровані дані", "центрированные данные")


def well_separated(eigenvalues: Array) -> bool:
    """Whether every method finds the same axes: near-equal eigenvalues leave them loose."""
    return bool((eigenvalues[1:] < 0.85 * eigenvalues[:-1]).all() and eigenvalues[-1] > 1e-3)


def random_table(rng: np.random.Generator, rows: int, columns: int) -> Array:
    """Correlated columns of unlike means and spreads, whose axes are well defined."""

    def draw() -> Array:
        mixed = rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns))
        return (mixed * rng.uniform(1, 6, columns) + rng.uniform(-20, 40, columns)).round(2)

    return first_accepted(
        draw, lambda X: well_separated(spectrum(X)) and well_separated(spectrum(standardised(X)))
    )


def random_tables(rng: np.random.Generator) -> list[tuple[Array]]:
    return [(random_table(rng, 12, 5),)]


def clear_threshold(rng: np.random.Generator, eigenvalues: Array) -> float:
    """A threshold that is halfway between two cumulative shares, so that rounding cannot matter."""
    reached = np.cumsum(eigenvalues) / eigenvalues.sum()
    step = rng.integers(len(reached) - 2)
    return round(float(reached[step : step + 2].mean()), 4)
