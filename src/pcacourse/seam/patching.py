"""Change a function of nbgrader for which it has no setting or plugin."""

from collections.abc import Callable
from functools import wraps
from typing import Any

Function = Callable[..., Any]


def replaces(*owners: Any) -> Callable[[Function], Function]:
    """Put the decorated function in place of its namesake in each class or module.

    It is called with the original as its first argument.
    """

    def replace(ours: Function) -> Function:
        for owner in owners:
            setattr(owner, ours.__name__, _with_original(ours, getattr(owner, ours.__name__)))
        return ours

    return replace


def _with_original(ours: Function, stock: Function) -> Function:
    @wraps(stock)
    def call(*args: Any, **kwargs: Any) -> Any:
        return ours(stock, *args, **kwargs)

    return call
