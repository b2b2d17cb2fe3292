"""The notebook's folder: where its data lies and where its answers go."""

from pathlib import Path

# Fixed at import, so that a later `os.chdir` loses neither the data nor the answers.
_home = Path.cwd()


def home() -> Path:
    return _home


def move_home(folder: Path) -> None:
    """For a process that imports pcalab before it has a notebook to run."""
    global _home
    _home = folder


def data_file(name: str) -> Path:
    """A data file: beside a released notebook, or in the course's data/ for a source one."""
    beside, shared = _home / name, _home.parent.parent / "data" / name
    return shared if shared.exists() and not beside.exists() else beside
