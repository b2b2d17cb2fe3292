"""Judge: from what the runs handed back to a score and a verdict for each cell."""

from dataclasses import dataclass, field

from pcacourse.course.digests import digest
from pcacourse.course.notebooks import grade_id, has_points, is_answer, points
from pcacourse.gradebook.outcomes import CellOutcome
from pcacourse.grading.differences import differences
from pcacourse.grading.planning import Plan, Probe, Runs, cell_step, has_changed, probe_step, raised
from pcacourse.grading.runaways import runaway_text
from pcacourse.runner.job import Reply, Run, Runaway
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Note
from pcacourse.submissions.rebuilding import Placed
from pcalab.errors import explain
from pcalab.observing import Observation, validated
from pcalab.rules import function_verdict
from pcalab.text import Text
from pcalab.verdict import RIGHT, Verdict

MAX_DETAIL = 6000  # characters

NO_ANSWER = Verdict(
    "not_attempted",
    Text(
        "The answer was missing: its cell was not in the notebook.",
        "Відповіді немає: її комірки не було в зошиті.",
        "Ответа нет: его ячейки не было в ноутбуке.",
    ),
)
HIDDEN_FAILED = Text(
    "The open tests pass, but a hidden one does not.",
    "Відкриті тести пройдено, а прихований — ні.",
    "Открытые проверки пройдены, а скрытая — нет.",
)
TEST_FAILED = Text("The test is not passed.", "Тест не пройдено.", "Проверка не пройдена.")
PARTLY = Text(
    "The test is partly passed.", "Тест пройдено частково.", "Проверка пройдена частично."
)


@dataclass
class Judged:
    cells: dict[int, CellOutcome] = field(default_factory=dict)  # by position in the notebook
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True)
class _Finding:
    verdict: Verdict
    evidence: str = ""  # for staff only: it may quote a hidden input or test


def unjudged(plan: Plan) -> Judged:
    """Every cell that has points, with no score yet."""
    template, judged = plan.sheet.template, Judged()
    for position, cell in enumerate(plan.rebuilt.cells):
        if cell.index is not None and has_points(template.cells[cell.index]):
            judged.cells[position] = CellOutcome(
                notebook=template.master.name,
                cell=grade_id(template.cells[cell.index]) or "",
                title=plan.sheet.titles[cell.index],
                score=None,
                answer=digest(f"{c.source}{c.attachments}" for c in _work_for(plan, position)),
            )
    return judged


def judge(plan: Plan, runs: Runs) -> Judged:
    return _Judge(plan, runs).all()


def _work_for(plan: Plan, position: int) -> list[Placed]:
    """The student's cells that a mark at this position is about."""
    cells = plan.rebuilt.cells
    answers = [p for p, cell in enumerate(cells) if cell.index in plan.sheet.template.answers]
    if position not in answers and cells[position].index not in plan.sheet.tests:
        return [cell for cell in cells if cell.by_student]  # a task cell: all of them
    own = max((p for p in answers if p <= position), default=0)
    start = max((p + 1 for p in answers if p < own), default=0)
    end = min((p for p in answers if p > own), default=len(cells))
    return [cell for cell in cells[start:end] if cell.by_student]


