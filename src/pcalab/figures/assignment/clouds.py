"""Clouds of points in the plane, with their axes."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Arc

from pcalab.figures.practice.plane import FEATURE, PROJECTIONS
from pcalab.figures.style import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY, new_figure
from pcalab.forms import Array
from pcalab.text import Text, local

KEPT = Text(
    "PC{number} keeps {share:.0%} of the variance",
    "PC{number} зберігає {share:.0%} дисперсії",
    "PC{number} сохраняет {share:.0%} дисперсии",
)
OBJECTS = Text("objects", "об’єкти", "объекты")
ESTIMATED = Text("estimated axes", "оцінені осі", "оценённые оси")
TRUE = Text("true axes", "справжні осі", "истинные оси")
SAMPLE_SIZE = Text("Sample size: {size}", "Розмір вибірки: {size}", "Размер выборки: {size}")
WITHOUT_NOISE = Text("Without noise", "Без шуму", "Без шума")
WITH_NOISE = Text("With noise", "Із шумом", "С шумом")
ANGLE_TO_AXIS = Text(
    "The angle between an object and the first axis",
    "Кут між об’єктом і першою віссю",
    "Угол между объектом и первой осью",
)
CLOUD_AXES = Text("the clouds’ axes", "осі хмар", "оси облаков")
AXIS_OF = Text("axis of PC{number}", "вісь PC{number}", "ось PC{number}")
TWO_DIRECTIONS = Text(
    "Two directions 60° apart", "Два напрямки під кутом 60°", "Два направления под углом 60°"
)
CLUSTER = Text("cluster {number}", "кластер {number}", "кластер {number}")
TWO_CLUSTERS = Text("Two elongated clusters", "Два витягнуті кластери", "Два вытянутых кластера")
POINT_COUNT = Text("number of points", "кількість точок", "число точек")
SPIRAL = Text("A spiral and its first axis", "Спіраль та її перша вісь", "Спираль и её первая ось")
ALONG_SPIRAL = Text("distance along the spiral", "шлях уздовж спіралі", "путь вдоль спирали")


def projection(points: Array, direction: Array) -> None:
    """A cloud projected on its first axis, and on the one across it. Version 1.0 draws this."""
    _, panels = new_figure(8.4, 3.9, columns=2, sharey=True)
    shifted = points - points.mean(axis=0)
    across = np.array([-direction[1], direction[0]])
    for number, (panel, axis) in enumerate(zip(panels, (direction, across), strict=True), start=1):
        feet = np.outer(shifted @ axis, axis)
        _line(panel, axis, color=INK, linewidth=1)
        segments = list(np.stack([shifted, feet], axis=1))
        panel.add_collection(LineCollection(segments, colors=GREY, linewidths=0.7))
        panel.scatter(*shifted.T, s=18, color=BLUE, label=local(OBJECTS), zorder=3)
        panel.scatter(*feet.T, s=12, color=ORANGE, label=local(PROJECTIONS), zorder=3)
        _plane(panel, KEPT.format(number=number, share=np.sum(feet**2) / np.sum(shifted**2)), 5)
    panels[0].legend(loc="upper left")
    plt.show()


def true_and_estimated(samples: Sequence[Array], estimates: Sequence[Array], true: Array) -> None:
    """Each sample with its estimated axes and the true ones, given as rows."""
    _, panels = new_figure(8.4, 4, columns=len(samples), sharey=True)
    for panel, sample, estimate in zip(panels, samples, estimates, strict=True):
        dense = len(sample) > 500
        panel.scatter(*sample.T, s=3 if dense else 16, color=SKY, alpha=0.35 if dense else 1, lw=0)
        for number, (exact, found) in enumerate(zip(true, estimate, strict=True)):
            hide = "_" * number  # the legend leaves out a label that begins with "_"
            _line(panel, found, color=RED, linewidth=2.2, label=hide + local(ESTIMATED))
            _line(panel, exact, color=INK, linestyle="--", label=hide + local(TRUE))
        _plane(panel, SAMPLE_SIZE.format(size=len(sample)), 6)
    panels[0].legend(loc="lower left")
    plt.show()


def generative_model(signal: Array, observed: Array) -> None:
    """Points on the model's line, and the same points with noise."""
    _, (left, right) = new_figure(8.4, 3.9, columns=2, sharey=True)
    left.scatter(*signal.T, s=10, color=ORANGE)
    right.scatter(*observed.T, s=10, color=BLUE, alpha=0.6, lw=0)
    _plane(left, WITHOUT_NOISE, 7)
    _plane(right, WITH_NOISE, 7)
    plt.show()


