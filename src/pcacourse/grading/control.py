"""The control runs. A broken test would misgrade the whole class, so it stops the grading.

The source's own solutions must pass every test, and the untouched release must pass none.
"""

import logging
from concurrent.futures import Executor
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.notebooks import points
from pcacourse.grading.assembling import Outputs
from pcacourse.grading.cache import recall, remember
from pcacourse.grading.judging import judge
from pcacourse.grading.planning import Runs, cell_step, plan, run_notebooks
from pcacourse.grading.scheme import Sheet
from pcacourse.runner.job import GaveUp, Reply, Room
from pcacourse.submissions.rebuilding import as_released, as_solved

LOG = logging.getLogger(__name__)


class Control:
    """One notebook's control runs, made once for each version of its tests and of the grader."""

    def __init__(
        self, sheet: Sheet, room: Room, executor: Executor, cache: Path, version: str
    ) -> None:
        self._sheet, self._cache, self._version = sheet, cache, version
        self._outputs: list[tuple[int, Outputs]] | None = recall(cache, version)
        if self._outputs is None:
            self._solved = plan(sheet, as_solved(sheet.template), room, with_illustrations=True)
            self._blank = plan(sheet, as_released(sheet.template), room)
            self._runs = executor.submit(run_notebooks, [self._solved.jobs, self._blank.jobs])

    def illustrations(self) -> dict[int, Outputs]:
        """Their outputs by the cell's index, once the runs have shown the tests to be sound."""
        if self._outputs is None:
            try:
                solved, blank = self._runs.result()
            except GaveUp:
                raise CourseError(
                    "The source's own solution is too slow: raise cell_seconds."
                ) from None
            self._require_passed(solved)
            self._require_failed(blank)
            self._warn_of_errors(solved)
            replies, indices = solved.shown.replies, self._sheet.illustrations.indices
            self._outputs = [(index, replies[cell_step(index)].outputs) for index in indices]
            remember(self._cache, self._version, self._outputs)
        return dict(self._outputs)

    def _require_passed(self, runs: Runs) -> None:
        for outcome in judge(self._solved, runs).cells.values():
            if outcome.verdict and not outcome.verdict.passed:
                errors = [reply.error for reply in runs.shown.replies.values() if reply.error]
                first = f" The run's first error was {': '.join(errors[0])}." if errors else ""
                raise CourseError(
                    f"The source's own solution fails the test {outcome.cell}, so nothing was "
                    f"graded. {outcome.detail or outcome.verdict.message.en}{first} Correct the "
                    "source, or declare the files that it needs as `data` in course.toml."
                )

    def _warn_of_errors(self, runs: Runs) -> None:
        for index, cell in enumerate(self._sheet.template.cells):
            if error := runs.shown.replies.get(cell_step(index), Reply()).error:
                LOG.warning(
                    "The cell %s raises %s even with the source's own solutions. No points depend "
                    "on it, but every student will see that error.",
                    cell["id"],
                    ": ".join(error),
                )

    def _require_failed(self, runs: Runs) -> None:
        for index, outcome in judge(self._blank, runs).cells.items():
            has_points = points(self._sheet.template.cells[index]) > 0
            if outcome.verdict and outcome.verdict.passed and has_points:
                raise CourseError(
                    f"The untouched release passes the test {outcome.cell}, so everyone would get "
                    "its points, and nothing was graded. Make the test raise on wrong work, or "
                    "put the solution between BEGIN SOLUTION and END SOLUTION."
                )
