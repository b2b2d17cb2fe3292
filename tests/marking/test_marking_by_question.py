"""What the marking page shows and stores, on a real gradebook."""

import json
import random

import pytest
from harness import ASSIGNMENT, code, markdown
from marking_class import Marker, answering, assignment_of, beside, enter, stored
from plain import PLAIN, SECRET, add_plain, graded, solved

from pcacourse.course.errors import CourseError
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import read_outcomes, write_outcome
from pcacourse.marking.marks import Conflict, apply_rubric, unapplied_rubric
from pcacourse.marking.queue import similar_in_a_row
from pcacourse.marking.rubric import read_rubrics


def class_of(course, *texts):
    enter(course, {f"sample-{n}": answering(course, text) for n, text in enumerate(texts)})


def sentence(course, item, language="ru"):
    return read_rubrics(assignment_of(course))["question1"].sentences([item], language)[0]


def edit_rubric(course, old, new):
    path = course.root / "source" / ASSIGNMENT / "rubric.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def test_identical_answers_are_marked_once_each_in_the_students_language(course):
    below = [beside(answering(course, "См. ниже."), "question1", markdown(t)) for t in "АБ"]
    far = beside(answering(course, "См. ниже."), "title", markdown("Ответ наверху"))
    texts = ("Не знаю.", "Не  знаю.\n", "См. ниже.")
    notebooks = [*(answering(course, text) for text in texts), *below, far]
    enter(course, {f"sample-{n}": notebook for n, notebook in enumerate(notebooks)})
    with open_gradebook(assignment_of(course).course) as gradebook:
        outcome = read_outcomes(gradebook, ASSIGNMENT)["sample-1"]
        outcome.language = "en"
        write_outcome(gradebook, ASSIGNMENT, "sample-1", outcome)
        gradebook.db.commit()
    marker, seen = Marker(course), []
    while marker.grades:
        assert "sample-" not in marker.page
        seen.append((len(marker.grades), marker.work))
        marker.save("none")
    assert sorted(size for size, _ in seen) == [1, 1, 1, 1, 2]
    for own in ("<p>А</p>", "<p>Б</p>", "Ответ наверху"):
        assert sum(own in work for _, work in seen) == 1
    assert stored(course, "sample-0") == (0, sentence(course, "none"))
    assert stored(course, "sample-1") == (0, sentence(course, "none", "en"))

    enter(course, {"sample-late": notebooks[0]})
    marker.ask("show", names=True)
    assert "sample-late" in marker.work
    assert "An identical answer was given" in marker.work


@pytest.mark.slow
def test_a_continuation_below_newer_lesson_cells_is_shown(course):
    text = "Останется одна первая компонента, а кластеры различаются по второй."
    continued = beside(answering(course, text), "ica-meaning", markdown("Нужен LDA."))
    enter(course, {"sample-0": answering(course, text), "sample-1": continued})
    assert len(Marker(course).go_to("Нужен LDA.").grades) == 1


def test_rescoring_spares_what_was_changed_in_the_formgrader(course):
    class_of(course, "первый", "второй", "третий", "четвёртый", "пятый")
    marker = Marker(course)
    for text in ("первый", "второй", "третий"):
        marker.go_to(text).save("labels", remark="Ещё.")
    marker.go_to("четвёртый").save("labels", score=0.25)
    marker.go_to("пятый").save("reason")
    comment = f"{sentence(course, 'labels')}\n\nЕщё."
    course.mark("sample-1", ASSIGNMENT, "question1", 2)
    course.mark("sample-2", ASSIGNMENT, "question1", 1, comment="Своими словами.")

    assert marker.ask("points", item="labels", points=-1.5)["rescored"] == 2
    assert [stored(course, f"sample-{n}")[0] for n in range(5)] == [0.5, 2, 0.5, 0.25, 1.5]

    edit_rubric(course, "points = -1.5", "points = -0.25")
    edit_rubric(course, "Не сказано, как использовать", "Неясно, как использовать")
    assert "4 of the marks" in unapplied_rubric(assignment_of(course))
    apply_rubric(assignment_of(course))
    comment = comment.replace("Не сказано", "Неясно")
    assert [stored(course, f"sample-{n}") for n in range(3)] == [
        (1.75, comment),
        (2, comment),
        (1.75, "Своими словами."),
    ]
    assert unapplied_rubric(assignment_of(course)) is None

    edit_rubric(course, 'id = "reason"', 'id = "cause"')
    marker.ask("show", grade=None)
    assert "пятый" in marker.work
    assert "an item that the rubric no longer has" in marker.work
    assert stored(course, "sample-4")[0] == 1.5

    edit_rubric(course, "points = 0", "points = zero")
    assert "not valid TOML" in unapplied_rubric(assignment_of(course))
    with pytest.raises(CourseError, match="not valid TOML"):
        apply_rubric(assignment_of(course))


