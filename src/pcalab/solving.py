"""What is needed beside a student's code in the assignment: its probe, and task 1's slips."""

import re
from collections.abc import Callable

from pcalab import writers
from pcalab.forms import Array
from pcalab.text import Text

INDEX_FOR_DIMENSION = Text(
    "The answer is the position of the best score in the list, not the number of components. "
    "Positions count from 0, and the list begins with d = 1.",
    "У відповіді стоїть позиція найкращої оцінки в списку, а не кількість компонент. "
    "Позиції рахують від 0, а список починається з d = 1.",
    "В ответ попала позиция лучшей оценки в списке, а не число компонент. "
    "Позиции считаются с нуля, а список начинается с d = 1.",
)
MINIMUM_TAKEN = Text(
    "The answer is the d with the lowest score. Log-likelihood is not an error: "
    "higher is better, also when the values are negative.",
    "У відповіді стоїть d із найнижчою оцінкою. Логарифм правдоподібності — не похибка: "
    "що він більший, то краще, навіть коли значення від’ємні.",
    "В ответ попало d с самой низкой оценкой. Но это не ошибка модели, а логарифм правдоподобия: "
    "чем он больше, тем лучше, даже если значения отрицательные.",
)
NOT_THE_PEAK = Text(
    "The d in the answer file is not where your own curve is highest. "
    "Look at what you pass to `write_answer_1`.",
    "Записане d не збігається з найвищою точкою твоєї ж кривої. "
    "Перевір, що ти передаєш у `write_answer_1`.",
    "Записанное d не совпадает с высшей точкой вашей же кривой. "
    "Проверьте, что вы передаёте в `write_answer_1`.",
)


class TooManyComponents(ValueError):
    """PCA was asked for more components than the table has."""


def call(function: Callable[..., object], *arguments: object) -> object:
    """Call a student's function on a test input."""
    # A writer that is called inside the function must not replace the real answer.
    with writers.paused():
        try:
            return function(*arguments)
        except ValueError as error:
            # Mistakes are told by the exception's type, and scikit-learn has one type for all.
            if found := re.search(r"n_components=\d+ must be between.*", str(error)):
                raise TooManyComponents(found[0]) from error
            raise


def slip(scores: Array, chosen: int) -> Text | None:
    """How the chosen d disagrees with the student's own curve, if it does."""
    if 1 <= chosen <= len(scores) and scores[chosen - 1] >= scores.max() - 1e-9:
        return None
    if chosen == scores.argmax():
        return INDEX_FOR_DIMENSION
    return MINIMUM_TAKEN if chosen - scores.argmin() in (0, 1) else NOT_THE_PEAK
