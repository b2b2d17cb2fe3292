"""Ungraded concept questions, each option of which opens to say whether it is right, and why."""

from dataclasses import dataclass
from typing import Any, Self

from pcalab.text import Text, local, message_html

HEADING = Text("Test yourself.", "Перевір себе.", "Проверьте себя.")
RIGHT = Text("✓ Right.", "✓ Правильно.", "✓ Верно.")
WRONG = Text("✗ Not right.", "✗ Неправильно.", "✗ Неверно.")
NO_SUCH_QUESTION = Text(
    "There is no such question. There are: {names}.",
    "Такого запитання немає. Є такі: {names}.",
    "Такого вопроса нет. Есть следующие: {names}.",
)

# The text keeps the theme's own colour and the tints are translucent, so any theme suits them.
BOX = "max-width:46em; padding:0.6em 1em; border:1px solid #8886; border-radius:6px"
OPTION = "cursor:pointer; padding:0.3em 0; display:list-item"
REASON = "margin:0 0 0.5em 1em; padding:0.4em 0.8em; border-left:4px solid {0}; background:{0}22"
GREEN, RED = "#009E73", "#D55E00"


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


def ask(name: str) -> None:
    """Show the lesson's question of this name. It needs no widget, script or running kernel."""
    from IPython.display import HTML, display

    from pcalab.checks import current_lesson  # which imports this module

    questions = current_lesson().questions
    if name in questions:
        display(HTML(as_html(questions[name])))
    else:
        print(local(NO_SUCH_QUESTION.format(names=", ".join(questions))))


def as_html(question: Question) -> str:
    lines = [f"<p><b>{local(HEADING)}</b> {_markup(question.text)}</p>"]
    for option in question.options:
        verdict, colour = (RIGHT, GREEN) if option.right else (WRONG, RED)
        lines += [
            f'<details><summary style="{OPTION}">{_markup(option.text)}</summary>',
            f'<p style="{REASON.format(colour)}">',
            f"<b>{local(verdict)}</b> {_markup(option.reason)}</p></details>",
        ]
    return "\n".join([f'<div style="{BOX}">', *lines, "</div>"])


def _markup(text: Text) -> str:
    return message_html(local(text))
