"""`pca-course explain`, after real grading."""

import pytest
from harness import ASSIGNMENT, right_answers, solutions
from marking_class import Marker, answering, enter

from pcacourse.tasks.bank import filled_in


@pytest.mark.slow
def test_an_unknown_student_is_refused_with_a_suggestion(course):
    enter(course, {"sample-one": answering(course, "Нет.")})
    done = course.run("pca-course", "explain", ASSIGNMENT, "sample-on", check=False)
    assert done.returncode == 1
    assert "Did you mean sample-one?" in done.stderr


@pytest.mark.slow
def test_every_lost_point_is_explained(course):
    settings = course.root / "course.toml"
    text = settings.read_text(encoding="utf-8")
    settings.write_text(text.replace("# deadline", "deadline").replace("# late", "late"), "utf-8")
    wrong = next(s for s in solutions("assignment") if "task2_method" in s.loses)
    answers = right_answers("assignment") | {"task2": wrong.source}
    notebook = filled_in(course.released(ASSIGNMENT), answers)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"] != "task1_method"]
    folder = course.submit("sample-late", ASSIGNMENT, notebook)
    (folder / "timestamp.txt").write_text("2027-02-07 10:00:00 UTC")
    course.run("nbgrader", "autograde", ASSIGNMENT)
    Marker(course).save("labels", remark="Смотри \x1b[2J лекцию.")

    row = course.status(ASSIGNMENT)["sample-late"]
    shown = course.run("pca-course", "explain", ASSIGNMENT, "sample-late").stdout
    detail = row["marks"]["task2_method"]["detail"]
    assert detail
    raw = 16 - 2 * len(wrong.loses) + 1
    for expected in (
        *detail.splitlines(),
        f"[{wrong.mistake}]",
        row["notes"][0]["text"],
        "-1  No way to use the labels",
        "Смотри ?[2J лекцию.",
        "Awaits a manual mark.",
        "Late by 1 day, 12:01:00.",
        "Days begun: 2 x 10% = 20%.",
        f"Score: {raw} - {raw * 0.2:g} = {row['score']:g}.",
    ):
        assert expected in shown
