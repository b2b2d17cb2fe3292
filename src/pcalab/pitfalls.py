"""Code that Python reads otherwise than a beginner means it. It is read only if a check fails.

Each message states a fact about the code, which holds even if the fault lies elsewhere.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from textwrap import dedent

from pcalab.text import Text
from pcalab.verdict import Finding

DECIMAL_COMMA = Text(
    "`{code}` is two numbers to Python. A decimal fraction is written with a point.",
    "Для Python `{code}` — це два числа. Десятковий дріб пишуть із крапкою.",
    "Для Python `{code}` — это два числа. Десятичную дробь пишут с точкой.",
)
HALVED_FOR_ROOT = Text(
    "`{code}` divides by 2 and takes no root, as the power comes first. A root is `** 0.5`.",
    "`{code}` ділить на 2, а не добуває корінь, бо степінь обчислюється першим. Корінь — це "
    "`** 0.5`.",
    "`{code}` делит на 2, а не извлекает корень: степень вычисляется первой. Корень — это "
    "`** 0.5`.",
)
MEAN_OUTSIDE_BRACKETS = Text(
    "In `{code}` the subtraction comes last. To subtract the mean first, use brackets.",
    "У виразі `{code}` віднімання виконується останнім. Щоб спершу відняти середнє, потрібні "
    "дужки.",
    "В выражении `{code}` вычитание выполняется последним. Чтобы сначала вычесть среднее, нужны "
    "скобки.",
)
COMPARED_WITH_NAN = Text(
    "`{code}` finds no missing values, as NaN does not equal even itself. Use `.isna()` or "
    "`.notna()`.",
    "`{code}` не виявляє пропусків, бо NaN не дорівнює нічому, навіть собі. Скористайся "
    "`.isna()` або `.notna()`.",
    "`{code}` не находит пропусков: NaN не равен ничему, даже самому себе. Используйте "
    "`.isna()` или `.notna()`.",
)
RESULT_DROPPED = Text(
    "`{code}` computes a new value, which is not kept. Assign it to a variable.",
    "`{code}` обчислює нове значення, але його ніде не збережено. Присвой його змінній.",
    "`{code}` вычисляет новое значение, но оно нигде не сохраняется. Присвойте его переменной.",
)
CALL_WITHOUT_BRACKETS = Text(
    "The line `{code}` does nothing: a call needs round brackets.",
    "Рядок `{code}` нічого не робить: для виклику потрібні круглі дужки.",
    "Строка `{code}` ничего не делает: для вызова нужны круглые скобки.",
)
ONE_LIST_TWO_NAMES = Text(
    "`{code}` gives one list several names. Create each list separately.",
    "`{code}` дає кілька імен одному списку. Створи кожен список окремо.",
    "`{code}` даёт несколько имён одному списку. Создайте каждый список отдельно.",
)
ONE_MODEL_TWO_NAMES = Text(
    "`{code}` returns the model itself, so both variables hold one model, which remembers only "
    "its last `fit`. Create two models.",
    "`{code}` повертає саму модель, тож в обох змінних та сама модель, і пам’ятає вона лише "
    "останнє навчання. Створи дві моделі.",
    "`{code}` возвращает саму модель, так что в обеих переменных одна и та же модель, и помнит она "
    "только последнее обучение. Создайте две модели.",
)
COUNTER_UNUSED = Text(
    "The loop never uses its variable `{code}`.",
    "Цикл ніде не використовує своєї змінної `{code}`.",
    "Цикл нигде не использует свою переменную `{code}`.",
)
OVERWRITTEN_IN_LOOP = Text(
    "Each pass of the loop sets `{code}` anew, so after the loop only the last value is left.",
    "Кожен прохід циклу задає `{code}` заново, тож після циклу залишається тільки останнє "
    "значення.",
    "Каждый проход цикла задаёт `{code}` заново, так что после цикла остаётся только последнее "
    "значение.",
)
VALUE_UNUSED = Text(
    "The last value given to `{code}` is never used.",
    "Останнє значення, записане в `{code}`, ніде не використано.",
    "Последнее значение, записанное в `{code}`, нигде не используется.",
)
ROW_IS_A_COPY = Text(
    "`iterrows` gives copies of the rows, so a change to `{code}` does not reach the table. Work "
    "on whole columns.",
    "`iterrows` видає копії рядків, тож зміни в `{code}` до таблиці не потрапляють. Працюй із "
    "цілими стовпцями.",
    "`iterrows` выдаёт копии строк, поэтому изменения в `{code}` в таблицу не попадают. Работайте "
    "с целыми столбцами.",
)
FIGURE_IN_LOOP = Text(
    "`{code}` stands inside the loop, so each pass draws a separate figure.",
    "`{code}` стоїть усередині циклу, тож кожен прохід малює окремий рисунок.",
    "`{code}` стоит внутри цикла, поэтому каждый проход строит отдельный рисунок.",
)
DRAWN_AFTER_SHOW = Text(
    "`{code}` comes after `plt.show()`, and so goes to a new figure. Show the figure last.",
    "`{code}` стоїть після `plt.show()`, тому діє вже на новий рисунок. Показуй рисунок "
    "наприкінці.",
    "`{code}` стоит после `plt.show()` и поэтому действует уже на новый рисунок. Показывайте "
    "рисунок в самом конце.",
)
ADDED_AFTER_SHOW = Text(
    "`{code}` comes after `plt.show()`, too late to appear in the picture. Show the figure last.",
    "`{code}` стоїть після `plt.show()`, тож на показаний рисунок уже не потрапляє. Показуй "
    "рисунок наприкінці.",
    "`{code}` стоит после `plt.show()` и на показанный рисунок уже не попадает. Показывайте "
    "рисунок в самом конце.",
)
CLASSES_PREDICTED = Text(
    "Without `method`, `{code}` gives one predicted class for each row, and no probabilities.",
    "Без аргументу `method` функція `{code}` повертає передбачений клас для кожного рядка, а не "
    "ймовірності.",
    "Без аргумента `method` функция `{code}` возвращает предсказанный класс для каждой строки, а "
    "не вероятности.",
)

MAX_LINES = 100
MAX_QUOTE = 80
_RETURNS_A_COPY = re.compile(
    r"\.(abs|assign|astype|drop|drop_duplicates|dropna|fillna|map|replace|reshape|round|"
    r"sort_values|transform)$|^(sorted|abs|round|np\.(abs|append|flip|log|sort|sqrt))$"
)
# Calls that are made for their effect, or whose result is often named in passing.
_IDLE_RESULT = re.compile(r"^(plt\.|ax\w*\.|len$)|\.(fit|fit_transform|plot)$")
_NEW_FIGURE = ("plt.figure", "plt.subplots", "plt.show")


def find_pitfall(source: list[str]) -> Finding | None:
    """The first pitfall in the lines of a function."""
    if len(source) > MAX_LINES:
        return None
    # A line may be cut short, or nested more deeply than the parser allows.
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        tree = ast.parse(dedent("\n".join(source)))
        for search, message in _PITFALLS:
            for node in ast.walk(tree):
                for code in search(node):
                    quote = code if len(code) <= MAX_QUOTE else code[:MAX_QUOTE] + "…"
                    return search.__name__[1:], message.format(code=quote.replace("`", "'"))
    return None


def _decimal_comma(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Tuple([ast.BinOp(op=ast.Mult(), right=ast.Constant(0) as zero), rest]):
            digits = re.match(r"\d+", ast.unparse(rest))
            if digits and rest.col_offset == zero.col_offset + len("0,"):
                yield f"0,{digits[0]}"


def _halved_for_root(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.BinOp(ast.BinOp(_, ast.Pow(), ast.Constant(1)), ast.Div(), ast.Constant(2)):
            yield ast.unparse(node)


def _mean_outside_brackets(node: ast.AST) -> Iterator[str]:
    if not isinstance(node, ast.FunctionDef):
        return
    tables = [argument.arg for argument in node.args.args]
    for step in ast.walk(node):
        match step:
            case ast.BinOp(ast.Name(table), ast.Sub(), ast.BinOp() as factor) if table in tables:
                first: ast.expr = factor
                while isinstance(first, ast.BinOp) and isinstance(first.op, ast.Div | ast.MatMult):
                    first = first.left
                if re.fullmatch(r"(\w+\.)?mean(\([^()]*\))?", ast.unparse(first)):
                    yield ast.unparse(step)


def _compared_with_nan(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Attribute(attr="nan")]):
            yield ast.unparse(node)


def _result_dropped(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Call(keywords=options)) if _RETURNS_A_COPY.search(_called(node)):
            if not {"inplace", "out"} & {option.arg for option in options}:
                yield ast.unparse(node)


def _call_without_brackets(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Attribute(attr="legend" | "sort" | "reverse")):
            yield ast.unparse(node)


def _one_list_two_names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Assign([_, _, *_], ast.List()):
            yield ast.unparse(node)


def _one_model_two_names(node: ast.AST) -> Iterator[str]:
    holders: dict[str, str] = {}  # by the model's own name
    for step, later in _statements(node):
        match step:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(model), "fit"))):
                if holders.setdefault(model, name) in _names(later) - {name, model}:
                    yield f"{model}.fit"
            case ast.Assign([ast.Name(name)], value):
                for model, holder in holders.items():
                    refitted = re.search(rf"(?<![\w.]){model}\.fit", ast.unparse(value))
                    if refitted and holder in _names(later) - {name, model}:
                        yield f"{model}.fit"
                holders = {m: held for m, held in holders.items() if name not in (m, held)}


def _counter_unused(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.For(ast.Name(name)) | ast.ListComp(_, [ast.comprehension(ast.Name(name))]):
            if not name.startswith("_") and name not in _names([node]):
                yield name


def _overwritten_in_loop(node: ast.AST) -> Iterator[str]:
    for loop, later in _statements(node):
        if not isinstance(loop, ast.For) or _leaves(loop):
            continue
        for position, step in enumerate(loop.body, start=1):
            match step:
                case ast.Assign([ast.Name(name)]) if name not in _names(loop.body[:position]):
                    if name in _names(later) - _names(later, ast.Store):
                        yield name


def _value_unused(node: ast.AST) -> Iterator[str]:
    inner = [
        part
        for step, _ in _statements(node)
        for part in ast.walk(step)
        if isinstance(part, ast.FunctionDef | ast.Lambda)
    ]
    for step, later in _statements(node):
        match step:
            case ast.Assign([ast.Name(name)], ast.Call()) if name not in _names([*later, *inner]):
                if not _IDLE_RESULT.search(_called(step)) and not name.startswith("_"):
                    yield name


def _row_is_a_copy(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.For(ast.Tuple([_, ast.Name(row)]), ast.Call(ast.Attribute(attr="iterrows"))):
            match node.body[-1]:  # no later statement can put the row back
                case ast.Assign([ast.Subscript(ast.Name(changed))]) if changed == row:
                    yield row


def _figure_in_loop(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.For):
        yield from (f"{_called(step)}()" for step in node.body if _called(step) in _NEW_FIGURE)


def _drawn_after_show(node: ast.AST) -> Iterator[str]:
    for step, later in _statements(node):
        call = _called(later[0]) if later and _called(step) == "plt.show" else ""
        if call.startswith("plt.") and call not in (*_NEW_FIGURE, "plt.close"):
            yield call


def _added_after_show(node: ast.AST) -> Iterator[str]:
    for step, later in _statements(node):
        if later and _called(step) == "plt.show" and re.match(r"ax\w*\.", _called(later[0])):
            yield _called(later[0])


def _classes_predicted(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Subscript(ast.Call(ast.Name("cross_val_predict"), keywords=options), ast.Tuple()):
            if not {"method", None} & {option.arg for option in options}:
                yield "cross_val_predict"


def _statements(node: ast.AST) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Each statement of a function, with those that follow it."""
    body = node.body if isinstance(node, ast.FunctionDef) else []
    return ((step, body[position + 1 :]) for position, step in enumerate(body))


