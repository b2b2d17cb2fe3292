"""The grading loop: what `nbgrader autograde` does for one assignment.

    handed-in files → read → rebuild → run, confined → judge → record

`_prepare` reads and rebuilds, the pool runs, and `_finish` judges. Results are recorded as they
come, so a run that is killed goes on where it stopped.
"""

import logging
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from nbgrader.api import Gradebook

from pcacourse.course.digests import digest, grader_digest, tests_digest
from pcacourse.course.errors import CourseError
from pcacourse.course.files import replace_folder
from pcacourse.course.notebooks import to_bytes
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.cells import register
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import Fingerprint, Outcome
from pcacourse.gradebook.writing import Recorder
from pcacourse.grading.assembling import assemble
from pcacourse.grading.cache import STAMP, find_pending, stamp
from pcacourse.grading.control import Control
from pcacourse.grading.judging import judge, unjudged
from pcacourse.grading.planning import Plan, Runs, plan, run_notebooks
from pcacourse.grading.progress import progress_bar
from pcacourse.grading.scheme import Scheme, Sheet
from pcacourse.runner.job import CannotConfine, GaveUp, Room, Run
from pcacourse.runner.pool import Pool, dask_pool, local_pool
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Held, Note
from pcacourse.submissions.parsing import HandIn, read_hand_in
from pcacourse.submissions.pictures import attach_pictures
from pcacourse.submissions.rebuilding import rebuild
from pcacourse.submissions.selecting import select
from pcacourse.submissions.templates import Templates
from pcalab.answers import parse_numbers

LOG = logging.getLogger(__name__)

CANNOT_CONFINE = (
    "Nothing was graded, because students' code cannot be confined here ({reason}). Grade on "
    "Linux 5.14 or newer, in WSL 2, or in the course's Docker image: see docs/confinement.md. Or, "
    "if you trust the code with all of your files, set `c.Autograde.unconfined = True` in "
    "nbgrader_config.py."
)


@dataclass(frozen=True)
class Options:
    room: Room
    scheduler: str
    force: bool
    create_student: bool
    after_each: Callable[[str], None]  # called with each student who has been recorded


@dataclass
class Tally:
    processed: int
    failed: list[str] = field(default_factory=list)  # through no fault of their work


@dataclass(frozen=True)
class _Prepared:
    """A submission that is ready to run."""

    student: str
    hand_in: HandIn
    timestamp: datetime | None
    plans: list[Plan]
    notes: list[Note]


def grade_assignment(assignment: Assignment, options: Options) -> Tally:
    assignment.require_whole()
    templates, limits = Templates(assignment), options.room.limits
    masters = [template.master for template in templates.released]
    with open_gradebook(assignment.course) as gradebook:
        register(gradebook, assignment, masters)
        recorder = Recorder(gradebook, assignment.name)
        pending = find_pending(
            assignment,
            {} if options.force else recorder.up_to_date(),
            tests_digest(assignment, masters),
            digest([grader_digest(), repr(limits)]),
        )
        if not options.create_student:
            _require_known(gradebook, pending)
        if not pending:
            return Tally(0)
        with dask_pool(options.scheduler) if options.scheduler else local_pool(limits) as pool:
            try:
                return _Loop(assignment, templates, options, pool, recorder, pending).run()
            except CannotConfine as reason:
                raise CourseError(CANNOT_CONFINE.format(reason=reason)) from None


