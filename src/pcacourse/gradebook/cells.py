"""Keep the gradebook's list of cells in step with the source, also after grading has begun."""

import json
from typing import Any

from nbgrader import api, utils

from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master
from pcacourse.course.notebooks import grade_id, points
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import as_stored

KINDS = {
    api.GradeCell: utils.is_grade,
    api.SolutionCell: utils.is_solution,
    api.TaskCell: utils.is_task,
}


def register(gradebook: api.Gradebook, assignment: Assignment, masters: list[Master]) -> None:
    """Enter the assignment and its cells, in one transaction. Manual marks are kept."""
    db = gradebook.db
    entry = db.query(api.Assignment).filter_by(name=assignment.name).one_or_none()
    if entry is None:
        db.add(entry := api.Assignment(assignment.name, course_id=gradebook.course_id))
    entry.duedate = as_stored(assignment.settings.deadline)  # a copy, for nbgrader's own commands
    existing = {notebook.name: notebook for notebook in entry.notebooks}
    for master in masters:
        notebook = existing.pop(master.name, None)
        if notebook is None:
            db.add(notebook := api.Notebook(name=master.name, assignment=entry))
        notebook.kernelspec = json.dumps(master.released["metadata"].get("kernelspec", {}))
        _update_cells(db, notebook, master)
    for notebook in existing.values():
        for cell in (*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells):
            _remove(db, cell)
        for row in (*notebook.source_cells, *notebook.submissions, notebook):
            db.delete(row)
    db.commit()


def add_rows(db: Any, submitted: api.SubmittedNotebook, cell: api.BaseCell) -> None:
    """Give a submitted notebook the grade and comment rows that this cell calls for."""
    if not isinstance(cell, api.SolutionCell):
        db.add(api.Grade(cell_id=cell.id, notebook=submitted))
    if not isinstance(cell, api.GradeCell):
        db.add(api.Comment(cell_id=cell.id, notebook=submitted))


def _update_cells(db: Any, notebook: api.Notebook, master: Master) -> None:
    cells = {grade_id(cell): cell for cell in master.tested["cells"] if grade_id(cell)}
    stored = {
        (type(row), row.name): row
        for row in (*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells)
    }
    sources = {row.name: row for row in notebook.source_cells}
    for name, cell in cells.items():
        for kind in (kind for kind, applies in KINDS.items() if applies(cell)):
            row = stored.pop((kind, name), None)
            is_new = row is None
            if row is None:
                db.add(row := kind(id=api.new_uuid(), name=name, notebook=notebook))
            if kind is not api.SolutionCell:
                if not is_new and row.max_score != points(cell):
                    _flag_marks(db, row)
                row.max_score, row.cell_type = points(cell), cell["cell_type"]
            for submitted in notebook.submissions if is_new else ():
                add_rows(db, submitted, row)
        if cell["cell_type"] != "raw":  # nbgrader's table has no such type
            source = sources.pop(name, None) or api.SourceCell(name=name, notebook=notebook)
            source.cell_type, source.source = cell["cell_type"], cell["source"]
            source.locked = utils.is_locked(cell)
            source.checksum = cell["metadata"]["nbgrader"].get("checksum")
            db.add(source)
    for row in stored.values():
        _remove(db, row)
    for row in sources.values():
        db.delete(row)


def _flag_marks(db: Any, cell: api.BaseCell) -> None:
    """Ask for a review of the cell's manual marks, which were given out of other points."""
    marked = (
        db.query(api.Grade).filter_by(cell_id=cell.id).filter(api.Grade.manual_score.isnot(None))
    )
    marked.update({"needs_manual_grade": True})


def _remove(db: Any, cell: api.BaseCell) -> None:
    grades = db.query(api.Grade).filter_by(cell_id=cell.id).all()
    comments = db.query(api.Comment).filter_by(cell_id=cell.id).all()
    marked = [grade for grade in grades if grade.manual_score is not None or grade.extra_credit]
    marked += [comment for comment in comments if comment.manual_comment]
    if marked:
        students = sorted({row.student.id for row in marked})
        raise CourseError(
            f"The cell {cell.name!r} of {cell.notebook.name}.ipynb is gone from the source, but it "
            f"has manual marks or comments ({', '.join(students[:10])}). Restore the cell with its "
            "grade_id (its points may be 0), or first clear those in the formgrader."
        )
    for row in (*grades, *comments, cell):
        db.delete(row)
