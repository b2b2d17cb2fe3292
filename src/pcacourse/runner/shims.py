"""Stand in for what only the student's own machine has: a keyboard, Colab, and their folders."""

import builtins
import getpass
import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path, PureWindowsPath
from typing import Any, NoReturn
from unittest.mock import MagicMock

import numpy as np


def stand_in(namespace: dict[str, Any], data: Iterable[Path]) -> set[str]:
    """Returns a set that gains the name of each data file that is read by a path of their own."""
    builtins.input = getpass.getpass = _no_keyboard
    os.chdir = _chdir_if_possible
    for name in ("google", "google.colab", "google.colab.drive", "google.colab.files"):
        sys.modules.setdefault(name, MagicMock(name=name))
    by_name, repointed = {path.name: path for path in data}, set()

    def finding_data(read: Callable[..., Any]) -> Any:
        @wraps(read)
        def retrying(*arguments: Any, **options: Any) -> Any:
            try:
                return read(*arguments, **options)
            except FileNotFoundError:
                name = PureWindowsPath(str(arguments[0])).name if arguments else ""
                mode = arguments[1] if len(arguments) > 1 else options.get("mode", "r")
                if name not in by_name or (isinstance(mode, str) and mode.startswith(tuple("wax"))):
                    raise
            repointed.add(name)
            return read(by_name[name], *arguments[1:], **options)

        return retrying

    # pandas and `np.load` go through `open`.
    builtins.open = namespace["open"] = finding_data(builtins.open)
    np.loadtxt, np.genfromtxt = finding_data(np.loadtxt), finding_data(np.genfromtxt)
    return repointed


def _no_keyboard(*_: Any, **__: Any) -> NoReturn:
    raise EOFError("input()")


def _chdir_if_possible(path: Any, chdir: Callable[[Any], None] = os.chdir) -> None:
    if os.path.isdir(path):  # noqa: PTH112  (it may be a descriptor)
        chdir(path)
