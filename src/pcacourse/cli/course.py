"""Commands for the course as a whole."""

import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def init(directory: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Lay out a complete course, with both assignments released."""
    from pcacourse.layout import init_course

    init_course(directory)
    print(f"The course is in {directory}. Go there, and try `pca-course demo`.")


@app.command()
def demo() -> None:
    """Grade a small synthetic class in demo/, apart from your own gradebook."""
    from pcacourse.samples.demo import run_demo

    run_demo(Path.cwd())


@app.command()
def status(
    assignment: Annotated[str, typer.Argument(help="The assignment's name.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every detail, as JSON.")] = False,
) -> None:
    """Show each student's state and score, with those who need attention first."""
    from pcacourse.course import Course
    from pcacourse.reports import status
    from pcacourse.reports.standing import load_results

    chosen = Course.here().assignment(assignment)
    results = load_results(chosen)
    if as_json:
        print(json.dumps([status.as_json(result) for result in results], indent=1))
    else:
        status.print_summary(chosen, results, everyone=True)
