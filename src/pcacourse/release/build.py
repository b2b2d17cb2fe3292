"""Make `release/<assignment>/`: the notebooks, their declared data, pcalab, and nothing else."""

from pathlib import Path

import pcalab
from pcacourse.course.config import require_supported
from pcacourse.course.editions import edition_data
from pcacourse.course.errors import CourseError
from pcacourse.course.files import replace_folder, write_atomically
from pcacourse.course.master import Master, load_masters
from pcacourse.course.notebooks import ANSWER_FILES, to_bytes
from pcacourse.course.paths import Assignment
from pcacourse.course.settings import RUBRIC_FILE
from pcacourse.gradebook.cells import register
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.tasks.lesson_file import lesson_file
from pcalab.lesson import file_name

CHECKS = file_name("*")


def release_files(assignment: Assignment) -> dict[str, bytes]:
    """Every file of the release, by relative POSIX path."""
    return _files(assignment, load_masters(assignment))


def _files(assignment: Assignment, masters: list[Master]) -> dict[str, bytes]:
    require_supported(assignment.course.config)
    assignment.require_whole()
    if faults := [fault for master in masters for fault in master.faults]:
        raise CourseError(" ".join(faults))
    files = {f"{master.name}.ipynb": to_bytes(master.released) for master in masters}
    for master in masters:
        files |= lesson_file(assignment, master)
    files |= edition_data(assignment)
    if assignment.has_tasks:
        package = Path(pcalab.__file__).parent
        for path in sorted(package.rglob("*.py")):
            files[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    return files


def write_release(assignment: Assignment, *, force: bool = True, record: bool = True) -> None:
    """Write the release and, unless `record` is off, enter its cells in the gradebook."""
    masters = load_masters(assignment)
    files = _files(assignment, masters)
    for path in assignment.notebooks():
        existing = assignment.release / path.name
        if not force and existing.exists() and existing.read_bytes() != files[path.name]:
            raise CourseError(f"{existing} differs from the source. To replace it, add --force.")
    if record:
        with open_gradebook(assignment.course) as gradebook:
            register(gradebook, assignment, masters)
    replace_folder(assignment.release, files)
    _write_source_checks(assignment)


def _write_source_checks(assignment: Assignment) -> None:
    """A source notebook reads the release's checks, unless those are a translation's."""
    for earlier in assignment.source.glob(CHECKS):
        earlier.unlink()
    if assignment.settings.language != assignment.authored_language:
        authored = assignment.in_language(assignment.authored_language)
        for master in load_masters(authored):
            for name, content in lesson_file(authored, master).items():
                write_atomically(assignment.source / name, content)


def undeclared_files(assignment: Assignment) -> list[str]:
    """What lies in the source folder and stays there."""
    used = {*assignment.notebooks(), *assignment.data_files().values()}
    return [
        path.name
        for path in sorted(assignment.source.iterdir())
        if not any(file.is_relative_to(path) for file in used)
        and not path.name.startswith((".", "__"))
        and not any(map(path.match, (ANSWER_FILES, CHECKS, "*.po", RUBRIC_FILE)))
    ]
