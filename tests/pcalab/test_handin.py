"""The hand-in check, in a real kernel beside a real release."""

import json
import os
import shutil

import pytest
from harness import ASSIGNMENT, REPOSITORY, CourseFolder, cell_named, code, right_answers
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from pcacourse.course.settings import read_settings
from pcacourse.runner.job import Limits
from pcacourse.tasks.bank import filled_in
from pcalab import handin, rehearsal, saved

ANSWERS = right_answers("assignment")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return CourseFolder.create(tmp_path_factory.mktemp("handin") / "course")


@pytest.fixture
def folder(released, tmp_path):
    return shutil.copytree(released.root / "release" / ASSIGNMENT, tmp_path / "Моя папка")


def solved(course, **answers):
    """The solved assignment, without the lesson's figures, which only take time."""
    notebook = filled_in(course.released(ASSIGNMENT), ANSWERS | answers)
    notebook["cells"] = [c for c in notebook["cells"] if "figures." not in c["source"]]
    return notebook


def save(notebook, path):
    path.write_text(json.dumps(notebook), encoding="utf-8")


def live(course, folder, *sources):
    """What each source prints, as one line, in a kernel that has run the notebook's first cells."""
    opening = [cell_named(course.released(ASSIGNMENT), n)["source"] for n in ("setup", "load_data")]
    notebook = new_notebook(cells=[new_code_cell(source) for source in (*opening, *sources)])
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    printed = ("".join(o.get("text", "") for o in cell.outputs) for cell in notebook.cells[2:])
    return [" ".join(text.split()) for text in printed]


def test_a_notebook_that_works_only_in_its_authors_kernel(released, folder):
    task2 = ANSWERS["task2"].replace("write_answer_2(", "print(")
    task3 = "helper_from_a_deleted_cell()\n" + ANSWERS["task3"]
    stub = cell_named(released.released(ASSIGNMENT), "question2")["source"]
    notebook = solved(released, task2=task2, task3=task3, question2=stub)
    notebook["cells"].remove(cell_named(notebook, "task2_answer"))
    notebook["cells"] += [code('pd.read_csv("own.csv")'), code("handin.rehearse()")]
    (folder / "own.csv").write_text("a\n1\n")
    (folder / "pca_answer2.txt").write_text("5")
    os.utime(folder / "assignment.ipynb", (0, 0))
    save(notebook, folder / "моё решение (1).ipynb")

    *_, summary, report = live(
        released,
        folder,
        ANSWERS["task3"],
        "def top_cos2(X, k):\n    return [0] * k",
        "handin.summary()",
        "handin.rehearse()",
    )

    assert "".join(sign for sign in summary if sign in "○✓✗") == "○○○✓✓✓✗○"
    assert "3 из 8" in summary
    assert "`pca_answer2.txt` не записан" in report, "neither an old file nor a deleted check helps"
    assert "name 'helper_from_a_deleted_cell' is not defined" in report
    assert rehearsal.CAUSES["FileNotFoundError"].ru in report
    assert handin.STALE.format(function="top_cos2").ru in report
    assert handin.UNANSWERED.format(lead_in="Ответ на вопрос 2").ru in report
    assert "вопрос 1" not in report
    assert "Задача 1" not in report
    assert report.count("Запускаем") == 1
    assert handin.TO_FIX.ru in report
    assert report.rstrip().endswith(str(folder / "моё решение (1).ipynb"))
    assert (folder / "pca_answer2.txt").read_text() == "5"
    assert not (folder / "pca_answer1.txt").exists()


def test_where_there_is_nothing_to_rehearse(released, folder):
    (folder / "assignment.ipynb").rename(folder / "assignment.txt")
    (folder / "cut.ipynb").write_text('{"cells": [')
    lost, cut, colab, graded = live(
        released,
        folder,
        "handin.rehearse()",
        "handin.rehearse('cut.ipynb')",
        "import sys; sys.modules['google.colab'] = sys; handin.rehearse()",
        "import os; os.environ['NBGRADER_EXECUTION'] = 'x'; handin.summary(); handin.rehearse()",
    )
    assert lost.strip() == saved.NOT_FOUND.format(folder=folder).ru
    assert cut.strip() == saved.UNREADABLE.format(file="cut.ipynb").ru
    assert colab.strip() == handin.ON_COLAB.ru
    assert graded == ""


@pytest.mark.slow
def test_finished_work_is_all_clear(released, folder):
    save(filled_in(released.released(ASSIGNMENT), ANSWERS), folder / "assignment.ipynb")
    _, report = live(released, folder, ANSWERS["task3"], "handin.rehearse()")
    assert handin.ALL_CLEAR.ru in report


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("while True: pass", rehearsal.TOO_SLOW.format(seconds=15)),
        ("import os; os._exit(1)", rehearsal.KERNEL_DIED),
        ("exit()", rehearsal.KERNEL_DIED),
    ],
)
def test_a_cell_that_runs_away_is_named(released, folder, source, message):
    save(solved(released, task1=source), folder / "assignment.ipynb")
    shorter = "from pcalab import rehearsal; rehearsal.CELL_SECONDS = 15"
    _, report = live(released, folder, shorter, "handin.rehearse()")
    assert f"`{source}`. {message.ru}" in report
    assert handin.TO_FIX.ru in report


def test_the_rehearsal_has_the_graders_files_and_time():
    declared = read_settings(REPOSITORY).assignments
    assert {f"pca_{lesson}": files for lesson, files in rehearsal.DATA.items()} == {
        name: declared[name].data for name in ("pca_practice", "pca_assignment")
    }
    assert Limits.cell_seconds == rehearsal.CELL_SECONDS
