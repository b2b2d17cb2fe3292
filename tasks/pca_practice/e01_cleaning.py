"""Clean the raw board."""

from typing import Any

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab import phones
from pcalab.forms import Part
from pcalab.phones import CONDITION, MEMORY, PRICE
from pcalab.probes import CLEANED_COLUMNS, cleaned_columns
from pcalab.text import Text

GRADES = {"нове": 4, "дуже добре": 3, "добре": 2, "задовільне": 1}
COMMONEST_GRADE = 2
UNIT = " ГБ"


def clean_board(raw: pd.DataFrame) -> pd.DataFrame:
    return _parsed(raw.drop_duplicates()).dropna(subset=PRICE)


def _parsed(raw: pd.DataFrame, blank_grade: float = COMMONEST_GRADE) -> pd.DataFrame:
    memory = [int(text.removesuffix(UNIT)) for text in raw[MEMORY]]
    grades = [GRADES.get(text, blank_grade) for text in raw[CONDITION]]
    return raw.assign(**{MEMORY: memory, CONDITION: grades})


def _board(rows: list[tuple[Any, ...]]) -> pd.DataFrame:
    names = [phones.MODEL, phones.YEAR, CONDITION, MEMORY, phones.ACCOUNT_AGE, phones.COMPLAINTS]
    return pd.DataFrame(rows, columns=[*names, PRICE, phones.FRAUD])


def _hidden(rng: np.random.Generator) -> list[Arguments]:
    conditions = [*GRADES, None, None, *["добре"] * 6]
    rows = [
        (
            str(rng.choice(list(phones.NEW_PRICES))),
            int(rng.integers(2017, 2025)),
            conditions[index],
            f"{2 ** rng.integers(6, 10)}{UNIT if index % 3 == 0 else ''}",
            int(rng.integers(50)) + 50 * int(index),
            int(rng.integers(3)),
            None if index in {5, 6} else 10.0 * int(rng.integers(50, 9000)),
            int(rng.integers(2)),
        )
        for index in rng.permutation(len(conditions))
    ]
    return [(_board(rows + rows[1::3]),)]


COLUMN = Text("column «{name}»", "стовпець «{name}»", "столбец «{name}»")

task = Exercise(
    name="cleaning_check",
    title=Text("Exercise 1, cleaning", "Вправа 1, очищення", "Упражнение 1, очистка"),
    reference=clean_board,
    probe=cleaned_columns,
    form=tuple(Part(1, name=COLUMN.format(name=name)) for name in CLEANED_COLUMNS),
    public=[
        (
            _board(
                [
                    ("Alfa A5", 2020, "добре", "64 ГБ", 10, 0, 1500.0, 0),
                    ("Beta 12", 2022, None, "128", 20, 0, 6400.0, 0),
                    ("Gamma X", 2023, "нове", "256", 30, 2, None, 1),
                    ("Alfa A5", 2020, "добре", "64 ГБ", 10, 0, 1500.0, 0),
                    ("Gamma X", 2017, "нове", "512 ГБ", 40, 0, 90000.0, 0),
                    ("Alfa A5", 2020, "добре", "128", 50, 0, 1500.0, 0),
                    ("Alfa A7", 2019, "задовільне", "64", 60, 3, 500.0, 1),
                    ("Beta 12", 2021, "добре", "128", 70, 0, 5000.0, 0),
                ]
            ),
        )
    ],
    hidden=_hidden,
    hints=[
        Text(
            "Take the four steps one at a time, and look at the table after each. Most pandas "
            "methods return a new table, so keep the result.",
            "Виконуй кроки по одному й після кожного дивись на таблицю. Більшість методів pandas "
            "повертає нову таблицю, тож результат треба зберегти.",
            "Выполняйте четыре шага по очереди и после каждого смотрите на таблицу. Большинство "
            "методов pandas возвращает новую таблицу, так что результат нужно сохранить.",
        ),
        Text(
            "Useful methods: `str.replace`, `astype`, `drop_duplicates`, `map`, `fillna`, and "
            "`dropna` with `subset`.",
            "Стануть у пригоді `str.replace`, `astype`, `drop_duplicates`, `map`, `fillna`, а "
            "також `dropna` з параметром `subset`.",
            "Пригодятся `str.replace`, `astype`, `drop_duplicates`, `map`, `fillna`, а также "
            "`dropna` с параметром `subset`.",
        ),
    ],
)


