"""A synthetic class in a real gradebook, and a marker who sends what the page would send."""

import html
import json
import re

from harness import ASSIGNMENT
from nbgrader.coursedir import CourseDirectory

from benchmarks.marking import enter_as_graded
from pcacourse.course.paths import Course
from pcacourse.marking.actions import REQUESTS, respond
from pcacourse.marking.session import MarkingSession
from pcacourse.tasks.bank import filled_in

LEAD = "**Ответ на вопрос 1.**\n\n"


def assignment_of(course, name=ASSIGNMENT):
    return Course(CourseDirectory(root=str(course.root))).assignment(name)


def answering(course, text, **others):
    return filled_in(course.released(ASSIGNMENT), {"question1": LEAD + text, **others})


def beside(notebook, name, *cells):
    """Put cells right after the one with this id."""
    at = next(n for n, cell in enumerate(notebook["cells"]) if cell.get("id") == name) + 1
    notebook["cells"][at:at] = cells
    return notebook


def enter(course, notebooks):
    work = ((student, json.dumps(notebook).encode()) for student, notebook in notebooks.items())
    enter_as_graded(assignment_of(course), work)


def stored(course, student, cell="question1"):
    """The score and the comment, as nbgrader reads them."""
    key = cell, "assignment", ASSIGNMENT, student
    with course.gradebook() as gradebook:
        return gradebook.find_grade(*key).manual_score, gradebook.find_comment(*key).manual_comment


class Marker:
    """Each has a session of their own, as if on another server."""

    def __init__(self, course, name="a", assignment=ASSIGNMENT, question="question1"):
        self._session = MarkingSession(assignment_of(course, assignment))
        self._here = {"marker": name, "question": question}
        self.page = ""
        self.ask("show")

    def ask(self, action, **fields):
        request = self._here | {"action": action, "grade": (self.grades or [None])[0]} | fields
        with self._session.connected():
            reply = respond(self._session, REQUESTS.validate_python(request), "/")
        self.page = html.unescape(reply["html"])
        return reply

    @property
    def grades(self):
        return "".join(re.findall('data-grades="(.*?)"', self.page)).split()

    @property
    def work(self):
        return self.page.partition('<section id="work">')[2].partition("</section>")[0]

    def go_to(self, text):
        for _ in range(20):
            if text in self.work:
                return self
            self.ask("step", by=1)
        raise AssertionError(f"no answer has {text!r}")

    def save(self, *items, **choice):
        """Returns the request that undoes it."""
        grades, choice = self.grades, {"items": items, **choice}
        seen = re.search('data-seen="(.*?)"', self.page)[1]
        reply = self.ask("save", grades=grades, seen=seen, choice=choice)
        return {"grade": grades[0], "before": reply["before"], "choice": choice}
