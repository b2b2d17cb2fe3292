"""Read: from handed-in files to the cells of every notebook among them."""

import json
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from dateutil.tz import gettz
from nbformat import from_dict
from nbgrader.utils import compute_checksum

from pcacourse.course.notebooks import ANSWER_FILES
from pcacourse.submissions import finding, notes
from pcacourse.submissions.notes import Held, Note
from pcalab.packed import is_packed, student_part

MAX_NOTEBOOK_MB = 100
MAX_CELLS = 2000

RECEIPTS = ("timestamp.txt", "submission_secret.txt")  # the exchange needs them for feedback


@dataclass(frozen=True)
class StudentCell:
    """All that is taken from a student's cell. Its tags and other metadata are not."""

    type: str
    source: str
    id: str | None = None
    grade_id: str | None = None
    nbgrader: dict[str, Any] = field(default_factory=dict)
    attachments: Any = None
    # What its saved outputs say of the student's own run. This may earn a note, never a point.
    ran_cleanly: bool = False
    ticked: bool = False  # a check in it passed

    @cached_property
    def is_as_released(self) -> bool:
        """Whether it still has the checksum that some release, perhaps an earlier one, gave it."""
        cell = {"source": self.source, "cell_type": self.type}
        try:
            checksum = compute_checksum(from_dict(cell | {"metadata": {"nbgrader": self.nbgrader}}))
            return checksum == self.nbgrader["checksum"]
        except (KeyError, TypeError, ValueError, RecursionError):
            return False


@dataclass
class HandIn:
    files: dict[str, Path]
    notebooks: dict[str, list[StudentCell]] = field(default_factory=dict)
    unreadable: list[Note] = field(default_factory=list)
    answer_files: dict[str, bytes] = field(default_factory=dict)
    receipts: dict[str, bytes] = field(default_factory=dict)

    @property
    def timestamp(self) -> datetime | None:
        text = self.receipts.get("timestamp.txt", b"").decode("utf-8-sig", errors="replace")
        return parse_timestamp(text.strip()) if text.strip() else None


def read_hand_in(folder: Path) -> HandIn:
    files = finding.handed_in(folder)
    if not finding.within_limits(files):
        raise _too_large()
    hand_in = HandIn({name: path for name, path in files.items() if name not in RECEIPTS})
    for name, path in files.items():
        content = path.read_bytes()
        if name in RECEIPTS:
            hand_in.receipts[name] = content
        elif path.match(ANSWER_FILES):
            hand_in.answer_files[path.name] = content
        elif ".ipynb" in name.lower() or re.search(rb'"(cells|nbformat)"', content[:2000]):
            try:
                hand_in.notebooks[name] = parse_notebook(content, name)
            except Held as held:
                hand_in.unreadable.append(held.reason)
    return hand_in


def parse_notebook(content: bytes, name: str) -> list[StudentCell]:
    """A notebook's cells. It need not be valid, as editors leave out much that nbformat wants."""
    if len(content) > MAX_NOTEBOOK_MB * 2**20:
        raise _too_large()
    if not content.strip():
        raise Held(notes.EMPTY, file=name)
    try:
        notebook = json.loads(content, strict=False)
    except UnicodeDecodeError as error:
        cut = error.end >= len(content)
        raise Held(notes.DAMAGED if cut else notes.NOT_UNICODE, file=name) from None
    except (ValueError, RecursionError):
        conflict = re.search(rb"^<{7} ", content, re.MULTILINE)
        raise Held(notes.CONFLICT if conflict else notes.DAMAGED, file=name) from None
    match notebook:
        case {"cells": [*cells]} | {"worksheets": [{"cells": [*cells]}, *_]}:
            if len(cells) > MAX_CELLS:
                raise _too_large()
            return _without_kit([_cell(cell) for cell in cells if isinstance(cell, dict)])
    raise Held(notes.DAMAGED, file=name)


def parse_timestamp(text: str) -> datetime:
    """An ISO date and time, in UTC unless a zone follows. nbgrader's own reader guesses."""
    match = re.fullmatch(
        r"(\d{4}-\d\d-\d\d[ T][\d:.]+) ?(Z|[+-][\d:]+)?(?: ?([A-Za-z][\w/]*))?", text
    )
    try:
        if match:
            moment = datetime.fromisoformat(match[1] + (match[2] or ""))
            if zone := moment.tzinfo or (gettz(match[3]) if match[3] else UTC):
                return moment.replace(tzinfo=zone).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise Held(notes.BAD_TIMESTAMP, text=text[:60])


def _without_kit(cells: list[StudentCell]) -> list[StudentCell]:
    """Of the cell that a one-file kit is packed in, only what the student typed there stays."""
    return [
        StudentCell(c.type, student_part(c.source)) if is_packed(c.source) else c for c in cells
    ]


def _cell(cell: dict[str, Any]) -> StudentCell:
    text = _joined(cell.get("source", cell.get("input")))
    outputs = [output for output in _typed(cell.get("outputs"), list) or () if _typed(output, dict)]
    texts = (
        o.get("text") or (_typed(o.get("data"), dict) or {}).get("text/plain") for o in outputs
    )
    signs = {_joined(shown)[:1] for shown in texts}  # pcalab begins each verdict with a sign
    failed = signs & {"✗", "○"} or any(o.get("output_type") == "error" for o in outputs)
    metadata = _typed(cell.get("metadata"), dict) or {}
    nbgrader = _typed(metadata.get("nbgrader"), dict) or {}
    return StudentCell(
        type="code" if cell.get("cell_type", "code") == "code" else "markdown",
        source=text.replace("\r\n", "\n").encode(errors="replace").decode(),
        id=_typed(cell.get("id", metadata.get("id")), str),
        grade_id=_typed(nbgrader.get("grade_id"), str),
        nbgrader=nbgrader,
        attachments=cell.get("attachments"),
        ran_cleanly=bool(cell.get("execution_count")) and not failed,
        ticked="✓" in signs and not failed,
    )


def _joined(lines: Any) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")


def _typed(value: Any, kind: type) -> Any:
    return value if isinstance(value, kind) else None


def _too_large() -> Held:
    limits = {"files": finding.MAX_FILES, "total": finding.MAX_TOTAL_MB}
    return Held(notes.TOO_LARGE, **limits, each=MAX_NOTEBOOK_MB, cells=MAX_CELLS)
