"""`pca-course`: the commands that nbgrader does not have.

Each command imports what it needs when it runs, so that `--help` answers at once.
"""

import sys

import typer

from pcacourse.cli import answers, course, kit, lms
from pcacourse.errors import CourseError

app = typer.Typer(
    help="The PCA course's own commands. Releasing, grading and export are nbgrader's.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (course, kit, lms, answers):
    app.add_typer(group.app)


def main() -> None:
    # An optional format checker of jsonschema's, which takes half of nbgrader's start-up time.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    try:
        app()
    except (CourseError, OSError) as error:
        sys.exit(f"Error: {error}")
