"""nbgrader's own commands, in a course whose path and assignment have awkward names."""

import json

import pytest
from warmup import DEADLINE, NAME, Warmup

pytestmark = pytest.mark.slow


@pytest.fixture
def course(tmp_path):
    return Warmup.create(tmp_path)


def test_nbgrader_db_cannot_move_the_deadline(course):
    (course.root / "dates.csv").write_text(f"name,duedate\n{NAME},2027-03-01\n", encoding="utf-8")
    for change in (("add", NAME, "--duedate=2027-03-01 12:00:00 UTC"), ("import", "dates.csv")):
        refused = course.run("nbgrader", "db", "assignment", *change, check=False)
        assert refused.returncode == 1
        assert "course.toml" in refused.stderr and "Traceback" not in refused.stderr
    course.run("nbgrader", "db", "assignment", "add", NAME)
    with course.gradebook() as gradebook:
        assert str(gradebook.find_assignment(NAME).duedate) == "2027-02-05 21:59:00"
    assert list(course.root.parent.iterdir()) == [course.root]


def test_status_and_report_create_no_gradebook(course):
    course.hand_in("sample")
    assert course.status(NAME)["sample"]["status"] == "not graded yet"
    course.run("pca-course", "report", NAME)
    assert not list(course.root.parent.rglob("*.db"))


def test_collect_follows_course_toml_and_skips_an_unreadable_time(course, tmp_path):
    inbound = tmp_path / "exchange" / "pca" / "inbound"
    for student, day in (("sample", 5), ("sample", 7), ("sample", 9), ("free-text", 5)):
        time = f"2027-02-0{day} 10:00:00.000000 UTC"
        (folder := inbound / f"{student}+{NAME}+{time}+x").mkdir(parents=True)
        (folder / "warmup.ipynb").write_text(json.dumps(course.solved()))
        (folder / "timestamp.txt").write_text(time)
    kept = course.hand_in("free-text", time="yesterday evening") / "timestamp.txt"
    course.run("nbgrader", "generate_assignment", NAME, "--force")
    course.edit("course.toml", DEADLINE, "2027-02-08T00:00:00Z")
    options = "--update", "--before-duedate", f"--Exchange.root={tmp_path / 'exchange'}"
    assert "Skipped free-text" in course.run("nbgrader", "collect", NAME, *options).stderr
    assert kept.read_text() == "yesterday evening"
    assert "02-07" in (course.assignment().submitted("sample") / "timestamp.txt").read_text()
