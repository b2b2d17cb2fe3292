"""An instructor in the formgrader, in a real browser. One server and one class serve all tests.

Each test changes only students of its own.
"""

import csv
import json
import sys
from urllib.parse import quote

import pytest
from browser import jupyterlab, new_page
from harness import cell_named, code, markdown
from nbgrader.utils import notebook_hash
from playwright.sync_api import expect
from warmup import A_DAY_LATE, DEADLINE, NAME, PNG, Warmup

pytestmark = pytest.mark.browser

SCRIPTED = '<script>top.ran = true</script><img src="none" onerror="top.ran = true">'
IN_URL = quote(NAME)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Warmup.create(tmp_path_factory.mktemp("formgrader"))
    exchange = course.root.parent / "exchange"
    exchange.mkdir()
    course.edit("nbgrader_config.py", "# c.Autograde.cell", f"c.Exchange.root = {str(exchange)!r}#")
    for student in ("imported", "damaged-later", "handed-in-again", "misfiled-later"):
        course.hand_in(student)
    course.hand_in("collected", secret="f00d")
    course.hand_in("late", time=A_DAY_LATE)
    course.hand_in("free-text", time="yesterday evening")
    course.hand_in("damaged", b'{"cells": [')
    course.hand_in("hidden", course.solved(total="def total(xs):\n    return 3"))
    course.submit("misfiled", "elsewhere", course.solved())
    rich = course.solved(why="`a<b`, $a<b$ ![plot](attachment:мій%20графік.png)")
    cell_named(rich, "why")["attachments"] = {"мій графік.png": {"image/png": PNG}}
    rich["cells"] += [
        markdown(f"{SCRIPTED} [a](javascript:top.f) [b][c]\n\n[c]: javascript:top.f"),
        code(
            "from IPython.display import HTML, Javascript, Markdown\n"
            f"display(HTML({SCRIPTED!r}), Markdown({SCRIPTED!r}), Javascript('top.ran = true'))"
        ),
    ]
    # Stock nbgrader would not find a notebook of this name.
    course.submit("rich", NAME, rich, name="warmup (1).ipynb")
    course.add("other")
    course.run("nbgrader", "autograde", NAME)
    return course


@pytest.fixture(scope="module")
def formgrader(course):
    with (
        jupyterlab(sys.executable, course.root, course.root.parent / "home") as url,
        new_page() as page,
    ):
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(url("api/me"))  # logs in
        yield Formgrader(page, url)


@pytest.fixture(autouse=True)
def screenshot(formgrader, tmp_path):
    yield
    formgrader.page.screenshot(path=tmp_path / "last.png", animations="disabled")


class Formgrader:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, path):
        self.page.goto(self.url(f"formgrader/{path}"))
        return self.page

    def row(self, path, text):
        cell = self.open(path).get_by_text(text, exact=True)
        return self.page.locator("#main-table tr").filter(has=cell)

    def student(self, student):
        return self.row(f"manage_submissions/{IN_URL}", student)

    def assignment(self, name=NAME):
        return self.row("manage_assignments", name)

    def press(self, row, button, title):
        row.locator(f"td.{button} a").click()
        expect(self.page.locator(".modal-title")).to_have_text(title)
        expect(self.page.locator(".modal-body")).not_to_contain_text("Traceback")
        return self.page.locator(".modal-body")

    def open_work(self, student):
        self.student(student).locator(".student-name a").click()
        self.page.locator("td.name a").click()
        self.page.locator("#standing").wait_for()
        return self.page

    def type(self, field, value):
        with self.page.expect_response(lambda r: r.request.method == "PUT" and r.ok):
            self.page.locator(f"#{field}").fill(value)
            self.page.locator(f"#{field}").blur()


def test_late_work_has_one_score_everywhere(course, formgrader):
    page = formgrader.open_work("late")
    formgrader.type("why", "3")
    expect(page.locator("#standing")).to_contain_text("Score: 6.4 / 8")
    for path, text in (
        (f"manage_submissions/{IN_URL}", "late"),
        (f"gradebook/{IN_URL}/warmup", "late"),
        ("manage_students/late", NAME),
        (f"manage_students/late/{IN_URL}", "warmup"),
    ):
        row = formgrader.row(path, text)
        expect(row.locator(".score")).to_contain_text("6.4 / 8")
        expect(row.locator(".remarks .label")).to_have_text("late")
    expect(formgrader.row("manage_students", "late").locator(".score")).to_contain_text("6.4 /")
    rows = course.status(NAME)
    assert rows["late"]["score"] == 6.4
    scores = [row["score"] for row in rows.values() if row["score"] is not None]
    average = f"{round(sum(scores) / len(scores), 2):g} / 8"
    expect(formgrader.row("gradebook", NAME).locator(".score")).to_have_text(average)
    page.get_by_text(NAME).click()
    expect(page.locator("#main-table td").nth(1)).to_have_text(average)


