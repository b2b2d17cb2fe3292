"""Who has which state, and who needs attention: in the terminal and as JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result, Status
from pcacourse.submissions.notes import Note

URGENT_FIRST = (Status.HELD, Status.PENDING, Status.NOTED, Status.MISSING, Status.GRADED)


def print_summary(
    assignment: Assignment,
    results: list[Result],
    everyone: bool = False,
    copying: Mapping[str, list[Note]] | None = None,
) -> None:
    """A row for each student who needs attention, or for everyone, and then the counts.

    `copying` has the notes on copied work, by student. Those students come first.
    """
    console, copying = Console(highlight=False), copying or {}
    rows = [r for r in _urgent_first(results) if everyone or r.status is not Status.GRADED]
    rows.sort(key=lambda result: not copying.get(result.student))
    if rows:
        table = Table(box=None, pad_edge=False, header_style="bold")
        for heading in ("Student", "Status", "Score", "Why"):
            table.add_column(
                heading, overflow="fold", justify="right" if heading == "Score" else "left"
            )
        for result in rows:
            score = "" if result.score is None else f"{result.score:g}/{result.max_score:g}"
            evidence = [note.text.en for note in copying.get(result.student, [])]
            why = " ".join([*evidence, _why(result, with_mistakes=everyone)])
            table.add_row(
                *(Text(printable(c)) for c in (result.student, result.status, score, why))
            )
        console.print(table)
    console.print(Text(f"{assignment.name}: {_counts(results)}"), soft_wrap=True)


def attention_text(results: list[Result]) -> str:
    lines = [f"{r.student}: {r.status}. {_why(r)}" for r in _urgent_first(results)]
    return "\n".join([*lines, _counts(results)])


def as_json(result: Result, copying: Iterable[Note] = ()) -> dict[str, Any]:
    return {
        "student": result.student,
        "status": result.status.value,
        "score": result.score,
        "raw_score": result.raw_score,
        "late_penalty": result.penalty,
        "max_score": result.max_score,
        "timestamp": result.timestamp and result.timestamp.isoformat(),
        "deadline": result.deadline and result.deadline.isoformat(),
        "notes": [{"kind": note.kind, "text": note.text.en} for note in result.notes],
        "copying": [note.text.en for note in copying],
        "marks": [
            {
                "notebook": mark.notebook,
                "cell": mark.cell,
                "score": mark.score,
                "points": mark.points,
                "needs_review": mark.needs_review,
                "verdict": mark.verdict and mark.verdict.state,
                "mistake": mark.verdict and mark.verdict.mistake,
                "message": mark.verdict and mark.verdict.message.en,
                "detail": mark.detail,
            }
            for mark in result.marks
        ],
    }


def _urgent_first(results: list[Result]) -> list[Result]:
    return sorted(results, key=lambda result: (URGENT_FIRST.index(result.status), result.student))


def _why(result: Result, with_mistakes: bool = False) -> str:
    parts = [note.text.en for note in result.notes]
    if result.penalty:
        parts.append(f"Late: -{result.penalty:g}.")
    named = [m.verdict.mistake for m in result.marks if m.verdict and m.verdict.mistake]
    if with_mistakes and named:
        parts.append(f"Mistakes: {', '.join(dict.fromkeys(named))}.")
    return " ".join(parts)


def _counts(results: list[Result]) -> str:
    counts = Counter(result.status for result in results)
    parts = [f"{counts[status]} {status}" for status in Status if counts[status]]
    waiting = sum(bool(result.awaiting_review) for result in results)
    tail = f" Awaiting a manual mark in the formgrader: {waiting}." if waiting else ""
    return f"{', '.join(parts) or 'no students yet'}.{tail}"


def printable(text: str) -> str:
    """Without the control characters that a file name may hold, which a terminal would obey."""
    return "".join(character if character.isprintable() else "?" for character in text)
