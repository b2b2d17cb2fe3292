"""Record one submission: all of it, or nothing."""

from datetime import UTC, datetime

from nbgrader import api

from pcacourse.gradebook.cells import add_rows
from pcacourse.gradebook.outcomes import (
    CellOutcome,
    Fingerprint,
    Outcome,
    read_outcomes,
    write_outcome,
)
from pcacourse.submissions.notes import Note


class Recorder:
    """Writes one assignment's submissions through a single gradebook session."""

    def __init__(self, gradebook: api.Gradebook, assignment: str) -> None:
        self._gradebook, self._db, self._name = gradebook, gradebook.db, assignment
        entry = gradebook.find_assignment(assignment)
        self._assignment_id = entry.id
        self._cells = {
            notebook.id: [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
            for notebook in entry.notebooks
        }
        self._names = {
            cell.id: (cell.notebook.name, cell.name)
            for cells in self._cells.values()
            for cell in cells
        }
        # Detached, they are not read again after every commit.
        self._db.expunge_all()

    def up_to_date(self) -> dict[str, Outcome]:
        """The stored outcomes, except those whose scores were since removed with `nbgrader db`."""
        rows = self._db.query(api.SubmittedAssignment.student_id)
        scored = {row.student_id for row in rows.filter_by(assignment_id=self._assignment_id)}
        outcomes = read_outcomes(self._gradebook, self._name)
        self._db.rollback()
        return {s: outcome for s, outcome in outcomes.items() if outcome.held or s in scored}

    def hold(self, student: str, fingerprint: Fingerprint, reason: Note) -> None:
        """Record why there is no score. An earlier result stays as it is."""
        outcome = self._earlier(student) or Outcome(fingerprint=fingerprint)
        outcome.fingerprint, outcome.held = fingerprint, reason
        self._commit(student, outcome)

    def record(self, student: str, outcome: Outcome, timestamp: datetime | None) -> None:
        earlier = self._earlier(student)
        before = {(c.notebook, c.cell): c for c in earlier.cells} if earlier else {}
        now = {(c.notebook, c.cell): c for c in outcome.cells}
        resubmitted = earlier is None or earlier.fingerprint.work != outcome.fingerprint.work
        submission = self._submission(student)
        submission.timestamp = timestamp and timestamp.astimezone(UTC).replace(tzinfo=None)
        for notebook in submission.notebooks:
            for grade in notebook.grades:
                key = self._names[grade.cell_id]
                _update(grade, now[key], before.get(key), resubmitted)
        self._commit(student, outcome)

    def _earlier(self, student: str) -> Outcome | None:
        return read_outcomes(self._gradebook, self._name, student).get(student)

    def _submission(self, student: str) -> api.SubmittedAssignment:
        key = {"assignment_id": self._assignment_id, "student_id": student}
        submission = self._db.query(api.SubmittedAssignment).filter_by(**key).one_or_none()
        if submission is None:
            self._db.add(submission := api.SubmittedAssignment(**key, notebooks=[]))
        for notebook_id in self._cells.keys() - {n.notebook_id for n in submission.notebooks}:
            notebook = api.SubmittedNotebook(notebook_id=notebook_id, assignment=submission)
            self._db.add(notebook)
            for cell in self._cells[notebook_id]:
                add_rows(self._db, notebook, cell)
        return submission

    def _commit(self, student: str, outcome: Outcome) -> None:
        if not self._db.query(api.Student.id).filter_by(id=student).count():
            self._db.add(api.Student(id=student))
        write_outcome(self._gradebook, self._name, student, outcome)
        self._db.commit()


def _update(
    grade: api.Grade, now: CellOutcome, before: CellOutcome | None, resubmitted: bool
) -> None:
    grade.auto_score = now.score
    if grade.manual_score is None:
        grade.needs_manual_grade = now.score is None
    elif (
        before is None or before.score != now.score or (resubmitted and before.answer != now.answer)
    ):
        grade.needs_manual_grade = True  # the mark stays, but it was given to other work
