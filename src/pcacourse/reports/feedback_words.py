"""The feedback page's own wording. Verdicts and notes bring theirs."""

from pcalab.text import Text

FEEDBACK = Text("Feedback", "Відгук на роботу", "Отзыв о работе")
OUT_OF = Text("{score} of {points}", "{score} із {points}", "{score} из {points}")
SCORE = Text("Score", "Бали", "Баллы")
SCORE_SO_FAR = Text("Score so far", "Попередні бали", "Баллы на данный момент")
STILL_OPEN = Text(
    "Some answers await the instructor's review. Points still open: {points}.",
    "Частину відповідей викладач ще не перевірив. За них можна отримати ще до {points} б.",
    "Часть ответов преподаватель пока не проверил. Наибольший балл за них — {points}.",
)
HELD = Text("This work has no score yet", "Роботу ще не оцінено", "Работа пока не оценена")
HELD_ADVICE = Text(
    "This is not a zero. Hand the notebook in again, or write to your instructor.",
    "Це не нуль. Здай зошит ще раз або напиши викладачеві.",
    "Это не значит, что вы получили ноль. Сдайте ноутбук ещё раз или напишите преподавателю.",
)
TASKS = Text("Tasks", "Завдання", "Задания")
AWAITING = Text("awaiting review", "чекає на перевірку", "ожидает проверки")
CHANGED = Text(
    "The answer has changed since it was marked, so the instructor will look at it again.",
    "Після оцінювання відповідь змінилася, тому викладач перегляне її ще раз.",
    "После оценивания ответ изменился, поэтому преподаватель посмотрит его ещё раз.",
)
OVERRIDDEN = Text(
    "The instructor set these points by hand.",
    "Ці бали викладач виставив вручну.",
    "Эти баллы преподаватель выставил вручную.",
)
BLANK = Text("No answer was written.", "Відповіді немає.", "Ответа нет.")
KNOWN_MISTAKE = Text("A common mistake.", "Типова помилка.", "Типичная ошибка.")
NOTES = Text("Notes", "Примітки", "Примечания")
LATE = Text(
    "Handed in at {timestamp}, after the deadline of {deadline}.",
    "Роботу здано {timestamp}, а строк здавання минув {deadline}.",
    "Работа сдана {timestamp}, а срок истёк {deadline}.",
)
PENALTY = Text(
    "Points earned: {raw}. Late penalty: {penalty}.",
    "Набрано балів: {raw}. Знято за запізнення: {penalty}.",
    "Набрано баллов: {raw}. Снято за опоздание: {penalty}.",
)
NO_PENALTY = Text("No points were taken off.", "Балів за це не знято.", "Баллы за это не сняты.")
WORK = Text("Your work", "Твоя робота", "Ваша работа")
NO_COPY = Text(
    "No graded copy of this notebook is kept.",
    "Перевіреної копії цього зошита не збереглося.",
    "Проверенная копия этого ноутбука не сохранилась.",
)
LESSON = Text("Lesson text", "Матеріал заняття", "Материал занятия")
COMMENT = Text("Instructor's comment", "Коментар викладача", "Комментарий преподавателя")
