"""Commands that show how a class stands."""

import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

AssignmentName = Annotated[str, typer.Argument(help="The assignment's name.")]


@app.command()
def status(
    assignment: AssignmentName,
    as_json: Annotated[bool, typer.Option("--json", help="Print every detail, as JSON.")] = False,
) -> None:
    """Show each student's state and score, with those who need attention first."""
    from pcacourse.course.paths import Course
    from pcacourse.gradebook.reading import load_results
    from pcacourse.reports import status

    chosen = Course.here().assignment(assignment)
    results = load_results(chosen)
    if as_json:
        print(json.dumps([status.as_json(result) for result in results], indent=1))
    else:
        status.print_summary(chosen, results, everyone=True)


@app.command()
def report(
    assignment: AssignmentName,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", show_default="report-ASSIGNMENT.html")
    ] = None,
) -> None:
    """Write one offline page on how the class did, and on what to explain again."""
    from pcacourse.course.files import write_atomically
    from pcacourse.course.paths import Course
    from pcacourse.gradebook.reading import load_results
    from pcacourse.reports.class_report import render_report

    chosen = Course.here().assignment(assignment)
    output = output or Path(f"report-{chosen.name}.html")
    results = load_results(chosen)
    write_atomically(output, render_report(chosen, results).encode())
    typer.echo(f"Wrote {output}. It names students, so it is for staff only.")
    if not results:
        typer.echo("There are no students yet. See `pca-course import`.")
