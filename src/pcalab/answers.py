"""Read `pca_answer*.txt` files, and compare them with the student's own function.

The key is for the grader alone. A notebook can still be sure of a file: it is right if the
function is right and the file holds that function's result.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pcalab.datasets import load_faces, load_table
from pcalab.likelihood import is_curve_of
from pcalab.observing import CALL, observe
from pcalab.properties import Property, evaluate
from pcalab.text import Text
from pcalab.values import Plain
from pcalab.verdict import Verdict

MAX_BYTES = 4096

NO_FILE = Text(
    "The file `{file}` has not been written. Call `{writer}` with the answer.",
    "Файл `{file}` ще не записано. Виклич `{writer}` зі своєю відповіддю.",
    "Файл `{file}` не записан. Вызовите `{writer}` со своим ответом.",
)
NOT_NUMBERS = Text(
    "`{file}` must hold whole numbers only, but it holds `{content}`.",
    "У файлі `{file}` мають бути лише цілі числа, а там `{content}`.",
    "В файле `{file}` должны быть только целые числа, а там `{content}`.",
)
WRONG_COUNT = Text(
    "Wrong count of numbers in `{file}`: expected {expected}, found {found}.",
    "У файлі `{file}` не та кількість чисел: потрібно {expected}, а записано {found}.",
    "В файле `{file}` неверное количество чисел: нужно {expected}, а записано {found}.",
)
CONTRADICTS = Text(
    "`{file}` holds `{content}`, which is not what your own function gives on the task's data. "
    "Look at what you pass to `{writer}`, and run that cell again.",
    "У файлі `{file}` записано `{content}`, а твоя ж функція дає на даних задачі інше. "
    "Перевір, що ти передаєш у `{writer}`, і виконай ту комірку ще раз.",
    "В файле `{file}` записано `{content}`, а ваша же функция даёт на данных задачи другое. "
    "Проверьте, что вы передаёте в `{writer}`, и выполните ту ячейку ещё раз.",
)
WELL_FORMED = Verdict(
    "written",
    Text(
        "The file has the right format. Its value can be confirmed only by a function that passes "
        "its check; otherwise it is checked during grading.",
        "Формат файлу правильний. Підтвердити саме значення може лише функція, яка пройшла "
        "перевірку; інакше його перевірять під час оцінювання.",
        "Формат файла верный. Подтвердить само значение может только функция, прошедшая проверку; "
        "иначе его проверят при оценивании.",
    ),
)
CONFIRMED = Verdict(
    "right",
    Text(
        "The function is right, and the file holds its result.",
        "Функція правильна, і у файлі записано її результат.",
        "Функция верна, и в файле записан её результат.",
    ),
)

refusals: dict[str, Verdict] = {}  # by file: why its writer's latest call wrote nothing

# How Python and NumPy wrap numbers when they print them.
_WRAPPING = re.compile(r"dtype=[\w.']+|(?:np\.|numpy\.)?(?:u?int\d*|float\d*|array)(?=\()")
_SEPARATORS = re.compile(r"""[\s,;()\[\]{}"']+""")


def parse_numbers(content: bytes) -> list[int]:
    """The whole numbers in an answer file. A ValueError quotes any other content."""
    text = content[:MAX_BYTES].decode(json.detect_encoding(content), errors="replace")
    words = [word for word in _SEPARATORS.split(_WRAPPING.sub(" ", text)) if word]
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = [0.5]
    if len(content) > MAX_BYTES or not all(number.is_integer() for number in numbers):
        raise ValueError(" ".join(text.split())[:60].replace("`", "'"))
    return [int(number) for number in numbers]


@dataclass(frozen=True)
class AnswerForm:
    """`agrees` and the mistakes are conditions on `answer`, the file's numbers, and `result`."""

    name: str
    title: Text
    file: str
    writer: str
    count: int
    method: str = ""  # the name of the check of the function that gives the answer
    result: str = ""  # an expression for that function's result on the task's data
    agrees: str = ""
    mistakes: list[Property] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        mistakes = [Property.from_json(entry) for entry in data["mistakes"]]
        nested: dict[str, Any] = {"title": Text(**data["title"]), "mistakes": mistakes}
        return cls(**data | nested)

    def judge(self, content: bytes | None) -> Verdict:
        """The verdict on the file's form; `content` is None if it was not written."""
        if content is None:
            return Verdict("not_attempted", NO_FILE.format(file=self.file, writer=self.writer))
        try:
            found = len(parse_numbers(content))
        except ValueError as error:
            message = NOT_NUMBERS.format(file=self.file, content=error)
            return Verdict("wrong_type", message, "wrong_type")
        if found != self.count:
            message = WRONG_COUNT.format(file=self.file, expected=self.count, found=found)
            return Verdict("wrong_shape", message, "wrong_shape")
        return WELL_FORMED

    def check(
        self, content: bytes | None, namespace: Mapping[str, Any], method: Verdict | None
    ) -> Verdict:
        """The notebook's verdict on the file. `method` is the verdict on the task's function."""
        form = refusals.get(self.file) or self.judge(content)
        if content is None or form is not WELL_FORMED or method is None or not self.result:
            return form
        names = {**namespace, "load_table": load_table, "load_faces": load_faces}
        names |= {"is_curve_of": is_curve_of, "function_passes": method.passed}
        own = observe(lambda: evaluate(self.result, names), CALL, []).get("value")
        answer = parse_numbers(content)
        agrees = _holds(self.agrees, answer, own)
        if agrees is False:
            return (method.passed and self.slip(answer, own)) or self.contradiction(answer)
        return CONFIRMED if agrees and method.passed else form

    def slip(self, answer: list[int], result: Plain) -> Verdict | None:
        """The known mistake between this right result and the file, if there is one."""
        found = (m for m in self.mistakes if _holds(m.measure, answer, result))
        return next((Verdict("mistake", m.message, m.name) for m in found), None)

    def contradiction(self, answer: list[int]) -> Verdict:
        content = " ".join(map(str, answer))
        message = CONTRADICTS.format(file=self.file, content=content, writer=self.writer)
        return Verdict("mistake", message, "contradicts_function")


def _holds(condition: str, answer: list[int], result: Plain) -> bool | None:
    """None if the result is missing, or so malformed that the condition cannot be tested."""
    try:
        names = {"answer": answer, "result": result}
        return None if result is None else bool(evaluate(condition, names))
    except (TypeError, ValueError, IndexError):
        return None
