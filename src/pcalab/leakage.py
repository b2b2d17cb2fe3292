"""The practice's leakage experiment, on hundreds of splits at once so that a slider can run it."""

from functools import cache

import numpy as np

from pcalab.forms import Array

KEPT_AXES = 2


def random_samples(X: Array, size: int, count: int = 200) -> Array:
    """`count` tables, each of `size` different rows of X. Every call draws the same ones."""
    generator = np.random.default_rng(42)
    return np.array([X[generator.choice(len(X), size, replace=False)] for _ in range(count)])


def honest_and_leaky(tables: Array | list[Array], test_size: int) -> tuple[Array, Array]:
    """The percentage of each table's test rows that two axes retain, fitted honestly and not.

    Table number s is split as by `train_test_split(table, test_size=test_size, random_state=s)`.
    The honest fit sees its training rows, and the leaky fit all its rows.
    """
    rows = np.array([table[_shuffle(len(table), seed)] for seed, table in enumerate(tables)])
    test, train = rows[:, :test_size], rows[:, test_size:]
    return _retained(train, test), _retained(rows, test)


@cache
def _shuffle(count: int, seed: int) -> Array:
    return np.random.RandomState(seed).permutation(count)


def _retained(seen: Array, test: Array) -> Array:
    """Both arguments are stacks of tables, with the shape (tables, rows, features)."""
    centre, spread = seen.mean(axis=1, keepdims=True), seen.std(axis=1, keepdims=True)
    spread[spread == 0] = 1  # as StandardScaler treats a constant column
    scaled = ((rows - centre) / spread for rows in (seen, test))
    seen_scatter, test_scatter = (Z.swapaxes(1, 2) @ Z for Z in scaled)
    W = np.linalg.eigh(seen_scatter).eigenvectors[..., -KEPT_AXES:]
    return 100 * np.einsum("sij,sik,skj->s", W, test_scatter, W) / np.einsum("sii->s", test_scatter)
