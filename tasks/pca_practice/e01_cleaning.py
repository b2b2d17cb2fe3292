"""Clean the raw board."""

from typing import Any

import numpy as np
import pandas as pd

from pcacourse.tasks.model import Arguments, Exercise
from pcalab import phones
from pcalab.forms import Part
from pcalab.phones import CONDITION, MEMORY, PRICE
from pcalab.probes import cleaned_columns
from pcalab.text import Text

GRADES = {"нове": 4, "дуже добре": 3, "добре": 2, "задовільне": 1}
COMMONEST_GRADE = 2
UNIT = " ГБ"


def clean_board(raw: pd.DataFrame) -> pd.DataFrame:
    return _graded(_unique(raw)).dropna(subset=PRICE)


def _unique(raw: pd.DataFrame, **options: Any) -> pd.DataFrame:
    memory = [int(text.removesuffix(UNIT)) for text in raw[MEMORY]]
    return raw.assign(**{MEMORY: memory}).drop_duplicates(**options)


def _graded(board: pd.DataFrame) -> pd.DataFrame:
    grades = [GRADES.get(text, COMMONEST_GRADE) for text in board[CONDITION]]
    return board.assign(**{CONDITION: grades})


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


# Each advert has its own account age, so `rows`, that column, tells which adverts are left.
task = Exercise(
    name="cleaning_check",
    title=Text("Exercise 1, cleaning", "Вправа 1, очищення", "Упражнение 1, очистка"),
    reference=clean_board,
    probe=cleaned_columns,
    form=(
        Part(1, "text", variable="odd_columns"),
        Part(1, variable="rows"),
        Part(1, variable="memory"),
        Part(1, variable="grades"),
        Part(1, variable="prices"),
        Part(0, "whole", variable="others_intact"),
        Part(0, "whole", variable="is_table"),
    ),
    public=[
        (
            _board(
                [
                    ("Beta 12", 2022, "добре", "64 ГБ", 70, 0, 1500.0, 0),
                    ("Beta 12", 2022, None, "128", 20, 0, 6400.0, 0),
                    ("Gamma X", 2023, "нове", "256", 30, 2, None, 1),
                    ("Gamma X", 2017, "нове", "512 ГБ", 40, 0, 90000.0, 0),
                    ("Beta 12", 2022, "добре", "64 ГБ", 70, 0, 1500.0, 0),
                    ("Beta 12", 2022, "добре", "64 ГБ", 50, 0, 1500.0, 0),
                    ("Alfa A7", 2019, "задовільне", "64", 60, 3, 500.0, 1),
                    ("Gamma X", 2017, "нове", "512", 40, 0, 90000.0, 0),
                    ("Alfa A5", 2021, "дуже добре", "256 ГБ", 10, 0, 5000.0, 0),
                    ("Alfa A5", 2020, "добре", "128", 80, 1, 900.0, 0),
                    ("Alfa A7", 2024, "дуже добре", "128", 90, 0, 7000.0, 0),
                ]
            ),
        )
    ],
    hidden=_hidden,
    keeps_arguments=True,
    hints=[
        Text(
            "Take the four steps one at a time, and look at the table after each. Most pandas "
            "methods return a new table, so keep the result.",
            "Виконуй кроки по одному й після кожного дивись на таблицю. Більшість методів pandas "
            "повертає нову таблицю, тож результат треба зберегти.",
            "Выполняйте четыре шага по очереди и после каждого смотрите на таблицу. Большинство "
            "методов pandas возвращают новую таблицу, так что результат нужно сохранить.",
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

task.property(
    "not_the_table",
    "is_table",
    Text(
        "The function must return a `DataFrame`. Check `return`: a method with `inplace=True` "
        "returns nothing.",
        "Функція має повернути `DataFrame`. Перевір `return`: метод з `inplace=True` нічого не "
        "повертає.",
        "Функция должна вернуть `DataFrame`. Проверьте `return`: метод с `inplace=True` ничего "
        "не возвращает.",
    ),
    any_form=True,
)
task.property(
    "columns_changed",
    "odd_columns",
    Text(
        "The table must keep the same columns, but these are missing or extra: {got}.",
        "Стовпці мають залишитися тими самими, а ці зникли або додалися: {got}.",
        "Столбцы должны остаться теми же, а эти пропали или добавились: {got}.",
    ),
    any_form=True,
)
task.property(
    "unit_left",
    "[m for m in memory if isinstance(m, str) and any(map(str.isalpha, m))]",
    Text(
        "Step 1 is not done: the column “обсяг_гб” still holds {got}. Remove the unit with "
        "`.str.replace`, and assign the result to the column.",
        "Крок 1 не виконано: у стовпці «обсяг_гб» залишилися {got}. Прибери одиницю за допомогою "
        "`.str.replace` і запиши результат у стовпець.",
        "Шаг 1 не выполнен: в столбце «обсяг_гб» остались {got}. Уберите единицу измерения с "
        "помощью `.str.replace` и запишите результат в столбец.",
    ),
    any_form=True,
)
task.property(
    "memory_left_as_text",
    "any(isinstance(m, str) for m in memory)",
    Text(
        "The unit is gone, but the memory size is still text, which cannot be averaged. Convert "
        "the column to numbers.",
        "Одиницю вимірювання прибрано, але обсяг пам’яті досі записано текстом, а для обчислень "
        "потрібні числа. Перетвори стовпець на числа.",
        "Единица измерения убрана, но объём памяти всё ещё записан текстом, а с текстом считать "
        "нельзя. Преобразуйте столбец в числа.",
    ),
    any_form=True,
)
task.property(
    "memory_lost",
    "sum(m is None for m in memory)",
    Text(
        "Step 1 has left missing values in the column “обсяг_гб” ({got} of them). Both “64 ГБ” "
        "and “64” must become the number 64: remove the unit with `.str.replace`, and then "
        "convert. Plain `.replace` matches whole values only.",
        "Після кроку 1 у стовпці «обсяг_гб» з’явилися пропуски (усього {got}). І «64 ГБ», і «64» "
        "мають стати числом 64: прибери одиницю за допомогою `.str.replace`, а тоді перетвори "
        "текст. Звичайний `.replace` шукає лише цілі значення.",
        "После шага 1 в столбце «обсяг_гб» появились пропуски (всего {got}). И «64 ГБ», и «64» "
        "должны стать числом 64: уберите единицу с помощью `.str.replace`, а затем преобразуйте "
        "текст. Обычный `.replace` ищет только значения целиком.",
    ),
    any_form=True,
)
task.property(
    "memory_changed",
    "[(v, w) for r, v in zip(rows, memory) for q, w in zip(right_rows, right_memory) if r == q "
    "and v != w]",
    Text(
        "Step 1 has changed a number: the column “обсяг_гб” holds {got[0][0]} where it should "
        "hold {got[0][1]}.",
        "Крок 1 зіпсував число: у стовпці «обсяг_гб» стоїть {got[0][0]}, а має бути {got[0][1]}.",
        "Шаг 1 испортил число: в столбце «обсяг_гб» стоит {got[0][0]}, а должно быть {got[0][1]}.",
    ),
    any_form=True,
)
task.property(
    "repeats_before_unit",
    "list(rows).count(40) > list(rows).count(70) == 1",
    Text(
        "One duplicate is left: its two rows differ only by the unit in “обсяг_гб”. Do step 1 "
        "before step 2.",
        "Один повтор залишився: його рядки різняться лише одиницею в «обсяг_гб». Виконай крок 1 "
        "перед кроком 2.",
        "Один повтор остался: его строки различаются только единицей измерения в столбце "
        "«обсяг_гб». Выполните шаг 1 перед шагом 2.",
    ),
    any_form=True,
)
task.property(
    "repeats_kept",
    "len(rows) - len(set(rows))",
    Text(
        "Step 2 is not done: duplicate adverts are still there ({got} of them), and would count "
        "twice. `drop_duplicates` returns a new table: keep it.",
        "Крок 2 не виконано: повтори залишилися (усього {got}), і ці оголошення важитимуть "
        "удвічі більше. `drop_duplicates` повертає нову таблицю: збережи її.",
        "Шаг 2 не выполнен: повторы остались (всего {got}), и эти объявления будут учтены "
        "дважды. `drop_duplicates` возвращает новую таблицу: сохраните её.",
    ),
    any_form=True,
)
task.property(
    "condition_left_as_text",
    "[g for g in grades if isinstance(g, str)]",
    Text(
        "Step 3 is not done: the column “стан” still holds text, {got}. Assign the grades to the "
        "column, as numbers.",
        "Крок 3 не виконано: у стовпці «стан» залишився текст: {got}. Запиши в цей стовпець "
        "оцінки, і саме числами.",
        "Шаг 3 не выполнен: в столбце «стан» остался текст: {got}. Запишите в этот столбец "
        "оценки, причём числами.",
    ),
    any_form=True,
)
task.property(
    "condition_not_filled",
    "sum(g is None for g in grades)",
    Text(
        "Step 3 is not finished: the column “стан” has missing values ({got} of them), which PCA "
        "cannot handle. After `map`, fill them with 2, and assign the result.",
        "Крок 3 не завершено: у стовпці «стан» є пропуски (усього {got}), а з ними PCA не "
        "працює. Після `map` заповни їх оцінкою 2 і збережи результат.",
        "Шаг 3 не закончен: в столбце «стан» есть пропуски (всего {got}), а с ними PCA не "
        "работает. После `map` заполните их оценкой 2 и сохраните результат.",
    ),
    any_form=True,
)
task.property(
    "wrong_grade",
    "[(v, w) for r, v in zip(rows, grades) for q, w in zip(right_rows, right_grades) if r == q "
    "and v != w]",
    Text(
        "Step 3 gives a wrong grade: the column “стан” holds {got[0][0]} where it should hold "
        "{got[0][1]}. Words become grades by `GRADES`, and only missing values become 2.",
        "Крок 3 дає хибну оцінку: у стовпці «стан» стоїть {got[0][0]}, а має бути {got[0][1]}. "
        "Слова замінюють за словником `GRADES`, а оцінку 2 ставлять лише замість пропусків.",
        "Шаг 3 даёт неверную оценку: в столбце «стан» стоит {got[0][0]}, а должно быть "
        "{got[0][1]}. Слова заменяют по словарю `GRADES`, а оценку 2 ставят только вместо "
        "пропусков.",
    ),
    any_form=True,
)
task.property(
    "priceless_rows_kept",
    "30 in list(rows)",
    Text(
        "Step 4 is not done: rows that had no price are still there. They must be dropped; if a "
        "blank price is filled in earlier, `dropna` no longer sees it.",
        "Крок 4 не виконано: рядки, у яких не було ціни, залишилися. Їх треба вилучити; якщо "
        "пропуск у ціні перед тим заповнити, `dropna` його вже не помітить.",
        "Шаг 4 не выполнен: строки, в которых не было цены, остались. Их нужно удалить; если "
        "пропуск в цене перед этим заполнить, `dropna` его уже не заметит.",
    ),
    any_form=True,
)
task.property(
    "every_blank_dropped",
    "sorted(set(right_rows) - set(rows)) == [20]",
    Text(
        "Rows with no condition were dropped too, though their price is known. Fill in the "
        "condition, and drop a row only if its price is missing.",
        "Зникли й рядки без стану, хоча ціна в них відома. Стан треба заповнити, а вилучати рядки "
        "— лише через пропуск у ціні.",
        "Пропали и строки, где не указано состояние, хотя цена в них известна. "
        "Состояние нужно заполнить, а "
        "удалять строки — только из-за пропуска в цене.",
    ),
    any_form=True,
)
task.property(
    "rows_lost",
    "sorted(set(right_rows) - set(rows))",
    Text(
        "Some adverts were dropped by mistake: those whose “вік_акаунта” is {got}. Drop only "
        "exact duplicates and rows with no price; keep the outliers.",
        "Зникли потрібні оголошення: ті, де «вік_акаунта» дорівнює {got}. Вилучати треба лише "
        "повні повтори й рядки без ціни; викиди залишаються.",
        "Пропали нужные объявления: те, где «вік_акаунта» равен {got}. Удалять нужно только "
        "полные повторы и строки без цены; выбросы остаются.",
    ),
    any_form=True,
)
task.property(
    "rows_reordered",
    "rows",
    Text(
        "The rows must keep their order, and of two duplicates the first stays. By “вік_акаунта” "
        "the order should be {expected}, but yours is {got}.",
        "Порядок рядків має зберегтися, а з двох повторів залишається перший. За стовпцем "
        "«вік_акаунта» має вийти {expected}, а в тебе {got}.",
        "Порядок строк должен сохраниться, а из двух повторов остаётся первый. По столбцу "
        "«вік_акаунта» должно выйти {expected}, а у вас {got}.",
    ),
    any_form=True,
)
task.property(
    "prices_changed",
    "prices",
    Text(
        "Prices must stay as they are: {expected}. Yours are {got}.",
        "Ціни мають залишитися без змін: {expected}. У тебе: {got}.",
        "Цены должны остаться без изменений: {expected}. У вас: {got}.",
    ),
    any_form=True,
)
task.property(
    "other_columns_changed",
    "others_intact",
    Text(
        "A column that the four steps do not touch has changed its values.",
        "Змінилися значення в стовпці, якого чотири кроки не стосуються.",
        "Изменились значения в столбце, которого четыре шага не касаются.",
    ),
    any_form=True,
)


@task.mistake(
    Text(
        "The wrong rows were dropped as duplicates. A duplicate matches in every column, and its "
        "first occurrence stays: look at `subset` and `keep`.",
        "Вилучено не ті рядки. Повтори — це рядки, однакові в усіх стовпцях, і перший із них має "
        "залишитися: перевір параметри `subset` і `keep`.",
        "При удалении повторов пропали не те строки. Повтор совпадает во всех столбцах, "
        "а его первое "
        "вхождение должно остаться: проверьте параметры `subset` и `keep`.",
    ),
    variants=[{"keep": False}, {"keep": "last"}, {"subset": [phones.MODEL, phones.YEAR, PRICE]}],
)
def wrong_repeats(raw: pd.DataFrame, **options: Any) -> pd.DataFrame:
    return _graded(_unique(raw, **options)).dropna(subset=PRICE)
