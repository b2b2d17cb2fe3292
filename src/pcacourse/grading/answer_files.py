"""Score `pca_answer*.txt` files as they are handed in, without a notebook."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from pcacourse.course.errors import CourseError
from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import grade_id, is_test, points
from pcacourse.course.paths import Assignment
from pcacourse.tasks.loading import answer_tasks
from pcacourse.tasks.model import AnswerKey
from pcalab.answers import MAX_BYTES
from pcalab.verdict import Verdict
from pcalab.writers import answer_file

# Canvas puts the student before the name. Browsers and Notepad add " (1)" or a second ".txt".
NAME = re.compile(r"(.*?)pca[_ -]?answer[_ -]?(\d+).*\.txt", re.IGNORECASE)
CANVAS_FILE_ID = re.compile(r"(?<=\d)_\d+_$")  # differs between one student's files


@dataclass(frozen=True)
class Answer:
    file: str  # the name that the task asks for
    points: float
    verdict: Verdict | None  # None if several files disagree
    read: list[str]  # the files that stood for it

    @property
    def score(self) -> float | None:
        return self.points * self.verdict.passed if self.verdict else None


@dataclass(frozen=True)
class AnswerSet:
    """One student's answers."""

    name: str
    answers: list[Answer]

    @property
    def score(self) -> float | None:
        scores = [answer.score for answer in self.answers if answer.score is not None]
        return sum(scores) if len(scores) == len(self.answers) else None

    @property
    def max_score(self) -> float:
        return sum(answer.points for answer in self.answers)


def score_answers(assignment: Assignment, directory: Path) -> list[AnswerSet]:
    found = _find(directory)
    cells = [cell for master in load_masters(assignment) for cell in master.solved["cells"]]
    worth = {grade_id(cell): points(cell) for cell in cells if is_test(cell)}
    keys = [
        AnswerKey(t, assignment.course.data)
        for t in answer_tasks(assignment.tasks)
        if t.name in worth
    ]
    return [
        AnswerSet(name, [_answer(key, worth[key.task.name], files[key.task.file]) for key in keys])
        for name, files in sorted(found.items())
    ]


def _find(directory: Path) -> dict[str, dict[str, list[Path]]]:
    """For each student, the files that may stand for each answer."""
    if not directory.is_dir():
        raise CourseError(f"{directory} is not a folder. If it is an archive, unpack it first.")
    found: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    subfolders, answered = set(), set()
    for path in sorted(directory.rglob("*")):
        relative = path.relative_to(directory)
        if path.is_symlink() or any(part.startswith((".", "__")) for part in relative.parts):
            continue
        if path.is_dir():
            subfolders.add(relative.parts[0])
        elif path.is_file() and (match := NAME.fullmatch(path.name)):
            owner = relative.parent / CANVAS_FILE_ID.sub("", match[1]).strip("_ -")
            found[owner.as_posix()][answer_file(int(match[2]))].append(path)
            answered.add(relative.parts[0])
    if not found:
        raise CourseError(
            f"There is no pca_answer*.txt in {directory} or below it. Unpack any archives there; "
            "to grade notebooks, use `pca-course import` and `nbgrader autograde`."
        )
    if "." not in found:  # a class: a student who sent nothing usable must still be listed
        found.update({name: defaultdict(list) for name in subfolders - answered})
    return found


def _answer(key: AnswerKey, worth: float, paths: list[Path]) -> Answer:
    first, *others = [key.judge(_beginning(path)) for path in paths] or [key.judge(None)]
    agreed = all(other.passed == first.passed for other in others)
    return Answer(key.task.file, worth, first if agreed else None, [path.name for path in paths])


def _beginning(path: Path) -> bytes:
    """Enough of a file to judge it, or to see that it is too long."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
