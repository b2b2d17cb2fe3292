"""Homework, level 3: plot that component against the log relative price."""

import numpy as np
from matplotlib.figure import Figure

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.probes import two_class_scatter
from pcalab.text import Text


def plot_deviation(deviation: Array, component: Array, fraud: Array) -> Figure:
    figure = Figure()
    panel = figure.add_subplot(xlabel="log relative price", ylabel="score")
    for label in (0, 1):
        panel.plot(
            deviation[fraud == label], component[fraud == label], "o", label=f"class {label}"
        )
    panel.legend()
    return figure


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    rows = int(rng.integers(8, 14))
    return [(*rng.normal(size=(2, rows)), rng.permutation(np.arange(rows) < 3).astype(int))]


task = Exercise(
    name="deviation_plot_check",
    title=Text(
        "Homework 3b, plotting the component",
        "Домашнє завдання 3б, графік компоненти",
        "Домашнее задание 3б, график компоненты",
    ),
    reference=plot_deviation,
    probe=two_class_scatter,
    form=(
        Part(1, variable="x"),
        Part(1, variable="y"),
        Part(1, "whole", variable="colours"),
        Part(0, "whole", variable="named_axes"),
        Part(0, "whole", variable="has_legend"),
    ),
    public=[
        (
            np.array([0.2, -1.2, 1.1, -0.1, 0, 0.6]),
            np.array([0.3, -0.9, 1, 0.1, -0.2, -1.4]),
            np.array([0, 1, 1, 0, 0, 0]),
        )
    ],
    hidden=_hidden,
    hints=[
        Text(
            "Call `plt.scatter` twice, for honest adverts and for frauds: each call takes a new "
            "colour.",
            "Виклич `plt.scatter` двічі, для чесних оголошень і для шахрайських: кожен виклик "
            "отримає свій колір.",
            "Вызовите `plt.scatter` дважды, для честных объявлений и для мошеннических: каждый "
            "вызов получит свой цвет.",
        ),
        Text(
            "`fraud` holds numbers, not booleans, so the masks are `fraud == 0` and `fraud == 1`.",
            "У `fraud` записано числа, а не логічні значення, тому маски такі: `fraud == 0` і "
            "`fraud == 1`.",
            "В `fraud` записаны числа, а не логические значения, поэтому маски такие: `fraud == "
            "0` и `fraud == 1`.",
        ),
    ],
)

