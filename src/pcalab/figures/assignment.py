"""The figures of `assignment.ipynb`. Those of the four tasks draw only what the student found."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Arc

from pcalab.figures.style import (
    BLUE,
    DPI,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    SKY,
    new_figure,
    quick_panels,
)
from pcalab.forms import Array
from pcalab.solving import slip
from pcalab.values import plain
from pcalab.writers import LANGUAGE

SIDE = 64  # of a face, in pixels
GUTTER = 3
SPECIES = ("ирис щетинистый", "ирис разноцветный", "ирис виргинский")


def projection(points: Array, direction: Array) -> None:
    """A cloud projected on its first component, and on the direction across it."""
    _, panels = new_figure(8.4, 3.9, columns=2, sharey=True)
    shifted = points - points.mean(axis=0)
    across = np.array([-direction[1], direction[0]])
    names = ("Первая компонента", "Вторая компонента")
    for panel, axis, name in zip(panels, (direction, across), names, strict=True):
        feet = np.outer(shifted @ axis, axis)
        kept, lost = np.sum(feet**2), np.sum((shifted - feet) ** 2)
        _line(panel, axis, color=INK, linewidth=1)
        segments = list(np.stack([shifted, feet], axis=1))
        panel.add_collection(LineCollection(segments, colors=GREY, linewidths=0.7))
        panel.scatter(*shifted.T, s=18, color=BLUE, label="объекты", zorder=3)
        panel.scatter(*feet.T, s=12, color=ORANGE, label="проекции", zorder=3)
        _plane(panel, f"{name}:\nсохранено {kept / (kept + lost):.0%} дисперсии", 5)
    panels[0].legend(loc="upper left")
    plt.show()


def true_and_estimated(samples: Sequence[Array], estimates: Sequence[Array], true: Array) -> None:
    """Each sample with its estimated components and the true ones, given as rows."""
    _, panels = new_figure(8.4, 4, columns=len(samples), sharey=True)
    for panel, sample, estimate in zip(panels, samples, estimates, strict=True):
        dense = len(sample) > 500
        panel.scatter(*sample.T, s=3 if dense else 16, color=SKY, alpha=0.35 if dense else 1, lw=0)
        for number, (exact, found) in enumerate(zip(true, estimate, strict=True)):
            hide = "_" * number  # one entry in the legend for both components
            _line(panel, found, color=RED, linewidth=2.2, label=f"{hide}оценённые")
            _line(panel, exact, color=INK, linestyle="--", label=f"{hide}истинные")
        _plane(panel, f"N = {len(sample)}", 6)
    panels[0].legend(loc="lower left")
    plt.show()


def generative_model(signal: Array, observed: Array) -> None:
    """Points on the model's line, and the same points with noise."""
    _, (left, right) = new_figure(8.4, 3.9, columns=2, sharey=True)
    left.scatter(*signal.T, s=10, color=ORANGE)
    right.scatter(*observed.T, s=10, color=BLUE, alpha=0.6, lw=0)
    _plane(left, r"Без шума: $Wy + \mu$", 7)
    _plane(right, r"С шумом: $Wy + \mu + \varepsilon$", 7)
    plt.show()


def cv_curve(scores: object, answer: Sequence[int]) -> None:
    """The student's scores against d, with their answer, and a word if the two disagree."""
    if (curve := _series(scores, "scores_task1", task=1)) is None:
        return
    if len(answer) == 1 and (message := slip(curve, answer[0])):
        print("✗", message[LANGUAGE])
    panel = _quick_panel(
        "Правдоподобие на отложенных блоках", "число компонент d", "логарифм правдоподобия"
    )
    _by_number(panel, curve, answer, shift=0)


def variance_gap(variances: object, answer: Sequence[int]) -> None:
    """The student's variances, cut after as many components as they answered."""
    if (curve := _series(variances, "variances_task2", task=2)) is None:
        return
    panel = _quick_panel("Дисперсии главных компонент", "номер компоненты", "дисперсия")
    _by_number(panel, curve, answer, shift=0.5)


def iris_components(coordinates: Array, species: Array) -> None:
    _by_species(coordinates, species, "Ирисы в плоскости главных компонент", "PC1", "PC2")


