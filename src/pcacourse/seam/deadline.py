"""The deadline's one home is course.toml. The gradebook's due date is only a copy of it."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.apps import dbapp
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import parse_utc, temp_attrs

from pcacourse.course.errors import CourseError
from pcacourse.course.settings import EXTENSIONS_FILE, SETTINGS_FILE, read_settings
from pcacourse.gradebook.connection import as_stored
from pcacourse.seam.patching import Function, replaces


def due_date(directory: CourseDirectory, assignment: str) -> datetime | None:
    """The deadline of course.toml, as nbgrader stores it."""
    settings = read_settings(Path(directory.root)).assignments.get(assignment)
    return as_stored(settings.deadline) if settings else None


def require_unmoved(directory: CourseDirectory, assignment: str, wanted: str | None) -> None:
    current = due_date(directory, assignment)
    with suppress(ValueError, OverflowError):
        if parse_utc(wanted) == current:
            return
    raise CourseError(
        f"The due date was not changed. Set it in {Path(directory.root, SETTINGS_FILE)}, in the "
        f"table of {assignment}, like this: deadline = 2027-02-05T23:59:00+02:00. It takes effect "
        f"at once. One student's deadline goes in {EXTENSIONS_FILE}."
    )


@replaces(dbapp.DbAssignmentAddApp, dbapp.DbAssignmentImportApp)
def start(stock: Function, app: Any) -> None:
    class Guarded(Gradebook):
        def update_or_create_assignment(self, name: str, **fields: Any) -> Any:
            if fields.get("duedate"):
                require_unmoved(app.coursedir, name, fields["duedate"])
            fields["duedate"] = due_date(app.coursedir, name)
            return super().update_or_create_assignment(name, **fields)

    try:
        with temp_attrs(dbapp, Gradebook=Guarded):
            stock(app)
    except CourseError as error:
        app.fail("%s", error)
