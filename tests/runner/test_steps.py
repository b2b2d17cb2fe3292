"""What a cell and a test may do, and what comes back."""

import sys
from functools import partial

import jobs
import pytest
from harness import CONFINED, REPOSITORY
from jobs import check, printed

from pcacourse.runner.job import Step
from pcacourse.runner.launcher import FORK_SERVER
from pcacourse.runner.supervisor import run

replies = partial(jobs.replies, confined=CONFINED)


@pytest.fixture(scope="module", autouse=True)
def warm():
    with FORK_SERVER.serving():
        yield


@pytest.mark.parametrize(
    "line",
    [
        "%autosave 60",
        "z = 1\n%store z\n%store -r",
        "%conda install x",
        pytest.param("%pip install --no-index absent", marks=pytest.mark.slow),
        "%load_ext absent_extension",
        "%run absent.py",
        "%%absent_profiler --quiet",
        "get_ipython().kernel.comm_manager",
        "import absent.express as px",
        "import os, absent, sys as system\nsystem.argv",
        "from absent.sub import one, two as three\n%whos",
        "from absent import *",
        "def f():\n    import absent\nf()",
        "%%time\nimport absent",
        "import numpy as np\nimport absent as np\nnp.zeros(1)",
        "try:\n    import absent\nexcept ImportError:\n    import also_absent\nelse:\n    1 / 0",
        "import contextlib\nwith contextlib.suppress(ImportError):\n    import absent\n    1 / 0",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "import os\nos.chdir('/var')\n%cd /content\nopen('own', 'w')" if CONFINED else "",
    ],
)
def test_what_this_machine_lacks_does_not_stop_a_cell(line):
    first, second = replies(f"{line}\nanswer = 42", check("test", "answer == 42"))
    assert (first.error, second.value) == (None, True)


@pytest.mark.parametrize(
    ("source", "error", "line"),
    [
        ("import absent.express as px\n\npx.scatter()", "ModuleNotFoundError", 3),
        ("from absent import Model\nclass Mine(Model): pass", "ModuleNotFoundError", 2),
        ("from absent import jit\njit(len)", "ModuleNotFoundError", 2),
        ("import sklearn.cross_validation", "ModuleNotFoundError", 1),
        ("\n\nfrom sklearn.decomposition import RandomizedPCA", "ImportError", 3),
        ("from sklean.decomposition import PCA", "ModuleNotFoundError", 1),
        ("x = 1\n%time 1 / 0", "ZeroDivisionError", 2),
        ("%%time\nx = 1\n1 / 0", "ZeroDivisionError", 3),
        ("%%absent_profiler\nx = 1\n1 / 0", "ZeroDivisionError", 3),
        ("def f():\n    1 / 0\nfor _ in 1, 2:\n    f()", "ZeroDivisionError", 4),
        ("\nx = 1\nx = = 2", "SyntaxError", 3),
    ],
)
def test_the_students_own_error_stops_it(source, error, line):
    [reply] = replies(source)
    assert (reply.error[0], reply.line) == (error, line)
    assert [output["output_type"] for output in reply.outputs].count("error") == 1


@pytest.mark.parametrize(
    "reading",
    [
        "Path('/content/numbers.txt').read_text()",
        "(Path.home() / 'Desktop' / 'numbers.txt').read_bytes().decode()",
        r"io.open(file='C:\\Users\\me\\numbers.txt').read()",
        "os.read(os.open('../data/numbers.txt', os.O_RDONLY), 99).decode()",
        "os.path.exists(p := '/a/numbers.txt') and os.access(p, os.R_OK) and open(p).read()",
        "' '.join(np.loadtxt('/content' + '/numbers.txt', str))",
        "' '.join(map(str, np.fromfile('data/numbers.txt', int, sep=' ')))",
        "pd.read_csv('/home/student/numbers.txt').to_csv(index=False)",
        "open(shutil.copy('/content/drive/numbers.txt', Path.home())).read()",
        '!cat "/content/My Drive/numbers.txt"',
    ],
)
def test_any_reader_finds_a_data_file_by_its_name(reading):
    imports = "import io, os, shutil, numpy as np, pandas as pd\nfrom pathlib import Path\n"
    [reply] = replies(f"{imports}text = {reading}\nprint(*text if type(text) != str else [text])")
    assert (printed(reply).split(), reply.repointed) == (["1", "2", "6"], ["numbers.txt"])


def test_only_reading_a_missing_data_file_is_redirected():
    own, other, unwritable = replies(
        "import os\nos.mkdir('out')\nopen('out/numbers.txt', 'w').write('7')\n"
        "print(open('out/numbers.txt').read(), open('numbers.txt').read())",
        "open('/content/my_numbers.txt')",
        "open('absent/numbers.txt', 'w')",
    )
    assert (printed(own).split(), unwritable.repointed) == (["7", "1", "2", "6"], [])
    assert other.error[1].endswith(": '/content/my_numbers.txt'")
    assert unwritable.error[0] == "FileNotFoundError"


