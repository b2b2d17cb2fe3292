"""What students get: data loaders, answer writers, lesson figures and self-checks."""

from pcalab.checks import check, hint, start

__all__ = ["check", "hint", "start"]
