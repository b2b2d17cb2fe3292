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
from pathlib import Path

from linuxnamespaces import prctl_set_pdeathsig

from pcacourse.runner import kernel
from pcacourse.runner.job import Limits, Room
from pcacourse.runner.sandbox import confine
from pcacourse.runner.shell import Shell

WARM_UP = """
import importlib, pkgutil
import numpy as np, pandas as pd, matplotlib.pyplot as plt
import scipy.linalg, scipy.stats, seaborn, tqdm.auto, pcalab
from sklearn import datasets, decomposition, linear_model, model_selection, pipeline, preprocessing

for module in pkgutil.walk_packages(pcalab.__path__, "pcalab."):
    importlib.import_module(module.name)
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
    gc.collect()
    gc.freeze()  # or each child's collector would copy every page
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 2**16, 1)
        if not descriptors:  # the grader has gone; the kernels go with this process
            os._exit(0)
        if child := os.fork():
            os.close(descriptors[0])
            control.send(str(child).encode())
            continue
        try:
            control.close()
            _become_kernel(shell, json.loads(message), descriptors[0])
        finally:
            os._exit(0)


def _become_kernel(shell: Shell, order: kernel.Json, descriptor: int) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    prctl_set_pdeathsig(signal.SIGKILL)
    kernel.silence()
    channel = kernel.Channel(descriptor, descriptor)
    room = Room(Limits(**order["limits"]), order["confined"], tuple(order["hidden"]))
    try:
        folder = confine(room) if room.confined else Path(order["folder"])
    except OSError as error:
        channel.send({"refused": str(error)})
        return
    kernel.serve(shell, channel, folder)
