"""Turn a rebuilt notebook into jobs to run.

A function is called on the open inputs at its test and again at the end of the notebook. Hidden
inputs follow only after the outputs and files are collected, so none can reach the feedback.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Literal

from pcacourse.course.notebooks import ANSWER_FILES
from pcacourse.grading.scheme import Sheet
from pcacourse.runner.job import Job, Reply, Room, Run, Step
from pcacourse.runner.supervisor import run
from pcacourse.submissions.rebuilding import Rebuilt
from pcacourse.submissions.titles import UNTITLED
from pcalab.observing import Observation, validated
from pcalab.rubric import Rubric
from pcalab.text import Text

Probe = Literal["open at test", "open at end", "hidden at test", "hidden at end"]


@dataclass(frozen=True)
class Jobs:
    """All that goes to a worker for one notebook."""

    shown: Job  # gives all that the student will see
    unseen: Job  # the same cells, with hidden asserts and hidden inputs at each test
    has_hidden_asserts: bool
    functions: list[str]  # the tasks that are probed


@dataclass(frozen=True)
class Runs:
    shown: Run
    unseen: Run | None


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    rebuilt: Rebuilt
    jobs: Jobs

    def title(self, position: int) -> Text:
        index = self.rebuilt.cells[position].index
        return UNTITLED.format(number=position + 1) if index is None else self.sheet.titles[index]


def cell_step(position: int) -> str:
    return f"cell {position}"


def probe_step(probe: Probe, task: str) -> str:
    return f"{probe} {task}"


def plan(sheet: Sheet, rebuilt: Rebuilt, room: Room, with_illustrations: bool = False) -> Plan:
    tested = sheet.template.master.tested["cells"]
    other_code = [
        tested[cell.index]["source"] if cell.index in sheet.tests else cell.source
        for cell in rebuilt.cells
        if cell.type == "code" and cell.index not in sheet.illustrations.indices
    ]
    skipped = set() if with_illustrations else sheet.illustrations.skippable(other_code)
    tasks = dict.fromkeys(task for test in sheet.tests.values() for task in test.tasks)
    rubrics = [sheet.rubrics[task] for task in tasks if task in sheet.rubrics]
    shown = Job(
        steps=[
            *_steps(sheet, rebuilt, skipped, hidden=False),
            *(_probe("open at end", rubric) for rubric in rubrics),
        ],
        files=sheet.files,
        collect=[ANSWER_FILES, *(key.task.file for key in sheet.keys.values())],
        room=room,
        hidden_steps=[_probe("hidden at end", rubric) for rubric in rubrics],
    )
    unseen = Job(list(_steps(sheet, rebuilt, skipped, hidden=True)), sheet.files, [], room)
    has_hidden_asserts = any(test.whole != test.visible for test in sheet.tests.values())
    return Plan(sheet, rebuilt, Jobs(shown, unseen, has_hidden_asserts, [r.name for r in rubrics]))


def run_notebooks(notebooks: list[Jobs]) -> list[Runs]:
    """What a worker does. Few notebooks need the second run."""
    runs = []
    for jobs in notebooks:
        shown = run(jobs.shown)
        needed = jobs.has_hidden_asserts or any(has_changed(shown, task) for task in jobs.functions)
        runs.append(Runs(shown, run(jobs.unseen) if needed else None))
    return runs


def has_changed(shown: Run, task: str) -> bool:
    """Whether the cells below a test changed what its function does."""

    def results(probe: Probe) -> str:
        seen = shown.replies[probe_step(probe, task)].value
        calls = [call for call in seen if isinstance(call, dict)] if isinstance(seen, list) else []
        return repr([call.get("value", call.get("error")) for call in calls])  # so NaN equals NaN

    return results("open at test") != results("open at end")


def raised(reply: Reply) -> Observation:
    """The exception that ended a step."""
    seen = validated([reply.failure])
    return seen[0] if seen and "error" in seen[0] else Observation(error="Exception", message="")


def _steps(sheet: Sheet, rebuilt: Rebuilt, skipped: set[int], hidden: bool) -> Iterator[Step]:
    for position, cell in enumerate(rebuilt.cells):
        if cell.type != "code" or not cell.runs or cell.index in skipped:
            continue
        if cell.index is None or cell.index not in sheet.tests:
            # The instructor's cells run in the notebook's folder, wherever the student went.
            request = {"code": cell.source, "at_home": cell.index is not None}
            yield Step(cell_step(position), "cell", request)
            continue
        test = sheet.tests[cell.index]
        for rubric in (sheet.rubrics[task] for task in test.tasks if task in sheet.rubrics):
            yield _probe("hidden at test" if hidden else "open at test", rubric)
        if code := test.whole if hidden else test.visible:
            yield Step(cell_step(position), "test", asdict(code))


def _probe(probe: Probe, rubric: Rubric) -> Step:
    is_open = probe.startswith("open")
    inputs = rubric.inputs[: rubric.public] if is_open else rubric.inputs[rubric.public :]
    call = {"function": rubric.function, "probe": rubric.probe, "inputs": inputs}
    unless = probe_step("open at end", rubric.name) if probe == "hidden at end" else ""
    return Step(probe_step(probe, rubric.name), "probe", call, unless)
