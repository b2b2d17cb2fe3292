"""Make a student's markdown and outputs safe to show: the formgrader renders them as they are."""

import base64
import re
from collections.abc import Collection
from typing import Any

import nh3

PICTURES = ("image/png", "image/jpeg", "image/gif")

# Any "<" that could open a tag, except for a few that can do nothing without attributes.
_TAG = re.compile(r"<(?!/?(?:br|b|i|u|em|strong|sub|sup|p|hr) ?/?>)(?=[A-Za-z/!?])")
# The end of a link's text, unless what follows is known to be harmless. A space there breaks it.
_LINK = re.compile(r"\](?=[(:](?!\s*(?:https?://|#|attachment:|data:image/(?:png|jpeg|gif);)))")
_IMAGE = re.compile(r"!(?=\[(?:[^][\n]{0,300}\]\(([^)\s]{1,300}))?)")
# MathJax's own way to make links, load code and set styles.
_MATH_HTML = re.compile(r"\\(?=(?:href|require|style|class|cssId|unicode|mmlToken|csname)\b)")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/=\s]")


def safe_markdown(source: str, attached: Collection[str] = ()) -> str:
    """A space after "<" keeps a tag as text, and changes nothing in a formula or in code."""

    def image(found: re.Match[str]) -> str:
        """One from the web would tell who looks, and a missing attachment breaks the page."""
        target = found[1] or ""
        is_own = target.startswith("data:") or target.removeprefix("attachment:") in attached
        return "!" if is_own else "! "

    return _safe_math(_IMAGE.sub(image, _LINK.sub("] ", _TAG.sub("< ", source))))


def _safe_math(text: str) -> str:
    return _MATH_HTML.sub(r"\\ ", text)


def safe_attachments(attachments: Any) -> dict[str, Any]:
    if not isinstance(attachments, dict):
        return {}
    pictures = {name: _pictures(bundle) for name, bundle in attachments.items()}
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
    safe = {"text/plain": texts.get("text/plain", "")} | _pictures(texts)
    safe |= {m: safe_markdown(texts[m]) for m in ("text/markdown", "text/latex") if m in texts}
    if "text/html" in texts:
        safe["text/html"] = _safe_math(
            nh3.clean(texts["text/html"], tags=nh3.ALLOWED_TAGS - {"img"})
        )
    elif "image/svg+xml" in texts:  # inside <img>, an SVG's scripts do not run
        picture = base64.b64encode(texts["image/svg+xml"].encode(errors="replace")).decode()
        safe["text/html"] = f'<img src="data:image/svg+xml;base64,{picture}">'
    return safe


def _pictures(bundle: Any) -> dict[str, str]:
    if not isinstance(bundle, dict):
        return {}
    found = {mime: bundle.get(mime) for mime in PICTURES}
    texts = {m: "".join(map(str, c)) if isinstance(c, list) else c for m, c in found.items()}
    return {m: c for m, c in texts.items() if isinstance(c, str) and not _NOT_BASE64.search(c)}
