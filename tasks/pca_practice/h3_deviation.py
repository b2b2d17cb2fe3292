"""Homework, level 3: find the component that follows the price's deviation from the typical."""

from functools import partial

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.phones import CATALOGUE, CONDITION, MEMORY, PRICE, TYPICAL, YEAR
from pcalab.text import Text

from ..algebra import projections, spectrum, standardised
from .inputs import well_separated

MONEY = (PRICE, TYPICAL, CATALOGUE)

Found = tuple[int, Array]


def deviation_component(table: pd.DataFrame, ddof: int = 0) -> Found:
    return _found(table, standardised(_logged(table), ddof=ddof))


def _logged(table: pd.DataFrame) -> Array:
    X = table.to_numpy(float)
    return np.where(table.columns.isin(MONEY), np.log(X), X)


def _strengths(table: pd.DataFrame, T: Array) -> Array:
    deviation = np.log(table[PRICE].to_numpy() / table[TYPICAL].to_numpy())
    return np.abs(np.corrcoef(deviation, T.T)[0, 1:])


def _found(table: pd.DataFrame, X: Array) -> Found:
    T = projections(X)
    return int(_strengths(table, T).argmax()) + 1, T


def _case(rng: np.random.Generator, rows: int, others: list[str]) -> Arguments:
    while True:
        money = rng.lognormal(8.5, 0.6, (rows, 1)) * rng.lognormal(0, [0.5, 0.2, 0.2], (rows, 3))
        X = np.hstack([money.round(-1), rng.integers(1, 9, (rows, len(others)))])
        table = pd.DataFrame(X, columns=[*MONEY, *others])
        Z = standardised(_logged(table))
        second, first = np.sort(_strengths(table, projections(Z)))[-2:]
        if well_separated(spectrum(Z)) and first - second > 0.05:
            return (table,)


def _small(*columns: list[int]) -> Arguments:
    return (pd.DataFrame(dict(zip([*MONEY, CONDITION], columns, strict=True)), dtype=float),)


task = Exercise(
    name="deviation_check",
    title=Text(
        "Homework 3a, the deviation component",
        "Домашнє завдання 3а, компонента відхилення ціни",
        "Домашнее задание 3а, компонента отклонения цены",
    ),
    reference=deviation_component,
    also_right=[partial(deviation_component, ddof=1)],
    form=(
        Part(0, "whole", name=Text("component's number", "номер компоненти", "номер компоненты")),
        Part(
            2, match="sign", name=Text("matrix of scores", "матриця координат", "матрица координат")
        ),
    ),
    # The wanted component falls as the price rises in one table, and rises in the other.
    public=[
        _small(
            [5500, 2900, 2100, 7800, 8700, 3100],
            [6000, 1900, 3000, 8400, 6500, 3800],
            [6100, 1800, 1500, 6300, 8800, 4300],
            [4, 3, 4, 1, 4, 4],
        ),
        _small(
            [10600, 4300, 5900, 16900, 2600, 5300],
            [4300, 4000, 4400, 14500, 2500, 4700],
            [4400, 5800, 4900, 17200, 2300, 4200],
            [4, 1, 3, 4, 2, 1],
        ),
    ],
    hidden=lambda rng: [_case(rng, 12, [MEMORY]), _case(rng, 16, [YEAR, CONDITION])],
    hints=[
        Text(
            "Work on a copy of the table. Take logarithms of the three money columns, then "
            "standardise, then run PCA with all components.",
            "Працюй із копією таблиці. Прологарифмуй три грошові стовпці, потім стандартизуй, "
            "потім виконай PCA з усіма компонентами.",
            "Работайте с копией таблицы. Прологарифмируйте три денежных столбца, затем "
            "стандартизуйте, затем выполните PCA со всеми компонентами.",
        ),
        Text(
            "Compute the deviation from the original prices. `np.corrcoef(u, v)[0, 1]` correlates "
            "it with one column of scores; compare absolute values.",
            "Відхилення рахуй за початковими цінами. Його кореляцію з одним стовпцем координат "
            "дає `np.corrcoef(u, v)[0, 1]`; порівнюй модулі.",
            "Отклонение считайте по исходным ценам. Его корреляцию с одним столбцом координат "
            "даёт `np.corrcoef(u, v)[0, 1]`; сравнивайте модули.",
        ),
    ],
)


@task.mistake(
    Text(
        "The scores are right, but the number is one too small. Components are numbered from 1, "
        "and columns from 0.",
        "Координати правильні, а номер на одиницю менший. Компоненти нумеруємо з 1, а стовпці — з "
        "0.",
        "Координаты верные, а номер на единицу меньше. Компоненты нумеруются с 1, а столбцы — с 0.",
    )
)
def numbered_from_zero(table: pd.DataFrame) -> Found:
    number, T = deviation_component(table)
    return number - 1, T


@task.mistake(
    Text(
        "The scores are right, but another component was chosen. An axis's sign is arbitrary, so "
        "compare absolute correlations with log(price / typical).",
        "Координати правильні, але вибрано іншу компоненту. Знак осі довільний, тож порівнюй "
        "модулі кореляцій із логарифмом відношення ціни до типової.",
        "Координаты верные, но выбрана другая компонента. Знак оси произволен, поэтому "
        "сравнивайте модули корреляций с логарифмом отношения цены к типичной.",
    ),
    variants=[{"number": number} for number in range(1, 5)],
)
def another_component(table: pd.DataFrame, number: int) -> Found:
    return number, deviation_component(table)[1]


@task.mistake(
    Text(
        "No logarithms were taken, so a ratio of prices has not become a difference, and PCA "
        "cannot see it. Take them before standardising.",
        "Ціни не прологарифмовано, тож їхнє відношення не стало різницею, і PCA його не бачить. "
        "Візьми логарифми перед стандартизацією.",
        "Цены не прологарифмированы, их отношение не стало разностью, и PCA его не видит. "
        "Возьмите логарифмы перед стандартизацией.",
    )
)
def no_logarithms(table: pd.DataFrame) -> Found:
    return _found(table, standardised(table.to_numpy()))


@task.mistake(
    Text(
        "Every column was replaced by its logarithm. Only the three money columns need it; leave "
        "the rest as they are.",
        "Прологарифмовано всі стовпці. Логарифмуй лише три грошові, а решту залиш без змін.",
        "Прологарифмированы все столбцы. Это нужно только трём денежным, остальные оставьте как "
        "есть.",
    )
)
def every_column_logged(table: pd.DataFrame) -> Found:
    return _found(table, standardised(np.log(table.to_numpy())))


@task.mistake(
    Text(
        "After the logarithms the features were not standardised, so they are still in unlike "
        "units. Scale before `PCA`.",
        "Після логарифмування ознаки не стандартизовано, а одиниці в них і далі різні. Перед "
        "`PCA` потрібен стандартизатор.",
        "После логарифмирования признаки не стандартизованы, а единицы у них по-прежнему разные. "
        "Перед `PCA` нужна стандартизация.",
    )
)
def not_scaled(table: pd.DataFrame) -> Found:
    return _found(table, _logged(table))
