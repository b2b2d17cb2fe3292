"""A synthetic Moodle download, and its grading worksheet in the words of Moodle 5.0."""

import csv
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from babel.dates import format_datetime

from pcalab.text import Language

# The three columns after Status are there only if somebody has an override.
_HEADINGS = {
    "en": "Identifier,Full name,Email address,Status,Allow submissions from,Due date,Cut-off date,"
    "Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),"
    "Feedback comments",
    "uk": "Ідентифікатор,Повна назва,Електронна пошта,Статус,Відповіді приймаються з,"
    "Кінцевий термін здачі,Термін неприйняття здачі,Grade,Максимальна оцінка,"
    "Оцінка може бути змінена,Востаннє змінювалося (здача),Востаннє змінювалося (оцінка),"
    "Відгук - коментарем",
    "ru": "Идентификатор,Полное имя,Адрес электронной почты,Статус,"
    "Разрешить выполнение задания с,Последний срок сдачи,Запретить отправку с,Grade,"
    "Максимальная оценка,Оценка может быть изменена,Последнее изменение (ответ),"
    "Последнее изменение (оценка),Отзыв в виде комментария",
}
_WORDS = {
    "participant": ("Participant ", "Учасник", "Участник"),
    "submitted": ("Submitted for grading", "Здано на оцінення", "Отправлено для оценивания"),
    "draft": ("Draft (not submitted)", "Чорновик (не здано)", "Черновик (не представлен)"),
    "reopened": ("Reopened", "Дозволено перездати", "Возобновлено"),
    "none": ("No submission", "Не здано", "Нет ответа на задание"),
    "extension": ("Extension granted until", "Продовжено до", "Продлено до"),
    "yes": ("Yes", "Так", "Да"),
}


@dataclass(frozen=True)
class Participant:
    """Times are on the instructor's clock, as Moodle shows them."""

    number: int
    name: str  # empty under blind marking
    email: str
    files: Mapping[str, bytes]  # empty for someone who handed in nothing
    handed_in: datetime | None = None
    state: str = ""  # "draft" or "reopened"; by default, whether there are files
    extension: datetime | None = None
    due: datetime | None = None
    saved: datetime | None = None  # the files' date, if it is not the hand-in time
    grade: str = ""
    graded: datetime | None = None
    comment: str = ""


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
    with zipfile.ZipFile(path, "w") as archive:
        for person in participants:
            name = person.name.replace("_", " ").replace("'", "") or "Participant"
            saved = person.saved or person.handed_in or datetime(2027, 1, 1)
            for file, content in person.files.items():
                entry = f"{name}_{person.number}_assignsubmission_file{joint}{file}"
                info = zipfile.ZipInfo(entry, saved.timetuple()[:6])
                archive.writestr(info, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return path


def write_worksheet(
    path: Path, participants: Iterable[Participant], language: Language = "en", maximum: int = 100
) -> Path:
    people = list(participants)
    words = {key: forms[("en", "uk", "ru").index(language)] for key, forms in _WORDS.items()}
    rows = [_HEADINGS[language].split(",")]
    for person in people:
        status = words[person.state or ("submitted" if person.files else "none")]
        if person.extension:
            status += f" - {words['extension']}: {_time(person.extension, language)}"
        rows.append([
            f"{words['participant']}{person.number}", person.name, person.email, f"{status} -  - ",
            "", _time(person.due, language), "",
            person.grade, f"{maximum}{'.' if language == 'en' else ','}00", words["yes"],
            _time(person.handed_in, language) or "-", _time(person.graded, language) or "-",
            person.comment,
        ])  # fmt: skip
    hidden = [] if any(person.name for person in people) else [1, 2]
    hidden += [] if any(person.due for person in people) else [4, 5, 6]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        shown = ([cell for n, cell in enumerate(row) if n not in hidden] for row in rows)
        csv.writer(file, lineterminator="\n").writerows(shown)
    return path


def _time(moment: datetime | None, language: Language) -> str:
    if moment is None:
        return ""
    if language == "uk":  # English names, and "PM" after a 24-hour time
        return format_datetime(moment, "EEEE d MMMM y HH:mm a", locale="en")
    clock = "h:mm a" if language == "en" else "HH:mm"
    return format_datetime(moment, f"EEEE, d MMMM y, {clock}", locale=language)
