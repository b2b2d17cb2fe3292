"""Put the help that Shift+Tab shows for pcalab's functions into the lesson's language."""

import sys

from pcalab.text import Text, local

DOCSTRINGS = {
    "checks.check": Text(
        "Try your work on small open examples, and say what is wrong, if anything.",
        "Перевірити розв’язок на невеликих відкритих прикладах і пояснити, що не так.",
        "Проверить решение на небольших открытых примерах и объяснить, что не так.",
    ),
    "checks.hint": Text(
        "Show one more hint for the function of this name.",
        "Показати ще одну підказку до функції з цією назвою.",
        "Показать ещё одну подсказку к функции с этим именем.",
    ),
    "handin.summary": Text(
        "List which checks pass, and which do not.",
        "Показати, які перевірки пройдено, а які ні.",
        "Показать, какие проверки пройдены, а какие нет.",
    ),
    "handin.rehearse": Text(
        "Check the saved notebook, or the named file, by the grader's rules.",
        "Перевірити збережений зошит або вказаний файл за правилами оцінювання.",
        "Проверить сохранённый ноутбук или указанный файл по правилам оценивания.",
    ),
    **{
        f"writers.write_answer_{task}": Text(
            "Write the answer to task {task}: the number d of hidden factors.",
            "Записати відповідь до задачі {task}: кількість прихованих факторів d.",
            "Записать ответ к задаче {task}: число скрытых факторов d.",
        ).format(task=task)
        for task in (1, 2)
    },
    "writers.write_answer_3": Text(
        "Write the answer to task 3: the numbers of the features of PC1, and those of PC2.",
        "Записати відповідь до задачі 3: номери ознак першої та другої компонент.",
        "Записать ответ к задаче 3: номера признаков первой и второй компонент.",
    ),
    "writers.write_answer_4": Text(
        "Write the answer to task 4: the numbers of the rows, in the order of the components.",
        "Записати відповідь до задачі 4: номери рядків у порядку компонент.",
        "Записать ответ к задаче 4: номера строк в порядке компонент.",
    ),
}


def translate_docstrings() -> None:
    """For the modules that the notebook has imported."""
    for name, text in DOCSTRINGS.items():
        module, function = name.split(".")
        if imported := sys.modules.get(f"pcalab.{module}"):
            getattr(imported, function).__doc__ = local(text)
