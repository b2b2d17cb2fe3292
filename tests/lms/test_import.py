"""`pca-course import`, on real zips and a real gradebook."""

import io
import json
import unicodedata
import zipfile
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from harness import zipped
from lms_steps import from_moodle, lesson, said
from moodle import Participant, write_worksheet

from pcacourse.course.errors import CourseError
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.lms import archives
from pcacourse.lms.attempts import Change
from pcacourse.lms.importing import import_download

EVENING = datetime(2027, 2, 5, 21, 30)
ONE = Participant(11, "Зразок Перший", "one@example.org", {"a.ipynb": b"one"}, EVENING)
TWIN = Participant(12, "Зразок Перший", "twin@example.org", {"a.ipynb": b"twin"}, EVENING)
TWO = Participant(13, "Зразок Другий", "two@example.org", {"a.ipynb": b"two"}, EVENING)
ABSENT = Participant(14, "Зразок Третій", "absent@example.org", {})
SECOND = json.dumps(lesson("second")).encode()
STRIPPED = json.dumps({"cells": [{"source": c["source"]} for c in lesson("second")["cells"]]})


def from_zip(assignment, files, roster=None):
    path = assignment.course.root.parent / "download.zip"
    path.write_bytes(files if isinstance(files, bytes) else zipped(files))
    return import_download(assignment, path, roster and listed(assignment, roster))


def listed(assignment, text):
    path = assignment.course.root.parent / "roster.csv"
    path.write_text(text, encoding="utf-8")
    return path


