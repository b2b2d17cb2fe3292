"""`make bench`: stock nbgrader and this course grade the same class, one after the other."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from nbgrader.api import Gradebook

from benchmarks.classroom import class_answers, hand_in, notebooks, timed
from benchmarks.floor import own_seconds
from pcacourse.course.paths import Assignment
from pcacourse.demo.run import LESSONS
from pcacourse.release.layout import copy_template


def main(
    names: Annotated[list[str], typer.Option("--name")] = list(LESSONS),  # noqa: B006
    sizes: Annotated[list[int], typer.Option("--students")] = [25, 100],  # noqa: B006
    seed: int = 1,
    stock: bool = True,
) -> None:
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            _lesson(Path(scratch), name, sorted(sizes), seed, stock)


def _lesson(scratch: Path, name: str, sizes: list[int], seed: int, stock: bool) -> None:
    autograde, theirs = ("nbgrader", "autograde", name), scratch / "stock"
    assignment = copy_template(scratch / "course").assignment(name)
    answers = class_answers(name, sizes[-1] + 1, seed)
    *handed_in, latecomer = notebooks(assignment.course.root, name, answers)
    _lay_out_for_stock(assignment, theirs)
    timed(theirs, "nbgrader", "generate_assignment", name)
    # Both graders then find their bytecode and font cache in place.
    hand_in(theirs, name, "warm-up", latecomer)
    timed(theirs, *autograde)
    start_up = timed(theirs, "nbgrader", "--version").seconds
    print(f"{name} on {os.cpu_count()} cores; nbgrader alone starts in {start_up:.1f} s")
    slow, graded = start_up, 0
    for size in sizes:
        ours = shutil.copytree(assignment.course.root, scratch / f"ours-{size}")
        for number, notebook in enumerate(handed_in[:size]):
            for root in (ours, theirs) if number >= graded else (ours,):
                hand_in(root, name, f"sample-{number:04}", notebook)
        timed(ours, "nbgrader", "generate_assignment", name)
        cold = timed(ours, *autograde)
        print(f"{size} students")
        print(f"  this course    {cold.seconds:7.1f} s")
        print(f"  peak memory    {cold.own_mb:7.0f} MB, with all its runs {cold.all_mb:.0f} MB")
        if stock:
            # Stock grades students one by one, so only those whom this size adds are timed.
            slow += timed(theirs, *autograde).seconds - start_up
            print(f"  stock nbgrader {slow:7.1f} s")
            print(f"  ratio          {slow / cold.seconds:7.1f}")
            _compare(_scores(ours, name), _scores(theirs, name))
        graded = size
    print(f"  floor          {own_seconds(assignment, answers[:graded]):7.1f} s")
    print(f"  rerun          {timed(ours, *autograde).seconds:7.1f} s")
    hand_in(ours, name, "sample-late", latecomer)
    print(f"  one more       {timed(ours, *autograde).seconds:7.1f} s", flush=True)


def _lay_out_for_stock(assignment: Assignment, root: Path) -> None:
    """The same course without our config, and with the data where stock nbgrader wants it."""
    skip = shutil.ignore_patterns("nbgrader_config.*", "release")
    shutil.copytree(assignment.course.root, root, ignore=skip)
    (root / "nbgrader_config.py").write_text('get_config().CourseDirectory.course_id = "pca"\n')
    for path in (*assignment.data_files().values(), *assignment.release.glob("*.json")):
        shutil.copy(path, root / "source" / assignment.name)


def _scores(root: Path, name: str) -> dict[tuple[str, str], float | None]:
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}", "pca") as gradebook:
        return {
            (submission.student_id, grade.name): grade.auto_score
            for submission in gradebook.assignment_submissions(name)
            for notebook in submission.notebooks
            for grade in notebook.grades
            if submission.student_id != "warm-up"
        }


def _compare(
    ours: dict[tuple[str, str], float | None], theirs: dict[tuple[str, str], float | None]
) -> None:
    if differences := set(ours.items()) ^ set(theirs.items()):
        sys.exit(f"The grades differ: {sorted(differences, key=str)}")
    zeros = sum(score == 0 for score in ours.values())
    print(f"  grades agree   {len(ours):7} cells, of which {zeros} score 0")


if __name__ == "__main__":
    typer.run(main)
