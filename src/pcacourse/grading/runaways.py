"""What a student is told of code that had to be stopped."""

from dataclasses import asdict

from pcacourse.runner.job import Limits, Runaway
from pcalab.text import Text

RUNAWAYS: dict[Runaway, Text] = {
    "time": Text(
        "The code ran for more than {cell_seconds:g} s and was stopped. Look for an endless loop.",
        "Код працював понад {cell_seconds:g} с, і його зупинено. Пошукай нескінченний цикл.",
        "Код работал дольше {cell_seconds:g} с и был остановлен. Поищите бесконечный цикл.",
    ),
    "memory": Text(
        "The code needed more than {memory_mb} MB of memory and was stopped.",
        "Код потребував понад {memory_mb} МБ пам’яті, і його зупинено.",
        "Коду понадобилось больше {memory_mb} МБ памяти, и он был остановлен.",
    ),
    "output": Text(
        "The result is too large to be checked.",
        "Результат завеликий, тому перевірити його неможливо.",
        "Результат слишком велик, и проверить его нельзя.",
    ),
    "disk": Text(
        "The code wrote more than {disk_mb} MB to disk and was stopped.",
        "Код записав на диск понад {disk_mb} МБ, і його зупинено.",
        "Код записал на диск больше {disk_mb} МБ и был остановлен.",
    ),
    "processes": Text(
        "The code started too many processes and was stopped.",
        "Код запустив забагато процесів, і його зупинено.",
        "Код запустил слишком много процессов и был остановлен.",
    ),
    "crash": Text(
        "The code crashed or ended Python itself.",
        "Через цей код Python аварійно завершив роботу.",
        "Из-за этого кода Python аварийно завершил работу.",
    ),
}


def runaway_text(reason: Runaway, limits: Limits) -> Text:
    return RUNAWAYS[reason].format(**asdict(limits))
