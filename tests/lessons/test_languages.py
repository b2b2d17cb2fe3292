"""Every message exists in each language, and the languages never mix."""

import ast
import json
import re
from string import Formatter

import pytest
from harness import ASSIGNMENT, PRACTICE, REPOSITORY, CourseFolder

from pcacourse.course.editions import term_translator
from pcalab.text import LANGUAGES

FOREIGN_LETTERS = {"uk": "[ыэъёЫЭЪЁ]", "ru": "[іїєґІЇЄҐ]"}
CYRILLIC = "[а-яА-Я]"


def messages():
    """Each call in the source whose last three arguments are a message's literal texts."""
    for path in sorted(
        p for folder in ("src", "tasks") for p in (REPOSITORY / folder).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Text", "_for_all"):
                texts = [*node.args, *(keyword.value for keyword in node.keywords)][-3:]
                if len(texts) == 3 and all(isinstance(text, ast.Constant) for text in texts):
                    values = (text.value for text in texts)
                    yield f"{path.name}:{node.lineno}", dict(zip(LANGUAGES, values, strict=True))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_is_in_every_language():
    found = list(messages())
    assert len(found) > 200
    practice = CourseFolder(REPOSITORY).assignment(PRACTICE)
    in_terms = {name: term_translator(practice.in_language(name).terms) for name in LANGUAGES}
    for place, text in found:
        # Messages name the phone table's columns in Ukrainian, and each edition translates those.
        text = {language: in_terms[language](text[language]) for language in LANGUAGES}
        assert not re.search(CYRILLIC, text["en"]), place
        assert placeholders(text["en"]) == placeholders(text["uk"]) == placeholders(text["ru"]), (
            place
        )
        has_words = re.search("[a-z]{3}", re.sub(r"\{.*?\}|`.*?`", "", text["en"]))
        for language, foreign in FOREIGN_LETTERS.items():
            assert not re.search(foreign, text[language]), place
            assert re.search(CYRILLIC, text[language]) or not has_words, place


@pytest.mark.parametrize(("name", "language"), [(PRACTICE, "uk"), (ASSIGNMENT, "ru")])
def test_a_notebook_is_in_one_language(name, language):
    course = CourseFolder(REPOSITORY)
    sample = course.autograded("sample-correct", name)
    for notebook in (course.source(name), course.released(name), sample):
        text = json.dumps(notebook, ensure_ascii=False)
        assert not re.findall(f".{{20}}{FOREIGN_LETTERS[language]}", text)
        assert "YOUR " not in text
