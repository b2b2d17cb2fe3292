"""What students get: data loaders, answer writers, lesson figures and self-checks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pcalab.checks import check, hint, start

__all__ = ["check", "hint", "start"]


def __getattr__(name: str) -> object:
    """Import the checks on demand: they need NumPy and pandas, and `pcalab.text` does not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("pcalab.checks"), name)
