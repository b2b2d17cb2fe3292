"""What the components are made of, and how much of the variance each holds."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from pcalab.figures.practice.panels import erase, heatmap
from pcalab.figures.style import BLUE, new_figure, number, quick_panels
from pcalab.forms import Array
from pcalab.phones import FEATURES, term
from pcalab.sliders import slider
from pcalab.text import Text, local

LOADINGS = Text("Loadings of the features", "Навантаження ознак", "Нагрузки признаков")
EACH_SHARE = Text(
    "Each component's share of the variance",
    "Частка дисперсії кожної компоненти",
    "Доля дисперсии каждой компоненты",
)
SHARE = Text("share of the variance", "частка дисперсії", "доля дисперсии")
UNSCALED = Text("Not standardised", "Без стандартизації", "Без стандартизации")
SCALED = Text("Standardised", "Зі стандартизацією", "Со стандартизацией")
PC1_LOADING = Text("loading on PC1", "навантаження в PC1", "нагрузка в PC1")
PC1_HOLDS = Text(
    "{how}: PC1 retains {share}", "{how}: PC1 зберігає {share}", "{how}: PC1 сохраняет {share}"
)
PRICE_UNIT = Text("Unit of price, UAH", "Одиниця ціни, грн", "Единица цены, грн")

PRICE_UNITS = (1, 10, 100, 1000)


def weights(components: Array) -> None:
    """Every feature's loading on every component; `components` has the axes in rows."""
    _, panel = new_figure(7, 4, layout="constrained")
    heatmap(panel, components.T, _feature_names())
    panel.set_xticks(range(len(components)), _component_names(len(components)))
    panel.set_title(local(LOADINGS))


def scree(shares: Array) -> None:
    _, panel = new_figure(6.4, 3.3, layout="constrained")
    bars = panel.bar(range(len(shares)), shares, tick_label=_component_names(len(shares)))
    panel.bar_label(bars, [number(share, ".2%") for share in shares], padding=2)
    panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panel.set(title=local(EACH_SHARE), ylabel=local(SHARE))
    panel.margins(y=0.1)
    panel.grid(False, axis="x")


def first_axes(unscaled: Array, scaled: Array) -> None:
    """The loadings of PC1 without standardising and with it."""
    panels = _loading_panels(_feature_names())
    for panel, title, axis in zip(panels, (UNSCALED, SCALED), (unscaled, scaled), strict=True):
        _loading_bars(panel, local(title), axis)


def price_units(features: pd.DataFrame, prices: Sequence[str]) -> None:
    """A slider for the unit of the columns `prices`: PC1 follows it unless they are scaled."""
    panels = _loading_panels(list(features.columns))

    def draw(unit: int) -> Figure:
        erase(*panels)
        X = features.assign(**{name: features[name] / unit for name in prices}).to_numpy()
        for panel, title, table in zip(panels, (UNSCALED, SCALED), (X, scale(X)), strict=True):
            pca = PCA(1).fit(table)
            share = number(pca.explained_variance_ratio_[0], ".1%")
            _loading_bars(
                panel, local(PC1_HOLDS.format(how=title, share=share)), pca.components_[0]
            )
        return panels[0].figure

    slider(draw, PRICE_UNITS, start=1, label=PRICE_UNIT)


def _loading_panels(names: list[str]) -> Any:
    margins = {"left": 0.16, "right": 0.98, "bottom": 0.15, "top": 0.9, "wspace": 0.06}
    panels = quick_panels(10, 3.2, columns=2, sharey=True, gridspec_kw=margins)
    for panel in panels:
        panel.set_yticks(range(len(names)), names)
        panel.set(xlabel=local(PC1_LOADING), xlim=(-0.1, 1.16), xticks=(0, 0.5, 1))
        panel.grid(False, axis="y")
    panels[0].invert_yaxis()
    return panels


def _loading_bars(panel: Axes, title: str, axis: Array) -> None:
    panel.barh(range(len(axis)), axis, color=BLUE)
    for row, loading in enumerate(axis):
        panel.text(max(loading, 0) + 0.01, row, number(loading, "z.3f"), va="center")
    panel.title.set_text(title)


def _feature_names() -> list[str]:
    return [term(name) for name in FEATURES]


def _component_names(count: int) -> list[str]:
    return [f"PC{j}" for j in range(1, count + 1)]
