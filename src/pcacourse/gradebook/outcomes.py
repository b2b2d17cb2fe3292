"""What the grader found in a submission, stored in the same transaction as its scores."""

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


class Outcome(BaseModel):
    format: Literal[1] = 1
    fingerprint: Fingerprint
    # Why the latest hand-in has no score. The rest then describes an earlier one, if any.
    held: Note | None = None
    notes: list[Note] = []
    cells: list[CellOutcome] = []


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
