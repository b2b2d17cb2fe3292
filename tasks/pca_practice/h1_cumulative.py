"""Homework, level 1: plot the cumulative share."""

import numpy as np
from matplotlib.figure import Figure

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.probes import cumulative_plot
from pcalab.text import Text

from .e10_counting import count_components
from .inputs import clear_threshold


def plot_cumulative(shares: Array, threshold: float) -> Figure:
    figure, count = Figure(), count_components(shares, threshold)
    panel = figure.add_subplot(xlabel="k", ylabel="share")
    panel.plot(np.arange(len(shares)) + 1, np.cumsum(shares))
    panel.plot([1, len(shares)], [threshold, threshold], "--")
    panel.text(count, shares[:count].sum(), str(count))
    return figure


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    eigenvalues = np.sort(rng.uniform(1, 9, rng.integers(6, 10)))[::-1]
    return [(eigenvalues / eigenvalues.sum(), clear_threshold(rng, eigenvalues))]


task = Exercise(
    name="cumulative_check",
    title=Text(
        "Homework 1, cumulative share",
        "Домашнє завдання 1, накопичена частка",
        "Домашнее задание 1, накопленная доля",
    ),
    reference=plot_cumulative,
    probe=cumulative_plot,
    form=(
        Part(1, variable="x"),
        Part(1, variable="y"),
        Part(1, variable="level"),
        Part(1, "whole", variable="label"),
        Part(0, "whole", variable="label_is_near", open_only=True),
        Part(0, "whole", variable="named_axes"),
    ),
    public=[
        (np.array([0.45, 0.25, 0.15, 0.1, 0.05]), 0.92),
        (np.array([0.5, 0.25, 0.125, 0.125]), 0.75),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "The x values are 1, 2, …, p, and `np.cumsum` gives the y values. The crossing is "
            "found as in exercise 10.",
            "На осі x відклади 1, 2, …, p, а значення y дасть `np.cumsum`. Потрібну точку шукай "
            "так само, як у вправі 10.",
            "По оси x отложите 1, 2, …, p, а значения y даст `np.cumsum`. Точку пересечения ищите "
            "так же, как в упражнении 10.",
        ),
        Text(
            "`plt.plot` draws the curve, `plt.axhline` with `linestyle` the threshold, and "
            "`plt.annotate` the label.",
            "Криву малює `plt.plot`, поріг — `plt.axhline` із параметром `linestyle`, підпис — "
            "`plt.annotate`.",
            "Кривую рисует `plt.plot`, порог — `plt.axhline` с параметром `linestyle`, подпись — "
            "`plt.annotate`.",
        ),
    ],
)

