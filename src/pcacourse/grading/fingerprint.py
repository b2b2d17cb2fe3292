"""Digests of what a grade depends on, so that only what has changed is graded again."""

import json
from pathlib import Path

from pcacourse.course import Assignment
from pcacourse.digests import STAFF_CODE, STUDENT_CODE, code_digest, digest, runner_digest
from pcacourse.grading.folders import handed_in, within_limits
from pcacourse.release.master import Master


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
        parts += [
            str(assignment.course.settings.seed),
            code_digest(STAFF_CODE / "tasks", STUDENT_CODE),
        ]
    return digest(parts)


def grader_digest(limits: object) -> str:
    return digest([repr(limits), code_digest(STAFF_CODE / "grading"), runner_digest()])
