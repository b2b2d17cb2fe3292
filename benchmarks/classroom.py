"""A varied synthetic class, and a stopwatch for commands."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from pcacourse.course.notebooks import is_test
from pcacourse.demo.run import LESSONS
from pcacourse.release.layout import template
from pcacourse.tasks.bank import filled_in, solutions

RIGHT_SHARE = 0.7

# Python may write its bytecode, as it does for users.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def class_answers(name: str, size: int, seed: int) -> list[dict[str, str]]:
    """Each student draws a solution for each cell from the bank, and makes it their own."""
    rng, bank = random.Random(seed), solutions(template() / "tasks" / name)

    def draw(cell: str, number: int) -> str:
        own = [solution for solution in bank if solution.cell == cell]
        wants_right = rng.random() < RIGHT_SHARE
        fitting = [s for s in own if (s.mistake is None) == wants_right] or own
        return f"{rng.choice(fitting).source}\n\n# {seed}-{number}"

    cells = dict.fromkeys(solution.cell for solution in bank)
    return [{cell: draw(cell, number) for cell in cells} for number in range(size)]


def notebooks(root: Path, name: str, answers: list[dict[str, str]]) -> Iterator[bytes]:
    """As saved after a run: full of outputs, which both graders must read and throw away."""
    released, source = (
        json.loads((root / step / name / f"{LESSONS[name]}.ipynb").read_bytes())
        for step in ("release", "source")
    )
    for cell, executed in zip(released["cells"], source["cells"], strict=True):
        if "outputs" in cell and not is_test(cell):  # a tick above wrong work would earn a note
            cell["outputs"] = executed["outputs"]
    return (json.dumps(filled_in(released, own), indent=1).encode() for own in answers)


def hand_in(root: Path, name: str, student: str, notebook: bytes) -> None:
    folder = root / "submitted" / student / name
    folder.mkdir(parents=True)
    (folder / f"{LESSONS[name]}.ipynb").write_bytes(notebook)


@dataclass(frozen=True)
class Timing:
    seconds: float
    own_mb: float  # the peak resident size of the command's own process
    all_mb: float  # the peak of all its processes, shared pages counted once


def timed(root: Path, *command: str | Path) -> Timing:
    with (root / "log.txt").open("w+") as log:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=root, env=ENVIRONMENT, stdout=log, stderr=log)
        process = psutil.Process(child.pid)
        own = whole = 0
        while True:
            try:
                child.wait(timeout=1)
                break
            except subprocess.TimeoutExpired:
                with suppress(psutil.Error):
                    own = max(own, process.memory_info().rss)
                    family = [process, *process.children(recursive=True)]
                    whole = max(whole, sum(member.memory_full_info().pss for member in family))
        seconds = time.perf_counter() - start
        if child.returncode:
            log.seek(0)
            sys.exit(f"{subprocess.list2cmdline(command)} failed:\n{log.read()[-3000:]}")
    return Timing(seconds, own / 2**20, whole / 2**20)