def tree(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def work(assignment):
    """Each student's own files."""
    ours = (".lms.json", "timestamp.txt")
    return {
        student: {n: c for n, c in tree(assignment.submitted(student)).items() if n not in ours}
        for student in assignment.students()
    }


def students(assignment):
    with open_gradebook(assignment.course) as gradebook:
        return {s.id: (s.last_name, s.first_name, s.email) for s in gradebook.students}


def stamp(assignment, student):
    path = assignment.submitted(student) / "timestamp.txt"
    return path.read_text() if path.exists() else None


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_with_its_worksheet(first, joint):
    summary = from_moodle(first, [ONE, TWIN, TWO, ABSENT], joint=joint)
    assert work(first) == {name: {"a.ipynb": name.encode()} for name in ("one", "twin", "two")}
    assert students(first)["absent"] == ("Зразок Третій", None, "absent@example.org")
    assert stamp(first, "one") == "2027-02-05 19:30:00.000000 UTC"
    assert summary.remarks == {"Handed in nothing": ["absent"]}
    assert "UTC+02:00" in said(summary)


@pytest.mark.parametrize("worksheet", [True, False])
def test_importing_twice_changes_nothing(first, worksheet):
    unlisted = [replace(p, email="") for p in (ONE, TWIN, TWO, replace(ABSENT, name=ONE.name))]
    from_moodle(first, unlisted, worksheet=worksheet)
    (first.submitted("зразок-другий") / "a.ipynb").write_bytes(b"repaired by the instructor")
    before = tree(first.course.root)
    summary = from_moodle(first, unlisted, worksheet=worksheet)
    assert tree(first.course.root) == before
    assert list(summary.changes) == [Change.UNCHANGED]


def test_ids_hold_across_assignments_although_participant_ids_do_not(first):
    from_moodle(first, [ONE, TWIN, TWO])
    second = first.course.assignment("second")
    from_moodle(second, [replace(ONE, number=12), replace(TWIN, number=11)])
    from_moodle(second, [replace(TWO, number=77, name="Другий Зразок")], worksheet=False)
    assert work(second) == work(first)
    assert len(students(first)) == 3
    assert stamp(second, "one") is None  # no deadline, so no zone to read the time in


def test_namesakes_are_not_guessed_until_the_worksheet_tells_them_apart(first):
    roster = "ПІБ;Email\nЗразок Перший;one@example.org\nЗразок Перший;twin@example.org\n"
    roster = listed(first, roster + "Другий Зразок Зразкович;two@example.org\n")
    summary = from_moodle(first, [ONE, TWO], worksheet=roster)
    assert first.students() == ["two", "зразок-перший-11"]
    assert "Namesakes" in said(summary)

    from_moodle(first, [ONE, TWIN, TWO])
    assert work(first) == {name: {"a.ipynb": name.encode()} for name in ("one", "twin", "two")}
    assert students(first).keys() == {"one", "twin", "two"}


def test_a_namesake_in_another_groups_download_stays_apart(first):
    from_moodle(first, [ONE], worksheet=False)
    from_moodle(first, [TWIN], worksheet=False)
    assert work(first) == {
        "зразок-перший": {"a.ipynb": b"one"},
        "зразок-перший-12": {"a.ipynb": b"twin"},
    }


def test_blind_marking(first):
    from_moodle(first, [replace(p, name="Участник") for p in (ONE, TWO)], worksheet=False)
    assert first.students() == ["participant-11", "participant-13"]
    from_moodle(first, [ONE, TWO])
    assert {s: row[2] for s, row in students(first).items()} == {"one": ONE.email, "two": TWO.email}


def test_another_assignments_worksheet_gives_neither_times_nor_owners(first, tmp_path):
    swapped = [replace(ONE, number=TWO.number), replace(TWO, number=ONE.number)]
    summary = from_moodle(first, [ONE, TWO], worksheet=write_worksheet(tmp_path / "x.csv", swapped))
    assert work(first) == {"one": {"a.ipynb": b"one"}, "two": {"a.ipynb": b"two"}}
    assert stamp(first, "one") is None
    assert "Not this download's worksheet" in said(summary)


def test_a_resubmission_keeps_the_earlier_attempt_and_is_not_undone(first):
    from_moodle(first, [ONE])
    earlier = tree(first.submitted("one"))
    later = replace(ONE, files={"b.ipynb": b"later"}, handed_in=datetime(2027, 2, 7, 9, 0))
    assert from_moodle(first, [later]).changes == {Change.REPLACED: ["one"]}
    assert Change.OLDER in from_moodle(first, [ONE]).ledger.unmatched
    assert work(first) == {"one": {"b.ipynb": b"later"}}
    assert stamp(first, "one") == "2027-02-07 07:00:00.000000 UTC"
    assert tree(first.course.root / "attempts") == {
        f"one/first/1/{name}": content for name, content in earlier.items()
    }


def test_new_files_with_the_old_time_are_imported_and_the_worksheet_is_doubted(first):
    from_moodle(first, [ONE])
    later = replace(ONE, files={"b.ipynb": b"later"}, saved=datetime(2027, 2, 7, 9, 0))
    assert "Download the worksheet again" in said(from_moodle(first, [later]))
    assert work(first) == {"one": {"b.ipynb": b"later"}}


@pytest.mark.parametrize(
    "name",
    ["Sample_1_assignsubmission_file/{}", "sample_4_90{n}_{}", "sample/{}"],
    ids=["moodle", "canvas", "plain"],
)
def test_a_one_file_kit_and_a_picture_beside_it_arrive_whole(first, name):
    kit = json.dumps(lesson("first") | {"metadata": {"data": "A" * 3 * 2**20}}).encode()
    files = {"lesson.ipynb": kit, "мій графік.png": b"\x89PNG"}
    from_zip(first, {name.format(file, n=n): files[file] for n, file in enumerate(files)})
    assert work(first) == {"sample": files}


def test_a_name_that_fits_nobody_on_the_roster_is_never_a_new_student(first):
    roster = (
        "Last Name,First Name,Email Address,PCA\nDate,,,20 Dec 2026\nPoints,,,100\n"
        "Дем'яненко,Мар'яна Зразківна,one@example.org,\nO'Sample,Sam Jo,two@example.org,\n"
        "Date,Sample,three@example.org,\nЗразков,Ярема,four@example.org,\n"
    )
    names = ["Мар_яна_Дем_яненко", "Sam_O_Sample", "зразков_ярема", "Untitled0"]
    summary = from_zip(first, {f"{name}.ipynb": b"" for name in names}, roster)
    assert first.students() == ["four", "one", "two"]
    assert students(first).keys() == {"one", "two", "three", "four"}
    assert list(summary.ledger.unmatched.values()) == [["Untitled0.ipynb"]]


def test_a_time_stays_with_its_work(first):
    from_moodle(first, [ONE], zone=ZoneInfo("Asia/Tokyo"))
    from_moodle(first, [ONE], worksheet=False)
    assert stamp(first, "one") == "2027-02-05 12:30:00.000000 UTC"
    summary = from_moodle(first, [replace(ONE, files={"a.ipynb": b"new"})], worksheet=False)
    assert stamp(first, "one") is None
    assert "Lateness is unknown" in said(summary)


def test_a_students_own_records_do_not_count(first):
    own = {"timestamp.txt": b"2020-01-01 00:00:00 UTC", ".lms.json": b"{}", "Timestamp.TXT.": b""}
    files = own | {"a.zip": zipped(own | {"a.ipynb": b"one"})}
    from_moodle(first, [replace(ONE, files=files)], worksheet=False)
    assert tree(first.submitted("зразок-перший")).keys() == {".lms.json", "a/a.ipynb"}


def test_every_file_is_accounted_for_and_lands_in_its_folder(first):
    inner = {
        "../../../up.ipynb": b"1",
        "/rooted.txt": b"2",
        "C:\\work\\win.ipynb": b"3",
        "same": b"4",
        "same/file": b"5",
        "A.txt": b"6",
        "a.txt": b"7",
        "__MACOSX/._a": b"",
        ".ipynb_checkpoints/a.ipynb": b"",
        "я" * 300 + ".ipynb": b"8",
    }
    prefix = "Sample <b>One_1_assignsubmission_"
    files = {f"{prefix}file/w.zip": zipped(inner), f"{prefix}onlinetext/t.html": b"9", "x.pdf": b""}
    summary = from_zip(first, files)
    [(student, found)] = work(first).items()
    assert (student, students(first)[student][0]) == ("sample-b-one", "Sample b One")
    assert b"".join(sorted(found.values())) == b"123456789"
    assert len({name.casefold() for name in found}) == 9
    assert "Files: 9 imported, 2 ignored, 1 unmatched." in said(summary)


def test_unusable_work_still_gets_its_folder(first, monkeypatch):
    monkeypatch.setattr(archives, "MAX_TOTAL_MB", 1)
    nested = b"deep"
    for _ in range(4):
        nested = zipped({"n.zip": nested})
    uploads = {
        "cut.zip": zipped({"a.ipynb": b"x"})[:-9],
        "large.zip": zipped({"a.ipynb": bytes(2**21)}),
        "huge.ipynb": bytes(2**21),
        "many.zip": zipped(dict.fromkeys(map(str, range(1001)), b"")),
        "nested.zip": nested,
        "packed.rar": b"Rar!",
        "odd.zip": zipped({"a.ipynb": b"x"}, zipfile.ZIP_BZIP2),
        "fine.ipynb": b"fine",
    }
    text = said(from_zip(first, uploads))
    assert first.students() == sorted(name.partition(".")[0] for name in uploads)
    assert work(first)["large"] == {"large.zip": uploads["large.zip"]}
    assert work(first)["huge"] == {}
    for cause in ("damaged zip", "past the limit", "nested more than 3", "only zip", "unusual"):
        assert cause in text


@pytest.mark.parametrize("folder", ["{}", "class/{}", "{}_{}_assignsubmission_file"])
def test_a_folder_of_hidden_files_alone_is_still_a_submission(first, folder):
    one, two, three = (folder.format(name, n) for n, name in enumerate(("one", "two", "three")))
    names = f"{one}/a.ipynb", f"{two}/a.ipynb", f"{three}/.ipynb_checkpoints/a.ipynb"
    summary = from_zip(first, dict.fromkeys((*names, f"__MACOSX/{one}/._a", ".DS_Store"), b""))
    assert work(first) == {"one": {"a.ipynb": b""}, "two": {"a.ipynb": b""}, "three": {}}
    assert "Files: 2 imported, 3 ignored, 0 unmatched." in said(summary)


def test_canvas(first):
    roster = 'Student,ID,SIS User ID,SIS Login ID\n"Sample, One",41,,s1\n"Sample, One",42,,s2\n'
    files = {
        "sampleone_41_901_lesson-1.ipynb": b"1",
        "sampleone_LATE_42_902_2027_01_work.ipynb": b"2",
        "sampletwo_43_link.html": b"3",
        "LATE_anon_aB3x9_904_lesson.ipynb": b"4",
    }
    summary = from_zip(first, files, roster)
    assert work(first) == {
        "s1": {"lesson-1.ipynb": b"1"},
        "s2": {"2027_01_work.ipynb": b"2"},
    }
    assert sum(map(len, summary.ledger.unmatched.values())) == 2
    assert "LATE but gives no time, so no penalty applies (1):\n  s2\n" in said(summary)
    from_zip(first, files)
    assert work(first)["sampletwo"] == {"link.html": b"3"}
    assert work(first)["participant-anon_aB3x9"] == {"lesson.ipynb": b"4"}
    second = first.course.assignment("second")
    from_zip(second, {"sampleone_42_950_lesson.ipynb": b""})
    assert second.students() == ["s2"]


@pytest.mark.parametrize("wrapper", ["", "Group 1/"])
@pytest.mark.parametrize("as_zip", [True, False])
def test_a_plain_folder_or_zip(first, tmp_path, wrapper, as_zip):
    files = {
        "s1/lesson.ipynb": b"1",
        unicodedata.normalize("NFD", "Другий Зразок.ipynb.txt"): b"2",
        "three@example.org.zip": zipped({"lesson.ipynb": b"3"}),
        "s4.pdf": b"4",
        "Guest Five": b"5",
        "lesson (1).ipynb": b"whose?",
        "notes.txt": b"",
    }
    files = {wrapper + name: content for name, content in files.items()}
    roster = "ID,Full name,Email\ns1,,\ns2,Зразок Другий,\ns3,,three@example.org\ns4,,\n"
    if as_zip:
        summary = from_zip(first, files, roster)
    else:
        zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path / "folder")
        summary = import_download(first, tmp_path / "folder", listed(first, roster))
    assert {student: b"".join(found.values()) for student, found in work(first).items()} == {
        "s1": b"1", "s2": b"2", "s3": b"3", "s4": b"4",
    }  # fmt: skip
    unmatched = sorted(name for names in summary.ledger.unmatched.values() for name in names)
    assert unmatched == [wrapper + name for name in ("Guest Five", "lesson (1).ipynb", "notes.txt")]
    assert stamp(first, "s1") is None


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["one/lesson.ipynb", "one/lesson (1).ipynb"], ["one"]),
        (["one/first/lesson.ipynb"], ["one"]),
        (["a_2027_12_x.ipynb", "b_2027_12_x.ipynb"], ["a_2027_12_x", "b_2027_12_x"]),
        (["Sample/a.ipynb", "sample/a.ipynb", "con/a.ipynb"], ["Sample", "con_", "sample-2"]),
    ],
)
def test_plain_names_that_could_mislead(first, names, expected):
    for _ in range(2):
        from_zip(first, dict.fromkeys(names, b""))
        assert first.students() == expected


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])
def test_names_in_a_zip_that_does_not_state_its_encoding(first, encoding):
    raw = "Образец".encode(encoding)
    content = zipped({"#" * len(raw) + ".ipynb": b""}).replace(b"#" * len(raw), raw)
    from_zip(first, content)
    assert first.students() == ["Образец"]


