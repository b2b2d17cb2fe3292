"""A student's standing in an assignment, as status, export, feedback and the report see it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from pcacourse.submissions.notes import Note
from pcalab.text import Language, Text
from pcalab.verdict import Verdict


class Status(StrEnum):
    GRADED = "graded"
    NOTED = "graded with a note"
    HELD = "held"
    PENDING = "not graded yet"
    MISSING = "missing"


@dataclass(frozen=True)
class Mark:
    """One cell that carries points."""

    notebook: str
    cell: str  # grade_id
    title: Text
    points: float
    score: float | None  # None while it awaits a manual mark
    manual: bool  # a cell that a person marks
    needs_review: bool  # unmarked, or the answer, its test or its points have changed since
    verdict: Verdict | None  # what the grader found; None for a manual cell
    overridden: bool = False  # a person replaced the grader's score
    blank: bool = False  # a written answer that got its 0 without a person
    detail: str = ""  # for staff only: it may quote a hidden test


@dataclass(frozen=True)
class Result:
    assignment: str
    student: str
    first_name: str | None
    last_name: str | None
    email: str | None
    status: Status
    max_score: float
    notes: list[Note] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)  # in notebook order; empty without a score
    comments: dict[tuple[str, str], str] = field(default_factory=dict)  # by (notebook, grade_id)
    timestamp: datetime | None = None  # zone-aware, like the deadline
    deadline: datetime | None = None  # this student's, with any extension
    raw_score: float | None = None  # None when held, pending or missing
    penalty: float | None = None
    late_share: float = 0.0  # the share of the earned points that lateness costs
    language: Language | None = None  # of the handed-in edition; None is the assignment's
    held: Note | None = None  # why the latest hand-in has no score; an earlier one may have
    to_mark_by_hand: bool = False  # held work that gets a score once a person marks every cell
    has_newer_work: bool = False  # handed in since this score was given, and not graded yet
    file_prefix: str = ""  # before the names of this score's files in autograded/

    @property
    def score(self) -> float | None:
        return None if self.raw_score is None else round(self.raw_score - (self.penalty or 0), 4)

    @property
    def penalties(self) -> dict[str, float]:
        """What lateness costs in each notebook."""
        earned: dict[str, float] = {}
        for mark in self.marks:
            earned[mark.notebook] = earned.get(mark.notebook, 0.0) + (mark.score or 0.0)
        return {name: round(max(sum_, 0.0) * self.late_share, 4) for name, sum_ in earned.items()}

    @property
    def late_by(self) -> timedelta:
        if self.timestamp is None or self.deadline is None:
            return timedelta()
        return max(timedelta(), self.timestamp - self.deadline)

    @property
    def is_late(self) -> bool:
        """Also if the LMS says so without giving a time."""
        return bool(self.late_by) or self.has_note("flagged_late")

    def has_note(self, kind: str) -> bool:
        return any(note.kind == kind for note in self.notes)

    @property
    def awaiting_review(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.needs_review]

    @property
    def staff_note(self) -> str:
        """Everything that staff should know, on one line."""
        parts = [note.text.en for note in self.notes]
        if waiting := self.awaiting_review:
            parts.append(f"Awaiting a manual mark: {', '.join(mark.cell for mark in waiting)}.")
        return " ".join(" ".join(parts).split())
