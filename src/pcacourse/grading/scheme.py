"""An assignment's marking scheme: its notebooks' tests, with their rubrics and keys."""

import re
from dataclasses import dataclass

from pcacourse.course.errors import CourseError
from pcacourse.course.master import Master
from pcacourse.course.notebooks import grade_id
from pcacourse.course.paths import Assignment
from pcacourse.course.testcells import Test, read_tests
from pcacourse.grading.illustrations import Illustrations
from pcacourse.submissions.matching import Template
from pcacourse.tasks.lesson_file import lesson_file, notebook_tasks
from pcacourse.tasks.model import AnswerKey, Exercise
from pcalab.rubric import Rubric
from pcalab.text import Text


@dataclass(frozen=True)
class Sheet:
    """One notebook of the scheme."""

    template: Template
    tests: dict[int, Test]
    illustrations: Illustrations


class Scheme:
    """Computed once for a whole class. None of its keys enters a student's process."""

    def __init__(self, assignment: Assignment, masters: list[Master]) -> None:
        self.language = assignment.settings.language
        self.files = {name: path.read_bytes() for name, path in assignment.data_files().items()}
        self.tasks = {n: t for m in masters for n, t in notebook_tasks(assignment, m).items()}
        for master in masters:
            self.files |= lesson_file(assignment, master)
        self.sheets = [Sheet(Template(m), read_tests(m), Illustrations(m)) for m in masters]
        self.rubrics: dict[str, Rubric] = {}
        self.keys: dict[str, AnswerKey] = {}
        for name, task in self.tasks.items():
            if isinstance(task, Exercise):
                self.rubrics[name] = task.rubric(assignment.course.settings.seed)
                continue
            try:
                self.keys[name] = AnswerKey(task, assignment.course.data)
            except (ValueError, TypeError, KeyError) as error:
                raise CourseError(
                    f"The key of {name} cannot be computed from data/: {error}. Check the file."
                ) from None

    def title(self, sheet: Sheet, index: int) -> Text:
        """A cell's name for people: its task's title, or else the heading above it."""
        if index in sheet.tests and (tasks := sheet.tests[index].tasks):
            return self.tasks[tasks[0]].title
        cells = sheet.template.cells
        name = grade_id(cells[index]) or ""
        for cell in reversed(cells[: index + 1]):
            headings = re.findall(r"^#+ +(.+)", cell["source"], re.MULTILINE)
            if cell["cell_type"] == "markdown" and headings:
                heading = re.sub(r" *\([^)]*\)$", "", headings[-1])  # without its points
                return Text(name if self.language != "en" else heading, heading, heading)
            if (
                cell is not cells[index]
                and grade_id(cell)
                and cell["metadata"]["nbgrader"]["grade"]
            ):
                break  # any heading further up is another cell's
        return Text(name, name, name)
