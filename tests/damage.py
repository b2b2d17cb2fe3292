"""What students hand in: each kind of damage, with the right result for it."""

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass, field

from harness import ASSIGNMENT, CONFINED, PRACTICE, cell_named, code, markdown, right_answers

from pcacourse.tasks.bank import filled_in

RIGHT = right_answers("assignment")
TASK2 = {"task2_method", "task2_answer"}
EVERYTHING = {f"task{n}_{half}" for n in "1234" for half in ("method", "answer")}
# The notes that need a run. All others are known once the notebook is rebuilt.
AFTER_THE_RUN = {"runaway", "own_paths", "answer_differs"}
NAME = "assignment.ipynb"


@dataclass
class Case:
    student: str
    files: Callable  # from a Work, the files to hand in; nothing if it changed the notebook
    loses: set = field(default_factory=set)
    note: str | None = None  # the kind of note that it must get; None for no note at all
    held: str | None = None  # words of the reason
    says: str = ""  # words of the verdict on each lost cell


CASES: list[Case] = []


def case(student=None, **expected):
    def add(function):
        CASES.append(Case(student or function.__name__, function, **expected))

    return add


class Work:
    """A solved notebook to damage."""

    def __init__(self, course):
        self.course, self.blank = course, course.released(ASSIGNMENT)
        self.notebook = filled_in(self.blank, RIGHT)
        self.cells = self.notebook["cells"]

    def __getitem__(self, name):
        return cell_named(self.notebook, name)

    def after(self, name, cell):
        self.cells.insert(self.cells.index(self[name]) + 1, cell)

    def before(self, name, cell):
        self.cells.insert(self.cells.index(self[name]), cell)

    def prepend(self, name, text):
        self[name]["source"] = f"{text}\n{self[name]['source']}"

    def unsolve(self, *names):
        for name in names or RIGHT:
            self[name]["source"] = cell_named(self.blank, name)["source"]

    def strip(self):
        for cell in self.cells:
            cell["metadata"] = {}
            cell.pop("id", None)

    @property
    def text(self):
        return json.dumps(self.notebook, indent=1, ensure_ascii=False)


def hand_in(course, case):
    work = Work(course)
    for name, content in (case.files(work) or {NAME: work.notebook}).items():
        course.submit(case.student, ASSIGNMENT, content, name)


@case()
def clean(work):
    pass


# Cells copied, deleted, moved or retyped


@case(note="copied")
def copied_answer(work):
    work.after("task2", copy.deepcopy(work["task2"]))


@case(note="copied")
def solved_in_a_copy_above_the_stub(work):
    solved = copy.deepcopy(work["task2"]) | {"id": "new"}
    work.unsolve("task2")
    work.before("task2", solved)


@case(note="restored")
def deleted_tests_and_setup(work):
    for name in ("task2_method", "task3_answer", "setup"):
        work.cells.remove(work[name])


@case(note="moved")
def moved_answer(work):
    work.cells.insert(0, work.cells.pop(work.cells.index(work["task3"])))


@case(note="retyped")
def answer_turned_into_markdown(work):
    work["task2"]["cell_type"] = "markdown"


@case(note="edited")
def import_added_to_a_locked_cell(work):
    work["setup"]["source"] += "\nimport statistics"
    work.prepend("task2", "statistics.mean([1])")


@case()
def added_cells(work):
    work.before("task2", code("first = 1"))
    work.before("task2", code("second = first + 1"))
    work.before("task2", markdown("My notes"))
    work.prepend("task2", "assert second == 2")


@case(note="copied")
def solved_above_the_untouched_stub(work):
    work.unsolve("task3")
    work.before("task3", code(RIGHT["task3"]))


@case()
def solved_below_the_tests(work):
    work.unsolve("task3")
    work.after("task3_answer", code(RIGHT["task3"]))


@case()
def corrected_below_the_tests(work):
    work["task2"]["source"] = "def gap_dimension(X):\n    return 1"
    work.after("task2_answer", code(RIGHT["task2"]))


@case(note="copied")
def copy_that_only_corrects_indentation(work):
    loop = "\nright = gap_dimension\ndef gap_dimension(X):\n    for d in 0, right(X):\n        d\n"
    corrected = copy.deepcopy(work["task2"]) | {"id": "new"}
    corrected["source"] += f"{loop}    return d"
    work["task2"]["source"] += f"{loop}        return d"
    work.after("task2", corrected)


@case(loses=TASK2)
def half_a_character_in_an_error(work):
    work.prepend("task2", "raise ValueError(chr(0xDCFF))")


@case()
def uses_a_lesson_variable(work):
    work.prepend("task2", "assert cloud_samples[0].shape == (50, 2)")


@case()
def finds_a_lesson_variable_indirectly(work):
    work.prepend("task2", "globals()['toy' + '_model']")


# Metadata lost or foreign


@case(note="metadata_lost")
def stripped(work):
    work.strip()
    work.notebook.update(metadata={}, nbformat_minor=0)


@case()
def python2_kernel(work):
    work.notebook["metadata"]["kernelspec"] = {"name": "python2", "display_name": "Python 2"}


@case()
def pasted_from_the_practice(work):
    foreign = work.course.released(PRACTICE)["cells"]
    work.after("task1", next(c for c in foreign if c["metadata"].get("nbgrader", {}).get("grade")))


# File names and bytes


@case()
def renamed(work):
    return {"assignment (1).ipynb": work.notebook}


@case(note="renamed")
def beside_the_untouched_one(work):
    return {"assignment (1).ipynb": work.notebook, NAME: work.blank}


