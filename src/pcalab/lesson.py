"""A lesson's visible checks, and all else that the release says about it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pcalab.answers import AnswerForm
from pcalab.folder import home
from pcalab.observing import observe_named
from pcalab.questions import Question
from pcalab.rubric import Rubric
from pcalab.text import Language, Text
from pcalab.verdict import Verdict

Check = Rubric | AnswerForm


@dataclass(frozen=True)
class Lesson:
    name: str  # as given to `start`
    assignment: str
    language: Language
    data: list[str]  # the only files that lie beside the notebook at grading
    cell_seconds: float
    packages: dict[str, str]  # the grader's versions
    questions: dict[str, Question]
    checks: dict[str, Check]

    @classmethod
    def load(cls, name: str, folder: Path | None = None) -> Self:
        data = json.loads(((folder or released_folder(name)) / file_name(name)).read_bytes())
        checks = [
            AnswerForm(**{**entry, "title": Text(**entry["title"])})
            if "file" in entry
            else Rubric.from_json(entry)
            for entry in data["checks"]
        ]
        data["questions"] = {q["name"]: Question.from_json(q) for q in data["questions"]}
        return cls(name, **data | {"checks": {check.name: check for check in checks}})


def file_name(lesson: str) -> str:
    return f"{lesson}.checks.json"


def released_folder(lesson: str) -> Path:
    """Where the lesson's file lies: beside the notebook or, for a source one, in its release."""
    release = home().parent.parent / "release" / home().name
    return release if release.is_dir() and not (home() / file_name(lesson)).exists() else home()


def run_check(check: Check, namespace: Mapping[str, Any]) -> Verdict:
    """Judge the notebook's function, or the answer file beside it, as they are now."""
    if isinstance(check, AnswerForm):
        path = home() / check.file
        return check.judge(path.read_bytes() if path.is_file() else None)
    return check.judge(observe_named(namespace, check.function, check.probe, check.inputs))