@task.mistake(
    Text(
        "The function must return a `DataFrame` with the same column names. Check `return`, and "
        "that no column was lost or renamed.",
        "Функція має повернути `DataFrame` із тими самими назвами стовпців. Перевір `return` і "
        "те, чи не зник або не змінив назву якийсь стовпець.",
        "Функция должна вернуть `DataFrame` с теми же названиями столбцов. Проверьте `return` и "
        "не пропал ли, не переименован ли какой-нибудь столбец.",
    )
)
def not_the_table(raw: pd.DataFrame) -> None:
    return None


@task.mistake(
    Text(
        "Repeated adverts are still there, so they would count twice. `drop_duplicates` returns a "
        "new table: keep it.",
        "Повтори залишилися, тож ці оголошення важитимуть удвічі більше. `drop_duplicates` "
        "повертає нову таблицю: збережи її.",
        "Повторы остались, и эти объявления будут учтены дважды. `drop_duplicates` возвращает "
        "новую таблицу: сохраните её.",
    )
)
def repeats_kept(raw: pd.DataFrame) -> pd.DataFrame:
    return _parsed(raw).dropna(subset=PRICE)


@task.mistake(
    Text(
        "The wrong rows went as repeats. A repeat matches in every column, and its first "
        "occurrence stays: look at `subset` and `keep`.",
        "Вилучено не ті рядки. Повтори — це рядки, однакові в усіх стовпцях, і перший із них має "
        "залишитися: перевір параметри `subset` і `keep`.",
        "При удалении повторов пропали не те строки. Повтор совпадает во всех столбцах, "
        "а его первое "
        "вхождение должно остаться: проверьте параметры `subset` и `keep`.",
    ),
    variants=[{"keep": False}, {"keep": "last"}, {"subset": [phones.MODEL, phones.YEAR, PRICE]}],
)
def wrong_repeats(raw: pd.DataFrame, **options: Any) -> pd.DataFrame:
    return clean_board(raw.drop_duplicates(**options))


@task.mistake(
    Text(
        "Rows with no condition were dropped too, though their price is known. Fill in the "
        "condition, and drop by the price alone.",
        "Зникли й рядки без стану, хоча ціна в них відома. Стан треба заповнити, а вилучати рядки "
        "— лише через пропуск у ціні.",
        "Пропали и строки, где не указано состояние, хотя цена в них известна. "
        "Состояние нужно заполнить, а "
        "удалять строки — только из-за пропуска в цене.",
    )
)
def every_blank_dropped(raw: pd.DataFrame) -> pd.DataFrame:
    return clean_board(raw.dropna())


@task.mistake(
    Text(
        "A missing condition must become 2, the commonest grade. PCA cannot take a blank, and 0 "
        "would mean worse than worn. Look at `fillna` after `map`.",
        "Пропущений стан має стати оцінкою 2, найчастішою. З пропуском PCA не працює, а 0 означав "
        "би «гірше за найгірший». Перевір `fillna` після `map`.",
        "Пропуски в состоянии нужно заполнить самой частой оценкой — 2. "
        "С пропуском PCA не работает, "
        "а 0 означал бы «хуже худшего». Проверьте `fillna` после `map`.",
    ),
    variants=[{"grade": np.nan}, {"grade": 0}],
)
def condition_not_filled(raw: pd.DataFrame, grade: float) -> pd.DataFrame:
    return _parsed(raw.drop_duplicates(), grade).dropna(subset=PRICE)


@task.mistake(
    Text(
        "Rows with no price are still there. Drop them rather than fill them: an invented price "
        "would hide the very thing we look for.",
        "Рядки без ціни залишилися. Їх треба вилучити, а не заповнити: вигадана ціна приховала б "
        "саме те, що ми шукаємо.",
        "Строки без цены остались. Их нужно удалить, а не заполнить: выдуманная цена скрыла бы "
        "именно то, что мы ищем.",
    ),
    variants=[{"fill": fill} for fill in (np.nan, 0, COMMONEST_GRADE, "median", "mean")],
)
def priceless_rows_kept(raw: pd.DataFrame, fill: float | str) -> pd.DataFrame:
    board = _parsed(raw.drop_duplicates())
    return board.fillna({PRICE: board[PRICE].agg(fill) if isinstance(fill, str) else fill})


@task.mistake(
    Text(
        "The unit is gone, but the memory size is still text, which cannot be averaged. Convert "
        "the column to numbers.",
        "Одиницю вимірювання прибрано, але обсяг пам’яті досі записано текстом, а для обчислень "
        "потрібні числа. Перетвори стовпець на числа.",
        "Единица измерения убрана, но объём памяти всё ещё записан текстом, а с текстом считать "
        "нельзя. Преобразуйте столбец в числа.",
    )
)
def memory_left_as_text(raw: pd.DataFrame) -> pd.DataFrame:
    return clean_board(raw).astype({MEMORY: str})
