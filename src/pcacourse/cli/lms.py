"""`pca-course import`."""

from pathlib import Path
from typing import Annotated

import typer

from pcacourse.course.errors import CourseError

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

    from pcacourse.course.paths import Course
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
