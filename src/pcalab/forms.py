"""The form that a result must have, and when two results count as the same."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pcalab import contents
from pcalab.showing import inline, joined, size
from pcalab.text import Text
from pcalab.values import Plain
from pcalab.verdict import State

Array = NDArray[Any]


@dataclass(frozen=True)
class Part:
    """One returned value. A function that returns a tuple has one Part for each element."""

    dims: Literal[0, 1, 2]
    kind: Literal["real", "whole", "text"] = "real"
    # "sign": the whole vector, or each whole column of a matrix, may be negated.
    match: Literal["ordered", "any_order", "sign"] = "ordered"
    spare: int = 0  # extra entries at the end that are ignored
    name: Text | None = None  # what messages call it
    variable: str = "result"  # what properties call it
    size: str = ""  # in the statement's letters, such as "n × k"
    open_only: bool = False  # a matter of degree, which hidden inputs must not decide
    content: Text | None = None  # what it consists of, such as "one score for each d"


Form = tuple[Part, ...]
PART_TEXTS = ("name", "content")  # the fields that hold a Text

TOLERANCE = 1e-5  # loose enough for float32, tight enough to tell n from n - 1

RESULT = Text("the result", "результат", "результат")
NOTHING = Text(
    "The function returned nothing. Is `return` missing, or does it return the result of `print` "
    "or of an in-place method?",
    "Функція нічого не повернула. Можливо, бракує `return` або після нього стоїть `print` чи "
    "метод, що змінює дані на місці?",
    "Функция ничего не вернула. Возможно, пропущен `return` или после него стоит `print` либо "
    "метод, меняющий данные на месте?",
)
NOT_A_TUPLE = Text(
    "The function must return several values ({count}), separated by commas: {names}.",
    "Після `return` треба перелічити через кому такі значення (усього {count}): {names}.",
    "Функция должна вернуть несколько значений ({count}): {names}. "
    "Перечислите их после `return` через запятую.",
)
WRONG_TYPE = Text(
    "Wrong type ({name}): expected {expected}, got {got}.",
    "Неправильний тип ({name}): очікуємо {expected}, а маємо {got}.",
    "Неверный тип ({name}): ожидается {expected}, а получено {got}.",
)
GOT_FRACTION = Text(
    "A fraction is a score or a measure; the answer is the count or the row number that has it.",
    "Дробове число — це значення якоїсь оцінки, а потрібна кількість або номер, якому воно "
    "належить.",
    "Дробное число — это значение какой-то оценки, а нужно количество или номер, которому оно "
    "соответствует.",
)
WRONG_SHAPE = Text(
    "Wrong shape ({name}): expected {expected}, got {got}.",
    "Неправильний розмір ({name}): очікуємо {expected}, а маємо {got}.",
    "Неверный размер ({name}): ожидается {expected}, а получено {got}.",
)
CONTENT = Text("It must be {content}.", "Тут потрібно: {content}.", "Здесь нужно: {content}.")
RETURNED = Text(
    "Yours returns {count}: {got}.",
    "У тебе ж їх {count}: {got}.",
    "У вас же их {count}: {got}.",
)
NOT_FINITE = Text(
    "There are NaN or infinite values ({name}). Look for a division by zero, a missing value, an "
    "empty selection, or a root or logarithm of a negative number.",
    "Серед значень є NaN або нескінченність ({name}). Пошукай ділення на нуль, пропуск, порожню "
    "вибірку чи корінь або логарифм від’ємного числа.",
    "Среди значений есть NaN или бесконечность ({name}). "
    "Поищите деление на ноль, пропуск, пустую выборку, корень или логарифм отрицательного числа.",
)
SIZED = (
    Text("one number", "одне число", "одно число"),
    Text("a list of length {size}", "список довжини {size}", "список длины {size}"),
    Text("an array of size {size}", "масив розміру {size}", "массив размера {size}"),
)
EXPECTED = {
    ("real", False): Text("a number", "число", "число"),
    ("whole", False): Text("a whole number", "ціле число", "целое число"),
    ("text", False): Text("a string", "текстовий рядок", "строка"),
    ("real", True): Text("an array of numbers", "масив чисел", "массив чисел"),
    ("whole", True): Text("a list of whole numbers", "список цілих чисел", "список целых чисел"),
    ("text", True): Text("a list of strings", "список назв", "список названий"),
}


class Misfit(Exception):
    """A result does not have the required form."""

    def __init__(self, name: str, message: Text, part: Part | None = None) -> None:
        self.name, self.message, self.part = name, message, part
        self.state: State = "wrong_shape" if name == "wrong_shape" else "wrong_type"


def same(
    form: Form, got: Plain, expected: Plain, tolerance: float = TOLERANCE, hidden: bool = False
) -> bool:
    """Whether two results agree, part by part."""
    try:
        pairs = list(zip(form, split(form, got), split(form, expected), strict=True))
    except Misfit:
        return False
    return all(
        (hidden and part.open_only) or same_part(part, mine, theirs, tolerance)
        for part, mine, theirs in pairs
    )


def require_form(form: Form, got: Plain, expected: Plain) -> None:
    """Raise a Misfit that says how the result differs from `expected` in type, then in shape."""
    if got is None:
        raise Misfit("nothing_returned", NOTHING)
    try:
        parts = split(form, got)
    except Misfit as misfit:
        count = len(got) if isinstance(got, list) else 1
        misfit.message += RETURNED.format(count=count, got=_preview(got))
        raise
    for part, mine, theirs in zip(form, parts, split(form, expected), strict=True):
        name, array, shape = part.name or RESULT, as_array(part, mine), np.shape(theirs)
        if array is None or (part.kind == "whole" and not np.array_equal(array, array.round())):
            wanted = EXPECTED[part.kind, part.dims > 0]
            message = WRONG_TYPE.format(name=name, expected=wanted, got=_preview(mine))
            if part.content and (array is None or array.ndim != part.dims):
                message += CONTENT.format(content=part.content)
            elif array is not None and np.isfinite(array).all():
                message += GOT_FRACTION
            if part.kind != "text" and (found := contents.describe(mine)):
                message += found
            raise Misfit("wrong_type", message)
        # The length of an unordered list is part of the answer, not of its form.
        free_length = part.match == "any_order" and array.ndim == 1
        if _trimmed(part, array, shape).shape != shape and not free_length:
            sizes = {"expected": _sized(shape, part.size), "got": _sized(array.shape)}
            message = WRONG_SHAPE.format(name=name, **sizes)
            if part.content:
                message += CONTENT.format(content=part.content)
            raise Misfit("wrong_shape", message, part)
        if part.kind != "text" and not np.isfinite(array).all():
            raise Misfit("not_finite", NOT_FINITE.format(name=name))


def split(form: Form, result: Plain) -> list[Plain]:
    if len(form) == 1:
        return [result]
    if isinstance(result, list) and len(result) == len(form):
        return result
    listed = joined([part.name or RESULT for part in form], ", ")
    raise Misfit("wrong_count_of_values", NOT_A_TUPLE.format(count=len(form), names=listed))


def as_array(part: Part, value: Plain) -> Array | None:
    """The value as an array of the part's kind, without needless axes of length one."""
    try:
        array = np.array(value)
    except ValueError:  # ragged
        return None
    if array.size and array.dtype.kind not in ("U" if part.kind == "text" else "iuf"):
        return None
    if array.ndim > part.dims and array.squeeze().ndim <= part.dims < 2:
        array = array.reshape(-1) if part.dims else array.squeeze()
    return array if part.kind == "text" else array.astype(float)