def test_data_files_of_one_name_are_told_apart_by_their_folders():
    files = {"train/x.csv": b"train", "test/x.csv": b"test"}
    [reply] = replies("print(open('/content/test/x.csv').read())", files=files)
    assert printed(reply) == "test\n"


@pytest.mark.parametrize(
    "flood",
    [
        "for _ in range(3000): print('я' * 1000)",
        "display({'text/html': 'x' * 3 * 10**6}, raw=True)",
        "for _ in range(300): display({'text/plain': 'я' * 10**4}, raw=True)",
        "!yes | head -c 3000000",
    ],
)
def test_output_past_the_limit_is_cut(flood):
    first, second = replies(f"{flood}\nanswer = 42", check("test", "answer == 42"), output_mb=1)
    assert (first.runaway, second.value) == (None, True)
    assert "[…]" in printed(first) and len(str(first.outputs)) < 2**20


CASE = "import unittest\nclass Case(unittest.TestCase):\n    def test(self): assert answer == 42\n"
DOCTEST = "import doctest\ndef f():\n    '>>> answer\\n42'\n"
SUITE = "unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Case))"
PYTEST = "import pytest\nopen('test_it.py', 'w').write(f'def test(): assert {answer} == 42')\n"
AWAITED = "import asyncio\ngot = await asyncio.sleep(0, answer)\n"


@pytest.mark.parametrize(
    ("body", "last"),
    [
        (CASE, "unittest.main(argv=[''], exit=False)"),
        (CASE + "unittest.main(argv=[''], exit=False)", "print('done')"),
        (CASE + "if __name__ == '__main__':\n    unittest.main(argv=[''], exit=False)", "None"),
        (CASE, SUITE),
        (DOCTEST, "doctest.testmod()"),
        (DOCTEST + "doctest.testmod()", "None"),
        pytest.param(PYTEST, "pytest.main(['-q'])", marks=pytest.mark.slow),
        pytest.param(PYTEST + "pytest.main(['-q'])", "None", marks=pytest.mark.slow),
        (AWAITED + "assert got == 42", "None"),
        ("import asyncio", "await asyncio.sleep(0, answer) == 42"),
    ],
)
def test_a_test_passes_only_if_its_framework_says_so(body, last):
    def passes(answer):
        reply = replies(f"answer = {answer}", check("test", last, body))[1]
        return not reply.error and not reply.runaway and reply.value in (None, True)

    assert (passes(42), passes(0)) == (True, False)


def test_a_report_that_is_meant_to_fail_may_fail():
    test = check("test", "not result.wasSuccessful()", f"{CASE}result = {SUITE}")
    assert replies("answer = 0", test)[1].value is True


def test_no_tests_and_a_missing_magic_are_no_pass():
    empty, magic = replies(
        check("empty", "doctest.testmod()", "import doctest"),
        check("magic", "get_ipython().run_line_magic('run', 'absent.py')"),
    )
    assert empty.value is False and magic.error


def test_no_message_shows_where_python_is_installed():
    call = {"function": "f", "probe": "pcalab.observing:call", "inputs": [[]]}
    shown = replies(
        "import pandas as pd\npd.read_csv('/absent.csv')",
        "from sklearn.decomposition import RandomizedPCA",
        "import numpy as np\nnp.mean([])",
        "def f():\n    from numpy import absent",
        Step("probe", "probe", call),
    )
    assert "pandas/io/" in str(shown[0]) and "RuntimeWarning" in printed(shown[2])
    assert "cannot import name 'absent'" in shown[4].value[0]["message"]
    for folder in (sys.prefix, sys.base_prefix, str(REPOSITORY), "pcacourse"):
        assert folder not in str(shown)


def test_hidden_steps_give_back_only_their_values_even_after_a_restart():
    leak = "print(secret); open('out.txt', 'a').write(secret); seen.append(secret)"
    hidden = [
        check("first", "2.0", f"secret = 'marker'; {leak}"),
        check("fails", "None", "raise ValueError(secret)"),
        check("crashes", "None", f"{leak}; import os; os._exit(0)"),
        Step("same", "test", {"body": "", "last": "True"}, unless="crashes"),
    ]
    cell = "seen = globals().get('seen', [])\nprint(seen)\nopen('out.txt', 'a').write('open')"
    done = run(jobs.job(cell, confined=CONFINED, collect=["out.txt"], hidden_steps=hidden))
    assert "marker" not in str(done) and done.files == {"out.txt": b"open"}
    results = [(done.replies[step.name].value, done.replies[step.name].runaway) for step in hidden]
    assert results == [(2.0, None), (False, None), (None, "crash"), (None, "crash")]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, runs are not forked")
def test_runs_share_no_open_file():
    files = "import os\nfiles = [n for n in range(99) if os.path.isfile(f'/proc/self/fd/{n}')]\n"
    look = files + "print([os.lseek(n, 0, os.SEEK_CUR) for n in files])"
    before = printed(replies(look)[0])
    replies(files + "for n in files: os.lseek(n, 7, os.SEEK_CUR)")
    assert printed(replies(look)[0]) == before
