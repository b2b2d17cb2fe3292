"""Two markers at the marking page, in a real browser and by keyboard."""

import csv
import random
import re
import secrets
import sys
from urllib.parse import urlsplit

import pytest
from browser import jupyterlab
from harness import ASSIGNMENT, code, markdown
from marking_class import answering, assignment_of, beside, enter, stored
from playwright.sync_api import expect

from benchmarks.marking import marking_server, written_answer
from pcacourse.marking.rubric import read_rubrics

pytestmark = pytest.mark.browser

PAGE = f"formgrader/mark/{ASSIGNMENT}"
# The keys for an answer and the score that they give, by the answer's number modulo 5.
JUDGEMENTS = (("1", 2), ("2", 1.5), ("1", 2), ("34", 0.5), ("5", 0))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.locator("main[aria-busy=false]").wait_for(state="attached")


def open_page(page, address):
    page.goto(address)
    page.locator("#mark").wait_for()


def number_shown(page):
    return int(re.search(r"№(\d+)", page.locator("#answer").inner_text())[1])


def test_two_markers_mark_100_answers_through_a_restart(course, page, tmp_path):
    rng, token = random.Random(0), secrets.token_hex()
    texts = [f"{written_answer(rng)} №{number}" for number in range(90)]
    texts += texts[:10]
    students = [f"sample-{number:03}" for number in range(100)]
    enter(course, {s: answering(course, text) for s, text in zip(students, texts, strict=True)})
    pages, keys = [page, page.context.browser.new_context().new_page()], []

    def mark(marker):
        keys.append([*JUDGEMENTS[number_shown(marker) % 5][0], "Enter"])
        press(marker, *keys[-1])
        assert marker.locator("#alert").is_hidden()

    with marking_server(course.root, tmp_path / "home", token) as origin:
        for marker in pages:
            open_page(marker, f"{origin}/{PAGE}?token={token}")
        for _ in range(20):
            for marker in pages:
                mark(marker)

    # A save fails while the server is down, and what was typed outlives even a reload.
    remarked, remark = number_shown(page), "Хорошо, но где $k$?"
    press(page, *JUDGEMENTS[remarked % 5][0], "c")
    page.keyboard.insert_text(remark)
    press(page, "Enter")
    expect(page.locator("#alert")).to_contain_text("Not saved")

    with marking_server(course.root, tmp_path / "home", token, urlsplit(origin).port):
        open_page(page, page.url)
        expect(page.locator("#remark")).to_have_value(remark)
        press(page, "Enter")
        while waiting := [marker for marker in pages if marker.locator("#mark").count()]:
            for marker in waiting:
                mark(marker)
        in_formgrader = {}
        api = f"{origin}/formgrader/api"
        for row in page.request.get(f"{api}/submitted_notebooks/{ASSIGNMENT}/assignment").json():
            grades = page.request.get(f"{api}/grades?submission_id={row['id']}").json()
            [in_formgrader[row["student"]]] = (
                grade["manual_score"] for grade in grades if grade["name"] == "question1"
            )

    assert len(keys) == 89  # 100, less 10 identical ones and the one with a comment
    assert max(map(len, keys)) == 3
    print(f"{sum(map(len, keys))} keys for {len(keys)} answers")
    expected = {student: JUDGEMENTS[n % 5][1] for n, student in enumerate(students)}
    assert in_formgrader == expected
    course.run("nbgrader", "export", "--to", "grades.csv")
    with (course.root / "grades.csv").open(encoding="utf-8-sig") as table:
        rows = [row for row in csv.DictReader(table) if row["assignment"] == ASSIGNMENT]
    assert {row["student_id"]: float(row["score"]) - 16 for row in rows} == expected
    course.run("nbgrader", "generate_feedback", ASSIGNMENT)
    items = read_rubrics(assignment_of(course))["question1"].items
    for number, student in enumerate(students):
        path = course.root / "feedback" / student / ASSIGNMENT / "assignment.html"
        feedback, (digits, score) = path.read_text(encoding="utf-8"), JUDGEMENTS[number % 5]
        row = feedback.partition('data-cell="question1"')[2].partition("</li>")[0]
        assert f"{score:g} из 2".replace(".", ",") in row
        assert all(items[int(digit) - 1].sentence("ru") in feedback for digit in digits)
        assert ("Хорошо, но где" in feedback) == (number % 90 == remarked)


