"""Run a saved notebook's code in a new kernel and a clean folder, and say what goes wrong."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pcalab.checks import CheckFailed
from pcalab.errors import explain
from pcalab.folder import data_file
from pcalab.lesson import Lesson, file_name, released_folder
from pcalab.saved import Cell
from pcalab.text import Text

GRADING = "NBGRADER_EXECUTION"  # set in every kernel that grades, validates or rehearses

IN_CELL = Text(
    "✗ The cell that begins with `{line}`. {problem}",
    "✗ Комірка, що починається з `{line}`. {problem}",
    "✗ Ячейка, которая начинается с `{line}`. {problem}",
)
TOO_SLOW = Text(
    "It ran for over {seconds} s, so the grader would stop it. Look for an endless loop.",
    "Вона працює понад {seconds} с, тож під час оцінювання її зупинять. Пошукай нескінченний цикл.",
    "Она работает дольше {seconds} с, и при оценивании её остановят. Поищите бесконечный цикл.",
)
KERNEL_DIED = Text(
    "Python stopped here. Look for `exit()` or a huge array.",
    "Під час її виконання Python припинив роботу. Пошукай виклик `exit()` або завеликий масив.",
    "При её выполнении Python завершил работу. Поищите вызов `exit()` или слишком большой массив.",
)
REST_UNTRIED = Text(
    "The cells below it were not tried.",
    "Наступних комірок не перевірено.",
    "Следующие ячейки не проверялись.",
)
# Why code that has just worked in the student's own kernel fails in a new one.
CAUSES = {
    "NameError": Text(
        "Cells run from top to bottom, so each name must be defined above its use.",
        "Комірки виконуються згори донизу, тож кожне ім’я треба визначити до першого використання.",
        "Ячейки выполняются сверху вниз, поэтому имя нужно определить до его использования.",
    ),
    "FileNotFoundError": Text(
        "Under grading, only the course's data lies beside the notebook.",
        "Під час оцінювання поруч із зошитом будуть лише дані курсу.",
        "При оценивании рядом с ноутбуком будут только данные курса.",
    ),
}


def problems_from_clean_start(lesson: Lesson, cells: list[Cell]) -> list[Text]:
    """Each check that fails and each cell that breaks, in the notebook's order."""
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    sources = [cell.source for cell in cells if cell.kind == "code" and cell.source.strip()]
    # The grader puts a deleted check back.
    calls = [f'check("{name}")' for name in lesson.checks]
    sources += [call for call in calls if not any(call in source for source in sources)]
    problems: list[Text] = []
    with _clean_folder(lesson) as folder, _kernel(sources, folder, lesson) as client:
        for index, cell in enumerate(client.nb.cells):
            try:
                client.execute_cell(cell, index)
            except (CellTimeoutError, DeadKernelError) as error:
                slow = isinstance(error, CellTimeoutError)
                cause = TOO_SLOW.format(seconds=f"{lesson.cell_seconds:g}") if slow else KERNEL_DIED
                return [*problems, _in_cell(cell.source, cause + REST_UNTRIED)]
            for output in cell.outputs:
                # An untouched stub needs no line of its own, as its check reports it.
                if output.output_type == "error" and output.ename != "NotImplementedError":
                    problems.append(_describe(cell.source, output.ename, output.evalue))
    return problems


def _describe(source: str, error: str, message: str) -> Text:
    if error == CheckFailed.__name__:  # already in the lesson's language
        line = message.partition("\n")[0]
        return Text(line, line, line)
    problem = explain(error, message).message
    return _in_cell(source, problem + CAUSES[error] if error in CAUSES else problem)


def _in_cell(source: str, problem: Text) -> Text:
    return IN_CELL.format(line=source.strip().splitlines()[0][:60], problem=problem)


@contextmanager
def _clean_folder(lesson: Lesson) -> Iterator[Path]:
    # Windows will not delete a folder while a process that the notebook started is still in it.
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        shutil.copytree(Path(__file__).parent, folder / "pcalab")
        shutil.copy(released_folder(lesson.name) / file_name(lesson.name), folder)
        for file in lesson.data:
            if data_file(file).exists():
                shutil.copyfile(data_file(file), folder / file)
        yield folder


@contextmanager
def _kernel(sources: list[str], folder: Path, lesson: Lesson) -> Iterator[Any]:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import DeadKernelError
    from nbformat.v4 import new_code_cell, new_notebook

    def notice_exit(execute_reply: dict[str, Any], **_: object) -> None:
        """After `exit()` a kernel still replies, and a later cell would get the blame."""
        if any(p["source"] == "ask_exit" for p in execute_reply["content"].get("payload", [])):
            raise DeadKernelError

    # With no folders to search, "python3" is this very Python, whatever else is installed.
    specs = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        new_notebook(cells=[new_code_cell(source) for source in sources]),
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs),
        timeout=round(lesson.cell_seconds),
        allow_errors=True,
        shutdown_kernel="immediate",
        on_cell_executed=notice_exit,
    )
    environment = {**os.environ, GRADING: "rehearsal", "NBGRADER_VALIDATING": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with client.setup_kernel(cwd=str(folder), env=environment, cleanup_kc=True, **quiet):
        yield client
