"""Notebook content as HTML that runs nothing and loads nothing.

A lesson's cells are the same for the whole class, so each distinct text is rendered once.
"""

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

import nh3
from latex2mathml.converter import convert
from markupsafe import Markup, escape
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pcalab.text import message_html

MAX_FORMATTED = 20_000  # characters; a longer cell is shown as plain text
# In <img>, SVG runs no script.
IMAGES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml", "image/webp", "image/bmp")

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)
CODE_STYLE = Markup("\n".join(_FORMATTER.get_token_style_defs(".code")))

_MATH_TAGS = {
    "math", "menclose", "merror", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover", "mpadded",
    "mphantom", "mprescripts", "mroot", "mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup",
    "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover",
}  # fmt: skip
_MATH_ATTRIBUTES = {
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "lspace",
    "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel", "stretchy",
    "width",
}  # fmt: skip
# No class, id or free style, so that a cell cannot dress up as a mark or as a comment.
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    **{tag: {"colspan", "rowspan", "style"} for tag in ("td", "th")},
    **dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
}
_VALUES = {
    "href": r"(https?|mailto):.*",
    "src": r"(data:image/|attachment:).*",
    "style": r"text-align: ?\w+;?",
}
_TABLE = re.compile(r"\s*(<div>\s*)?(<style.*?</style>\s*)?<table", re.DOTALL)

# Common TeX that latex2mathml does not know, or that browsers then set without proper spacing.
_RESPELT = {
    r"\\(arg|ln|log)(?![a-z])": r"\\operatorname{\1}",
    r"\\sim(?![a-z])": r"\\;\\sim\\;",
    r"\\[lr]Vert": r"\\|",
    r"\\mathcal +(\w)": r"\\mathcal{\1}",
    r"\{,\}": r"\\text{,}",
    r"\{(aligned|align|split|eqnarray\*?)\}": "{align*}",
    r"\\(begin|end)\{(equation|displaymath)\*?\}": "",
}
# What latex2mathml would get wrong without a word: macros, which can also expand without end, an
# environment that it does not know, a percent sign, and `<` or `&` in text.
_NOT_CONVERTED = re.compile(
    r"\\(new|def|Declare)|\\begin\{(?!(align\*|array|cases|[pbBvV]?matrix)\})|(?<!\\)%"
    r"|\\(text|mbox|operatorname)[a-z]*\{[^{}]{0,200}[<&]"
)

# grading/sanitizing.py puts this invisible character into a student's tags and links to break them.
_BREAKER = "\u2060"
_EMBEDDED = re.compile(r"data:(image/[\w+]+);base64,([A-Za-z0-9+/=]+)")
_ATTACHED = re.compile(r'<img [^>]*?src="attachment:([^"]*)"[^>]*>')

