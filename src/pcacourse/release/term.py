"""A new term: new task data, and everything that is made from it."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import SETTINGS_FILE
from pcacourse.release.build import write_release
from pcacourse.release.faces import Changes
from pcacourse.release.layout import copy_authored
from pcacourse.release.outputs import executed
from pcacourse.tasks.loading import answer_tasks, load_modules
from pcacourse.tasks.model import AnswerFile, AnswerKey

ASSIGNMENT = "pca_assignment"  # the lesson whose tables are drawn from the seed

Answers = dict[str, list[int]]  # by the answer file's name

# Top-level keys come before any table, so the first match is the course's own seed.
SEED = re.compile(rb"""^((?:\xef\xbb\xbf)?[ \t]*["']?seed["']?[ \t]*=[ \t]*)[\w+]+""", re.MULTILINE)


@dataclass(frozen=True)
class Term:
    seed: int
    answers: Answers
    previous: Answers


def start_term(
    assignment: Assignment,
    seed: int | None,
    switch_faces: Callable[[Path], Changes] | None = None,
    *,
    force: bool = False,
) -> Term:
    """Try everything in a copy of the course, and only then change the course itself."""
    course = assignment.course
    with course.lock(), TemporaryDirectory() as scratch:
        if (students := assignment.students()) and not force:
            raise CourseError(
                f"Work on {assignment.name} is handed in (students: {len(students)}), and would be "
                "graded again on data that its authors never saw. First move submitted/, "
                "attempts/, autograded/, feedback/, extensions.toml and gradebook.db to an archive "
                "outside the course, or add --force."
            )
        trial = Path(scratch)
        copy_authored(course.root, trial)
        previous = _answers(answer_tasks(assignment.tasks), course.data)
        seed, tables = _fresh_tables(assignment, seed, previous, trial / "data")
        settings = course.root / SETTINGS_FILE
        changes = switch_faces(course.data) if switch_faces else {}
        changes |= {course.data / name: content for name, content in tables.items()}
        changes[settings] = SEED.sub(rb"\g<1>%d" % seed, settings.read_bytes(), count=1)
        _apply({trial / path.relative_to(course.root): new for path, new in changes.items()})
        for notebook in assignment.notebooks():
            changes[notebook] = executed(trial / notebook.relative_to(course.root))
        term = Term(seed, _answers(answer_tasks(assignment.tasks), trial / "data"), previous)
        _commit(assignment, changes)
    return term


def _fresh_tables(
    assignment: Assignment, asked: int | None, previous: Answers, folder: Path
) -> tuple[int, dict[str, bytes]]:
    """A seed and its tables, on which last term's answers are wrong."""
    generators = load_modules(assignment.tasks)["generators"]
    while True:
        seed = secrets.randbits(62) if asked is None else asked
        tables = generators.generate_tables(seed)
        _apply({folder / name: content for name, content in tables.items()})
        answers = _answers([task.answer for task in generators.TASKS], folder)
        repeated = [file for file, numbers in answers.items() if numbers == previous.get(file)]
        if not repeated or seed == assignment.course.settings.seed:
            return seed, tables
        if asked is not None:
            raise CourseError(
                f"Seed {seed} leaves the answer in {repeated[0]} as it is now. "
                "Choose another seed, or leave --seed out."
            )


def _answers(tasks: list[AnswerFile], data: Path) -> Answers:
    answers = {}
    for task in tasks:
        with suppress(CourseError, FileNotFoundError):  # a lost table is about to be replaced
            answers[task.file] = AnswerKey(task, data).numbers
    return answers


def _commit(assignment: Assignment, changes: Changes) -> None:
    before: Changes = {path: path.read_bytes() if path.exists() else None for path in changes}
    try:
        _apply(changes)
        write_release(assignment, record=False)  # no cell has changed, so neither has the gradebook
    except BaseException:
        _apply(before)
        raise


def _apply(changes: Changes) -> None:
    for path, content in changes.items():
        if content is None:
            path.unlink(missing_ok=True)
        elif not path.exists() or path.read_bytes() != content:
            write_atomically(path, content)
