"""Write what pcalab needs to know of a notebook: outputs on open inputs, and no code or key."""

import json
import re
import site
import sys
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pcacourse.course.digests import LIBRARIES
from pcacourse.course.editions import translate_terms
from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master
from pcacourse.course.notebooks import (
    Cell,
    grade_id,
    has_points,
    is_answer,
    is_fixed,
    is_test,
    points,
)
from pcacourse.course.paths import Assignment
from pcacourse.course.testcells import named_tasks, read_tests
from pcacourse.tasks.loading import load_modules, load_tasks
from pcacourse.tasks.model import Exercise, Task
from pcalab.lesson import ReleasedCell, Role, file_name
from pcalab.values import Plain

_START = re.compile(r"""^(?:pcalab\.)?start\(["']([\w -]+)["']\)""", re.MULTILINE)


def lesson_file(assignment: Assignment, master: Master) -> dict[str, bytes]:
    """The file by its name; nothing for an assignment without tasks."""
    tasks = notebook_tasks(assignment, master).values()
    if not assignment.has_tasks:
        return {}
    questions = load_modules(assignment.tasks).get("questions")
    lesson = {
        "assignment": assignment.name,
        "language": assignment.settings.language,
        "data": list(assignment.data_files()),
        "cell_seconds": assignment.course.cell_seconds,
        "packages": {name: version(name) for name in LIBRARIES},
        "terms": assignment.terms,
        "modules": [*_importable(), *_own_modules(assignment)],
        "cells": [asdict(cell) for cell in _cells(master)],
        "questions": translate_terms(
            [asdict(question) for question in getattr(questions, "QUESTIONS", ())], assignment
        ),
        "checks": translate_terms(
            [asdict(t.rubric() if isinstance(t, Exercise) else t.form) for t in tasks], assignment
        ),
    }
    code = "\n".join(c["source"] for c in master.released["cells"] if c["cell_type"] == "code")
    name = started[1] if (started := _START.search(code)) else master.name
    return {file_name(name): (json.dumps(_rounded(lesson), ensure_ascii=False) + "\n").encode()}


def notebook_tasks(assignment: Assignment, master: Master) -> dict[str, Task]:
    """The tasks that the notebook really has, in its order."""
    named, tasks = named_tasks(master), load_tasks(assignment.tasks)
    for name, cell in named.items():
        if name not in tasks:
            raise CourseError(
                f"The cell {cell} of {master.name}.ipynb names the task {name!r}, which is not in "
                f"{assignment.tasks}. There are: {', '.join(tasks) or 'none'}."
            )
    return {name: tasks[name] for name in named}


def _cells(master: Master) -> list[ReleasedCell]:
    tasks = {index: test.tasks for index, test in read_tests(master).items()}
    return [
        ReleasedCell(
            cell["id"],
            grade_id(cell),
            _role(cell),
            cell["source"],
            tasks.get(index, []),
            points(cell) if has_points(cell) else 0,
        )
        for index, cell in enumerate(master.released["cells"])
        if cell["cell_type"] == "code" or is_answer(cell)
    ]


def _role(cell: Cell) -> Role:
    if is_answer(cell):
        return "answer" if cell["cell_type"] == "code" else "written"
    return "test" if is_test(cell) else "fixed" if is_fixed(cell) else "free"


@cache
def _importable() -> list[str]:
    """The top-level modules of this Python. `pkgutil` would miss `mpl_toolkits` and its like."""
    installed = (sys.prefix, sys.base_prefix, site.getusersitepackages())
    folders = [Path(entry) for entry in sys.path if entry.startswith(installed)]
    entries = (entry for folder in folders for entry in folder.glob("*"))
    names = {
        entry.name.partition(".")[0]
        for entry in entries
        if entry.suffix in ("", ".py", ".so", ".pyd")
    }
    names |= {*sys.builtin_module_names, "pcalab", "google"}  # the grader stands in for Colab
    names.discard("pcacourse")  # hidden from students' code
    return sorted(name for name in names if name.isidentifier() and not name.startswith("_"))


def _own_modules(assignment: Assignment) -> list[str]:
    files = (Path(name) for name in assignment.data_files() if name.endswith(".py"))
    return sorted({file.parts[0].removesuffix(".py") for file in files})


def _rounded(value: Plain) -> Plain:
    """Without the last digits, which differ from one processor to the next."""
    if isinstance(value, float):
        return float(f"{round(value, 11):.9g}") + 0.0
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return value
