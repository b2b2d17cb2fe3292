"""Coordinates of points on given axes."""

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import axes, centred, standardised
from .inputs import SMALL, random_table


def project(X: Array, W: Array) -> Array:
    return centred(X) @ W


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    line, space = random_table(rng, 7, 2), random_table(rng, 9, 4)
    return [(line, axes(line)[:, :1]), (space, axes(space))]


task = Exercise(
    name="projection_check",
    title=Text("Exercise 9, projections", "Вправа 9, проєкції", "Упражнение 9, проекции"),
    reference=project,
    form=(Part(2),),
    public=[
        (SMALL, np.array([[0.6, 0], [0.8, 0], [0, 1]])),
        (SMALL[:3, :2], np.array([[0.6, -0.8], [0.8, 0.6]])),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "The axes pass through the centre of the cloud, so move the origin there first.",
            "Осі проходять через центр хмари, тож спершу перенеси туди початок координат.",
            "Оси проходят через центр облака, так что сначала перенесите туда начало координат.",
        ),
        Text(
            "One matrix product gives every row's dot product with every axis: (n × p) times (p × "
            "k).",
            "Щоб отримати скалярні добутки всіх рядків на всі осі, досить перемножити дві "
            "матриці: (n × p) на (p × k).",
            "Скалярные произведения всех строк со всеми осями даёт одно умножение матриц: (n × p) "
            "на (p × k).",
        ),
    ],
)


@task.mistake(
    Text(
        "The points are not centred, so every coordinate is shifted: their mean must be zero. "
        "Subtract the column means first.",
        "Точки не відцентровано, тому всі координати зсунуто: їхнє середнє має бути нулем. Спершу "
        "відніми середні стовпців.",
        "Точки не центрированы, поэтому все координаты сдвинуты: "
        "их среднее должно быть равно нулю. "
        "Сначала вычтите средние столбцов.",
    )
)
def not_centred(X: Array, W: Array) -> Array:
    return X @ W


@task.mistake(
    Text(
        "One mean of the whole table was subtracted, which is not the centre of the cloud. Each "
        "column has its own: `axis=0`.",
        "Віднято одне середнє всієї таблиці, а це не центр хмари. У кожного стовпця середнє своє: "
        "`axis=0`.",
        "Вычтено одно среднее всей таблицы, а это не центр облака. У каждого столбца среднее "
        "своё: `axis=0`.",
    )
)
def one_mean_for_all(X: Array, W: Array) -> Array:
    return (X - X.mean()) @ W


@task.mistake(
    Text(
        "The points were scaled as well, which changes the cloud's shape. Here they are only "
        "centred.",
        "Точки ще й масштабовано, а це змінює форму хмари. Тут їх треба лише відцентрувати.",
        "Точки ещё и масштабированы, а это меняет форму облака. Здесь их нужно только "
        "центрировать.",
    )
)
def scaled_too(X: Array, W: Array) -> Array:
    return standardised(X) @ W
