"""Execute a source notebook and store its outputs, free of anything that varies between runs.

Run as `python -m pcacourse.release.outputs [NOTEBOOK ...]`; by default, on all of source/.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Course
from pcacourse.release.build import write_release
from pcacourse.release.layout import copy_authored
from pcalab.checks import GRADING
from pcalab.sliders import WIDGET_VIEW

CELL_SECONDS = 300


def executed(path: Path) -> bytes:
    """The notebook with fresh outputs. It runs in a copy of its course, which it cannot litter."""
    source = path.resolve().parent.parent
    if source.name != "source":
        raise CourseError(f"{path} is not in a course's source/<assignment>/ folder.")
    root, notebook = source.parent, nbformat.read(path, as_version=4)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "source", path.resolve().parent.name)
        copy_authored(root, Path(scratch))
        # The notebook's checks come from the release.
        assignment = Course(CourseDirectory(root=scratch)).assignment(folder.name)
        write_release(assignment.in_language(assignment.authored_language), record=False)
        execute(notebook, folder, path.name)
    return (nbformat.writes(notebook) + "\n").encode()


def execute(notebook: nbformat.NotebookNode, folder: Path, name: str) -> None:
    """Run all its cells in the folder, and keep their outputs."""
    metadata = notebook.metadata.copy()
    with TemporaryDirectory() as scratch:
        config = Config()
        if os.name == "posix":  # sockets in a private folder, rather than open ports
            config.KernelManager.update(transport="ipc", ip=str(Path(scratch, "kernel")))
        client = NotebookClient(
            notebook,
            timeout=CELL_SECONDS,
            record_timing=False,
            coalesce_streams=True,
            config=config,
        )
        # With either variable set, a notebook would not show what it shows its author.
        environment = {k: v for k, v in os.environ.items() if k not in {"MPLBACKEND", GRADING}}
        try:
            client.execute(cwd=str(folder), env=environment)
        except CellExecutionError as error:
            raise CourseError(
                f"{name} stops with {error.ename}: {error.evalue}\n"
                "Open it in JupyterLab, run all cells and correct the one that fails."
            ) from None
        except (CellTimeoutError, DeadKernelError) as error:
            raise CourseError(f"{name} did not run to its end: {error}") from None
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        output.get("data", {}).pop(WIDGET_VIEW, None)  # a widget's id differs at every run
    notebook.metadata = metadata  # the kernel adds its Python version


def main(arguments: list[str]) -> None:
    paths = [Path(name) for name in arguments] or sorted(Path("source").glob("*/*.ipynb"))
    if not paths:
        raise CourseError("There is no notebook in source/. Run this in the course's folder.")
    for path in paths:
        write_atomically(path, executed(path))
        print(f"Stored the outputs of {path}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (CourseError, OSError) as error:
        sys.exit(f"Error: {error}")
