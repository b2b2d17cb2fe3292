"""Say which of the instructor's cells each of a student's cells is, if any.

Each cell claims one by grade_id, then by cell id, then by content, and last by position. Here an
editor has dropped all ids, and the student has added one cell:

    the instructor's             the student's                claim
    0  "## Sum"                  "## Sum"                     0, the same text
    1  def total(xs): <stub>     import math                  none, so an added cell
    2  check("total")            def total(xs): return ...    1, as it defines `total`
    3  YOUR ANSWER HERE          check("total")               2, the same text
    4  "## Hand in"              Because it adds up.          3, the answer missing between 2 and 4
                                 "## Hand in"                 4, the same text
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz

from pcacourse.course.master import Master
from pcacourse.course.notebooks import Cell, grade_id, is_answer
from pcacourse.submissions.parsing import StudentCell
from pcacourse.submissions.titles import cell_titles
from pcalab.text import Text

_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)


def essence(source: str) -> str:
    """The text without the white space that editors change. Indentation has meaning, and stays."""
    return "\n".join(line.rstrip() for line in source.splitlines() if line.strip())


def definitions(source: str) -> set[str]:
    return set(_DEFINITION.findall(source))


class Template:
    """The released notebook, indexed for recognising its cells."""

    def __init__(self, master: Master) -> None:
        self.master = master
        self.cells: list[Cell] = master.released["cells"]
        self.texts = [essence(cell["source"]) for cell in self.cells]
        self._with_hidden_tests = [essence(cell["source"]) for cell in master.tested["cells"]]
        self.answers = [index for index, cell in enumerate(self.cells) if is_answer(cell)]
        self.by_grade_id = {grade_id(c): i for i, c in enumerate(self.cells) if grade_id(c)}
        self.by_id = {cell["id"]: index for index, cell in enumerate(self.cells)}
        counts = Counter(self.texts)
        self.by_text = {text: i for i, text in enumerate(self.texts) if text and counts[text] == 1}
        # A stub is known by what it defines, or by a first line that no other cell has.
        self.defines = {index: definitions(self.cells[index]["source"]) for index in self.answers}
        leads = [essence(cell["source"].strip().partition("\n")[0]) for cell in self.cells]
        self.leads = {
            index: leads[index]
            for index in self.answers
            if len(leads[index]) > 3 and leads.count(leads[index]) == 1
            if self.cells[index]["cell_type"] == "markdown" or not self.defines[index]
        }

    @cached_property
    def titles(self) -> list[Text]:
        return cell_titles(self.master)

    def untouched(self, index: int, cell: StudentCell) -> bool:
        """Whether the cell is as it was released, now or in an earlier release."""
        return self.is_current(index, cell) or cell.is_as_released

    def is_current(self, index: int, cell: StudentCell) -> bool:
        return essence(cell.source) in (self.texts[index], self._with_hidden_tests[index])

    def has_work(self, index: int, cell: StudentCell) -> bool:
        return bool(cell.source.strip()) and not self.untouched(index, cell)

    def likeness(self, index: int, cell: StudentCell) -> float:
        """From 0 for a cell that only has the same id, to 1 for one that surely is this cell."""
        if index in self.defines:
            own_id = cell.id == self.cells[index]["id"] != cell.grade_id
            return 1 if self.resembles_answer(index, cell) else own_id / 2
        return (
            fuzz.ratio(essence(cell.source)[:2000], self.texts[index][:2000], score_cutoff=80) / 100
        )

    def resembles_answer(self, index: int, cell: StudentCell) -> bool:
        if self.defines[index] & definitions(cell.source):
            return True
        return index in self.leads and essence(cell.source).startswith(self.leads[index])


@dataclass
class Match:
    template: Template
    cells: list[StudentCell]
    claims: list[int | None]  # for each of `cells`, its index in the template

    @cached_property
    def claimants(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for position, index in enumerate(self.claims):
            if index is not None:
                found.setdefault(index, []).append(position)
        return found

    @cached_property
    def in_place(self) -> dict[int, int]:
        """The cells that are still in the instructor's order: position -> index."""
        # The answers decide first, as the student's added cells belong with them.
        answers = [
            (self.worked(index) or self.claimants[index])[0]
            for index in self.template.answers
            if index in self.claimants
        ]
        fixed = self._longest_run(sorted(answers))
        return self._longest_run(
            [
                position
                for position, index in enumerate(self.claims)
                if index is not None
                and all(
                    (position > p, position < p) == (index > i, index < i) for p, i in fixed.items()
                )
            ]
        )

    def _longest_run(self, positions: list[int]) -> dict[int, int]:
        order = [self.claims[position] or 0 for position in positions]
        ascending = sorted(set(order))
        blocks = SequenceMatcher(None, order, ascending, autojunk=False).get_matching_blocks()
        return {positions[a + n]: ascending[b + n] for a, b, size in blocks for n in range(size)}

    def neighbours(self, position: int) -> tuple[int, int]:
        """The indices of the nearest in-place cells before and after a position."""
        before = max((i for p, i in self.in_place.items() if p < position), default=-1)
        after = min((i for p, i in self.in_place.items() if p > position), default=None)
        return before, len(self.template.cells) if after is None else after

    def worked(self, index: int) -> list[int]:
        """The positions of the cells that hold work for this answer."""
        positions = self.claimants.get(index, [])
        return [p for p in positions if self.template.has_work(index, self.cells[p])]

    @property
    def attempted(self) -> int:
        added = (
            c.source for c, index in zip(self.cells, self.claims, strict=True) if index is None
        )
        defined = definitions("\n".join(added))
        answers = self.template.defines.items()
        return sum(bool(self.worked(index) or names & defined) for index, names in answers)

    @property
    def work(self) -> list[str]:
        """Everything that the student wrote."""
        return [
            cell.source
            for cell, index in zip(self.cells, self.claims, strict=True)
            if cell.source.strip() and (index is None or not self.template.untouched(index, cell))
        ]

    @cached_property
    def is_of_earlier_release(self) -> bool:
        return any(
            index is not None and cell.is_as_released and not self.template.is_current(index, cell)
            for cell, index in zip(self.cells, self.claims, strict=True)
        )

    @property
    def belongs(self) -> bool:
        """Whether this is the template's notebook."""
        filled = sum(bool(cell.source.strip()) for cell in self.cells)
        return self.evidence > 0 and self.evidence >= min(filled, len(self.template.cells)) / 4

    @cached_property
    def evidence(self) -> float:
        """How many of the template's cells are here. Ids alone prove nothing: `task1` is common."""
        return sum(
            max(self.template.likeness(index, self.cells[position]) for position in positions)
            for index, positions in self.claimants.items()
        )


