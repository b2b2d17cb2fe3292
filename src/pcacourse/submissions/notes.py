"""Everything that the grader says about a submission as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from pcalab.text import Language, Text


@dataclass(frozen=True)
class Note:
    """What was repaired, or what a person should look at, or why work is held."""

    kind: str
    text: Text
    for_student: bool = True


def fill(note: Note, **values: object) -> Note:
    return Note(note.kind, note.text.format(**values), note.for_student)


def listed(names: Iterable[str], most: int = 8) -> str:
    names = [name[:80] for name in dict.fromkeys(names)]
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


def listed_titles(titles: list[Text]) -> Text:
    def quoted(language: Language) -> str:
        return listed(f"«{title[language][:76]}»" for title in titles)

    return Text(listed(title.en for title in titles), quoted("uk"), quoted("ru"))


def _for_all(kind: str, en: str, uk: str, ru: str) -> Note:
    return Note(kind, Text(en, uk, ru))


def for_staff(kind: str, text: str) -> Note:
    return Note(kind, Text(text, text, text), for_student=False)


class Held(Exception):
    """The submission cannot be given a score."""

    def __init__(self, reason: Note, **values: object) -> None:
        self.reason = fill(reason, **values) if values else reason


# Why work is held

NO_NOTEBOOK = _for_all(
    "no_notebook",
    "No notebook was handed in. Files: {files}.",
    "Серед зданих файлів немає зошита. Отримано: {files}.",
    "Среди сданных файлов нет ноутбука. Получено: {files}.",
)
EMPTY = _for_all("unreadable", "{file} is empty.", "Файл {file} порожній.", "Файл {file} пуст.")
CONFLICT = _for_all(
    "unreadable",
    "{file} holds the marks of an unresolved merge conflict.",
    "У файлі {file} лишилися позначки нерозв’язаного конфлікту злиття.",
    "В файле {file} остались метки неразрешённого конфликта слияния.",
)
NOT_UNICODE = _for_all(
    "unreadable",
    "{file} is not in UTF-8, so Jupyter cannot open it.",
    "Файл {file} збережено не в UTF-8, тож Jupyter його не відкриє.",
    "Файл {file} сохранён не в UTF-8, поэтому Jupyter его не откроет.",
)
DAMAGED = _for_all(
    "unreadable",
    "{file} is cut short or is not a notebook.",
    "Файл {file} пошкоджений або не є зошитом.",
    "Файл {file} обрезан или не является ноутбуком.",
)
OTHER_ASSIGNMENT = _for_all(
    "other_assignment",
    "{file} is not this assignment's notebook.",
    "Файл {file} — це зошит з іншого завдання.",
    "Файл {file} — ноутбук другого задания.",
)
TOO_LARGE = _for_all(
    "too_large",
    "The submission is past a limit: {files} files, {total} MB in all, {each} MB and {cells} "
    "cells for a notebook.",
    "Робота завелика. Обмеження: файлів — {files}, разом {total} МБ; "
    "у зошиті — {each} МБ, комірок — {cells}.",
    "Работа слишком велика. Ограничения: число файлов — {files}, общий размер — {total} МБ, "
    "размер ноутбука — {each} МБ, число ячеек в нём — {cells}.",
)
TOO_SLOW = _for_all(
    "too_slow",
    "The notebook as a whole ran for more than {seconds:g} s.",
    "Зошит загалом працював понад {seconds:g} с.",
    "Выполнение всего ноутбука заняло больше {seconds:g} с.",
)
BAD_TIMESTAMP = for_staff(
    "bad_timestamp",
    "timestamp.txt holds {text!r}, not a time such as 2027-02-05 21:59:00 UTC. Correct it.",
)
MISFILED = for_staff(
    "misfiled",
    "Found {names} in the student's folder, outside any assignment's. Move it into {right}.",
)
BAD_FOLDER_NAME = for_staff(
    "misfiled", "The folder's name is not UTF-8, or holds a quote or an angle bracket. Rename it."
)
FAILED = for_staff("failed", "Grading failed ({error}). It will be tried again on the next run.")

# What was repaired

RENAMED = _for_all(
    "renamed", "Graded the file {file}.", "Перевірено файл {file}.", "Проверен файл {file}."
)
SEVERAL = _for_all(
    "several_notebooks",
    "Several notebooks hold different work. Graded {file}, and not {others}.",
    "Здано кілька зошитів із різними розв’язками. Перевірено {file}, а не {others}.",
    "Сдано несколько ноутбуков с разными решениями. Проверен {file}, а не {others}.",
)
NOTEBOOK_MISSING = _for_all(
    "notebook_missing",
    "{file} was not handed in, and scores 0.",
    "Зошит {file} не здано, тож балів за нього немає.",
    "Ноутбук {file} не сдан, поэтому баллов за него нет.",
)
METADATA_LOST = _for_all(
    "metadata_lost",
    "Cell metadata was lost; the cells were recognised without it.",
    "Службові позначки комірок загубилися, але комірки вдалося розпізнати.",
    "Служебные метки ячеек потерялись, но ячейки удалось распознать.",
)
RESTORED = _for_all(
    "restored",
    "Deleted cells were restored: {cells}.",
    "Відновлено видалені комірки в цих частинах зошита: {cells}.",
    "Восстановлены удалённые ячейки в этих частях ноутбука: {cells}.",
)
ANSWER_MISSING = _for_all(
    "restored",
    "The cells for these answers were not in the notebook: {cells}.",
    "У зошиті не було комірок із цими відповідями: {cells}.",
    "В ноутбуке не оказалось ячеек с этими ответами: {cells}.",
)
COPIED = _for_all(
    "copied",
    "These cells had been copied: {cells}. Copies that hold work were kept.",
    "Деякі комірки продубльовано: {cells}. Копії з твоєю роботою збережено.",
    "У некоторых ячеек были копии: {cells}. Копии с вашей работой сохранены.",
)
MOVED = _for_all(
    "moved",
    "Moved cells were put back: {cells}.",
    "Переставлені комірки повернуто на місце: {cells}.",
    "Переставленные ячейки возвращены на место: {cells}.",
)
RETYPED = _for_all(
    "retyped",
    "The type of these cells was changed back: {cells}.",
    "Цим коміркам повернуто початковий тип: {cells}.",
    "Этим ячейкам возвращён исходный тип: {cells}.",
)
EDITED = _for_all(
    "edited",
    "Read-only cells had been edited: {cells}. The originals were restored.",
    "Захищені комірки було змінено: {cells}. Їх відновлено.",
    "Защищённые ячейки были изменены: {cells}. Они восстановлены.",
)
OWN_PATHS = _for_all(
    "own_paths",
    "Paths to the data were pointed at the notebook's folder: {files}.",
    "Шляхи до даних замінено на файли з теки зошита: {files}.",
    "Пути к данным исправлены так, чтобы файлы читались из папки ноутбука: {files}.",
)
EXTRA_CODE = _for_all(
    "extra_code",
    "Only the notebook is run. These files were not used: {files}.",
    "Під час оцінювання виконують лише зошит. Ці файли не використано: {files}.",
    "Выполняется только ноутбук. Эти файлы не использованы: {files}.",
)
ANSWER_DIFFERS = _for_all(
    "answer_differs",
    "Only files that the notebook writes in a clean run count. Those handed in differ: {files}.",
    "Зараховують лише файли, які зошит записує під час запуску з нуля. "
    "Здані файли від них відрізняються: {files}.",
    "Засчитываются только файлы, которые ноутбук записывает при запуске с нуля. "
    "Сданные файлы от них отличаются: {files}.",
)
RAN_AWAY = _for_all("runaway", "{cell}: {why}", "{cell}. {why}", "{cell}. {why}")
FAILS_HERE = for_staff(
    "fails_here",
    "{cell} ran cleanly in the handed-in file, but raises here at `{line}`: {error}. "
    "If this machine is at fault, put that right and grade again, or correct the score.",
)
LACKS_PACKAGE = for_staff(
    "fails_here",
    "{cell} needs a package that this machine lacks, at `{line}`: {error}. "
    "If it is allowed, install it and grade again with --force.",
)
TICK_LOST = for_staff(
    "fails_here", "{cell} shows ✓ in the handed-in file, but fails here in a clean run. {why}"
)
ODD_CREDIT = for_staff(
    "odd_credit", "Test {cell} displayed {value}, which is not a score from 0 to {points:g}."
)

# What has changed since grading

GRADED_ELSEWHERE = for_staff("stale", "Graded by stock nbgrader. Run `nbgrader autograde` again.")
NEWER_WORK = for_staff(
    "stale", "This score is for an earlier hand-in. Run `nbgrader autograde` on the new one."
)
NEWER_TESTS = for_staff(
    "stale", "The source or its data has changed since grading. Run `nbgrader autograde` again."
)
NO_TIMESTAMP = for_staff("no_timestamp", "The hand-in time is unknown, so no late penalty applies.")
_EARLIER_RESULT = _for_all(
    "earlier_result",
    "This score is for an earlier hand-in, because the latest cannot be graded. {reason}",
    "Це оцінка за попередню спробу, бо останню перевірити не вдалося. {reason}",
    "Это оценка за предыдущую попытку: последнюю проверить не удалось. {reason}",
)


def earlier_result(reason: Note) -> Note:
    why = reason.text if reason.for_student else Text(reason.text.en, "", "")
    return fill(_EARLIER_RESULT, reason=why)


def changed_since_marked(cells: list[str]) -> Note:
    text = (
        "The answer, its test or its points changed after it was marked. "
        f"The mark is kept for review: {listed(cells)}."
    )
    return for_staff("changed_since_marked", text)
