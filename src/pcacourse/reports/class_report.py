"""`pca-course report`: one offline page on how a class did."""

import base64
import io
import math
import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

import matplotlib.pyplot as plt
import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.ticker import MaxNLocator

from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Mark, Result, Status
from pcacourse.reports.markup import message
from pcacourse.submissions.notes import Note
from pcalab.figures import style

HEADLINES = 3
MAX_BINS = 25
# How a task can end, in the order of its bar, with the colour of each part.
ENDINGS = {
    "full marks": style.BLUE,
    "part marks": style.SKY,
    "named mistake": style.RED,
    "wrong otherwise": style.ORANGE,
    "crashed or stopped": style.PURPLE,
    "not attempted": style.GREY,
    "awaits a mark": style.GRID,
}
_BY_STATE = {
    "mistake": "named mistake",
    "error": "crashed or stopped",
    "not_attempted": "not attempted",
}


@dataclass
class TaskTally:
    mark: Mark  # any student's, for the title and the points
    endings: Counter[str] = field(default_factory=Counter)

    @property
    def pass_rate(self) -> float | None:
        """None until all are marked: blank answers get their 0 first, and would give 0%."""
        if self.endings["awaits a mark"]:
            return None
        return self.endings["full marks"] / self.endings.total()


@dataclass
class MistakeTally:
    """One named mistake in one task."""

    name: str
    task: str  # the title
    students: dict[str, Result] = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)  # with the first student who got each
    points: float = 0  # lost by the whole class


def ending(mark: Mark) -> str:
    if mark.score is None:
        return "awaits a mark"
    state = mark.verdict.state if mark.verdict else ""
    if mark.score >= mark.points and (mark.points or state in ("", "right")):
        return "full marks"
    if mark.score > 0 and state != "mistake":
        return "part marks"
    return _BY_STATE.get(state, "wrong otherwise")


def tally_tasks(results: list[Result]) -> list[TaskTally]:
    tasks: dict[tuple[str, str], TaskTally] = {}
    for mark in (mark for result in results for mark in result.marks):
        tasks.setdefault((mark.notebook, mark.cell), TaskTally(mark)).endings[ending(mark)] += 1
    return list(tasks.values())


def tally_mistakes(results: list[Result]) -> list[MistakeTally]:
    """Commonest first. A message may hold a student's own numbers, so it plays no part."""
    mistakes: dict[tuple[str, str, str], MistakeTally] = {}
    for result in results:
        for mark in result.marks:
            if mark.verdict and (name := mark.verdict.mistake) and ending(mark) == "named mistake":
                key = (mark.notebook, mark.cell, name)
                mistake = mistakes.setdefault(key, MistakeTally(name, mark.title.en))
                mistake.students[result.student] = result
                mistake.messages.setdefault(mark.verdict.message.en, result.student)
                mistake.points += mark.points - (mark.score or 0)
    return sorted(mistakes.values(), key=lambda m: (-len(m.students), -m.points, m.name))


def _headlines(mistakes: list[MistakeTally]) -> list[MistakeTally]:
    """A mistake that spoils both a function and its answer is one headline."""
    chosen: list[MistakeTally] = []
    for mistake in mistakes:
        students = mistake.students.keys()
        if not any(m.name == mistake.name and students <= m.students.keys() for m in chosen):
            chosen.append(mistake)
    return chosen[:HEADLINES]


def render_report(
    assignment: Assignment, results: list[Result], copying: Mapping[str, list[Note]] | None = None
) -> str:
    """`copying` has the notes on copied work, by student."""
    copying = copying or {}
    scored = [result for result in results if result.score is not None]
    # Before penalties: being late says nothing about what was understood.
    scores = [result.raw_score or 0.0 for result in scored]
    maximum = max((result.max_score for result in results), default=0)
    tasks = tally_tasks(scored)
    # Most students skip a task that has no points, which does not make it hard.
    failed = [t for t in tasks if t.mark.points and t.pass_rate is not None and t.pass_rate < 1]
    mistakes = tally_mistakes(scored)
    environment = Environment(
        loader=PackageLoader("pcacourse.reports"), autoescape=True, undefined=StrictUndefined
    )
    environment.filters |= {"message": message, "duration": _duration, "number": _number}
    return environment.get_template("class_report.html").render(
        assignment=assignment,
        results=results,
        scored=scored,
        maximum=maximum,
        median=statistics.median(scores) if scores else None,
        histogram=_histogram(scores, maximum) if scores else None,
        endings={e: colour for e, colour in ENDINGS.items() if any(t.endings[e] for t in tasks)},
        tasks=tasks,
        hardest=sorted(failed, key=lambda task: task.pass_rate or 0)[:HEADLINES],
        mistakes=mistakes,
        headlines=_headlines(mistakes),
        copying=copying,
        copied=[r for r in results if copying.get(r.student)],
        held=[r for r in results if r.held],
        pending=[r for r in results if r.status == Status.PENDING],
        missing=[r for r in results if r.status == Status.MISSING],
        stale=sum(r.has_note("stale") for r in scored),
        noted=[r for r in scored if r.notes],
        awaiting=[r for r in scored if r.awaiting_review],
        late=[r for r in results if r.is_late],
        untimed=[r for r in scored if r.has_note("no_timestamp")],
    )


def _histogram(scores: list[float], maximum: float) -> str:
    """As a data URL."""
    plt.switch_backend("svg")
    low, top = min(0, math.floor(min(scores))), math.ceil(max(*scores, maximum, 1))
    step = math.ceil((top - low) / MAX_BINS)
    figure, axes = style.new_figure(10.4, 2.3, layout="constrained")
    edges = np.arange(top + 0.5, low - step, -step)[::-1]  # whole scores fall inside a bar
    axes.hist(scores, bins=edges, color=style.BLUE, rwidth=0.88)
    axes.axvline(statistics.median(scores), color=style.INK, linestyle="--", label="median")
    axes.set(xlabel=f"Score out of {_number(maximum)}", ylabel="Students")
    axes.grid(axis="x", visible=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.legend(frameon=False, loc="upper left")
    picture = io.BytesIO()
    with plt.rc_context({"svg.hashsalt": "report"}):  # the same results give the same page
        figure.savefig(picture, format="svg", metadata={"Date": None})
    plt.close(figure)
    return f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _duration(span: timedelta) -> str:
    hours, minutes = divmod(math.ceil(span / timedelta(minutes=1)), 60)
    parts = zip((*divmod(hours, 24), minutes), ("d", "h", "min"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)
