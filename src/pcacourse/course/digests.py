"""Digests of content and of code."""

import hashlib
import json
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pcalab
from pcacourse.course.catalogues import find_catalogues
from pcacourse.course.master import Master
from pcacourse.course.paths import Assignment

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "matplotlib", "ipython")
UNREAD = ("__pycache__", "bank")  # in a folder of tasks, these play no part in a grade
STAFF_CODE, STUDENT_CODE = Path(__file__).parent.parent, Path(pcalab.__file__).parent


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="replace")
        whole.update(b"%d:" % len(data))
        whole.update(data)
    return whole.hexdigest()[:32]


def code_digest(*folders: Path) -> str:
    return digest(path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))


@cache
def grader_digest() -> str:
    """Both packages, Python and the numerical libraries: the same wherever a job runs."""
    versions = [str(sys.version_info[:2]), *map(version, LIBRARIES)]
    return digest([*versions, code_digest(STAFF_CODE, STUDENT_CODE)])


def tests_digest(assignment: Assignment, masters: list[Master]) -> str:
    """The source notebooks, their data and their tasks."""
    parts: list[bytes | str] = [assignment.settings.language]
    for master in masters:
        parts += [master.name, json.dumps(master.solved["cells"], sort_keys=True)]
    for name, path in assignment.data_files().items():
        parts += [name, path.read_bytes()]
    parts += [catalogue.path.read_bytes() for catalogue in find_catalogues(assignment.source)]
    if assignment.has_tasks:
        parts += [str(assignment.course.settings.seed), tasks_digest(assignment.tasks)]
    return digest(parts)


def tasks_digest(folder: Path) -> str:
    """All code in `tasks/`, which a task may import, and the tables that it may read."""
    tables = (
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(p[0] == "." or p in UNREAD for p in path.relative_to(folder).parts)
    )
    return digest([code_digest(folder.parent), *(path.read_bytes() for path in tables)])
