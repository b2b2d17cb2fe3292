"""What a notebook calls: `start` once, then `check` and `hint`."""

import os
import sys
from collections import Counter

from pcalab import cards
from pcalab.calm import Calm
from pcalab.calm import CheckFailed as CheckFailed
from pcalab.cards import Card, verdict_card
from pcalab.docstrings import translate_docstrings
from pcalab.folder import home
from pcalab.imports import LACKING, Imports
from pcalab.lesson import Lesson, released_folder, run_check
from pcalab.rubric import Rubric
from pcalab.text import LANGUAGES, Text, local, set_language, set_terms
from pcalab.verdict import Verdict
from pcalab.versions import behave_like_pandas_3

GRADING = "NBGRADER_EXECUTION"  # set in every kernel that grades, validates or rehearses
VALIDATING = "NBGRADER_VALIDATING"

OFFER_HINT = Text(
    'For a hint, run `hint("{function}")` in a new cell.',
    'Потрібна підказка? Виконай `hint("{function}")` у новій комірці.',
    'Нужна подсказка? Выполните `hint("{function}")` в новой ячейке.',
)
HINT = Text(
    "Hint {step} of {steps}",
    "Підказка {step} із {steps}",
    "Подсказка {step} из {steps}",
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
_calm: Calm | None = None
_latest: dict[str, Verdict] = {}  # by function
_in_order: dict[str, Verdict] = {}  # by check, for as long as each follows the one above it
_ran: dict[str, float] = {}
_hints_shown: Counter[str] = Counter()


def start(name: str) -> None:
    """Load the lesson's checks, and let Run All pass over unfinished exercises."""
    from IPython.core.getipython import get_ipython

    global _lesson, _calm
    _lesson = Lesson.load(name)
    set_language(_lesson.language)
    set_terms(_lesson.terms)
    translate_docstrings()
    behave_like_pandas_3()
    _in_order.clear()
    if _calm:
        _calm.remove()
    # A grader reads the exceptions, and in a source notebook each one is the author's business.
    is_students = released_folder(name) == home() and not {GRADING, VALIDATING} & os.environ.keys()
    shell = get_ipython()
    _calm = Calm(shell, _lesson, _latest, _ran) if shell and is_students else None


def current_lesson() -> Lesson:
    if _lesson is None:
        raise RuntimeError("start() has not been called: run the notebook's first code cell")
    return _lesson


def check(name: str) -> None:
    """Try the student's work on small open examples, and say what is wrong, if anything."""
    lesson = current_lesson()
    if name not in lesson.checks:
        _fail(Card(cards.WRONG, local(NO_SUCH_CHECK.format(names=", ".join(lesson.checks)))))
        return
    task = lesson.checks[name]
    verdict = try_check(name, Imports(sys._getframe(1).f_globals, lesson.modules))
    if list(lesson.checks).index(name) == len(_in_order):
        _in_order[name] = verdict
    else:
        _in_order.clear()
    card = verdict_card(task.title, verdict, lesson.language)
    if isinstance(task, Rubric):
        _latest[task.function] = verdict
        if task.hints and not verdict.passed:
            offer = local(OFFER_HINT.format(function=task.function))
            card = card._replace(message=f"{card.message}\n{offer}")
    if fails(verdict):
        _fail(card)
    else:
        cards.show(card)


def try_check(name: str, imports: Imports) -> Verdict:
    """The verdict on the notebook as it is now, had it only the grader's modules."""
    checks = current_lesson().checks
    task, method = checks[name], None
    if not isinstance(task, Rubric) and task.method in checks:
        method = try_check(task.method, imports)
    imports.used.clear()
    with imports.hidden():
        verdict = run_check(task, imports.namespace, method)
    if imports.used and fails(verdict):
        return Verdict("error", LACKING.format(module=imports.used[0]))
    return verdict


def fails(verdict: Verdict) -> bool:
    return verdict.state not in ("right", "written")


def take_whole_run() -> dict[str, Verdict]:
    """Each check's verdict, if all have just run in order. Otherwise they may be out of date."""
    verdicts = dict(_in_order)
    _in_order.clear()
    return verdicts if len(verdicts) == len(current_lesson().checks) else {}


def cells_run() -> dict[str, float]:
    """When each source last ran in this kernel."""
    return _ran


def hint(function: str) -> None:
    """Show one more hint for the function of this name at each call."""
    functions = current_lesson().functions
    function = getattr(function, "__name__", function)  # the quotes are easy to forget
    if function not in functions:
        cards.show(Card(cards.NOTE, local(NO_SUCH_HINT.format(names=", ".join(functions)))))
        return
    _hints_shown[function] += 1
    steps = functions[function].hints
    shown = [
        Card(cards.NOTE, local(text), local(HINT.format(step=step, steps=len(steps))))
        for step, text in enumerate(steps[: _hints_shown[function]], start=1)
    ]
    if len(shown) < len(steps):
        shown[-1] = shown[-1]._replace(message=f"{shown[-1].message}\n{local(MORE_HINTS)}")
    cards.show(*shown)


def verdict_line(title: Text, verdict: Verdict) -> Text:
    return Text(*(verdict_card(title, verdict, language).plain for language in LANGUAGES))


def _fail(card: Card) -> None:
    if VALIDATING in os.environ:  # `nbgrader validate` knows a failed test by its exception
        raise CheckFailed(card.plain)
    cards.show(card)
