"""What an import remembers: a receipt in each submission's folder, and Moodle's worksheet."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment

RECEIPT = ".lms.json"

State = Literal["submitted", "draft", "reopened", "none"]


class Receipt(BaseModel):
    key: str  # how the download names the student: "moodle:17", "canvas:42" or "plain:<name>"
    digest: str  # of the files as they came, so that the instructor's repairs outlive an import
    feedback_prefix: str = ""  # what the LMS expects before the name of a feedback file
    late: bool | None = None  # Canvas's flag
    clock: datetime | None = None  # the hand-in time as the roster gave it, without a zone
    saved: datetime | None = None  # the newest file's date in the zip; it only orders downloads


class WorksheetRow(BaseModel):
    """What Moodle's worksheet says of one participant. Deadlines have a zone if one was known."""

    state: State = "submitted"
    clock: datetime | None = None  # as in the receipt
    extension: datetime | None = None
    due: datetime | None = None  # Moodle lists everyone's once anyone has an override
    override: bool = False  # whether `due` takes the place of the course's deadline
    unreadable_time: str = ""  # the cell, where it could not be read
    unreadable_deadline: str = ""


_ROWS = TypeAdapter(dict[str, WorksheetRow])


def read_receipt(folder: Path) -> Receipt | None:
    path = folder / RECEIPT
    try:
        return Receipt.model_validate_json(path.read_bytes()) if path.is_file() else None
    except ValidationError:
        raise _damaged(path) from None


def read_receipts(assignment: Assignment) -> dict[str, Receipt]:
    """By student."""
    found = {s: read_receipt(assignment.submitted(s)) for s in assignment.students()}
    return {student: receipt for student, receipt in found.items() if receipt}


def read_worksheet_rows(assignment: Assignment) -> dict[str, WorksheetRow]:
    """The rows that were imported last, by the key of their receipts."""
    path = _rows_file(assignment)
    try:
        return _ROWS.validate_json(path.read_bytes()) if path.is_file() else {}
    except ValidationError:
        raise _damaged(path) from None


def write_worksheet_rows(assignment: Assignment, rows: dict[str, WorksheetRow]) -> None:
    write_atomically(_rows_file(assignment), _ROWS.dump_json(rows, exclude_defaults=True, indent=1))


def _rows_file(assignment: Assignment) -> Path:
    """Outside the students' folders, where `nbgrader submit` would let them forge an extension."""
    course = assignment.course
    return course.root / course.directory.submitted_directory / f".{assignment.name}.moodle.json"


def _damaged(path: Path) -> CourseError:
    return CourseError(f"{path} is damaged. Delete it and import the download again.")
