"""The scores of answer files: in the terminal and as JSON."""

from typing import Any

from rich.console import Console
from rich.table import Table

from pcacourse.grading.answer_files import Answer, AnswerSet
from pcacourse.reports.status import printable

LABELS = {
    "right": "right",
    "not_attempted": "no file",
    "wrong_type": "bad form",
    "wrong_shape": "bad form",
}


def print_table(sheets: list[AnswerSet]) -> None:
    """A row for each student, then what each likely mistake means, then the files to look at."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    files = [answer.file.removeprefix("pca_").removesuffix(".txt") for answer in sheets[0].answers]
    for heading in ("Folder", "Score", *files, "Likely mistakes"):
        table.add_column(heading, overflow="fold")
    mistakes, problems = set(), []
    for sheet in sheets:
        score = "held" if sheet.score is None else f"{sheet.score:g}/{sheet.max_score:g}"
        named = []
        for answer in sheet.answers:
            if answer.verdict and answer.verdict.mistake:
                named.append(answer.verdict.mistake)
                mistakes.add(f"{answer.verdict.mistake}: {_message(answer)}")
            elif _label(answer) in {"bad form", "ambiguous"}:
                problems.append(f"{sheet.name}: {_message(answer)}")
        table.add_row(printable(sheet.name), score, *map(_label, sheet.answers), "\n".join(named))
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(table)
    for title, lines in (
        ("Likely mistakes (different ones can give the same numbers):", sorted(mistakes)),
        ("Files to look at:", problems),
    ):
        if lines:
            console.print("", title, *(f"- {printable(line)}" for line in lines), sep="\n")


def as_json(sheet: AnswerSet) -> dict[str, Any]:
    return {
        "folder": sheet.name,
        "score": sheet.score,
        "max_score": sheet.max_score,
        "answers": [
            {
                "file": answer.file,
                "read": answer.read,
                "score": answer.score,
                "verdict": answer.verdict.state if answer.verdict else "ambiguous",
                "mistake": answer.verdict and answer.verdict.mistake,
                "message": _message(answer),
            }
            for answer in sheet.answers
        ],
    }


def _label(answer: Answer) -> str:
    if answer.verdict is None:
        return "ambiguous"
    return LABELS.get(answer.verdict.state, "wrong")


def _message(answer: Answer) -> str:
    if answer.verdict is None:
        return f"These files disagree: {', '.join(answer.read)}. Keep the one that counts."
    return answer.verdict.message.en
