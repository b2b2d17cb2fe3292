"""The plugin behind `nbgrader export`.

Every nbgrader command loads this module through the config, so it imports the rest late.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin
from traitlets import Bool, Unicode

from pcacourse.course.errors import CourseError

if TYPE_CHECKING:
    from pcacourse.course.paths import Assignment
    from pcacourse.gradebook.results import Result


class GradeExport(ExportPlugin):
    """Write a table (.csv, .xlsx), fill in Moodle's worksheet, or pack feedback (.zip)."""

    worksheet = Unicode(
        "",
        help="Moodle's grading worksheet, to be written to --to with the grades filled in. "
        "Without this option, a worksheet that --to names is filled in where it is.",
    ).tag(config=True)

    unmarked = Bool(
        False, help="Put a grade in the worksheet even if the work awaits a manual mark."
    ).tag(config=True)

    def export(self, gradebook: Gradebook) -> None:
        try:
            self._export(gradebook, Path(self.to or "grades.csv").expanduser())
        except CourseError as error:
            self.parent.fail("%s", error)
        except OSError as error:
            self.parent.fail("%s. Check the path, and close the file if it is open.", error)

    def _export(self, gradebook: Gradebook, target: Path) -> None:
        from pcacourse.course.files import write_atomically
        from pcacourse.course.paths import Course
        from pcacourse.lms.feedback_zip import pack_feedback
        from pcacourse.lms.grade_table import as_csv, as_xlsx, grade_rows
        from pcacourse.lms.worksheet import Worksheet, holds_worksheet

        course, suffix = Course(self.parent.coursedir), target.suffix.lower()
        if suffix not in {".csv", ".xlsx", ".zip"}:
            raise CourseError(f"Cannot export to {target}. End the name in .csv, .xlsx or .zip.")
        patterns = _listed(self.assignment) or ["*"]
        chosen = list({a.name: a for name in patterns for a in course.assignments(name)}.values())

        warnings: dict[str, list[str]] = {}
        if self.worksheet or holds_worksheet(target):
            if suffix != ".csv":
                raise CourseError(
                    f"Moodle takes its worksheet as CSV, and {target} is not. "
                    "Use --GradeExport.worksheet=FILE --to filled.csv."
                )
            sheet = Worksheet(Path(self.worksheet or target).expanduser())
            assignment = _only(sheet.belongs_to(chosen))
            content, done, warnings = sheet.fill(
                assignment, gradebook, self._results(assignment), unmarked=self.unmarked
            )
            write_atomically(target, content)
        elif suffix == ".zip":
            assignment = _only([a for a in chosen if a.students()] or chosen)
            done, warnings = pack_feedback(assignment, self._results(assignment), target)
        else:
            if not self.assignment:  # as in stock nbgrader, only what has been released
                released = {assignment.name for assignment in gradebook.assignments}
                chosen = [a for a in chosen if a.name in released or a.students()]
            rows = [row for a in chosen for row in grade_rows(a, self._results(a))]
            write_atomically(target, as_xlsx(rows) if suffix == ".xlsx" else as_csv(rows))
            done = f"rows: {len(rows)}" if rows else "no students yet. See `pca-course import`."
        for reason, students in warnings.items():
            self.log.warning("%s (%d): %s", reason, len(students), ", ".join(students))
        self.log.info("Wrote %s; %s", target, done)

    def _results(self, assignment: "Assignment") -> list["Result"]:
        from pcacourse.gradebook.reading import load_results

        results, wanted = load_results(assignment), _listed(self.student)
        if unknown := sorted(set(wanted) - {result.student for result in results}):
            raise CourseError(
                f"No student has the id {unknown[0]!r}. `nbgrader db student list` shows the ids."
            )
        return [result for result in results if not wanted or result.student in wanted]


def _listed(option: list[object]) -> list[str]:
    """An option that is repeated, or written as nbgrader's help shows it: [first,second]."""
    return [name.strip(" '\"") for value in option for name in str(value).strip("[]").split(",")]


def _only(assignments: list["Assignment"]) -> "Assignment":
    if len(assignments) > 1:
        names = " or ".join(f"--assignment {assignment.name}" for assignment in assignments)
        raise CourseError(f"Moodle takes one assignment at a time. Add {names}.")
    return assignments[0]
