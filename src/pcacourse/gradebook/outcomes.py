"""What the grader found in a submission, stored in the same transaction as its scores."""

from datetime import datetime
from typing import Literal

from nbgrader.api import Gradebook
from pydantic import BaseModel, ValidationError
from sqlalchemy import Column, MetaData, String, Table, Text, delete, insert, select

from pcacourse.course.errors import CourseError
from pcacourse.submissions.notes import Note
from pcalab import text
from pcalab.verdict import Verdict

OUTCOMES = Table(
    "pca_outcome",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("outcome", Text(), nullable=False),
)


class Fingerprint(BaseModel):
    """Digests of all that a grade depends on. A submission is regraded when one changes."""

    work: str  # the handed-in files
    tests: str  # the source notebooks, their data and their tasks
    grader: str  # the grader's code, its limits and the libraries


class CellOutcome(BaseModel):
    """One cell that carries points."""

    notebook: str
    cell: str
    title: text.Text
    score: float | None  # None where a person must mark
    verdict: Verdict | None = None
    answer: str = ""  # a digest of the student's work for it, to notice a change under a mark
    detail: str = ""  # for staff only: it may quote a hidden test


class GradeRow(BaseModel):
    """A row of nbgrader's table of grades."""

    notebook: str
    cell: str
    points: float
    auto_score: float | None
    manual_score: float | None
    extra_credit: float | None
    needs_manual_grade: bool


class Attempt(BaseModel):
    """All that the gradebook holds on one hand-in, whether the grader or a person put it there."""

    work: str = ""  # a digest of the handed-in files
    timestamp: datetime | None
    language: text.Language | None = None
    notes: list[Note] = []
    cells: list[CellOutcome] = []
    grades: list[GradeRow]
    comments: list[tuple[str, str, str]]  # notebook, cell, text
    not_run: Note | None = None  # why a person has to mark every cell

    @property
    def has_score(self) -> bool:
        return not (self.not_run and any(grade.needs_manual_grade for grade in self.grades))


class Outcome(BaseModel):
    format: Literal[1] = 1
    fingerprint: Fingerprint  # of the latest hand-in
    held: Note | None = None  # why the grader gave the latest hand-in no score
    # The rest describes the latest hand-in that could be opened, which may be an earlier one.
    notes: list[Note] = []
    cells: list[CellOutcome] = []
    language: text.Language | None = None  # of the handed-in edition; None is the assignment's
    # `Recorder` fills in these three.
    work: str | None = None  # the digest of that hand-in's files
    not_run: Note | None = None  # why a person has to mark every cell of it
    earlier: Attempt | None = None  # the score that stands until they have

    @property
    def opened_work(self) -> str:
        """`work`, which version 1.0 did not store. Empty where it cannot be told."""
        return self.work or ("" if self.held else self.fingerprint.work)


def kept_prefix(work: str) -> str:
    """What the files of `Outcome.earlier` have before their names in autograded/."""
    return f".earlier-{work}-"


def read_outcomes(
    gradebook: Gradebook, assignment: str, student: str | None = None
) -> dict[str, Outcome]:
    query = select(OUTCOMES).where(OUTCOMES.c.assignment == assignment)
    if student is not None:
        query = query.where(OUTCOMES.c.student == student)
    try:
        rows = gradebook.db.execute(query)
        return {row.student: Outcome.model_validate_json(row.outcome) for row in rows}
    except ValidationError:
        raise CourseError(
            "The gradebook was written by a newer version of pca-course. Upgrade this one."
        ) from None


def write_outcome(gradebook: Gradebook, assignment: str, student: str, outcome: Outcome) -> None:
    key = {"assignment": assignment, "student": student}
    gradebook.db.execute(delete(OUTCOMES).filter_by(**key))
    gradebook.db.execute(insert(OUTCOMES).values(**key, outcome=outcome.model_dump_json()))
