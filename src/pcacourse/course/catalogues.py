"""Translations of a source notebook: gettext catalogues named like `practice.uk-en.po`.

An entry's context is the id of its cell, or else TERM or TITLE.
"""

import io
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pcacourse.course.errors import CourseError
from pcalab.text import LANGUAGES, Language

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

TERM = "term of the data"  # a column's name or a value: the same wherever it stands
TITLE = "title in course.toml"

_CODE = "|".join(LANGUAGES)
_NAME = re.compile(rf"(.+)\.({_CODE})-({_CODE})\.po")


@dataclass(frozen=True)
class Catalogue:
    path: Path
    notebook: str
    authored: Language
    language: Language

    @classmethod
    def beside(cls, notebook: Path, authored: Language, language: Language) -> "Catalogue":
        path = notebook.with_name(f"{notebook.stem}.{authored}-{language}.po")
        return cls(path, notebook.stem, authored, language)

    def entries(self) -> dict[tuple[str, str], str]:
        """Translations by context and original. Empty and fuzzy ones are left out."""
        return {key: translation for key, translation in self._all().items() if translation}

    def terms(self) -> dict[str, str]:
        return {term: new for (context, term), new in self.entries().items() if context == TERM}

    def unfinished_terms(self) -> list[str]:
        """Those with no translation, or with that of another term."""
        taken = Counter(self.terms().values())
        return [
            term
            for (context, term), new in self._all().items()
            if context == TERM and taken[new] != 1
        ]

    def _all(self) -> dict[tuple[str, str], str]:
        return _entries(self.path, self.path.read_bytes()) if self.path.exists() else {}


def find_catalogues(folder: Path) -> list[Catalogue]:
    names = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder.glob("*.po")))
    return [
        Catalogue(path, name[1], cast(Language, name[2]), cast(Language, name[3]))
        for path, name in names
        if name
    ]


def parse_catalogue(path: Path, content: bytes) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        return read_po(io.StringIO(content.decode("utf-8-sig"), None), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise CourseError(f"{path} is not a gettext catalogue in UTF-8: {error}") from None


@lru_cache(maxsize=16)
def _entries(path: Path, content: bytes) -> dict[tuple[str, str], str]:
    return {
        (entry.context or "", str(entry.id)): "" if entry.fuzzy else str(entry.string).strip()
        for entry in parse_catalogue(path, content)
        if entry.id
    }
