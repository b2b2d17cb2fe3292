"""Homework, level 1: plot the cumulative share."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.probes import cumulative_plot
from pcalab.text import Text

from .e10_counting import count_components
from .inputs import clear_threshold


def plot_cumulative(
    shares: Array,
    threshold: float,
    *,
    curve: Any = np.cumsum,
    first_x: int = 1,
    style: str = "--",
    label_shift: int | None = 0,
) -> Figure:
    """The right plot. Each option is a place where students go wrong."""
    figure = Figure()
    panel = figure.add_subplot()
    panel.plot(np.arange(len(shares)) + first_x, curve(shares))
    panel.plot([1, len(shares)], [threshold, threshold], style)
    if label_shift is not None:
        count = count_components(shares, threshold) + label_shift
        panel.text(count, threshold, str(count))
    return figure


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    eigenvalues = np.sort(rng.uniform(1, 9, rng.integers(6, 10)))[::-1]
    return [(eigenvalues / eigenvalues.sum(), clear_threshold(rng, eigenvalues))]


task = Exercise(
    name="cumulative_check",
    title=Text(
        "Homework 1, cumulative share",
        "Домашнє завдання 1, накопичена частка",
        "Домашнее задание 1, накопленная доля",
    ),
    reference=plot_cumulative,
    probe=cumulative_plot,
    form=(
        Part(1, name=Text("x of the curve", "абсциси точок кривої", "абсциссы точек кривой")),
        Part(1, name=Text("y of the curve", "ординати точок кривої", "ординаты точек кривой")),
        Part(
            0, name=Text("height of the dashes", "висота штрихової лінії", "высота штриховой линии")
        ),
        Part(0, "whole", name=Text("number in the label", "число в підписі", "число в подписи")),
    ),
    public=[(np.array([0.45, 0.25, 0.15, 0.1, 0.05]), 0.8)],
    hidden=_hidden,
    hints=[
        Text(
            "The x values are 1, 2, …, p, and `np.cumsum` gives the y values. The crossing is "
            "found as in exercise 10.",
            "На осі x відклади 1, 2, …, p, а значення y дасть `np.cumsum`. Потрібну точку шукай "
            "так само, як у вправі 10.",
            "По оси x отложите 1, 2, …, p, а значения y даст `np.cumsum`. Точку пересечения ищите "
            "так же, как в упражнении 10.",
        ),
        Text(
            "`plt.plot` draws the curve, `plt.axhline` with `linestyle` the threshold, and "
            "`plt.annotate` the label.",
            "Криву малює `plt.plot`, поріг — `plt.axhline` із параметром `linestyle`, підпис — "
            "`plt.annotate`.",
            "Кривую рисует `plt.plot`, порог — `plt.axhline` с параметром `linestyle`, подпись — "
            "`plt.annotate`.",
        ),
    ],
)


@task.mistake(
    Text(
        "No curve with one point for each component was found. Draw it with Matplotlib inside the "
        "function, from the argument `shares`.",
        "Не знайдено кривої, де на кожну компоненту припадає одна точка. Намалюй її засобами "
        "Matplotlib усередині функції, за аргументом `shares`.",
        "Не найдена кривая, где на каждую компоненту приходится одна точка. Нарисуйте её "
        "средствами Matplotlib внутри функции, по аргументу `shares`.",
    )
)
def no_curve(shares: Array, threshold: float) -> None:
    return None


@task.mistake(
    Text(
        "The curve shows single shares, which cannot be held against the threshold. Accumulate "
        "them: it must rise to 1.",
        "На кривій окремі частки, а з порогом порівнюють їхню суму. Накопич їх: крива має "
        "зростати до 1.",
        "На кривой отдельные доли, а с порогом сравнивают их сумму. Нужны накопленные суммы: "
        "кривая должна "
        "расти до 1.",
    )
)
def not_accumulated(shares: Array, threshold: float) -> Figure:
    return plot_cumulative(shares, threshold, curve=np.asarray)


@task.mistake(
    Text(
        "The curve starts at x = 0, so it shows one component fewer than it should. Pass the x "
        "values 1, 2, …, p.",
        "Крива починається з x = 0, тож графік показує на одну компоненту менше, ніж насправді. "
        "Передай значення x явно: 1, 2, …, p.",
        "Кривая начинается с x = 0, и график показывает на одну компоненту меньше, чем на самом "
        "деле. Передайте значения x явно: 1, 2, …, p.",
    ),
    variants=[{"label_shift": 0}, {"label_shift": -1}],
)
def counted_from_zero(shares: Array, threshold: float, label_shift: int) -> Figure:
    return plot_cumulative(shares, threshold, first_x=0, label_shift=label_shift)


@task.mistake(
    Text(
        "There is no horizontal dashed line, so the threshold cannot be told from the data. Draw "
        'it with `linestyle="--"`.',
        "Немає горизонтальної штрихової лінії, тож поріг не відрізнити від даних. Намалюй її з "
        '`linestyle="--"`.',
        "Нет горизонтальной штриховой линии, и порог не отличить от данных. Нарисуйте её с "
        '`linestyle="--"`.',
    )
)
def no_dashed_line(shares: Array, threshold: float) -> Figure:
    return plot_cumulative(shares, threshold, style="-")


@task.mistake(
    Text(
        "The crossing is not labelled, so the reader has to guess the answer. Write the number of "
        "components, in digits, with `annotate` or `text`.",
        "Першу точку, яка досягає порога, не підписано, і відповідь доводиться вгадувати. Напиши "
        "біля неї цифрами кількість компонент за допомогою `annotate` або `text`.",
        "Точка пересечения не подписана, и ответ приходится угадывать. Напишите возле неё цифрами "
        "число компонент с помощью `annotate` или `text`.",
    )
)
def no_label(shares: Array, threshold: float) -> Figure:
    return plot_cumulative(shares, threshold, label_shift=None)


@task.mistake(
    Text(
        "The label names one component too few: that point is still below the line. An index "
        "starts at 0, so add 1.",
        "У підписі на одну компоненту менше, ніж треба: ця точка ще лежить під лінією. Індекс "
        "починається з 0, тож додай 1.",
        "В подписи на одну компоненту меньше, чем нужно: эта точка ещё лежит под линией. Индекс "
        "начинается с 0, так что прибавьте 1.",
    )
)
def index_in_label(shares: Array, threshold: float) -> Figure:
    return plot_cumulative(shares, threshold, label_shift=-1)
