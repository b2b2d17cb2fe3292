"""What the student found in each task. These are drawn at every grading, so they must be quick."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcalab import cards
from pcalab.figures.assignment.faces import face_row
from pcalab.figures.assignment.tables import by_species
from pcalab.figures.charts import Chart
from pcalab.figures.style import show
from pcalab.forms import Array
from pcalab.text import Text, local
from pcalab.values import plain

LARGEST = 1e100  # NaN and infinity are not below it either

NOT_YET = Text(
    "The figure will appear once you have solved task {task} and have {needed}.",
    "Рисунок з’явиться, коли ти розв’яжеш задачу {task} й отримаєш {needed}.",
    "Рисунок появится, когда вы решите задачу {task} и получите {needed}.",
)
NUMBERS_IN = Text(
    "a list of numbers in the variable {variable}",
    "список чисел у змінній {variable}",
    "список чисел в переменной {variable}",
)
TWO_GROUPS = Text(
    "two non-empty lists of feature numbers from 1 to {last}",
    "два непорожні списки з номерами ознак від 1 до {last}",
    "два непустых списка с номерами признаков от 1 до {last}",
)
TEN_ROWS = Text(
    "ten row numbers from 0 to {last}",
    "десять номерів рядків від 0 до {last}",
    "десять номеров строк от 0 до {last}",
)

HELD_OUT = Text(
    "Likelihood on the held-out folds",
    "Правдоподібність на відкладених блоках",
    "Правдоподобие на отложенных блоках",
)
FACTOR_COUNT = Text("number of factors d", "кількість факторів d", "число факторов d")
LOG_LIKELIHOOD = Text("log-likelihood", "логарифм правдоподібності", "логарифм правдоподобия")
VARIANCES = Text(
    "Variances of the principal components",
    "Дисперсії головних компонент",
    "Дисперсии главных компонент",
)
COMPONENT_NUMBER = Text("component number", "номер компоненти", "номер компоненты")
VARIANCE = Text("variance", "дисперсія", "дисперсия")
YOUR_ANSWER = Text("your answer: d = {d}", "твоя відповідь: d = {d}", "ваш ответ: d = {d}")
YOUR_GROUPS = Text(
    "The irises, plotted by your feature groups",
    "Іриси за твоїми групами ознак",
    "Ирисы по вашим группам признаков",
)
GROUP = Text(
    "group of PC{number}: no. {features}",
    "група PC{number}: № {features}",
    "группа PC{number}: № {features}",
)
ROW = Text("no. {row}", "№ {row}", "№ {row}")


def cv_curve(scores: object, answer: Sequence[int]) -> None:
    """The student's scores against d, with their answer."""
    if (curve := _series(scores, "scores_task1", task=1)) is not None:
        _curve(curve, answer, HELD_OUT, FACTOR_COUNT, LOG_LIKELIHOOD, shift=0)


def variance_gap(variances: object, answer: Sequence[int]) -> None:
    """The student's variances, cut after as many components as they answered."""
    if (curve := _series(variances, "variances_task2", task=2)) is not None:
        _curve(curve, answer, VARIANCES, COMPONENT_NUMBER, VARIANCE, shift=0.5)


def iris_groups(iris: Any, first: object, second: object) -> None:
    """The irises by the mean standardised feature of each of the student's two groups."""
    groups = [_numbers(first), _numbers(second)]
    known = np.arange(1, iris.data.shape[1] + 1)
    if not all(len(group) and np.isin(group, known).all() for group in groups):
        _wait(3, TWO_GROUPS.format(last=len(known)))
        return
    columns = [np.sort(group).astype(int) for group in groups]
    standard = (iris.data - iris.data.mean(axis=0)) / iris.data.std(axis=0)
    means = np.column_stack([standard[:, group - 1].mean(axis=1) for group in columns])
    labels = [
        local(GROUP.format(number=number, features=", ".join(map(str, group))))
        for number, group in enumerate(columns, start=1)
    ]
    by_species(means, iris.target, YOUR_GROUPS, *labels)


def chosen_faces(faces: Array, answer: Sequence[int]) -> None:
    """The faces whose rows the student wrote down."""
    if not (0 < len(answer) <= 10 and all(0 <= row < len(faces) for row in answer)):
        _wait(4, TEN_ROWS.format(last=len(faces) - 1))
        return
    titles = [f"PC{index + 1}\n{local(ROW.format(row=row))}" for index, row in enumerate(answer)]
    face_row(faces[list(answer)], titles)


def _numbers(value: object) -> Array:
    """A student's flat collection of numbers as an array; empty if it is anything else."""
    try:
        array = np.atleast_1d(np.array(plain(value), dtype=float).squeeze())
    except (TypeError, ValueError):
        return np.empty(0)
    return array if array.ndim == 1 and (np.abs(array) < LARGEST).all() else np.empty(0)


def _series(value: object, variable: str, task: int) -> Array | None:
    if len(numbers := _numbers(value)) > 1:
        return numbers
    _wait(task, NUMBERS_IN.format(variable=variable))
    return None


def _wait(task: int, needed: Text) -> None:
    cards.show(cards.Card(cards.WAITING, local(NOT_YET.format(task=task, needed=needed))))


def _curve(
    values: Array, answer: Sequence[int], title: Text, xlabel: Text, ylabel: Text, shift: float
) -> None:
    """Values numbered from 1, with a dashed line `shift` to the right of the answer."""
    numbers = np.arange(1, len(values) + 1)
    lines = [answer[0] + shift] if len(answer) == 1 and abs(answer[0]) < LARGEST else []
    chart = Chart(np.append(numbers, lines), values, local(title), local(xlabel), local(ylabel))
    chart.curve(numbers, values)
    for line in lines:
        chart.dashed_line(line, local(YOUR_ANSWER.format(d=answer[0])))
    show(chart.picture())
