import pytest
from harness import CourseFolder
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    return CourseFolder.create(tmp_path / "course")


@pytest.fixture
def page():
    from browser import new_page  # only the browser tests need Playwright

    with new_page() as opened:
        yield opened
