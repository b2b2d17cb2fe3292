"""Let paths and names hold any character. nbgrader puts them into URLs and patterns unescaped."""

import glob
from pathlib import Path
from types import SimpleNamespace

from nbgrader import dbutil
from nbgrader.apps import api, validateapp
from nbgrader.converters import base
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import collect, fetch_feedback
from nbgrader.exchange.default import list as listing

from pcacourse.gradebook.connection import sqlite_url
from pcacourse.seam.patching import Function, replaces


def _glob(pattern: str) -> list[str]:
    """`[` is taken as a part of a name, and as a set of characters only if no name has it."""
    return glob.glob(pattern.replace("[", "[[]")) or glob.glob(pattern)  # noqa: PTH207


for module in (api, validateapp, base, collect, fetch_feedback, listing):
    module.glob = SimpleNamespace(glob=_glob)


def _default_url(directory: CourseDirectory) -> str:
    return sqlite_url(Path(directory.root, "gradebook.db"))


CourseDirectory._db_url_default = _default_url


@replaces(dbutil)
def write_alembic_ini(stock: Function, alembic_ini: str, db_url: str) -> None:
    stock(alembic_ini, db_url.replace("%", "%%"))  # as an INI file wants it
