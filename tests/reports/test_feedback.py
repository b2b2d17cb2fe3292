"""`nbgrader generate_feedback`, after real grading."""

import re
import shutil
from itertools import zip_longest
from typing import get_args

import pytest
from bs4 import BeautifulSoup
from harness import (
    ASSIGNMENT,
    PRACTICE,
    CourseFolder,
    cell_named,
    code,
    find_task,
    markdown,
    right_answers,
    solutions,
)
from inert import assert_inert

from pcacourse.demo.run import LESSONS
from pcacourse.reports import feedback_words as words
from pcacourse.tasks.bank import filled_in
from pcalab.verdict import State

pytestmark = pytest.mark.slow

FOREIGN_LETTERS = {ASSIGNMENT: "[іїєґІЇЄҐ]", PRACTICE: "[ыэъёЫЭЪЁ]"}
SCRIPTED = '<script>document.title = "ran"</script><img src="x" onerror="document.title = 1">'


def page(course, student, assignment=ASSIGNMENT):
    path = course.root / "feedback" / student / assignment / f"{LESSONS[assignment]}.html"
    return BeautifulSoup(path.read_bytes(), "html.parser")


def row(soup, cell):
    return soup.select_one(f'#tasks [data-cell="{cell}"]')


def mistaken_rounds(lesson):
    """Every mistaken solution of the bank, in lists that hold at most one for each cell."""
    by_cell = {}
    for solution in solutions(lesson):
        if solution.mistake:
            by_cell.setdefault(solution.cell, []).append(solution)
    return [list(filter(None, each)) for each in zip_longest(*by_cell.values())]


def solved(course, assignment, chosen=()):
    answers = right_answers(LESSONS[assignment]) | {s.cell: s.source for s in chosen}
    return filled_in(course.released(assignment), answers)


def assert_names(soup, solution, language):
    shown = row(soup, solution.loses[0])
    assert shown.select_one(".points").text.startswith("0 "), solution.name
    task = find_task(solution.loses[0])
    known = [*task.mistakes, *getattr(task, "method", task).mistakes]
    if mistake := next((m for m in known if m.name == solution.mistake), None):
        assert mistake.message[language].replace("`", "") in shown.text, solution.name
    # The bank may also give a verdict's state, such as wrong_shape, which is no named mistake.
    named = None if solution.mistake in get_args(State) else solution.mistake
    assert shown.get("data-mistake") == named, solution.name
    assert len(shown.select("p")) > 1, "there is advice"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("feedback") / "course")
    settings_file = course.root / "course.toml"
    settings_file.write_text(re.sub(r"# (deadline|late) ", r"\1 ", settings_file.read_text()))

    folder = course.submit("late", ASSIGNMENT, solved(course, ASSIGNMENT), name="copy (1).ipynb")
    course.submit("late", ASSIGNMENT, course.released(ASSIGNMENT))
    (folder / "timestamp.txt").write_text("2027-02-06 10:00:00.000000 UTC")
    (folder / "submission_secret.txt").write_text("f00d")
    for assignment, lesson in LESSONS.items():
        mistaken = solved(course, assignment, mistaken_rounds(lesson)[0])
        course.submit("mistaken", assignment, mistaken)
    course.submit("untouched", ASSIGNMENT, course.released(ASSIGNMENT))
    blank = course.released(ASSIGNMENT)
    blank["cells"] += [
        markdown(f"{SCRIPTED} $a<b$"),
        code(f"from IPython.display import HTML\nprint({SCRIPTED!r})\nHTML({SCRIPTED!r})"),
    ]
    course.submit("blank", ASSIGNMENT, blank)
    folder = course.submit("held", ASSIGNMENT, b'{"cells": [')
    (folder / "submission_secret.txt").symlink_to(settings_file)

    course.run("nbgrader", "autograde", "pca_*")
    course.submit("ungraded", ASSIGNMENT, blank)
    course.mark("mistaken", ASSIGNMENT, "question1", 1.5, f"Почти: $d<2$. {SCRIPTED}")
    course.run("nbgrader", "generate_feedback", "pca_*")
    return course


