"""An instructor's notebook, with the versions that nbgrader's preprocessors derive from it."""

import copy
import json
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4.rwbase import rejoin_lines, strip_transient
from nbgrader import preprocessors
from nbgrader.nbgraderformat import (
    MetadataValidator,
    SchemaTooNewError,
    SchemaTooOldError,
    ValidationError,
)

from pcacourse.course.editions import translate_notebook
from pcacourse.course.errors import CourseError
from pcacourse.course.markers import marker_problem
from pcacourse.course.notebooks import Cell, Notebook, grade_id, is_answer, is_test
from pcacourse.course.paths import Assignment
from pcacourse.course.points import correct_points
from pcalab.text import Language, Text

CODE_STUB = Text("# YOUR CODE HERE", "# ТВІЙ КОД", "# ВАШ КОД")
TEXT_STUB = Text("YOUR ANSWER HERE", "ТВОЯ ВІДПОВІДЬ", "ВАШ ОТВЕТ")


@dataclass(frozen=True)
class Master:
    """Three versions of one notebook. Their cells correspond one to one."""

    name: str
    solved: Notebook  # as authored, without outputs
    tested: Notebook  # stubs for solutions, hidden tests still in
    released: Notebook
    has_tasks: bool  # whether `check` and `judge` in it are pcalab's and ours
    language: Language
    faults: list[str]  # these stop a release, but not the grading of work on an earlier one


def load_masters(assignment: Assignment) -> list[Master]:
    return [_load(assignment, path) for path in assignment.notebooks()]


def _load(assignment: Assignment, path: Path) -> Master:
    language = assignment.settings.language
    config = assignment.course.config

    def through(notebook: Notebook, *steps: Any) -> Notebook:
        notebook = copy.deepcopy(notebook)
        for step in steps:
            notebook, _ = step.preprocess(notebook, {})
        return notebook

    solved = read_source(path)
    for number, cell in enumerate(solved["cells"], start=1):
        if problem := _problem(cell):
            raise _refusal(path, number, cell, problem)
    if imports_our_packages(solved) and not assignment.has_tasks:
        raise CourseError(
            f"{path} imports pcalab or the judge, but there is no {assignment.tasks}. If an "
            "earlier version made this course, run `pca-course upgrade`. Otherwise make that "
            "folder, and put the lesson's tasks in it."
        )
    faults = translate_notebook(assignment, path, solved) + correct_points(
        solved["cells"], language
    )
    stubs = {
        "code_stub": {"python": f"{CODE_STUB[language]}\nraise NotImplementedError()"},
        "text_stub": TEXT_STUB[language],
    }
    own_stubs = {name: stub for name, stub in config.ClearSolutions.items() if name in stubs}
    clear_solutions = preprocessors.ClearSolutions(**stubs | own_stubs)
    checksums = preprocessors.ComputeChecksums(log=logging.Logger("quiet", logging.WARNING))
    try:
        tested = through(solved, preprocessors.LockCells(config=config), clear_solutions, checksums)
        hide = preprocessors.ClearHiddenTests(), preprocessors.ClearMarkScheme()
        released = through(tested, *hide, checksums)
    except (RuntimeError, ValueError) as error:
        raise CourseError(f"{path}: {error}") from None
    for number, cell in enumerate(released["cells"], start=1):
        if cell["cell_type"] == "code" and "pcacourse" in cell["source"]:
            raise _refusal(path, number, cell, "it uses pcacourse outside a hidden test")
        if is_answer(cell):  # a picture may be part of the solution
            kept = {k: v for k, v in cell.get("attachments", {}).items() if k in cell["source"]}
            cell.pop("attachments", None)
            cell.update({"attachments": kept} if kept else {})
    return Master(path.stem, solved, tested, released, assignment.has_tasks, language, faults)


def imports_our_packages(notebook: Notebook) -> bool:
    code = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    return any(re.search(r"(?m)^\s*(from|import) +pca(lab|course)\b", source) for source in code)


def read_source(path: Path) -> Notebook:
    try:
        notebook = strip_transient(rejoin_lines(nbformat.from_dict(json.loads(path.read_bytes()))))
        for number, cell in enumerate(notebook.cells):
            cell.setdefault("id", f"cell-{number}")  # nbformat would draw a random one
            cell.metadata.pop("execution", None)
        preprocessors.ClearOutput().preprocess(notebook, {})
        MetadataValidator().validate_nb(notebook)
    except SchemaTooOldError:
        raise CourseError(
            f"{path} has the metadata of an older nbgrader. Run `nbgrader update {path}`."
        ) from None
    except SchemaTooNewError:
        raise CourseError(f"{path} has the metadata of a newer nbgrader than this one.") from None
    except (ValueError, AttributeError, KeyError, ValidationError) as error:
        reason = getattr(error, "message", error)
        raise CourseError(f"{path} is not a valid nbgrader notebook: {reason}") from None
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    notebook.metadata.pop("widgets", None)  # saved widgets hold outputs
    return notebook


def _problem(cell: Cell) -> str | None:
    source, name = cell["source"], grade_id(cell)
    if problem := marker_problem(source, cell["cell_type"] == "code"):
        return problem
    if "BEGIN SOLUTION" in source and not is_answer(cell):
        return "it has a solution, but is not marked as an answer cell"
    if "BEGIN HIDDEN TESTS" in source and not is_test(cell):
        return "it has hidden tests, but is not marked as a test cell"
    if is_test(cell) and "### AUTOTEST" in source.replace("HASHED ", ""):
        return "AUTOTEST lines are not supported; write the asserts out"
    if name and not name.isascii():
        return "its grade_id must be ASCII"
    return None


def _refusal(path: Path, number: int, cell: Cell, problem: str) -> CourseError:
    name = grade_id(cell) or cell["id"]
    return CourseError(
        f"{path}, cell {number} ({name}): {problem}. Correct the cell and try again."
    )
