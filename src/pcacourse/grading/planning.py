"""Turn a rebuilt notebook into jobs to run."""

from dataclasses import asdict, dataclass

from pcacourse.grading.rebuilding import Rebuilt
from pcacourse.grading.scheme import Scheme, Sheet
from pcacourse.notebooks import ANSWER_FILES
from pcacourse.running.job import Job, Room, Step


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    rebuilt: Rebuilt
    skipped: set[int]  # illustrations whose outputs come from the control run
    # The first job gives all that the student will see. Hidden asserts, if there are any, run
    # in a second one: code that has met them could otherwise print them into the feedback.
    jobs: list[Job]


def cell_step(position: int) -> str:
    return f"cell {position}"


def probe_step(task: str, late: bool = False) -> str:
    return f"{'late ' * late}probe {task}"


def plan(scheme: Scheme, sheet: Sheet, rebuilt: Rebuilt, room: Room, reuse: bool = True) -> Plan:
    lesson, whole = sheet.illustrations.indices, sheet.template.master.tested["cells"]
    other_code = [
        whole[cell.index]["source"] if cell.index in sheet.tests else cell.source
        for cell in rebuilt.cells
        if cell.type == "code" and cell.index not in lesson
    ]
    skipped = sheet.illustrations.skippable(other_code) if reuse else set()
    collect = [ANSWER_FILES, *(key.task.file for key in scheme.keys.values())]

    def job(hidden: bool) -> Job:
        return Job(_steps(scheme, sheet, rebuilt, skipped, hidden), scheme.files, collect, room)

    has_hidden = any(test.whole != test.visible for test in sheet.tests.values())
    return Plan(sheet, rebuilt, skipped, [job(False), job(True)] if has_hidden else [job(False)])


def _steps(
    scheme: Scheme, sheet: Sheet, rebuilt: Rebuilt, skipped: set[int], hidden: bool
) -> list[Step]:
    steps, late = [], []
    added = [
        p for p, cell in enumerate(rebuilt.cells) if cell.index is None and cell.type == "code"
    ]
    for position, cell in enumerate(rebuilt.cells):
        if cell.type != "code" or not cell.runs or cell.index in skipped:
            continue
        if cell.index is None or cell.index not in sheet.tests:
            # The instructor's cells run in the notebook's folder, wherever the student went.
            request = {"code": cell.source, "at_home": cell.index is not None}
            steps.append(Step(cell_step(position), "cell", request))
            continue
        test = sheet.tests[cell.index]
        for rubric in (scheme.rubrics[t] for t in test.tasks if t in scheme.rubrics and not hidden):
            call = {"function": rubric.function, "probe": rubric.probe, "inputs": rubric.inputs}
            steps.append(Step(probe_step(rubric.name), "probe", call))
            # Most students run cells out of order, and some finish a function below its test.
            if added and added[-1] > position:
                late.append(Step(probe_step(rubric.name, late=True), "probe", call))
        if code := test.whole if hidden else test.visible:
            steps.append(Step(cell_step(position), "test", asdict(code)))
    return steps + late
