"""Spare work whose inputs have not changed: a submission's grading, and the control runs."""

import json
from pathlib import Path
from typing import Any

from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.outcomes import Fingerprint, Outcome
from pcacourse.submissions.finding import is_usable_id, work_digest

STAMP = ".graded"  # in each folder of autograded/: what its files were made from


def stamp(fingerprint: Fingerprint) -> bytes:
    return fingerprint.model_dump_json().encode()


def find_pending(
    assignment: Assignment, recorded: dict[str, Outcome], tests: str, grader: str
) -> dict[str, Fingerprint]:
    pending = {}
    for student in filter(assignment.selects, assignment.students()):
        if not is_usable_id(student):
            continue  # `misfiled` reports it as held
        now = Fingerprint(
            work=work_digest(assignment.submitted(student)), tests=tests, grader=grader
        )
        outcome, path = recorded.get(student), assignment.autograded(student) / STAMP
        is_recorded = outcome is not None and outcome.fingerprint == now
        is_held = outcome is not None and outcome.held is not None
        if not (is_recorded and (is_held or (path.is_file() and path.read_bytes() == stamp(now)))):
            pending[student] = now
    return pending


def recall(path: Path, version: str) -> Any:
    """What `remember` stored for this version, or None."""
    try:
        return json.loads(path.read_bytes())[version]
    except (OSError, ValueError, KeyError):
        return None


def remember(path: Path, version: str, value: Any) -> None:
    write_atomically(path, json.dumps({version: value}).encode())
