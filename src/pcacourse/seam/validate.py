"""`nbgrader validate` and the Validate button read a test cell by the grader's rule."""

import ast
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.validator import Validator

from pcacourse.course.notebooks import is_test, points
from pcacourse.seam.patching import Function, replaces


@replaces(Validator)
def _preprocess(stock: Function, self: Validator, notebook: NotebookNode) -> NotebookNode:
    sources = {i: cell.source for i, cell in enumerate(notebook.cells) if is_test(cell)}
    for index, source in sources.items():
        notebook.cells[index].source = _ending_in_credit(source)
    notebook = stock(self, notebook)
    for index, source in sources.items():
        cell = notebook.cells[index]
        cell.source, cell.outputs = source, _deciding_outputs(cell.outputs, points(cell))
    return notebook


def _ending_in_credit(source: str) -> str:
    """The test, changed to display what its last value is worth: True, False or a number."""
    from IPython.core.inputtransformer2 import TransformerManager

    from pcacourse.runner import credit

    try:
        body = ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:
        return source  # the kernel will report it
    last = "None"
    if body and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";"):
        last = ast.unparse(body.pop())
    return (
        f"__rule__ = __import__('runpy').run_path({credit.__file__!r})\n"
        f"{credit.REQUIRE} = __rule__['require_success']\n"
        f"{ast.unparse(credit.guarded(ast.unparse(ast.Module(body, []))))}\n"
        f"__rule__['credit'](({last}))"
    )


def _deciding_outputs(outputs: list[Any], most: float) -> list[Any]:
    """Only what costs points. nbgrader would fail a test for a warning, and pass it for False."""
    if errors := [output for output in outputs if output.output_type == "error"]:
        return errors
    results = [output for output in outputs if output.output_type == "execute_result"]
    value = results[-1].data["text/plain"] if results else "True"
    if value == "True":
        return []
    if value != "False" and 0 < float(value) <= most:
        return results[-1:]
    message = f"The test ends in {value}, which earns no points."
    return [new_output("error", ename="TestFailed", evalue=message, traceback=[message])]
