"""What a confined run may read. It may write to its home folder alone, and to /dev/null."""

import os
import site
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib

import pcalab

# Not the whole of /usr: nbgrader's default exchange, with everyone's work, is in /usr/local/share.
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "/usr/share/zoneinfo"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"),
    *("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"),
)


@dataclass(frozen=True)
class View:
    """A path is readable if the nearest of these above it is `shown`, not `covered`."""

    shown: frozenset[Path]
    covered: frozenset[Path]


@cache
def view(hidden: tuple[str, ...]) -> View:
    """Python, its packages and the system's programs, less `hidden` and pcacourse."""
    wanted = {Path(path) for path in (*SYSTEM, *site.getsitepackages(), site.getusersitepackages())}
    wanted |= {Path(pcalab.__file__).parent, Path(matplotlib.get_data_path())}
    for prefix in (sys.prefix, sys.base_prefix):  # not whole: a course may lie inside
        wanted |= {Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")}
    found = filter(os.path.exists, wanted)  # unlike `Path.exists`, it never raises
    wanted = {alias for path in found for alias in (path, path.resolve())}
    secrets = [*map(Path, hidden), *(Path(entry, "pcacourse") for entry in sys.path)]
    secrets = [secret.resolve() for secret in filter(os.path.isdir, secrets)]
    covered = {
        path / secret.relative_to(real)
        for path, real in ((path, path.resolve()) for path in wanted)
        for secret in secrets
        if real in secret.parents
    }
    # What Python needs inside a covered folder, such as a course's own .venv, is shown again.
    shown = {p for p in wanted if wanted.isdisjoint(p.parents) or covered.intersection(p.parents)}
    return View(frozenset(shown), frozenset(covered))
