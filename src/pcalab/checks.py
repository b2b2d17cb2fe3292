"""What a notebook calls: `start` once, then `check` and `hint`."""

import sys
from collections import Counter
from textwrap import TextWrapper
from typing import Any

from pcalab.errors import explain
from pcalab.lesson import Lesson, run_check
from pcalab.rubric import Rubric
from pcalab.text import Text, set_language
from pcalab.verdict import Verdict

WIDTH = 76

OFFER_HINT = Text(
    'For a hint, run `hint("{function}")` in a new cell.',
    'Потрібна підказка? Виконай `hint("{function}")` у новій комірці.',
    'Нужна подсказка? Выполните `hint("{function}")` в новой ячейке.',
)
HINT = Text(
    "Hint {step} of {steps}. {hint}",
    "Підказка {step} із {steps}. {hint}",
    "Подсказка {step} из {steps}. {hint}",
)
MORE_HINTS = Text(
    "Run this cell again for the next one.",
    "Щоб побачити наступну, виконай цю комірку ще раз.",
    "Чтобы увидеть следующую, выполните эту ячейку ещё раз.",
)
NO_SUCH_CHECK = Text(
    "There is no such check. There are: {names}.",
    "Такої перевірки немає. Є такі: {names}.",
    "Такой проверки нет. Есть следующие: {names}.",
)
NO_SUCH_HINT = Text(
    "There are hints for these functions: {names}.",
    "Підказки є для таких функцій: {names}.",
    "Подсказки есть для следующих функций: {names}.",
)

_lesson: Lesson | None = None
_hints_shown: Counter[str] = Counter()


class CheckFailed(AssertionError):
    """Raised so that `nbgrader validate` notices; shown without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [wrapped(str(self))]


def start(name: str) -> None:
    """Load the lesson's checks, and explain removed imports as soon as they fail."""
    from IPython.core.getipython import get_ipython

    global _lesson
    _lesson = Lesson.load(name)
    set_language(_lesson.language)
    if shell := get_ipython():
        shell.events.register("post_run_cell", _explain_removed_import)


def current_lesson() -> Lesson:
    if _lesson is None:
        raise RuntimeError("start() has not been called: run the notebook's first code cell")
    return _lesson


def check(name: str) -> None:
    """Try the student's work on small open examples, and say what is wrong, if anything."""
    lesson = current_lesson()
    if name not in lesson.checks:
        raise CheckFailed(NO_SUCH_CHECK.format(names=", ".join(lesson.checks))[lesson.language])
    task = lesson.checks[name]
    verdict = run_check(task, sys._getframe(1).f_globals)
    line = verdict_line(task.title, verdict)[lesson.language]
    if verdict.passed:
        print(wrapped(line))
        return
    if isinstance(task, Rubric) and task.hints:
        line += "\n" + OFFER_HINT.format(function=task.function)[lesson.language]
    raise CheckFailed(line)


def hint(function: str) -> None:
    """Show one more hint for the function of this name at each call."""
    lesson = current_lesson()
    hints = {c.function: c.hints for c in lesson.checks.values() if isinstance(c, Rubric)}
    function = getattr(function, "__name__", function)  # the quotes are easy to forget
    if function not in hints:
        print(wrapped(NO_SUCH_HINT.format(names=", ".join(hints))[lesson.language]))
        return
    _hints_shown[function] += 1
    steps = hints[function]
    for step, text in enumerate(steps[: _hints_shown[function]], start=1):
        print(wrapped(HINT.format(step=step, steps=len(steps), hint=text)[lesson.language]))
    if _hints_shown[function] < len(steps):
        print(MORE_HINTS[lesson.language])


def verdict_line(title: Text, verdict: Verdict) -> Text:
    sign = {"right": "✓", "not_attempted": "○"}.get(verdict.state, "✗")
    template = "{sign} {title}. {message}"
    line = Text(template, template, template)
    return line.format(sign=sign, title=title, message=verdict.message)


def wrapped(text: str) -> str:
    """JupyterLab would break a long line in the middle of a word."""
    wrapper = TextWrapper(
        WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, text.splitlines()))


def _explain_removed_import(result: Any) -> None:
    if (error := result.error_in_exec) and not isinstance(error, CheckFailed):
        verdict = explain(type(error).__name__, str(error))
        if verdict.mistake:
            print(wrapped(f"✗ {verdict.message[current_lesson().language]}"))
