"""What a check concludes."""

from dataclasses import dataclass
from typing import Literal

from pcalab.text import Text

State = Literal[
    "right",
    "written",  # only in a notebook: an answer file whose value cannot be judged before grading
    "not_attempted",
    "error",
    "wrong_type",
    "wrong_shape",
    "mistake",
    "wrong",
]

Finding = tuple[str, Text]  # a diagnosis's name and its message


@dataclass(frozen=True)
class Verdict:
    state: State
    message: Text  # `code` stands in backticks; line breaks are meant
    mistake: str | None = None  # the name of the diagnosis; a catch-all has none
    error: str | None = None  # the type of the exception behind it

    @property
    def passed(self) -> bool:
        return self.state == "right"


RIGHT = Verdict("right", Text("Right.", "Правильно.", "Верно."))
NOT_ATTEMPTED = Verdict(
    "not_attempted",
    Text("Not attempted yet.", "Розв’язку ще немає.", "Решения пока нет."),
)
