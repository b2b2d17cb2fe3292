"""Say what a result consists of, when it is not made of the numbers that its task asks for."""

import re
from collections.abc import Iterator

from pcalab.showing import inline, shape_of, size
from pcalab.text import Text
from pcalab.values import Plain

NONE = Text(
    "`None` is what `print` gives, and so do methods that work in place, such as `.sort()`.",
    "`None` повертають `print` і методи, що змінюють дані на місці, як-от `.sort()`.",
    "`None` возвращают `print` и методы, меняющие данные на месте, например `.sort()`.",
)
STRING = Text(
    "This is text: return the number itself, without `str` or an f-string.",
    "Це текст: поверни саме число, без `str` і f-рядка.",
    "Это текст: верните само число, без `str` и f-строки.",
)
WORDS = Text(
    "Yours holds text, such as {example}, where numbers are needed.",
    "У тебе замість чисел є текст, наприклад {example}.",
    "У вас вместо чисел есть текст, например {example}.",
)
TRUTHS = Text(
    "Yours consists of `True` or `False`, which is what a comparison gives, and not of numbers.",
    "У тебе замість чисел `True` або `False`, тобто результат порівняння.",
    "У вас вместо чисел `True` или `False`, то есть результат сравнения.",
)
NOT_CALLED = Text(
    "This is the function itself: round brackets must follow its name.",
    "Це сама функція: після її назви бракує круглих дужок.",
    "Это сама функция: после её имени не хватает круглых скобок.",
)
COMPLEX = Text(
    "Yours holds complex numbers. They come from a root of a negative number, or from `eig`.",
    "У тебе вийшли комплексні числа. Їх дає корінь із від’ємного числа або `eig`.",
    "У вас получились комплексные числа. Их даёт корень из отрицательного числа или `eig`.",
)
OBJECT = Text(
    "Yours holds the `{kind}` object itself. Get the numbers by its attribute or method.",
    "У тебе тут сам об’єкт `{kind}`. Дістань із нього числа через атрибут або метод.",
    "У вас здесь сам объект `{kind}`. Получите из него числа через атрибут или метод.",
)
RAGGED = Text(
    "Yours consists of pieces of different sizes ({sizes}), which do not make one array.",
    "У тебе ж частини різного розміру ({sizes}), і в один масив вони не складаються.",
    "У вас же части разного размера ({sizes}), и в один массив они не складываются.",
)


def describe(value: Plain) -> Text | None:
    """What stands in the place of numbers. None if they are all there, and make an array."""
    leaves = [*_leaves(value)]
    for leaf in leaves:
        if leaf is None:
            return NONE
        if isinstance(leaf, str):
            is_number = leaf is value and re.search(r"\d", leaf)
            return STRING if is_number else WORDS.format(example=f"`{inline(leaf)}`")
        if isinstance(leaf, dict):
            kind = inline(leaf).replace("`", "'")
            if re.search("method|[fF]unction", kind):
                return NOT_CALLED
            return COMPLEX if kind == "complex" else OBJECT.format(kind=kind)
    if leaves and all(isinstance(leaf, bool) for leaf in leaves):
        return TRUTHS
    pieces = value if isinstance(value, list) else []
    sizes = [*dict.fromkeys(size(shape_of(piece)) or "1" for piece in pieces)]
    return RAGGED.format(sizes=", ".join(sizes[:4])) if len(sizes) > 1 else None


def _leaves(value: Plain) -> Iterator[Plain]:
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value
