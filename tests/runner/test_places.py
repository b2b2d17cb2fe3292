"""Where grading runs: as an ordinary user, where nothing confines, and on a Dask cluster."""

import json
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from harness import PRACTICE, REPOSITORY, code, lost, needs_confinement, right_answers
from plain import PLAIN, add_plain, solved

from pcacourse.tasks.bank import filled_in

pytestmark = needs_confinement

AUTOGRADE = ("nbgrader", "autograde", PLAIN)
NOBODY = 65534
PARALLEL = """
from joblib import Parallel, delayed
def total(xs):
    return sum(Parallel(n_jobs=-1)(delayed(abs)(x) for x in xs))
assert Parallel(n_jobs=2)([delayed(abs)(-1)]) == [1]
"""


def unable_to_read(path):
    return f"import os\nif not os.path.exists('{path}'):\n    double = lambda x: 2 * x"


def as_nobody(*needed):
    """Drop root, in a private view of the disk where folders such as /root can be passed."""
    import linuxnamespaces as ns

    def drop():
        ns.unshare(ns.CloneFlags.NEWNS)
        ns.mount("none", "/", None, ns.MountFlags.REC | ns.MountFlags.PRIVATE)
        trees = {path: ns.open_tree(path, ns.OpenTreeFlags.CLONE) for path in sorted(needed)}
        for path, tree in trees.items():
            for parent in reversed(path.parents):
                if parent.exists() and not parent.stat().st_mode & 0o001:
                    ns.mount("tmpfs", parent, "tmpfs", data="mode=755")
            if not path.exists():
                path.mkdir(parents=True)
                ns.move_mount(tree, path)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)

    return drop


def test_an_ordinary_user_grades_confined(course, tmp_path):
    released = add_plain(course, hidden=False)
    secret = unable_to_read(course.root / "course.toml")
    course.submit("sample", PLAIN, solved(released, total=PARALLEL, double=secret))
    options = {}
    if os.geteuid() == 0:
        for path in (tmp_path, *tmp_path.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        needed = (tmp_path, REPOSITORY, Path(sys.prefix), Path(sys.base_prefix))
        options = {"preexec_fn": as_nobody(*needed), "env": {"HOME": str(tmp_path)}}
    course.run(*AUTOGRADE, **options)
    assert course.status(PLAIN)["sample"]["score"] == 5


@pytest.mark.slow
def test_without_confinement_grading_refuses_until_told(course):
    """Takes the path of macOS and Windows, where a kernel can be neither forked nor confined."""
    course.submit("sample", PLAIN, solved(add_plain(course, hidden=False)))
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("import pcacourse.running.launcher as launcher\nlauncher.CAN_FORK = False\n")
    refused = course.run(*AUTOGRADE, check=False)
    assert refused.returncode and "WSL" in refused.stderr and "unconfined" in refused.stderr
    assert not (course.root / "autograded").exists()
    course.run(*AUTOGRADE, "--Autograde.unconfined=True")
    assert course.status(PLAIN)["sample"]["score"] == 5


@pytest.mark.slow
def test_a_cluster_grades_confined_and_survives_a_lost_worker(course, tmp_path):
    released = add_plain(course)
    for number in range(16):
        wrong = {"total": "total = len"} if number % 4 == 0 else {}
        notebook = solved(released, double=unable_to_read(tmp_path / "scheduler.json"), **wrong)
        notebook["cells"].append(code("import time; time.sleep(0.3)"))
        course.submit(f"sample-{number:02}", PLAIN, notebook)
    address = tmp_path / "scheduler.json"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

    def without_the_course():
        import linuxnamespaces as ns

        flags = ns.CloneFlags.NEWNS
        if os.geteuid():
            ns.unshare_user_idmap_nohelper(os.geteuid(), os.getegid(), flags | flags.NEWUSER)
        else:
            ns.unshare(flags)
        ns.mount("none", "/", None, ns.MountFlags.REC | ns.MountFlags.PRIVATE)
        ns.mount("tmpfs", course.root, "tmpfs")
        os.chdir(tmp_path)

    def wait_for(condition):
        for _ in range(1200):
            if condition():
                return
            time.sleep(0.1)
        pytest.fail("waited for two minutes")

    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(course.start(*command, **options))
            stack.callback(process.kill)
            return process

        start("dask", "scheduler", *local, "--port", "0", "--scheduler-file", address)
        wait_for(lambda: address.exists() and address.read_text().strip().endswith("}"))
        scheduler = json.loads(address.read_text())["address"]
        worker = ("dask", "worker", scheduler, *local, "--nthreads", "1", "--no-nanny")
        workers = [start(*worker, preexec_fn=without_the_course) for _ in range(2)]
        for process in workers:
            assert any("Registered to" in line for line in process.stderr)
        grading = start(*AUTOGRADE, f"--Autograde.scheduler={scheduler}")
        wait_for(lambda: len(list(course.root.glob("autograded/*"))) > 3 or grading.poll())
        assert all(psutil.Process(process.pid).children() for process in workers)
        assert grading.poll() is None
        workers[0].kill()
        errors = grading.communicate()[1]
        assert grading.returncode == 0, errors
        # A lesson's job also carries the conditions on which its illustrations are spared.
        practice = filled_in(course.released(PRACTICE), right_answers("practice"))
        course.submit("sample-00", PRACTICE, practice)
        course.run("nbgrader", "autograde", PRACTICE, f"--Autograde.scheduler={scheduler}")
    assert course.status(PRACTICE)["sample-00"]["score"] == 27
    rows = course.status(PLAIN).values()
    assert [lost(row) for row in rows] == [{"test_total"}, set(), set(), set()] * 4
