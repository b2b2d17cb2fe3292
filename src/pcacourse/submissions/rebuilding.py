"""Rebuild: put the student's work, added cells included, on the instructor's notebook.

The instructor's cells keep their order and their text. Only answers, and cells that are not
read-only, take the student's. Here the student moved an answer, edited the set-up and deleted
a test:

    handed in                    rebuilt
    answer 2                     set-up, edited     now an added cell: the edit may be an import
    set-up, edited               set-up             the original, which runs second and so prevails
    a helper, added              a helper           still ahead of the answer that followed it
    answer 1                     answer 1
    test 2                       test 1             restored
                                 answer 2           moved back
                                 test 2
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from pcacourse.course.notebooks import grade_id, is_answer, is_fixed, is_test
from pcacourse.submissions import notes
from pcacourse.submissions.matching import Match, Template, essence
from pcacourse.submissions.notes import Note
from pcacourse.submissions.parsing import StudentCell
from pcalab.text import Text


@dataclass(frozen=True)
class Placed:
    """A cell of the rebuilt notebook."""

    index: int | None  # in the template; None for a cell that the student added
    type: str
    source: str
    by_student: bool = False
    runs: bool = True
    attachments: Any = None
    origin: StudentCell | None = None  # what stood for it in the handed-in file


@dataclass(frozen=True)
class Rebuilt:
    template: Template
    cells: list[Placed]
    notes: list[Note]


def rebuild(match: Match) -> Rebuilt:
    builder = _Builder(match)
    return Rebuilt(match.template, builder.build(), builder.notes() if match.cells else [])


def as_released(template: Template) -> Rebuilt:
    """The release, handed in untouched."""
    cells = [Placed(i, cell["cell_type"], cell["source"]) for i, cell in enumerate(template.cells)]
    return Rebuilt(template, cells, [])


def as_solved(template: Template) -> Rebuilt:
    """The instructor's own solutions, handed in."""
    versions = zip(template.cells, template.master.solved["cells"], strict=True)
    cells = [
        Placed(
            index,
            cell["cell_type"],
            (solved if is_answer(cell) else cell)["source"],
            is_answer(cell),
        )
        for index, (cell, solved) in enumerate(versions)
    ]
    return Rebuilt(template, cells, [])


class _Builder:
    def __init__(self, match: Match) -> None:
        self.match, self.template = match, match.template
        self.repairs: dict[Note, list[Text]] = defaultdict(list)
        # The student's own cells: position -> index of the cell that it goes before.
        self.slots: dict[int, int] = {}
        self.answer_at: dict[int, int] = {}  # position -> index

    def build(self) -> list[Placed]:
        own = [self._instructor_cell(index) for index in range(len(self.template.cells))]
        for position, claim in enumerate(self.match.claims):
            if claim is None and self.match.cells[position].source.strip():
                self.slots[position] = self._slot(position)
        added = self._added_cells()
        cells = []
        for index, cell in enumerate(own):
            cells += [*added[index], *self._stub_left_beside(index), cell]
        return [*cells, *added[len(own)]]

    def notes(self) -> list[Note]:
        return [
            notes.fill(note, cells=notes.listed_titles(names))
            for note, names in self.repairs.items()
        ]

    def _instructor_cell(self, index: int) -> Placed:
        master = self.template.cells[index]
        positions = self.match.claimants.get(index, [])
        origin = self.match.cells[positions[0]] if positions else None
        original = Placed(index, master["cell_type"], master["source"], origin=origin)
        self._note_repairs(index, positions)
        if not positions:
            return replace(original, runs=not is_answer(master))
        distinct = {
            essence(self.match.cells[p].source): p for p in reversed(self.match.worked(index))
        }
        worked = sorted(
            distinct.values(), key=lambda p: (self.match.cells[p].id != master["id"], p)
        )
        if not worked:
            return original
        if is_fixed(master):
            # The edit may be work, such as an import. It runs first, so the original prevails.
            self.repairs[notes.EDITED].append(self.template.titles[index])
            for position in worked:
                in_place = position in self.match.in_place
                self.slots[position] = index if in_place else self._slot(position)
            return original
        cell, copies = self.match.cells[worked[0]], worked[1:]
        source = cell.source
        if is_answer(master):
            self.answer_at[worked[0]] = index
        if is_answer(master) and original.type == "markdown":  # the marker must see every version
            source = "\n\n---\n\n".join(self.match.cells[p].source for p in sorted(worked))
        else:
            self.slots |= {position: self._slot(position) for position in copies}
        kind = original.type if is_answer(master) else cell.type
        return Placed(
            index, kind, source, by_student=True, attachments=cell.attachments, origin=cell
        )

    def _stub_left_beside(self, index: int) -> list[Placed]:
        """An untouched stub beside the real answer runs first: it may define what that uses."""
        master, worked = self.template.cells[index], self.match.worked(index)
        left = 0 < len(worked) < len(self.match.claimants.get(index, []))
        is_code_answer = is_answer(master) and master["cell_type"] == "code"
        return [Placed(None, "code", master["source"])] if left and is_code_answer else []

    def _note_repairs(self, index: int, positions: list[int]) -> None:
        master = self.template.cells[index]
        if not (name := grade_id(master)):
            return
        cells = [self.match.cells[position] for position in positions]
        # An earlier release may have lacked the cell, or had it elsewhere.
        is_current = not self.match.is_of_earlier_release
        is_deleted = is_current and not cells
        is_moved = is_current and len(cells) == 1 and positions[0] not in self.match.in_place
        for note, applies in (
            (notes.ANSWER_MISSING if is_answer(master) else notes.RESTORED, is_deleted),
            (notes.COPIED, len(cells) > 1),
            (notes.METADATA_LOST, cells and all(cell.grade_id != name for cell in cells)),
            (notes.MOVED, is_moved),
            (notes.RETYPED, any(cell.type != master["cell_type"] for cell in cells)),
        ):
            if applies:
                self.repairs[note].append(self.template.titles[index])

    def _slot(self, position: int) -> int:
        """Where cells around it are gone, as late as it can be without passing a test."""
        before, after = self.match.neighbours(position)
        tests = (i for i in range(before + 1, after) if is_test(self.template.cells[i]))
        return next(tests, after)

    def _added_cells(self) -> dict[int, list[Placed]]:
        """By slot. They keep their order, and stay ahead of the answer that followed them."""
        added: dict[int, list[Placed]] = defaultdict(list)
        latest = len(self.template.cells)
        for position in sorted({*self.slots, *self.answer_at}, reverse=True):
            if position in self.answer_at:
                next_answer = self.answer_at[position]
                if position - 1 in self.slots:
                    self.slots[position - 1] = min(self.slots[position - 1], next_answer)
                continue
            latest = min(latest, self.slots[position])
            added[latest].insert(0, _added(self.match.cells[position]))
        return added


def _added(cell: StudentCell) -> Placed:
    """A cell that only an earlier release had still runs, since the answers may use its names."""
    by_student = not cell.is_as_released
    return Placed(
        None, cell.type, cell.source, by_student, attachments=cell.attachments, origin=cell
    )
