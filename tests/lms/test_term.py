"""An instructor's term, through the real commands."""

import csv
import json
import re
import unicodedata
import zipfile
from dataclasses import replace
from datetime import datetime

import pytest
from harness import ASSIGNMENT, CourseFolder, cell_named, code, right_answers, solutions, zipped
from moodle import synthetic_class, write_download, write_worksheet
from openpyxl import load_workbook

from pcacourse.tasks.bank import filled_in

ON_TIME = datetime(2027, 2, 5, 23, 30)
TWO_DAYS_LATE = datetime(2027, 2, 7, 0, 30)
DEADLINE = "deadline = 2027-02-05T23:59:00+02:00\nlate = { percent_per_day = 10 }\n"
OWN_TEST = """### BEGIN HIDDEN TESTS
with open("pca_answer4.txt") as written:
    rows = [int(row) for row in written.read().split()]
assert {}
### END HIDDEN TESTS"""
FILL = "nbgrader", "export", "--GradeExport.worksheet=worksheet.csv", "--to", "filled.csv"
ESSAYS = ("question1", "question2")


def sample(number):
    return f"sample-{number:04}"


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def solved(released, choice=0, **mistakes):
    answers = right_answers("assignment", choice)
    for cell, name in mistakes.items():
        answers[cell] = next(
            s.source for s in solutions("assignment") if (s.cell, s.mistake) == (cell, name)
        )
    return json.dumps(filled_in(released, answers)).encode()


def set_own_test(course, condition):
    """An ordinary test of the instructor's own, worth one point."""
    source = course.source(ASSIGNMENT)
    last = cell_named(source, "task4_answer")
    cell = code(OWN_TEST.format(condition)) | {"id": "own"}
    cell["metadata"] = {"nbgrader": last["metadata"]["nbgrader"] | {"grade_id": "own", "points": 1}}
    source["cells"] = [c for c in source["cells"] if c["id"] != "own"]
    source["cells"].insert(source["cells"].index(last) + 1, cell)
    course.save_source(ASSIGNMENT, source)
    course.run("nbgrader", "generate_assignment", ASSIGNMENT, "--force")


def the_class(released):
    """Thirty students. Those not named here hand in right work, on time."""
    people = dict(enumerate(synthetic_class([solved(released)] * 30, ON_TIME), 1))
    right = solved(released, 1)
    uploads = {
        2: {"work.ipynb": solved(released, task2="gap_position")},
        3: {"work.ipynb": solved(released, task2="gap_position", task3="signed_correlations")},
        4: {"work.ipynb": solved(released, task4="contribution")},
        5: {"work.ipynb": json.dumps(released).encode()},
        6: {"work.zip": zipped({"in.zip": zipped({"a/b.ipynb": right, "__MACOSX/._b": b""})})},
        7: {unicodedata.normalize("NFD", "моє завдання й.ipynb.txt"): right},
        8: {"no extension": b"\xef\xbb\xbf" + right},
        9: {"work.ipynb": right[:5000]},
        10: {"work.pdf": b"%PDF-1.4"},
        11: {},
        12: {"work.ipynb": right, "timestamp.txt": b"2027-01-01 00:00:00 UTC"},
        14: {"work.ipynb": solved(released, task4="rows_sorted")},
    }
    for number, files in uploads.items():
        people[number] = replace(people[number], files=files, handed_in=ON_TIME if files else None)
    people[2] = replace(people[2], name=people[1].name)
    for number in (12, 13):
        people[number] = replace(people[number], handed_in=TWO_DAYS_LATE)
    return people


