"""Task 1: choose the dimension by cross-validated log-likelihood."""

from collections.abc import Iterator

import numpy as np

from pcacourse.tasks.model import AnswerFile, Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text
from pcalab.writers import answer_file

from ..algebra import centred, eigenpairs
from ..draws import first_accepted
from .sampling import latent_table, lead, read_table

TABLE = "data_task1.csv"
MARGIN = 0.10  # nats by which the best d must win, however the rows are split


def cv_scores(X: Array, folds: int = 3, shuffle: int | None = None, ddof: int = 1) -> Array:
    """The mean held-out log-likelihood for d = 1 … p - 1."""
    return _from_zero(X, folds, shuffle, ddof)[1:]


def best_dimension(scores: Array) -> int:
    return int(np.argmax(scores)) + 1


def _from_zero(X: Array, folds: int = 3, shuffle: int | None = None, ddof: int = 1) -> Array:
    return np.mean([_curve(*split, ddof) for split in _splits(X, folds, shuffle)], axis=0)


def _splits(X: Array, folds: int = 3, shuffle: int | None = None) -> Iterator[tuple[Array, Array]]:
    """Training and held-out rows, as `KFold` cuts them, both less the training mean."""
    order = (
        np.arange(len(X)) if shuffle is None else np.random.RandomState(shuffle).permutation(len(X))
    )
    for held_out in np.array_split(order, folds):
        train = np.delete(X, held_out, axis=0)
        yield centred(train), X[held_out] - train.mean(axis=0)


def _by_fold(X: Array) -> Array:
    return np.column_stack([_curve(*split) for split in _splits(X)])[1:]


def _curve(train: Array, test: Array, ddof: int = 1) -> Array:
    """`PCA(d).fit(train).score(test)` for d = 0 … p - 1, from one eigendecomposition."""
    variances, axes = eigenpairs(train.T @ train / (len(train) - ddof))
    return _likelihoods(variances, np.mean((test @ axes) ** 2, axis=0))


def _likelihoods(variances: Array, spreads: Array) -> Array:
    """Along each axis, `variances` are the training ones and `spreads` the held-out ones."""
    size = len(variances)
    dropped = np.arange(size, 0, -1)
    noise = np.cumsum(variances[::-1])[::-1] / dropped
    own = np.log(variances) + spreads / variances
    kept = np.cumsum(own) - own
    rest = dropped * np.log(noise) + np.cumsum(spreads[::-1])[::-1] / noise
    return -(size * np.log(2 * np.pi) + kept + rest) / 2


def draw_table(rng: np.random.Generator) -> Array:
    """A term's table. Its d stays below 20, the answer of the classic edition."""

    def draws() -> Iterator[tuple[Array, int]]:
        while True:  # some sizes seldom give a clear table, so none is tried for long
            rows, size, d = (int(rng.integers(*span)) for span in ((150, 201), (40, 47), (3, 20)))
            for _ in range(200):
                yield latent_table(rng, rows, rng.normal(size=(d, size)), rng.uniform(0.3, 1)), d

    def clear(drawn: tuple[Array, int]) -> bool:
        X, d = drawn
        curves = (cv_scores(X, folds, shuffle) for folds in (3, 5, 10) for shuffle in (None, 0))
        return all(best_dimension(c) == d and lead(c) >= MARGIN for c in curves)

    return first_accepted(draws().__next__, clear)[0]


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    # Three divides the rows, so that the mean over folds is also the mean over rows.
    return [(latent_table(rng, 3 * int(rng.integers(6, 11)), rng.normal(size=(2, 3)), noise=0.7),)]


SMALL = np.array([
    [2, 7, 1, 4], [5, 3, 6, 2], [9, 1, 8, 6], [4, 6, 2, 1], [7, 2, 5, 8], [1, 9, 3, 3],
    [6, 5, 7, 4], [3, 4, 0, 5], [8, 4, 9, 3], [0, 6, 2, 2], [5, 7, 4, 7], [7, 0, 4, 4],
], dtype=float)  # fmt: skip

OTHER = np.array([
    [3, 8, 1, 6, 2], [7, 2, 5, 1, 9], [4, 4, 8, 3, 0], [9, 6, 2, 7, 5], [1, 3, 6, 9, 4],
    [6, 0, 3, 2, 7], [2, 9, 7, 5, 1], [8, 5, 0, 4, 8], [5, 1, 9, 8, 3], [0, 7, 4, 0, 6],
    [7, 7, 6, 3, 5], [3, 2, 1, 7, 9], [9, 3, 7, 1, 2], [1, 6, 5, 6, 0], [4, 9, 2, 8, 7],
], dtype=float)  # fmt: skip

