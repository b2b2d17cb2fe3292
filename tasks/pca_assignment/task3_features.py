"""Task 3: interpret the first two components by their correlations with the features."""

from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from pcacourse.tasks.model import AnswerFile, Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text
from pcalab.writers import answer_file

from ..algebra import centred, projections, singular_axes, spectrum, standardised
from ..draws import first_accepted
from .sampling import latent_table

Groups = tuple[list[int], list[int]]


def split_features(X: Array) -> Groups:
    return _groups(np.abs(_correlations(X)))


def _correlations(X: Array) -> Array:
    """A row for each feature, a column for each of the first two components."""
    return standardised(X).T @ standardised(projections(X, 2)) / len(X)


def _groups(strength: Array) -> Groups:
    numbers, first = np.arange(1, len(strength) + 1), strength[:, 0] > strength[:, 1]
    return numbers[first].tolist(), numbers[~first].tolist()


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    def draw(rows: int, size: int) -> Array:
        mixing = rng.normal(size=(3, size)) * rng.uniform(0.5, 3, size=size)
        return latent_table(rng, rows, mixing, noise=0.5)

    def clear(X: Array) -> bool:
        variances, strength = spectrum(X), np.abs(_correlations(X))
        apart = (variances[:2] >= 1.2 * variances[1:3]).all()
        return bool(apart and np.ptp(strength, axis=1).min() >= 0.05 and all(split_features(X)))

    return [
        (first_accepted(partial(draw, rows, size), clear),) for rows, size in ((20, 5), (30, 8))
    ]


def _iris(data: Path) -> Arguments:
    from sklearn.datasets import load_iris  # slow to import, and only the key needs it

    return (load_iris().data,)


PUBLIC = [
    [[8, 5, 2, 3], [1, 2, 7, 3], [5, 6, 2, 8], [4, 7, 1, 0], [0, 9, 1, 5], [4, 2, 1, 9]],
    [[4, 0, 7, 1, 2], [2, 5, 0, 8, 6], [8, 9, 3, 1, 8], [4, 7, 8, 9, 7], [2, 3, 4, 4, 9],
     [9, 9, 0, 9, 9], [8, 8, 3, 2, 9]],
    [[1, 2, 4], [7, 5, 4], [0, 1, 8], [6, 1, 4], [5, 2, 6], [7, 1, 5]],
    [[5, 9, 1, 8, 9, 6], [9, 0, 1, 9, 3, 6], [5, 8, 4, 2, 5, 0], [0, 4, 4, 3, 6, 3],
     [7, 2, 3, 7, 0, 9], [3, 1, 8, 4, 4, 8], [0, 1, 3, 5, 6, 2], [4, 8, 6, 1, 3, 0]],
]  # fmt: skip


_NUMBERS = Text(
    "a flat list of the features' numbers, counting from 1",
    "простий список номерів ознак, починаючи з 1",
    "простой список номеров признаков, начиная с 1",
)

