"""The student's notebook as it is on disk, which is what gets handed in."""

import ast
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pcalab.folder import home
from pcalab.lesson import Lesson, ReleasedCell
from pcalab.packed import student_part
from pcalab.text import Text

NOT_FOUND = Text(
    "No saved copy of this notebook is in `{folder}`. Save it there, beside `pcalab`.",
    "У теці `{folder}` немає цього зошита. Збережи його туди, поруч із `pcalab`.",
    "В папке `{folder}` нет этого ноутбука. Сохраните его туда, рядом с `pcalab`.",
)
UNREADABLE = Text(
    "`{file}` cannot be read as a notebook. Check the name, and save the notebook again.",
    "Не вдалося прочитати `{file}` як зошит. Перевір назву файлу й збережи зошит ще раз.",
    "Не удалось прочитать `{file}` как ноутбук. Проверьте имя и сохраните ноутбук ещё раз.",
)


class Unusable(Exception):
    """There is no saved notebook to try."""

    def __init__(self, message: Text) -> None:
        self.message = message


@dataclass(frozen=True, eq=False)
class Cell:
    kind: str
    source: str
    id: str | None
    grade_id: str | None


@dataclass(frozen=True)
class Saved:
    path: Path
    cells: list[Cell]
    time: float

    @classmethod
    def read(cls, path: Path) -> "Saved":
        try:
            cells = [
                Cell(
                    cell["cell_type"],
                    student_part("".join(cell["source"])),
                    cell.get("id"),
                    cell.get("metadata", {}).get("nbgrader", {}).get("grade_id"),
                )
                for cell in json.loads(path.read_bytes())["cells"]
            ]
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            raise Unusable(UNREADABLE.format(file=path.name)) from None
        return cls(path, cells, path.stat().st_mtime)


def copies(lesson: Lesson, ran: Mapping[str, float]) -> list[Saved]:
    """The lesson's notebooks in its folder, with the one that is most likely open first.

    A kernel is told its notebook's name only when it starts, and not by every editor. So the
    first sign is the code that the kernel has run, then that name, and then the amount of work.
    """
    found = []
    for path in sorted(home().glob("*.ipynb")):
        try:
            notebook = Saved.read(path)
        except Unusable:
            continue
        if any(f'start("{lesson.name}")' in cell.source for cell in notebook.cells):
            found.append(notebook)
    if not found:
        raise Unusable(NOT_FOUND.format(folder=home()))
    session = Path(os.environ.get("JPY_SESSION_NAME", "")).name

    def likelihood(notebook: Saved) -> tuple[int, bool, int, float]:
        own = {cell.source.strip() for cell in notebook.cells if not lesson.is_given(cell.source)}
        own -= {cell.source.strip() for cell in lesson.cells}
        return len(own & ran.keys()), notebook.path.name == session, len(own), notebook.time

    return sorted(found, key=likelihood, reverse=True)


def versions_of(original: ReleasedCell, cells: list[Cell]) -> list[Cell]:
    """What has become of a released cell: itself first, then its copies."""
    same = [cell for cell in cells if cell.id == original.id]
    named = [cell for cell in cells if original.grade_id and cell.grade_id == original.grade_id]
    alike = [cell for cell in cells if cell.source.strip() == original.source.strip()]
    return list(dict.fromkeys([*same, *named])) or alike[:1]


def written_answers(lesson: Lesson, cells: list[Cell]) -> list[tuple[str, str]]:
    """The title of each written answer, and what the student has added to its stub."""
    answers = []
    for original in (cell for cell in lesson.cells if cell.role == "written"):
        given = [line.strip() for line in original.source.splitlines() if line.strip()]
        text = " ".join(cell.source for cell in versions_of(original, cells))
        for line in given:
            text = text.replace(line, "")
        title = given[0].strip("#*.: ") if len(given) > 1 else original.grade_id or original.id
        answers.append((title, " ".join(text.split())))
    return answers


def unsaved(notebook: Saved, ran: Mapping[str, float]) -> list[str]:
    """The code that was run after the last save and, comments aside, is not in the file."""
    on_disk = {_meaning(cell.source) for cell in notebook.cells}
    later = (source for source, time in ran.items() if time > notebook.time)
    return [source for source in later if _meaning(source) not in on_disk | {""}]


def _meaning(source: str) -> str:
    """The cell without its comments, its layout and its calls for checks and hints."""
    try:
        statements = map(ast.unparse, ast.parse(source).body)
    except (SyntaxError, ValueError):  # a magic, for one
        return source.strip()
    return "\n".join(s for s in statements if not s.startswith(("handin.", "hint(", "check(")))