method = Exercise(
    name="task1_method",
    title=Text("Task 1, function", "Задача 1, функція", "Задача 1, функция"),
    reference=cv_scores,
    also_right=[lambda X: cv_scores(X, ddof=0)],  # the textbook's estimate, coded by hand
    form=(
        Part(
            1,
            spare=1,
            variable="scores",
            size="p − 1",
            content=Text(
                "the mean score for every d; the best d is chosen outside the function",
                "середня оцінка для кожного d; найкраще d обирають уже поза функцією",
                "средняя оценка для каждого d; лучшее d выбирают уже вне функции",
            ),
        ),
    ),  # d = p ties with d = p - 1
    public=[(SMALL,), (OTHER,)],
    hidden=_hidden,
    models=["PCA"],
    forbidden=["PCA svd_solver='randomized'"],
    hints=[
        Text(
            "`PCA` has a `score` method, the mean log-likelihood. `cross_val_score` calls it "
            "by itself, and needs neither labels nor `scoring`.",
            "У `PCA` є метод `score` — середній логарифм правдоподібності. `cross_val_score` "
            "викликає його сама, тож ні мітки, ні `scoring` не потрібні.",
            "У `PCA` есть метод `score` — средний логарифм правдоподобия. `cross_val_score` "
            "вызывает его сама, так что ни метки, ни `scoring` не нужны.",
        ),
        Text(
            "Loop over d, and take its upper bound from `X.shape`. For each d, `cross_val_score` "
            "gives one number per fold; you need their mean. The argument `cv` sets the folds.",
            "Перебери d у циклі, узявши верхню межу з `X.shape`. Для кожного d `cross_val_score` "
            "дає по числу на блок, а потрібне їхнє середнє. Кількість блоків задає аргумент `cv`.",
            "Переберите d в цикле, взяв верхнюю границу из `X.shape`. Для каждого d "
            "`cross_val_score` даёт по числу на блок, а нужно их среднее. "
            "Число блоков задаёт аргумент `cv`.",
        ),
        Text(
            "`np.argmax` finds the position of the best value. Which d is at position 0?",
            "`np.argmax` знайде позицію найкращої оцінки. Яке d стоїть на позиції 0?",
            "`np.argmax` найдёт позицию лучшей оценки. Какое d стоит на позиции 0?",
        ),
    ],
)

