"""Load an assignment's tasks from `tasks/<assignment>/` in the course. None needs registering."""

import sys
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pcacourse.course.digests import digest, tasks_digest
from pcacourse.course.errors import CourseError
from pcacourse.tasks.model import AnswerFile, Exercise, Task


def load_modules(folder: Path) -> dict[str, ModuleType]:
    """The folder's modules by name. They import each other, and those above, with leading dots."""
    if not folder.is_dir():
        return {}
    # Named by content: two courses never share a module, and a server notices an edit.
    course = _package(f"tasks_{digest([str(folder.parent), tasks_digest(folder)])}", folder.parent)
    lesson = _package(f"{course}.lesson_{digest([folder.name])}", folder)
    names = [path.stem for path in sorted(folder.iterdir()) if path.suffix == ".py"]
    try:
        return {name: import_module(f"{lesson}.{name}") for name in names if name.isidentifier()}
    except Exception as error:
        raise CourseError(f"The tasks cannot be loaded: {blame(error, folder)}") from None


def load_tasks(folder: Path) -> dict[str, Task]:
    """The tasks by name, in the order of their files' names."""
    tasks: dict[str, Task] = {}
    for module in load_modules(folder).values():
        for task in vars(module).values():
            is_task = isinstance(task, Exercise | AnswerFile)
            if is_task and tasks.setdefault(task.name, task) is not task:
                raise CourseError(f"Two tasks in {folder} are called {task.name!r}. Rename one.")
    return tasks


def answer_tasks(folder: Path) -> list[AnswerFile]:
    return [task for task in load_tasks(folder).values() if isinstance(task, AnswerFile)]


def blame(error: Exception, folder: Path) -> str:
    """The error, with the author's own line that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(folder.parent)]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}."


def _package(name: str, folder: Path) -> str:
    sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(folder)]
    return name
