"""Ordinary notebook habits, in a real ipykernel and through `nbgrader autograde`.

Work that is right in the kernel must get full marks, or a note that names the line.
"""

import os

import nbformat
import pytest
from harness import CourseFolder, code, lost, needs_confinement
from nbclient import NotebookClient
from plain import PLAIN, RIGHT, add_plain, solved

pytestmark = [pytest.mark.slow, needs_confinement]

# Each goes at the top of a right answer. THEIRS is a folder that only the student has, with the
# data file, the package `theirs` and an extension. There are no installs: they need a network.
FULL_MARKS = [
    "%autosave 60",
    "z = 1\n%store z\n%store -r",
    "%pip --version",
    "%load_ext theirs",
    "%load_ext theirs\n%their_magic",
    "%load_ext autoreload\n%autoreload 2\n%autoreload 0",
    "%matplotlib inline",
    "%config InlineBackend.figure_format = 'retina'",
    "%config Completer.use_jedi = False",
    "%%time",
    "%%capture",
    "%time value = sum(numbers)\nassert value == 9",
    "def timed(n):\n    %time value = n + 1\n    !echo {n}\ntimed(1)",
    "%timeit -n 2 -r 1 a = 1; b = a",
    "%prun -q sum(numbers)",
    "%env MINE=1\nimport os\nassert os.environ['MINE']",
    "%whos\n%history\n%precision 3\n%xmode Plain\n%clear",
    "%pwd\n%ls\n%cd THEIRS\nnp.loadtxt('numbers.txt')\n%cd -",
    "np.mean?",
    "open('helper.py', 'w').write('seven = 7')\n%run helper.py\nimport helper\nassert seven",
    "!ls -l && head -n 2 numbers.txt | sort",
    "lines = !cat THEIRS/numbers.txt\nassert lines == ['1', '2', '6']",
    "!mkdir -p data && cp THEIRS/numbers.txt data/\nassert np.loadtxt('data/numbers.txt').any()",
    "!nvidia-smi",
    "import sys\n!{sys.executable} --version\nassert _exit_code == 0",
    "import theirs",
    "import theirs as t, os\nfrom theirs import helper\nos.getcwd()",
    "try:\n    from theirs import helper\nexcept ImportError:\n    helper = abs\nhelper(1)",
    "try:\n    import google.colab\n    1 / 0\nexcept ImportError:\n    pass",
    "from __future__ import annotations, print_function",
    "import sys\nsys.path.append('THEIRS')\nimport warnings\nwarnings.filterwarnings('ignore')",
    "import seaborn as sns\nsns.set_theme()\nsns.histplot(numbers)",
    "from tqdm.notebook import tqdm\nassert sum(tqdm(numbers)) == 9",
    "from tqdm import trange\nassert sum(trange(3)) == 3",
    "from pathlib import Path\nassert Path('THEIRS/numbers.txt').read_text()",
    "import os\nassert os.path.isfile(os.path.join('THEIRS', 'numbers.txt'))",
    "import pandas as pd\npd.read_csv('THEIRS/numbers.txt').to_excel('a.xlsx')",
    "import os\nhere = os.getcwd()\nos.chdir('THEIRS')\nopen('numbers.txt')\nos.chdir(here)",
    "import os\nnp.save(f'/tmp/{os.getpid()}.npy', numbers)\nos.remove(f'/tmp/{os.getpid()}.npy')",
    "import tempfile\nwith tempfile.TemporaryDirectory() as d:\n    np.savetxt(d + '/a', numbers)",
    "import os, matplotlib.pyplot as plt\nos.makedirs('out', exist_ok=True)\n"
    "plt.plot(numbers)\nplt.savefig('out/a.pdf')\nplt.show()",
    "import sqlite3\nsqlite3.connect('a.db').execute('create table if not exists a (b)')",
    "import platform, getpass, socket\n"
    "platform.platform(), socket.gethostname(), getpass.getuser()",
    "import joblib\njoblib.cpu_count()\njoblib.dump(numbers, 'a.pkl')\n"
    "assert joblib.Parallel(n_jobs=2, prefer='processes')([joblib.delayed(abs)(-1)]) == [1]",
    "import sklearn\nsklearn.show_versions()",
    "from concurrent.futures import ProcessPoolExecutor as Pool\n"
    "with Pool(2) as pool:\n    assert list(pool.map(abs, [-1])) == [1]",
    "import asyncio\nawait asyncio.sleep(0)",
    "import logging\nlogging.basicConfig(level='INFO')\nlogging.info('hello')",
    "get_ipython().kernel.comm_manager",
    "from ipywidgets import interact\n@interact(k=(1, 3))\ndef show(k):\n    print(k)",
    "import ipywidgets\nout = ipywidgets.Output()\nwith out:\n    print(1)\n"
    "slider = ipywidgets.IntSlider(2)\ndisplay(slider, out)\nassert slider.value == 2",
    "from IPython.display import Markdown, clear_output\nclear_output(wait=True)\n"
    "display(Markdown('a'), display_id=True).update(Markdown('b'))",
    "for _ in range(300):\n    print('x' * 1000)",
]
# These need what the grader lacks. The last line is the one that fails there.
NAMED_IN_A_NOTE = [
    "import theirs\ntheirs.helper(1)",
    "notes = open('THEIRS/notes.txt').read()",
    "np.savetxt('THEIRS/result.txt', numbers)",
]
# The student runs the helper's cell first, though it stands at the end.
HELPER, USES_A_HELPER = "add_up = sum", "def total(xs):\n    return add_up(xs)"
HABITS = [*FULL_MARKS, *NAMED_IN_A_NOTE]

