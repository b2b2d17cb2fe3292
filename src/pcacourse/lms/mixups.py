"""Notice that the wrong download or the wrong worksheet was given."""

import re
from collections import Counter
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.lms.archives import Ledger, unpack
from pcacourse.lms.layouts import Upload
from pcacourse.lms.names import words
from pcacourse.lms.roster import Person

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
    """One student's wrong notebook is held later. A whole class of them is the wrong download."""

    def cells(contents: list[bytes]) -> set[bytes]:
        return {n for content in contents for n in re.findall(rb'"grade_id": ?"([^"]+)"', content)}

    known = {
        other.name: cells([notebook.read_bytes() for notebook in other.source.glob("*.ipynb")])
        for other in assignment.course.assignments("*")
    }
    votes: Counter[str] = Counter()
    for upload in uploads[:SAMPLED]:
        found = cells(list(unpack(upload.entries, Ledger()).values()))
        shared = {name: len(found & names) for name, names in known.items()}
        if any(shared.values()):
            votes[max(shared, key=lambda name: (shared[name], name == assignment.name))] += 1
    if votes.total() >= 3 and not votes[assignment.name]:
        raise CourseError(
            f"The notebooks in {path} are of {votes.most_common(1)[0][0]}, not of "
            f"{assignment.name}. Nothing was imported. Check the name and the download."
        )