task.property(
    "no_curve",
    "len(y) == len(shares)",
    Text(
        "No curve with one point for each component was found. Draw it with Matplotlib inside the "
        "function, from the argument `shares`.",
        "Не знайдено кривої, де на кожну компоненту припадає одна точка. Намалюй її засобами "
        "Matplotlib усередині функції, за аргументом `shares`.",
        "Не найдена кривая, где на каждую компоненту приходится одна точка. Нарисуйте её "
        "средствами Matplotlib внутри функции, по аргументу `shares`.",
    ),
    any_form=True,
)
task.property(
    "not_accumulated",
    "bool(np.allclose(y, shares))",
    Text(
        "The curve shows individual shares, which cannot be compared with the threshold. "
        "Accumulate them: it must rise to 1.",
        "На кривій окремі частки, а з порогом порівнюють їхню суму. Накопич їх: крива має "
        "зростати до 1.",
        "На кривой отдельные доли, а с порогом сравнивают их сумму. Нужны накопленные суммы: "
        "кривая должна "
        "расти до 1.",
    ),
    any_form=True,
)
task.property(
    "wrong_curve",
    "y",
    Text(
        "The curve must pass through the cumulative shares {expected}, and yours passes through "
        "{got}.",
        "Крива має проходити через накопичені частки {expected}, а твоя проходить через {got}.",
        "Кривая должна проходить через накопленные доли {expected}, а ваша проходит через {got}.",
    ),
    any_form=True,
)
task.property(
    "counted_from_zero",
    "x[0] == 0",
    Text(
        "The curve starts at x = 0, so it shows one component fewer than it should. Pass the x "
        "values 1, 2, …, p.",
        "Крива починається з x = 0, тож графік показує на одну компоненту менше, ніж насправді. "
        "Передай значення x явно: 1, 2, …, p.",
        "Кривая начинается с x = 0, и график показывает на одну компоненту меньше, чем на самом "
        "деле. Передайте значения x явно: 1, 2, …, p.",
    ),
    any_form=True,
)
task.property(
    "wrong_x_values",
    "x",
    Text(
        "The x values must be the counts of components, {expected}, but yours are {got}.",
        "По горизонталі мають бути кількості компонент, {expected}, а в тебе — {got}.",
        "По горизонтали должны быть количества компонент, {expected}, а у вас — {got}.",
    ),
    any_form=True,
)
task.property(
    "no_dashed_line",
    "len(level)",
    Text(
        "There is no line that is both horizontal and dashed. `axhline` draws a horizontal line, "
        'and `linestyle="--"` makes it dashed.',
        "Немає лінії, яка була б водночас горизонтальною і штриховою. Горизонтальну малює "
        '`axhline`, а штриховою її робить `linestyle="--"`.',
        "Нет линии, которая была бы и горизонтальной, и штриховой. Горизонтальную рисует "
        '`axhline`, а штриховой её делает `linestyle="--"`.',
    ),
    any_form=True,
)
task.property(
    "mixed_units",
    "bool(np.isclose(level[0] / threshold, [0.01, 100]).any())",
    Text(
        "The curve and the dashed line are in different units, percentages and fractions, so they "
        "cannot be compared. Draw both in the same units.",
        "Криву й штрихову лінію намальовано в різних одиницях: одну у відсотках, іншу в частках, "
        "тож їх не порівняти. Одиниці мають бути однакові.",
        "Кривая и штриховая линия нарисованы в разных единицах: одна в процентах, другая в "
        "долях, и сравнить их нельзя. Единицы должны быть одинаковыми.",
    ),
    any_form=True,
)
task.property(
    "wrong_level",
    "level[0]",
    Text(
        "The dashed line must lie at the threshold, {expected}, and yours lies at {got}.",
        "Штрихова лінія має проходити на рівні порога, {expected}, а твоя — на рівні {got}.",
        "Штриховая линия должна проходить на уровне порога, {expected}, а ваша — на уровне {got}.",
    ),
    any_form=True,
)
task.property(
    "no_label",
    "len(label)",
    Text(
        "No label on the plot has the number of components as its first whole number. Write it "
        "by the point, in digits, with `annotate` or `text`; a title does not count, and an "
        "f-string needs its `f`.",
        "На графіку немає підпису, першим цілим числом якого була б кількість компонент. Напиши "
        "її цифрами біля точки за допомогою `annotate` або `text`; заголовок не рахується, а "
        "перед f-рядком потрібна літера `f`.",
        "На графике нет подписи, первым целым числом которой было бы число компонент. Напишите "
        "его цифрами возле точки с помощью `annotate` или `text`; заголовок не в счёт, а перед "
        "f-строкой нужна буква `f`.",
    ),
    any_form=True,
)
task.property(
    "index_in_label",
    "label[0] == right_label[0] - 1",
    Text(
        "The label names one component too few: that point is still below the line. An index "
        "starts at 0, so add 1.",
        "У підписі на одну компоненту менше, ніж треба: ця точка ще лежить під лінією. Індекс "
        "починається з 0, тож додай 1.",
        "В подписи на одну компоненту меньше, чем нужно: эта точка ещё лежит под линией. Индекс "
        "начинается с 0, так что прибавьте 1.",
    ),
)
task.property(
    "wrong_count_in_label",
    "label[0]",
    Text(
        "The first whole number in the label is {got}, but the curve first reaches the threshold "
        "at k = {expected}. Reaching it exactly is enough.",
        "Перше ціле число в підписі — {got}, а крива вперше досягає порога за k = {expected}. "
        "Точної рівності порогу досить.",
        "Первое целое число в подписи — {got}, а кривая впервые достигает порога при k = "
        "{expected}. Точного равенства порогу достаточно.",
    ),
)
task.property(
    "label_far_from_point",
    "label_is_near",
    Text(
        "The label's number is right, but the label is far from its point, x = {label[0]}, y = "
        "{y[label[0] - 1]}. Put it there.",
        "Число в підписі правильне, але сам підпис далеко від своєї точки: x = {label[0]}, y = "
        "{y[label[0] - 1]}. Перенеси його туди.",
        "Число в подписи верное, но сама подпись далеко от своей точки: x = {label[0]}, y = "
        "{y[label[0] - 1]}. Перенесите её туда.",
    ),
)
task.property(
    "axes_not_named",
    "named_axes",
    Text(
        "The data are right, but both axes need labels: `plt.xlabel` and `plt.ylabel`, before "
        "`plt.show()`.",
        "Дані правильні, але обидві осі треба назвати: `plt.xlabel` і `plt.ylabel`, ще до "
        "`plt.show()`.",
        "Данные верные, но обе оси нужно подписать: `plt.xlabel` и `plt.ylabel`, ещё до "
        "`plt.show()`.",
    ),
)
