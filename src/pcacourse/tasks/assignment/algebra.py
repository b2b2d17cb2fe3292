"""The linear algebra that the tasks share, in closed form so that keys cost next to nothing."""

import numpy as np

from pcalab.forms import Array


def centred(X: Array) -> Array:
    return X - X.mean(axis=0, dtype=float)


def standardised(X: Array) -> Array:
    return centred(X) / X.std(axis=0)


def eigen(symmetric: Array) -> tuple[Array, Array]:
    """Eigenvalues from the largest down, and their vectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1].clip(min=0), vectors[:, ::-1]


def spectrum(X: Array) -> Array:
    """The variances of all principal components, from the largest down."""
    return eigen(np.cov(X, rowvar=False))[0]


def leading_axes(X: Array, k: int) -> Array:
    """The first k right singular vectors as columns, signed as scikit-learn signs them."""
    if len(X) < X.shape[1]:  # for the faces, 400 x 400 instead of 4096 x 4096
        axes = X.T @ eigen(X @ X.T)[1][:, :k]
        axes /= np.linalg.norm(axes, axis=0)
    else:
        axes = eigen(X.T @ X)[1][:, :k]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), range(k)])


def projections(X: Array, k: int) -> Array:
    """The rows' coordinates on the first k principal components."""
    X = centred(X)
    return X @ leading_axes(X, k)


def random_axes(rng: np.random.Generator, count: int, size: int) -> Array:
    """`count` orthonormal rows of length `size`."""
    return np.linalg.qr(rng.normal(size=(size, count)))[0].T


def lead(values: Array) -> Array:
    """By how much the largest value exceeds the next, down each column."""
    ordered = np.sort(values, axis=0)
    return ordered[-1] - ordered[-2]
