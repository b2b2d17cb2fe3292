"""A synthetic Moodle download and its grading worksheet."""

import csv
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from babel.dates import format_datetime

from pcalab.text import Language

# The English and Russian headings are Moodle's own. The Ukrainian ones are a translation.
_HEADINGS = {
    "en": "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "uk": "Ідентифікатор,Повне ім'я,Електронна пошта,Статус,Оцінка,Максимальна оцінка,"
    "Оцінку можна змінити,Остання зміна (робота),Остання зміна (оцінка),Коментар",
    "ru": "Идентификатор,Полное имя,Адрес электронной почты,Статус,Оценка,Максимальная оценка,"
    "Оценка может быть изменена,Последнее изменение (ответ),Последнее изменение (оценка),Отзыв",
}
_WORDS = {
    "en": ("Participant ", "Submitted for grading", "No submission", "Yes"),
    "uk": ("Учасник ", "Здано", "Не здано", "Так"),
    "ru": ("Участник", "Отправлено для оценивания", "Нет ответа", "Да"),
}


@dataclass(frozen=True)
class Participant:
    number: int
    name: str
    email: str
    files: Mapping[str, bytes]  # empty for someone who handed in nothing
    handed_in: datetime | None = None  # on the instructor's clock, as Moodle shows it


def synthetic_class(notebooks: Iterable[bytes], handed_in: datetime) -> list[Participant]:
    """A participant for each notebook. They import as sample-0001, sample-0002 and so on."""
    return [
        Participant(
            1000 + n, f"Зразок {n:04}", f"sample-{n:04}@example.org", {"work.ipynb": nb}, handed_in
        )
        for n, nb in enumerate(notebooks, 1)
    ]


def write_download(
    path: Path, participants: Iterable[Participant], joint: Literal["/", "_/", "_"] = "/"
) -> Path:
    """`joint` is "/" for folders, "_/" for those of Moodle before 4.1, and "_" for flat."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for person in participants:
            prefix = f"{person.name.replace('_', ' ')}_{person.number}_assignsubmission_file"
            for name, content in person.files.items():
                archive.writestr(prefix + joint + name, content)
    return path


def write_worksheet(
    path: Path, participants: Iterable[Participant], language: Language = "en", maximum: int = 100
) -> Path:
    word, submitted, absent, yes = _WORDS[language]
    clock, mark = ("h:mm a", ".") if language == "en" else ("HH:mm", ",")
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(_HEADINGS[language].split(","))
        for person in participants:
            when = "-"
            if person.handed_in:
                when = format_datetime(person.handed_in, f"EEEE, d MMMM y, {clock}", None, language)
            who = [f"{word}{person.number}", person.name, person.email]
            status = submitted if person.files else absent
            writer.writerow([*who, status, "", f"{maximum}{mark}00", yes, when, "-", ""])
    return path
