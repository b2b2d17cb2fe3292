"""An instructor in the formgrader, in a real browser."""

import sys

import pytest
from browser import jupyterlab
from harness import ASSIGNMENT, code, markdown, right_answers, solutions
from playwright.sync_api import expect

from pcacourse.tasks.bank import filled_in

pytestmark = pytest.mark.browser

SCRIPTED = '<script>top.ran = true</script><img src="none" onerror="top.ran = true">'


def test_an_instructor_in_the_formgrader(course, page, tmp_path):
    student, comment = "sample-mistaken", "Верно, но не сказано, почему так выходит."
    wrong = next(s for s in solutions("assignment") if s.cell == "task2" and s.mistake)
    answers = right_answers("assignment") | {"task2": wrong.source}
    notebook = filled_in(course.released(ASSIGNMENT), answers)
    notebook["cells"] += [
        markdown(f"{SCRIPTED} [a](javascript:top.f) [b][c]\n\n[c]: javascript:top.f"),
        code(
            "from IPython.display import HTML, Javascript, Markdown\n"
            f"display(HTML({SCRIPTED!r}), Markdown({SCRIPTED!r}), Javascript('top.ran = true'))"
        ),
    ]
    # Stock nbgrader would not find a notebook of this name.
    course.submit(student, ASSIGNMENT, notebook, name="assignment (1).ipynb")
    course.run("nbgrader", "generate_assignment", ASSIGNMENT)

    with jupyterlab(sys.executable, course.root, tmp_path / "home") as url:
        page.goto(url("lab"))  # logs in

        def press(button):
            page.goto(url(f"formgrader/manage_submissions/{ASSIGNMENT}"))
            page.locator(f"td.{button} a").click()
            expect(page.locator(".modal-title")).to_have_text("Success")
            page.screenshot(path=tmp_path / f"{button}.png", animations="disabled")
            return page.locator(".modal-body")

        expect(press("autograde")).to_contain_text("New or changed submissions: 1")

        page.goto(url(f"formgrader/gradebook/{ASSIGNMENT}/assignment"))
        page.goto(page.locator("td.name a").last.evaluate("link => link.href"))
        page.wait_for_load_state("networkidle")
        for field, value in (("question1", "1.5"), ("question1-comment", comment)):
            with page.expect_response(lambda r: r.request.method == "PUT" and r.ok):
                page.locator(f"#{field}").fill(value)
                page.locator(f"#{field}").blur()
        page.screenshot(path=tmp_path / "formgrader.png")
        expect(page.locator("body")).to_contain_text("onerror")
        assert not page.locator("a[href^='javascript:top']").count()
        assert page.evaluate("window.ran") is None
        press("generate-feedback")

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    address = (course.root / "feedback" / student / ASSIGNMENT / "assignment.html").as_uri()
    page.goto(address)
    expect(page.locator("[data-cell=question1] .points")).to_have_text("1,5 из 2")
    expect(page.locator("#cell-question1 .comment")).to_contain_text(comment)
    expect(page.locator(f"[data-mistake={wrong.mistake}]").first).to_be_visible()
    page.screenshot(path=tmp_path / "feedback.png")

    page.set_viewport_size({"width": 360, "height": 740})
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.screenshot(path=tmp_path / "phone.png")
    assert page.evaluate("window.ran") is None
    assert [url for url in requests if not url.startswith("data:")] == [address]
