"""The formgrader's lists show the scores and states that status, feedback and the export show.

nbgrader adds up its table of grades, which knows nothing of lateness, holds or newer work. Each
row here gets its numbers from `load_results`, and under "remarks" what formgrader.js adds to it.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from nbgrader import api as tables
from nbgrader.apps.api import NbGraderAPI
from nbgrader.utils import as_timezone

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Course
from pcacourse.gradebook.connection import as_stored
from pcacourse.gradebook.results import Result, Status
from pcacourse.seam.deadline import due_date
from pcacourse.seam.patching import Function, replaces
from pcacourse.submissions.notes import Held
from pcacourse.submissions.parsing import parse_timestamp

Row = dict[str, Any]
Kinds = dict[tuple[str, str], str]  # (notebook, cell) -> one of KINDS
KINDS = ("code", "written", "task")


def results_of(api: NbGraderAPI, name: str, only: str | None = None) -> dict[str, Result]:
    from pcacourse.gradebook.reading import load_results  # every nbgrader command loads this module

    course = Course(api.coursedir, api.config)
    if name not in course.assignment_names():  # a folder that has no notebook yet
        return {}
    return {result.student: result for result in load_results(course.assignment(name), only)}


@replaces(NbGraderAPI)
def get_submitted_students(stock: Function, self: NbGraderAPI, assignment_id: str) -> set[str]:
    """nbgrader would take the assignment's name for a regular expression."""
    everyone: set[str] = stock(self, "*")
    if assignment_id == "*":
        return everyone
    return {student for student in everyone if _submitted(self, assignment_id, student).is_dir()}


@replaces(NbGraderAPI)
def get_submitted_timestamp(
    _: Function, self: NbGraderAPI, assignment_id: str, student_id: str
) -> datetime | None:
    """None also if the file holds no time. Grading then holds the work, and says why."""
    with suppress(OSError, Held):
        path = _submitted(self, assignment_id, student_id) / "timestamp.txt"
        return as_stored(parse_timestamp(path.read_text("utf-8-sig", "replace").strip()))
    return None


@replaces(NbGraderAPI)
def get_assignment(
    stock: Function, self: NbGraderAPI, assignment_id: str, released: Any = None
) -> Row | None:
    if (row := stock(self, assignment_id, released)) is None:
        return None
    due = due_date(self.coursedir, assignment_id)
    local = due and as_timezone(due, self.timezone).replace(tzinfo=None).isoformat()
    row |= _time(self, "duedate", due) | {"duedate_notimezone": local}
    try:
        results = results_of(self, assignment_id).values()
    except CourseError as error:
        return {**row, "average_score": None, **_problem(error)}
    handed_in = sum(result.status is not Status.MISSING for result in results)
    return {**row, **_averages(results, _kinds(self, assignment_id)), "num_submissions": handed_in}


@replaces(NbGraderAPI)
def get_notebooks(stock: Function, self: NbGraderAPI, assignment_id: str) -> list[Row]:
    results, kinds = results_of(self, assignment_id).values(), _kinds(self, assignment_id)
    return [row | _averages(results, kinds, row["name"]) for row in stock(self, assignment_id)]


@replaces(NbGraderAPI)
def get_submissions(_: Function, self: NbGraderAPI, assignment_id: str) -> list[Row]:
    results = results_of(self, assignment_id).values()
    handed_in = [r for r in results if r.status is not Status.MISSING or r.notes]
    return _submissions(self, assignment_id, handed_in)


@replaces(NbGraderAPI)
def get_submission(_: Function, self: NbGraderAPI, assignment_id: str, student_id: str) -> Row:
    absent = Result(assignment_id, student_id, None, None, None, Status.MISSING, 0)
    try:
        result, problem = results_of(self, assignment_id, student_id).get(student_id, absent), {}
    except CourseError as error:
        submitted = _submitted(self, assignment_id, student_id).is_dir()
        result, problem = absent, _problem(error) | {"submitted": submitted}
    details = [[mark.notebook, mark.cell, mark.detail] for mark in result.marks if mark.detail]
    return _submissions(self, assignment_id, [result])[0] | problem | {"details": details}


@replaces(NbGraderAPI)
def get_notebook_submissions(
    stock: Function, self: NbGraderAPI, assignment_id: str, notebook_id: str
) -> list[Row]:
    results, kinds = results_of(self, assignment_id), _kinds(self, assignment_id)
    rows = stock(self, assignment_id, notebook_id)
    return [row | _standing(results[row["student"]], kinds, notebook_id) for row in rows]


@replaces(NbGraderAPI)
def get_student_notebook_submissions(
    stock: Function, self: NbGraderAPI, student_id: str, assignment_id: str
) -> list[Row]:
    results, kinds = results_of(self, assignment_id, student_id), _kinds(self, assignment_id)
    rows = stock(self, student_id, assignment_id)
    return [row | _standing(results[student_id], kinds, row["name"]) for row in rows]


