"""A lesson's visible checks, as recorded from the staff's definitions."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pcalab.answers import AnswerForm
from pcalab.folder import home
from pcalab.observing import observe_named
from pcalab.rubric import Rubric
from pcalab.text import Language, Text
from pcalab.verdict import Verdict

RECORDED = Path(__file__).parent / "recorded"

Check = Rubric | AnswerForm


@dataclass(frozen=True)
class Lesson:
    name: str  # also the notebook's file name, without .ipynb
    language: Language
    checks: dict[str, Check]

    @classmethod
    def load(cls, name: str) -> Self:
        data = json.loads((RECORDED / f"{name}.json").read_bytes())
        checks = [
            AnswerForm(**{**entry, "title": Text(**entry["title"])})
            if "file" in entry
            else Rubric.from_json(entry)
            for entry in data["checks"]
        ]
        return cls(name, data["language"], {check.name: check for check in checks})


def run_check(check: Check, namespace: Mapping[str, Any]) -> Verdict:
    """Judge the notebook's function, or the answer file beside it, as they are now."""
    if isinstance(check, AnswerForm):
        path = home() / check.file
        return check.judge(path.read_bytes() if path.is_file() else None)
    return check.judge(observe_named(namespace, check.function, check.probe, check.inputs))
