"""The marking page as HTML: its frame, and inside it one answer at a time."""

import re
from collections import Counter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from nbgrader.api import Student

from pcacourse.course.markers import has_marker
from pcacourse.course.master import Master
from pcacourse.course.notebooks import Cell, grade_id, is_answer
from pcacourse.gradebook.outcomes import read_outcomes
from pcacourse.marking.answers import outputs_for
from pcacourse.marking.marks import Question, count_waiting
from pcacourse.marking.queue import Group
from pcacourse.marking.rubric import RUBRIC_FILE, read_rubrics
from pcacourse.marking.session import MarkingSession
from pcacourse.reports import markup
from pcacourse.submissions import notes
from pcacourse.submissions.finding import work_digest

MOST_REMARKS = 200
_SCHEME = re.compile(r"^.*BEGIN MARK SCHEME.*$([\s\S]*?)^.*END MARK SCHEME.*$", re.MULTILINE)


def _source(cell: Cell) -> Markup:
    if cell["cell_type"] == "code":
        return markup.code(cell["source"])
    return markup.markdown(cell["source"], cell.get("attachments"))


_TEMPLATES = Environment(
    loader=PackageLoader("pcacourse.marking"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "source": _source,
    "output": markup.output,
    "message": markup.message,
    "sentence": markup.comment,
    "number": "{:g}".format,
}


def render_frame(**values: Any) -> str:
    return _TEMPLATES.get_template("frame.html").render(code_style=markup.CODE_STYLE, **values)


def render_queue(
    session: MarkingSession,
    question: Question,
    groups: list[Group],
    shown: Group | None,
    names: bool,
    base_url: str,
) -> str:
    """One group of answers, or, with None, word that no other is waiting."""
    waiting = {q.name: count_waiting(session.gradebook, q) for q in session.questions}
    waiting[question.name] = sum(len(group.rows) for group in groups if group.waiting)
    values = {
        "question": question,
        "waiting": waiting,
        "total": sum(len(group.rows) for group in groups),
        "names": names,
        "base_url": base_url,
        "assignment": session.assignment,
        "warnings": [
            f"{RUBRIC_FILE} describes {name!r}, which is not a written question. Correct the name."
            for name in read_rubrics(session.assignment)
            if name not in waiting
        ],
    }
    if shown is None:
        still_open = next((group for group in groups if group.waiting), None)
        return _TEMPLATES.get_template("done.html").render(values, still_open=still_open)
    values |= _about(session, question, groups, shown)
    values["people"] = _people(session) if names else {}
    return _TEMPLATES.get_template("answer.html").render(values)


def _people(session: MarkingSession) -> dict[str, str]:
    rows = session.gradebook.db.query(Student.id, Student.first_name, Student.last_name)
    names = {row.id: " ".join(filter(None, row[1:])) for row in rows}
    return {student: f"{name} ({student})" if name else student for student, name in names.items()}


def _about(
    session: MarkingSession, question: Question, groups: list[Group], shown: Group
) -> dict[str, Any]:
    row, rubric = shown.rows[0], session.rubric(question)
    [language] = session.languages([row])
    cells = session.cells(question, row)
    outcome = read_outcomes(session.gradebook, session.assignment.name, row.student).get(
        row.student
    )
    remarks = list(outcome.notes) if outcome else []
    folder = session.assignment.submitted(row.student)
    if outcome and folder.is_dir() and work_digest(folder) != outcome.fingerprint.work:
        remarks.insert(0, notes.NEWER_WORK)
    elif outcome and outcome.held:
        remarks.insert(0, outcome.held)
    choice, notice = shown.choice, row.outdated(question, rubric)
    if shown.waiting and row.stored.score is not None:
        notice = notice or "This answer or its points changed after it was marked."
    elif shown.waiting and not choice.remark:
        twins = (g for g in groups if g.answer == shown.answer and not g.waiting)
        if twin := next((g for g in twins if g.rows[0].stored.score is not None), None):
            choice, notice = twin.choice, "An identical answer was given the mark shown here."
    used = Counter(group.choice.remark for group in groups if group.choice.remark)
    return _statement(session.master(question, language), question.cell) | {
        "group": shown,
        "choice": choice,
        "notice": notice,
        "language": language,
        "rubric": rubric,
        "uses": Counter(item for g in groups for item in g.choice.items * len(g.rows)),
        "answer": session.finder(question).find(cells, question.cell),
        "referred": outputs_for(cells, question.cell, rubric.show),
        "notes": remarks,
        "failed": [c for c in outcome.cells if c.verdict and not c.verdict.passed]
        if outcome
        else [],
        "earlier": [remark for remark, _ in used.most_common(MOST_REMARKS)],
    }


def _statement(master: Master, name: str) -> dict[str, Cell | None]:
    """The question as students read it, the model answer and the mark scheme."""
    released = master.released["cells"]
    at = next(n for n, cell in enumerate(released) if grade_id(cell) == name)
    solved = master.solved["cells"][at]
    lines = _SCHEME.sub("", solved["source"]).splitlines()
    model = "\n".join(line for line in lines if not has_marker(line))
    scheme = "\n".join(_SCHEME.findall(solved["source"]))
    above = (cell for cell in reversed(released[:at]) if cell["cell_type"] == "markdown")
    return {
        "statement": next(above, None) if is_answer(solved) else released[at],
        "model": solved | {"source": model} if is_answer(solved) else None,
        "scheme": {"cell_type": solved["cell_type"], "source": scheme} if scheme else None,
    }
