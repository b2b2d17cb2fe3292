"""`pca-course`: the commands that nbgrader does not have.

Each command imports what it needs when it runs, so that `--help` answers at once.
"""

import sys

import typer

from pcacourse.cli import answers, course, kit, lms, marking, reports
from pcacourse.course.errors import CourseError

app = typer.Typer(
    help="The PCA course's own commands. Releasing, grading and export are nbgrader's.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (course, kit, lms, reports, marking, answers):
    app.add_typer(group.app)


def main() -> None:
    try:
        app()
    except (CourseError, OSError) as error:
        sys.exit(f"Error: {error}")
