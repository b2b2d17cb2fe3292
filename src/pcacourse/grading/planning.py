"""Turn a rebuilt notebook into jobs to run."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from pcacourse.course.notebooks import ANSWER_FILES
from pcacourse.grading.probing import probe
from pcacourse.grading.scheme import Scheme, Sheet
from pcacourse.runner.job import Job, Room, Step
from pcacourse.submissions.rebuilding import Rebuilt
from pcalab.rubric import Rubric


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    rebuilt: Rebuilt
    # The first job gives all that the student will see. Hidden asserts, if there are any, run
    # in a second one: code that has met them could otherwise print them into the feedback.
    jobs: list[Job]


def cell_step(position: int) -> str:
    return f"cell {position}"


def plan(scheme: Scheme, sheet: Sheet, rebuilt: Rebuilt, room: Room, reuse: bool = True) -> Plan:
    lesson, whole = sheet.illustrations.indices, sheet.template.master.tested["cells"]
    other_code = [
        whole[cell.index]["source"] if cell.index in sheet.tests else cell.source
        for cell in rebuilt.cells
        if cell.type == "code" and cell.index not in lesson
    ]
    spared = sheet.illustrations.skippable(other_code) if reuse else set()
    collect = [ANSWER_FILES, *(key.task.file for key in scheme.keys.values())]

    def job(hidden: bool) -> Job:
        steps = list(_steps(scheme, sheet, rebuilt, spared, hidden))
        return Job(steps, scheme.files, collect, room)

    has_hidden = any(test.whole != test.visible for test in sheet.tests.values())
    return Plan(sheet, rebuilt, [job(False), job(True)] if has_hidden else [job(False)])


def _steps(
    scheme: Scheme, sheet: Sheet, rebuilt: Rebuilt, spared: set[int], hidden: bool
) -> Iterator[Step]:
    late = []
    added = [
        p for p, cell in enumerate(rebuilt.cells) if cell.index is None and cell.type == "code"
    ]
    probed: dict[str, Rubric] = {}  # by function, since the last cell that could redefine one
    for position, cell in enumerate(rebuilt.cells):
        if cell.type != "code" or not cell.runs:
            continue
        if cell.index is None or cell.index not in sheet.tests:
            # The instructor's cells run in the notebook's folder, wherever the student went.
            request = {"code": cell.source, "at_home": cell.index is not None}
            step = Step(cell_step(position), "cell", request)
            if cell.by_student:
                probed.clear()
            if cell.index is None or cell.index not in spared:
                yield step
            continue
        test = sheet.tests[cell.index]
        for rubric in (scheme.rubrics[t] for t in test.tasks if t in scheme.rubrics and not hidden):
            yield probe(rubric)
            probed[rubric.function] = rubric
            # Most students run cells out of order, and some finish a function below its test.
            if added and added[-1] > position:
                late.append(probe(rubric, late=True))
        if code := test.whole if hidden else test.visible:
            yield Step(cell_step(position), "test", asdict(code))
    yield from late