# The only markup of a comment. Stars count only around whole words, so `a**2 + b**2` is safe.
_IN_COMMENT = re.compile(
    r"""
      ^```[^\n`]*\n(?P<fenced>.*?)\n```$\n?
    | `(?P<code>[^`\n]+)`
    | (?P<block>\$\$.+?\$\$ | \\\[.+?\\\])\n?
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.*?\\end\{(?P=name)\})\n?
    | \\\((?P<bracketed>.+?)\\\)
    | (?<![\\$])\$(?P<inline>[^\s$](?:[^$\n]*[^\s$\\])?)\$(?!\d)
    | (?<!\S)\*\*(?P<bold>\w(?:[^*\n]*[^\s*])?)\*\*(?=[.,:;!?]*(?:\s|$))
    | \[(?P<label>[^]\n]+)\]\((?P<address>https?://[^\s)]+)\)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)

_once = lru_cache(maxsize=1024)


def markdown(source: str, attachments: Mapping[str, Any] | None = None) -> Markup:
    """A markdown cell, with the pictures that are attached to it or embedded in it."""
    pictures = dict(attachments or {})

    def lift(embedded: re.Match[str]) -> str:
        """Out of the text, which would otherwise be too long to format."""
        pictures[name := f"embedded-{len(pictures)}"] = {embedded[1]: embedded[2]}
        return f"attachment:{name}"

    def place(tag: re.Match[str]) -> str:
        name = html.unescape(tag[1])
        key = name if name in pictures else unquote(name)
        placed.add(key)
        address = _address(pictures.get(key, {}))
        return tag[0].replace(f'src="attachment:{tag[1]}"', f'src="{address}"') if address else ""

    placed: set[str] = set()
    page = _ATTACHED.sub(place, str(_formatted(_EMBEDDED.sub(lift, source))))
    # An attachment whose link does not work is still shown, below the text.
    rest = (_image(bundle) or "" for name, bundle in pictures.items() if name not in placed)
    return Markup(page.replace(_BREAKER, "") + "".join(rest))


@_once
def _formatted(source: str) -> Markup:
    if len(source) > MAX_FORMATTED:
        return preformatted(source)
    try:
        return _clean(MarkdownWithMath(renderer=_Renderer(escape=False)).render(source))
    except RecursionError:
        return preformatted(source)


@_once
def comment(text: str) -> Markup:
    """A marker's comment as it was typed, but for code, formulas, bold words and links."""
    if len(text) > MAX_FORMATTED:
        return preformatted(text)
    text = text.replace("\r\n", "\n").strip("\n")
    parts, end = [], 0
    for found in _IN_COMMENT.finditer(text):
        parts += [escape(text[end : found.start()]), _comment_part(found)]
        end = found.end()
    return Markup('<div style="white-space: pre-wrap">{}</div>').format(
        _clean("".join([*parts, escape(text[end:])]))
    )


def _comment_part(found: re.Match[str]) -> str:
    if found["fenced"] is not None:
        return preformatted(found["fenced"])
    if found["code"]:
        return Markup("<code>{}</code>").format(found["code"])
    if found["bold"]:
        return Markup("<b>{}</b>").format(found["bold"])
    if found["address"]:
        return Markup('<a href="{}">{}</a>').format(found["address"], found["label"])
    if inline := found["inline"] or found["bracketed"]:
        return _formula(inline, "inline")
    return _formula(found["environment"] or found["block"][2:-2], "block")


@_once
def code(source: str) -> Markup:
    if len(source) > MAX_FORMATTED:
        return preformatted(source)
    coloured = highlight(source, _LEXER, _FORMATTER)
    return Markup('<pre class="code">{}</pre>').format(Markup(coloured))


def output(shown: Mapping[str, Any]) -> Markup:
    """One output of a code cell, in the richest form that needs no script."""
    if shown["output_type"] == "stream":
        return preformatted(joined(shown["text"]))
    if shown["output_type"] == "error":
        return preformatted("\n".join(shown["traceback"]) or f"{shown['ename']}: {shown['evalue']}")
    data = {kind: joined(value) for kind, value in shown["data"].items() if "json" not in kind}
    if picture := _image(data):
        return picture
    text = data.get("text/plain", "")
    # Other rich HTML, such as an estimator's diagram, is unreadable without its own styles.
    if "text/html" in data and (text.startswith("<") or _TABLE.match(data["text/html"])):
        return _clean(data["text/html"])
    if rich := data.get("text/markdown") or data.get("text/latex"):
        return markdown(rich)
    return preformatted(text)


def _image(data: Mapping[str, Any]) -> Markup | None:
    address = _address(data)
    return Markup('<img alt="" src="{}">').format(address) if address else None


def _address(data: Mapping[str, Any]) -> Markup | None:
    """A data URL. SVG is stored as text in an output, but in base64 in an attachment."""
    for kind in IMAGES:
        if kind in data:
            content = joined(data[kind])
            body = f",{quote(content)}" if "<" in content else f";base64,{content}"
            return escape(f"data:{kind}{body}")
    return None


def joined(text: str | list[str]) -> str:
    """A notebook's text, which is saved whole or line by line."""
    return text if isinstance(text, str) else "".join(text)


def preformatted(text: str) -> Markup:
    # A progress bar redraws its line after a carriage return; only its last state is of use.
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in strip_ansi(text).split("\n"))
    return Markup("<pre>{}</pre>").format("\n".join(lines))


def message(text: str) -> Markup:
    return Markup(message_html(str(text)))


@_once
def _clean(fragment: str) -> Markup:
    def keep(tag: str, attribute: str, value: str) -> str | None:
        return value if re.fullmatch(_VALUES.get(attribute, ".*"), value, re.DOTALL) else None

    return Markup(
        nh3.clean(
            fragment,
            tags=nh3.ALLOWED_TAGS | _MATH_TAGS,
            attributes=_ATTRIBUTES,
            attribute_filter=keep,
            url_schemes={"http", "https", "mailto", "data", "attachment"},
        )
    )


class _Renderer(IPythonRenderer):
    """Jupyter's markdown, with formulas as MathML, which browsers draw by themselves."""

    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return "<h{0}>{1}</h{0}>".format(min(level + 2, 6), text)  # below the page's own

    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # `markdown` puts the pictures in


def _formula(latex: str, display: str) -> str:
    """MathML, or the formula as it was typed if that cannot be made."""
    typed = latex = html.unescape(latex).replace(_BREAKER, "")
    for pattern, spelling in _RESPELT.items():
        latex = re.sub(pattern, spelling, latex)
    if not _NOT_CONVERTED.search(latex):
        with suppress(Exception):  # latex2mathml's errors share no base class
            return convert(latex, display=display)
    return f"<code>{escape(typed)}</code>"
