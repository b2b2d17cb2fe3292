"""Move everything that is kept under a stand-in id to the student whom it stood for."""

import json
import re
import shutil
import tomllib
from contextlib import suppress
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry

from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import EXTENSIONS_FILE, read_extensions
from pcacourse.gradebook.outcomes import OUTCOMES
from pcacourse.lms.attempts import earlier_attempts, keep_attempt


def reassign(assignment: Assignment, gradebook: Gradebook, old: str, new: str) -> bool:
    """Move the work, marks, attempts and extension, unless both ids have work.

    The folder in submitted/ moves last, so the next import finishes a move that was cut short.
    """
    graded = [s for s in (old, new) if assignment.name in _graded(gradebook, s)]
    if len(graded) == 2 or all(assignment.submitted(s).exists() for s in (old, new)):
        return False
    if old in graded:  # the same rows, so whatever refers to their ids follows
        gradebook.find_submission(assignment.name, old).student = gradebook.find_student(new)
    outcome = OUTCOMES.update().filter_by(assignment=assignment.name, student=old)
    gradebook.db.execute(outcome.values(student=new))
    gradebook.db.commit()
    _move_extension(assignment, old, new)
    attempts = earlier_attempts(assignment, old)
    for attempt in sorted(attempts.glob("*/"), key=lambda path: (len(path.name), path.name)):
        keep_attempt(assignment, new, attempt)
        shutil.rmtree(attempt)
    _remove_if_empty(attempts, attempts.parent)
    shutil.rmtree(assignment.feedback(old), ignore_errors=True)  # its pages show the old id
    _remove_if_empty(assignment.feedback(old).parent)
    for step in ("autograded", "submitted"):
        source, target = (assignment.course.folder(step, s, assignment.name) for s in (old, new))
        if source.exists():
            shutil.rmtree(target, ignore_errors=True)  # only a leftover in autograded/ can be here
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            _remove_if_empty(source.parent)
    _forget_if_unused(assignment, gradebook, old)
    return True


def _graded(gradebook: Gradebook, student: str) -> set[str]:
    with suppress(MissingEntry):
        return {work.assignment.name for work in gradebook.find_student(student).submissions}
    return set()


def _move_extension(assignment: Assignment, old: str, new: str) -> None:
    """Change the one key in the file's text, which keeps the instructor's comments."""
    wanted = read_extensions(assignment.course.root)
    own = wanted.get(assignment.name, {})
    if old not in own or new in own:
        return
    own[new] = own.pop(old)
    path = assignment.course.root / EXTENSIONS_FILE
    text = path.read_bytes().decode("utf-8-sig")
    for key in re.finditer(rf"""(["']?){re.escape(old)}\1""", text):
        edited = text[: key.start()] + json.dumps(new, ensure_ascii=False) + text[key.end() :]
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(edited) == wanted:
                write_atomically(path, edited.encode())


def _forget_if_unused(assignment: Assignment, gradebook: Gradebook, student: str) -> None:
    with suppress(MissingEntry):
        has_work = any(a.submitted(student).exists() for a in assignment.course.assignments("*"))
        if not (has_work or _graded(gradebook, student) or gradebook.find_student(student).email):
            gradebook.remove_student(student)


def _remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
