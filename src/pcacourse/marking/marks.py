"""Manual marks in nbgrader's Grade and Comment rows, and the rubric items behind each."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, Literal

from nbgrader import api
from pydantic import BaseModel, ConfigDict, FiniteFloat, ValidationError
from sqlalchemy import Column, MetaData, String, Table, Text, bindparam, func, inspect, select

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import open_gradebook, read_gradebook
from pcacourse.marking.rubric import NO_RUBRIC, RUBRIC_FILE, QuestionRubric, read_rubrics
from pcalab.text import Language

# Keyed by nbgrader's id of the grade, which stays the same when a student's id changes.
TICKS = Table(
    "pca_ticks",
    MetaData(),
    Column("grade_id", String(32), primary_key=True),
    Column("ticks", Text(), nullable=False),
)
GRADES, COMMENTS = api.Grade.__table__, api.Comment.__table__


class Conflict(CourseError):
    """Someone else changed a mark between our reading it and our writing it."""


class Choice(BaseModel):
    """What a marker enters for an answer."""

    model_config = ConfigDict(frozen=True)

    items: tuple[str, ...] = ()
    remark: str = ""  # the marker's own words, which follow the items' sentences
    score: FiniteFloat | None = None  # a typed score, which replaces the items' sum


class Ticks(BaseModel):
    """A choice, with what it put into nbgrader's rows: if those differ now, a person did it."""

    format: Literal[1] = 1
    choice: Choice
    language: Language
    points: float  # the question's, at the time
    score: float
    comment: str | None


class Stored(BaseModel):
    """All that the gradebook holds about one student's mark for one question."""

    score: FiniteFloat | None
    comment: str | None
    needs_review: bool
    ticks: Ticks | None


@dataclass(frozen=True)
class Question:
    """A cell that a person marks."""

    name: str  # the grade_id; `notebook/grade_id` if another notebook has that id too
    notebook: str
    cell: str
    points: float
    grade_cell: str  # nbgrader's ids
    comment_cell: str


@dataclass(frozen=True)
class Row:
    id: str  # of the grade
    comment_id: str
    submission: str  # the id of the submitted notebook
    student: str
    stored: Stored

    def choice(self, rubric: QuestionRubric) -> Choice:
        """The mark as the page shows it, with whatever was since changed in the formgrader."""
        score, comment, ticks = self.stored.score, self.stored.comment, self.stored.ticks
        if ticks is None:
            return Choice(remark=comment or "", score=score)
        if (score, comment) == (ticks.score, ticks.comment):
            return ticks.choice
        remark = comment or ""
        for sentence in rubric.sentences(ticks.choice.items, ticks.language):
            remark = remark.replace(sentence, "", 1)
        return Choice(
            items=ticks.choice.items,
            remark=ticks.choice.remark if comment == ticks.comment else remark.strip(),
            score=ticks.choice.score if score == ticks.score else score,
        )

    def outdated(self, question: Question, rubric: QuestionRubric) -> str | None:
        """Why the mark no longer fits the question or its rubric, if it does not."""
        score, ticks = self.stored.score, self.stored.ticks
        if ticks and ticks.score == score:
            if ticks.points != question.points:
                return f"This was marked out of {ticks.points:g} points."
            if not rubric.knows(ticks.choice.items):
                return "This was marked with an item that the rubric no longer has."
        return "This mark is above the maximum." if (score or 0) > question.points else None


def read_questions(gradebook: api.Gradebook, assignment: str) -> list[Question]:
    found = []
    notebooks = gradebook.db.query(api.Notebook).join(api.Assignment)
    for notebook in notebooks.filter(api.Assignment.name == assignment):
        commented = {c.name: c.id for c in (*notebook.solution_cells, *notebook.task_cells)}
        graded = (*notebook.grade_cells, *notebook.task_cells)
        found += [(notebook.name, c, commented[c.name]) for c in graded if c.name in commented]
    uses = Counter(cell.name for _, cell, _ in found)
    return [
        Question(
            cell.name if uses[cell.name] == 1 else f"{notebook}/{cell.name}",
            notebook,
            cell.name,
            cell.max_score,
            cell.id,
            comment_cell,
        )
        for notebook, cell, comment_cell in found
    ]


def read_rows(
    gradebook: api.Gradebook, question: Question, ids: list[str] | None = None
) -> list[Row]:
    """One for each student whose work is graded, or for each of these grades."""
    notebooks, handed = api.SubmittedNotebook.__table__, api.SubmittedAssignment.__table__
    grade, comment = GRADES.c, COMMENTS.c
    query = (
        select(grade.id, comment.id, grade.notebook_id, handed.c.student_id)
        .add_columns(grade.manual_score, comment.manual_comment, grade.needs_manual_grade)
        .add_columns(TICKS.c.ticks)
        .select_from(GRADES)
        .join(COMMENTS, comment.notebook_id == grade.notebook_id)
        .join(notebooks, notebooks.c.id == grade.notebook_id)
        .join(handed, handed.c.id == notebooks.c.assignment_id)
        .outerjoin(TICKS, TICKS.c.grade_id == grade.id)
        .where(grade.cell_id == question.grade_cell, comment.cell_id == question.comment_cell)
        .order_by(grade.id)
    )
    rows = gradebook.db.execute(query if ids is None else query.where(grade.id.in_(ids)))
    return [_row(*columns) for columns in rows.all()]


