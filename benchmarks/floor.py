"""The time that no grader can save: that of the students' own code."""

import re

from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import grade_id, is_test
from pcacourse.course.paths import Assignment
from pcacourse.grading.illustrations import Illustrations
from pcacourse.runner.job import Job, Limits, Room, Step
from pcacourse.runner.pool import local_pool
from pcacourse.runner.supervisor import run

# One student's function may call another, so only the outermost call is counted.
STOPWATCH = """
class _Stopwatch(__import__("contextlib").ContextDecorator):
    from time import process_time as clock
    depth = spent = 0

    def __enter__(self):
        self.spent -= 0 if self.depth else self.clock()
        self.depth += 1

    def __exit__(self, *_):
        self.depth -= 1
        self.spent += 0 if self.depth else self.clock()

_own = _Stopwatch()
"""


def own_seconds(assignment: Assignment, answers: list[dict[str, str]]) -> float:
    """Warm processor time of the answer cells and their functions, shared over the cores.

    Calls from tests and illustrations are left out: those are the grader's to spare.
    """
    master = load_masters(assignment)[0]
    illustrations = Illustrations(master).indices
    cells = [
        cell
        for index, cell in enumerate(master.released["cells"])
        if cell["cell_type"] == "code" and not is_test(cell) and index not in illustrations
    ]
    files = {name: path.read_bytes() for name, path in assignment.data_files().items()}

    def job(own: dict[str, str]) -> Job:
        sources = [STOPWATCH]
        for cell in cells:
            answer = own.get(grade_id(cell) or "")
            sources += _timed(answer) if answer else [cell["source"]]
        steps = [Step(str(n), "cell", {"code": source}) for n, source in enumerate(sources)]
        steps.append(Step("spent", "test", {"body": "", "last": "_own.spent"}))
        return Job(steps, files, [], Room(Limits(), confined=True))

    with local_pool(Limits()) as pool:
        runs = pool.executor.map(run, map(job, answers))
        return sum(done.replies["spent"].value for done in runs) / pool.size


def _timed(answer: str) -> list[str]:
    functions = re.findall(r"^def (\w+)", answer, re.MULTILINE)
    wrappings = [f"{name} = _own({name})" for name in functions]
    return ["_own.__enter__()", answer, "_own.__exit__()", *wrappings]
