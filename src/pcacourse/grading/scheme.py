"""An assignment's marking scheme: its notebooks' tests, with their rubrics and keys."""

import re
from dataclasses import dataclass

from pcacourse.course import Assignment
from pcacourse.errors import CourseError
from pcacourse.grading.illustrations import Illustrations
from pcacourse.grading.matching import Template
from pcacourse.grading.testcells import Test, read_tests
from pcacourse.notebooks import grade_id
from pcacourse.release.master import Master
from pcacourse.tasks.catalogue import find_task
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
        self.sheets = [Sheet(Template(m), read_tests(m), Illustrations(m)) for m in masters]
        self.rubrics: dict[str, Rubric] = {}
        self.keys: dict[str, AnswerKey] = {}
        for name in (
            n for sheet in self.sheets for test in sheet.tests.values() for n in test.tasks
        ):
            try:
                task = find_task(name)
            except KeyError:
                raise CourseError(f'A test cell calls judge("{name}"), which is no task.') from None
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
            return find_task(tasks[0]).title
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
