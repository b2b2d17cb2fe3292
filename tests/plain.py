"""A third assignment with ordinary `assert` tests, as an instructor would add it."""

import json

from harness import code, markdown

from pcacourse.tasks.bank import filled_in

PLAIN = "warmup"
SECRET = "hidden-marker-7319"
TESTS = {"test_total", "test_double", "test_centre"}

RIGHT = {
    "total": "def total(xs):\n    return sum(xs)",
    "double": "def double(x):\n    return x + x",
    "centre": "centred = numbers - numbers.mean()",
    "why": "Because the mean is subtracted.",
}


def graded(cell, name, *, grade=False, solution=False, points=None):
    flags = {"grade": grade, "solution": solution, "locked": not solution, "task": False}
    extra = {} if points is None else {"points": points}
    cell["metadata"]["nbgrader"] = {"grade_id": name, "schema_version": 3, **flags, **extra}
    return cell


def answer(name, head, body):
    indent = "    " if head else ""
    lines = [f"{indent}{line}" for line in ("### BEGIN SOLUTION", body, "### END SOLUTION")]
    return graded(code(head + "\n".join(lines)), name, solution=True)


def asserts(name, visible, hidden=None, points=1):
    tail = f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" if hidden else ""
    return graded(code(visible + tail), name, grade=True, points=points)


def source(hidden=True):
    secret = f"assert total([7319, 1]) == 7320, '{SECRET}'" if hidden else None
    cells = [
        markdown("# Warm-up\nThree small exercises and a question."),
        graded(code("import numpy as np\n\nnumbers = np.loadtxt('numbers.txt')"), "setup"),
        markdown("## Sum\nAdd up a list."),
        answer("total", "def total(xs):\n", "return sum(xs)"),
        asserts("test_total", "assert total([1, 2]) == 3", secret, points=2),
        markdown("## Double\nReturn twice the argument."),
        answer("double", "def double(x):\n", "return 2 * x"),
        asserts("test_double", "double(4) == 8"),
        markdown("## Centre\nSubtract the mean from `numbers`, and call the result `centred`."),
        answer("centre", "", "centred = numbers - numbers.mean()"),
        asserts("test_centre", "np.float64(2) * np.allclose(centred, [-2, -1, 3])", points=2),
        markdown("## Why\nWhy do the centred numbers add up to zero?"),
        graded(markdown("The mean is gone."), "why", grade=True, solution=True, points=3),
        markdown("That is all. Save the notebook and hand it in."),
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    cells = [cell | {"id": f"id{number}"} for number, cell in enumerate(cells)]
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def add_plain(course, hidden=True):
    """Add and release it by the steps of docs/authors.md. Returns the released notebook."""
    folder = course.root / "source" / PLAIN
    folder.mkdir()
    (folder / "warmup.ipynb").write_text(json.dumps(source(hidden)))
    (folder / "numbers.txt").write_text("1\n2\n6\n")
    with (course.root / "course.toml").open("a", encoding="utf-8") as settings:
        settings.write(f'\n[assignments.{PLAIN}]\ntitle = "Warm-up"\ndata = ["numbers.txt"]\n')
    course.run("nbgrader", "generate_assignment", PLAIN)
    return course.released(PLAIN)


def solved(released, **changes):
    return filled_in(released, RIGHT | changes)
