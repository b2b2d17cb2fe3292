"""Each student's own deadline, and what the LMS says of their hand-in."""

from dataclasses import dataclass
from datetime import UTC, datetime

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import EXTENSIONS_FILE, read_extensions
from pcacourse.gradebook.results import Result
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Note, for_staff
from pcacourse.submissions.receipts import Receipt, WorksheetRow, read_receipt, read_worksheet_rows

IMPORT_AGAIN = "Download the worksheet and then the submissions again, and import them."
_NO_WORK = {
    "none": for_staff(
        "withdrawn",
        f"Withdrawn: Moodle shows no submission. If there is one by now: {IMPORT_AGAIN}",
    ),
    "reopened": for_staff(
        "withdrawn",
        f"Reopened in Moodle, with no new attempt. If there is one by now: {IMPORT_AGAIN}",
    ),
}
DRAFT = for_staff("draft", "Moodle shows this as a draft, which the student did not submit.")
HANDED_IN_AGAIN = for_staff("stale", f"Handed in again since the import. {IMPORT_AGAIN}")
FLAGGED_LATE = for_staff(
    "flagged_late", "Canvas flags this as late but gives no time, so no penalty applies."
)
UNREADABLE_TIME = for_staff(
    "no_timestamp",
    "The worksheet's hand-in time {text!r} cannot be read, so no late penalty applies. "
    "Import the worksheet as Moodle gave it.",
)
UNREADABLE_DEADLINE = for_staff(
    "unreadable_deadline",
    "The student's deadline cannot be read from the worksheet ({text}), so no late penalty "
    f"applies. Import the worksheet as Moodle gave it, or set the deadline in {EXTENSIONS_FILE}.",
)


@dataclass(frozen=True)
class Timing:
    """What bears on one student's lateness, besides the course's deadline and timestamp.txt."""

    granted: datetime | None  # in extensions.toml
    receipt: Receipt | None
    row: WorksheetRow
    penalised: bool  # whether the assignment has a late penalty
    damage: Note | None = None  # why the receipt cannot be read

    def deadline(self, course_deadline: datetime | None) -> datetime | None:
        """None where there is none, or where it cannot be read."""
        return self.sourced_deadline(course_deadline)[0]

    def sourced_deadline(self, course_deadline: datetime | None) -> tuple[datetime | None, str]:
        """The student's deadline, and where it comes from."""
        row = self.row
        if self.granted:
            return self.granted, f"from {EXTENSIONS_FILE}"
        if row.unreadable_deadline:
            return None, f"Moodle's worksheet could not be read: {row.unreadable_deadline}"
        if row.extension and row.extension.tzinfo:
            return row.extension, "an extension in Moodle's worksheet"
        if row.override and row.due and row.due.tzinfo:
            return row.due, "an override in Moodle's worksheet"
        return course_deadline, "the course's" if course_deadline else "the course sets none"

    @property
    def withdrawn(self) -> Note | None:
        """Why the work in submitted/ no longer counts, if it does not."""
        return _NO_WORK.get(self.row.state)

    def notes(self, timestamp: datetime | None) -> list[Note]:
        """For work that has a score."""
        row, imported = self.row, self.receipt and self.receipt.clock
        found = [self.damage] if self.damage else []
        if imported and row.clock and row.clock > imported:
            found.append(HANDED_IN_AGAIN)
        if row.state == "draft":
            found.append(DRAFT)
        if timestamp is None and self.receipt and self.receipt.late:
            found.append(FLAGGED_LATE)
        elif timestamp is None and self.penalised and row.unreadable_time:
            found.append(notes.fill(UNREADABLE_TIME, text=row.unreadable_time))
        elif timestamp is None and self.penalised:
            found.append(notes.NO_TIMESTAMP)
        if row.unreadable_deadline and self.penalised and not self.granted:
            found.append(notes.fill(UNREADABLE_DEADLINE, text=row.unreadable_deadline))
        return found


def read_timings(assignment: Assignment, students: list[str]) -> dict[str, Timing]:
    """A Timing for each of `students`, who must be all that the course knows."""
    granted, rows = _granted(assignment, students), read_worksheet_rows(assignment)
    return {s: _timing(assignment, s, granted.get(s), rows) for s in students}


def explain_timing(assignment: Assignment, result: Result) -> str:
    """Where a student's deadline and hand-in time come from, for staff."""
    granted = read_extensions(assignment.course.root).get(assignment.name, {}).get(result.student)
    timing = _timing(assignment, result.student, granted, read_worksheet_rows(assignment))
    deadline, source = timing.sourced_deadline(result.deadline)

    def shown(moment: datetime | None) -> str:
        zone = deadline.tzinfo if deadline else UTC
        return moment.astimezone(zone).isoformat(" ", "minutes") if moment else "not known"

    if result.timestamp is None:
        origin = "nothing that was imported or collected gives it"
    elif timing.receipt and timing.receipt.clock:
        origin = "from Moodle's worksheet" if timing.row.clock else "from the imported roster"
    else:
        origin = "from timestamp.txt"
    return (
        f"The deadline is {shown(deadline)} ({source}), "
        f"and the hand-in time is {shown(result.timestamp)} ({origin})."
    )


def _timing(
    assignment: Assignment, student: str, granted: datetime | None, rows: dict[str, WorksheetRow]
) -> Timing:
    penalised = bool(assignment.settings.late.percent_per_day)
    try:
        receipt = read_receipt(assignment.submitted(student))
    except CourseError as error:  # one student's file must not stop the whole class
        return Timing(granted, None, WorksheetRow(), penalised, for_staff("stale", str(error)))
    row = rows.get(receipt.key) if receipt else None
    return Timing(granted, receipt, row or WorksheetRow(), penalised)


def _granted(assignment: Assignment, students: list[str]) -> dict[str, datetime]:
    """The deadlines in extensions.toml. A misspelt name there would silently cost an extension."""
    extensions = read_extensions(assignment.course.root)
    own = extensions.get(assignment.name, {})
    unknown = (extensions.keys() - assignment.course.assignment_names()) | (own.keys() - students)
    if unknown:
        raise CourseError(
            f"{EXTENSIONS_FILE} names {min(unknown)!r}, which is neither an assignment nor a known "
            "student id. Correct it, or add the student with `nbgrader db student add ID`."
        )
    return own
