"""Pack feedback pages under the names by which Moodle or Canvas gives each to its student."""

import zipfile
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result, Status
from pcacourse.lms.gradesheet import Exported, outdated
from pcacourse.reports.feedback import write_feedback
from pcacourse.submissions.receipts import read_receipts

# Pages are mostly pictures. Compressing saves a quarter, and past this size it takes too long.
COMPRESSED_UP_TO = 300 * 2**20
NOT_GRADED = "No feedback: not graded yet. Run `nbgrader autograde`"
BY_ID = "No file from Moodle or Canvas to answer, so packed by id. Send these pages yourself"
UPLOAD_STEPS = {
    "moodle": "Next, in Moodle: 1. Upload grading worksheet: the one filled in with "
    "--GradeExport.worksheet. 2. Upload multiple feedback files in a zip: {file}.",
    "canvas": "Next, in Canvas: 1. Grades > Import: the gradebook filled in with "
    "--GradeExport.worksheet. 2. The assignment > Re-Upload Submissions: {file}. Canvas shows each "
    "page under the name of the student's own file, so tell them to end that name in .html.",
}


def pack_feedback(assignment: Assignment, results: list[Result], target: Path) -> Exported:
    if zipfile.is_zipfile(target):
        with zipfile.ZipFile(target) as existing:
            if not all(name.endswith(".html") for name in existing.namelist()):
                raise CourseError(f"{target} holds more than feedback. Give --to another name.")
    with assignment.course.lock():
        write_feedback(assignment)
    receipts, exported = read_receipts(assignment), Exported()
    pages: dict[str, Path] = {}
    for result in results:
        receipt = receipts.get(result.student)
        if reason := outdated(result):
            exported.warnings[f"No feedback: {reason}"].append(result.student)
        elif result.status is Status.PENDING:
            exported.warnings[NOT_GRADED].append(result.student)
        elif result.status is not Status.MISSING:
            if receipt and receipt.feedback_prefix:
                prefix, system = receipt.feedback_prefix, receipt.key.partition(":")[0]
                exported.next_steps = UPLOAD_STEPS[system].format(file=target)
            else:
                prefix = f"{result.student}/"
                exported.warnings[BY_ID].append(result.student)
            found = sorted(assignment.feedback(result.student).glob("*.html"))
            pages |= {prefix + page.name: page for page in found}
    small = sum(page.stat().st_size for page in pages.values()) <= COMPRESSED_UP_TO
    method = zipfile.ZIP_DEFLATED if small else zipfile.ZIP_STORED
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", method, compresslevel=1) as archive:
        for name, page in pages.items():
            archive.write(page, name)
    exported.done = f"feedback pages: {len(pages)}, {target.stat().st_size / 2**20:.1f} MB"
    return exported
