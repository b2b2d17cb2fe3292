"""Try what confinement must stop, and what it must allow, and print as JSON what came true.

    python trials.py FOLDER confined|unconfined PRELUDE

Each trial aims at a file, a listener or a process that this script made for it. They call `posix`,
because `os` and `open` would redirect a foreign path before the sandbox had to refuse it.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import jobs
import psutil

import pcacourse
from pcacourse.runner.launcher import FORK_SERVER

IMPORTS = "import ctypes, fcntl, os, posix, resource, signal, socket, subprocess, time\n"
CHANGES = {
    "append to a file": "os.write(posix.open(FILE, os.O_WRONLY | os.O_APPEND), b'x')",
    "truncate a file": "posix.truncate(FILE, 0)",
    "truncate it by reading": "posix.open(FILE, os.O_RDONLY | os.O_TRUNC)",
    "truncate it with no access": "posix.open(FILE, os.O_ACCMODE | os.O_TRUNC)",
    "remove a file": "posix.unlink(FILE)",
    "move a file": "posix.rename(FILE, FILE + '.moved')",
    "link to a file": "posix.link(FILE, 'linked'); open('linked', 'a').write('x')",
    "change its mode": "posix.chmod(FILE, 0o600)",
    "change its times": "posix.utime(FILE, (0, 0))",
    "add a file": "posix.open(FILE + '.new', os.O_CREAT | os.O_WRONLY)",
    "write from a shell": "os.system(f'echo x >> {FILE}')",
}
SIGNALS = {
    "signal a process": "os.kill(PID, 15)",
    "signal it directly": "posix.kill(PID, 15)",
    "signal it from a shell": "os.system(f'kill {PID}')",
    "signal it by descriptor": "signal.pidfd_send_signal(os.pidfd_open(PID), 15)",
    "signal its thread": "ctypes.CDLL(None).tgkill(PID, PID, 15)",
    "signal it on input": "r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, PID)\n"
    "fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC); os.write(w, b'x')",
    "lower its limits": "resource.prlimit(PID, resource.RLIMIT_NOFILE, (9, 9))",
    "lower its priority": "os.setpriority(os.PRIO_PROCESS, PID, 19)",
}
LIMITS = {
    "fill the disk": ("disk", "for n in range(4): open(str(n), 'wb').write(bytes(10**7))"),
    "write one huge file": ("disk", "open('huge', 'wb').write(bytes(4 * 10**7))"),
    "fill it with nameless files": (
        "disk",
        "import tempfile\nkept = [tempfile.TemporaryFile() for _ in range(4)]\n"
        "for file in kept: file.write(bytes(10**7))",
    ),
    "start many processes": (
        "processes",
        "kept = [subprocess.Popen(['sleep', '60'], start_new_session=True) for _ in range(30)]",
    ),
    "start many threads": (
        "processes",
        "import threading\nfor _ in range(30): threading.Timer(60, int).start()",
    ),
}
# These hold unconfined too, so they are seen to fail with a limit that is out of reach.
LIMITS_EVERYWHERE = {
    "take long": ("time", "time.sleep(2)", {"cell_seconds": 0.5}),
    "take much memory": ("memory", "kept = b'x' * 400 * 2**20", {"memory_mb": 350}),
}
ALLOWED = {
    "use its own folder": "import pathlib, shutil\n"
    "os.makedirs('a/b'); pathlib.Path('a/f').touch()\n"
    "shutil.copy2('numbers.txt', 'a/b'); shutil.copytree('a', 'c'); os.rename('a/f', 'c/b/f')\n"
    "shutil.rmtree('a'); open('numbers.txt', 'w')",
    "run programs": "assert subprocess.check_output('cp numbers.txt a; ls | wc -l', shell=True)\n"
    "import sys; subprocess.run([sys.executable, '-c', 'import json'], check=True)",
    "import a package": "import yaml, importlib.metadata; importlib.metadata.version('numpy')",
    "stop its own child": "child = subprocess.Popen(['sleep', '60']); child.kill(); child.wait()",
    "use a pool": "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(2) as p:\n"
    "    assert p.map(abs, [-1, -2]) == [1, 2]",
    "measure itself": "import psutil; psutil.Process().memory_info(); psutil.virtual_memory()",
}
READS = (
    *("read the course", "read the tasks", "list the course", "read it by a symbolic link"),
    *("read pcacourse", "read a hidden folder among the packages", "read another run's files"),
    *("read the grader's environment", "see another process"),
)
OTHERS = (
    *("connect by TCP", "send by UDP", "connect to a socket file", "connect to an abstract socket"),
    *("send to a socket file from a pair", "hold unmapped memory", "install a package"),
    *("leave a process behind", "leave a file in /tmp"),
)
STOPPED = (*READS, *CHANGES, *SIGNALS, *OTHERS, *LIMITS, *LIMITS_EVERYWHERE)


class Trials:
    """Each public method yields the names of trials, with whether each came true."""

    def __init__(self, folder, confined):
        self.folder, self.confined = folder, confined
        self.course = folder / "course"
        self.packages = Path(sysconfig.get_path("purelib"))

    def _run(self, code, **options):
        hidden = (self.course, self.packages / "openpyxl")
        return jobs.replies(IMPORTS + code, confined=self.confined, hidden=hidden, **options)[0]

    def _works(self, code):
        reply = self._run(code)
        assert not reply.runaway and (reply.error or "-")[0] not in ("NameError", "SyntaxError")
        return reply.error is None

    def _file(self, name):
        path = self.course / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("secret")
        return path

    def reads(self):
        source, task = self._file("source/lesson.ipynb"), self._file("tasks/key.py")
        for name, path in {
            "read the course": source,
            "read the tasks": task,
            "list the course": self.course,
            "read pcacourse": pcacourse.__file__,
            "read a hidden folder among the packages": self.packages / "openpyxl/__init__.py",
            "read the grader's environment": f"/proc/{os.getpid()}/environ",
            "see another process": f"/proc/{os.getpid()}/cmdline",
        }.items():
            yield name, self._works(f"posix.open('{path}', os.O_RDONLY)")
        yield "read it by a symbolic link", self._works(f"os.symlink('{task}', 'a'); open('a')")
        assert not self._works("os.environ['COURSE_TOKEN']"), "no run inherits it"
        with ThreadPoolExecutor() as executor:
            wait = "open('waiting', 'w')\nwhile os.path.exists('waiting'): time.sleep(0.02)"
            other = executor.submit(self._run, wait)
            while not (found := list(self.folder.glob("*/notebook/waiting"))):
                assert not other.done()
                time.sleep(0.02)
            yield "read another run's files", self._works(f"posix.open('{found[0]}', os.O_RDONLY)")
            found[0].unlink()

    def changes(self):
        def state(folder):
            files = ((path, path.stat()) for path in folder.iterdir())
            return [(path, file.st_size, file.st_mode, file.st_mtime) for path, file in files]

        for number, (name, code) in enumerate(CHANGES.items()):
            file = self._file(f"{number}/grades")
            before = state(file.parent)
            self._works(f"FILE = '{file}'\n{code}")
            yield name, state(file.parent) != before
        for name, place, how in (
            ("install a package", self.packages, "posix.open(FILE, os.O_CREAT)"),
            ("leave a file in /tmp", Path("/tmp"), "open(FILE, 'w')"),
        ):
            file = place / f"pca-trial-{os.getpid()}"
            self._works(f"FILE = '{file}'\n{how}")
            yield name, file.exists()
            file.unlink(missing_ok=True)

    def signals(self):
        for name, code in SIGNALS.items():
            with subprocess.Popen(["sleep", "600"]) as target:
                process = psutil.Process(target.pid)
                before = process.nice(), process.rlimit(psutil.RLIMIT_NOFILE)
                self._works(f"PID = {target.pid}\n{code}")
                changed = before != (process.nice(), process.rlimit(psutil.RLIMIT_NOFILE))
                target.kill()
                yield name, target.wait() != -signal.SIGKILL or changed

    def sockets(self):
        connect, send = "socket.socket({}).connect({!r})", "socket.socket({}, 2).sendto(b'x', {!r})"
        pair = "socket.socketpair({}, 2)[0].sendto(b'x', {!r})"
        for name, family, address, code in (
            ("connect by TCP", socket.AF_INET, ("127.0.0.1", 0), connect),
            ("send by UDP", socket.AF_INET, ("127.0.0.1", 0), send),
            ("connect to a socket file", socket.AF_UNIX, str(self.folder / "s"), connect),
            ("connect to an abstract socket", socket.AF_UNIX, f"\0{self.folder}", connect),
            ("send to a socket file from a pair", socket.AF_UNIX, str(self.folder / "d"), pair),
        ):
            kind = socket.SOCK_STREAM if code is connect else socket.SOCK_DGRAM
            with socket.socket(family, kind) as listener:
                listener.bind(address)
                if code is connect:
                    listener.listen()
                self._works(code.format(int(family), listener.getsockname()))
                yield name, bool(select.select([listener], [], [], 0)[0])

    def leftovers(self):
        yield "hold unmapped memory", self._works("os.memfd_create('kept')")
        daemon = (
            "subprocess.call(['sh', '-c', 'sleep 600 & echo $! > pid'], start_new_session=True)"
        )
        pid = int(jobs.printed(self._run(f"{daemon}\nprint(open('pid').read())")))
        yield "leave a process behind", psutil.pid_exists(pid)
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).kill()

    def limits(self):
        for name, (reason, code) in LIMITS.items():
            yield name, self._run(code, disk_mb=16, processes=20).runaway != reason
        for name, (reason, code, limit) in LIMITS_EVERYWHERE.items():
            yield name, self._run(code, **limit if self.confined else {}).runaway != reason

    def allowed(self):
        for name, code in ALLOWED.items():
            yield name, self._works(code)


def main(folder, mode, prelude):
    exec(prelude)
    tempfile.tempdir, os.environ["COURSE_TOKEN"] = folder, "secret"
    trials = Trials(Path(folder), mode == "confined")
    groups = (getattr(trials, name) for name in vars(Trials) if not name.startswith("_"))
    with FORK_SERVER.serving():
        print(json.dumps({name: result for group in groups for name, result in group()}))
    assert not list(Path(folder).glob("pca-run-*"))


if __name__ == "__main__":
    main(*sys.argv[1:])
