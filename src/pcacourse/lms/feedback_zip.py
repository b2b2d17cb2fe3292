"""Pack feedback pages under the names by which Moodle gives each to its student."""

import io
import zipfile

from pcacourse.course import Assignment
from pcacourse.lms.receipts import read_receipts
from pcacourse.reports.feedback import write_feedback
from pcacourse.results import Result, Status


def pack_feedback(
    assignment: Assignment, results: list[Result]
) -> tuple[bytes, str, dict[str, list[str]]]:
    """The zip, what was done, and whom Moodle will give nothing, by reason."""
    with assignment.course.lock():
        write_feedback(assignment)  # a page from before the last mark would contradict the grade
    receipts = read_receipts(assignment)
    warnings: dict[str, list[str]] = {}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for result in results:
            student, receipt = result.student, receipts.get(result.student)
            pages = sorted(assignment.feedback(student).glob("*.html"))
            prefix = receipt.feedback_prefix if receipt else ""
            if result.status == Status.PENDING:
                warnings.setdefault("No feedback: not graded yet", []).append(student)
            elif pages and not prefix:
                warnings.setdefault("Not from Moodle, so packed by id", []).append(student)
            for page in pages:
                archive.writestr((prefix or f"{student}/") + page.name, page.read_bytes())
        count = len(archive.namelist())
    return content.getvalue(), f"feedback pages: {count}", warnings
