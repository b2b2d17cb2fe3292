"""Task 4: interpret components by the objects that each represents best."""

from functools import partial
from itertools import product
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from pcacourse.course.errors import CourseError
from pcacourse.tasks.model import AnswerFile, Arguments, Exercise
from pcalab import solving
from pcalab.datasets import FACES_FILE, load_faces
from pcalab.forms import Array, Part
from pcalab.text import Text
from pcalab.writers import answer_file

from ..algebra import centred, projections, singular_axes, spectrum
from .sampling import first_accepted, latent_table, lead

COMPONENTS = 10
SIGNS = [{"signs": signs} for signs in product((1, -1), repeat=3)]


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
        for rows, size, k in ((10, 5, 2), (20, 7, 3), (14, 18, 5))
    ]


def _faces(data: Path) -> Arguments:
    try:
        return load_faces(data / FACES_FILE), COMPONENTS
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise CourseError(
            f"{data / FACES_FILE} cannot be read: {error}. "
            "It must be a NumPy archive whose array `images` holds 64 x 64 pictures."
        ) from None


SMALL = np.array([
    [0, 3, 0, 0], [5, 4, 4, 6], [8, 0, 7, 2], [6, 8, 9, 8], [6, 3, 3, 8], [1, 2, 2, 7],
    [9, 5, 8, 4],
], dtype=float)  # fmt: skip
OTHER = np.array([
    [9, 2, 6], [6, 7, 2], [0, 9, 9], [5, 1, 2], [3, 7, 6], [5, 8, 8], [8, 0, 9], [1, 0, 0],
], dtype=float)  # fmt: skip

method = Exercise(
    name="task4_method",
    title=Text("Task 4, function", "Задача 4, функція", "Задача 4, функция"),
    reference=top_cos2,
    form=(Part(1, "whole"),),
    public=[(SMALL, 3), (OTHER, 2)],
    hidden=_hidden,
    probe=solving.call,
    hints=[
        Text(
            "Start from the projections on k components, a table of N rows and k columns. "
            "`PCA` centres the data by itself.",
            "Почни з проєкцій на k компонент — таблиці з N рядків і k стовпців. "
            "`PCA` центрує дані самостійно.",
            "Начните с проекций на k компонент — таблицы из N строк и k столбцов. "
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
        "This is the best component for each object, and the task asks for the best object for "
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
        "These are the objects with the largest squared projection, that is, with the largest "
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
        "These are the objects with the largest projection, which depends on the component's "
        "arbitrary sign. Square the projections, and divide each row by its sum.",
        "Знайдено об’єкти з найбільшою проєкцією, а вона залежить від довільного знака компоненти. "
        "Піднеси проєкції до квадрата й поділи кожен рядок на його суму.",
        "Найдены объекты с наибольшей проекцией, а она зависит от произвольного знака компоненты. "
        "Возведите проекции в квадрат и разделите каждую строку на её сумму.",
    ),
    variants=SIGNS,
)
def raw_score(X: Array, k: int, signs: tuple[int, ...]) -> Array:
    return np.argmax(projections(X, k) * np.resize(signs, k), axis=0)


@method.mistake(
    Text(
        "The components are right, but the rows were projected without centring, so angles are "
        "measured from the origin. Subtract the mean before you multiply by the components.",
        "Компоненти правильні, але рядки спроєктовано без центрування, тож кути відраховано від "
        "початку координат. Відніми середнє, перш ніж множити на компоненти.",
        "Компоненты верные, но строки спроецированы без центрирования, и углы отсчитаны от "
        "начала координат. Вычтите среднее, прежде чем умножать на компоненты.",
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
        "The projections are scaled to equal variance, which distorts the angles. Leave out "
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
        "The denominator sums over all components, which gives the whole distance to the mean. "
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
        "PCA is asked for more components than this table has. Take their number from the "
        "argument `k`.",
        "Для PCA задано більше компонент, ніж є в цій таблиці. "
        "Бери їхню кількість з аргументу `k`.",
        "В `PCA` задано больше компонент, чем позволяет размер таблицы. "
        "Берите их число из аргумента `k`.",
    )
)
def fixed_count(X: Array, k: int) -> Array:
    raise solving.TooManyComponents


answer = AnswerFile(
    name="task4_answer",
    title=Text("Task 4, answer", "Задача 4, відповідь", "Задача 4, ответ"),
    file=answer_file(4),
    writer="write_answer_4",
    count=COMPONENTS,
    method=method,
    arguments=_faces,
    numbers=list,
)


@answer.mistake(SHIFTED, variants=SHIFTS)
def shifted_when_written(rows: Array, shift: int) -> Array:
    return rows + shift


@answer.mistake(
    Text(
        "The rows are right, but sorted by number. Write them in the order of the components.",
        "Рядки правильні, але впорядковані за номером. Запиши їх у порядку компонент.",
        "Строки верные, но отсортированы по номеру. Запишите их в порядке компонент.",
    )
)
def rows_sorted(rows: Array) -> Array:
    return np.sort(rows)
