"""How a task is described: an Exercise judges a function, an AnswerFile judges a file.

Wherever a `Text` is wanted, an author who teaches in one language may write a plain string.
"""

import inspect
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from pcalab.answers import WELL_FORMED, AnswerForm, parse_numbers
from pcalab.forms import PART_TEXTS, Form, Part
from pcalab.observing import call, observe
from pcalab.properties import Property, Step
from pcalab.rubric import KnownMistake, Outcomes, Rubric
from pcalab.text import Text
from pcalab.values import Plain, pack, plain
from pcalab.verdict import RIGHT, Verdict
from pcalab.watching import MAX_NUMBERS

Function = Callable[..., Any]
Arguments = tuple[object, ...]
Variants = Sequence[Mapping[str, object]]
F = TypeVar("F", bound=Function)

WRONG_ANSWER = Text(
    "The answer in the file is wrong.",
    "У файлі записано хибну відповідь.",
    "В файле записан неверный ответ.",
)
FUNCTION_FIRST = Text(
    "The function that gives it does not pass its check either: begin there.",
    "Функція, яка її обчислює, теж не проходить перевірки: почни з неї.",
    "Функция, которая его вычисляет, тоже не проходит проверку: начните с неё.",
)


def as_text(text: Text | str) -> Text:
    return Text(text, text, text) if isinstance(text, str) else text


@dataclass(frozen=True)
class Mistake:
    name: str
    message: Text  # what went wrong, why it matters, and where to look
    functions: list[Function]  # every way in which the mistake can come out
    arbitrary: bool = False  # whether each input may bring out another of them


@dataclass(kw_only=True, eq=False)
class _Task:
    name: str  # the grade_id of its test cell
    title: Text

    def __post_init__(self) -> None:
        self.title = as_text(self.title)


@dataclass(kw_only=True, eq=False)
class Exercise(_Task):
    """A function that the student writes, under the same name as `reference`."""

    reference: Function
    form: Form
    public: Sequence[Arguments]  # small; they vary every argument, and students see them
    hidden: Callable[[np.random.Generator], Sequence[Arguments]]
    hints: Sequence[Text | str] = ()
    also_right: Sequence[Function] = ()  # readings of the task that give other values
    probe: Function = call  # lives in pcalab, because it runs beside the student's code
    models: Sequence[str] = ()  # the scikit-learn classes that the statement prescribes, in order
    forbidden: Sequence[str] = ()  # functions and classes that the statement rules out
    keeps_arguments: bool = False  # whether changing an argument in place is a mistake
    mistakes: list[Mistake] = field(default_factory=list, init=False)
    properties: list[Property] = field(default_factory=list, init=False)
    _steps: list[tuple[Step, Function]] = field(default_factory=list, init=False)
    _open: Rubric | None = field(default=None, init=False)

    def mistake(
        self, message: Text | str, *, variants: Variants = ({},), arbitrary: bool = False
    ) -> Callable[[F], F]:
        """Declare the decorated function a known mistake, under the function's name.

        `variants` are keyword arguments for it, where one mistake takes several forms. One form
        must fit all inputs, unless the forms are `arbitrary`, as an axis's sign is. The function
        returns None for a part of the result of which the message says nothing.
        If two mistakes fit a student's work, the one declared first is named.
        """

        def declare(function: F) -> F:
            functions: list[Function] = [partial(function, **variant) for variant in variants]
            self.mistakes.append(Mistake(function.__name__, as_text(message), functions, arbitrary))
            return function

        return declare

    def property(
        self, name: str, measure: str, message: Text | str, *, any_form: bool = False
    ) -> None:
        """Declare a `Property`. Of those that a result lacks, the one declared first is named."""
        compile(measure, f"<the property {name}>", "eval")
        self.properties.append(Property(name, measure, as_text(message), any_form))

    def step(self, name: str, title: Text | str, value: Function, **options: Any) -> None:
        """Declare a `Step`; `value` computes it from the arguments."""
        self._steps.append((Step(name, as_text(title), [], **options), value))

    def rubric(self, seed: int | None = None) -> Rubric:
        """All that judging needs for the open inputs and, given a seed, for hidden ones too."""
        self._open = rubric = self._open or self._open_rubric()
        if seed is None:
            return rubric
        inputs = _packed(self.hidden(np.random.default_rng([seed, zlib.crc32(self.name.encode())])))
        right = rubric.right + self._right(inputs)
        return replace(rubric, inputs=rubric.inputs + inputs, right=right)

    def _open_rubric(self) -> Rubric:
        inputs = _packed(self.public)
        return Rubric(
            name=self.name,
            title=self.title,
            function=self.reference.__name__,
            parameters=list(inspect.signature(self.reference).parameters)[: len(inputs[0])],
            probe=self._probe(),
            form=tuple(map(_with_texts, self.form)),
            inputs=inputs,
            public=len(inputs),
            right=self._right(inputs),
            mistakes=[
                KnownMistake(m.name, m.message, self._outcomes(m.functions, inputs), m.arbitrary)
                for m in self.mistakes
            ],
            properties=self.properties,
            steps=[
                replace(step, values=[_if_small(value(*case)) for case in self.public])
                for step, value in self._steps
            ],
            models=list(self.models),
            forbidden=list(self.forbidden),
            keeps_arguments=self.keeps_arguments,
            hints=[as_text(hint) for hint in self.hints],
        )

    def _probe(self) -> str:
        return f"{self.probe.__module__}:{self.probe.__name__}"

    def _right(self, inputs: list[list[Plain]]) -> Outcomes:
        right = self._outcomes([self.reference, *self.also_right], inputs)
        if errors := [seen for case in right for seen in case if "error" in seen]:
            raise RuntimeError(f"the reference of {self.name} fails: {errors[0]}")
        return right

    def _outcomes(self, functions: Sequence[Function], inputs: list[list[Plain]]) -> Outcomes:
        return [[observe(f, self._probe(), arguments) for f in functions] for arguments in inputs]


