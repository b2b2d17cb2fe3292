"""A course with only the small assignment of `plain`, which is quick to release and grade.

The course's path and the assignment's name hold characters that URLs and patterns treat specially.
"""

import json
import shutil

import plain
from harness import REPOSITORY, CourseFolder
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.paths import Course
from pcacourse.gradebook.connection import sqlite_url
from pcacourse.release.build import write_release

NAME = "розминка [1]? 5%25"
DEADLINE = "2027-02-05T23:59:00+02:00"
ON_TIME, A_DAY_LATE = "2027-02-05 10:00:00 UTC", "2027-02-06 10:00:00 UTC"
# One red pixel.
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
    "AAAADUlEQVR4nGP4z8DwHwAFAAH/iZk9HQAAAABJRU5ErkJggg=="
)


class Warmup(CourseFolder):
    @classmethod
    def create(cls, parent):
        course = cls(parent / "мій курс [a]?%25")
        course.root.mkdir()
        for name in ("nbgrader_config.py", "nbgrader_config.json"):
            shutil.copy(REPOSITORY / name, course.root)
        (course.root / "course.toml").write_text("format = 1\nseed = 1\n")
        course.add(NAME, f"deadline = {DEADLINE}\nlate = {{ percent_per_day = 20 }}\n")
        return course

    def add(self, name, settings=""):
        folder = self.root / "source" / name
        folder.mkdir(parents=True)
        (folder / "warmup.ipynb").write_text(json.dumps(plain.source()))
        (folder / "numbers.txt").write_text("1\n2\n6\n")
        with (self.root / "course.toml").open("a", encoding="utf-8") as file:
            file.write(f'[assignments."{name}"]\ndata = ["numbers.txt"]\n{settings}')
        write_release(self.assignment(name), record=False)

    def assignment(self, name=NAME):
        return Course(CourseDirectory(root=str(self.root), course_id="pca")).assignment(name)

    def notebook_name(self, assignment):
        return "warmup.ipynb"

    def gradebook(self):
        return Gradebook(sqlite_url(self.root / "gradebook.db"), "pca")

    def solved(self, **changes):
        return plain.solved(self.released(NAME), **changes)

    def hand_in(self, student, notebook=None, time=ON_TIME, secret=None):
        folder = self.submit(student, NAME, notebook or self.solved())
        (folder / "timestamp.txt").write_text(time)
        if secret:
            (folder / "submission_secret.txt").write_text(secret)
        return folder

    def edit(self, file, old, new):
        text = (self.root / file).read_text(encoding="utf-8")
        assert old in text
        (self.root / file).write_text(text.replace(old, new), encoding="utf-8")
