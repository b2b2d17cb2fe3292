"""Rosters, worksheets, names and dates, as people and programs really save them."""

import re
import unicodedata
from datetime import datetime

import pytest
from babel.dates import format_datetime
from hypothesis import given
from hypothesis import strategies as st
from moodle import Participant, write_worksheet
from openpyxl import Workbook

from pcacourse.course.errors import CourseError
from pcacourse.lms.dates import parse_time
from pcacourse.lms.names import harmless, safe_file_name, safe_id
from pcacourse.lms.roster import read_roster

CLEAN = "ID,Прізвище,Ім'я,Email\n007,Зразок,Перший,one@example.org\n8,Зразок,П'ятий,\n"
EXPECTED = [("007", "Зразок", "Перший", "one@example.org"), ("8", "Зразок", "П’ятий", "")]


def roster(tmp_path, content):
    path = tmp_path / "roster.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_roster(path)


def fields(people):
    return [(p.id, p.last_name, p.first_name, p.email) for p in people]


SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "excel": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1251"),
    "unicode-text": CLEAN.replace(",", "\t").encode("utf-16"),
    "title-and-total": "Список групи, осінь\n\n" + CLEAN + ",,,\nУсього: 2\n",
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "padded": CLEAN.replace(",", " ,\u00a0").replace("one@", "ONE@"),
    "english": CLEAN.replace("ID,Прізвище,Ім'я,Email", "student_id,last_name,first_name,E-mail"),
    "russian": CLEAN.replace("ID,Прізвище,Ім'я,Email", "Логин,Фамилия,Имя,Электронная почта"),
    "repeated": CLEAN + CLEAN,
    "moodle": CLEAN.replace("ID,", "Ім’я входу,"),
    "emoji": CLEAN.replace("Email", "Email,Text").replace(".org", ".org,😀 主成分分析 ±§"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, form):
    assert fields(roster(tmp_path, SAVED[form])) == EXPECTED


def test_a_workbook_may_have_a_cover_and_a_sheet_for_each_group(tmp_path):
    book = Workbook()
    book.active.append(["Осінній семестр"])
    for row in (["007", "Зразок", "Перший", "one@example.org"], [8, "Зразок", "П'ятий"]):
        sheet = book.create_sheet()
        for line in (["Група"], [], ["№", "ID", "Прізвище", "Імʼя", "Пошта"], [1, *row]):
            sheet.append(line)
    book.save(tmp_path / "roster.xlsx")
    assert fields(read_roster(tmp_path / "roster.xlsx")) == EXPECTED


def test_the_gradebook_of_canvas_gives_its_user_ids(tmp_path):
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
        '"Sample, One",41.0,900,s1,A\n"Student, Test",99,,abc,A\n'
    )
    [person] = roster(tmp_path, text)
    assert (person.id, person.key, person.first_name) == ("s1", "canvas:41", "One")


@pytest.mark.parametrize("language", ["en", "uk", "ru"])
def test_a_worksheet_gives_participants_and_times(tmp_path, language):
    moment = datetime(2027, 5, 2, 0, 5)
    people = [
        Participant(17, "Зразок Перший", "one@example.org", {"a": b""}, moment),
        Participant(18, "Зразок Другий", "two@example.org", {}),
    ]
    rows = read_roster(write_worksheet(tmp_path / "sheet.csv", people, language))
    assert [(r.key, r.name, r.email, r.handed_in()) for r in rows] == [
        ("moodle:17", "Зразок Перший", "one@example.org", moment),
        ("moodle:18", "Зразок Другий", "two@example.org", None),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no row of headings"),
        ("Зразок Перший\nЗразок Другий\n", "no row of headings"),
        ("ПІБ\n\n", "lists nobody"),
        ("ПІБ\nЗразок Перший\nЗразок Перший\n", "row 3 has the same name as row 2"),
        ("ID,Name\n1,Sample One\n1,Sample Two\n", "row 3 has the same id as row 2"),
        ("ID;Name\n1,23457E+11;Sample One\n", "Excel has rounded"),
        ("Name,Email\nSample, One,one@example.org\n", "not one e-mail address"),
        ('Name,Email\n"Sample One,a@example.org\nSample Two,b@example.org\n', "quotation mark"),
        ("Name,Email,Пошта\nSample,a@example.org,\n", "same: 'Email' and 'Пошта'"),
        ("Name,Email\n?????? ??????,a@example.org\n", "lost its letters"),
        ("Name\n" + "Sample\n" * 20_001, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_roster_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(CourseError, match=cause):
        roster(tmp_path, content)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["en", "uk", "ru"]),
    st.sampled_from(
        [
            "EEEE, d MMMM y, h:mm a",
            "EEEE, d LLLL y, HH:mm",
            "EEEE d MMMM y HH:mm a",
            "EEEE, MMMM d, y, hh:mm a",
            "d MMM y, HH:mm",
            "dd.MM.y H:mm",
            "y/MM/dd HH:mm",
            "y-MM-dd HH:mm:00",
        ]
    ),
)
def test_localised_times_are_read_back(moment, language, pattern):
    moment = moment.replace(second=0, microsecond=0)
    assert parse_time(format_datetime(moment, pattern, locale=language)) == moment


@pytest.mark.parametrize(
    "text", ["05/02/2027 23:59", "2027-02-05", "5 Foo 2027, 10:00", "31.02.2027 10:00", "46423.9"]
)
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(ValueError, match=r"."):
        parse_time(text)


@given(st.text() | st.text("<>&\"'`\\/.*?[]: -\n\0aяCON"))
def test_any_text_becomes_harmless(text):
    assert not re.search("[<>&\"'`\\\\\n\0]", harmless(text))
    assert re.fullmatch(r"(\w[\w.-]*)?", safe_id(text))
    assert safe_id(safe_id(text)) == safe_id(text)
    assert re.fullmatch(r'[^.<>:"|?*\0][^<>:"|?*\0]*', safe_file_name(text))
