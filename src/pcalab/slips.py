"""Slips that any task allows: a right result that is rounded, reordered, scaled or shifted."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcalab.forms import Array, Part, same_part
from pcalab.showing import inline
from pcalab.text import Text
from pcalab.verdict import Finding

Pairs = list[tuple[Array, Array]]  # the student's and the right value, for each open input

ROUNDED = Text(
    "The numbers are right, but rounded (decimal places: {places}). Return them as they are.",
    "Числа правильні, але округлені (знаків після коми: {places}). Поверни їх без округлення.",
    "Числа верные, но округлены (знаков после запятой: {places}). Верните их без округления.",
)
TRUNCATED = Text(
    "The numbers have lost their fractions. `int` and `//` cut them off, and so does an array of "
    "integers, which is what `np.zeros_like` or `copy` makes of integer data.",
    "У чисел зникла дробова частина. Її відкидають `int` і `//`, а також цілочисловий масив: саме "
    "такий створюють `np.zeros_like` і `copy`, якщо дані цілі.",
    "У чисел пропала дробная часть. Её отбрасывают `int` и `//`, а также целочисленный массив: "
    "именно такой создают `np.zeros_like` и `copy`, если данные целые.",
)
TRANSPOSED = Text(
    "The matrix is transposed: its rows should be its columns.",
    "Матрицю транспоновано: її рядки мають бути стовпцями.",
    "Матрица транспонирована: её строки должны быть столбцами.",
)
FLATTENED = Text(
    "The numbers are right, but they lie in one row, and a matrix is needed.",
    "Числа правильні, але записані в один ряд, а потрібна матриця.",
    "Числа верные, но записаны в один ряд, а нужна матрица.",
)
REVERSED = Text(
    "The numbers are right, but in reverse order.",
    "Числа правильні, але йдуть у зворотному порядку.",
    "Числа верные, но идут в обратном порядке.",
)
SORTED = Text(
    "The numbers are right, but sorted by size, so they no longer stand where they belong.",
    "Числа правильні, але відсортовані за величиною, тож стоять не на своїх місцях.",
    "Числа верные, но отсортированы по величине и поэтому стоят не на своих местах.",
)
REORDERED = Text(
    "The numbers are right, but in another order.",
    "Числа правильні, але стоять в іншому порядку.",
    "Числа верные, но стоят в другом порядке.",
)
NEGATED = Text(
    "Every number has the opposite sign.",
    "Усі числа мають протилежний знак.",
    "У всех чисел противоположный знак.",
)
ABSOLUTE = Text(
    "These are the absolute values of the right numbers: their signs are lost.",
    "Це модулі правильних чисел: знаки загубилися.",
    "Это модули верных чисел: знаки потеряны.",
)
SQUARED = Text(
    "These are the squares of the right numbers.",
    "Це квадрати правильних чисел.",
    "Это квадраты верных чисел.",
)
ROOTED = Text(
    "These are the square roots of the right numbers.",
    "Це квадратні корені з правильних чисел.",
    "Это квадратные корни из верных чисел.",
)
INVERTED = Text(
    "This is 1 divided by the right value: the fraction is upside down.",
    "Це одиниця, поділена на правильне значення: чисельник і знаменник помінялися місцями.",
    "Это единица, делённая на верное значение: числитель и знаменатель поменялись местами.",
)
COMPLEMENT = Text(
    "This is 1 minus the right value.",
    "Це одиниця мінус правильне значення.",
    "Это единица минус верное значение.",
)
FIRST_ONLY = Text(
    "Only the first of the right values is returned, and all of them are needed.",
    "Повернуто лише перше з правильних значень, а потрібні всі.",
    "Возвращено только первое из верных значений, а нужны все.",
)
LAST_ONLY = Text(
    "Only the last of the right values is returned, as when a loop overwrites its result.",
    "Повернуто лише останнє з правильних значень: так буває, коли цикл щоразу перезаписує "
    "результат.",
    "Возвращено только последнее из верных значений: так бывает, когда цикл каждый раз "
    "перезаписывает результат.",
)
ADDED_UP = Text(
    "The right values were added up or averaged, and they are needed one by one.",
    "Правильні значення підсумовано або усереднено, а вони потрібні окремо.",
    "Верные значения сложены или усреднены, а нужны они по отдельности.",
)
DIAGONAL_ONLY = Text(
    "This is only the diagonal of the right matrix, and the whole matrix is needed.",
    "Це лише діагональ правильної матриці, а потрібна вся матриця.",
    "Это только диагональ верной матрицы, а нужна вся матрица.",
)
ONE_COLUMN = Text(
    "This is only one column of the right matrix, and all its columns are needed.",
    "Це лише один стовпець правильної матриці, а потрібні всі.",
    "Это только один столбец верной матрицы, а нужны все.",
)
ON_THE_DIAGONAL = Text(
    "The right values stand on the diagonal of your matrix. Return them alone, as a vector.",
    "Правильні значення стоять на діагоналі твоєї матриці. Поверни лише їх, одновимірним масивом.",
    "Верные значения стоят на диагонали вашей матрицы. Верните только их, одномерным массивом.",
)
COMES_FIRST = Text(
    "A whole array is returned, and only its first entry is needed.",
    "Повернуто цілий масив, а потрібен лише його перший елемент.",
    "Возвращён целый массив, а нужен только его первый элемент.",
)
NOT_ADDED_UP = Text(
    "A whole array is returned, and the sum of its entries is needed.",
    "Повернуто цілий масив, а потрібна сума його елементів.",
    "Возвращён целый массив, а нужна сумма его элементов.",
)
LAST_COLUMN = Text(
    "The right values are the last column of your table. Return that column alone.",
    "Правильні значення — це останній стовпець твоєї таблиці. Поверни лише його.",
    "Верные значения — это последний столбец вашей таблицы. Верните только его.",
)
CUT_SHORT = Text(
    "The values are right, but some are missing. Check the bounds of loops and slices, and the "
    "number of components.",
    "Значення правильні, але частини бракує. Перевір межі циклів і зрізів та кількість компонент.",
    "Значения верные, но части не хватает. Проверьте границы циклов и срезов и число компонент.",
)
TOO_MANY = Text(
    "The right values are there, but more follow them.",
    "Правильні значення є, але після них ідуть зайві.",
    "Верные значения есть, но за ними идут лишние.",
)
SCALED = Text(
    "Every number is the right one multiplied by {factor}. Check the factors and the divisor.",
    "Кожне число — це правильне, помножене на {factor}. Перевір множники й дільник.",
    "Каждое число — это верное, умноженное на {factor}. Проверьте множители и делитель.",
)
SHIFTED = Text(
    "Every number is off by the same amount, {shift}.",
    "Кожне число відрізняється від правильного на ту саму величину: {shift}.",
    "Каждое число отличается от верного на одну и ту же величину: {shift}.",
)
SCALED_AND_SHIFTED = Text(
    "Every number is the right one multiplied by {factor}, with {shift} added. "
    "Check the brackets: `a / b - c` is not `a / (b - c)`.",
    "Кожне число — це правильне, помножене на {factor}, плюс {shift}. "
    "Перевір дужки: `a / b - c` — не те саме, що `a / (b - c)`.",
    "Каждое число — это верное, умноженное на {factor}, плюс {shift}. "
    "Проверьте скобки: `a / b - c` — не то же, что `a / (b - c)`.",
)
IMPRECISE = Text(
    "The numbers are close, but not exact: they are off by up to {error}. Look for rounding on "
    "the way, or for a small constant that the task does not have.",
    "Числа близькі до правильних, але не точні: похибка сягає {error}. Пошукай округлення в "
    "проміжних обчисленнях або малу сталу, якої в умові немає.",
    "Числа близки к верным, но неточны: погрешность доходит до {error}. Поищите округление в "
    "промежуточных вычислениях или малую константу, которой нет в условии.",
)

Change = tuple[str, Text, Callable[[Array], Array]]

REARRANGED: list[Change] = [
    ("transposed", TRANSPOSED, np.transpose),
    ("flattened", FLATTENED, np.ravel),
    ("reversed", REVERSED, lambda a: a[..., ::-1]),
    ("reversed", REVERSED, lambda a: a[::-1]),
    ("sorted", SORTED, np.sort),
    ("sorted", SORTED, lambda a: np.sort(a)[..., ::-1]),
    ("sorted", SORTED, lambda a: np.sort(-a)),  # only where the sign is free
    ("first_only", FIRST_ONLY, lambda a: a[..., 0]),
    ("last_only", LAST_ONLY, lambda a: a[..., -1]),
    ("last_only", LAST_ONLY, lambda a: a[..., -1:]),
    ("added_up", ADDED_UP, lambda a: a.sum(axis=-1)),
    ("added_up", ADDED_UP, lambda a: a.mean(axis=-1)),
    ("diagonal_only", DIAGONAL_ONLY, np.diagonal),
]
# These turn the student's value into the right one.
UNFINISHED: list[Change] = [
    ("on_the_diagonal", ON_THE_DIAGONAL, np.diagonal),
    ("first_entry_needed", COMES_FIRST, lambda a: a[0] if a.ndim == 1 else a),
    ("sum_needed", NOT_ADDED_UP, np.sum),
    ("last_column_needed", LAST_COLUMN, lambda a: a[:, -1]),
]
ALTERED: list[Change] = [
    *(("rounded", ROUNDED.format(places=n), lambda a, n=n: a.round(n)) for n in range(6)),
    ("truncated", TRUNCATED, np.trunc),
    ("truncated", TRUNCATED, np.floor),
    ("truncated", TRUNCATED, lambda a: np.floor(-a)),  # likewise
    ("negated", NEGATED, np.negative),
    ("absolute_values", ABSOLUTE, np.abs),
    ("squared", SQUARED, np.square),
    ("square_roots", ROOTED, np.sqrt),
    ("inverted", INVERTED, np.reciprocal),
    ("complement", COMPLEMENT, lambda a: 1 - a),
]


def find_slip(part: Part, pairs: Pairs) -> Finding | None:
    """The one change that turns the right value into the student's on every open input."""
    numbers = np.concatenate([got.ravel() for got, _ in pairs])
    if not np.isfinite(numbers).all():
        return None
    # Equal numbers, and a few whole ones, fit too many stories.
    if len(set(numbers.tolist())) < 2 or (part.kind == "whole" and len(numbers) < 4):
        return None
    with np.errstate(all="ignore"):
        return next(_slips(part, pairs), None)


