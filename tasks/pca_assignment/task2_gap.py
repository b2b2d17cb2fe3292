"""Task 2: choose the dimension by the largest gap between the components' variances."""

import numpy as np

from pcacourse.tasks.model import AnswerFile, Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text
from pcalab.writers import answer_file

from ..algebra import eigenpairs, spectrum, standardised
from ..draws import first_accepted
from .sampling import latent_table, random_axes, read_table

TABLE = "data_task2.csv"


def gap_dimension(X: Array) -> int:
    return _before_gap(spectrum(X))


def _before_gap(descending: Array) -> int:
    return int(np.argmax(-np.diff(descending))) + 1


def gap_ratio(descending: Array) -> float:
    """How many times the largest gap exceeds the next."""
    gaps = np.sort(-np.diff(descending))
    return float(gaps[-1] / gaps[-2])


def draw_table(rng: np.random.Generator) -> Array:
    """A term's table. Its d is neither 20 nor 30, the answers of the classic edition."""
    rows, size = int(rng.integers(300, 501)), int(rng.integers(30, 61))
    hidden = int(rng.choice([d for d in range(3, 25) if d != 20]))

    def draw() -> Array:
        # With Gaussian directions the largest gap would fall among the first components.
        mixing = np.sqrt(rng.uniform(9, 18, size=(hidden, 1))) * random_axes(rng, hidden, size)
        return latent_table(rng, rows, mixing, rng.uniform(0.3, 1))

    return first_accepted(
        draw, lambda X: gap_dimension(X) == hidden and gap_ratio(spectrum(X)) >= 1.5
    )


def _two_steps(rng: np.random.Generator, rows: int, size: int, most: tuple[int, int]) -> Array:
    """Two steps down: the first is the larger in variance, the second in standard deviation."""

    def draw() -> Array:
        deviations = np.repeat([10, 5.6], rng.integers(2, most, endpoint=True))
        mixing = deviations[:, None] * random_axes(rng, len(deviations), size)
        return latent_table(rng, rows, mixing, noise=0.3).round(1)

    def clear(X: Array) -> bool:
        variances = spectrum(X)
        ratios = gap_ratio(variances), gap_ratio(np.sqrt(variances))
        return min(ratios) >= 1.2 and gap_dimension(X) != deviations_for_variances(X)

    return first_accepted(draw, clear)


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [
        (_two_steps(rng, 60, 8, most=(3, 3)),),
        (_two_steps(rng, 100, 11, most=(5, 4)),),
    ]


# A result is one small number, so it takes eight tables to tell the mistakes apart.
PUBLIC = [
    [[0, 3, 7, 1], [9, 0, 0, 2], [8, 1, 9, 0], [6, 6, 5, 9], [7, 5, 7, 8], [6, 9, 4, 0]],
    [[0, -2, -3, 5], [-4, 4, 2, -2], [5, 2, 0, -2], [4, -2, 5, 1], [-1, 5, 2, 5], [0, 3, -3, 3],
     [-2, -2, -3, -1]],
    [[-4, 2, 3, -4, 2], [1, -4, 5, 0, 2], [1, 0, 3, 3, -3], [4, 0, 0, -2, -4], [-1, 4, 3, 0, 5],
     [-4, 0, -4, -3, 2], [3, -4, -3, -1, 5], [5, 5, 0, 4, 5], [0, 3, 0, -2, 3]],
    [[4, 4, 6, 3, 0], [2, 2, 8, 6, 5], [3, 7, 2, 3, 8], [6, 6, 1, 8, 6], [3, 1, 7, 4, 6],
     [2, 2, 9, 9, 8], [6, 0, 9, 2, 5], [5, 6, 1, 9, 6]],
    [[-3, 2, -1, 5, -3, 4], [-1, 2, -1, -2, 4, 4], [0, -3, -3, 5, 0, 3], [3, 1, -4, -1, 1, -3],
     [-4, 0, -4, 1, 5, -4], [5, 5, 3, 3, -1, 2], [5, -4, -2, -2, -4, 0], [2, -4, 3, -1, 3, 5],
     [0, 2, 1, 2, -2, 2], [-1, 0, -3, 4, -2, 5], [4, 0, -4, 4, -4, -1]],
    [[-2, 0, 0, 4, -1, 5], [-1, -1, -1, 5, 1, -3], [6, 5, -1, 2, 1, 6], [-3, 2, 4, -1, 6, 6],
     [0, -2, 1, 4, -2, -3], [5, -1, 6, 5, 2, -2], [5, -3, 6, -2, -1, -2], [2, -1, 5, -1, -2, 6],
     [-3, -3, -3, 5, 2, 6], [4, 5, 3, 1, 5, -1]],
    [[3, 4, -4, 4, 0, 3], [4, -3, 4, 1, -5, -2], [-3, -3, -3, 2, 1, -1], [-1, -3, 3, -4, 2, -2],
     [0, -1, 1, 2, -1, -4], [-5, -2, -1, -3, 3, 4], [0, 1, -2, 0, -4, -5], [-1, 4, 0, -1, 3, -1],
     [-4, -1, -5, 0, 2, 2], [3, 0, -1, 0, -4, -4]],
    [[5, 0, 5, 0, 5, 3, 1], [3, -3, 5, 3, 1, 0, 1], [1, 2, 5, -4, 3, -3, 3],
     [0, 3, -2, -1, 3, 5, -3], [-1, -1, 2, 0, -3, 3, -4], [-2, 5, -3, 3, 4, 1, -4],
     [0, 4, -2, 0, 4, 4, -1], [5, 3, 2, 1, 1, 3, 1], [1, -2, -3, 4, -1, -4, -3],
     [-2, -1, 4, -1, -1, -3, -3], [-4, 0, 4, 1, 3, 5, 4], [5, 4, -3, 0, -1, -3, 5]],
]  # fmt: skip

