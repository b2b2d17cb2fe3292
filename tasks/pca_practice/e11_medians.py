"""Where groups of rows lie along the first component."""

from functools import partial
from typing import Any

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import axes, centred, projections, standardised
from .inputs import SMALL, STANDARDISED, WIDE, random_table


def pc1_medians(X: Array, groups: Array, ddof: int = 0) -> Array:
    return _by_group(projections(standardised(X, ddof=ddof))[:, 0], groups)


def _by_group(values: Array, groups: Array, middle: Any = np.median) -> Array:
    return np.array([middle(values[groups == group]) for group in np.unique(groups)])


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [
        (random_table(rng, 11, 2), rng.permutation(np.arange(11) % 2)),
        (random_table(rng, 15, 4), rng.permutation(np.resize(list("abcd"), 15))),
    ]


task = Exercise(
    name="medians_check",
    title=Text(
        "Exercise 11, groups along PC1",
        "Вправа 11, групи вздовж PC1",
        "Упражнение 11, группы вдоль PC1",
    ),
    reference=pc1_medians,
    also_right=[partial(pc1_medians, ddof=1)],
    form=(
        Part(
            1,
            match="sign",
            content=Text(
                "one median for each group",
                "по одній медіані на групу",
                "по одной медиане на группу",
            ),
        ),
    ),
    public=[
        (WIDE, np.array(list("bcabcbab"))),
        (SMALL, np.array([10, 2, 2, 10, 2])),
        (WIDE[1:, :3], np.array([3, 1, 1, 7, 3, 1, 7])),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "First get one number for each row: `StandardScaler`, then `PCA`, then the first "
            "column of the result.",
            "Спершу отримай по одному числу на рядок: `StandardScaler`, потім `PCA`, потім перший "
            "стовпець результату.",
            "Сначала получите по одному числу на строку: `StandardScaler`, затем `PCA`, затем "
            "первый столбец результата.",
        ),
        Text(
            "`np.unique` lists the groups in the right order, and the mask `groups == name` picks "
            "a group's rows.",
            "`np.unique` перелічує групи саме в потрібному порядку, а маска `groups == name` "
            "вибирає рядки однієї групи.",
            "`np.unique` перечисляет группы как раз в нужном порядке, а маска `groups == name` "
            "выбирает строки одной группы.",
        ),
    ],
)

task.step("Z", STANDARDISED, lambda X, _: standardised(X), pca_input=True)
task.step(
    "pc1",
    Text(
        "the PC1 scores",
        "координати на першій осі",
        "координаты на первой оси",
    ),
    lambda X, _: projections(standardised(X))[:, 0],
    any_sign=True,
)
task.property(
    "not_one_for_each_group",
    "np.size(result)",
    Text(
        "One median is needed for each of the groups {np.unique(groups)}. The length of your "
        "result is {got}.",
        "Потрібно по одній медіані для кожної з груп {np.unique(groups)}. Чисел у твоєму "
        "результаті: {got}.",
        "Нужно по одной медиане для каждой из групп {np.unique(groups)}. Чисел в вашем "
        "результате: {got}.",
    ),
    any_form=True,
)
task.property(
    "no_median",
    "bool(np.isnan(result).all())",
    Text(
        "Every median is NaN, which is what an empty selection gives. The labels here are "
        "{np.unique(groups)}: see that the rows are selected by these.",
        "Усі медіани дорівнюють NaN, а так буває, коли вибірка порожня. Мітки тут такі: "
        "{np.unique(groups)}. Перевір, чи саме за ними вибрано рядки.",
        "Все медианы равны NaN, а так бывает, когда выборка пуста. Метки здесь такие: "
        "{np.unique(groups)}. Проверьте, по ним ли выбираются строки.",
    ),
    any_form=True,
)
task.property(
    "not_the_median",
    "differ(abs(result), abs(right_result))",
    Text(
        "In the group {np.unique(groups)[got[0]]}, the standardised rows have the PC1 scores "
        "{pc1[groups == np.unique(groups)[got[0]]]}. Your {result[got[0]]} is not their median, "
        "with either sign.",
        "У групі {np.unique(groups)[got[0]]} стандартизовані рядки мають на першій осі "
        "координати {pc1[groups == np.unique(groups)[got[0]]]}. Твоє число {result[got[0]]} не є "
        "їхньою медіаною за жодного знака осі.",
        "В группе {np.unique(groups)[got[0]]} координаты стандартизованных строк на первой оси "
        "равны {pc1[groups == np.unique(groups)[got[0]]]}. Ваше число {result[got[0]]} не равно "
        "их медиане ни при каком знаке оси.",
    ),
)
task.property(
    "signs_mixed",
    "bool(min(norm(result - right_result), norm(result + right_result)) < 0.01)",
    Text(
        "The medians are right in absolute value, but not in sign: yours are {result}, and must "
        "be {right_result}. The axis may be reversed, but then every sign changes at once.",
        "За модулем медіани правильні, а за знаками — ні: у тебе {result}, а має бути "
        "{right_result}. Вісь можна розвернути, але тоді змінюються всі знаки одразу.",
        "По модулю медианы верны, а по знакам — нет: у вас {result}, а должно быть "
        "{right_result}. Ось можно развернуть, но тогда меняются сразу все знаки.",
    ),
)


