"""Numbers, arrays and tables as a message shows them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pcalab.text import LANGUAGES, Text

MAX_ENTRIES = 16  # of one list
MAX_CELLS = 100  # of one table


def inline(value: Any, digits: int = 4) -> str:
    """A value on one line, such as `[1.5, 2, "new"]`. A long list is cut between its entries."""
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, list | tuple):
        entries = [inline(entry, digits) for entry in value[:MAX_ENTRIES]]
        return f"[{', '.join(entries + ['…'] * (len(value) > MAX_ENTRIES))}]"
    if isinstance(value, dict) and "type" in value:  # all that `plain` keeps of other objects
        return str(value["type"])[:40]
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, float):
        if not 1e-9 < abs(value) < 10 ** (1 - digits) and not abs(value) > 1e12:
            return np.format_float_positional(round(value, digits) + 0.0, trim="-")
        return f"{value:.{digits - 1}g}"
    return f'"{value[:40]}"'.replace("`", "'") if isinstance(value, str) else str(value)[:40]


def block(value: Any, digits: int = 4, whole: bool = False) -> str:
    """Like `inline`, but a matrix or a table goes below, on indented lines."""
    if isinstance(value, pd.DataFrame):
        rows = [list(value.columns), *value.astype(object).to_numpy().tolist()]
    elif len(shape_of(value)) == 2:
        rows = list(value)
    else:
        return inline(value, digits)
    if not rows or (len(rows) * len(rows[0]) > MAX_CELLS and not whole):
        return size(shape_of(value))
    cells = [[inline(cell, digits) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("\n  " + "  ".join(map(str.rjust, row, widths)) for row in cells)


def joined(texts: Sequence[Text], separator: str) -> Text:
    return Text(*(separator.join(text[language] for text in texts) for language in LANGUAGES))


def size(shape: tuple[int, ...]) -> str:
    return " × ".join(map(str, shape))


def shape_of(value: Any) -> tuple[int, ...]:
    try:
        return np.shape(value)
    except ValueError:  # ragged
        return ()
