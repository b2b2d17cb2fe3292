"""Homework, level 2: PCA without one column."""

from functools import partial

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import spectrum, standardised
from .e10_counting import count_components, explain_count
from .inputs import SMALL, WIDE, clear_threshold, random_table

Outcome = tuple[Array, int]


def pca_without(table: pd.DataFrame, column: str, threshold: float, ddof: int = 0) -> Outcome:
    return _outcome(standardised(table.drop(columns=column).to_numpy(), ddof=ddof), threshold)


def _outcome(X: Array, threshold: float) -> Outcome:
    eigenvalues = spectrum(X)
    return eigenvalues, count_components(eigenvalues, threshold)


def _case(rng: np.random.Generator, columns: int) -> Arguments:
    table = pd.DataFrame(random_table(rng, 14, columns), columns=list("pqrstu"[:columns]))
    column = str(rng.choice(table.columns))
    return table, column, clear_threshold(rng, pca_without(table, column, 1)[0])


_TABLE = pd.DataFrame(SMALL, columns=list("abc")).assign(d=[5.0, 1, 4, 3, 2])
_WIDER = pd.DataFrame(WIDE, columns=list("wxyz")).assign(v=[3.0, 8, 1, 9, 4, 4, 7, 2])


def _rest(table: pd.DataFrame, column: str, threshold: float) -> Array:
    return standardised(table.drop(columns=column).to_numpy())


task = Exercise(
    name="without_check",
    title=Text(
        "Homework 2, without one column",
        "Домашнє завдання 2, без одного стовпця",
        "Домашнее задание 2, без одного столбца",
    ),
    reference=pca_without,
    also_right=[partial(pca_without, ddof=1)],  # the eigenvalues of the correlation matrix
    form=(
        Part(
            1,
            variable="values",
            content=Text(
                "one variance for each component, as many as the columns that remain",
                "по одній дисперсії на компоненту, стільки ж, скільки лишилося стовпців",
                "по одной дисперсии на компоненту, столько же, сколько осталось столбцов",
            ),
            name=Text("eigenvalues", "власні значення", "собственные значения"),
        ),
        Part(
            0,
            "whole",
            variable="k",
            content=Text(
                "only the smallest k that reaches the threshold",
                "лише найменше k, за якого досягнуто порога",
                "только наименьшее k, при котором достигнут порог",
            ),
            name=Text("number of components", "кількість компонент", "число компонент"),
        ),
    ),
    public=[(_TABLE, "b", 0.8), (_TABLE, "d", 0.5), (_WIDER, "w", 0.99), (_WIDER, "z", 0.85)],
    hidden=lambda rng: [_case(rng, 6)],
    hints=[
        Text(
            "Drop the column first, with `drop(columns=...)`, and only then standardise and run "
            "PCA.",
            "Спершу вилучи стовпець методом `drop(columns=...)`, а вже потім стандартизуй таблицю "
            "й виконуй PCA.",
            "Сначала удалите столбец методом `drop(columns=...)`, а уже потом стандартизуйте "
            "таблицу и выполняйте PCA.",
        ),
        Text(
            "A fitted `PCA` keeps the eigenvalues in `explained_variance_`. Count the components "
            "as in exercise 10.",
            "Навчений `PCA` зберігає власні значення в `explained_variance_`. Кількість компонент "
            "шукай так само, як у вправі 10.",
            "Обученный `PCA` хранит собственные значения в `explained_variance_`. Число компонент "
            "ищите так же, как в упражнении 10.",
        ),
    ],
)

