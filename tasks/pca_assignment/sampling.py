"""The tasks' tables: draw one with a known structure, or read one."""

from pathlib import Path

import numpy as np

from pcacourse.course.errors import CourseError
from pcalab.forms import Array
from pcalab.tables import is_numbering, read_csv


def latent_table(rng: np.random.Generator, rows: int, mixing: Array, noise: float) -> Array:
    """Y·W + offset + noise, with Y uniform of unit variance; rounded as the CSV holds it."""
    hidden, size = mixing.shape
    factors = rng.uniform(-np.sqrt(3), np.sqrt(3), size=(rows, hidden))
    offset = rng.uniform(-5, 5, size=size)
    table = factors @ mixing + offset + rng.normal(scale=noise, size=(rows, size))
    return table.round(3) + 0.0  # adding zero turns -0.0 into 0.0


def random_axes(rng: np.random.Generator, count: int, size: int) -> Array:
    """`count` orthonormal rows of length `size`."""
    return np.linalg.qr(rng.normal(size=(size, count)))[0].T


def lead(values: Array) -> Array:
    """By how much the largest value exceeds the next, down each column."""
    ordered = np.sort(values, axis=0)
    return ordered[-1] - ordered[-2]


def read_table(path: Path) -> Array:
    """A task's table as the student's notebook will see it."""
    advice = "It must be a UTF-8 CSV table of numbers, with one header row at most."
    try:
        frame = read_csv(path)
        table = frame.to_numpy(dtype=float)
    except ValueError as error:
        raise CourseError(f"{path} cannot be read: {error}. {advice}") from None
    rows, columns = table.shape
    if not np.isfinite(table).all():
        raise CourseError(f"{path} has empty or infinite cells. {advice}")
    if columns < 3 or rows * 2 // 3 <= columns:
        raise CourseError(
            f"{path} is {rows} x {columns}. It needs 3 columns or more, "
            "and two thirds of its rows must outnumber its columns."
        )
    for name in frame.columns[[is_numbering(column) for column in table.T]]:
        raise CourseError(f"The column {name!r} of {path} only numbers the rows. Delete it.")
    return table
