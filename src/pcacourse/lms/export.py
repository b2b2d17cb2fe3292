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
    from pcacourse.lms.gradesheet import Exported


class GradeExport(ExportPlugin):
    """Write a table (.csv, .xlsx), fill in Moodle's or Canvas's sheet, or pack feedback (.zip)."""

    worksheet = Unicode(
        "",
        help="Moodle's grading worksheet or Canvas's gradebook export. A copy with the grades "
        "filled in is written to --to.",
    ).tag(config=True)

    column = Unicode(
        "", help="The heading of the assignment's column in Canvas's gradebook, or its number."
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
        from pcacourse.course.paths import Course
        from pcacourse.lms.feedback_zip import pack_feedback

        course, suffix = Course(self.parent.coursedir), target.suffix.lower()
        if suffix not in {".csv", ".xlsx", ".zip"}:
            raise CourseError(f"Cannot export to {target}. End the name in .csv, .xlsx or .zip.")
        patterns = _listed(self.assignment) or ["*"]
        chosen = list({a.name: a for name in patterns for a in course.assignments(name)}.values())
        if self.worksheet:
            exported = self._fill_sheet(gradebook, chosen, target)
        elif suffix == ".zip":
            assignment = _only([a for a in chosen if a.students()] or chosen)
            exported = pack_feedback(assignment, self._results(assignment), target)
        else:
            exported = self._write_table(gradebook, chosen, target)
        for reason, students in exported.warnings.items():
            self.log.warning("%s (%d): %s", reason, len(students), ", ".join(students))
        self.log.info("Wrote %s; %s", target, exported.done)
        if exported.next_steps:
            self.log.info("%s", exported.next_steps)

    def _fill_sheet(
        self, gradebook: Gradebook, chosen: list["Assignment"], target: Path
    ) -> "Exported":
        from pcacourse.course.files import write_atomically
        from pcacourse.lms.canvas import CanvasGradebook
        from pcacourse.lms.moodle import MoodleWorksheet
        from pcacourse.lms.roster import is_canvas_gradebook, is_worksheet
        from pcacourse.lms.spreadsheets import read_tables

        source = Path(self.worksheet).expanduser()
        if target.suffix.lower() != ".csv" or (target.exists() and target.samefile(source)):
            raise CourseError(f"The filled sheet needs a CSV file of its own. {_usage(source)}")
        table = read_tables(source)[0]
        if not (is_worksheet(table) or is_canvas_gradebook(table)):
            raise CourseError(
                f"{source} is neither Moodle's grading worksheet nor Canvas's gradebook export. "
                "Download one of those."
            )
        moodle = is_worksheet(table)
        sheet = MoodleWorksheet(table) if moodle else CanvasGradebook(table, self.column)
        assignment = _only(sheet.belongs_to(chosen))
        results = self._results(assignment)
        content, exported = sheet.fill(assignment, gradebook, results, unmarked=self.unmarked)
        write_atomically(target, content)
        exported.next_steps = sheet.upload_steps.format(file=target)
        return exported

    def _write_table(
        self, gradebook: Gradebook, chosen: list["Assignment"], target: Path
    ) -> "Exported":
        from pcacourse.course.files import write_atomically
        from pcacourse.lms.grade_table import as_csv, as_xlsx
        from pcacourse.lms.gradesheet import Exported, current, holds_grade_sheet

        if holds_grade_sheet(target):
            raise CourseError(f"{target} is from your LMS, and would be lost. {_usage(target)}")
        if not self.assignment:  # as in stock nbgrader, only what has been released
            released = {assignment.name for assignment in gradebook.assignments}
            chosen = [a for a in chosen if a.name in released or a.students()]
        results: list[Result] = []
        exported = Exported()
        for assignment in chosen:
            try:
                results += map(current, self._results(assignment))
            except CourseError as error:
                if self.assignment or self.student or len(chosen) == 1:
                    raise
                exported.warnings[f"Not exported: {error}"].append(assignment.name)
        if exported.warnings and not results:
            raise CourseError(" ".join(exported.warnings))
        write_atomically(target, (as_xlsx if target.suffix.lower() == ".xlsx" else as_csv)(results))
        exported.done = f"rows: {len(results)}" if results else "no students yet. Import some."
        for result in results:
            exported.warn_of_notes(result)
        return exported

    def _results(self, assignment: "Assignment") -> list["Result"]:
        from pcacourse.gradebook.reading import load_results
        from pcacourse.marking.marks import apply_rubric

        apply_rubric(assignment)  # rubric.toml may have changed since the marking
        results, wanted = load_results(assignment), _listed(self.student)
        if unknown := sorted(set(wanted) - {result.student for result in results}):
            raise CourseError(
                f"No student has the id {unknown[0]!r}. `nbgrader db student list` shows the ids."
            )
        return [result for result in results if not wanted or result.student in wanted]


def _listed(option: list[object]) -> list[str]:
    """An option that is repeated, or written as nbgrader's help shows it: [first,second]."""
    return [name.strip(" '\"") for value in option for name in str(value).strip("[]").split(",")]


def _usage(sheet: Path) -> str:
    name = "filled-again.csv" if sheet.name == "filled.csv" else "filled.csv"
    return f"Use --GradeExport.worksheet={sheet} --to {name}."


def _only(assignments: list["Assignment"]) -> "Assignment":
    if len(assignments) > 1:
        names = " or ".join(f"--assignment {assignment.name}" for assignment in assignments)
        raise CourseError(f"This export is for one assignment at a time. Add {names}.")
    return assignments[0]
