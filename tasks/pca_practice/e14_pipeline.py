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
from pcalab.text import Text

from ..algebra import axes, standardised
from .inputs import SMALL, WIDE, random_table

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


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    return [(random_table(rng, 24, 4), rng.permutation(np.arange(24) % 3 == 0).astype(int), 3, 2)]


_MORE_ROWS = [[3, 80, 2], [8, 40, 5], [5, 70, 9], [9, 60, 4], [2, 10, 7], [6, 30, 1], [4, 50, 8]]


def _first_training_rows(X: Array, y: Array, k: int, n_folds: int) -> Array:
    train, _ = next(StratifiedKFold(n_folds).split(X, y))
    return standardised(X[train])


task = Exercise(
    name="pipeline_check",
    title=Text("Exercise 14, a pipeline", "Вправа 14, конвеєр", "Упражнение 14, конвейер"),
    reference=fraud_probabilities,
    form=(
        Part(
            1,
            variable="risk",
            size="n",
            content=Text(
                "one probability for each row, that of class 1",
                "по одному числу на рядок: імовірність класу 1",
                "по одному числу на строку: вероятность класса 1",
            ),
        ),
    ),
    public=[
        (np.vstack([SMALL, _MORE_ROWS]), np.array([0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1]), 2, 2),
        (WIDE, np.array([1, 1, 0, 0, 1, 0, 0, 0]), 1, 3),
    ],
    hidden=_hidden,
    models=["StandardScaler", "PCA", "LogisticRegression"],
    hints=[
        Text(
            "`make_pipeline` takes the three steps in the order in which the data pass through "
            "them. Do not call `fit` yourself.",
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

task.step(
    "Z",
    Text(
        "a fold's training rows, standardised on their own, with the folds that `cv=n_folds` makes",
        "окремо стандартизовані навчальні рядки блоку, де блоки такі, як дає `cv=n_folds`",
        "обучающие строки одного из разбиений `cv=n_folds`, стандартизованные отдельно от тестовых",
    ),
    _first_training_rows,
    pca_input=True,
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
    "row_for_column",
    "np.shape(risk) == (2,) and bool(np.isclose(risk[1], right_risk).any())",
    Text(
        "These are the probabilities of both classes for one row. A column is needed: `[:, 1]`, "
        "not `[1]`.",
        "Це ймовірності обох класів для одного рядка. А потрібен стовпець: `[:, 1]`, а не `[1]`.",
        "Это вероятности обоих классов для одной строки. А нужен столбец: `[:, 1]`, а не `[1]`.",
    ),
    any_form=True,
)
task.property(
    "not_one_for_each_row",
    "np.shape(risk)[0]",
    Text(
        "One probability is needed for each of the {expected} rows, and the length of your "
        "result is {got}. `cross_val_predict` gives a prediction for each row; `cross_val_score` "
        "gives one score for each fold.",
        "Потрібно по одній імовірності на кожен із рядків (їх {expected}), а довжина твого "
        "результату — {got}. Прогноз для кожного рядка дає `cross_val_predict`, а "
        "`cross_val_score` — лише по оцінці на блок.",
        "Нужно по одной вероятности на каждую из строк (их {expected}), а длина вашего "
        "результата — {got}. Прогноз для каждой строки даёт `cross_val_predict`, а "
        "`cross_val_score` — лишь по оценке на блок.",
    ),
    any_form=True,
)
task.property(
    "not_probabilities",
    "0 <= risk.min() and risk.max() <= 1",
    Text(
        "Probabilities lie between 0 and 1, and your numbers run from {risk.min()} to "
        '{risk.max()}. Ask for `method="predict_proba"`.',
        "Імовірності лежать між 0 і 1, а твої числа — від {risk.min()} до {risk.max()}. Потрібен "
        '`method="predict_proba"`.',
        "Вероятности лежат между 0 и 1, а ваши числа — от {risk.min()} до {risk.max()}. Нужен "
        '`method="predict_proba"`.',
    ),
)
task.property(
    "likelier_class",
    "bool(np.allclose(risk, np.maximum(right_risk, 1 - right_risk)))",
    Text(
        "This is the probability of whichever class is likelier. Take that of class 1 for every "
        "row: the column with index 1.",
        "Це ймовірність того класу, який імовірніший. Для кожного рядка потрібна ймовірність "
        "класу 1: стовпець з індексом 1.",
        "Это наибольшая из вероятностей двух классов. Для каждой строки нужна вероятность класса "
        "1: столбец с индексом 1.",
    ),
)
task.property(
    "other_probabilities",
    "differ(risk, right_risk)",
    Text(
        "For the row at index {got[0]}, the pipeline that is fitted on the other folds gives "
        "class 1 the probability {right_risk[got[0]]}, and yours is {risk[got[0]]}. Rows that "
        "differ: {len(got)} of {len(risk)}.",
        "Для рядка з індексом {got[0]} конвеєр, навчений на решті блоків, оцінює ймовірність "
        "класу 1 як {right_risk[got[0]]}, а в тебе — {risk[got[0]]}. Рядків із розбіжністю: "
        "{len(got)} із {len(risk)}.",
        "Для строки с индексом {got[0]} конвейер, обученный на остальных блоках, оценивает "
        "вероятность класса 1 как {right_risk[got[0]]}, а у вас — {risk[got[0]]}. Строк с "
        "расхождением: {len(got)} из {len(risk)}.",
    ),
)


@task.mistake(
    Text(
        "A leak: a step is fitted on all rows, the held-out ones included. Put the scaler and "
        "PCA inside the pipeline, and leave `fit` to cross-validation.",
        "Витік: один із кроків навчено на всіх рядках, зокрема й на тестових. Стандартизатор і "
        "PCA мають бути всередині конвеєра, а навчить його сама `cross_val_predict`.",
        "Утечка: один из шагов обучен на всех строках, в том числе на тестовых. `StandardScaler` "
        "и `PCA` должны быть внутри конвейера, а `fit` должна вызывать сама кросс-валидация.",
    ),
    variants=[{"step": step} for step in ("scaler", "pca", "both", "all")],
)
def fitted_on_test_rows(X: Array, y: Array, k: int, n_folds: int, step: str) -> Array:
    every = np.arange(len(X))

    def prepare(X: Array, train: Array, k: int) -> Array:
        Z = standardised(X, like=X[train if step == "pca" else every])
        return _reduced(Z, train if step == "scaler" else every, k)

    if step == "all":
        T = prepare(X, every, k)
        return LogisticRegression().fit(T, y).predict_proba(T)[:, 1]
    return _predict(X, y, k, StratifiedKFold(n_folds), prepare)


@task.mistake(
    Text(
        "The folds are plain runs of rows, so one of them may get hardly any frauds. With "
        "`cv=n_folds`, each fold keeps the share of the classes.",
        "Блоки нарізано просто поспіль, тож у якийсь із них може майже не потрапити шахраїв. Із "
        "`cv=n_folds` у кожному блоці зберігається частка класів.",
        "Блоки нарезаны просто подряд, и в какой-то из них может почти не попасть мошенников. "
        "При `cv=n_folds` в каждом блоке сохраняется доля классов.",
    )
)
def unstratified_folds(X: Array, y: Array, k: int, n_folds: int) -> Array:
    return _predict(X, y, k, KFold(n_folds))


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


@task.mistake(
    Text(
        "The components are standardised again after PCA, which changes the classifier. The "
        "pipeline has three steps, and the scaler is only the first.",
        "Після PCA компоненти стандартизовано ще раз, а це змінює класифікатор. У конвеєрі три "
        "кроки, і стандартизатор — лише перший.",
        "После PCA компоненты стандартизованы ещё раз, а это меняет классификатор. В конвейере "
        "три шага, и стандартизатор — только первый.",
    )
)
def scaled_again(X: Array, y: Array, k: int, n_folds: int) -> Array:
    def prepare(X: Array, train: Array, k: int) -> Array:
        T = _scaled_and_reduced(X, train, k)
        return standardised(T, like=T[train])

    return _predict(X, y, k, StratifiedKFold(n_folds), prepare)
