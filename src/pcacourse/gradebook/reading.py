"""Every student's result in an assignment. Reading never writes to the gradebook."""

from dataclasses import replace
from datetime import datetime

from pcacourse.course.digests import tests_digest
from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import grade_id, has_points, points
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import read_gradebook
from pcacourse.gradebook.lateness import read_timings
from pcacourse.gradebook.outcomes import Attempt, CellOutcome, GradeRow, Outcome, kept_prefix
from pcacourse.gradebook.results import Mark, Result, Status
from pcacourse.gradebook.rows import Rows
from pcacourse.submissions import notes
from pcacourse.submissions.finding import is_usable_id, misfiled, work_digest
from pcacourse.submissions.notes import Note
from pcalab.text import Text

MARK_BY_HAND = notes.for_staff(
    "mark_by_hand", "To give it a score, mark each of its cells in the formgrader."
)
MARKED_BY_HAND = Note(
    "marked_by_hand",
    Text(
        "{reason} So the instructor marked it by hand.",
        "{reason} Тому викладач оцінив його вручну.",
        "{reason} Поэтому преподаватель оценил его вручную.",
    ),
)


def load_results(assignment: Assignment, only: str | None = None) -> list[Result]:
    """One Result for each student in the gradebook or in submitted/, or for `only` that one.

    The late penalty is a share of the score, which a manual mark can change at any time. So it
    is worked out here, at every reading.
    """
    with read_gradebook(assignment.course) as gradebook:
        rows = Rows(gradebook, assignment.name, only)
    reader = _Reader(assignment, rows)
    return [reader.result(student) for student in reader.everyone if only in (None, student)]


class _Reader:
    def __init__(self, assignment: Assignment, rows: Rows) -> None:
        self._assignment, self._rows = assignment, rows
        masters = load_masters(assignment)
        self._points = {
            (master.name, grade_id(cell)): points(cell)
            for master in masters
            for cell in master.released["cells"]
            if has_points(cell)
        }
        self._tests = tests_digest(assignment, masters)
        self._strays = misfiled(assignment)
        self._handed_in = set(filter(is_usable_id, assignment.students()))
        self.everyone = sorted({*rows.students, *self._handed_in, *self._strays})
        self._timings = read_timings(assignment, self.everyone)

    def result(self, student: str) -> Result:
        person, outcome = self._rows.students.get(student), self._rows.outcomes.get(student)
        handed_in = student in self._handed_in
        is_new = handed_in and not (
            outcome and outcome.fingerprint.work == work_digest(self._assignment.submitted(student))
        )
        attempt = self._rows.attempt(student)
        held = self._held(outcome, attempt) if not is_new and (handed_in or attempt) else None
        result = Result(
            self._assignment.name,
            student,
            first_name=person and person.first_name,
            last_name=person and person.last_name,
            email=person and person.email,
            status=Status.PENDING if handed_in else Status.MISSING,
            max_score=sum(self._points.values()),
            deadline=self._deadline(student),
            language=outcome.language if outcome else None,
            held=None if is_new else held or self._strays.get(student),
            to_mark_by_hand=bool(held and attempt and held == attempt.not_run),
        )
        if withdrawn := self._timings[student].withdrawn:
            nothing = replace(result, status=Status.MISSING, held=None, to_mark_by_hand=False)
            return replace(nothing, notes=[withdrawn])
        if outcome and attempt and not attempt.has_score and (attempt := outcome.earlier):
            result = replace(result, file_prefix=kept_prefix(attempt.work))
        if attempt:
            result = replace(result, has_newer_work=is_new and outcome is not None)
            return self._scored(result, attempt, self._remarks(result, outcome, attempt))
        if result.held:
            advice = [MARK_BY_HAND] if result.to_mark_by_hand else []
            return replace(result, status=Status.HELD, notes=[result.held, *advice])
        return result

    def _held(self, outcome: Outcome | None, attempt: Attempt | None) -> Note | None:
        """The grader's reason to hold the latest hand-in, until a person has marked all of it."""
        if outcome is None or (attempt and attempt.has_score and outcome.held == attempt.not_run):
            return None
        return outcome.held

    def _deadline(self, student: str) -> datetime | None:
        """With any extension, also one granted through nbgrader's own API."""
        deadline, row = self._assignment.settings.deadline, self._rows.submissions.get(student)
        if deadline and row and row.extension:
            deadline += row.extension
        return self._timings[student].deadline(deadline)

    def _remarks(self, result: Result, outcome: Outcome | None, attempt: Attempt) -> list[Note]:
        """The notes on work that has a score. Any doubt that the score is current comes first."""
        remarks = []
        if outcome is None:
            remarks.append(notes.GRADED_ELSEWHERE)
        elif result.has_newer_work:
            remarks.append(notes.NEWER_WORK)
        elif result.held:
            remarks.append(notes.earlier_result(result.held))
        elif self._tests != outcome.fingerprint.tests:
            remarks.append(notes.NEWER_TESTS)
        if result.to_mark_by_hand:
            remarks.append(MARK_BY_HAND)
        if attempt.not_run:
            remarks.append(notes.fill(MARKED_BY_HAND, reason=attempt.not_run.text))
        return remarks + attempt.notes

    def _scored(self, result: Result, attempt: Attempt, remarks: list[Note]) -> Result:
        found = {(cell.notebook, cell.cell): cell for cell in attempt.cells}
        rows = {(row.notebook, row.cell): row for row in attempt.grades}
        keys = [*(key for key in found if key in rows), *sorted(rows.keys() - found.keys())]
        marks = [
            _mark(rows[key], found.get(key), self._points.get(key, rows[key].points))
            for key in keys
        ]
        if changed := [mark.cell for mark in marks if mark.needs_review and mark.score is not None]:
            remarks.append(notes.changed_since_marked(changed))
        remarks += self._timings[result.student].notes(attempt.timestamp)
        result = replace(
            result,
            status=Status.NOTED if remarks else Status.GRADED,
            notes=remarks,
            marks=marks,
            comments={(notebook, cell): text for notebook, cell, text in attempt.comments},
            timestamp=attempt.timestamp,
            language=attempt.language,
            raw_score=round(sum(mark.score or 0.0 for mark in marks), 4),
        )
        result = replace(result, late_share=self._assignment.settings.late.share(result.late_by))
        return replace(result, penalty=round(sum(result.penalties.values(), 0.0), 4))


def _mark(row: GradeRow, cell: CellOutcome | None, most: float) -> Mark:
    """`most` is the cell's points in the source now. Only extra credit goes above it."""
    is_marked = row.manual_score is not None
    score = row.manual_score if is_marked else row.auto_score
    verdict = cell.verdict if cell else None
    out_of_other_points = is_marked and (most != row.points or (score or 0) > most)
    return Mark(
        row.notebook,
        row.cell,
        title=cell.title if cell else Text(row.cell, row.cell, row.cell),
        points=most,
        score=None if score is None else min(score, most) + (row.extra_credit or 0),
        manual=verdict is None,
        needs_review=row.needs_manual_grade or out_of_other_points,
        verdict=verdict,
        overridden=verdict is not None and is_marked,
        blank=bool(cell and not verdict and cell.score == 0 and not row.manual_score),
        detail=cell.detail if cell else "",
    )
