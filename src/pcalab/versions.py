"""Make older libraries, such as Colab's, behave as the grader's do."""

import warnings
from functools import partialmethod
from importlib.util import find_spec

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


def behave_like_pandas_3() -> None:
    """Turn on copy-on-write and the rest of pandas 3's behaviour. Does nothing in pandas 3."""
    if not pd.__version__.startswith("2.2") and not pd.__version__.startswith("2.3"):
        return
    pd.set_option("mode.copy_on_write", True)
    pd.set_option("future.no_silent_downcasting", True)
    if find_spec("pyarrow"):  # pandas 2.2 has no string dtype without it
        pd.set_option("future.infer_string", True)
    pd.DataFrame.stack = partialmethod(_STACK, future_stack=True)


def fail_on_expired() -> None:
    """Raise, as newer libraries do, where these ones only warn."""
    warnings.filterwarnings("error", "|".join(EXPIRED))


_STACK = pd.DataFrame.stack
