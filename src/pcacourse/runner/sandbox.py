"""Confine the calling process, with no need for privileges.

Landlock holds it to the files that `policy` shows. Where the kernel has no Landlock, a mount
namespace does. `syscalls` and the limits are the same either way.
"""

import os
import resource
import signal
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import landlockpy
import linuxnamespaces as ns
import psutil
from landlockpy import AccessFS
from linuxnamespaces import CloneFlags, MountAttrFlags, MountFlags

from pcacourse.runner import policy, syscalls
from pcacourse.runner.job import MB, Limits, Room
from pcacourse.runner.policy import View

CAP_DAC_OVERRIDE = 1 << 1
STAGE = Path("/sys")  # any folder that surely exists and that the run does not need
OPEN_FILES = 1024

READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
READ = READ_FILE | AccessFS.READ_DIR
EVERYTHING = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)


def prepare(room: Room) -> None:
    """Work out, before the fork, what every run would otherwise work out again."""
    syscalls.prepared()
    _landlock_rules(policy.view(room.hidden))


def confine(room: Room, home: Path) -> list[Path]:
    """Returns what the process can still read, beside its home."""
    view, itself = policy.view(room.hidden), Path("/proc/self").resolve()
    with suppress(OSError):  # the first to go when memory runs out, before the grader
        (itself / "oom_score_adj").write_text("1000")
    _limit(room.limits)
    if _has_landlock():
        _use_landlock(view, home, itself)
    else:
        try:
            _use_namespace(view, home, itself)
        except OSError as error:
            raise OSError(f"no Landlock, and no user namespaces: {error}") from None
    # Root keeps its way into a Python that another user installed. The view still bounds it.
    kept = ns.CapabilitySets.get().permitted & CAP_DAC_OVERRIDE
    ns.CapabilitySets(kept, kept, 0).set()
    ns.prctl_set_pdeathsig(signal.SIGKILL)  # again: entering a user namespace may clear it
    syscalls.restrict()
    return [*view.shown, itself, Path("/proc/self")]


def _has_landlock() -> bool:
    try:
        return landlockpy.supported()
    except OSError:  # a container's own filter may forbid the question
        return False


def _use_landlock(view: View, home: Path, itself: Path) -> None:
    os.open(itself, os.O_PATH)  # kept open, or the kernel could forget the folder, and its rule
    with landlockpy.Ruleset() as rules:
        for path, access in _landlock_rules(view):
            with suppress(FileNotFoundError):  # a package was removed just now
                rules.allow_path(path, access)
        rules.allow_path(itself, READ)
        rules.allow_path(os.devnull, AccessFS.WRITE_FILE)
        rules.allow_path(home, EVERYTHING)
        rules.restrict()


@cache
def _landlock_rules(view: View) -> list[tuple[str, AccessFS]]:
    """Landlock can only allow. So a folder with a covered one inside is allowed part by part."""

    def around_covered(path: Path) -> Iterator[tuple[str, AccessFS]]:
        if path in view.covered or path.is_symlink():
            return
        if any(path in folder.parents for folder in view.covered):
            yield str(path), AccessFS.READ_DIR  # imports need the listing
            for entry in path.iterdir():
                yield from around_covered(entry)
        else:
            yield str(path), READ if path.is_dir() else READ_FILE

    return [rule for path in {p.resolve() for p in view.shown} for rule in around_covered(path)]


def _use_namespace(view: View, home: Path, itself: Path) -> None:
    """Move to a new root, in which nothing else exists."""
    if os.geteuid() == 0:
        ns.unshare(CloneFlags.NEWNS)
    else:
        ns.unshare_user_idmap_nohelper(
            os.geteuid(), os.getegid(), CloneFlags.NEWNS | CloneFlags.NEWUSER
        )
    ns.mount("none", "/", None, MountFlags.REC | MountFlags.PRIVATE)
    ns.mount("tmpfs", STAGE, "tmpfs", data="mode=755")
    for path in sorted({*view.shown, *view.covered, home, itself}):  # outermost first
        target = STAGE / path.relative_to("/")
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.mkdir() if path.is_dir() else target.touch()
        if path in view.covered:
            ns.mount("tmpfs", target, "tmpfs", data="mode=755")
        else:
            ns.bind_mount(path.resolve(), target, recursive=True)
    (STAGE / "proc/self").symlink_to(itself)
    ns.mount_setattr(STAGE, True, MountAttrFlags.RDONLY | MountAttrFlags.NOSUID)
    ns.mount_setattr(STAGE / home.relative_to("/"), False, attr_clr=MountAttrFlags.RDONLY)
    os.chdir(STAGE)
    ns.pivot_root(".", ".")
    ns.umount(".", ns.UmountFlags.DETACH)
    os.chdir("/")


def _limit(limits: Limits) -> None:
    """Backstops for what could happen between two of the watchdog's looks."""
    # Libraries reserve address space that they never use, hence the margin.
    address_space = psutil.Process().memory_info().vms + 2 * limits.memory_mb * MB
    for kind, value in (
        (resource.RLIMIT_AS, address_space),
        (resource.RLIMIT_FSIZE, limits.disk_mb * MB),
        (resource.RLIMIT_NOFILE, OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(kind, (allowed, allowed))