def test_the_due_date_is_moved_only_in_course_toml(course, formgrader):
    formgrader.assignment().locator("td.edit a").click()
    page = formgrader.page
    page.locator(".modal-duedate").fill("2027-03-01T12:00")
    page.locator("button.save").click()
    expect(page.locator("#error-modal")).to_contain_text(str(course.root / "course.toml"))
    expect(formgrader.assignment().locator(".duedate")).to_have_text("2027-02-05 21:59:00 UTC")

    course.edit("course.toml", DEADLINE, "2027-03-01T12:00:00Z")
    try:
        expect(formgrader.assignment().locator(".duedate")).to_have_text("2027-03-01 12:00:00 UTC")
        expect(formgrader.student("late").locator(".score")).to_contain_text("/ 8")
        expect(page.locator(".remarks .label", has_text="late")).to_have_count(0)
    finally:
        course.edit("course.toml", "2027-03-01T12:00:00Z", DEADLINE)


@pytest.mark.parametrize(
    ("student", "reason"),
    [("damaged", "cut short"), ("misfiled", "elsewhere"), ("free-text", "yesterday evening")],
)
def test_held_work_stays_held_with_its_reason(formgrader, student, reason):
    row = formgrader.student(student)
    expect(formgrader.press(row, "autograde", "Error")).to_contain_text(reason)
    row = formgrader.student(student)
    expect(row.locator(".status .label")).to_have_text("held")
    expect(row.locator(".status")).to_contain_text(reason)
    expect(row.locator(".score")).to_have_text("–")


def test_a_second_hand_in_that_is_new_and_then_held(course, formgrader):
    course.hand_in("damaged-later", b"{")
    row = formgrader.student("damaged-later")
    expect(row.locator(".status .label")).to_have_text("out of date")
    formgrader.press(row, "autograde", "Error")
    row = formgrader.student("damaged-later")
    expect(row.locator(".status .label")).to_have_text("held")
    expect(row.locator(".status")).to_contain_text("earlier hand-in")
    expect(row.locator(".score")).to_have_text("5 / 8")


def test_a_second_hand_in_that_is_misfiled(course, formgrader):
    (course.root / "submitted/misfiled-later/warmup.ipynb").write_text(json.dumps(course.solved()))
    expect(formgrader.student("misfiled-later").locator(".status")).to_contain_text("held")


def test_work_held_for_its_time_is_marked_by_hand(course, formgrader):
    slow = course.solved()
    slow["cells"] += [code(f"import time\ntime.sleep(0.8)  # {n}") for n in range(40)]
    course.hand_in("slow", slow)
    course.run("nbgrader", "autograde", NAME, "--student=slow", "--Autograde.cell_seconds=1")
    expect(formgrader.student("slow").locator(".status .label")).to_have_text("held")
    page = formgrader.open_work("slow")
    for cell in ("test_total", "test_double", "test_centre", "why"):
        expect(page.locator("#standing")).to_contain_text("No score")
        formgrader.type(cell, "1")
    expect(page.locator("#standing")).to_contain_text("Score: 4 / 8")
    expect(formgrader.student("slow").locator(".status .label")).to_have_text("graded")


def test_the_autograde_button(course, formgrader):
    course.hand_in("handed-in-again", course.solved(double="def double(x):\n    return x"))
    formgrader.press(formgrader.student("handed-in-again"), "autograde", "Success")
    expect(formgrader.student("handed-in-again").locator(".score")).to_have_text("4 / 8")


def test_release_feedback_gives_the_current_page_and_names_who_is_skipped(course, formgrader):
    name = notebook_hash(secret="f00d", notebook_id="warmup")
    released = course.root.parent / "exchange" / "pca" / "feedback" / f"{name}.html"
    formgrader.press(formgrader.assignment(), "generate-feedback", "Success")
    formgrader.open_work("collected")
    formgrader.type("why", "2")
    formgrader.type("why-comment", "Say why.")
    log = formgrader.press(formgrader.assignment(), "release-feedback", "Success")
    expect(log).to_contain_text("imported")
    assert list(released.parent.iterdir()) == [released]
    assert "7 of 8" in released.read_text() and "Say why." in released.read_text()
    log = formgrader.press(formgrader.student("imported"), "release-feedback", "Error")
    expect(log).to_contain_text("did not come through the exchange")


