"""Both lessons' sliders and questions in JupyterLab."""

import json
import sys

import pytest
from browser import jupyterlab
from harness import ASSIGNMENT, PRACTICE, right_answers
from playwright.sync_api import expect

from pcacourse.tasks.bank import filled_in
from pcalab.sliders import WIDGET_VIEW

pytestmark = pytest.mark.browser


def choose(page, *menu):
    page.get_by_role("menuitem", name=menu[0], exact=True).click()
    for item in menu[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


@pytest.mark.parametrize(("name", "lesson"), [(ASSIGNMENT, "assignment"), (PRACTICE, "practice")])
def test_each_slider_moves_and_a_question_is_answered(name, lesson, course, page, tmp_path):
    folder = course.root / "release" / name
    path = folder / f"{lesson}.ipynb"
    path.write_text(json.dumps(filled_in(course.released(name), right_answers(lesson))))

    with jupyterlab(sys.executable, folder, tmp_path / "home") as url:
        page.goto(url(f"lab/tree/{path.name}"))
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        choose(page, "Run", "Run All Cells")
        summary = page.locator(".jp-CodeCell", has_text="handin.summary()")
        expect(summary.locator(".jp-OutputArea")).to_contain_text("✓")

        cells = page.locator(".jp-CodeCell", has=page.locator(".widget-slider"))
        expect(cells).to_have_count(3)
        for cell in cells.all():
            picture = cell.locator(".jp-OutputArea img:visible")
            expect(picture).to_have_count(1)  # the still is hidden
            before = picture.get_attribute("src"), picture.screenshot()
            handle = cell.get_by_role("slider")
            at_start = float(handle.get_attribute("aria-valuenow")) == 0
            handle.press("ArrowRight" if at_start else "ArrowLeft")
            expect(picture).not_to_have_attribute("src", before[0])
            assert picture.screenshot() != before[1]

        question = (
            page.locator(".jp-OutputArea", has=page.locator("details"))
            .filter(has=page.locator("summary + p"))
            .first
        )
        options = question.locator("details").all()
        for option in options:
            expect(option.locator("p")).to_be_hidden()
            option.locator("summary").click()
            expect(option.locator("p")).to_be_visible()
        signs = sorted(option.locator("p").inner_text()[0] for option in options)
        assert signs == ["✓", *"✗" * (len(options) - 1)]

        for theme in ("Light", "Dark"):
            choose(page, "Settings", "Theme", f"JupyterLab {theme}")
            expect(page.locator("body")).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {theme}"
            )
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            for index, shown in enumerate([question, *cells.locator(".jp-OutputArea").all()]):
                shown.screenshot(path=tmp_path / f"{theme}-{index}.png")

        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            page.keyboard.press("ControlOrMeta+s")
        assert path.read_text(encoding="utf-8").count(WIDGET_VIEW) == 3
        # Reopened with a new kernel, which knows none of the widgets.
        path.rename(folder / "reopened.ipynb")
        page.goto(url("lab/workspaces/other/tree/reopened.ipynb"))
        lost = page.locator(".jp-CodeCell", has_text="model not found")
        expect(lost.locator(".jp-OutputArea img:visible")).to_have_count(3)
