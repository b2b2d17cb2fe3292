"""Task 4: interpret components by the objects that each represents best."""

from functools import partial
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from pcacourse.course.errors import CourseError
from pcacourse.tasks.model import AnswerFile, Arguments, Exercise
from pcalab.datasets import FACES_FILE, load_faces
from pcalab.forms import Array, Part
from pcalab.text import Text
from pcalab.writers import answer_file

from ..algebra import centred, projections, singular_axes, spectrum
from ..draws import first_accepted
from .sampling import latent_table, lead

COMPONENTS = 10


def top_cos2(X: Array, k: int) -> Array:
    return _cos2(projections(X, k)).argmax(axis=0)


def _cos2(scores: Array) -> Array:
    return scores**2 / np.sum(scores**2, axis=1, keepdims=True)


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    def draw(rows: int, size: int) -> Array:
        return latent_table(rng, rows, rng.normal(size=(6, size)), noise=0.5)

    def clear(k: int, X: Array) -> bool:
        variances = spectrum(X)
        apart = (variances[:k] >= 1.15 * variances[1 : k + 1]).all()
        return bool(apart and lead(_cos2(projections(X, k))).min() >= 0.02)

    # The last table is wider than it is tall, as the faces are.
    return [
        (first_accepted(partial(draw, rows, size), partial(clear, k)), k)
        for rows, size, k in ((20, 7, 3), (14, 18, 5))
    ]


def _faces(data: Path) -> Arguments:
    try:
        return load_faces(data / FACES_FILE), COMPONENTS
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise CourseError(
            f"{data / FACES_FILE} cannot be read: {error}. "
            "It must be a NumPy archive whose array `images` holds 64 x 64 pictures."
        ) from None


PUBLIC = [
    [[5, 8, 9, 5], [8, 4, 7, 0], [1, 2, 4, 8], [8, 9, 7, 9], [8, 3, 0, 2], [9, 2, 8, 5],
     [4, 3, 0, 2]],
    [[9, 1, 7], [2, 0, 1], [2, 1, 0], [3, 5, 0], [1, 7, 2], [2, 3, 5], [6, 0, 5], [2, 4, 0]],
    [[7, 9, 6, 2, 6], [7, 8, 5, 3, 2], [5, 7, 5, 6, 3], [6, 4, 7, 8, 9], [9, 0, 4, 8, 7],
     [1, 8, 3, 1, 8], [6, 5, 3, 3, 6], [3, 9, 5, 7, 0], [9, 2, 3, 8, 9]],
    [[7, 3, 6, 4, 7, 0, 6], [3, 0, 3, 9, 2, 3, 5], [1, 2, 3, 6, 7, 0, 9], [8, 5, 5, 0, 7, 4, 1],
     [1, 6, 6, 2, 6, 6, 6], [1, 7, 6, 1, 7, 4, 3]],
]  # fmt: skip


method = Exercise(
    name="task4_method",
    title=Text("Task 4, function", "Задача 4, функція", "Задача 4, функция"),
    reference=top_cos2,
    form=(
        Part(
            1,
            "whole",
            variable="rows",
            size="k",
            content=Text(
                "the index of one row for each component",
                "по одному номеру рядка на кожну компоненту",
                "по одному номеру строки на каждую компоненту",
            ),
        ),
    ),
    public=[(np.array(rows, dtype=float), k) for rows, k in zip(PUBLIC, (3, 2, 4, 3), strict=True)],
    hidden=_hidden,
    hints=[
        Text(
            "Start from the scores on k axes, a table of n rows and k columns. "
            "`PCA` centres the data by itself.",
            "Почни з проєкцій на k осей — таблиці з n рядків і k стовпців. "
            "`PCA` центрує дані самостійно.",
            "Начните с проекций на k осей — таблицы из n строк и k столбцов. "
            "Центрировать данные не нужно: это делает `PCA`.",
        ),
        Text(
            "The table of cos² has the same shape, and each of its rows sums to 1. "
            "`keepdims=True` helps to divide every row by its own sum.",
            "Таблиця cos² має той самий розмір, і сума кожного її рядка дорівнює 1. "
            "Поділити кожен рядок на його суму допоможе `keepdims=True`.",
            "Таблица cos² имеет тот же размер, и сумма каждой её строки равна 1. "
            "Разделить каждую строку на её сумму поможет `keepdims=True`.",
        ),
        Text(
            "You sum along each row, but look for the maximum down each column: k numbers in all.",
            "Суму рахують у кожному рядку, а максимум шукають у кожному стовпці: разом k чисел.",
            "Сумму считают в каждой строке, а максимум ищут в каждом столбце: всего k чисел.",
        ),
    ],
)

