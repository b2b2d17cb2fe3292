"""What an instructor's test cell asks for: tasks to judge, and ordinary code to run."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master
from pcacourse.course.notebooks import grade_id, is_test

_CALL = re.compile(r"\b(check|judge)\(")


@dataclass(frozen=True)
class Code:
    """Statements, and the last expression, whose value a notebook would display."""

    body: str
    last: str


@dataclass(frozen=True)
class Test:
    tasks: list[str]  # named by `check` and `judge` calls, and judged outside the kernel
    visible: Code | None  # the rest of the cell, as released
    whole: Code | None  # the rest of the cell, with its hidden part


def read_tests(master: Master) -> dict[int, Test]:
    """The notebook's tests, by the index of their cells."""
    tests = {}
    for index, cell in enumerate(master.tested["cells"]):
        if is_test(cell):
            try:
                whole, visible = (
                    _parse(cell["source"]),
                    _parse(master.released["cells"][index]["source"]),
                )
            except SyntaxError as error:
                raise CourseError(
                    f"Test cell {grade_id(cell)} is not valid Python: {error}"
                ) from None
            tasks = _tasks(whole) if master.has_tasks else []
            tests[index] = Test(tasks, _rest(visible, tasks), _rest(whole, tasks))
    return tests


def named_tasks(master: Master) -> dict[str, str]:
    """Each task that the notebook checks or judges, with the name of the first cell that does."""
    named: dict[str, str] = {}
    for cell in master.tested["cells"]:
        if master.has_tasks and cell["cell_type"] == "code" and _CALL.search(cell["source"]):
            with suppress(SyntaxError):
                for task in _tasks(_parse(cell["source"])):
                    named.setdefault(task, grade_id(cell) or cell["id"])
    return named


def _tasks(statements: list[ast.stmt]) -> list[str]:
    names = (_called(s, "judge") or _called(s, "check") for s in statements)
    return list(dict.fromkeys(name for name in names if name))


def _parse(source: str) -> list[ast.stmt]:
    statements = ast.parse(TransformerManager().transform_cell(source)).body
    if source.rstrip().endswith(";"):  # as in a notebook, this hides the last value
        statements.append(ast.Pass())
    return statements


def _rest(statements: list[ast.stmt], tasks: list[str]) -> Code | None:
    """Without the calls that the grader stands in for: it repeats the visible check too."""
    rest = [
        statement
        for statement in statements
        if not _imports_judge(statement)
        and (_called(statement, "judge") or _called(statement, "check")) not in tasks
    ]
    if not rest:
        return None
    last = rest.pop() if isinstance(rest[-1], ast.Expr) else None
    return Code("\n".join(map(ast.unparse, rest)), ast.unparse(last) if last else "None")


def _imports_judge(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "pcacourse.tasks.judging"


def _called(statement: ast.stmt, function: str) -> str | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name(name), [ast.Constant(str(task))])) if name == function:
            return task
    return None