def iris_groups(iris: Any, first: object, second: object) -> None:
    """The irises by the mean standardised feature of each of the student's two groups."""
    groups = [_numbers(first), _numbers(second)]
    known = np.arange(1, iris.data.shape[1] + 1)
    if not all(len(group) and np.isin(group, known).all() for group in groups):
        _wait(3, f"два непустых списка с номерами признаков от 1 до {len(known)}")
        return
    columns = [np.sort(group).astype(int) for group in groups]
    standard = (iris.data - iris.data.mean(axis=0)) / iris.data.std(axis=0)
    means = np.column_stack([standard[:, group - 1].mean(axis=1) for group in columns])
    labels = [
        f"группа PC{number}: {', '.join(f'№ {feature}' for feature in group)}"
        for number, group in enumerate(columns, start=1)
    ]
    _by_species(means, iris.target, "Ирисы по вашим группам признаков", *labels)


def cos2_geometry(points: Mapping[str, tuple[float, float]]) -> None:
    """Named objects in the plane of two components, with their angles to the first."""
    _, panel = new_figure(5.6, 3.7)
    panel.set(xlim=(0, 5.6), ylim=(0, 3.6), aspect="equal", xlabel="PC1", ylabel="PC2")
    panel.set_title("Угол между объектом и первой компонентой")
    for (name, (x, y)), colour, arc in zip(points.items(), (BLUE, RED), (2.8, 1.6), strict=True):
        angle = np.degrees(np.arctan2(y, x))
        panel.plot([0, x], [0, y], color=colour, marker="o", markevery=[1])
        panel.plot([x, x], [0, y], color=colour, linestyle=":")
        panel.add_patch(Arc((0, 0), arc, arc, theta2=angle, color=colour))
        panel.text(x + 0.12, y + 0.05, f"{name}: θ = {angle:.0f}°", color=colour)
    plt.show()


def face_row(faces: Array, titles: Sequence[str] = ()) -> None:
    """Faces side by side, with brightness from 0 to 1."""
    _montage(faces[np.newaxis], titles)


def face_versions(versions: Mapping[str, Array], rows: Sequence[int]) -> None:
    """Some rows of a table of faces, with a column for each named version of the table."""
    _montage(np.stack([faces[list(rows)] for faces in versions.values()], axis=1), list(versions))


def chosen_faces(faces: Array, answer: Sequence[int]) -> None:
    """The faces whose rows the student wrote down."""
    if not (0 < len(answer) <= 10 and all(0 <= row < len(faces) for row in answer)):
        _wait(4, f"десять номеров строк от 0 до {len(faces) - 1}")
        return
    titles = [f"PC{number}\n№ {row}" for number, row in enumerate(answer, start=1)]
    face_row(faces[list(answer)], titles)


def eigenfaces(mean: Array, components: Array) -> None:
    """The mean face, then components: white and black are large weights of opposite signs."""
    pictures = 0.5 + components / (2 * np.abs(components).max(axis=1, keepdims=True))
    titles = ["среднее", *(f"PC{number + 1}" for number in range(len(components)))]
    face_row(np.vstack([mean, pictures]), titles)


def crossing(groups: Sequence[Array], directions: Array, components: Array) -> None:
    """Two stretched clouds with their own directions, and the components of their mixture."""
    _, panel = new_figure(7, 4.6)
    for number, (group, colour) in enumerate(zip(groups, (SKY, ORANGE), strict=True)):
        panel.scatter(*group.T, s=5, color=colour, alpha=0.6, lw=0)
        label = "_" * number + "оси облаков"
        _line(panel, directions[number], color=INK, linestyle="--", linewidth=1, label=label)
    _components(panel, components)
    _plane(panel, "Два направления под углом 60°", 10)
    panel.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def clusters(points: Array, labels: Array, components: Array) -> None:
    """Two clusters and the components of their mixture."""
    _, panel = new_figure(7, 4.6)
    for number, colour in enumerate((SKY, ORANGE)):
        label = f"кластер {number + 1}"
        panel.scatter(*points[labels == number].T, s=7, color=colour, lw=0, label=label)
    _components(panel, components)
    _plane(panel, "Два вытянутых кластера", 10)
    panel.legend(loc="upper left", bbox_to_anchor=(1, 1), markerscale=2)
    plt.show()


