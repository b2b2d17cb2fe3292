"""Moodle both ways, on small files in the form of its real ones."""

import csv
import json
import os
import shutil
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from lms_steps import (
    KYIV,
    export,
    from_moodle,
    give_mark,
    record_scores,
    results,
    rows_of,
    said,
    sent,
    skipped_by_moodle,
    with_deadline,
)
from moodle import Participant, write_download, write_worksheet
from openpyxl import Workbook, load_workbook

from pcacourse.course.errors import CourseError
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.lateness import explain_timing
from pcacourse.gradebook.results import Status
from pcacourse.lms.attempts import Change
from pcacourse.lms.importing import import_download
from pcacourse.marking import marks
from pcacourse.marking.rubric import QuestionRubric

DUE = datetime(2027, 2, 5, 23, 59)
DAY = timedelta(days=1)
LANGUAGES = ["en", "uk", "ru"]


def person(number, points=16, days=-1, name=None, **more):
    name, files = name or f"Зразок {number:02}", {"work.ipynb": b"%d" % points}
    usual = Participant(number, name, f"s{number:02}@example.org", files, DUE + days * DAY, due=DUE)
    return replace(usual, **more)


def blind(people):
    return [replace(p, name="", email="") for p in people]


def sheet(assignment, people, language="en", maximum=100):
    return write_worksheet(assignment.course.root.parent / "w.csv", people, language, maximum)


def fill(assignment, people, language="en", **settings):
    return export(assignment, worksheet=sheet(assignment, people, language), **settings)


def graded(assignment, people, **options):
    summary = from_moodle(assignment, people, **options)
    record_scores(assignment)
    return summary


