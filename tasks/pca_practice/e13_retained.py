"""The share of new rows' variation that fitted components retain."""

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import axes, centred, spectrum, standardised
from .inputs import SMALL, random_table


def retained_variance(fit_rows: Array, test_rows: Array, k: int) -> float:
    return _share(standardised(test_rows, like=fit_rows), standardised(fit_rows), k)


def _share(measured: Array, fitted: Array, k: int) -> float:
    return float(((measured @ axes(fitted)[:, :k]) ** 2).sum() / (measured**2).sum())


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [
        (random_table(rng, 12, columns), random_table(rng, 7, columns), k)
        for columns, k in ((2, 1), (5, 3))
    ]


task = Exercise(
    name="retained_check",
    title=Text(
        "Exercise 13, retained variance",
        "Вправа 13, збережена дисперсія",
        "Упражнение 13, сохранённая дисперсия",
    ),
    reference=retained_variance,
    form=(Part(0),),
    public=[(SMALL, np.array([[3.0, 80, 2], [8, 40, 5], [5, 70, 9], [9, 60, 4]]), 2)],
    hidden=_hidden,
    hints=[
        Text(
            "`fit` sees `fit_rows` alone, in the scaler and in PCA. `test_rows` only ever goes "
            "through `transform`.",
            "Метод `fit` — і в стандартизатора, і в PCA — бачить тільки `fit_rows`. Для "
            "`test_rows` викликають лише `transform`.",
            "Метод `fit` — и у `StandardScaler`, и у `PCA` — получает только `fit_rows`. Для "
            "`test_rows` вызывают лишь `transform`.",
        ),
        Text(
            "You need two arrays: the standardised test rows, and their coordinates on k axes. "
            "Sum the squares of all entries of each.",
            "Потрібні два масиви: стандартизовані тестові рядки та їхні координати на k осях. У "
            "кожному додай квадрати всіх елементів.",
            "Нужны два массива: стандартизованные тестовые строки и их координаты на k осях. В "
            "каждом сложите квадраты всех элементов.",
        ),
    ],
)


@task.mistake(
    Text(
        "The scaler was fitted on the test rows, which is a leak. They take the means and "
        "deviations of `fit_rows`: `transform`, not `fit_transform`.",
        "Стандартизатор навчено на тестових рядках, а це витік. Для них беруть середні й "
        "відхилення з `fit_rows`: потрібен `transform`, а не `fit_transform`.",
        "`StandardScaler` обучен на тестовых строках, а это утечка. Для них берут средние и "
        "отклонения из `fit_rows`: нужен `transform`, а не `fit_transform`.",
    )
)
def scaler_fitted_on_test(fit_rows: Array, test_rows: Array, k: int) -> float:
    return _share(standardised(test_rows), standardised(fit_rows), k)


@task.mistake(
    Text(
        "The axes were found from the test rows, so they are bound to suit them. Fit `PCA` on "
        "`fit_rows`, and only `transform` the test rows.",
        "Осі знайдено за тестовими рядками, тож не дивно, що вони їм пасують. Навчай `PCA` на "
        "`fit_rows`, а для тестових рядків викликай лише `transform`.",
        "Оси найдены по тестовым строкам, и неудивительно, что они им подходят. Обучайте `PCA` на "
        "`fit_rows`, а для тестовых строк вызывайте только `transform`.",
    ),
    variants=[{"scaler_too": False}, {"scaler_too": True}],
)
def pca_fitted_on_test(fit_rows: Array, test_rows: Array, k: int, scaler_too: bool) -> float:
    test = standardised(test_rows, like=test_rows if scaler_too else fit_rows)
    return float(((centred(test) @ axes(test)[:, :k]) ** 2).sum() / (test**2).sum())


@task.mistake(
    Text(
        "The two sets were joined before fitting, which is the very leak we want to measure. Fit "
        "on `fit_rows` alone.",
        "Перед навчанням обидва набори об’єднано, а це саме той витік, який ми хочемо виміряти. "
        "Навчай лише на `fit_rows`.",
        "Перед обучением оба набора объединены, а это та самая утечка, которую мы хотим измерить. "
        "Обучайте только на `fit_rows`.",
    ),
)
def fitted_on_all_rows(fit_rows: Array, test_rows: Array, k: int) -> float:
    return retained_variance(np.vstack([fit_rows, test_rows]), test_rows, k)


@task.mistake(
    Text(
        "This is the share on the fitted rows: `explained_variance_ratio_` knows nothing of the "
        "test rows. Compute it from their coordinates.",
        "Це частка для навчальних рядків: `explained_variance_ratio_` про тестові нічого не знає. "
        "Порахуй її за координатами тестових рядків.",
        "Это доля для обучающих строк: `explained_variance_ratio_` о тестовых ничего не знает. "
        "Посчитайте её по координатам тестовых строк.",
    )
)
def share_of_fitted_rows(fit_rows: Array, test_rows: Array, k: int) -> float:
    eigenvalues = spectrum(standardised(fit_rows))
    return float(eigenvalues[:k].sum() / eigenvalues.sum())


@task.mistake(
    Text(
        "`var` centres the test rows again, on their own mean, and so hides their shift. Take "
        "plain sums of squares.",
        "`var` ще раз центрує тестові рядки за їхнім власним середнім і так приховує їхній зсув. "
        "Потрібні звичайні суми квадратів.",
        "`var` ещё раз центрирует тестовые строки по их собственному среднему и тем скрывает их "
        "сдвиг. Нужны обычные суммы квадратов.",
    )
)
def centred_again(fit_rows: Array, test_rows: Array, k: int) -> float:
    return _share(centred(standardised(test_rows, like=fit_rows)), standardised(fit_rows), k)


@task.mistake(
    Text(
        "The features are not standardised, so the column with the widest spread decides "
        "everything. Scale before `PCA`.",
        "Ознаки не стандартизовано, тож усе вирішує стовпець із найбільшим розкидом. Перед `PCA` "
        "потрібен стандартизатор.",
        "Признаки не стандартизованы, и всё решает столбец с самым большим разбросом. Перед `PCA` "
        "нужна стандартизация.",
    )
)
def not_scaled(fit_rows: Array, test_rows: Array, k: int) -> float:
    return _share(test_rows - fit_rows.mean(axis=0), fit_rows, k)


@task.mistake(
    Text(
        "This is a ratio of lengths, and variance is measured in squares. Square the norms.",
        "Це відношення довжин, а дисперсію вимірюють квадратами. Піднеси норми до квадрата.",
        "Это отношение длин, а дисперсию измеряют квадратами. Возведите нормы в квадрат.",
    )
)
def lengths_for_squares(fit_rows: Array, test_rows: Array, k: int) -> float:
    return retained_variance(fit_rows, test_rows, k) ** 0.5
