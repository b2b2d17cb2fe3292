"""Give a path from the student's own machine a meaning on this one.

A missing path that ends in a data file's name reads that file. And in a confined run, whatever
lies outside the run's view is missing, but for a /tmp of the run's own.

This is a courtesy, not a guard: `sandbox` decides what a run can reach.
"""

import builtins
import io
import os
import re
from collections.abc import Callable, Collection
from functools import wraps
from operator import eq
from pathlib import Path
from typing import Any, Literal

Use = Literal["read", "look", "other"]

# Where Python hands a path to the system. pathlib, NumPy, pandas and the rest all end up here.
LOOKING = ("stat", "lstat", "access")
OTHERS = ("listdir", "scandir", "chdir", "mkdir", "rmdir", "remove", "unlink", "rename", "replace")

_SHELL_WORD = re.compile(r""""[^"]*"|'[^']*'|(?:\\ |[^\s"'<>|;&=])+""")
_os_open = os.open


class Redirects:
    def __init__(self) -> None:
        self.used: set[str] = set()  # names of the data files that were read by another path
        self._data: list[Path] = []
        self._names: tuple[str, ...] = ()
        self._copies: dict[str, str] = {}
        self._home = Path()
        self._visible: tuple[str, ...] = ("/",)

    def begin(self, home: Path, data: list[Path], visible: Collection[Path]) -> None:
        """`visible` is what a confined run may read; for any other it is empty."""
        if visible:
            (home / "root/tmp").mkdir(parents=True)
            self._visible = tuple(f"{path}/" for path in (home, *visible))
        self._home, self._data, self._names = home, data, tuple(path.name for path in data)

    def locate(self, path: str, use: Use) -> str:
        if path.startswith("/") and not self._is_visible(path):
            path = f"{self._home}/root{path}"
        if use == "other" or not path.endswith(self._names) or _can_open(path):
            return path
        copy = self._copy_of_data(path)
        if copy and use == "read":
            self.used.add(Path(copy).name)
        return copy or path

    def in_command(self, command: str) -> str:
        """A shell line, with the words that name a data file or lie in /tmp redirected."""

        def redirected(found: re.Match[str]) -> str:
            word = found[0].strip("\"'").replace("\\ ", " ")
            is_path = word.endswith(self._names) or word.startswith("/tmp/")
            target = self.locate(word, "read") if is_path else word
            return found[0] if target == word else f'"{target}"'

        return _SHELL_WORD.sub(redirected, command)

    def _is_visible(self, path: str) -> bool:
        folder = path.rstrip("/") + "/"
        if folder.startswith(self._visible):
            return True
        return folder != "/tmp/" and any(place.startswith(folder) for place in self._visible)

    def _copy_of_data(self, path: str) -> str | None:
        """Each path gets a copy of its own, so that code may copy from one to another."""
        ending = re.split(r"[/\\]", path)[::-1]
        named = [file for file in self._data if file.name == ending[0] and _can_open(str(file))]
        if named and path not in self._copies:
            file = max(named, key=lambda file: sum(map(eq, file.parts[::-1], ending)))
            copy = self._home / "copies" / str(len(self._copies)) / file.name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
            self._copies[path] = str(copy)
        return self._copies.get(path)


REDIRECTS = Redirects()


def install() -> None:
    """Call this before importing any library: some keep an `open` of their own."""
    builtins.open = io.open = _redirected(io.open, _by_mode)
    os.open = _redirected(os.open, _by_flags)
    for name in LOOKING:
        setattr(os, name, _redirected(getattr(os, name), lambda *_, **__: "look"))
    for name in OTHERS:
        paths = 2 if name in ("rename", "replace") else 1
        setattr(os, name, _redirected(getattr(os, name), lambda *_, **__: "other", paths))


def _by_mode(mode: object = "r", *_: Any, **__: Any) -> Use:
    return "read" if "r" in str(mode) else "other"


def _by_flags(flags: int = 0, *_: Any, **__: Any) -> Use:
    return "other" if flags & os.O_CREAT else "read"


def _redirected(function: Callable[..., Any], use: Callable[..., Use], paths: int = 1) -> Any:
    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        if not arguments and "file" in options:
            arguments = (options.pop("file"),)
        if options.get("dir_fd") is not None:
            return function(*arguments, **options)
        changed, written = list(arguments), {}
        for index, argument in enumerate(arguments[:paths]):
            path = os.fspath(argument) if isinstance(argument, os.PathLike) else argument
            if isinstance(path, str):
                target = REDIRECTS.locate(path, use(*arguments[1:], **options))
                if target != path:
                    changed[index], written[target] = target, path
        try:
            return function(*changed, **options)
        except OSError as error:
            if error.filename in written:
                error.filename = written[error.filename]
            raise

    return call


def _can_open(path: str) -> bool:
    try:
        os.close(_os_open(path, os.O_RDONLY))
    except OSError:
        return False
    return True
