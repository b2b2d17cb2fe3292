"""`.lms.json`: what an imported submission's folder remembers of the download."""

from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment

RECEIPT = ".lms.json"


class Receipt(BaseModel):
    key: str  # as in `Person`
    digest: str  # of the files as they came, so that the instructor's repairs outlive an import
    feedback_prefix: str = ""
    late: bool | None = None  # Canvas's flag
    clock: datetime | None = None  # the hand-in time as the worksheet gave it, without a zone


def read_receipt(folder: Path) -> Receipt | None:
    path = folder / RECEIPT
    try:
        return Receipt.model_validate_json(path.read_bytes()) if path.is_file() else None
    except ValidationError:
        raise CourseError(f"{path} is damaged. Delete it and import the download again.") from None


def read_receipts(assignment: Assignment) -> dict[str, Receipt]:
    """By student."""
    found = {s: read_receipt(assignment.submitted(s)) for s in assignment.students()}
    return {student: receipt for student, receipt in found.items() if receipt}