def _trimmed(part: Part, array: Array, shape: tuple[int, ...]) -> Array:
    if array.ndim == len(shape) == 1 and len(array) - shape[0] in range(1, part.spare + 1):
        return array[: shape[0]]
    return array


def same_part(part: Part, got: Plain, expected: Plain, tolerance: float = TOLERANCE) -> bool:
    mine, theirs = as_array(part, got), as_array(part, expected)
    if mine is None or theirs is None:
        # A known mistake may itself return the wrong type.
        return mine is None and theirs is None and got == expected
    mine = _trimmed(part, mine, theirs.shape)
    if mine.shape != theirs.shape:
        return False
    if part.match == "any_order" and mine.ndim:
        mine, theirs = np.sort(mine), np.sort(theirs)
    if part.kind == "text" or (part.kind == "whole" and np.array_equal(theirs, theirs.round())):
        return np.array_equal(mine, theirs)
    with np.errstate(all="ignore"):
        if part.match == "sign" and mine.ndim:
            mine = mine * np.where((mine * theirs).sum(axis=0) < 0, -1, 1)
        # The allowance for entries near zero is capped, so that a column of prices
        # cannot hide an error in a column of grades.
        sizes = np.abs(theirs[np.isfinite(theirs)])
        floor = tolerance * min(1.0, float(sizes.max())) if sizes.size else 0.0
        return bool(np.allclose(mine, theirs, rtol=tolerance, atol=floor + 1e-12, equal_nan=True))


def _preview(value: Plain) -> str:
    return f"`{inline(value)}`"


def _sized(shape: tuple[int, ...], letters: str = "") -> Text:
    return SIZED[min(len(shape), 2)].format(size=f"{letters} = " * bool(letters) + size(shape))