@replaces(NbGraderAPI)
def get_students(stock: Function, self: NbGraderAPI) -> list[Row]:
    return _with_totals(self, stock(self))


@replaces(NbGraderAPI)
def get_student(
    stock: Function, self: NbGraderAPI, student_id: str, submitted: Any = None
) -> Row | None:
    row = stock(self, student_id, submitted)
    return _with_totals(self, [row], student_id)[0] if row else None


def _with_totals(api: NbGraderAPI, students: list[Row], only: str | None = None) -> list[Row]:
    totals: dict[str, float] = {}
    left_out = []
    for name in sorted(api.get_source_assignments()):
        try:
            for student, result in results_of(api, name, only).items():
                totals[student] = totals.get(student, 0.0) + (result.score or 0.0)
        except CourseError:
            left_out.append(name)
    remarks = {"remarks": {"labels": [], "notes": [f"Without {', '.join(left_out)}."]}}
    extra = remarks if left_out else {}
    return [row | {"score": totals.get(row["id"], 0.0)} | extra for row in students]


def _submissions(api: NbGraderAPI, name: str, results: list[Result]) -> list[Row]:
    handed, kinds = tables.SubmittedAssignment, _kinds(api, name)
    with api.gradebook as gradebook:
        query = gradebook.db.query(handed.student_id, handed.id)
        ids = dict(query.filter(handed.assignment.has(name=name)).all())
    rows = []
    for result in results:
        student = result.student
        moment = as_stored(result.timestamp) or api.get_submitted_timestamp(name, student)
        row = {
            "id": ids.get(student),
            "name": name,
            "student": student,
            "first_name": result.first_name,
            "last_name": result.last_name,
            "submitted": result.status is not Status.MISSING,
            "autograded": result.score is not None or result.to_mark_by_hand,
        }
        rows.append(row | _time(api, "timestamp", moment) | _standing(result, kinds))
    return rows


def _standing(result: Result, kinds: Kinds, notebook: str | None = None) -> Row:
    """The scores and remarks, for the whole assignment or for one of its notebooks."""
    marks = [mark for mark in result.marks if notebook in (None, mark.notebook)]
    penalty = sum(cost for name, cost in result.penalties.items() if notebook in (None, name))
    earned, has_score = sum(mark.score or 0.0 for mark in marks), result.score is not None
    row: Row = {
        # Rounded here as in the feedback: the page's script would round a half the other way.
        "score": round(round(earned - penalty, 4), 2) if has_score else None,
        "max_score": sum(mark.points for mark in marks) if notebook else result.max_score,
        "needs_manual_grade": result.to_mark_by_hand or any(mark.needs_review for mark in marks),
    }
    for kind in KINDS:
        own = [mark for mark in marks if kinds.get((mark.notebook, mark.cell)) == kind]
        row[f"{kind}_score"] = sum(mark.score or 0.0 for mark in own) if has_score else None
        row[f"max_{kind}_score"] = sum(mark.points for mark in own)
    labels, notes = [], [note.text.en for note in result.notes]
    if result.held:
        labels.append("held")
    elif result.has_note("stale"):
        labels.append("out of date")
    elif result.has_note("withdrawn"):
        labels.append("withdrawn")
    if result.is_late:
        labels.append("late")
    if penalty:
        notes.insert(0, f"Earned {round(earned, 2):g}, less {round(penalty, 2):g} for lateness.")
    return row | {"remarks": {"labels": labels, "notes": notes}}


def _averages(results: Iterable[Result], kinds: Kinds, notebook: str | None = None) -> Row:
    """Among those who have a score."""
    rows = [_standing(result, kinds, notebook) for result in results if result.score is not None]
    columns = ("score", *(f"{kind}_score" for kind in KINDS))
    averages = {f"average_{c}": round(fmean([row[c] for row in rows] or [0]), 2) for c in columns}
    return averages | {f"max_{c}": row[f"max_{c}"] for c in columns for row in rows[:1]}


def _kinds(api: NbGraderAPI, name: str) -> Kinds:
    kinds = {}
    with api.gradebook as gradebook, suppress(tables.MissingEntry):
        for notebook in gradebook.find_assignment(name).notebooks:
            for cell in notebook.grade_cells:
                kinds[notebook.name, cell.name] = "code" if cell.cell_type == "code" else "written"
            kinds |= {(notebook.name, cell.name): "task" for cell in notebook.task_cells}
    return kinds


def _problem(error: CourseError) -> Row:
    return {"remarks": {"labels": ["cannot be read"], "notes": [str(error)]}}


def _time(api: NbGraderAPI, key: str, moment: datetime | None) -> Row:
    shown = moment and as_timezone(moment, api.timezone).strftime(api.timestamp_format)
    return {key: moment and moment.isoformat(), f"display_{key}": shown}


def _submitted(api: NbGraderAPI, assignment: str, student: str) -> Path:
    return Path(api.coursedir.format_path(api.coursedir.submitted_directory, student, assignment))
