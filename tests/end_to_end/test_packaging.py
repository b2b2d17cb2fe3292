"""The lists of dependencies agree, and the course works when installed elsewhere."""

import ast
import json
import os
import re
import shutil
import site
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from textwrap import dedent

import nbformat
import pytest
import yaml
from harness import (
    ASSIGNMENT,
    REPOSITORY,
    CourseFolder,
    code,
    lost,
    needs_confinement,
    right_answers,
)
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from plain import graded, source

from pcacourse.course.settings import read_settings
from pcacourse.release.outputs import execute
from pcacourse.tasks.bank import filled_in

PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]
OPTIONAL = [Requirement(r) for extra in PROJECT["optional-dependencies"].values() for r in extra]


def imported(package):
    names = set()
    for path in (REPOSITORY / "src" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {package}


def test_the_conda_environment_follows_pyproject():
    environment = yaml.safe_load((REPOSITORY / "environment.yml").read_text())
    python, *packages, pip, through_pip = environment["dependencies"]
    assert (python, pip) == (f"python{PROJECT['requires-python']}", "pip")
    assert {Requirement(p) for p in packages} == {r for r in NEEDED if not r.marker}
    assert through_pip == {"pip": ["--editable ."]}
    assert environment["channels"] == ["conda-forge", "nodefaults"]


def test_every_dependency_is_pinned():
    lines = (REPOSITORY / "constraints.txt").read_text().splitlines()
    pins = [(Requirement(line).name, line.split("==")[1].split()[0]) for line in lines]
    for needed in (*NEEDED, *OPTIONAL):
        versions = [version for name, version in pins if name == canonicalize_name(needed.name)]
        assert versions and all(version in needed.specifier for version in versions), needed


@pytest.mark.skipif(sys.platform != "linux", reason="one dependency is for Linux only")
def test_every_import_is_a_dependency():
    declared = {canonicalize_name(requirement.name) for requirement in (*NEEDED, *OPTIONAL)}
    distributions = packages_distributions()
    for name in (imported("pcacourse") | imported("pcalab")) - {"pcalab"}:
        assert declared & set(map(canonicalize_name, distributions[name])), name


def test_students_code_imports_nothing_of_the_staffs():
    assert not imported("pcalab") & {"pcacourse", "nbgrader"}


@needs_confinement
@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_elsewhere_the_demo_runs_and_staff_files_stay_hidden(tmp_path, route):
    def run(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True, capture_output=True)

    checkout, venv = tmp_path / "checkout", tmp_path / "venv"
    junk = shutil.ignore_patterns(".venv*", ".git", "demo", ".*_cache", "submitted")
    shutil.copytree(REPOSITORY, checkout, ignore=junk)
    shutil.copytree(REPOSITORY / "src/pcacourse/demo", checkout / "src/pcacourse/demo")
    pip = (sys.executable, "-m", "pip")
    if route == "wheel":
        run(*pip, "wheel", "--no-deps", checkout)
        package = next(tmp_path.glob("*.whl"))
    else:
        run("git", "init", cwd=checkout)
        run("git", "add", ".", cwd=checkout)
        run("git", "-c", "user.name=x", "-c", "user.email=x", "commit", "-m", "x", cwd=checkout)
        package = f"git+{checkout.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # The dependencies are this environment's, hard-linked or copied to save a download.
    packages = next(venv.glob("lib/*/site-packages"))
    ours = shutil.ignore_patterns("*pca_course*", "pcacourse")
    same_disk = os.stat(sys.prefix).st_dev == tmp_path.stat().st_dev  # noqa: PTH116
    how = {"copy_function": os.link if same_disk else shutil.copy, "dirs_exist_ok": True}
    shutil.copytree(site.getsitepackages()[0], packages, ignore=ours, **how)
    run(venv / "bin/python", "-m", "pip", "install", "--no-deps", package)
    shutil.rmtree(checkout)

    run(venv / "bin/pca-course", "init", "term")
    course = CourseFolder(tmp_path / "term")
    assert read_settings(course.root).seed != read_settings(REPOSITORY).seed
    table = "release/pca_assignment/data_task1.csv"
    assert (course.root / table).read_bytes() != (REPOSITORY / table).read_bytes()
    if route == "git":
        assert "sample-correct" in course.run(venv / "bin/pca-course", "demo").stdout
        assert not (course.root / "gradebook.db").exists()

    answers = right_answers("assignment")
    staff = packages / "pcacourse"
    assert list(staff.rglob("assignment.ipynb"))
    look = f"import os, pcalab\nassert pcalab.__file__.startswith('{packages}')\n"
    answers["task2"] = f"{look}assert os.system('cat {staff}/__init__.py')\n{answers['task2']}"
    course.submit("sample", ASSIGNMENT, filled_in(course.released(ASSIGNMENT), answers))
    course.run(venv / "bin/python", "-m", "nbgrader", "autograde", ASSIGNMENT)
    assert not lost(course.status(ASSIGNMENT)["sample"])
    if route == "wheel":
        a_third_lesson_by_the_authors_guide(course, venv / "bin/python")


def a_third_lesson_by_the_authors_guide(course, python):
    guide = (REPOSITORY / "docs" / "authors.md").read_text(encoding="utf-8")
    section = guide.split("## Add a lesson with a judged task")[1].split("\n## ")[0]
    settings, task, *cells = map(dedent, re.findall(r"(?s)```\w+\n(.*?)\n *```", section))
    course.append("course.toml", settings)
    for folder in ("tasks", "source"):
        (course.root / folder / "centring").mkdir()
    (course.root / "tasks/centring/centre.py").write_text(task)
    setup, answer, test = map(code, cells)
    marked = graded(setup, "setup"), graded(answer, "centre", solution=True)
    cells = [*marked, graded(test, "centre_check", grade=True, points=2)]
    (course.root / "source/centring/centring.ipynb").write_text(
        json.dumps(source() | {"cells": cells})
    )
    course.run(python, "-m", "nbgrader", "generate_assignment", "centring")
    for student, axis in (("right", "0"), ("wrong", "")):
        work = filled_in(
            course.released("centring"), {"centre": f"centre = lambda X: X - X.mean({axis})"}
        )
        course.submit(student, "centring", work)

    notebook = nbformat.from_dict(work)
    execute(notebook, course.root / "release" / "centring", "centring")
    assert "One mean of the whole table" in str(notebook.cells[-1].outputs)
    course.run(python, "-m", "nbgrader", "autograde", "centring")
    marks = {s: row["marks"].get("centre_check") for s, row in course.status("centring").items()}
    assert (marks["right"]["score"], marks["wrong"]["score"]) == (2, 0)
    assert marks["wrong"]["mistake"] == "overall_mean"
