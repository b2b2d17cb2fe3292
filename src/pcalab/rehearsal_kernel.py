"""The rehearsal's other side: what runs in its new kernel, beside the student's code."""

import builtins
import os
import random
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from pcalab.calm import CheckFailed, cause
from pcalab.checkpoints import CHECKPOINT, Checkpoints, Stopped
from pcalab.checks import current_lesson, start, try_check
from pcalab.folder import home
from pcalab.imports import LACKING, Imports
from pcalab.text import Text
from pcalab.verdict import Verdict

VERDICT = "application/vnd.pcalab.verdict+json"  # the type of the outputs that the rehearsal reads
PROGRESS = ".checkpoints"  # a file that outlives the kernel, with a byte for each one reached

_imports: Imports
_checkpoints = Checkpoints()


def prepare(lesson: str, students_folder: str) -> None:
    """Make this kernel behave as the grader's does."""
    global _imports
    start(lesson)
    shell: Any = get_ipython()
    _imports = Imports(shell.user_ns, current_lesson().modules)
    _imports.guard()
    _forgive_unknown_magics(shell)
    shell.ast_transformers.append(_checkpoints)
    setattr(builtins, CHECKPOINT, _checkpoints.reach)
    _checkpoints.report = _note_checkpoint
    shell.events.register("post_run_cell", _report_error)
    shell.ask_exit = _exit
    _hide_own_files(Path(students_folder))
    for library in ("matplotlib.pyplot", "sklearn.decomposition"):  # ahead of the time limit
        import_module(library)
    random.seed(0)
    np.random.seed(0)


def begin_step(at_home: bool, stop_at: int | None) -> None:
    if at_home:
        os.chdir(home())
    (home() / PROGRESS).write_bytes(b"")
    _checkpoints.begin(stop_at)


def report_check(name: str) -> None:
    _report(try_check(name, _imports))


def _note_checkpoint() -> None:
    with (home() / PROGRESS).open("ab") as file:
        file.write(b".")


def _report_error(result: Any) -> None:
    error = result.error_before_exec or result.error_in_exec
    if isinstance(error, ModuleNotFoundError) and error.name in _imports.used:
        _report(Verdict("error", LACKING.format(module=error.name)))
    elif isinstance(error, CheckFailed):
        _report(Verdict("error", Text(*[str(error).removeprefix("✗ ")] * 3)))
    elif error and not isinstance(error, Stopped):
        _report(cause(error))


def _report(verdict: Verdict) -> None:
    display({VERDICT: asdict(verdict)}, raw=True)


def _exit() -> NoReturn:
    """At grading, `exit()` ends only its own cell."""
    raise SystemExit("exit() was called")


def _forgive_unknown_magics(shell: Any) -> None:
    run = shell.run_line_magic

    def forgiving(name: str, line: str, _stack_depth: int = 1) -> object:
        return run(name, line, _stack_depth + 1) if shell.find_line_magic(name) else None

    shell.run_line_magic = forgiving


def _hide_own_files(folder: Path) -> None:
    """Even by its full path, a file beside the student's notebook is not there at grading."""
    data = current_lesson().data

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path):
            path = Path(arguments[0])
            if path.parent == folder and path.name not in data and not path.name.startswith("."):
                raise FileNotFoundError(2, os.strerror(2), str(path))

    sys.addaudithook(refuse)
