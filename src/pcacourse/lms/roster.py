"""Who is in the class, from a roster, Canvas's gradebook export or Moodle's grading worksheet."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.lms.dates import parse_time
from pcacourse.lms.names import harmless, safe_id, tidy, words
from pcacourse.lms.spreadsheets import Table, read_tables

# What Moodle calls a student in the worksheet's identifiers, and everywhere under blind marking.
PARTICIPANT = re.compile(r"participant|учасник|участник", re.IGNORECASE)
# Totals under a list, and the rows that Canvas and Google Classroom put above their students.
_SUMMARY_ROW = re.compile(
    r"(total|[ву]сього|разом|всего|итого)(\W.*)?|points( possible)?|date|class average"
    r"|дата|бали|баллы|середн\w+ (бал|оцінка).*|средн\w+ (балл|оценка).*",
    re.IGNORECASE,
)
_TEST_STUDENT = {"student, test", "test student"}  # Canvas adds one to every course
ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_BLANK = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"}


@dataclass(frozen=True)
class Person:
    """What one row, or one name in a download, says of a student. Empty means not known."""

    last_name: str = ""  # the whole name, where it did not come in parts
    first_name: str = ""
    id: str = ""
    email: str = ""
    key: str = ""  # as in a receipt
    time: str = ""  # of handing in, as written
    status: str = ""  # in Moodle's worksheet
    due: str = ""  # likewise
    row: int = 0
    place: str = ""  # for messages

    @property
    def name(self) -> str:
        return f"{self.last_name} {self.first_name}".strip()

    @property
    def system(self) -> str:
        return self.key.partition(":")[0]

    @property
    def number(self) -> str:
        """Moodle's participant id or Canvas's user id."""
        return "" if self.system == "plain" else self.key.partition(":")[2]

    def handed_in(self) -> datetime | None:
        try:
            return parse_time(self.time) if self.time else None
        except ValueError:
            raise CourseError(
                f"{self.place}: {self.time!r} is not a time that can be read in only one way. "
                "Write it as 2027-02-05 23:59."
            ) from None


def read_roster(path: Path) -> list[Person]:
    people = [person for table in read_tables(path) for person in people_in(table)]
    if not people:
        raise CourseError(f"{path} lists nobody under its headings. Check that it is the roster.")
    return _without_repeats(people)


def is_worksheet(table: Table) -> bool:
    identifiers = [_identifier(table, row) for row in table.rows]
    return any(map(PARTICIPANT.match, identifiers)) or (
        {"identifier", "grade", "maximum"} <= table.columns.keys()
    )


def is_canvas_gradebook(table: Table) -> bool:
    return "id" in table.columns and bool({"sis id", "sis login"} & table.columns.keys())


def people_in(table: Table) -> list[Person]:
    worksheet = is_worksheet(table)
    if worksheet:
        table = _with_due_date(table)
    people = [_person(table, row, worksheet) for row in table.rows]
    return [person for person in people if person]


def _with_due_date(table: Table) -> Table:
    """Language packs word "Due date" in many ways, but it is always second after Status."""
    if "due" in table.columns or not {"status", "grade"} <= table.columns.keys():
        return table
    index = table.column("status") + 2
    dated = index + 1 < table.column("grade") and any(
        re.search(r"\d:\d\d", row[index]) for row in table.rows.values()
    )
    return replace(table, columns=table.columns | {"due": [index]}) if dated else table


def _identifier(table: Table, row: int) -> str:
    return tidy(table.rows[row][table.columns.get("identifier", [0])[0]])


def _person(table: Table, row: int, worksheet: bool) -> Person | None:
    def cell(column: str) -> str:
        text = table.cell(row, column)
        return "" if text.casefold() in _BLANK else text

    place, cells = f"{table.path}, row {row}", table.rows[row]
    leading = next(text.strip() for text in cells if text.strip())
    labels = leading, cell("full") or cell("last")
    if any(map(_SUMMARY_ROW.fullmatch, labels)) and "@" not in cell("email"):
        return None
    if any(re.search(r"\n.*[,;\t\n]", cells[n]) for found in table.columns.values() for n in found):
        raise CourseError(f"{place} runs on into the next rows. Close its quotation mark.")

    last, first = cell("last"), f"{cell('first')} {cell('middle')}".strip()
    if cell("full") and not (last and first):
        last, _, first = cell("full").partition(",")
    if not last:
        last, first = first, ""

    if "??" in last + first:
        raise CourseError(
            f"{place}: the name {last!r} lost its letters when the file was saved. "
            "Download the file again, and save it only as CSV UTF-8 or .xlsx."
        )

    login, number, key, status, due = cell("login") or cell("sis login"), cell("id"), "", "", ""
    if worksheet:
        if not (participant := re.fullmatch(r"\D*(\d+)", _identifier(table, row))):
            raise CourseError(f"{place} has lost its identifier. Download the worksheet again.")
        key, status, due = f"moodle:{int(participant[1])}", cell("status"), cell("due")
    elif is_canvas_gradebook(table) and number:  # its ID column is Canvas's own user id
        if {f"{last}, {first.strip()}".casefold(), last.casefold()} & _TEST_STUDENT:
            return None
        key, number = f"canvas:{number.removesuffix('.0')}", cell("sis id")
    else:
        number = number or cell("identifier")
    given, email = login or number, harmless(cell("email")).lower()
    if not email and ADDRESS.fullmatch(login):
        given, email = "", harmless(login).lower()
    if re.fullmatch(r"\d[.,]\d+E\+\d+", given, re.IGNORECASE):
        raise CourseError(f"{place}: Excel has rounded the id {given}. Format the column as text.")
    if email and not ADDRESS.fullmatch(email):
        raise CourseError(f"{place}: {cell('email')!r} is not one e-mail address. Correct it.")
    if not (words(last) or safe_id(given) or email or key):
        return None
    names = harmless(last), harmless(first)
    return Person(*names, safe_id(given), email, key, cell("time"), status, due, row, place)


def _without_repeats(people: list[Person]) -> list[Person]:
    """Drop a row that repeats another. Refuse two people who cannot be told apart."""
    seen: dict[tuple[str, str], Person] = {}
    kept = []
    for person in people:
        marks = {"id": person.id.casefold(), "e-mail address": person.email, "LMS id": person.key}
        told = [mark for mark in marks.items() if mark[1]] or [("name", person.name.casefold())]
        for mark in told:
            other = seen.setdefault(mark, person)
            if other is person:
                continue
            same = (other.name, other.id, other.email, other.key)
            if mark[0] != "name" and same == (person.name, person.id, person.email, person.key):
                break
            raise CourseError(
                f"{person.place} has the same {mark[0]} as row {other.row}: {mark[1]}. "
                "Give each student an id or an e-mail address of their own, or delete the repeat."
            )
        else:
            kept.append(person)
    return kept
