"""Commands for the course as a whole."""

from pathlib import Path
from typing import Annotated

import typer

from pcalab.text import Language

app = typer.Typer()


@app.command()
def init(directory: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Lay out a complete course, with a secret seed of its own and both lessons released."""
    from pcacourse.release.init import init_course

    init_course(directory)
    print(f"The course is in {directory}. Go there, and try `pca-course demo`.")


@app.command()
def demo() -> None:
    """Grade a small synthetic class in demo/, apart from your own gradebook."""
    from pcacourse.demo.run import run_demo

    run_demo(Path.cwd())


@app.command()
def upgrade() -> None:
    """Bring a course that an earlier version made up to date. It is safe to repeat."""
    from pcacourse.course.paths import Course
    from pcacourse.release.upgrade import upgrade_course

    changes = upgrade_course(Course.here())
    next_step = "Run `nbgrader autograde` again for work that is graded; its marks are kept."
    print(*([*changes, next_step] if changes else ["The course is up to date."]), sep="\n")


@app.command()
def translate(
    assignment: Annotated[str, typer.Argument(help="The assignment's name.")],
    language: Annotated[Language, typer.Argument(help="The language to translate into.")],
) -> None:
    """Begin a translation, or bring it in step with the source notebook."""
    from pcacourse.course.paths import Course
    from pcacourse.release.translating import update_catalogues

    for done in update_catalogues(Course.here().assignment(assignment), language):
        print(f"{done.path}: {done.to_do} of {done.entries} entries are empty or marked fuzzy.")
