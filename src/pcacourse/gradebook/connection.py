"""Open the gradebook."""

import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from nbgrader.api import Base, Gradebook, InvalidEntry
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import Engine, create_engine, inspect, make_url, text
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import scoped_session, sessionmaker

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
    """For writing. The gradebook is created if the course has none."""
    url, course_id = gradebook_url(course.directory), course.directory.course_id or "default_course"
    find_own_scripts()
    with _plain_errors():
        _create_whole(url, course_id)
        with Gradebook(url, course_id) as gradebook:
            OUTCOMES.create(gradebook.engine, checkfirst=True)
            if gradebook.engine.name == "sqlite":
                for table, column in INDEXED:
                    index = f"pca_{table}_{column} ON {table} ({column})"
                    gradebook.db.execute(text(f"CREATE INDEX IF NOT EXISTS {index}"))
                gradebook.db.commit()
            yield gradebook


@contextmanager
def read_gradebook(course: Course) -> Iterator[Gradebook]:
    """For reading: nothing is written or created. A course with no gradebook gets an empty one."""
    url = gradebook_url(course.directory)
    with _plain_errors():
        engine = create_engine("sqlite://" if _missing_file(url) else url)
        if not inspect(engine).has_table("assignment"):
            engine.dispose()
            Base.metadata.create_all(engine := create_engine("sqlite://"))
        with _Reader(engine) as gradebook:
            yield gradebook


class _Reader(Gradebook):
    """nbgrader's own constructor creates tables and enters the course."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.db = engine, scoped_session(sessionmaker(engine))


def gradebook_url(directory: CourseDirectory) -> str:
    """The course's `db_url`. nbgrader's default holds the path unescaped, so it is made anew."""
    path = Path(directory.root, "gradebook.db")
    return sqlite_url(path) if directory.db_url == f"sqlite:///{path}" else directory.db_url


def sqlite_url(path: Path) -> str:
    """Only what SQLAlchemy would misread is escaped, as nbgrader also takes this for a path."""
    return f"sqlite:///{path}".replace("%", "%25").replace("?", "%3F")


def as_stored(moment: datetime | None) -> datetime | None:
    """nbgrader stores times in UTC, without a zone."""
    return moment and moment.astimezone(UTC).replace(tzinfo=None)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, InvalidEntry) as error:
        cause = str(getattr(error, "orig", error))
        advice = "Close the program that holds it" if "locked" in cause else "Put this right"
        raise CourseError(
            f"The gradebook cannot be used: {cause}. What was recorded is safe. "
            f"{advice}, then run the command again."
        ) from None


def _missing_file(url: str) -> Path | None:
    """The SQLite file that the URL names, if there is none yet."""
    address = make_url(url)
    if address.drivername != "sqlite" or not address.database or Path(address.database).exists():
        return None
    return Path(address.database)


def _create_whole(url: str, course_id: str) -> None:
    """nbgrader creates a gradebook in many steps; one cut short would lack its version."""
    if path := _missing_file(url):
        draft = Path(f"{path}.new")
        for leftover in (draft, Path(f"{draft}-journal")):
            leftover.unlink(missing_ok=True)
        Gradebook(sqlite_url(draft), course_id).close()
        draft.replace(path)


def find_own_scripts() -> None:
    """nbgrader makes a gradebook with `alembic`, which PATH lacks unless .venv is activated."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])
