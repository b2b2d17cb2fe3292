"""Judge: from what a run handed back to a score and a verdict for each cell."""

from dataclasses import asdict, dataclass, field

from pcacourse.course.digests import digest
from pcacourse.course.notebooks import grade_id, has_points, is_answer, points
from pcacourse.gradebook.outcomes import CellOutcome
from pcacourse.grading.planning import Plan, cell_step
from pcacourse.grading.probing import probe_step, probe_verdict
from pcacourse.grading.scheme import Scheme
from pcacourse.runner.job import Limits, Reply, Run, Runaway
from pcacourse.submissions import notes
from pcacourse.submissions.notes import Note
from pcacourse.submissions.rebuilding import Placed
from pcalab.errors import explain
from pcalab.text import Text
from pcalab.verdict import RIGHT, Verdict

RUNAWAYS: dict[Runaway, Text] = {
    "time": Text(
        "The code ran for more than {cell_seconds:g} s and was stopped. Look for an endless loop.",
        "Код працював понад {cell_seconds:g} с, і його зупинено. Пошукай нескінченний цикл.",
        "Код работал дольше {cell_seconds:g} с и был остановлен. Поищите бесконечный цикл.",
    ),
    "memory": Text(
        "The code needed more than {memory_mb} MB of memory and was stopped.",
        "Код потребував понад {memory_mb} МБ пам’яті, і його зупинено.",
        "Коду понадобилось больше {memory_mb} МБ памяти, и он был остановлен.",
    ),
    "output": Text(
        "The code was stopped for too much output; the limit is {output_mb} MB for a cell.",
        "Код вивів забагато даних, і його зупинено: межа — {output_mb} МБ на комірку.",
        "Код остановлен из-за слишком большого вывода: допустимо {output_mb} МБ на ячейку.",
    ),
    "disk": Text(
        "The code wrote more than {disk_mb} MB to disk and was stopped.",
        "Код записав на диск понад {disk_mb} МБ, і його зупинено.",
        "Код записал на диск больше {disk_mb} МБ и был остановлен.",
    ),
    "processes": Text(
        "The code started too many processes and was stopped.",
        "Код запустив забагато процесів, і його зупинено.",
        "Код запустил слишком много процессов и был остановлен.",
    ),
    "crash": Text(
        "The code crashed or ended Python itself.",
        "Через цей код Python аварійно завершив роботу.",
        "Из-за этого кода Python аварийно завершил работу.",
    ),
}
HIDDEN_FAILED = Text(
    "The open tests pass, but a hidden one does not.",
    "Відкриті тести пройдено, а прихований — ні.",
    "Открытые проверки пройдены, а скрытая — нет.",
)
TEST_FAILED = Text("The test is not passed.", "Тест не пройдено.", "Проверка не пройдена.")
PARTLY = Text(
    "The test is partly passed.", "Тест пройдено частково.", "Проверка пройдена частично."
)


def runaway_text(reason: Runaway, limits: Limits) -> Text:
    return RUNAWAYS[reason].format(**asdict(limits))


@dataclass
class Judged:
    cells: dict[int, CellOutcome] = field(default_factory=dict)  # by position in the notebook
    notes: list[Note] = field(default_factory=list)


def judge(scheme: Scheme, plan: Plan, runs: list[Run]) -> Judged:
    return _Judge(scheme, plan, runs).all()


