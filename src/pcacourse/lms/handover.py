"""Correct whose work a submission is."""

import shutil
from contextlib import suppress

from nbgrader.api import Gradebook, MissingEntry

from pcacourse.course.paths import Assignment
from pcacourse.gradebook.outcomes import OUTCOMES
from pcacourse.lms.summary import Summary


def hand_over(
    assignment: Assignment, gradebook: Gradebook, holder: str, student: str, summary: Summary
) -> str:
    """Move work and its marks from a namesake's stand-in id to the student it proves to be."""
    graded = {work.assignment.name for work in gradebook.find_student(student).submissions}
    if assignment.submitted(student).exists() or assignment.name in graded:
        summary.remark("One student under two ids, both with work", [f"{holder} = {student}"])
        return holder
    with suppress(MissingEntry):
        gradebook.find_submission(assignment.name, holder).student = gradebook.find_student(student)
    outcome = OUTCOMES.update().filter_by(assignment=assignment.name, student=holder)
    gradebook.db.execute(outcome.values(student=student))
    gradebook.db.commit()
    for step in ("autograded", "submitted"):
        old, new = (assignment.course.folder(step, s, assignment.name) for s in (holder, student))
        if old.exists():
            new.parent.mkdir(parents=True, exist_ok=True)
            old.replace(new)
            with suppress(OSError):
                old.parent.rmdir()
    shutil.rmtree(assignment.feedback(holder), ignore_errors=True)  # it bears the old id
    with suppress(MissingEntry):
        stand_in = gradebook.find_student(holder)
        others = any(a.submitted(holder).exists() for a in assignment.course.assignments("*"))
        if not (others or stand_in.submissions or stand_in.email):
            gradebook.remove_student(holder)
    summary.remark("Now identified, and moved with any marks", [f"{holder} -> {student}"])
    return student
