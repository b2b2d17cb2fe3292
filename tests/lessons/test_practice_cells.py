"""The practice's lesson cells that run a student's functions."""

import json
import re
from pathlib import Path

import pytest
from harness import right_answers, solutions

from pcalab import folder

SOURCE = Path(__file__).parents[2] / "source/pca_practice"
CELLS = json.loads((SOURCE / "practice.ipynb").read_bytes())["cells"]
CODE = {cell["id"]: "".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code"}
FUNCTIONS = {
    cell["id"]: re.search(r"def (\w+)", CODE[cell["id"]])[1]
    for cell in CELLS
    if cell["id"] in CODE and cell["metadata"].get("nbgrader", {}).get("solution")
}
# The illustrations that make the tables and models on which students' functions are tried.
DATA = (
    "clean_table",
    "standardize_result",
    "library_covariance",
    "library_pca",
    "svd",
    "six_points",
    "counting_result",
)


def callers(answer):
    call = re.compile(rf"\b{FUNCTIONS[answer]}\(")
    return [name for name, source in CODE.items() if name != answer and call.search(source)]


@pytest.fixture(scope="module")
def lesson():
    """The notebook's names, with every exercise solved."""
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "_home", SOURCE)
        imports = CODE["setup"].partition('start("practice")')[0]
        for source in (
            imports,
            *map(CODE.get, DATA),
            *map(right_answers("practice").get, FUNCTIONS),
        ):
            exec(source, names)
    return names


def test_no_illustration_calls_a_students_function():
    illustrations = {c["id"] for c in CELLS if "illustration" in c["metadata"].get("tags", [])}
    assert illustrations.isdisjoint(name for answer in FUNCTIONS for name in callers(answer))


def test_the_cells_take_every_right_solution_and_the_chain_matches_the_library(lesson, capsys):
    for solution in solutions("practice"):
        function = FUNCTIONS.get(solution.cell)
        if function and not solution.mistake and not function.startswith("plot_"):
            names = dict(lesson)
            for source in (solution.source, *map(CODE.get, callers(solution.cell))):
                exec(source, names)
            assert "False" not in capsys.readouterr().out, (solution.cell, solution.name)


@pytest.mark.parametrize(
    "wrong",
    [
        "standardize = lambda X: (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)",
        "principal_axes = lambda C: (np.linalg.eigh(C)[0][::-1], np.linalg.eigh(C)[1])",
        "count_components = lambda eigenvalues, threshold: 4",
    ],
)
def test_the_chain_notices_a_wrong_link(lesson, capsys, wrong):
    exec(f"{wrong}\n{CODE['own_pca']}", dict(lesson))
    assert capsys.readouterr().out.endswith("False\n")