@pytest.mark.parametrize(("assignment", "language"), [(ASSIGNMENT, "ru"), (PRACTICE, "uk")])
def test_the_page_names_mistakes_in_one_language(graded, assignment, language):
    soup = page(graded, "mistaken", assignment)
    for solution in mistaken_rounds(LESSONS[assignment])[0]:
        assert_names(soup, solution, language)
    assert soup.html["lang"] == language
    assert not re.search(FOREIGN_LETTERS[assignment], soup.text)
    ids = {row["data-cell"] for row in soup.select("#tasks li")}
    assert not ids & {link.text for link in soup.select("#tasks a")}, "titles, not ids"
    lesson = soup.select("#work .content:not(.output)")
    assert any(part.select("math") for part in lesson)
    assert not [part.text for part in lesson if re.search(r"\$|\\[a-z]{3}", part.text)]


def test_marks_comments_and_what_awaits_review(graded):
    soup = page(graded, "mistaken")
    assert row(soup, "question1").select_one(".points").text == "1,5 из 2"
    assert soup.select_one("#cell-question1 .comment .content").text == f"Почти: d<2. {SCRIPTED}"
    assert soup.select("#cell-question1 .comment math")
    assert row(soup, "question2").select_one(".points").text == words.AWAITING.ru
    assert words.STILL_OPEN.format(points=2).ru in soup.header.text
    assert all(soup.select_one(link["href"]) for link in soup.select("#tasks a"))
    assert words.BLANK.ru not in soup.select_one("#tasks").text


def test_a_zero_for_a_blank_written_answer_has_its_reason(graded):
    shown = row(page(graded, "untouched"), "question1")
    assert shown.select_one(".points").text == "0 из 2"
    assert words.BLANK.ru in shown.text


def test_repairs_and_the_late_penalty(graded):
    soup = page(graded, "late")
    assert [section["id"] for section in soup.select("section")] == ["tasks", "notes", "work"]
    assert soup.select_one("#score b").text == "14,4 из 20"
    assert "copy (1).ipynb" in soup.select_one("#notes").text
    assert "06.02.2027 12:00" in soup.header.text, "in the deadline's time zone"
    assert words.PENALTY.format(raw=16, penalty="1,6").ru in soup.header.text
    assert words.STILL_OPEN.format(points="3,6").ru in soup.header.text
    assert not page(graded, "blank").select("#notes"), "the missing timestamp is for staff only"


def test_held_work_has_a_reason_and_no_score(graded):
    soup = page(graded, "held")
    assert "assignment.ipynb" in soup.select_one("#held").text
    assert not soup.select("#score, #tasks, #work")


def test_only_pages_and_receipts_are_written(graded):
    feedback = graded.root / "feedback"
    files = {p.relative_to(feedback).as_posix() for p in feedback.rglob("*") if p.is_file()}
    assert files == {
        *(
            f"{s}/{ASSIGNMENT}/assignment.html"
            for s in ("late", "mistaken", "blank", "untouched", "held")
        ),
        f"mistaken/{PRACTICE}/practice.html",
        f"late/{ASSIGNMENT}/timestamp.txt",
        f"late/{ASSIGNMENT}/submission_secret.txt",
    }


def test_no_solution_hidden_test_or_key_is_shown(graded):
    text = page(graded, "blank").text
    released = "\n".join(cell["source"] for cell in graded.released(ASSIGNMENT)["cells"])
    source = "\n".join(cell["source"] for cell in graded.source(ASSIGNMENT)["cells"])
    secret = [line.strip() for line in source.splitlines() if line.strip() not in released]
    assert any("judge(" in line for line in secret)
    assert [line for line in secret if line in text] == []
    key = (graded.root / "autograded" / "late" / ASSIGNMENT / "pca_answer4.txt").read_text()
    numbers = r"\D+".join(key.split())
    assert re.search(numbers, page(graded, "late").text), "a student's own output has it"
    assert not re.search(numbers, text)
    assert not re.search(numbers, page(graded, "mistaken").text)


