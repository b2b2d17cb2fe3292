"""Damage to cells that are not answers never changes a score."""

import copy
import json
import random

import pytest
from harness import ASSIGNMENT, CourseFolder, cell_named, code, lost, right_answers
from hypothesis import given, settings
from hypothesis import strategies as st
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import grade_id, is_answer
from pcacourse.course.paths import Course
from pcacourse.demo.run import LESSONS
from pcacourse.submissions.matching import Template, match
from pcacourse.submissions.notes import Held
from pcacourse.submissions.parsing import parse_notebook
from pcacourse.submissions.rebuilding import rebuild
from pcacourse.tasks.bank import filled_in


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return CourseFolder.create(tmp_path_factory.mktemp("damage"))


@pytest.fixture(scope="module")
def templates(released):
    course = Course(CourseDirectory(root=str(released.root)))
    return {name: Template(load_masters(course.assignment(name))[0]) for name in LESSONS}


def damaged(blank, answers, rng):
    """The first answer comes with a helper cell of the student's own, which it needs."""
    first = next(grade_id(cell) for cell in blank["cells"] if is_answer(cell))
    notebook = filled_in(blank, answers | {first: f"helper()\n{answers[first]}"})
    cells, helper = notebook["cells"], code("def helper(): pass")
    cells.insert(cells.index(cell_named(notebook, first)), helper)
    own = [helper, *(cell_named(notebook, name) for name in answers)]
    for _ in range(rng.randint(1, 40)):
        position = rng.choice([p for p, cell in enumerate(cells) if cell not in own])
        action = rng.choice(["copy", "move", "delete"])
        cell = copy.deepcopy(cells[position]) if action == "copy" else cells.pop(position)
        if action != "delete":
            cells.insert(rng.randint(0, len(cells)), cell)
    for key in ("metadata", "id"):
        share = rng.choice([0, 0.5, 1])
        for cell in cells:
            if rng.random() < share:
                cell.pop(key, None)
    return notebook


@settings(max_examples=150)
@given(name=st.sampled_from(list(LESSONS)), seed=st.integers(0, 2**32), choice=st.integers(0, 4))
def test_the_rebuilt_notebook_is_the_solved_one(templates, name, seed, choice):
    template, answers = templates[name], right_answers(LESSONS[name], choice)
    notebook = damaged(template.master.released, answers, random.Random(seed))
    found = match(template, parse_notebook(json.dumps(notebook).encode(), "x"))
    assert found.belongs
    sources = [cell.source for cell in rebuild(found).cells]
    helper = sources.index("def helper(): pass")
    assert any(source.startswith("helper()\n") for source in sources[helper:])
    del sources[helper]
    expected = [cell["source"] for cell in filled_in(template.master.released, answers)["cells"]]
    assert [source.removeprefix("helper()\n") for source in sources] == expected


@pytest.mark.slow
def test_the_score_never_changes(released):
    rng, answers = random.Random(7), right_answers("assignment")
    answers["task3"] = answers["task3"].replace("write_answer_3", "print")
    for number in range(8):
        notebook = damaged(released.released(ASSIGNMENT), answers, rng)
        released.submit(f"sample-{number}", ASSIGNMENT, notebook)
    released.run("nbgrader", "autograde", ASSIGNMENT)
    rows = released.status(ASSIGNMENT).values()
    assert [(row["score"], lost(row)) for row in rows] == [(14, {"task3_answer"})] * 8


KEYS = st.sampled_from(
    ["cells", "source", "metadata", "nbgrader", "grade_id", "id", "cell_type", "checksum", "grade"]
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(["code", "task1", "x = 1", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@given(cells=st.lists(st.dictionaries(KEYS, JSON), max_size=4) | JSON)
def test_any_json_is_held_or_rebuilt_on_all_of_the_instructors_cells(templates, cells):
    template = templates[ASSIGNMENT]
    try:
        parsed = parse_notebook(json.dumps({"cells": cells}).encode(), "x")
    except Held:
        assert not isinstance(cells, list)
        return
    indices = [cell.index for cell in rebuild(match(template, parsed)).cells]
    assert [index for index in indices if index is not None] == list(range(len(template.cells)))
