"""`nbgrader generate_feedback`: keep feedback/ in step with the gradebook.

Every nbgrader command imports this module, so what renders pages is imported where it is used.
"""

from fnmatch import fnmatchcase
from functools import cache

from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result, Status
from pcacourse.submissions.parsing import RECEIPTS
from pcalab.text import Language


def write_feedback(assignment: Assignment) -> list[Result]:
    """Bring each selected student's pages up to date. Return the results that have pages."""
    from pcacourse.course.master import load_masters
    from pcacourse.gradebook.reading import load_results
    from pcacourse.reports.feedback_page import FeedbackPage

    wanted = assignment.course.directory.notebook_id
    stems = [path.stem for path in assignment.notebooks()]
    names = [wanted] if wanted in stems else [name for name in stems if fnmatchcase(name, wanted)]
    if not names:
        raise CourseError(f"{assignment.name} has no notebook called {wanted!r}. Check --notebook.")

    @cache
    def pages(language: Language | None) -> dict[str, FeedbackPage]:
        # An edition may have been removed since the work was graded.
        edition = assignment.in_language(language if language in assignment.languages else None)
        masters = [master for master in load_masters(edition) if master.name in names]
        return {f"{master.name}.html": FeedbackPage(edition, master) for master in masters}

    written = []
    for result in load_results(assignment):
        if not assignment.selects(result.student):
            continue
        folder, files = assignment.feedback(result.student), {}
        if result.status not in {Status.PENDING, Status.MISSING}:
            files = {name: page.render(result) for name, page in pages(result.language).items()}
            files |= _receipts(assignment, result)
            written.append(result)
        for name, content in files.items():
            write_atomically(folder / name, content)
        for name in {*pages(None), *RECEIPTS} - files.keys():  # no page outlives its grade
            (folder / name).unlink(missing_ok=True)
    if not written:
        student = assignment.course.directory.student_id
        raise CourseError(
            f"{assignment.name} has no graded work{'' if student == '*' else f' by {student}'}. "
            f"Run `nbgrader autograde {assignment.name}` first."
        )
    return written


def _receipts(assignment: Assignment, result: Result) -> dict[str, bytes]:
    """Those of the attempt that the page is about. Held work has no graded copy."""
    step = assignment.submitted if result.status is Status.HELD else assignment.autograded
    paths = {name: step(result.student) / f"{result.file_prefix}{name}" for name in RECEIPTS}
    # A student's link could point at a key.
    return {name: p.read_bytes() for name, p in paths.items() if p.is_file() and not p.is_symlink()}
