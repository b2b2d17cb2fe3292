"""Put an upload into submitted/ without losing what was there."""

import shutil
from datetime import UTC, datetime
from enum import StrEnum
from itertools import count
from pathlib import Path

from pcacourse.course.files import replace_folder, write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.submissions.receipts import RECEIPT, Receipt, read_receipt

TIMESTAMP = "timestamp.txt"


class Outcome(StrEnum):
    NEW = "new"
    REPLACED = "resubmitted"
    RETIMED = "given a new hand-in time"
    UNCHANGED = "unchanged"
    OLDER = "older than the work already imported, which stays"
    STALE = "changed though the worksheet's time did not; download the worksheet again"


def store(
    assignment: Assignment,
    student: str,
    files: dict[str, bytes],
    receipt: Receipt,
    handed_in: datetime | None,
) -> Outcome:
    folder = assignment.submitted(student)
    before = read_receipt(folder)
    same = before is not None and before.digest == receipt.digest
    if before and before.clock and receipt.clock:
        if receipt.clock < before.clock:
            return Outcome.UNCHANGED if same else Outcome.OLDER
        if receipt.clock == before.clock and not same:
            return Outcome.STALE
    if before and same:
        receipt = receipt.model_copy(update={"clock": receipt.clock or before.clock})

    records = {RECEIPT: receipt.model_dump_json(exclude_defaults=True).encode()}
    if handed_in:
        records[TIMESTAMP] = f"{handed_in.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC".encode()
    if same:
        changed = [name for name in records if _content(folder / name) != records[name]]
        for name in changed:
            write_atomically(folder / name, records[name])
        return Outcome.RETIMED if TIMESTAMP in changed else Outcome.UNCHANGED

    resubmitted = folder.exists()
    if resubmitted:
        attempts = assignment.course.root / "attempts" / student / assignment.name
        free = next(path for n in count(1) if not (path := attempts / str(n)).exists())
        shutil.copytree(folder, free, symlinks=True)
    replace_folder(folder, files | records)
    return Outcome.REPLACED if resubmitted else Outcome.NEW


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
