"""Compare axes up to the sign of each whole vector."""

import numpy as np
from numpy.linalg import norm

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text


def axis_distances(A: Array, B: Array) -> Array:
    return np.minimum(norm(A - B, axis=0), norm(A + B, axis=0))


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    pairs = [rng.normal(size=(2, *shape)) for shape in ((4, 4), (5, 2))]
    return [tuple(pair / norm(pair, axis=1, keepdims=True)) for pair in pairs]


task = Exercise(
    name="signs_check",
    title=Text(
        "Exercise 7, up to sign",
        "Вправа 7, з точністю до знака",
        "Упражнение 7, с точностью до знака",
    ),
    reference=axis_distances,
    form=(
        Part(
            1,
            size="k",
            content=Text(
                "one distance for each j, between the whole columns `A[:, j]` and `B[:, j]`",
                "по одній відстані для кожного j, між цілими стовпцями `A[:, j]` і `B[:, j]`",
                "по одному расстоянию для каждого j, между целыми столбцами `A[:, j]` и `B[:, j]`",
            ),
        ),
    ),
    # The same axis, the same axis reversed, and another axis with the same absolute loadings.
    public=[
        (
            np.array([[0.6, 0.8, 0.6], [0.8, -0.6, 0.8]]),
            np.array([[0.6, -0.8, -0.6], [0.8, 0.6, 0.8]]),
        ),
        (np.array([[2, 6], [3, 2], [6, -3]]) / 7, np.array([[1, -2], [2, 1], [2, 2]]) / 3),
        (np.array([[1, 0.28], [0, 0.96]]), np.array([[-0.8, 0.6], [0.6, 0.8]])),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "For each pair of columns find two lengths: of their difference and of their sum.",
            "Для кожної пари стовпців знайди дві довжини: їхньої різниці та їхньої суми.",
            "Для каждой пары столбцов найдите длину их разности и длину их суммы.",
        ),
        Text(
            "`np.linalg.norm` with `axis=0` gives the length of every column, and `np.minimum` "
            "compares two arrays entry by entry.",
            "`np.linalg.norm` з `axis=0` дає довжину кожного стовпця, а `np.minimum` порівнює два "
            "масиви поелементно й з кожної пари чисел бере менше.",
            "`np.linalg.norm` с `axis=0` даёт длину каждого столбца, а `np.minimum` поэлементно "
            "выбирает меньшее из двух массивов.",
        ),
    ],
)

task.property(
    "same_axis_apart",
    "result[right_result == 0]",
    Text(
        "Equal or opposite columns are one axis, so their distance is 0. Yours is {got}. For "
        "each pair take the smaller of ‖a − b‖ and ‖a + b‖.",
        "Однакові або протилежні стовпці задають одну вісь, тож відстань між ними — 0. У тебе: "
        "{got}. Для кожної пари бери менше з чисел ‖a − b‖ і ‖a + b‖.",
        "Одинаковые или противоположные столбцы задают одну ось, и расстояние между ними — 0. У "
        "вас: {got}. Для каждой пары берите меньшее из чисел ‖a − b‖ и ‖a + b‖.",
    ),
)
task.step(
    "apart",
    Text(
        "the lengths of the differences",
        "довжини різниць",
        "длины разностей",
    ),
    lambda A, B: norm(A - B, axis=0),
)
task.step(
    "together",
    Text(
        "the lengths of the sums",
        "довжини сум",
        "длины сумм",
    ),
    lambda A, B: norm(A + B, axis=0),
)
task.property(
    "not_the_smaller_length",
    "differ(result, right_result)",
    Text(
        "For the columns at index {got[0]}, ‖a − b‖ = {apart[got[0]]} and ‖a + b‖ = "
        "{together[got[0]]}. Your {result[got[0]]} is not the smaller of the two. A length is "
        "the root of the sum of squares.",
        "Для стовпців з індексом {got[0]} маємо ‖a − b‖ = {apart[got[0]]} і ‖a + b‖ = "
        "{together[got[0]]}. Твоє число {result[got[0]]} не збігається з меншим із них. Довжина "
        "— це корінь із суми квадратів.",
        "Для столбцов с индексом {got[0]} имеем ‖a − b‖ = {apart[got[0]]} и ‖a + b‖ = "
        "{together[got[0]]}. Ваше число {result[got[0]]} не совпадает с меньшим из них. Длина — "
        "это корень из суммы квадратов.",
    ),
)


@task.mistake(
    Text(
        "Absolute values are compared entry by entry, so (0.6, 0.8) and (−0.6, 0.8) pass for one "
        "axis, though they are not. Only a whole vector may change sign.",
        "Код порівнює модулі окремих координат, тому (0,6; 0,8) і (−0,6; 0,8) здаються однією "
        "віссю, хоча це різні осі. Змінювати знак можна лише в усіх координат водночас.",
        "Сравниваются модули отдельных координат, поэтому (0,6; 0,8) и (−0,6; 0,8) кажутся одной "
        "осью, хотя это разные оси. Знак можно менять только у всего вектора сразу.",
    )
)
def entrywise_abs(A: Array, B: Array) -> Array:
    return norm(np.abs(A) - np.abs(B), axis=0)


@task.mistake(
    Text(
        "Opposite vectors come out 2 apart, though they are one axis. For each column separately, "
        "try both signs and take the smaller distance.",
        "Між протилежними векторами вийшла відстань 2, хоча вісь у них одна. Для кожного стовпця "
        "окремо спробуй обидва знаки й візьми меншу відстань.",
        "Между противоположными векторами вышло расстояние 2, хотя ось у них одна. Для каждого "
        "столбца отдельно попробуйте оба знака и возьмите меньшее расстояние.",
    )
)
def sign_ignored(A: Array, B: Array) -> Array:
    return norm(A - B, axis=0)


@task.mistake(
    Text(
        "Rows were compared, but the axes are columns. Take the lengths with `axis=0`.",
        "Код порівнює рядки, а осі записано у стовпцях. Рахуй довжини з `axis=0`.",
        "Сравниваются строки, а оси записаны в столбцах. Считайте длины с `axis=0`.",
    )
)
def rows_for_columns(A: Array, B: Array) -> Array:
    return axis_distances(A.T, B.T)


@task.mistake(
    Text(
        "These are squared distances. Take the root of the sum of squares.",
        "Це квадрати відстаней. Із суми квадратів ще треба добути корінь.",
        "Это квадраты расстояний. Из суммы квадратов нужно ещё извлечь корень.",
    )
)
def squared_distances(A: Array, B: Array) -> Array:
    return axis_distances(A, B) ** 2


@task.mistake(
    Text(
        "This is one distance between the whole matrices, but each axis has its own sign. Take "
        "the lengths with `axis=0`, and compare them with `np.minimum`.",
        "Вийшла одна відстань між цілими матрицями, а знак у кожної осі свій. Рахуй довжини з "
        "`axis=0` і порівнюй їх за допомогою `np.minimum`.",
        "Получилось одно расстояние между матрицами целиком, а знак у каждой оси свой. Считайте "
        "длины с `axis=0` и сравнивайте их с помощью `np.minimum`.",
    )
)
def whole_matrices(A: Array, B: Array) -> float:
    return float(min(norm(A - B), norm(A + B)))
