"""A term that began under the released version goes on under this one."""

import json
import re
import shutil
import subprocess
import sysconfig
import venv
from datetime import datetime
from pathlib import Path

import pytest
from harness import (
    ASSIGNMENT,
    PRACTICE,
    REPOSITORY,
    CourseFolder,
    kinds,
    lost,
    right_answers,
    zipped,
)

from pcacourse.tasks.bank import filled_in

RELEASED = "b663509"
QUESTIONS = {ASSIGNMENT: "question1", PRACTICE: "without_explanation"}
# That version confines runs with a library that this one may lack. The samples are our own.
UNCONFINED = """import pcacourse.running.launcher as launcher
launcher.CAN_FORK = False
get_config().Autograde.unconfined = True
"""

pytestmark = pytest.mark.slow


def released_python(folder):
    """An environment with this one's libraries and the released version's own code."""
    archive = subprocess.run(["git", "archive", RELEASED], cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks {RELEASED}")
    (folder / "checkout").mkdir()
    subprocess.run(["tar", "-x"], cwd=folder / "checkout", input=archive.stdout, check=True)
    venv.create(folder / "venv", symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": folder / "venv"}))
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if entry.suffix != ".pth" and entry.name not in ("pcacourse", "pcalab"):
            (libraries / entry.name).symlink_to(entry)
    (libraries / "released.pth").write_text(str(folder / "checkout" / "src"))
    return folder / "venv" / "bin" / "python"


def work(course, name, **changes):
    """Written on the released version's notebook, with that version's exercises alone."""
    blank = course.released(name)
    answers = right_answers(name.removeprefix("pca_")) | {QUESTIONS[name]: "Моя відповідь."}
    answers = {cell: text for cell, text in answers.items() if f"'{cell}'" in str(blank)}
    return json.dumps(filled_in(blank, answers | changes)).encode()


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    python, course = released_python(folder), CourseFolder(folder / "course")
    ours = (python, "-c", "from pcacourse.cli import main; main()")
    CourseFolder(folder).run(*ours, "init", "course")
    source = course.source(ASSIGNMENT)
    source["cells"][0]["source"] += "\n\nМоя правка."
    course.save_source(ASSIGNMENT, source)
    config = (course.root / "nbgrader_config.py").read_text()
    course.append("nbgrader_config.py", UNCONFINED)
    course.run(python, "-m", "nbgrader", "generate_assignment", "*", "--force")
    course.before = {}
    for name, question in QUESTIONS.items():
        cell = "task2" if name == ASSIGNMENT else "axes"
        for changes in ({}, {cell: "pass"}):  # the second download makes an earlier attempt
            files = {
                "sample-right": work(course, name),
                "sample-wrong": work(course, name, **changes),
            }
            (folder / "in.zip").write_bytes(
                zipped({f"{s}/work.ipynb": n for s, n in files.items()})
            )
            course.run(*ours, "import", name, folder / "in.zip")
        course.run(python, "-m", "nbgrader", "autograde", name)
        course.mark("sample-right", name, question, 0.5, comment="Майже")
        course.before[name] = json.loads(course.run(*ours, "status", name, "--json").stdout)
    with course.gradebook() as gradebook:
        gradebook.update_or_create_assignment(PRACTICE, duedate=datetime(2027, 2, 5, 21, 59))
    (course.root / "nbgrader_config.py").write_text(config)
    return course


def kept(course):
    folders = (course.root / name for name in ("source", "data", "submitted", "attempts"))
    return {p: p.read_bytes() for folder in folders for p in folder.rglob("*") if p.is_file()}


def test_the_term_goes_on_with_the_same_scores_marks_and_comments(term, tmp_path):
    course = CourseFolder(shutil.copytree(term.root, tmp_path / "course"))
    before = kept(course)
    assert any("attempts" in path.parts for path in before)
    assert "pca-course upgrade" in course.refused("nbgrader", "autograde", ASSIGNMENT)
    assert "pca-course upgrade" in course.refused("pca-course", "status", PRACTICE)
    # What a kill leaves while the tasks are being copied.
    (course.root / "tasks" / f".{ASSIGNMENT}.new").mkdir(parents=True)
    (course.root / "tasks" / f".{ASSIGNMENT}.new" / "task1_likelihood.py").write_text("def cut(")
    assert "Added tasks/pca_assignment" in course.run("pca-course", "upgrade").stdout
    assert course.run("pca-course", "upgrade").stdout == "The course is up to date.\n"
    assert course.assignment(PRACTICE).settings.deadline.isoformat() == "2027-02-05T21:59:00+00:00"
    assert "!/tasks/" in (course.root / ".gitignore").read_text()

    def marks(row):
        return {m["cell"]: (m["score"], m["needs_review"]) for m in row}

    for regrade in (False, True):
        if regrade:
            course.run("nbgrader", "generate_assignment", "*", "--force")
            course.run("nbgrader", "autograde", "*")
        for name in QUESTIONS:
            rows = course.status(name)
            assert len({row["score"] for row in rows.values()}) == 2
            for old in term.before[name]:
                row = rows[old["student"]]
                assert row["score"] == old["score"]
                assert marks(row["marks"].values()) == marks(old["marks"])
                assert not (regrade and kinds(row) - {"copying"})
    course.run("nbgrader", "generate_feedback", ASSIGNMENT)
    page = course.root / "feedback" / "sample-right" / ASSIGNMENT / "assignment.html"
    assert re.search("(?s)Майже.*Моя правка", page.read_text(encoding="utf-8"))
    assert kept(course).items() >= before.items()
    assert (course.root / "source" / ASSIGNMENT / "rubric.toml").exists()


@pytest.mark.parametrize(("name", "full"), [(ASSIGNMENT, 16), (PRACTICE, 27)])
def test_a_kit_of_the_released_version_earns_full_marks_on_todays_lesson(term, course, name, full):
    course.submit("sample-kit", name, work(term, name))
    stripped = json.loads(work(term, name))
    for cell in stripped["cells"]:
        del cell["id"], cell["metadata"]
    course.submit("sample-stripped", name, stripped)
    course.run("nbgrader", "autograde", name)
    rows = course.status(name)
    assert [(row["score"], lost(row)) for row in rows.values()] == [(full, set())] * 2
    assert not kinds(rows["sample-kit"]) - {"copying"}