def cos2_geometry(points: Mapping[str, tuple[float, float]]) -> None:
    """Named objects in the plane of two components, with their angles to the first axis."""
    _, panel = new_figure(5.6, 3.7)
    panel.set(xlim=(0, 5.6), ylim=(0, 3.6), aspect="equal", xlabel="PC1", ylabel="PC2")
    panel.set_title(local(ANGLE_TO_AXIS))
    for (name, (x, y)), colour, arc in zip(points.items(), (BLUE, RED), (2.8, 1.6), strict=True):
        angle = np.degrees(np.arctan2(y, x))
        panel.plot([0, x], [0, y], color=colour, marker="o", markevery=[1])
        panel.plot([x, x], [0, y], color=colour, linestyle=":")
        panel.add_patch(Arc((0, 0), arc, arc, theta2=angle, color=colour))
        panel.text(x + 0.12, y + 0.05, f"{name}: θ = {angle:.0f}°", color=colour)
    plt.show()


def spiral(points: Array, along: Array, axis: Array, coordinates: Mapping[str, Array]) -> None:
    """A curve coloured by the distance along it, and each named coordinate against that."""
    figure, (plane, *panels) = new_figure(9.6, 2.9, columns=1 + len(coordinates))
    figure.subplots_adjust(wspace=0.35)
    plane.scatter(*(points - points.mean(axis=0)).T, c=along, s=9)
    _line(plane, axis, color=RED, linewidth=2.2)
    _plane(plane, SPIRAL, 1.1 * np.abs(points - points.mean(axis=0)).max())
    for panel, (name, values) in zip(panels, coordinates.items(), strict=True):
        panel.scatter(along, values, c=along, s=9)
        panel.set(title=name, xlabel=local(ALONG_SPIRAL))
        panel.locator_params(nbins=5)
    plt.show()


def crossing(groups: Sequence[Array], directions: Array, components: Array) -> None:
    """Two elongated clouds with their own directions, and the principal axes of their mixture."""
    _, panel = new_figure(7, 4.6)
    for number, (group, colour) in enumerate(zip(groups, (SKY, ORANGE), strict=True)):
        panel.scatter(*group.T, s=5, color=colour, alpha=0.6, lw=0)
        label = "_" * number + local(CLOUD_AXES)
        _line(panel, directions[number], color=INK, linestyle="--", linewidth=1, label=label)
    _principal_axes(panel, components)
    _plane(panel, TWO_DIRECTIONS, 10)
    panel.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def clusters(points: Array, labels: Array, components: Array) -> None:
    """Two clusters and the principal axes of their mixture."""
    _, panel = new_figure(7, 4.6)
    for number, colour in enumerate((SKY, ORANGE)):
        label = local(CLUSTER.format(number=number + 1))
        panel.scatter(*points[labels == number].T, s=7, color=colour, lw=0, label=label)
    _principal_axes(panel, components)
    _plane(panel, TWO_CLUSTERS, 10)
    panel.legend(loc="upper left", bbox_to_anchor=(1, 1), markerscale=2)
    plt.show()


def cluster_histograms(coordinates: Mapping[str, Array], labels: Array) -> None:
    """How the two clusters lie along each named coordinate."""
    _, panels = new_figure(2.1 * len(coordinates), 2.2, columns=len(coordinates), sharey=True)
    for panel, (name, values) in zip(panels, coordinates.items(), strict=True):
        edges = np.linspace(-3, 3, 31) * values.std()
        for number, colour in enumerate((SKY, ORANGE)):
            counts, _ = np.histogram(values[labels == number], edges)
            panel.stairs(counts, edges, fill=True, color=colour, alpha=0.7)
        panel.set_title(name.replace(", ", ",\n"), fontsize=10)
    panels[0].set_ylabel(local(POINT_COUNT))
    plt.show()


def _line(panel: Axes, direction: Array, **style: Any) -> None:
    """A line through the origin, drawn from its vector so that a vertical one works too."""
    panel.axline((0, 0), (direction[0], direction[1]), **style)


def _principal_axes(panel: Axes, axes: Array) -> None:
    for number, (axis, colour) in enumerate(zip(axes, (RED, GREEN), strict=True), start=1):
        _line(panel, axis, color=colour, linewidth=2.2, label=local(AXIS_OF.format(number=number)))


def _plane(panel: Axes, title: Text, reach: float) -> None:
    panel.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=local(title))
    panel.set(xlabel=local(FEATURE.format(j=1)), ylabel=local(FEATURE.format(j=2)))
    panel.locator_params(nbins=6, integer=True, steps=[1, 2, 5, 10])
    panel.label_outer()
