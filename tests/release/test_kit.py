"""`pca-course kit`."""

import re
import shutil
import zipfile

import pytest
import yaml
from harness import ASSIGNMENT, PRACTICE
from nbgrader.coursedir import CourseDirectory

from pcacourse.course.paths import Course
from pcacourse.course.errors import CourseError
from pcacourse.release.kit import STUDENT_PACKAGES
from pcacourse.release.kit import write_kit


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
    *conda, pip = yaml.safe_load(environment)["dependencies"]
    assert {name.partition(">")[0] for name in conda} == STUDENT_PACKAGES | {"python", "pip"}
    assert pip == {"pip": ["jupyterlab-language-pack-ru-RU"]}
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
        write_kit(assignment(course, ASSIGNMENT), notebook)
    with pytest.raises(CourseError, match="no folder"):
        write_kit(assignment(course, ASSIGNMENT), course.root / "nowhere" / "kit.zip")
    assert notebook.read_bytes() == before
