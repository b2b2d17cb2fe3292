"""Who pays when a run stops: one statement if the fault is the code's, nobody if it is ours."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import jobs
import psutil
import pytest
from harness import needs_confinement
from jobs import check, printed
from plain import PLAIN, add_plain, solved

from pcacourse.runner.job import GaveUp, MachineFault
from pcacourse.runner.launcher import FORK_SERVER

pytestmark = needs_confinement

replies = partial(jobs.replies, confined=True)
ANSWERED = check("test", "answer == 42")
# Says that it is running, and goes on when the test removes the file.
WAITS = """
import os, time
open(f"pid-{os.getpid()}", "w").close()
while os.path.exists(f"pid-{os.getpid()}"): time.sleep(0.01)
answer = 42
"""


@pytest.fixture(scope="module", autouse=True)
def warm():
    with FORK_SERVER.serving():
        yield


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start a job in the background, with its home where `waiting` looks."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with ThreadPoolExecutor() as executor:
        yield partial(executor.submit, replies)


def waiting(folder, other_than=None):
    """The process of the run that is in WAITS, and the file that holds it there."""
    for _ in range(6000):
        for file in folder.glob("*/notebook/pid-*"):
            if file != other_than:
                return psutil.Process(int(file.name.removeprefix("pid-"))), file
        time.sleep(0.02)
    pytest.fail("no run started")


@pytest.mark.parametrize(
    ("above", "statement", "reason"),
    [
        ("", "while True: print('x' * 1000)", "time"),
        ("%%time\n", "import ctypes; ctypes.string_at(0)", "crash"),
        ("%%capture\n", "os._exit(0)", "crash"),
        ("", "os.kill(os.getpid(), 9)", "crash"),
        ("", "os.closerange(3, 999)", "crash"),
        ("", "bytes(10**13)", "memory"),
        ("", "for n in range(3): open(str(n), 'wb').write(bytes(10**7))", "disk"),
        pytest.param("", "kept = b'x' * 600 * 2**20", "memory", marks=pytest.mark.slow),
    ],
)
def test_what_came_before_a_runaway_statement_is_kept(above, statement, reason):
    limits = {"cell_seconds": 1 if reason == "time" else 60, "memory_mb": 512, "disk_mb": 16}
    stopped, later, test = replies(
        f"{above}import os\ndef helper(): return 42\n{statement}\nafter = 1\nprint('after')",
        "answer = helper()",
        check("test", "answer == 42 and os.listdir() == ['numbers.txt'] and 'after' not in dir()"),
        **limits,
    )
    assert (stopped.runaway, stopped.error, later.runaway, test.value) == (reason, None, None, True)
    assert "after" not in printed(stopped)


@pytest.mark.slow
def test_a_job_that_keeps_running_away_is_given_up():
    with pytest.raises(GaveUp):
        replies(*["import time; time.sleep(99)"] * 40, cell_seconds=0.3)


@pytest.mark.parametrize(
    ("victim", "how"),
    [
        ("run", signal.SIGKILL),
        ("run", signal.SIGTERM),
        pytest.param("warm parent", signal.SIGKILL, marks=pytest.mark.slow),
    ],
)
def test_a_run_that_is_killed_from_outside_is_tried_again(start, tmp_path, victim, how):
    future = start(WAITS, ANSWERED)
    process, file = waiting(tmp_path)
    (process if victim == "run" else process.parent()).send_signal(how)
    waiting(tmp_path, other_than=file)[1].unlink()
    assert [(r.runaway, r.value) for r in future.result()] == [(None, None), (None, True)]
    assert not list(tmp_path.iterdir())


def test_a_run_that_is_killed_every_time_gives_no_result(start, tmp_path):
    future, file = start(WAITS, ANSWERED), None
    for _ in range(3):
        process, file = waiting(tmp_path, other_than=file)
        process.kill()
    with pytest.raises(MachineFault, match="SIGKILL"):
        future.result()


@pytest.mark.slow
def test_time_while_suspended_is_free(start, tmp_path):
    future = start(WAITS, ANSWERED, cell_seconds=2)
    process, file = waiting(tmp_path)
    process.suspend()
    time.sleep(4)
    file.unlink()
    process.resume()
    assert future.result()[1].value is True


@pytest.mark.slow
def test_time_spent_waiting_for_a_core_is_free():
    core = min(os.sched_getaffinity(0))
    # Its own threads and children would count as the run's, so the rivals are ours.
    spin = f"import os\nos.sched_setaffinity(0, [{core}])\nwhile True: pass"
    work = (
        f"import os, time\nos.sched_setaffinity(0, [{core}])\n"
        "began, cpu = time.monotonic(), time.process_time()\n"
        "while time.process_time() < cpu + 0.6: pass"
    )
    replies("")  # warm up before the rivals start
    with ExitStack() as stack:
        for _ in range(3):
            rival = subprocess.Popen([sys.executable, "-c", spin], start_new_session=True)
            stack.enter_context(rival)
            stack.callback(rival.kill)
        done, waited = replies(work, check("test", "time.monotonic() - began"), cell_seconds=1)
    assert done.runaway is None
    assert waited.value > 1, "the run was never kept waiting"


@pytest.mark.slow
def test_a_grader_that_is_killed_leaves_nothing_behind(tmp_path):
    code = f"import subprocess; subprocess.Popen(['sleep', '600'])\n{WAITS}"
    command = [sys.executable, "-c", f"import jobs; jobs.replies({code!r}, confined=True)"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=Path(__file__).parent, env=env) as grader:
        waiting(tmp_path)
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
    warm_parent, *run = family
    assert len(run) == 2 and not psutil.wait_procs(run, timeout=120)[1]
    while warm_parent.is_running() and warm_parent.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.05)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_work_that_the_machine_keeps_killing_is_held_and_graded_next_time(course, tmp_path):
    released = add_plain(course, hidden=False)
    course.submit("sample", PLAIN, solved(released, total=f"{WAITS}total = sum"))
    autograde = partial(course.start, "nbgrader", "autograde", PLAIN, env={"TMPDIR": str(tmp_path)})
    grader, file = autograde(), None
    for _ in range(3):
        process, file = waiting(tmp_path, other_than=file)
        process.kill()
    grader.communicate()
    row = course.status(PLAIN)["sample"]
    assert (row["status"], row["score"]) == ("held", None)
    assert grader.returncode and "SIGKILL from outside" in row["notes"][0]["text"]
    grader = autograde()
    waiting(tmp_path)[1].unlink()
    grader.communicate()
    assert course.status(PLAIN)["sample"]["score"] == 5
