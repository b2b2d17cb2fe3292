"""The two most strongly correlated columns."""

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..draws import first_accepted
from .inputs import random_table


def most_correlated_pair(table: pd.DataFrame) -> list[str]:
    return _largest(table, np.abs(np.corrcoef(table.T)))


def _largest(table: pd.DataFrame, strength: Array) -> list[str]:
    pairs = np.transpose(np.triu_indices(len(strength), 1))
    return list(table.columns[max(pairs, key=lambda pair: strength[tuple(pair)])])


def _clear_winner(rng: np.random.Generator, columns: int) -> pd.DataFrame:
    def lead(X: Array) -> float:
        second, first = np.sort(np.abs(np.triu(np.corrcoef(X.T), 1)), axis=None)[-2:]
        return first - second

    X = first_accepted(lambda: random_table(rng, 12, columns), lambda X: lead(X) > 0.02)
    return pd.DataFrame(X, columns=rng.permutation(list("pqrstu"))[:columns].tolist())


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [(_clear_winner(rng, columns),) for columns in (3, 5)]


task = Exercise(
    name="pair_check",
    title=Text(
        "Exercise 3, the strongest correlation",
        "Вправа 3, найсильніша кореляція",
        "Упражнение 3, самая сильная корреляция",
    ),
    reference=most_correlated_pair,
    form=(Part(1, "text", "any_order"),),
    public=[
        (
            pd.DataFrame(
                {
                    "a": [4, 4, 7, 7, 8],
                    "b": [80, 80, 70, 90, 90],
                    "c": [900, 300, 100, 300, 500],
                    "d": [8, 2, 5, 8, 7],
                },
                dtype=float,
            ),
        ),
        (
            pd.DataFrame(
                {
                    "z": [80, 20, 60, 30, 80],
                    "x": [20, 70, 10, 20, 90],
                    "y": [600, 900, 800, 900, 500],
                },
                dtype=float,
            ),
        ),
        (
            pd.DataFrame(
                {
                    "v": [900, 900, 600, 500, 400],
                    "w": [2, 4, 4, 6, 8],
                    "s": [20, 70, 90, 10, 50],
                    "u": [100, 200, 900, 500, 800],
                    "t": [900, 700, 900, 400, 300],
                },
                dtype=float,
            ),
        ),
        (
            pd.DataFrame(
                {
                    "d": [2, 6, 2, 7, 8],
                    "c": [3, 9, 1, 9, 8],
                    "b": [4, 4, 3, 5, 9],
                    "a": [700, 900, 300, 200, 900],
                },
                dtype=float,
            ),
        ),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "`table.corr()` gives all the correlations. Its diagonal holds ones, which must be "
            "left out. To overwrite them, take a copy first: `.to_numpy(copy=True)`.",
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

task.property(
    "not_two_names",
    "np.shape(result) == (2,) and set(result) <= set(table.columns)",
    Text(
        "The result must be the names of two columns, out of {list(table.columns)}. Yours is "
        "{result}.",
        "Результатом мають бути назви двох стовпців із-поміж {list(table.columns)}. У тебе: "
        "{result}.",
        "Результатом должны быть названия двух столбцов из {list(table.columns)}. У вас: {result}.",
    ),
    any_form=True,
)
task.property(
    "column_with_itself",
    "len(set(result))",
    Text(
        "A column is paired with itself, which always gives 1. Leave the diagonal out.",
        "Стовпець потрапив у пару сам із собою, а така кореляція завжди дорівнює 1. Шукай лише "
        "поза діагоналлю.",
        "Столбец попал в пару с самим собой, а такая корреляция всегда равна 1. Исключите "
        "диагональ из поиска.",
    ),
)
task.property(
    "not_the_strongest_pair",
    "abs(table.corr().loc[result[0], result[1]])",
    Text(
        "The correlation of your pair {result} is {got} in absolute value, but that of "
        "{right_result} is {expected}. Every pair must be compared, by the absolute Pearson "
        "correlation.",
        "У твоєї пари {result} модуль кореляції дорівнює {got}, а в пари {right_result} — "
        "{expected}. Порівняти треба всі пари, і саме за модулем кореляції Пірсона.",
        "У вашей пары {result} модуль корреляции равен {got}, а у пары {right_result} — "
        "{expected}. Сравнить нужно все пары, причём по модулю корреляции Пирсона.",
    ),
)


@task.mistake(
    Text(
        "Negative correlations were ignored, yet −0.99 is a stronger relationship than +0.8. "
        "Compare absolute values.",
        "Від’ємні кореляції залишилися поза увагою, а −0,99 — це сильніший зв’язок, ніж +0,8. "
        "Порівнюй модулі.",
        "Отрицательные корреляции остались без внимания, а при −0,99 связь сильнее, чем при +0,8. "
        "Сравнивайте модули.",
    )
)
def signed_correlation(table: pd.DataFrame) -> list[str]:
    return _largest(table, np.corrcoef(table.T))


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
