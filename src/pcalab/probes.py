"""Probes: call a student's function and read what it built or drew as plain values.

A probe that finds nothing to read raises one of the errors below. A rubric knows each of them as
a named mistake, and that mistake's message is what the student sees.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pcalab.drawing import drawn_axes, horizontal_dashes, marked_points, series, texts
from pcalab.forms import Array
from pcalab.phones import ACCOUNT_AGE, CONDITION, MEMORY, PRICE

Function = Callable[..., Any]

CLEANED_COLUMNS = (PRICE, CONDITION, MEMORY, ACCOUNT_AGE)  # the last shows which rows are left

# Neither part of a decimal fraction nor a percentage.
_WHOLE_NUMBER = re.compile(r"(?<!\d)(?<!\d[.,])\d+(?![.,]?\d|\s*\\?%)")


class NotTheTable(Exception):
    """The result is not a DataFrame with the board's columns."""


class Leak(Exception):
    """Every prediction depends on a row that some fold must have held out."""


class NothingDrawn(Exception):
    """No figure shows the data."""


class NoDashedLine(Exception):
    """The figure has no horizontal dashed line."""


class NoLabel(Exception):
    """No text on the figure names a number of components."""


def cleaned_columns(function: Function, raw: pd.DataFrame) -> list[list[object]]:
    """The columns that cleaning changes, whatever their dtype and the table's index."""
    table = function(raw)
    if not isinstance(table, pd.DataFrame) or not set(CLEANED_COLUMNS) <= set(table.columns):
        raise NotTheTable
    return [[None if pd.isna(cell) else cell for cell in table[name]] for name in CLEANED_COLUMNS]


def held_out_predictions(function: Function, X: Array, y: Array, *options: int) -> object:
    """Cross-validated predictions, once they are shown to come from training rows alone.

    The first row is moved far away. An honest model for that row's fold has never seen it, so
    the rest of the fold keeps its predictions. Any step fitted on all rows shifts every one.
    """
    moved = X.copy()
    moved[0] += 5 * X.std(axis=0) * np.arange(1, X.shape[1] + 1)
    result = function(X, y.copy(), *options)
    if np.shape(result)[:1] == (len(y),):
        shift = np.asarray(function(moved, y, *options), float) - np.asarray(result, float)
        if (np.abs(shift[1:]) > 1e-9).all():
            raise Leak
    return result


def cumulative_plot(
    function: Function, shares: Array, threshold: float
) -> tuple[Array, Array, float, int]:
    """The curve's x and y, the dashed level and the labelled count. Percentages become shares."""
    count = len(shares)
    panels = drawn_axes(function, shares, threshold)
    curves = [
        (x[-count:], _as_shares(y[-count:]))
        for panel in panels
        for x, y in series(panel)
        if len(y) == count or (len(y) == count + 1 and y[0] == 0)  # it may start at the origin
    ]
    if not curves:
        raise NothingDrawn
    levels = [float(_as_shares(y)) for panel in panels for y in horizontal_dashes(panel)]
    if not levels:
        raise NoDashedLine
    # Bars of single shares and further guide lines may stand beside what was asked for.
    x, y = max(curves, key=lambda curve: curve[1][-1])
    level = min(levels, key=lambda level: abs(level - threshold))
    return x, y, level, _labelled_count(panels, count)


def two_class_scatter(function: Function, *arguments: Array) -> tuple[Array, Array, list[int]]:
    """The points' x and y from left to right, and which of them look unlike the leftmost."""
    panels = drawn_axes(function, *arguments)
    looks = {point: look for panel in panels for point, look in marked_points(panel)}
    if not looks:
        raise NothingDrawn
    points = sorted(looks)
    x, y = np.transpose(points)
    return x, y, [int(looks[point] != looks[points[0]]) for point in points]


def _as_shares(values: Any) -> Array:
    return np.divide(values, 100 if np.max(values) > 1.5 else 1)


def _labelled_count(panels: list[Axes], most: int) -> int:
    """The count that the labels name: on the plot if there is one, else in a legend."""
    for place in zip(*map(texts, panels), strict=True):
        named: Counter[int] = Counter()
        for text in (text for found in place for text in found):
            counts = [int(word) for word in _WHOLE_NUMBER.findall(text) if int(word) <= most]
            named.update(counts[:1])  # "5 of 7" names 5
        if named:
            return named.most_common(1)[0][0]
    raise NoLabel
