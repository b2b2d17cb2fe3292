"""Task 5, for no points: rebuild objects from their scores on the first k axes."""

import numpy as np

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.text import Text

from ..algebra import axes, centred


def reconstruct(X: Array, mean: Array, W: Array) -> Array:
    return mean + (X - mean) @ W @ W.T


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    def case(n: int, p: int, k: int) -> Arguments:
        training, new = np.split(rng.normal(rng.uniform(-5, 5, p), 2, size=(12 + n, p)), [12])
        return new, training.mean(axis=0), axes(training, k)

    return [case(6, 4, 1), case(4, 9, 3), case(5, 5, 2)]


# The rows are new to the model, so `mean` is not their own mean.
SMALL = np.array([[4, 1, 0], [2, 7, 3], [9, 3, 1], [1, 5, 8]], dtype=float)

method = Exercise(
    name="task5_method",
    title=Text("Task 5, optional", "Задача 5, за бажанням", "Задача 5, по желанию"),
    reference=reconstruct,
    form=(
        Part(
            2,
            variable="R",
            size="n × p",
            content=Text(
                "every row of `X`, restored in all p features",
                "усі рядки `X`, відновлені в усіх p ознаках",
                "все строки `X`, восстановленные во всех p признаках",
            ),
        ),
    ),
    public=[
        (SMALL, np.array([1.0, 2, 5]), np.array([[0.6, 0], [0.8, 0], [0, 1]])),
        (SMALL[:3, :2], np.array([3.0, -1]), np.array([[0.8], [-0.6]])),
    ],
    hidden=_hidden,
    hints=[
        Text(
            "First compress: subtract `mean` from every row and find the scores T, "
            "a table of n rows and k columns.",
            "Спершу стисни: відніми `mean` від кожного рядка й знайди проєкції T — "
            "таблицю з n рядків і k стовпців.",
            "Сначала сожмите: вычтите `mean` из каждой строки и найдите проекции T — "
            "таблицу из n строк и k столбцов.",
        ),
        Text(
            "Then go back to the features. What must an n × k table be multiplied by to become "
            "n × p? Last, put back what you subtracted.",
            "Тепер повернися до ознак. На що треба помножити таблицю n × k, щоб вийшла n × p? "
            "Наостанок додай те, що було віднято.",
            "Теперь вернитесь к признакам. На что нужно умножить таблицу n × k, чтобы получилась "
            "n × p? В конце прибавьте то, что вычли.",
        ),
    ],
)

method.step(
    "X_c",
    Text(
        "the rows minus `mean`",
        "рядки, від яких віднято `mean`",
        "строки за вычетом `mean`",
    ),
    lambda X, mean, W: X - mean,
)
method.step(
    "T",
    Text(
        "the scores",
        "проєкції",
        "проекции",
    ),
    lambda X, mean, W: (X - mean) @ W,
)
method.property(
    "rows_shifted",
    "bool(np.allclose(R - right_R, (R - right_R)[0]) and differ(R, right_R))",
    Text(
        "Every row is off by the same vector, {(R - right_R)[0]}, so the fault is in how `mean` "
        "is used. Subtract it before projecting, and add it once at the end.",
        "Усі рядки зсунуто на той самий вектор, {(R - right_R)[0]}, отже, помилка в діях із "
        "`mean`. Його віднімають перед проєктуванням і один раз додають наприкінці.",
        "Все строки сдвинуты на один и тот же вектор, {(R - right_R)[0]}, значит, ошибка в "
        "действиях с `mean`. Его вычитают перед проецированием и один раз прибавляют в конце.",
    ),
)
method.property(
    "scores_changed",
    "((R - mean) @ W).ravel()",
    Text(
        "A reconstructed row has the same scores as the original. The first row's are {T[0]}, and "
        "those of your first row are {(R[0] - mean) @ W}.",
        "Відновлений рядок має ті самі проєкції, що й початковий. У першого рядка це {T[0]}, а в "
        "твого першого — {(R[0] - mean) @ W}.",
        "У восстановленной строки те же проекции, что и у исходной. У первой строки это {T[0]}, "
        "а у вашей первой — {(R[0] - mean) @ W}.",
    ),
)
method.property(
    "off_the_axes",
    "norm(R - right_R, axis=1)",
    Text(
        "A reconstructed row is `mean` plus a mix of the axes and nothing else, but yours lie "
        "{got} away from that plane.",
        "Відновлений рядок — це `mean` плюс комбінація осей і нічого більше, а твої рядки "
        "віддалені від цієї площини на {got}.",
        "Восстановленная строка — это `mean` плюс комбинация осей и ничего больше, а ваши строки "
        "отстоят от этой плоскости на {got}.",
    ),
)


@method.mistake(
    Text(
        "The result is still centred: it holds only the corrections to the mean object. "
        "Add `mean` back.",
        "Результат лишився центрованим: у ньому самі лише поправки до середнього об’єкта. "
        "Додай `mean`.",
        "Результат остался центрированным: в нём одни лишь поправки к среднему объекту. "
        "Прибавьте `mean`.",
    )
)
def mean_not_restored(X: Array, mean: Array, W: Array) -> Array:
    return (X - mean) @ W @ W.T


@method.mistake(
    Text(
        "The rows were projected without centring. The axes pass through the mean object: "
        "subtract `mean` before you project, and add it at the end.",
        "Рядки спроєктовано без центрування. Осі проходять через середній об’єкт: відніми "
        "`mean` перед проєктуванням і додай його наприкінці.",
        "Строки спроецированы без центрирования. Оси проходят через средний объект: вычтите "
        "`mean` перед проецированием и прибавьте его в конце.",
    ),
    variants=[{"restored": False}, {"restored": True}],
)
def not_centred(X: Array, mean: Array, W: Array, restored: bool) -> Array:
    return restored * mean + X @ W @ W.T


@method.mistake(
    Text(
        "The mean of the given rows was used. They may be new to the model, whose axes pass "
        "through the mean of its training rows: use the argument `mean`.",
        "Узято середнє самих переданих рядків. Але вони можуть бути для моделі новими, а її осі "
        "проходять через середнє навчальних рядків: бери аргумент `mean`.",
        "Взято среднее самих переданных строк. Но они могут быть для модели новыми, а её оси "
        "проходят через среднее обучающих строк: берите аргумент `mean`.",
    ),
    variants=[{"restores_own": False}, {"restores_own": True}],
)
def own_mean(X: Array, mean: Array, W: Array, restores_own: bool) -> Array:
    return (X.mean(axis=0) if restores_own else mean) + centred(X) @ W @ W.T


@method.mistake(
    Text(
        "These are the scores, k numbers for each object. The second half is missing: "
        "go back from them to the p features.",
        "Це проєкції, по k чисел на об’єкт. Бракує другої половини: повернися від них до p ознак.",
        "Это проекции, по k чисел на объект. Не хватает второй половины: "
        "вернитесь от них к p признакам.",
    )
)
def scores_returned(X: Array, mean: Array, W: Array) -> Array:
    return (X - mean) @ W
