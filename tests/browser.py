"""Drive JupyterLab in a real browser.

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
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import ENVIRONMENT
from playwright.sync_api import expect, sync_playwright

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


@contextmanager
def new_page():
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
    sources = page.locator(".jp-CodeCell .jp-Cell-inputWrapper").all_text_contents()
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
