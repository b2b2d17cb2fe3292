"""The figures of the practice. They draw what they are given, with Ukrainian labels."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pcalab.figures.style import (
    BLUE,
    DIVERGING,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    new_figure,
    quick_panels,
)
from pcalab.forms import Array
from pcalab.phones import CATALOGUE, FAMILY, FEATURES, FRAUD, TYPICAL

CLASSES = ((0, "чесні", BLUE, "o"), (1, "шахрайські", RED, "x"))
FAMILY_LOOKS = ((BLUE, "o"), (ORANGE, "s"), (GREEN, "^"))


def component_names(count: int) -> list[str]:
    return [f"PC{number}" for number in range(1, count + 1)]


def correlations(features: pd.DataFrame) -> None:
    """The correlation matrix, beside the pair that nearly coincides."""
    _, (matrix, pair) = new_figure(10, 4.3, columns=2, width_ratios=(5, 4), layout="constrained")
    _signed_table(matrix, features.corr().to_numpy(), FEATURES)
    matrix.set_xticks(range(len(FEATURES)), FEATURES, rotation=35, ha="right")
    matrix.set_title("Кореляції ознак")
    pair.scatter(features[CATALOGUE] / 1000, features[TYPICAL] / 1000, s=22)
    pair.set(
        title="Дві ознаки, а напрямок один",
        xlabel="каталожна ціна, тис. грн",
        ylabel="типова ціна, тис. грн",
    )


def variance_by_direction(points: Array) -> None:
    """A plane cloud, and the variance of its projection as the axis turns."""
    _, (cloud, curve) = new_figure(10, 3.7, columns=2, layout="constrained")
    degrees = np.arange(181)
    directions = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    variances = (points @ directions).var(axis=0, ddof=1)
    cloud.scatter(*points.T, s=12, color=GREY, alpha=0.6)
    curve.plot(degrees, variances, color=INK)
    for name, angle, colour in (
        ("PC1", variances.argmax(), RED),
        ("PC2", variances.argmin(), BLUE),
    ):
        _arrow(
            cloud, points.mean(axis=0), 2 * variances[angle] ** 0.5 * directions[:, angle], colour
        )
        curve.plot(angle, variances[angle], "o", color=colour, label=f"{name}: {angle}°")
    cloud.set(title="Хмара точок і її головні осі", xlabel="ознака 1", ylabel="ознака 2")
    cloud.set_aspect("equal", "datalim")
    curve.set(title="Дисперсія проєкцій на вісь", xlabel="кут нахилу осі, °", ylabel="дисперсія")
    curve.set(xticks=degrees[::30], ylim=(0, None))
    curve.legend()


def weights(components: Array) -> None:
    """Every feature's weight in every component; `components` has the axes in rows."""
    _, panel = new_figure(7, 4, layout="constrained")
    _signed_table(panel, components.T, FEATURES)
    panel.set_xticks(range(len(components)), component_names(len(components)))
    panel.set_title("Ваги ознак у головних компонентах")


def projections(points: Array, direction: Array) -> None:
    """Plane points dropped on an axis through their centre, each with its coordinate."""
    _, panel = new_figure(7.5, 5, layout="constrained")
    feet = _feet(points, direction)
    _line_with_residuals(panel, points, feet, RED, "вісь PC1")
    panel.scatter(*feet.T, color=RED, marker="s", s=25, zorder=3, label="проєкції")
    panel.scatter(*points.mean(axis=0), color=INK, marker="+", s=150, zorder=3, label="центр")
    normal = np.array([-direction[1], direction[0]])
    for point, foot in zip(points, feet, strict=True):
        away = -normal if (point - foot) @ normal > 1e-9 else normal  # from the dashes
        coordinate = (foot - points.mean(axis=0)) @ direction
        panel.text(*(foot + 0.7 * away), f"{coordinate:.2f}", color=RED, ha="center", va="center")
    panel.set_title("Шість точок і їхні координати на першій осі")
    panel.legend(loc="upper left")


def against_regression(points: Array, direction: Array, slope: float) -> None:
    """The residuals that PCA and least squares each make small."""
    _, panels = new_figure(10, 3.9, columns=2, sharex=True, sharey=True, layout="constrained")
    centre, x = points.mean(axis=0), points[:, 0]
    fitted = np.column_stack([x, centre[1] + slope * (x - centre[0])])
    lines = (
        ("PCA: перпендикуляри", _feet(points, direction), direction[1] / direction[0], RED),
        ("Регресія: вертикальні відрізки", fitted, slope, GREEN),
    )
    for panel, (title, feet, rise, colour) in zip(panels, lines, strict=True):
        _line_with_residuals(panel, points, feet, colour, f"нахил {rise:.3f}")
        panel.set_title(title)
        panel.legend(loc="upper left")
        panel.label_outer()


