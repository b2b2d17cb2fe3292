"""The command that packs an assignment for students."""

from pathlib import Path
from typing import Annotated

import typer

from pcalab.text import Language

app = typer.Typer()


@app.command()
def kit(
    assignment: Annotated[str, typer.Argument(help="The name of a folder in source/.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The .zip or .ipynb file to write.")
    ],
    language: Annotated[
        Language | None, typer.Option(help="The edition. By default, the assignment's own.")
    ] = None,
) -> None:
    """Pack all that a student needs into one file.

    A .zip has the notebook, its data, an environment file and a guide. An .ipynb carries its data
    and checks in its first cell, which suits Colab.
    """
    from pcacourse.course.paths import Course
    from pcacourse.release.kit import write_kit

    write_kit(Course.here().assignment(assignment).in_language(language), output)
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB). Give this file to students.")
