"""Homework, level 3: find the component that follows the log relative price."""

from functools import partial

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.phones import CATALOGUE, CONDITION, MEMORY, PRICE, TYPICAL, YEAR
from pcalab.text import Text

from ..algebra import projections, spectrum, standardised
from ..draws import first_accepted
from .inputs import well_separated

MONEY = (PRICE, TYPICAL, CATALOGUE)

Found = tuple[int | None, Array]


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
    def draw() -> pd.DataFrame:
        money = rng.lognormal(8.5, 0.6, (rows, 1)) * rng.lognormal(0, [0.5, 0.2, 0.2], (rows, 3))
        X = np.hstack([money.round(-1), rng.integers(1, 9, (rows, len(others)))])
        return pd.DataFrame(X, columns=[*MONEY, *others])

    def clear(table: pd.DataFrame) -> bool:
        Z = standardised(_logged(table))
        second, first = np.sort(_strengths(table, projections(Z)))[-2:]
        return well_separated(spectrum(Z)) and first - second > 0.05

    return (first_accepted(draw, clear),)


task = Exercise(
    name="deviation_check",
    title=Text(
        "Homework 3a, the relative price's component",
        "Домашнє завдання 3а, компонента відносної ціни",
        "Домашнее задание 3а, компонента относительной цены",
    ),
    reference=deviation_component,
    also_right=[partial(deviation_component, ddof=1)],
    form=(
        Part(
            0,
            "whole",
            variable="number",
            content=Text(
                "the number of the one component with the strongest correlation, counting from 1",
                "номер однієї компоненти з найсильнішою кореляцією, починаючи з 1",
                "номер одной компоненты с самой сильной корреляцией, начиная с 1",
            ),
            name=Text("component's number", "номер компоненти", "номер компоненты"),
        ),
        Part(
            2,
            match="sign",
            variable="T",
            size="n × p",
            content=Text(
                "the scores of every row of `table` on all the axes",
                "координати кожного рядка `table` на всіх осях",
                "координаты каждой строки `table` на всех осях",
            ),
            name=Text("matrix of scores", "матриця координат", "матрица координат"),
        ),
    ),
    public=[
        # Chosen so that the usual ways of picking the wrong component each pick another one.
        (
            pd.DataFrame(
                {
                    PRICE: [1210, 3460, 3580, 1920, 2430, 6620],
                    TYPICAL: [2510, 7700, 4400, 970, 2960, 1310],
                    CATALOGUE: [2900, 5460, 3780, 2350, 2660, 2680],
                    CONDITION: [3, 4, 2, 1, 2, 1],
                },
                dtype=float,
            ),
        ),
        (
            pd.DataFrame(
                {
                    PRICE: [13780, 27040, 4060, 320, 12930, 1270],
                    TYPICAL: [17380, 31970, 1910, 130, 10770, 4260],
                    CATALOGUE: [11440, 35700, 1910, 1000, 4590, 4050],
                    CONDITION: [3, 1, 3, 3, 2, 1],
                },
                dtype=float,
            ),
        ),
        (
            pd.DataFrame(
                {
                    CONDITION: [1, 4, 4, 3, 1, 3, 2],
                    PRICE: [1150, 1010, 450, 3800, 950, 29380, 2070],
                    MEMORY: [2, 1, 1, 3, 1, 2, 4],
                    CATALOGUE: [3740, 1300, 1170, 5910, 1220, 35350, 1670],
                    TYPICAL: [2660, 2470, 590, 2600, 1010, 37210, 1320],
                },
                dtype=float,
            ),
        ),
        (
            pd.DataFrame(
                {
                    PRICE: [1660, 330, 310, 5750, 580, 20090],
                    TYPICAL: [2740, 450, 380, 5890, 1250, 12920],
                    CATALOGUE: [3680, 310, 240, 2200, 420, 9450],
                    CONDITION: [1, 4, 4, 1, 3, 3],
                }
            ),
        ),
    ],
    hidden=lambda rng: [_case(rng, 16, [YEAR, CONDITION])],
    hints=[
        Text(
            "Work on a copy of the table. Take logarithms of the three price columns, then "
            "standardise, then run PCA with all components.",
            "Працюй із копією таблиці. Прологарифмуй три стовпці з цінами, потім стандартизуй, "
            "потім виконай PCA з усіма компонентами.",
            "Работайте с копией таблицы. Прологарифмируйте три столбца с ценами, затем "
            "стандартизуйте, затем выполните PCA со всеми компонентами.",
        ),
        Text(
            "Compute the log of the relative price from the original prices. `np.corrcoef(u, "
            "v)[0, 1]` correlates it with one column of scores; compare absolute values.",
            "Логарифм відносної ціни рахуй за початковими цінами. Його кореляцію з одним "
            "стовпцем координат "
            "дає `np.corrcoef(u, v)[0, 1]`; порівнюй модулі.",
            "Логарифм относительной цены считайте по исходным ценам. Его корреляцию с одним "
            "столбцом координат "
            "даёт `np.corrcoef(u, v)[0, 1]`; сравнивайте модули.",
        ),
    ],
)

