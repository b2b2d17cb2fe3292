"""What lies in submitted/. Nothing here changes it."""

import os
from pathlib import Path

from pcacourse.course.digests import digest
from pcacourse.course.paths import Assignment
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Note

MAX_FILES = 1000
MAX_TOTAL_MB = 200

# Left by editors and archivers, or handed back together with the release.
NOISE = {"__MACOSX", "__pycache__", "pcalab", "feedback", "venv", "Thumbs.db"}


def printable(name: str) -> str:
    """A file name that can be stored and shown, even if its bytes are not UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")


def is_usable_id(student: str) -> bool:
    """The gradebook stores only UTF-8, and the formgrader writes ids into its pages as they are."""
    return printable(student) == student and not set(student) & set('<>"')


def handed_in(folder: Path) -> dict[str, Path]:
    """The student's files by relative name. The listing stops one file past the limit.

    Links are left out: one could point at the solutions.
    """
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_matters, folders))
        for path in (Path(parent, name) for name in sorted(names) if _matters(name)):
            if path.is_file() and not path.is_symlink():
                files[printable(path.relative_to(folder).as_posix())] = path
            if len(files) > MAX_FILES:
                return files
    return files


def within_limits(files: dict[str, Path]) -> bool:
    total = sum(path.stat().st_size for path in files.values())
    return len(files) <= MAX_FILES and total <= MAX_TOTAL_MB * 2**20


def work_digest(folder: Path) -> str:
    try:
        files = handed_in(folder)
        if not within_limits(files):
            return "too large"
        return digest(part for name, path in files.items() for part in (name, path.read_bytes()))
    except OSError:
        return "unreadable"


def misfiled(assignment: Assignment) -> dict[str, Note]:
    """Students whose work may be for this assignment, but is not where it can be graded."""
    students = assignment.students()
    found = {printable(s): notes.BAD_FOLDER_NAME for s in students if not is_usable_id(s)}
    one, other = assignment.submitted("one"), assignment.submitted("other")
    top = one.parent.parent
    if one.parent == other.parent or not top.is_dir():
        return found  # no folder for each student
    known, has_folder = assignment.course.assignment_names(), set(students)
    for entry in sorted(top.iterdir()):
        if not _matters(entry.name):
            continue
        inside = sorted(entry.iterdir()) if entry.is_dir() else [entry]
        student = printable(entry.name if entry.is_dir() else entry.stem)
        paths = [path for path in inside if _matters(path.name) and path.name not in known]
        if paths and student in has_folder:  # only a later hand-in casts doubt on the graded one
            filed = _newest(assignment.submitted(student), "")
            paths = [path for path in paths if _newest(path, (".ipynb", ".zip")) > filed]
        if strays := [printable(path.name) for path in paths]:
            right = assignment.submitted(student).relative_to(top.parent)
            note = notes.fill(notes.MISFILED, names=notes.listed(strays), right=right)
            found.setdefault(student, note)
    return found


def _newest(path: Path, endings: str | tuple[str, ...]) -> float:
    """When the latest file of these kinds was saved, in a folder or as the path itself."""
    files = handed_in(path).values() if path.is_dir() else [path]
    return max((f.lstat().st_mtime for f in files if f.name.endswith(endings)), default=0)


def _matters(name: str) -> bool:
    return not name.startswith(".") and name not in NOISE
