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
Estimates = tuple[Array | None, Array | None]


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
        Part(
            1,
            variable="typical",
            content=Text(
                "one price for each row of `board`",
                "по одній ціні на кожен рядок `board`",
                "по одной цене на каждую строку `board`",
            ),
            size="n",
            name=Text("typical prices", "типові ціни", "типичные цены"),
        ),
        Part(
            1,
            variable="catalogue",
            content=Text(
                "one price for each row of `board`",
                "по одній ціні на кожен рядок `board`",
                "по одной цене на каждую строку `board`",
            ),
            size="n",
            name=Text("catalogue prices", "каталожні ціни", "каталожные цены"),
        ),
    ),
    public=[
        (
            pd.DataFrame(
                {
                    MODEL: [
                        "Beta 12",
                        "Alfa A5",
                        "Alfa A5",
                        "Alfa A5",
                        "Alfa A5",
                        "Beta 12",
                        "Beta 12",
                    ],
                    YEAR: [2021, 2021, 2024, 2021, 2021, 2018, 2021],
                    PRICE: [6000.0, 2000, 4500, 2400, 7000, 3100, 5455],
                }
            ),
            {"Alfa A5": 5000, "Beta 12": 10000},
        ),
        (
            pd.DataFrame(
                {
                    MODEL: ["Gamma X", "Alfa A7", "Gamma X"],
                    YEAR: [2022, 2020, 2022],
                    PRICE: [15001.0, 900, 12000],
                }
            ),
            {"Alfa A7": 7100, "Gamma X": 21300, "Beta 12": 9000},
        ),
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

task.step(
    "group",
    "",
    lambda board, _: board.groupby([MODEL, YEAR]).ngroup(),
)
task.step(
    "price",
    "",
    lambda board, _: board[PRICE],
)
task.step(
    "age",
    "",
    lambda board, _: THIS_YEAR - board[YEAR],
)
task.step(
    "new",
    "",
    lambda board, new_prices: board[MODEL].map(new_prices),
)
task.property(
    "typical_not_the_median",
    "differ(typical, right_typical)",
    Text(
        "Row {got[0]}: the adverts of its model and year ask {price[group == group[got[0]]]}, "
        "and your typical price, {typical[got[0]]}, is not their median.",
        "Рядок {got[0]}: в оголошеннях про ту саму модель того самого року ціни такі: "
        "{price[group == group[got[0]]]}. Твоя типова ціна, {typical[got[0]]}, не є їхньою "
        "медіаною.",
        "Строка {got[0]}: в объявлениях о той же модели того же года цены такие: {price[group == "
        "group[got[0]]]}. Ваша типичная цена, {typical[got[0]]}, не равна их медиане.",
    ),
)
task.property(
    "new_phone_discounted",
    "(catalogue / new)[age == 0]",
    Text(
        "A phone made in 2024 has lost no value yet, so its catalogue price is its model's new "
        "price, {new[age == 0][0]}. Yours is {catalogue[age == 0][0]}. Check the age, where the "
        "new price comes from, and the brackets: only 0.82 is raised to a power, and the power is "
        "the whole age.",
        "Телефон 2024 року ще не подешевшав, тож його каталожна ціна дорівнює ціні нового: "
        "{new[age == 0][0]}. У тебе {catalogue[age == 0][0]}. Перевір вік, звідки береться ціна "
        "нового, і дужки: до степеня підносять лише 0,82, а показник — це весь вік.",
        "Телефон 2024 года ещё не подешевел, и его каталожная цена равна цене нового: {new[age == "
        "0][0]}. У вас {catalogue[age == 0][0]}. Проверьте возраст, откуда берётся цена нового, "
        "и скобки: в степень возводят только 0,82, а показатель — это весь возраст.",
    ),
)
task.property(
    "wrong_depreciation",
    "np.abs(catalogue - right_catalogue).max() > 6",
    Text(
        "At the ages {age}, phones should keep these shares of the new price: {right_catalogue / "
        "new}. Yours keep {catalogue / new}. Each year multiplies the price by 0.82.",
        "У віці {age} років телефони мають зберігати такі частки ціни нового: {right_catalogue / "
        "new}. У тебе: {catalogue / new}. Щороку ціна множиться на 0,82.",
        "В возрасте {age} лет телефоны должны сохранять такие доли цены нового: {right_catalogue "
        "/ new}. У вас: {catalogue / new}. Каждый год цена умножается на 0,82.",
    ),
)
task.property(
    "rounded_otherwise",
    "catalogue - right_catalogue",
    Text(
        "The catalogue prices are off by {got}. Round once, at the very end, to the nearest "
        "whole number.",
        "Каталожні ціни відрізняються від правильних на {got}. Округлюй один раз, наприкінці, до "
        "найближчого цілого.",
        "Каталожные цены отличаются от верных на {got}. Округляйте один раз, в самом конце, до "
        "ближайшего целого.",
    ),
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
    return _typical(board, how="mean"), None


@task.mistake(
    Text(
        "The groups are too broad, so quite different phones are compared. Group by model and "
        "year together.",
        "Групи завеликі, тож порівнюються несхожі телефони. Групуй за двома стовпцями: моделлю й "
        "роком.",
        "Группы слишком широкие, и сравниваются непохожие телефоны. Группируйте сразу по модели и "
        "году.",
    ),
    variants=[{"by": MODEL}, {"by": YEAR}],
)
def grouped_by_one_column(board: pd.DataFrame, new_prices: Prices, by: str) -> Estimates:
    return _typical(board, (by,)), None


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
    return board.groupby([MODEL, YEAR])[PRICE].median(), None


@task.mistake(
    Text(
        "Old phones come out more expensive than new ones. The exponent is the age: 2024 minus "
        "the year.",
        "Старі телефони вийшли дорожчими за нові. У показнику степеня має стояти вік: 2024 мінус "
        "рік.",
        "Старые телефоны вышли дороже новых. В показателе степени должен стоять возраст: 2024 "
        "минус год.",
    )
)
def negative_age(board: pd.DataFrame, new_prices: Prices) -> Estimates:
    mirrored = board.assign(**{YEAR: 2 * THIS_YEAR - board[YEAR]})
    return None, _catalogue(mirrored, new_prices).round()


@task.mistake(
    Text(
        "The catalogue price must be rounded to the nearest hryvnia. Use `round`: `astype(int)` "
        "only cuts the fraction off.",
        "Каталожну ціну треба округлити до найближчої гривні. Скористайся `round`: сам лише "
        "`astype(int)` просто відкидає дробову частину.",
        "Каталожную цену нужно округлить до ближайшей гривны. Используйте `round`: один только "
        "`astype(int)` просто отбрасывает дробную часть.",
    ),
    variants=[{"finish": np.asarray}, {"finish": np.floor}],
)
def not_rounded(board: pd.DataFrame, new_prices: Prices, finish: Any) -> Estimates:
    return None, finish(_catalogue(board, new_prices))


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