def retyped(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


def kinds(result):
    return [note.kind for note in result.notes]


# Each case with its right grade.
CASES = {
    "apostrophe": (person(1, name="Мар'яна Зразок"), 80),
    "partly solved": (person(2, 4), 20),
    "namesake": (person(3, name="Зразок Тезко"), 80),
    "blank": (person(4, 0, name="Зразок Тезко"), 0),
    "two days begun": (person(5, days=1.5), 64),
    "draft": (person(6, state="draft"), 80),
    "extension": (person(7, days=3.5, extension=DUE + 5 * DAY), 80),
    "nothing": (person(8, files={}, handed_in=None), None),
    "reopened and empty": (person(9, days=14, files={}, state="reopened"), None),
    "second attempt": (person(10, saved=DUE - 3 * DAY), 80),
    "within the grace": (person(11, days=0.005), 80),
    "override": (person(12, days=2.5, due=DUE + 6 * DAY), 80),
    "online text only": (person(14, files={"onlinetext.html": b"A link"}), None),
    "late for the extension": (person(15, days=5.5, extension=DUE + 5 * DAY), 72),
    "extension over override": (person(16, days=3, due=DUE + DAY, extension=DUE + 3 * DAY), 80),
    "earlier override": (person(17, days=-1.5, due=DUE - 2 * DAY), 72),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_student_gets_their_right_grade(first, language):
    people = [someone for someone, _ in CASES.values()]
    summary = graded(first, people, worksheet=language)
    filled = fill(first, people, language)
    grades = sent(filled)
    got = {case: grades.get(f"s{someone.number:02}") for case, (someone, _) in CASES.items()}
    assert got == {case: grade for case, (_, grade) in CASES.items()}
    assert {s: kinds(r) for s, r in results(first).items() if r.notes} == {
        "s06": ["draft"], "s14": ["no_notebook"],
    }  # fmt: skip
    assert summary.remarks["Handed in nothing"] == ["s08", "s09"]
    assert "did not submit (1): s06" in filled.log
    assert "No grade: handed in nothing (2): s08, s09" in filled.log
    assert "may skip it (1): s04" in filled.log
    assert "1. Upload grading worksheet" in filled.log.splitlines()[-1]


def test_a_deadline_comes_from_the_first_source_that_has_one(first):
    both = {"due": DUE + DAY, "extension": DUE + 2 * DAY}
    graded(first, [person(1, **both), person(2, **both), person(3, due=DUE + DAY), person(4)])
    (first.course.root / "extensions.toml").write_text("first.s01 = 2027-02-04T12:00:00+02:00")
    first = with_deadline(first, "2027-02-05T20:00:00+02:00")
    told = [explain_timing(first, result) for result in results(first).values()]
    assert [sentence.partition(", and")[0] for sentence in told] == [
        "The deadline is 2027-02-04 12:00+02:00 (from extensions.toml)",
        "The deadline is 2027-02-07 23:59+02:00 (an extension in Moodle's worksheet)",
        "The deadline is 2027-02-06 23:59+02:00 (an override in Moodle's worksheet)",
        "The deadline is 2027-02-05 20:00+02:00 (the course's)",
    ]
    assert told[3].endswith("time is 2027-02-04 23:59+02:00 (from Moodle's worksheet).")


@pytest.mark.parametrize("days", [-3, 3])
def test_if_moodle_and_the_course_disagree_on_the_deadline_the_later_counts(first, days):
    people = [person(n, days=max(days, 0), due=DUE + days * DAY) for n in (1, 2)]
    assert "not the course's deadline" in said(graded(first, people))
    assert sent(fill(first, people)) == {"s01": 80, "s02": 80}


def test_an_override_is_then_never_stricter_than_the_class_deadline(first):
    people = [person(n, days=0, due=DUE - (1 if n == 3 else 4) * DAY) for n in (1, 2, 3)]
    graded(first, people)
    assert sent(fill(first, people)) == {"s01": 80, "s02": 80, "s03": 80}


def test_a_due_date_is_found_under_another_language_packs_heading(first):
    people = [person(1), person(2, days=2, due=DUE + 3 * DAY)]
    path = retyped(sheet(first, people, "uk"), "Кінцевий термін здачі", "Здати до")
    graded(first, people, worksheet=path)
    assert results(first)["s02"].penalty == 0


def test_a_due_date_that_was_once_stored_as_the_hand_in_time_is_corrected(first):
    from_moodle(first, [person(1, handed_in=DUE, due=None)])
    path = first.submitted("s01") / ".lms.json"
    receipt = json.loads(path.read_text(encoding="utf-8"))
    del receipt["saved"]  # version 1.0 had no such field
    path.write_text(json.dumps(receipt))
    assert from_moodle(first, [person(1)]).changes == {Change.RETIMED: ["s01"]}


def test_a_student_cannot_hand_in_an_extension(first):
    graded(first, [person(1, days=2)])
    forged = '{"extension": "2030-01-01T00:00:00Z", "override": true,'
    retyped(first.submitted("s01") / ".lms.json", "{", forged)
    assert results(first)["s01"].score == 12.8


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Sunday, 7 February 2027, 11:59 PM", "07/02/2027 23:59", "'07/02/2027 23:59'"),
        ("Saturday, 6 February 2027", "Samstag, 6. Februar 2027", "Samstag"),
        ("Status", "Zustand", "Status, which shows extensions, is missing"),
    ],
)
@pytest.mark.parametrize("own", ["extension", "due"])
def test_what_cannot_be_read_is_said_and_costs_nothing(first, own, old, new, cause):
    people = [person(1, days=2, **{own: DUE + DAY}), person(2)]
    path = retyped(sheet(first, people), old, new)
    assert cause in said(graded(first, people, worksheet=path))
    assert cause in results(first)["s01"].staff_note
    filled = export(first, worksheet=path)
    assert sent(filled)["s01"] == 80
    assert cause in filled.log


@pytest.mark.parametrize("state", ["", "reopened"])
def test_withdrawn_work_is_listed_and_gets_no_grade(first, state):
    before = [person(1), person(2)]
    graded(first, before)
    give_mark(first, "s02", 4)
    time = DUE + 9 * DAY if state else None
    after = [person(1), person(2, files={}, handed_in=time, state=state, grade="80.00")]
    filled = fill(first, after)  # the worksheet alone is enough
    assert sent(filled) == {"s01": 80}
    assert "import them (1): s02 (the LMS keeps its 80.00)" in filled.log

    assert "no grade is sent (1):\n  s02" in said(from_moodle(first, after))
    assert (results(first)["s02"].status, kinds(results(first)["s02"])) == (
        Status.MISSING, ["withdrawn"],
    )  # fmt: skip
    assert sent(fill(first, before)) == {"s01": 80}  # and so is the import alone
    assert [row[9] for row in rows_of(export(first, "grades.csv").path)[1:]] == ["16.0", ""]

    graded(first, [person(2, days=10)])  # handed in again, with the mark still there
    assert results(first)["s02"].score == 10


def test_work_that_did_not_come_through_moodle_gets_its_grade(first):
    people = [person(1), person(2, files={}, handed_in=None)]
    from_moodle(first, people)
    first.submitted("s02").mkdir(parents=True)
    (first.submitted("s02") / "mailed.ipynb").write_text("16")
    record_scores(first)
    assert sent(fill(first, people)) == {"s01": 80, "s02": 80}


