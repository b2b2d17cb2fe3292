"""How a task is described: an Exercise judges a function, an AnswerFile judges a file."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from pcalab.answers import AnswerForm, parse_numbers
from pcalab.forms import TOLERANCE, Form
from pcalab.observing import Observation, call, observe
from pcalab.rubric import Behaviour, KnownMistake, Rubric
from pcalab.text import Text
from pcalab.values import Plain, pack
from pcalab.verdict import RIGHT, Verdict

Function = Callable[..., Any]
Arguments = tuple[object, ...]
Variants = Sequence[Mapping[str, object]]
F = TypeVar("F", bound=Function)

WRONG_ANSWER = Text(
    "The answer in the file is wrong.",
    "У файлі записано хибну відповідь.",
    "В файле записан неверный ответ.",
)


@dataclass(frozen=True)
class Mistake:
    name: str
    message: Text  # what went wrong, why it matters, and where to look
    functions: list[Function]  # every way in which the mistake can come out
    tolerance: float = TOLERANCE


@dataclass(kw_only=True, eq=False)
class _Task:
    name: str  # the grade_id of its test cell
    title: Text
    mistakes: list[Mistake] = field(default_factory=list)

    def mistake(
        self, message: Text, *, variants: Variants = ({},), tolerance: float = TOLERANCE
    ) -> Callable[[F], F]:
        """Declare the decorated function a known mistake, under the function's name.

        `variants` are keyword arguments for it, where one mistake takes several forms.
        If two mistakes fit a student's work, the one declared first is named.
        """

        def declare(function: F) -> F:
            functions: list[Function] = [partial(function, **variant) for variant in variants]
            self.mistakes.append(Mistake(function.__name__, message, functions, tolerance))
            return function

        return declare


@dataclass(kw_only=True, eq=False)
class Exercise(_Task):
    """A function that the student writes, under the same name as `reference`."""

    reference: Function
    form: Form
    public: Sequence[Arguments]  # small; shown to students, and telling every mistake apart
    hidden: Callable[[np.random.Generator], Sequence[Arguments]]
    hints: Sequence[Text]
    also_right: Sequence[Function] = ()  # readings of the task that give other values
    probe: Function = call  # lives in pcalab, because it runs beside the student's code

    def rubric(self, seed: int | None = None) -> Rubric:
        """What right and mistaken functions do on the public inputs and, given a seed, on more."""
        cases = list(self.public)
        if seed is not None:
            cases += self.hidden(np.random.default_rng([seed, zlib.crc32(self.name.encode())]))
        inputs = [[pack(argument) for argument in case] for case in cases]
        probe = f"{self.probe.__module__}:{self.probe.__name__}"

        def outcomes(functions: Sequence[Function], arguments: list[Plain]) -> list[Observation]:
            seen = [observe(function, probe, arguments) for function in functions]
            return [outcome for index, outcome in enumerate(seen) if outcome not in seen[:index]]

        def behaviour(functions: Sequence[Function], tolerance: float = TOLERANCE) -> Behaviour:
            return Behaviour([outcomes(functions, arguments) for arguments in inputs], tolerance)

        right = behaviour([self.reference, *self.also_right])
        if errors := [seen for case in right.outcomes for seen in case if "error" in seen]:
            raise RuntimeError(f"the reference of {self.name} fails: {errors[0]}")
        return Rubric(
            name=self.name,
            title=self.title,
            function=self.reference.__name__,
            probe=probe,
            form=self.form,
            inputs=inputs,
            public=len(self.public),
            right=right,
            mistakes=[
                KnownMistake(m.name, m.message, behaviour(m.functions, m.tolerance))
                for m in self.mistakes
            ],
            hints=list(self.hints),
        )


@dataclass(kw_only=True, eq=False)
class AnswerFile(_Task):
    """A file that holds what `method` gives on the course's data.

    Its own mistakes are slips between a right function and the file. Like `numbers`, each
    takes the function's result. The mistakes of `method` are recognised too.
    """

    file: str
    writer: str
    count: int
    method: Exercise
    arguments: Callable[[Path], Arguments]  # for `method`, from the data folder
    numbers: Callable[[Any], Sequence[int]]  # the file's content, from the function's result
    # Whether the file's numbers are right for this result, where more than one order is.
    accepts: Callable[[list[int], Any], bool] | None = None

    @property
    def form(self) -> AnswerForm:
        return AnswerForm(
            self.name, self.title, self.file, self.writer, self.count, self.method.name
        )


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
        accepts = self.task.accepts
        if form.passed and (accepts(numbers, self._result) if accepts else numbers == self.numbers):
            return RIGHT
        for mistake in self._suspects(method):
            if numbers in self._answers_with(mistake):
                return Verdict("mistake", mistake.message, mistake.name)
        return Verdict("wrong", WRONG_ANSWER) if form.passed else form

    def evidence(self, content: bytes | None) -> str:
        """For staff: the key, and what the file holds."""
        held = "no file" if content is None else repr(content[:200].decode(errors="replace"))
        return f"{self.task.file}\nExpected: {' '.join(map(str, self.numbers))}\nGot: {held}"

    def _suspects(self, method: Verdict | None) -> list[Mistake]:
        """Small numbers coincide easily, so blame the function only for what it was seen to do."""
        in_method = self.task.method.mistakes
        if method is None:
            return [*self.task.mistakes, *in_method]
        return [*(m for m in in_method if m.name == method.mistake), *self.task.mistakes]

    def _answers_with(self, mistake: Mistake) -> list[list[int]]:
        if mistake.name not in self._mistaken:
            answers = self._mistaken[mistake.name] = []
            for function in mistake.functions:
                try:
                    if mistake in self.task.mistakes:
                        numbers = function(self._result)
                    else:
                        numbers = self.task.numbers(function(*self._arguments))
                    answers.append([int(number) for number in numbers])
                except (ValueError, IndexError, TypeError):
                    continue  # on this data the mistake crashes, and so writes no file
        return self._mistaken[mistake.name]


Task = Exercise | AnswerFile
