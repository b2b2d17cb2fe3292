"""The way of one submission: read, rebuild, (run,) judge. Plain data goes in and comes out."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.notebooks import to_bytes
from pcacourse.gradebook.outcomes import CellOutcome
from pcacourse.grading.assembling import Outputs, assemble
from pcacourse.grading.judging import judge
from pcacourse.grading.planning import Plan, cell_step, plan
from pcacourse.grading.scheme import Scheme
from pcacourse.runner.job import Job, Room, Run
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Note
from pcacourse.submissions.parsing import read_hand_in
from pcacourse.submissions.rebuilding import as_solved, rebuild
from pcacourse.submissions.selecting import choose
from pcalab.answers import parse_numbers

Lesson = list[dict[int, Outputs]]  # for each notebook, the outputs of its illustrations


@dataclass(frozen=True)
class Prepared:
    """A submission that is ready to run."""

    plans: list[Plan]
    notes: list[Note]
    timestamp: datetime | None = None
    answer_files: dict[str, bytes] = field(default_factory=dict)  # as handed in
    receipts: dict[str, bytes] = field(default_factory=dict)

    @property
    def jobs(self) -> list[Job]:
        return [job for notebook in self.plans for job in notebook.jobs]

    def split(self, runs: list[Run]) -> list[tuple[Plan, list[Run]]]:
        remaining = iter(runs)
        return [(notebook, [next(remaining) for _ in notebook.jobs]) for notebook in self.plans]


@dataclass(frozen=True)
class Graded:
    cells: list[CellOutcome]
    notes: list[Note]
    files: dict[str, bytes]  # for autograded/


def prepare(scheme: Scheme, folder: Path, room: Room) -> Prepared:
    """Read and rebuild. Raises Held if there is nothing to grade."""
    hand_in = read_hand_in(folder)
    matches, remarks = choose(hand_in, [sheet.template for sheet in scheme.sheets])
    plans = []
    for sheet, found in zip(scheme.sheets, matches, strict=True):
        rebuilt = rebuild(found)
        remarks += rebuilt.notes
        plans.append(plan(scheme, sheet, rebuilt, room))
    return Prepared(plans, remarks, hand_in.timestamp, hand_in.answer_files, hand_in.receipts)


def finish(scheme: Scheme, prepared: Prepared, runs: list[Run], lesson: Lesson) -> Graded:
    cells: list[CellOutcome] = []
    files: dict[str, bytes] = {}
    remarks = list(prepared.notes)
    for (notebook, own_runs), shared in zip(prepared.split(runs), lesson, strict=True):
        judged = judge(scheme, notebook, own_runs)
        cells += judged.cells.values()
        remarks += judged.notes
        graded = assemble(notebook, own_runs[0], judged, shared, scheme.language)
        files |= own_runs[0].files
        files[f"{notebook.sheet.template.master.name}.ipynb"] = to_bytes(graded)
    handed_in = prepared.answer_files
    if differing := [name for name, text in handed_in.items() if not _same(text, files.get(name))]:
        remarks.append(notes.fill(notes.ANSWER_DIFFERS, files=notes.listed(differing)))
    return Graded(cells, remarks, files | prepared.receipts)


def prepare_control(scheme: Scheme, room: Room) -> Prepared:
    """The source's own solutions, to be graded like anyone's."""
    plans = [plan(scheme, s, as_solved(s.template), room, reuse=False) for s in scheme.sheets]
    return Prepared(plans, [])


def finish_control(scheme: Scheme, control: Prepared, runs: list[Run]) -> Lesson:
    """Refuse to grade if the solutions fail: a broken test or set-up would fail the whole class."""
    lesson = []
    for notebook, own_runs in control.split(runs):
        replies = own_runs[0].replies
        for outcome in judge(scheme, notebook, own_runs).cells.values():
            if outcome.verdict and not outcome.verdict.passed:
                errors = [": ".join(reply.error) for reply in replies.values() if reply.error]
                first = f" The run's first error was {errors[0]}." if errors else ""
                raise CourseError(
                    f"The source's own solution fails the test {outcome.cell}, so nothing was "
                    f"graded. {outcome.detail or outcome.verdict.message.en}{first} Correct the "
                    "source, or declare the files that it needs as `data` in course.toml."
                )
        lesson.append(
            {i: replies[cell_step(i)].outputs for i in notebook.sheet.illustrations.indices}
        )
    return lesson


def _same(handed_in: bytes, written: bytes | None) -> bool:
    if written is not None:
        with suppress(ValueError):
            return parse_numbers(handed_in) == parse_numbers(written)
    return handed_in == written
