"""Run answer cells as a notebook does, and judge them. Needs pcalab alone, except in `main`.

    python tests/tasks/trial.py CASES.toml

prints what a student is told for each [[case]] with a `cell`, its `code`, and `what` it is.
"""

import io
import linecache
import shutil
import sys
import tempfile
import tomllib
import warnings
from collections import Counter
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

import joblib
import matplotlib.pyplot as plt

from pcalab import answers, folder
from pcalab.errors import explain
from pcalab.lesson import Lesson, run_check
from pcalab.observing import failure
from pcalab.rubric import Rubric
from pcalab.versions import behave_like_pandas_3

REPOSITORY = Path(__file__).parents[2]
# What the two notebooks have imported and defined by the time of their exercises.
NOTEBOOK = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from pcalab.datasets import load_faces, load_table
from pcalab.phones import FEATURES, NEW_PRICES, load_clean_board, load_raw_board
from pcalab.writers import write_answer_1, write_answer_2, write_answer_3, write_answer_4

GRADES = {"нове": 4, "дуже добре": 3, "добре": 2, "задовільне": 1}
raw_board, board = load_raw_board(), load_clean_board()
X, y = board[FEATURES].to_numpy(float), board["шахрайство"].to_numpy()
scaler = StandardScaler()
Z = scaler.fit_transform(X)
Z_board, is_fraud = Z, y
C, pca = np.cov(Z.T), PCA().fit(Z)
W, T, eigenvalues = pca.components_.T, pca.transform(Z), pca.explained_variance_
data_task1, data_task2 = load_table("data_task1.csv"), load_table("data_task2.csv")
iris, faces = load_iris(), load_faces()
scores_task1 = variances_task2 = pc1_features = pc2_features = None
"""
_cells = count()


@contextmanager
def notebook():
    """The notebook's variables, in a fresh folder that holds the data."""
    plt.switch_backend("agg")
    behave_like_pandas_3()
    before, namespace = folder.home(), {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as name, chdir(name), joblib.parallel_config("threading"):
        shutil.copytree(REPOSITORY / "data", name, dirs_exist_ok=True)
        folder.move_home(Path(name))
        try:
            exec(NOTEBOOK, namespace)
            yield namespace
        finally:
            folder.move_home(before)
            answers.refusals.clear()


def run_cell(prepared, code):
    """The variables after the cell, and the verdict on the error that stopped it, if one did."""
    name, namespace = f"<cell {next(_cells)}>", dict(prepared)
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    answers.refusals.clear()
    for old in folder.home().glob("pca_answer*.txt"):
        old.unlink()
    sink = io.StringIO()
    try:
        with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings(action="ignore"):
            exec(compile(code, name, "exec"), namespace)
    except Exception as error:
        return namespace, explain(failure(error))
    finally:
        plt.close("all")
    return namespace, None


def attempt(prepared, checks, cell, code):
    """The notebook's verdict for each check of an answer cell, by the check's name."""
    namespace, trouble = run_cell(prepared, code)
    verdicts = {}
    for name in (f"{cell}_check", f"{cell}_method", f"{cell}_answer"):
        if name in checks:
            verdict = run_check(checks[name], namespace, verdicts.get(f"{cell}_method"))
            verdicts[name] = trouble if trouble and verdict.state == "not_attempted" else verdict
    return verdicts


def said(verdict):
    return verdict.mistake or verdict.state


def first_failure(verdicts):
    """The first verdict that is not right; if there is none, the last."""
    return next((v for v in verdicts.values() if not v.passed), [*verdicts.values()][-1])


def judge_all(lessons, cases):
    """The name of each case's verdict, by the checks that were released into these folders."""
    checks = {}
    for name, path in lessons.items():
        checks |= Lesson.load(name, Path(path)).checks
    with notebook() as prepared:
        return [said(first_failure(attempt(prepared, checks, *case))) for case in cases]


def course_checks(seed=None):
    from pcacourse.tasks.loading import load_tasks
    from pcacourse.tasks.model import Exercise

    folders = [REPOSITORY / "tasks" / name for name in ("pca_practice", "pca_assignment")]
    tasks = [task for path in folders for task in load_tasks(path).values()]
    return {t.name: t.rubric(seed) if isinstance(t, Exercise) else t.form for t in tasks}


def main(path, language="en"):
    cases = tomllib.loads(Path(path).read_text(encoding="utf-8"))["case"]
    shown, graded, tally = course_checks(), course_checks(seed=1), Counter()
    with notebook() as prepared:
        for number, case in enumerate(cases, start=1):
            verdicts = attempt(prepared, shown, case["cell"], case["code"])
            verdict = first_failure(verdicts)
            outcome = "passed" if verdict.passed else "named" if verdict.mistake else "unnamed"
            if verdict.passed:
                hidden = {name: c for name, c in graded.items() if isinstance(c, Rubric)}
                if not first_failure(attempt(prepared, hidden, case["cell"], case["code"])).passed:
                    outcome = "passed, but loses at grading"
            tally[outcome] += 1
            print(f"\n## {number}. {case['cell']}: {case['what']}\n[{outcome}: {said(verdict)}]")
            print(verdict.message[language])
    print(f"\n{dict(tally)} of {len(cases)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