@lru_cache(maxsize=20_000)  # every save reads the whole class, and few rows have changed
def _row(*columns: Any) -> Row:
    grade, comment_id, submission, student, score, comment, needs_review, ticks = columns
    try:
        ticks = ticks and Ticks.model_validate_json(ticks)
    except ValidationError:
        raise CourseError(
            "The marks were written by a newer version of pca-course. Upgrade this one."
        ) from None
    stored = Stored(score=score, comment=comment, needs_review=needs_review, ticks=ticks)
    return Row(grade, comment_id, submission, student, stored)


def count_waiting(gradebook: api.Gradebook, question: Question) -> int:
    waiting = GRADES.c.cell_id == question.grade_cell, GRADES.c.needs_manual_grade
    return gradebook.db.scalar(select(func.count()).where(*waiting))


def marked(
    choice: Choice, language: Language, question: Question, rubric: QuestionRubric
) -> Stored:
    """The score and the comment that a choice stands for."""
    score = rubric.score(choice.items, question.points) if choice.score is None else choice.score
    paragraphs = [*rubric.sentences(choice.items, language), choice.remark]
    comment = "\n\n".join(filter(None, paragraphs)) or None
    ticks = Ticks(
        choice=choice, language=language, points=question.points, score=score, comment=comment
    )
    return Stored(score=score, comment=comment, needs_review=False, ticks=ticks)


def write(gradebook: api.Gradebook, changes: list[tuple[Row, Stored]]) -> None:
    """Replace what each row held, in one transaction, unless any has changed since it was read."""
    if not changes:
        return
    db, grade, comment = gradebook.db, GRADES.c, COMMENTS.c
    values = [
        {"grade": row.id, "note": row.comment_id}
        | {f"old_{name}": value for name, value in row.stored if name != "ticks"}
        | {f"new_{name}": value for name, value in new if name != "ticks"}
        for row, new in changes
    ]
    set_score = GRADES.update().where(
        grade.id == bindparam("grade"),
        grade.manual_score.is_not_distinct_from(bindparam("old_score")),
        grade.needs_manual_grade == bindparam("old_needs_review"),
    )
    set_comment = COMMENTS.update().where(
        comment.id == bindparam("note"),
        comment.manual_comment.is_not_distinct_from(bindparam("old_comment")),
    )
    for statement in (
        set_score.values(
            manual_score=bindparam("new_score"), needs_manual_grade=bindparam("new_needs_review")
        ),
        set_comment.values(manual_comment=bindparam("new_comment")),
    ):
        if db.execute(statement, values).rowcount != len(changes):
            db.rollback()
            raise Conflict("Someone changed this mark at the same moment. Try again.")
    db.execute(TICKS.delete().where(TICKS.c.grade_id == bindparam("grade")), values)
    ticks = [(row.id, new.ticks.model_dump_json()) for row, new in changes if new.ticks]
    if ticks:
        db.execute(TICKS.insert(), [{"grade_id": key, "ticks": text} for key, text in ticks])
    db.commit()


def rescore(gradebook: api.Gradebook, question: Question, rubric: QuestionRubric) -> int:
    """Bring the marks into line with the rubric. Returns how many scores changed."""
    changes = _rescored(gradebook, question, rubric)
    write(gradebook, changes)
    return sum(row.stored.score != new.score for row, new in changes)


def apply_rubric(assignment: Assignment) -> None:
    """Rescore the assignment after an edit of its rubric.toml."""
    if unapplied_rubric(assignment):
        with open_gradebook(assignment.course) as gradebook:
            for question, rubric in ticked_questions(gradebook, assignment):
                rescore(gradebook, question, rubric)


def unapplied_rubric(assignment: Assignment) -> str | None:
    """A warning for commands that only read, if `apply_rubric` has something to change."""
    with read_gradebook(assignment.course) as gradebook:
        try:
            questions = ticked_questions(gradebook, assignment)
        except CourseError as error:  # a slip in the rubric must not hide how the class stands
            return str(error)
        count = sum(len(_rescored(gradebook, *pair)) for pair in questions)
    warning = (
        f"{RUBRIC_FILE} has changed, and {count} of the marks shown do not follow it yet. They "
        f"will after `pca-course mark {assignment.name}`, the feedback or the export."
    )
    return warning if count else None


def ticked_questions(
    gradebook: api.Gradebook, assignment: Assignment
) -> list[tuple[Question, QuestionRubric]]:
    """The questions with their rubrics; none if the marking page was never opened."""
    if not inspect(gradebook.engine).has_table(TICKS.name):
        return []
    rubrics, questions = read_rubrics(assignment), read_questions(gradebook, assignment.name)
    return [(question, rubrics.get(question.name, NO_RUBRIC)) for question in questions]


def _rescored(
    gradebook: api.Gradebook, question: Question, rubric: QuestionRubric
) -> list[tuple[Row, Stored]]:
    fresh = cache(partial(marked, question=question, rubric=rubric))
    changes = []
    for row in read_rows(gradebook, question):
        old, ticks = row.stored, row.stored.ticks
        if ticks is None or ticks.points != question.points or not rubric.knows(ticks.choice.items):
            continue
        new = fresh(ticks.choice, ticks.language)
        # What a person has since changed in the formgrader stays.
        update = {
            field: getattr(new, field)
            for field in ("score", "comment")
            if getattr(old, field) == getattr(ticks, field) != getattr(new, field)
        }
        if update:
            update["ticks"] = ticks.model_copy(update=update)
            changes.append((row, old.model_copy(update=update)))
    return changes
