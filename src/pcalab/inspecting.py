"""Facts about a student's code: what a function reads, and the line at which it stopped."""

import ast
import dis
import linecache
import re
import traceback
from collections.abc import Iterator
from types import CodeType, FrameType, FunctionType

import numpy as np
import pandas as pd

TABLES = (np.ndarray, pd.DataFrame, pd.Series)


def unread_arguments(function: FunctionType) -> list[str]:
    """The required parameters that the function never reads, or overwrites before it does."""
    code = function.__code__
    required = code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]
    first_use: dict[str, str] = {}
    for step in dis.get_instructions(code):
        if step.opname.startswith(("POP_JUMP", "FOR_ITER")):  # a later store may be skipped
            first_use.setdefault("", "branch")
        elif step.opname == "STORE_FAST" and "" not in first_use:
            first_use.setdefault(step.argval, "store")
        elif "LOAD_FAST" in step.opname:  # Python 3.13 loads two names in one step
            for name in step.argval if isinstance(step.argval, tuple) else [step.argval]:
                first_use.setdefault(name, "load")
    return [n for n in required if first_use.get(n) != "load" and n not in code.co_cellvars]


def with_helpers(function: FunctionType) -> list[FunctionType]:
    """The function, and the notebook's other functions that it calls."""
    found = [function]
    for caller in found:
        for value in globals_read(caller).values():
            own = isinstance(value, FunctionType) and value.__globals__ is function.__globals__
            if own and value not in found:
                found.append(value)  # type: ignore[arg-type]
    return found


def globals_read(function: FunctionType) -> dict[str, object]:
    return _globals_read(function.__code__, function.__globals__)


def names_used(function: FunctionType) -> set[str]:
    """Its global names, attributes and imports. `import eigh as solve` still counts as `eigh`."""
    names = {name for code in _codes(function.__code__) for name in code.co_names}
    values = globals_read(function).values()
    return names | {str(getattr(value, "__name__", "")) for value in values if callable(value)}


def source_lines(function: FunctionType) -> list[str]:
    code = function.__code__
    last = max(end or 0 for _, end, _, _ in code.co_positions())
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
    return [line.rstrip() for line in lines]


def return_in_loop(function: FunctionType) -> str | None:
    """The line of a `return` that ends a loop on its first pass, whatever the data."""

    def returns(body: list[ast.stmt]) -> ast.stmt | None:
        if any(isinstance(node, ast.Continue) for step in body for node in ast.walk(step)):
            return None
        for step in body:
            if isinstance(step, ast.Return):
                return step
            if isinstance(step, ast.If) and returns(step.body) and (last := returns(step.orelse)):
                return last
        return None

    code = function.__code__
    if not any(step.opname == "FOR_ITER" for step in dis.get_instructions(code)):
        return None
    definition = _definition(code)
    for loop in ast.walk(definition) if definition else ():
        if isinstance(loop, ast.For) and (found := returns(loop.body)):
            return linecache.getline(code.co_filename, found.lineno).strip()
    return None


def own_frame(error: BaseException) -> tuple[FrameType, int] | None:
    """The innermost frame of the notebook's own code, and its line number."""
    own = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if "__file__" not in frame.f_globals and linecache.getline(frame.f_code.co_filename, number)
    ]
    return own[-1] if own else None


def operands(error: BaseException, frame: FrameType) -> list[str]:
    """The two sides of the operator at which the frame stopped, unless both are plain names."""
    trace = error.__traceback__
    while trace and trace.tb_frame is not frame:
        trace = trace.tb_next
    definition = _definition(frame.f_code)
    if not trace or not definition:
        return []
    place = [*frame.f_code.co_positions()][trace.tb_lasti // 2]  # two bytes to an instruction
    for node in ast.walk(definition):
        if isinstance(node, ast.BinOp) and place == (
            (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)
        ):
            sides = [ast.unparse(node.left), ast.unparse(node.right)]
            return [] if all(map(str.isidentifier, sides)) else sides
    return []


def sizes_in(line: str, frame: FrameType) -> list[str]:
    """What the line's variables hold, such as `X: ndarray (5, 3)`."""
    # A comprehension's frame lacks the function's variables, whose namesakes may be global.
    scope = {**_globals_read(frame.f_code, frame.f_globals), **frame.f_locals}
    values = {name: scope[name] for name in re.findall(r"(?<![.\w])\w+", line) if name in scope}
    return [
        f"{name}: {type(value).__name__} {getattr(value, 'shape', None) or f'({len(value)})'}"
        for name, value in values.items()
        if isinstance(value, (*TABLES, list, tuple, dict)) and getattr(value, "shape", None) != ()
    ]


def has_work_beside(frame: FrameType, number: int) -> bool:
    """Whether the `raise` at this line stands beside other code, and so is no untouched stub."""
    if definition := _definition(frame.f_code):
        return len(definition.body) - bool(ast.get_docstring(definition)) > 1
    lines = [line.strip() for line in linecache.getlines(frame.f_code.co_filename)]
    for side in (reversed(lines[: number - 1]), lines[number:]):
        if next((line for line in side if not line.startswith("#")), ""):
            return True
    return False


def _globals_read(own: CodeType, namespace: dict[str, object]) -> dict[str, object]:
    steps = (step for code in _codes(own) for step in dis.get_instructions(code))
    names = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    return {name: namespace[name] for name in names if name in namespace}


def _codes(code: CodeType) -> Iterator[CodeType]:
    """The code itself, with that of its comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _definition(code: CodeType) -> ast.FunctionDef | None:
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return None
    found = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name == code.co_name]
    return min(found, key=lambda node: abs(node.lineno - code.co_firstlineno), default=None)