PACKAGE = """
helper = abs
def load_ipython_extension(shell):
    shell.register_magic_function(lambda line: None, magic_name="their_magic")
"""


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("course"))
    released, theirs = add_plain(course, hidden=False), tmp_path_factory.mktemp("theirs")
    (theirs / "numbers.txt").write_text("1\n2\n6\n")
    (theirs / "notes.txt").write_text("to do")
    (theirs / "theirs.py").write_text(PACKAGE)
    answers = (f"{habit}\n{RIGHT['total']}".replace("THEIRS", str(theirs)) for habit in HABITS)
    notebooks = [nbformat.from_dict(solved(released, total=answer)) for answer in answers]
    notebooks.append(nbformat.from_dict(solved(released, total=USES_A_HELPER)))
    notebooks[-1].cells.insert(0, nbformat.from_dict(code(HELPER)))
    run_in_a_kernel(notebooks, course.root / "release" / PLAIN, theirs)
    notebooks[-1].cells.append(notebooks[-1].cells.pop(0))
    for number, notebook in enumerate(notebooks):
        course.submit(str(number), PLAIN, notebook)
    course.run("nbgrader", "autograde", PLAIN)
    return course.status(PLAIN)


def run_in_a_kernel(notebooks, folder, theirs):
    """One kernel for all, cleared between them. Any error fails the test."""
    client = NotebookClient(notebooks[0], timeout=300, resources={"metadata": {"path": folder}})
    env = os.environ | {"PYTHONPATH": str(theirs), "IPYTHONDIR": str(theirs / "ipython")}
    with client.setup_kernel(env=env):
        for notebook in notebooks:
            reset = nbformat.v4.new_code_cell(f"%reset -f\n%cd {folder}")
            client.nb = nbformat.v4.new_notebook(cells=[reset])
            client.execute_cell(reset, 0)
            client.nb = notebook
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)


@pytest.mark.parametrize("habit", FULL_MARKS)
def test_gets_full_marks(rows, habit):
    row = rows[str(HABITS.index(habit))]
    assert (lost(row), row["score"]) == (set(), 5), row["notes"]


@pytest.mark.parametrize("habit", NAMED_IN_A_NOTE)
def test_gets_a_note_that_names_the_line(rows, habit):
    row, line = rows[str(HABITS.index(habit))], habit.splitlines()[-1]
    assert lost(row) == {"test_total"}
    assert any(all(part in n["text"] for part in line.split("THEIRS")) for n in row["notes"])


def test_a_helper_that_was_run_out_of_order_costs_nothing_silently(rows):
    row = rows[str(len(HABITS))]
    assert not lost(row) or any("return add_up(xs)" in note["text"] for note in row["notes"])
