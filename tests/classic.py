"""The classic edition's data, which the project may not ship, and its published answers."""

import os
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy.io import loadmat

ANSWERS = ["20", "30", "1 3 4 2", "197 18 66 319 363 131 142 382 353 140"]

needs_classic = pytest.mark.skipif(
    not os.environ.get("PCA_CLASSIC_DATA"),
    reason="PCA_CLASSIC_DATA does not name a folder with the classic edition's data",
)


def _file(name):
    return Path(os.environ["PCA_CLASSIC_DATA"], name)


def install_classic(data):
    """Swap the files in a course's data/, as an instructor would."""
    (data / "data_task1.csv").write_bytes(_file("data_task1.csv").read_bytes())
    # Only the spectrum of the second table is known, so build a table that has it.
    variances, rng = np.loadtxt(_file("data_task2_eigenvalues.txt")), np.random.default_rng(0)
    noise = rng.normal(size=(3000, len(variances)))
    rows = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(2999 * variances)
    turn = np.linalg.qr(rng.normal(size=(len(variances),) * 2))[0]
    pd.DataFrame(rows @ turn).to_csv(data / "data_task2.csv", index=False, float_format="%.6f")
    columns = loadmat(_file("olivettifaces.mat"))["faces"]
    np.savez(data / "olivetti_faces.npz", images=columns.T.reshape(400, 64, 64).swapaxes(1, 2))


def fill_cache(folder):
    """What `fetch_olivetti_faces` leaves in its cache after a download."""
    folder.mkdir()
    joblib.dump(loadmat(_file("olivettifaces.mat"))["faces"].T.copy(), folder / "olivetti_py3.pkz")
    return folder
