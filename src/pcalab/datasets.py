"""Load the course's data. Nothing is downloaded."""

from pathlib import Path

import numpy as np
import pandas as pd

from pcalab.folder import data_file
from pcalab.forms import Array
from pcalab.tables import read_csv

FACES_FILE = "olivetti_faces.npz"


def load_table(name: str) -> pd.DataFrame:
    """A CSV file of the course, with its header."""
    return read_csv(data_file(name))


def load_faces(path: Path | None = None) -> Array:
    """One face a row, scaled to [0, 1] and ordered as scikit-learn shuffles them with seed 0."""
    with np.load(path or data_file(FACES_FILE)) as archive:
        images = archive["images"]
    rows = images.reshape(len(images), -1).astype(np.float32)
    return rows[np.random.RandomState(0).permutation(len(rows))] / rows.max()