@pytest.mark.parametrize("imported_before", [False, True])
def test_a_hand_in_between_the_two_downloads_is_graded_after_the_next(
    first, tmp_path, imported_before
):
    old, new = [person(1, 4)], [person(1, 16, days=9)]
    if imported_before:
        graded(first, old)
    summary = graded(first, old, worksheet=sheet(first, new))
    if imported_before:
        assert "newer than the zip's files" in said(summary)
        assert kinds(results(first)["s01"]) == ["stale"]
        assert sent(fill(first, new)) == {}
    assert graded(first, new).changes == {Change.REPLACED: ["s01"]}
    assert Change.OLDER in graded(first, old, worksheet=sheet(first, new)).ledger.unmatched
    assert sent(fill(first, new)) == {"s01": 40}


def test_a_zip_that_was_saved_before_the_hand_in_gives_no_grade(first, tmp_path):
    handed_in = datetime(2026, 3, 1, 12, 5)
    new = [person(1, handed_in=handed_in), person(2, handed_in=handed_in - DAY)]
    download = write_download(tmp_path / "early.zip", [person(1, 4, saved=handed_in - DAY), new[1]])
    os.utime(download, (0, datetime(2026, 3, 1, 12, 0, tzinfo=KYIV).timestamp()))
    assert "Download the submissions again" in said(
        import_download(first, download, sheet(first, new))
    )
    record_scores(first)
    assert sent(fill(first, new)) == {"s02": 80}
    graded(first, new)
    assert sent(fill(first, new)) == {"s01": 80, "s02": 80}


@pytest.mark.parametrize(("seconds", "grades"), [(4, {}), (90, {"s01": 80})])
def test_online_text_shows_whether_the_zip_may_lack_a_hand_in(first, tmp_path, seconds, grades):
    people = [person(1, saved=DUE - 2 * DAY)]
    download = write_download(tmp_path / "dated.zip", people)
    packed = people[0].handed_in + timedelta(seconds=seconds)
    with zipfile.ZipFile(download, "a") as archive:
        name = "Зразок 01_1_assignsubmission_onlinetext/onlinetext.html"
        archive.writestr(zipfile.ZipInfo(name, packed.timetuple()[:6]), "A link")
    import_download(first, download, sheet(first, people))
    record_scores(first)
    assert sent(fill(first, people)) == grades
    graded(first, people)
    assert sent(fill(first, people)) == {"s01": 80}


def test_a_table_has_no_score_for_an_earlier_hand_in(first):
    people = [person(n) for n in (1, 2, 3, 4)]
    graded(first, people)
    people[0] = person(1, days=0, files={"work.pdf": b""})
    graded(first, people)
    people[1] = person(2, 8, days=0)
    newer = sheet(first, [*people[:2], person(3, days=0), people[3]])
    from_moodle(first, people, worksheet=newer)
    table = export(first, "grades.csv")
    assert [(row[7], row[9], row[11]) for row in rows_of(table.path)[1:]] == [
        ("", "", "held"), ("", "", "not graded yet"), ("", "", "not graded yet"),
        ("16.0", "16.0", "graded"),
    ]  # fmt: skip
    listed = [line[-3:] for line in table.log.splitlines() if "is withheld" in line]
    assert listed == ["s01", "s02", "s03"]
    by_task = load_workbook(export(first, "grades.xlsx").path)["first"]
    assert [row[3] for row in by_task.values] == ["test", None, None, None, 16]


def test_the_same_files_at_a_later_time_are_not_locked_out(first):
    graded(first, [person(1), person(2, state="draft")])
    later = [person(n, days=1, saved=DUE - DAY) for n in (1, 2)]
    graded(first, later)
    assert sent(fill(first, later)) == {"s02": 72}  # a draft that is submitted keeps its files
    graded(first, later)
    assert sent(fill(first, later)) == {"s01": 72, "s02": 72}


def test_no_grade_leaves_for_work_that_is_not_current(first):
    people = [person(n, days=1) for n in range(1, 8)]
    graded(first, people)
    people[0] = person(1, days=2, files={"work.pdf": b""})
    graded(first, people)
    people[1] = person(2, 8, days=2)
    from_moodle(first, people)
    people[2] = person(3, days=2)
    people[3] = person(4, days=1, extension=DUE + DAY)
    people[4] = person(5, days=1, extension=DUE + DAY / 2)  # which changes no penalty
    path = retyped(sheet(first, people), "s06@example.org,", "s06@example.org, ")
    rows = path.read_text(encoding="utf-8").splitlines()
    path.write_text("\n".join([*rows[:7], rows[7].replace("Yes", "No")]), encoding="utf-8")
    filled = export(first, worksheet=path)
    assert sent(filled) == {"s05": 72, "s06": 72}
    reasons = {line[-3:]: line for line in filled.log.splitlines() if line.startswith("No grade")}
    for student, step in {
        "s01": "`pca-course status`",
        "s02": "`nbgrader autograde`",
        "s03": "Download the worksheet and then the submissions again",
        "s04": "Import again with this worksheet",
        "s07": "locked or overridden",
    }.items():
        assert step in reasons[student]


