"""The notebook's last cells: what is done, and whether the saved file would pass grading."""

import os
import sys
from datetime import datetime
from pathlib import Path

from pcalab import cards, saved
from pcalab.answers import WELL_FORMED
from pcalab.cards import Card, verdict_card
from pcalab.checks import current_lesson
from pcalab.lesson import Lesson, run_check
from pcalab.rehearsal import GRADING, problems_from_clean_start
from pcalab.text import Text
from pcalab.verdict import NOT_ATTEMPTED, Verdict

DONE = Text("Done.", "Готово.", "Готово.")
NOT_DONE = Text("Not done yet.", "Ще не зроблено.", "Ещё не сделано.")
FAILS = Text(
    "The check fails; its cell says why.",
    "Перевірку не пройдено; причину шукай у її комірці.",
    "Проверка не пройдена; причина указана в её ячейке.",
)
TALLY = Text(
    "Checks passed: {passed} of {total}. Written answers are marked by the instructor.",
    "Пройдено перевірок: {passed} із {total}. Письмові відповіді оцінює викладач.",
    "Пройдено проверок: {passed} из {total}. Письменные ответы оценивает преподаватель.",
)
ON_COLAB = Text(
    "Colab keeps the notebook elsewhere, so it cannot be tried from here. In the Runtime menu, "
    "disconnect and delete the runtime, unpack the kit again and run all cells. If the summary "
    "above is complete, download the notebook as .ipynb from the File menu and hand that in.",
    "Colab зберігає зошит окремо від файлів, тож звідси його не запустити. У меню Runtime вибери "
    "Disconnect and delete runtime, знову розпакуй архів і виконай усі комірки. Якщо в підсумку "
    "вище все готово, збережи файл на комп’ютер (File → Download → Download .ipynb) і здай його.",
    "Colab хранит ноутбук отдельно от файлов, поэтому отсюда его не запустить. В меню Runtime "
    "выберите Disconnect and delete runtime, снова распакуйте архив и выполните все ячейки. Если в "
    "сводке выше всё готово, скачайте файл (File → Download → Download .ipynb) и сдайте его.",
)
STARTING = Text(
    "Running `{file}` from a clean start, as it was saved at {time}. This may take a minute…",
    "Запускаємо з нуля файл `{file}`, збережений {time}. Це може тривати близько хвилини…",
    "Запускаем с нуля файл `{file}`, сохранённый {time}. Это может занять около минуты…",
)
STALE = Text(
    "! The saved code of `{function}` is not the code that you ran last. "
    "Save the notebook (Ctrl+S or ⌘S) and run this cell again.",
    "! У файлі збережено не той код функції `{function}`, який виконувався востаннє. "
    "Збережи зошит (Ctrl+S або ⌘S) і виконай цю комірку ще раз.",
    "! В файле сохранён не тот код функции `{function}`, который выполнялся последним. "
    "Сохраните ноутбук (Ctrl+S или ⌘S) и выполните эту ячейку ещё раз.",
)
UNANSWERED = Text(
    "○ {lead_in}. Nothing is written yet.",
    "○ {lead_in}. Тут ще нічого не написано.",
    "○ {lead_in}. Здесь пока ничего не написано.",
)
ALL_CLEAR = Text(
    "✓ The saved notebook runs from start to finish and passes every open check.",
    "✓ Збережений зошит виконується від початку до кінця й проходить усі відкриті перевірки.",
    "✓ Сохранённый ноутбук выполняется от начала до конца и проходит все открытые проверки.",
)
TO_FIX = Text(
    "Put right what is listed above, save and try again. You may also hand in as it is.",
    "Виправ зазначене вище, збережи зошит і спробуй ще раз. Здати можна й незавершену роботу.",
    "Исправьте перечисленное, сохраните ноутбук и повторите проверку. "
    "Сдать можно и незаконченную работу.",
)
UPLOAD = Text(
    "Hand in this one file:",
    "Здати потрібно лише цей файл:",
    "Сдать нужно только этот файл:",
)


def summary() -> None:
    """List which checks pass in this kernel, and which do not."""
    if GRADING in os.environ:
        return
    lesson, namespace = current_lesson(), sys._getframe(1).f_globals
    passed, rows = 0, []
    for task in lesson.checks.values():
        verdict = run_check(task, namespace)
        passed += verdict.passed
        brief = {"right": DONE, NOT_ATTEMPTED.state: NOT_DONE}.get(verdict.state, FAILS)
        if verdict is WELL_FORMED:  # which is not yet right
            brief = verdict.message
        rows.append(verdict_card(task.title, Verdict(verdict.state, brief), lesson.language))
    tally = TALLY.format(passed=passed, total=len(lesson.checks))
    cards.show(*rows, Card(cards.NOTE, tally[lesson.language]))


def rehearse(notebook: str | Path | None = None) -> None:
    """Run the saved notebook as the grader will. By default it is the one saved last."""
    if GRADING in os.environ:
        return
    if notebook is None and "google.colab" in sys.modules:
        _say(ON_COLAB)
        return
    lesson = current_lesson()
    try:
        _rehearse(lesson, saved.find(lesson, notebook))
    except saved.Unusable as problem:
        _say(problem.message)


def _rehearse(lesson: Lesson, path: Path) -> None:
    cells = saved.read_cells(path)
    time = datetime.fromtimestamp(path.stat().st_mtime).strftime("%d.%m.%Y %H:%M")
    _say(STARTING.format(file=path.name, time=time))
    problems = [
        *problems_from_clean_start(lesson, cells),
        *(UNANSWERED.format(lead_in=lead_in) for lead_in in saved.unanswered(cells)),
        *(STALE.format(function=name) for name in saved.unsaved_functions(lesson, cells)),
    ]
    for text in (*problems, TO_FIX if problems else ALL_CLEAR):
        print()
        _say(text)
    print(f"\n{UPLOAD[lesson.language]}\n{path}")  # a path is never wrapped


def _say(text: Text) -> None:
    print(text[current_lesson().language], flush=True)
