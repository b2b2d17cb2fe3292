"""A slider that redraws a picture, and leaves a still one wherever no widget runs."""

import base64
import os
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from IPython.display import display
from matplotlib.figure import Figure
from PIL.Image import Image

from pcalab.figures.style import png
from pcalab.text import Text, local

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

RUN_TO_MOVE = Text(
    "Run this cell to get the slider.",
    "Виконай цю комірку, щоб з’явився повзунок.",
    "Выполните эту ячейку, чтобы появился ползунок.",
)

Value = TypeVar("Value")


def slider(
    draw: Callable[[Value], Figure | Image], values: Iterable[Value], *, start: Value, label: Text
) -> None:
    """Show the figure `draw(start)` under a slider that runs through `values`.

    `draw` returns its figure without showing it. It is called once for each value, and is
    quickest if it changes and returns the same figure every time. The figure is not cropped, so
    that it stands still as the slider moves: leave room for its labels.
    """
    steps = list(values)
    first = steps.index(start)

    @cache
    def frame(step: int) -> bytes:
        return png(draw(steps[step]))

    still = base64.b64encode(frame(first)).decode()
    if "NBGRADER_EXECUTION" not in os.environ:
        widget = _widget(frame, [str(value) for value in steps], first, local(label), still)
        view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view, "text/plain": local(RUN_TO_MOVE)}, raw=True)
    # An output of its own: JupyterLab shows nothing else of an output whose widget is gone.
    display({"image/png": still, "text/plain": f"<{local(label)}: {start}>"}, raw=True)


def _widget(
    frame: Callable[[int], bytes], captions: list[str], first: int, label: str, still: str
) -> Any:
    import ipywidgets  # slow to import, and grading never needs it

    handle = ipywidgets.SelectionSlider(
        options=captions,
        index=first,
        description=label,
        style={"description_width": "initial"},
        layout={"width": "36em", "max_width": "95%"},
    )
    picture = ipywidgets.Image(value=frame(first), layout={"max_width": "100%", "margin": "0"})
    handle.observe(lambda change: setattr(picture, "value", frame(change.new)), "index")
    # While the widget lives it hides the still picture, which it knows by the PNG's checksums.
    hider = ipywidgets.HTML(
        f'<style>img[src*="{still[-48:-12]}"] {{ display: none !important }}</style>',
        layout={"display": "none"},
    )
    return ipywidgets.VBox([handle, picture, hider], layout={"align_items": "flex-start"})
