"""Digests of what a grade depends on, so that only what has changed is graded again."""

import hashlib
import json
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import pcacourse
import pcalab
from pcacourse.course import Assignment
from pcacourse.grading.folders import handed_in, within_limits
from pcacourse.release.master import Master

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "matplotlib", "ipython")
STAFF = Path(pcacourse.__file__).parent


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="replace")
        whole.update(b"%d:" % len(data))
        whole.update(data)
    return whole.hexdigest()[:32]


def work_digest(folder: Path) -> str:
    try:
        files = handed_in(folder)
        if not within_limits(files):
            return "too large"
        return digest(part for name, path in files.items() for part in (name, path.read_bytes()))
    except OSError:
        return "unreadable"


def tests_digest(assignment: Assignment, masters: list[Master]) -> str:
    parts: list[bytes | str] = [assignment.settings.language]
    for master in masters:
        parts += [master.name, json.dumps(master.solved["cells"], sort_keys=True)]
    for name, path in assignment.data_files().items():
        parts += [name, path.read_bytes()]
    if any("pcalab" in cell["source"] for master in masters for cell in master.solved["cells"]):
        parts += [str(assignment.course.settings.seed), _code(STAFF / "tasks"), _student_code()]
    return digest(parts)


def grader_digest(limits: object) -> str:
    return digest([repr(limits), _code(STAFF / "grading"), runner_digest()])


def runner_digest() -> str:
    """What must be the same wherever a job runs."""
    versions = [str(sys.version_info[:2]), *map(version, LIBRARIES)]
    return digest([*versions, _code(STAFF / "running"), _student_code()])


def _student_code() -> str:
    return _code(Path(pcalab.__file__).parent)


def _code(folder: Path) -> str:
    return digest(path.read_bytes() for path in sorted(folder.rglob("*.py")))
