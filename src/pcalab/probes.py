"""Probes: call a student's function and read what it built or drew as plain values.

What is missing is read as an empty list or a 0. The task's properties say what that means.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pcalab import plots
from pcalab.forms import Array
from pcalab.phones import ACCOUNT_AGE, CONDITION, MEMORY, PRICE, term

Function = Callable[..., Any]

# Neither part of a decimal fraction nor a percentage.
_WHOLE_NUMBER = re.compile(r"(?<!\d)(?<!\d[.,])\d+(?![.,]?\d|\s*\\?%)")


def cleaned_columns(function: Function, raw: pd.DataFrame) -> list[object]:
    """Columns lost or added; the account's age, which tells the rows apart; the three columns
    that cleaning touches; and whether the others kept their values."""
    original, table = raw.copy(), function(raw)
    if not isinstance(table, pd.DataFrame):
        return [[], [], [], [], [], 0, 0]
    age, *touched = (term(name) for name in (ACCOUNT_AGE, MEMORY, CONDITION, PRICE))
    cells = {
        name: [None if pd.isna(cell) else cell for cell in column] for name, column in table.items()
    }
    odd = sorted(map(str, set(cells) ^ set(original.columns)))
    others = [name for name in original.columns if name not in touched]
    rows = set(zip(*(cells.get(name, []) for name in others), strict=False))
    intact = rows <= set(zip(*(original[name] for name in others), strict=True))
    return [odd, *(cells.get(name, []) for name in (age, *touched)), int(intact), 1]


def cumulative_plot(function: Function, shares: Array, threshold: float) -> list[object]:
    """The curve's x and y, the dashed level, the labelled count, whether the label is by its
    point, and how many axes are named. Percentages become shares."""
    count = len(shares)
    panels = plots.drawn_axes(function, shares, threshold)
    curves: list[tuple[Any, ...]] = [
        # A curve may start at the origin.
        (panel, *(v[int(len(y) == count + 1 and y[0] == 0) :] for v in (x, y)))
        for panel in panels
        for x, y in plots.series(panel)
    ]
    if not curves:
        return [[], [], [], [], 0, 0]
    # Bars of single shares and further guide lines may stand beside what was asked for.
    panel, x, y = max(curves, key=lambda curve: (len(curve[2]) == count, curve[2][-1]))
    panels = _same_figure(panels, panel)
    unit = 100 if y.max() > 20 else 1
    levels = [
        level / (unit if other is panel else 100 if level > 1.5 else 1)
        for other in panels
        for level in plots.horizontal_dashes(other)
    ]
    level = sorted(levels, key=lambda level: abs(level - threshold))[:1]
    label = _labelled_count(panels, count + 1)
    near = any(_is_marked(panels, (x[n - 1], y[n - 1]), n, unit) for n in label if 0 < n <= len(x))
    named = plots.named_axes(panels)
    return [plots.as_labelled(panel, x), y / unit, level, label, int(near), named]


def two_class_scatter(function: Function, *arguments: Array) -> list[object]:
    """The points' x and y from left to right, which of them look unlike the leftmost, how many
    axes are named, and whether a legend tells the two classes apart."""
    panels = plots.drawn_axes(function, *arguments)
    drawn = {panel: dict(plots.coloured_points(panel)) for panel in panels}
    if not drawn:
        return [[], [], [], 0, 0]
    fullest = max(drawn, key=lambda panel: len(drawn[panel]))
    looks, panels = drawn[fullest], _same_figure(panels, fullest)
    points = sorted(looks)
    x, y = np.reshape(points, (-1, 2)).T
    layers = sum(len(panel.collections) + len(panel.lines) for panel in panels)
    entries = len(plots.legend_entries(panels))
    explained = entries >= 2 or (entries == 1 and layers > 1)
    unlike = [int(looks[point] != looks[points[0]]) for point in points]
    return [x, y, unlike, plots.named_axes(panels), int(explained)]


def _same_figure(panels: list[Axes], panel: Axes) -> list[Axes]:
    return [other for other in panels if other.figure is panel.figure]


def _count_in(text: str) -> list[int]:
    return [int(word) for word in _WHOLE_NUMBER.findall(text)[:1]]  # "5 of 7" names 5


def _labelled_count(panels: list[Axes], most: int) -> list[int]:
    """The count that the labels name: on the plot if there is one, else in a legend."""
    on_plot = [text.get_text() for panel in panels for text in panel.texts]
    for texts in (on_plot, plots.legend_entries(panels)):
        if named := Counter(n for text in texts for n in _count_in(text) if n <= most):
            return [named.most_common(1)[0][0]]
    return []


def _is_marked(panels: list[Axes], point: plots.Point, count: int, unit: int) -> bool:
    """Whether the label stands by the point, or an upright line or a lone dot picks it out."""
    labels = [
        place
        for panel in panels
        for text in panel.texts
        if _count_in(text.get_text()) == [count]
        for place in plots.places(panel, text)
    ]
    beside = any(abs(x - point[0]) <= 1.01 and abs(y - point[1]) <= unit / 4 for x, y in labels)
    return beside or any(np.isclose(x, point[0]) for p in panels for x in plots.singled_out(p))
