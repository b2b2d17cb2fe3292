"""Eigenvalues and principal axes of a covariance matrix."""

from itertools import product

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import eigenpairs
from .inputs import random_table

Pairs = tuple[Array, Array]


def principal_axes(C: Array) -> Pairs:
    return eigenpairs(C)


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [(np.cov(random_table(rng, 12, columns).T),) for columns in (4, 5)]


task = Exercise(
    name="axes_check",
    title=Text("Exercise 6, principal axes", "Вправа 6, головні осі", "Упражнение 6, главные оси"),
    reference=principal_axes,
    form=(
        Part(
            1,
            variable="values",
            size="p",
            content=Text(
                "all the eigenvalues, one for each column of `C`",
                "усі власні значення, по одному на стовпець `C`",
                "все собственные значения, по одному на столбец `C`",
            ),
            name=Text("eigenvalues", "власні значення", "собственные значения"),
        ),
        Part(
            2,
            match="sign",
            variable="W",
            size="p × p",
            content=Text(
                "all the eigenvectors, one in each column",
                "усі власні вектори, по одному в стовпці",
                "все собственные векторы, по одному в столбце",
            ),
            name=Text("matrix of axes", "матриця осей", "матрица осей"),
        ),
    ),
    public=[
        (np.array([[6.0, 2, 1], [2, 3, 0.5], [1, 0.5, 4]]),),
        (
            np.array(
                [[0.5, -0.2, 0.1, 0], [-0.2, 2, 0.6, -0.4], [0.1, 0.6, 0.9, 0.3], [0, -0.4, 0.3, 3]]
            ),
        ),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "`np.linalg.eigh` returns the eigenvalues in ascending order, and the vectors as "
            "columns.",
            "`np.linalg.eigh` повертає власні значення за зростанням, а вектори — у стовпцях "
            "матриці.",
            "`np.linalg.eigh` возвращает собственные значения по возрастанию, а векторы — в "
            "столбцах матрицы.",
        ),
        Text(
            "Reorder the values and the columns in the same way. Columns are chosen by the second "
            "index: `M[:, order]`.",
            "Значення і стовпці треба переставити однаково. За стовпці відповідає другий індекс: "
            "`M[:, order]`.",
            "Значения и столбцы нужно переставить одинаково. За столбцы отвечает второй индекс: "
            "`M[:, order]`.",
        ),
    ],
)

task.property(
    "not_eigenvalues",
    "np.sort(values)",
    Text(
        "Your numbers {values} are not the eigenvalues of `C`, which are {right_values} and add "
        "up to its trace. `C` is already the covariance matrix: decompose it as it is, and leave "
        "the values unchanged.",
        "Числа {values} — не власні значення `C`: ті дорівнюють {right_values} і в сумі дають її "
        "слід. `C` — це вже коваріаційна матриця: розкладай саме її, а знайдених значень не "
        "змінюй.",
        "Числа {values} — не собственные значения `C`: те равны {right_values} и в сумме дают её "
        "след. `C` — это уже ковариационная матрица: раскладывайте именно её, а найденные "
        "значения не меняйте.",
    ),
)
task.property(
    "unsorted",
    "values",
    Text(
        "The eigenvalues {got} do not go from largest to smallest. Sort them, and their columns "
        "with them.",
        "Власні значення {got} ідуть не за спаданням. Упорядкуй їх, а разом із ними — і стовпці.",
        "Собственные значения {got} идут не по убыванию. Упорядочьте их, а вместе с ними и "
        "столбцы.",
    ),
)
task.property(
    "not_unit_length",
    "norm(W, axis=0)",
    Text(
        "Every axis must have length 1, and the columns of your `W` have lengths {got}.",
        "Кожна вісь повинна мати довжину 1, а довжини стовпців твоєї `W` — {got}.",
        "У каждой оси должна быть длина 1, а длины столбцов вашей `W` — {got}.",
    ),
)
task.property(
    "not_an_eigenvector",
    "differ(C @ W, W * values)",
    Text(
        "Column {got[0]} of `W` is not an eigenvector for its value: `C @ w` = {C @ "
        "W.T[got[0]]}, but λ·w = {values[got[0]] * W.T[got[0]]}. Reorder whole columns, and in "
        "the same way as the values.",
        "Стовпець {got[0]} матриці `W` не є власним вектором для свого значення: `C @ w` = {C @ "
        "W.T[got[0]]}, а λ·w = {values[got[0]] * W.T[got[0]]}. Переставляй цілі стовпці, і так "
        "само, як значення.",
        "Столбец {got[0]} матрицы `W` не является собственным вектором для своего значения: `C @ "
        "w` = {C @ W.T[got[0]]}, а λ·w = {values[got[0]] * W.T[got[0]]}. Переставляйте столбцы "
        "целиком, и так же, как значения.",
    ),
)