method.step(
    "X_raw",
    Text(
        "`X` itself, not scaled",
        "сам `X`, без масштабування",
        "сам `X`, без масштабирования",
    ),
    lambda X, k: X,
    pca_input=True,
)
method.step(
    "T",
    Text(
        "the scores",
        "проєкції",
        "проекции",
    ),
    projections,
    any_sign=True,
)
method.step(
    "cos2",
    Text(
        "the table of cos²",
        "значення cos²",
        "значения cos²",
    ),
    lambda X, k: _cos2(projections(X, k)),
)
method.property(
    "other_component_count",
    "[n for n in pca_components if n != k][:1]",
    Text(
        "`PCA` is asked for {got[0]} components, but the argument `k` is {k}.",
        "Для `PCA` задано кількість компонент {got[0]}, а аргумент `k` дорівнює {k}.",
        "В `PCA` задано число компонент {got[0]}, а аргумент `k` равен {k}.",
    ),
)
method.property(
    "no_such_row",
    "0 <= rows.min() and rows.max() < len(X)",
    Text(
        "Rows are numbered from 0 to {len(X) - 1}, and your result is {rows}.",
        "Рядки мають номери від 0 до {len(X) - 1}, а в тебе вийшло {rows}.",
        "Строки нумеруются от 0 до {len(X) - 1}, а у вас получилось {rows}.",
    ),
)
method.property(
    "smallest_cos2",
    "bool((rows == cos2.argmin(axis=0)).all())",
    Text(
        "These are the rows with the smallest cos², and the largest is wanted.",
        "Це рядки з найменшим cos², а потрібен найбільший.",
        "Это строки с наименьшим cos², а нужен наибольший.",
    ),
)
method.property(
    "not_the_largest_cos2",
    "differ(rows, right_rows)",
    Text(
        "For PC{got[0] + 1} you chose row {rows[got[0]]}, whose cos² is {cos2[rows[got[0]], "
        "got[0]]}, but that of row {right_rows[got[0]]} is {cos2[right_rows[got[0]], got[0]]}. "
        "Look at your table of cos², and at how you find each column's largest entry.",
        "Для PC{got[0] + 1} вибрано рядок {rows[got[0]]} із cos² = {cos2[rows[got[0]], got[0]]}, "
        "а для рядка {right_rows[got[0]]} cos² = {cos2[right_rows[got[0]], got[0]]}. Перевір свою "
        "таблицю cos² і те, як ти шукаєш найбільше число в кожному стовпці.",
        "Для PC{got[0] + 1} выбрана строка {rows[got[0]]} с cos² = {cos2[rows[got[0]], got[0]]}, "
        "а у строки {right_rows[got[0]]} cos² = {cos2[right_rows[got[0]], got[0]]}. Проверьте "
        "свою таблицу cos² и то, как вы ищете наибольшее число в каждом столбце.",
    ),
)

SHIFTED = Text(
    "Every row number is off by one. Rows are numbered from 0 here, as NumPy numbers them.",
    "Усі номери рядків зсунуто на одиницю. Тут рядки нумерують від 0, як у NumPy.",
    "Все номера строк сдвинуты на единицу. Здесь строки нумеруются с нуля, как в NumPy.",
)
SHIFTS = [{"shift": 1}, {"shift": -1}]


@method.mistake(SHIFTED, variants=SHIFTS)
def rows_shifted(X: Array, k: int, shift: int) -> Array:
    return top_cos2(X, k) + shift


@method.mistake(
    Text(
        "This is the best component for each object, but the task asks for the best object for "
        "each component. Look for the maximum down the columns: see the argument `axis`.",
        "Для кожного об’єкта знайдено найкращу компоненту, а потрібен найкращий об’єкт для кожної "
        "компоненти. Шукай максимум у стовпцях: перевір аргумент `axis`.",
        "Для каждого объекта найдена лучшая компонента, а нужен лучший объект для каждой "
        "компоненты. Ищите максимум в столбцах: проверьте аргумент `axis`.",
    )
)
def maximum_along_rows(X: Array, k: int) -> Array:
    return _cos2(projections(X, k)).argmax(axis=1)


@method.mistake(
    Text(
        "These are the objects with the largest squared score, that is, with the largest "
        "contribution. For cos², divide by the sum over the object's own row, not over a column "
        "or the whole table.",
        "Знайдено об’єкти з найбільшим квадратом проєкції, тобто з найбільшим внеском. Для cos² "
        "діли на суму в рядку самого об’єкта, а не в стовпці чи в усій таблиці.",
        "Найдены объекты с наибольшим квадратом проекции, то есть с наибольшим вкладом. Для cos² "
        "делите на сумму по строке самого объекта, а не по столбцу или всей таблице.",
    )
)
def contribution(X: Array, k: int) -> Array:
    return np.argmax(projections(X, k) ** 2, axis=0)


@method.mistake(
    Text(
        "These are the objects with the largest score, which depends on the component's "
        "arbitrary sign. Square the scores, and divide each row by its sum.",
        "Знайдено об’єкти з найбільшою проєкцією, а вона залежить від довільного знака компоненти. "
        "Піднеси проєкції до квадрата й поділи кожен рядок на його суму.",
        "Найдены объекты с наибольшей проекцией, а она зависит от произвольного знака компоненты. "
        "Возведите проекции в квадрат и разделите каждую строку на её сумму.",
    ),
)
def raw_score(X: Array, k: int) -> Array:
    return np.argmax(projections(X, k), axis=0)


