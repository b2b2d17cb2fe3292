"""Make older libraries, such as Colab's, behave as the grader's do."""

import warnings
from collections.abc import Callable
from functools import cache, partialmethod
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

# How the warnings begin for what works in NumPy 2.1 or pandas 2.2 and fails at grading.
EXPIRED = (
    "Setting an item of incompatible dtype",
    r"Series\.__[gs]etitem__ treating keys as positions",
    r"\w+\.fillna with 'method'",
    r"DataFrame\.applymap",
    "errors='ignore' is deprecated",
    "Calling (float|int) on a single element Series",
    "Conversion of an array with ndim > 0 to a scalar",
    "`(in1d|trapz)` is deprecated",
)

# The methods that put values into a column, and the argument that holds those values.
_FILLERS = {"replace": "value", "replace_list": "dest_list", "fillna": "value", "where": "other"}


@cache  # a second call must not wrap the methods again
def behave_like_pandas_3() -> None:
    """Turn on copy-on-write and the rest of pandas 3's behaviour. Does nothing in pandas 3."""
    if not pd.__version__.startswith(("2.2", "2.3")):
        return
    from pandas.core.groupby import DataFrameGroupBy
    from pandas.core.internals.blocks import ExtensionBlock

    pd.set_option("mode.copy_on_write", True)
    pd.set_option("future.no_silent_downcasting", True)
    if find_spec("pyarrow"):  # pandas 2.2 has no string dtype without it
        pd.set_option("future.infer_string", True)
        for name, argument in _FILLERS.items():
            setattr(ExtensionBlock, name, _widening(getattr(ExtensionBlock, name), argument))
    rounded = pd.Series.round  # pandas 2 leaves a column of objects unrounded
    pd.Series.round = lambda column, *rest, **more: rounded(column.infer_objects(), *rest, **more)
    pd.DataFrame.stack = partialmethod(pd.DataFrame.stack, future_stack=True)
    DataFrameGroupBy.apply = partialmethod(DataFrameGroupBy.apply, include_groups=False)


def fail_on_expired() -> None:
    """Raise, as newer libraries do, where these ones only warn."""
    warnings.filterwarnings("error", "|".join(EXPIRED))


def _widening(method: Callable[..., Any], argument: str) -> Callable[..., Any]:
    """In pandas 3, `replace(GRADES)` turns a column of text into objects; pandas 2.2 refuses."""

    def widened(block: Any, *arguments: Any, **options: Any) -> Any:
        new = np.ravel(np.array(options.get(argument), object))
        if isinstance(block.dtype, pd.StringDtype) and not all(
            isinstance(value, str) or pd.isna(value) for value in new
        ):
            return getattr(block.astype(np.dtype(object)), method.__name__)(*arguments, **options)
        return method(block, *arguments, **options)

    return widened