method = Exercise(
    name="task2_method",
    title=Text("Task 2, function", "Задача 2, функція", "Задача 2, функция"),
    reference=gap_dimension,
    form=(
        Part(
            0,
            "whole",
            variable="d",
            content=Text(
                "the count of components before the largest gap",
                "кількість компонент до найбільшого розриву",
                "число компонент до наибольшего разрыва",
            ),
        ),
    ),
    public=[(np.array(rows, dtype=float),) for rows in PUBLIC],
    hidden=_hidden,
    hints=[
        Text(
            "`PCA()` without arguments keeps all components. `fit_transform` gives the scores, "
            "one column for each component; you need each column's variance.",
            "`PCA()` без аргументів залишає всі компоненти. `fit_transform` дає проєкції, по "
            "стовпцю на компоненту; потрібна дисперсія кожного стовпця.",
            "`PCA()` без аргументов оставляет все компоненты. `fit_transform` даёт проекции, по "
            "столбцу на компоненту; нужна дисперсия каждого столбца.",
        ),
        Text(
            "From each variance subtract the next one. `np.diff` subtracts the other way round, "
            "so mind the sign.",
            "Від кожної дисперсії відніми наступну. `np.diff` віднімає навпаки, "
            "тож стеж за знаком.",
            "Из каждой дисперсии вычтите следующую. `np.diff` вычитает в обратном порядке, "
            "так что следите за знаком.",
        ),
        Text(
            "Try it on paper: variances 9, 8, 2, 1 give gaps 1, 6, 1. At what position is the "
            "largest gap, and how many components come before it?",
            "Перевір на папері: дисперсії 9, 8, 2, 1 дають розриви 1, 6, 1. На якій позиції "
            "найбільший розрив і скільки компонент стоїть перед ним?",
            "Проверьте на бумаге: дисперсии 9, 8, 2, 1 дают разрывы 1, 6, 1. На какой позиции "
            "наибольший разрыв и сколько компонент стоит перед ним?",
        ),
    ],
)

method.step(
    "X_raw",
    Text(
        "`X` itself, not scaled",
        "сам `X`, без масштабування",
        "сам `X`, без масштабирования",
    ),
    lambda X: X,
    pca_input=True,
)
method.step(
    "variances",
    Text(
        "the components' variances in descending order",
        "дисперсії компонент за спаданням",
        "дисперсии компонент по убыванию",
    ),
    spectrum,
    helper="component_variances",
)
method.step(
    "gaps",
    Text(
        "the gaps",
        "розриви",
        "разрывы",
    ),
    lambda X: -np.diff(spectrum(X)),
)
method.property(
    "count_out_of_range",
    "1 <= d <= len(gaps)",
    Text(
        "A gap has components on both sides, so d lies between 1 and {len(gaps)}. Yours is {d}.",
        "Компоненти є по обидва боки від розриву, тож d лежить між 1 і {len(gaps)}. У тебе {d}.",
        "Компоненты есть по обе стороны от разрыва, так что d лежит между 1 и {len(gaps)}. У вас "
        "{d}.",
    ),
)
method.property(
    "not_the_largest_gap",
    "d",
    Text(
        "The components' variances are {variances}, and their gaps {gaps}. After your d = {d} "
        "comes the gap {gaps[d - 1]}; the largest comes after d = {right_d}.",
        "Дисперсії компонент дорівнюють {variances}, розриви між ними — {gaps}. Після твого d = "
        "{d} іде розрив {gaps[d - 1]}, а найбільший — після d = {right_d}.",
        "Дисперсии компонент равны {variances}, разрывы между ними — {gaps}. После вашего d = "
        "{d} идёт разрыв {gaps[d - 1]}, а наибольший — после d = {right_d}.",
    ),
)


@method.mistake(
    Text(
        "This is the position of the largest gap, counted from 0, and not the number of "
        "components before it. The gap at position 0 already has one component before it.",
        "Це позиція найбільшого розриву, якщо рахувати від 0, а не кількість компонент перед ним. "
        "Перед розривом на позиції 0 уже стоїть одна компонента.",
        "Это позиция наибольшего разрыва при счёте с нуля, а не число компонент перед ним. "
        "Перед разрывом на позиции 0 уже стоит одна компонента.",
    )
)
def gap_position(X: Array) -> int:
    return gap_dimension(X) - 1