@method.mistake(
    Text(
        "The axes are right, but the rows were projected without centring, so angles are "
        "measured from the origin. Subtract the mean before you multiply by the axes.",
        "Осі правильні, але рядки спроєктовано без центрування, тож кути відраховано від "
        "початку координат. Відніми середнє, перш ніж множити на осі.",
        "Оси верные, но строки спроецированы без центрирования, и углы отсчитаны от "
        "начала координат. Вычтите среднее, прежде чем умножать на оси.",
    )
)
def uncentred_projection(X: Array, k: int) -> Array:
    return _cos2(X @ singular_axes(centred(X), k)).argmax(axis=0)


@method.mistake(
    Text(
        "The table was decomposed without centring, so the first direction points at the mean "
        "object. Unlike `PCA`, `svd` and `TruncatedSVD` do not subtract the mean.",
        "Таблицю розкладено без центрування, тому перший напрямок указує на середній об’єкт. "
        "На відміну від `PCA`, `svd` і `TruncatedSVD` не віднімають середнього.",
        "Данные перед разложением не центрированы, поэтому первая ось направлена на средний "
        "объект. В отличие от `PCA`, `svd` и `TruncatedSVD` не вычитают среднее.",
    )
)
def uncentred_svd(X: Array, k: int) -> Array:
    return _cos2(X @ singular_axes(X.astype(float), k)).argmax(axis=0)


@method.mistake(
    Text(
        "The scores are scaled to equal variance, which distorts the angles. Leave out "
        "`whiten=True`; with an SVD, multiply U by the singular values.",
        "Проєкції зведено до однакової дисперсії, а це спотворює кути. Прибери `whiten=True`; "
        "якщо рахуєш через SVD, помнож U на сингулярні числа.",
        "Проекции приведены к одинаковой дисперсии, а это искажает углы. Уберите `whiten=True`; "
        "если считаете через SVD, умножьте U на сингулярные числа.",
    )
)
def whitened(X: Array, k: int) -> Array:
    scores = projections(X, k)
    return _cos2(scores / scores.std(axis=0)).argmax(axis=0)


@method.mistake(
    Text(
        "The denominator sums over all components, which gives the whole squared distance to the "
        "mean. "
        "In this task it sums over the first k only.",
        "У знаменнику стоїть сума за всіма компонентами, тобто повний квадрат відстані до "
        "середнього. У цій задачі додають лише перші k.",
        "В знаменателе стоит сумма по всем компонентам, то есть полный квадрат расстояния до "
        "среднего. В этой задаче суммируют только по первым k.",
    )
)
def all_components(X: Array, k: int) -> Array:
    distances = np.sum(centred(X) ** 2, axis=1, keepdims=True)
    return np.argmax(projections(X, k) ** 2 / distances, axis=0)


@method.mistake(
    Text(
        "These are the objects with the largest cosine, sign included, and an axis's sign is "
        "arbitrary. Square it.",
        "Знайдено об’єкти з найбільшим косинусом з урахуванням знака, а знак осі довільний. "
        "Піднеси косинус до квадрата.",
        "Найдены объекты с наибольшим косинусом с учётом знака, а знак оси произволен. Возведите "
        "косинус в квадрат.",
    ),
)
def signed_cosine(X: Array, k: int) -> Array:
    T = projections(X, k)
    return np.argmax(T / np.linalg.norm(T, axis=1, keepdims=True), axis=0)


@method.mistake(
    Text(
        "The squared scores are divided by the row's length, but should be divided by its square: "
        "only then does each row of cos² sum to 1.",
        "Квадрати проєкцій поділено на довжину рядка, а треба на її квадрат: лише тоді сума cos² "
        "у рядку дорівнює 1.",
        "Квадраты проекций разделены на длину строки, а нужно на её квадрат: только тогда сумма "
        "cos² в строке равна 1.",
    ),
)
def length_not_squared(X: Array, k: int) -> Array:
    T = projections(X, k)
    return np.argmax(T**2 / np.linalg.norm(T, axis=1, keepdims=True), axis=0)


answer = AnswerFile(
    name="task4_answer",
    title=Text("Task 4, answer", "Задача 4, відповідь", "Задача 4, ответ"),
    file=answer_file(4),
    writer="write_answer_4",
    count=COMPONENTS,
    method=method,
    arguments=_faces,
    numbers=list,
    result=f"top_cos2(load_faces(), {COMPONENTS})",
)


answer.mistake("shifted_when_written", "set(np.subtract(answer, result)) in ({1}, {-1})", SHIFTED)
answer.mistake(
    "rows_sorted",
    "answer == sorted(result)",
    Text(
        "The rows are right, but sorted by number. Write them in the order of the components.",
        "Рядки правильні, але впорядковані за номером. Запиши їх у порядку компонент.",
        "Строки верные, но отсортированы по номеру. Запишите их в порядке компонент.",
    ),
)
