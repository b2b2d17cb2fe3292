"""`pca-course data`, and storing a source notebook's outputs."""

import sys
from itertools import count
from urllib.error import URLError

import nbformat
import numpy as np
import pytest
from classic import ANSWERS, fill_cache, needs_classic
from harness import ASSIGNMENT, answer_tasks, cell_named, code
from nbgrader.coursedir import CourseDirectory
from sklearn.datasets import fetch_olivetti_faces

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Course
from pcacourse.course.settings import read_settings
from pcacourse.release import faces, term
from pcacourse.release.build import release_files
from pcacourse.tasks.model import AnswerKey
from pcalab.datasets import load_faces
from tasks.pca_assignment.generators import generate_tables


def assignment_of(course):
    return Course(CourseDirectory(root=str(course.root))).assignment(ASSIGNMENT)


def snapshot(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    names = {path.relative_to(folder).as_posix(): path for path in files}
    skipped = (".grading", "__pycache__")
    return {name: path.read_bytes() for name, path in names.items() if not name.startswith(skipped)}


def keys(course, tasks=4):
    found = [AnswerKey(task, course.root / "data").numbers for task in answer_tasks()[:tasks]]
    return [" ".join(map(str, numbers)) for numbers in found]


def stored_answers(course):
    cells = [cell_named(course.source(ASSIGNMENT), f"task{n}") for n in (1, 2, 3, 4)]
    return ["".join(cell["outputs"][0]["text"]).split(": ")[1].strip() for cell in cells]


def shorten_source(course, text):
    """A notebook of one cell, for tests that do not need the lesson."""
    course.save_source(
        ASSIGNMENT, course.source(ASSIGNMENT) | {"cells": [code(text) | {"id": "a"}]}
    )


@pytest.mark.slow
def test_a_new_term_changes_the_answers_and_all_that_follows_from_them(course):
    settings = course.root / "course.toml"
    settings.write_bytes(settings.read_bytes().replace(b"\n", b"  # mine\r\n"))
    before, old, old_seed = snapshot(course.root), keys(course), read_settings(course.root).seed
    course.submit("sample-last-term", ASSIGNMENT, b"work")

    course.run("pca-course", "data", "--force")

    after, new, seed = snapshot(course.root), keys(course), read_settings(course.root).seed
    assert all(new[n] not in {old[n], "20", "30"} for n in (0, 1))
    assert stored_answers(course) == new
    assert after["course.toml"] == before["course.toml"].replace(b"%d" % old_seed, b"%d" % seed)
    assert all(after[f"data/{name}"] == table for name, table in generate_tables(seed).items())
    assignment = assignment_of(course)
    assert snapshot(assignment.release) == release_files(assignment)
    assert after.keys() - before.keys() == {
        f"submitted/sample-last-term/{ASSIGNMENT}/assignment.ipynb"
    }


def test_work_that_is_handed_in_stops_it(course):
    course.submit("sample-last-term", ASSIGNMENT, b"work")
    before = snapshot(course.root)
    with pytest.raises(CourseError, match="--force"):
        term.start_term(assignment_of(course), None)
    assert snapshot(course.root) == before


def test_a_seed_that_keeps_an_answer_is_refused_or_drawn_again(course, tmp_path, monkeypatch):
    def repeats(seed):
        for name, table in generate_tables(seed).items():
            (tmp_path / name).write_bytes(table)
        new = [str(AnswerKey(task, tmp_path).numbers[0]) for task in answer_tasks()[:2]]
        return new[0] == old[0] or new[1] == old[1]

    old = keys(course, tasks=2)
    bad, good = next(filter(repeats, count())), next(s for s in count() if not repeats(s))
    with pytest.raises(CourseError, match=f"Seed {bad} leaves the answer"):
        term.start_term(assignment_of(course), bad)
    draws = iter([bad, good])
    monkeypatch.setattr(term.secrets, "randbits", lambda bits: next(draws))
    shorten_source(course, "pass")
    assert term.start_term(assignment_of(course), None).seed == good


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("import pcacourse", "outside a hidden test")],
    ids=["the notebook fails", "the release fails"],
)
def test_a_failure_changes_nothing(course, cell, cause):
    shorten_source(course, cell)
    before = snapshot(course.root)
    with pytest.raises(CourseError, match=cause):
        term.start_term(assignment_of(course), None)
    assert snapshot(course.root) == before


def test_a_failed_download_is_explained(course, monkeypatch):
    def offline():
        raise URLError("no route")

    monkeypatch.setattr(faces, "fetch_olivetti_faces", offline)
    before = snapshot(course.root)
    with pytest.raises(CourseError, match="SCIKIT_LEARN_DATA"):
        term.start_term(assignment_of(course), None, faces.to_scikit_learn)
    assert snapshot(course.root) == before


@needs_classic
@pytest.mark.slow
def test_the_faces_switch_to_scikit_learns_edition_and_back(course, tmp_path):
    cache = fill_cache(tmp_path / "cache")
    # This fails, rather than downloads, if scikit-learn does not take the cache for its own.
    theirs = fetch_olivetti_faces(data_home=cache, shuffle=True, download_if_missing=False).data
    before, seed = snapshot(course.root / "data"), read_settings(course.root).seed
    command, env = (
        ("pca-course", "data", "--seed", seed, "--faces"),
        {"SCIKIT_LEARN_DATA": str(cache)},
    )

    for _ in range(2):  # the second run must not put scikit-learn's file aside as the course's
        course.run(*command, "scikit-learn", env=env)
    released = course.root / "release" / ASSIGNMENT / "olivetti_faces.npz"
    assert np.array_equal(load_faces(released), theirs)
    assert stored_answers(course)[3] == keys(course)[3] == ANSWERS[3]

    course.run(*command, "course")
    assert snapshot(course.root / "data") == before


@pytest.mark.slow
def test_stored_outputs_are_the_same_at_every_run_and_leave_no_files(course):
    path = course.root / "source" / ASSIGNMENT / "assignment.ipynb"
    command = sys.executable, "-m", "pcacourse.release.outputs", path
    before = snapshot(course.root)
    course.run(*command)
    first = snapshot(course.root)
    course.run(*command)
    assert snapshot(course.root) == first
    assert first.keys() == before.keys()
    nbformat.validate(nbformat.read(path, as_version=4))
