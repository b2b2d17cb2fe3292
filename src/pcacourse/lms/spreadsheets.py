"""Find the table of students in a CSV or .xlsx file by its headings, and write CSV."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from pcacourse.course.errors import CourseError
from pcacourse.lms.names import tidy, words

MAX_MEGABYTES = 20
MAX_ROWS = 20_000
MAX_COLUMNS = 500
HEADING_ROWS = 30  # how far down the headings may stand

_MODIFIED = r"(last modified|(останн|востаннє|последн)\w* (змін|редаг|модиф|измен)\w+)"
_STUDENT = r"( (of )?(student|студента|здобувача))?"
# Each meaning with its whole headings, in lower case and without apostrophes or punctuation.
_HEADINGS = {
    "login": r"user ?name|login( id)?|лог[іи]н|імя (користувача|входу)|имя пользователя",
    "id": r"(student ?)?id( number)?|student number|(id|код) студента|[іи]ндив[іи]дуальн\w+ номер"
    r"|(номер )?(залікової|зачетной) книжки",
    "identifier": r"identifier|[іи]дентиф[іи]катор",
    "sis id": r"sis user id",
    "sis login": r"sis login id",
    "email": r"(\w+ )?(e ?mail|пошт[аи]|почт[аы])( address)?|адреса? \w+ (пошти|почты)"
    r"|електронна адреса|электронный адрес",
    "full": r"(full ?name|student( ?name)?|студент|здобувач|п ?і ?[бп]|ф ?и ?о|повне імя"
    rf"|повна назва|полное имя|фамилия (и )?имя.*|прізвище (та |і )?імя.*|імя (та |і )?прізвище"
    rf"|имя (и )?фамилия){_STUDENT}",
    "last": rf"(last ?name|surname|family name|прізвище|фамилия){_STUDENT}",
    "first": rf"((first ?|given )?name|імя|имя){_STUDENT}",
    "middle": r"middle ?name|patronymic|по батькові|отчество",
    "grade": r"grade|оц[еі]нка",
    "maximum": r"maximum grade|максимальн\w+ (оц[еі]нка|балл?)",
    "time": rf"{_MODIFIED} (?!grade|оц[еі]н)\w+( \w+)?|submitted( at)?|час здачі|время сдачи",
    "graded": rf"{_MODIFIED} (grade|оц[еі]н\w+)",
    "comments": r"feedback comments|відгук коментарем|отзыв в виде комментария",
    "status": r"status|статус|стан|состояние",
    "due": r"due date|(кінцевий )?термін (здачі|виконання)|(последний )?срок сдачи",
    "changeable": r"grade can be changed|оц[еі]нк\w мож\w+ (\w+ )?(змін|измен)\w+",
}


class NoTable(CourseError):
    """The file has no headings that are known."""


@dataclass(frozen=True)
class Table:
    path: Path
    headings: list[str]
    columns: dict[str, list[int]]  # by meaning
    rows: dict[int, list[str]]  # by their number in the file, with cells as they were written

    def column(self, meaning: str) -> int:
        """The one column with this meaning. Others may repeat, as long as they are never read."""
        index, *others = self.columns[meaning]
        if others:
            raise CourseError(
                f"{self.path} has two columns that mean the same: {self.headings[index]!r} and "
                f"{self.headings[others[0]]!r}. Delete or rename the one that should not count."
            )
        return index

    def cell(self, row: int, meaning: str) -> str:
        return tidy(self.rows[row][self.column(meaning)]) if meaning in self.columns else ""


def read_tables(path: Path) -> list[Table]:
    """The table of a CSV file, or of each sheet of a workbook that has one."""
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise _too_large(path)
    if zipfile.is_zipfile(path):
        tables = [_table(path, sheet) for sheet in _sheets(path)]
    else:
        text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1251"]).unicode_markup
        readings = [_table(path, _split(path, text or "", delimiter)) for delimiter in ",;\t|"]
        tables = [max(readings, key=lambda table: len(table.columns))]
    if known := [table for table in tables if table.columns]:
        return known
    raise NoTable(
        f"{path} has no row of headings that can be recognised. A roster is CSV or .xlsx, with a "
        "column such as Full name, Last name, ID or Email (ПІБ, Прізвище; ФИО, Фамилия)."
    )


def _split(path: Path, text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise CourseError(f"{path} cannot be read as CSV ({error}). Save it as .xlsx.") from None


def _sheets(path: Path) -> list[list[list[str]]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > 5 * MAX_MEGABYTES * 2**20:
                raise _too_large(path)
        book = load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs record a wrong size
        return [
            [["" if v is None else str(v) for v in row[:MAX_COLUMNS]] for row in sheet.values]
            for sheet in sheets
        ]
    except (KeyError, ValueError, SyntaxError, OSError, zipfile.BadZipFile):
        raise NoTable(f"{path} is not an Excel workbook. Save it as .xlsx or CSV.") from None


def _table(path: Path, rows: list[list[str]]) -> Table:
    if not rows:
        return Table(path, [], {}, {})
    top = max(range(min(len(rows), HEADING_ROWS)), key=lambda n: len(_columns(rows[n])))
    headings = rows[top]
    body = {
        number: row + [""] * (len(headings) - len(row))
        for number, row in enumerate(rows[top + 1 :], top + 2)
        if any(cell.strip() for cell in row) and row != headings
    }
    if len(body) > MAX_ROWS:
        raise _too_large(path)
    return Table(path, headings, _columns(headings), body)


def _columns(headings: list[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for index, heading in enumerate(headings[:MAX_COLUMNS]):
        # A delimiter inside a cell shows that the row was split at the wrong one.
        plain = "" if re.search(r"[;\t|]|,\S", heading.strip()) else " ".join(words(heading[:100]))
        for meaning, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, plain):
                columns.setdefault(meaning, []).append(index)
                break
    return columns


def csv_bytes(rows: Iterable[Iterable[object]], encoding: str = "utf-8-sig") -> bytes:
    """By default with the byte order mark, which Excel needs to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding)


def inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula gains a leading apostrophe."""
    formula = isinstance(value, str) and re.match(r"\s*[=+@-].", value, re.DOTALL)
    return f"'{value}" if formula else value


def _too_large(path: Path) -> CourseError:
    return CourseError(
        f"{path} is too large for a roster: the limits are {MAX_MEGABYTES} MB and "
        f"{MAX_ROWS} rows. Keep only this class in it."
    )
