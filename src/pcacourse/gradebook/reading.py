"""Read every student's standing in an assignment from the gradebook."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from nbgrader import api
from sqlalchemy import select, update

from pcacourse.course.digests import tests_digest
from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import has_points, points
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.lateness import own_deadlines
from pcacourse.gradebook.outcomes import Outcome, read_outcomes
from pcacourse.gradebook.results import Mark, Result, Status
from pcacourse.submissions import notes
from pcacourse.submissions.finding import is_usable_id, misfiled, work_digest
from pcacourse.submissions.notes import Note
from pcalab.text import Text

Row = Any


def load_results(assignment: Assignment) -> list[Result]:
    """One Result for each student in the gradebook or in submitted/.

    The late penalty is a share of the score, which a manual mark can change at any time. So it
    is worked out here, at every reading, and nbgrader's own column is brought up to date.
    """
    masters = load_masters(assignment)
    cells = [cell for master in masters for cell in master.released["cells"]]
    max_score = sum(points(cell) for cell in cells if has_points(cell))
    tests = tests_digest(assignment, masters)
    strays = misfiled(assignment)
    handed_in = set(filter(is_usable_id, assignment.students()))
    with open_gradebook(assignment.course) as gradebook:
        book = _Book(gradebook, assignment.name)
        everyone = sorted({*book.students, *handed_in, *strays})
        extensions = own_deadlines(assignment, everyone)
        results = []
        for student in everyone:
            person, outcome = book.students.get(student), book.outcomes.get(student)
            result = Result(
                assignment.name,
                student,
                first_name=person and person.first_name,
                last_name=person and person.last_name,
                email=person and person.email,
                status=Status.PENDING if student in handed_in else Status.MISSING,
                max_score=max_score,
                deadline=extensions.get(student) or book.deadline(assignment, student),
            )
            work = work_digest(assignment.submitted(student)) if student in handed_in else None
            if student in book.submissions:
                remarks = _remarks(outcome, work, tests, strays.get(student))
                result = book.scored(result, assignment, remarks)
            elif student in strays:
                result = replace(result, status=Status.HELD, notes=[strays[student]])
            elif outcome and outcome.held and outcome.fingerprint.work == work:
                result = replace(result, status=Status.HELD, notes=[outcome.held])
            results.append(result)
        gradebook.db.commit()
    return results


def _remarks(
    outcome: Outcome | None, work: str | None, tests: str, stray: Note | None
) -> list[Note]:
    """The notes on a submission that has a score."""
    if outcome is None:
        return [notes.GRADED_ELSEWHERE]
    remarks = list(outcome.notes)
    if work is not None and work != outcome.fingerprint.work:
        remarks.insert(0, notes.NEWER_WORK)
    elif reason := outcome.held or stray:
        remarks.insert(0, notes.earlier_result(reason))
    elif tests != outcome.fingerprint.tests:
        remarks.insert(0, notes.NEWER_TESTS)
    return remarks


class _Book:
    """One assignment's rows, fetched in a few queries whatever the size of the class."""

    def __init__(self, gradebook: api.Gradebook, name: str) -> None:
        self._db = db = gradebook.db
        self.outcomes = read_outcomes(gradebook, name)
        person, handed, sheet = api.Student, api.SubmittedAssignment, api.SubmittedNotebook
        people = db.execute(select(person.id, person.first_name, person.last_name, person.email))
        self.students = {row.id: row for row in people}
        entry = db.query(api.Assignment.id, api.Assignment.duedate).filter_by(name=name).first()
        self._duedate = entry and entry.duedate
        ours = handed.assignment_id == (entry.id if entry else "")
        rows = db.execute(select(handed.student_id, handed.timestamp, handed.extension).where(ours))
        self.submissions = {row.student_id: row for row in rows}

        def by_student(table: Any, *columns: Any) -> dict[str, list[Row]]:
            names = api.Notebook.name.label("notebook"), api.BaseCell.name.label("cell")
            query = (
                select(handed.student_id, sheet.id, sheet.late_submission_penalty, *names, *columns)
                .select_from(handed)
                .join(sheet, sheet.assignment_id == handed.id)
                .join(api.Notebook, api.Notebook.id == sheet.notebook_id)
                .join(table, table.notebook_id == sheet.id)
                .join(api.BaseCell, api.BaseCell.id == table.cell_id)
                .where(ours)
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

    def deadline(self, assignment: Assignment, student: str) -> datetime | None:
        """With any extension granted through nbgrader's own API."""
        deadline = assignment.settings.deadline or _aware(self._duedate)
        extension = student in self.submissions and self.submissions[student].extension
        return deadline + extension if deadline and extension else deadline

    def scored(self, result: Result, assignment: Assignment, remarks: list[Note]) -> Result:
        student = result.student
        marks = self._marks(student)
        if changed := [mark.cell for mark in marks if mark.needs_review and mark.score is not None]:
            remarks = [*remarks, notes.changed_since_marked(changed)]
        timestamp = _aware(self.submissions[student].timestamp)
        if timestamp is None and assignment.settings.late.percent_per_day:
            remarks = [*remarks, notes.NO_TIMESTAMP]
        result = replace(
            result,
            status=Status.NOTED if remarks else Status.GRADED,
            notes=remarks,
            marks=marks,
            comments={
                (row.notebook, row.cell): row.manual_comment
                for row in self._comments[student]
                if row.manual_comment
            },
            timestamp=timestamp,
            raw_score=round(sum(mark.score or 0.0 for mark in marks), 4),
        )
        return replace(result, penalty=self._settle(result, assignment))

    def _marks(self, student: str) -> list[Mark]:
        outcome = self.outcomes.get(student)
        found = {(cell.notebook, cell.cell): cell for cell in outcome.cells} if outcome else {}
        rows = {(row.notebook, row.cell): row for row in self._grades[student]}
        marks = []
        for key in [*(key for key in found if key in rows), *sorted(rows.keys() - found.keys())]:
            row, cell = rows[key], found.get(key)
            score = row.auto_score if row.manual_score is None else row.manual_score
            verdict = cell.verdict if cell else None
            marks.append(
                Mark(
                    *key,
                    title=cell.title if cell else Text(row.cell, row.cell, row.cell),
                    points=row.points,
                    score=None if score is None else score + (row.extra_credit or 0),
                    manual=verdict is None,
                    needs_review=row.needs_manual_grade,
                    verdict=verdict,
                    overridden=verdict is not None and row.manual_score is not None,
                    blank=bool(cell and not verdict and cell.score == 0 and not row.manual_score),
                    detail=cell.detail if cell else "",
                )
            )
        return marks

    def _settle(self, result: Result, assignment: Assignment) -> float:
        share = assignment.settings.late.share(result.late_by)
        total = 0.0
        for row in {row.id: row for row in self._grades[result.student]}.values():
            earned = sum(
                mark.score or 0.0 for mark in result.marks if mark.notebook == row.notebook
            )
            penalty = round(max(earned, 0.0) * share, 4)
            if penalty != (row.late_submission_penalty or 0):
                sheet = update(api.SubmittedNotebook).filter_by(id=row.id)
                self._db.execute(sheet.values(late_submission_penalty=penalty or None))
            total += penalty
        return round(total, 4)


def _aware(moment: datetime | None) -> datetime | None:
    return moment and moment.replace(tzinfo=UTC)
