"""The graded notebook that goes into autograded/. It holds nothing that a student may not see."""

from itertools import count
from typing import Any

from pcacourse.course.notebooks import Cell, Notebook
from pcacourse.grading.judging import Judged, runaway_text
from pcacourse.grading.planning import Plan, cell_step
from pcacourse.grading.sanitizing import safe_attachments, safe_markdown, safe_outputs
from pcacourse.runner.job import Reply, Run
from pcacourse.submissions.rebuilding import Placed
from pcalab.checks import verdict_line
from pcalab.text import Language

Outputs = list[Any]


def assemble(
    plan: Plan, run: Run, judged: Judged, lesson: dict[int, Outputs], language: Language
) -> Notebook:
    """`lesson` has the outputs of the illustrations, by their index in the template."""
    template, cells, counter = plan.sheet.template, [], count(1)
    for position, placed in enumerate(plan.rebuilt.cells):
        cell = _cell(placed, position, template.cells)
        if placed.type == "code":
            shared = [] if placed.index is None else lesson.get(placed.index, [])
            reply = run.replies.get(cell_step(position), Reply(shared))
            outputs = list(reply.outputs)
            outcome = judged.cells.get(position)
            if outcome and outcome.verdict:
                line = verdict_line(outcome.title, outcome.verdict)[language]
                outputs.append(_said(line, outcome.verdict.passed))
            elif reply.runaway:
                why = runaway_text(reply.runaway, plan.jobs[0].room.limits)
                outputs.append(_said(why[language], passed=False))
            cell["execution_count"] = number = next(counter)
            cell["outputs"] = safe_outputs(outputs, number)
        cells.append(cell)
    return {**template.master.released, "cells": cells}


def _cell(placed: Placed, position: int, originals: list[Cell]) -> Cell:
    added = {"id": f"student-added-{position}", "metadata": {}}
    original: Cell = added if placed.index is None else originals[placed.index]
    cell = {"id": original["id"], "metadata": original["metadata"], "cell_type": placed.type}
    source, attachments = placed.source, original.get("attachments", {})
    if placed.by_student and placed.type != "code":
        attachments = attachments | safe_attachments(placed.attachments)
        source = safe_markdown(source, attachments)
    has_pictures = attachments and placed.type != "code"
    return cell | {"source": source} | ({"attachments": attachments} if has_pictures else {})


def _said(text: str, passed: bool) -> dict[str, Any]:
    if passed:
        return {"output_type": "stream", "name": "stdout", "text": text + "\n"}
    return {"output_type": "error", "ename": "CheckFailed", "evalue": text, "traceback": [text]}
