"""Commands for the assignment's answers and its data."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


class Faces(StrEnum):
    COURSE = "course"
    SCIKIT_LEARN = "scikit-learn"


@app.command()
def answers(
    directory: Annotated[
        Path, typer.Argument(help="A folder of pca_answer*.txt files, or of such folders.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print every detail, as JSON.")] = False,
) -> None:
    """Score answer files alone. No code is run, and nothing goes into the gradebook."""
    from pcacourse.course.paths import Course
    from pcacourse.grading.answer_files import score_answers
    from pcacourse.release.term import ASSIGNMENT
    from pcacourse.reports import answer_table

    sheets = score_answers(Course.here().assignment(ASSIGNMENT), directory)
    if as_json:
        print(json.dumps([answer_table.as_json(sheet) for sheet in sheets], indent=1))
    else:
        answer_table.print_table(sheets)


@app.command()
def data(
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=2**63 - 1,
            help="Random by default. The seed now in course.toml gives the same tables again.",
        ),
    ] = None,
    faces: Annotated[
        Faces | None, typer.Option(help="Switch the faces. scikit-learn downloads its edition.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Even if work is handed in.")] = False,
) -> None:
    """Start a new term: replace the task tables, and update the outputs and the release."""
    from pcacourse.course.paths import Course
    from pcacourse.release.faces import to_course, to_scikit_learn
    from pcacourse.release.term import ASSIGNMENT, start_term

    assignment = Course.here().assignment(ASSIGNMENT)
    switches = {Faces.COURSE: to_course, Faces.SCIKIT_LEARN: to_scikit_learn}
    term = start_term(assignment, seed, switches[faces] if faces else None, force=force)
    print(f"The seed is {term.seed}. The answers, which are for staff only:")
    for file, numbers in term.answers.items():
        unchanged = " (as before)" if numbers == term.previous.get(file) else ""
        print(f"  {file}: {' '.join(map(str, numbers))}{unchanged}")
    print(
        "data/, course.toml, the source notebook and release/ are up to date. "
        "Commit them, and hand out the new release or a new kit."
    )
    for other in assignment.course.assignments("*"):
        if deadline := other.settings.deadline:
            print(
                f"The deadline of {other.name} is still {deadline}. Set this term's in course.toml."
            )
