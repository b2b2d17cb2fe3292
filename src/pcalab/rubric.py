"""Judge what a function did against what right and mistaken functions do on the same inputs.

The visible check and the grader both use this. They differ only in the inputs.
"""

import sys
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pcalab.errors import explain
from pcalab.forms import RESULT, TOLERANCE, Form, Misfit, Part, require_form, same
from pcalab.observing import UNDEFINED, Observation
from pcalab.text import LANGUAGES, Text
from pcalab.values import Plain, unpack
from pcalab.verdict import RIGHT, Verdict

MAX_SHOWN = 1500  # characters of an example

MISSING = Text(
    "The function `{function}` is not defined. Keep its name, and run the cell that holds it.",
    "Функції `{function}` не знайдено. Не змінюй її назву й виконай комірку, де її визначено.",
    "Функция `{function}` не найдена. Не меняйте её имя и выполните ячейку, где она определена.",
)
DIFFERS = Text(
    "The result is wrong, and it is none of the usual mistakes.",
    "Результат хибний, і на жодну з типових помилок це не схоже.",
    "Результат неверный, и ни на одну из типичных ошибок это не похоже.",
)
EXAMPLE = Text(
    "\nIt shows on this input:\n{input}\nExpected:\n{expected}\nGot:\n{got}",
    "\nЦе видно на таких вхідних даних:\n{input}\nМає вийти:\n{expected}\nУ тебе:\n{got}",
    "\nРасхождение видно на таких входных данных:\n{input}\nДолжно "
    "получиться:\n{expected}\nУ вас:\n{got}",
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


@dataclass(frozen=True)
class Behaviour:
    """For each input, every outcome that one way of solving the task may give."""

    outcomes: list[list[Observation]]
    tolerance: float = TOLERANCE


@dataclass(frozen=True)
class KnownMistake:
    name: str
    message: Text
    behaviour: Behaviour


@dataclass(frozen=True)
class Rubric:
    name: str
    title: Text
    function: str
    probe: str
    form: Form
    inputs: list[list[Plain]]
    public: int  # how many of the first inputs may be shown
    right: Behaviour
    mistakes: list[KnownMistake]
    hints: list[Text]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        nested: dict[str, Any] = {
            "title": Text(**data["title"]),
            "form": tuple(
                Part(**{**part, "name": part["name"] and Text(**part["name"])})
                for part in data["form"]
            ),
            "right": Behaviour(**data["right"]),
            "mistakes": [
                KnownMistake(m["name"], Text(**m["message"]), Behaviour(**m["behaviour"]))
                for m in data["mistakes"]
            ],
            "hints": [Text(**hint) for hint in data["hints"]],
        }
        return cls(**(data | nested))

    def judge(self, seen: list[Observation]) -> Verdict:
        """The verdict on one observation for each input."""
        if UNDEFINED in seen:
            return Verdict("not_attempted", MISSING.format(function=self.function))
        failed = [index for index, fits in enumerate(self.fits(self.right, seen)) if not fits]
        if not failed:
            return RIGHT
        # A mistake is named only if it explains every input. Failing that, the public inputs
        # decide, so that the feedback never says less than the visible check did.
        for count in (len(seen), self.public):
            for mistake in self.mistakes:
                if failed[0] < count and all(self.fits(mistake.behaviour, seen)[:count]):
                    return Verdict("mistake", mistake.message, mistake.name)
        return self._describe(failed[0], seen[failed[0]])

    def evidence(self, seen: list[Observation]) -> str:
        """For staff: the first input that fails, hidden or not, and both results."""
        for index, fits in enumerate(self.fits(self.right, seen)):
            if not fits:
                got = seen[index].get("value", seen[index].get("message"))
                expected = self.right.outcomes[index][0]["value"]
                return f"Input: {self.inputs[index]}\nExpected: {expected}\nGot: {got}"
        return f"Right on all {len(seen)} inputs."

    def fits(self, behaviour: Behaviour, seen: list[Observation]) -> list[bool]:
        """For each input, whether the behaviour accounts for what was seen."""

        def agree(got: Observation, expected: Observation) -> bool:
            if "value" in got and "value" in expected:
                return same(self.form, got["value"], expected["value"], behaviour.tolerance)
            return got.get("error") == expected.get("error")

        return [
            any(agree(got, outcome) for outcome in outcomes)
            for got, outcomes in zip(seen, behaviour.outcomes, strict=False)
        ]

    def _describe(self, index: int, got: Observation) -> Verdict:
        if index >= self.public:  # even an error's text could quote a hidden input
            return Verdict("wrong", ONLY_HIDDEN)
        if "error" in got:
            return explain(got)
        expected = self.right.outcomes[index][0]["value"]
        try:
            require_form(self.form, got["value"], expected)
        except Misfit as misfit:
            return Verdict(misfit.state, misfit.message)
        example = EXAMPLE.format(
            input="\n".join(_show(unpack(argument)) for argument in self.inputs[index]),
            expected=self._show_result(expected),
            got=self._show_result(got["value"]),
        )
        return Verdict("wrong", DIFFERS + example)

    def _show_result(self, result: Plain) -> Text | str:
        if len(self.form) == 1:
            return _show(np.array(result))
        named = [
            (p.name or RESULT, _show(np.array(v))) for p, v in zip(self.form, result, strict=True)
        ]
        return Text(*("\n".join(f"{n[lang]}: {v}" for n, v in named) for lang in LANGUAGES))


def _show(value: object) -> str:
    if isinstance(value, np.ndarray):
        text = np.array2string(
            value, precision=4, suppress_small=True, separator=", ", threshold=sys.maxsize
        )
    else:
        text = str(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " …"