def test_the_marker_sees_pictures_and_no_script_runs(formgrader):
    page = formgrader.open_work("rich")
    answer = page.locator(".nbgrader_cell").filter(has=page.locator("#why"))
    assert answer.locator("img").evaluate("picture => picture.naturalWidth") == 1
    assert answer.locator("code").text_content() == "a<b"
    expect(answer.locator("math")).to_have_text("a<b")
    expect(page.locator("body")).to_contain_text("onerror")
    assert not page.locator("a[href^='javascript:top']").count()
    assert page.evaluate("window.ran") is None
    page.locator(".breadcrumb a", has_text="warmup").click()
    expect(page.locator("td.name").first).to_contain_text("Submission")


def test_the_marker_sees_a_failed_hidden_test_and_the_way_to_mark_by_question(formgrader):
    expect(formgrader.open_work("hidden").locator(".detail")).to_contain_text("hidden-marker")
    page = formgrader.open(f"gradebook/{IN_URL}")
    with page.expect_navigation() as navigation:
        page.get_by_text("Mark by Question").click()
    assert navigation.value.ok and f"/mark/{IN_URL}" in page.url


def test_a_stray_notebook_stops_its_own_assignment_alone(course, formgrader):
    course.submit("late", "other", course.solved())
    stray = course.root / "source" / "other" / "warmup-Copy1.ipynb"
    stray.write_bytes(stray.with_name("warmup.ipynb").read_bytes())
    try:
        expect(formgrader.assignment("other")).to_contain_text(stray.name)
        log = formgrader.press(formgrader.assignment("other"), "assign", "Error")
        expect(log).to_contain_text(stray.name)
        page = formgrader.open("manage_submissions/other")
        expect(page.locator(".alert-danger")).to_contain_text(stray.name)
        expect(formgrader.row("manage_students", "late")).to_contain_text("Without other")
        expect(formgrader.student("imported").locator(".score")).to_have_text("5 / 8")
        assert stray.name in course.run("nbgrader", "export", check=False).stderr
    finally:
        stray.unlink()
    with (course.root / "grades.csv").open(encoding="utf-8-sig") as table:
        assert {row["assignment"] for row in csv.DictReader(table)} == {NAME}


def test_validate_reads_tests_as_the_grader_does(course, formgrader):
    notebook = course.solved(double="def double(x):\n    return x")
    suite = (
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): assert {}\n"
        "unittest.main(argv=[''], exit=False)"
    )
    passing = ["True", "2", "'text'", "import warnings; warnings.warn('x')", suite.format(True)]
    failing = ["np.array([True, False])", "np.False_", "0", "1", "7", suite.format(False)]
    for number, source in enumerate(passing + failing):
        flags = {"grade": True, "solution": False, "locked": False, "schema_version": 3}
        flags |= {"grade_id": f"extra{number}", "points": 2}
        notebook["cells"].append(
            code(source) | {"id": f"e{number}", "metadata": {"nbgrader": flags}}
        )
    (course.root / "tried.ipynb").write_text(json.dumps(notebook))
    (course.root / "numbers.txt").write_text("1\n2\n6\n")
    page = formgrader.page
    page.goto(formgrader.url("lab/tree/tried.ipynb"))
    page.locator(".jp-CodeCell").first.wait_for()
    page.get_by_text("Validate", exact=True).click()
    dialog = page.locator("#validation-message")
    expect(dialog).to_contain_text("The test ends in False")
    shown = [text.strip() for text in dialog.locator("pre").all_inner_texts()]
    assert [s for s in ["double(4) == 8", *passing, *failing] if s in shown] == [
        "double(4) == 8",
        *failing,
    ]


def test_a_mark_above_lowered_points_is_never_shown(course, formgrader):
    course.mark("rich", NAME, "why", 3)
    source = course.source(NAME)
    cell_named(source, "why")["metadata"]["nbgrader"]["points"] = 2
    course.save_source(NAME, source)
    expect(formgrader.student("rich").locator(".score")).to_have_text("7 / 7")
    formgrader.press(formgrader.student("rich"), "autograde", "Success")
    page = formgrader.open_work("rich")
    expect(page.locator("#why")).to_have_value("2")
    expect(page.locator(".lowered")).to_contain_text("Marked 3")
    page.locator(".mark-graded:visible").click()
    expect(page.locator("#standing")).not_to_contain_text("review")


def test_a_server_that_was_started_outside_the_course(course, formgrader, tmp_path):
    with jupyterlab(sys.executable, course.root.parent, tmp_path / "home") as url:
        outside = Formgrader(formgrader.page, url)
        outside.page.goto(url("api/me"))
        outside.page.goto(f"{url('formgrader')}&path={quote(str(course.root))}")
        expect(outside.student("damaged").locator(".status .label")).to_have_text("held")
        assert outside.page.goto(url(f"formgrader/mark/{IN_URL}")).ok
