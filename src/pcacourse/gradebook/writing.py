"""Record one submission: all of it, or nothing."""

from datetime import datetime
from pathlib import Path

from nbgrader import api

from pcacourse.course.paths import Assignment
from pcacourse.gradebook.cells import add_rows
from pcacourse.gradebook.connection import as_stored, open_gradebook
from pcacourse.gradebook.outcomes import (
    Attempt,
    CellOutcome,
    Fingerprint,
    Outcome,
    kept_prefix,
    read_outcomes,
    write_outcome,
)
from pcacourse.gradebook.results import Result
from pcacourse.gradebook.rows import Rows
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
        # A commit makes the session reload every object in it, so take these out of it.
        self._db.expunge_all()

    def up_to_date(self) -> dict[str, Outcome]:
        """The stored outcomes, except those whose scores were since removed with `nbgrader db`."""
        rows = self._db.query(api.SubmittedAssignment.student_id)
        scored = {row.student_id for row in rows.filter_by(assignment_id=self._assignment_id)}
        outcomes = read_outcomes(self._gradebook, self._name)
        self._db.rollback()
        return {s: outcome for s, outcome in outcomes.items() if outcome.held or s in scored}

    def hold(self, student: str, fingerprint: Fingerprint, reason: Note) -> None:
        """Record why a hand-in cannot be opened. An earlier result stays as it is."""
        outcome = self._stored(student) or Outcome(fingerprint=fingerprint, held=reason)
        outcome.work = outcome.opened_work
        outcome.fingerprint, outcome.held = fingerprint, reason
        self._commit(student, outcome)

    def record(self, student: str, outcome: Outcome, timestamp: datetime | None) -> None:
        """Record the scores. With `outcome.held`, a person is to mark every cell."""
        stored, work = self._stored(student), outcome.fingerprint.work
        before = {(c.notebook, c.cell): c for c in stored.cells} if stored else {}
        now = {(c.notebook, c.cell): c for c in outcome.cells}
        # An answer's digest may also change with the source, which is no reason for a review.
        resubmitted = stored is None or stored.opened_work != work
        earlier = self._to_keep(student, outcome)
        submission = self._submission(student)
        submission.timestamp = as_stored(timestamp)
        for notebook in submission.notebooks:
            for grade in notebook.grades:
                key = self._names[grade.cell_id]
                _update(grade, now[key], before.get(key), resubmitted)
        filled = {"work": work, "not_run": outcome.held, "earlier": earlier}
        self._commit(student, outcome.model_copy(update=filled))

    def files_to_keep(self, student: str, outcome: Outcome, folder: Path) -> dict[str, bytes]:
        """The files of the student's autograded `folder` that must outlive this outcome."""
        earlier = self._to_keep(student, outcome)
        if earlier is None:
            return {}
        prefix = kept_prefix(earlier.work)
        files = [path for path in folder.glob("*") if path.is_file()]
        if kept := [path for path in files if path.name.startswith(prefix)]:
            return {path.name: path.read_bytes() for path in kept}
        return {prefix + path.name: path.read_bytes() for path in files if path.name[0] != "."}

    def _to_keep(self, student: str, outcome: Outcome) -> Attempt | None:
        """The attempt whose score stands while held work waits to be marked by hand."""
        if not outcome.held:
            return None
        rows = Rows(self._gradebook, self._name, student)
        attempt = rows.attempt(student)
        if attempt is None:
            return None
        is_same = attempt.not_run and attempt.work == outcome.fingerprint.work
        return attempt if attempt.has_score and not is_same else rows.outcomes[student].earlier

    def _stored(self, student: str) -> Outcome | None:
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


def store_penalties(assignment: Assignment, results: list[Result]) -> None:
    """Copy the late penalties into nbgrader's own column, for plugins. We never read it."""
    penalties = {
        (result.student, notebook): penalty
        for result in results
        for notebook, penalty in result.penalties.items()
    }
    students = {result.student for result in results}
    handed, sheet = api.SubmittedAssignment, api.SubmittedNotebook
    with open_gradebook(assignment.course) as gradebook:
        rows = (
            gradebook.db.query(sheet, handed.student_id, api.Notebook.name)
            .join(handed, handed.id == sheet.assignment_id)
            .join(api.Notebook, api.Notebook.id == sheet.notebook_id)
            .filter(handed.assignment.has(name=assignment.name))
        )
        for row, student, notebook in rows.all():
            if student in students:
                row.late_submission_penalty = penalties.get((student, notebook)) or None
        gradebook.db.commit()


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
