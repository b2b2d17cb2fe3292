"""Check that the download and the worksheet are this assignment's."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.lms.archives import Ledger, unpack
from pcacourse.lms.layouts import Upload
from pcacourse.lms.names import words
from pcacourse.lms.roster import Person
from pcacourse.submissions.matching import match
from pcacourse.submissions.notes import Held
from pcacourse.submissions.parsing import StudentCell, parse_notebook
from pcacourse.submissions.templates import Templates

SAMPLED = 10  # uploads that are opened to see which assignment a download is of


def is_another_worksheet(rows: list[Person], uploads: list[Upload]) -> bool:
    """Whether the roster is a Moodle worksheet whose participant ids are not the download's."""
    if not rows or rows[0].system != "moodle":
        return False
    names = {row.key: set(words(row.name)) for row in rows}
    pairs = [
        (names[u.person.key], set(words(u.person.name))) for u in uploads if u.person.key in names
    ]
    agreeing = sum(listed <= sent or sent <= listed for listed, sent in pairs)
    return 2 * agreeing <= len(pairs)


def refuse_own_folders(assignment: Assignment, path: Path) -> None:
    course, given = assignment.course, path.resolve()
    submitted = (course.root / course.directory.submitted_directory).resolve()
    if submitted.is_relative_to(given):
        raise CourseError(
            f"{path} is or holds the course's own submitted/ folder. Give the download itself."
        )


def refuse_other_assignment(assignment: Assignment, path: Path, uploads: list[Upload]) -> None:
    """Refuse a download in which no sampled notebook is this assignment's and 3 are another's."""
    own, foreign = Templates(assignment), []
    for cells in _notebooks(uploads[:SAMPLED]):
        if _fits(own, cells):
            return
        foreign.append(cells)
    for other in assignment.course.assignments("*") if len(foreign) >= 3 else []:
        templates = Templates(other)
        if sum(_fits(templates, cells) for cells in foreign) >= 3:
            raise CourseError(
                f"The notebooks in {path} are of {other.name}, not of {assignment.name}. "
                "Nothing was imported. Check the name and the download."
            )


def _notebooks(uploads: list[Upload]) -> Iterator[list[StudentCell]]:
    for upload in uploads:
        for name, content in unpack(upload.entries, Ledger()).items():
            with suppress(Held):
                yield parse_notebook(content, name)


def _fits(templates: Templates, cells: list[StudentCell]) -> bool:
    try:
        return any(match(template, cells).belongs for template in templates.like(cells))
    except CourseError:  # grading reports an error in a lesson; it need not stop the import
        return False
