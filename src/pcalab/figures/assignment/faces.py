"""Faces and eigenfaces, as rows of a table that are shown as pictures."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw

from pcalab.figures.charts import font
from pcalab.figures.style import number, show
from pcalab.forms import Array
from pcalab.sliders import slider
from pcalab.text import Text, local

# In pixels.
SIDE = 64
GUTTER = 3
LINE = 18

COUNTS = (1, 2, 3, 5, 10, 15, 25, 35, 50, 70, 100, 150, 200, 250, 300, 350)
SHOWN = [4, 5, 6, 7, 9, 11]  # the faces under a slider

MEAN = Text("mean", "середнє", "среднее")
COMPONENTS = Text("Number of components k", "Кількість компонент k", "Число компонент k")
ORIGINALS = Text("Originals", "Оригінали", "Оригиналы")
NOISY = Text("With noise: RMSE = {error}", "Із шумом: RMSE = {error}", "С шумом: RMSE = {error}")
REBUILT = Text(
    "Reconstructed with k = {k}: RMSE = {error}",
    "Відновлені за k = {k}: RMSE = {error}",
    "Восстановленные при k = {k}: RMSE = {error}",
)

Rebuild = Callable[[Array, int], Array]  # faces and a number of components -> faces


def face_row(faces: Array, titles: Sequence[str] = ()) -> None:
    """Faces side by side, with brightness from 0 to 1."""
    show(_montage(np.asarray(faces)[np.newaxis], [titles]))


def face_versions(versions: Mapping[str, Array], rows: Sequence[int]) -> None:
    """Some rows of each named table of faces, a column for each table. Version 1.0 draws this."""
    grid = np.stack([faces[list(rows)] for faces in versions.values()], axis=1)
    show(_montage(grid, [list(versions), *[()] * (len(rows) - 1)]))


def eigenfaces(mean: Array, components: Array) -> None:
    """The mean face, then the axes: white and black are large loadings of opposite signs."""
    pictures = 0.5 + components / (2 * np.abs(components).max(axis=1, keepdims=True))
    titles = [local(MEAN), *(f"PC{index + 1}" for index in range(len(components)))]
    face_row(np.vstack([mean, pictures]), titles)


def compression(rebuild: Rebuild, faces: Array) -> None:
    """Faces above their reconstructions, with a slider for k."""
    _rebuilding_slider(rebuild, faces, faces, ORIGINALS, start=10)


def denoising(rebuild: Rebuild, noisy: Array, clean: Array) -> None:
    """Noisy faces above their reconstructions, with a slider for k."""
    _rebuilding_slider(rebuild, noisy, clean, NOISY.format(error=_rmse(noisy, clean)), start=350)


def _rebuilding_slider(
    rebuild: Rebuild, given: Array, clean: Array, title: Text, start: int
) -> None:
    def draw(k: int) -> Image.Image:
        rebuilt = rebuild(given, k)
        titles = [[local(title)], [local(REBUILT.format(k=k, error=_rmse(rebuilt, clean)))]]
        return _montage(np.stack([given[SHOWN], rebuilt[SHOWN]]), titles)

    slider(draw, COUNTS, start=start, label=COMPONENTS)


def _rmse(faces: Array, clean: Array) -> str:
    return number(np.sqrt(np.mean((faces - clean) ** 2)), ".3f")


def _montage(grid: Array, titles: Sequence[Sequence[str]]) -> Image.Image:
    """Rows of faces, each under its own titles, which are spread evenly across it."""
    columns = len(grid[0])
    zoom = 1 if columns > 7 else 2  # a whole number keeps the faces sharp, and the file small
    step = zoom * SIDE + 2 * GUTTER
    lines = [max((name.count("\n") + 1 for name in names), default=0) for names in titles]
    sheet = Image.new("L", (columns * step, len(grid) * step + sum(lines) * LINE), "white")
    pen, top = ImageDraw.Draw(sheet), GUTTER
    for faces, names, count in zip(grid, titles, lines, strict=True):
        for place, name in enumerate(names):
            x = (place + 0.5) / len(names) * sheet.width
            pen.text((x, top), name, "black", font(11 + zoom), "ma", align="center")
        top += count * LINE
        grey = np.round(255 * faces.clip(0, 1)).astype(np.uint8).reshape(columns, SIDE, SIDE)
        for place, face in enumerate(grey.repeat(zoom, axis=1).repeat(zoom, axis=2)):
            sheet.paste(Image.fromarray(face), (place * step + GUTTER, top))
        top += step
    return sheet
