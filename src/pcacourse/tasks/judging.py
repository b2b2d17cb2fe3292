"""The hidden half of a test cell."""

import sys
from pathlib import Path

from pcacourse.course.settings import SETTINGS_FILE, read_settings
from pcacourse.tasks.loading import load_tasks
from pcacourse.tasks.model import AnswerKey, Exercise
from pcalab.checks import CheckFailed, current_lesson, verdict_line
from pcalab.folder import home
from pcalab.lesson import run_check


def judge(name: str) -> None:
    """Judge a task in this kernel: in an author's JupyterLab, and under nbval.

    `nbgrader autograde` never runs this call. It finds it in the cell, and judges the same task
    from outside the student's process.
    """
    root = _course_root()
    task = load_tasks(root / "tasks" / current_lesson().assignment)[name]
    if isinstance(task, Exercise):
        verdict = run_check(task.rubric(read_settings(root).seed), sys._getframe(1).f_globals)
    else:
        path = home() / task.file
        verdict = AnswerKey(task, root / "data").judge(path.read_bytes() if path.exists() else None)
    if not verdict.passed:
        raise CheckFailed(verdict_line(task.title, verdict)[current_lesson().language])


def _course_root() -> Path:
    return next((folder for folder in home().parents if (folder / SETTINGS_FILE).exists()), home())
