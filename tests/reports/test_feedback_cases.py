"""What the feedback says in awkward cases, on a small class that is really graded."""

import base64
import sys

import plain
import pytest
from babel.messages.pofile import read_po, write_po
from bs4 import BeautifulSoup
from harness import REPOSITORY, cell_named, code
from warmup import A_DAY_LATE, NAME, PNG, Warmup

from pcacourse.course.master import load_masters
from pcacourse.reports import feedback_words as words

pytestmark = pytest.mark.slow

WIDE = (
    f"import pandas as pd\nnames = [f'column_{{n}}' for n in range(18)]  # {'long ' * 60}\n"
    "print(*range(300), sep='\\n')\nprint('x' * 400)\n"
    "pd.DataFrame([[1.234567] * 18], columns=names)"
)


def translate(course):
    course.run("pca-course", "translate", NAME, "uk")
    [path] = course.assignment().source.glob("*.po")
    with path.open("rb") as file:
        catalogue = read_po(file)
    for entry in filter(lambda entry: entry.id, catalogue):
        entry.string = entry.id.replace("Warm-up", "Розминка").replace("Sum", "Сума")
    with path.open("wb") as file:
        write_po(file, catalogue)
    return load_masters(course.assignment().in_language("uk"))[0].released


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Warmup.create(tmp_path_factory.mktemp("cases"))
    course.edit("course.toml", "data =", 'title = "Warm-up"\ndata =')
    course.hand_in("ukrainian", plain.solved(translate(course)), time=A_DAY_LATE)
    for student in ("again", "damaged-later", "repaired-by-staff"):
        course.hand_in(student)
    course.hand_in("late", time=A_DAY_LATE)
    course.hand_in("free-text", time="yesterday")
    course.hand_in("damaged", b"{")
    deleted = course.solved()
    deleted["cells"].remove(cell_named(deleted, "double"))
    course.hand_in("deleted", deleted)
    crash = "def double(x):\n    import json\n    return json.loads('{')"
    rich = course.solved(why="`a<b`, `x[0](1)` ![plot](<мій графік.png>)", double=crash)
    rich["cells"].append(code(WIDE))
    (course.hand_in("rich", rich) / "мій графік.png").write_bytes(base64.b64decode(PNG))
    course.run("nbgrader", "autograde", NAME)
    course.hand_in("damaged-later", b"{")
    course.hand_in("repaired-by-staff", time="yesterday")
    course.run("nbgrader", "autograde", NAME)
    course.hand_in("again", course.solved(why="Another answer."))
    with course.gradebook() as gradebook:
        gradebook.find_comment("double", "warmup", NAME, "rich").manual_comment = "X**2 + Y**2"
        gradebook.db.commit()
    course.log = course.run("nbgrader", "generate_feedback", NAME).stderr
    return course


def path_of(course, student):
    return course.assignment().feedback(student) / "warmup.html"


def feedback(course, student):
    return BeautifulSoup(path_of(course, student).read_bytes(), "html.parser")


def test_newer_work_is_told_by_the_page_and_the_command(course):
    assert words.NEWER_WORK.en in feedback(course, "again").header.text
    assert words.NEWER_WORK.en not in feedback(course, "late").text
    assert "Newer work is not graded yet, and the pages say so (1): again" in course.log


def test_lateness_stands_beside_the_score_and_lowers_the_open_points(course):
    header = feedback(course, "late").header.text
    assert words.PENALTY.format(raw=5, penalty=1).en in header
    assert words.STILL_OPEN.format(points=2.4).en in header


@pytest.mark.parametrize(
    ("student", "place", "advice"),
    [
        ("damaged", "#held", words.STUDENT_ACTS),
        ("free-text", "#held", words.STAFF_ACTS),
        ("damaged-later", "header", words.STUDENT_ACTS),
        ("repaired-by-staff", "header", words.STAFF_ACTS),
    ],
)
def test_a_hold_says_who_must_act(course, student, place, advice):
    shown = feedback(course, student).select_one(place).text
    assert [a for a in (words.STUDENT_ACTS, words.STAFF_ACTS) if a.en in shown] == [advice]
    assert ("earlier hand-in" in shown) == (place == "header")


def test_the_page_is_in_the_language_that_was_handed_in(course):
    page = feedback(course, "ukrainian")
    assert (page.html["lang"], page.h1.text) == ("uk", "Розминка")
    assert words.STILL_OPEN.format(points="2,4").uk in page.header.text
    assert page.select_one("[data-cell=test_total] a").text == "Сума"
    assert "Розминка" in page.select_one("details.lesson").text
    assert feedback(course, "late").h1.text == "Warm-up"


def test_a_deleted_answer_is_called_missing(course):
    page = feedback(course, "deleted")
    assert "missing" in page.select_one("[data-cell=test_double]").text
    assert "rename" not in page.text
    assert "Double" in page.select_one("#notes").text, "by its title"


def test_a_comment_on_code_is_in_the_tasks_row(course):
    [comment] = feedback(course, "rich").select("#tasks .comment")
    assert comment.parent["data-cell"] == "test_double"
    assert "X**2 + Y**2" in comment.text


def test_an_answer_keeps_its_code_and_its_picture(course):
    answer = feedback(course, "rich").select_one("#cell-why")
    assert [span.text for span in answer.select("code")] == ["a<b", "x[0](1)"]
    assert [picture["src"] for picture in answer.select("img")] == [f"data:image/png;base64,{PNG}"]


def test_a_traceback_shows_no_path_of_the_instructor(course):
    shown = feedback(course, "rich").select_one("#work").text
    assert "JSONDecodeError" in shown
    for path in (sys.prefix, sys.base_prefix + "/lib", REPOSITORY, course.root.parent):
        assert str(path) not in shown


CUT = """selector => [...document.querySelectorAll(selector)]
    .filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 8)
    .map(e => e.outerHTML.slice(0, 80))"""


@pytest.mark.browser
def test_the_page_is_whole_on_a_phone_and_on_paper(course, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(path_of(course, "rich").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate(CUT, "pre") == []
    page.set_viewport_size({"width": 700, "height": 1000})  # A4, less its margins
    page.emulate_media(media="print")
    assert page.evaluate(CUT, "pre, .content") == []
    assert page.locator("details .cell").first.evaluate("cell => cell.checkVisibility()")
    assert len([url for url in requests if not url.startswith("data:")]) == 1
