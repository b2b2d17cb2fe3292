"""The notebook's last cells: what is done, and what the saved file would get at grading."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pcalab import cards, checks, rehearsal, saved
from pcalab.cards import Card, Look, verdict_card
from pcalab.checks import GRADING, current_lesson
from pcalab.folder import home
from pcalab.imports import Imports
from pcalab.lesson import Lesson
from pcalab.ordering import as_graded
from pcalab.rubric import Rubric
from pcalab.rules import function_verdict
from pcalab.text import Text, local
from pcalab.verdict import Verdict

QUOTED = 50  # characters from each end of a written answer

DONE = Text("Done.", "Готово.", "Готово.")
NOT_DONE = Text("Not done yet.", "Ще не зроблено.", "Ещё не сделано.")
FAILS = Text(
    "The check failed; see its cell for the reason.",
    "Перевірку не пройдено; причину шукай у її комірці.",
    "Проверка не пройдена; причина указана в её ячейке.",
)
TALLY = Text(
    "Checks passed: {passed} of {total}. Written answers are marked by the instructor.",
    "Пройдено перевірок: {passed} із {total}. Письмові відповіді оцінює викладач.",
    "Пройдено проверок: {passed} из {total}. Письменные ответы оценивает преподаватель.",
)
OPTIONAL = Text("Optional.", "За бажанням.", "По желанию.")
NOT_RUN = Text(
    "Not checked: no cell that defines `{function}` has been run in this session.",
    "Не перевірено: у цьому сеансі ще не виконувалася комірка з функцією `{function}`.",
    "Не проверено: в этом сеансе ещё не выполнялась ячейка с функцией `{function}`.",
)
RUN_ALL = Text(
    "Not checked: {count}. Run all cells to check those too.",
    "Не перевірено: {count}. Щоб перевірити і їх, виконай усі комірки.",
    "Не проверено: {count}. Чтобы проверить и их, выполните все ячейки.",
)
AWAITING = Text(
    "Answers whose values are checked only at grading: {count}.",
    "Відповідей, значення яких перевірять лише під час оцінювання: {count}.",
    "Ответов, значения которых проверят только при оценивании: {count}.",
)
ON_COLAB = Text(
    "Colab keeps the notebook elsewhere, so it cannot be tried from here. Choose Runtime → Restart "
    "session and run all. If the summary above is complete, choose File → Download → Download "
    ".ipynb and hand that file in.",
    "Colab зберігає зошит окремо від файлів, тож звідси його не запустити. Вибери Runtime → "
    "Restart session and run all. Якщо в підсумку вище все готово, збережи файл на комп’ютер "
    "(File → Download → Download .ipynb) і здай його.",
    "Colab хранит ноутбук отдельно от файлов, поэтому отсюда его не запустить. Выберите Runtime → "
    "Restart session and run all. Если в сводке выше всё готово, скачайте файл "
    "(File → Download → Download .ipynb) и сдайте его.",
)
STARTING = Text(
    "Running `{file}` from a clean start, as it was saved at {time}. This may take a minute…",
    "Запускаємо з нуля файл `{file}`, збережений {time}. Це може тривати близько хвилини…",
    "Запускаем с нуля файл `{file}`, сохранённый {time}. Это может занять около минуты…",
)
OTHER_COPIES = Text(
    "This folder has other copies of the notebook: {files}. Take care not to mix them up. "
    'To try one of them, run `handin.rehearse("{file}")`.',
    "У цій теці є й інші копії зошита: {files}. Не переплутай їх. "
    'Щоб перевірити іншу копію, виконай `handin.rehearse("{file}")`.',
    "В этой папке есть и другие копии ноутбука: {files}. Не перепутайте их. "
    'Чтобы проверить другую копию, выполните `handin.rehearse("{file}")`.',
)
UNSAVED = Text(
    "The cell that begins with `{line}` has changed since the file was saved. "
    "Save the notebook (Ctrl+S or ⌘S) and run this cell again.",
    "Комірка, що починається з `{line}`, змінилася після збереження файлу. "
    "Збережи зошит (Ctrl+S або ⌘S) і повтори перевірку.",
    "Ячейка, которая начинается с `{line}`, изменилась после сохранения файла. "
    "Сохраните ноутбук (Ctrl+S или ⌘S) и повторите проверку.",
)
CELL_FAILS = Text(
    "The cell that begins with `{line}` does not run to its end. That costs points only where "
    "a check fails.\n{cause}",
    "Комірка, що починається з `{line}`, не виконується до кінця. Бали знімуть лише за "
    "непройдені перевірки.\n{cause}",
    "Ячейка, которая начинается с `{line}`, не выполняется до конца. Баллы снимут только за "
    "непройденные проверки.\n{cause}",
)
# Why code that has just worked in the student's own kernel fails in a new one.
CAUSES = {
    "NameError": Text(
        "\nAt grading, cells run once, from top to bottom, and deleted cells do not run.",
        "\nПід час оцінювання комірки виконають один раз, згори донизу, а видалених уже не буде.",
        "\nПри оценивании ячейки выполнят один раз, сверху вниз, а удалённых уже не будет.",
    ),
    "FileNotFoundError": Text(
        "\nAt grading, only the course's data lies beside the notebook.",
        "\nПід час оцінювання поруч із зошитом будуть лише дані курсу.",
        "\nПри оценивании рядом с ноутбуком будут только данные курса.",
    ),
}
UNANSWERED = Text(
    "The saved file has no answer here. If you have written one, save the notebook.",
    "У збереженому файлі тут немає відповіді. Якщо її вже написано, збережи зошит.",
    "В сохранённом файле здесь нет ответа. Если он уже написан, сохраните ноутбук.",
)
ANSWERED = Text(
    "The saved file has: “{text}”. If that is not your latest text, save the notebook.",
    "У файлі збережено: «{text}». Якщо це не остання версія, збережи зошит.",
    "В файле сохранено: «{text}». Если это не последняя версия, сохраните ноутбук.",
)
ALL_CLEAR = Text(
    "The saved notebook passes every open check.",
    "Збережений зошит проходить усі відкриті перевірки.",
    "Сохранённый ноутбук проходит все открытые проверки.",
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
    imports, earlier = Imports(namespace, lesson.modules), checks.take_whole_run()
    verdicts, rows, not_run = [], [], 0
    for name, task in lesson.checks.items():
        verdict = checks.try_check(name, imports)
        if isinstance(task, Rubric) and name in earlier:
            verdict = function_verdict(earlier[name], verdict)
        brief = {"right": DONE, "written": verdict.message, "not_attempted": NOT_DONE}
        message = brief.get(verdict.state, FAILS)
        if isinstance(task, Rubric) and not verdict.passed and task.function not in namespace:
            message, not_run = NOT_RUN.format(function=task.function), not_run + 1
        if not lesson.is_optional(name):
            verdicts.append(verdict)
        elif verdict.state == "not_attempted":
            message = OPTIONAL
        rows.append(verdict_card(task.title, replace(verdict, message=message), lesson.language))
    tally = _tally(verdicts) + RUN_ALL.format(count=not_run) if not_run else _tally(verdicts)
    cards.show(*rows, _card(cards.NOTE, tally))


def rehearse(notebook: str | Path | None = None) -> None:
    """Run the saved notebook as the grader will. By default it is the one that is open."""
    if GRADING in os.environ:
        return
    if notebook is None and "google.colab" in sys.modules:
        cards.show(_card(cards.NOTE, ON_COLAB))
        return
    lesson, ran = current_lesson(), checks.cells_run()
    try:
        found = [saved.Saved.read(home() / notebook)] if notebook else saved.copies(lesson, ran)
    except saved.Unusable as problem:
        cards.show(_card(cards.WRONG, problem.message))
        return
    chosen, *others = found
    time = datetime.fromtimestamp(chosen.time).strftime("%d.%m.%Y %H:%M")
    cards.show(_card(cards.NOTE, STARTING.format(file=chosen.path.name, time=time)))
    changed = [] if notebook else saved.unsaved(chosen, ran)
    report = list(_report(lesson, chosen.cells, changed))
    if others:
        files = ", ".join(f"`{other.path.name}`" for other in others)
        copies = OTHER_COPIES.format(files=files, file=others[0].path.name)
        report.append(_card(cards.WARNING, copies))
    cards.show(*report, Card(cards.NOTE, f"{local(UPLOAD)}\n`{chosen.path}`"))


def _report(lesson: Lesson, cells: list[saved.Cell], changed: list[str]) -> Iterator[Card]:
    result = rehearsal.rehearse(lesson, as_graded(lesson, cells))
    for source, error in result.errors:
        cause = _with_cause(error).message
        yield _card(cards.WARNING, CELL_FAILS.format(line=_first_line(source), cause=cause))
    graded = {name: v for name, v in result.verdicts.items() if not lesson.is_optional(name)}
    failed = {name: verdict for name, verdict in graded.items() if checks.fails(verdict)}
    for name, verdict in failed.items():
        yield verdict_card(lesson.checks[name].title, _with_cause(verdict), lesson.language)
    written = saved.written_answers(lesson, cells)
    for title, text in written:
        ends = text if len(text) <= 2 * QUOTED else f"{text[:QUOTED]} … {text[-QUOTED:]}"
        answered = Card(cards.NOTE, local(ANSWERED.format(text=ends)), title)
        yield answered if text else Card(cards.WAITING, local(UNANSWERED), title)
    for line in dict.fromkeys(map(_first_line, changed)):
        yield _card(cards.WARNING, UNSAVED.format(line=line))
    tally = _tally(graded.values())
    if failed or changed or not all(text for _, text in written):
        yield _card(cards.NOTE, tally + TO_FIX)
    else:
        yield _card(cards.RIGHT, ALL_CLEAR + tally)


def _tally(verdicts: Iterable[Verdict]) -> Text:
    all_of_them = list(verdicts)
    passed = sum(not checks.fails(verdict) for verdict in all_of_them)
    tally = TALLY.format(passed=passed, total=len(all_of_them))
    awaiting = sum(verdict.state == "written" for verdict in all_of_them)
    return tally + AWAITING.format(count=awaiting) if awaiting else tally


def _with_cause(verdict: Verdict) -> Verdict:
    cause = CAUSES.get(verdict.error or "")
    return replace(verdict, message=verdict.message + cause) if cause else verdict


def _first_line(source: str) -> str:
    return source.strip().splitlines()[0][:60].replace("`", "'")


def _card(look: Look, message: Text) -> Card:
    return Card(look, local(message))
