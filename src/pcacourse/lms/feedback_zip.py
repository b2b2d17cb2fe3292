"""Pack feedback pages under the names by which Moodle gives each to its student."""

import zipfile
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import EXTENSIONS_FILE, SETTINGS_FILE
from pcacourse.gradebook.results import Result, Status
from pcacourse.reports.feedback import write_feedback
from pcacourse.submissions.receipts import read_receipts

# Pages are mostly pictures. Compressing saves a quarter, and past this size it takes too long.
COMPRESSED_UP_TO = 300 * 2**20


def pack_feedback(
    assignment: Assignment, results: list[Result], target: Path
) -> tuple[str, dict[str, list[str]]]:
    """Write the zip. Return what was done, and whom Moodle will give nothing, by reason."""
    if zipfile.is_zipfile(target):
        with zipfile.ZipFile(target) as existing:
            if not all(name.endswith(".html") for name in existing.namelist()):
                raise CourseError(f"{target} holds more than feedback. Give --to another name.")
    due = [r.student for r in results if r.status not in (Status.PENDING, Status.MISSING)]
    with assignment.course.lock():
        if not _surely_current(assignment, due):
            write_feedback(assignment)  # a page from before the last mark contradicts the grade
    prefixes = {student: r.feedback_prefix for student, r in read_receipts(assignment).items()}
    pages = {
        (prefixes.get(student) or f"{student}/") + page.name: page
        for student in due
        for page in _pages(assignment, student)
    }
    small = sum(page.stat().st_size for page in pages.values()) <= COMPRESSED_UP_TO
    method = zipfile.ZIP_DEFLATED if small else zipfile.ZIP_STORED
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", method, compresslevel=1) as archive:
        for name, page in pages.items():
            archive.write(page, name)
    warnings = {
        "No feedback: not graded yet": [r.student for r in results if r.status == Status.PENDING],
        "Not from Moodle, so packed by id": [s for s in due if not prefixes.get(s)],
    }
    done = f"feedback pages: {len(pages)}, {target.stat().st_size / 2**20:.1f} MB"
    return done, {reason: students for reason, students in warnings.items() if students}


def _surely_current(assignment: Assignment, students: list[str]) -> bool:
    """Whether everyone has pages that were written after the last change to a grade."""
    course = assignment.course
    gradebook = Path(course.directory.db_url.removeprefix("sqlite:///"))
    if not (students and gradebook.is_file()):
        return False
    inputs = (gradebook, course.root / SETTINGS_FILE, course.root / EXTENSIONS_FILE)
    changed = max(path.stat().st_mtime for path in inputs if path.exists())
    return all(
        min((page.stat().st_mtime for page in _pages(assignment, student)), default=0) > changed
        for student in students
    )


def _pages(assignment: Assignment, student: str) -> list[Path]:
    return sorted(assignment.feedback(student).glob("*.html"))
