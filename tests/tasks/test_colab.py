"""Colab's older libraries, with pcalab alone, give the verdicts that ours give."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from harness import REPOSITORY, solutions
from test_crashes import CRASHES
from test_solution_bank import BEGINNER_CASES, CASES
from trial import judge_all

PYTHON = os.environ.get("PCA_COLAB_PYTHON")
PROGRAM = """
import importlib.util, json, sys, IPython, numpy, pandas, sklearn
from trial import judge_all
versions = [module.__version__.rpartition(".")[0] for module in (IPython, numpy, pandas, sklearn)]
assert versions == ["7.34", "2.1", "2.2", "1.6"], versions
assert not importlib.util.find_spec("pcacourse")
print(json.dumps(judge_all(*json.load(sys.stdin))))
"""


@pytest.mark.slow
@pytest.mark.skipif(not PYTHON, reason="`make test-colab` builds the second environment")
def test_the_whole_bank_gets_the_same_verdicts(course, tmp_path):
    names = ("practice", "assignment")
    lessons = {name: str(course.root / "release" / f"pca_{name}") for name in names}
    code = [s for name in names for s in solutions(name) if "def " in s.source]
    cases = [(s.cell, s.source) for s in code]
    cases += [(case["cell"], case["code"]) for case in CASES + BEGINNER_CASES]
    crash = "def standardize(X):\n    table = board.head(X.size)[FEATURES[:3]]\n    {}"
    cases += [("standardize", crash.format(line)) for line in CRASHES]
    (tmp_path / "alone").mkdir()
    (tmp_path / "alone" / "pcalab").symlink_to(REPOSITORY / "src" / "pcalab")
    path = os.pathsep.join(map(str, [tmp_path / "alone", Path(__file__).parent]))
    theirs = subprocess.run(
        [PYTHON, "-c", PROGRAM],
        input=json.dumps([lessons, cases]),
        env=os.environ | {"PYTHONPATH": path},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert theirs.returncode == 0, theirs.stderr
    pairs = zip(cases, judge_all(lessons, cases), json.loads(theirs.stdout), strict=True)
    assert [(case, ours, colab) for case, ours, colab in pairs if ours != colab] == []
