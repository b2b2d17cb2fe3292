"""Read the data back from a Matplotlib figure, whichever calls drew it."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.container import BarContainer
from matplotlib.text import Annotation, Text
from matplotlib.ticker import ScalarFormatter

from pcalab.forms import Array

Point = tuple[float, float]
Look = tuple[str, str, list[Artist]]  # the names of both axes, and all that is drawn


def drawn_axes(function: Callable[..., object], *arguments: object) -> list[Axes]:
    """The axes of every figure that a call opens or returns."""
    before = set(plt.get_fignums())
    if before:
        plt.figure()  # or a bare `plt.plot` would draw on somebody else's figure
    shown: dict[Axes, Look] = {}

    def opened() -> list[Any]:
        return [plt.figure(n) for n in plt.get_fignums() if n not in before]

    def show(*_arguments: object, **_options: object) -> None:
        # In a notebook, showing a figure also closes it, and what is drawn next goes to a new one.
        for panel in (panel for figure in opened() for panel in figure.axes):
            shown.setdefault(panel, (panel.get_xlabel(), panel.get_ylabel(), panel.get_children()))
        plt.figure()

    with patch.multiple(plt, show=show, close=_ignore):
        result = function(*arguments)
    figures, returned = opened(), getattr(result, "figure", None)
    for panel, look in shown.items():
        if panel.figure is not returned:  # a notebook may show a returned figure once more
            _restore(panel, look)
    if returned and returned not in figures:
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
            yield x, y


def horizontal_dashes(panel: Axes) -> list[float]:
    """The height of each level line that is dashed or dotted."""
    dashed: list[Any] = [line.get_xydata() for line in panel.lines if line.is_dashed()]
    for lines in panel.collections:
        styles: Any = lines.get_linestyle()
        if isinstance(lines, LineCollection) and styles[0][1]:
            dashed += lines.get_segments()
    return [points[0, 1] for points in dashed if len(points) > 1 and not np.ptp(points[:, 1])]


def singled_out(panel: Axes) -> list[float]:
    """The x of each upright line and of each lone dot."""
    drawn: list[Any] = [line.get_xydata() for line in panel.lines]
    for group in panel.collections:
        drawn += (
            group.get_segments() if isinstance(group, LineCollection) else [group.get_offsets()]
        )
    return [points[0, 0] for points in drawn if len(points) and not np.ptp(points[:, 0])]


def places(panel: Axes, text: Text) -> list[Point]:
    """Where a label stands and, for an annotation, where it points, in the data's units."""
    panel.autoscale_view()
    if isinstance(text, Annotation):
        systems: dict[Any, Any] = {"data": panel.transData, "axes fraction": panel.transAxes}
        anchors = [(text.xy, text.xycoords), (text.xyann, text.anncoords)]
        found = [(xy, systems.get(name)) for xy, name in anchors if isinstance(name, str)]
    else:
        found = [(text.get_position(), text.get_transform())]
    return [
        tuple((system - panel.transData).transform(np.hstack([x, y]).astype(float)[:2]))
        for xy, system in found
        if system
        for x, y in [(panel.convert_xunits(xy[0]), panel.convert_yunits(xy[1]))]
    ]


def named_axes(panels: list[Axes]) -> int:
    """How many of the two axes have a name."""
    across = any(p.get_xlabel().strip() or p.figure.get_supxlabel() for p in panels)
    upward = any(p.get_ylabel().strip() or p.figure.get_supylabel() for p in panels)
    return across + upward


def legend_entries(panels: list[Axes]) -> list[str]:
    legends = [legend for p in panels for legend in (p.get_legend(), *p.figure.legends) if legend]
    return [text.get_text() for legend in legends for text in legend.get_texts()]


def coloured_points(panel: Axes) -> Iterator[tuple[Point, object]]:
    """Each dot, with a value that is equal for dots of the same colour."""
    for line in panel.lines:
        if line.get_marker() not in {"None", "none", ""}:
            look = to_rgba(line.get_markerfacecolor())
            yield from (((x, y), look) for x, y in np.asarray(line.get_xydata()))
    for dots in panel.collections:
        if isinstance(dots, PathCollection):
            dots.update_scalarmappable()  # colours given as numbers are mapped only on drawing
            styles: list[Any] = [dots.get_facecolor(), dots.get_edgecolor()]
            for index, (x, y) in enumerate(np.asarray(dots.get_offsets())):
                yield (x, y), [style[index % len(style)].tolist() for style in styles if len(style)]


def as_labelled(panel: Axes, x: Array) -> Array:
    """Positions as the axis names them: the point over the tick "PC1" is at 1."""
    if isinstance(panel.xaxis.get_major_formatter(), ScalarFormatter):
        return x
    named = {
        tick.get_position()[0]: float(number[0])
        for tick in panel.get_xticklabels()
        if (number := re.search(r"\d+", tick.get_text()))
    }
    return np.array([named.get(round(position, 6), position) for position in x])


def _restore(panel: Axes, look: Look) -> None:
    """Take off what was added after the figure had been shown, as nobody sees it."""
    across, upward, artists = look
    panel.set(xlabel=across, ylabel=upward)
    for artist in (*panel.lines, *panel.collections, *panel.texts, panel.get_legend()):
        if artist and artist not in artists:
            artist.remove()


def _ignore(*_arguments: object, **_options: object) -> None:
    pass
