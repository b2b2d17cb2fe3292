"""The covariance matrix."""

import numpy as np

from pcacourse.tasks.model import Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import centred
from .inputs import CENTRED, NARROW, SMALL, WIDE, random_tables


def covariance_matrix(X: Array) -> Array:
    return np.cov(X.T)


task = Exercise(
    name="covariance_check",
    title=Text(
        "Exercise 5, covariance",
        "Вправа 5, коваріаційна матриця",
        "Упражнение 5, ковариационная матрица",
    ),
    reference=covariance_matrix,
    form=(
        Part(
            2,
            variable="C",
            size="p × p",
            content=Text(
                "one covariance for each pair of columns of `X`",
                "по одній коваріації на кожну пару стовпців `X`",
                "по одной ковариации на каждую пару столбцов `X`",
            ),
        ),
    ),
    public=[(SMALL,), (NARROW,), (WIDE[:4],)],
    hidden=random_tables,
    hints=[
        Text(
            "There are three steps: centre the columns, multiply two matrices, divide by a number.",
            "Кроків три: центрувати стовпці, перемножити дві матриці, поділити на число.",
            "Шагов три: центрировать столбцы, перемножить две матрицы, разделить на число.",
        ),
        Text(
            "The matrix product is `@`, and the transpose is `.T`. The result is p × p, so the "
            "transposed matrix goes first.",
            "Матричний добуток — це `@`, транспонування — `.T`. Результат має розмір p × p, отже, "
            "транспонована матриця стоїть першою.",
            "Матричное произведение — это `@`, транспонирование — `.T`. Результат имеет размер p "
            "× p, значит, транспонированная матрица стоит первой.",
        ),
    ],
)

task.step(
    "X_c",
    CENTRED,
    centred,
)
task.property(
    "not_symmetric",
    "C - C.T",
    Text(
        "A covariance matrix is symmetric, but yours has {C[0, 1]} at `[0, 1]` and {C[1, 0]} at "
        "`[1, 0]`. Both factors must be the same centred table, joined by `@`.",
        "Коваріаційна матриця симетрична, а в тебе на місці `[0, 1]` стоїть {C[0, 1]}, на місці "
        "`[1, 0]` — {C[1, 0]}. Обидва множники — та сама центрована таблиця, а множать їх через "
        "`@`.",
        "Ковариационная матрица симметрична, а у вас на месте `[0, 1]` стоит {C[0, 1]}, на месте "
        "`[1, 0]` — {C[1, 0]}. Оба множителя — одна и та же центрированная таблица, а умножают "
        "их через `@`.",
    ),
)
task.property(
    "diagonal_not_variances",
    "np.diag(C)",
    Text(
        "The diagonal must hold the columns' variances, {expected}, but yours holds {got}. Check "
        "the centring and the divisor.",
        "На діагоналі мають стояти дисперсії стовпців, {expected}, а в тебе — {got}. Перевір "
        "центрування й дільник.",
        "На диагонали должны стоять дисперсии столбцов, {expected}, а у вас — {got}. Проверьте "
        "центрирование и делитель.",
    ),
)
task.property(
    "wrong_covariances",
    "C[np.triu_indices(len(C), 1)]",
    Text(
        "The variances on the diagonal are right, but the covariances above it should be "
        "{expected}, and are {got}.",
        "Дисперсії на діагоналі правильні, але коваріації над нею мають дорівнювати {expected}, "
        "а в тебе — {got}.",
        "Дисперсии на диагонали верные, но ковариации над ней должны быть равны {expected}, а у "
        "вас — {got}.",
    ),
)


@task.mistake(
    Text(
        "The sum is divided by n. The sample covariance takes n − 1, because the mean came from "
        "the same rows.",
        "Суму поділено на n. У вибірковій коваріації дільник n − 1, бо середнє оцінено за тими "
        "самими рядками.",
        "Сумма разделена на n. В выборочной ковариации делитель n − 1, так как среднее оценено по "
        "тем же строкам.",
    )
)
def divisor_n(X: Array) -> Array:
    return np.cov(X.T, ddof=0)


@task.mistake(
    Text(
        "The columns are not centred, so the matrix measures distance from zero instead of "
        "spread. Subtract the means first.",
        "Стовпці не центровано, тож матриця вимірює віддаленість від нуля, а не розкид. Спершу "
        "відніми середні.",
        "Столбцы не центрированы, и матрица измеряет удалённость от нуля, а не разброс. Сначала "
        "вычтите средние.",
    ),
    variants=[{"ddof": 1}, {"ddof": 0}],
)
def not_centred(X: Array, ddof: int) -> Array:
    return X.T @ X / (len(X) - ddof)


@task.mistake(
    Text(
        "This matrix is n × n: it compares rows, not features. Check the order of the product, or "
        "give `np.cov` the option `rowvar=False`.",
        "Вийшла матриця n × n: вона порівнює рядки, а не ознаки. Перевір порядок множників або "
        "передай у `np.cov` параметр `rowvar=False`.",
        "Получилась матрица n × n: она сравнивает строки, а не признаки. Проверьте порядок "
        "множителей или передайте в `np.cov` параметр `rowvar=False`.",
    ),
    variants=[{"by_hand": False}, {"by_hand": True}],
)
def rows_for_columns(X: Array, by_hand: bool) -> Array:
    return centred(X) @ centred(X).T / (len(X) - 1) if by_hand else np.cov(X)


@task.mistake(
    Text(
        "These are correlations: the columns' spread has been divided out. This function only "
        "centres the columns, and does not scale them.",
        "Це кореляції: розкид стовпців зник під час ділення. Ця функція має лише центрувати "
        "стовпці, а не масштабувати їх.",
        "Это корреляции: разброс столбцов пропал при делении. Эта функция должна только "
        "центрировать столбцы, а не масштабировать их.",
    ),
    variants=[{"ddof": 0}, {"ddof": 1}],
)
def correlation_for_covariance(X: Array, ddof: int) -> Array:
    return np.asarray(np.corrcoef(X.T)) * len(X) / (len(X) - ddof)


@task.mistake(
    Text(
        "One mean of the whole table was subtracted, so the columns are still not centred. Each "
        "has its own mean: `axis=0`.",
        "Віднято одне середнє всієї таблиці, тож стовпці так і не центровано. У кожного з них "
        "середнє своє: `axis=0`.",
        "Вычтено одно среднее всей таблицы, и столбцы остались нецентрированными. У каждого из "
        "них своё среднее: `axis=0`.",
    )
)
def overall_mean(X: Array) -> Array:
    shifted = X - X.mean()
    return np.asarray(shifted.T @ shifted / (len(X) - 1))