def _with_texts(part: Part) -> Part:
    texts: dict[str, Any] = {k: as_text(text) for k in PART_TEXTS if (text := getattr(part, k))}
    return replace(part, **texts)


def _packed(cases: Sequence[Arguments]) -> list[list[Plain]]:
    return [[pack(argument) for argument in case] for case in cases]


def _if_small(value: Any) -> Plain:
    """Larger arrays are not observed, so there would be nothing to compare them with."""
    return plain(value) if np.size(value) <= MAX_NUMBERS else []


@dataclass(kw_only=True, eq=False)
class AnswerFile(_Task):
    """A file that holds what `method` gives on the course's data.

    Its own mistakes are slips between a right function and the file. The mistakes of `method`
    are recognised too.
    """

    file: str
    writer: str
    count: int
    method: Exercise
    arguments: Callable[[Path], Arguments]  # for `method`, from the data folder
    numbers: Callable[[Any], Sequence[int]]  # the file's content, from the function's result
    result: str = ""  # these two are explained in `AnswerForm`
    agrees: str = "answer == np.ravel(result).tolist()"
    mistakes: list[Property] = field(default_factory=list, init=False)

    def mistake(self, name: str, condition: str, message: Text | str) -> None:
        """Declare a slip by a condition on `answer`, the file's numbers, and a right `result`."""
        self.mistakes.append(Property(name, condition, as_text(message)))

    @property
    def form(self) -> AnswerForm:
        told = self.name, self.title, self.file, self.writer, self.count, self.method.name
        return AnswerForm(*told, self.result, self.agrees, self.mistakes)


class AnswerKey:
    """An AnswerFile's key on one data folder. What each mistake gives is computed on demand."""

    def __init__(self, task: AnswerFile, data: Path) -> None:
        self.task = task
        self._arguments = task.arguments(data)
        self._result = task.method.reference(*self._arguments)
        self._mistaken: dict[str, list[list[int]]] = {}
        self.numbers = [int(number) for number in task.numbers(self._result)]

    def judge(self, content: bytes | None, method: Verdict | None = None) -> Verdict:
        """The verdict on a file. `method` is the verdict on the function, if there is one."""
        form = self.task.form.judge(content)
        if content is None or form.state == "wrong_type":
            return form
        numbers = parse_numbers(content)
        if numbers == self.numbers:
            return RIGHT
        # Small numbers coincide easily, so blame a function only for what it was seen to do,
        # and the writing only if the function is not to blame.
        if not method or method.passed or method.state == "not_attempted":
            slip = self.task.form.slip(numbers, plain(self._result))
            if slip:
                return slip
        for mistake in self.task.method.mistakes:
            if (not method or method.mistake == mistake.name) and numbers in self._answers(mistake):
                return Verdict("mistake", mistake.message, mistake.name)
        if form is not WELL_FORMED:
            return form
        if method and method.passed:
            return self.task.form.contradiction(numbers)
        return Verdict("wrong", WRONG_ANSWER + FUNCTION_FIRST if method else WRONG_ANSWER)

    def evidence(self, content: bytes | None) -> str:
        """For staff: the key, and what the file holds."""
        held = "no file" if content is None else repr(content[:200].decode(errors="replace"))
        return f"{self.task.file}\nExpected: {' '.join(map(str, self.numbers))}\nGot: {held}"

    def _answers(self, mistake: Mistake) -> list[list[int]]:
        if mistake.name not in self._mistaken:
            answers = self._mistaken[mistake.name] = []
            for function in mistake.functions:
                try:
                    answers.append([int(n) for n in self.task.numbers(function(*self._arguments))])
                except (ValueError, IndexError, TypeError):
                    continue  # on this data the mistake crashes, and so writes no file
        return self._mistaken[mistake.name]


Task = Exercise | AnswerFile
