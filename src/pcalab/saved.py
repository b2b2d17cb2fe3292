"""The student's notebook as it is on disk, which is what gets handed in."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcalab.folder import home
from pcalab.lesson import Lesson
from pcalab.rubric import Rubric
from pcalab.text import Text

NOT_FOUND = Text(
    "✗ No saved copy of this notebook is in {folder}. Save it there, beside `pcalab`.",
    "✗ У теці {folder} немає цього зошита. Збережи його туди, поруч із `pcalab`.",
    "✗ В папке {folder} нет этого ноутбука. Сохраните его туда, рядом с `pcalab`.",
)
UNREADABLE = Text(
    "✗ `{file}` cannot be read as a notebook. Check the name, and save the notebook again.",
    "✗ Не вдалося прочитати `{file}` як зошит. Перевір назву файлу й збережи зошит ще раз.",
    "✗ Не удалось прочитать `{file}` как ноутбук. Проверьте имя и сохраните ноутбук ещё раз.",
)


class Unusable(Exception):
    """There is no saved notebook to try."""

    def __init__(self, message: Text) -> None:
        self.message = message


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    nbgrader: dict[str, Any]  # the cell's metadata of that name


def find(lesson: Lesson, name: str | Path | None) -> Path:
    """The named file, or the lesson's most recently saved notebook, whatever it is called now."""
    if name is not None:
        return home() / name
    # A kernel learns its notebook's name only when it starts, so a renamed one is found by content.
    mark = f'start(\\"{lesson.name}\\")'.encode()
    copies = [path for path in home().glob("*.ipynb") if mark in path.read_bytes()]
    if not copies:
        raise Unusable(NOT_FOUND.format(folder=home()))
    return max(copies, key=lambda path: path.stat().st_mtime_ns)


def read_cells(path: Path) -> list[Cell]:
    try:
        return [
            Cell(
                cell["cell_type"],
                "".join(cell["source"]),
                cell.get("metadata", {}).get("nbgrader", {}),
            )
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except (OSError, ValueError, KeyError, TypeError):
        raise Unusable(UNREADABLE.format(file=path.name)) from None


def unanswered(cells: list[Cell]) -> list[str]:
    """The lead-in of each written answer that holds nothing else but its stub."""
    empty = []
    for cell in cells:
        if cell.kind == "markdown" and cell.nbgrader.get("solution"):
            lead_in, _, answer = cell.source.strip().partition("\n")
            if _is_untouched(cell) or (lead_in.endswith("**") and not answer):
                empty.append(lead_in.strip("*.: "))
    return empty


def _is_untouched(cell: Cell) -> bool:
    """Whether a marked answer still has the checksum that nbgrader gave it at release."""
    facts = cell.nbgrader
    flags = [facts.get("grade"), facts.get("solution"), False]  # an answer is never locked
    parts = [cell.source, cell.kind, *flags, facts.get("grade_id"), float(facts.get("points", 0))]
    digest = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return digest.hexdigest() == facts.get("checksum")


def unsaved_functions(lesson: Lesson, cells: list[Cell]) -> list[str]:
    """The task functions whose latest definition in this kernel is in no saved cell."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    history = shell.history_manager.input_hist_raw if shell and shell.history_manager else []
    on_disk = {cell.source.strip() for cell in cells}
    names = [check.function for check in lesson.checks.values() if isinstance(check, Rubric)]
    unsaved = []
    for name in dict.fromkeys(names):
        runs = [code for code in history if re.search(rf"^def {name}\(", code, re.MULTILINE)]
        if runs and runs[-1].strip() not in on_disk:
            unsaved.append(name)
    return unsaved
