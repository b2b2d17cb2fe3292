"""The adverts themselves: their correlations, their map, and where the frauds lie."""

from typing import Any

import numpy as np
import pandas as pd

from pcalab.figures.practice.panels import heatmap
from pcalab.figures.practice.plane import CATALOGUE_PRICE
from pcalab.figures.style import BLUE, GREEN, ORANGE, RED, new_figure, number, quick_panels
from pcalab.forms import Array
from pcalab.phones import CATALOGUE, FAMILY, FRAUD, TYPICAL, term
from pcalab.text import Text, local

CLASSES = (
    (0, Text("honest", "чесні", "честные"), BLUE, "o"),
    (1, Text("fraudulent", "шахрайські", "мошеннические"), RED, "x"),
)
FAMILY_LOOKS = ((BLUE, "o"), (ORANGE, "s"), (GREEN, "^"))

CORRELATIONS = Text("Correlations of the features", "Кореляції ознак", "Корреляции признаков")
ONE_DIRECTION = Text(
    "Two features, one direction", "Дві ознаки, а напрямок один", "Два признака, одно направление"
)
TYPICAL_PRICE = Text(
    "typical price, thousand UAH", "типова ціна, тис. грн", "типичная цена, тыс. грн"
)
BY_FAMILY = Text("By phone family", "За серією телефона", "По серии телефона")
BY_FRAUD = Text("By fraud label", "За міткою шахрайства", "По метке мошенничества")
BOTH_TAILS = Text(
    "Frauds lie in both tails", "Шахраї — в обох хвостах", "Мошенники — в обоих хвостах"
)
RELATIVE_PRICE = Text(
    "relative price: price / typical price (log scale)",
    "відносна ціна: ціна / типова (логарифмічна шкала)",
    "относительная цена: цена / типичная (логарифмическая шкала)",
)
ADVERTS = Text("number of adverts", "кількість оголошень", "число объявлений")


def correlations(features: pd.DataFrame) -> None:
    """The correlation matrix, beside the pair that nearly coincides."""
    _, (matrix, pair) = new_figure(10, 4.3, columns=2, width_ratios=(5, 4), layout="constrained")
    names = list(features.columns)
    heatmap(matrix, features.corr().to_numpy(), names)
    matrix.set_xticks(range(len(names)), names, rotation=35, ha="right")
    matrix.set_title(local(CORRELATIONS))
    pair.scatter(features[term(CATALOGUE)] / 1000, features[term(TYPICAL)] / 1000, s=22)
    pair.set(title=local(ONE_DIRECTION), xlabel=local(CATALOGUE_PRICE), ylabel=local(TYPICAL_PRICE))


def two_components(scores: Array, board: pd.DataFrame) -> None:
    """The board on PC1 and PC2, coloured by family and then by fraud."""
    panels = quick_panels(
        11.5, 4.5, columns=2, sharex=True, sharey=True, gridspec_kw={"wspace": 0.04}
    )
    family, fraud = board[term(FAMILY)].to_numpy(), board[term(FRAUD)].to_numpy()
    families = zip(np.unique(family), FAMILY_LOOKS, strict=True)
    colourings: tuple[tuple[Text, list[Any]], ...] = (
        (BY_FAMILY, [(family == name, name, *look) for name, look in families]),
        (BY_FRAUD, [(fraud == value, local(name), *look) for value, name, *look in CLASSES]),
    )
    for panel, (title, groups) in zip(panels, colourings, strict=True):
        for rows, label, colour, marker in groups:
            alpha = 0.9 if colour == RED else 0.45  # frauds are few
            points = scores[rows, :2]
            panel.scatter(*points.T, s=14, color=colour, marker=marker, alpha=alpha, label=label)
        panel.set(title=local(title), xlabel="PC1", ylabel="PC2")
        panel.locator_params(nbins=7)
        panel.legend(loc="upper left", markerscale=1.6)
        panel.label_outer()


def two_tails(ratios: Array, fraud: Array) -> None:
    """Price over typical price, for honest adverts and for frauds."""
    _, panel = new_figure(7.5, 3.5, layout="constrained")
    bins = np.geomspace(ratios.min(), ratios.max(), 60)
    for value, name, colour, _ in CLASSES:
        panel.hist(ratios[fraud == value], bins, color=colour, alpha=0.75, label=local(name))
    ticks = (0.1, 0.3, 1, 3, 10)
    panel.set_xscale("log")
    panel.set_xticks(ticks, [number(tick, "g") for tick in ticks])
    panel.set(title=local(BOTH_TAILS), xlabel=local(RELATIVE_PRICE), ylabel=local(ADVERTS))
    panel.legend()
