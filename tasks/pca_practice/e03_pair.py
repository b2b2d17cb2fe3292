"""The two most strongly correlated columns."""

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from .inputs import random_table


def most_correlated_pair(table: pd.DataFrame) -> list[str]:
    return _largest(table, np.abs(np.corrcoef(table.T)))


def _largest(table: pd.DataFrame, strength: Array) -> list[str]:
    pairs = np.transpose(np.triu_indices(len(strength), 1))
    return list(table.columns[max(pairs, key=lambda pair: strength[tuple(pair)])])


def _clear_winner(rng: np.random.Generator, columns: int) -> pd.DataFrame:
    while True:
        X = random_table(rng, 12, columns)
        second, first = np.sort(np.abs(np.triu(np.corrcoef(X.T), 1)), axis=None)[-2:]
        if first - second > 0.02:
            return pd.DataFrame(X, columns=rng.permutation(list("pqrstu"))[:columns].tolist())


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [(_clear_winner(rng, columns),) for columns in (3, 5)]


task = Exercise(
    name="pair_check",
    title=Text(
        "Exercise 3, the closest pair",
        "Вправа 3, найтісніша пара",
        "Упражнение 3, пара с самой тесной связью",
    ),
    reference=most_correlated_pair,
    form=(Part(1, "text", "any_order"),),
    public=[
        (
            pd.DataFrame(
                {
                    "a": [1.0, 2, 3, 4, 5],
                    "b": [10.0, 30, 20, 50, 40],
                    "c": [9.0, 7, 6, 3, 1],
                    "d": [300.0, 100, 200, 500, 100],
                }
            ),
        )
    ],
    hidden=_hidden,
    hints=[
        Text(
            "`table.corr()` gives all the correlations. Its diagonal holds ones, which must not "
            "take part. To overwrite them, take a copy first: `.to_numpy(copy=True)`.",
            "Усі кореляції дає `table.corr()`. На діагоналі цієї матриці стоять одиниці, і їх "
            "треба оминути. Щоб замінити їх нулями, спершу зроби копію: `.to_numpy(copy=True)`.",
            "Все корреляции даёт `table.corr()`. На диагонали этой матрицы стоят единицы, и их "
            "нужно пропустить. Чтобы заменить их нулями, сначала сделайте копию: "
            "`.to_numpy(copy=True)`.",
        ),
        Text(
            "Go through the pairs with `itertools.combinations`, and keep the one with the "
            "largest absolute correlation.",
            "Перебери пари назв за допомогою `itertools.combinations` і залиш ту, де модуль "
            "кореляції найбільший.",
            "Переберите пары названий с помощью `itertools.combinations` и оставьте ту, где "
            "модуль корреляции наибольший.",
        ),
    ],
)


@task.mistake(
    Text(
        "Negative correlations were passed over, yet −0.99 is a closer tie than +0.8. Compare "
        "absolute values.",
        "Від’ємні кореляції залишилися поза увагою, а −0.99 — це тісніший зв’язок, ніж +0.8. "
        "Порівнюй модулі.",
        "Отрицательные корреляции остались без внимания, а при −0,99 связь теснее, чем при +0,8. "
        "Сравнивайте модули.",
    )
)
def signed_correlation(table: pd.DataFrame) -> list[str]:
    return _largest(table, np.corrcoef(table.T))


@task.mistake(
    Text(
        "A column is paired with itself, which always gives 1. Leave the diagonal out.",
        "Стовпець потрапив у пару сам із собою, а така кореляція завжди дорівнює 1. Шукай лише "
        "поза діагоналлю.",
        "Столбец попал в пару с самим собой, а такая корреляция всегда равна 1. Исключите "
        "диагональ из поиска.",
    ),
    variants=[{"column": column} for column in range(4)],
)
def column_with_itself(table: pd.DataFrame, column: int) -> list[str]:
    return [table.columns[column % table.shape[1]]] * 2


@task.mistake(
    Text(
        "This pair has the largest covariance, which depends on the units. Use the correlation.",
        "У цієї пари найбільша коваріація, а вона залежить від одиниць вимірювання. Потрібна "
        "кореляція.",
        "У этой пары наибольшая ковариация, а она зависит от единиц измерения. Нужна корреляция.",
    )
)
def covariance_for_correlation(table: pd.DataFrame) -> list[str]:
    return _largest(table, np.abs(np.cov(table.T)))
