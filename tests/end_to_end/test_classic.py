"""On the classic edition's data, the course gives the classic edition's answers."""

import pytest
from classic import ANSWERS, install_classic, needs_classic
from harness import ASSIGNMENT, cell_named, lost

from pcacourse.tasks.bank import filled_in


@needs_classic
@pytest.mark.slow
def test_the_source_solutions_write_the_published_answers_and_earn_full_marks(course):
    install_classic(course.root / "data")
    source = course.source(ASSIGNMENT)
    solved = {f"task{n}": cell_named(source, f"task{n}")["source"] for n in (1, 2, 3, 4)}
    course.submit("sample-classic", ASSIGNMENT, filled_in(course.released(ASSIGNMENT), solved))
    course.run("nbgrader", "autograde", ASSIGNMENT)

    graded = course.root / "autograded" / "sample-classic" / ASSIGNMENT
    assert [(graded / f"pca_answer{n}.txt").read_text() for n in (1, 2, 3, 4)] == ANSWERS
    row = course.status(ASSIGNMENT)["sample-classic"]
    assert (row["score"], lost(row)) == (16, set())
