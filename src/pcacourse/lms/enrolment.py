"""Match the people of a roster or a download to the gradebook's students.

An e-mail address, an id or an LMS number decides. A name decides only when it fits one student
and nobody else in the batch fits that student, so namesakes are never guessed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from nbgrader.api import Gradebook, Student

from pcacourse.course.errors import CourseError
from pcacourse.lms.names import NameIndex, safe_id, words
from pcacourse.lms.roster import Person
from pcacourse.submissions.receipts import Receipt

NAMELESS = "participant"  # begins the id of a student who is marked blind


class Enrolment:
    """The gradebook's students, seen from one assignment. Nothing here commits."""

    def __init__(self, gradebook: Gradebook, receipts: Mapping[str, Receipt]) -> None:
        self._session = gradebook.db
        self._students: dict[str, Student] = {s.id: s for s in gradebook.students}
        # A Moodle participant id holds for one assignment only, so receipts are its only record.
        self._keys = {student: receipt.key for student, receipt in receipts.items()}
        self._holders = {
            f"moodle:{blind[1]}": student  # also those who handed in nothing
            for student in self._students
            if (blind := re.fullmatch(rf"{NAMELESS}-(\d+)", student)) and student not in receipts
        } | {key: student for student, key in self._keys.items()}
        self.namesakes: list[str] = []  # enrolled under a name that fits somebody else too
        self._index()

    def knows(self, label: str) -> bool:
        return safe_id(label).casefold() in self._ids or bool(self._names.find(label))

    def holder(self, key: str) -> str | None:
        """The id under which this LMS key was imported before."""
        return self._holders.get(key)

    def could_know(self, person: Person) -> bool:
        """Whether the name fits any student at all, be it one or several."""
        return bool(self._named_like(person))

    def find(self, people: Sequence[Person]) -> list[str | None]:
        """Each person's student id, where it is certain."""
        found: list[str | None] = [None] * len(people)
        taken = {s for person in people if (s := self.outgrown_id(person))}
        for evidence in (self._by_account, lambda p: self.holder(p.key), self._by_label):
            for index, person in enumerate(people):
                if not found[index] and (student := evidence(person)) and student not in taken:
                    found[index] = student
                    taken.add(student)
        fitting = {
            index: {s for s in self._named_like(person) - taken if self._could_be(person, s)}
            for index, person in enumerate(people)
            if not found[index]
        }
        claims = Counter(student for students in fitting.values() for student in students)
        for index, students in fitting.items():
            if len(students) == 1 and claims[student := students.pop()] == 1:
                found[index] = student
        return found

    def outgrown_id(self, person: Person) -> str | None:
        """The stand-in id, such as `participant-17`, of a person whom we can now identify."""
        student = self._students.get(self.holder(person.key) or self._canvas.get(person.key, ""))
        if student is None or student.email or student.id == person.id:
            return None
        name = _name(student)
        stand_in = student.id == f"{safe_id(name).lower() or NAMELESS}-{person.number}"
        identified = person.id or person.email or (person.name and not name)
        return student.id if stand_in and identified else None

    def enrol(self, people: Sequence[Person]) -> list[str]:
        """Each person's student id, adding those who are new and noting what is learnt."""
        found = self.find(people)
        taken = {student for student in found if student}
        batch = Counter(frozenset(words(person.name)) for person in people)
        ids = []
        for person, student in zip(people, found, strict=True):
            if not student:
                shared = bool(person.name) and batch[frozenset(words(person.name))] > 1
                shared = shared or bool(self._named_like(person))
                student = self._new_id(person, shared, taken)
                taken.add(student)
                if shared and not person.email and (not person.id or person.system == "plain"):
                    self.namesakes.append(student)
            self._learn(student, person)
            ids.append(student)
        self._index()
        return ids

    def _index(self) -> None:
        students = self._students.values()
        self._ids = {s.id.casefold(): s.id for s in students}
        self._emails = {s.email.lower(): s.id for s in students if s.email}
        self._canvas = {f"canvas:{s.lms_user_id}": s.id for s in students if s.lms_user_id}
        self._names = NameIndex()
        for student in students:
            self._names.add(_name(student) or student.id, student.id)

    def _by_account(self, person: Person) -> str | None:
        if student := self._emails.get(person.email) or self._ids.get(safe_id(person.email)):
            return student
        if person.system != "plain" and (student := self._ids.get(person.id.casefold())):
            name = _name(self._students[student])
            if name and person.name and not set(words(name)) & set(words(person.name)):
                raise CourseError(
                    f"{person.place} gives the id {person.id} to {person.name}, but in the "
                    f"gradebook it is {name}'s. Correct the id, or the gradebook's name "
                    "(`nbgrader db student add --help`)."
                )
            return student
        return self._canvas.get(person.key)

    def _by_label(self, person: Person) -> str | None:
        """A plain folder or file may be named by the student's id."""
        if person.system != "plain" or len(self._named_like(person)) > 1:
            return None
        student = self._ids.get(person.id.casefold())
        return student if student and self._could_be(person, student) else None

    def _named_like(self, person: Person) -> set[str]:
        return self._names.find(person.name or (person.id if person.system == "plain" else ""))

    def _could_be(self, person: Person, student_id: str) -> bool:
        """Whether no address, id or LMS number shows them to be two people."""
        student, key = self._students[student_id], self._keys.get(student_id, "")
        if person.email and student.email and person.email != student.email.lower():
            return False
        if person.system == "plain":
            return True
        if person.system == "canvas" and student.lms_user_id not in (None, "", person.number):
            return False
        if person.key and key.startswith(person.system) and key != person.key:
            return False
        # Two different ids mean two people, but only if a roster gave both. The student's may
        # have been made from an address, an LMS number or their name.
        derived = student.email or student.lms_user_id or not _name(student)
        return bool(not person.id or derived or set(words(student_id)) & set(words(_name(student))))

    def _new_id(self, person: Person, shared: bool, taken: set[str]) -> str:
        def choices() -> Iterator[str]:
            given = person.id or safe_id(person.email.partition("@")[0])
            base = given or safe_id(person.name).lower() or NAMELESS
            if not given and person.number and (shared or not person.name):
                base = f"{base}-{person.number}"
            yield base
            yield from (f"{base}-{copy}" for copy in count(2))

        def is_free(choice: str) -> bool:
            if choice.casefold() not in self._ids:
                return True
            # An earlier import gave this row this id. Without work there is no receipt to say so.
            return (
                choice in self._students.keys() - taken
                and not (person.id or person.email)
                and _name(self._students[choice]) == person.name
                and self._could_be(person, choice)
            )

        return next(filter(is_free, choices()))

    def _learn(self, student_id: str, person: Person) -> None:
        if student_id not in self._students:
            self._students[student_id] = Student(id=student_id)
            self._ids[student_id.casefold()] = student_id
            self._session.add(self._students[student_id])
        student = self._students[student_id]
        from_roster = person.row and (person.first_name or not student.first_name)
        if person.name and (from_roster or not _name(student)):
            student.last_name, student.first_name = person.last_name, person.first_name or None
        student.email = person.email or student.email
        if person.system == "canvas" and person.number.isdigit():
            if (former := self._canvas.get(person.key, student_id)) != student_id:
                self._students[former].lms_user_id = None
            student.lms_user_id = person.number
        if person.number:
            self._keys[student_id] = person.key


def _name(student: Student) -> str:
    return f"{student.last_name or ''} {student.first_name or ''}".strip()
