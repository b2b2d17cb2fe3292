"""Say what a result of the wrong shape has too many or too few of, in the arguments' terms."""

from collections.abc import Iterator, Mapping, Sequence

from pcalab.showing import joined, shape_of
from pcalab.text import Text

Arguments = Mapping[str, object]
Shape = tuple[int, ...]

ROWS = Text("the number of rows of `{name}`", "кількості рядків `{name}`", "числу строк `{name}`")
COLUMNS = Text(
    "the number of columns of `{name}`", "кількості стовпців `{name}`", "числу столбцов `{name}`"
)
LENGTH = Text("the length of `{name}`", "довжині `{name}`", "длине `{name}`")
COUNT = Text("`{name}`", "`{name}`", "`{name}`")

ALWAYS = Text(
    "In every example, {facts}.", "У всіх прикладах {facts}.", "Во всех примерах {facts}."
)
OWN_LENGTH = Text(
    "your result's length equals {size}",
    "довжина твого результату дорівнює {size}",
    "длина вашего результата равна {size}",
)
OWN_ROWS = Text(
    "your number of rows equals {size}",
    "кількість рядків у тебе дорівнює {size}",
    "число строк у вас равно {size}",
)
OWN_COLUMNS = Text(
    "your number of columns equals {size}",
    "кількість стовпців у тебе дорівнює {size}",
    "число столбцов у вас равно {size}",
)
FIXED_LENGTH = Text(
    "your result's length is {length}, though the right length depends on the data",
    "довжина твого результату дорівнює {length}, хоча має залежати від даних",
    "длина вашего результата равна {length}, хотя должна зависеть от данных",
)
FIXED_SIZE = Text(
    "your result's size is {size}, though the right size depends on the data",
    "розмір твого результату — {size}, хоча має залежати від даних",
    "размер вашего результата — {size}, хотя должен зависеть от данных",
)
SHORTER = Text(
    "your result is shorter than the right one by {count}",
    "твій результат коротший за правильний на {count}",
    "ваш результат короче верного на {count}",
)
LONGER = Text(
    "your result is longer than the right one by {count}",
    "твій результат довший за правильний на {count}",
    "ваш результат длиннее верного на {count}",
)
EMPTY = Text(
    "Your result is empty in every example. See whether anything is put into it, and whether its "
    "loop runs.",
    "Твій результат порожній у всіх прикладах. Перевір, чи до нього щось додається й чи "
    "виконується цикл.",
    "Ваш результат пуст во всех примерах. Проверьте, добавляется ли в него что-нибудь и "
    "выполняется ли цикл.",
)
ONE_FOR_ALL = Text(
    "Yours is one number for them all. If it comes from `min`, `median`, `argmax` or the like, "
    "see what that is taken over: without `axis` or groups, it is the whole array.",
    "У тебе ж одне число на всіх. Якщо його дає `min`, `median`, `argmax` чи подібна функція, "
    "перевір, до чого її застосовано: без `axis` або груп вона охоплює весь масив.",
    "У вас же одно число на всех. Если его даёт `min`, `median`, `argmax` или похожая функция, "
    "проверьте, к чему она применена: без `axis` или групп она охватывает весь массив.",
)


def describe(own: list[Shape], right: list[Shape], inputs: Sequence[Arguments]) -> Text | None:
    """What the student's shapes follow. Each list has one entry for each open input."""
    if len(own) < 2 or len({len(shape) for shape in own}) > 1 or len(own[0]) > 2:
        return None
    if not own[0]:
        return ONE_FOR_ALL
    if all(0 in shape for shape in own):
        return EMPTY
    known = [dict(_sizes(arguments)) for arguments in inputs]
    told = []
    for axis, message in enumerate([OWN_LENGTH] if len(own[0]) == 1 else [OWN_ROWS, OWN_COLUMNS]):
        lengths = [shape[axis] for shape in own]
        wanted = [shape[axis] if len(shape) == len(own[0]) else None for shape in right]
        fitting = [size for size in known[0] if [sizes.get(size) for sizes in known] == lengths]
        if fitting and lengths != wanted:
            told.append(message.format(size=fitting[0]))
        elif message is OWN_LENGTH and len(set(lengths)) == 1 < len(set(wanted)):
            told.append(FIXED_LENGTH.format(length=lengths[0]))
    told = told or [*_against_right(own, right)]
    return ALWAYS.format(facts=joined(told, "; ")) if told else None


def _against_right(own: list[Shape], right: list[Shape]) -> Iterator[Text]:
    """For shapes that follow no argument: how they stand to the right ones."""
    if len(own[0]) == len(right[0]) == 1:
        excess, *others = {mine[0] - theirs[0] for mine, theirs in zip(own, right, strict=True)}
        if excess and not others:
            yield (LONGER if excess > 0 else SHORTER).format(count=abs(excess))
    elif len(set(own)) == 1 < len(set(right)):
        yield FIXED_SIZE.format(size=" × ".join(map(str, own[0])))


def _sizes(arguments: Arguments) -> Iterator[tuple[Text, int]]:
    for name, value in arguments.items():
        if isinstance(value, int):
            yield COUNT.format(name=name), value
        shape = shape_of(value)
        for size, length in zip([ROWS, COLUMNS] if shape[1:] else [LENGTH], shape, strict=False):
            yield size.format(name=name), length
