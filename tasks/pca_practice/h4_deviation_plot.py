"""Homework, level 3: plot that component against the deviation."""

import numpy as np
from matplotlib.figure import Figure

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.probes import two_class_scatter
from pcalab.text import Text


def plot_deviation(deviation: Array, component: Array, fraud: Array) -> Figure:
    figure = Figure()
    figure.add_subplot().scatter(deviation, component, c=fraud)
    return figure


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    rows = int(rng.integers(8, 14))
    return [(*rng.normal(size=(2, rows)), rng.permutation(np.arange(rows) < 3).astype(int))]


task = Exercise(
    name="deviation_plot_check",
    title=Text(
        "Homework 3b, its plot",
        "Домашнє завдання 3б, графік компоненти",
        "Домашнее задание 3б, график компоненты",
    ),
    reference=plot_deviation,
    probe=two_class_scatter,
    form=(
        Part(1, name=Text("x of the points", "абсциси точок", "абсциссы точек")),
        Part(1, name=Text("y of the points", "ординати точок", "ординаты точек")),
        Part(1, "whole", name=Text("colours of the points", "кольори точок", "цвета точек")),
    ),
    public=[
        (
            np.array([-1.2, -0.1, 0, 0.2, 1.1]),
            np.array([-0.9, 0.1, -0.2, 0.3, 1]),
            np.array([1, 0, 0, 0, 1]),
        )
    ],
    hidden=_hidden,
    hints=[
        Text(
            "Call `plt.scatter` twice, for honest adverts and for frauds: each call takes a new "
            "colour.",
            "Виклич `plt.scatter` двічі, для чесних оголошень і для шахрайських: кожен виклик "
            "отримає свій колір.",
            "Вызовите `plt.scatter` дважды, для честных объявлений и для мошеннических: каждый "
            "вызов получит свой цвет.",
        ),
        Text(
            "`fraud` holds numbers, not booleans, so the masks are `fraud == 0` and `fraud == 1`.",
            "У `fraud` записано числа, а не логічні значення, тому маски такі: `fraud == 0` і "
            "`fraud == 1`.",
            "В `fraud` записаны числа, а не логические значения, поэтому маски такие: `fraud == "
            "0` и `fraud == 1`.",
        ),
    ],
)


@task.mistake(
    Text(
        "No points were found. Draw a scatter plot with Matplotlib inside the function.",
        "На рисунку не знайдено точок. Побудуй діаграму розсіювання засобами Matplotlib усередині "
        "функції.",
        "На рисунке не найдено точек. Постройте диаграмму рассеяния средствами Matplotlib внутри "
        "функции.",
    )
)
def no_points(deviation: Array, component: Array, fraud: Array) -> None:
    return None


@task.mistake(
    Text(
        "The axes have changed places. The deviation goes along x, and the component along y.",
        "Осі помінялися місцями. По горизонталі має бути відхилення ціни, по вертикалі — "
        "компонента.",
        "Оси поменялись местами. По горизонтали должно быть отклонение цены, по вертикали — "
        "компонента.",
    )
)
def axes_swapped(deviation: Array, component: Array, fraud: Array) -> Figure:
    return plot_deviation(component, deviation, fraud)


@task.mistake(
    Text(
        "All points look alike, so the frauds cannot be seen. Colour them by `fraud`.",
        "Усі точки однакові, тож шахраїв не видно. Розфарбуй їх за значенням `fraud`.",
        "Все точки одинаковые, и мошенников не видно. Раскрасьте их по значению `fraud`.",
    )
)
def one_colour(deviation: Array, component: Array, fraud: Array) -> Figure:
    return plot_deviation(deviation, component, np.zeros_like(fraud))


@task.mistake(
    Text(
        "The plot shows the component's absolute value, which folds the two tails into one. Keep "
        "its sign.",
        "На графіку модуль компоненти, тому обидва хвости опинилися з одного боку. Залиш її знак.",
        "На графике модуль компоненты, поэтому оба хвоста оказались с одной стороны. "
        "Сохраните её знак.",
    )
)
def absolute_scores(deviation: Array, component: Array, fraud: Array) -> Figure:
    return plot_deviation(deviation, np.abs(component), fraud)


@task.mistake(
    Text(
        "Only a few points are drawn: `fraud` holds numbers, so in brackets it picks rows by "
        "position. The masks are `fraud == 0` and `fraud == 1`.",
        "Намальовано лише кілька точок: у `fraud` записано числа, тож у квадратних дужках вони "
        "діють як індекси. Потрібні маски `fraud == 0` і `fraud == 1`.",
        "Нарисовано лишь несколько точек: в `fraud` записаны числа, и в квадратных скобках они "
        "работают как индексы. Нужны маски `fraud == 0` и `fraud == 1`.",
    )
)
def labels_as_indices(deviation: Array, component: Array, fraud: Array) -> Figure:
    rows = np.concatenate([~fraud, fraud])
    return plot_deviation(deviation[rows], component[rows], np.repeat([0, 1], len(fraud)))
