"""The solution bank: right and mistaken answers, spelt as students spell them."""

import copy
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Solution:
    cell: str  # the grade_id of the answer cell
    name: str
    source: str  # the whole cell
    mistake: str | None = None  # what the first test in `loses` must say; None for right work
    loses: tuple[str, ...] = ()  # exactly the test cells that must score 0


def solutions(folder: Path) -> list[Solution]:
    """Read `bank/*.toml` in a folder of tasks. Each solution is a [[<cell>]] table."""
    files = [
        tomllib.loads(p.read_text(encoding="utf-8")) for p in sorted(folder.glob("bank/*.toml"))
    ]
    return [
        Solution(cell, e["name"], e["source"].strip(), e.get("mistake"), tuple(e.get("loses", ())))
        for tables in files
        for cell, entries in tables.items()
        for e in entries
    ]


def right_answers(folder: Path, choice: int = 0) -> dict[str, str]:
    """A right source for every answer cell; `choice` picks among the methods."""
    right: dict[str, list[str]] = {}
    for solution in solutions(folder):
        if not solution.mistake:
            right.setdefault(solution.cell, []).append(solution.source)
    return {cell: sources[choice % len(sources)] for cell, sources in right.items()}


def filled_in(released: dict[str, Any], answers: Mapping[str, str]) -> dict[str, Any]:
    """A copy of a released notebook with these answer cells typed in."""
    notebook = copy.deepcopy(released)
    cells = {c["metadata"].get("nbgrader", {}).get("grade_id"): c for c in notebook["cells"]}
    for name, source in answers.items():
        cells[name]["source"] = source
    return notebook