method.step(
    "train",
    Text(
        "the training rows of a fold, not scaled; the three folds follow each other without "
        "shuffling",
        "навчальні рядки блоку, без масштабування; три блоки йдуть поспіль, без перемішування",
        "обучающие строки блока, без масштабирования; три блока идут подряд, без перемешивания",
    ),
    lambda X: X[len(X) // 3 :],
    pca_input=True,
)
method.step(
    "by_fold",
    "",
    _by_fold,
)
method.property(
    "scoring_failed",
    "np.size(scores) > 0 and np.isnan(scores).all()",
    Text(
        "Every value is NaN, which `cross_val_score` gives when it cannot evaluate the model. "
        "Leave "
        "`scoring` out: `PCA` has its own `score`.",
        "Усі оцінки дорівнюють NaN: так `cross_val_score` відповідає, коли не може оцінити "
        "модель. Не задавай `scoring`: у `PCA` є власний `score`.",
        "Все оценки равны NaN: так `cross_val_score` отвечает, когда не может оценить модель. Не "
        "задавайте `scoring`: у `PCA` есть собственный `score`.",
    ),
    any_form=True,
)
method.property(
    "not_the_mean_of_folds",
    "differ(scores[: len(right_scores)], right_scores)",
    Text(
        "For d = {got[0] + 1} the three held-out folds give {by_fold[got[0]]}, and your "
        "{scores[got[0]]} is not their mean.",
        "Для d = {got[0] + 1} три відкладені блоки дають оцінки {by_fold[got[0]]}, а твоє число "
        "{scores[got[0]]} не є їхнім середнім.",
        "При d = {got[0] + 1} три отложенных блока дают оценки {by_fold[got[0]]}, а ваше число "
        "{scores[got[0]]} не равно их среднему.",
    ),
)


@method.mistake(
    Text(
        "The rows are split into five folds, which is the default, but the task asks for three. "
        "Look at the argument `cv`.",
        "Рядки поділено на п’ять блоків (це типове значення), а в умові їх три. "
        "Перевір аргумент `cv`.",
        "Строки разбиты на пять блоков, как по умолчанию, а в условии их три. "
        "Проверьте аргумент `cv`.",
    )
)
def five_folds(X: Array) -> Array:
    return cv_scores(X, folds=5)


@method.mistake(
    Text(
        "The folds are not those of the task, so the log-likelihoods differ too. "
        "Split the rows into three folds in their original order, without shuffling.",
        "Блоки не такі, як в умові, тому й оцінки інші. "
        "Поділи рядки на три блоки поспіль, без перемішування.",
        "Блоки не такие, как в условии, поэтому и оценки другие. "
        "Разбейте строки на три блока подряд, без перемешивания.",
    ),
    variants=[{"folds": n} for n in (2, 4, 10)] + [{"shuffle": seed} for seed in (0, 1, 42)],
)
def other_folds(X: Array, folds: int = 3, shuffle: int | None = None) -> Array:
    return cv_scores(X, folds, shuffle)


@method.mistake(
    Text(
        "The list begins with d = 0, a model with no components, so every value is shifted by "
        "one place. Begin the loop with d = 1.",
        "Список починається з d = 0, тобто з моделі без компонент, і всі оцінки зсунуто на одну "
        "позицію. Почни цикл із d = 1.",
        "Список начинается с d = 0, то есть с модели без компонент, и все оценки сдвинуты на одну "
        "позицию. Начните цикл с d = 1.",
    ),
    variants=[{"stop": None}, {"stop": -1}],
)
def starts_at_zero(X: Array, stop: int | None) -> Array:
    return _from_zero(X)[:stop]


@method.mistake(
    Text(
        "The log-likelihoods are right, but some d are left out, and the best could be among "
        "them. Try "
        "every d from 1 to p − 1. Remember that `range` stops before its upper bound.",
        "Оцінки правильні, але частину d пропущено, а найкраще може бути саме серед них. Перебери "
        "всі d від 1 до p − 1. Пам’ятай, що `range` не містить верхньої межі.",
        "Оценки верные, но некоторые d пропущены, а лучшим может оказаться одно из них. "
        "Переберите все d от 1 до p − 1. Помните, что `range` не включает верхнюю границу.",
    ),
    variants=[{"cut": cut} for cut in ("last", "first", "half", "past half")],
)
def range_cut_short(X: Array, cut: str) -> Array:
    scores, half = cv_scores(X), X.shape[1] // 2
    parts = {"last": scores[:-1], "first": scores[1:], "half": scores[: half - 1]}
    return parts.get(cut, scores[:half])


@method.mistake(
    Text(
        "The model is evaluated on the rows that it was fitted to. There the likelihood only grows "
        "with d, so the largest model always wins. Evaluate it on the held-out fold.",
        "Модель оцінено на тих самих рядках, на яких її навчено. Там правдоподібність лише зростає "
        "разом із d, тож завжди перемагає найбільша модель. Оцінюй на відкладеному блоці.",
        "Модель оценена на тех же строках, на которых обучалась. На них правдоподобие с ростом d "
        "только растёт, и лучшим всегда выходит наибольшее d. Оценивайте её на отложенном блоке.",
    ),
    variants=[{"by_fold": False}, {"by_fold": True}],
)
def scored_on_training_rows(X: Array, by_fold: bool) -> Array:
    tables = [train for train, _ in _splits(X)] if by_fold else [centred(X)]
    return np.mean([_curve(table, table) for table in tables], axis=0)[1:]


@method.mistake(
    Text(
        "The log-likelihoods of the three folds are added up. The task asks for their mean.",
        "Оцінки трьох блоків підсумовано, а в умові потрібне їхнє середнє.",
        "Оценки трёх блоков сложены, а по условию нужно их среднее.",
    )
)
def folds_summed(X: Array) -> Array:
    return 3 * cv_scores(X)


@method.mistake(
    Text(
        "Each d has three log-likelihoods, one for each fold. Average them, to leave one number "
        "for each d.",
        "Для кожного d повернуто три оцінки, по одній на блок. Усередни їх, щоб лишилося "
        "одне число.",
        "Для каждого d получилось три оценки, по одной на блок. Усредните их, чтобы осталось "
        "одно число.",
    )
)
def folds_not_averaged(X: Array) -> Array:
    return _by_fold(X)


answer = AnswerFile(
    name="task1_answer",
    title=Text("Task 1, answer", "Задача 1, відповідь", "Задача 1, ответ"),
    file=answer_file(1),
    writer="write_answer_1",
    count=1,
    method=method,
    arguments=lambda data: (read_table(data / TABLE),),
    numbers=lambda scores: [best_dimension(scores)],
    # Computing the curve again is slow, so the notebook's own serves if it is this table's.
    result=(
        f"scores_task1 if is_curve_of(scores_task1, X := load_table({TABLE!r}).to_numpy(), 3) "
        "else cv_scores(X) if function_passes else None"
    ),
    agrees="answer[0] > 0 and result[answer[0] - 1 : answer[0]] == [max(result)]",
)


answer.mistake(
    "index_for_dimension",
    "result[answer[0]] == max(result)",
    Text(
        "The answer is the position of the best value in the list, not the number of components. "
        "Positions count from 0, and the list begins with d = 1.",
        "У відповіді стоїть позиція найкращої оцінки в списку, а не кількість компонент. Позиції "
        "рахують від 0, а список починається з d = 1.",
        "В ответ попала позиция лучшей оценки в списке, а не число компонент. Позиции считаются "
        "с нуля, а список начинается с d = 1.",
    ),
)
answer.mistake(
    "minimum_taken",
    "answer[0] - result.index(min(result)) in (0, 1)",
    Text(
        "The answer is the d with the lowest log-likelihood, and the highest is wanted. Look at "
        "how you choose it, and bear in mind that all the values may be negative.",
        "У відповіді стоїть d із найнижчою оцінкою, а потрібна найвища. Перевір, як ти її "
        "шукаєш, і зваж, що всі значення можуть бути від’ємними.",
        "В ответ попало d с самой низкой оценкой, а нужна самая высокая. Проверьте, как вы её "
        "ищете, и учтите, что все значения могут быть отрицательными.",
    ),
)
