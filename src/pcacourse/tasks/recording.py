"""Record the visible checks for pcalab: outputs on public inputs, and no code.

Run as `python -m pcacourse.tasks.recording [LESSON ...]`; `make release` does.
"""

import json
import sys
from dataclasses import asdict
from importlib import import_module

from pcacourse.tasks.catalogue import lesson_names, lesson_tasks
from pcacourse.tasks.model import Exercise
from pcalab.lesson import RECORDED
from pcalab.values import Plain


def recording(lesson: str) -> dict[str, Plain]:
    checks = [
        asdict(task.rubric() if isinstance(task, Exercise) else task.form)
        for task in lesson_tasks(lesson).values()
    ]
    language = import_module(f"pcacourse.tasks.{lesson}").LANGUAGE
    return {"language": language, "checks": [_rounded(check) for check in checks]}


def record(lesson: str) -> None:
    data = recording(lesson)
    checks = ",\n".join(json.dumps(check, ensure_ascii=False) for check in data["checks"])
    text = f'{{"language": "{data["language"]}", "checks": [\n{checks}\n]}}\n'
    (RECORDED / f"{lesson}.json").write_text(text, encoding="utf-8", newline="\n")


def _rounded(value: Plain) -> Plain:
    """Without the last digits, which differ from one processor to the next."""
    if isinstance(value, float):
        return float(f"{round(value, 11):.9g}") + 0.0
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return value


if __name__ == "__main__":
    for name in sys.argv[1:] or lesson_names():
        record(name)
