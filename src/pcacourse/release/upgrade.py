"""`pca-course upgrade`: bring a course whose tasks were part of the package to today's layout.

Each step looks at what is there and writes whole files, so it is safe to repeat and to kill.
Notebooks, marks and handed-in work are not touched.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from datetime import UTC
from pathlib import Path

from nbgrader import api

from pcacourse.course.files import replace_folder, write_atomically
from pcacourse.course.master import imports_our_packages, load_masters, read_source
from pcacourse.course.notebooks import grade_id, has_points, is_answer, points
from pcacourse.course.paths import Assignment, Course
from pcacourse.course.settings import RUBRIC_FILE, SETTINGS_FILE
from pcacourse.gradebook.connection import read_gradebook
from pcacourse.release.build import CHECKS
from pcacourse.release.layout import template
from pcacourse.tasks.lesson_file import lesson_file
from pcacourse.tasks.loading import load_tasks


def upgrade_course(course: Course) -> list[str]:
    """Returns what was changed."""
    with course.lock():
        assignments = course.assignments("*")
        lessons = [assignment for assignment in assignments if _is_lesson(assignment)]
        changes: list[str] = []
        if waiting := [lesson for lesson in lessons if not lesson.has_tasks]:
            changes += _move_due_dates(course, assignments)
            changes += _let_git_see_tasks(course.root / ".gitignore")
            for lesson in waiting:  # its tasks come last, as they show that it is done
                changes += [*_add_rubric(lesson), _add_tasks(lesson)]
        for lesson in lessons:
            changes += _add_checks(lesson)
        return changes


def _is_lesson(assignment: Assignment) -> bool:
    return any(imports_our_packages(read_source(path)) for path in assignment.notebooks())


def _move_due_dates(course: Course, assignments: list[Assignment]) -> Iterator[str]:
    """A due date that only the gradebook holds goes to course.toml, its one home."""
    with read_gradebook(course) as gradebook:
        due = dict(gradebook.db.query(api.Assignment.name, api.Assignment.duedate).all())
    path = course.root / SETTINGS_FILE
    for name in (a.name for a in assignments if due.get(a.name) and not a.settings.deadline):
        line = f"deadline = {due[name].replace(tzinfo=UTC).isoformat()}\n"
        header = rf"""(?m)^[ \t]*\[ *assignments *\. *["']?{re.escape(name)}["']? *\].*\n"""
        text, found = re.subn(header, rf"\g<0>{line}", path.read_text("utf-8-sig") + "\n", count=1)
        text = text[:-1] if found else f"{text}[assignments.{json.dumps(name)}]\n{line}"
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:  # the table is written in some other way
            yield f"Add this line to the table of {name} in {SETTINGS_FILE}: {line.strip()}"
        else:
            write_atomically(path, text.encode())
            yield f"Copied the due date of {name} from the gradebook to {SETTINGS_FILE}."


def _let_git_see_tasks(path: Path) -> Iterator[str]:
    if path.exists() and b"!/tasks/" not in (rules := path.read_bytes()):
        # Before the later rules, which leave out __pycache__.
        write_atomically(path, rules.replace(b"!/source/", b"!/source/\n!/tasks/", 1))
        yield "Listed tasks/ in .gitignore."


def _add_rubric(lesson: Assignment) -> Iterator[str]:
    """Only where the written questions are still those of the course, with their points."""

    def questions(folder: Path) -> set[tuple[str | None, float]]:
        cells = (cell for path in folder.glob("*.ipynb") for cell in read_source(path)["cells"])
        return {(grade_id(c), points(c)) for c in cells if is_answer(c) and has_points(c)}

    ours, theirs = template() / "source" / lesson.name / RUBRIC_FILE, lesson.source / RUBRIC_FILE
    if ours.exists() and not theirs.exists() and questions(ours.parent) == questions(lesson.source):
        write_atomically(theirs, ours.read_bytes())
        yield f"Added a rubric for marking {lesson.name}. Check it against your questions."


def _add_tasks(lesson: Assignment) -> str:
    """Those of every lesson that it takes a task from: all used to be found by name alone."""
    ours = template() / "tasks"
    for shared in ours.glob("*.py"):
        if not (lesson.tasks.parent / shared.name).exists():
            write_atomically(lesson.tasks.parent / shared.name, shared.read_bytes())
    code = "\n".join(c["source"] for p in lesson.notebooks() for c in read_source(p)["cells"])
    named = set(re.findall(r"""(?:check|judge)\(["'](\w+)""", code))
    files = {"__init__.py": b""}
    for folder in sorted(path.parent for path in ours.glob("*/__init__.py")):
        if folder.name == lesson.name or named & load_tasks(folder).keys():
            paths = (p for pattern in ("*.py", "*.toml") for p in folder.rglob(pattern))
            files |= {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    replace_folder(lesson.tasks, files)
    return f"Added {lesson.tasks.relative_to(lesson.course.root)}."


def _add_checks(lesson: Assignment) -> Iterator[str]:
    """The source notebook reads its checks from the release, which otherwise stays as it is."""
    if lesson.release.is_dir() and not any(lesson.release.glob(CHECKS)):
        for master in load_masters(lesson):
            for name, content in lesson_file(lesson, master).items():
                write_atomically(lesson.release / name, content)
                yield f"Added {name} to the release of {lesson.name}."
