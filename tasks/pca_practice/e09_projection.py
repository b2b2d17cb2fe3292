"""Coordinates of points on given axes."""

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import axes, centred, standardised
from .inputs import CENTRED, NARROW, SMALL, random_table


def project(X: Array, W: Array) -> Array:
    return centred(X) @ W


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    line, space = random_table(rng, 7, 2), random_table(rng, 9, 4)
    return [(line, axes(line)[:, :1]), (space, axes(space))]


task = Exercise(
    name="projection_check",
    title=Text("Exercise 9, projections", "Вправа 9, проєкції", "Упражнение 9, проекции"),
    reference=project,
    form=(
        Part(
            2,
            variable="T",
            size="n × k",
            content=Text(
                "the scores: a row for each row of `X`, and a column for each axis in `W`",
                "координати, по рядку на кожен рядок `X` і по стовпцю на кожну вісь із `W`",
                "координаты, по строке на каждую строку `X` и по столбцу на каждую ось из `W`",
            ),
        ),
    ),
    public=[
        (SMALL, np.array([[0.6, 0], [0.8, 0], [0, 1]])),
        (SMALL[:3, :2], np.array([[0.6, -0.8], [0.8, 0.6]])),
        (NARROW, np.array([[0.28], [0.96]])),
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

task.step(
    "X_c",
    CENTRED,
    lambda X, W: centred(X),
)
task.property(
    "scores_not_centred",
    "T.mean(axis=0)",
    Text(
        "The scores of centred rows have mean 0 on every axis, but yours have {got}. Subtract "
        "each column's own mean before you multiply.",
        "Координати центрованих рядків мають на кожній осі середнє 0, а в тебе — {got}. Перед "
        "множенням відніми від кожного стовпця його власне середнє.",
        "У координат центрированных строк на каждой оси среднее 0, а у вас — {got}. Перед "
        "умножением вычтите из каждого столбца его собственное среднее.",
    ),
)
task.property(
    "not_dot_products",
    "differ(T.T, right_T.T)",
    Text(
        "The centred row {X_c[got[0]]} has the dot products {right_T[got[0]]} with the columns "
        "of `W`, and your scores for it are {T[got[0]]}. Multiply by `W` as it is, with `@`.",
        "Скалярні добутки центрованого рядка {X_c[got[0]]} на стовпці `W` дорівнюють "
        "{right_T[got[0]]}, а твої координати для нього — {T[got[0]]}. Множ саме на `W`, через "
        "`@`.",
        "Скалярные произведения центрированной строки {X_c[got[0]]} на столбцы `W` равны "
        "{right_T[got[0]]}, а ваши координаты для неё — {T[got[0]]}. Умножайте именно на `W`, "
        "через `@`.",
    ),
)


@task.mistake(
    Text(
        "The points are not centred, so every score is shifted: their mean must be zero. "
        "Subtract the column means first.",
        "Точки не центровано, тому всі координати зсунуто: їхнє середнє має бути нулем. Спершу "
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
        "Точки ще й масштабовано, а це змінює форму хмари. Тут їх треба лише центрувати.",
        "Точки ещё и масштабированы, а это меняет форму облака. Здесь их нужно только "
        "центрировать.",
    )
)
def scaled_too(X: Array, W: Array) -> Array:
    return standardised(X) @ W
