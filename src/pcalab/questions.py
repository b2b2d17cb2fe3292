"""Ungraded concept questions."""

from dataclasses import dataclass
from typing import Any, Self

from pcalab.text import Text


@dataclass(frozen=True)
class Option:
    text: Text
    reason: Text
    right: bool = False


@dataclass(frozen=True)
class Question:
    name: str
    text: Text
    options: list[Option]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        options = [
            Option(Text(**o["text"]), Text(**o["reason"]), o["right"]) for o in data["options"]
        ]
        return cls(data["name"], Text(**data["text"]), options)
