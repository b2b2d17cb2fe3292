"""Plain values: the only things that pass between a student's function and a judge."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

Plain = Any  # None, bool, int, float, str, or lists and dicts of them: whatever JSON holds

MAX_ITEMS = 100_000
MAX_DEPTH = 6


def plain(value: object) -> Plain:
    """A result as nested lists, whatever container it came in; other objects keep their type."""
    budget = MAX_ITEMS

    def convert(item: Any, depth: int) -> Plain:
        nonlocal budget
        budget -= 1
        if budget < 0 or depth > MAX_DEPTH:
            raise ValueError(f"result over {MAX_ITEMS} items or {MAX_DEPTH} levels")
        if isinstance(item, pd.DataFrame | np.matrix):
            item = np.asarray(item)
        if isinstance(item, np.generic | np.ndarray) and item.ndim == 0:
            item = item.item()
        if isinstance(item, complex) and item.imag == 0:  # as `eig` may return
            item = item.real
        if item is None or isinstance(item, bool | int | float | str):
            return item
        if isinstance(item, Mapping):
            item = item.values()
        if isinstance(item, Iterable) and not hasattr(item, "fit"):  # a Pipeline iterates too
            return [convert(element, depth + 1) for element in islice(item, MAX_ITEMS)]
        return {"type": type(item).__name__}

    return convert(value, 0)


def pack(argument: object) -> Plain:
    """An argument for a student's function, in a form that `unpack` restores."""
    if isinstance(argument, np.ndarray):
        return {"array": argument.tolist()}
    if isinstance(argument, pd.DataFrame):
        cells = argument.astype(object).where(argument.notna(), None)
        return {"table": cells.to_dict("list")}
    return argument.item() if isinstance(argument, np.generic) else argument


def unpack(argument: Plain) -> object:
    """A fresh copy of a packed argument, so that a function may change it freely."""
    match argument:
        case {"array": rows}:
            return np.array(rows)
        case {"table": columns}:
            return pd.DataFrame(columns)
        case list():
            return list(argument)
    return argument