def match(template: Template, cells: list[StudentCell]) -> Match:
    # Cells that had no ids are numbered at each release, so an inserted cell shifts the numbers.
    renumbered = any(
        template.by_id[cell.id] != template.by_grade_id[cell.grade_id]
        for cell in cells
        if cell.id in template.by_id and cell.grade_id in template.by_grade_id
    )
    cells = [replace(cell, id=None) for cell in cells] if renumbered else cells
    claims = [_identify(template, cell) for cell in cells]
    for index in template.answers:
        so_far = Match(template, cells, claims)
        if not so_far.worked(index):
            # Code below an untouched stub works where it is, as it did for the student.
            is_code = template.cells[index]["cell_type"] == "code"
            stubs = so_far.claimants.get(index, []) if is_code else []
            for position, cell in enumerate(cells[: max(stubs, default=len(cells))]):
                if claims[position] is None and template.resembles_answer(index, cell):
                    claims[position] = index
                    break
    _claim_below_questions(template, cells, claims)
    known = Match(template, cells, list(claims))
    missing = [index for index in range(len(template.cells)) if index not in known.claimants]
    for position, cell in enumerate(cells):
        if claims[position] is None and missing and cell.source.strip() and not cell.is_as_released:
            before, after = known.neighbours(position)
            gap = [index for index in missing if before < index < after]
            if (found := _fill_gap(template, cell, gap)) is not None:
                claims[position] = found
                missing = [index for index in missing if not before < index <= found]
    return Match(template, cells, claims)


def _identify(template: Template, cell: StudentCell) -> int | None:
    if cell.grade_id in template.by_grade_id:
        return template.by_grade_id[cell.grade_id]
    return template.by_id.get(cell.id, template.by_text.get(essence(cell.source)))


def _claim_below_questions(
    template: Template, cells: list[StudentCell], claims: list[int | None]
) -> None:
    """A written answer follows its question, even if that has since been moved or reworded."""
    for index in template.answers:
        if index in claims or not index or template.cells[index]["cell_type"] != "markdown":
            continue
        heading = template.texts[index - 1].partition("\n")[0]
        for position, (question, cell) in enumerate(pairwise(cells), start=1):
            is_question = claims[position - 1] == index - 1 or (
                heading.startswith("#") and question.source.partition("\n")[0].strip() == heading
            )
            is_free = claims[position] is None and cell.source.strip() and not cell.is_as_released
            if is_question and is_free and cell.type == "markdown":
                claims[position] = index
                break


def _fill_gap(template: Template, cell: StudentCell, gap: list[int]) -> int | None:
    """Which of the cells missing around it an unknown cell is: a lookalike, or else an answer."""
    text = essence(cell.source)[:2000]
    gap = [index for index in gap if template.cells[index]["cell_type"] == cell.type]
    alike = (index for index in gap if fuzz.ratio(text, template.texts[index][:2000]) > 90)
    return next(alike, next((index for index in gap if index in template.answers), None))