def test_the_page_in_jupyterlab(course, page, tmp_path):
    scripted = (
        '<script>top.ran = true</script><img src="/none" onerror="top.ran = true">'
        '<button data-key="Enter">a</button><p id="score">b</p> [c](javascript:top.ran=true)'
    )
    shows = {"output_type": "display_data", "metadata": {}, "data": {"text/html": scripted}}
    shows["data"]["text/plain"] = "<HTML>"
    hostile = answering(course, f"№0 {scripted}")
    beside(hostile, "question1", markdown(scripted), code(scripted) | {"outputs": [shows]})
    enter(
        course, {"sample-0": hostile} | {f"sample-{n}": answering(course, f"№{n}") for n in (1, 2)}
    )

    with jupyterlab(sys.executable, course.root, tmp_path / "home") as url:
        address, show = url(PAGE).partition("?")[0], {"action": "show", "marker": "x"}
        assert page.request.post(address, data=show).status == 403
        assert page.request.post(f"{address}?token=wrong", data=show).status == 403
        assert "/login" in page.request.get(address).url
        page.goto(url("formgrader/mark/"))  # logs in
        expect(page.get_by_role("link", name=ASSIGNMENT)).to_be_visible()
        page.goto(url(f"formgrader/gradebook/{ASSIGNMENT}"))
        assert page.request.post(address, data=show).status == 403  # logged in, but no XSRF header
        page.locator(f"a[href*='{PAGE}']").first.click()
        page.locator("#mark").wait_for()
        requests = []
        page.on("request", lambda request: requests.append(request.url))

        def go_to(number):
            while number_shown(page) != number:
                press(page, "ArrowRight")

        go_to(0)
        assert not page.locator(
            "#work :is(script, button, [onerror], [href^=java], #score)"
        ).count()
        assert "sample-" not in page.content()
        press(page, "n")
        expect(page.locator("#names")).to_contain_text("sample-0")

        # A comment, used again; a typed score; undo.
        press(page, "4", "c")
        page.keyboard.insert_text(f"</textarea>{scripted}")
        press(page, "Enter")
        go_to(1)
        press(page, "1", "4", "c", "ArrowDown", "Enter")
        assert stored(course, "sample-1") == stored(course, "sample-0")
        press(page, "s", "0", ",", "7", "5", "Enter")
        assert stored(course, "sample-2") == (0.75, None)
        press(page, "z")
        assert stored(course, "sample-2") == (None, None)

        page.locator("input[data-item=labels]").fill("-1,5")
        press(page, "Enter")
        expect(page.locator("#said")).to_have_text("Rescored by the rubric: 2.")
        assert stored(course, "sample-1")[0] == 0.5

        # Someone marks it in the formgrader meanwhile. Replacing that takes a second look.
        course.mark("sample-2", ASSIGNMENT, "question1", 2)
        press(page, "Enter", "Enter")
        expect(page.locator("#alert")).to_contain_text("Someone else has marked this answer: 2.")
        assert stored(course, "sample-2")[0] == 2
        page.locator("#compare").click()
        expect(page.locator("#saved")).to_contain_text("The gradebook has 2.")
        press(page, "Enter")
        assert stored(course, "sample-2")[0] == 0.75
        expect(page.locator("#done")).to_contain_text("Every answer to question1 is marked")
        press(page, "ArrowLeft")
        go_to(2)
        page.locator("button[data-item=labels]").click()
        expect(page.locator("#standing")).to_have_text("marked 0.5")
        press(page, "x", "Enter")
        expect(page.locator("#queue")).to_have_attribute("data-question", "question2")
        assert page.evaluate("window.ran") is None
        assert {url for url in requests if not url.startswith("data:")} == {address}