class _Judge:
    def __init__(self, scheme: Scheme, plan: Plan, runs: list[Run]) -> None:
        self.scheme, self.sheet, self.cells = scheme, plan.sheet, plan.rebuilt.cells
        self.shown, self.hidden = runs[0], runs[-1]
        self.limits = plan.jobs[0].room.limits
        self.judged = Judged()
        names = (name for test in self.sheet.tests.values() for name in test.tasks)
        self.methods = {name: self._method(name) for name in names if name in scheme.rubrics}

    def all(self) -> Judged:
        trouble: Verdict | None = None  # what stopped the latest answer's own code
        for position, cell in enumerate(self.cells):
            master = None if cell.index is None else self.sheet.template.cells[cell.index]
            name = (master and grade_id(master)) or f"№{position + 1}"
            reply = self.shown.replies.get(cell_step(position), Reply())
            if reply.runaway:
                self._note_runaway(name, reply.runaway)
            if master and is_answer(master):
                trouble = self._failure(reply)
            elif cell.by_student and (trouble is None or trouble.state == "not_attempted"):
                trouble = self._failure(reply) or trouble
            if cell.index is None or master is None or not has_points(master):
                continue
            outcome = CellOutcome(
                notebook=self.sheet.template.master.name,
                cell=name,
                title=self.scheme.title(self.sheet, cell.index),
                score=None,
                answer=digest(f"{c.source}{c.attachments}" for c in self._work_for(position)),
            )
            if cell.index in self.sheet.tests:
                self._test(outcome, position, cell.index, points(master), trouble)
            elif self._surely_blank(cell):
                outcome.score = 0.0
            self.judged.cells[position] = outcome
        if own := [name for reply in self.shown.replies.values() for name in reply.repointed]:
            self.judged.notes.append(notes.fill(notes.OWN_PATHS, files=notes.listed(own)))
        return self.judged

    def _work_for(self, position: int) -> list[Placed]:
        """The student's cells that a mark at this position is about."""
        answers = [p for p, c in enumerate(self.cells) if c.index in self.sheet.template.answers]
        if position not in answers and self.cells[position].index not in self.sheet.tests:
            return [cell for cell in self.cells if cell.by_student]  # a task cell: all of them
        own = max((p for p in answers if p <= position), default=0)
        start = max((p + 1 for p in answers if p < own), default=0)
        end = min((p for p in answers if p > own), default=len(self.cells))
        return [cell for cell in self.cells[start:end] if cell.by_student]

    def _surely_blank(self, cell: Placed) -> bool:
        """Students also answer in a cell of their own, or in the cell of another question."""
        answers = self.sheet.template.answers
        others = (c for c in self.cells if c.index not in answers or c.type == cell.type)
        return cell.index in answers and not any(other.by_student for other in others)

    def _test(
        self, outcome: CellOutcome, position: int, index: int, most: float, trouble: Verdict | None
    ) -> None:
        test = self.sheet.tests[index]
        verdicts = [self.methods.get(name) or self._answer_file(name) for name in test.tasks]
        score, verdict = most, next((v for v in verdicts if not v.passed), RIGHT)
        if not verdict.passed:
            score = 0.0
        elif test.whole:
            score, verdict = self._asserts(outcome, cell_step(position), most)
        # A function or a file is often missing only because the cell that makes it failed.
        unexplained = verdict.state == "not_attempted" or verdict.error == "NameError"
        outcome.score, outcome.verdict = score, trouble if trouble and unexplained else verdict

    def _method(self, name: str) -> Verdict:
        """The verdict on the function at its test or, if that is better, at the end."""
        verdict = self._probed(name, self.shown.replies[probe_step(name)])
        if verdict.passed or (late := self.shown.replies.get(probe_step(name, late=True))) is None:
            return verdict
        at_end = self._probed(name, late)
        return at_end if at_end.passed or verdict.state in ("not_attempted", "error") else verdict

    def _probed(self, name: str, reply: Reply) -> Verdict:
        if reply.runaway:
            self._note_runaway(name, reply.runaway)
            return self._runaway(reply.runaway)
        return probe_verdict(self.scheme.rubrics[name], reply) or self._runaway("crash")

    def _answer_file(self, name: str) -> Verdict:
        key = self.scheme.keys[name]
        return key.judge(
            self.shown.files.get(key.task.file), self.methods.get(key.task.method.name)
        )

    def _asserts(self, outcome: CellOutcome, step: str, most: float) -> tuple[float, Verdict]:
        """The score of an ordinary test: the reply to its own request is the proof that it ran."""
        reply, shown = self.hidden.replies[step], self.shown.replies.get(step, Reply())
        if reply.runaway and self.hidden is not self.shown:
            self._note_runaway(outcome.cell, reply.runaway)
        if reply.runaway:
            return 0.0, self._runaway(reply.runaway)
        if reply.error:
            outcome.detail = ": ".join(reply.error)[:400]
            if shown.error and shown.error[0] == "AssertionError":
                return 0.0, Verdict("wrong", TEST_FAILED)
            return 0.0, self._failure(shown) or Verdict("wrong", HIDDEN_FAILED)
        if reply.value == 0 or shown.value is False:
            return 0.0, Verdict("wrong", TEST_FAILED)
        if reply.value is None or reply.value is True:
            return most, RIGHT
        if isinstance(reply.value, float) and 0 < reply.value <= most:
            return reply.value, RIGHT if reply.value == most else Verdict("wrong", PARTLY)
        odd = {"cell": outcome.cell, "value": repr(reply.value)[:40], "points": most}
        self.judged.notes.append(notes.fill(notes.ODD_CREDIT, **odd))
        return 0.0, Verdict("wrong", TEST_FAILED)

    def _failure(self, reply: Reply) -> Verdict | None:
        if reply.runaway:
            return self._runaway(reply.runaway)
        if reply.error and reply.error[0] != "CheckFailed":
            return explain(reply.error[0][:100], reply.error[1][:300])
        return None

    def _runaway(self, reason: Runaway) -> Verdict:
        return Verdict("error", runaway_text(reason, self.limits))

    def _note_runaway(self, cell: str, reason: Runaway) -> None:
        note = notes.fill(notes.RAN_AWAY, cell=cell, why=runaway_text(reason, self.limits))
        if note not in self.judged.notes:
            self.judged.notes.append(note)
