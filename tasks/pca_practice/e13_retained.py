"""The share of new rows' variation that fitted components retain."""

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import axes, centred, spectrum, standardised
from .inputs import SMALL, WIDE, random_table


def retained_variance(fit_rows: Array, test_rows: Array, k: int) -> float:
    return _share(standardised(test_rows, like=fit_rows), standardised(fit_rows), k)


def _share(measured: Array, fitted: Array, k: int) -> float:
    return float(((measured @ axes(fitted)[:, :k]) ** 2).sum() / (measured**2).sum())


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [
        (random_table(rng, 12, columns), random_table(rng, 7, columns), k)
        for columns, k in ((2, 1), (5, 4))
    ]


task = Exercise(
    name="retained_check",
    title=Text(
        "Exercise 13, retained variance",
        "Вправа 13, збережена дисперсія",
        "Упражнение 13, сохранённая дисперсия",
    ),
    reference=retained_variance,
    form=(
        Part(
            0,
            variable="R",
            content=Text(
                "one ratio of two sums, each over all rows and columns",
                "одне відношення двох сум, кожна — за всіма рядками й стовпцями",
                "одно отношение двух сумм, каждая — по всем строкам и столбцам",
            ),
        ),
    ),
    public=[
        (SMALL, np.array([[3.0, 80, 2], [8, 40, 5], [5, 70, 9], [9, 60, 4]]), 2),
        (WIDE[:5, :3], WIDE[5:, :3], 1),
        (WIDE[2:], WIDE[:5] * [1, 2, 1, -1], 3),
    ],
    hidden=_hidden,
    models=["StandardScaler", "PCA"],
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
            "You need two arrays: the standardised test rows, and their scores on k axes. "
            "Sum the squares of all entries of each.",
            "Потрібні два масиви: стандартизовані тестові рядки та їхні координати на k осях. У "
            "кожному додай квадрати всіх елементів.",
            "Нужны два массива: стандартизованные тестовые строки и их координаты на k осях. В "
            "каждом сложите квадраты всех элементов.",
        ),
    ],
)

task.step(
    "Z_fit",
    Text(
        "`fit_rows`, standardised by their own means and deviations",
        "стандартизовані `fit_rows`",
        "стандартизованные `fit_rows`",
    ),
    lambda fit, test, k: standardised(fit),
    pca_input=True,
)
task.step(
    "Z",
    Text(
        "the standardised test rows",
        "стандартизовані тестові рядки",
        "стандартизованные тестовые строки",
    ),
    lambda fit, test, k: standardised(test, like=fit),
)
task.step(
    "T",
    Text(
        "the test rows' scores",
        "координати тестових рядків",
        "координаты тестовых строк",
    ),
    lambda fit, test, k: standardised(test, like=fit) @ axes(standardised(fit), k),
    any_sign=True,
)
task.property(
    "other_component_count",
    "[n for n in pca_components if n != k][:1]",
    Text(
        "`PCA` is asked for {got[0]} components, but the argument `k` is {k}.",
        "Для `PCA` задано кількість компонент {got[0]}, а аргумент `k` дорівнює {k}.",
        "В `PCA` задано число компонент {got[0]}, а аргумент `k` равен {k}.",
    ),
)
task.property(
    "not_a_share",
    "0 <= R <= 1",
    Text(
        "A projection is no longer than the row itself, so R lies between 0 and 1. Yours is {R}. "
        "Both sums must be sums of squares, and come from the same standardised test rows.",
        "Проєкція не довша за сам рядок, тож R лежить між 0 і 1. У тебе {R}. Обидві суми мають "
        "бути сумами квадратів, і обчислюють їх за тими самими стандартизованими тестовими "
        "рядками.",
        "Проекция не длиннее самой строки, так что R лежит между 0 и 1. У вас {R}. Обе суммы "
        "должны быть суммами квадратов и считаться по одним и тем же стандартизованным тестовым "
        "строкам.",
    ),
)
task.property(
    "wrong_sums_of_squares",
    "R",
    Text(
        "Here the squares of the test rows' scores sum to {(T * T).sum()}, and those of the "
        "standardised test rows to {(Z * Z).sum()}. Your {got} is not their ratio. Print your "
        "numerator and denominator to see which differs.",
        "Тут сума квадратів координат тестових рядків дорівнює {(T * T).sum()}, а сума квадратів "
        "самих стандартизованих тестових рядків — {(Z * Z).sum()}. Твоє число {got} не є їхнім "
        "відношенням. Виведи свої чисельник і знаменник і подивися, котрий відрізняється.",
        "Здесь сумма квадратов координат тестовых строк равна {(T * T).sum()}, а сумма квадратов "
        "самих стандартизованных тестовых строк — {(Z * Z).sum()}. Ваше число {got} не равно их "
        "отношению. Выведите свои числитель и знаменатель и посмотрите, какой отличается.",
    ),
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
        "test rows. Compute it from their scores.",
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


@task.mistake(
    Text(
        "The raw test rows are projected, but the axes were found from standardised rows. Pass "
        "the test rows through the scaler before `PCA`.",
        "Спроєктовано початкові тестові рядки, хоча осі знайдено за стандартизованими. Перед "
        "`PCA` пропусти тестові рядки через стандартизатор.",
        "Спроецированы исходные тестовые строки, хотя оси найдены по стандартизованным. Перед "
        "`PCA` пропустите тестовые строки через `StandardScaler`.",
    ),
    variants=[{"raw_total": False}, {"raw_total": True}],
)
def raw_rows_projected(fit_rows: Array, test_rows: Array, k: int, raw_total: bool) -> float:
    T = test_rows @ axes(standardised(fit_rows), k)
    whole = test_rows if raw_total else standardised(test_rows, like=fit_rows)
    return float((T**2).sum() / (whole**2).sum())


@task.mistake(
    Text(
        "The scores are compared with the raw test rows, which are in other units. The "
        "denominator takes the standardised test rows.",
        "Координати порівнюються з початковими тестовими рядками, а ті мають інші одиниці. У "
        "знаменнику потрібні стандартизовані тестові рядки.",
        "Координаты сравниваются с исходными тестовыми строками, а у тех другие единицы. В "
        "знаменателе нужны стандартизованные тестовые строки.",
    ),
)
def raw_denominator(fit_rows: Array, test_rows: Array, k: int) -> float:
    Z = standardised(test_rows, like=fit_rows)
    return retained_variance(fit_rows, test_rows, k) * (Z**2).sum() / (test_rows**2).sum()


@task.mistake(
    Text(
        "Means of squares are compared, and the two arrays differ in their number of columns. "
        "Take sums.",
        "Порівнюються середні квадратів, а стовпців у двох масивах різна кількість. Потрібні суми.",
        "Сравниваются средние квадратов, а столбцов в двух массивах разное число. Нужны суммы.",
    ),
)
def means_for_sums(fit_rows: Array, test_rows: Array, k: int) -> float:
    return retained_variance(fit_rows, test_rows, k) * fit_rows.shape[1] / k
