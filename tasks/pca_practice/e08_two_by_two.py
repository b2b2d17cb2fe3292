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
        Part(0, variable="trace", name=Text("trace", "слід", "след")),
        Part(0, variable="det", name=Text("determinant", "визначник", "определитель")),
        Part(0, variable="D", name=Text("discriminant", "дискримінант", "дискриминант")),
        Part(
            1,
            variable="values",
            content=Text(
                "both roots, the larger first",
                "обидва корені, спочатку більший",
                "оба корня, сначала больший",
            ),
            name=Text("eigenvalues", "власні значення", "собственные значения"),
        ),
        Part(
            1,
            match="sign",
            variable="w",
            content=Text(
                "both coordinates of the unit vector",
                "обидві координати одиничного вектора",
                "обе координаты единичного вектора",
            ),
            name=Text("direction", "напрямок", "направление"),
        ),
    ),
    public=[
        (np.array(C),)
        for C in ([[10.0, 3], [3, 2]], [[2.5, -1.5], [-1.5, 7]], [[0.9, 0.4], [0.4, 0.7]])
    ],
    hidden=_hidden,
    forbidden=["eigh", "eig", "eigvalsh", "eigvals", "svd", "svdvals", "PCA"],
    hints=[
        Text(
            "Take a, b and c out of the matrix, and follow the formulas above the exercise in "
            "order.",
            "Візьми з матриці числа a, b і c та по черзі застосуй формули, наведені перед вправою.",
            "Возьмите из матрицы числа a, b и c и по очереди примените формулы, "
            "приведённые перед упражнением.",
        ),
        Text(
            "Check your result: the eigenvalues add up to the trace, their product is the "
            "determinant, and the direction has length 1.",
            "Перевір себе: сума власних значень дорівнює сліду, добуток — визначнику, а довжина "
            "напрямку — одиниці.",
            "Проверьте себя: сумма собственных значений равна следу, произведение — определителю, "
            "а длина вектора оси — единице.",
        ),
    ],
)

task.property(
    "wrong_trace",
    "trace",
    Text(
        "The trace is the sum of the diagonal, {C[0, 0]} + {C[1, 1]} = {expected}. Yours is {got}.",
        "Слід — це сума чисел на діагоналі: {C[0, 0]} + {C[1, 1]} = {expected}. У тебе {got}.",
        "След — это сумма чисел на диагонали: {C[0, 0]} + {C[1, 1]} = {expected}. У вас {got}.",
    ),
    any_form=True,
)
task.property(
    "wrong_determinant",
    "det",
    Text(
        "The determinant is {C[0, 0]} · {C[1, 1]} − {abs(C[0, 1])}² = {expected}. Yours is "
        "{got}. A square is `b ** 2`.",
        "Визначник дорівнює {C[0, 0]} · {C[1, 1]} − {abs(C[0, 1])}² = {expected}. У тебе {got}. "
        "Квадрат записують як `b ** 2`.",
        "Определитель равен {C[0, 0]} · {C[1, 1]} − {abs(C[0, 1])}² = {expected}. У вас {got}. "
        "Квадрат записывают как `b ** 2`.",
    ),
    any_form=True,
)
task.property(
    "wrong_discriminant",
    "D",
    Text(
        "The discriminant is {trace}² − 4 · {det} = {expected}. Yours is {got}.",
        "Дискримінант дорівнює {trace}² − 4 · {det} = {expected}. У тебе {got}.",
        "Дискриминант равен {trace}² − 4 · {det} = {expected}. У вас {got}.",
    ),
    any_form=True,
)
task.property(
    "eigenvalues_miss_trace",
    "values.sum()",
    Text(
        "The eigenvalues add up to the trace, {expected}, but yours, {values}, add up to {got}. "
        "Check the signs and brackets: the whole numerator is halved.",
        "Сума власних значень дорівнює сліду, {expected}, а твої, {values}, дають у сумі {got}. "
        "Перевір знаки й дужки: навпіл ділять увесь чисельник.",
        "Сумма собственных значений равна следу, {expected}, а ваши, {values}, дают в сумме "
        "{got}. Проверьте знаки и скобки: пополам делят весь числитель.",
    ),
)
task.property(
    "eigenvalues_miss_determinant",
    "values.prod()",
    Text(
        "The product of the eigenvalues is the determinant, {expected}, but for yours, {values}, "
        "it is {got}. They lie half the discriminant's root either side of half the trace.",
        "Добуток власних значень дорівнює визначнику, {expected}, а для твоїх, {values}, "
        "виходить {got}. Від половини сліду їх відділяє половина кореня з дискримінанта.",
        "Произведение собственных значений равно определителю, {expected}, а для ваших, "
        "{values}, выходит {got}. От половины следа их отделяет половина корня из дискриминанта.",
    ),
)
task.property(
    "unsorted",
    "bool(values[0] >= values[1])",
    Text(
        "The eigenvalues {values} are in ascending order. The larger comes first: it is the root "
        "with +√D.",
        "Власні значення {values} ідуть за зростанням. Першим має бути більше, тобто корінь із "
        "+√D.",
        "Собственные значения {values} идут по возрастанию. Первым должно быть большее, то есть "
        "корень с +√D.",
    ),
)
task.property(
    "not_an_eigenvector",
    "differ(C @ w / norm(w), right_values[0] * w / norm(w))",
    Text(
        "Your direction w = {w} is not an eigenvector for λ₁: `C @ w` = {C @ w}, but λ₁·w = "
        "{right_values[0] * w}.",
        "Твій напрямок w = {w} не є власним вектором для λ₁: `C @ w` = {C @ w}, а λ₁·w = "
        "{right_values[0] * w}.",
        "Ваше направление w = {w} не является собственным вектором для λ₁: `C @ w` = {C @ w}, а "
        "λ₁·w = {right_values[0] * w}.",
    ),
)
task.property(
    "not_unit_length",
    "norm(w)",
    Text(
        "The direction is right, but its length is {got}, not 1. Divide it by the root of the "
        "sum of its squares.",
        "Напрямок правильний, але довжина вектора — {got}, а не 1. Поділи його на корінь із суми "
        "квадратів координат.",
        "Направление верное, но длина вектора — {got}, а не 1. Разделите его на корень из суммы "
        "квадратов координат.",
    ),
)


@task.mistake(
    Text(
        "The determinant is ac − b², and here b² was added. Every later number inherits the slip.",
        "Визначник дорівнює ac − b², а тут b² додано. Через це хибні й усі наступні числа.",
        "Определитель равен ac − b², а здесь b² прибавлено. Из-за этого неверны и все следующие "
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
