"""Commands that show how a class stands."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from pcacourse.course.paths import Assignment
    from pcacourse.gradebook.results import Result
    from pcacourse.submissions.notes import Note

app = typer.Typer()

AssignmentName = Annotated[str, typer.Argument(help="The assignment's name.")]


@app.command()
def status(
    assignment: AssignmentName,
    as_json: Annotated[bool, typer.Option("--json", help="Print every detail, as JSON.")] = False,
) -> None:
    """Show each student's state and score, with those who need attention first."""
    from pcacourse.reports import status

    chosen, results, copying = _read(assignment)
    if as_json:
        rows = [status.as_json(result, copying.get(result.student, [])) for result in results]
        print(json.dumps(rows, indent=1))
    else:
        status.print_summary(chosen, results, everyone=True, copying=copying)


@app.command()
def report(
    assignment: AssignmentName,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", show_default="report-ASSIGNMENT.html")
    ] = None,
) -> None:
    """Write one offline page on how the class did, and on what to explain again."""
    from pcacourse.course.files import write_atomically
    from pcacourse.reports.class_report import render_report

    chosen, results, copying = _read(assignment)
    output = output or Path(f"report-{chosen.name}.html")
    write_atomically(output, render_report(chosen, results, copying).encode())
    typer.echo(f"Wrote {output}. It names students, so it is for staff only.")
    if not results:
        typer.echo("There are no students yet. See `pca-course import`.")


def _read(name: str) -> "tuple[Assignment, list[Result], dict[str, list[Note]]]":
    """The assignment, its results and the notes on copying. Nothing is written."""
    from pcacourse.course.paths import Course
    from pcacourse.gradebook.reading import load_results
    from pcacourse.marking.copying import copying_notes
    from pcacourse.marking.marks import unapplied_rubric

    assignment = Course.here().assignment(name)
    results = load_results(assignment)
    if warning := unapplied_rubric(assignment):
        typer.echo(warning, err=True)
    return assignment, results, copying_notes(assignment)
