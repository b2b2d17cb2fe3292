"""Two estimates of what a phone is worth."""

from typing import Any

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab.forms import Array, Part
from pcalab.phones import MODEL, NEW_PRICES, PRICE, YEAR
from pcalab.text import Text

THIS_YEAR = 2024
KEPT_EACH_YEAR = 0.82

Prices = dict[str, int]
Estimates = tuple[Array, Array]


def catalogue_value(new_price: Array, year: Array) -> Array:
    return new_price * KEPT_EACH_YEAR ** (THIS_YEAR - year)


def value_estimates(board: pd.DataFrame, new_prices: Prices) -> Estimates:
    return _typical(board), _catalogue(board, new_prices).round()


def _typical(
    board: pd.DataFrame, by: tuple[str, ...] = (MODEL, YEAR), how: str = "median"
) -> Array:
    return board.groupby(list(by))[PRICE].transform(how).to_numpy()


def _catalogue(board: pd.DataFrame, new_prices: Prices) -> Array:
    new_price = np.array([new_prices[model] for model in board[MODEL]])
    return catalogue_value(new_price, board[YEAR].to_numpy())


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    models = rng.choice(list(NEW_PRICES), 3, replace=False).tolist()
    years = rng.choice(np.arange(2017, THIS_YEAR + 1), 2, replace=False)
    prices = 10.0 * rng.integers(50, 3000, 20)
    board = pd.DataFrame(
        {MODEL: rng.choice(models, 20), YEAR: rng.choice(years, 20), PRICE: prices}
    )
    return [(board, {model: 100 * int(rng.integers(40, 400)) for model in models})]


task = Exercise(
    name="estimates_check",
    title=Text(
        "Exercise 2, two estimates",
        "Вправа 2, дві оцінки вартості",
        "Упражнение 2, две оценки стоимости",
    ),
    reference=value_estimates,
    form=(
        Part(1, name=Text("typical prices", "типові ціни", "типичные цены")),
        Part(1, name=Text("catalogue values", "каталожні ціни", "цены по каталогу")),
    ),
    public=[
        (
            pd.DataFrame(
                {
                    MODEL: ["Beta 12", "Alfa A5", "Alfa A5", "Alfa A5", "Alfa A5"],
                    YEAR: [2021, 2021, 2024, 2021, 2021],
                    PRICE: [6000.0, 2000, 4500, 2400, 7000],
                }
            ),
            {"Alfa A5": 5000, "Beta 12": 10000},
        )
    ],
    hidden=_hidden,
    hints=[
        Text(
            "Both results have one number for each row of the table, in the table's order.",
            "В обох результатах має бути по одному числу на кожен рядок таблиці, у тому самому "
            "порядку.",
            "В обоих результатах должно быть по одному числу на каждую строку таблицы, в том же "
            "порядке.",
        ),
        Text(
            "After `groupby` on two columns, `transform` gives every row its group's value. `map` "
            "looks a model up in a dictionary.",
            "Після `groupby` за двома стовпцями метод `transform` повертає кожному рядку значення "
            "його групи. Знайти ціну моделі у словнику допоможе `map`.",
            "После `groupby` по двум столбцам метод `transform` возвращает каждой строке значение "
            "её группы. Найти цену модели в словаре поможет `map`.",
        ),
    ],
)


@task.mistake(
    Text(
        "The typical price here is the group's mean, which one extra zero drags far away. Take "
        "the median.",
        "Типову ціну пораховано як середнє групи, а його далеко зсуває навіть один зайвий нуль. "
        "Потрібна медіана.",
        "Типичная цена посчитана как среднее по группе, а его сильно сдвигает даже один лишний "
        "ноль. Нужна медиана.",
    )
)
def mean_for_median(board: pd.DataFrame, new_prices: Prices) -> Estimates:
    return _typical(board, how="mean"), _catalogue(board, new_prices).round()


@task.mistake(
    Text(
        "The groups are too wide, so unlike phones are compared. Group by model and year together.",
        "Групи завеликі, тож порівнюються несхожі телефони. Групуй за двома стовпцями: моделлю й "
        "роком.",
        "Группы слишком широкие, и сравниваются непохожие телефоны. Группируйте сразу по модели и "
        "году.",
    ),
    variants=[{"by": MODEL}, {"by": YEAR}],
)
def grouped_by_one_column(board: pd.DataFrame, new_prices: Prices, by: str) -> Estimates:
    return _typical(board, (by,)), _catalogue(board, new_prices).round()


@task.mistake(
    Text(
        "There is one median for each group, but every advert needs its own. Look at `transform`.",
        "Вийшло по одній медіані на групу, а типова ціна потрібна кожному оголошенню. Придивись "
        "до методу `transform`.",
        "Получилось по одной медиане на группу, а типичная цена нужна каждому объявлению. "
        "Присмотритесь к методу `transform`.",
    )
)
def one_value_per_group(board: pd.DataFrame, new_prices: Prices) -> Estimates:
    return board.groupby([MODEL, YEAR])[PRICE].median(), _catalogue(board, new_prices).round()


@task.mistake(
    Text(
        "Old phones come out dearer than new ones. The exponent is the age: 2024 minus the year.",
        "Старі телефони вийшли дорожчими за нові. У показнику степеня має стояти вік: 2024 мінус "
        "рік.",
        "Старые телефоны вышли дороже новых. В показателе степени должен стоять возраст: 2024 "
        "минус год.",
    )
)
def negative_age(board: pd.DataFrame, new_prices: Prices) -> Estimates:
    mirrored = board.assign(**{YEAR: 2 * THIS_YEAR - board[YEAR]})
    return _typical(board), _catalogue(mirrored, new_prices).round()


@task.mistake(
    Text(
        "The catalogue value must be rounded to the nearest hryvnia. Use `round`: `astype(int)` "
        "only cuts the fraction off.",
        "Каталожну ціну треба округлити до найближчої гривні. Скористайся `round`: сам лише "
        "`astype(int)` просто відкидає дробову частину.",
        "Цену по каталогу нужно округлить до ближайшей гривны. Используйте `round`: один только "
        "`astype(int)` просто отбрасывает дробную часть.",
    ),
    variants=[{"finish": np.asarray}, {"finish": np.floor}],
)
def not_rounded(board: pd.DataFrame, new_prices: Prices, finish: Any) -> Estimates:
    return _typical(board), finish(_catalogue(board, new_prices))


@task.mistake(
    Text(
        "The prices of new phones come from the notebook's `NEW_PRICES`, so the function ignores "
        "any others. Use the argument `new_prices`.",
        "Ціни нових телефонів узято зі словника `NEW_PRICES` у зошиті, тож інших цін функція не "
        "помічає. Бери їх з аргументу `new_prices`.",
        "Цены новых телефонов взяты из словаря `NEW_PRICES` в ноутбуке, и других цен функция не "
        "замечает. Берите их из аргумента `new_prices`.",
    )
)
def prices_from_the_notebook(board: pd.DataFrame, new_prices: Prices) -> Estimates:
    return value_estimates(board, NEW_PRICES)