@pytest.mark.parametrize(
    ("files", "roster", "cause"),
    [
        (b"PK\3\4 cut short", None, "Download it again"),
        ({"lesson.ipynb": b""}, "ID\ns1\n", "named for the student"),
        ({f"s{n}.ipynb": SECOND for n in range(3)}, None, "are of second"),
        ({f"s{n}.ipynb": STRIPPED for n in range(3)}, None, "are of second"),
        ({"s1.ipynb": b""}, "ID,Submitted\ns1,05/02/2027 10:00\n", "row 2: '05/02/2027 10:00'"),
    ],
    ids=["cut", "nameless", "other-assignment", "other-without-metadata", "date"],
)
def test_a_refusal_changes_nothing(first, files, roster, cause):
    with pytest.raises(CourseError, match=cause):
        from_zip(first, files, roster)
    assert (first.students(), students(first)) == ([], {})


def test_an_id_is_not_taken_over_by_another_name(first):
    from_zip(first, {"1.ipynb": b"one"}, "ID,Name\n1,Sample One\n")
    with pytest.raises(CourseError, match="Sample One's"):
        from_zip(first, {"1.ipynb": b"two"}, "ID,Name\n1,Зразок Другий\n")
    assert work(first) == {"1": {"1.ipynb": b"one"}}


def test_import_waits_for_other_commands(first):
    with first.course.lock(), pytest.raises(CourseError, match="Another command"):
        from_moodle(first, [ONE])
