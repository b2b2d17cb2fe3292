"""rubric.toml: the shipped ones, edits from the page, and mistakes in it."""

from itertools import combinations
from types import SimpleNamespace

import pytest
from harness import ASSIGNMENT, PRACTICE
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from marking_class import assignment_of

from pcacourse.course.errors import CourseError
from pcacourse.course.notebooks import grade_id, has_points, is_answer, points
from pcacourse.marking.rubric import add_item, read_rubrics, set_points
from pcalab.text import LANGUAGES

WRITTEN = """\
# points = 7 is only a comment
[[why.items]]
id = "a"
text = "Worth points = 1."
points=1  # kept

[how]
items = [{ id = "a", points = 1, text = { uk = "Так." } }]
"""


@pytest.fixture
def assignment(tmp_path):
    (tmp_path / "rubric.toml").write_text(WRITTEN, encoding="utf-8-sig", newline="\r\n")
    return SimpleNamespace(source=tmp_path)


def test_every_written_question_has_a_rubric_that_is_not_released(course):
    for name in (ASSIGNMENT, PRACTICE):
        cells, rubrics = course.source(name)["cells"], read_rubrics(assignment_of(course, name))
        written = {grade_id(c): points(c) for c in cells if is_answer(c) and has_points(c)}
        assert rubrics.keys() == written.keys()
        for question, rubric in rubrics.items():
            assert set(rubric.show) <= {cell["id"] for cell in cells if cell.get("outputs")}
            assert all(tuple(item.text) == LANGUAGES for item in rubric.items)
            right, *faults, none = (item.id for item in rubric.items)
            most = written[question]
            assert [rubric.score(ids, most) for ids in ([right], faults, [none])] == [most, 0, 0]
            assert all(rubric.score(ids, most) for ids in combinations(faults, len(faults) - 1))
    assert not list((course.root / "release").rglob("rubric.toml"))


def test_changing_points_changes_one_number(assignment):
    set_points(assignment, "why", "a", -0.5)
    set_points(assignment, "how", "a", 2)
    expected = WRITTEN.replace("points=1", "points=-0.5").replace("points = 1,", "points = 2,")
    assert (assignment.source / "rubric.toml").read_text(encoding="utf-8") == expected
    assert read_rubrics(assignment)["how"].sentences(["a"], "ru") == ["Так."]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(min_size=1), st.sampled_from(["why", "new", "a b/c.d"]), st.floats(-9, 9))
def test_an_added_item_reads_back(assignment, text, question, worth):
    (assignment.source / "rubric.toml").write_text(WRITTEN, encoding="utf-8")
    add_item(assignment, question, text, worth)
    item = read_rubrics(assignment)[question].items[-1]
    assert (item.text, item.points) == (text, worth)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("points=1", "points=1,5", "not valid TOML.*line 5"),
        ("points=1", "point=1", "why.items.0.points"),
        ("points=1", "points=nan", "finite"),
        ("uk =", "ua =", "'en', 'uk' or 'ru'"),
        ("[how]", '[[why.items]]\nid = "a"\npoints = 1\ntext = "b"\n[how]', "the same id"),
    ],
)
def test_a_mistake_in_the_file_is_named(assignment, old, new, says):
    (assignment.source / "rubric.toml").write_text(WRITTEN.replace(old, new), encoding="utf-8")
    with pytest.raises(CourseError, match=says):
        read_rubrics(assignment)
