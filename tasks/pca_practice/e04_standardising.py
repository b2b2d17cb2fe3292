"""Standardise the columns."""

import numpy as np

from pcacourse.tasks.model import Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import centred, standardised
from .inputs import CENTRED, NARROW, SMALL, random_tables


def standardize(X: Array) -> Array:
    return standardised(X)


task = Exercise(
    name="standardize_check",
    title=Text(
        "Exercise 4, standardising", "Вправа 4, стандартизація", "Упражнение 4, стандартизация"
    ),
    reference=standardize,
    form=(
        Part(
            2,
            variable="Z",
            size="n × p",
            content=Text(
                "one value for each entry of `X`",
                "по одному числу на кожен елемент `X`",
                "по одному числу на каждый элемент `X`",
            ),
        ),
    ),
    public=[(SMALL,), (NARROW,), (np.array([[3, 10], [8, 70], [4, 20], [9, 50]]),)],
    hidden=random_tables,
    forbidden=["StandardScaler", "scale", "zscore"],
    hints=[
        Text(
            "Every column has its own mean and its own standard deviation.",
            "У кожного стовпця своє середнє і своє стандартне відхилення.",
            "У каждого столбца своё среднее и своё стандартное отклонение.",
        ),
        Text(
            "With `axis=0`, `mean` and `std` give one number for each column, and NumPy applies "
            "them to every row. No loop is needed.",
            "З `axis=0` методи `mean` і `std` дають по числу на стовпець, а NumPy сам застосує ці "
            "числа до кожного рядка. Цикл не потрібен.",
            "С `axis=0` методы `mean` и `std` дают по числу на столбец, а NumPy сам применит эти "
            "числа к каждой строке. Цикл не нужен.",
        ),
    ],
)

task.step(
    "X_c",
    CENTRED,
    centred,
)
task.property(
    "means_not_zero",
    "Z.mean(axis=0)",
    Text(
        "The column means are {got}, not 0. Subtract each column's own mean, and do so before "
        "dividing.",
        "Середні стовпців дорівнюють {got}, а не 0. Від кожного стовпця треба відняти його "
        "власне середнє, і то перед діленням.",
        "Средние столбцов равны {got}, а не 0. Из каждого столбца нужно вычесть его собственное "
        "среднее, причём до деления.",
    ),
)
task.property(
    "deviations_not_one",
    "Z.std(axis=0)",
    Text(
        "The columns are centred, but their standard deviations are {got}, not 1. Divide each "
        "column by its own standard deviation.",
        "Стовпці центровано, але їхні стандартні відхилення дорівнюють {got}, а не 1. Кожен "
        "стовпець треба поділити на його власне стандартне відхилення.",
        "Столбцы центрированы, но их стандартные отклонения равны {got}, а не 1. Каждый столбец "
        "нужно разделить на его собственное стандартное отклонение.",
    ),
)
task.property(
    "columns_distorted",
    "[np.corrcoef(x, z)[0, 1] for x, z in zip(X.T, Z.T)]",
    Text(
        "Standardising only shifts and stretches a column, so its correlation with the original "
        "is 1. Yours are {got}.",
        "Стандартизація лише зсуває й розтягує стовпець, тож його кореляція з початковим "
        "дорівнює 1. У тебе: {got}.",
        "Стандартизация только сдвигает и растягивает столбец, так что его корреляция с исходным "
        "равна 1. У вас: {got}.",
    ),
)


@task.mistake(
    Text(
        "The standard deviation has the divisor n − 1, but the exercise asks for n, as in "
        "`StandardScaler`. Look at `ddof`: it is 1 by default in pandas, and 0 in NumPy.",
        "Стандартне відхилення пораховано з дільником n − 1, а потрібен n, як у `StandardScaler`. "
        "Перевір `ddof`: у pandas він типово дорівнює 1, а в NumPy — 0.",
        "Стандартное отклонение посчитано с делителем n − 1, а нужен n, как в `StandardScaler`. "
        "Проверьте `ddof`: в pandas он по умолчанию равен 1, а в NumPy — 0.",
    )
)
def sample_deviation(X: Array) -> Array:
    return standardised(X, ddof=1)


@task.mistake(
    Text(
        "The columns are divided by the variance, so their spreads still differ. Divide by its "
        "square root, the standard deviation.",
        "Стовпці поділено на дисперсію, тому розкид у них і далі різний. Ділити треба на корінь "
        "із неї — стандартне відхилення.",
        "Столбцы разделены на дисперсию, поэтому разброс у них по-прежнему разный. Делить нужно "
        "на корень из неё — стандартное отклонение.",
    )
)
def divided_by_variance(X: Array) -> Array:
    return centred(X) / X.var(axis=0)


@task.mistake(
    Text(
        "The columns are scaled, but their means are not zero. Subtract the mean before dividing.",
        "Масштаб вирівняно, але середні стовпців не нульові. Перед діленням відніми середнє.",
        "Масштаб выровнен, но средние столбцов не нулевые. Перед делением вычтите среднее.",
    )
)
def not_centred(X: Array) -> Array:
    return X / X.std(axis=0)


@task.mistake(
    Text(
        "The columns are centred, but each is still in its own units. Divide by the standard "
        "deviation too.",
        "Стовпці центровано, але кожен досі у своїх одиницях. Ще треба поділити на стандартне "
        "відхилення.",
        "Столбцы центрированы, но каждый всё ещё в своих единицах. Нужно ещё разделить на "
        "стандартное отклонение.",
    )
)
def only_centred(X: Array) -> Array:
    return centred(X)


@task.mistake(
    Text(
        "The mean and standard deviation are taken along rows or over the whole table, which "
        "mixes hryvnias with years. Take them for each column: `axis=0`.",
        "Середнє й відхилення взято вздовж рядків або по всій таблиці, тобто гривні змішано з "
        "роками. Рахуй їх для кожного стовпця: `axis=0`.",
        "Среднее и отклонение вычислены по строкам или по всей таблице, то есть гривны смешаны с "
        "годами. Считайте их для каждого столбца: `axis=0`.",
    ),
    variants=[{"axis": 1}, {"axis": None}],
)
def wrong_axis(X: Array, axis: int | None) -> Array:
    return (X - X.mean(axis, keepdims=True)) / X.std(axis, keepdims=True)
