"""A bare course, for the tests that are about who handed in what and not about PCA."""

import json
import shutil

import pytest
from lms_steps import lesson, open_course

from pcacourse.release.build import write_release

SETTINGS = """
format = 1
seed = 1
[assignments.first]
deadline = 2027-02-05T23:59:00+02:00
late = { percent_per_day = 10, max_percent = 50, grace_minutes = 15 }
"""


@pytest.fixture(scope="session")
def bare_template(tmp_path_factory):
    root = tmp_path_factory.mktemp("bare")
    (root / "course.toml").write_text(SETTINGS)
    for name in ("first", "second"):
        (root / "source" / name).mkdir(parents=True)
        (root / "source" / name / "lesson.ipynb").write_text(json.dumps(lesson(name)))
    for assignment in open_course(root).assignments("*"):
        write_release(assignment)
    return root


@pytest.fixture
def first(bare_template, tmp_path):
    """An assignment with a deadline. Its course has a `second` one without."""
    return open_course(shutil.copytree(bare_template, tmp_path / "bare")).assignment("first")
