"""The files that make a course, and where the package keeps its own copy of them."""

import shutil
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

import pcacourse
from pcacourse.course.notebooks import ANSWER_FILES
from pcacourse.course.paths import Course
from pcacourse.release.build import write_release

AUTHORED = (
    ".gitignore",
    "course.toml",
    "nbgrader_config.py",
    "nbgrader_config.json",
    "data",
    "source",
    "tasks",
)


def template() -> Path:
    """The course that came with this package: inside a wheel, or around a checkout's src/."""
    package = Path(pcacourse.__file__).parent
    return package / "template" if (package / "template").is_dir() else package.parent.parent


def copy_authored(course: Path, target: Path) -> None:
    """Copy what an instructor writes, and nothing that is generated or personal."""
    target.mkdir(parents=True, exist_ok=True)
    leftovers = shutil.ignore_patterns(ANSWER_FILES, ".ipynb_checkpoints", "__pycache__")
    for path in (course / name for name in AUTHORED):
        if path.is_dir():
            shutil.copytree(path, target / path.name, ignore=leftovers)
        elif path.exists():
            shutil.copyfile(path, target / path.name)


def copy_template(target: Path) -> Course:
    """The course that came with this package, released, and still with its public seed."""
    copy_authored(template(), target)
    course = Course(CourseDirectory(root=str(target.resolve())))
    for assignment in course.assignments("*"):
        write_release(assignment, record=False)
    return course
