import pytest
from harness import CourseFolder
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    return CourseFolder.create(tmp_path / "course")
