"""Digests of content and of code."""

import hashlib
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import pcalab

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "matplotlib", "ipython")
STAFF_CODE, STUDENT_CODE = Path(__file__).parent, Path(pcalab.__file__).parent


def digest(parts: Iterable[bytes | str]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="replace")
        whole.update(b"%d:" % len(data))
        whole.update(data)
    return whole.hexdigest()[:32]


def code_digest(*folders: Path) -> str:
    return digest(path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))


def runner_digest() -> str:
    """What must be the same wherever a job runs."""
    versions = [str(sys.version_info[:2]), *map(version, LIBRARIES)]
    return digest([*versions, code_digest(STAFF_CODE / "running", STUDENT_CODE)])
