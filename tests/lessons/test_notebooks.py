"""The source notebooks under nbval, and the released ones under `nbgrader validate`."""

import json

import pytest
from harness import ASSIGNMENT, PRACTICE, right_answers

from pcacourse.tasks.bank import filled_in

NBVAL = ("pytest", "--nbval", "--nbval-current-env", "-q", "-p", "no:cacheprovider")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def test_strict_nbval_passes(course):
    done = course.run(*NBVAL, "source", env=ONE_THREAD)
    notebooks = (course.source(name) for name in (ASSIGNMENT, PRACTICE))
    cells = sum(cell["cell_type"] == "code" for n in notebooks for cell in n["cells"])
    assert f"{cells} passed" in done.stdout


@pytest.mark.slow
def test_nbval_notices_a_changed_figure(course):
    path = course.root / "source" / PRACTICE / "practice.ipynb"
    text = path.read_text(encoding="utf-8")
    assert "2.7963" in text
    path.write_text(text.replace("2.7963", "2.7964"), encoding="utf-8")
    failed = course.run(*NBVAL, path, check=False, env=ONE_THREAD)
    assert failed.returncode == 1 and "2.7964" in failed.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("name", "lesson"), [(ASSIGNMENT, "assignment"), (PRACTICE, "practice")])
def test_validate_fails_the_blank_release_and_passes_a_solved_one(course, name, lesson):
    path = course.root / "release" / name / f"{lesson}.ipynb"
    assert "VALIDATION FAILED" in course.run("nbgrader", "validate", path).stdout
    path.write_text(json.dumps(filled_in(course.released(name), right_answers(lesson))))
    assert "Success!" in course.run("nbgrader", "validate", path).stdout
