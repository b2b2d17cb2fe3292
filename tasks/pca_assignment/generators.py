"""The two task tables, as a function of the course's seed alone."""

import numpy as np
import pandas as pd

from . import task1_likelihood, task2_gap

TASKS = (task1_likelihood, task2_gap)


def generate_tables(seed: int) -> dict[str, bytes]:
    """The CSV files by name."""
    files = {}
    for number, task in enumerate(TASKS, start=1):
        table = task.draw_table(np.random.default_rng([seed, number]))
        frame = pd.DataFrame(table, columns=[f"x{j + 1}" for j in range(table.shape[1])])
        files[task.TABLE] = frame.to_csv(index=False, lineterminator="\n").encode()
    return files
