"""The graded notebook that goes into autograded/. It holds nothing that a student may not see."""

from itertools import count
from typing import Any

from pcacourse.course.notebooks import Cell, Notebook
from pcacourse.grading.judging import Judged
from pcacourse.grading.planning import Plan, cell_step
from pcacourse.grading.runaways import runaway_text
from pcacourse.grading.sanitizing import safe_attachments, safe_markdown, safe_outputs
from pcacourse.runner.job import Reply, Run
from pcacourse.submissions.rebuilding import Placed
from pcalab.cards import WRONG, Card, bundle, verdict_bundle

Outputs = list[Any]


def assemble(plan: Plan, run: Run, judged: Judged, illustrations: dict[int, Outputs]) -> Notebook:
    """`illustrations` has the outputs of those that did not run, by their index in the template."""
    template, cells, counter = plan.sheet.template, [], count(1)
    language = template.master.language
    for position, placed in enumerate(plan.rebuilt.cells):
        cell = _cell(placed, position, template.cells)
        if placed.type == "code":
            shared = [] if placed.index is None else illustrations.get(placed.index, [])
            reply = run.replies.get(cell_step(position), Reply(shared))
            outcome, said = judged.cells.get(position), None
            if outcome and outcome.verdict:
                said = verdict_bundle(outcome.title, outcome.verdict, language)
            elif reply.runaway:
                why = runaway_text(reply.runaway, plan.jobs.shown.room.limits)
                said = bundle([Card(WRONG, why[language])])
            cell["execution_count"] = number = next(counter)
            cell["outputs"] = safe_outputs(reply.outputs, number)
            if said:
                cell["outputs"].append(
                    {"output_type": "display_data", "data": said, "metadata": {}}
                )
        cells.append(cell)
    return {**template.master.released, "cells": cells}


def _cell(placed: Placed, position: int, originals: list[Cell]) -> Cell:
    added = {"id": f"student-added-{position}", "metadata": {}}
    original: Cell = added if placed.index is None else originals[placed.index]
    cell = {"id": original["id"], "metadata": original["metadata"], "cell_type": placed.type}
    source, attachments = placed.source, original.get("attachments", {})
    if (placed.by_student or placed.index is None) and placed.type != "code":
        attachments = attachments | safe_attachments(placed.attachments)
        source = safe_markdown(source, attachments)
    elif placed.type != "code":
        attachments = attachments | (placed.attachments or {})
    has_pictures = attachments and placed.type != "code"
    return cell | {"source": source} | ({"attachments": attachments} if has_pictures else {})