def scree(shares: Array) -> None:
    _, panel = new_figure(6.4, 3.3, layout="constrained")
    bars = panel.bar(component_names(len(shares)), shares)
    panel.bar_label(bars, fmt="{:.2%}", padding=2)
    panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panel.set(title="Частка дисперсії кожної компоненти", ylabel="частка дисперсії")
    panel.margins(y=0.1)
    panel.grid(False, axis="x")


def two_components(scores: Array, board: pd.DataFrame) -> None:
    """The board on PC1 and PC2, coloured by family and then by fraud."""
    panels = quick_panels(
        11.5, 4.5, columns=2, sharex=True, sharey=True, gridspec_kw={"wspace": 0.04}
    )
    families = zip(np.unique(board[FAMILY]), FAMILY_LOOKS, strict=True)
    colourings = (
        ("За серією телефона", FAMILY, [(name, name, *look) for name, look in families]),
        ("За міткою шахрайства", FRAUD, CLASSES),
    )
    for panel, (title, column, groups) in zip(panels, colourings, strict=True):
        for value, label, colour, marker in groups:
            points = scores[(board[column] == value).to_numpy(), :2]
            alpha = 0.9 if colour == RED else 0.45  # frauds are few
            panel.scatter(*points.T, s=14, color=colour, marker=marker, alpha=alpha, label=label)
        panel.set(title=title, xlabel="PC1", ylabel="PC2")
        panel.locator_params(nbins=7)
        panel.legend(loc="upper left", markerscale=1.6)
        panel.label_outer()


def two_tails(ratios: Array, fraud: Array) -> None:
    """Price over typical price, for honest adverts and for frauds."""
    _, panel = new_figure(7.5, 3.5, layout="constrained")
    bins = np.geomspace(ratios.min(), ratios.max(), 60)
    for value, label, colour, _ in CLASSES:
        panel.hist(ratios[fraud == value], bins, color=colour, alpha=0.75, label=label)
    ticks = (0.1, 0.3, 1, 3, 10)
    panel.set_xscale("log")
    panel.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    panel.set(
        title="Шахраї — в обох хвостах",
        xlabel="ціна / типова ціна (логарифмічна шкала)",
        ylabel="кількість оголошень",
    )
    panel.legend()


def first_axes(unscaled: Array, scaled: Array) -> None:
    """The weights of PC1 without standardising and with it."""
    _, panels = new_figure(9, 3.2, columns=2, sharex=True, sharey=True, layout="constrained")
    titles = ("Без стандартизації", "Зі стандартизацією")
    for panel, title, axis in zip(panels, titles, (unscaled, scaled), strict=True):
        panel.barh(FEATURES, axis)
        for row, weight in enumerate(axis):
            panel.text(max(weight, 0) + 0.01, row, f"{weight:z.3f}", va="center")
        panel.set(title=title, xlabel="вага в PC1", xlim=(-0.08, 0.9))
        panel.grid(False, axis="y")
    panels[0].invert_yaxis()


def leakage_gaps(experiments: Mapping[str, Array]) -> None:
    """A histogram of leaky minus honest for each experiment, in percentage points."""
    panels = quick_panels(11.5, 3.6, columns=len(experiments))
    for panel, (title, gaps) in zip(panels, experiments.items(), strict=True):
        # Round edges, with one at zero, so that no bar mixes the two signs.
        bins = MaxNLocator(20).tick_values(gaps.min(), gaps.max())
        panel.hist(gaps[gaps >= 0], bins, color=BLUE, ec="white", label="витік завищив оцінку")
        panel.hist(gaps[gaps < 0], bins, color=ORANGE, ec="white", label="витік занизив оцінку")
        panel.axvline(gaps.mean(), color=INK, linestyle="--", label=f"середнє {gaps.mean():+.2f}")
        panel.set(title=title, xlabel="з витоком мінус чесно, в. п.", ylabel="кількість поділів")
        panel.margins(y=0.35)  # room for the legend
        panel.legend(loc="upper right")


def _signed_table(panel: Axes, values: Array, rows: list[str]) -> None:
    panel.imshow(values, cmap=DIVERGING, vmin=-1, vmax=1, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        colour = "white" if abs(value) > 0.6 else INK
        panel.text(column, row, f"{value:z.2f}", ha="center", va="center", color=colour)
    panel.set_yticks(range(len(rows)), rows)
    panel.spines[:].set_visible(False)
    panel.grid(False)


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
    panel.scatter(points[:, 0], points[:, 1], color=BLUE, s=45, zorder=3, label="оголошення")
    panel.set(xlabel="ціна, тис. грн", ylabel="каталожна ціна, тис. грн", aspect="equal")
    panel.margins(0.1)
