"""`pca-course kit`."""

import json
import re
import shutil
import sys
import zipfile
from importlib.metadata import version

import nbformat
import pytest
import yaml
from harness import ASSIGNMENT, PRACTICE, lost, right_answers
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Course
from pcacourse.release.build import release_files
from pcacourse.release.kit import STUDENT_PACKAGES, write_kit
from pcacourse.tasks.bank import filled_in
from pcalab.packed import is_packed, student_part


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assignment(course, name):
    return Course(CourseDirectory(root=str(course.root))).assignment(name)


def test_the_kit_is_the_release_with_a_guide_and_an_environment(course, tmp_path):
    course.run("pca-course", "kit", ASSIGNMENT, "-o", tmp_path / "набор 1.zip")
    files = unpacked(tmp_path / "набор 1.zip")
    guide, environment = files.pop("README.md").decode(), files.pop("environment.yml")

    release = course.root / "release" / ASSIGNMENT
    paths = [path for path in release.rglob("*") if path.is_file()]
    assert files == {path.relative_to(release).as_posix(): path.read_bytes() for path in paths}
    assert {"assignment.ipynb", "olivetti_faces.npz", "pcalab/handin.py"} <= files.keys()
    for topic in ("Windows", "macOS", "Linux", "Colab", "Language", "hint(", "handin.rehearse"):
        assert topic in guide
    assert not re.search("[іїєґ]|<!--", guide)
    python, _, pip = yaml.safe_load(environment)["dependencies"]
    assert python == "python={}.{}".format(*sys.version_info)
    names = {re.split("[>=]", name)[0] for name in pip["pip"]}
    assert names == STUDENT_PACKAGES | {"ipywidgets", "jupyterlab-language-pack-ru-RU"}
    for library in ("numpy", "scipy", "pandas", "scikit-learn", "matplotlib"):
        assert f"{library}=={version(library)}" in pip["pip"]
    assert b"nbgrader" not in environment

    shutil.rmtree(release)
    (course.root / "source" / ASSIGNMENT / "assignment.ipynb").touch()
    write_kit(assignment(course, ASSIGNMENT), tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == (tmp_path / "набор 1.zip").read_bytes()


def test_each_assignment_gets_the_guide_that_fits_it(course, tmp_path):
    write_kit(assignment(course, PRACTICE), tmp_path / "practice.zip")
    practice = unpacked(tmp_path / "practice.zip")
    assert b"language-pack-uk-UA" in practice["environment.yml"]
    assert "hint(" in practice["README.md"].decode()
    assert not re.search("[ыэъё]", practice["README.md"].decode())

    plain = course.source(ASSIGNMENT)
    plain["cells"] = plain["cells"][:1]
    plain["cells"][0]["source"] = "# Sorting"
    for name in ("english", "ukrainian"):
        shutil.copytree(course.root / "source" / ASSIGNMENT, course.root / "source" / name)
        course.save_source(name, plain)
    with (course.root / "course.toml").open("a") as settings:
        settings.write('\n[assignments.ukrainian]\nlanguage = "uk"\n')
    for name, heading in (("english", "Handing in"), ("ukrainian", "Як здати роботу")):
        write_kit(assignment(course, name), tmp_path / "plain.zip")
        files = unpacked(tmp_path / "plain.zip")
        assert files.keys() == {"assignment.ipynb", "README.md", "environment.yml"}
        assert heading in files["README.md"].decode()
        assert not re.search(rb"hint\(|handin|pcalab", files["README.md"])
        assert (b"language-pack" in files["environment.yml"]) == (name == "ukrainian")


def test_a_wrong_target_is_refused_and_left_alone(course):
    notebook = course.root / "source" / ASSIGNMENT / "assignment.ipynb"
    before = notebook.read_bytes()
    with pytest.raises(CourseError, match=r"pca_assignment\.zip"):
        write_kit(assignment(course, ASSIGNMENT), course.root / "kit.tar")
    with pytest.raises(CourseError, match="among the source notebooks"):
        write_kit(assignment(course, ASSIGNMENT), notebook)
    work = shutil.copy(notebook, course.root / "work.ipynb")
    with pytest.raises(CourseError, match="not an unused kit"):
        write_kit(assignment(course, ASSIGNMENT), work)
    with pytest.raises(CourseError, match="no folder"):
        write_kit(assignment(course, ASSIGNMENT), course.root / "nowhere" / "kit.zip")
    assert notebook.read_bytes() == before


def one_file(course, path):
    write_kit(assignment(course, ASSIGNMENT), path)
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook


def test_one_notebook_unpacks_the_release_and_loses_nothing(course, tmp_path, monkeypatch, capsys):
    folder = tmp_path / "student"
    folder.mkdir()
    one_file(course, tmp_path / "kit.ipynb")  # an unused kit may be replaced
    packed, *cells = one_file(course, tmp_path / "kit.ipynb").cells
    assert cells == course.released(ASSIGNMENT)["cells"]
    files = release_files(assignment(course, ASSIGNMENT))
    del files["assignment.ipynb"]

    def unpack():
        namespace = {}
        exec(packed.source, namespace)
        assert namespace.keys() == {"__builtins__"}
        paths = filter(lambda path: path.is_file(), folder.rglob("*"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    monkeypatch.chdir(folder)
    assert unpack() == unpack() == files
    (folder / "data_task1.csv").write_bytes(b"my own table")
    (folder / "pca_answer1.txt").write_bytes(b"5")
    after = unpack()
    assert files.items() <= after.items()
    assert {after[name] for name in after.keys() - files.keys()} == {b"my own table", b"5"}
    assert "data_task1.csv отличался" in capsys.readouterr().out

    assert is_packed(packed.source.replace("# @", "#@", 1))
    assert not any(is_packed(cell.source) for cell in cells)
    assert student_part(packed.source) == ""
    assert student_part(f"above\n{packed.source}\nbelow").split() == ["above", "below"]


@pytest.mark.slow
def test_one_notebook_is_graded_like_any_other(course, tmp_path):
    kit = json.loads(json.dumps(one_file(course, tmp_path / "kit.ipynb")))
    work = filled_in(kit, right_answers("assignment"))
    course.submit("kept", ASSIGNMENT, work)
    work["cells"][0] |= {"metadata": {}, "id": "another"}
    course.submit("stripped", ASSIGNMENT, work)
    course.run("nbgrader", "autograde", ASSIGNMENT)
    course.run("nbgrader", "generate_feedback", ASSIGNMENT)

    rows, payload = course.status(ASSIGNMENT), work["cells"][0]["source"][5000:5040]
    for student in ("kept", "stripped"):
        assert rows[student]["marks"]
        assert (lost(rows[student]), rows[student]["notes"]) == (set(), [])
        page = (course.root / "feedback" / student / ASSIGNMENT / "assignment.html").read_text()
        for text in (page, json.dumps(course.autograded(student, ASSIGNMENT))):
            assert "_unpack" not in text
            assert payload not in text
