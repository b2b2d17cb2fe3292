"""How many components reach a share of the variance."""

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from .inputs import clear_threshold


def count_components(eigenvalues: Array, threshold: float) -> int:
    return int((_reached(eigenvalues) < threshold).sum()) + 1


def _reached(eigenvalues: Array) -> Array:
    return np.cumsum(eigenvalues) / eigenvalues.sum()


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    spectra = [np.sort(rng.uniform(0.5, 9, size).round(2))[::-1] for size in (5, 9, 14)]
    return [(eigenvalues, clear_threshold(rng, eigenvalues)) for eigenvalues in spectra]


task = Exercise(
    name="counting_check",
    title=Text(
        "Exercise 10, how many components",
        "Вправа 10, скільки компонент",
        "Упражнение 10, сколько компонент",
    ),
    reference=count_components,
    form=(
        Part(
            0,
            "whole",
            variable="k",
            content=Text(
                "only the smallest k that reaches the threshold",
                "лише найменше k, за якого досягнуто порога",
                "только наименьшее k, при котором достигнут порог",
            ),
        ),
    ),
    public=[
        (np.array([5.0, 3, 1.5, 0.5]), 0.82),
        (np.array([4.0, 2, 1, 1]), 0.75),  # reached exactly, in binary too
        (np.array([9.0, 0.6, 0.4]), 0.5),
        (np.array([8.0, 4, 2, 1, 0.5, 0.5]), 0.875),  # likewise
        (np.array([0.6, 0.5, 0.4, 0.3, 0.2]), 0.95),
        (np.array([7.9996, 1.2, 0.8004]), 0.8),  # missed by less than rounding would hide
        (np.array([3.0, 2.5, 2, 1.5, 0.6, 0.4]), 0.85),
        (np.array([2.4, 2.2, 2, 1.8, 1.6]), 0.42),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "Turn the eigenvalues into shares, and accumulate them with `np.cumsum`.",
            "Перетвори власні значення на частки й накопич їх за допомогою `np.cumsum`.",
            "Превратите собственные значения в доли и найдите накопленные суммы с "
            "помощью `np.cumsum`.",
        ),
        Text(
            "Find the first place where the sum is at least the threshold. Indices start at 0, "
            "and counts at 1.",
            "Знайди перше місце, де накопичена частка не менша за поріг. Пам’ятай: індекси "
            "починаються з 0, а лічба — з 1.",
            "Найдите первое место, где накопленная доля не меньше порога. Помните: индексы "
            "начинаются с 0, а счёт — с 1.",
        ),
    ],
)

task.step(
    "reached",
    Text(
        "the cumulative shares",
        "накопичені частки",
        "накопленные доли",
    ),
    lambda eigenvalues, _: _reached(eigenvalues),
)


def explain_count(task: Exercise) -> None:
    """The properties of a count `k`, for a task with a `threshold` and the step `reached`."""
    task.property(
        "count_out_of_range",
        "1 <= k <= len(reached)",
        Text(
            "The count must lie between 1 and {len(reached)}, but yours is {k}.",
            "Кількість має бути від 1 до {len(reached)}, а в тебе {k}.",
            "Количество должно быть от 1 до {len(reached)}, а у вас {k}.",
        ),
    )
    task.property(
        "too_few_components",
        "1 <= k < right_k",
        Text(
            "With k = {k} the cumulative share is {reached[k - 1]}, short of the threshold "
            "{threshold}. The cumulative shares are {reached}.",
            "За k = {k} накопичена частка дорівнює {reached[k - 1]} і порога {threshold} не "
            "досягає. "
            "Накопичені частки такі: {reached}.",
            "При k = {k} накопленная доля равна {reached[k - 1]} и порога {threshold} не "
            "достигает. "
            "Накопленные доли таковы: {reached}.",
        ),
    )
    task.property(
        "too_many_kept",
        "k > right_k",
        Text(
            "k = {k} is not the smallest count: k = {right_k} already reaches the threshold "
            "{threshold}. The cumulative shares are {reached}.",
            "k = {k} — не найменша кількість: порога {threshold} досягнуто вже за k = {right_k}. "
            "Накопичені частки такі: {reached}.",
            "k = {k} — не наименьшее количество: порог {threshold} достигнут уже при k = "
            "{right_k}. "
            "Накопленные доли таковы: {reached}.",
        ),
    )


explain_count(task)


@task.mistake(
    Text(
        "One too few: these components do not reach the threshold yet. It looks like an index, "
        "which starts at 0, rather than a count.",
        "На одну менше, ніж треба: стільки компонент порога ще не досягають. Схоже, це індекс, "
        "який починається з 0, а не кількість.",
        "Компонент на одну меньше, чем нужно: порог ещё не достигнут. Похоже, это "
        "индекс, который начинается с 0, а не количество.",
    )
)
def index_for_count(eigenvalues: Array, threshold: float) -> int:
    return count_components(eigenvalues, threshold) - 1


@task.mistake(
    Text(
        "When the share equals the threshold exactly, one component too many is counted. Reaching "
        "it is enough: `>=`, not `>`.",
        "Коли частка точно дорівнює порогу, додається зайва компонента. Порога досить досягти: "
        "`>=`, а не `>`.",
        "Когда доля в точности равна порогу, добавляется лишняя компонента. Порога достаточно "
        "достичь: `>=`, а не `>`.",
    )
)
def strictly_above(eigenvalues: Array, threshold: float) -> int:
    return int((_reached(eigenvalues) <= threshold).sum()) + 1


@task.mistake(
    Text(
        "The threshold is a share from 0 to 1, and it is compared with eigenvalues or "
        "percentages. Divide the eigenvalues by their sum.",
        "Поріг — це частка від 0 до 1, а код порівнює його з власними значеннями або відсотками. "
        "Поділи власні значення на їхню суму.",
        "Порог — это доля от 0 до 1, а сравнивается он с собственными значениями или процентами. "
        "Разделите собственные значения на их сумму.",
    )
)
def not_shares(eigenvalues: Array, threshold: float) -> int:
    return int((np.cumsum(eigenvalues) < threshold).sum()) + 1


@task.mistake(
    Text(
        "The shares are added from the smallest, so too many are needed. Start from the largest "
        "eigenvalue.",
        "Частки накопичено від найменшої, тому компонент виходить забагато. Починай із "
        "найбільшого власного значення.",
        "Доли накоплены начиная с наименьшей, поэтому компонент выходит слишком много. Начинайте "
        "с наибольшего собственного значения.",
    )
)
def ascending_order(eigenvalues: Array, threshold: float) -> int:
    return count_components(eigenvalues[::-1], threshold)
