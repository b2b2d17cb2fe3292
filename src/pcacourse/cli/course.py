"""Commands for the course as a whole."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def init(directory: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Lay out a complete course, with both assignments released."""
    from pcacourse.release.init import init_course

    init_course(directory)
    print(f"The course is in {directory}. Go there, and try `pca-course demo`.")


@app.command()
def demo() -> None:
    """Grade a small synthetic class in demo/, apart from your own gradebook."""
    from pcacourse.demo.run import run_demo

    run_demo(Path.cwd())
