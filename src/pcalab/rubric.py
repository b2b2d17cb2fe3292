"""Judge what a function did against what right and mistaken functions do on the same inputs.

The visible check and the grader both use this. The grader adds hidden inputs, which can fail a
function but never enter a message.
"""

from dataclasses import dataclass
from typing import Any, Self

from pcalab.diagnosis import Diagnosis
from pcalab.forms import PART_TEXTS, Form, Part, same
from pcalab.observing import UNDEFINED, Observation
from pcalab.properties import Property, Step
from pcalab.showing import block
from pcalab.text import Text
from pcalab.values import Plain, unpack
from pcalab.verdict import RIGHT, Verdict

# Hidden inputs only catch typed-in answers. Precision is for the open ones to judge, or a result
# on the edge of the tolerance could pass in the notebook and fail at grading.
HIDDEN_TOLERANCE = 1e-3

MISSING = Text(
    "The function `{function}` is not defined. Keep its name, and run the cell that holds it.",
    "Функції `{function}` не знайдено. Не змінюй її назву й виконай комірку, де її визначено.",
    "Функция `{function}` не найдена. Не меняйте её имя и выполните ячейку, где она определена.",
)
ONLY_HIDDEN = Text(
    "The function passes the open examples, but not other data. "
    "Check that it relies on its arguments alone, and on no fixed size or value.",
    "На відкритих прикладах функція працює, а на інших даних — ні. "
    "Перевір, чи спирається вона лише на свої аргументи, "
    "а не на вписані в код розміри чи значення.",
    "На открытых примерах функция работает, а на других данных — нет. "
    "Проверьте, что она опирается только на свои аргументы, а размеры и значения не вписаны в код.",
)
FORBIDDEN = Text(
    "The result is right, but it comes from `{name}`, and this task is to be done without it.",
    "Результат правильний, але в коді є `{name}`, а цю вправу треба виконати без нього.",
    "Результат верный, но в коде есть `{name}`, а это задание нужно выполнить без него.",
)
CHANGED = Text(
    "The result is right, but the function also changes its argument `{name}`, and so spoils the "
    "caller's data. Work on `{name}.copy()`.",
    "Результат правильний, але функція змінює й сам аргумент `{name}`, тобто псує початкові дані. "
    "Працюй із `{name}.copy()`.",
    "Результат верный, но функция меняет и сам аргумент `{name}`, то есть портит исходные данные. "
    "Работайте с `{name}.copy()`.",
)

Outcomes = list[list[Observation]]  # for each input, what each form of a solution gives


@dataclass(frozen=True)
class KnownMistake:
    name: str
    message: Text
    outcomes: Outcomes  # on the open inputs
    arbitrary: bool  # whether its form may change from one input to the next


@dataclass(frozen=True)
class Rubric:
    name: str
    title: Text
    function: str
    parameters: list[str]
    probe: str
    form: Form
    inputs: list[list[Plain]]
    public: int  # how many of the first inputs may be shown
    right: Outcomes
    mistakes: list[KnownMistake]
    properties: list[Property]
    steps: list[Step]
    models: list[str]
    forbidden: list[str]
    keeps_arguments: bool
    hints: list[Text]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        nested: dict[str, Any] = {
            "title": Text(**data["title"]),
            "form": tuple(
                Part(**part | {key: Text(**part[key]) for key in PART_TEXTS if part.get(key)})
                for part in data["form"]
            ),
            "mistakes": [
                KnownMistake(**m | {"message": Text(**m["message"])}) for m in data["mistakes"]
            ],
            "properties": [Property.from_json(entry) for entry in data["properties"]],
            "steps": [Step(**{**step, "title": Text(**step["title"])}) for step in data["steps"]],
            "hints": [Text(**hint) for hint in data["hints"]],
        }
        return cls(**(data | nested))

    def judge(self, seen: list[Observation]) -> Verdict:
        """The verdict on one observation for each input, or for each open input."""
        if len(seen) not in (self.public, len(self.inputs)):
            raise ValueError(f"{len(seen)} observations for the inputs of {self.name}")
        shown = seen[: self.public]
        if UNDEFINED in shown:
            return Verdict("not_attempted", MISSING.format(function=self.function))
        failed = self._failed(seen)
        if failed and failed[0] < self.public:
            return Diagnosis(self, shown, failed[0]).verdict()
        if broken := self._broken_rule(shown):
            return broken
        return Verdict("wrong", ONLY_HIDDEN) if failed else RIGHT

    def evidence(self, seen: list[Observation]) -> str:
        """For staff: the first input that fails, hidden or not, and both results."""
        if not (failed := self._failed(seen)):
            broken = self._broken_rule(seen[: self.public])
            return broken.message.en if broken else f"Right on all {len(seen)} inputs."
        index, got = failed[0], seen[failed[0]]
        arguments = zip(self.parameters, self.inputs[index], strict=True)
        crash = f"{got.get('error')}: {got.get('message', '')}\n    {got.get('line', '')}".strip()
        return "\n".join(
            [
                f"{'Open' if index < self.public else 'Hidden'} input {index + 1} of {len(seen)}:",
                *(f"{name} = {block(unpack(value), 6, whole=True)}" for name, value in arguments),
                f"Expected: {self.right[index][0]['value']}",
                f"Got: {str(got.get('value', crash))[:5000]}",
            ]
        )

    def _failed(self, seen: list[Observation]) -> list[int]:
        def is_right(index: int, value: Plain) -> bool:
            if index < self.public:
                return any(same(self.form, value, right["value"]) for right in self.right[index])
            return any(
                same(self.form, value, right["value"], HIDDEN_TOLERANCE, hidden=True)
                for right in self.right[index]
            )

        return [i for i, got in enumerate(seen) if not is_right(i, got.get("value"))]

    def _broken_rule(self, seen: list[Observation]) -> Verdict | None:
        """What the statement demands of the code, beside a right result."""
        used = {*seen[0].get("names", ()), *seen[0].get("models", ())}
        if name := next((name for name in self.forbidden if name in used), None):
            return Verdict("mistake", FORBIDDEN.format(name=name), "forbidden_call")
        if self.keeps_arguments and (changed := [n for s in seen for n in s.get("changed", ())]):
            return Verdict("mistake", CHANGED.format(name=changed[0]), "argument_changed")
        return None
