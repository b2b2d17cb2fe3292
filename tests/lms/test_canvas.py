"""Canvas both ways, on files in the form that its source code writes and reads."""

import re
import zipfile

import pytest
from harness import zipped
from lms_steps import export, give_mark, record_scores, results, rows_of

from pcacourse.course.errors import CourseError
from pcacourse.lms.importing import import_download

FILES = {
    "зразокмаряна_41_900_plot.png": b"",
    "зразокмаряна_41_901_lesson.ipynb": b"16",
    "тезкоіван_42_902_lesson-1.ipynb": b"4",
    "тезкоіван_LATE_43_903_2_my_work.ipynb": b"8",
    "зразокпятий_45_905_lesson.pdf": b"",
}
GRADEBOOK = """Student,ID,SIS Login ID,Section,Quiz (6),PCA (7),Current Score (2027)
,,,,,Manual Posting,
    Points Possible,,,,5.00,50.00,(read only)
"Зразок, Мар'яна",41,s1{domain},A,4.00,,80
"Тезко, Іван",42,s2{domain},A,,1.00,
"Тезко, Іван",43,s3{domain},A,,,
"Зразок, Четвертий",44,s4{domain},A,,,
"Зразок, П'ятий",45,s5{domain},A,,30.00,
"Student, Test",99,0f3a9c{domain},A,,,
"""


def imported(assignment, text=None, files=FILES):
    folder = assignment.course.root.parent
    (folder / "canvas.zip").write_bytes(zipped(files))
    (folder / "canvas.csv").write_text(text or "", encoding="utf-8")
    import_download(assignment, folder / "canvas.zip", text and folder / "canvas.csv")
    record_scores(assignment)
    return folder / "canvas.csv"


@pytest.mark.parametrize("domain", ["", "@example.org"])
def test_the_gradebook_goes_back_with_one_column_filled_in(first, domain):
    path = imported(first, GRADEBOOK.format(domain=domain))
    assert list(results(first)) == ["s1", "s2", "s3", "s4", "s5"]
    give_mark(first, "s1", 4, extra=1)
    filled = export(first, worksheet=path, column="pca")
    before, after = rows_of(path), rows_of(filled.path)
    assert [row[5] for row in after[3:]] == ["52.50", "10.00", "20.00", "", "30.00", ""]
    assert [row[:5] + row[6:] for row in after] == [row[:5] + row[6:] for row in before]
    assert after[:3] == before[:3]
    assert "s5 (the LMS keeps its 30.00)" in filled.log
    assert "no penalty applies (1): s3" in filled.log
    assert "Canvas flags this as late" in rows_of(export(first, "grades.csv").path)[3][-1]


def test_the_column_is_never_guessed_among_several(first):
    path = imported(first, GRADEBOOK.format(domain=""))
    with pytest.raises(CourseError, match=r"There are: Quiz \(6\); PCA \(7\)\.$"):
        export(first, worksheet=path)
    assert "'PCA (7)': 3 of 5" in export(first, worksheet=path, column="7").log
    path.write_text(GRADEBOOK.format(domain="").replace("PCA", "First"), encoding="utf-8")
    assert "'First (7)': 3 of 5" in export(first, worksheet=path).log


def test_a_localised_gradebook_with_split_names_and_an_excused_student(first):
    text = (
        "LastName;FirstName;ID;SIS User ID;SIS Login ID;Section;PCA (7)\n"
        "    Points Possible;;;;;;12,00\nТезко;Іван;42;;s2;A;EX\nТезко;Іван;43;;s3;A;\n"
        "Student;Test;99;;0f3a9c;A;\n"
    )
    filled = export(first, worksheet=imported(first, text))
    assert list(results(first)) == ["s2", "s3"]
    assert [row[6] for row in rows_of(filled.path)] == ["PCA (7)", "12,00", "EX", "4.80", ""]
    assert filled.path.read_bytes().startswith(b"LastName,")


def test_namesakes_move_in_every_assignment_once_the_gradebook_names_them(first):
    second = first.course.assignment("second")
    imported(first)
    imported(second)
    assert "тезкоіван-42" in second.students()
    imported(first, GRADEBOOK.format(domain=""))
    assert (results(second)["s2"].score, results(second)["s3"].score) == (4, 8)
    assert not [student for student in results(second) if student.startswith("тезко")]


def test_feedback_is_named_for_the_user_and_their_notebooks_attachment(first, monkeypatch):
    monkeypatch.setattr("pcacourse.lms.feedback_zip.write_feedback", lambda _: None)
    imported(first)
    for student in first.students():
        first.feedback(student).mkdir(parents=True)
        (first.feedback(student) / "lesson.html").touch()
    with zipfile.ZipFile(export(first, "feedback.zip").path) as archive:
        names = archive.namelist()
    # Canvas splits a name at "_", and takes the first two numbers for the user and the attachment.
    ids = {tuple(p for p in name.split("_") if re.fullmatch(r"\d+", p))[:2] for name in names}
    assert ids == {("41", "901"), ("42", "902"), ("43", "903"), ("45", "905")}
