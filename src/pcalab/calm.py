"""Let Run All pass over unfinished exercises, and explain the errors that are real.

A stub stops its own cell, as it will at grading, but with a quiet note in place of a traceback,
and the cell counts as a success. So does a cell that fails only for want of that exercise.
"""

import builtins
import re
import symtable
import time
import traceback
from collections.abc import Mapping
from types import FrameType, TracebackType
from typing import Any

from pcalab import cards
from pcalab.cards import Card
from pcalab.errors import explain
from pcalab.imports import LACKING, Imports
from pcalab.lesson import Lesson
from pcalab.observing import failure
from pcalab.packed import student_part
from pcalab.text import Text, local
from pcalab.verdict import Verdict

STUB_IN_FUNCTION = Text(
    "This cell is waiting for `{function}`. "
    "In that function, your code takes the place of the line `raise NotImplementedError()`.",
    "Ця комірка чекає на функцію `{function}`. "
    "Замість рядка `raise NotImplementedError()` у ній має стояти твій код.",
    "Эта ячейка ждёт функцию `{function}`. "
    "Вместо строки `raise NotImplementedError()` в ней должен стоять ваш код.",
)
STUB_IN_CELL = Text(
    "The cell ran as far as line {line}, `raise NotImplementedError()`. "
    "Your code takes the place of that line.",
    "Комірка виконалася до рядка {line}: `raise NotImplementedError()`. "
    "Замість нього має стояти твій код.",
    "Ячейка выполнилась до строки {line}: `raise NotImplementedError()`. "
    "Вместо неё должен стоять ваш код.",
)
NEEDS_NAME = Text(
    "This cell needs `{name}`, which comes from an unfinished cell above.",
    "Цій комірці потрібне значення `{name}` з незавершеної комірки вище.",
    "Этой ячейке нужно значение `{name}` из незаконченной ячейки выше.",
)
NEEDS_FUNCTION = Text(
    "This cell will work once `{function}` passes its check.",
    "Ця комірка запрацює, коли функція `{function}` пройде перевірку.",
    "Эта ячейка заработает, когда функция `{function}` пройдёт проверку.",
)


class CheckFailed(AssertionError):
    """A refusal whose text is already in the student's language, so it has no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Calm:
    """The hooks in one IPython shell.

    They read each function's latest verdict in `verdicts`, and note in `ran` when each source ran.
    """

    def __init__(
        self, shell: Any, lesson: Lesson, verdicts: Mapping[str, Verdict], ran: dict[str, float]
    ) -> None:
        self._shell, self._lesson, self._verdicts, self._ran = shell, lesson, verdicts, ran
        self._imports = Imports(shell.user_ns, lesson.modules)
        self._source = ""  # of the cell that is running
        self._excused: BaseException | None = None
        self._unset: set[str] = set()  # what the cells that stopped early were to assign
        shell.set_custom_exc((Exception,), self._on_error)
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def remove(self) -> None:
        self._shell.set_custom_exc((), None)
        self._shell.events.unregister("pre_run_cell", self._before_cell)
        self._shell.events.unregister("post_run_cell", self._after_cell)

    def _before_cell(self, info: Any) -> None:
        self._source = info.raw_cell
        if info.store_history:  # editors run code of their own too
            self._ran[student_part(info.raw_cell).strip()] = time.time()

    def _on_error(
        self, shell: Any, kind: type, error: Exception, trace: TracebackType, tb_offset: Any = None
    ) -> None:
        if card := self._excuse(error):
            self._excused = error
            cards.show(card)
        else:
            shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
            if (verdict := cause(error)).state != "not_attempted":
                cards.show(Card(cards.WRONG, local(verdict.message)))

    def _after_cell(self, result: Any) -> None:
        if result is None:  # the cell was interrupted
            return
        symbols = self._symbols(result.info.raw_cell)
        used = (symbol.get_name() for symbol in symbols if symbol.is_referenced())
        if result.info.store_history and (module := self._imports.lacking_among(used)):
            cards.show(Card(cards.WARNING, local(LACKING.format(module=module))))
        # The variables that the cell assigns, and those that it leaves to the student to assign.
        known = {*self._shell.user_ns, *vars(builtins)}
        owed = {s.get_name() for s in symbols if s.is_local() or s.get_name() not in known}
        if self._excused is not None and result.error_in_exec is self._excused:
            result.error_in_exec = None  # the kernel reads this to tell the front end to stop
            self._unset |= owed - self._lesson.functions.keys()
        else:
            self._unset -= owed
        self._excused = None

    def _excuse(self, error: Exception) -> Card | None:
        """What to show in place of the traceback; None for a real error."""
        if isinstance(error, CheckFailed):
            return Card(cards.WRONG, str(error).removeprefix("✗ "))
        frames = list(traceback.walk_tb(error.__traceback__))
        own = [frame.f_code.co_name for frame, _ in frames if self._in_notebook(frame)]
        entered = [name for name in own if name in self._lesson.functions]
        last, line = frames[-1]
        if isinstance(error, NotImplementedError) and self._in_notebook(last):
            if (verdict := cause(error)).state != "not_attempted":  # left under a solution
                return Card(cards.WRONG, local(verdict.message))
            if own[-1].startswith("<"):  # `<module>`, or `<cell line: 5>` in IPython 7
                return _waiting(STUB_IN_CELL.format(line=line))
            return _waiting(STUB_IN_FUNCTION.format(function=own[-1]))
        if isinstance(error, NameError) and error.name in self._unset and not entered:
            return _waiting(NEEDS_NAME.format(name=error.name))
        if own and not entered and self._lesson.is_given(self._source):
            # The lesson's own code, which is right, has choked on an unfinished result.
            for word in re.findall(r"\w+", self._source):
                if word in self._verdicts and not self._verdicts[word].passed:
                    return _waiting(NEEDS_FUNCTION.format(function=word))
            for word in re.findall(r"\w+", self._source):
                if word in self._unset:
                    return _waiting(NEEDS_NAME.format(name=word))
        return None

    def _symbols(self, source: str) -> list[symtable.Symbol]:
        """The names at the cell's top level."""
        try:
            code = self._shell.transform_cell(student_part(source))
            return symtable.symtable(code, "<cell>", "exec").get_symbols()
        except (SyntaxError, ValueError):
            return []

    def _in_notebook(self, frame: FrameType) -> bool:
        return frame.f_globals is self._shell.user_global_ns


def cause(error: BaseException) -> Verdict:
    return explain(failure(error))


def _waiting(message: Text) -> Card:
    return Card(cards.WAITING, local(message))
