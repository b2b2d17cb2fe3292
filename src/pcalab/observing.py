"""Call a student's function on given inputs and note what happens, without judging it."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pkgutil import resolve_name
from typing import Any, TypedDict

from pcalab.values import Plain, plain, unpack

MAX_MESSAGE = 300


class Observation(TypedDict, total=False):
    """Either the `value` that a call returned, or its `error` type and `message`."""

    value: Plain
    error: str
    message: str


UNDEFINED = Observation(error="undefined", message="")


def call(function: Callable[..., object], *arguments: object) -> object:
    """The usual probe. Others look at what a function draws or builds."""
    return function(*arguments)


def failure(error: BaseException) -> Observation:
    return Observation(error=type(error).__name__, message=str(error)[:MAX_MESSAGE])


def observe(function: Callable[..., object], probe: str, arguments: list[Plain]) -> Observation:
    """One quiet call through the probe that is named `module:function`."""
    run, restored = resolve_name(probe), [unpack(argument) for argument in arguments]
    with _quiet():
        try:
            return Observation(value=plain(run(function, *restored)))
        except (Exception, SystemExit) as error:
            return failure(error)


def observe_named(
    namespace: Mapping[str, Any], name: str, probe: str, inputs: list[list[Plain]]
) -> list[Observation]:
    """Observe the notebook's function of this name on each input."""
    function = namespace.get(name)
    if not callable(function):
        return [UNDEFINED for _ in inputs]
    return [observe(function, probe, arguments) for arguments in inputs]


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide what the function prints, warns about, displays or draws."""
    from IPython.utils.capture import capture_output

    before = _open_figures()
    sink = io.StringIO()
    with (
        capture_output(stdout=False, stderr=False),
        redirect_stdout(sink),
        redirect_stderr(sink),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            yield
        finally:
            for number in _open_figures() - before:
                sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
