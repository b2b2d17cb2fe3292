"""The benchmark keeps working. Its times are not tested."""

import sys

import pytest
from harness import REPOSITORY, CourseFolder, needs_confinement


@needs_confinement
@pytest.mark.slow
def test_the_benchmark_finds_that_stock_nbgrader_gives_the_same_grades():
    command = (
        sys.executable,
        "-m",
        "benchmarks.against_stock",
        "--students=2",
        "--name=pca_assignment",
    )
    assert "grades agree" in CourseFolder(REPOSITORY).run(*command).stdout
