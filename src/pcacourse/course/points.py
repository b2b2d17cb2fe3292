"""Keep the points that headings and tables show equal to those of the cells.

A heading such as `### Task 2 (4 points)` stands for the cells down to the next heading of its
level. With two numbers, as in `(3 points for code and 2 for the explanation)`, the second is for
written answers. In a table with a column `Points`, a row stands for the sections that it names,
by number (`4–7`) or by a heading's first words; a last row in bold stands for the whole notebook.
A paragraph that begins like `**Question (2 points).**` stands for the one graded cell below it.
"""

import re
from dataclasses import dataclass

from babel import Locale

from pcacourse.course.notebooks import Cell, has_points, is_test, points
from pcalab.text import Language

UNITS = {
    "en": {"one": "point", "other": "points"},
    "uk": {"one": "бал", "few": "бали", "many": "балів", "other": "бала"},
    "ru": {"one": "балл", "few": "балла", "many": "баллов", "other": "балла"},
}
_UNIT = "|".join(sorted({unit for forms in UNITS.values() for unit in forms.values()} | {"баллы"}))
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_AMOUNT = re.compile(rf"({_NUMBER.pattern})(\s(?:{_UNIT})\b)?")
_HEADING = re.compile(r"^(#+) +(.+)|^\*\*([^*\n]+\(\d[^()*\n]*\))[.:]?\*\*", re.MULTILINE)
_LEAD_IN = 7  # the level of a paragraph's bold first words, below that of any heading
_STATED = re.compile(rf"(?<=\(){_NUMBER.pattern}\s(?:{_UNIT})\b[^()\n]*(?=\)\s*$)")
_TABLE = re.compile(r"(?:^\|.*\|[ \t]*(?:\n|\Z)){3,}", re.MULTILINE)


@dataclass(frozen=True)
class _Section:
    cell: Cell
    title: str
    graded: list[Cell]


def correct_points(cells: list[Cell], language: Language) -> list[str]:
    """Rewrite each wrong figure. Returns the problems that cannot be put right so."""
    sections, problems = _sections(cells), []
    for section in sections:
        title = _corrected_heading(section, language)
        section.cell["source"] = section.cell["source"].replace(section.title, title, 1)
    everything = list(filter(has_points, cells))
    for cell in (cell for cell in cells if cell["cell_type"] == "markdown"):
        for table in _TABLE.findall(cell["source"]):
            if corrected := _corrected_table(table, sections, everything, language):
                cell["source"] = cell["source"].replace(table, corrected, 1)
            else:
                problems.append(
                    f"The table of points in the cell {cell['id']} does not add up to the cells' "
                    f"{_total(everything):g} points. Correct it."
                )
    return problems


def _sections(cells: list[Cell]) -> list[_Section]:
    headings = [
        (index, len(level) or _LEAD_IN, title or lead_in)
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "markdown" and not has_points(cell)
        for level, title, lead_in in _HEADING.findall(re.sub(r"(?s)```.*?```", "", cell["source"]))
    ]
    sections = []
    for number, (start, level, title) in enumerate(headings):
        end = next((i for i, other, _ in headings[number + 1 :] if other <= level), len(cells))
        graded = list(filter(has_points, cells[start:end]))
        if level != _LEAD_IN or len(graded) == 1:
            sections.append(_Section(cells[start], title, graded))
    return sections


def _corrected_heading(section: _Section, language: Language) -> str:
    stated = _STATED.search(section.title)
    if not stated or not section.graded:
        return section.title
    whole, tested = _total(section.graded), _total(list(filter(is_test, section.graded)))
    is_split = len(_numbers(stated[0])) == 2 and 0 < tested < whole and ", " not in stated[0]
    right = [tested, whole - tested] if is_split else [whole]
    if _numbers(stated[0])[: len(right)] == right or sum(_numbers(stated[0])) == whole:
        return section.title

    def amount(found: re.Match[str]) -> str:
        number = right.pop(0)
        unit = UNITS[language][Locale(language).plural_form(number if number % 1 else int(number))]
        return _spelt(number, language) + (f"{found[2][0]}{unit}" if found[2] else "")

    return section.title.replace(stated[0], _AMOUNT.sub(amount, stated[0], count=len(right)))


def _corrected_table(
    table: str, sections: list[_Section], everything: list[Cell], language: Language
) -> str | None:
    """None if some rows name no section, and the column's sum is wrong."""
    rows = [line.split("|") for line in table.split("\n")]
    is_points = [re.fullmatch(_UNIT, name.strip("* ").lower()) for name in rows[0]]
    if not any(is_points):
        return table
    column = next(index for index, found in enumerate(is_points) if found)
    body = [row for row in rows[2:] if len(row) == len(rows[0])]
    named = unnamed = 0.0
    for row in body:
        is_total = row is body[-1] and row[1].strip().startswith("**")
        graded = everything if is_total else _cells_named(row[1:3], sections)
        if graded is None:
            unnamed += sum(_numbers(row[column]))
            continue
        named += 0 if is_total else _total(graded)
        if _numbers(row[column]) and sum(_numbers(row[column])) != _total(graded):
            spelt = _spelt(_total(graded), language)
            row[column] = re.sub(r"\d(?:.*\d)?", spelt, row[column])
    # A table that names no section at all may be about something else, such as a grading scale.
    adds_up = not named or not unnamed or named + unnamed == _total(everything)
    return "\n".join("|".join(row) for row in rows) if adds_up else None


def _cells_named(names: list[str], sections: list[_Section]) -> list[Cell] | None:
    first, second = (name.strip("* ") for name in names)
    if span := re.fullmatch(r"(\d+)[–-](\d+)", first) or re.fullmatch(r"(\d+)[–-](\d+)", second):
        starts = [f"{number}. " for number in range(int(span[1]), min(int(span[2]), 99) + 1)]
    else:
        starts = [numbered[0] if (numbered := re.match(r"\d+\. ", first)) else first]
    found = [
        next((s for s in sections if start and s.title.startswith(start)), None) for start in starts
    ]
    return [cell for section in found if section for cell in section.graded] if any(found) else None


def _total(cells: list[Cell]) -> float:
    return round(sum(map(points, cells)), 6)


def _numbers(text: str) -> list[float]:
    return [float(number.replace(",", ".")) for number in _NUMBER.findall(text)]


def _spelt(number: float, language: Language) -> str:
    return f"{number:g}".replace(".", "." if language == "en" else ",")
