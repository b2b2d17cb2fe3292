"""Attach the pictures that markdown cells link to, since no file goes with a graded notebook."""

import base64
import mimetypes
import re
import unicodedata
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import unquote

from pcacourse.submissions.rebuilding import Placed, Rebuilt

MAX_TOTAL_MB = 20
mimetypes.add_type("image/webp", ".webp")  # Python knows it from 3.13

_LINK = re.compile(
    r"""!\[(?P<alt>[^][\n]{0,300})\]"""
    r"""(?:\((?P<path>(?:[^()\n]|\([^()\n]{0,30}\)){1,600})\)|\[(?P<label>[^][\n]{1,99})\])"""
    r"""|<img\s[^<>]{0,300}?src=["']?(?P<src>[^"'<>]{1,300}?\.\w+)(?=["'\s>?])[^<>]{0,300}>""",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^\[([^][\n]{1,99})\]: *(.{1,600})", re.MULTILINE)  # as in `[plot]: a.png`
# Without the title, size or query that may follow it.
_FILE = re.compile(r"""<?(?:attachment:)?(.*?\.\w+)(?=$|[>?#]| +["'=])""")


def attach_pictures(rebuilt: Rebuilt, own: dict[str, Path], declared: dict[str, Path]) -> Rebuilt:
    """A student's cell may show their `own` files; any cell may show the `declared` ones."""
    room = MAX_TOTAL_MB * 2**20

    def attached(cell: Placed) -> Placed:
        found: dict[str, dict[str, str]] = {}
        earlier = cell.attachments if isinstance(cell.attachments, dict) else {}
        labels = dict(_LABEL.findall(cell.source))

        def attach(link: re.Match[str]) -> str:
            nonlocal room
            file = _FILE.match(
                (link["path"] or link["src"] or labels.get(link["label"], "")).strip()
            )
            if not file or (file[0].startswith("attachment:") and unquote(file[1]) in earlier):
                return link[0]
            target = file[1]
            path = (cell.by_student and _find(target, own)) or _find(target, declared)
            kind = (path and mimetypes.guess_type(path.name)[0]) or ""
            if not path or not kind.startswith("image/") or path.stat().st_size > room:
                return link[0]
            room -= path.stat().st_size
            name = f"linked-{len(found) + 1}{path.suffix.lower()}"
            found[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
            return f"![{link['alt'] or ''}](attachment:{name})"

        source = _LINK.sub(attach, cell.source) if cell.type == "markdown" else cell.source
        return replace(cell, source=source, attachments=earlier | found) if found else cell

    return replace(rebuilt, cells=list(map(attached, rebuilt.cells)))


def _find(target: str, files: dict[str, Path]) -> Path | None:
    """The file whose path ends most like the link. An LMS drops folders, and a zip adds some."""
    if re.match(r"(https?|data):", target):
        return None
    wanted = PureWindowsPath(_folded(unquote(target))).parts[::-1]

    def shared(name: str) -> int:
        pairs = zip(wanted, PurePosixPath(_folded(name)).parts[::-1], strict=False)
        return next(
            (n for n, (a, b) in enumerate(pairs) if a != b), min(len(wanted), name.count("/") + 1)
        )

    best = max(files, key=shared, default=None)
    return files[best] if best and shared(best) else None


def _folded(name: str) -> str:
    """macOS splits "й" in two, and puts a narrow space into the names of screenshots."""
    return unicodedata.normalize("NFKC", name).lower()
