"""PCA on the plane, where the axis, the projections and what they lose can all be seen."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from pcalab.figures.practice.panels import erase
from pcalab.figures.style import BLUE, GREEN, GREY, INK, RED, new_figure, number, quick_panels
from pcalab.forms import Array
from pcalab.sliders import slider
from pcalab.text import Text, local

FEATURE = Text("feature {j}", "ознака {j}", "признак {j}")
ANGLE = Text("Angle of the axis, °", "Кут нахилу осі, °", "Угол наклона оси, °")
POINTS_ON_AXIS = Text(
    "Points and their projections", "Точки та їхні проєкції", "Точки и их проекции"
)
TOTAL = Text("Total: {total}", "Разом: {total}", "В сумме: {total}")
KEPT = Text("variance of\nthe projections", "дисперсія\nпроєкцій", "дисперсия\nпроекций")
LOST = Text("error", "похибка", "ошибка")
CLOUD = Text(
    "A cloud and its principal axes",
    "Хмара точок і її головні осі",
    "Облако точек и его главные оси",
)
ALONG_AXIS = Text(
    "Variance of the projections", "Дисперсія проєкцій на вісь", "Дисперсия проекций на ось"
)
VARIANCE = Text("variance", "дисперсія", "дисперсия")
FIRST_AXIS = Text("first axis", "перша вісь", "первая ось")
PROJECTIONS = Text("projections", "проєкції", "проекции")
CENTRE = Text("centre", "центр", "центр")
SCORES = Text(
    "The points and their scores on the first axis",
    "Точки та їхні координати на першій осі",
    "Точки и их координаты на первой оси",
)
PERPENDICULARS = Text("PCA: perpendiculars", "PCA: перпендикуляри", "PCA: перпендикуляры")
RESIDUALS = Text(
    "Regression: vertical residuals",
    "Регресія: вертикальні залишки",
    "Регрессия: вертикальные остатки",
)
SLOPE = Text("slope {slope}", "нахил {slope}", "наклон {slope}")
ADVERTS = Text("adverts", "оголошення", "объявления")
PRICE = Text("price, thousand UAH", "ціна, тис. грн", "цена, тыс. грн")
CATALOGUE_PRICE = Text(
    "catalogue price, thousand UAH", "каталожна ціна, тис. грн", "каталожная цена, тыс. грн"
)


def turn_axis(points: Array, names: tuple[str, str] | None = None) -> None:
    """A slider that turns an axis through an n × 2 cloud, trading variance against error."""
    margins = {"left": 0.09, "right": 0.98, "bottom": 0.12, "top": 0.92, "wspace": 0.15}
    cloud, bars = quick_panels(7.6, 4.4, columns=2, width_ratios=(3, 2), gridspec_kw=margins)
    centre = points.mean(axis=0)
    reach = 1.05 * np.linalg.norm(points - centre, axis=1).max()
    xlim, ylim = np.add.outer(centre, (-reach, reach))
    xlabel, ylabel = names or _feature_names()
    cloud.set(title=local(POINTS_ON_AXIS), xlabel=xlabel, ylabel=ylabel)
    cloud.set(xlim=xlim, ylim=ylim, aspect="equal")
    bars.set_xticks((0, 1), (local(KEPT), local(LOST)))
    bars.set(ylim=(0, 1.08 * points.var(axis=0, ddof=1).sum()), yticks=())
    bars.grid(False)

    def draw(angle: int) -> Figure:
        erase(cloud, bars)
        direction = _direction(angle)
        feet = _feet(points, direction)
        cloud.add_collection(LineCollection(list(zip(points, feet, strict=True)), color=GREY, lw=1))
        cloud.axline(centre, centre + direction, color=RED, linewidth=1)
        cloud.scatter(*points.T, s=16, color=BLUE, zorder=3)
        cloud.scatter(*feet.T, s=12, color=RED, zorder=3)

        variance = (points @ direction).var(ddof=1)
        error = ((points - feet) ** 2).sum() / (len(points) - 1)
        drawn = bars.bar((0, 1), (variance, error), color=(RED, GREY))
        bars.bar_label(drawn, (number(variance, ".2f"), number(error, ".2f")), padding=2)
        bars.title.set_text(local(TOTAL.format(total=number(variance + error, ".2f"))))
        return cloud.figure

    slider(draw, range(0, 181, 5), start=100, label=ANGLE)


def variance_by_direction(points: Array) -> None:
    """A plane cloud, and the variance of its projection at every angle."""
    _, (cloud, curve) = new_figure(10, 3.7, columns=2, layout="constrained")
    degrees = np.arange(181)
    variances = (points @ _direction(degrees)).var(axis=0, ddof=1)
    cloud.scatter(*points.T, s=12, color=GREY, alpha=0.6)
    curve.plot(degrees, variances, color=INK)
    for name, angle, colour in (
        ("PC1", variances.argmax(), RED),
        ("PC2", variances.argmin(), BLUE),
    ):
        _arrow(cloud, points.mean(axis=0), 2 * variances[angle] ** 0.5 * _direction(angle), colour)
        curve.plot(angle, variances[angle], "o", color=colour, label=f"{name}: {angle}°")
    xlabel, ylabel = _feature_names()
    cloud.set(title=local(CLOUD), xlabel=xlabel, ylabel=ylabel)
    cloud.set_aspect("equal", "datalim")
    curve.set(title=local(ALONG_AXIS), xlabel=local(ANGLE).lower(), ylabel=local(VARIANCE))
    curve.set(xticks=degrees[::30], ylim=(0, None))
    curve.legend()


def projections(points: Array, direction: Array) -> None:
    """Plane points dropped on an axis through their centre, each with its score."""
    _, panel = new_figure(7.5, 5, layout="constrained")
    centre, feet = points.mean(axis=0), _feet(points, direction)
    _line_with_residuals(panel, points, feet, RED, local(FIRST_AXIS))
    panel.scatter(*feet.T, color=RED, marker="s", s=25, zorder=3, label=local(PROJECTIONS))
    panel.scatter(*centre, color=INK, marker="+", s=150, zorder=3, label=local(CENTRE))
    normal = np.array([-direction[1], direction[0]])
    for point, foot in zip(points, feet, strict=True):
        away = -normal if (point - foot) @ normal > 1e-9 else normal  # from the dashes
        score = number((foot - centre) @ direction, ".2f")
        panel.text(*(foot + 0.7 * away), score, color=RED, ha="center", va="center")
    panel.set_title(local(SCORES))
    panel.legend(loc="upper left")


def against_regression(points: Array, direction: Array, slope: float) -> None:
    """The residuals that PCA and least squares each make small."""
    _, panels = new_figure(10, 3.9, columns=2, sharex=True, sharey=True, layout="constrained")
    centre, x = points.mean(axis=0), points[:, 0]
    fitted = np.column_stack([x, centre[1] + slope * (x - centre[0])])
    lines = (
        (PERPENDICULARS, _feet(points, direction), direction[1] / direction[0], RED),
        (RESIDUALS, fitted, slope, GREEN),
    )
    for panel, (title, feet, rise, colour) in zip(panels, lines, strict=True):
        label = local(SLOPE.format(slope=number(rise, ".3f")))
        _line_with_residuals(panel, points, feet, colour, label)
        panel.set_title(local(title))
        panel.legend(loc="upper left")
        panel.label_outer()


def _feature_names() -> tuple[str, str]:
    return local(FEATURE.format(j=1)), local(FEATURE.format(j=2))


def _direction(degrees: float | Array) -> Array:
    """The unit vector at this angle; for several angles, one in each column."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _arrow(panel: Axes, start: Array, step: Array, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.5, "shrinkA": 0}
    panel.annotate("", tuple(start + step), tuple(start), arrowprops=style)


def _feet(points: Array, direction: Array) -> Array:
    """Where the perpendiculars meet the axis through the points' centre."""
    centre = points.mean(axis=0)
    return centre + np.outer((points - centre) @ direction, direction)


def _line_with_residuals(panel: Axes, points: Array, feet: Array, colour: str, label: str) -> None:
    panel.axline(tuple(feet[0]), tuple(feet[-1]), color=colour, label=label)
    for point, foot in zip(points, feet, strict=True):
        panel.plot(*np.transpose([point, foot]), color=GREY, linestyle="--")
    panel.scatter(points[:, 0], points[:, 1], color=BLUE, s=45, zorder=3, label=local(ADVERTS))
    panel.set(xlabel=local(PRICE), ylabel=local(CATALOGUE_PRICE), aspect="equal")
    panel.margins(0.1)
