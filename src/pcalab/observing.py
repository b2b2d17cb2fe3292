"""Call a student's function on given inputs and note what happens, without judging it."""

import io
import linecache
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from pkgutil import resolve_name
from types import FunctionType
from typing import Any, TypedDict, cast, get_args, get_origin

import numpy as np
import pandas as pd

from pcalab import inspecting
from pcalab.values import MAX_DEPTH, MAX_ITEMS, Plain, plain, unpack
from pcalab.versions import fail_on_expired
from pcalab.watching import watching

MAX_TEXT = 300
MAX_NAMES = 200
MAX_OBSERVATIONS = 200


class Observation(TypedDict, total=False):
    """One call: the `value` that it returned, or its `error`. The rest serves the diagnosis."""

    value: Plain
    error: str  # the exception's type
    message: str
    line: str  # the student's own line that raised the error
    sizes: list[str]  # of that line's variables
    operands: list[str]  # the code on both sides of the operator that failed
    stub_left: bool  # a NotImplementedError came from beside the student's own code
    warning: str  # the type of the first that the student's own line raised
    warned_line: str
    changed: list[str]  # the arguments that the call altered
    variables: dict[str, Plain]
    pca_tables: list[Plain]  # what PCA was fitted on
    pca_components: list[int]  # and how many components it was asked for
    models: list[str]
    # Facts about the function as a whole come with the first call.
    unread: list[str]  # parameters
    notebook_tables: list[str]  # the notebook's variables that it reads
    notebook_counts: list[str]
    names: list[str]
    source: list[str]
    loop_return: str
    kept: list[str]  # containers that grew with the call, and changed the next one's result
    random: bool  # the same call gave another result, and nothing was kept


CALL = "pcalab.observing:call"
UNDEFINED = Observation(error="undefined", message="")
_CONSTANT = re.compile("[A-Z][A-Z_]{2,}")  # GRADES, but not X or X_c
_RANDOM = {"random", "shuffle", "permutation", "KFold", "StratifiedKFold", "train_test_split"}

# A writer that is called inside a function must not replace the real answer with a test's.
under_test = ContextVar("under_test", default=False)


def call(function: Callable[..., object], *arguments: object) -> object:
    """The usual probe. Others look at what a function draws or builds."""
    return function(*arguments)


def failure(error: BaseException) -> Observation:
    """An exception, with the notebook's own line that raised it."""
    message = str(error).strip()
    if "fits failed" in message:  # cross-validation quotes a whole traceback, cause last
        message = message.splitlines()[-1]
    seen = Observation(error=type(error).__name__, message=message[:MAX_TEXT])
    if isinstance(error, SyntaxError):
        seen["line"] = (error.text or "").strip()[:MAX_TEXT]
    elif place := inspecting.own_frame(error):
        frame, number = place
        seen["line"] = linecache.getline(frame.f_code.co_filename, number).strip()[:MAX_TEXT]
        seen["sizes"] = inspecting.sizes_in(seen["line"], frame)[:6]
        seen["operands"] = [side[:MAX_TEXT] for side in inspecting.operands(error, frame)]
        if isinstance(error, NotImplementedError):
            seen["stub_left"] = inspecting.has_work_beside(frame, number)
    return seen


def observe(function: Callable[..., object], probe: str, arguments: list[Plain]) -> Observation:
    """The value or error of one quiet call through the probe that is named `module:function`."""
    with _quiet():
        return _outcome(function, probe, [unpack(argument) for argument in arguments])


def observe_named(
    namespace: Mapping[str, Any], name: str, probe: str, inputs: list[list[Plain]]
) -> list[Observation]:
    """Observe the notebook's function of this name on each input."""
    function = namespace.get(name)
    if not callable(function):
        return [UNDEFINED for _ in inputs]
    if not isinstance(function, FunctionType) or not inputs:
        return [observe(function, probe, arguments) for arguments in inputs]
    functions = inspecting.with_helpers(function)
    read = {k: v for own in functions for k, v in inspecting.globals_read(own).items()}
    defaults = zip(
        reversed(function.__code__.co_varnames[: function.__code__.co_argcount]),
        reversed(function.__defaults__ or ()),
        strict=False,
    )
    stores = {k: v for k, v in (*read.items(), *defaults) if isinstance(v, list | dict | set)}
    before = {name: len(store) for name, store in stores.items()}
    models = {
        name: dict(vars(v))
        for name, v in read.items()
        if "n_features_in_" in getattr(v, "__dict__", ())
    }
    seen = [_watched(functions, probe, arguments) for arguments in inputs]
    first = seen[0]
    first.update(_facts(functions, read))
    first["notebook_tables"] += [
        name
        for name, state in models.items()
        if all(value is vars(read[name]).get(key) for key, value in state.items())  # not refitted
        and ("value" in first or name in first.get("line", ""))
    ]
    # A second call costs time, so it is made only where it may come out otherwise.
    grown = [name for name, store in stores.items() if len(store) != before[name]]
    if "value" in first and (grown or _RANDOM & set(first["names"])):
        again = observe(function, probe, inputs[0])
        if repr(again.get("value")) != repr(first["value"]):
            first.update({"kept": grown, "random": not grown})
    return seen


