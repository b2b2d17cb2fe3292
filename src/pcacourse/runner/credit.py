"""What the values in a test cell say about the work. Grading and Validate share this rule."""

import ast

import numpy as np

REQUIRE = "__require_success__"  # the name by which guarded code calls `require_success`


def credit(value: object) -> bool | float | None:
    """What a test's last value means: false is a failure, and a number is partial credit."""
    if (passed := _report_passed(value)) is not None:
        return passed
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, list | tuple) or hasattr(value, "__array__"):
        array = np.asarray(value, dtype=object)
        if array.size and all(isinstance(item, bool | np.bool_) for item in array.flat):
            return bool(array.all())
        value = array.item() if array.size == 1 else True
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        return value is not False
    return float(value)


def require_success(value: object) -> None:
    """Raise if the value is a test framework's report of a failure."""
    if _report_passed(value) is False:
        raise AssertionError("the tests failed, or there were none")


def guarded(body: str) -> ast.Module:
    """The statements, with every call whose value they discard passed to `require_success`.

    A report that the author keeps in a variable is theirs to judge: it may be meant to fail.
    """
    tree = ast.parse(body)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            call = ast.Call(ast.Name(REQUIRE, ast.Load()), [node.value], [])
            node.value = ast.copy_location(call, node.value)
    return ast.fix_missing_locations(tree)


def _report_passed(value: object) -> bool | None:
    """For a report of unittest, doctest or pytest: whether tests ran and all passed."""
    # By name, so that no framework has to be imported.
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(value).__mro__}
    if ("unittest", "TestProgram") in kinds:
        return _report_passed(vars(value)["result"])
    if ("unittest", "TestResult") in kinds:
        return bool(value.testsRun and value.wasSuccessful())  # type: ignore[attr-defined]
    if ("doctest", "TestResults") in kinds:
        return bool(value.attempted and not value.failed)  # type: ignore[attr-defined]
    if kinds & {("pytest", "ExitCode"), ("_pytest", "ExitCode")}:
        return value == 0
    return None
