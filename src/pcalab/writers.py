"""Write the assignment's answers to `pca_answer1.txt` … `pca_answer4.txt`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from pcalab.answers import parse_numbers
from pcalab.checks import CheckFailed
from pcalab.folder import home
from pcalab.text import Language, Text, local
from pcalab.values import plain

MAX_SHOWN = 60  # characters of a refused argument

WRITTEN = Text(
    "Written to `{file}`: {content}",
    "У файл `{file}` записано: {content}",
    "В файл `{file}` записано: {content}",
)
REFUSED = Text(
    "✗ `{writer}` takes {wanted}, but got `{got}`. Nothing was written.",
    "✗ `{writer}` очікує {wanted}, а передано `{got}`. Нічого не записано.",
    "✗ `{writer}` принимает {wanted}, а передано `{got}`. Ничего не записано.",
)
ONE_NUMBER = Text("one whole number", "одне ціле число", "одно целое число")
ONE_LIST = Text("a list of whole numbers", "список цілих чисел", "список целых чисел")
TWO_LISTS = Text("two lists of whole numbers", "два списки цілих чисел", "два списка целых чисел")

_paused = ContextVar("paused", default=False)


def write_answer_1(d: object) -> None:
    """Записать ответ к задаче 1: число компонент."""
    _write(1, _whole_numbers(1, d, ONE_NUMBER))


def write_answer_2(d: object) -> None:
    """Записать ответ к задаче 2: число компонент."""
    _write(2, _whole_numbers(2, d, ONE_NUMBER))


def write_answer_3(pc1: object, pc2: object) -> None:
    """Записать ответ к задаче 3: номера признаков первой и второй компонент."""
    first, second = (sorted(_whole_numbers(3, group, TWO_LISTS)) for group in (pc1, pc2))
    _write(3, first + second)


def write_answer_4(rows: object) -> None:
    """Записать ответ к задаче 4: номера строк в порядке компонент."""
    _write(4, _whole_numbers(4, rows, ONE_LIST))


def answer_file(task: int) -> str:
    return f"pca_answer{task}.txt"


def written_answer(task: int) -> list[int]:
    """The numbers in a task's answer file; none if it is missing or holds something else."""
    try:
        return parse_numbers((home() / answer_file(task)).read_bytes())
    except (FileNotFoundError, ValueError):
        return []


@contextmanager
def paused() -> Iterator[None]:
    """Make the writers do nothing."""
    token = _paused.set(True)
    try:
        yield
    finally:
        _paused.reset(token)


def _whole_numbers(task: int, argument: object, wanted: Text) -> list[int]:
    try:
        array = np.array(plain(argument)).squeeze()
    except ValueError:  # ragged, or far too large
        array = np.array(None)
    fits = array.dtype.kind in "iuf" and array.ndim <= (0 if wanted is ONE_NUMBER else 1)
    if not (fits and all(float(number).is_integer() for number in array.flat)):
        got = " ".join(repr(argument).split())[:MAX_SHOWN]
        message = REFUSED.format(writer=f"write_answer_{task}", wanted=wanted, got=got)
        raise CheckFailed(local(message))
    return [int(number) for number in array.flat]


def _write(task: int, numbers: list[int]) -> None:
    if _paused.get():
        return
    file, content = answer_file(task), " ".join(map(str, numbers))
    (home() / file).write_text(content, encoding="ascii")
    print(local(WRITTEN.format(file=file, content=content)))


LANGUAGE: Language = "ru"
