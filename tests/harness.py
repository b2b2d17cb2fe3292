"""Drive a course through its real commands."""

import atexit
import io
import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.paths import Course
from pcacourse.demo.run import can_confine
from pcacourse.gradebook.connection import sqlite_url
from pcacourse.release.layout import copy_template
from pcacourse.tasks import bank, loading
from pcalab.lesson import Lesson

REPOSITORY = Path(__file__).parent.parent
ASSIGNMENT, PRACTICE = "pca_assignment", "pca_practice"
SCRIPTS = sysconfig.get_path("scripts")
ENVIRONMENT = {"PATH": os.pathsep.join([SCRIPTS, os.environ["PATH"]]), "COLUMNS": "200"}

# The tests run only our own samples, so they go on where nothing can confine them.
CONFINED = can_confine()
if not CONFINED:
    ENVIRONMENT["JUPYTER_CONFIG_PATH"] = str(REPOSITORY / "tests" / "data" / "unconfined")
needs_confinement = pytest.mark.skipif(not CONFINED, reason="nothing can confine code here")


@cache
def _released_course():
    """The repository's course, with its seed, released once for all tests."""
    root = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    return copy_template(root).root


def tasks_folder(lesson):
    return REPOSITORY / "tasks" / f"pca_{lesson}"


@cache
def solutions(lesson):
    return bank.solutions(tasks_folder(lesson))


def right_answers(lesson, choice=0):
    return bank.right_answers(tasks_folder(lesson), choice)


def lesson_tasks(lesson):
    return loading.load_tasks(tasks_folder(lesson))


def find_task(name):
    return (lesson_tasks("assignment") | lesson_tasks("practice"))[name]


def answer_tasks():
    return loading.answer_tasks(tasks_folder("assignment"))


def released_lesson(lesson):
    """What pcalab loads in a notebook that was released just now."""
    return Lesson.load(lesson, _released_course() / "release" / f"pca_{lesson}")


@dataclass
class CourseFolder:
    root: Path

    @classmethod
    def create(cls, root):
        """Both assignments released; the first command that needs a gradebook makes one."""
        shutil.copytree(_released_course(), root, dirs_exist_ok=True)
        return cls(root)

    def start(self, *command, env=None, **options):
        return subprocess.Popen(
            [str(part) for part in command],
            cwd=self.root,
            env=os.environ | ENVIRONMENT | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )

    def run(self, *command, check=True, env=None, **options):
        process = self.start(*command, env=env, **options)
        out, err = process.communicate()
        assert not check or process.returncode == 0, f"{command}:\n{out}\n{err}"
        return subprocess.CompletedProcess(command, process.returncode, out, err)

    def refused(self, *command):
        """The message of a command that must fail, and without a traceback."""
        done = self.run(*command, check=False)
        assert done.returncode and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def append(self, name, text):
        with (self.root / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    def assignment(self, name):
        """For tests of one step, below the commands."""
        return Course(CourseDirectory(root=str(self.root))).assignment(name)

    def notebook_name(self, assignment):
        return next((self.root / "source" / assignment).glob("*.ipynb")).name

    def _read(self, folder, assignment):
        notebook = json.loads((folder / assignment / self.notebook_name(assignment)).read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook

    def source(self, assignment):
        return self._read(self.root / "source", assignment)

    def released(self, assignment):
        return self._read(self.root / "release", assignment)

    def autograded(self, student, assignment):
        return self._read(self.root / "autograded" / student, assignment)

    def save_source(self, assignment, notebook):
        path = self.root / "source" / assignment / self.notebook_name(assignment)
        path.write_text(json.dumps(notebook), encoding="utf-8")

    def submit(self, student, assignment, notebook, name=None):
        """Hand in a notebook (a dict) or any other file (bytes). Returns the folder."""
        folder = self.root / "submitted" / student / assignment
        path = folder / (name or self.notebook_name(assignment))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode())
        return folder

    def status(self, assignment):
        """`pca-course status --json` by student, with each student's marks by cell."""
        rows = json.loads(self.run("pca-course", "status", assignment, "--json").stdout)
        return {r["student"]: r | {"marks": {m["cell"]: m for m in r["marks"]}} for r in rows}

    def gradebook(self):
        return Gradebook(sqlite_url(self.root / "gradebook.db"), "pca")

    def mark(self, student, assignment, cell, score, comment=None):
        """Give a manual mark, as the formgrader does."""
        key = cell, Path(self.notebook_name(assignment)).stem, assignment, student
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(*key)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                gradebook.find_comment(*key).manual_comment = comment
            gradebook.db.commit()


def cell_named(notebook, name):
    return next(
        cell
        for cell in notebook["cells"]
        if cell["metadata"].get("nbgrader", {}).get("grade_id") == name
    )


def code(source):
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def markdown(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def lost(row):
    """The automatically graded cells of a status row that did not get all their points."""
    marks = row["marks"].items()
    return {name for name, mark in marks if mark["verdict"] and mark["score"] != mark["points"]}


def kinds(row):
    return {note["kind"] for note in row["notes"]}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
