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
    elsewhere: list[Cell]  # for a blank or very short answer: where else it may be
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
        words = self._own_text(cells[at]).split()
        others = (c for c in cells if self._is_own(c) and not any(c is s for s in shown))
        if not is_answer(cells[at]):  # a task cell is about all of the student's work
            elsewhere = list(others)
        elif len(words) < FEW_WORDS:
            alike = (c for c in others if c["cell_type"] == cells[at]["cell_type"])
            elsewhere = [c for c in alike if not (is_answer(c) and text)]
        else:
            elsewhere = []
        key = digest(part for cell in (*shown, *elsewhere) for part in self._content(cell))
        return Answer(shown, elsewhere, text, key)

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
