"""`make bench-scale`: everything that users wait for, at several sizes of class."""

import json
import sys
import tempfile
from datetime import datetime
from pathlib import Path
from time import perf_counter
from typing import Annotated

import nbformat
import typer
from nbclient import NotebookClient
from rich.console import Console
from rich.table import Table

from benchmarks.classroom import class_answers, notebooks, timed
from pcacourse.demo.run import LESSONS
from pcacourse.release.layout import copy_template
from pcacourse.tasks.bank import filled_in, right_answers
from tests import moodle

ASSIGNMENT = "pca_assignment"

# What the formgrader's page of submissions asks the server for.
SUBMISSION_LIST = f"""
import time
from nbgrader.apps import NbGraderAPI
from pcacourse.course.paths import Course
api = NbGraderAPI(Course.here().directory)
start = time.perf_counter()
assert api.get_submissions({ASSIGNMENT!r})
print(time.perf_counter() - start)
"""


def main(sizes: Annotated[list[int], typer.Argument()] = [10, 100, 1000], seed: int = 2) -> None:  # noqa: B006
    columns = [_class_of(size, seed) for size in sizes]
    table = Table("Seconds for a class of", *map(str, sizes), box=None)
    for name in columns[0]:
        table.add_row(name, *(f"{column[name]:.1f}" for column in columns))
    Console().print(table)
    for assignment, lesson in LESSONS.items():
        _run_all(assignment, lesson)


def _class_of(size: int, seed: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        copy_template(root)
        people = moodle.synthetic_class(
            notebooks(root, ASSIGNMENT, class_answers(ASSIGNMENT, size, seed)), datetime(2027, 2, 5)
        )
        download = moodle.write_download(root / "download.zip", people)
        roster = moodle.write_worksheet(root / "worksheet.csv", people)
        del people
        timed(root, "nbgrader", "generate_assignment", ASSIGNMENT)
        commands: dict[str, tuple[str | Path, ...]] = {
            "import": ("pca-course", "import", ASSIGNMENT, download, "--roster", roster),
            "autograde": ("nbgrader", "autograde", ASSIGNMENT),
            "autograde again": ("nbgrader", "autograde", ASSIGNMENT),
            "status": ("pca-course", "status", ASSIGNMENT),
            "generate_feedback": ("nbgrader", "generate_feedback", ASSIGNMENT),
            "export": ("nbgrader", "export"),
            "report": ("pca-course", "report", ASSIGNMENT),
            "pca-course --help": ("pca-course", "--help"),
        }
        timings = {name: timed(root, *command) for name, command in commands.items()}
        timed(root, sys.executable, "-c", SUBMISSION_LIST)
        return {name: timing.seconds for name, timing in timings.items()} | {
            "formgrader's list": float((root / "log.txt").read_text().split()[-1]),
            "autograde's own memory, MB": timings["autograde"].own_mb,
        }


def _run_all(assignment: str, lesson: str) -> None:
    """A student's Run All in an ordinary kernel, and the slowest visible check within it."""
    with tempfile.TemporaryDirectory() as scratch:
        copy_template(Path(scratch))
        folder = Path(scratch, "release", assignment)
        solved = filled_in(
            json.loads((folder / f"{lesson}.ipynb").read_bytes()),
            right_answers(folder.parent.parent / "tasks" / assignment),
        )
        notebook = nbformat.reads(json.dumps(solved), 4)
        start = perf_counter()
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        seconds = perf_counter() - start
    checks = [
        cell.metadata.execution for cell in notebook.cells if cell.source.startswith("check(")
    ]
    slowest = max(
        datetime.fromisoformat(times["iopub.status.idle"])
        - datetime.fromisoformat(times["iopub.status.busy"])
        for times in checks
    )
    print(f"{lesson}: Run All {seconds:.1f} s; slowest check {slowest.total_seconds():.2f} s")


if __name__ == "__main__":
    typer.run(main)