def _slips(part: Part, pairs: Pairs) -> Iterator[Finding]:
    exact = replace(part, kind="real", spare=0)

    def fits(change: Callable[[Array, Array], Array], strict: bool = False) -> bool:
        try:
            return all(
                same_part(exact, got.tolist(), change(right, got).tolist())
                or (not strict and same_part(part, got.tolist(), right.tolist()))
                for got, right in pairs
            )
        except (ValueError, IndexError):
            return False

    # An unordered list has no first or last entry.
    rearranged = [] if part.match == "any_order" else REARRANGED
    for name, message, change in rearranged + (ALTERED if part.kind == "real" else []):
        # Right values pass only under "truncated", which integer input alone may bring on.
        if fits(lambda right, _, change=change: change(right), name != "truncated"):  # type: ignore[misc]
            yield name, message
    if any(got.shape != right.shape for got, right in pairs):
        for name, message, change in UNFINISHED:
            with suppress(ValueError, IndexError):
                if all(same_part(exact, change(g).tolist(), r.tolist()) for g, r in pairs):
                    yield name, message
        if all(r.ndim == 2 and _is_a_column(exact, g, r) for g, r in pairs):
            yield "one_column_only", ONE_COLUMN
        for cut in (lambda a, b: a[..., : b.shape[-1]], lambda a, b: a[..., -b.shape[-1] :]):
            if all(got.size for got, _ in pairs) and fits(cut):
                yield "cut_short", CUT_SHORT
        if all(g.ndim == r.ndim == 1 and _starts(exact, g, r) for g, r in pairs):
            yield "too_many_values", TOO_MANY
        return
    signs = (1, -1) if part.match == "sign" else (1,)
    if part.dims and all(
        any(np.allclose(np.sort(got, None), np.sort(sign * right, None)) for sign in signs)
        for got, right in pairs
    ):
        yield "reordered", REORDERED
    if part.match == "sign" and part.dims:
        pairs = [(got * np.where((got * r).sum(axis=0) < 0, -1, 1), r) for got, r in pairs]
    wrong = [(g.ravel(), r.ravel()) for g, r in pairs if not np.allclose(g, r, 1e-5, 1e-9)]
    if not wrong:
        return
    together = (
        np.concatenate([g.ravel() for g, _ in pairs]),
        np.hstack([r.ravel() for _, r in pairs]),
    )
    # A factor such as n / (n - 1) differs between inputs, so long results are fitted one by one.
    separate = part.kind == "real" and len(wrong) >= 2 and len(wrong[0][0]) >= 2
    for groups in [[together], wrong][: 1 + separate]:
        lines = [_line(got, right, part.kind) for got, right in groups]
        if lines[0] and all(lines):
            yield lines[0]
    error = max(float(np.abs(got - right).max()) for got, right in wrong)
    if part.kind == "real" and all(np.allclose(g, r, 2e-3, 2e-3) for g, r in wrong):
        yield "imprecise", IMPRECISE.format(error=inline(error))


