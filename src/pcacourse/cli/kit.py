"""The command that packs an assignment for students."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def kit(
    assignment: Annotated[str, typer.Argument(help="The name of a folder in source/.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .zip file to write.")],
) -> None:
    """Pack all that a student needs: the notebook, its data, an environment file and a guide."""
    from pcacourse.course.paths import Course
    from pcacourse.release.kit import write_kit

    write_kit(Course.here().assignment(assignment), output)
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB). Give this file to students.")
