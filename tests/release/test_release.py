"""The release is current, and neither it nor a broken set-up lets anything through."""

import json
import re
import shutil

import pytest
from harness import ASSIGNMENT, PRACTICE, REPOSITORY, CourseFolder, cell_named
from hypothesis import given
from hypothesis import strategies as st

from pcacourse.course.markers import MARKERS, marker_problem

COMMITTED = CourseFolder(REPOSITORY)
BOTH = pytest.mark.parametrize("name", [ASSIGNMENT, PRACTICE])


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def without_pcalab(folder):
    return {name: content for name, content in files(folder).items() if "/pcalab/" not in name}


def checks(content, roughly=False):
    """Without what depends on the machine: its packages, last digits and eigenvectors' signs."""

    def size(text):
        return pytest.approx(abs(float(text)), 1e-5, 1e-7) if roughly else abs(float(text))

    return json.loads(content, parse_float=size) | {"packages": None, "modules": None}


def test_the_committed_release_regenerates(course):
    shutil.rmtree(course.root / "release")
    (course.root / "source" / ASSIGNMENT / "pca_answer1.txt").write_text("1")
    (course.root / "source" / ASSIGNMENT / "solutions.txt").write_text("1")
    done = course.run("nbgrader", "generate_assignment", "*")
    fresh, committed = (without_pcalab(root / "release") for root in (course.root, REPOSITORY))
    assert fresh.keys() == committed.keys()
    for name, content in fresh.items():
        is_same = content == committed[name] or (
            name.endswith(".checks.json")
            and checks(content) == checks(committed[name], roughly=True)
        )
        assert is_same, f"{name} is stale: run `make release`"
    assert "Left out solutions.txt" in done.stderr
    with course.gradebook() as gradebook:
        assert gradebook.find_assignment(ASSIGNMENT).max_score == 20


@BOTH
def test_the_release_holds_no_solution_hidden_test_or_output(name):
    source, released = COMMITTED.source(name), COMMITTED.released(name)
    assert not [path for path in files(REPOSITORY / "release" / name) if "pca_answer" in path]
    region = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS)(.*?)[# ]*END (?:SOLUTION|HIDDEN)", re.S)
    secrets = 0
    for authored, cell in zip(source["cells"], released["cells"], strict=True):
        assert not cell.get("outputs") and "BEGIN " not in cell["source"]
        public = region.sub("", authored["source"])
        for line in "\n".join(region.findall(authored["source"])).splitlines():
            secrets += 1
            assert line.strip() in public or line.strip() not in cell["source"]
    assert secrets > 20


@BOTH
def test_the_committed_sample_is_graded_on_the_current_release(name):
    sample, released = COMMITTED.autograded("sample-correct", name), COMMITTED.released(name)
    for graded, cell in zip(sample["cells"], released["cells"], strict=True):
        assert graded["metadata"] == cell["metadata"], "run `make release`"
        assert not [o for o in graded.get("outputs", []) if o["output_type"] == "error"]


def test_a_mistyped_marker_stops_the_release_and_names_the_cell(course):
    before, source = files(course.root / "release"), course.source(ASSIGNMENT)
    cell = cell_named(source, "task2_method")
    cell["source"] = cell["source"].replace("HIDDEN TESTS", "HIDEN TESTS")
    course.save_source(ASSIGNMENT, source)
    refused = course.run("nbgrader", "generate_assignment", ASSIGNMENT, "--force", check=False)
    assert refused.returncode and "task2_method" in refused.stderr
    assert files(course.root / "release") == before


@pytest.mark.slow
def test_a_stray_notebook_stops_the_release(course):
    folder = course.root / "source" / ASSIGNMENT
    shutil.copy(folder / "assignment.ipynb", folder / "Untitled.ipynb")
    refused = course.run("nbgrader", "generate_assignment", ASSIGNMENT, "--force", check=False)
    assert refused.returncode and "Untitled.ipynb" in refused.stderr


@given(marker=st.sampled_from(MARKERS[::2]), data=st.data(), is_code=st.booleans())
def test_one_slip_in_both_markers_is_noticed(marker, data, is_code):
    region = marker.removeprefix("BEGIN ")
    at = data.draw(st.integers(0, len(region) - 2))
    slips = [
        region[:at] + region[at + 1 :],
        region[:at] + region[at + 1] + region[at] + region[at + 2 :],
        region[:at] + "С" + region[at + 1 :],
        region.lower(),
        f" {region}",
    ]
    slip = data.draw(st.sampled_from(slips).filter(lambda text: not text.startswith(region)))
    assert marker_problem(f"### BEGIN {slip}\nsecret\n### END {slip}", is_code)
    assert not marker_problem(f"### BEGIN {region}\nsecret\n### END {region}", is_code)


@pytest.mark.parametrize("heading", ["## Solution", "### Hidden tests", "Begin with the mean."])
def test_ordinary_prose_is_no_marker(heading):
    assert not marker_problem(heading, is_code=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [("pcacourse.seam", "pcacourse.missing"), ("try:", "try")],
    ids=["broken install", "syntax error"],
)
def test_a_broken_config_stops_the_command(course, old, new):
    course.submit("sample", ASSIGNMENT, course.released(ASSIGNMENT))
    config = course.root / "nbgrader_config.py"
    config.write_text(config.read_text().replace(old, new))
    stopped = course.run("nbgrader", "autograde", ASSIGNMENT, check=False)
    assert stopped.returncode and "Stopped" in stopped.stderr
    assert not (course.root / "autograded").exists()


def test_git_ignores_personal_data_under_any_name(course):
    course.submit("sample", ASSIGNMENT, course.released(ASSIGNMENT))
    for name in ("autograded/sample/a.ipynb", "unpacked/sample.ipynb", "list.ods", "gradebook.db"):
        (course.root / name).parent.mkdir(parents=True, exist_ok=True)
        (course.root / name).touch()
    course.run("git", "init")
    seen = course.run("git", "ls-files", "--others", "--exclude-standard").stdout.split()
    folders = {name.partition("/")[0] for name in seen if not name.startswith("nbgrader_config")}
    assert folders == {".gitignore", "course.toml", "data", "release", "source", "tasks"}
