"""The folder that a run may write to."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pcacourse.runner.job import NOTEBOOK_FOLDER

MAX_ENTRIES = 20_000


@contextmanager
def new_home(files: dict[str, bytes]) -> Iterator[Path]:
    home = Path(tempfile.mkdtemp(prefix="pca-run-")).resolve()
    try:
        (home / NOTEBOOK_FOLDER).mkdir()
        for name, content in files.items():
            path = home / NOTEBOOK_FOLDER / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        yield home
    finally:
        remove_home(home)


def remove_home(home: Path) -> None:
    try:
        shutil.rmtree(home)
    except (OSError, RecursionError):  # a folder without rights, or nested very deep
        if os.name == "posix":
            for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
                subprocess.run([*command, home], capture_output=True, check=False)


def size_on_disk(home: Path) -> float:
    """In bytes. Infinite if there are too many files, or some that cannot be measured."""
    size, entries, folders = 0, 0, [str(home)]
    try:
        while folders:
            with (
                suppress(FileNotFoundError, NotADirectoryError),
                os.scandir(folders.pop()) as found,
            ):
                for entry in found:
                    entries += 1
                    if entries > MAX_ENTRIES:
                        return float("inf")
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    with suppress(FileNotFoundError):
                        size += entry.stat(follow_symlinks=False).st_size
    except OSError:
        return float("inf")
    return size
