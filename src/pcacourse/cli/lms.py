"""`pca-course import` and `pca-course report`."""

from pathlib import Path
from typing import Annotated

import typer

from pcacourse.errors import CourseError

app = typer.Typer()

AssignmentName = Annotated[str, typer.Argument(help="A folder of source/.")]


@app.command("import")
def import_work(
    assignment: AssignmentName,
    path: Annotated[
        Path, typer.Argument(help="A Moodle or Canvas download, or a plain folder or zip.")
    ],
    roster: Annotated[
        Path | None,
        typer.Option(
            help="Moodle's grading worksheet, Canvas's gradebook or a class list (CSV or .xlsx).",
            exists=True,
            dir_okay=False,
        ),
    ] = None,
    timezone: Annotated[
        str | None,
        typer.Option(
            help="The zone of the roster's hand-in times, such as Europe/Kyiv.",
            show_default="the deadline's offset",
        ),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every ignored file and every student.")
    ] = False,
) -> None:
    """Put the work in a download into submitted/, and account for every file."""
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    from pcacourse.course import Course
    from pcacourse.lms.importing import import_download
    from pcacourse.lms.summary import describe

    try:
        zone = ZoneInfo(timezone) if timezone else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CourseError(
            f"{timezone!r} is not a time zone. Give a name such as Europe/Kyiv, or UTC."
        ) from None
    summary = import_download(Course.here().assignment(assignment), path, roster, zone)
    typer.echo("\n".join(describe(summary, verbose=verbose)))
    typer.echo(f"Next: nbgrader autograde {assignment}")


@app.command()
def report(
    assignment: AssignmentName,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", show_default="report-ASSIGNMENT.html")
    ] = None,
) -> None:
    """Write one offline page on how the class did, and on what to explain again."""
    from pcacourse.course import Course
    from pcacourse.files import write_atomically
    from pcacourse.reports.class_report import render_report
    from pcacourse.reports.standing import load_results

    chosen = Course.here().assignment(assignment)
    output = output or Path(f"report-{chosen.name}.html")
    results = load_results(chosen)
    write_atomically(output, render_report(chosen, results).encode())
    typer.echo(f"Wrote {output}. It names students, so it is for staff only.")
    if not results:
        typer.echo("There are no students yet. See `pca-course import`.")
