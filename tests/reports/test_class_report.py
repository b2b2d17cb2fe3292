"""The class report, from given results."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from bs4 import BeautifulSoup
from warmup import NAME, Warmup

from pcacourse.gradebook.results import Mark, Result, Status
from pcacourse.reports.class_report import render_report, tally_mistakes, tally_tasks
from pcacourse.submissions.notes import Note, for_staff
from pcalab.text import Text
from pcalab.verdict import RIGHT, Verdict

DEADLINE = datetime(2027, 2, 5, 21, 59, tzinfo=UTC)
SCRIPT = "<script>alert(1)</script>"


def text(words):
    return Text(words, words, words)


def mistake(name, message="Wrong."):
    return Verdict("mistake", text(message), name)


def mark(cell, score, verdict=None):
    return Mark("warmup", cell, text(cell), 1, score, verdict is None, score is None, verdict)


def result(number, *marks, status=Status.GRADED, last_name=None, **fields):
    score = sum(mark.score or 0 for mark in marks) if marks else None
    person = f"sample-{number:04}", None, last_name, None
    return Result(NAME, *person, status, 3, marks=list(marks), raw_score=score, **fields)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    assignment = Warmup.create(tmp_path_factory.mktemp("report")).assignment()
    return lambda *given: BeautifulSoup(render_report(assignment, *given), "html.parser")


def test_counts_and_who_needs_attention(report):
    common, rare, cut = mistake("transposed"), mistake("uncentred"), Note("cut", text(SCRIPT))
    late = {"deadline": DEADLINE, "timestamp": DEADLINE + timedelta(hours=25), "penalty": 0.6}
    results = [
        result(1, mark("a", 0, rare), mark("b", 0, Verdict("wrong", text(""))), mark("c", None)),
        result(2, mark("a", 0, common), mark("b", 0, common), mark("c", 1)),
        result(3, mark("a", 1, RIGHT), mark("b", 0, common), mark("c", 0.5)),
        # A person has overruled the grader here.
        result(4, mark("a", 1, rare), mark("b", 1, RIGHT), mark("c", 1), **late),
        result(5, status=Status.HELD, last_name=SCRIPT, notes=[cut], held=cut),
        result(6, status=Status.MISSING),
    ]
    assert [(m.task, m.name, len(m.students), m.points) for m in tally_mistakes(results)] == [
        ("b", "transposed", 2, 2),
        ("a", "transposed", 1, 1),
        ("a", "uncentred", 1, 1),
    ]
    assert [task.pass_rate for task in tally_tasks(results)] == [2 / 4, 1 / 4, None]

    page = report(results, {"sample-0002": [for_staff("copying", SCRIPT)]})
    assert [b.text for b in page.select(".headlines b")] == ["Transposed", "Uncentred"]
    assert "2 of 4 (50%)" in page.select_one(".headlines").text
    assert "By 1 d 1 h: 3 − 0.6 = 2.4" in page.text
    assert "before late penalties" in page.select_one(".figures").text
    named = {d["id"]: re.findall(r"sample-000(\d)", d.text) for d in page.select("details[id]")}
    assert named == {
        "held": ["5"], "copying": ["2"], "awaiting": ["1"], "late": ["4"], "missing": ["6"],
    }  # fmt: skip
    assert not page.select("script")
    assert not re.search(r'(src|href)="(?!data:|#)', str(page))


@pytest.mark.parametrize("marked", [0, 20])
def test_an_answer_has_no_pass_rate_until_all_are_marked(report, marked):
    scores = [0, 0] + [1] * marked + [None] * (34 - marked)
    page = report(
        [result(n, mark("a", n % 2, RIGHT), mark("why", s)) for n, s in enumerate(scores)]
    )
    assert page.select_one("#hardest").text.split(":")[1].strip() == "a, 18 of 36 (50%)."
    assert page.select("#tasks .rate")[1].text == f"{34 - marked} of 36 to mark"


def test_one_students_numbers_are_not_given_as_everyones(report):
    page = report([result(n, mark("a", 0, mistake("scaled", f"Off by {n}."))) for n in (2, 3, 4)])
    [headline] = page.select(".headlines div")
    assert "3 of 3" in headline.text
    assert "That of sample-0002:Off by 2." in headline.text


def test_an_empty_class_is_told_what_to_run(report):
    assert f"nbgrader autograde {NAME}" in report([]).text


@pytest.mark.browser
def test_the_report_is_whole_on_a_phone_and_on_paper(report, page):
    cell = "a_long_name_of_a_cell_" * 3
    results = [result(n, mark(cell, 0, mistake(cell, f"`{cell}`"))) for n in range(30)]
    page.set_viewport_size({"width": 320, "height": 700})
    page.set_content(str(report(results)))
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    last = page.locator("#mistakes .person").last
    assert not last.evaluate("name => name.checkVisibility()")
    page.emulate_media(media="print")
    assert last.evaluate("name => name.checkVisibility()")
