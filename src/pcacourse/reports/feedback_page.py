"""One student's feedback on one notebook, as a page that needs no other file."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, pairwise
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pcacourse.course.errors import CourseError
from pcacourse.course.notebooks import Cell, grade_id, has_points, is_answer, is_test
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result
from pcacourse.reports import feedback_words, markup
from pcalab.text import Text


@dataclass(frozen=True)
class ShownCell:
    name: str | None  # grade_id
    answer: bool
    folded: bool  # the lesson's own, and no part of a task
    headings: list[str]
    body: Markup
    outputs: list[Markup]


class FeedbackPage:
    def __init__(self, assignment: Assignment, source: Path) -> None:
        self._assignment, self._source = assignment, source
        self._language = assignment.settings.language
        # The source holds the solutions. It only tells which cells to fold; none of it is shown.
        self._lesson = _lesson_texts(_read_cells(source))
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
        notebook = self._source.stem
        graded = self._assignment.autograded(result.student) / self._source.name
        has_work = result.score is not None and graded.is_file()
        cells = [self._show(cell) for cell in _read_cells(graded)] if has_work else []
        page = self._template.render(
            words=feedback_words,
            language=self._language,
            title=self._assignment.title,
            code_style=markup.CODE_STYLE,
            result=result,
            notes=[note.text for note in result.notes if note.for_student] + self._lateness(result),
            marks={mark.cell: mark for mark in result.marks if mark.notebook == notebook},
            comments={
                cell: markup.markdown(text, tags_as_text=True)
                for (of_notebook, cell), text in result.comments.items()
                if of_notebook == notebook
            },
            answer_to=_answers(cells),
            runs=[list(run) for _, run in groupby(cells, lambda cell: cell.folded)],
        )
        return page.encode(errors="replace")  # JSON can hold half a surrogate pair

    def _show(self, cell: Cell) -> ShownCell:
        source = markup.joined(cell["source"])
        render = {"markdown": markup.markdown, "code": markup.code}
        outputs = cell.get("outputs", [])
        failed = any(output["output_type"] == "error" for output in outputs)
        attached = [
            {"output_type": "display_data", "data": data}
            for data in cell.get("attachments", {}).values()
        ]
        return ShownCell(
            name=grade_id(cell),
            answer=is_answer(cell),
            folded=source in self._lesson and not (failed or is_answer(cell) or has_points(cell)),
            headings=re.findall(r"^## +([^$\n]+)$", source, re.M) if "outputs" not in cell else [],
            body=render.get(cell["cell_type"], markup.preformatted)(source),
            outputs=[markup.output(output) for output in outputs + attached],
        )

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
            f"{path} is not a readable notebook. Restore it, or if it is in autograded/, "
            "run `nbgrader autograde --force` for that student."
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


def _moment(moment: datetime) -> str:
    return moment.strftime("%d.%m.%Y %H:%M (%Z)")
