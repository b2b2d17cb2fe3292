"""A plain chart drawn with Pillow, for figures that are drawn anew for every student.

matplotlib spends most of a small figure's time on its axes and ticks, however they are set up.
"""

import math
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path

import matplotlib
from matplotlib.ticker import MaxNLocator
from PIL import Image, ImageDraw, ImageFont

from pcalab.figures.style import BLUE, GREY, GRID, INK, PALETTE, RED, number
from pcalab.forms import Array

# Pillow draws lines without anti-aliasing, so a chart is drawn at twice its size and reduced.
ZOOM = 2
WIDTH, HEIGHT = 1152, 600
TOP, RIGHT, BOTTOM = 60, WIDTH - 30, HEIGHT - 96
TITLE, LABEL, LEGEND = 30, 25, 23  # font sizes
MARKERS = (  # a disc, a square and a triangle, as corners around (0, 0)
    [
        (5.5 * math.cos(angle), 5.5 * math.sin(angle))
        for angle in map(math.radians, range(0, 360, 30))
    ],
    [(-5, -5), (5, -5), (5, 5), (-5, 5)],
    [(0, -7), (6, 5), (-6, 5)],
)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """matplotlib's own, which has Cyrillic."""
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    # From memory, as forked runs would share an open file's position.
    return ImageFont.truetype(
        BytesIO(path.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )


class Chart:
    """Labelled axes with a grid, wide enough for the values `xs` and `ys`."""

    def __init__(self, xs: Array, ys: Array, title: str, xlabel: str, ylabel: str) -> None:
        self._image = Image.new("RGB", (WIDTH, HEIGHT), "white")
        self._pen = ImageDraw.Draw(self._image)
        self._xlim, xticks = _scale(xs)
        self._ylim, yticks = _scale(ys)
        self._left = 76 + max(font(LABEL).getlength(label) for label in yticks.values())
        for tick, label in xticks.items():
            x = self._x(tick)
            self._pen.line([x, TOP, x, BOTTOM], GRID, ZOOM)
            self._text(x, BOTTOM + 10, label, "ma")
        for tick, label in yticks.items():
            y = self._y(tick)
            self._pen.line([self._left, y, RIGHT, y], GRID, ZOOM)
            self._text(self._left - 10, y, label, "rm")
        self._pen.line([self._left, TOP, self._left, BOTTOM, RIGHT, BOTTOM], GREY, ZOOM)
        middle = (self._left + RIGHT) / 2
        self._text(middle, TOP - 16, title, "ms", TITLE)
        self._text(middle, HEIGHT - 18, xlabel, "ms")
        upright = Image.new("L", (TOP + BOTTOM, 40))
        ImageDraw.Draw(upright).text((upright.width / 2, 20), ylabel, 255, font(LABEL), "mm")
        self._pen.bitmap((12, 0), upright.rotate(90, expand=True), INK)

    def curve(self, xs: Array, ys: Array) -> None:
        points = [(self._x(x), self._y(y)) for x, y in zip(xs, ys, strict=True)]
        self._pen.line(points, BLUE, 2 * ZOOM)
        for x, y in points:
            self._marker(x, y, 0)

    def classes(self, points: Array, labels: Array, names: Sequence[str]) -> None:
        """Points of up to three classes, numbered from 0, with a legend at the top."""
        for (x, y), label in zip(points.tolist(), labels, strict=True):
            self._marker(self._x(x), self._y(y), label)
        left = (self._left + RIGHT) / 2 - 140
        for label, name in enumerate(names):
            y = TOP + 24 + 30 * label
            self._marker(left, y, label)
            self._text(left + 20, y, name, "lm", LEGEND)

    def dashed_line(self, at: float, caption: str) -> None:
        x = self._x(at)
        for y in range(TOP, BOTTOM - 14, 22):
            self._pen.line([x, y, x, y + 14], RED, 2 * ZOOM)
        self._text(RIGHT, (TOP + BOTTOM) / 2, caption, "rs", colour=RED)

    def picture(self) -> Image.Image:
        return self._image.reduce(ZOOM)

    def _x(self, value: float) -> float:
        low, high = self._xlim
        return self._left + (RIGHT - self._left) * (value - low) / (high - low)

    def _y(self, value: float) -> float:
        low, high = self._ylim
        return BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low)

    def _marker(self, x: float, y: float, kind: int) -> None:
        self._pen.polygon([(x + dx, y + dy) for dx, dy in MARKERS[kind]], PALETTE[kind])

    def _text(
        self, x: float, y: float, text: str, anchor: str, size: int = LABEL, colour: str = INK
    ) -> None:
        self._pen.text((x, y), text, colour, font(size), anchor)


def _scale(values: Array) -> tuple[tuple[float, float], dict[float, str]]:
    """Limits with a margin around the values, and the labels of round ticks between them."""
    locator = MaxNLocator(nbins=5, integer=True, steps=[1, 2, 5, 10])
    low, high = locator.nonsingular(float(values.min()), float(values.max()))
    low, high = low - (high - low) / 20, high + (high - low) / 20
    ticks = (float(tick) for tick in locator.tick_values(low, high))
    return (low, high), {tick: number(tick, "zg") for tick in ticks if low <= tick <= high}
