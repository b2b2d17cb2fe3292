"""Read a CSV table, also after pandas or a spreadsheet has saved it again."""

import re
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd


def read_csv(path: Path) -> pd.DataFrame:
    """The same table with or without a header, a column of row numbers, `;` or decimal commas."""
    text = path.read_text(encoding="utf-8-sig")
    separator = max(",;\t", key=lambda mark: (mark in text.partition("\n")[0], mark != ","))
    decimal_comma = r'(?<![^,\n])"-?\d+,\d+"' if separator == "," else r"\d,\d"
    decimal = "," if re.search(decimal_comma, text) else "."

    def parsed(**options: object) -> pd.DataFrame:
        return pd.read_csv(StringIO(text), sep=separator, decimal=decimal, **options)

    first = parsed(header=None, nrows=1)
    if not _holds_data(first.iloc[0].to_numpy()):
        table = parsed()
        unnamed = table.columns.str.match("Unnamed: 0").cumprod().astype(bool)
        return table.loc[:, ~unnamed]
    table = parsed(header=None)
    table = table.iloc[:, int(is_numbering(table[0].to_numpy())) :]
    return table.set_axis([f"x{j + 1}" for j in range(table.shape[1])], axis=1)


def is_numbering(values: np.ndarray) -> bool:
    """Whether these are 0, 1, 2, … or 1, 2, 3, …"""
    return any(values.tolist() == list(range(start, start + len(values))) for start in (0, 1))


def _holds_data(row: np.ndarray) -> bool:
    """A header is names, or the numbers that pandas gives to columns without any."""
    return row.dtype.kind in "if" and not np.isnan(row[0]) and not is_numbering(row)
