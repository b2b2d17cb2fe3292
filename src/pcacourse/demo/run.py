"""`pca-course demo`: the whole round of plain nbgrader commands, on a small synthetic class."""

import json
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment, Course
from pcacourse.course.settings import SETTINGS_FILE
from pcacourse.gradebook.connection import sqlite_url
from pcacourse.gradebook.reading import load_results
from pcacourse.release.layout import copy_authored, template
from pcacourse.reports.status import print_summary
from pcacourse.runner.job import CannotConfine, Limits, Room
from pcacourse.runner.launcher import FORK_SERVER, launch
from pcacourse.tasks.bank import filled_in, right_answers, solutions

MARKER = ".demo"  # only a folder that has it is ever replaced
LESSONS = {"pca_practice": "practice", "pca_assignment": "assignment"}


def run_demo(here: Path) -> None:
    root = here / "demo"
    if root.exists():
        if not (root / MARKER).exists():
            raise CourseError(f"{root} exists, and the demo did not make it. Move it away.")
        rmtree(str(root))
    root.mkdir()
    (root / MARKER).touch()
    copy_authored(here if (here / SETTINGS_FILE).exists() else template(), root)
    # A course of its own, whatever gradebook or folders the instructor's config names.
    (root / "nbgrader_config.py").write_bytes((template() / "nbgrader_config.py").read_bytes())
    course = Course(CourseDirectory(root=str(root)))
    assignments = [a for a in course.assignments("*") if a.name in LESSONS]

    _nbgrader(root, "generate_assignment", "pca_*")
    for assignment in assignments:
        for student, notebook in sample_class(assignment):
            assignment.submitted(student).mkdir(parents=True)
            (assignment.submitted(student) / assignment.notebooks()[0].name).write_bytes(notebook)
    # The samples are our own code, so they may run where nothing can confine them.
    _nbgrader(
        root, "autograde", "pca_*", *([] if can_confine() else ["--Autograde.unconfined=True"])
    )
    _nbgrader(root, "generate_feedback", "pca_*")
    _nbgrader(root, "export")
    for assignment in assignments:
        print()
        print_summary(assignment, load_results(assignment), everyone=True)
    print(
        "\nWritten answers await a manual mark, so the right samples are not yet at the maximum.\n"
        "  What students get   demo/release/\n"
        "  Graded notebooks    demo/autograded/\n"
        "  Feedback            demo/feedback/sample-mistakes/pca_assignment/assignment.html\n"
        "  Grades              demo/grades.csv"
    )


def sample_class(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    lesson = assignment.tasks
    released = json.loads((assignment.release / assignment.notebooks()[0].name).read_bytes())
    # In every other task, the bank's first mistake.
    typical = {s.cell: s.source for s in reversed(solutions(lesson)) if s.mistake}
    typical = {cell: typical[cell] for cell in sorted(typical)[::2]}
    for student, answers in {
        "sample-correct": right_answers(lesson),
        "sample-other-methods": right_answers(lesson, choice=1),
        "sample-mistakes": right_answers(lesson, choice=1) | typical,
        "sample-blank": {},
    }.items():
        yield student, json.dumps(filled_in(released, answers), indent=1).encode()


def can_confine() -> bool:
    try:
        with FORK_SERVER.serving(), launch(Room(Limits(), confined=True)):
            return True
    except CannotConfine:
        return False


def _nbgrader(root: Path, *arguments: str) -> None:
    print("$ nbgrader", shlex.join(arguments), flush=True)
    database = f"--db={sqlite_url(root / 'gradebook.db')}"
    command = [sys.executable, "-m", "nbgrader", *arguments, database]
    done = subprocess.run(command, cwd=root, capture_output=True, errors="replace")
    if done.returncode:
        raise CourseError(f"nbgrader {arguments[0]} failed:\n{done.stderr}")
