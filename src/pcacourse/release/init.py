"""`pca-course init`: a new course, with a seed and task tables of its own."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from pcacourse.course.errors import CourseError
from pcacourse.release.layout import AUTHORED, copy_template
from pcacourse.release.term import ASSIGNMENT, start_term


def init_course(target: Path) -> None:
    if clashes := [name for name in (*AUTHORED, "release") if (target / name).exists()]:
        raise CourseError(f"{target} already holds {', '.join(clashes)}. Choose a new folder.")
    target.mkdir(parents=True, exist_ok=True)
    # Made elsewhere, so that a failure leaves no course with the public seed.
    with TemporaryDirectory() as scratch:
        course = copy_template(Path(scratch, "course"))
        start_term(course.assignment(ASSIGNMENT), seed=None)
        shutil.rmtree(course.scratch)
        for path in course.root.iterdir():
            shutil.move(path, target)
