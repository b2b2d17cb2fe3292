"""How one student's score came about, for staff. It quotes hidden tests."""

import math
from collections.abc import Iterator
from datetime import timedelta
from difflib import get_close_matches
from textwrap import indent

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.connection import read_gradebook
from pcacourse.gradebook.lateness import explain_timing
from pcacourse.gradebook.reading import load_results
from pcacourse.gradebook.results import Mark, Result
from pcacourse.marking.marks import read_rows, ticked_questions, unapplied_rubric
from pcacourse.reports.status import printable

Key = tuple[str, str]  # notebook, grade_id


def explain(assignment: Assignment, student: str) -> str:
    result = _result(assignment, student)
    name = " ".join(filter(None, (result.first_name, result.last_name)))
    score = "no score" if result.score is None else f"{result.score:g} of {result.max_score:g}"
    items = _rubric_items(assignment, student)
    remarks = [note.text.en for note in result.notes] + [unapplied_rubric(assignment) or ""]
    plain = [
        mark
        for mark in result.marks
        if mark.score == mark.points and not (mark.manual or mark.overridden)
        if mark.verdict and mark.verdict.passed  # a task for no points may have failed
        if (mark.notebook, mark.cell) not in result.comments
    ]
    sections = {
        "Repairs and notes": [f"- {remark}" for remark in remarks if remark],
        "Full marks from the grader": [", ".join(mark.cell for mark in plain)],
        **{_heading(m): list(_reasons(m, result, items)) for m in result.marks if m not in plain},
        "Lateness": [explain_timing(assignment, result), *_lateness(assignment, result)],
    }
    parts = [
        f"{student}{f' ({name})' if name else ''}, {assignment.name}: {score}, {result.status}"
    ]
    for heading, lines in sections.items():
        if text := "\n".join(lines):
            parts.append(f"{heading}\n{indent(text, '  ')}")
    return "\n".join(map(printable, "\n\n".join(parts).split("\n")))


def _result(assignment: Assignment, student: str) -> Result:
    if found := load_results(assignment, only=student):
        return found[0]
    close = get_close_matches(student, assignment.students())
    hint = f"Did you mean {' or '.join(close)}? " if close else ""
    raise CourseError(
        f"No student has the id {student!r}. {hint}See `pca-course status {assignment.name}`."
    )


def _heading(mark: Mark) -> str:
    title = "" if mark.title.en == mark.cell else f"{mark.title.en}, "
    score = "not marked, out" if mark.score is None else f"{mark.score:g}"
    return f"{mark.cell} ({title}{mark.notebook}.ipynb): {score} of {mark.points:g}"


def _reasons(mark: Mark, result: Result, items: dict[Key, list[str]]) -> Iterator[str]:
    if mark.verdict:
        mistake = f" [{mark.verdict.mistake}]" if mark.verdict.mistake else ""
        yield f"The grader: {mark.verdict.message.en}{mistake}"
    if mark.detail:
        yield mark.detail
    if mark.overridden:
        yield "A person replaced the grader's score."
    elif mark.blank:
        yield "Left blank."
    elif mark.manual:
        yield "Awaits a manual mark." if mark.score is None else "Marked by a person."
    if mark.needs_review and mark.score is not None:
        yield "The work or its points changed after that, so the mark awaits review."
    key = mark.notebook, mark.cell
    yield from items.get(key, [])
    if key in result.comments:
        yield f"Comment:\n{indent(result.comments[key], '  ')}"


def _rubric_items(assignment: Assignment, student: str) -> dict[Key, list[str]]:
    found = {}
    with read_gradebook(assignment.course) as gradebook:
        for question, rubric in ticked_questions(gradebook, assignment):
            for row in read_rows(gradebook, question):
                choice = row.choice(rubric)
                if row.student != student or not choice.items:
                    continue
                start = question.points if rubric.start == "full" else 0
                lines = [f"Rubric, starting from {start:g}:"]
                lines += [
                    f"  {item.points:+g}  {item.sentence('en')}"
                    for item in rubric.items
                    if item.id in choice.items
                ]
                if choice.score is not None:
                    lines.append(f"A typed score of {choice.score:g} replaces the rubric's sum.")
                lines.append(row.outdated(question, rubric) or "")
                found[question.notebook, question.cell] = list(filter(None, lines))
    return found


def _lateness(assignment: Assignment, result: Result) -> Iterator[str]:
    policy = assignment.settings.late
    if result.raw_score is None or result.timestamp is None or result.deadline is None:
        return
    if not result.late_by:
        yield "On time."
        return
    yield f"Late by {timedelta(seconds=math.ceil(result.late_by.total_seconds()))}."
    if not policy.percent_per_day:
        yield "The assignment has no late penalty."
    elif result.late_by <= timedelta(minutes=policy.grace_minutes):
        yield f"That is within the {policy.grace_minutes:g} minutes of grace, so it costs nothing."
    else:
        days, share = math.ceil(result.late_by / timedelta(days=1)), f"{result.late_share * 100:g}%"
        percent = days * policy.percent_per_day
        capped = f", capped at {share}" if percent > policy.max_percent else ""
        yield f"Days begun: {days} x {policy.percent_per_day:g}% = {percent:g}%{capped}."
        yield (
            f"Penalty: {share} of {result.raw_score:g} = {result.penalty:g}. "
            f"Score: {result.raw_score:g} - {result.penalty:g} = {result.score:g}."
        )
