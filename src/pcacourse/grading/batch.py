"""Grade a class: find what has changed, keep the pool busy, and record each result as it comes."""

import json
import logging
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from datetime import datetime

from pcacourse.course.digests import digest
from pcacourse.course.files import replace_folder, write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.outcomes import Fingerprint, Outcome
from pcacourse.gradebook.writing import Recorder
from pcacourse.grading import pipeline
from pcacourse.grading.pending import STAMP, stamp
from pcacourse.grading.scheme import Scheme
from pcacourse.runner.job import CannotConfine, GaveUp, Room, Run
from pcacourse.runner.pool import Pool
from pcacourse.runner.supervisor import run_all
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Held

LOG = logging.getLogger(__name__)


@dataclass
class Batch:
    assignment: Assignment
    scheme: Scheme
    room: Room
    pool: Pool
    recorder: Recorder
    done: Callable[[str], None]  # called with each student who has been recorded
    failed: list[str] = field(default_factory=list)  # through no fault of their work

    def grade(self, pending: dict[str, Fingerprint]) -> None:
        control = _Control(self, next(iter(pending.values())))
        queue = list(reversed(pending))
        running: dict[Future[list[Run]], tuple[str, pipeline.Prepared]] = {}
        while queue or running:
            # A short queue keeps the pool busy, and memory flat whatever the size of the class.
            while queue and len(running) < 2 * self.pool.size + 1:
                student = queue.pop()
                try:
                    folder = self.assignment.submitted(student)
                    prepared = pipeline.prepare(self.scheme, folder, self.room)
                except Exception as error:
                    self._hold(student, pending[student], error)
                else:
                    running[self.pool.executor.submit(run_all, prepared.jobs)] = student, prepared
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                student, prepared = running.pop(future)
                lesson = control.lesson()
                try:
                    graded = pipeline.finish(self.scheme, prepared, future.result(), lesson)
                    outcome = Outcome(
                        fingerprint=pending[student], notes=graded.notes, cells=graded.cells
                    )
                    outcome.model_dump_json()  # what cannot be stored must fail here
                except CannotConfine:
                    raise
                except Exception as error:
                    self._hold(student, pending[student], error)
                else:
                    self._record(student, outcome, graded.files, prepared.timestamp)

    def _record(
        self, student: str, outcome: Outcome, files: dict[str, bytes], timestamp: datetime | None
    ) -> None:
        # Files first. After a kill between the two, the stamp and the gradebook disagree,
        # and the next run grades the submission again.
        replace_folder(
            self.assignment.autograded(student), files | {STAMP: stamp(outcome.fingerprint)}
        )
        self.recorder.record(student, outcome, timestamp)
        self.done(student)

    def _hold(self, student: str, mark: Fingerprint, error: Exception) -> None:
        """One submission never stops another."""
        if isinstance(error, Held):
            reason = error.reason
        elif isinstance(error, GaveUp):
            reason = notes.fill(notes.TOO_SLOW, seconds=self.room.limits.total_seconds)
        else:
            LOG.error(
                "Grading %r failed", student, exc_info=None if isinstance(error, OSError) else error
            )
            reason = notes.fill(notes.FAILED, error=ascii(error)[:200])
            mark = mark.model_copy(update={"grader": ""})  # so that it is tried again
            self.failed.append(student)
        self.recorder.hold(student, mark, reason)
        self.done(student)


class _Control:
    """The run of the source's own solutions, made once for each version of tests and grader."""

    def __init__(self, batch: Batch, mark: Fingerprint) -> None:
        self._scheme = batch.scheme
        self._cache = batch.assignment.course.scratch / f"{batch.assignment.name}.json"
        self._version = digest([mark.tests, mark.grader, str(batch.room.confined)])
        self._lesson = self._cached()
        if self._lesson is None:
            self._prepared = pipeline.prepare_control(batch.scheme, batch.room)
            self._future = batch.pool.executor.submit(run_all, self._prepared.jobs)

    def lesson(self) -> pipeline.Lesson:
        if self._lesson is None:
            self._lesson = pipeline.finish_control(
                self._scheme, self._prepared, self._future.result()
            )
            write_atomically(self._cache, json.dumps({self._version: self._lesson}).encode())
        return self._lesson

    def _cached(self) -> pipeline.Lesson | None:
        try:
            stored = json.loads(self._cache.read_bytes())[self._version]
        except (OSError, ValueError, KeyError):
            return None
        return [{int(index): outputs for index, outputs in sheet.items()} for sheet in stored]