@task.mistake(
    Text(
        "These are the groups' means, which a few very expensive phones can distort. The exercise "
        "asks for medians.",
        "Це середні груп, а їх зсувають кілька дуже дорогих телефонів. За умовою потрібні медіани.",
        "Это средние по группам, а их сдвигают несколько очень дорогих телефонов. По условию "
        "нужны медианы.",
    )
)
def mean_for_median(X: Array, groups: Array) -> Array:
    return _by_group(projections(standardised(X))[:, 0], groups, np.mean)


@task.mistake(
    Text(
        "The features are not standardised, so PC1 follows the column with the widest spread. "
        "`PCA` only centres: scale before it.",
        "Ознаки не стандартизовано, тож у PC1 переважає стовпець із найбільшим розкидом. `PCA` "
        "лише центрує дані, масштабувати їх треба заздалегідь.",
        "Признаки не стандартизованы, и PC1 определяется столбцом с самым большим разбросом. `PCA` "
        "только центрирует данные, масштабировать их нужно заранее.",
    )
)
def not_scaled(X: Array, groups: Array) -> Array:
    return _by_group(projections(X)[:, 0], groups)


@task.mistake(
    Text(
        "These medians belong to another component. PC1 is column 0 in `PCA`, and the last column "
        "in `eigh`.",
        "Це медіани іншої компоненти. У `PCA` першій компоненті відповідає стовпець 0, а в `eigh` "
        "— останній.",
        "Это медианы другой компоненты. В `PCA` первой компоненте отвечает столбец 0, а в `eigh` "
        "— последний.",
    ),
    variants=[{"column": 1}, {"column": -1}],
)
def another_component(X: Array, groups: Array, column: int) -> Array:
    return _by_group(projections(standardised(X))[:, column], groups)


@task.mistake(
    Text(
        "The medians are right, but in the order in which the groups first appear. Sort the "
        "groups, as `np.unique` does.",
        "Медіани правильні, але стоять у порядку появи груп у таблиці. Упорядкуй групи, як це "
        "робить `np.unique`.",
        "Медианы верные, но стоят в порядке появления групп в таблице. Упорядочьте группы, как "
        "это делает `np.unique`.",
    )
)
def order_of_appearance(X: Array, groups: Array) -> Array:
    return pc1_medians(X, np.array([list(groups).index(group) for group in groups]))


@task.mistake(
    Text(
        "The axis is found from the standardised rows, but the raw rows are projected on it. "
        "Project the same standardised rows.",
        "Вісь знайдено за стандартизованими рядками, а спроєктовано на неї початкові. Проєктуй "
        "ті самі стандартизовані рядки.",
        "Ось найдена по стандартизованным строкам, а спроецированы на неё исходные. Проецируйте "
        "те же стандартизованные строки.",
    ),
    variants=[{"centre": False}, {"centre": True}],
)
def raw_rows_projected(X: Array, groups: Array, centre: bool) -> Array:
    return _by_group((centred(X) if centre else X) @ axes(standardised(X))[:, 0], groups)


@task.mistake(
    Text(
        "Each median is taken over the scores on all the axes. Take the first column alone: `[:, "
        "0]`.",
        "Кожну медіану взято за координатами на всіх осях разом. Потрібен лише перший стовпець: "
        "`[:, 0]`.",
        "Каждая медиана взята по координатам на всех осях сразу. Нужен только первый столбец: "
        "`[:, 0]`.",
    ),
)
def all_components(X: Array, groups: Array) -> Array:
    return _by_group(projections(standardised(X)), groups)
