"""Reading answer files, and `pca-course answers`."""

import json

import numpy as np
import pytest
from harness import ASSIGNMENT, REPOSITORY, answer_tasks
from hypothesis import given
from hypothesis import strategies as st
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Course
from pcacourse.grading.answer_files import score_answers
from pcacourse.tasks.model import AnswerKey
from pcalab.answers import MAX_BYTES, parse_numbers

SPELLINGS = [
    str,
    lambda numbers: str(tuple(numbers)),
    lambda numbers: str(np.array(numbers)),
    lambda numbers: repr(np.array(numbers, dtype=np.int16)),
    lambda numbers: str(np.array(numbers, dtype=float)),
    lambda numbers: str(list(np.array(numbers))),
    lambda numbers: "\n".join(f"{number:.18e}" for number in numbers),  # np.savetxt
    *(
        lambda numbers, gap=gap: gap.join(map(str, numbers))
        for gap in (" ", ", ", ";", "\t", "\r\n", "\xa0")
    ),
]


@given(
    st.lists(st.integers(0, 399), min_size=1, max_size=10),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "\n", "\r\n", " \n\n"]),
)
def test_numbers_are_read_however_they_were_saved(numbers, spell, encoding, end):
    assert parse_numbers((spell(numbers) + end).encode(encoding)) == numbers


@given(st.binary(max_size=40) | st.text("0123456789 .,-+e_naif[]", max_size=12).map(str.encode))
def test_any_content_gets_a_verdict(content):
    assert answer_tasks()[0].form.judge(content).state in {"written", "wrong_type", "wrong_shape"}


@pytest.mark.parametrize("text", ["7.5", "d = 7", "nan", "inf", "7" + " " * MAX_BYTES])
def test_other_content_is_not_guessed_at(text):
    with pytest.raises(ValueError):
        parse_numbers(text.encode())


def hand_in(folder, answers, name="pca_answer{}.txt", encoding="utf-8"):
    folder.mkdir(parents=True, exist_ok=True)
    for task, numbers in answers.items():
        text = numbers if isinstance(numbers, str) else " ".join(map(str, numbers))
        (folder / name.format(task)).write_text(text, encoding=encoding)


@pytest.fixture(scope="module")
def right():
    keys = [AnswerKey(task, REPOSITORY / "data").numbers for task in answer_tasks()]
    return dict(enumerate(keys, start=1))


def test_a_class_is_scored_and_mistakes_are_named(course, tmp_path, right):
    inbox = tmp_path / "inbox"
    hand_in(inbox / "right", right)
    hand_in(inbox / "right" / ".ipynb_checkpoints", {1: "0"})
    hand_in(inbox / "Образец Первый" / "ответы", right, "PCA_answer{} (1).txt.txt", "utf-16")
    for task in right:
        hand_in(inbox, {task: right[task]}, f"sample_101_90{task}_pca_answer{{}}.txt")
    slips = {1: [right[1][0] - 1], 2: [right[2][0] - 1], 3: "0 2 3 1", 4: sorted(right[4])}
    hand_in(inbox / "mistaken", slips)
    hand_in(inbox / "odd", {1: "seven", 2: "999", 3: "1, 3, 4, 2"})
    hand_in(inbox / "twice", right)
    hand_in(inbox / "twice", {2: "999"}, "pca_answer{} (1).txt")
    (inbox / "linked").mkdir()
    (inbox / "linked" / "pca_answer1.txt").symlink_to(inbox / "right" / "pca_answer1.txt")

    rows = json.loads(course.run("pca-course", "answers", inbox, "--json").stdout)

    said = {
        row["folder"]: (row["score"], [a["mistake"] or a["verdict"] for a in row["answers"]])
        for row in rows
    }
    assert said == {
        "right": (8, ["right"] * 4),
        "Образец Первый/ответы": (8, ["right"] * 4),
        "sample_101": (8, ["right"] * 4),
        "mistaken": (0, ["index_for_dimension", "gap_position", "zero_based", "rows_sorted"]),
        "odd": (2, ["wrong_type", "wrong", "right", "not_attempted"]),
        "twice": (None, ["right", "ambiguous", "right", "right"]),
        "linked": (0, ["not_attempted"] * 4),
    }
    assert not (course.root / "gradebook.db").exists()


def test_one_folder_is_shown_as_a_table_with_students_text_kept_inert(course, tmp_path, right):
    hand_in(tmp_path / "one", right | {1: "\x1b[2J[red]", 3: "0 2 3 1"})
    shown = course.run("pca-course", "answers", tmp_path / "one").stdout
    assert "4/8" in shown
    assert "zero_based: The features are numbered from 0" in shown
    assert "[red]" in shown
    assert "\x1b[2J" not in shown


def test_a_folder_without_answers_is_refused(course):
    assignment = Course(CourseDirectory(root=str(course.root))).assignment(ASSIGNMENT)
    with pytest.raises(CourseError, match="There is no pca_answer"):
        score_answers(assignment, course.root / "data")
    with pytest.raises(CourseError, match="unpack it first"):
        score_answers(assignment, course.root / "course.toml")