@task.mistake(
    Text(
        "The eigenvalues are in ascending order, as `eigh` returns them, so the first axis is the "
        "least important. Reverse both the values and the columns.",
        "Власні значення йдуть за зростанням, як їх повертає `eigh`, тож першою стоїть найменш "
        "важлива вісь. Зміни порядок і значень, і стовпців на зворотний.",
        "Собственные значения идут по возрастанию, как их возвращает `eigh`, и первой стоит "
        "наименее важная ось. Расположите в обратном порядке и значения, и столбцы.",
    )
)
def ascending_order(C: Array) -> Pairs:
    values, vectors = eigenpairs(C)
    return values[::-1], vectors[:, ::-1]


@task.mistake(
    Text(
        "The values are sorted, but the vectors stayed where they were, so they no longer match. "
        "Reorder the columns too.",
        "Значення відсортовано, а вектори залишилися на старих місцях, тому пари переплуталися. "
        "Перестав і стовпці.",
        "Значения отсортированы, а векторы остались на старых местах, и пары перепутались. "
        "Переставьте и столбцы.",
    )
)
def vectors_not_sorted(C: Array) -> Pairs:
    values, vectors = eigenpairs(C)
    return values, vectors[:, ::-1]


@task.mistake(
    Text(
        "You reordered the rows of the matrix, which shuffles the features inside every vector. "
        "The vectors are columns: `[:, order]`, not `[order]`.",
        "Переставлено рядки матриці, тобто ознаки всередині кожного вектора. Вектори — це "
        "стовпці: потрібно `[:, order]`, а не `[order]`.",
        "Переставлены строки матрицы, то есть признаки внутри каждого вектора. Векторы — это "
        "столбцы: нужно `[:, order]`, а не `[order]`.",
    ),
    variants=[{"columns_too": False}, {"columns_too": True}],  # `np.flip` reverses both
)
def rows_reordered(C: Array, columns_too: bool) -> Pairs:
    values, vectors = eigenpairs(C)
    return values, vectors[::-1] if columns_too else vectors[::-1, ::-1]


@task.mistake(
    Text(
        "The axes are in rows, as in scikit-learn, but the exercise asks for columns. Look for an "
        "extra or missing `.T`.",
        "Осі записано в рядки, як у scikit-learn, а за умовою вони мають бути у стовпцях. Пошукай "
        "зайве або пропущене `.T`.",
        "Оси записаны в строки, как в scikit-learn, а по условию они должны быть в столбцах. "
        "Поищите лишнее или пропущенное `.T`.",
    ),
    # The comparison forgives the sign of a column, and here the arbitrary signs are the rows'.
    variants=[{"signs": (1, *signs)} for signs in product((1, -1), repeat=3)],
    arbitrary=True,
)
def axes_in_rows(C: Array, signs: tuple[int, ...]) -> Pairs:
    values, vectors = eigenpairs(C)
    return values, (vectors * np.resize(signs, len(C))).T
