"""What several figures do to a panel."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from pcalab.figures.style import DIVERGING, INK, number
from pcalab.forms import Array


def heatmap(panel: Axes, values: Array, rows: Sequence[str]) -> None:
    """A coloured table of numbers from -1 to 1: correlations or loadings."""
    panel.imshow(values, cmap=DIVERGING, vmin=-1, vmax=1, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        colour = "white" if abs(value) > 0.6 else INK
        panel.text(column, row, number(value, "z.2f"), ha="center", va="center", color=colour)
    panel.set_yticks(range(len(rows)), rows)
    panel.spines[:].set_visible(False)
    panel.grid(False)


def erase(*panels: Axes) -> None:
    """Remove what was plotted but keep the axes, which are slow to build for a slider's move."""
    for panel in panels:
        for artist in (*panel.collections, *panel.lines, *panel.patches, *panel.texts):
            artist.remove()
