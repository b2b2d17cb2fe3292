"""Run cells in a real kernel beside a release, as a student does."""

import json
import os

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook


def code_cells(notebook):
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def run_all(folder, sources, **environment):
    """The executed cells, with no tags, each with the `status` that decides if Run All goes on."""
    statuses = []
    client = NotebookClient(
        new_notebook(cells=[new_code_cell(source) for source in sources]),
        allow_errors=True,
        on_cell_executed=lambda execute_reply, **_: statuses.append(
            execute_reply["content"]["status"]
        ),
    )
    executed = client.execute(cwd=str(folder), env=os.environ | environment).cells
    for cell, status in zip(executed, statuses, strict=True):
        cell["status"] = status
    return executed


def shown(cell):
    """The plain text of all that a cell displayed or printed."""
    texts = (o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)
    return "\n".join(filter(None, texts))


def errors(*cells):
    return [o.ename for cell in cells for o in cell.outputs if o.output_type == "error"]


def save(notebook, path):
    path.write_text(json.dumps(notebook), encoding="utf-8")


def without_illustrations(notebook):
    """They take most of the time, and nothing depends on them."""
    cells = [c for c in notebook["cells"] if "illustration" not in c["metadata"].get("tags", [])]
    return notebook | {"cells": cells}
