"""The English edition of each lesson for visitors to read: with its figures, and no solution.

Run as `python -m pcacourse.release.preview FOLDER`; `make release` does.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from pcacourse.course.files import replace_folder, write_atomically
from pcacourse.course.paths import Assignment, Course
from pcacourse.release.build import release_files
from pcacourse.release.outputs import execute
from pcalab.cards import WAITING


def write_preview(assignment: Assignment, target: Path) -> None:
    """The untouched release after Run All, less its notices of what is not yet attempted."""
    with TemporaryDirectory() as scratch:
        replace_folder(folder := Path(scratch, "kit"), release_files(assignment.in_language("en")))
        for name in (path.name for path in assignment.notebooks()):
            notebook = nbformat.read(folder / name, as_version=4)
            execute(notebook, folder, name)
            for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
                cell.outputs = [output for output in cell.outputs if not _is_notice(output)]
            write_atomically(target / name, (nbformat.writes(notebook) + "\n").encode())


def _is_notice(output: nbformat.NotebookNode) -> bool:
    return output.get("data", {}).get("text/plain", "").startswith(WAITING.sign)


if __name__ == "__main__":
    for lesson in Course.here().assignments("*"):
        if lesson.has_tasks and "en" in lesson.languages:
            write_preview(lesson, Path(sys.argv[1]))
