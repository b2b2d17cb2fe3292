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
        Part(1, name=Text("eigenvalues", "власні значення", "собственные значения")),
        Part(2, match="sign", name=Text("matrix of axes", "матриця осей", "матрица осей")),
    ),
    # For this matrix `eig` gives neither rising nor falling order.
    public=[(np.array([[6.0, 2, 1], [2, 3, 0.5], [1, 0.5, 4]]),)],
    hidden=_hidden,
    hints=[
        Text(
            "`np.linalg.eigh` returns the eigenvalues in rising order, and the vectors as columns.",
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


@task.mistake(
    Text(
        "The eigenvalues rise, as `eigh` leaves them, so the first axis is the least important. "
        "Reverse both the values and the columns.",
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
        "The values are sorted, but the vectors stayed where they were, so each value has "
        "another's vector. Reorder the columns too.",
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
        "The matrix's rows were reordered, which shuffles the features inside every vector. The "
        "vectors are columns: `[:, order]`, not `[order]`.",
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
        "The axes lie in rows, as in scikit-learn, and the task asks for columns. Look for a "
        "needless or missing `.T`.",
        "Осі записано в рядки, як у scikit-learn, а за умовою вони мають бути у стовпцях. Пошукай "
        "зайве або пропущене `.T`.",
        "Оси записаны в строки, как в scikit-learn, а по условию они должны быть в столбцах. "
        "Поищите лишнее или пропущенное `.T`.",
    ),
    # The comparison forgives the sign of a column, and here the arbitrary signs are the rows'.
    variants=[{"signs": (1, *signs)} for signs in product((1, -1), repeat=2)],
)
def axes_in_rows(C: Array, signs: tuple[int, ...]) -> Pairs:
    values, vectors = eigenpairs(C)
    return values, (vectors * np.resize(signs, len(C))).T


@task.mistake(
    Text(
        "The eigenvalues are in no order: `eig` promises none. Use `eigh`, and sort from largest "
        "to smallest.",
        "Власні значення не впорядковано: `eig` жодного порядку не обіцяє. Візьми `eigh` і "
        "розташуй їх від найбільшого до найменшого.",
        "Собственные значения не упорядочены: `eig` не гарантирует порядка. Возьмите `eigh` "
        "и расположите их от большего к меньшему.",
    ),
    variants=[{"first": first} for first in ((0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1))],
)
def unsorted(C: Array, first: tuple[int, ...]) -> Pairs:
    values, vectors = eigenpairs(C)
    order = [*first, *range(len(first), len(C))]
    return values[order], vectors[:, order]