@dataclass
class _Loop:
    assignment: Assignment
    templates: Templates
    options: Options
    pool: Pool
    recorder: Recorder
    pending: dict[str, Fingerprint]

    def __post_init__(self) -> None:
        self.scheme = Scheme(self.assignment, self.templates)
        self.controls: dict[Sheet, Control] = {}
        self.tally = Tally(len(self.pending))

    def run(self) -> Tally:
        queue = list(reversed(self.pending))
        running: dict[Future[list[Runs]], _Prepared] = {}
        with progress_bar(len(queue)) as show_left:
            while queue or running:
                # A short queue keeps the pool busy, and memory flat whatever the class's size.
                while queue and len(running) < 4 * self.pool.size:
                    student = queue.pop()
                    try:
                        prepared = self._prepare(student)
                    except Exception as error:
                        self._hold(student, error)
                        continue
                    jobs = [notebook.jobs for notebook in prepared.plans]
                    running[self.pool.executor.submit(run_notebooks, jobs)] = prepared
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    prepared = running.pop(future)
                    try:
                        outcome, files = self._finish(prepared, future)
                    except Exception as error:
                        self._hold(prepared.student, error)
                        continue
                    self._record(prepared, outcome, files)
                show_left(len(queue) + len(running))
        return self.tally

    def _prepare(self, student: str) -> _Prepared:
        """Raises Held if there is nothing to grade."""
        hand_in = read_hand_in(self.assignment.submitted(student))
        matches, remarks = select(hand_in, self.templates)
        plans = []
        for match in matches:
            sheet = self.scheme.sheet(match.template)
            self._control(sheet)
            rebuilt = attach_pictures(rebuild(match), hand_in.files, self.assignment.data_files())
            remarks += rebuilt.notes
            plans.append(plan(sheet, rebuilt, self.options.room))
        return _Prepared(student, hand_in, hand_in.timestamp, plans, remarks)

    def _finish(
        self, prepared: _Prepared, future: Future[list[Runs]]
    ) -> tuple[Outcome, dict[str, bytes]]:
        """The outcome, and the files for autograded/."""
        language = prepared.plans[0].sheet.template.master.language
        fingerprint, files = self.pending[prepared.student], dict(prepared.hand_in.receipts)
        outcome = Outcome(fingerprint=fingerprint, notes=prepared.notes, language=language)
        try:
            runs = future.result()
        except GaveUp:  # it gets no score, but is recorded so that a person can mark it
            runs = [Runs(Run({}, {}), None) for _ in prepared.plans]
            outcome.held = notes.fill(
                notes.TOO_SLOW, seconds=self.options.room.limits.total_seconds
            )
        for notebook, own in zip(prepared.plans, runs, strict=True):
            illustrations = self._control(notebook.sheet).illustrations()
            judged = unjudged(notebook) if outcome.held else judge(notebook, own)
            outcome.cells += judged.cells.values()
            outcome.notes += judged.notes
            graded = assemble(notebook, own.shown, judged, illustrations)
            files |= own.shown.files
            files[f"{notebook.sheet.template.master.name}.ipynb"] = to_bytes(graded)
        handed_in = {} if outcome.held else prepared.hand_in.answer_files
        if differing := [n for n, text in handed_in.items() if not _same(text, files.get(n))]:
            outcome.notes.append(notes.fill(notes.ANSWER_DIFFERS, files=notes.listed(differing)))
        outcome.model_dump_json()  # what cannot be stored must fail here, for this student alone
        return outcome, files

    def _record(self, prepared: _Prepared, outcome: Outcome, files: dict[str, bytes]) -> None:
        # Files first. After a kill between the two, the stamp and the gradebook disagree,
        # and the next run grades the submission again.
        folder = self.assignment.autograded(prepared.student)
        files |= self.recorder.files_to_keep(prepared.student, outcome, folder)
        replace_folder(folder, files | {STAMP: stamp(outcome.fingerprint)})
        self.recorder.record(prepared.student, outcome, prepared.timestamp)
        self.options.after_each(prepared.student)

    def _hold(self, student: str, error: Exception) -> None:
        """One submission never stops another; a fault of the course or the machine stops all."""
        fingerprint = self.pending[student]
        if isinstance(error, CourseError | CannotConfine):
            raise error
        if isinstance(error, Held):
            reason = error.reason
        else:
            trace = None if isinstance(error, OSError) else error
            LOG.error("Grading %r failed: %s", student, error, exc_info=trace)
            reason = notes.fill(notes.FAILED, error=ascii(error)[:200])
            fingerprint = fingerprint.model_copy(update={"grader": ""})  # so it is tried again
            self.tally.failed.append(student)
        self.recorder.hold(student, fingerprint, reason)
        self.options.after_each(student)

    def _control(self, sheet: Sheet) -> Control:
        """Started when the first hand-in in its language is met."""
        if sheet not in self.controls:
            master, room = sheet.template.master, self.options.room
            name = f"{self.assignment.name}.{master.name}.{master.language}.json"
            inputs = next(iter(self.pending.values()))
            version = digest([inputs.tests, inputs.grader, str(room.confined)])
            cache = self.assignment.course.scratch / name
            self.controls[sheet] = Control(sheet, room, self.pool.executor, cache, version)
        return self.controls[sheet]


def _same(handed_in: bytes, written: bytes | None) -> bool:
    if written is not None:
        with suppress(ValueError):
            return parse_numbers(handed_in) == parse_numbers(written)
    return handed_in == written


def _require_known(gradebook: Gradebook, pending: dict[str, Fingerprint]) -> None:
    if unknown := sorted(pending.keys() - {student.id for student in gradebook.students}):
        raise CourseError(
            f"create_student is off, and these are not in the gradebook: {notes.listed(unknown)}. "
            "Add them with `nbgrader db student add ID`."
        )
