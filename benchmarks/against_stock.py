"""`make bench`: stock nbgrader and this course grade the same class, one after the other."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import typer
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from benchmarks.classroom import class_answers, hand_in, notebooks, timed
from benchmarks.floor import own_seconds
from pcacourse.course.paths import Assignment, Course
from pcacourse.release.layout import copy_template


def main(
    name: str = "pca_assignment", students: int = 100, seed: int = 1, stock: bool = True
) -> None:
    autograde = ("nbgrader", "autograde", name)
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "stock")
        copy_template(ours)
        assignment = Course(CourseDirectory(root=str(ours))).assignment(name)
        answers = class_answers(name, students + 1, seed)
        *handed_in, latecomer = notebooks(ours, name, answers)
        for number, notebook in enumerate(handed_in):
            hand_in(ours, name, f"sample-{number:04}", notebook)
        _lay_out_for_stock(assignment, theirs)
        for root in (ours, theirs):
            timed(root, "nbgrader", "generate_assignment", name)
        # Both find their bytecode and font cache in place.
        timed(theirs, *autograde, "--student=sample-0000")

        cold = timed(ours, *autograde)
        print(f"{students} students on {os.cpu_count()} cores")
        print(f"this course    {cold.seconds:7.1f} s, {cold.seconds / students:.2f} s a student")
        print(f"peak memory    {cold.own_mb:7.0f} MB, with all its runs {cold.all_mb:.0f} MB")
        floor = own_seconds(assignment, answers[:students])
        print(f"floor          {floor:7.1f} s; we take {cold.seconds / floor:.2f} times that")
        if stock:
            slow = timed(theirs, *autograde, "--force")
            print(
                f"stock nbgrader {slow.seconds:7.1f} s, {slow.seconds / students:.2f} s a student"
            )
            print(f"ratio          {slow.seconds / cold.seconds:7.1f}")
            _compare(_scores(ours, name), _scores(theirs, name))
        print(f"rerun          {timed(ours, *autograde).seconds:7.1f} s")
        print(f"nbgrader alone {timed(theirs, 'nbgrader', '--version').seconds:7.1f} s to start")
        hand_in(ours, name, "sample-late", latecomer)
        print(f"one more       {timed(ours, *autograde).seconds:7.1f} s")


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
        }


def _compare(
    ours: dict[tuple[str, str], float | None], theirs: dict[tuple[str, str], float | None]
) -> None:
    if differences := set(ours.items()) ^ set(theirs.items()):
        sys.exit(f"The grades differ: {sorted(differences, key=str)}")
    zeros = sum(score == 0 for score in ours.values())
    print(f"grades agree   {len(ours):7} cells, of which {zeros} score 0")


if __name__ == "__main__":
    typer.run(main)
