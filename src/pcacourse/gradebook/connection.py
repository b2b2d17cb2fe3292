"""Open the gradebook."""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbgrader.api import Gradebook, InvalidEntry
from sqlalchemy import make_url, text
from sqlalchemy.exc import DatabaseError

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Course
from pcacourse.gradebook.outcomes import OUTCOMES

# nbgrader indexes none of these, so its pages slow down with the square of the class size.
INDEXED = (
    ("grade", "notebook_id"),
    ("comment", "notebook_id"),
    ("submitted_notebook", "assignment_id"),
    ("submitted_assignment", "student_id"),
)


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    url, course_id = course.directory.db_url, course.directory.course_id or "default_course"
    find_own_scripts()
    try:
        _create_whole(url, course_id)
        with Gradebook(url, course_id) as gradebook:
            OUTCOMES.create(gradebook.engine, checkfirst=True)
            if gradebook.engine.name == "sqlite":
                for table, column in INDEXED:
                    index = f"pca_{table}_{column} ON {table} ({column})"
                    gradebook.db.execute(text(f"CREATE INDEX IF NOT EXISTS {index}"))
                gradebook.db.commit()
            yield gradebook
    except (DatabaseError, InvalidEntry) as error:
        cause = str(getattr(error, "orig", error))
        advice = "Close the program that holds it" if "locked" in cause else "Put this right"
        raise CourseError(
            f"The gradebook cannot be used: {cause}. What was recorded is safe. "
            f"{advice}, then run the command again."
        ) from None


def _create_whole(url: str, course_id: str) -> None:
    """nbgrader creates a gradebook in many steps; one cut short would lack its version."""
    address = make_url(url)
    if address.drivername != "sqlite" or not address.database or Path(address.database).exists():
        return
    draft = Path(f"{address.database}.new")
    for leftover in (draft, Path(f"{draft}-journal")):
        leftover.unlink(missing_ok=True)
    Gradebook(f"sqlite:///{draft}", course_id).close()
    draft.replace(address.database)


def find_own_scripts() -> None:
    """nbgrader makes a gradebook with `alembic`, which PATH lacks unless .venv is activated."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])
