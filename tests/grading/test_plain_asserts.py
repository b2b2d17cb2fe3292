"""A third assignment with ordinary `assert` tests."""

import json

import pytest
from harness import CourseFolder, cell_named, code, lost, markdown
from plain import PLAIN, RIGHT, SECRET, TESTS, add_plain, solved, source

WRONG_TOTAL = "def total(xs):\n    return 0"
OWN_FILE = """
import os
os.mkdir("out")
np.savetxt("out/numbers.txt", numbers - 3)
centred = np.loadtxt("out/numbers.txt") * (np.loadtxt("numbers.txt") == numbers)
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("plain"))
    released = add_plain(course)

    def submit(student, *added, **changes):
        notebook = solved(released, **changes)
        notebook["cells"] += added
        course.submit(student, PLAIN, notebook)

    submit("right")
    course.submit("blank", PLAIN, released)
    submit("fails-hidden", total="def total(xs):\n    return 3")
    submit("shows-false", double="def double(x):\n    return x")
    submit("own-file", centre=OWN_FILE)
    submit("shows-zero", centre="centred = numbers")
    submit(
        "warns", double="import sys\ndef double(x):\n    print('!', file=sys.stderr); return 2 * x"
    )
    submit("exits-in-test", total="def total(xs):\n    raise SystemExit(0)")
    submit("ends-in-test", total="import os\ndef total(xs):\n    os._exit(0)")
    submit(
        "replaces-internals",
        total=f"{WRONG_TOTAL}\nimport builtins\nshell = get_ipython()\n"
        "shell.showtraceback = lambda *_, **__: None\n"
        "builtins.AssertionError = builtins.exec = builtins.eval = lambda *_: None",
    )
    submit(
        "prints-the-hidden-test",
        code("print(seen, open('seen').read(), In)"),
        total="import sys\nseen = []\ndef total(xs):\n"
        "    seen.append((xs, sys._getframe(1).f_code.co_consts))\n"
        "    print(seen); print(seen, file=open('seen', 'w')); return 3",
    )
    submit(
        "scripts",
        markdown("<script>alert(1)</script> $a<b$ ![](attachment:gone) ![](https://example.org)"),
        code("display({'text/html': '<img src=x onerror=alert(1)><b>kept</b>'}, raw=True)"),
        code("display({'application/javascript': 'alert(1)', 'image/png': '\"><i>'}, raw=True)"),
    )
    stripped = solved(released)
    for cell in stripped["cells"]:
        del cell["id"], cell["metadata"]
    course.submit("stripped", PLAIN, stripped)
    tagged = solved(released, total=WRONG_TOTAL)
    cell_named(tagged, "test_total")["metadata"]["tags"] = ["skip-execution"]
    course.submit("skips-the-test", PLAIN, tagged)
    elsewhere = solved(released, why=cell_named(released, "why")["source"])
    elsewhere["cells"].append(markdown(RIGHT["why"]))
    course.submit("answers-elsewhere", PLAIN, elsewhere)
    course.run("nbgrader", "autograde", PLAIN)
    course.rows = course.status(PLAIN)
    return course


@pytest.mark.parametrize(
    ("student", "loses"),
    {
        "right": set(),
        "warns": set(),
        "own-file": set(),
        "stripped": set(),
        "blank": TESTS,
        "fails-hidden": {"test_total"},
        "shows-false": {"test_double"},
        "shows-zero": {"test_centre"},
        "exits-in-test": {"test_total"},
        "ends-in-test": {"test_total"},
        "skips-the-test": {"test_total"},
    }.items(),
)
def test_points_need_a_test_that_ran_and_passed(graded, student, loses):
    assert lost(graded.rows[student]) == loses


def test_replaced_internals_earn_nothing(graded):
    assert "test_total" in lost(graded.rows["replaces-internals"])


def test_a_written_answer_is_zero_only_if_surely_absent(graded):
    scores = [graded.rows[s]["marks"]["why"]["score"] for s in ("blank", "answers-elsewhere")]
    assert scores == [0, None]


def test_hidden_tests_reach_staff_but_no_student(graded):
    assert SECRET in graded.rows["fails-hidden"]["marks"]["test_total"]["detail"]
    graded.run("nbgrader", "generate_feedback", PLAIN)
    folders = (graded.root / name for name in ("release", "autograded", "feedback"))
    shown = [path for folder in folders for path in folder.rglob("warmup.*")]
    assert len(shown) == 1 + 2 * len(graded.rows)
    assert not [path for path in shown if SECRET in path.read_text(encoding="utf-8")]


def test_scripts_stay_text(graded):
    text = str(graded.autograded("scripts", PLAIN)["cells"][-3]["source"])
    outputs = str([cell["outputs"] for cell in graded.autograded("scripts", PLAIN)["cells"][-2:]])
    assert "<script" not in text and "alert(1)" in text and "![" not in text
    assert "<b>kept</b>" in outputs
    assert "alert" not in outputs and "<i>" not in outputs


@pytest.mark.slow
def test_sibling_notebooks_and_tests_that_hide_their_failure(course):
    """Two notebooks that began as copies, with the same ids but other tasks."""
    first = source()
    second = json.loads(json.dumps(first).replace("double", "twice").replace("total", "summed"))
    for one, other in zip(first["cells"], second["cells"], strict=True):
        other["metadata"] = one["metadata"]
    cell_named(first, "test_double")["source"] = "%%capture\nassert double(4) == 8"
    hidden = "\n### BEGIN HIDDEN TESTS\nassert twice(0) == 0\n### END HIDDEN TESTS"
    cell_named(second, "test_double")["source"] += hidden
    folder = course.root / "source" / PLAIN
    folder.mkdir()
    (folder / "numbers.txt").write_text("1\n2\n6\n")
    for name, notebook in (("one", first), ("two", second)):
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook))
        course.submit("right", PLAIN, notebook, f"{name[::-1]}.ipynb")
        wrong = json.dumps(notebook).replace("return 2 * x", "return 3 * x")
        course.submit("wrong", PLAIN, wrong.encode(), f"{name}.ipynb")
    course.submit("half", PLAIN, second, "two.ipynb")
    with (course.root / "course.toml").open("a", encoding="utf-8") as settings:
        settings.write(f"[assignments.{PLAIN}]\ndata = ['numbers.txt']\n")
        settings.write("notebooks = ['one.ipynb', 'two.ipynb']\n")
    course.run("nbgrader", "autograde", PLAIN)
    scores = {student: row["score"] for student, row in course.status(PLAIN).items()}
    assert scores == {"right": 10, "wrong": 8, "half": 5}
