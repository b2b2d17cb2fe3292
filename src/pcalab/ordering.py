"""Put a saved notebook's code in the order in which the grader will run it.

The lesson's cells keep the lesson's order, and come back if they were deleted. A cell that the
student added stays between its neighbours. An edited read-only cell runs before the original.
"""

from collections import defaultdict
from dataclasses import dataclass

from pcalab.lesson import Lesson, ReleasedCell
from pcalab.saved import Cell, versions_of


@dataclass(frozen=True)
class Step:
    """Code to run or, if `check` is set, the name of a check to make."""

    source: str = ""
    check: str = ""
    by_student: bool = False
    at_home: bool = True  # the lesson's cells run in its folder, wherever the student has gone


def as_graded(lesson: Lesson, cells: list[Cell]) -> list[Step]:
    released = [cell for cell in lesson.cells if cell.role != "written"]
    places: dict[Cell, int] = {}  # the saved cells that stand for released ones
    steps = []
    for index, original in enumerate(released):
        versions = versions_of(original, cells)
        edited = [cell for cell in versions if cell.source.strip() != original.source.strip()]
        places |= {cell: index for cell in versions if cell not in edited}
        if edited and original.role in ("answer", "free"):
            places[edited[0]] = index
            # An untouched stub beside the answer runs first: it may define what the answer uses.
            stub = original.role == "answer" and len(edited) < len(versions)
            steps.append([Step(original.source)] * stub + [Step(edited[0].source, by_student=True)])
        elif original.role == "answer" and not versions:
            steps.append([])
        else:
            steps.append([Step(check=name) for name in original.checks] or [Step(original.source)])
    added = _added(released, cells, places)
    return [step for index, own in enumerate([*steps, []]) for step in (*added[index], *own)]


def _added(
    released: list[ReleasedCell], cells: list[Cell], places: dict[Cell, int]
) -> dict[int, list[Step]]:
    """The student's own code, by the released cell that it goes before."""
    added = defaultdict(list)
    for position, cell in enumerate(cells):
        if cell.kind == "code" and cell not in places and cell.source.strip():
            before = next((places[c] for c in reversed(cells[:position]) if c in places), -1)
            after = next((places[c] for c in cells[position:] if c in places), len(released))
            # Where cells around it are gone, as late as it can be without passing a test.
            tests = (i for i in range(before + 1, after) if released[i].role == "test")
            added[next(tests, after)].append(Step(cell.source, by_student=True, at_home=False))
    return added