@pytest.mark.parametrize("student", ["blank", "mistaken"])
def test_the_page_runs_and_loads_nothing(graded, student):
    soup = page(graded, student)
    assert_inert(soup)
    assert "default-src 'none'" in soup.select_one("meta[http-equiv]")["content"]
    assert "onerror" in soup.text


@pytest.fixture
def copy(graded, tmp_path):
    return CourseFolder(shutil.copytree(graded.root, tmp_path / "course", symlinks=True))


def test_a_new_mark_reaches_the_selected_page_without_force(copy):
    for student in ("late", "mistaken"):
        copy.mark(student, ASSIGNMENT, "question2", 2)
    copy.run("nbgrader", "generate_feedback", ASSIGNMENT, "--student", "late")
    assert page(copy, "late").select_one("#score b").text == "16,2 из 20"
    assert words.AWAITING.ru in row(page(copy, "mistaken"), "question2").text


def test_the_exchange_releases_the_page(copy, tmp_path):
    exchange = tmp_path / "exchange"
    exchange.mkdir()
    options = "--student", "late", f"--Exchange.root={exchange}"
    copy.run("nbgrader", "release_feedback", ASSIGNMENT, *options)
    [released] = exchange.glob("*/feedback/*.html")
    assert BeautifulSoup(released.read_bytes(), "html.parser") == page(copy, "late")


def test_a_page_does_not_outlive_its_grade(copy):
    with copy.gradebook() as gradebook:
        gradebook.remove_submission(ASSIGNMENT, "late")
    done = copy.run("nbgrader", "generate_feedback", ASSIGNMENT, "--student", "late", check=False)
    assert done.returncode == 1
    assert f"Run `nbgrader autograde {ASSIGNMENT}` first" in done.stderr
    assert "Traceback" not in done.stderr
    assert not list((copy.root / "feedback" / "late").rglob("*.*"))


@pytest.mark.parametrize(("assignment", "language"), [(ASSIGNMENT, "ru"), (PRACTICE, "uk")])
def test_every_mistake_in_the_bank_is_named(course, assignment, language):
    rounds = mistaken_rounds(LESSONS[assignment])
    for number, chosen in enumerate(rounds):
        course.submit(f"sample-{number}", assignment, solved(course, assignment, chosen))
    course.run("nbgrader", "autograde", assignment)
    course.run("nbgrader", "generate_feedback", assignment)
    for number, chosen in enumerate(rounds):
        soup = page(course, f"sample-{number}", assignment)
        assert not re.search(FOREIGN_LETTERS[assignment], soup.text)
        for solution in chosen:
            assert_names(soup, solution, language)


def test_an_english_assignment_with_plain_asserts(course):
    notebook = course.source(ASSIGNMENT)
    answer, test = (cell_named(notebook, name) for name in ("task1", "task1_method"))
    answer["source"] = "### BEGIN SOLUTION\ntotal = 4242\n### END SOLUTION"
    test["source"] = (
        "### BEGIN HIDDEN TESTS\nassert total == 4242, 'not 4242'\n### END HIDDEN TESTS"
    )
    (course.root / "source" / "sums").mkdir()
    (course.root / "source" / "sums" / "assignment.ipynb").touch()
    course.save_source("sums", notebook | {"cells": [answer, test]})
    course.run("nbgrader", "generate_assignment", "sums")
    course.submit("wrong", "sums", filled_in(course.released("sums"), {"task1": "total = 1"}))
    course.run("nbgrader", "autograde", "sums")
    course.run("nbgrader", "generate_feedback", "sums")
    html = (course.root / "feedback/wrong/sums/assignment.html").read_text(encoding="utf-8")
    assert "Score: 0 of 2" in BeautifulSoup(html, "html.parser").text
    assert not re.search("4242|[а-я]", html)
