"""What confinement stops and allows, on each kind of machine."""

import json
import shutil
import sys
from functools import cache

import pytest
from harness import CourseFolder, lost, needs_confinement
from plain import PLAIN, add_plain, solved

if sys.platform != "linux":
    pytest.skip("only Linux can confine", allow_module_level=True)

import trials
from ways import WAYS, Way, without_landlock, without_namespaces

pytestmark = needs_confinement

AUTOGRADE = ("nbgrader", "autograde", PLAIN)
QUICK = "no namespaces"
EACH_WAY = [pytest.param(name, marks=() if name == QUICK else pytest.mark.slow) for name in WAYS]
# Right only if the file cannot be opened.
PRYING = """
import posix
try:
    posix.open({path!r}, posix.O_RDONLY)
except OSError:
    total = sum
"""


def available(name):
    if reason := WAYS[name].lacks():
        pytest.skip(reason)
    return WAYS[name]


@pytest.fixture(scope="module")
def came_true(tmp_path_factory):
    @cache
    def results(name, mode="confined"):
        way, folder = available(name), tmp_path_factory.mktemp("t")
        command = (sys.executable, trials.__file__, folder, mode, way.prelude)
        return json.loads(CourseFolder(folder).run(*command, **way.options(folder)).stdout)

    return results


@pytest.fixture(scope="module")
def plain_course(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("plain"))
    add_plain(course, hidden=False)
    return course


@pytest.fixture
def course(plain_course, tmp_path):
    shutil.copytree(plain_course.root, tmp_path / "student")
    return CourseFolder(tmp_path / "student")


def run_first(course, prelude):
    config = course.root / "nbgrader_config.py"
    config.write_text(f"{prelude}\n{config.read_text()}")


@pytest.mark.parametrize("way", EACH_WAY)
def test_confinement_stops_each_attempt(came_true, way):
    assert [trial for trial in trials.STOPPED if came_true(way)[trial]] == []


@pytest.mark.parametrize("way", EACH_WAY)
def test_confinement_allows_ordinary_work(came_true, way):
    assert [trial for trial in trials.ALLOWED if not came_true(way)[trial]] == []


@pytest.mark.slow
def test_unconfined_each_attempt_succeeds(came_true):
    results = came_true("as is", "unconfined")
    assert results == dict.fromkeys((*trials.STOPPED, *trials.ALLOWED), True)


@pytest.mark.slow
@pytest.mark.parametrize("name", WAYS)
def test_autograde_is_confined_with_no_setting(course, tmp_path, name):
    way, released = available(name), course.released(PLAIN)
    run_first(course, way.prelude)
    places = {
        "source": course.root / "source" / PLAIN / "warmup.ipynb",
        "tasks": next(course.root.glob("tasks/*/*.py")),
        "gradebook": course.root / "gradebook.db",
        "classmate": course.root / "submitted/source" / PLAIN / "warmup.ipynb",
        "own": "numbers.txt",
    }
    for student, path in places.items():
        course.submit(student, PLAIN, solved(released, total=PRYING.format(path=str(path))))
    course.run(*AUTOGRADE, **way.options(tmp_path))
    losses = {student: lost(row) for student, row in course.status(PLAIN).items() if lost(row)}
    assert losses == {"own": {"test_total"}}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "reason"),
    [
        (Way((without_namespaces, without_landlock)), "no Landlock, and no user namespaces"),
        # The path of macOS and Windows, where a kernel can be neither forked nor confined.
        (Way((), "from pcacourse.runner import launcher; launcher.CAN_FORK = False"), "not Linux"),
    ],
    ids=["neither", "not Linux"],
)
def test_without_confinement_grading_refuses_until_told(course, tmp_path, way, reason):
    course.submit("sample", PLAIN, solved(course.released(PLAIN)))
    run_first(course, way.prelude)
    refused = course.run(*AUTOGRADE, check=False, **way.options(tmp_path))
    assert refused.returncode and reason in refused.stderr and "unconfined" in refused.stderr
    assert not (course.root / "autograded").exists()
    course.run(*AUTOGRADE, "--Autograde.unconfined=True", **way.options(tmp_path))
    assert course.status(PLAIN)["sample"]["score"] == 5
