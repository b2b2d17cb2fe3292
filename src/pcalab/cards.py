"""Show a message as a card: HTML that wraps and suits both themes, with a plain-text twin."""

import html
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pcalab.text import Language, Text, message_html
from pcalab.verdict import Verdict

Bundle = dict[str, str]  # by MIME type


class Look(NamedTuple):
    sign: str
    colour: str  # red, green and blue; the text itself keeps the theme's colour


RIGHT = Look("✓", "46, 160, 67")
WRONG = Look("✗", "229, 72, 77")
WRITTEN = Look("◐", "56, 139, 253")  # an answer whose value only the grader can judge
WAITING = Look("○", "140, 140, 140")
WARNING = Look("!", "210, 140, 20")
NOTE = Look("", "56, 139, 253")

_DATA = re.compile(r"\s|\[|-?\d+(?:\.\d+)?(?:\s\s|$)")  # how a line of an array or table begins
_INHERIT = "color: inherit; background-color: transparent"


class Card(NamedTuple):
    look: Look
    message: str  # `code` stands in backticks
    title: str = ""

    @property
    def plain(self) -> str:
        return " ".join(filter(None, [self.look.sign, self._heading, self.message]))

    @property
    def html(self) -> str:
        heading = " ".join(filter(None, [self.look.sign, self._heading]))
        style = (
            f"border-left: 4px solid rgb({self.look.colour}); "
            f"background-color: rgba({self.look.colour}, 0.12); "
            "padding: 6px 12px; margin: 3px 0; line-height: 1.5; overflow-wrap: anywhere"
        )
        lead = f"<strong>{_inline(heading)}</strong> " if heading else ""
        # Without these classes, MathJax would take a student's dollar signs for a formula.
        classes = "tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}" style="{style}">{lead}{_body(self.message)}</div>'

    @property
    def _heading(self) -> str:
        return self.title and f"{self.title}."


def verdict_card(title: Text, verdict: Verdict, language: Language) -> Card:
    look = {"right": RIGHT, "written": WRITTEN, "not_attempted": WAITING}.get(verdict.state, WRONG)
    return Card(look, verdict.message[language], title[language])


def verdict_bundle(title: Text, verdict: Verdict, language: Language) -> Bundle:
    """The output of a check, in the student's notebook and in the graded one."""
    return bundle([verdict_card(title, verdict, language)])


def bundle(cards: Sequence[Card]) -> Bundle:
    return {
        "text/plain": "\n".join(card.plain for card in cards),
        "text/html": "\n".join(card.html for card in cards),
    }


def show(*cards: Card) -> None:
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if get_ipython():
        display(bundle(cards), raw=True)
    else:
        print(bundle(cards)["text/plain"])


def _body(message: str) -> str:
    """Prose wraps. Arrays, tables and indented lines keep their columns, and scroll."""
    parts = []
    for is_data, lines in groupby(message.split("\n"), lambda line: bool(_DATA.match(line))):
        if is_data:
            style = f"{_INHERIT}; margin: 2px 0; padding: 0; white-space: pre; overflow-x: auto"
            text = html.escape("\n".join(lines))
            parts.append(f'<pre style="{style}">{text}</pre>')
        else:
            parts.append("<br>".join(map(_inline, lines)))
    return "".join(parts)


def _inline(text: str) -> str:
    style = "color: inherit; background-color: rgba(128, 128, 128, 0.18); white-space: pre-wrap"
    return message_html(text).replace("<code>", f'<code style="{style}">')
