"""The hand-in check, in a real kernel beside a real release."""

import json
import os
import shutil
import time

import pytest
from harness import ASSIGNMENT, CourseFolder, cell_named, code, lost, right_answers
from kits import run_all, save, shown, without_illustrations

from pcacourse.tasks.bank import filled_in
from pcalab import handin, rehearsal, saved
from pcalab.imports import LACKING
from pcalab.lesson import Lesson

ANSWERS = right_answers("assignment")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return CourseFolder.create(tmp_path_factory.mktemp("handin") / "course")


@pytest.fixture
def folder(released, tmp_path):
    """A kit whose lesson lacks the illustrations, so that no rehearsal spends time on them."""
    kit = shutil.copytree(released.root / "release" / ASSIGNMENT, tmp_path / "Моя папка")
    kept = {cell["id"] for cell in without_illustrations(released.released(ASSIGNMENT))["cells"]}
    change_lesson(kit, lambda lesson: {"cells": [c for c in lesson["cells"] if c["id"] in kept]})
    return kit


def change_lesson(folder, changes):
    lesson = json.loads((folder / "assignment.checks.json").read_bytes())
    save(lesson | changes(lesson), folder / "assignment.checks.json")


def solved(course, **answers):
    return without_illustrations(filled_in(course.released(ASSIGNMENT), ANSWERS | answers))


def add_below(notebook, name, *sources):
    place = notebook["cells"].index(cell_named(notebook, name)) + 1
    notebook["cells"][place:place] = map(code, sources)


def live(course, folder, *sources):
    """What each source shows, in a kernel that has run the notebook's first cells."""
    opening = [cell_named(course.released(ASSIGNMENT), n)["source"] for n in ("setup", "load_data")]
    return [shown(cell) for cell in run_all(folder, [*opening, *sources])[2:]]


def failed_in(report, folder):
    checks = Lesson.load("assignment", folder).checks
    titles = {name: check.title.ru for name, check in checks.items()}
    return {name for name, t in titles.items() if f"✗ {t}." in report or f"○ {t}." in report}


@pytest.mark.slow
def test_work_that_is_out_of_order_gets_the_graders_verdict(released, folder):
    stub = cell_named(released.released(ASSIGNMENT), "task2")["source"]
    notebook = solved(
        released,
        task1="%unknown_magic\nimport own_statistics\n" + ANSWERS["task1"],  # never used
        task2=stub,
        task3="def split_features(X):\n    return helper(X)\nprint(split_features(iris.data))",
    )
    add_below(notebook, "task2_answer", ANSWERS["task2"], "exit()")  # a solution under its check
    helper = ANSWERS["task3"].replace("split_features", "helper")  # a helper below its use
    add_below(notebook, "task3_answer", helper)
    add_below(notebook, "task4_answer", "top_cos2 = None")  # it was right at its check
    notebook["cells"].remove(cell_named(notebook, "load_data"))
    cell_named(notebook, "setup")["source"] = "import math"
    (folder / "own_statistics.py").touch()
    save(notebook, folder / "work.ipynb")
    released.submit("unordered", ASSIGNMENT, notebook)
    released.run("nbgrader", "autograde", ASSIGNMENT, "--student", "unordered")

    (report,) = live(released, folder, "handin.rehearse('work.ipynb')")

    assert failed_in(report, folder) == lost(released.status(ASSIGNMENT)["unordered"]) == set()
    assert f"✓ {handin.ALL_CLEAR.ru}" in report
    assert "`def split_features(X):`" in report, "a cell that fails is still named"


