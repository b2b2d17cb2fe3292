"""The feedback page's own wording. Verdicts and notes bring theirs."""

from pcalab.text import Text

FEEDBACK = Text("Feedback", "Відгук на роботу", "Отзыв о работе")
OUT_OF = Text("{score} of {points}", "{score} із {points}", "{score} из {points}")
SCORE = Text("Score", "Бали", "Баллы")
SCORE_SO_FAR = Text("Score so far", "Бали наразі", "Баллы на данный момент")
STILL_OPEN = Text(
    "Some answers await the instructor's review. Points still available: {points}.",
    "Частину відповідей викладач ще не перевірив. Найбільша кількість балів за них — {points}.",
    "Часть ответов преподаватель пока не проверил. Максимальный балл за них — {points}.",
)
HELD = Text("This work has no score yet", "Роботу ще не оцінено", "Работа пока не оценена")
NOT_A_ZERO = Text("This is not a zero.", "Це не нуль.", "Это не значит, что вы получили ноль.")
STUDENT_ACTS = Text(
    "Hand the notebook in again, or write to your instructor.",
    "Здай зошит ще раз або напиши викладачеві.",
    "Сдайте ноутбук ещё раз или напишите преподавателю.",
)
STAFF_ACTS = Text(
    "The instructor has to put this right; you need not hand anything in again.",
    "Це має виправити викладач; здавати роботу ще раз не потрібно.",
    "Исправить это должен преподаватель; сдавать работу заново не нужно.",
)
EITHER_ACTS = Text(
    "Make the code faster and hand it in again, or ask your instructor to mark it by hand.",
    "Пришвидш код і здай зошит ще раз або попроси викладача оцінити його вручну.",
    "Ускорьте код и сдайте ноутбук ещё раз или попросите преподавателя оценить его вручную.",
)
NEWER_WORK = Text(
    "This score is for an earlier hand-in. Your latest one has not been graded yet.",
    "Це оцінка за попередню спробу. Останню ще не перевірено.",
    "Это оценка за предыдущую попытку. Последняя ещё не проверена.",
)
RESULTS = Text("Results", "Результати", "Результаты")
AWAITING = Text("awaiting review", "чекає на перевірку", "ожидает проверки")
CHANGED = Text(
    "The answer or the task changed after it was marked, so the instructor will look at it again.",
    "Після оцінювання змінилася відповідь або саме завдання, тому викладач перегляне оцінку.",
    "После оценивания изменился ответ или само задание, поэтому преподаватель пересмотрит оценку.",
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
