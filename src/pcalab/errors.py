"""Turn an exception in a student's code into a verdict: their own line, and the cause."""

import re

from pcalab.causes import CAUSES
from pcalab.error_types import MEANINGS
from pcalab.forms import GOT_FRACTION
from pcalab.observing import Observation
from pcalab.text import Text
from pcalab.verdict import NOT_ATTEMPTED, State, Verdict

CRASHED = Text(
    "The code stopped with an error.",
    "Код зупинився з помилкою.",
    "При выполнении кода возникла ошибка.",
)
AT_LINE = Text(
    "\nYour line:\n    {line}", "\nТвій рядок:\n    {line}", "\nВаша строка:\n    {line}"
)
SIZES = Text("\nIn it: {sizes}.", "\nУ ньому: {sizes}.", "\nВ ней: {sizes}.")
OPERANDS = Text(
    "\nThe operation that fails has `{left}` on its left and `{right}` on its right.",
    "\nНе вдалася дія, у якій ліворуч стоїть `{left}`, а праворуч — `{right}`.",
    "\nНе удалась операция, в которой слева стоит `{left}`, а справа — `{right}`.",
)
PYTHON_SAYS = Text(
    "\nPython says: `{error}`", "\nПовідомлення Python: `{error}`", "\nСообщение Python: `{error}`"
)
STUB_LEFT = Text(
    "The stub's line `raise NotImplementedError()` still stands beside your code, and stops it. "
    "Delete that line.",
    "Поруч із твоїм кодом залишився рядок заготовки `raise NotImplementedError()`, і він зупиняє "
    "виконання. Видали його.",
    "Рядом с вашим кодом осталась строка заготовки `raise NotImplementedError()`, и она прерывает "
    "выполнение. Удалите её.",
)
REFUSED = Text(
    "`{writer}` takes whole numbers only, and as many as the task asks for, but got `{got}`. "
    "Nothing was written.",
    "`{writer}` приймає лише цілі числа, і стільки, скільки сказано в умові, а передано `{got}`. "
    "Нічого не записано.",
    "`{writer}` принимает только целые числа, и столько, сколько сказано в условии, а передано "
    "`{got}`. Ничего не записано.",
)
GOT_TEXT = Text(
    "This is text: pass the number itself, without quotes or `str`.",
    "Це текст: передай саме число, без лапок і `str`.",
    "Это текст: передайте само число, без кавычек и `str`.",
)


def explain(seen: Observation) -> Verdict:
    """The verdict on an exception, as `failure` describes it."""
    error, message = seen["error"], " ".join(seen.get("message", "").split())
    if error == "NotImplementedError" and not message:
        left = seen.get("stub_left")
        return Verdict("mistake", STUB_LEFT, "stub_left") if left else NOT_ATTEMPTED
    if error == "AnswerRefused" and (quoted := re.search("`(.+?)`.*?`(.*?)`", message)):
        return refusal(*quoted.groups())
    said = f"{error}: {message}".replace("`", "'")
    details = _own_line(seen) + PYTHON_SAYS.format(error=said)
    for name, pattern, cause in CAUSES:
        if found := re.search(pattern, said):
            words = [group for group in found.groups() if group is not None]
            told = Text(*(text.format(*words) for text in (cause.en, cause.uk, cause.ru)))
            # An old tutorial's call fails on every machine, unlike a module that one lacks.
            state: State = "mistake" if name.startswith("removed_") else "error"
            return Verdict(state, told + details, name, error)
    # What a type of error means is no diagnosis, so it has no name.
    return Verdict("error", MEANINGS.get(error, CRASHED) + details, error=error)


def _own_line(seen: Observation) -> Text:
    """The student's line and the sizes of its variables, as far as they are known."""
    text = AT_LINE.format(line=seen["line"]) if seen.get("line") else Text("", "", "")
    if len(sides := seen.get("operands", [])) == 2:
        text += OPERANDS.format(left=sides[0], right=sides[1])
    if sizes := seen.get("sizes"):
        text += SIZES.format(sizes=", ".join(f"`{size}`" for size in sizes))
    return text


def refusal(writer: str, got: str) -> Verdict:
    """The verdict on an answer that a writer would not write."""
    message = REFUSED.format(writer=writer, got=got)
    if "'" in got:
        message += GOT_TEXT
    elif re.search(r"\d\.\d*[1-9]", got):
        message += GOT_FRACTION
    return Verdict("mistake", message, "answer_refused")
