"""Grading on a Dask cluster."""

import json
import os
import time
from contextlib import ExitStack

import psutil
import pytest
from harness import PRACTICE, code, lost, needs_confinement, right_answers
from plain import PLAIN, add_plain, solved

from pcacourse.tasks.bank import filled_in

pytestmark = needs_confinement

AUTOGRADE = ("nbgrader", "autograde", PLAIN)


def unable_to_read(path):
    return f"import posix\ntry: posix.open('{path}', 0)\nexcept OSError: double = lambda x: 2 * x"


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
        practice = filled_in(course.released(PRACTICE), right_answers("practice"))
        course.submit("sample-00", PRACTICE, practice)
        course.run("nbgrader", "autograde", PRACTICE, f"--Autograde.scheduler={scheduler}")
    assert course.status(PRACTICE)["sample-00"]["score"] == 27
    rows = course.status(PLAIN).values()
    assert [lost(row) for row in rows] == [{"test_total"}, set(), set(), set()] * 4
