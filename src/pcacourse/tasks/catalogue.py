"""Find every task. A module in a lesson's subpackage needs no registration."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from pcacourse import tasks
from pcacourse.tasks.model import AnswerFile, Exercise, Task


def lesson_names() -> list[str]:
    return [module.name for module in iter_modules(tasks.__path__) if module.ispkg]


@cache
def lesson_tasks(lesson: str) -> dict[str, Task]:
    """A lesson's tasks by name, in the order of their modules' names."""
    package = import_module(f"{tasks.__name__}.{lesson}")
    modules = [
        import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)
    ]
    found = [value for module in modules for value in vars(module).values()]
    return {task.name: task for task in found if isinstance(task, Exercise | AnswerFile)}


def find_task(name: str) -> Task:
    for lesson in lesson_names():
        if task := lesson_tasks(lesson).get(name):
            return task
    raise KeyError(name)