@pytest.mark.slow
def test_a_notebook_that_works_only_in_its_authors_kernel(released, folder):
    stub = cell_named(released.released(ASSIGNMENT), "question2")["source"]
    notebook = solved(
        released,
        task1="import own_statistics as own\nown.same(1)\n" + ANSWERS["task1"],
        task2=ANSWERS["task2"].replace("write_answer_2(", "print("),
        task3="helper_from_a_deleted_cell()\n" + ANSWERS["task3"],
        task4=ANSWERS["task4"] + "\n# A comment that was saved, and never run.",
        question2=stub + "\n",
    )
    notebook["cells"].remove(cell_named(notebook, "task2_answer"))
    notebook["cells"] += [code(f"open({str(folder / 'own.csv')!r})"), code("handin.rehearse()")]
    (folder / "own.csv").write_text("a\n1\n")
    (folder / "own_statistics.py").write_text("def same(x):\n    return x\n")
    (folder / "pca_answer2.txt").write_text("5")
    save(notebook, folder / "моё решение (1).ipynb")
    os.utime(folder / "assignment.ipynb", (time.time() + 60,) * 2)  # a newer, blank copy
    released.submit("fragile", ASSIGNMENT, notebook)
    released.run("nbgrader", "autograde", ASSIGNMENT, "--student", "fragile")

    *_, report = live(released, folder, ANSWERS["task4"], "def unsaved(): 0", "handin.rehearse()")

    failed = {"task1_method", "task1_answer", "task2_answer", "task3_method", "task3_answer"}
    assert failed_in(report, folder) == lost(released.status(ASSIGNMENT)["fragile"]) == failed
    assert LACKING.format(module="own_statistics").ru in report
    assert "helper_from_a_deleted_cell" in report
    assert handin.CAUSES["FileNotFoundError"].ru in report
    assert report.count("изменилась после сохранения") == 1
    assert handin.UNSAVED.format(line="def unsaved(): 0").ru in report
    assert f"○ Ответ на вопрос 2. {handin.UNANSWERED.ru}" in report
    assert "Ответ на вопрос 1. В файле сохранено" in report
    assert report.count("Запускаем") == 1
    assert handin.TO_FIX.ru in report
    assert "другие копии ноутбука: `assignment.ipynb`" in report
    assert report.endswith(f"`{folder / 'моё решение (1).ipynb'}`")
    assert (folder / "pca_answer2.txt").read_text() == "5"
    assert not (folder / "pca_answer1.txt").exists()


@pytest.mark.slow
def test_a_runaway_costs_only_the_rest_of_its_cell(released, folder):
    notebook = solved(
        released,
        task1="import time; time.sleep(600)\n" + ANSWERS["task1"],
        task2=ANSWERS["task2"] + "\nimport os; os._exit(1)",
    )
    save(notebook, folder / "assignment.ipynb")
    change_lesson(folder, lambda _: {"cell_seconds": 10})
    (report,) = live(released, folder, "handin.rehearse()")
    assert rehearsal.TOO_SLOW.format(seconds=10).ru in report
    assert rehearsal.KERNEL_DIED.ru in report
    assert failed_in(report, folder) == {"task1_method", "task1_answer"}


@pytest.mark.slow
def test_where_there_is_nothing_to_rehearse(released, folder):
    (folder / "assignment.ipynb").rename(folder / "assignment.txt")
    (folder / "cut.ipynb").write_text('{"cells": [')
    missing, cut, colab, graded = live(
        released,
        folder,
        "handin.rehearse()",
        "handin.rehearse('cut.ipynb')",
        "import sys; sys.modules['google.colab'] = sys; handin.rehearse()",
        "import os; os.environ['NBGRADER_EXECUTION'] = 'x'; handin.summary(); handin.rehearse()",
    )
    assert missing == "✗ " + saved.NOT_FOUND.format(folder=folder).ru
    assert cut == "✗ " + saved.UNREADABLE.format(file="cut.ipynb").ru
    assert colab == handin.ON_COLAB.ru
    assert graded == ""


def test_saving_always_clears_the_warning_and_comments_never_raise_it(tmp_path):
    save({"cells": [code("x = 1  # one")]}, tmp_path / "work.ipynb")
    notebook = saved.Saved.read(tmp_path / "work.ipynb")
    before, after = notebook.time - 1, notebook.time + 1
    ran = {"x = 0": before, "x=1": after, "hint('f')": after, "x = 2": after}
    assert saved.unsaved(notebook, ran) == ["x = 2"]
