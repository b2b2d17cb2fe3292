"""What in one hand-in could show that it was copied. Nothing that came with a kit is taken."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import filterfalse
from pathlib import Path

from pcacourse.course.digests import digest
from pcacourse.course.markers import has_marker
from pcacourse.course.notebooks import Cell, grade_id, is_answer
from pcacourse.course.paths import Assignment
from pcacourse.submissions.matching import Match, match
from pcacourse.submissions.notes import Held
from pcacourse.submissions.parsing import StudentCell, parse_notebook, read_hand_in
from pcacourse.submissions.templates import Templates

PHRASE = 5  # words in a row. Texts are compared by their phrases, so a small edit hides nothing.
MODEL_WORDS = 18  # of a model answer, more than a stock definition has
WORK_WORDS = {"markdown": 5, "code": 40}  # less than this, and two honest files may be the same

Words = tuple[str, ...]

# JupyterLab draws a UUID; nbformat and VS Code, hex digits; Colab, 12 characters of base 64.
_DRAWN = re.compile(
    r"[0-9a-f]{8}((-?[0-9a-f]{4}){3}-?[0-9a-f]{12})?|(?=.+[A-Z])(?=.*[a-z])[\w-]{12}"
)
# Counted or typed: 0000002a, a1b2c3d4, QuestionOne1.
_PATTERNED = re.compile(
    r"^000|00000|a1b2|1a2b|12345|abcde|^[A-Z]?[a-z]{2,}([-_]?[A-Z][a-z]{2,})+\d*$"
)


def is_random(cell_id: str | None) -> bool:
    return bool(cell_id and _DRAWN.fullmatch(cell_id) and not _PATTERNED.search(cell_id))


def words_of(text: str) -> Words:
    """Without case, punctuation or pictures."""
    text = re.sub(r"\((attachment|data):[^)]*\)", "", text)
    return tuple(re.findall(r"\w+", text.casefold()))


def phrases(words: Words) -> Iterator[Words]:
    return zip(*(words[start:] for start in range(PHRASE)), strict=False)


def covered(words: Words, known: set[Words]) -> list[int]:
    """The positions of the words that lie in a known phrase."""
    starts = (start for start, phrase in enumerate(phrases(words)) if phrase in known)
    return sorted({start + n for start in starts for n in range(PHRASE)})


@dataclass
class Traces:
    marker: str = ""  # a line that only the source notebook has
    model_text: Words = ()
    files: dict[str, Path] = field(default_factory=dict)  # with real work, by digest of the text
    answers: dict[str, Words] = field(default_factory=dict)  # the written ones, by grade_id
    added: dict[str, str] = field(default_factory=dict)  # added cells: random id -> source
    has_work: bool = False


class Tracer:
    """Knows what the kits hold in every language, and what only the source holds."""

    def __init__(self, assignment: Assignment) -> None:
        editions = map(Templates(assignment).of, assignment.languages)
        self._templates = [(t, set(_sources(t.cells))) for edition in editions for t in edition]
        masters = [template.master for template, _ in self._templates]
        released = [cell for master in masters for cell in master.released["cells"]]
        self._ids = {cell["id"] for cell in released}
        self._sources = set(_sources(released))
        for path in assignment.release.glob("*.ipynb"):  # it may be older than the source
            with suppress(Held):
                cells = parse_notebook(path.read_bytes(), path.name)
                self._ids |= {cell.id for cell in cells}
                self._sources |= {cell.source for cell in cells}
        self._lines = {line.strip() for source in self._sources for line in source.splitlines()}
        self._kit_phrases = _phrases_of(self._sources)
        solutions = (c for master in masters for c in master.solved["cells"] if is_answer(c))
        self._model_phrases = _phrases_of(map(_prose, solutions)) - self._kit_phrases
        self._from_source = cache(self._read_from_source)  # the same cells recur in a class

    def trace(self, folder: Path) -> Traces:
        traces = Traces()
        with suppress(Held, OSError):  # `status` says why such work is held
            hand_in = read_hand_in(folder)
            for name, cells in hand_in.notebooks.items():
                found = self._match(cells)
                if found.belongs and self._trace_notebook(found, traces):
                    traces.files[digest(cell.source for cell in cells)] = hand_in.files[name]
        return traces

    def _match(self, cells: list[StudentCell]) -> Match:
        sources = {cell.source for cell in cells}
        template, _ = max(self._templates, key=lambda pair: len(pair[1] & sources))
        return match(template, cells)

    def _trace_notebook(self, found: Match, traces: Traces) -> bool:
        """Add to the traces. Returns whether the notebook holds real work."""
        for cell in found.cells:
            if cell.source not in self._sources:
                marker, model_text = self._from_source(cell.source)
                traces.marker = traces.marker or marker
                traces.model_text = max(traces.model_text, model_text, key=len)
        amount = dict.fromkeys(WORK_WORDS, 0)
        for index in found.template.answers:
            answer = found.template.cells[index]
            kind = "code" if answer["cell_type"] == "code" else "markdown"
            if kind == "code":
                words = self._own_words(found.cells[p] for p in found.worked(index))
            elif words := self._written(found, index):
                traces.answers[grade_id(answer) or ""] = words
            amount[kind] += len(words)
        added = self._added(found)
        traces.added |= {cell.id: cell.source for cell in added if cell.id and is_random(cell.id)}
        traces.has_work |= bool(found.attempted)
        return any(amount[kind] >= least for kind, least in WORK_WORDS.items())

    def _read_from_source(self, source: str) -> tuple[str, Words]:
        lines = source.splitlines()
        marker = next(filter(has_marker, lines), "")
        words = words_of("\n".join(filterfalse(has_marker, lines)))
        shared = covered(words, self._model_phrases)
        return marker.strip(), tuple(words[n] for n in shared) if len(shared) >= MODEL_WORDS else ()

    def _written(self, found: Match, index: int) -> Words:
        """An answer, with any text that the student put in cells beside it, less quotations."""
        template, cells = found.template, found.cells
        name, own_id = grade_id(template.cells[index]), template.cells[index]["id"]
        # A cell that was matched by its place alone may be an earlier kit's.
        positions = [
            p
            for p in found.worked(index)
            if name == cells[p].grade_id
            or own_id == cells[p].id
            or template.resembles_answer(index, cells[p])
        ]
        above = [cells[positions[0] - 1].source] if positions and positions[0] else []
        start, end = self._unchanged(found, index - 1), self._unchanged(found, index + 1)
        if start is not None and end is not None:  # so all that lies between is the student's
            between = [p for p in range(start + 1, end) if cells[p].type == "markdown"]
            own = (p for p in between if found.claims[p] is None or p in found.worked(index))
            positions, above = sorted({*positions, *own}), []
        words = self._own_words(cells[p] for p in positions)
        quoted = {*covered(words, self._kit_phrases), *covered(words, _phrases_of(above))}
        return tuple(word for n, word in enumerate(words) if n not in quoted)

    def _unchanged(self, found: Match, index: int) -> int | None:
        """Where the template's cell is in the notebook, if it is there as released."""
        if index in (-1, len(found.template.cells)):
            return -1 if index < 0 else len(found.cells)
        positions = found.claimants.get(index, [])
        return next((p for p in positions if found.template.untouched(index, found.cells[p])), None)

    def _added(self, found: Match) -> list[StudentCell]:
        claimed = list(zip(found.cells, found.claims, strict=True))
        lesson_ids = [cell.id for cell, claim in claimed if claim is not None]
        lacks_cells = len(found.claimants) < len(found.template.cells)
        if lacks_cells and sum(map(is_random, lesson_ids)) > len(lesson_ids) / 2:
            return []  # perhaps another version of a kit whose own cells have random ids
        return [
            cell
            for cell, claim in claimed
            if claim is None and not cell.grade_id and cell.id not in self._ids
            if cell.source not in self._sources or not cell.source
        ]

    def _own_words(self, cells: Iterable[StudentCell]) -> Words:
        lines = (line for cell in cells for line in cell.source.splitlines())
        return words_of("\n".join(line for line in lines if line.strip() not in self._lines))


def _sources(cells: list[Cell]) -> Iterator[str]:
    return (cell["source"] for cell in cells)


def _prose(solution: Cell) -> str:
    """Right code coincides by nature, so of code only the comments count."""
    text = "\n".join(line for line in solution["source"].splitlines() if not has_marker(line))
    return "\n".join(re.findall("#.*", text)) if solution["cell_type"] == "code" else text


def _phrases_of(texts: Iterable[str]) -> set[Words]:
    return {phrase for text in texts for phrase in phrases(words_of(text))}
