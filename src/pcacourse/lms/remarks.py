"""What an import tells the instructor about absence, drafts, deadlines and lateness."""

from pcacourse.course.paths import Assignment
from pcacourse.lms.attempts import TIMESTAMP
from pcacourse.lms.layouts import Upload
from pcacourse.lms.roster import Person
from pcacourse.lms.summary import Summary
from pcacourse.lms.worksheet import disagreeing_due_dates, state_of
from pcacourse.submissions.receipts import WorksheetRow

WITHDRAWN = (
    "Withdrawn or reopened in Moodle. Until you import a worksheet that shows a submission, "
    "the files stay but no grade is sent"
)
NO_PENALTY = "so no penalty applies. Import the worksheet as Moodle gave it"


def remark_on_worksheet(
    assignment: Assignment,
    listed: dict[str, Person],
    rows: dict[str, WorksheetRow],
    summary: Summary,
) -> None:
    deadline = assignment.settings.deadline
    summary.remark(
        f"Moodle's due date is not the course's deadline ({deadline}) for anyone, so each student "
        "gets the later of the two. If they should agree, correct the deadline or --timezone and "
        "import again. Moodle has",
        [date.isoformat(" ", "minutes") for date in disagreeing_due_dates(rows, deadline)],
    )
    for student, person in listed.items():
        row = rows.get(person.key)
        if row is None or not assignment.submitted(student).exists():
            continue
        if row.state in ("none", "reopened"):
            summary.remark(WITHDRAWN, [student])
        elif row.state == "draft":
            summary.remark("Drafts, which are graded with a note", [student])
        elif person.status and not state_of(person):
            remark = "Status is in unknown words, so the work is taken as submitted"
            summary.remark(remark, [f"{student}: {person.status}"])
        if not deadline:
            continue
        if row.unreadable_time and row.state != "none":
            remark = f"The hand-in time cannot be read in only one way, {NO_PENALTY}"
            summary.remark(remark, [f"{student}: {row.unreadable_time!r}"])
        if row.unreadable_deadline:
            remark = f"The student's deadline cannot be read, {NO_PENALTY}"
            summary.remark(remark, [f"{student}: {row.unreadable_deadline}"])
        elif own := row.extension or (row.due if row.override else None):
            summary.remark("Extensions and overrides", [f"{student}: {own:%Y-%m-%d %H:%M}"])


def remark_on_hand_ins(
    assignment: Assignment,
    uploads: dict[str, Upload],
    listed: dict[str, Person],
    rows: dict[str, WorksheetRow],
    summary: Summary,
) -> None:
    for student, person in listed.items():
        row = rows.get(person.key)
        if student in uploads:
            continue
        if person.time and (row is None or row.state in ("submitted", "draft")):
            summary.remark(
                "The roster has a hand-in time, but the download has no files", [student]
            )
        elif not assignment.submitted(student).exists():
            summary.remark("Handed in nothing", [student])
    for student, upload in uploads.items():
        row = rows.get(upload.person.key)
        if (assignment.submitted(student) / TIMESTAMP).exists() or (row and row.unreadable_time):
            continue
        if upload.late:
            remark = "Canvas flags these as LATE but gives no time, so no penalty applies"
            summary.remark(remark, [student])
        elif upload.late is None and assignment.settings.deadline:
            remark = (
                "Lateness is unknown, so no penalty applies. Give the hand-in times with --roster"
            )
            summary.remark(remark, [student])
