"""`python -m benchmarks.marking`: the time to the next answer, in a browser and a large class.

The class is synthetic. It is written into the gradebook directly, as grading it would take minutes.
"""

import os
import random
import re
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from nbgrader.coursedir import CourseDirectory
from playwright.sync_api import sync_playwright

from benchmarks.classroom import notebooks
from pcacourse.course.digests import tests_digest
from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import Cell, grade_id, has_points, is_test, points
from pcacourse.course.paths import Assignment, Course
from pcacourse.gradebook.cells import register
from pcacourse.gradebook.connection import open_gradebook
from pcacourse.gradebook.outcomes import CellOutcome, Fingerprint, Outcome
from pcacourse.gradebook.writing import Recorder
from pcacourse.marking.copying import copying_notes
from pcacourse.release.init import init_course
from pcacourse.submissions.finding import work_digest
from pcalab.text import Text
from pcalab.verdict import RIGHT

ASSIGNMENT = "pca_assignment"

# One choice from each tuple makes an answer. Any two answers have many phrases in common.
WORDINGS = (
    ("По такому правилу", "После этой подготовки", "При пороге в 60%", "Здесь", "Боюсь, что"),
    ("останется", "сохранится", "в данных будет", "мы получим", "уцелеет", "пройдёт отбор"),
    ("одна PC1,", "только первая компонента,", "лишь ось $w_1$,", "единственный столбец,"),
    ("а кластеры", "но классы", "хотя две группы", "тогда как метки", "и при этом облака"),
    ("различаются", "разнесены", "отделены друг от друга", "расходятся", "видны"),
    ("вдоль PC2.", "по второй оси.", "в отброшенном направлении.", "там, где $\\lambda_2$ мала."),
    ("Точность будет", "Модель покажет", "Качество окажется", "Выйдет", "Стоит ждать"),
    ("около 50%.", "как у монетки.", "не лучше угадывания.", "примерно $1/2$.", "около 70%."),
    ("Лучше", "Я бы предложил", "Разумнее", "Надёжнее", "Поэтому нужно", "Можно"),
    ("подбирать $k$", "выбирать число компонент", "искать направления", "отбирать оси"),
    ("кросс-валидацией.", "с помощью LDA.", "по отложенной выборке.", "с учётом меток.", "иначе."),
)


def written_answer(rng: random.Random) -> str:
    return " ".join(map(rng.choice, WORDINGS))


def enter_as_graded(assignment: Assignment, work: Iterable[tuple[str, bytes]]) -> None:
    """Hand in each student's notebook, and record it with every test passed."""
    [master] = masters = load_masters(assignment)
    tests = tests_digest(assignment, masters)

    def outcome_of(cell: Cell) -> CellOutcome:
        name = grade_id(cell) or ""
        score, verdict = (points(cell), RIGHT) if is_test(cell) else (None, None)
        title = Text(name, name, name)
        return CellOutcome(
            notebook=master.name, cell=name, title=title, score=score, verdict=verdict
        )

    cells = [outcome_of(cell) for cell in master.released["cells"] if has_points(cell)]
    with open_gradebook(assignment.course) as gradebook:
        register(gradebook, assignment, masters)
        recorder = Recorder(gradebook, assignment.name)
        for student, notebook in work:
            for folder in (assignment.submitted(student), assignment.autograded(student)):
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{master.name}.ipynb").write_bytes(notebook)
            handed_in = work_digest(assignment.submitted(student))
            fingerprint = Fingerprint(work=handed_in, tests=tests, grader="")
            recorder.record(student, Outcome(fingerprint=fingerprint, cells=cells), None)


@contextmanager
def marking_server(root: Path, home: Path, token: str, port: int = 0) -> Iterator[str]:
    """`pca-course mark` on loopback, with no settings of the user's. Yields its origin."""
    home.mkdir(exist_ok=True)
    folders = {f"JUPYTER_{k.upper()}_DIR": str(home / k) for k in ("config", "data", "runtime")}
    command = [str(Path(sys.executable).with_name("pca-course")), "mark", ASSIGNMENT]
    command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    log = home / "server.log"
    with log.open("w") as stream:
        environment = os.environ | folders | {"JUPYTER_TOKEN": token}
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=stream, stderr=stream)
    try:
        while not (found := re.search(r"(http://127\.0\.0\.1:[1-9]\d*)/form", log.read_text())):
            if server.poll() is not None:
                raise RuntimeError(log.read_text())
            time.sleep(0.1)
        yield found[1]
    finally:
        server.terminate()
        server.wait()


# From the key to the first frame that shows the server's reply.
TIME_A_KEY = """(code) => new Promise((done) => {
  const start = performance.now();
  const stop = () => done(performance.now() - start);
  const painted = () => requestAnimationFrame(() => setTimeout(stop));
  new MutationObserver((_, observer) => (observer.disconnect(), painted()))
    .observe(document.querySelector("main"), { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true }));
})"""


def main(size: int = 1000, marked: int = 100, seed: int = 2) -> None:
    rng, token = random.Random(seed), secrets.token_hex()
    answers = [{q: written_answer(rng) for q in ("question1", "question2")} for _ in range(size)]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch, "course")
        init_course(root)
        assignment = Course(CourseDirectory(root=str(root))).assignment(ASSIGNMENT)
        students = (f"sample-{number:04}" for number in range(size))
        enter_as_graded(
            assignment, zip(students, notebooks(root, ASSIGNMENT, answers), strict=True)
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        with marking_server(root, Path(scratch, "home"), token) as origin:
            start = time.perf_counter()
            page.goto(f"{origin}/formgrader/mark/{ASSIGNMENT}?token={token}")
            page.locator("#answer").wait_for(timeout=120_000)
            first, times = time.perf_counter() - start, []
            for _ in range(min(marked, size // 2)):
                page.keyboard.press(rng.choice("1234"))
                times.append(page.evaluate(TIME_A_KEY, "Enter"))
            progress = page.locator("#progress").inner_text()
        browser.close()
        start = time.perf_counter()
        copying_notes(assignment)
        copying = time.perf_counter() - start
    figures = {
        "first answer, s": first,
        "next answer, median, ms": statistics.median(times),
        "next answer, 95th percentile, ms": statistics.quantiles(times, n=20)[-1],
        "looking for copying, s": copying,
    }
    print(f"A class of {size}; {progress}")
    for name, figure in figures.items():
        print(f"{name:<34}{figure:7.1f}")


if __name__ == "__main__":
    typer.run(main)
