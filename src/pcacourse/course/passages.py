"""Find the human text in a cell, and put other text in its place. The code stays as it is.

A passage is a paragraph of a markdown cell, or a comment or a string in a code cell. In

    print(f"Рядків: {len(table)}")  # з повторами

the passages are `Рядків: {len(table)}` and `з повторами`.
"""

import re
from collections.abc import Callable
from functools import partial

from pcacourse.course.markers import MARKERS
from pcacourse.course.notebooks import Cell

Replace = Callable[[str], str]

_MARKER = "|".join(MARKERS)
# Marker lines belong to no passage, so a translation cannot lose one and release a solution.
_PARAGRAPH = re.compile(rf"(?:^(?!.*(?:{_MARKER}))(?=.*\S).*(?:\n|\Z))+", re.MULTILINE)
_TOKEN = re.compile(
    r"(?P<indent>^[ \t]*)(?P<block>\# .*(?:\n(?P=indent)\# .*)*)"
    r"|(?P<hash>\#+ ?)(?P<comment>.*)"
    r"""|(?P<prefix>\b[rRfFbBuU]{1,2})?(?P<quote>"{3}|'{3}|"|')"""
    r"(?P<body>(?:\\[\s\S]|(?!(?P=quote))[^\\])*)(?P=quote)",
    re.MULTILINE,
)
_FIELD = re.compile(r"((?<!\{)\{(?!\{)(?:[^{}]|\{[^{}]*\})*\})")
# Unlike an option such as "full", text for people is Cyrillic or has several words.
_WORDS = re.compile(r"[\u0400-\u04ff]|[a-z]{2} [a-z]{2}", re.IGNORECASE)


def passages(cell: Cell) -> list[str]:
    found: dict[str, None] = {}

    def note(passage: str) -> str:
        found[passage] = None
        return passage

    replace_passages(cell, note)
    return list(found)


def replace_passages(cell: Cell, replace: Replace) -> str:
    """The cell's source, with `replace(passage)` for each passage."""
    if cell["cell_type"] == "code":
        return _in_code(cell["source"], replace)
    return _PARAGRAPH.sub(lambda found: _trimmed(found[0], replace), cell["source"])


def has_words(text: str) -> bool:
    return bool(_WORDS.search(text))


def fields(text: str) -> list[str]:
    """The `{expressions}` in a string. They are code, so a translation must keep them."""
    return sorted(_FIELD.findall(text))


def _in_code(code: str, replace: Replace) -> str:
    return _TOKEN.sub(partial(_token, replace), code)


def _token(replace: Replace, token: re.Match[str]) -> str:
    if token["quote"]:
        return _string(token["prefix"] or "", token["quote"], token["body"], replace)
    if not _WORDS.search(token[0]) or re.search(_MARKER, token[0]):
        return token[0]
    if token["block"]:
        lead = token["indent"] + "# "
        text = "\n".join(line.removeprefix(lead) for line in token[0].split("\n"))
        return "\n".join(lead + line for line in _trimmed(text, replace).split("\n"))
    return token["hash"] + _trimmed(token["comment"], replace).replace("\n", " ")


def _string(prefix: str, quote: str, body: str, replace: Replace) -> str:
    def split(text: str) -> list[str]:
        """Text and fields by turns."""
        return _FIELD.split(text) if "f" in prefix.lower() else [text]

    def escaped(text: str) -> str:
        text = re.sub(rf"(?<!\\){quote[0]}", rf"\\{quote[0]}", text)
        return text if len(quote) == 3 else text.replace("\n", r"\n")

    parts = split(body)
    if _WORDS.search("".join(parts[::2])) and (new := _trimmed(body, replace)) != body:
        parts = split(new)
        parts[::2] = map(escaped, parts[::2])
    parts[1::2] = (_in_code(field, replace) for field in parts[1::2])
    return prefix + quote + "".join(parts) + quote


def _trimmed(text: str, replace: Replace) -> str:
    """Space at the ends is layout, and no translator should have to copy it."""
    passage = text.strip()
    return text.replace(passage, replace(passage), 1)
