"""Tell staff where work ran for the student and fails here: the fault may be this machine's."""

from collections.abc import Iterator

from pcacourse.gradebook.outcomes import CellOutcome
from pcacourse.grading.planning import Plan, cell_step, probe_step, raised
from pcacourse.runner.job import Reply, Run
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Note
from pcalab.errors import explain
from pcalab.observing import Observation, validated

MOST = 3  # later failures mostly follow from the first


def differences(plan: Plan, run: Run, outcomes: dict[int, CellOutcome]) -> list[Note]:
    return list(dict.fromkeys(_differences(plan, run, outcomes)))[:MOST]


def _differences(plan: Plan, run: Run, outcomes: dict[int, CellOutcome]) -> Iterator[Note]:
    for position, cell in enumerate(plan.rebuilt.cells):
        title, verdict = plan.title(position), position in outcomes and outcomes[position].verdict
        if verdict and verdict.passed:
            continue
        seen = _first_error(plan, run, position) if verdict or cell.by_student else None
        facts = {"cell": title} | (_described(seen) if seen else {})
        if seen and _is_missing_package(seen):
            yield notes.fill(notes.LACKS_PACKAGE, **facts)
        elif seen and cell.origin and cell.origin.ran_cleanly and _is_a_crash(seen):
            yield notes.fill(notes.FAILS_HERE, **facts)
        elif verdict and cell.origin and cell.origin.ticked:
            yield notes.fill(notes.TICK_LOST, cell=title, why=verdict.message.en.partition("\n")[0])


def _first_error(plan: Plan, run: Run, position: int) -> Observation | None:
    """That of the cell itself or, for a test, of a call to its function on an open input."""
    reply = run.replies.get(cell_step(position), Reply())
    index = plan.rebuilt.cells[position].index
    tasks = plan.sheet.tests[index].tasks if index is not None and index in plan.sheet.tests else []
    probes = (run.replies.get(probe_step("open at end", task), Reply()) for task in tasks)
    calls = (seen for probe in probes for seen in validated(probe.value) or ())
    return (
        raised(reply)
        if reply.error
        else next((s for s in calls if "line" in s and "error" in s), None)
    )


def _is_missing_package(seen: Observation) -> bool:
    """A module that scikit-learn has dropped is missing for the student too."""
    return seen["error"] == "ModuleNotFoundError" and explain(seen).state != "mistake"


def _is_a_crash(seen: Observation) -> bool:
    """In the student's notebook, these two leave no error among the outputs."""
    return seen["error"] not in ("NotImplementedError", "AnswerRefused")


def _described(seen: Observation) -> dict[str, object]:
    return {"line": seen.get("line", "?"), "error": f"{seen['error']}: {seen.get('message', '')}"}
