"""Cross-validate a pipeline without a leak.

The steps are spelt out in NumPy: a rubric fits dozens of models, and `Pipeline` would triple that
time.
"""

from collections.abc import Callable

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.probes import held_out_predictions
from pcalab.text import Text

from ..algebra import axes, standardised
from .inputs import SMALL, random_table

Preparation = Callable[[Array, Array, int], Array]  # all rows, as the training rows transform them


def _reduced(X: Array, train: Array, k: int) -> Array:
    return (X - X[train].mean(axis=0)) @ axes(X[train])[:, :k]


def _scaled_and_reduced(X: Array, train: Array, k: int) -> Array:
    return _reduced(standardised(X, like=X[train]), train, k)


def _predict(
    X: Array, y: Array, k: int, folds: KFold, prepare: Preparation = _scaled_and_reduced
) -> Array:
    risk = np.empty(len(y))
    for train, test in folds.split(X, y):
        T = prepare(X, train, k)
        risk[test] = LogisticRegression().fit(T[train], y[train]).predict_proba(T[test])[:, 1]
    return risk


def fraud_probabilities(X: Array, y: Array, k: int, n_folds: int) -> Array:
    return _predict(X, y, k, StratifiedKFold(n_folds))


def _in_consecutive_folds(X: Array, y: Array, k: int, n_folds: int) -> Array:
    """Unstratified folds are as free of leaks, and are what a loop by hand gives."""
    return _predict(X, y, k, KFold(n_folds))


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [(random_table(rng, 24, 4), rng.permutation(np.arange(24) % 3 == 0).astype(int), 3, 3)]


_MORE_ROWS = [[3, 80, 2], [8, 40, 5], [5, 70, 9], [9, 60, 4], [2, 10, 7], [6, 30, 1], [4, 50, 8]]

task = Exercise(
    name="pipeline_check",
    title=Text("Exercise 14, a pipeline", "Вправа 14, конвеєр", "Упражнение 14, конвейер"),
    reference=fraud_probabilities,
    also_right=[_in_consecutive_folds],
    probe=held_out_predictions,
    form=(Part(1),),
    public=[(np.vstack([SMALL, _MORE_ROWS]), np.array([0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1]), 2, 2)],
    hidden=_hidden,
    hints=[
        Text(
            "`make_pipeline` takes the three steps in the order in which data passes them. Do not "
            "call `fit` yourself.",
            "`make_pipeline` приймає три кроки в тому порядку, у якому їх проходять дані. "
            "Самостійно викликати `fit` не треба.",
            "`make_pipeline` принимает три шага в том порядке, в каком их проходят данные. "
            "Самостоятельно вызывать `fit` не нужно.",
        ),
        Text(
            "Give `cross_val_predict` the pipeline and the untouched `X` and `y`, and set `cv` "
            "and `method`. Of its two columns, class 1 is the second.",
            "Передай у `cross_val_predict` конвеєр і незмінені `X` та `y`, задай параметри `cv` і "
            "`method`. Результат має два стовпці, і ймовірності класу 1 стоять у другому.",
            "Передайте в `cross_val_predict` конвейер и исходные `X` и `y`, задайте параметры "
            "`cv` и `method`. Из двух столбцов результата классу 1 отвечает второй.",
        ),
    ],
)


@task.mistake(
    Text(
        "A leak: when one held-out row is changed, the predictions for the rest of its fold "
        "change too, so some step was fitted on all rows. Put the scaler and PCA inside the "
        "pipeline, and leave `fit` to cross-validation.",
        "Витік: після зміни одного тестового рядка змінилися прогнози й для решти його блоку. "
        "Отже, якийсь крок навчено на всіх рядках. Стандартизатор і PCA мають бути всередині "
        "конвеєра, а навчить його сама `cross_val_predict`.",
        "Утечка: стоит изменить одну тестовую строку, как меняются прогнозы и для остальных строк "
        "её блока. Значит, какой-то шаг обучен на всех строках. "
        "`StandardScaler` и `PCA` должны быть "
        "внутри конвейера, а `fit` должна вызывать сама кросс-валидация.",
    )
)
def fitted_on_test_rows(X: Array, y: Array, k: int, n_folds: int) -> Array:
    # The probe reports every leak alike, so the simplest one stands for them all.
    return standardised(X)[:, 0]


@task.mistake(
    Text(
        "PCA gets unscaled features, so it follows the column with the widest spread. "
        "`StandardScaler` must be the pipeline's first step.",
        "PCA отримує нестандартизовані ознаки, тож усе вирішує стовпець із найбільшим розкидом. "
        "`StandardScaler` має бути першим кроком конвеєра.",
        "PCA получает нестандартизованные признаки и выделяет столбец с самым большим разбросом. "
        "`StandardScaler` должен быть первым шагом конвейера.",
    ),
    variants=[{"scaled_after": False}, {"scaled_after": True}],
)
def not_scaled_first(X: Array, y: Array, k: int, n_folds: int, scaled_after: bool) -> Array:
    def prepare(X: Array, train: Array, k: int) -> Array:
        T = _reduced(X, train, k)
        return standardised(T, like=T[train]) if scaled_after else T

    return _predict(X, y, k, StratifiedKFold(n_folds), prepare)


@task.mistake(
    Text(
        "The rows are split into the default five folds, but the function's argument sets their "
        "number. Pass `cv=n_folds`.",
        "Рядки поділено на п’ять блоків, як за замовчуванням, а їхню кількість задає аргумент "
        "функції. Передай `cv=n_folds`.",
        "Строки разбиты на пять блоков, как по умолчанию, а их число задаёт аргумент функции. "
        "Передайте `cv=n_folds`.",
    )
)
def other_folds(X: Array, y: Array, k: int, n_folds: int) -> Array:
    return _predict(X, y, k, StratifiedKFold())


@task.mistake(
    Text(
        "These are labels, 0 or 1, which cannot rank adverts by risk. Ask for probabilities: "
        '`method="predict_proba"`.',
        "Це мітки 0 і 1, за якими не впорядкуєш оголошення за ризиком. Потрібні ймовірності: "
        '`method="predict_proba"`.',
        "Это метки 0 и 1, по которым не упорядочить объявления по риску. Нужны вероятности: "
        '`method="predict_proba"`.',
    )
)
def labels_for_probabilities(X: Array, y: Array, k: int, n_folds: int) -> Array:
    return fraud_probabilities(X, y, k, n_folds).round()


@task.mistake(
    Text(
        "These are the probabilities that an advert is honest. Fraud is class 1: take the column "
        "with index 1.",
        "Це ймовірності того, що оголошення чесне. Шахрайство — клас 1, тож потрібен стовпець з "
        "індексом 1.",
        "Это вероятности того, что объявление честное. Мошенничество — класс 1, поэтому нужен "
        "столбец с индексом 1.",
    )
)
def honest_class(X: Array, y: Array, k: int, n_folds: int) -> Array:
    return 1 - fraud_probabilities(X, y, k, n_folds)


@task.mistake(
    Text(
        "There are two columns, one for each class, and only the probability of fraud is wanted. "
        "Take the column with index 1.",
        "Вийшло два стовпці, по одному на клас, а потрібна лише ймовірність шахрайства. Візьми "
        "стовпець з індексом 1.",
        "Получилось два столбца, по одному на класс, а нужна только вероятность мошенничества. "
        "Возьмите столбец с индексом 1.",
    )
)
def both_classes(X: Array, y: Array, k: int, n_folds: int) -> Array:
    risk = fraud_probabilities(X, y, k, n_folds)
    return np.column_stack([1 - risk, risk])