def _is_a_column(part: Part, got: Array, right: Array) -> bool:
    return any(same_part(part, got.tolist(), column.tolist()) for column in right.T)


def _starts(part: Part, got: Array, right: Array) -> bool:
    return same_part(part, got[: len(right)].tolist(), right.tolist())


def _line(got: Array, right: Array, kind: str) -> Finding | None:
    """`got` as a shift or a multiple of `right`, or both, given more numbers than unknowns."""

    def close(guess: Array) -> bool:
        return bool(np.allclose(got, guess, 1e-6, 1e-7 * np.abs(got).max()))

    distinct = len(set(right[right != 0].round(6).tolist()))
    shift, factor = float(np.mean(got - right)), float(got @ right / (right @ right))
    if distinct >= 2 and close(right + shift):
        return "shifted", SHIFTED.format(shift=f"{'+' * (shift > 0)}{inline(shift)}")
    if kind == "real" and distinct >= 2 and factor and close(right * factor):
        return "scaled", SCALED.format(factor=inline(factor))
    if kind == "real" and distinct >= 3:
        factor, shift = np.polyfit(right, got, 1)
        if abs(factor) > 1e-9 and close(right * factor + shift):
            message = SCALED_AND_SHIFTED.format(factor=inline(factor), shift=inline(shift))
            return "scaled_and_shifted", message
    return None
