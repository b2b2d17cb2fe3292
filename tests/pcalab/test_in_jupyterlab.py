"""A student in JupyterLab, in a real browser."""

import zipfile

import pytest
from browser import cell_with, jupyterlab, run, students_python
from harness import ASSIGNMENT, find_task, right_answers, solutions
from playwright.sync_api import expect

from pcalab import handin

pytestmark = pytest.mark.browser


def test_a_student_with_only_the_kit(course, page, tmp_path):
    course.run("pca-course", "kit", ASSIGNMENT, "-o", tmp_path / "kit.zip")
    folder = tmp_path / "Мои документы" / "домашнее задание"
    with zipfile.ZipFile(tmp_path / "kit.zip") as kit:
        kit.extractall(folder)
    task = find_task("task2_method")
    wrong = next(s for s in solutions("assignment") if s.cell == "task2" and s.mistake)
    mistake = next(m for m in task.mistakes if m.name == wrong.mistake)

    with jupyterlab(students_python(tmp_path / "env"), folder, tmp_path / "home") as url:
        page.goto(url("lab/tree/assignment.ipynb"))
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        run(page, cell_with(page, 'start("assignment")'))
        run(page, cell_with(page, "data_task1 = load_table"))
        answer = cell_with(page, "def gap_dimension")
        check = cell_with(page, 'check("task2_method")')

        run(page, answer, wrong.source)
        expect(run(page, check)).to_contain_text(mistake.message.ru)
        expect(check).not_to_contain_text("Traceback")
        page.keyboard.press("b")
        hint = run(page, page.locator(".jp-CodeCell.jp-mod-active"), 'hint("gap_dimension")')
        expect(hint).to_contain_text(task.hints[0].ru)
        check.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        page.screenshot(path=tmp_path / "check.png")

        run(page, answer, right_answers("assignment")["task2"])
        expect(run(page, check)).to_contain_text("✓")
        expect(run(page, cell_with(page, "handin.summary()"))).to_contain_text("2 из 8")
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            page.keyboard.press("ControlOrMeta+s")
        report = run(page, cell_with(page, "# handin.rehearse()"), "handin.rehearse()")
        expect(report).to_contain_text(f"{handin.UPLOAD.ru} {folder / 'assignment.ipynb'}")
        expect(report).to_contain_text("○ Задача 1")
        expect(report).not_to_contain_text("Задача 2")
        expect(report).not_to_contain_text("сохранён не тот")
        report.scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / "handin.png")
