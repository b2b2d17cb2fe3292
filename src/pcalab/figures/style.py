"""The look that all figures share. It sets no rcParams, so students' own plots are untouched."""

import base64
import io
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter
from matplotlib.transforms import offset_copy
from PIL.Image import Image

from pcalab.text import Text, local

# The Okabe-Ito colours, which stay distinct under the common kinds of colour blindness.
BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
RED = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY)

INK = "#222222"
GREY = "#8C8C8C"
GRID = "#E8E8E8"
DIVERGING = "RdBu_r"  # for signed values: blue below zero, red above

DPI = 90

DECIMAL_MARK = Text(".", ",", ",")


def number(value: float, spec: str) -> str:
    """`format(value, spec)` with the lesson's decimal mark and a true minus sign."""
    return format(value, spec).replace(".", local(DECIMAL_MARK)).replace("-", "−")


class _LocalTicks(ScalarFormatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos).replace(".", local(DECIMAL_MARK))


def new_figure(
    width: float = 6.4, height: float = 3.8, *, rows: int = 1, columns: int = 1, **options: Any
) -> tuple[Figure, Any]:
    """`plt.subplots` with light axes and a grid. Sizes are in inches; `options` are passed on."""
    figure, axes = plt.subplots(rows, columns, figsize=(width, height), dpi=DPI, **options)
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.spines[["left", "bottom"]].set_color(GREY)
        panel.set_prop_cycle(color=PALETTE)
        panel.set_axisbelow(True)
        panel.grid(color=GRID)
        panel.xaxis.set_major_formatter(_LocalTicks())
        panel.yaxis.set_major_formatter(_LocalTicks())
    return figure, axes


def quick_panels(width: float, height: float, **options: Any) -> Any:
    """Axes for a figure that is drawn at every grading.

    Measuring text in order to place it is the slow part, so titles and labels get fixed places.
    """
    figure, axes = new_figure(width, height, **options)
    for panel in figure.axes:
        panel.set_title("", y=1)
        corner = panel.transAxes
        panel.xaxis.set_label_coords(0.5, 0, offset_copy(corner, figure, y=-20, units="points"))
        panel.yaxis.set_label_coords(0, 0.5, offset_copy(corner, figure, x=-34, units="points"))
        panel.tick_params(length=0)
        panel.locator_params(nbins=5, integer=True, steps=[1, 2, 5, 10])
    return axes


def png(picture: Figure | Image) -> bytes:
    """A figure is closed, and is not cropped: cropping would draw it twice."""
    file = io.BytesIO()
    if isinstance(picture, Image):
        picture.save(file, format="png", compress_level=2)
    else:
        plt.close(picture)
        picture.savefig(file, format="png", dpi="figure", facecolor="white")
    return file.getvalue()


def show(picture: Figure | Image) -> None:
    """Quicker than `plt.show`. A figure's margins must leave room for its labels."""
    encoded = base64.b64encode(png(picture)).decode()
    display({"image/png": encoded, "text/plain": "<Figure>"}, raw=True)