task.step(
    "Z",
    Text(
        "the table without `column`, standardised",
        "стандартизовані дані без стовпця `column`",
        "стандартизованные данные без столбца `column`",
    ),
    _rest,
    pca_input=True,
)
task.step(
    "reached",
    Text(
        "the cumulative shares",
        "накопичені частки",
        "накопленные доли",
    ),
    lambda *case: spectrum(_rest(*case)).cumsum() / spectrum(_rest(*case)).sum(),
)
task.property(
    "not_descending",
    "bool((np.diff(values) <= 0).all())",
    Text(
        "The eigenvalues {values} do not go from largest to smallest.",
        "Власні значення {values} ідуть не за спаданням.",
        "Собственные значения {values} идут не по убыванию.",
    ),
)
task.property(
    "wrong_total_variance",
    "values.sum()",
    Text(
        "The eigenvalues add up to the total variance of the standardised columns, {expected}. "
        "Yours, {values}, add up to {got}.",
        "Сума власних значень дорівнює загальній дисперсії стандартизованих стовпців, "
        "{expected}. Твої, {values}, дають у сумі {got}.",
        "Сумма собственных значений равна общей дисперсии стандартизованных столбцов, "
        "{expected}. Ваши, {values}, дают в сумме {got}.",
    ),
)
task.property(
    "other_eigenvalues",
    "values",
    Text(
        "Without the column {column}, the standardised table has the eigenvalues {expected}, but "
        "yours are {got}. Check which column goes, and what is decomposed.",
        "Без стовпця {column} стандартизована таблиця має власні значення {expected}, а в тебе — "
        "{got}. Перевір, який стовпець вилучено і що саме розкладається.",
        "Без столбца {column} у стандартизованной таблицы собственные значения {expected}, а у "
        "вас — {got}. Проверьте, какой столбец удалён и что именно раскладывается.",
    ),
)
explain_count(task)


@task.mistake(
    Text(
        "The column is still there: there are as many eigenvalues as before. `drop` returns a new "
        "table, so keep it.",
        "Стовпець нікуди не зник: власних значень стільки ж, скільки було. `drop` повертає нову "
        "таблицю, її треба зберегти.",
        "Столбец никуда не делся: собственных значений столько же, сколько было. `drop` "
        "возвращает новую таблицу, её нужно сохранить.",
    )
)
def column_kept(table: pd.DataFrame, column: str, threshold: float) -> tuple[Array, None]:
    return spectrum(standardised(table.to_numpy())), None


@task.mistake(
    Text(
        "The features are not standardised, so the eigenvalues reflect the units. Scale before "
        "`PCA`.",
        "Ознаки не стандартизовано, тож власні значення залежать від одиниць вимірювання. Перед "
        "`PCA` потрібен стандартизатор.",
        "Признаки не стандартизованы, и собственные значения отражают единицы измерения. Перед "
        "`PCA` нужна стандартизация.",
    )
)
def not_scaled(table: pd.DataFrame, column: str, threshold: float) -> tuple[Array, None]:
    return spectrum(table.drop(columns=column).to_numpy()), None


@task.mistake(
    Text(
        "These are shares, but the exercise asks for the eigenvalues themselves: "
        "`explained_variance_`, without `ratio`.",
        "Це частки, а потрібні самі власні значення: `explained_variance_`, без `ratio`.",
        "Это доли, а нужны сами собственные значения: `explained_variance_`, без `ratio`.",
    )
)
def shares_for_eigenvalues(
    table: pd.DataFrame, column: str, threshold: float
) -> tuple[Array, None]:
    eigenvalues, _ = pca_without(table, column, threshold)
    return eigenvalues / eigenvalues.sum(), None


@task.mistake(
    Text(
        "The eigenvalues are right, but the count is one short of reaching the threshold. An "
        "index starts at 0, so add 1.",
        "Власні значення правильні, а от компонент на одну менше, ніж потрібно для порога. Індекс "
        "починається з 0, тож додай 1.",
        "Собственные значения верные, а вот компонент на одну меньше, чем нужно для порога. "
        "Индекс начинается с 0, так что прибавьте 1.",
    )
)
def index_for_count(table: pd.DataFrame, column: str, threshold: float) -> Outcome:
    eigenvalues, count = pca_without(table, column, threshold)
    return eigenvalues, count - 1
