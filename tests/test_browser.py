"""A student in JupyterLab and an instructor in the formgrader, in a real browser.

Each test leaves its screenshots in its temporary folder (see pytest's --basetemp).
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import ASSIGNMENT, ENVIRONMENT, code, markdown
from playwright.sync_api import expect, sync_playwright

from pcacourse.samples.bank import filled_in, right_answers, solutions
from pcacourse.tasks.catalogue import find_task
from pcalab import handin

pytestmark = pytest.mark.browser
expect.set_options(timeout=90_000)

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
LAB_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Otherwise the cells that are out of sight are not in the page.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
SCRIPTED = '<script>top.ran = true</script><img src="none" onerror="top.ran = true">'


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and "CI" not in os.environ:
        pytest.skip("no chromium on PATH")
    assert chromium, "CI must install Chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        context = browser.new_context(viewport={"width": 1100, "height": 760})
        context.set_default_timeout(90_000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
        yield context.new_page()
        browser.close()


@contextmanager
def jupyterlab(python, folder, home):
    """Serve the folder on loopback, with no settings of the user's. Yields the URL of a path."""
    for name, values in LAB_SETTINGS.items():
        path = home / "config" / "lab" / "user-settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    environment = os.environ | ENVIRONMENT | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home)}
    environment |= {
        f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")
    }
    environment["JUPYTERLAB_DIR"] = str(Path(sys.prefix, "share", "jupyter", "lab"))
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    options.append("--LabApp.extension_manager=readonly")  # the usual one calls PyPI
    with (home / "server.log").open("w") as log:
        command = [python, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(600):
            if found := re.search(r"http://127\.0\.0\.1:[1-9]\d*", Path(log.name).read_text()):
                break
            time.sleep(0.2)
        assert found, Path(log.name).read_text()
        yield lambda path: f"{found[0]}/{path}?token={token}"
    finally:
        server.terminate()
        server.wait()


def students_python(folder):
    """An environment with this one's libraries, less nbgrader and the course's own packages."""
    venv.create(folder, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if entry.suffix != ".pth" and not re.search("nbgrader|pca_?course|pcalab", entry.name):
            (libraries / entry.name).symlink_to(entry)
    python = folder / "bin" / "python"
    for package in ("pcacourse", "pcalab", "nbgrader"):
        tried = subprocess.run([python, "-c", f"import {package}"], capture_output=True, text=True)
        assert f"No module named '{package}'" in tried.stderr
    return python


def cell_with(page, text):
    """The code cell that now holds this text, by position, as its text is about to change."""
    cells = page.locator(".jp-CodeCell")
    cells.filter(has_text=text).first.wait_for()
    sources = page.locator(".jp-CodeCell .jp-InputArea").all_text_contents()
    return cells.nth(next(index for index, source in enumerate(sources) if text in source))


def run(page, cell, source=None):
    """Run a cell, after typing `source` over it. Returns its output area."""
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.text_content()
    if source is None:
        prompt.click()
    else:
        cell.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(source)
    page.keyboard.press("ControlOrMeta+Enter")
    expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
    return cell.locator(".jp-OutputArea")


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
