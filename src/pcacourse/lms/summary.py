"""What an import did, and how it is told to the instructor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import tzinfo

from pcacourse.lms.archives import Ledger
from pcacourse.lms.attempts import Change
from pcacourse.lms.names import tidy

SHOWN = 10  # names of a long list, without --verbose


@dataclass
class Summary:
    layout: str = ""
    files: int = 0  # imported
    changes: dict[Change, list[str]] = field(default_factory=dict)  # students
    ledger: Ledger = field(default_factory=Ledger)
    remarks: dict[str, list[str]] = field(default_factory=dict)  # with the students concerned
    zone: tzinfo | None = None  # in which hand-in times were read

    def remark(self, text: str, students: list[str]) -> None:
        if students:
            self.remarks.setdefault(text, []).extend(students)


def describe(summary: Summary, *, verbose: bool) -> Iterator[str]:
    def listing(heading: str, names: list[str], whole: bool = verbose) -> Iterator[str]:
        shown = names if whole else names[:SHOWN]
        yield f"{heading} ({len(names)}):"
        yield from (f"  {tidy(name)}" for name in shown)
        if len(shown) < len(names):
            yield f"  and {len(names) - len(shown)} more; --verbose lists them"

    ledger = summary.ledger
    ignored, unmatched = (sum(map(len, d.values())) for d in (ledger.ignored, ledger.unmatched))
    counts = ", ".join(f"{len(ids)} {change}" for change, ids in summary.changes.items())
    yield f"{summary.layout.title()} download. Submissions: {counts or 'none imported'}."
    yield f"Files: {summary.files} imported, {ignored} ignored, {unmatched} unmatched."
    if summary.zone:
        yield f"Hand-in times were read as {summary.zone}; --timezone changes that."
    if replaced := summary.changes.get(Change.REPLACED):
        yield from listing("Resubmitted; the earlier work is in attempts/", replaced)
    for reason, names in ledger.ignored.items():
        yield from listing(f"Ignored: {reason}", names)
    for reason, names in ledger.unopened.items():
        yield from listing(f"Imported but not unpacked: {reason}", names)
    for text, names in summary.remarks.items():
        yield from listing(text, names)
    for reason, names in ledger.unmatched.items():
        yield from listing(f"UNMATCHED, not imported: {reason}", names, whole=True)
