"""What the marking page asks of the server. Each request is answered with what to show next."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, StringConstraints, TypeAdapter

from pcacourse.course.errors import CourseError
from pcacourse.marking import marks, rubric
from pcacourse.marking.marks import Choice, Question, Stored
from pcacourse.marking.page import render_queue
from pcacourse.marking.queue import Group, next_waiting
from pcacourse.marking.session import MarkingSession

Reply = dict[str, Any]


class Request(BaseModel):
    marker: str = Field(pattern=r"^[a-z0-9]{1,32}$")  # drawn by each browser tab
    question: str | None = None  # None: the first that has answers waiting
    grade: str | None = None  # of the answer to show; None: the next that is waiting
    names: bool = False

    def act(self, session: MarkingSession, question: Question) -> Reply:
        return {}

    def pick(self, groups: list[Group], taken: set[str]) -> Group | None:
        return self._current(groups) or next_waiting(groups, None, taken)

    def _current(self, groups: list[Group]) -> Group | None:
        return next((g for g in groups if any(row.id == self.grade for row in g.rows)), None)


class Show(Request):
    action: Literal["show"]


class Step(Request):
    """To the neighbouring answer, marked or not; with `item`, to the next that has that item."""

    action: Literal["step"]
    by: Literal[-1, 1]
    item: str | None = None

    def pick(self, groups: list[Group], taken: set[str]) -> Group | None:
        current, order = self._current(groups), groups[:: self.by]
        start = order.index(current) + 1 if current else 0
        turn = order[start:] + order[:start]
        return next((g for g in turn if self.item in (None, *g.choice.items)), current)


class Skip(Request):
    """To the next answer that is waiting."""

    action: Literal["skip"]

    def pick(self, groups: list[Group], taken: set[str]) -> Group | None:
        return next_waiting(groups, self._current(groups), taken)


class Save(Request):
    action: Literal["save"]
    grades: list[str] = Field(min_length=1)
    seen: str
    choice: Choice

    def act(self, session: MarkingSession, question: Question) -> Reply:
        before = session.save(question, self.grades, self.seen, self.choice)
        return {"before": {grade: stored.model_dump() for grade, stored in before.items()}}

    def pick(self, groups: list[Group], taken: set[str]) -> Group | None:
        return next_waiting(groups, self._current(groups), taken)


class Undo(Request):
    action: Literal["undo"]
    before: dict[str, Stored]
    choice: Choice

    def act(self, session: MarkingSession, question: Question) -> Reply:
        session.undo(question, self.before, self.choice)
        return {}


class SetPoints(Request):
    action: Literal["points"]
    item: str
    points: FiniteFloat

    def act(self, session: MarkingSession, question: Question) -> Reply:
        rubric.set_points(session.assignment, question.name, self.item, self.points)
        return {}


class AddItem(Request):
    action: Literal["item"]
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    points: FiniteFloat

    def act(self, session: MarkingSession, question: Question) -> Reply:
        rubric.add_item(session.assignment, question.name, self.text, self.points)
        return {}


REQUESTS: TypeAdapter[Request] = TypeAdapter(
    Annotated[Show | Step | Skip | Save | Undo | SetPoints | AddItem, Field(discriminator="action")]
)


def respond(session: MarkingSession, request: Request, base_url: str) -> Reply:
    question = _question(session, request.question)
    reply = request.act(session, question)
    reply["rescored"] = session.rescore(question)
    groups, claims = session.groups(question), session.claims(question)
    shown = request.pick(groups, claims.of_others(request.marker))
    claims.hold(request.marker, shown.answer if shown else "")
    return reply | {"html": render_queue(session, question, groups, shown, request.names, base_url)}


def _question(session: MarkingSession, name: str | None) -> Question:
    questions = {question.name: question for question in session.questions}
    if not questions:
        raise CourseError(
            f"The gradebook has no written question of {session.assignment.name}. If the "
            f"assignment has any, run `nbgrader autograde {session.assignment.name}` first."
        )
    if name is None:
        return min(questions.values(), key=lambda q: not marks.count_waiting(session.gradebook, q))
    if name not in questions:
        raise CourseError(f"No question is called {name!r}. There are: {', '.join(questions)}.")
    return questions[name]
