"""Make a student's markdown and outputs safe to show: the formgrader renders them as they are."""

import base64
import re
from collections import Counter
from collections.abc import Collection
from typing import Any

import nh3

PICTURES = ("image/png", "image/jpeg", "image/gif")
ATTACHABLE = (*PICTURES, "image/svg+xml", "image/webp", "image/bmp")  # shown only inside <img>
# Past these, an HTML output is shown as its plain text.
MAX_HTML_DEPTH = 200
MAX_TAG_WORDS = 2000
JOINER = "\u2060"  # invisible, but it keeps the characters around it from being markup

# Any "<" that could open a tag, except for a few that can do nothing without attributes.
_TAG = re.compile(r"<(?!/?(?:br|b|i|u|em|strong|sub|sup|p|hr) ?/?>)(?=[A-Za-z/!?])")
# The end of a link's text, unless what follows is known to be harmless.
_LINK = re.compile(r"\](?=[(:](?!\s*(?:https?://|#|attachment:|data:image/(?:png|jpeg|gif);)))")
_IMAGE = re.compile(r"!(?=\[(?:[^][\n]{0,300}\]\(([^)\s]{1,300}))?)")
# MathJax's own way to make links, load code and set styles.
_MATH_HTML = re.compile(r"\\(?=(?:href|require|style|class|cssId|unicode|mmlToken|csname)\b)")
_HTML_TAG = re.compile(r"<(/?)([a-z][^\s/<>]*)([^<>]*)")
_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/=\s]")
# The styles are those of pcalab's cards. None of them can cover other parts of the page.
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img"},
    attributes=nh3.ALLOWED_ATTRIBUTES | {tag: {"style"} for tag in ("div", "pre", "code")},
    filter_style_properties={"border-left", "background-color", "padding", "white-space"},
)


def safe_markdown(source: str, attached: Collection[str] = ()) -> str:
    """Tags, and links that could do harm, become text that looks as it was typed."""

    def image(found: re.Match[str]) -> str:
        """One from the web would tell who looks, and a missing attachment breaks the page."""
        target = found[1] or ""
        is_own = target.startswith("data:") or target.removeprefix("attachment:") in attached
        return "!" if is_own else f"!{JOINER}"

    return _safe_math(_IMAGE.sub(image, _LINK.sub(f"]{JOINER}", _TAG.sub(f"<{JOINER}", source))))


def _safe_math(text: str) -> str:
    return _MATH_HTML.sub(r"\\ ", text)


def safe_attachments(attachments: Any) -> dict[str, Any]:
    if not isinstance(attachments, dict):
        return {}
    pictures = {name: _pictures(bundle, ATTACHABLE) for name, bundle in attachments.items()}
    return {name: bundle for name, bundle in pictures.items() if bundle}


def safe_outputs(outputs: list[Any], count: int) -> list[dict[str, Any]]:
    """The outputs that are well formed, each built anew from what is known to be harmless."""
    safe: list[dict[str, Any]] = []
    for output in outputs:
        match output:
            case {"output_type": "stream", "name": "stdout" | "stderr" as name, "text": str(text)}:
                safe.append({"output_type": "stream", "name": name, "text": text})
            case {"ename": str(name), "evalue": str(value), "traceback": [*lines]}:
                error = {"ename": name, "evalue": value, "traceback": [str(line) for line in lines]}
                safe.append({"output_type": "error", **error})
            case {"output_type": "execute_result" | "display_data" as kind, "data": dict(data)}:
                numbered = {"execution_count": count} if kind == "execute_result" else {}
                safe.append(
                    {"output_type": kind, "data": _bundle(data), "metadata": {}, **numbered}
                )
    return safe


def _bundle(data: dict[str, Any]) -> dict[str, str]:
    texts = {mime: content for mime, content in data.items() if isinstance(content, str)}
    safe = {"text/plain": texts.get("text/plain", "")} | _pictures(texts, PICTURES)
    safe |= {m: safe_markdown(texts[m]) for m in ("text/markdown", "text/latex") if m in texts}
    if "text/html" in texts and _is_shallow(texts["text/html"]):
        safe["text/html"] = _safe_math(_CLEANER.clean(texts["text/html"]))
    elif "image/svg+xml" in texts:  # inside <img>, an SVG's scripts do not run
        picture = base64.b64encode(texts["image/svg+xml"].encode(errors="replace")).decode()
        safe["text/html"] = f'<img src="data:image/svg+xml;base64,{picture}">'
    return safe


def _is_shallow(html: str) -> bool:
    """Parsing takes time with the square of the depth, and of the length of one tag."""
    still_open: Counter[str] = Counter()
    depth = 0
    for closing, name, rest in _HTML_TAG.findall(html.lower()):
        if name not in _VOID and not (closing and not still_open[name]):
            still_open[name] += -1 if closing else 1
            depth += -1 if closing else 1
        if depth > MAX_HTML_DEPTH or len(rest.split()) > MAX_TAG_WORDS:
            return False
    return True


def _pictures(bundle: Any, kinds: tuple[str, ...]) -> dict[str, str]:
    if not isinstance(bundle, dict):
        return {}
    found = {mime: bundle.get(mime) for mime in kinds}
    texts = {m: "".join(map(str, c)) if isinstance(c, list) else c for m, c in found.items()}
    return {m: c for m, c in texts.items() if isinstance(c, str) and not _NOT_BASE64.search(c)}