def cluster_histograms(coordinates: Mapping[str, Array], labels: Array) -> None:
    """How the two clusters lie along each named coordinate."""
    _, panels = new_figure(2.1 * len(coordinates), 2.2, columns=len(coordinates), sharey=True)
    for panel, (name, values) in zip(panels, coordinates.items(), strict=True):
        edges = np.linspace(-3, 3, 31) * values.std()
        for number, colour in enumerate((SKY, ORANGE)):
            panel.hist(values[labels == number], bins=edges, color=colour, alpha=0.7)
        panel.set_title(name.replace(", ", ",\n"), fontsize=10)
    panels[0].set_ylabel("число точек")
    plt.show()


def _line(panel: Axes, direction: Array, **style: Any) -> None:
    """A line through the origin, drawn from its vector so that a vertical one works too."""
    panel.axline((0, 0), (direction[0], direction[1]), **style)


def _components(panel: Axes, components: Array) -> None:
    for number, (vector, colour) in enumerate(zip(components, (RED, GREEN), strict=True)):
        _line(panel, vector, color=colour, linewidth=2.2, label=f"PC{number + 1}")


def _plane(panel: Axes, title: str, reach: float) -> None:
    panel.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=title)
    panel.set(xlabel="$x_1$", ylabel="$x_2$")
    panel.locator_params(nbins=6, integer=True, steps=[1, 2, 5, 10])
    panel.label_outer()


def _numbers(value: object) -> Array:
    """A student's flat collection of finite numbers as an array; empty if it is anything else."""
    try:
        array = np.atleast_1d(np.array(plain(value), dtype=float).squeeze())
    except (TypeError, ValueError):
        return np.empty(0)
    return array if array.ndim == 1 and np.isfinite(array).all() else np.empty(0)


def _series(value: object, variable: str, task: int) -> Array | None:
    if len(numbers := _numbers(value)) > 1:
        return numbers
    _wait(task, f"список чисел в переменной {variable}")
    return None


def _wait(task: int, needed: str) -> None:
    print(f"○ Рисунок появится, когда вы решите задачу {task} и получите {needed}.")


def _quick_panel(title: str, xlabel: str, ylabel: str) -> Axes:
    panel = quick_panels(6.4, 3.4)
    panel.set(title=title, xlabel=xlabel, ylabel=ylabel)
    return panel


def _by_number(panel: Axes, values: Array, answer: Sequence[int], shift: float) -> None:
    panel.plot(range(1, len(values) + 1), values, marker="o", markersize=3.5)
    if len(answer) == 1:
        panel.axvline(answer[0] + shift, color=RED, linestyle="--")
        label = f"ваш ответ: d = {answer[0]}"
        panel.text(1, 0.5, label, color=RED, ha="right", transform=panel.transAxes)
    plt.show()


def _by_species(points: Array, species: Array, title: str, xlabel: str, ylabel: str) -> None:
    panel = _quick_panel(title, xlabel, ylabel)
    for number, (name, marker) in enumerate(zip(SPECIES, "os^", strict=True)):
        panel.plot(*points[species == number].T, marker, markersize=4, label=name)
    panel.legend(loc="upper center", fontsize=9)
    plt.show()


def _montage(grid: Array, titles: Sequence[str]) -> None:
    """All pictures in one image, which is many times quicker than an axes for each."""
    rows, columns, step = len(grid), len(grid[0]), SIDE + GUTTER
    tiles = grid.reshape(rows, columns, SIDE, SIDE)
    tiles = np.pad(tiles, [(0, 0), (0, 0), (0, GUTTER), (0, GUTTER)], constant_values=1)
    # A whole number of screen pixels for each of the face's keeps it sharp, and the file small.
    inches = step * (1 if columns > 7 else 2) / DPI
    figure, panel = new_figure(inches * columns, inches * rows)
    figure.subplots_adjust(0, 0, 1, 1)
    panel.imshow(np.hstack(list(np.hstack(list(tiles)))), cmap="gray", vmin=0, vmax=1)
    panel.set(xticks=[], yticks=[], frame_on=False)
    for column, title in enumerate(titles):
        panel.text(column * step + SIDE / 2, -4, title, ha="center", va="bottom", fontsize=9)
    plt.show()
