"""A bare course, for the tests that are about who handed in what and not about PCA."""

import json
import shutil

import pytest
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.paths import Course
from pcacourse.gradebook.connection import open_gradebook

SETTINGS = """
format = 1
seed = 1
[assignments.first]
deadline = 2027-02-05T23:59:00+02:00
late = { percent_per_day = 10 }
"""


def open_course(root):
    return Course(CourseDirectory(root=str(root), course_id="pca"))


@pytest.fixture(scope="session")
def bare_template(tmp_path_factory):
    root = tmp_path_factory.mktemp("bare")
    (root / "course.toml").write_text(SETTINGS)
    for name in ("first", "second"):
        (root / "source" / name).mkdir(parents=True)
        cells = [{"metadata": {"nbgrader": {"grade_id": f"{name}_answer"}}}]
        (root / "source" / name / "lesson.ipynb").write_text(json.dumps({"cells": cells}))
    with open_gradebook(open_course(root)):
        return root


@pytest.fixture
def first(bare_template, tmp_path):
    """An assignment with a deadline. Its course has a `second` one without."""
    return open_course(shutil.copytree(bare_template, tmp_path / "bare")).assignment("first")
