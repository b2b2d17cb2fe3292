"""The assignment's references, generators and known mistakes."""

import json
import re
from dataclasses import asdict
from io import StringIO
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from harness import REPOSITORY, answer_tasks
from sklearn.decomposition import PCA
from sklearn.model_selection import KFold, cross_val_score

import pcalab
from pcacourse.course.errors import CourseError
from pcacourse.course.settings import read_settings
from pcacourse.tasks.model import AnswerKey
from pcalab.tables import read_csv
from tasks.pca_assignment import task1_likelihood as task1
from tasks.pca_assignment import task2_gap as task2
from tasks.pca_assignment import task3_features as task3
from tasks.pca_assignment import task4_objects as task4
from tasks.pca_assignment.generators import generate_tables

DATA = REPOSITORY / "data"


@pytest.mark.parametrize("shuffle", [None, 7])
def test_the_closed_form_is_scikit_learns_curve(shuffle):
    X = np.random.default_rng(0).normal(size=(31, 6)) * [1, 2, 3, 4, 5, 6] + 10
    folds = KFold(3, shuffle=shuffle is not None, random_state=shuffle)
    loop = [cross_val_score(PCA(d, svd_solver="full"), X, cv=folds).mean() for d in range(1, 6)]
    assert task1.cv_scores(X, shuffle=shuffle) == pytest.approx(loop, abs=1e-10)


def test_task_3_on_the_small_table():
    def component_of_each(groups):
        return [1 if feature in groups[0] else 2 for feature in (1, 2, 3, 4)]

    X = np.array(
        [[6, 4, 2, 7], [5, 5, 6, 1], [9, 2, 4, 5], [1, 1, 4, 0], [6, 4, 2, 7], [3, 6, 2, 3]],
        dtype=float,
    )
    assert component_of_each(task3.split_features(X)) == [1, 2, 2, 1]
    assert component_of_each(task3.covariances(X)) == [1, 2, 1, 1]
    assert component_of_each(task3.bare_loadings(X)) == [2, 2, 2, 1]
    assert component_of_each(task3.standardised_first(X)) == [2, 2, 1, 1]
    assert component_of_each(task3.signed_correlations(X, (1, 1))) == [1, 1, 2, 1]


def test_task_4_on_the_small_table():
    X = np.array(
        [
            [0, 3, 0, 0],
            [5, 4, 4, 6],
            [8, 0, 7, 2],
            [6, 8, 9, 8],
            [6, 3, 3, 8],
            [1, 2, 2, 7],
            [9, 5, 8, 4],
        ],
        dtype=float,
    )
    expected = {
        task4.top_cos2: [0, 1, 4],
        task4.contribution: [0, 2, 0],
        task4.uncentred_projection: [6, 5, 0],
        task4.uncentred_svd: [1, 5, 0],
        task4.whitened: [6, 1, 4],
        task4.all_components: [0, 2, 4],
    }
    assert {function: function(X, 3).tolist() for function in expected} == expected
    assert task4.raw_score(X, 3).tolist() == [3, 3, 0]


def test_the_committed_tables_come_from_the_committed_seed():
    tables = generate_tables(read_settings(REPOSITORY).seed)
    assert tables == {name: (DATA / name).read_bytes() for name in tables}


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 100), marks=pytest.mark.slow)])
def test_right_methods_agree_on_generated_tables(seeds, tmp_path):
    for seed in seeds:
        for name, content in generate_tables(seed).items():
            (tmp_path / name).write_bytes(content)
        [first], [second] = (AnswerKey(task.answer, tmp_path).numbers for task in (task1, task2))
        assert not {first, second} & {20, 30}
        X = pd.read_csv(tmp_path / task1.TABLE).to_numpy()
        for folds in (3, 5, 10):  # on splits that the generator has not tried
            assert task1.cv_scores(X, folds, shuffle=seed + 1).argmax() + 1 == first
        gaps = -np.diff(PCA().fit(pd.read_csv(tmp_path / task2.TABLE)).explained_variance_)
        assert gaps.argmax() + 1 == second
        assert gaps.max() >= 1.5 * np.sort(gaps)[-2]


def test_hidden_inputs_of_task_2_part_variance_from_deviation():
    for seed in range(30):
        for (X,) in task2.method.hidden(np.random.default_rng(seed)):
            assert task2.gap_dimension(X) != task2.deviations_for_variances(X)


