"""Slips that show in a function's code, whatever the task: what it reads, keeps and skips."""

from pcalab.errors import AT_LINE
from pcalab.observing import Observation
from pcalab.text import Text
from pcalab.verdict import Finding

NO_EFFECT = Text(
    "One line changes nothing. `table[name]` is a temporary copy, so `inplace=True` on it, or a "
    "second pair of brackets, does not reach the table. Assign the result: `table[name] = ...`.",
    "Один рядок нічого не змінює. `table[name]` — це тимчасова копія, тож `inplace=True` для неї "
    "чи друга пара дужок на саму таблицю не впливають. Присвой результат: `table[name] = ...`.",
    "Одна строка ничего не меняет. `table[name]` — это временная копия, поэтому `inplace=True` "
    "для неё или вторая пара скобок на саму таблицу не действуют. Присвойте результат: "
    "`table[name] = ...`.",
)
KEPT = Text(
    "`{name}` outlives the call and keeps what earlier calls put in it, so the same input gives "
    "another result each time. Create it inside the function.",
    "`{name}` зберігає те, що туди додали попередні виклики, тому на тих самих даних результат "
    "щоразу інший. Створюй цю змінну всередині функції.",
    "`{name}` хранит то, что туда добавили прежние вызовы, поэтому на одних и тех же данных "
    "результат каждый раз другой. Создавайте эту переменную внутри функции.",
)
RANDOM = Text(
    "The same input gives another result at each call. Nothing in this task is shuffled or random.",
    "На тих самих даних результат щоразу інший. У цій задачі нічого не перемішують і не "
    "вибирають навмання.",
    "На одних и тех же данных результат каждый раз другой. В этой задаче ничего не перемешивают "
    "и не выбирают случайно.",
)
LOOP_RETURN = Text(
    "`return` stands inside the loop, so the function ends on the first pass. Move it left, "
    "below the loop:\n    {line}",
    "`return` стоїть усередині циклу, тож функція завершується вже на першому проході. Винеси "
    "його з циклу:\n    {line}",
    "`return` стоит внутри цикла, поэтому функция завершается уже на первом проходе. Вынесите "
    "его из цикла:\n    {line}",
)
UNREAD = Text(
    "The function never uses {names}, though the result must depend on all its arguments.",
    "Функція ніде не використовує {names}, хоча результат має залежати від усіх її аргументів.",
    "Функция нигде не использует {names}, хотя результат должен зависеть от всех её аргументов.",
)
FROM_NOTEBOOK = Text(
    "The function takes {names} from the notebook, but the check gives it other data. "
    "Compute everything from the arguments.",
    "Функція бере {names} із зошита, а перевірка передає їй інші дані. Обчислюй усе з аргументів.",
    "Функция берёт {names} из ноутбука, а проверка передаёт ей другие данные. "
    "Вычисляйте всё из аргументов.",
)
FIXED_COUNT = Text(
    "\nNote that {names} comes from the notebook, and does not change with the arguments.",
    "\nЗверни увагу: значення {names} взято із зошита, і від аргументів воно не залежить.",
    "\nОбратите внимание: значение {names} взято из ноутбука и от аргументов не зависит.",
)


def broken_flow(seen: list[Observation]) -> Finding | None:
    """Code that cannot do what it says. It is the cause, whatever the result resembles."""
    if kept := seen[0].get("kept"):
        return "state_kept", KEPT.format(name=kept[0])
    if line := seen[0].get("loop_return"):
        return "return_in_loop", LOOP_RETURN.format(line=line)
    for call in seen:
        if call.get("warning") == "ChainedAssignmentError":
            return "chained_assignment", NO_EFFECT + AT_LINE.format(line=call.get("warned_line"))
    return None


def find_habit(facts: Observation) -> Finding | None:
    """The name and message of a slip in the code of a function whose result is wrong."""
    unread, tables = facts.get("unread"), facts.get("notebook_tables")
    if tables:
        message = FROM_NOTEBOOK.format(names=quoted(tables))
        return "notebook_variable", message + UNREAD.format(
            names=quoted(unread)
        ) if unread else message
    if unread:
        return "argument_ignored", UNREAD.format(names=quoted(unread))
    return ("random_result", RANDOM) if facts.get("random") else None


def notebook_counts(facts: Observation) -> Text | None:
    """A remark, not a cause: the number may be an honest constant."""
    counts = facts.get("notebook_counts")
    return FIXED_COUNT.format(names=quoted(counts)) if counts else None


def quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names[:5])
