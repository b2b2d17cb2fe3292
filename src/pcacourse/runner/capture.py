"""Collect what a cell prints and displays, and cut what is past the limit."""

import base64
import io
import json
import os
import sys
from typing import Any

KEPT_CHARACTERS = 50_000  # of what one cell prints
CUT = {"output_type": "stream", "name": "stdout", "text": "\n[…]\n"}

# Longest first, as one may lie inside another.
_INSTALLED_IN = sorted((entry + os.sep for entry in sys.path if entry), key=len, reverse=True)


def without_install_paths(text: str) -> str:
    """Tracebacks, warnings and import errors name a library's file by its package alone."""
    for folder in _INSTALLED_IN:
        text = text.replace(folder, "")
    return text


class Outputs:
    """One cell's outputs, in nbformat's form."""

    def __init__(self) -> None:
        self.limit = sys.maxsize  # in bytes of JSON
        self.errors: list[BaseException] = []  # each that was shown, even if cut or cleared
        self.clear()

    def clear(self) -> None:
        self._items: list[dict[str, Any]] = []
        self._size = self._printed = 0
        self._is_cut = False

    def take(self) -> list[dict[str, Any]]:
        items, self.errors = self._items, []
        self.clear()
        return [
            item | {"text": without_install_paths(item["text"])} if "text" in item else item
            for item in items
        ]

    def write(self, stream: str, text: str) -> None:
        kept = text[: max(KEPT_CHARACTERS - self._printed, 0)]
        self._printed += len(text)
        last = self._items[-1] if self._items else {}
        if kept and last.get("name") == stream and last is not CUT:
            if self._fits(kept):
                last["text"] += kept
        elif kept:
            self._add({"output_type": "stream", "name": stream, "text": kept})
        if len(kept) < len(text):
            self._cut()

    def show(self, kind: str, data: dict[str, Any]) -> None:
        data = {
            mime: base64.b64encode(content).decode() if isinstance(content, bytes) else content
            for mime, content in data.items()
            if isinstance(content, bytes | str)
        }
        self._add({"output_type": kind, "data": data})

    def show_error(self, error: BaseException, lines: list[str]) -> None:
        self.errors.append(error)
        value = without_install_paths(str(error))[:1000]
        lines = [without_install_paths(line)[:1000] for line in lines[-200:]]
        shown = {"ename": type(error).__name__, "evalue": value, "traceback": lines}
        self._add({"output_type": "error", **shown})

    def _add(self, item: dict[str, Any]) -> None:
        if self._fits(item):
            self._items.append(item)

    def _fits(self, content: object) -> bool:
        size = self._size + len(json.dumps(content)) + 2
        if size > self.limit:
            self._cut()
            return False
        self._size = size
        return True

    def _cut(self) -> None:
        if not self._is_cut:
            self._is_cut = True
            self._items.append(CUT)


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, name: str, descriptor: int) -> None:
        self._outputs, self.name, self._descriptor = outputs, name, descriptor

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._outputs.write(self.name, text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def close(self) -> None:
        """One cell must not silence the rest."""
