"""One student's feedback on one notebook, as a page that needs no other file."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, pairwise
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master
from pcacourse.course.notebooks import Cell, grade_id, has_points, is_answer, is_test
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result
from pcacourse.reports import feedback_words, markup
from pcalab.text import Text

BESIDE_THE_SCORE = ("earlier_result", "marked_by_hand")  # kinds of notes


@dataclass(frozen=True)
class ShownCell:
    name: str | None  # grade_id
    answer: bool
    folded: bool  # the lesson's own, and no part of a task
    headings: list[str]
    body: Markup
    outputs: list[Markup]


class FeedbackPage:
    def __init__(self, assignment: Assignment, master: Master) -> None:
        """Both are of the edition that was handed in."""
        self._assignment, self._notebook = assignment, master.name
        self._language = assignment.settings.language
        self._lesson = _lesson_texts(master.released["cells"])  # only tells which cells to fold
        environment = Environment(
            loader=PackageLoader("pcacourse.reports"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: self._say(value) if isinstance(value, Text) else value,
        )
        environment.filters |= {"number": self._number, "message": markup.message}
        self._template = environment.get_template("feedback.html")

    def render(self, result: Result) -> bytes:
        name = f"{result.file_prefix}{self._notebook}.ipynb"
        graded = self._assignment.autograded(result.student) / name
        has_work = result.score is not None and graded.is_file()
        cells = [self._show(cell) for cell in _read_cells(graded)] if has_work else []
        marks = {mark.cell: mark for mark in result.marks if mark.notebook == self._notebook}
        comments = {
            cell: markup.comment(text)
            for (notebook, cell), text in result.comments.items()
            if notebook == self._notebook
        }
        answer_to = _answers(cells)
        unmarked = [mark.points for mark in result.marks if mark.score is None]
        notes = [note for note in result.notes if note.for_student]
        page = self._template.render(
            words=feedback_words,
            language=self._language,
            title=self._assignment.title,
            code_style=markup.CODE_STYLE,
            result=result,
            open_points=sum(unmarked) * (1 - result.late_share) if unmarked else None,
            about_score=self._about_score(result),
            who_acts=_who_acts(result),
            notes=[note.text for note in notes if note.kind not in BESIDE_THE_SCORE],
            marks=marks,
            comments=comments,
            commented=_commented(comments, marks, answer_to),
            answer_to=answer_to,
            runs=[list(run) for _, run in groupby(cells, lambda cell: cell.folded)],
        )
        return page.encode(errors="replace")  # JSON can hold half a surrogate pair

    def _show(self, cell: Cell) -> ShownCell:
        source = markup.joined(cell["source"])
        outputs = cell.get("outputs", [])
        failed = any(output["output_type"] == "error" for output in outputs)
        if cell["cell_type"] == "markdown":
            body = markup.markdown(source, cell.get("attachments"))
        else:
            body = (markup.code if cell["cell_type"] == "code" else markup.preformatted)(source)
        return ShownCell(
            name=grade_id(cell),
            answer=is_answer(cell),
            folded=source in self._lesson and not (failed or is_answer(cell) or has_points(cell)),
            headings=re.findall(r"^## +([^$\n]+)$", source, re.M) if "outputs" not in cell else [],
            body=body,
            outputs=[markup.output(output) for output in outputs],
        )

    def _about_score(self, result: Result) -> list[Text]:
        """What a student must read together with the score."""
        remarks = [feedback_words.NEWER_WORK] if result.has_newer_work else []
        for note in result.notes:
            if note.kind in BESIDE_THE_SCORE:
                advice = _who_acts(result) if note.kind == "earlier_result" else None
                remarks.append(note.text + advice if advice else note.text)
        return remarks + self._lateness(result)

    def _lateness(self, result: Result) -> list[Text]:
        if not (result.late_by and result.timestamp and result.deadline) or result.score is None:
            return []
        handed_in = result.timestamp.astimezone(result.deadline.tzinfo)
        late = feedback_words.LATE.format(
            timestamp=_moment(handed_in), deadline=_moment(result.deadline)
        )
        if not result.penalty:
            return [late + feedback_words.NO_PENALTY]
        raw, penalty = self._number(result.raw_score or 0), self._number(result.penalty)
        return [late + feedback_words.PENALTY.format(raw=raw, penalty=penalty)]

    def _say(self, text: Text) -> Markup:
        return markup.message(text[self._language])

    def _number(self, value: float) -> str:
        return f"{round(value, 2):g}".replace(".", "." if self._language == "en" else ",")


def _read_cells(path: Path) -> list[Cell]:
    try:
        return json.loads(path.read_bytes())["cells"]
    except (ValueError, KeyError):
        raise CourseError(
            f"{path} is not a readable notebook. Run `nbgrader autograde --force` for that student."
        ) from None


def _lesson_texts(cells: list[Cell]) -> set[str]:
    """The instructor's cells, less each task's statement and the figure of its result."""
    of_tasks = [above for above, cell in pairwise(cells) if is_answer(cell)]
    of_tasks += [cell for above, cell in pairwise(cells) if is_test(above) and "outputs" in cell]
    return {markup.joined(cell["source"]) for cell in cells if cell not in of_tasks}


def _answers(cells: list[ShownCell]) -> dict[str, str]:
    """For each named cell, the answer that it is about: itself, or the nearest one above."""
    answer_to, latest = {}, None
    for cell in cells:
        latest = cell.name if cell.answer else latest
        if cell.name:
            answer_to[cell.name] = latest or cell.name
    return answer_to


def _commented(
    comments: Collection[str], marks: Collection[str], answer_to: dict[str, str]
) -> dict[str | None, list[str]]:
    """The commented cells, by the row of the task list that shows them; None if no row does.

    A code answer has no points itself, so its comment goes to the first test of that answer.
    """
    rows = defaultdict(list)
    for cell in comments:
        tests = (mark for mark in marks if answer_to.get(mark) == cell)
        rows[cell if cell in marks else next(tests, None)].append(cell)
    return rows


def _who_acts(result: Result) -> Text | None:
    """Who can end a hold. A reason that is kept from the student is one that they cannot mend."""
    if result.held is None:
        return None
    if result.to_mark_by_hand:
        return feedback_words.EITHER_ACTS
    return feedback_words.STUDENT_ACTS if result.held.for_student else feedback_words.STAFF_ACTS


def _moment(moment: datetime) -> str:
    return moment.strftime("%d.%m.%Y %H:%M (%Z)")
