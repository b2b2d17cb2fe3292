"""Commands for marking and for disputes."""

from typing import Annotated
from urllib.parse import quote

import typer

from pcacourse.cli.reports import AssignmentName

app = typer.Typer()


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def mark(context: typer.Context, assignment: AssignmentName) -> None:
    """Mark the written answers in a browser, question by question.

    Further options, such as --port=8890 and --no-browser, go to Jupyter Server.
    """
    from jupyter_server.serverapp import ServerApp

    from pcacourse.course.paths import Course
    from pcacourse.marking.handlers import ADDRESS
    from pcacourse.marking.marks import apply_rubric

    chosen = Course.here().assignment(assignment)
    apply_rubric(chosen)
    ServerApp.launch_instance(
        context.args,
        default_url=ADDRESS + quote(chosen.name),
        root_dir=str(chosen.course.root),
        open_browser=True,
    )


@app.command()
def explain(
    assignment: AssignmentName, student: Annotated[str, typer.Argument(help="The student's id.")]
) -> None:
    """Show why a student lost each point. It quotes hidden tests, so it is for staff only."""
    from pcacourse.course.paths import Course
    from pcacourse.marking import explain

    print(explain.explain(Course.here().assignment(assignment), student))