def validated(value: object) -> list[Observation] | None:
    """Observations that came from an untrusted process, cut to size; None if they are not such."""
    if not isinstance(value, list) or len(value) > MAX_OBSERVATIONS:
        return None
    budget = 4 * MAX_ITEMS

    def checked(item: object, kind: Any, depth: int = 0) -> Any:
        nonlocal budget
        budget -= 1
        if kind is Plain and isinstance(item, list) and set(map(type, item)) <= {int, float}:
            budget -= len(item)  # most of a reply is rows of numbers, so these go quickly
            if budget >= 0:
                return item
        wanted = (get_origin(kind) or kind) if kind is not Plain else _JSON
        if budget < 0 or depth > MAX_DEPTH + 2 or not isinstance(item, wanted):
            raise ValueError
        inner = Plain if kind is Plain or not get_args(kind) else get_args(kind)[-1]
        if isinstance(item, list):
            return [checked(element, inner, depth + 1) for element in item]
        if isinstance(item, dict):
            return {checked(k, str): checked(v, inner, depth + 1) for k, v in item.items()}
        if isinstance(item, str):  # a lone surrogate could not be stored
            return item[:MAX_TEXT].encode(errors="replace").decode()
        return item

    fields = Observation.__annotations__
    try:
        seen = [{k: checked(v, fields[k]) for k, v in item.items()} for item in value]
    except (ValueError, KeyError, AttributeError):
        return None
    whole = all(("value" in item) != ("error" in item) for item in seen)
    return cast(list[Observation], seen) if whole else None


_JSON = (type(None), bool, int, float, str, list, dict)


def _outcome(function: Callable[..., object], probe: str, arguments: list[object]) -> Observation:
    run = resolve_name(probe)
    try:
        return Observation(value=plain(run(function, *arguments)))
    except (Exception, SystemExit) as error:
        return failure(error)


def _watched(functions: list[FunctionType], probe: str, packed: list[Plain]) -> Observation:
    function, *helpers = functions
    arguments = [unpack(argument) for argument in packed]
    tables = [(i, a.copy()) for i, a in enumerate(arguments) if isinstance(a, inspecting.TABLES)]
    with _quiet() as warned, watching(function, helpers) as watch:
        seen = _outcome(function, probe, arguments)
    parameters = dict(enumerate(function.__code__.co_varnames))
    seen["changed"] = [parameters.get(i, "") for i, was in tables if not _equal(was, arguments[i])]
    seen["variables"], seen["pca_components"] = watch.variables(), watch.pca_components
    seen["pca_tables"], seen["models"] = watch.pca_tables, watch.models[:MAX_NAMES]
    for warning in warned:
        kind = warning.category.__name__
        own = warning.filename == function.__code__.co_filename
        if own and kind in {"ChainedAssignmentError", "RuntimeWarning"}:
            seen["warning"] = kind
            seen["warned_line"] = linecache.getline(warning.filename, warning.lineno).strip()[
                :MAX_TEXT
            ]
            break
    return seen


def _equal(was: Any, now: Any) -> bool:
    if isinstance(was, pd.DataFrame | pd.Series):
        return bool(was.equals(now))
    return bool(np.array_equal(was, now, equal_nan=was.dtype.kind == "f"))


def _facts(functions: list[FunctionType], read: dict[str, object]) -> Observation:
    names = set().union(*map(inspecting.names_used, functions))
    names -= {function.__name__ for function in functions}
    read = {name: value for name, value in read.items() if not _CONSTANT.fullmatch(name)}
    facts = Observation(
        unread=inspecting.unread_arguments(functions[0]),
        notebook_tables=[n for n, v in read.items() if isinstance(v, inspecting.TABLES)],
        notebook_counts=[n for n, v in read.items() if isinstance(v, int | np.integer)],
        names=sorted(names)[:MAX_NAMES],
        source=[line[:MAX_TEXT] for own in functions for line in inspecting.source_lines(own)],
    )
    if line := next(filter(None, map(inspecting.return_in_loop, functions)), None):
        facts["loop_return"] = line[:MAX_TEXT]
    return facts


@contextmanager
def _quiet() -> Iterator[list[warnings.WarningMessage]]:
    """Hide what the function prints, displays or draws, and collect its warnings."""
    from IPython.utils.capture import capture_output

    before = _open_figures()
    sink = io.StringIO()
    with (
        capture_output(stdout=False, stderr=False),
        redirect_stdout(sink),
        redirect_stderr(sink),
        warnings.catch_warnings(record=True, action="default") as warned,
    ):
        fail_on_expired()
        token = under_test.set(True)
        try:
            yield warned
        finally:
            under_test.reset(token)
            for number in _open_figures() - before:
                sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