class _Judge:
    def __init__(self, plan: Plan, runs: Runs) -> None:
        self.plan, self.sheet, self.cells = plan, plan.sheet, plan.rebuilt.cells
        self.shown, self.unseen = runs.shown, runs.unseen or runs.shown
        self.judged = unjudged(plan)
        self.functions: dict[str, _Finding] = {}

    def all(self) -> Judged:
        self.functions = {task: self._function(task) for task in self.plan.jobs.functions}
        trouble: Verdict | None = None  # what stopped the latest answer's own code
        for position, cell in enumerate(self.cells):
            reply = self.shown.replies.get(cell_step(position), Reply())
            if reply.runaway:
                self._note_runaway(self.plan.title(position), reply.runaway)
            if cell.index is not None and is_answer(self.sheet.template.cells[cell.index]):
                trouble = self._failure(reply) if cell.runs else NO_ANSWER
            elif cell.by_student and (trouble is None or trouble.state == "not_attempted"):
                trouble = self._failure(reply) or trouble
            if cell.index is not None and cell.index in self.sheet.tests:
                self._test(position, cell.index, trouble)
            elif position in self.judged.cells and self._surely_blank(cell):
                self.judged.cells[position].score = 0.0
        if own := [name for reply in self.shown.replies.values() for name in reply.repointed]:
            self.judged.notes.append(notes.fill(notes.OWN_PATHS, files=notes.listed(own)))
        self.judged.notes += differences(self.plan, self.shown, self.judged.cells)
        return self.judged

    def _surely_blank(self, cell: Placed) -> bool:
        """Students also answer in a cell of their own, or in the cell of another question."""
        answers = self.sheet.template.answers
        others = (c for c in self.cells if c.index not in answers or c.type == cell.type)
        return cell.index in answers and not any(other.by_student for other in others)

    def _test(self, position: int, index: int, trouble: Verdict | None) -> None:
        test, outcome = self.sheet.tests[index], self.judged.cells[position]
        findings = (self.functions.get(task) or self._answer_file(task) for task in test.tasks)
        found = next((one for one in findings if not one.verdict.passed), _Finding(RIGHT))
        outcome.score = points(self.sheet.template.cells[index]) * found.verdict.passed
        if found.verdict.passed and test.whole:
            outcome.score, found = self._asserts(position, outcome.score)
        # A function or a file is often missing only because the cell that makes it failed.
        if trouble and found.verdict.error == "NameError":
            # A function that did run is more than an unattempted stub beside it.
            is_explained = trouble.state != "not_attempted" or not test.tasks
        else:
            is_explained = found.verdict.state == "not_attempted"
        outcome.verdict = trouble if trouble and is_explained else found.verdict
        outcome.detail = found.evidence[:MAX_DETAIL]

    def _function(self, task: str) -> _Finding:
        at_end = self._probed(task, "open at end", self.shown, "hidden at end")
        if not has_changed(self.shown, task):
            return at_end
        at_test = self._probed(task, "open at test", self.unseen, "hidden at test")
        better = function_verdict(at_test.verdict, at_end.verdict)
        return at_test if better is at_test.verdict else at_end

    def _probed(self, task: str, on_open: Probe, run: Run, on_hidden: Probe) -> _Finding:
        """The open inputs' results come from the shown run, which had not met a hidden one."""
        rubric = self.sheet.rubrics[task]
        seen: list[Observation] = []
        for reply, count in (
            (self.shown.replies[probe_step(on_open, task)], rubric.public),
            (run.replies[probe_step(on_hidden, task)], len(rubric.inputs)),
        ):
            more = validated(reply.value)
            if not reply.runaway and more is not None and len(seen) + len(more) == count:
                seen += more
            elif seen and not rubric.judge(seen).passed:
                break  # the open inputs already show what is wrong
            else:
                self._note_runaway(rubric.title, reply.runaway or "crash")
                return _Finding(self._runaway(reply.runaway or "crash"))
        verdict = rubric.judge(seen)
        return _Finding(verdict, "" if verdict.passed else rubric.evidence(seen))

    def _answer_file(self, task: str) -> _Finding:
        key = self.sheet.keys[task]
        content, function = (
            self.shown.files.get(key.task.file),
            self.functions.get(key.task.method.name),
        )
        verdict = key.judge(content, function.verdict if function else None)
        return _Finding(verdict, "" if verdict.passed else key.evidence(content))

    def _asserts(self, position: int, most: float) -> tuple[float, _Finding]:
        """The score of an ordinary test: the reply to its own request is the proof that it ran."""
        step, failed = cell_step(position), Verdict("wrong", TEST_FAILED)
        run = self.unseen if self.plan.jobs.has_hidden_asserts else self.shown
        reply, shown = run.replies[step], self.shown.replies.get(step, Reply())
        if reply.runaway:
            self._note_runaway(self.plan.title(position), reply.runaway)
            return 0.0, _Finding(self._runaway(reply.runaway))
        if reply.error:
            evidence = " ".join([": ".join(reply.error), raised(reply).get("line", "")]).strip()
            if shown.error and shown.error[0] == "AssertionError":
                return 0.0, _Finding(failed, evidence)
            return 0.0, _Finding(self._failure(shown) or Verdict("wrong", HIDDEN_FAILED), evidence)
        if reply.value == 0 or shown.value is False:
            return 0.0, _Finding(failed, "The test's last line is false, or zero.")
        if reply.value is None or reply.value is True or reply.value == most:
            return most, _Finding(RIGHT)
        evidence = f"The test's last line is {repr(reply.value)[:40]}."
        if isinstance(reply.value, float) and 0 < reply.value < most:
            return reply.value, _Finding(Verdict("wrong", PARTLY), evidence)
        cell, value = self.judged.cells[position].cell, repr(reply.value)[:40]
        self.judged.notes.append(notes.fill(notes.ODD_CREDIT, cell=cell, value=value, points=most))
        return 0.0, _Finding(failed, evidence)

    def _failure(self, reply: Reply) -> Verdict | None:
        if reply.runaway:
            return self._runaway(reply.runaway)
        return explain(raised(reply)) if reply.error else None

    def _runaway(self, reason: Runaway) -> Verdict:
        return Verdict("error", runaway_text(reason, self.plan.jobs.shown.room.limits))

    def _note_runaway(self, title: Text, reason: Runaway) -> None:
        note = notes.fill(notes.RAN_AWAY, cell=title, why=self._runaway(reason).message)
        if note not in self.judged.notes:
            self.judged.notes.append(note)
