"""The PCA arithmetic that all lessons share, in closed form so that keys cost next to nothing."""

import numpy as np

from pcalab.forms import Array


def centred(X: Array) -> Array:
    return X - X.mean(axis=0, dtype=float)


def standardised(X: Array, like: Array | None = None, ddof: int = 0) -> Array:
    """X on the scale of the rows `like`, which are its own by default."""
    like = X if like is None else like
    return (X - like.mean(axis=0, dtype=float)) / like.std(axis=0, ddof=ddof)


def signed(columns: Array) -> Array:
    """With each column's largest weight positive: as scikit-learn has it, on every machine."""
    largest = columns[np.abs(columns).argmax(axis=0), range(columns.shape[1])]
    return columns * np.sign(largest)


def eigenpairs(symmetric: Array) -> tuple[Array, Array]:
    """Eigenvalues from the largest down, and their vectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1].clip(min=0), signed(vectors[:, ::-1])


def spectrum(X: Array) -> Array:
    """The variances of all principal components, from the largest down."""
    return eigenpairs(np.cov(X.T))[0]


def singular_axes(X: Array, k: int | None = None) -> Array:
    """The first k right singular vectors of X as it is, centred or not, as columns."""
    if k is not None and len(X) < X.shape[1]:  # for the faces, 400 x 400 instead of 4096 x 4096
        spanning = X.T @ eigenpairs(X @ X.T)[1][:, :k]
        return signed(spanning / np.linalg.norm(spanning, axis=0))
    return eigenpairs(X.T @ X)[1][:, :k]


def axes(X: Array, k: int | None = None) -> Array:
    """The first k principal axes as columns; all of them by default."""
    return singular_axes(centred(X), k)


def projections(X: Array, k: int | None = None) -> Array:
    """The rows' coordinates on the first k principal axes."""
    return centred(X) @ axes(X, k)