def test_late_work_that_was_imported_without_its_worksheet_waits_for_it(first):
    people = [person(1), person(2, days=2)]
    graded(first, people, worksheet=False)
    filled = fill(first, people)
    assert sent(filled) == {"s01": 80}
    assert "a resubmission would go unnoticed" in filled.log


@pytest.mark.parametrize("language", LANGUAGES)
def test_moodle_skips_no_row_and_keeps_the_teachers_comments(first, language):
    first = with_deadline(first, "2026-03-05T23:59:00+02:00")
    past = datetime(2026, 3, 1, 13, 0)
    people = [
        person(1, handed_in=past, due=None),
        person(2, handed_in=past, due=None, graded=past, comment="=See this page."),
        person(3, handed_in=past, due=None, graded=past, grade="48", name="@Зразок"),
    ]
    graded(first, people)
    download = sheet(first, people, language)
    just_now = datetime.now(UTC)  # an earlier upload of feedback or of grades
    assert len(skipped_by_moodle(download, just_now)) == 1  # the rule does bite
    filled = export(first, worksheet=download)
    assert sent(filled) == {"s01": 80, "s02": 80, "s03": 80}
    assert skipped_by_moodle(filled.path, just_now) == []
    before, after = rows_of(download), rows_of(filled.path)
    assert after[0] == before[0][:-1]
    assert after[3][1] == "'@Зразок"
    assert [row[:4] + row[5:8] for row in after[:3]] == [row[:4] + row[5:8] for row in before[:3]]
    assert "Replaces a grade that is in the LMS (1): s03 (48 -> 80" in filled.log


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_worksheet_that_was_saved_again_gives_the_same_grades(first, tmp_path, language):
    people = [CASES[case][0] for case in ("two days begun", "extension", "override", "draft")]
    rows = rows_of(sheet(first, people, language))

    def saved(name, rows, delimiter=",", encoding="utf-8"):
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return tmp_path / name

    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    for path in (
        saved("excel.csv", rows, ";", "cp1251"),
        saved("unicode.txt", rows, "\t", "utf-16"),
        saved("emoji.csv", [rows[0], *([*row[:-1], "😀 主成分"] for row in rows[1:])]),
        saved("titled.csv", [["Оцінки"], [], *([f" {cell} " for cell in row] for row in rows)]),
        tmp_path / "book.xlsx",
    ):
        graded(first, people, worksheet=path)
        filled = export(first, worksheet=path)
        assert sent(filled) == {"s05": 64, "s06": 80, "s07": 80, "s12": 80}, path.name
        assert [row[0] for row in rows_of(filled.path)] == [row[0] for row in rows]


def test_the_decimal_mark_is_one_that_moodle_reads(first):
    people = [person(1, 13)]
    graded(first, people)
    assert rows_of(export(first, worksheet=sheet(first, people, "ru", 12)).path)[1][7] == "7,80"
    resaved = retyped(sheet(first, people, "en", 12), "12.00", '"12,00"')
    assert rows_of(export(first, worksheet=resaved).path)[1][7] == "7.80"


def test_nothing_flagged_or_over_the_maximum_leaves_silently(first):
    people = [person(n) for n in (1, 2, 3, 4)]
    graded(first, people)
    give_mark(first, "s01", 5)  # of 4
    give_mark(first, "s02", 4, extra=2)
    give_mark(first, "s03", 3)
    careful = fill(first, people, unmarked=False)
    assert sent(careful) == {"s02": 100, "s03": 95}
    assert "unmarked=True (2): s01, s04" in careful.log
    assert "Moodle skips a higher grade (1): s02" in careful.log
    hasty, table = fill(first, people), export(first, "grades.csv")
    assert sent(hasty)["s01"] == 100
    assert [row[9] for row in rows_of(table.path)[1:]] == ["20.0", "22.0", "19.0", "16.0"]
    for log in (hasty.log, table.log):
        assert "a manual mark is still awaited (2): s01, s04" in log


