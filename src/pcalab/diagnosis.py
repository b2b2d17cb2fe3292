"""Say why a function fails on an open input. Each layer speaks only when it is certain."""

from contextlib import suppress
from dataclasses import replace
from itertools import count, permutations
from typing import TYPE_CHECKING, Any

import numpy as np

from pcalab import habits, progress, shapes
from pcalab.errors import AT_LINE, explain
from pcalab.forms import RESULT, TOLERANCE, Misfit, as_array, require_form, same, same_part, split
from pcalab.observing import CALL, Observation
from pcalab.pitfalls import find_pitfall
from pcalab.properties import Step
from pcalab.showing import block, inline, joined
from pcalab.slips import find_slip
from pcalab.text import Text
from pcalab.values import Plain, unpack
from pcalab.verdict import Finding, Verdict

if TYPE_CHECKING:
    from pcalab.rubric import KnownMistake, Rubric

ENOUGH_WHOLE_NUMBERS = 4  # a known mistake must predict this many, if it predicts no fractions

DIFFERS = Text("The result is wrong.", "Результат хибний.", "Результат неверный.")
CONSTANT = Text(
    "The function returns {value} whatever the input, while the right result varies.",
    "На будь-яких даних функція повертає {value}, а правильний результат щоразу свій.",
    "На любых данных функция возвращает {value}, а верный результат каждый раз свой.",
)
UNCHANGED = Text(
    "The function returns its argument `{name}` as it came. Return what it has computed.",
    "Функція повертає свій аргумент `{name}` без змін. Поверни те, що вона обчислила.",
    "Функция возвращает свой аргумент `{name}` без изменений. Верните то, что она вычислила.",
)
SOMETIMES_NOTHING = Text(
    "The function returns a result on some inputs, but nothing on this one. Follow it through: "
    "see whether a loop ends, or a condition fails, before any `return` is reached.",
    "На одних даних функція повертає результат, а на цих — нічого. Простеж за її роботою: чи не "
    "закінчується цикл або чи не порушується умова раніше, ніж справа дійде до `return`.",
    "На одних данных функция возвращает результат, а на этих — ничего. Проследите за её работой: "
    "не кончается ли цикл и не нарушается ли условие раньше, чем дело дойдёт до `return`.",
)
EXTRA_VALUES = Text(
    "The function returns several values. The first is the right result: return it alone.",
    "Функція повертає кілька значень. Перше з них — правильний результат: поверни лише його.",
    "Функция возвращает несколько значений. Первое из них — верный результат: верните только его.",
)
PARTS_SWAPPED = Text(
    "The values are right, but returned in the wrong order. It must be: {names}.",
    "Значення правильні, але повернуто їх не в тому порядку. Має бути: {names}.",
    "Значения верные, но возвращены не в том порядке. Должно быть: {names}.",
)
PART_SPREAD = Text(
    "The numbers are right, but one part ({name}) is returned as several values. Put them in "
    "brackets, so that they count as one.",
    "Числа правильні, але одну частину ({name}) повернуто кількома окремими значеннями. Візьми їх "
    "у дужки, щоб вийшло одне.",
    "Числа верные, но одна часть ({name}) возвращена несколькими отдельными значениями. Возьмите "
    "их в скобки, чтобы получилось одно.",
)
WRONG_PART = Text("Wrong: {name}.", "Хибно: {name}.", "Неверно: {name}.")
RIGHT_PARTS = Text("\nRight: {names}.", "\nПравильно: {names}.", "\nВерно: {names}.")
INPUT = Text(
    "\nYou can see it with this input:\n{input}",
    "\nЦе видно на таких вхідних даних:\n{input}",
    "\nЭто видно на таких входных данных:\n{input}",
)
RESULTS = Text(
    "\nExpected ({name}): {expected}\nGot: {got}",
    "\nМає вийти ({name}): {expected}\nУ тебе: {got}",
    "\nДолжно получиться ({name}): {expected}\nУ вас: {got}",
)


