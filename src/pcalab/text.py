"""A message in every language of the course."""

import html
import re
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "uk", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "uk", "ru")


@dataclass(frozen=True)
class Text:
    """One message, written where it is used, so that no translation can be left out.

    Staff read the English. Ukrainian addresses the student as «ти», Russian as «вы».
    """

    en: str
    uk: str
    ru: str

    def __getitem__(self, language: Language) -> str:
        return getattr(self, language)

    def __add__(self, other: "Text") -> "Text":
        return Text(*(f"{self[lang]} {other[lang]}".replace(" \n", "\n") for lang in LANGUAGES))

    def format(self, **values: object) -> "Text":
        """Fill the {placeholders}. A value that is itself a Text follows the language."""

        def fill(language: Language) -> str:
            local = {k: v[language] if isinstance(v, Text) else v for k, v in values.items()}
            return self[language].format(**local)

        return Text(*map(fill, LANGUAGES))


def message_html(message: str) -> str:
    """Plain text in which `backticks` mark code, as HTML."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(message, quote=False))


_language: Language = "en"
_terms: dict[str, str] = {}


def set_language(language: Language) -> None:
    """`start` calls this, with the language of the lesson that is running."""
    global _language
    _language = language


def local(text: Text) -> str:
    """The text in the language of the lesson that is running."""
    return text[_language]


def set_terms(terms: dict[str, str]) -> None:
    """`start` calls this, with what the running edition calls the data's columns and values."""
    _terms.clear()
    _terms.update(terms)


def term(word: str) -> str:
    """A column's name or a value of the data, as the running edition has it."""
    return _terms.get(word, word)
