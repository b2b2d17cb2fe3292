"""A student in JupyterLab, in a real browser."""

import re
import zipfile

import pytest
from browser import cell_with, jupyterlab, run, students_python
from harness import ASSIGNMENT, PRACTICE, find_task, right_answers, solutions
from playwright.sync_api import expect

from pcalab import handin

pytestmark = pytest.mark.browser

LONG = 400_000  # ms, for a whole notebook on a busy machine


def choose(page, *menu):
    labels = page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel")
    for label in menu:
        labels.filter(has_text=re.compile(f"^{label}$")).click()


def press_run_all(page, url):
    """Run All on an untouched kit must reach the end, with no traceback."""
    page.goto(url)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    cell_with(page, "# handin.rehearse()")
    choose(page, "Run", "Run All Cells")
    last = cell_with(page, "# handin.rehearse()").locator(".jp-InputPrompt")
    expect(last).to_have_text(re.compile(r"\[\d+\]"), timeout=LONG)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.error']")).to_have_count(0)
    summary = cell_with(page, "handin.summary()").locator(".jp-OutputArea")
    expect(summary).to_contain_text(re.compile(r": 0 \S+ \d+\."))
    expect(summary).not_to_contain_text("✗")


def test_run_all_on_the_untouched_practice(course, page, tmp_path):
    course.run("pca-course", "kit", PRACTICE, "-o", tmp_path / "kit.zip")
    folder = tmp_path / "Мої документи"
    with zipfile.ZipFile(tmp_path / "kit.zip") as kit:
        kit.extractall(folder)
    with jupyterlab(students_python(tmp_path / "env"), folder, tmp_path / "home") as url:
        press_run_all(page, url("lab/tree/practice.ipynb"))


def test_a_student_with_only_one_file(course, page, tmp_path):
    folder = tmp_path / "Мои документы" / "домашнее задание"
    folder.mkdir(parents=True)
    course.run("pca-course", "kit", ASSIGNMENT, "-o", folder / "assignment.ipynb")
    task = find_task("task2_method")
    named = {mistake.name: mistake for mistake in task.mistakes}
    wrong = next(s for s in solutions("assignment") if s.cell == "task2" and s.mistake in named)

    with jupyterlab(students_python(tmp_path / "env"), folder, tmp_path / "home") as url:
        press_run_all(page, url("lab/tree/assignment.ipynb"))
        packed = page.locator(".jp-CodeCell").first
        expect(packed.locator(".jp-InputPlaceholder")).to_be_visible()
        packed.scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / "packed.png")
        answer = cell_with(page, "def gap_dimension")
        check = cell_with(page, 'check("task2_method")')

        run(page, answer, wrong.source)
        expect(run(page, check)).to_contain_text(named[wrong.mistake].message.ru.replace("`", ""))
        page.keyboard.press("b")
        hint = run(page, page.locator(".jp-CodeCell.jp-mod-active"), 'hint("gap_dimension")')
        expect(hint).to_contain_text(task.hints[0].ru.replace("`", ""))
        check.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        page.screenshot(path=tmp_path / "check.png")

        run(page, answer, right_answers("assignment")["task2"])
        expect(run(page, check)).to_contain_text("✓")
        expect(run(page, cell_with(page, "handin.summary()"))).to_contain_text("2 из 8")
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            page.keyboard.press("ControlOrMeta+s")
        report = run(page, cell_with(page, "# handin.rehearse()"), "handin.rehearse()")
        expect(report).to_contain_text(f"{handin.UPLOAD.ru}{folder / 'assignment.ipynb'}")
        expect(report).to_contain_text("○ Задача 1")
        expect(report).to_contain_text("2 из 8")
        expect(report).not_to_contain_text("Задача 2")
        expect(report).not_to_contain_text("изменилась после сохранения")
        choose(page, "Settings", "Theme", "JupyterLab Dark")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        report.scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / "handin.png")