method = Exercise(
    name="task3_method",
    title=Text("Task 3, function", "Задача 3, функція", "Задача 3, функция"),
    reference=split_features,
    form=(
        Part(
            1,
            "whole",
            "any_order",
            variable="first",
            content=_NUMBERS,
            name=Text("PC1's features", "ознаки PC1", "признаки PC1"),
        ),
        Part(
            1,
            "whole",
            "any_order",
            variable="second",
            content=_NUMBERS,
            name=Text("PC2's features", "ознаки PC2", "признаки PC2"),
        ),
    ),
    public=[(np.array(rows, dtype=float),) for rows in PUBLIC],
    hidden=_hidden,
    hints=[
        Text(
            "First get the scores on two axes, a table of n rows and 2 columns. "
            "Then correlate each column of `X` with each of these two.",
            "Спершу знайди проєкції на дві осі — таблицю з n рядків і 2 стовпців. "
            "Далі обчисли кореляцію кожного стовпця `X` з кожним із цих двох стовпців.",
            "Сначала найдите проекции на две оси — таблицу из n строк и 2 столбцов. "
            "Затем вычислите корреляцию каждого столбца `X` с каждым из этих двух столбцов.",
        ),
        Text(
            "`np.corrcoef(a, b)` returns a 2 × 2 matrix, with the correlation off its diagonal. "
            "Compare absolute values, and number the features from 1.",
            "`np.corrcoef(a, b)` повертає матрицю 2 × 2, і кореляція стоїть поза діагоналлю. "
            "Порівнюй модулі, а ознаки нумеруй від 1.",
            "`np.corrcoef(a, b)` возвращает матрицу 2 × 2, и корреляция стоит вне диагонали. "
            "Сравнивайте модули, а признаки нумеруйте с единицы.",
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
    lambda X: X,
    pca_input=True,
)
method.step(
    "T",
    Text(
        "the scores on the first two axes",
        "проєкції на перші дві осі",
        "проекции на первые две оси",
    ),
    lambda X: projections(X, 2),
    any_sign=True,
)
method.step(
    "r",
    Text(
        "the correlations",
        "кореляції",
        "корреляции",
    ),
    _correlations,
    any_sign=True,
)
method.property(
    "not_each_feature_once",
    "sorted([*first, *second])",
    Text(
        "Together the two lists must hold each of the numbers {expected} once, and yours hold "
        "{got}.",
        "Разом у двох списках кожен із номерів {expected} має трапитися рівно один раз, а в тебе "
        "там "
        "{got}.",
        "Вместе в двух списках каждый из номеров {expected} должен встретиться ровно один раз, а "
        "у вас там {got}.",
    ),
    any_form=True,
)
method.property(
    "feature_in_wrong_list",
    "sorted(set(first) ^ set(right_first))",
    Text(
        "Feature {got[0]} is in the wrong list: its absolute correlation is {abs(r[got[0] - 1, "
        "0])} with PC1, and {abs(r[got[0] - 1, 1])} with PC2. Compare these two absolute values.",
        "Ознака {got[0]} потрапила не до того списку: модуль її кореляції з PC1 дорівнює "
        "{abs(r[got[0] - 1, 0])}, а з PC2 — {abs(r[got[0] - 1, 1])}. Порівнювати треба саме ці "
        "два модулі.",
        "Признак {got[0]} попал не в тот список: модуль его корреляции с PC1 равен {abs(r[got[0] "
        "- 1, 0])}, а с PC2 — {abs(r[got[0] - 1, 1])}. Сравнивать нужно именно эти два модуля.",
    ),
)


@method.mistake(
    Text(
        "The features are numbered from 0, but the task numbers them from 1.",
        "Ознаки пронумеровано від 0, а в умові — від 1.",
        "Признаки пронумерованы с нуля, а по условию — с единицы.",
    )
)
def zero_based(X: Array) -> Groups:
    first, second = split_features(X)
    return [n - 1 for n in first], [n - 1 for n in second]


@method.mistake(
    Text(
        "The correlations are compared with their signs. A component's sign is arbitrary, and "
        "−0.9 is a stronger relationship than 0.3: compare absolute values.",
        "Код порівнює кореляції з урахуванням знака. Знак компоненти довільний, а −0,9 — "
        "сильніший зв’язок, ніж 0,3: порівнюй модулі.",
        "Корреляции сравниваются с учётом знака. Но знак компоненты произволен, и при −0,9 связь "
        "теснее, чем при 0,3: сравнивайте модули.",
    ),
    variants=[{"signs": signs} for signs in product((1, -1), repeat=2)],
    arbitrary=True,
)
def signed_correlations(X: Array, signs: tuple[int, int]) -> Groups:
    return _groups(_correlations(X) * signs)


@method.mistake(
    Text(
        "These are covariances, which favour the first component for its larger spread. "
        "Pearson's correlation also divides by both standard deviations.",
        "Це коваріації, а вони віддають перевагу першій компоненті через її більший розкид. "
        "У кореляції Пірсона ще ділять на обидва стандартні відхилення.",
        "Это ковариации, а они дают преимущество первой компоненте из-за её большего разброса. "
        "Чтобы получить корреляцию, разделите ковариацию на оба стандартных отклонения.",
    )
)
def covariances(X: Array) -> Groups:
    return _groups(np.abs(centred(X).T @ projections(X, 2)))


@method.mistake(
    Text(
        "These are the loadings in `components_`, not correlations: they ignore that the "
        "components differ in variance. Correlate each feature with the scores.",
        "Код порівнює навантаження з `components_`, а не кореляції: навантаження не враховують, "
        "що дисперсії "
        "компонент різні. Обчисли кореляцію кожної ознаки з проєкціями.",
        "Сравниваются нагрузки из `components_`, а не корреляции: нагрузки не учитывают, что "
        "дисперсии "
        "компонент разные. Вычислите корреляцию каждого признака с проекциями.",
    )
)
def bare_loadings(X: Array) -> Groups:
    return _groups(np.abs(singular_axes(centred(X), 2)))


@method.mistake(
    Text(
        "The features were standardised before PCA, which gives other components. "
        "In this task `X` is not scaled.",
        "Перед PCA ознаки стандартизовано, тому компоненти вийшли інші. "
        "У цій задачі `X` не масштабують.",
        "Перед PCA признаки стандартизованы, поэтому компоненты получились другие. "
        "В этой задаче `X` не масштабируют.",
    )
)
def standardised_first(X: Array) -> Groups:
    return split_features(standardised(X))


@method.mistake(
    Text(
        "Not every feature is in a list. Look at the bounds of the loop: it must cover all "
        "`X.shape[1]` columns, however many there are.",
        "Не всі ознаки потрапили до списків. Перевір межі циклу: він має пройти всі "
        "`X.shape[1]` стовпців, хоч скільки їх є.",
        "Не все признаки попали в списки. Проверьте границы цикла: он должен пройти все "
        "`X.shape[1]` столбцов, сколько бы их ни было.",
    ),
    variants=[{"kept": kept} for kept in (slice(-1), slice(1, None), slice(3), slice(4))],
)
def feature_left_out(X: Array, kept: slice) -> Groups:
    numbers = range(1, X.shape[1] + 1)[kept]
    first, second = split_features(X)
    return [n for n in first if n in numbers], [n for n in second if n in numbers]


SWAPPED = Text(
    "The two lists are swapped. The first component's features come first.",
    "Списки помінялися місцями. Першими йдуть ознаки першої компоненти.",
    "Списки перепутаны: сначала должны идти признаки первой компоненты.",
)


@method.mistake(SWAPPED)
def lists_swapped(X: Array) -> Groups:
    first, second = split_features(X)
    return second, first


answer = AnswerFile(
    name="task3_answer",
    title=Text("Task 3, answer", "Задача 3, відповідь", "Задача 3, ответ"),
    file=answer_file(3),
    writer="write_answer_3",
    count=4,
    method=method,
    arguments=_iris,
    numbers=lambda groups: groups[0] + groups[1],
    result="split_features(iris.data.copy())",
    agrees="answer == sorted(result[0]) + sorted(result[1])",
)


answer.mistake("arguments_swapped", "answer == sorted(result[1]) + sorted(result[0])", SWAPPED)
