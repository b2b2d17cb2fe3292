"""Whatever a grade depends on is in a digest."""

import shutil

import pytest
from harness import ASSIGNMENT

from pcacourse.course import digests
from pcacourse.course.master import load_masters


@pytest.mark.parametrize(
    "file", ["course/master.py", "course/notebooks.py", "gradebook/writing.py"]
)
def test_any_file_of_the_package_changes_the_graders_digest(file, tmp_path, monkeypatch):
    monkeypatch.setattr(
        digests, "STAFF_CODE", shutil.copytree(digests.STAFF_CODE, tmp_path / "copy")
    )
    before = digests.grader_digest.__wrapped__()
    with (digests.STAFF_CODE / file).open("a") as code:
        code.write("#")
    assert digests.grader_digest.__wrapped__() != before


@pytest.mark.parametrize(
    "file",
    [
        "tasks/algebra.py",
        f"tasks/{ASSIGNMENT}/task2_gap.py",
        "data/data_task2.csv",
        f"tasks/{ASSIGNMENT}/key.json",
    ],
)
def test_the_courses_tasks_and_data_change_the_tests_digest(course, file):
    assignment = course.assignment(ASSIGNMENT)
    masters = load_masters(assignment)
    before = digests.tests_digest(assignment, masters)
    course.append(file, "")
    assert digests.tests_digest(assignment, masters) != before
