"""The two-dimensional case by the school formulas."""

from typing import NamedTuple

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import eigenpairs


class Working(NamedTuple):
    trace: float
    determinant: float
    discriminant: float
    eigenvalues: Array
    direction: Array


def solve_2x2(C: Array) -> Working:
    return _from_determinant(C, float(np.linalg.det(C)))


def _from_determinant(C: Array, determinant: float) -> Working:
    trace = C.trace()
    discriminant = trace**2 - 4 * determinant
    eigenvalues = (trace + np.array([1, -1]) * np.sqrt(discriminant)) / 2
    direction = np.array([C[0, 1], eigenvalues[0] - C[0, 0]])
    return Working(trace, determinant, discriminant, eigenvalues, direction / np.hypot(*direction))


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    small, large, b = rng.uniform([3, 12, 0.5], [6, 30, 2.5]).round(2)
    return [(np.array([[small, -b], [-b, large]]),), (np.array([[large, b], [b, small / 2]]),)]


task = Exercise(
    name="two_by_two_check",
    title=Text(
        "Exercise 8, a 2 × 2 matrix", "Вправа 8, матриця 2 × 2", "Упражнение 8, матрица 2 × 2"
    ),
    reference=solve_2x2,
    form=(
        Part(0, name=Text("trace", "слід", "след")),
        Part(0, name=Text("determinant", "визначник", "определитель")),
        Part(0, name=Text("discriminant", "дискримінант", "дискриминант")),
        Part(1, name=Text("eigenvalues", "власні значення", "собственные значения")),
        Part(1, match="sign", name=Text("direction", "напрямок", "направление")),
    ),
    public=[(np.array([[10.0, 3], [3, 2]]),)],
    hidden=_hidden,
    hints=[
        Text(
            "Take a, b and d out of the matrix, and follow the formulas above the exercise in "
            "order.",
            "Візьми з матриці числа a, b і d та по черзі застосуй формули, наведені перед вправою.",
            "Возьмите из матрицы числа a, b и d и по очереди примените формулы, "
            "приведённые перед упражнением.",
        ),
        Text(
            "Check yourself: the eigenvalues add up to the trace, their product is the "
            "determinant, and the direction has length 1.",
            "Перевір себе: сума власних значень дорівнює сліду, добуток — визначнику, а довжина "
            "напрямку — одиниці.",
            "Проверьте себя: сумма собственных значений равна следу, произведение — определителю, "
            "а длина направления — единице.",
        ),
    ],
)


@task.mistake(
    Text(
        "The determinant is ad − b², and here b² was added. Every later number inherits the slip.",
        "Визначник дорівнює ad − b², а тут b² додано. Через це хибні й усі наступні числа.",
        "Определитель равен ad − b², а здесь b² прибавлено. Из-за этого неверны и все следующие "
        "числа.",
    )
)
def determinant_with_plus(C: Array) -> Working:
    return _from_determinant(C, C[0, 0] * C[1, 1] + C[0, 1] ** 2)


@task.mistake(
    Text(
        "The third value is the root of the discriminant. Return the discriminant itself; the "
        "root belongs in the formula for the eigenvalues.",
        "На третьому місці стоїть корінь із дискримінанта. Потрібен сам дискримінант, а корінь — "
        "лише у формулі власних значень.",
        "На третьем месте стоит корень из дискриминанта. Нужен сам дискриминант, "
        "а корень — только в "
        "формуле собственных значений.",
    )
)
def root_of_discriminant(C: Array) -> Working:
    right = solve_2x2(C)
    return right._replace(discriminant=right.discriminant**0.5)


@task.mistake(
    Text(
        "The smaller eigenvalue comes first. The first component has the largest variance, so it "
        "takes the root with the plus.",
        "Першим стоїть менше власне значення. Перша компонента має найбільшу дисперсію, тож їй "
        "відповідає корінь зі знаком «плюс».",
        "Первым стоит меньшее собственное значение. У первой компоненты дисперсия наибольшая, ей "
        "отвечает корень со знаком «плюс».",
    ),
    variants=[{"axis": 0}, {"axis": 1}],
)
def ascending_order(C: Array, axis: int) -> Working:
    values, vectors = eigenpairs(C)
    return solve_2x2(C)._replace(eigenvalues=values[::-1], direction=vectors[:, axis])


@task.mistake(
    Text(
        "The direction is right, but its length is not 1, so projections on it would be "
        "stretched. Divide the vector by its length.",
        "Напрямок правильний, але довжина вектора не дорівнює 1, і проєкції на нього "
        "розтягнуться. Поділи вектор на його довжину.",
        "Направление верное, но длина вектора не равна 1, и проекции на него растянутся. "
        "Разделите вектор на его длину.",
    ),
    variants=[{"entry": entry, "is_b": is_b} for entry in (0, 1) for is_b in (True, False)],
)
def not_unit_length(C: Array, entry: int, is_b: bool) -> Working:
    right = solve_2x2(C)
    stretch = (C[0, 1] if is_b else 1) / right.direction[entry]
    return right._replace(direction=right.direction * stretch)


@task.mistake(
    Text(
        "This is the second axis, along which the spread is least. Put the larger eigenvalue into "
        "the formula for the direction.",
        "Це друга вісь, уздовж якої розкид найменший. У формулу напрямку підстав більше власне "
        "значення.",
        "Это вторая ось, вдоль которой разброс наименьший. В формулу направления подставьте "
        "большее собственное значение.",
    )
)
def second_axis(C: Array) -> Working:
    return solve_2x2(C)._replace(direction=eigenpairs(C)[1][:, 1])