@pytest.mark.slow
def test_a_whole_term(course):
    root = course.root
    settings = (root / "course.toml").read_text(encoding="utf-8")
    heading = f"[assignments.{ASSIGNMENT}]\n"
    (root / "course.toml").write_text(settings.replace(heading, heading + DEADLINE), "utf-8")
    set_own_test(course, "len(rows) == 10")
    course.run("pca-course", "kit", ASSIGNMENT, "-o", "kit.zip")
    with zipfile.ZipFile(root / "kit.zip") as kit:
        released = json.loads(kit.read(next(n for n in kit.namelist() if n.endswith(".ipynb"))))
    people = the_class(released)

    def import_with(roster):
        write_download(root / "moodle.zip", people.values())
        write_worksheet(root / "worksheet.csv", people.values(), "ru")
        course.run("pca-course", "import", ASSIGNMENT, "moodle.zip", "--roster", roster)

    def scores():
        course.run("nbgrader", "export", "--assignment", ASSIGNMENT)
        rows = table(root / "grades.csv")
        return {r["student_id"]: float(r["score"]) if r["score"] else r["status"] for r in rows}

    # The dean's list cannot tell the namesakes apart, and has no times.
    lines = ["Список групи", "ПІБ;Пошта", *(f"{p.name};{p.email}" for p in people.values())]
    (root / "roster.csv").write_bytes("\r\n".join(lines).encode("cp1251"))
    import_with("roster.csv")
    course.run("nbgrader", "autograde", ASSIGNMENT)
    twins = {"зразок-0001-1001": 17, "зразок-0001-1002": 13}
    expected = {sample(n): 17 for n in people} | {
        sample(3): 11, sample(4): 13, sample(5): 0, sample(14): 15,
        sample(9): "held", sample(10): "held", sample(11): "missing",
    }  # fmt: skip
    assert scores() == expected | twins | {sample(1): "missing", sample(2): "missing"}

    # Marks given under a stand-in id follow the student once the worksheet identifies them.
    for student in ("зразок-0001-1002", *map(sample, (3, 12, 13))):
        for essay in ESSAYS:
            course.mark(student, ASSIGNMENT, essay, 1.5, "Почти.")
    (root / "extensions.toml").write_text(
        f'[{ASSIGNMENT}]\n"{sample(13)}" = 2027-02-08T23:59:00+02:00\n'
    )
    people[3] = replace(
        people[3], files={"again.ipynb": solved(released)}, handed_in=datetime(2027, 2, 6, 9, 0)
    )
    import_with("worksheet.csv")
    assert (root / "attempts" / sample(3) / ASSIGNMENT / "1" / "work.ipynb").exists()
    result = course.run(*FILL)
    assert re.search(f"No grade: .*an earlier hand-in.*{sample(3)}", result.stderr)
    assert table(root / "filled.csv")[2]["Grade"] == ""

    set_own_test(course, "len(rows) == 10 and rows != sorted(rows)")
    course.run("nbgrader", "autograde", ASSIGNMENT)
    expected |= {
        sample(2): 13 + 3,
        sample(3): (17 + 3) * 0.9,
        sample(12): (17 + 3) * 0.8,
        sample(13): 17 + 3,
        sample(14): 14,
    }
    assert scores() == expected

    course.run("nbgrader", "generate_feedback", ASSIGNMENT)
    course.mark(sample(12), ASSIGNMENT, ESSAYS[0], 2, "Исправлено после апелляции.")
    course.run("nbgrader", "export", "--assignment", ASSIGNMENT, "--to", "grades.xlsx")
    rows = {row[3]: row for row in load_workbook(root / "grades.xlsx").active.values}
    assert rows[sample(12)][7:11] == (20.5, 4.1, 16.4, 21)
    assert rows[sample(12)][2] == datetime(2027, 2, 6, 22, 30)

    course.run(*FILL)
    grades = {r["Идентификатор"][-2:]: r["Grade"] for r in table(root / "filled.csv")}
    assert {number: grade for number, grade in grades.items() if grade} == {
        "02": "76,19", "03": "85,71", "05": "0,00", "12": "78,10", "13": "95,24",
    }  # fmt: skip

    course.run("nbgrader", "export", "--to", "feedback.zip")
    with zipfile.ZipFile(root / "feedback.zip") as archive:
        pages = {name: archive.read(name) for name in archive.namelist()}
    assert pages == {
        f"{p.name}_{p.number}_assignsubmission_file/assignment.html": (
            root / "feedback" / sample(number) / ASSIGNMENT / "assignment.html"
        ).read_bytes()
        for number, p in people.items()
        if p.files
    }
    assert sum("после апелляции".encode() in page for page in pages.values()) == 1

    course.run("pca-course", "report", ASSIGNMENT)
    page = (root / f"report-{ASSIGNMENT}.html").read_text(encoding="utf-8")

    def named_after(marker):
        section = page.split(marker)[1].split("</details>")[0]
        return [int(number) for number in re.findall(r"sample-(\d+)", section)]

    assert named_after("<code>gap_position</code>") == [2]
    assert named_after("<code>contribution</code>") == [4]
    assert named_after('id="held"') == [9, 10]
    assert named_after('id="late"') == [3, 12]
    assert named_after('id="missing"') == [11]


@pytest.mark.slow
def test_import_and_export_before_any_grading(course):
    people = synthetic_class([b"{}"] * 2, ON_TIME)
    write_download(course.root / "moodle.zip", people)
    sheet = write_worksheet(course.root / "worksheet.csv", people)
    command = "pca-course", "import", ASSIGNMENT, "moodle.zip", "--roster", sheet
    assert "2 new" in course.run(*command, "--timezone", "Europe/Kyiv").stdout

    course.run("nbgrader", "export", "--assignment", ASSIGNMENT, "--student", sample(2))
    [row] = table(course.root / "grades.csv")
    assert (row["student_id"], row["score"], row["status"]) == (sample(2), "", "not graded yet")

    before = sheet.read_bytes()
    refused = course.run("nbgrader", "export", "--student", "nobody", check=False)
    assert refused.returncode
    assert "No student has the id 'nobody'" in refused.stderr
    assert "Traceback" not in refused.stderr

    # In a subfolder the course's config is not read, and stock nbgrader answers.
    elsewhere = CourseFolder(course.root / "downloads")
    elsewhere.root.mkdir()
    sheet = sheet.rename(elsewhere.root / sheet.name)
    elsewhere.run(*FILL, check=False)
    assert sheet.read_bytes() == before
