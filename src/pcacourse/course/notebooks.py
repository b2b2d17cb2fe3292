"""Notebooks as plain dictionaries, and the parts that nbgrader's metadata gives their cells."""

import json
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

ANSWER_FILES = "pca_answer*.txt"  # what a notebook writes beside itself


def grade_id(cell: Cell) -> str | None:
    return _flag(cell, "grade_id")


def is_answer(cell: Cell) -> bool:
    return bool(_flag(cell, "solution"))


def is_test(cell: Cell) -> bool:
    return bool(_flag(cell, "grade")) and not is_answer(cell) and cell["cell_type"] == "code"


def has_points(cell: Cell) -> bool:
    return bool(_flag(cell, "grade") or _flag(cell, "task"))


def is_fixed(cell: Cell) -> bool:
    """Whether the instructor's version always replaces the student's."""
    return not is_answer(cell) and bool(_flag(cell, "locked") or has_points(cell))


def points(cell: Cell) -> float:
    return float(_flag(cell, "points"))


def to_bytes(notebook: Notebook) -> bytes:
    """The file that Jupyter would save, without the cost of validating it again."""
    cells = [{**c, "source": c["source"].splitlines(keepends=True)} for c in notebook["cells"]]
    text = json.dumps({**notebook, "cells": cells}, ensure_ascii=False, indent=1, sort_keys=True)
    return (text + "\n").encode(errors="replace")


def _flag(cell: Cell, name: str) -> Any:
    return cell["metadata"].get("nbgrader", {}).get(name)