def _called(step: ast.AST) -> str:
    value = getattr(step, "value", None)
    return ast.unparse(value.func) if isinstance(value, ast.Call) else ""


def _names(nodes: Iterable[ast.AST], use: type = ast.Load) -> set[str]:
    inner = (part for node in nodes for part in ast.walk(node))
    return {part.id for part in inner if isinstance(part, ast.Name) and isinstance(part.ctx, use)}


def _leaves(loop: ast.For) -> bool:
    return any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))


_PITFALLS: list[tuple[Callable[[ast.AST], Iterator[str]], Text]] = [
    (_decimal_comma, DECIMAL_COMMA),
    (_halved_for_root, HALVED_FOR_ROOT),
    (_mean_outside_brackets, MEAN_OUTSIDE_BRACKETS),
    (_compared_with_nan, COMPARED_WITH_NAN),
    (_result_dropped, RESULT_DROPPED),
    (_call_without_brackets, CALL_WITHOUT_BRACKETS),
    (_one_list_two_names, ONE_LIST_TWO_NAMES),
    (_one_model_two_names, ONE_MODEL_TWO_NAMES),
    (_figure_in_loop, FIGURE_IN_LOOP),
    (_drawn_after_show, DRAWN_AFTER_SHOW),
    (_added_after_show, ADDED_AFTER_SHOW),
    (_classes_predicted, CLASSES_PREDICTED),
    (_overwritten_in_loop, OVERWRITTEN_IN_LOOP),
    (_row_is_a_copy, ROW_IS_A_COPY),
    (_counter_unused, COUNTER_UNUSED),
    (_value_unused, VALUE_UNUSED),
]