def test_the_keys_that_no_seed_changes():
    assert AnswerKey(task3.answer, DATA).numbers == [1, 3, 4, 2]
    assert AnswerKey(task4.answer, DATA).numbers == [171, 78, 389, 318, 312, 119, 291, 217, 34, 14]


def test_task_3s_file_is_compared_exactly():
    """The writer sorts each list, so `write_answer_3([3, 4], [1, 2])` is another answer."""
    key = AnswerKey(task3.answer, DATA)
    right = [p for p in permutations("1234") if key.judge(" ".join(p).encode()).passed]
    assert right == [tuple("1342")]


SAVED_AGAIN = {
    "with the index": lambda t: t.to_csv(),
    "twice with the index": lambda t: pd.read_csv(StringIO(t.to_csv())).to_csv(),
    "no header": lambda t: t.to_csv(index=False, header=False),
    "no header, with the index": lambda t: t.to_csv(header=False),
    "from an array": lambda t: pd.DataFrame(t.to_numpy()).to_csv(),
    "from an array, no index": lambda t: pd.DataFrame(t.to_numpy()).to_csv(index=False),
    "semicolons": lambda t: t.to_csv(index=False, sep=";"),
    "tabs": lambda t: t.to_csv(index=False, sep="\t"),
    "Excel": lambda t: (
        "\ufeff" + t.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n")
    ),
    "decimal commas, no header": lambda t: t.to_csv(header=False, sep=";", decimal=","),
    "decimal commas in quotes": lambda t: t.to_csv(index=False, decimal=","),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
@pytest.mark.parametrize("task", [task1, task2], ids=["task1", "task2"])
def test_a_table_that_is_saved_again_keeps_its_key(task, how, tmp_path):
    clean = pd.read_csv(DATA / task.TABLE)
    (tmp_path / task.TABLE).write_bytes(SAVED_AGAIN[how](clean).encode())
    assert np.array_equal(read_csv(tmp_path / task.TABLE), clean)
    assert AnswerKey(task.answer, tmp_path).numbers == AnswerKey(task.answer, DATA).numbers


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a|b|c\n1|2|3\n", "CSV table of numbers"),
        (
            "id,b,c\n" + "".join(f"{n},5,{n % 3}\n" for n in range(1, 9)),
            "'id' .* only numbers the rows",
        ),
        ("a,b,c\n" + "1,2,3\n" * 9 + "1,,3\n", "empty or infinite"),
        ("a,b,c\n1,2,3\n", "is 1 x 3"),
        ("", "cannot be read"),
    ],
)
def test_an_unusable_table_is_explained(content, cause, tmp_path):
    (tmp_path / task1.TABLE).write_text(content)
    with pytest.raises(CourseError, match=cause):
        AnswerKey(task1.answer, tmp_path)


def test_damaged_faces_are_explained(tmp_path):
    (tmp_path / "olivetti_faces.npz").write_bytes((DATA / "olivetti_faces.npz").read_bytes()[:999])
    with pytest.raises(CourseError, match="NumPy archive"):
        AnswerKey(task4.answer, tmp_path)


def test_the_visible_checks_are_made_without_the_data(monkeypatch):
    """So they cannot hold an answer in any encoding, hashes included."""

    def forbidden(data):
        raise AssertionError("the recording read the task's data")

    for task in answer_tasks():
        monkeypatch.setattr(task, "arguments", forbidden)
    for task in answer_tasks():
        assert json.dumps([asdict(task.form), asdict(task.method._open_rubric())])


def test_nothing_that_students_get_spells_an_answer(course):
    keys = [AnswerKey(task, DATA).numbers for task in answer_tasks()]
    notebook = "\n".join(cell["source"] for cell in course.released("pca_assignment")["cells"])
    package = Path(pcalab.__file__).parent
    code = "\n".join(path.read_text(encoding="utf-8") for path in package.rglob("*.py"))
    recorded = (course.root / "release/pca_assignment/assignment.checks.json").read_text(
        encoding="utf-8"
    )
    for numbers in keys[2:]:
        spelt = re.compile(r"(?<![\d.])" + r"[\s,\[\]]+".join(map(str, numbers)) + r"(?![\d.])")
        assert not spelt.search(notebook + code + recorded)
    for [d] in keys[:2]:
        assert not re.search(rf"\b(d|best_d)\s*=\s*{d}\b|write_answer_\d\({d}\)", notebook + code)
    shown = [c for c in course.source("pca_assignment")["cells"] if c["metadata"].get("tags")]
    assert shown
    assert not [cell["id"] for cell in shown if re.search("data_task|written_", cell["source"])]
