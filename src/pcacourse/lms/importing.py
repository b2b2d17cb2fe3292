"""`pca-course import`: from a download to submitted/ and the gradebook's students."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path

from pcacourse.course.digests import digest
from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.lms.archives import Ledger, open_download, unpack
from pcacourse.lms.folders import TIMESTAMP, Outcome, store
from pcacourse.lms.handover import hand_over
from pcacourse.lms.layouts import Upload, holds_a_class, split
from pcacourse.lms.mixups import is_another_worksheet, refuse_other_assignment, refuse_own_folders
from pcacourse.lms.names import words
from pcacourse.lms.register import Register
from pcacourse.lms.roster import Person, read_roster
from pcacourse.lms.summary import Summary
from pcacourse.submissions.receipts import Receipt, read_receipts


def import_download(
    assignment: Assignment, path: Path, roster: Path | None = None, zone: tzinfo | None = None
) -> Summary:
    """Import a download. `zone` is that of the roster's times; the deadline's by default."""
    course, deadline = assignment.course, assignment.settings.deadline
    refuse_own_folders(assignment, path)
    if deadline and not zone:
        zone = timezone(deadline.utcoffset() or timedelta())
    rows = read_roster(roster) if roster else []
    summary = Summary()
    with course.lock(), open_download(path) as entries, open_gradebook(course) as gradebook:
        receipts = read_receipts(assignment)
        register = Register(gradebook, receipts)
        labels = {frozenset(words(label)) for row in rows for label in (row.name, row.id) if label}
        uploads = split(
            entries,
            [assignment.name, *(notebook.stem for notebook in assignment.notebooks())],
            lambda label: frozenset(words(label)) in labels or register.knows(label),
            summary.ledger,
        )
        refuse_other_assignment(assignment, path, uploads)
        if roster and is_another_worksheet(rows, uploads):
            rows = [replace(row, key="", time="") for row in rows]
            summary.remark("Not this download's worksheet, so only names are used", [str(roster)])
        clocks = [row.handed_in() if zone else None for row in rows]

        listed = dict(zip(register.enrol(rows), rows, strict=True))
        students = _owners(uploads, listed, register, summary.ledger)
        if not students:
            reasons = "".join(f" {n[0]}: {why}." for why, n in summary.ledger.unmatched.items())
            raise CourseError(
                f"No student's work was found in {path}.{reasons} Give a Moodle or Canvas "
                "download, or a folder or zip with one folder, zip or notebook for each student."
            )
        gradebook.db.commit()

        times = dict(zip(listed, clocks, strict=True))
        for student, upload in students.items():
            holder = register.holder(upload.person.key) or student
            if holder != student:
                student = hand_over(assignment, gradebook, holder, student, summary)
            _import_upload(assignment, student, upload, times.get(student), zone, summary)

        summary.layout = uploads[0].person.system
        namesakes = [student for student in register.namesakes if student in students]
        summary.remark(
            "Namesakes, kept under ids of their own. Import with a roster that has their LMS ids "
            "and addresses (Moodle's worksheet, Canvas's gradebook) to identify them",
            namesakes,
        )
        if rows:
            summary.remark("Not on the roster", sorted(students.keys() - {*listed, *namesakes}))
        _remark_on_absence_and_lateness(assignment, students, listed, summary)
    return summary


def _owners(
    uploads: list[Upload], listed: dict[str, Person], register: Register, ledger: Ledger
) -> dict[str, Upload]:
    """The uploads by student id."""
    by_key = {row.key: student for student, row in listed.items() if row.key}
    owners = {by_key[u.person.key]: u for u in uploads if u.person.key in by_key}
    others = [upload for upload in uploads if upload.person.key not in by_key]
    accepted = []
    for upload, known in zip(others, register.find([u.person for u in others]), strict=True):
        if upload.stray and not known:
            ledger.leave(upload.entries, "neither a notebook nor named for a known student")
        elif upload.person.system == "plain" and holds_a_class(unpack(upload.entries, Ledger())):
            ledger.leave(upload.entries, "a download of a whole class; import it by itself")
        else:
            accepted.append(upload)
    for upload, student in zip(accepted, register.enrol([u.person for u in accepted]), strict=True):
        if owners.setdefault(student, upload) is not upload:
            ledger.leave(upload.entries, "the roster gives this student another upload")
    return owners


def _import_upload(
    assignment: Assignment,
    student: str,
    upload: Upload,
    clock: datetime | None,
    zone: tzinfo | None,
    summary: Summary,
) -> None:
    files = unpack(upload.entries, summary.ledger)
    receipt = Receipt(
        key=upload.person.key,
        digest=digest(part for file in sorted(files.items()) for part in file),
        feedback_prefix=upload.feedback_prefix,
        late=upload.late,
        clock=clock and clock.replace(tzinfo=None),
    )
    if clock and not clock.tzinfo:
        clock, summary.zone = clock.replace(tzinfo=zone), zone
    outcome = store(assignment, student, files, receipt, clock)
    if outcome in (Outcome.OLDER, Outcome.STALE):
        summary.ledger.leave(upload.entries, outcome)
    else:
        summary.outcomes.setdefault(outcome, []).append(student)
        summary.files += len(files)


def _remark_on_absence_and_lateness(
    assignment: Assignment, uploads: dict[str, Upload], rows: dict[str, Person], summary: Summary
) -> None:
    absent = [student for student in rows if not assignment.submitted(student).exists()]
    summary.remark("Handed in nothing", [s for s in absent if not rows[s].time])
    summary.remark(
        "The roster has a hand-in time, but the download has no files",
        [student for student in absent if rows[student].time],
    )
    untimed = [s for s in uploads if not (assignment.submitted(s) / TIMESTAMP).exists()]
    summary.remark(
        "Canvas flags these as LATE but gives no time, so no penalty applies",
        [student for student in untimed if uploads[student].late],
    )
    if assignment.settings.deadline:
        summary.remark(
            "Lateness is unknown, so no penalty applies. Give the hand-in times with --roster",
            [student for student in untimed if uploads[student].late is None],
        )
