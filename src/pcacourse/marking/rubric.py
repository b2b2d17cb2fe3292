"""`source/<assignment>/rubric.toml`: the items that a marker ticks, for each written question."""

import json
import re
import secrets
import tomllib
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment
from pcalab.text import Language

RUBRIC_FILE = "rubric.toml"


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str = Field(min_length=1)  # what the gradebook remembers, so the rest is free to change
    points: FiniteFloat
    alone: bool = False  # ticking it clears the others, and they clear it
    text: str | Annotated[dict[Language, str], Field(min_length=1)]

    def sentence(self, language: Language) -> str:
        """What the student reads. In a language that the item lacks, its first wording."""
        if isinstance(self.text, str):
            return self.text.strip()
        return self.text.get(language, next(iter(self.text.values()))).strip()


class QuestionRubric(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    start: Literal["zero", "full"] = "zero"  # the score to which the items' points are added
    show: list[str] | None = None  # the ids of the cells whose output the question is about
    items: list[Item] = []

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        if len({item.id for item in self.items}) < len(self.items):
            raise ValueError("two items have the same id")
        return self

    def knows(self, ids: Collection[str]) -> bool:
        return {item.id for item in self.items}.issuperset(ids)

    def score(self, ids: Collection[str], most: float) -> float:
        total = sum(item.points for item in self.items if item.id in ids)
        return round(min(max(total + (most if self.start == "full" else 0), 0.0), most), 4)

    def sentences(self, ids: Collection[str], language: Language) -> list[str]:
        return [item.sentence(language) for item in self.items if item.id in ids]


Rubrics = dict[str, QuestionRubric]  # by question
NO_RUBRIC = QuestionRubric()
_RUBRICS = TypeAdapter(Rubrics)
_POINTS = re.compile(r"\bpoints\s*=\s*([^\s,}#]+)")


def read_rubrics(assignment: Assignment) -> Rubrics:
    path = assignment.source / RUBRIC_FILE
    return _parse(_text(path), path)


def set_points(assignment: Assignment, question: str, item_id: str, points: float) -> None:
    """Change one number in the file, and leave its comments and layout as they are."""
    path = assignment.source / RUBRIC_FILE
    text = _text(path)
    rubrics = _parse(text, path)
    rubric = rubrics.get(question, NO_RUBRIC)
    if not rubric.knows([item_id]):
        raise CourseError(f"{path} no longer has the item {item_id!r}. Reload the page.")
    items = [
        i.model_copy(update={"points": points}) if i.id == item_id else i for i in rubric.items
    ]
    wanted = rubrics | {question: rubric.model_copy(update={"items": items})}
    edits = (
        f"{text[: m.start(1)]}{_number(points)}{text[m.end(1) :]}" for m in _POINTS.finditer(text)
    )
    _save(path, list(edits), wanted)


def add_item(assignment: Assignment, question: str, sentence: str, points: float) -> None:
    path = assignment.source / RUBRIC_FILE
    text = _text(path)
    rubrics = _parse(text, path)
    rubric = rubrics.get(question, NO_RUBRIC)
    # Not a running number: marks that have a deleted item must not get this one in its place.
    item = Item(id=secrets.token_hex(3), points=points, text=sentence)
    wanted = rubrics | {question: rubric.model_copy(update={"items": [*rubric.items, item]})}
    table = f"[[{_quoted(question)}.items]]\nid = {_quoted(item.id)}\npoints = {_number(points)}\n"
    _save(path, [f"{text}\n{table}text = {_quoted(sentence)}\n".lstrip()], wanted)


def _save(path: Path, edits: list[str], wanted: Rubrics) -> None:
    """Write the edit that reads back as `wanted`."""
    for text in edits:
        with suppress(CourseError):
            if _parse(text, path) == wanted:
                write_atomically(path, text.encode())
                return
    raise CourseError(f"This change cannot be made from the page. Make it in {path}.")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")  # as TOML needs it


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig") if path.exists() else ""
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not in UTF-8. Save it as UTF-8.") from None


@lru_cache(maxsize=16)
def _parse(text: str, path: Path) -> Rubrics:
    try:
        return _RUBRICS.validate_python(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, p['loc']))}: {p['msg']}." for p in error.errors())
        raise CourseError(f"{path}: {' '.join(problems)}") from None
