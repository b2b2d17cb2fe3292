"""Read the data back from a Matplotlib figure, whichever calls drew it."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.container import BarContainer
from matplotlib.ticker import ScalarFormatter

from pcalab.forms import Array

Point = tuple[float, float]


def drawn_axes(function: Callable[..., object], *arguments: object) -> list[Axes]:
    """The axes of every figure that a call opens or returns."""
    before = set(plt.get_fignums())
    if before:
        plt.figure()  # or a bare `plt.plot` would draw on somebody else's figure
    # In a notebook, showing a figure also closes it.
    with patch.multiple(plt, show=_ignore, close=_ignore):
        result = function(*arguments)
    figures: list[Any] = [plt.figure(n) for n in plt.get_fignums() if n not in before]
    if (returned := getattr(result, "figure", None)) and returned not in figures:
        figures.append(returned)
    return [panel for figure in figures for panel in figure.axes]


def series(panel: Axes) -> Iterator[tuple[Array, Array]]:
    """The x and y of each line, set of dots and set of bars that is not level or upright."""
    drawn: list[Any] = [line.get_xydata() for line in panel.lines]
    drawn += [dots.get_offsets() for dots in panel.collections if isinstance(dots, PathCollection)]
    drawn += [
        [(bar.get_center()[0], bar.get_height()) for bar in bars]
        for bars in panel.containers
        if isinstance(bars, BarContainer)
    ]
    for points in drawn:
        if len(points) and np.ptp(np.asarray(points), axis=0).all():
            x, y = np.asarray(points, float).T
            yield _as_labelled(panel, x), y


def horizontal_dashes(panel: Axes) -> list[float]:
    """The height of each level line that is dashed or dotted."""
    dashed: list[Any] = [line.get_xydata() for line in panel.lines if line.is_dashed()]
    for lines in panel.collections:
        styles: Any = lines.get_linestyle()
        if isinstance(lines, LineCollection) and styles[0][1]:
            dashed += lines.get_segments()
    return [points[0, 1] for points in dashed if len(points) > 1 and not np.ptp(points[:, 1])]


def texts(panel: Axes) -> tuple[list[str], list[str]]:
    """What is written on the plot, and in its legend."""
    legend = panel.get_legend()
    return (
        [text.get_text() for text in panel.texts],
        [text.get_text() for text in legend.get_texts()] if legend else [],
    )


def marked_points(panel: Axes) -> Iterator[tuple[Point, object]]:
    """Each dot, with a value that is equal for dots of the same colour and shape."""
    for line in panel.lines:
        if line.get_marker() not in {"None", "none", ""}:
            look = to_rgba(line.get_markerfacecolor()), line.get_marker()
            yield from (((x, y), look) for x, y in np.asarray(line.get_xydata()))
    for dots in panel.collections:
        if isinstance(dots, PathCollection):
            dots.update_scalarmappable()  # colours given as numbers are mapped only on drawing
            styles: list[Any] = [dots.get_facecolor(), dots.get_edgecolor()]
            styles.append([path.vertices for path in dots.get_paths()])
            for index, (x, y) in enumerate(np.asarray(dots.get_offsets())):
                yield (x, y), [style[index % len(style)].tolist() for style in styles if len(style)]


def _as_labelled(panel: Axes, x: Array) -> Array:
    """Positions as the axis names them: the point over the tick "PC1" is at 1."""
    if isinstance(panel.xaxis.get_major_formatter(), ScalarFormatter):
        return x
    named = {
        tick.get_position()[0]: float(number[0])
        for tick in panel.get_xticklabels()
        if (number := re.search(r"\d+", tick.get_text()))
    }
    return np.array([named.get(round(position, 6), position) for position in x])


def _ignore(*_arguments: object, **_options: object) -> None:
    pass