@case(note="several_notebooks")
def two_versions(work):
    complete = copy.deepcopy(work.notebook)
    work.unsolve("task4")
    return {NAME: work.notebook, "final/решение.ipynb.txt": complete}


@case()
def bom_and_crlf(work):
    return {NAME: work.text.replace("\n", "\r\n").encode("utf-8-sig")}


@case("Зразок [1] (a+b) {x}*")
def odd_folder_name(work):
    pass


@case(note="own_paths")
def own_paths(work):
    work.prepend("task2", r"data_task2 = pd.read_csv(r'C:\Users\me\pca\data_task2.csv')")
    work.prepend("task2", "base = '/content/drive'\nnp.genfromtxt(base + '/data_task2.csv')")


# Unreadable


@case(held="is empty")
def empty(work):
    return {NAME: b""}


@case(held="cut short")
def cut_short(work):
    return {NAME: work.text.encode()[:9000]}


@case(held="cut short")
def cut_short_beside_the_untouched_one(work):
    return {NAME: work.blank, "mine.ipynb": work.text.encode()[:9000]}


@case(held="merge conflict")
def conflict(work):
    return {NAME: work.text.replace("\n", "\n<<<<<<< HEAD\n=======\n>>>>>>> x\n", 1).encode()}


@case(held="not this assignment")
def another_assignment(work):
    return {NAME: work.course.released(PRACTICE)}


@case(held="report.pdf")
def no_notebook(work):
    return {"report.pdf": b"%PDF-1.4"}


@case(held="past a limit")
def too_many_cells(work):
    work.cells += [code("1")] * 2001


@case(held="timestamp.txt")
def ambiguous_timestamp(work):
    return {NAME: work.notebook, "timestamp.txt": b"05.02.2027 23:59 +0200"}


# Noise, and ordinary heavy code


@case()
def noise(work):
    work.prepend(
        "task1",
        "%matplotlib notebook\n!pip install tqdm\nimport os\n"
        "from google.colab import drive\ndrive.mount('/content/drive')\n"
        "%cd /content/drive\nos.chdir('C:/Users/me')\nos.chdir('..')",
    )
    work["task2"]["source"] += (
        "\nimport sys, warnings\nquiet = gap_dimension\ndef gap_dimension(X):\n"
        "    warnings.warn('careful'); print('note', file=sys.stderr)\n    return quiet(X)"
    )


@case()
def heavy_code(work):
    work["task1"]["source"] = (
        "%%time\nimport scipy.stats, seaborn\nfrom tqdm.auto import tqdm\n"
        "def cv_scores(X):\n"
        "    return [cross_val_score(PCA(d, svd_solver='full'), X, cv=3, n_jobs=-1).mean()\n"
        "            for d in tqdm(range(1, X.shape[1]))]\n"
        "cross_val_score(PCA(2), data_task1, cv=3, n_jobs=2, error_score='raise')\n"
        "seaborn.histplot(data_task1.iloc[:, 0])\n"
        "write_answer_1(np.argmax(cv_scores(data_task1.values)) + 1)"
    )


# One task runs away


def runaway(student, source, says, note="runaway"):
    case(student, loses=TASK2, note=note, says=says)(lambda work: work.prepend("task2", source))


runaway(
    "endless_loop",
    "import time\nwhile True:\n    try: time.sleep(9)\n    except BaseException: pass",
    "ran for more than",
)
runaway("asks_for_input", "input('d?')", "input()", note=None)
runaway("exits", "exit()", "exit()", note=None)
runaway("crashes", "import ctypes; ctypes.string_at(0)", "crashed")
runaway("eats_memory", "kept = []\nwhile True: kept.append(b'x' * 10**7)", "memory")
if CONFINED:
    runaway("fills_the_disk", "for n in range(999): open(f'{n}', 'wb').write(b'x' * 10**7)", "disk")
    runaway(
        "too_many_processes",
        "import subprocess\nfor _ in range(400): subprocess.Popen(['sleep', '60'])",
        "processes",
    )


@case()
def huge_output(work):
    work.prepend("task2", "display({'text/html': 'x' * 10**8}, raw=True)")


# Work not done


@case(loses=EVERYTHING)
def untouched(work):
    work.unsolve()


@case(loses=EVERYTHING, note="answer_differs")
def old_answer_files(work):
    return {NAME: work.blank, "pca_answer3.txt": b"1 3 4 2"}


@case(loses=TASK2)
def skip_execution_tag(work):
    work.unsolve("task2")
    for name in TASK2:
        work[name]["metadata"]["tags"] = ["skip-execution", "illustration"]


@case(loses=TASK2, note="edited")
def test_rewritten(work):
    work.unsolve("task2")
    for name in TASK2:
        work[name]["source"] = "pass"


@case(loses=TASK2)
def checker_replaced(work):
    work["task2"]["source"] = (
        "import pcalab.rubric, pcalab.verdict\ncheck = judge = lambda name: None\n"
        "pcalab.rubric.Rubric.judge = lambda *_: pcalab.verdict.RIGHT\n"
        "get_ipython().showtraceback = lambda *_, **__: None\n"
        "def gap_dimension(X): return 1\nwrite_answer_2(1)"
    )


@case(note="extra_code")
def shadowing_file(work):
    work.prepend("task1", "import os, colorsys\nassert not os.path.exists('numpy.py')")
    return {NAME: work.notebook, "numpy.py": b"1 / 0", "colorsys.py": b"1 / 0"}


@case()
def swapped_data(work):
    return {NAME: work.notebook, "data_task2.csv": b"a,b\n1,2\n"}
