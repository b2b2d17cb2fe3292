"""Fill in one assignment's column of Canvas's gradebook export."""

import re

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment
from pcacourse.gradebook.results import Result
from pcacourse.lms.gradesheet import Exported, GradeSheet, read_maximum, share
from pcacourse.lms.names import tidy, words
from pcacourse.lms.roster import Person
from pcacourse.lms.spreadsheets import Table, csv_bytes
from pcacourse.submissions.receipts import Receipt

_ASSIGNMENT = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)")
_NOT_GRADED = {
    "EX": "excused in Canvas",
    "N/A": "not assigned in Canvas, or anonymous there. Assign it or post it, and export again",
}


class CanvasGradebook(GradeSheet):
    upload_steps = (
        "Next, in Canvas: 1. Grades > Import: {file}. Its other columns are as you exported them, "
        "so check that the preview shows this assignment alone. "
        "2. The assignment > Re-Upload Submissions: the zip from `--to feedback.zip`."
    )

    def __init__(self, table: Table, wanted: str = "") -> None:
        """`wanted` is the column's heading, or its title or number alone."""
        super().__init__(table)
        self._wanted = wanted

    def select(self, assignment: Assignment) -> int:
        table = self.table
        points = next((r for r in table.rows.values() if tidy(r[0]) == "Points Possible"), None)
        if points is None:
            raise CourseError(f"{table.path} has lost its row Points Possible. Export it again.")
        # Totals have "(read only)" for points, and may end in a grading period such as "(2027)".
        columns = {
            index: match
            for index, heading in enumerate(table.headings)
            if (match := _ASSIGNMENT.fullmatch(tidy(heading))) and "(" not in points[index]
        }
        names = [self._wanted] if self._wanted else [assignment.name, assignment.title]
        fitting = [
            index
            for index, match in columns.items()
            if any(words(name) in map(words, (match[0], *match.groups())) for name in names)
        ]
        if not fitting and not self._wanted:
            fitting = list(columns)
        if len(fitting) != 1:
            raise CourseError(
                f"Which column of {table.path} is {assignment.name}? Name it with "
                f"--GradeExport.column. There are: {'; '.join(m[0] for m in columns.values())}."
            )
        [self._column] = fitting
        self._points = points[self._column].strip()
        return self._column

    def objection(self, person: Person, result: Result, receipt: Receipt | None) -> str | None:
        return _NOT_GRADED.get(self.table.rows[person.row][self._column].strip().upper())

    def grade(self, person: Person, result: Result, exported: Exported) -> str:
        maximum = read_maximum(self._points, f"{self.table.path}, Points Possible")
        return f"{share(result) * maximum:.2f}"

    def write(self, grades: dict[int, str]) -> bytes:
        """A withheld student's cell stays as it is: an empty one would delete Canvas's grade."""
        rows = {number: list(row) for number, row in self.table.rows.items()}
        for number, grade in grades.items():
            rows[number][self._column] = grade
        # With a byte order mark, Canvas would not know a first heading of "LastName".
        return csv_bytes([self.table.headings, *rows.values()], "utf-8")