@pytest.mark.parametrize("known_before", [False, True])
def test_everything_moves_when_identities_are_revealed(first, known_before):
    root = first.course.root
    people = [person(1, 8, days=-2), person(2, days=2), person(3, files={}, handed_in=None)]
    if known_before:
        others = [replace(p, number=p.number + 50) for p in people]
        from_moodle(first.course.assignment("second"), others)
    graded(first, blind(people))
    people[0] = person(1)
    graded(first, blind(people))
    with open_gradebook(first.course) as gradebook:
        marks.TICKS.create(gradebook.engine, checkfirst=True)
        [essay] = marks.read_questions(gradebook, "first")
        [row] = [r for r in marks.read_rows(gradebook, essay) if r.student == "participant-1"]
        mark = marks.marked(marks.Choice(score=3, remark="Nearly."), "en", essay, QuestionRubric())
        marks.write(gradebook, [(row, mark)])
    extension = "# participant-2 was ill\n[first]\n{} = 2027-02-09T23:59:00+02:00\n"
    (root / "extensions.toml").write_text(extension.format("participant-2"))
    filled = export(first, worksheet=sheet(first, blind(people), maximum=12))
    assert sent(filled) == {"Participant 1": 11.4, "Participant 2": 9.6}

    from_moodle(first, people)
    assert {s: (r.score, r.notes) for s, r in results(first).items()} == {
        "s01": (19, []), "s02": (16, []), "s03": (None, []),
    }  # fmt: skip
    with open_gradebook(first.course) as gradebook:
        assert {r.student: r.stored for r in marks.read_rows(gradebook, essay)}["s01"] == mark
    assert (root / "attempts/s01/first/1/work.ipynb").read_bytes() == b"8"
    assert (root / "extensions.toml").read_text() == extension.format('"s02"')
    assert not list(root.glob("*/participant*"))


def test_someone_who_is_not_in_the_worksheet_is_unmatched(first, tmp_path):
    download = write_download(tmp_path / "all.zip", [person(1), person(2, name="Зразок 01")])
    summary = import_download(first, download, sheet(first, [person(1)]), KYIV)
    assert list(results(first)) == ["s01"]
    assert "UNMATCHED, not imported: fits nobody on the roster" in said(summary)


def test_a_worksheet_is_filled_only_for_its_own_assignment_and_only_in_points(first):
    graded(first, [person(1)])
    with pytest.raises(CourseError, match="not the worksheet of first"):
        fill(first, [person(51)])
    with pytest.raises(CourseError, match="in points, not on a scale"):
        export(first, worksheet=retyped(sheet(first, [person(1)]), "Maximum grade", "Scale"))


def test_no_export_writes_over_its_input(first, tmp_path):
    graded(first, [person(1)])
    inputs = {path: path.read_bytes() for path in (tmp_path / "sheet.csv", tmp_path / "moodle.zip")}
    for to, worksheet, cause in [
        ("sheet.csv", "", "Use --GradeExport.worksheet=.*sheet.csv --to filled.csv"),
        ("bare/../sheet.csv", tmp_path / "sheet.csv", "a CSV file of its own"),
        ("moodle.zip", "", "holds more than feedback"),
    ]:
        with pytest.raises(CourseError, match=cause):
            export(first, to, worksheet)
    assert {path: path.read_bytes() for path in inputs} == inputs


def test_one_broken_assignment_does_not_stop_the_table(first):
    graded(first, [person(1)])
    source = first.course.assignment("second").source
    shutil.copy(source / "lesson.ipynb", source / "lesson-Copy1.ipynb")
    table = export(first, "grades.csv", assignment=[])
    assert [row[0] for row in rows_of(table.path)[1:]] == ["first"]
    assert "lesson-Copy1.ipynb" in table.log


def test_feedback_goes_only_to_current_work(first, monkeypatch):
    monkeypatch.setattr("pcacourse.lms.feedback_zip.write_feedback", lambda _: None)
    graded(first, [person(1), person(2), person(3)])
    for student in first.students():
        first.feedback(student).mkdir(parents=True)
        (first.feedback(student) / "lesson.html").touch()
    from_moodle(first, [person(1), person(2, 8, days=1), person(3, files={}, handed_in=None)])
    packed = export(first, "feedback.zip")
    with zipfile.ZipFile(packed.path) as archive:
        assert archive.namelist() == ["Зразок 01_1_assignsubmission_file/lesson.html"]
    assert packed.log.count("No feedback: ") == 2
    assert "2. Upload multiple feedback files" in packed.log.splitlines()[-1]