task.property(
    "no_points",
    "len(x) > 0",
    Text(
        "No points were found. Draw them inside the function with `scatter`; `plot` without a "
        "marker draws only a line.",
        "На рисунку не знайдено точок. Намалюй їх усередині функції за допомогою `scatter`; "
        "`plot` без маркера малює лише лінію.",
        "На рисунке не найдено точек. Нарисуйте их внутри функции с помощью `scatter`; `plot` без "
        "маркера рисует только линию.",
    ),
    any_form=True,
)
task.property(
    "labels_as_indices",
    "sorted(x) == sorted(deviation[[0, 1, -1, -2]])",
    Text(
        "Only a few points are drawn: `fraud` holds numbers, so in brackets it picks rows by "
        "position. The masks are `fraud == 0` and `fraud == 1`.",
        "Намальовано лише кілька точок: у `fraud` записано числа, тож у квадратних дужках вони "
        "діють як індекси. Потрібні маски `fraud == 0` і `fraud == 1`.",
        "Нарисовано лишь несколько точек: в `fraud` записаны числа, и в квадратных скобках они "
        "работают как индексы. Нужны маски `fraud == 0` и `fraud == 1`.",
    ),
    any_form=True,
)
task.property(
    "axes_swapped",
    "sorted(zip(y, x)) == sorted(zip(deviation, component))",
    Text(
        "The axes are swapped. `deviation` goes along x, and the component along y.",
        "Осі помінялися місцями. По горизонталі має бути логарифм відносної ціни, по вертикалі — "
        "компонента.",
        "Оси поменялись местами. По горизонтали должен быть логарифм относительной цены, по "
        "вертикали — "
        "компонента.",
    ),
    any_form=True,
)
task.property(
    "points_missing",
    "len(x)",
    Text(
        "All {expected} adverts must be on one plot, each with its own point, and the fullest "
        "plot has {got}. Check the masks, and that both classes are drawn on the same axes.",
        "Усі оголошення (їх {expected}) мають бути на одному графіку, кожне своєю точкою, а в "
        "тебе на одному графіку їх щонайбільше {got}. Перевір маски й те, чи намальовано обидва "
        "класи в тих самих осях.",
        "Все объявления (их {expected}) должны быть на одном графике, каждое своей точкой, а у "
        "вас на одном графике их самое большее {got}. Проверьте маски и то, нарисованы ли оба "
        "класса в одних осях.",
    ),
    any_form=True,
)
task.property(
    "wrong_x_values",
    "x",
    Text(
        "From left to right, the points' x must be the values of `deviation`, {expected}. Yours "
        "are {got}.",
        "По горизонталі зліва направо мають іти значення `deviation`: {expected}. У тебе: {got}.",
        "По горизонтали слева направо должны идти значения `deviation`: {expected}. У вас: {got}.",
    ),
)
task.property(
    "absolute_scores",
    "bool(np.allclose(y, abs(right_y)))",
    Text(
        "The plot shows the component's absolute value, which folds the two tails into one. Keep "
        "its sign.",
        "На графіку модуль компоненти, тому обидва хвости опинилися з одного боку. Залиш її знак.",
        "На графике модуль компоненты, поэтому оба хвоста оказались с одной стороны. "
        "Сохраните её знак.",
    ),
)
task.property(
    "wrong_y_values",
    "y",
    Text(
        "From left to right, the points' heights must be their values of `component`, "
        "{expected}. Yours are {got}.",
        "Висоти точок зліва направо мають дорівнювати їхнім значенням `component`: {expected}. У "
        "тебе: {got}.",
        "Высоты точек слева направо должны равняться их значениям `component`: {expected}. У "
        "вас: {got}.",
    ),
)
task.property(
    "one_colour",
    "colours.any()",
    Text(
        "All points have one colour, so the frauds cannot be seen. Colour them by `fraud`.",
        "Усі точки одного кольору, тож шахраїв не видно. Розфарбуй їх за значенням `fraud`.",
        "Все точки одного цвета, и мошенников не видно. Раскрасьте их по значению `fraud`.",
    ),
)
task.property(
    "colours_not_by_class",
    "colours",
    Text(
        "The points are in the right places, but their colours do not follow `fraud`: all honest "
        "adverts need one colour, and all frauds another.",
        "Точки стоять правильно, але їхні кольори не відповідають `fraud`: усім чесним "
        "оголошенням потрібен один колір, усім шахрайським — інший.",
        "Точки стоят верно, но их цвета не соответствуют `fraud`: всем честным объявлениям нужен "
        "один цвет, всем мошенническим — другой.",
    ),
)
task.property(
    "no_names_or_legend",
    "named_axes == 2 or has_legend == 1",
    Text(
        "The points are right, but the plot lacks both axis labels and a legend: `plt.xlabel`, "
        "`plt.ylabel`, and `plt.legend` after `label=` for each class.",
        "Точки правильні, але бракує і назв осей, і легенди: `plt.xlabel`, `plt.ylabel`, а також "
        "`label=` для кожного класу й `plt.legend`.",
        "Точки верные, но не хватает и названий осей, и легенды: `plt.xlabel`, `plt.ylabel`, а "
        "также `label=` для каждого класса и `plt.legend`.",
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
task.property(
    "no_legend",
    "has_legend",
    Text(
        "There is no legend to say which colour is which. Draw each class with its own `label=`, "
        "and then call `plt.legend()`.",
        "Немає легенди, яка пояснювала б кольори. Намалюй кожен клас зі своїм `label=`, а тоді "
        "виклич `plt.legend()`.",
        "Нет легенды, которая объясняла бы цвета. Нарисуйте каждый класс со своим `label=`, а "
        "затем вызовите `plt.legend()`.",
    ),
)