task.step(
    "logged",
    Text(
        "the table with three columns of logarithms",
        "дані з трьома прологарифмованими стовпцями",
        "данные с тремя прологарифмированными столбцами",
    ),
    _logged,
)
task.step(
    "Z",
    Text(
        "the table with logarithms of the three prices, standardised",
        "стандартизовані дані з логарифмами трьох цін",
        "стандартизованные данные с логарифмами трёх цен",
    ),
    lambda table: standardised(_logged(table)),
    pca_input=True,
)
task.step(
    "relative",
    Text(
        "the log of the relative price",
        "логарифм відносної ціни",
        "логарифм относительной цены",
    ),
    lambda table: np.log(table[PRICE] / table[TYPICAL]),
)
task.step(
    "r",
    "",
    lambda table: _strengths(table, deviation_component(table)[1]),
)
task.property(
    "scores_not_centred",
    "T.mean(axis=0)",
    Text(
        "Scores have mean 0 on every axis, but yours have {got}. Project the standardised table.",
        "Координати мають на кожній осі середнє 0, а в тебе — {got}. Проєктувати треба "
        "стандартизовану таблицю.",
        "У координат на каждой оси среднее 0, а у вас — {got}. Проецировать нужно "
        "стандартизованную таблицу.",
    ),
)
task.property(
    "wrong_score_variances",
    "T.var(axis=0, ddof=1)",
    Text(
        "The columns of `T` should have the variances {expected}, the eigenvalues, but yours "
        "have {got}. Take logarithms of exactly three columns, then standardise, then project.",
        "Дисперсії стовпців `T` мають дорівнювати власним значенням, {expected}, а в тебе — "
        "{got}. Спершу прологарифмуй рівно три стовпці, потім стандартизуй, потім проєктуй.",
        "Дисперсии столбцов `T` должны равняться собственным значениям, {expected}, а у вас — "
        "{got}. Сначала прологарифмируйте ровно три столбца, затем стандартизуйте, затем "
        "проецируйте.",
    ),
)
task.property(
    "other_scores",
    "differ(T * np.where((T * right_T).sum(axis=0) < 0, -1, 1), right_T)",
    Text(
        "On axis {got[0] + 1} the rows of `table` have the scores {right_T[:, got[0]]}, or all "
        "their opposites, and your column is {T[:, got[0]]}.",
        "На осі {got[0] + 1} рядки `table` мають координати {right_T[:, got[0]]} (або всі з "
        "протилежним знаком), а твій стовпець — {T[:, got[0]]}.",
        "На оси {got[0] + 1} у строк `table` координаты {right_T[:, got[0]]} (или все с обратным "
        "знаком), а ваш столбец — {T[:, got[0]]}.",
    ),
)
task.property(
    "another_component",
    "number",
    Text(
        "You chose component {number}. The components' absolute correlations with ln(“ціна” / "
        "“типова”) are {r}, and the largest is number {expected}, counting from 1.",
        "Вибрано компоненту {number}. Модулі кореляцій компонент із ln(«ціна» / «типова») "
        "дорівнюють {r}, і найбільший має номер {expected}, якщо рахувати від 1.",
        "Выбрана компонента {number}. Модули корреляций компонент с ln(«ціна» / «типова») равны "
        "{r}, и у наибольшего номер {expected}, если считать с 1.",
    ),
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
    return number and number - 1, T


@task.mistake(
    Text(
        "PCA got the prices and not their logarithms, so a ratio of prices has not become a "
        "difference, and PCA cannot see it. Standardise the table that holds the logarithms.",
        "До PCA потрапили самі ціни, а не їхні логарифми, тож відношення цін не стало різницею, і "
        "PCA його не бачить. Стандартизуй таблицю з логарифмами.",
        "В PCA попали сами цены, а не их логарифмы, поэтому отношение цен не стало разностью, и "
        "PCA его не видит. Стандартизуйте таблицу с логарифмами.",
    )
)
def no_logarithms(table: pd.DataFrame) -> Found:
    return None, projections(standardised(table.to_numpy()))


@task.mistake(
    Text(
        "Every column was replaced by its logarithm. Only the three price columns need it; leave "
        "the rest as they are.",
        "Прологарифмовано всі стовпці. Логарифмуй лише три стовпці з цінами, а решту залиш без "
        "змін.",
        "Прологарифмированы все столбцы. Это нужно только трём столбцам с ценами, остальные "
        "оставьте как "
        "есть.",
    )
)
def every_column_logged(table: pd.DataFrame) -> Found:
    return None, projections(standardised(np.log(table.to_numpy())))


@task.mistake(
    Text(
        "After the logarithms the features were not standardised, so they are still in different "
        "units. Scale before `PCA`.",
        "Після логарифмування ознаки не стандартизовано, а одиниці в них і далі різні. Перед "
        "`PCA` потрібен стандартизатор.",
        "После логарифмирования признаки не стандартизованы, а единицы у них по-прежнему разные. "
        "Перед `PCA` нужна стандартизация.",
    )
)
def not_scaled(table: pd.DataFrame) -> Found:
    return None, projections(_logged(table))


@task.mistake(
    Text(
        "`log1p` takes the logarithm of 1 + x, but the exercise asks for that of the price "
        "itself: `np.log`.",
        "`log1p` логарифмує 1 + x, а потрібен логарифм самої ціни: `np.log`.",
        "`log1p` логарифмирует 1 + x, а нужен логарифм самой цены: `np.log`.",
    ),
)
def one_added_before_logarithm(table: pd.DataFrame) -> Found:
    return None, deviation_component(table + table.columns.isin(MONEY))[1]
