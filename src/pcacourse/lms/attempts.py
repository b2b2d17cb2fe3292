"""Put an upload into submitted/, and keep the attempt that it replaces."""

import shutil
from datetime import UTC, datetime
from enum import StrEnum
from itertools import count
from pathlib import Path

from pcacourse.course.files import replace_folder, write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.submissions.receipts import RECEIPT, Receipt

TIMESTAMP = "timestamp.txt"


class Change(StrEnum):
    """What an import did to one student's folder."""

    NEW = "new"
    REPLACED = "resubmitted"
    RETIMED = "given a new hand-in time"
    UNCHANGED = "unchanged"
    OLDER = "older than the work already imported, which stays"


def earlier_attempts(assignment: Assignment, student: str) -> Path:
    return assignment.course.root / "attempts" / student / assignment.name


def keep_attempt(assignment: Assignment, student: str, folder: Path) -> None:
    """Copy a folder to the student's next free number in attempts/."""
    attempts = earlier_attempts(assignment, student)
    free = next(path for n in count(1) if not (path := attempts / str(n)).exists())
    shutil.copytree(folder, free, symlinks=True)


def store(
    assignment: Assignment,
    student: str,
    files: dict[str, bytes],
    receipt: Receipt,
    before: Receipt | None,
    handed_in: datetime | None,
) -> Change:
    """`before` is the receipt of the work that is in the folder now."""
    folder = assignment.submitted(student)
    same = before is not None and before.digest == receipt.digest
    if before and _is_older(receipt, before):
        return Change.UNCHANGED if same else Change.OLDER
    if before and same:
        known = {"clock": receipt.clock or before.clock, "saved": receipt.saved or before.saved}
        receipt = receipt.model_copy(update=known)

    records = {RECEIPT: receipt.model_dump_json(exclude_defaults=True).encode()}
    if handed_in:
        records[TIMESTAMP] = f"{handed_in.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC".encode()
    if same:
        changed = [name for name in records if _content(folder / name) != records[name]]
        for name in changed:
            write_atomically(folder / name, records[name])
        return Change.RETIMED if TIMESTAMP in changed else Change.UNCHANGED

    resubmitted = folder.exists()
    if resubmitted:
        keep_attempt(assignment, student, folder)
    replace_folder(folder, files | records)
    return Change.REPLACED if resubmitted else Change.NEW


def _is_older(new: Receipt, stored: Receipt) -> bool:
    """By the hand-in times. One worksheet may come with two zips; then the files' dates decide."""
    if not (new.clock and stored.clock):
        return False
    if new.clock == stored.clock and new.digest != stored.digest and new.saved and stored.saved:
        return new.saved < stored.saved
    return new.clock < stored.clock


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
