"""Find a student's answer to a question in their graded notebook."""

import json
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from pcacourse.course.digests import digest
from pcacourse.course.master import Master
from pcacourse.course.notebooks import Cell, grade_id, has_points, is_answer
from pcacourse.reports.markup import joined
from pcacourse.submissions.matching import essence

FEW_WORDS = 8  # an answer this short may be "see below"


@dataclass(frozen=True)
class Answer:
    cells: list[Cell]  # the answer cell, with the student's own cells beside it
    elsewhere: list[Cell]  # the student's other cells that may hold a part of it
    text: str  # the student's own words in `cells`
    key: str  # the same for answers that are identical in all of the above


def read_cells(path: Path) -> list[Cell]:
    """The cells of a graded notebook; none if it is gone or damaged."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [cell | {"source": joined(cell["source"])} for cell in cells]
    except (OSError, ValueError, KeyError, TypeError):
        return []


class AnswerFinder:
    """Tells a student's cells from those of the lesson, in any of its languages."""

    def __init__(self, editions: list[Master]) -> None:
        released = [cell for master in editions for cell in master.released["cells"]]
        self._ids = {cell["id"] for cell in released}
        self._sources = {cell["source"] for cell in released}
        stubs = (cell["source"] for cell in released if is_answer(cell))
        self._stub_lines = {line.strip() for stub in stubs for line in stub.splitlines()}

    def find(self, cells: list[Cell], name: str) -> Answer | None:
        at = next((n for n, cell in enumerate(cells) if grade_id(cell) == name), None)
        if at is None:
            return None
        before = list(takewhile(self._is_added, reversed(cells[:at])))[::-1]
        # Some answer in the question's own cell.
        statement = cells[: at - len(before)][-1:]
        edited = [cell for cell in statement if self._is_own(cell) and not grade_id(cell)]
        after = list(takewhile(self._is_added, cells[at + 1 :]))
        shown = [*edited, *before, *filter(is_answer, [cells[at]]), *after]
        text = "\n".join(filter(None, map(self._own_text, shown)))
        others = [c for c in self._elsewhere(cells, at, text) if not any(c is s for s in shown)]
        key = digest(part for cell in (*shown, *others) for part in self._content(cell))
        return Answer(shown, others, text, key)

    def _elsewhere(self, cells: list[Cell], at: int, text: str) -> list[Cell]:
        own = list(filter(self._is_own, cells))
        if not is_answer(cells[at]):  # a task cell is about all of the student's work
            return own
        if len(self._own_text(cells[at]).split()) >= FEW_WORDS:
            # A continuation lands further down if the lesson has gained cells since the kit.
            below = takewhile(lambda cell: not has_points(cell), cells[at + 1 :])
            own = list(filter(self._is_added, below))
        alike = (cell for cell in own if cell["cell_type"] == cells[at]["cell_type"])
        # A blank answer may also stand in another question's cell.
        return [cell for cell in alike if not (is_answer(cell) and text)]

    def _is_added(self, cell: Cell) -> bool:
        return cell.get("id") not in self._ids and self._is_own(cell) and not grade_id(cell)

    def _is_own(self, cell: Cell) -> bool:
        is_fixed = has_points(cell) and not is_answer(cell)
        return cell["source"] not in self._sources and not is_fixed

    def _own_text(self, cell: Cell) -> str:
        lines = essence(cell["source"]).splitlines()
        return "\n".join(line for line in lines if line.strip() not in self._stub_lines)

    def _content(self, cell: Cell) -> list[str]:
        is_code = cell["cell_type"] == "code"
        text = essence(cell["source"]) if is_code else " ".join(self._own_text(cell).split())
        outputs = [{**output, "execution_count": 0} for output in cell.get("outputs", [])]
        return [text, json.dumps([outputs, cell.get("attachments", {})], sort_keys=True)]


def outputs_for(cells: list[Cell], name: str, ids: list[str] | None) -> list[Cell]:
    """The cells whose output a question is about: those named, or else the last one above it."""
    if ids is not None:
        return [cell for cell in cells if cell.get("id") in ids or grade_id(cell) in ids]
    above = takewhile(lambda cell: grade_id(cell) != name, cells)
    return [cell for cell in above if cell.get("outputs") and not has_points(cell)][-1:]
