"""Read `pca_answer*.txt` files and check their form. Their values are for the grader alone."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pcalab.text import Text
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
WELL_FORMED = Verdict(
    "right",
    Text(
        "The file is written and has the right form. Its value is checked at grading.",
        "Файл записано, формат правильний. Саме значення перевірять під час оцінювання.",
        "Файл записан, формат верный. Само значение проверят при оценивании.",
    ),
)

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
    name: str
    title: Text
    file: str
    writer: str
    count: int
    method: str = ""  # the name of the check of the function that gives the answer

    def judge(self, content: bytes | None) -> Verdict:
        """The verdict on the file's form; `content` is None if it was not written."""
        if content is None:
            return Verdict("not_attempted", NO_FILE.format(file=self.file, writer=self.writer))
        try:
            found = len(parse_numbers(content))
        except ValueError as error:
            return Verdict("wrong_type", NOT_NUMBERS.format(file=self.file, content=error))
        if found != self.count:
            message = WRONG_COUNT.format(file=self.file, expected=self.count, found=found)
            return Verdict("wrong_shape", message)
        return WELL_FORMED

    def check(
        self, content: bytes | None, namespace: Mapping[str, Any], method: Verdict | None
    ) -> Verdict:
        """The notebook's verdict on the file. `method` is the verdict on the task's function."""
        return self.judge(content)
