"""Marking one assignment: its answers in groups, and saving and undoing their marks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pcacourse.course.digests import digest
from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master
from pcacourse.course.notebooks import Cell, grade_id
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import read_outcomes
from pcacourse.marking import marks
from pcacourse.marking.answers import AnswerFinder, read_cells
from pcacourse.marking.marks import Choice, Conflict, Question, Row, Stored
from pcacourse.marking.queue import Claims, Group, similar_in_a_row
from pcacourse.marking.rubric import NO_RUBRIC, QuestionRubric, read_rubrics
from pcacourse.submissions.templates import Templates
from pcalab.text import Language


@dataclass(frozen=True)
class _Read:
    """What is kept of a graded notebook: each question's `Answer.key` and `Answer.text`."""

    version: tuple[int, int] | None
    answers: dict[str, tuple[str, str]]


class MarkingSession:
    """Serves all markers. It keeps only what it can read again, so a restart loses nothing."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._templates = Templates(assignment)
        with open_gradebook(assignment.course) as gradebook:
            marks.TICKS.create(gradebook.engine, checkfirst=True)
        self.gradebook = gradebook  # it connects again when used, which is faster than opening
        self._finders: dict[str, AnswerFinder] = {}
        self._paths: dict[tuple[str, str], Path] = {}
        self._read: dict[tuple[str, str], _Read] = {}
        self._ranks: dict[str, dict[str, int]] = {}
        self._applied: dict[Question, QuestionRubric] = {}
        self.questions: list[Question] = []  # in the order of the notebooks

    @contextmanager
    def connected(self) -> Iterator[None]:
        """Around each request. The gradebook is not held in between."""
        try:
            found = marks.read_questions(self.gradebook, self.assignment.name)
            by_cell = {(question.notebook, question.cell): question for question in found}
            templates = self._templates.released
            cells = ((t.master.name, grade_id(cell) or "") for t in templates for cell in t.cells)
            self.questions = [by_cell[key] for key in cells if key in by_cell]
            yield
        finally:
            self.gradebook.close()

    def rubric(self, question: Question) -> QuestionRubric:
        return read_rubrics(self.assignment).get(question.name, NO_RUBRIC)

    def rescore(self, question: Question) -> int:
        """Apply the rubric if it is new to this session. Returns how many scores changed."""
        rubric = self.rubric(question)
        if self._applied.get(question) == rubric:
            return 0
        changed = marks.rescore(self.gradebook, question, rubric)
        self._applied[question] = rubric
        return changed

    def master(self, question: Question, language: Language) -> Master:
        has_edition = language in self.assignment.languages
        templates = self._templates.of(language) if has_edition else self._templates.released
        return next(t.master for t in templates if t.master.name == question.notebook)

    def finder(self, question: Question) -> AnswerFinder:
        if question.notebook not in self._finders:
            editions = [self.master(question, language) for language in self.assignment.languages]
            self._finders[question.notebook] = AnswerFinder(editions)
        return self._finders[question.notebook]

    def cells(self, question: Question, row: Row) -> list[Cell]:
        return read_cells(self._path(question, row))

    def claims(self, question: Question) -> Claims:
        folder = digest([self.assignment.name, question.name])
        return Claims(self.assignment.course.scratch / "marking" / folder)

    def languages(self, rows: list[Row]) -> list[Language]:
        """The language that each student handed in."""
        only = rows[0].student if len(rows) == 1 else None
        outcomes = read_outcomes(self.gradebook, self.assignment.name, only)
        found = (outcomes.get(row.student) for row in rows)
        return [(o and o.language) or self.assignment.settings.language for o in found]

    def groups(self, question: Question) -> list[Group]:
        """Every answer to the question, marked or not, with similar ones in a row."""
        groups, texts = self._grouped(question, marks.read_rows(self.gradebook, question))
        if not texts.keys() <= self._ranks.get(question.name, {}).keys():
            self._ranks[question.name] = {key: n for n, key in enumerate(similar_in_a_row(texts))}
        return sorted(groups, key=lambda group: self._ranks[question.name][group.answer])

    def save(
        self, question: Question, ids: list[str], seen: str, choice: Choice
    ) -> dict[str, Stored]:
        """Mark these grades, if they are still in the state `seen`. Returns what they held."""
        rubric = self.rubric(question)
        if not rubric.knows(choice.items):
            raise CourseError("The rubric no longer has one of these items. Reload the page.")
        if choice.score is None and not choice.items:
            raise CourseError("Tick an item or type a score.")
        if not 0 <= (choice.score or 0) <= question.points:
            raise CourseError(
                f"A score is from 0 to {question.points:g}. Give extra credit in the formgrader."
            )
        rows = []
        for group in self._holding(question, ids):
            # The same mark may be there already, if the reply to an earlier try was lost.
            if group.state != seen and (group.waiting or group.choice != choice):
                raise Conflict(_changed(group))
            rows += group.rows
        new = (marks.marked(choice, tongue, question, rubric) for tongue in self.languages(rows))
        marks.write(self.gradebook, list(zip(rows, new, strict=True)))
        return {row.id: row.stored for row in rows}

    def undo(self, question: Question, before: dict[str, Stored], saved: Choice) -> None:
        """Put back what `save` returned, unless someone has changed the mark since."""
        changes = []
        for group in self._holding(question, list(before)):
            if group.waiting or group.choice != saved:
                raise Conflict(_changed(group))
            changes += [(row, before[row.id]) for row in group.rows]
        marks.write(self.gradebook, changes)
        self._applied.pop(question, None)  # the rubric may have changed since those marks

    def _holding(self, question: Question, ids: list[str]) -> list[Group]:
        rows = marks.read_rows(self.gradebook, question, ids)
        if len(rows) < len(set(ids)):
            raise CourseError("This answer is no longer in the gradebook. Reload the page.")
        return self._grouped(question, rows)[0]

    def _grouped(self, question: Question, rows: list[Row]) -> tuple[list[Group], dict[str, str]]:
        """The groups, and the text of each answer."""
        rubric = self.rubric(question)
        groups: dict[tuple[str, Choice, bool], Group] = {}
        texts = {}
        for row in rows:
            key, text = self._answer(question, row)
            texts[key] = text
            waiting = row.stored.needs_review or bool(row.outdated(question, rubric))
            alike = key, row.choice(rubric), waiting
            groups.setdefault(alike, Group(*alike)).rows.append(row)
        return list(groups.values()), texts

    def _path(self, question: Question, row: Row) -> Path:
        key = row.student, question.notebook
        if key not in self._paths:
            self._paths[key] = self.assignment.autograded(row.student) / f"{key[1]}.ipynb"
        return self._paths[key]

    def _answer(self, question: Question, row: Row) -> tuple[str, str]:
        """A notebook is read once for all its questions, and again when it is regraded."""
        path = self._path(question, row)
        version = file_version(path)
        read = self._read.get((row.student, question.notebook))
        if read is None or read.version != version or question.name not in read.answers:
            cells, finder = read_cells(path), self.finder(question)
            found = {q.name: finder.find(cells, q.cell) for q in self.questions}
            # An answer that cannot be found is identical to no other.
            answers = {n: (a.key, a.text) if a else (row.submission, "") for n, a in found.items()}
            self._read[row.student, question.notebook] = read = _Read(version, answers)
        return read.answers[question.name]


def file_version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size


def _changed(group: Group) -> str:
    if group.waiting:
        return "This answer or its mark has changed since it was shown."
    score = group.rows[0].stored.score
    return "Someone else has marked this answer" + ("." if score is None else f": {score:g}.")
