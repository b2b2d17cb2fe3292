"""Who is in the class, from a roster, Canvas's gradebook export or Moodle's grading worksheet."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.lms.dates import parse_time
from pcacourse.lms.names import harmless, safe_id, words
from pcacourse.lms.tables import Table, read_tables

# What Moodle calls a student in the worksheet's identifiers, and everywhere under blind marking.
PARTICIPANT = re.compile(r"participant|учасник|участник", re.IGNORECASE)
# Totals under a list, and the two rows that Canvas adds to its own.
_NOBODY = re.compile(
    r"(total|[ву]сього|разом|всего|итого)(\W.*)?|points possible|student, test|test student",
    re.IGNORECASE,
)
_BLANK = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"}


@dataclass(frozen=True)
class Person:
    """What one row, or one name in a download, says of a student. Empty means not known."""

    last_name: str = ""  # the whole name, where it did not come in parts
    first_name: str = ""
    id: str = ""
    email: str = ""
    key: str = ""  # how the download knows them: "moodle:17", "canvas:42" or "plain:<name>"
    time: str = ""  # of handing in, as written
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
                "Write it as 2027-02-05 23:59, or use the worksheet as Moodle gave it."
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


def people_in(table: Table) -> list[Person]:
    worksheet = is_worksheet(table)
    people = [_person(table, row, worksheet) for row in table.rows]
    return [person for person in people if person]


def _identifier(table: Table, row: int) -> str:
    return table.rows[row][table.columns.get("identifier", 0)].strip()


def _person(table: Table, row: int, worksheet: bool) -> Person | None:
    def cell(column: str) -> str:
        text = table.cell(row, column)
        return "" if text.casefold() in _BLANK else text

    place = f"{table.path}, row {row}"
    if _NOBODY.fullmatch(next(text.strip() for text in table.rows[row] if text.strip())):
        return None
    if any(re.search(r"\n.*[,;\t\n]", table.rows[row][n]) for n in table.columns.values()):
        raise CourseError(f"{place} runs on into the next rows. Close its quotation mark.")

    last, first = cell("last"), f"{cell('first')} {cell('middle')}".strip()
    if cell("full") and not (last and first):
        last, _, first = cell("full").partition(",")
    if not last:
        last, first = first, ""

    given, key = cell("login") or cell("id"), ""
    if worksheet:
        if not (number := re.fullmatch(r"\D*(\d+)", _identifier(table, row))):
            raise CourseError(f"{place} has lost its identifier. Download the worksheet again.")
        key = f"moodle:{int(number[1])}"
    elif "sis" in table.columns and cell("id"):  # Canvas, whose ID column is its own user id
        given, key = cell("login") or cell("sis"), f"canvas:{cell('id')}"
    else:
        given = given or cell("identifier")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", given, re.IGNORECASE):
        raise CourseError(f"{place}: Excel has rounded the id {given}. Format the column as text.")

    email = harmless(cell("email")).lower()
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise CourseError(f"{place}: {cell('email')!r} is not one e-mail address. Correct it.")
    if not (words(last) or safe_id(given) or email or key):
        return None
    return Person(
        harmless(last), harmless(first), safe_id(given), email, key, cell("time"), row, place
    )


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
