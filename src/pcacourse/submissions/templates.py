"""Tell which edition of an assignment a handed-in notebook was made from."""

import re
from functools import cached_property

from pcacourse.course.catalogues import find_catalogues
from pcacourse.course.master import load_masters
from pcacourse.course.passages import passages
from pcacourse.course.paths import Assignment
from pcacourse.submissions.matching import Template
from pcacourse.submissions.parsing import StudentCell
from pcalab.text import Language

LOOKED_AT = 4000  # characters of each cell


class Templates:
    """An assignment's notebooks in each language, loaded when they are first needed."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._loaded: dict[Language, list[Template]] = {}

    @property
    def released(self) -> list[Template]:
        return self.of(self._assignment.settings.language)

    def of(self, language: Language) -> list[Template]:
        if language not in self._loaded:
            masters = load_masters(self._assignment.in_language(language))
            self._loaded[language] = list(map(Template, masters))
        return self._loaded[language]

    def like(self, cells: list[StudentCell]) -> list[Template]:
        """The edition whose text these cells hold. Metadata plays no part, as editors strip it.

        Code decides before prose: its strings name the columns that the answers will look for.
        """
        if len(self._texts) == 1:
            return self.released
        code = (c.source[:LOOKED_AT] for c in cells if c.type == "code")
        in_code = {p for source in code for p in passages({"cell_type": "code", "source": source})}
        in_prose = _words(" ".join(c.source[:LOOKED_AT] for c in cells if c.type != "code"))

        def likeness(language: Language) -> tuple[int, int]:
            whole, words = self._texts[language]
            return len(in_code & whole), len(in_prose & words)

        return self.of(max(self._texts, key=likeness))  # in a tie, the released one is first

    @cached_property
    def _texts(self) -> dict[Language, tuple[set[str], set[str]]]:
        """Each edition's passages, and its words."""
        found: dict[Language, set[str]] = {name: set() for name in self._assignment.languages}
        for catalogue in find_catalogues(self._assignment.source):
            for (_, original), translation in catalogue.entries().items():
                found[catalogue.authored].add(original)
                found[catalogue.language].add(translation)
        return {language: (texts, _words(" ".join(texts))) for language, texts in found.items()}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", text))
