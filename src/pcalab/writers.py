"""Write the assignment's answers to `pca_answer1.txt` … `pca_answer4.txt`."""

import numpy as np

from pcalab.answers import parse_numbers, refusals
from pcalab.calm import CheckFailed
from pcalab.errors import refusal
from pcalab.folder import home
from pcalab.observing import under_test
from pcalab.showing import inline
from pcalab.text import Text, local
from pcalab.values import plain

MAX_SHOWN = 60  # characters of a refused argument

WRITTEN = Text(
    "Written to {file}: {content}",
    "У файл {file} записано: {content}",
    "В файл {file} записано: {content}",
)


class AnswerRefused(CheckFailed):
    """A writer was given something that is no answer."""


def write_answer_1(d: object) -> None:
    """Write the answer to task 1: the number of components."""
    _write(1, _whole_numbers(1, d, dims=0))


def write_answer_2(d: object) -> None:
    """Write the answer to task 2: the number of components."""
    _write(2, _whole_numbers(2, d, dims=0))


def write_answer_3(pc1: object, pc2: object) -> None:
    """Write the answer to task 3: the numbers of PC1's features and of PC2's."""
    first, second = (sorted(_whole_numbers(3, group, dims=1)) for group in (pc1, pc2))
    _write(3, first + second)


def write_answer_4(rows: object) -> None:
    """Write the answer to task 4: row numbers, in the order of the components."""
    _write(4, _whole_numbers(4, rows, dims=1))


def answer_file(task: int) -> str:
    return f"pca_answer{task}.txt"


def written_answer(task: int) -> list[int]:
    """The numbers in a task's answer file; none if it is missing or holds something else."""
    try:
        return parse_numbers((home() / answer_file(task)).read_bytes())
    except (FileNotFoundError, ValueError):
        return []


def _whole_numbers(task: int, argument: object, dims: int) -> list[int]:
    try:
        array = np.array(plain(argument)).squeeze()
    except ValueError:  # ragged, or far too large
        array = np.array(None)
    numeric = array.dtype.kind in "iuf"
    if numeric and array.ndim <= dims and all(float(n).is_integer() for n in array.flat):
        return [int(number) for number in array.flat]
    got = inline(array) if numeric else " ".join(repr(argument).split())[:MAX_SHOWN]
    verdict = refusal(f"write_answer_{task}", got.replace("`", "'"))
    if not under_test.get():
        refusals[answer_file(task)] = verdict
    raise AnswerRefused(f"✗ {local(verdict.message)}")


def _write(task: int, numbers: list[int]) -> None:
    if under_test.get():
        return
    file, content = answer_file(task), " ".join(map(str, numbers))
    (home() / file).write_text(content, encoding="ascii")
    refusals.pop(file, None)
    print(local(WRITTEN.format(file=file, content=content)))
