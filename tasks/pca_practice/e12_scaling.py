"""The first component's share, without scaling and with it."""

import numpy as np

from pcacourse.tasks.model import Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import eigenpairs, spectrum, standardised
from .inputs import NARROW, SMALL, STANDARDISED, WIDE, random_tables


def pc1_shares(X: Array) -> Array:
    return _first_share(_spectra(X))


def _spectra(X: Array) -> Array:
    return np.array([spectrum(X), spectrum(standardised(X))])


def _first_share(spectra: Array) -> Array:
    return spectra[:, 0] / spectra.sum(axis=1)


_ONE_SHARE = Text(
    "the share of the first component alone",
    "частка самої лише першої компоненти",
    "доля одной только первой компоненты",
)

task = Exercise(
    name="scaling_check",
    title=Text(
        "Exercise 12, the effect of scale",
        "Вправа 12, вплив масштабу",
        "Упражнение 12, влияние масштаба",
    ),
    reference=pc1_shares,
    form=(
        Part(
            0,
            variable="raw",
            content=_ONE_SHARE,
            name=Text(
                "share without scaling", "частка без стандартизації", "доля без стандартизации"
            ),
        ),
        Part(
            0,
            variable="scaled",
            content=_ONE_SHARE,
            name=Text("share with scaling", "частка зі стандартизацією", "доля со стандартизацией"),
        ),
    ),
    public=[(SMALL,), (WIDE,), (NARROW,)],
    hidden=random_tables,
    hints=[
        Text(
            "Run PCA twice: on `X` as it is, and on standardised `X`.",
            "Виконай PCA двічі: для початкового `X` і для стандартизованого.",
            "Выполните PCA дважды: для `X` как есть и для стандартизованного `X`.",
        ),
        Text(
            "A fitted `PCA` keeps the shares in `explained_variance_ratio_`.",
            "Навчений `PCA` зберігає частки в атрибуті `explained_variance_ratio_`.",
            "Обученный `PCA` хранит доли в атрибуте `explained_variance_ratio_`.",
        ),
    ],
)

task.step(
    "X_raw",
    Text(
        "`X` itself, for the first share",
        "сам `X`, для першої частки",
        "сам `X`, для первой доли",
    ),
    lambda X: X,
    pca_input=True,
)
task.step("Z", STANDARDISED, standardised, pca_input=True)
task.step(
    "spectra",
    "",
    _spectra,
)
task.property(
    "wrong_raw_share",
    "raw",
    Text(
        "Without standardising, the components' variances are {spectra[0]}. The first is "
        "{expected} of their sum, and your share is {got}.",
        "Без стандартизації дисперсії компонент дорівнюють {spectra[0]}. Перша становить "
        "{expected} від їхньої суми, а в тебе частка {got}.",
        "Без стандартизации дисперсии компонент равны {spectra[0]}. Первая составляет {expected} "
        "от их суммы, а у вас доля {got}.",
    ),
)
task.property(
    "wrong_scaled_share",
    "scaled",
    Text(
        "After standardising, the components' variances are {spectra[1]}. The first is "
        "{expected} of their sum, and your share is {got}.",
        "Після стандартизації дисперсії компонент дорівнюють {spectra[1]}. Перша становить "
        "{expected} від їхньої суми, а в тебе частка {got}.",
        "После стандартизации дисперсии компонент равны {spectra[1]}. Первая составляет "
        "{expected} от их суммы, а у вас доля {got}.",
    ),
)


@task.mistake(
    Text(
        "The two shares are swapped. The one without standardising comes first.",
        "Частки помінялися місцями. Першою має йти частка без стандартизації.",
        "Доли поменялись местами. Первой должна идти доля без стандартизации.",
    )
)
def swapped(X: Array) -> Array:
    return pc1_shares(X)[::-1]


@task.mistake(
    Text(
        "These are percentages, but the exercise asks for shares from 0 to 1. Do not multiply by "
        "100.",
        "Це відсотки, а потрібні частки від 0 до 1. Не множ на 100.",
        "Это проценты, а нужны доли от 0 до 1. Не умножайте на 100.",
    )
)
def percentages(X: Array) -> Array:
    return 100 * pc1_shares(X)


@task.mistake(
    Text(
        "These are eigenvalues, which depend on the units. A share is the eigenvalue over the sum "
        "of them all.",
        "Це самі власні значення, а вони залежать від одиниць вимірювання. Частка — це власне "
        "значення, поділене на суму всіх.",
        "Это сами собственные значения, а они зависят от единиц измерения. Доля — это собственное "
        "значение, делённое на сумму всех.",
    )
)
def eigenvalues_for_shares(X: Array) -> Array:
    return _spectra(X)[:, 0]


@task.mistake(
    Text(
        "These are shares of standard deviations or singular values. Only variances add up, so "
        "square them first.",
        "Це частки стандартних відхилень або сингулярних чисел. Потрібні частки дисперсії, тож "
        "спершу піднеси ці числа до квадрата.",
        "Это доли стандартных отклонений или сингулярных чисел. Складываются только дисперсии, "
        "так что сначала возведите их в квадрат.",
    )
)
def deviations_for_variances(X: Array) -> Array:
    return _first_share(np.sqrt(_spectra(X)))


@task.mistake(
    Text(
        "The unscaled data were not centred either, so PC1 merely points at the cloud. Centring "
        "is always needed.",
        "У варіанті без стандартизації дані не центровано, тому перша вісь просто вказує на "
        "центр хмари. Центрувати треба завжди.",
        "Данные без стандартизации остались и без центрирования, поэтому PC1 просто указывает на "
        "облако. Центрировать нужно всегда.",
    )
)
def not_centred(X: Array) -> Array:
    return _first_share(np.array([eigenpairs(X.T @ X)[0], spectrum(standardised(X))]))


@task.mistake(
    Text(
        "These are the shares of another component. PC1 has index 0 in `PCA`, and is the last in "
        "`eigh`.",
        "Це частки іншої компоненти. У `PCA` перша компонента має індекс 0, а в `eigh` вона "
        "остання.",
        "Это доли другой компоненты. В `PCA` у первой компоненты индекс 0, а в `eigh` она "
        "последняя.",
    ),
    variants=[{"column": 1}, {"column": -1}],
)
def another_component(X: Array, column: int) -> Array:
    return _first_share(np.roll(_spectra(X), -column, axis=1))
