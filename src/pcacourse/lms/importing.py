"""`pca-course import`: from a download to submitted/ and the gradebook's students."""

import re
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry

from pcacourse.course import Assignment
from pcacourse.errors import CourseError
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import OUTCOMES
from pcacourse.lms.archives import Ledger, open_download, unpack
from pcacourse.lms.folders import TIMESTAMP, Outcome, digest, store
from pcacourse.lms.layouts import Upload, holds_a_class, split
from pcacourse.lms.names import words
from pcacourse.lms.receipts import Receipt, read_receipts
from pcacourse.lms.register import Register
from pcacourse.lms.roster import Person, read_roster
from pcacourse.lms.summary import Summary

SAMPLED = 10  # uploads that are opened to see which assignment a download is of


def import_download(
    assignment: Assignment, path: Path, roster: Path | None = None, zone: tzinfo | None = None
) -> Summary:
    """Import a download. `zone` is that of the roster's times; the deadline's by default."""
    course, deadline = assignment.course, assignment.settings.deadline
    _refuse_own_folders(assignment, path)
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
        _refuse_other_assignment(assignment, path, uploads)
        if roster and _is_another_worksheet(rows, uploads):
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
                student = _hand_over(assignment, gradebook, holder, student, summary)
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
        digest=digest(files),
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


def _hand_over(
    assignment: Assignment, gradebook: Gradebook, holder: str, student: str, summary: Summary
) -> str:
    """Move work and its marks from a namesake's stand-in id to the student it proves to be."""
    graded = {work.assignment.name for work in gradebook.find_student(student).submissions}
    if assignment.submitted(student).exists() or assignment.name in graded:
        summary.remark("One student under two ids, both with work", [f"{holder} = {student}"])
        return holder
    with suppress(MissingEntry):
        gradebook.find_submission(assignment.name, holder).student = gradebook.find_student(student)
    outcome = OUTCOMES.update().filter_by(assignment=assignment.name, student=holder)
    gradebook.db.execute(outcome.values(student=student))
    gradebook.db.commit()
    for step in ("autograded", "submitted"):
        old, new = (assignment.course.folder(step, s, assignment.name) for s in (holder, student))
        if old.exists():
            new.parent.mkdir(parents=True, exist_ok=True)
            old.replace(new)
            with suppress(OSError):
                old.parent.rmdir()
    shutil.rmtree(assignment.feedback(holder), ignore_errors=True)  # it bears the old id
    with suppress(MissingEntry):
        stand_in = gradebook.find_student(holder)
        others = any(a.submitted(holder).exists() for a in assignment.course.assignments("*"))
        if not (others or stand_in.submissions or stand_in.email):
            gradebook.remove_student(holder)
    summary.remark("Now identified, and moved with any marks", [f"{holder} -> {student}"])
    return student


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


def _is_another_worksheet(rows: list[Person], uploads: list[Upload]) -> bool:
    """Whether the roster is a Moodle worksheet whose participant ids are not the download's."""
    if not rows or rows[0].system != "moodle":
        return False
    names = {row.key: set(words(row.name)) for row in rows}
    pairs = [
        (names[u.person.key], set(words(u.person.name))) for u in uploads if u.person.key in names
    ]
    agreeing = sum(listed <= sent or sent <= listed for listed, sent in pairs)
    return 2 * agreeing <= len(pairs)


def _refuse_own_folders(assignment: Assignment, path: Path) -> None:
    course, given = assignment.course, path.resolve()
    submitted = (course.root / course.directory.submitted_directory).resolve()
    if submitted.is_relative_to(given):
        raise CourseError(
            f"{path} is or holds the course's own submitted/ folder. Give the download itself."
        )


def _refuse_other_assignment(assignment: Assignment, path: Path, uploads: list[Upload]) -> None:
    """One student's wrong notebook is held later. A whole class of them is the wrong download."""

    def cells(contents: list[bytes]) -> set[bytes]:
        return {n for content in contents for n in re.findall(rb'"grade_id": ?"([^"]+)"', content)}

    known = {
        other.name: cells([notebook.read_bytes() for notebook in other.source.glob("*.ipynb")])
        for other in assignment.course.assignments("*")
    }
    votes: Counter[str] = Counter()
    for upload in uploads[:SAMPLED]:
        found = cells(list(unpack(upload.entries, Ledger()).values()))
        shared = {name: len(found & names) for name, names in known.items()}
        if any(shared.values()):
            votes[max(shared, key=lambda name: (shared[name], name == assignment.name))] += 1
    if votes.total() >= 3 and not votes[assignment.name]:
        raise CourseError(
            f"The notebooks in {path} are of {votes.most_common(1)[0][0]}, not of "
            f"{assignment.name}. Nothing was imported. Check the name and the download."
        )