def test_two_markers_never_overwrite_each_other(course):
    class_of(course, "первый", "второй", "третий")
    one, other = Marker(course, "a"), Marker(course, "b")
    assert one.grades != other.grades
    undo = one.go_to("первый").save("right")
    stale = other.go_to("второй")
    one.go_to("второй").save("reason")
    with pytest.raises(Conflict, match=r"Someone else has marked this answer: 1\.5"):
        stale.save("none")
    stale.save("reason")  # the same mark, as when a save is sent twice
    assert stored(course, "sample-1")[0] == 1.5

    other.go_to("первый").save("labels")
    with pytest.raises(Conflict):
        one.ask("undo", **undo)
    assert stored(course, "sample-0")[0] == 1

    course.mark("sample-2", ASSIGNMENT, "question1", 0.5, comment="Из формы.")
    one.ask("show")
    one.ask("undo", **one.go_to("третий").save("right"))
    assert stored(course, "sample-2") == (0.5, "Из формы.")
    for choice in ({}, {"score": 2.5}, {"score": -1}, {"items": ["unknown"]}):
        with pytest.raises(CourseError):
            one.save(**choice)


def test_similar_answers_come_in_a_row():
    rng = random.Random(0)
    themes = (
        "кластеры разделяет вторая компонента поэтому точность низкая",
        "шахраї лежать по обидва боки від нуля",
        "choose the number of components by cross validation",
    )
    texts = {
        f"{n:02}-{n % 3}": " ".join(rng.sample(themes[n % 3].split(), 5)) for n in range(30)
    } | {"blank-": ""}
    order = "".join(key[-1] for key in similar_in_a_row(texts))
    assert all(theme * 10 in order for theme in "012")


@pytest.mark.slow
def test_an_assignment_with_no_rubric_through_real_grading(course):
    add_plain(course)
    source = course.source(PLAIN)
    scheme = "Be tidy.\n### BEGIN MARK SCHEME\nOne point for good names.\n### END MARK SCHEME"
    task = graded(markdown(scheme), "style", points=1) | {"id": "style"}
    task["metadata"]["nbgrader"]["task"] = True
    source["cells"].append(task)
    course.save_source(PLAIN, source)
    course.run("nbgrader", "generate_assignment", PLAIN, "--force")
    released = course.released(PLAIN)
    work = solved(released, total="def total(xs):\n    return 3", why="Since $x - \\bar x$ is.")
    del work["cells"][1]
    course.submit("sample-a", PLAIN, beside(work, "id12", code("print(6 * 7)")))
    course.run("nbgrader", "autograde", PLAIN)

    marker = Marker(course, assignment=PLAIN, question="why")
    for shown in ("<math", "42", SECRET, "Grading notes", "The mean is gone.", "No rubric"):
        assert shown in marker.page
    marker.save(score=2.5, remark="Nearly.")
    marker.ask("show", question="style")
    assert "One point for good names." in marker.page
    assert "print" in marker.work
    marker.ask("item", question="style", text='Good "names".', points=1)
    assert 'Good "names".' in marker.page

    # An answer that changes under its mark comes back, and a stale page cannot mark it.
    marker.ask("step", by=1, grade=None)
    course.submit("sample-a", PLAIN, json.loads(json.dumps(work).replace("Since", "Because")))
    course.run("nbgrader", "autograde", PLAIN)
    with pytest.raises(Conflict, match="has changed"):
        marker.save(score=3)
    marker.ask("show", grade=None)
    assert "Because" in marker.work
    assert "changed after it was marked" in marker.work
    assert ">Nearly.</textarea>" in marker.page
    marker.save(score=3)
    mark = course.status(PLAIN)["sample-a"]["marks"]["why"]
    assert (mark["score"], mark["needs_review"]) == (3, False)
