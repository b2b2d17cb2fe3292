"""One assignment's rows of the gradebook, fetched in a few queries whatever the class's size."""

from collections import defaultdict
from datetime import UTC
from typing import Any

from nbgrader import api
from sqlalchemy import inspect, select, true

from pcacourse.gradebook.outcomes import OUTCOMES, Attempt, GradeRow, read_outcomes


class Rows:
    def __init__(self, gradebook: api.Gradebook, assignment: str, only: str | None = None) -> None:
        """With `only`, the work of that student alone is fetched."""
        db = gradebook.db
        has_outcomes = inspect(db.connection()).has_table(OUTCOMES.name)
        self.outcomes = read_outcomes(gradebook, assignment, only) if has_outcomes else {}
        person, handed, sheet = api.Student, api.SubmittedAssignment, api.SubmittedNotebook
        people = db.execute(select(person.id, person.first_name, person.last_name, person.email))
        self.students = {row.id: row for row in people}
        assignment_id = db.query(api.Assignment.id).filter_by(name=assignment).scalar() or ""
        wanted = (
            handed.assignment_id == assignment_id,
            true() if only is None else handed.student_id == only,
        )
        query = select(handed.student_id, handed.timestamp, handed.extension).where(*wanted)
        self.submissions = {row.student_id: row for row in db.execute(query)}

        def by_student(table: Any, *columns: Any) -> dict[str, list[Any]]:
            names = api.Notebook.name.label("notebook"), api.BaseCell.name.label("cell")
            query = (
                select(handed.student_id, *names, *columns)
                .select_from(handed)
                .join(sheet, sheet.assignment_id == handed.id)
                .join(api.Notebook, api.Notebook.id == sheet.notebook_id)
                .join(table, table.notebook_id == sheet.id)
                .join(api.BaseCell, api.BaseCell.id == table.cell_id)
                .where(*wanted)
            )
            grouped = defaultdict(list)
            for row in db.execute(query):
                grouped[row.student_id].append(row)
            return grouped

        grade = api.Grade
        self._grades = by_student(
            grade,
            grade.auto_score,
            grade.manual_score,
            grade.extra_credit,
            grade.needs_manual_grade,
            grade.max_score.label("points"),
        )
        self._comments = by_student(api.Comment, api.Comment.manual_comment)

    def attempt(self, student: str) -> Attempt | None:
        """The hand-in that nbgrader's own tables describe, if any."""
        if student not in self.submissions:
            return None
        timestamp, comments = self.submissions[student].timestamp, self._comments[student]
        attempt = Attempt(
            timestamp=timestamp and timestamp.replace(tzinfo=UTC),
            grades=[GradeRow(**row._asdict()) for row in self._grades[student]],
            comments=[(c.notebook, c.cell, c.manual_comment) for c in comments if c.manual_comment],
        )
        if outcome := self.outcomes.get(student):
            attempt.work, attempt.language = outcome.opened_work, outcome.language
            attempt.notes, attempt.cells = outcome.notes, outcome.cells
            attempt.not_run = outcome.not_run
        return attempt
