"""`nbgrader collect` and `nbgrader release_feedback`, and their buttons in the formgrader."""

from pathlib import Path

from nbgrader import api
from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.utils import notebook_hash, parse_utc

from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment, Course
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.seam.deadline import due_date
from pcacourse.seam.generate_feedback import GenerateFeedback
from pcacourse.seam.patching import Function, replaces

SECRET = "submission_secret.txt"  # from `nbgrader submit`: it names the page in the exchange


@replaces(ExchangeCollect)
def init_src(stock: Function, self: ExchangeCollect) -> None:
    name = self.coursedir.assignment_id
    try:
        with open_gradebook(Course(self.coursedir)) as gradebook:  # --before-duedate reads it
            entry = gradebook.db.query(api.Assignment).filter_by(name=name)
            entry.update({"duedate": due_date(self.coursedir, name)})
            gradebook.db.commit()
    except CourseError as error:
        self.fail(str(error))
    stock(self)
    self.src_records = [r for r in self.src_records if _has_usable_time(self, r["username"])]


def _has_usable_time(self: ExchangeCollect, student: str) -> bool:
    """Without the time of what was collected before, nobody can tell which work is newer."""
    directory = self.coursedir
    folder = directory.format_path(directory.submitted_directory, student, directory.assignment_id)
    path = Path(folder, "timestamp.txt")
    try:
        parse_utc((path.is_file() and path.read_text(encoding="utf-8").strip()) or None)
    except (ValueError, OverflowError):
        self.log.warning("Skipped %s: %s does not hold a time. Correct it.", student, path)
        return False
    return True


@replaces(ExchangeReleaseFeedback)
def copy_files(_: Function, self: ExchangeReleaseFeedback) -> None:
    """Write the pages anew, so that none from before the latest mark is released."""
    try:
        course = Course(self.coursedir, self.config)
        with course.lock():
            assignments = course.assignments(self.coursedir.assignment_id)
            released = sum(_release(self, assignment) for assignment in assignments)
    except (CourseError, OSError) as error:
        self.fail(str(error))
    if not released:
        self.fail("No feedback was released.")


def _release(self: ExchangeReleaseFeedback, assignment: Assignment) -> int:
    results = GenerateFeedback(coursedir=self.coursedir, parent=self).write(assignment)
    skipped = []
    for result in results:
        folder = assignment.feedback(result.student)
        if not (folder / SECRET).is_file():
            skipped.append(result.student)
            continue
        secret = (folder / SECRET).read_text(encoding="utf-8", errors="replace")
        for page in folder.glob("*.html"):
            name = notebook_hash(secret=secret, notebook_id=page.stem)
            target = Path(self.dest_path, f"{name}.html")
            write_atomically(target, page.read_bytes())
            target.chmod(page.stat().st_mode)
    if skipped:
        self.log.warning(
            "Skipped, as their work did not come through the exchange (%d): %s. "
            "Pack their pages with `nbgrader export --to feedback.zip`.",
            len(skipped),
            ", ".join(skipped),
        )
    self.log.info("Students who can now fetch their feedback: %d.", len(results) - len(skipped))
    return len(results) - len(skipped)
