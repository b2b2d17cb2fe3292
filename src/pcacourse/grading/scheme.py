"""An assignment's marking scheme: its notebooks' tests, with their rubrics and keys."""

from dataclasses import dataclass

from pcacourse.course.editions import edition_data, translate_terms
from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.course.testcells import Test, read_tests
from pcacourse.grading.illustrations import Illustrations
from pcacourse.submissions.matching import Template
from pcacourse.submissions.templates import Templates
from pcacourse.tasks.lesson_file import lesson_file, notebook_tasks
from pcacourse.tasks.model import AnswerKey, Exercise
from pcalab.rubric import Rubric
from pcalab.text import Text


@dataclass(frozen=True, eq=False)
class Sheet:
    """One notebook of the scheme, in one language."""

    template: Template
    tests: dict[int, Test]  # by the cell's index
    titles: list[Text]
    illustrations: Illustrations
    files: dict[str, bytes]  # all that lies beside the notebook when it runs
    rubrics: dict[str, Rubric]  # by task
    keys: dict[str, AnswerKey]  # by task


class Scheme:
    """Computed once for a whole class. None of its keys enters a job."""

    def __init__(self, assignment: Assignment, templates: Templates) -> None:
        self._assignment = assignment
        self._sheets: dict[Template, Sheet] = {}
        self._rubrics: dict[str, Rubric] = {}
        self._keys: dict[str, AnswerKey] = {}
        masters = [template.master for template in templates.released]
        self._tasks = {n: t for m in masters for n, t in notebook_tasks(assignment, m).items()}
        for name, task in self._tasks.items():
            if isinstance(task, Exercise):
                self._rubrics[name] = task.rubric(assignment.course.settings.seed)
                continue
            try:
                self._keys[name] = AnswerKey(task, assignment.course.data)
            except (ValueError, TypeError, KeyError) as error:
                raise CourseError(
                    f"The key of {name} cannot be computed from data/: {error}. Check the file."
                ) from None

    def sheet(self, template: Template) -> Sheet:
        if template not in self._sheets:
            self._sheets[template] = self._sheet(template)
        return self._sheets[template]

    def _sheet(self, template: Template) -> Sheet:
        master = template.master
        edition, tests = self._assignment.in_language(master.language), read_tests(master)
        titles = list(template.titles)
        for index, test in tests.items():
            titles[index] = self._tasks[test.tasks[0]].title if test.tasks else titles[index]
        return Sheet(
            template,
            tests,
            titles,
            Illustrations(master),
            files=edition_data(edition) | lesson_file(edition, master),
            rubrics=translate_terms(self._rubrics, edition),
            keys=self._keys,
        )
