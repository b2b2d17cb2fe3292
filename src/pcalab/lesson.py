"""A lesson's visible checks, and all else that the release says about it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from pcalab.answers import AnswerForm
from pcalab.folder import home
from pcalab.observing import observe_named
from pcalab.questions import Question
from pcalab.rubric import Rubric
from pcalab.text import Language
from pcalab.verdict import Verdict

Check = Rubric | AnswerForm
# The grader puts back a "test" and a "fixed" cell, and takes the others as the student left them.
Role = Literal["answer", "written", "test", "fixed", "free"]


@dataclass(frozen=True)
class ReleasedCell:
    """A code cell or a written answer, as it was handed out."""

    id: str
    grade_id: str | None
    role: Role
    source: str
    checks: list[str]  # that it calls
    points: float


@dataclass(frozen=True)
class Lesson:
    name: str  # as given to `start`
    assignment: str
    language: Language
    data: list[str]  # the only files that lie beside the notebook at grading
    cell_seconds: float
    packages: dict[str, str]  # the grader's versions
    terms: dict[str, str]  # what this edition calls the columns and values of the data
    modules: list[str]  # the top-level modules that the grader can import
    cells: list[ReleasedCell]
    questions: dict[str, Question]
    checks: dict[str, Check]

    @classmethod
    def load(cls, name: str, folder: Path | None = None) -> Self:
        data = json.loads(((folder or released_folder(name)) / file_name(name)).read_bytes())
        checks = [
            AnswerForm.from_json(entry) if "file" in entry else Rubric.from_json(entry)
            for entry in data["checks"]
        ]
        data["questions"] = {q["name"]: Question.from_json(q) for q in data["questions"]}
        data["cells"] = [ReleasedCell(**cell) for cell in data["cells"]]
        return cls(name, **data | {"checks": {check.name: check for check in checks}})

    @property
    def functions(self) -> dict[str, Rubric]:
        """The checks of the functions that the student writes, by the function's name."""
        return {c.function: c for c in self.checks.values() if isinstance(c, Rubric)}

    def is_optional(self, check: str) -> bool:
        return not any(cell.points for cell in self.cells if check in cell.checks)

    def is_given(self, source: str) -> bool:
        """Whether this is one of the lesson's own cells, unchanged."""
        return any(c.role != "answer" and c.source.strip() == source.strip() for c in self.cells)


def file_name(lesson: str) -> str:
    return f"{lesson}.checks.json"


def released_folder(lesson: str) -> Path:
    """Where the lesson's file lies: beside the notebook or, for a source one, in its release."""
    release = home().parent.parent / "release" / home().name
    return release if release.is_dir() and not (home() / file_name(lesson)).exists() else home()


def run_check(check: Check, namespace: Mapping[str, Any], method: Verdict | None = None) -> Verdict:
    """Judge the notebook's function, or the answer file beside it, as they are now.

    For a file, `method` is the verdict on the function that gives its answer.
    """
    if isinstance(check, AnswerForm):
        path = home() / check.file
        return check.check(path.read_bytes() if path.is_file() else None, namespace, method)
    return check.judge(observe_named(namespace, check.function, check.probe, check.inputs))
