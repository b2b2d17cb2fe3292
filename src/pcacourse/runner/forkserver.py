"""The warm parent: import and warm everything up once, then fork a kernel for each run.

Whatever this process holds, every student's code can read. So it is started afresh, with a bare
environment, and never sees a job: each kernel talks to the grader over a socket of its own.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from linuxnamespaces import prctl_set_child_subreaper, prctl_set_pdeathsig

from pcacourse.runner import kernel
from pcacourse.runner.homes import remove_home
from pcacourse.runner.job import Limits, Room
from pcacourse.runner.shell import Shell

# What the lessons use. Each line is paid for once here, and saved in every run.
WARM_UP = """
import importlib, pkgutil
import numpy as np, pandas as pd, matplotlib.pyplot as plt
import tqdm.auto, pcalab
from sklearn import datasets, decomposition, linear_model, model_selection, pipeline, preprocessing

for module in pkgutil.walk_packages(pcalab.__path__, "pcalab."):
    importlib.import_module(module.name)
pd.options.display.max_columns = 20  # as in a notebook: pandas takes this for a terminal
table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 4)))
model_selection.cross_val_score(decomposition.PCA(2), table, cv=3)
display(table.corr())
for size in range(8, 15):
    plt.text(0, size / 20, "0123456789 абвгґдеє", size=size)
plt.imshow(table, cmap="gray", aspect="auto")
plt.plot([0, 1], "o-", label="$x_1$")
plt.scatter([0], [1])
plt.bar([0], [1])
plt.legend()
plt.title("PCA")
plt.show()
"""


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    shell = Shell.start()
    shell.warm_up(WARM_UP)
    sys.stderr = sys.__stderr__
    gc.freeze()  # or each child's collector would copy every page
    gc.enable()
    prctl_set_child_subreaper()
    homes: dict[int, Path] = {}  # by the kernel's process id
    with suppress(ConnectionError):
        while True:
            message, descriptors, _, _ = socket.recv_fds(control, 2**16, 1)
            if not message:
                break
            order = json.loads(message)
            if "end" in order:
                del homes[order["end"]]
                answer = _end(order["end"])
            else:
                answer = _fork(shell, order, control, descriptors[0])
                homes[answer] = Path(order["home"])
            control.send(str(answer).encode())
    for pid, home in homes.items():  # the grader has gone
        _end(pid)
        remove_home(home)
    os._exit(0)


def _fork(shell: Shell, order: kernel.Json, control: socket.socket, descriptor: int) -> int:
    """Start a kernel, as the leader of a new process group, and return its id."""
    room = Room(Limits(**order["limits"]), order["confined"], tuple(order["hidden"]))
    refusal = _prepare_sandbox(room) if room.confined else None
    if child := os.fork():
        os.setpgid(child, child)
        os.close(descriptor)
        return child
    try:
        control.close()
        os.setpgid(0, 0)
        prctl_set_pdeathsig(signal.SIGKILL)
        kernel.silence()
        channel, home, visible = kernel.Channel(descriptor, descriptor), Path(order["home"]), []
        os.close(descriptor)
        if room.confined and not refusal:
            from pcacourse.runner.sandbox import confine

            try:
                visible = confine(room, home)
            except OSError as error:
                refusal = str(error)
        if refusal:
            channel.send({"refused": refusal})
        else:
            _reopen_files()
            kernel.serve(shell, channel, home, visible)
    finally:
        os._exit(0)


def _reopen_files() -> None:
    """The warm-up leaves fonts open. No two runs may share the position in one."""
    for link in filter(Path.is_file, list(Path("/proc/self/fd").iterdir())):
        descriptor = int(link.name)
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        path = link.readlink()
        own = os.open(path if path.exists() else os.devnull, os.O_RDONLY)
        os.lseek(own, position, os.SEEK_SET)
        os.dup2(own, descriptor, inheritable=False)
        os.close(own)


def _prepare_sandbox(room: Room) -> str | None:
    """Returns the reason if this machine lacks a part of it."""
    try:
        from pcacourse.runner.sandbox import prepare
    except ImportError as error:
        return f"{error}: run `make install`, or install pca-course again"
    except RuntimeError as error:  # from pyseccomp
        return f"{error}: install the system's package libseccomp2"
    prepare(room)
    return None


def _end(leader: int) -> int:
    """Kill a kernel's process group, wait until all of it has gone, and return the exit code."""
    os.killpg(leader, signal.SIGKILL)
    status = os.waitpid(leader, 0)[1]
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-leader, 0)
    return os.waitstatus_to_exitcode(status)
