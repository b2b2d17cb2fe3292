"""Run a saved notebook by the grader's rules, in a new kernel and a clean folder."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pcalab.checks import GRADING as GRADING
from pcalab.folder import data_file, home
from pcalab.lesson import Lesson, file_name, released_folder
from pcalab.ordering import Step
from pcalab.rehearsal_kernel import PROGRESS, VERDICT
from pcalab.rubric import Rubric
from pcalab.rules import function_verdict
from pcalab.text import Text
from pcalab.verdict import Verdict

TOO_SLOW = Text(
    "The code ran for over {seconds} s, so the grader would stop it. Look for an endless loop.",
    "Код працює понад {seconds} с, тож під час оцінювання його зупинять. "
    "Пошукай нескінченний цикл.",
    "Код работает дольше {seconds} с, и при оценивании его остановят. Поищите бесконечный цикл.",
)
KERNEL_DIED = Text(
    "This code made Python stop. Look for a huge array.",
    "Через цей код Python припинив роботу. Пошукай завеликий масив.",
    "Из-за этого кода Python завершил работу. Поищите слишком большой массив.",
)

_KERNEL_SIDE = "__import__('pcalab.rehearsal_kernel').rehearsal_kernel"
_START_SECONDS = 300  # the first imports are slow on a laptop, and cost nothing at grading


@dataclass(frozen=True)
class Rehearsal:
    verdicts: dict[str, Verdict]  # by check
    errors: list[tuple[str, Verdict]]  # the student's cells that failed, by their source


class _Runaway(Exception):
    """A step took the kernel with it, so the run must start again and stop short of that place."""

    def __init__(self, step: int, cause: Text) -> None:
        self.step, self.verdict = step, Verdict("error", cause)


def rehearse(lesson: Lesson, steps: list[Step]) -> Rehearsal:
    """An error stops only its own cell, and answer files count as they are at the end."""
    stopped: dict[int, tuple[int, Verdict]] = {}  # by step: the statements that it did finish
    while True:
        with _clean_folder(lesson) as folder, _kernel(folder, lesson) as execute:
            try:
                return _run(lesson, steps, execute, stopped)
            except _Runaway as runaway:
                finished = 0 if runaway.step in stopped else (folder / PROGRESS).stat().st_size
                stopped[runaway.step] = finished, runaway.verdict


def _run(
    lesson: Lesson,
    steps: list[Step],
    execute: Callable[[str], Verdict | None],
    stopped: dict[int, tuple[int, Verdict]],
) -> Rehearsal:
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    def take(number: int, step: Step) -> Verdict | None:
        stop_at, earlier = stopped.get(number, (None, None))
        if stop_at == 0:
            return earlier
        try:
            execute(f"{_KERNEL_SIDE}.begin_step({step.at_home}, {stop_at})")
            return execute(step.source or f"{_KERNEL_SIDE}.report_check({step.check!r})") or earlier
        except CellTimeoutError:
            raise _Runaway(number, TOO_SLOW.format(seconds=f"{lesson.cell_seconds:g}")) from None
        except DeadKernelError:
            raise _Runaway(number, KERNEL_DIED) from None

    verdicts, errors = {}, []
    for number, step in enumerate(steps):
        if not step.source and not isinstance(lesson.checks.get(step.check), Rubric):
            continue
        if (verdict := take(number, step)) and step.check:
            verdicts[step.check] = verdict
        elif verdict and step.by_student and verdict.state != "not_attempted":
            errors.append((step.source, verdict))
    for number, name in enumerate(lesson.checks, start=len(steps)):
        at_check = verdicts.get(name)
        if not (at_check and at_check.passed):
            at_end = take(number, Step(check=name)) or Verdict("error", KERNEL_DIED)
            verdicts[name] = function_verdict(at_check, at_end) if at_check else at_end
    return Rehearsal({name: verdicts[name] for name in lesson.checks}, errors)


@contextmanager
def _clean_folder(lesson: Lesson) -> Iterator[Path]:
    # Windows will not delete a folder while a process that the notebook started is still in it.
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / PROGRESS).touch()
        shutil.copytree(Path(__file__).parent, folder / "pcalab")
        shutil.copy(released_folder(lesson.name) / file_name(lesson.name), folder)
        for file in lesson.data:
            if data_file(file).exists():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(data_file(file), folder / file)
        yield folder


@contextmanager
def _kernel(folder: Path, lesson: Lesson) -> Iterator[Callable[[str], Verdict | None]]:
    """Yields a function that runs code, and returns the verdict of its check or on its error."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    def execute(source: str) -> Verdict | None:
        outputs = client.execute_cell(new_code_cell(source), 0).outputs
        found = [o.data[VERDICT] for o in outputs if VERDICT in o.get("data", {})]
        return Verdict(**found[-1] | {"message": Text(**found[-1]["message"])}) if found else None

    # With no folders to search, "python3" is this very Python, whatever else is installed.
    specs = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        new_notebook(cells=[new_code_cell()]),
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs),
        timeout=_START_SECONDS,
        shutdown_kernel="immediate",
    )
    environment = {**os.environ, GRADING: "rehearsal"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with client.setup_kernel(cwd=str(folder), env=environment, cleanup_kc=True, **quiet):
        execute(f"{_KERNEL_SIDE}.prepare({lesson.name!r}, {str(home())!r})")
        client.timeout, client.allow_errors = max(1, round(lesson.cell_seconds)), True
        yield execute
