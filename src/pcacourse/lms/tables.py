"""Find the table of students in a CSV or .xlsx file, by its headings."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from pcacourse.course.errors import CourseError
from pcacourse.lms.names import tidy, words

MAX_MEGABYTES = 20
MAX_ROWS = 20_000
MAX_COLUMNS = 500
HEADING_ROWS = 30  # how far down the headings may stand

_STUDENT = r"( (of )?(student|студента|здобувача))?"
# What a column holds, by its heading: lower case, with no apostrophes or punctuation.
_HEADINGS = {
    "login": r"user ?name|(sis )?login( id)?|лог[іи]н|імя користувача|имя пользователя",
    "id": r"(student ?)?id( number)?|student number|(id|код) студента|[іи]ндив[іи]дуальн\w+ номер"
    r"|(номер )?(залікової|зачетной) книжки",
    "identifier": r"identifier|[іи]дентиф[іи]катор",
    "sis": r"sis user id",
    "email": r"(\w+ )?(e ?mail|пошт[аи]|почт[аы])( address)?|адреса? \w+ (пошти|почты)"
    r"|електронна адреса|электронный адрес",
    "full": r"(full ?name|student( ?name)?|студент|здобувач|п ?і ?[бп]|ф ?и ?о|повне імя|полное имя"
    rf"|фамилия (и )?имя.*|прізвище (та |і )?імя.*|імя (та |і )?прізвище"
    rf"|имя (и )?фамилия){_STUDENT}",
    "last": rf"(last ?name|surname|family name|прізвище|фамилия){_STUDENT}",
    "first": rf"((first ?|given )?name|імя|имя){_STUDENT}",
    "middle": r"middle ?name|patronymic|по батькові|отчество",
    "grade": r"grade|оц[еі]нка",
    "maximum": r"maximum grade|максимальн\w+ (оц[еі]нка|балл?)",
    "time": r"(last modified|(останн|востаннє|последн)\w* \w+) (?!grade|оц[еі]н).+"
    r"|submitted( at)?|час здачі|время сдачи",
}


class NoTable(CourseError):
    """The file has no headings that are known."""


@dataclass(frozen=True)
class Table:
    path: Path
    headings: list[str]
    columns: dict[str, int]  # by what they hold
    rows: dict[int, list[str]]  # by their number in the file, with cells as they were written

    def cell(self, row: int, column: str) -> str:
        return tidy(self.rows[row][self.columns[column]]) if column in self.columns else ""


def read_tables(path: Path) -> list[Table]:
    """The table of a CSV file, or of each sheet of a workbook that has one."""
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise _too_large(path)
    if zipfile.is_zipfile(path):
        tables = [_table(path, sheet) for sheet in _sheets(path)]
    else:
        text = _text(path)
        readings = [_table(path, _split(path, text, delimiter)) for delimiter in ",;\t|"]
        tables = [max(readings, key=lambda table: len(table.columns))]
    if known := [table for table in tables if table.columns]:
        return known
    raise NoTable(
        f"{path} has no row of headings that I know. A roster is a CSV or .xlsx file with a column "
        "such as Full name, Last name, ID or Email (ПІБ, Прізвище; ФИО, Фамилия)."
    )


def _text(path: Path) -> str:
    encodings = ["utf_8", "utf_16", "cp1251"]
    found = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=1).best()
    return str(found or "")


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


def _columns(headings: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings[:MAX_COLUMNS]):
        # A row split at the wrong delimiter must not pass for one heading.
        plain = "" if re.search(r"[;\t|]|,\S", heading.strip()) else " ".join(words(heading[:100]))
        for meaning, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, plain):
                columns.setdefault(meaning, index)
                break
    return columns


def _too_large(path: Path) -> CourseError:
    return CourseError(
        f"{path} is too large for a roster: the limits are {MAX_MEGABYTES} MB and "
        f"{MAX_ROWS} rows. Keep only this class in it."
    )
