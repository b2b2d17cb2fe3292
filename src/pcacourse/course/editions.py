"""An assignment in another language: its notebooks, its data and the terms in its checks."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields as dataclass_fields
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import Any

from pcacourse.course.catalogues import TERM, Catalogue
from pcacourse.course.markers import has_marker, marker_problem
from pcacourse.course.notebooks import Cell, Notebook
from pcacourse.course.passages import fields, has_words, replace_passages
from pcacourse.course.paths import Assignment
from pcalab.text import Language

TABLES = (".csv", ".tsv")  # the data files whose terms are translated

_CYRILLIC_OR_DECIMAL_COMMA = re.compile(r"[\u0400-\u04ff]|\d(,|\{,\})\d")


def translate_notebook(assignment: Assignment, path: Path, notebook: Notebook) -> list[str]:
    """Put the notebook into the assignment's language. Returns what keeps it from release.

    A passage with no current translation stays as authored, so that work on a kit that is
    already handed out can still be graded.
    """
    authored, language = assignment.authored_language, assignment.settings.language
    if language == authored:
        return []
    catalogue = Catalogue.beside(path, authored, language)
    entries, terms = catalogue.entries(), assignment.terms
    in_terms = term_translator(terms)
    # By cell, its first passage that has no translation.
    stale = {TERM: unfinished[0]} if (unfinished := catalogue.unfinished_terms()) else {}

    def translated(cell: Cell) -> str:
        def passage(original: str) -> str:
            new = entries.get((cell["id"], original))
            if new and is_usable(cell, original, new):
                return new
            if needs_entry(cell, original, [*terms, *terms.values()], authored):
                stale.setdefault(cell["id"], original)
            return in_terms(original) if cell["cell_type"] == "code" else original

        return replace_passages(cell, passage)

    for cell in notebook["cells"]:
        cell["source"] = translated(cell)
    if not stale:
        return []
    cells = ", ".join(list(stale)[:10]) + ", …" * (len(stale) > 10)
    return [
        f"The {language} edition of {path.name} is out of date in these cells: {cells}. The first "
        f"passage with no usable translation is {next(iter(stale.values()))[:80]!r}. Run "
        f"`pca-course translate {assignment.name} {language}`, then edit {catalogue.path}."
    ]


def needs_entry(cell: Cell, passage: str, terms: Iterable[str], authored: Language) -> bool:
    """Not so for a bare formula, or for a string such as "ціна > 0", which follows the data."""
    if cell["cell_type"] == "code":
        passage = term_translator(dict.fromkeys(terms, "0"))(passage)
    if authored == "en":
        return cell["cell_type"] != "code" or has_words(passage)
    return bool(_CYRILLIC_OR_DECIMAL_COMMA.search(passage))


def is_usable(cell: Cell, original: str, translation: str) -> bool:
    """Whether the translation leaves the code, and the extent of the solution, as they are."""
    if has_marker(translation) or marker_problem(translation, is_code=False):
        return False
    is_whole = fields(original) == fields(translation) and not translation.endswith("\\")
    return cell["cell_type"] != "code" or is_whole


def edition_data(assignment: Assignment) -> dict[str, bytes]:
    """The declared data by name, with the terms in its tables translated."""
    files = {name: path.read_bytes() for name, path in assignment.data_files().items()}
    if terms := assignment.terms:
        in_terms = term_translator(terms)
        for name in (name for name in files if name.endswith(TABLES)):
            text = files[name].decode(errors="surrogateescape")
            files[name] = in_terms(text).encode(errors="surrogateescape")
    return files


def translate_terms(value: Any, assignment: Assignment) -> Any:
    """A check, or any other plain data, with the data's terms translated in all its strings."""
    terms, authored = assignment.terms, assignment.authored_language
    in_terms = term_translator(terms)

    def walk(item: Any) -> Any:
        if isinstance(item, str):
            return in_terms(item)
        if type(item) in (list, tuple):
            return type(item)(map(walk, item))
        if isinstance(item, dict):  # in a message, the authored language keeps its own words
            return {walk(k): v if k == authored else walk(v) for k, v in item.items()}
        if is_dataclass(item) and not isinstance(item, type):
            names = (field.name for field in dataclass_fields(item) if field.init)
            return replace(item, **walk({name: getattr(item, name) for name in names}))
        return item

    return walk(value) if terms else value


def term_translator(terms: dict[str, str]) -> Callable[[str], str]:
    """A function that replaces whole words: "дуже добре" as one term, and "ГБ" in "64ГБ"."""
    if not terms:
        return str
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W\d])(?:{longest_first})(?![^\W\d])")
    return lambda text: pattern.sub(lambda found: terms[found[0]], text)
