"""An instructor's steps on the bare course, in this process. `test_term` runs the commands."""

import csv
import io
import logging
import re
from datetime import datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from harness import markdown
from moodle import write_download, write_worksheet
from nbgrader.coursedir import CourseDirectory
from plain import answer, asserts, graded
from traitlets.config import LoggingConfigurable

from pcacourse.course import digests
from pcacourse.course.errors import CourseError
from pcacourse.course.master import load_masters
from pcacourse.course.paths import Course
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import CellOutcome, Fingerprint, Outcome
from pcacourse.gradebook.reading import load_results
from pcacourse.gradebook.writing import Recorder
from pcacourse.lms.export import GradeExport
from pcacourse.lms.importing import import_download
from pcacourse.lms.summary import describe
from pcacourse.submissions import notes
from pcacourse.submissions.finding import work_digest
from pcacourse.submissions.parsing import parse_timestamp
from pcalab.text import Text
from pcalab.verdict import RIGHT

KYIV = ZoneInfo("Europe/Kyiv")


def lesson(name):
    """A test of 16 points and a written answer of 4, as in the real assignment."""
    cells = [
        answer(f"{name}_answer", f"def {name}():\n", "return 1"),
        asserts("test", f"assert {name}() == 1", points=16),
        graded(markdown("Because."), "essay", grade=True, solution=True, points=4),
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    cells = [cell | {"id": f"{name}{number}"} for number, cell in enumerate(cells)]
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def open_course(root):
    return Course(CourseDirectory(root=str(root), course_id="pca"))


def with_deadline(assignment, deadline):
    path = assignment.course.root / "course.toml"
    path.write_text(re.sub("deadline = .*", f"deadline = {deadline}", path.read_text()))
    return open_course(path.parent).assignment(assignment.name)


def from_moodle(assignment, people, *, worksheet=True, joint="/", zone=None):
    """`worksheet` is True, False, a language, or a file."""
    folder = assignment.course.root.parent
    if worksheet in (True, "en", "uk", "ru"):
        language = "ru" if worksheet is True else worksheet
        worksheet = write_worksheet(folder / "sheet.csv", people, language)
    download = write_download(folder / "moodle.zip", people, joint)
    return import_download(assignment, download, worksheet or None, zone)


def said(summary):
    return "\n".join(describe(summary, verbose=True))


def record_scores(assignment, score=int):
    """Stand in for the kernel: a notebook's points are `score` of its bytes."""
    tests = digests.tests_digest(assignment, load_masters(assignment))
    with open_gradebook(assignment.course) as gradebook:
        recorder = Recorder(gradebook, assignment.name)
        for student in assignment.students():
            folder = assignment.submitted(student)
            fingerprint = Fingerprint(work=work_digest(folder), tests=tests, grader="")
            notebook, stamp = next(folder.glob("*.ipynb"), None), folder / "timestamp.txt"
            if notebook is None:
                recorder.hold(student, fingerprint, notes.fill(notes.NO_NOTEBOOK, files="—"))
                continue
            common = {"notebook": "lesson", "title": Text("Task", "Task", "Task")}
            cells = [
                CellOutcome(
                    cell="test", score=score(notebook.read_bytes()), verdict=RIGHT, **common
                ),
                CellOutcome(cell="essay", score=None, **common),
            ]
            time = parse_timestamp(stamp.read_text()) if stamp.exists() else None
            recorder.record(student, Outcome(fingerprint=fingerprint, cells=cells), time)


def give_mark(assignment, student, score, extra=None):
    with open_gradebook(assignment.course) as gradebook:
        grade = gradebook.find_grade("essay", "lesson", assignment.name, student)
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
        gradebook.db.commit()


def results(assignment):
    return {result.student: result for result in load_results(assignment)}


class _App(LoggingConfigurable):
    def fail(self, message, *values):
        raise CourseError(message % values)


def export(assignment, /, to="filled.csv", worksheet="", unmarked=True, **settings):
    """`nbgrader export`. Returns the file and what was logged."""
    app, log, target = _App(), io.StringIO(), assignment.course.root.parent / to
    app.coursedir, app.log = assignment.course.directory, logging.Logger("export")
    app.log.addHandler(logging.StreamHandler(log))
    settings |= {"to": str(target), "worksheet": str(worksheet), "unmarked": unmarked}
    with open_gradebook(assignment.course) as gradebook:
        GradeExport(parent=app, **{"assignment": [assignment.name]} | settings).export(gradebook)
    return SimpleNamespace(path=target, log=log.getvalue())


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def sent(filled):
    """The grades in a filled worksheet, by the address up to "@" or else by the identifier."""
    headings, *rows = rows_of(filled.path)
    column = headings.index("Grade")
    return {
        row[2].strip().partition("@")[0] if "@" in row[2] else row[0]: float(
            row[column].replace(",", ".")
        )
        for row in rows
        if row[column]
    }


def skipped_by_moodle(path, record_modified):
    """The rows with a grade that Moodle would skip, were every grade record of this age.

    It skips a row if the record is over 60 s newer than "Last modified (grade)", as PHP's
    `strtotime` reads it. That reads ISO times and English names, but not "13:00 PM".
    """
    headings, *rows = rows_of(path)
    grade = headings.index("Grade")
    [modified] = [n for n, h in enumerate(headings) if re.search(r"\((grade|оц.нка)\)", h)]

    def strtotime(text):
        for form in ("%Y-%m-%d %H:%M:%S%z", "%A, %d %B %Y, %I:%M %p", "%A %d %B %Y %I:%M %p"):
            try:
                moment = datetime.strptime(text, form)
            except ValueError:
                continue
            return moment.replace(tzinfo=moment.tzinfo or KYIV)
        return datetime.fromtimestamp(0, KYIV)

    limit = record_modified - timedelta(seconds=60)
    return [row[0] for row in rows if row[grade] and strtotime(row[modified]) < limit]
