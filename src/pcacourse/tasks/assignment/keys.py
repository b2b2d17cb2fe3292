"""The tasks that are answered in a file."""

from pcacourse.tasks.catalogue import lesson_tasks
from pcacourse.tasks.model import AnswerFile


def answer_tasks() -> list[AnswerFile]:
    return [task for task in lesson_tasks("assignment").values() if isinstance(task, AnswerFile)]