@method.mistake(
    Text(
        "These are gaps between standard deviations (or singular values), but the task asks for "
        "variances. A square root changes which gap is the largest.",
        "Це розриви між стандартними відхиленнями (або сингулярними числами), а в умові — "
        "дисперсії. Після добування кореня найбільшим може стати інший розрив.",
        "Это разрывы между стандартными отклонениями (или сингулярными числами), а в условии — "
        "дисперсии. После извлечения корня наибольшим может стать другой разрыв.",
    )
)
def deviations_for_variances(X: Array) -> int:
    return _before_gap(np.sqrt(spectrum(X)))


@method.mistake(
    Text(
        "This is the largest ratio of neighbouring variances, but a gap is their difference. "
        "A ratio can be large between two tiny variances too: subtract, do not divide.",
        "Знайдено найбільше відношення сусідніх дисперсій, а розрив — це їхня різниця. "
        "Відношення буває великим і для двох крихітних дисперсій: віднімай, а не діли.",
        "Найдено наибольшее отношение соседних дисперсий, а разрыв — это их разность. "
        "Отношение бывает большим и у двух очень малых дисперсий: вычитайте, а не делите.",
    )
)
def ratios_for_differences(X: Array) -> int:
    return _before_gap(np.log(spectrum(X)))


@method.mistake(
    Text(
        "The data are not centred, so the first eigenvalue of XᵀX measures the distance from the "
        "origin rather than the spread. Subtract each column's mean first.",
        "Дані не центровано, "
        "тому перше власне значення XᵀX показує відстань від початку координат, "
        "а не розкид. Спершу відніми від кожного стовпця його середнє.",
        "Данные не центрированы, поэтому первое собственное значение XᵀX отражает удалённость от "
        "начала координат, а не разброс. Сначала вычтите из каждого столбца его среднее.",
    )
)
def uncentred(X: Array) -> int:
    return _before_gap(eigenpairs(X.T @ X)[0])


@method.mistake(
    Text(
        "This is the number of components after the largest gap, and those before it are needed. "
        "The same happens if the variances are in ascending order, as `np.sort` and `eigh` leave "
        "them.",
        "Це кількість компонент після найбільшого розриву, а потрібні ті, що стоять до нього. Так "
        "виходить і тоді, коли дисперсії йдуть за зростанням, як після `np.sort` чи `eigh`.",
        "Это число компонент после наибольшего разрыва, а нужны те, что стоят до него. Так "
        "получается и тогда, когда дисперсии идут по возрастанию, как после `np.sort` или `eigh`.",
    )
)
def ascending_order(X: Array) -> int:
    return X.shape[1] - gap_dimension(X)


@method.mistake(
    Text(
        "This is the smallest gap, not the largest. On a descending list `np.diff` gives negative "
        "numbers: look at the sign of your differences.",
        "Знайдено найменший розрив, а не найбільший. "
        "Для спадної послідовності `np.diff` дає від’ємні "
        "числа: перевір знак різниць.",
        "Найден наименьший разрыв, а не наибольший. Для убывающего списка `np.diff` даёт "
        "отрицательные числа: проверьте знак разностей.",
    )
)
def smallest_gap(X: Array) -> int:
    return _before_gap(-spectrum(X))


@method.mistake(
    Text(
        "These are the variances of the original features. The task asks for those of the "
        "principal components: project the data first.",
        "Узято дисперсії початкових ознак, а потрібні дисперсії головних компонент. "
        "Спершу спроєктуй дані.",
        "Взяты дисперсии исходных признаков, а нужны дисперсии главных компонент. "
        "Сначала спроецируйте данные.",
    ),
    variants=[{"in_order": True}, {"in_order": False}],
)
def feature_variances(X: Array, in_order: bool) -> int:
    variances = X.var(axis=0)
    return _before_gap(np.sort(variances)[::-1] if in_order else variances)


@method.mistake(
    Text(
        "The features were standardised, which changes the components' variances. "
        "In this task the data are only centred.",
        "Ознаки стандартизовано, а це змінює дисперсії компонент. "
        "У цій задачі дані лише центрують.",
        "Признаки стандартизованы, а это меняет дисперсии компонент. "
        "В этой задаче данные только центрируют.",
    )
)
def standardised_first(X: Array) -> int:
    return gap_dimension(standardised(X))


answer = AnswerFile(
    name="task2_answer",
    title=Text("Task 2, answer", "Задача 2, відповідь", "Задача 2, ответ"),
    file=answer_file(2),
    writer="write_answer_2",
    count=1,
    method=method,
    arguments=lambda data: (read_table(data / TABLE),),
    numbers=lambda dimension: [dimension],
    result=f"gap_dimension(load_table({TABLE!r}).to_numpy())",
)
