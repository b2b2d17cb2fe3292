"""Figures of the real tables that come with scikit-learn."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt

from pcalab.figures.charts import Chart
from pcalab.figures.style import GREY, INK, new_figure, number, show
from pcalab.forms import Array
from pcalab.text import Text, local

SPECIES = (
    Text("Iris setosa", "ірис щетинистий", "ирис щетинистый"),
    Text("Iris versicolor", "ірис різнобарвний", "ирис разноцветный"),
    Text("Iris virginica", "ірис віргінський", "ирис виргинский"),
)
IRISES = Text(
    "The irises on the first two principal components",
    "Іриси на площині головних компонент",
    "Ирисы в плоскости главных компонент",
)

WINES = Text("Wines and their features", "Вина та їхні ознаки", "Вина и их признаки")
CULTIVAR = Text("cultivar {number}", "сорт {number}", "сорт {number}")
LOADINGS = Text("Loadings", "Навантаження", "Нагрузки")
WINE_FEATURES = (
    Text("alcohol", "спирт", "спирт"),
    Text("malic acid", "яблучна кислота", "яблочная кислота"),
    Text("ash", "зола", "зола"),
    Text("alkalinity of ash", "лужність золи", "щёлочность золы"),
    Text("magnesium", "магній", "магний"),
    Text("total phenols", "загальні феноли", "все фенолы"),
    Text("flavonoids", "флавоноїди", "флавоноиды"),
    Text("non-flavonoid phenols", "нефлавоноїдні феноли", "нефлавоноидные фенолы"),
    Text("proanthocyanidins", "проантоціанідини", "проантоцианидины"),
    Text("colour intensity", "насиченість кольору", "насыщенность цвета"),
    Text("hue", "відтінок", "оттенок"),
    Text("absorbance 280/315 nm", "поглинання 280/315 нм", "поглощение 280/315 нм"),
    Text("proline", "пролін", "пролин"),
)
ARROW_SCALE = 8  # loadings are at most 1, and would be lost among the scores

ACCURACY = Text(
    "Accuracy on held-out rows", "Точність на відкладених рядках", "Точность на отложенных строках"
)
COMPONENT_COUNT = Text("number of components k", "кількість компонент k", "число компонент k")
SHARE_RIGHT = Text(
    "share of correct diagnoses", "частка правильних діагнозів", "доля верных ответов"
)
TRAINING_ROWS = Text(
    "training rows: {size}", "навчальних рядків: {size}", "обучающих строк: {size}"
)


def iris_components(coordinates: Array, species: Array) -> None:
    by_species(coordinates, species, IRISES, "PC1", "PC2")


def by_species(points: Array, species: Array, title: Text, xlabel: str, ylabel: str) -> None:
    chart = Chart(points[:, 0], points[:, 1], local(title), xlabel, ylabel)
    chart.classes(points, species, [local(name) for name in SPECIES])
    show(chart.picture())


def wine_biplot(scores: Array, axes: Array, cultivars: Array) -> None:
    """The wines as points and the features as numbered arrows, beside a table of the loadings."""
    figure, (panel, table) = new_figure(9.8, 5, columns=2, width_ratios=[4, 3])
    figure.subplots_adjust(wspace=0.05)
    for index, marker in enumerate("os^"):
        label = local(CULTIVAR.format(number=index + 1))
        panel.plot(*scores[cultivars == index].T, marker, markersize=4, alpha=0.55, label=label)
    panel.set(title=local(WINES), xlabel="PC1", ylabel="PC2", aspect="equal", ylim=(-4.2, 5))
    panel.legend(loc="lower left", fontsize=9)
    rows = [(local(LOADINGS), "PC1", "PC2")]
    for index, (name, loadings) in enumerate(zip(WINE_FEATURES, axes.T, strict=True), start=1):
        x, y = tip = ARROW_SCALE * loadings
        panel.arrow(0, 0, x, y, color=INK, lw=0.6, head_width=0.1, length_includes_head=True)
        beyond = tip * (1 + 0.25 / (x**2 + y**2) ** 0.5)
        panel.text(*beyond, str(index), ha="center", va="center", weight="bold", zorder=4)
        first, second = (number(loading, "z.2f") for loading in loadings)
        rows.append((f"{index}. {local(name)}", first, second))
    table.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    table.axis("off")
    table.axhline(0.5, color=GREY, lw=0.8)
    for line, row in enumerate(rows):
        for text, x, side in zip(row, (0, 0.85, 1), ("left", "right", "right"), strict=True):
            table.text(x, line, text, ha=side, va="center", fontsize=9)
    plt.show()


def accuracy_curves(counts: Sequence[int], curves: Mapping[int, Sequence[float]]) -> None:
    """A classifier's accuracy against k, with a curve for each number of training rows."""
    _, panel = new_figure(6.4, 3.4)
    for (size, curve), marker in zip(curves.items(), "os", strict=True):
        panel.plot(counts, curve, marker=marker, label=local(TRAINING_ROWS.format(size=size)))
    panel.set(title=local(ACCURACY), xlabel=local(COMPONENT_COUNT), ylabel=local(SHARE_RIGHT))
    panel.legend(loc="lower left")
    plt.show()
