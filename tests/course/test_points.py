"""The points that a lesson shows are those of its cells."""

import pytest
from harness import ASSIGNMENT, PRACTICE, cell_named, code, markdown
from plain import graded

from pcacourse.course.master import load_masters, read_source
from pcacourse.course.points import correct_points


def corrected(language, *parts):
    """Text is a markdown cell, and a number is a test that is worth it."""
    cells = [
        markdown(p) if isinstance(p, str) else graded(code(""), "t", grade=True, points=p)
        for p in parts
    ]
    cells = [cell | {"id": str(number)} for number, cell in enumerate(cells)]
    problems = correct_points(cells, language)
    return problems or [cell["source"] for cell in cells if cell["source"]]


@pytest.mark.parametrize("name", [ASSIGNMENT, PRACTICE])
def test_the_lessons_state_their_points_rightly(course, name):
    assignment = course.assignment(name)
    authored, [master] = read_source(assignment.notebooks()[0]), load_masters(assignment)
    assert master.solved["cells"] == authored["cells"] and not master.faults


@pytest.mark.parametrize(
    ("language", "heading", "points", "right"),
    [
        ("en", "## Sum (2 points)", 1, "## Sum (1 point)"),
        ("uk", "### Вправа 1 (1 бал)", 5, "### Вправа 1 (5 балів)"),
        ("ru", "### Задача 1 (4 балла)", 2.5, "### Задача 1 (2,5 балла)"),
        ("en", "## Sum (2 points, 20 minutes)", 3, "## Sum (3 points, 20 minutes)"),
        ("en", "## A line through 2 points", 3, "## A line through 2 points"),
    ],
)
def test_a_heading_follows_its_cells(language, heading, points, right):
    assert corrected(language, heading, points, "# Next", 7) == [right, "# Next"]


def test_a_table_follows_the_sections_that_it_names():
    table = (
        "| Part | Sections | Points |\n|-|-|-|\n"
        "| Data | 1–2 | {} |\n| Homework | | {} |\n| **All** | | **{}** |"
    )
    lesson = ("## 1. One", 1, "## 2. Two", 2, "## Homework", 4)
    assert corrected("en", table.format(9, 9, 9), *lesson)[0] == table.format(3, 4, 7)
    unnamed = table.replace("Homework", "Later")
    assert "does not add up" in corrected("en", unnamed.format(3, 9, 7), *lesson)[0]


@pytest.mark.slow
def test_a_dropped_exercise_leaves_the_checks_and_the_points(course):
    source = course.source(PRACTICE)
    for name in ("counting", "counting_check", "counting_result"):
        source["cells"] = [cell for cell in source["cells"] if cell["id"] != name]
    cell_named(source, "axes_check")["metadata"]["nbgrader"]["points"] = 5
    course.save_source(PRACTICE, source)
    course.run("nbgrader", "generate_assignment", PRACTICE, "--force")
    text = "".join(cell["source"] for cell in course.released(PRACTICE)["cells"])
    assert "Головні осі (5 балів)" in text and "| 11 |" in text
    checks = (course.root / "release" / PRACTICE / "practice.checks.json").read_text("utf-8")
    assert "axes_check" in checks and "counting_check" not in checks


def test_the_points_in_a_paragraphs_bold_first_words_follow_the_cell(course):
    source = course.source(PRACTICE)
    cell_named(source, "deviation_explanation")["metadata"]["nbgrader"]["points"] = 5
    before = [cell["source"] for cell in source["cells"]]
    correct_points(source["cells"], "uk")
    now = [
        c["source"] for c, old in zip(source["cells"], before, strict=True) if c["source"] != old
    ]
    assert len(now) == 3  # the table, the heading and the question
    assert "**Запитання (5 балів).**" in now[-1]