class Diagnosis:
    """`seen` has the open inputs alone, and `index` is the first of them that fails."""

    def __init__(self, rubric: "Rubric", seen: list[Observation], index: int) -> None:
        self.rubric, self.seen, self.index, self.form = rubric, seen, index, rubric.form
        self.got = seen[index]
        self.steps = [step for step in rubric.steps if step.title.en]

    def verdict(self) -> Verdict:
        verdict = self._from_behaviour()
        pitfall = find_pitfall(self.seen[0].get("source", []))
        complete = {"stub_left", *(mistake.name for mistake in self.rubric.mistakes)}
        if not pitfall or verdict.state == "not_attempted" or verdict.mistake in complete:
            return verdict
        message = joined([pitfall[1], verdict.message], "\n")
        return replace(verdict, message=message, mistake=verdict.mistake or pitfall[0])

    def _from_behaviour(self) -> Verdict:
        if "error" in self.got:
            return self._crash()
        with np.errstate(all="ignore"):
            found = habits.broken_flow(self.seen) or self._known_mistake()
            if not found and self.got["value"] is not None:
                found = habits.find_habit(self.seen[0])
            return Verdict("mistake", found[1], found[0]) if found else self._from_values()

    def _crash(self) -> Verdict:
        crash = explain(self.got)
        if crash.state == "error" and (
            habit := habits.find_habit(self.seen[0])
            or habits.broken_flow(self.seen)
            or progress.wrong_helper(*self._call())
        ):
            return Verdict("error", joined([habit[1], crash.message], "\n"), habit[0], crash.error)
        return crash

    def _known_mistake(self) -> Finding | None:
        return next(((m.name, m.message) for m in self.rubric.mistakes if self._is(m)), None)

    def _is(self, mistake: "KnownMistake") -> bool:
        """Whether the mistake gives what was seen on every input, and not by coincidence."""
        fits = np.array(
            [
                [self._matches(got, outcome) for outcome in outcomes]
                for got, outcomes in zip(self.seen, mistake.outcomes, strict=True)
            ]
        )
        if not (fits.any(axis=1).all() if mistake.arbitrary else fits.all(axis=0).any()):
            return False
        wrong = self._wrong_parts()
        if not wrong or any(self.form[part].kind == "real" for part in wrong):
            return True
        values = [self._part(i, part) for i in range(len(self.seen)) for part in wrong]
        predicted = sum(len(value) if isinstance(value, list) else 1 for value in values)
        return predicted >= ENOUGH_WHOLE_NUMBERS and len(set(map(repr, values))) > len(wrong)

    def _matches(self, got: Observation, outcome: Observation) -> bool:
        if "error" in got or "error" in outcome:
            return "error" in got and "error" in outcome
        with suppress(Misfit):
            parts = zip(
                self.form, *(split(self.form, o["value"]) for o in (got, outcome)), strict=True
            )
            return all(theirs is None or same_part(p, mine, theirs) for p, mine, theirs in parts)
        return False

    def _from_values(self) -> Verdict:
        misfit = self._misfit()
        if misfit and self.got["value"] is None:
            if any(call.get("value") is not None for call in self.seen):
                message = SOMETIMES_NOTHING + self._example(with_results=False)
                return Verdict(misfit.state, message, "return_not_reached")
            return Verdict(misfit.state, misfit.message, misfit.name)
        # What a probe reads is not what the student returned, so only properties can speak of it.
        slip = self._slip() if self.rubric.probe == CALL else None
        cause, breach = self._cause(), self._breach(misfit)
        if slip and slip[0] in ("scaled", "shifted") and len(self.form) > 1:
            cause = None  # the property adds which formula to look at
        elif slip and slip[0] != "constant_result":
            cause = breach = None  # the slip says it all
        told = [finding for finding in (slip, cause, breach) if finding]
        if misfit and not slip and not breach:
            detail = self._detail(misfit)
            told.append((misfit.name, misfit.message + detail if detail else misfit.message))
        if lacking := self._lacking_model(told):
            told.insert(0, lacking)
        right_parts = self._right_parts()
        if not told and right_parts:
            told = [("wrong_part", WRONG_PART.format(name=self.form[self._wrong_part()].name))]
        text = joined([message for _, message in told] or [DIFFERS], "\n")
        explained = cause or right_parts or (slip and slip[0] != "constant_result")
        so_far = [] if explained else self._progress()
        for remark in (right_parts, *so_far, habits.notebook_counts(self.seen[0])):
            text = text + remark if remark else text
        text += self._example(with_results=not (breach or cause))
        if not told:
            return Verdict("wrong", text)
        return Verdict(misfit.state if misfit else "mistake", text, told[0][0])

    def _misfit(self) -> Misfit | None:
        try:
            require_form(self.form, self.got["value"], self._right(self.index)[0])
        except Misfit as misfit:
            return misfit
        return None

    def _detail(self, misfit: Misfit) -> Text | None:
        """Where values that are not finite came from, or what a wrong shape follows."""
        if misfit.name == "not_finite" and (line := self.got.get("warned_line")):
            return AT_LINE.format(line=line)
        if not (part := misfit.part) or self.rubric.probe != CALL:
            return None
        position, inputs = self.form.index(part), range(len(self.seen))
        with suppress(Misfit):
            arrays = [as_array(part, self._part(i, position)) for i in inputs]
            own = [array.shape for array in arrays if array is not None]
            right = [np.shape(split(self.form, self._right(i)[0])[position]) for i in inputs]
            if len(own) == len(right):
                return shapes.describe(own, right, [self._arguments(i) for i in inputs])
        return None

    def _slip(self) -> Finding | None:
        """A change that gives the student's result on every input on which there is one."""
        inputs = [i for i, call in enumerate(self.seen) if "value" in call]
        if len(inputs) < len(self.seen):
            return self._changed_part(inputs) if len(inputs) > 1 else None
        values = [call["value"] for call in self.seen]
        for position, name in enumerate(self.rubric.parameters):
            if all({"array": values[i]} == self.rubric.inputs[i][position] for i in inputs):
                return "argument_returned", UNCHANGED.format(name=name)
        regrouped = self._parts_swapped(values) or self._parts_spread(values)
        if found := regrouped or progress.returned_step(self.steps, self.seen):
            return found
        if self.form[0].dims and all(self._comes_first(i, values[i]) for i in inputs):
            return "extra_values", EXTRA_VALUES
        distinct = {repr(self._right(i)[0]) for i in inputs}
        if (
            len(set(map(repr, values))) == 1 < len(distinct)
            and len(values) > 2
            and not self._misfit()
        ):
            return "constant_result", CONSTANT.format(value=inline(values[0]))
        return self._changed_part(inputs)

    def _comes_first(self, index: int, value: Plain) -> bool:
        several = isinstance(value, list) and len(value) > 1
        return several and self._is_right(index, value[0])

    def _changed_part(self, inputs: list[int]) -> Finding | None:
        if not self._wrong_parts() or (part := self.form[self._wrong_part()]).kind == "text":
            return None
        position = self._wrong_part()
        own = [as_array(part, self._part(i, position)) for i in inputs]
        for reading in range(max(len(self._right(i)) for i in inputs)):
            results = [self._right(i)[min(reading, len(self._right(i)) - 1)] for i in inputs]
            right = [np.array(split(self.form, result)[position], float) for result in results]
            pairs = [(a, b) for a, b in zip(own, right, strict=True) if a is not None]
            if len(pairs) == len(own) and (found := find_slip(part, pairs)):
                heading = WRONG_PART.format(name=part.name)
                return found[0], heading + found[1] if part.name else found[1]
        return None

    def _parts_swapped(self, values: list[Plain]) -> Finding | None:
        if not all(isinstance(v, list) and 1 < len(v) == len(self.form) < 6 for v in values):
            return None
        for order in permutations(range(len(self.form))):
            if all(self._is_right(i, [value[j] for j in order]) for i, value in enumerate(values)):
                names = joined([part.name or RESULT for part in self.form], ", ")
                return "parts_swapped", PARTS_SWAPPED.format(names=names)
        return None

    def _parts_spread(self, values: list[Plain]) -> Finding | None:
        """A part whose entries are returned as separate values."""
        for position, part in enumerate(self.form if len(self.form) > 1 else ()):
            after = len(self.form) - position - 1
            gathered = [
                [*v[:position], v[position : len(v) - after], *v[len(v) - after :]]
                for v in values
                if isinstance(v, list) and len(v) > len(self.form)
            ]
            if len(gathered) == len(values) and all(map(self._is_right, count(), gathered)):
                return "part_spread", PART_SPREAD.format(name=part.name or RESULT)
        return None

    def _is_right(self, index: int, value: Plain) -> bool:
        return any(same(self.form, value, right) for right in self._right(index))

    def _cause(self) -> Finding | None:
        """What went wrong on the way to the result."""
        return (
            progress.wrong_model(self.rubric.models, self.got)
            or progress.wrong_pca_table(*self._call())
            or progress.wrong_helper(*self._call())
        )

    def _lacking_model(self, told: list[Finding]) -> Finding | None:
        """A likely cause, if no more is known than where the result differs: the last property.
        Where steps are right, the model's work is written out by hand."""
        last = [rule.name for rule in self.rubric.properties[-1:]]
        if any(name not in last for name, _ in told) or progress.right_so_far(*self._call()):
            return None
        return progress.other_models(self.rubric.models, self.got)

    def _breach(self, misfit: Misfit | None) -> Finding | None:
        """The first of the task's properties that the result lacks."""
        try:
            own = self._names(self.got["value"], self._right(self.index)[0])
        except Misfit:
            return None
        own["pca_components"] = self.got.get("pca_components", [])
        right = [self._names(result, result) for result in self._right(self.index)]
        for rule in self.rubric.properties:
            if (rule.any_form or not misfit) and (message := rule.breach(own, right)):
                return rule.name, message
        return None

    def _names(self, result: Plain, right: Plain) -> dict[str, Any]:
        """What a property may speak of."""
        names = self._arguments(self.index)
        names |= {step.name: np.array(step.values[self.index]) for step in self.rubric.steps}
        names["pca_components"] = []
        for prefix, whole in (("", result), ("right_", right)):
            for part, value in zip(self.form, split(self.form, whole), strict=True):
                array = as_array(part, value)
                if array is not None and part.kind == "whole" and (array % 1 == 0).all():
                    array = array.astype(int)
                names[prefix + part.variable] = value if array is None else array
        return names

    def _wrong_parts(self, among: list[int] | None = None) -> list[int]:
        """The parts that are wrong on some input. None are if the result has no parts at all."""

        def is_right(index: int, position: int) -> bool:
            got = self._part(index, position)
            right = (split(self.form, result)[position] for result in self._right(index))
            return any(same_part(self.form[position], got, value, TOLERANCE) for value in right)

        inputs = among or [i for i, call in enumerate(self.seen) if "value" in call]
        with suppress(Misfit):
            return [p for p in range(len(self.form)) if not all(is_right(i, p) for i in inputs)]
        return []

    def _wrong_part(self) -> int:
        """The first part that is wrong on the input that is shown."""
        return (self._wrong_parts([self.index]) or [0])[0]

    def _right_parts(self) -> Text | None:
        wrong = self._wrong_parts()
        names = [part.name for p, part in enumerate(self.form) if part.name and p not in wrong]
        if not wrong or not names or self.rubric.probe != CALL:
            return None
        return RIGHT_PARTS.format(names=joined(names, ", "))

    def _progress(self) -> list[Text | None]:
        arguments = self.rubric.inputs[self.index]
        computed = [s for s in self.steps if {"array": s.values[self.index]} not in arguments]
        return [
            progress.right_so_far(computed, self.index, self.got),
            progress.first_missed(computed, self.seen, self.index, self.rubric.parameters),
        ]

    def _example(self, with_results: bool) -> Text:
        arguments = self._arguments(self.index).items()
        text = INPUT.format(input="\n".join(f"`{n}` = {block(a)}" for n, a in arguments))
        if with_results and self._wrong_parts():
            position = self._wrong_part()
            both = (
                split(self.form, self._right(self.index)[0])[position],
                self._part(self.index, position),
            )
            digits = 4 if block(both[0]) != block(both[1]) else 7
            expected, got = (block(value, digits) for value in both)
            name = self.form[position].name or RESULT
            text += RESULTS.format(name=name, expected=expected, got=got)
        return text

    def _arguments(self, index: int) -> dict[str, Any]:
        arguments = map(unpack, self.rubric.inputs[index])
        return dict(zip(self.rubric.parameters, arguments, strict=True))

    def _call(self) -> tuple[list[Step], int, Observation]:
        return self.steps, self.index, self.got

    def _right(self, index: int) -> list[Plain]:
        return [outcome["value"] for outcome in self.rubric.right[index]]

    def _part(self, index: int, position: int) -> Plain:
        call = self.seen[index]
        return split(self.form, call["value"])[position] if "value" in call else None
