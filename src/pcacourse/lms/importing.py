"""`pca-course import`: from a download to submitted/ and the gradebook's students."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from pathlib import Path

from nbgrader.api import Gradebook

from pcacourse.course.digests import digest
from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.lms.archives import Ledger, open_download, unpack
from pcacourse.lms.attempts import Change, store
from pcacourse.lms.enrolment import Enrolment
from pcacourse.lms.layouts import Upload, holds_a_class, split
from pcacourse.lms.names import NameIndex
from pcacourse.lms.reassigning import reassign
from pcacourse.lms.remarks import remark_on_hand_ins, remark_on_worksheet
from pcacourse.lms.roster import Person, read_roster
from pcacourse.lms.summary import Summary
from pcacourse.lms.validation import (
    is_another_worksheet,
    refuse_other_assignment,
    refuse_own_folders,
)
from pcacourse.lms.worksheet import read_rows
from pcacourse.submissions.receipts import (
    Receipt,
    WorksheetRow,
    read_receipt,
    read_receipts,
    read_worksheet_rows,
    write_worksheet_rows,
)

NOT_ON_ROSTER = "fits nobody on the roster; name it for its student, or add them to the roster"
ZIP_TOO_OLD = (
    "The worksheet shows a hand-in that is newer than the zip's files, so they get no grade. "
    "Download the submissions again, and import them"
)
WORKSHEET_TOO_OLD = (
    "The files are newer than the worksheet's hand-in time, so lateness may be too low. "
    "Download the worksheet again, and import with it"
)


def import_download(
    assignment: Assignment, path: Path, roster: Path | None = None, zone: tzinfo | None = None
) -> Summary:
    """Import a download. `zone` is that of the roster's times; the deadline's by default."""
    course, deadline = assignment.course, assignment.settings.deadline
    refuse_own_folders(assignment, path)
    if deadline and not zone:
        zone = timezone(deadline.utcoffset() or timedelta())
    people = read_roster(roster) if roster else []
    summary = Summary()
    with course.lock(), open_download(path) as entries, open_gradebook(course) as gradebook:
        enrolment = Enrolment(gradebook, read_receipts(assignment))
        labels = NameIndex()
        for person in people:
            labels.add(person.name, person.place)
            labels.add(person.id, person.place)
        uploads = split(
            entries,
            [assignment.name, *(notebook.stem for notebook in assignment.notebooks())],
            lambda label: bool(labels.find(label)) or enrolment.knows(label),
            summary.ledger,
        )
        refuse_other_assignment(assignment, path, uploads)
        if is_another_worksheet(people, uploads):
            people = [replace(p, key="", time="") for p in people if p.name or p.id or p.email]
            summary.remark("Not this download's worksheet, so only names are used", [str(roster)])
        rows, rows_before = read_rows(people, deadline, zone), read_worksheet_rows(assignment)
        clocks = [rows[p.key].clock if p.key in rows else p.handed_in() for p in people]
        sent = [*people, *(upload.person for upload in uploads)]
        former = {p.key: enrolment.holder(p.key) or enrolment.outgrown_id(p) for p in sent}

        listed = dict(zip(enrolment.enrol(people), people, strict=True))
        students = _owners(uploads, listed, enrolment, summary.ledger)
        if not students:
            reasons = "".join(f" {n[0]}: {why}." for why, n in summary.ledger.unmatched.items())
            raise CourseError(
                f"No student's work was found in {path}.{reasons} Give a Moodle or Canvas "
                "download, or a folder or zip with one folder, zip or notebook for each student."
            )
        gradebook.db.commit()

        times = dict(zip(listed, clocks, strict=True))
        packed = max((upload.packed for upload in uploads if upload.packed), default=None)
        importer = _Importer(assignment, path, packed, zone, rows, rows_before, summary)
        imported = {}
        for student, person in (listed | {s: u.person for s, u in students.items()}).items():
            owner = _identify(assignment, gradebook, former[person.key], student, person, summary)
            if upload := students.get(student):
                imported[owner] = upload
                importer.add(owner, upload, times.get(student))
        if rows:
            write_worksheet_rows(assignment, _newest(rows_before, rows))

        summary.layout = uploads[0].person.system
        namesakes = [student for student in enrolment.namesakes if student in students]
        summary.remark(
            "Namesakes, kept under ids of their own. Import with a roster that has their LMS ids "
            "and addresses (Moodle's worksheet, Canvas's gradebook) to identify them",
            namesakes,
        )
        if people:
            summary.remark("Not on the roster", sorted(students.keys() - {*listed, *namesakes}))
        remark_on_worksheet(assignment, listed, rows, summary)
        remark_on_hand_ins(assignment, imported, listed, rows, summary)
    return summary


def _owners(
    uploads: list[Upload], listed: dict[str, Person], enrolment: Enrolment, ledger: Ledger
) -> dict[str, Upload]:
    """The uploads by student id. New students are added only where there is no roster."""
    by_key = {row.key: student for student, row in listed.items() if row.key}
    owners = {by_key[u.person.key]: u for u in uploads if u.person.key in by_key}
    others = [upload for upload in uploads if upload.person.key not in by_key]
    # A roster with the LMS's own ids has already told the namesakes apart.
    has_ids = any(upload.person.key in by_key for upload in uploads)
    accepted = []
    for upload, known in zip(others, enrolment.find([u.person for u in others]), strict=True):
        if upload.stray and not known:
            ledger.leave(upload.entries, "neither a notebook nor named for a known student")
        elif upload.person.system == "plain" and holds_a_class(unpack(upload.entries, Ledger())):
            ledger.leave(upload.entries, "a download of a whole class; import it by itself")
        elif listed and not known and (has_ids or not enrolment.could_know(upload.person)):
            ledger.leave(upload.entries, NOT_ON_ROSTER)
        else:
            accepted.append(upload)
    enrolled = enrolment.enrol([upload.person for upload in accepted])
    for upload, student in zip(accepted, enrolled, strict=True):
        if owners.setdefault(student, upload) is not upload:
            ledger.leave(upload.entries, "the roster gives this student another upload")
    return owners


def _identify(
    assignment: Assignment,
    gradebook: Gradebook,
    former: str | None,
    student: str,
    person: Person,
    summary: Summary,
) -> str:
    """Move what was imported under a former id to the student. Return the id that has the work."""
    if former is None or former == student:
        return student
    if not reassign(assignment, gradebook, former, student):
        summary.remark("One student under two ids, both with work", [f"{former} = {student}"])
        return former
    if person.system == "canvas":  # its user id holds for the whole course
        for other in assignment.course.assignments("*"):
            if (receipt := read_receipt(other.submitted(former))) and receipt.key == person.key:
                reassign(other, gradebook, former, student)
    summary.remark("Now identified, and moved with any marks", [f"{former} -> {student}"])
    return student


@dataclass
class _Importer:
    assignment: Assignment
    download: Path
    packed: datetime | None  # when Moodle made it, if it shows that
    zone: tzinfo | None
    rows: dict[str, WorksheetRow]
    rows_before: dict[str, WorksheetRow]
    summary: Summary

    def add(self, student: str, upload: Upload, clock: datetime | None) -> None:
        summary, files = self.summary, unpack(upload.entries, self.summary.ledger)
        receipt = Receipt(
            key=upload.person.key,
            digest=digest(part for file in sorted(files.items()) for part in file),
            feedback_prefix=upload.feedback_prefix,
            late=upload.late,
            clock=clock and clock.replace(tzinfo=None),
            saved=upload.saved,
        )
        if clock and not clock.tzinfo:
            summary.zone = self.zone
            clock = clock.replace(tzinfo=self.zone) if self.zone else None
        before, row_before = self._stored_receipt(student), self.rows_before.get(receipt.key)
        is_new_time = before is None or before.clock != receipt.clock
        # A receipt whose time is before the worksheet's marks the work as handed in again.
        if before and _only_the_time_changed(receipt, before, row_before):
            summary.remark(ZIP_TOO_OLD, [student])
            receipt.clock, clock = before.clock, None
        elif is_new_time and (earlier := self._time_before_hand_in(upload.saved, clock)):
            summary.remark(ZIP_TOO_OLD, [student])
            receipt.clock, clock = earlier.replace(tzinfo=None), None
        change = store(self.assignment, student, files, receipt, before, clock)
        if change is Change.OLDER:
            summary.ledger.leave(upload.entries, change)
            return
        summary.changes.setdefault(change, []).append(student)
        summary.files += len(files)
        if change is Change.REPLACED and _only_the_files_changed(receipt, before):
            summary.remark(WORKSHEET_TOO_OLD, [student])

    def _stored_receipt(self, student: str) -> Receipt | None:
        """Version 1.0 could store the due date as the hand-in time. Such a time is dropped."""
        receipt = read_receipt(self.assignment.submitted(student))
        row = self.rows.get(receipt.key) if receipt and not receipt.saved else None
        if receipt and row and row.due and receipt.clock == row.due.replace(tzinfo=None):
            receipt.clock = None
        return receipt

    def _time_before_hand_in(
        self, saved: datetime | None, handed_in: datetime | None
    ) -> datetime | None:
        """A time to file the work under, if the zip is too old to be sure to hold that hand-in."""
        if saved is None or handed_in is None:
            return None
        clock = handed_in.replace(tzinfo=None)  # Moodle shows no seconds
        if self.packed and saved < clock and saved <= self.packed < clock + timedelta(minutes=1):
            return saved
        downloaded = datetime.fromtimestamp(self.download.stat().st_mtime, handed_in.tzinfo)
        return downloaded if downloaded < handed_in <= datetime.now(UTC) else None


def _only_the_time_changed(new: Receipt, stored: Receipt, row: WorksheetRow | None) -> bool:
    """Whether the hand-in time has moved on while the files and their dates have not.

    Submitting a draft does that too, and so does saving with no change. So the time is accepted
    for a draft, and when it is imported for the second time.
    """
    if not (stored.clock and stored.saved and new.clock and row and row.clock):
        return False
    same_files = (new.digest, new.saved) == (stored.digest, stored.saved)
    return same_files and row.state == "submitted" and new.clock > max(row.clock, stored.clock)


def _only_the_files_changed(new: Receipt, stored: Receipt | None) -> bool:
    """Whether new files came with the time of those that they replace."""
    if not (stored and new.clock and new.clock == stored.clock):
        return False
    return new.saved is None or new.saved > new.clock + timedelta(minutes=1)


def _newest(
    stored: dict[str, WorksheetRow], new: dict[str, WorksheetRow]
) -> dict[str, WorksheetRow]:
    """An old worksheet that is imported again does not undo a later hand-in's row."""
    newest = dict(stored)
    for key, row in new.items():
        earlier = stored.get(key, row).clock
        if not (row.clock and earlier and row.clock < earlier):
            newest[key] = row
    return newest
