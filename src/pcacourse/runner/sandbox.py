"""Confine the calling process with Linux namespaces.

Namespaces, unlike bubblewrap, can confine a forked process; and unlike Landlock they also give it
a disk of fixed size and its own processes, which all end with the run.
"""

import os
import resource
import signal
import site
import sys
from pathlib import Path

import linuxnamespaces as ns
import matplotlib
import psutil
from linuxnamespaces import CloneFlags, MountAttrFlags, MountFlags

import pcalab
from pcacourse.runner.job import MB, Limits, Room

NOBODY = 65534
PR_SET_NO_NEW_PRIVS = 38
STAGE = Path("/sys")  # any folder that surely exists and that the run does not need
SCRATCH = Path("/tmp")
FOLDER = SCRATCH / "student" / "notebook"

# Not the whole of /usr: nbgrader's default exchange, with everyone's work, is in /usr/local/share.
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/etc/alternatives", "/etc/ld.so.cache"),
    *("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"),
)


def confine(room: Room) -> Path:
    """Go on in a confined descendant, and return its folder. The caller only waits for it."""
    private = CloneFlags.NEWNS | CloneFlags.NEWPID | CloneFlags.NEWNET | CloneFlags.NEWIPC
    is_root = os.geteuid() == 0
    if is_root:
        ns.unshare(private)
    else:
        ns.unshare_user_idmap_nohelper(os.geteuid(), os.getegid(), private | CloneFlags.NEWUSER)
    _go_on_in_child()  # process 1: when it ends, so does every process of the run
    ns.prctl_set_pdeathsig(signal.SIGKILL)
    _build_file_system(room)
    _go_on_in_child()
    if is_root:  # root is exempt from the process limit
        os.setgroups([])
        os.setresgid(NOBODY, NOBODY, NOBODY)
        os.setresuid(NOBODY, NOBODY, NOBODY)
        ns.prctl_set_dumpable(True)
    # A user namespace of its own has no say over the mounts, and counts its processes apart.
    ns.unshare(CloneFlags.NEWUSER)
    ns.CapabilitySets(0, 0, 0).set()
    ns.prctl(PR_SET_NO_NEW_PRIVS, 1)
    _limit(room.limits)
    FOLDER.mkdir(parents=True)
    return FOLDER


def _go_on_in_child() -> None:
    if child := os.fork():
        while os.wait()[0] != child:  # process 1 also reaps orphans
            pass
        os._exit(0)


def _build_file_system(room: Room) -> None:
    """Python and the system's libraries, read-only, and a small /tmp. Nothing else exists."""
    os.umask(0o022)
    ns.mount("none", "/", None, MountFlags.REC | MountFlags.PRIVATE)
    ns.mount("tmpfs", STAGE, "tmpfs", data="mode=755")
    for name in ("tmp", "proc", "dev"):
        (STAGE / name).mkdir()
    size = f"size={room.limits.disk_mb}m,nr_inodes=20000,mode=1777"
    ns.mount("tmpfs", STAGE / "tmp", "tmpfs", MountFlags.NOSUID | MountFlags.NODEV, size)
    ns.mount(
        "proc", STAGE / "proc", "proc", MountFlags.NOSUID | MountFlags.NODEV | MountFlags.NOEXEC
    )
    (STAGE / "proc/self/oom_score_adj").write_text("1000")  # the first to go, before the grader
    (STAGE / "dev/shm").symlink_to(SCRATCH)
    for path, shown in _layers(room):
        target = STAGE / path.relative_to("/")
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.mkdir() if path.is_dir() else target.touch()
        if shown:
            ns.bind_mount(path.resolve(), target, recursive=True)
        else:
            ns.mount("tmpfs", target, "tmpfs", data="mode=755")
    ns.mount_setattr(STAGE, True, MountAttrFlags.RDONLY | MountAttrFlags.NOSUID)
    ns.mount_setattr(STAGE / "tmp", False, attr_clr=MountAttrFlags.RDONLY)
    os.chdir(STAGE)
    ns.pivot_root(".", ".")
    ns.umount(".", ns.UmountFlags.DETACH)
    os.chdir("/")


def _layers(room: Room) -> list[tuple[Path, bool]]:
    """Each path to show (True) or to cover with an empty folder (False), outermost first."""
    wanted = {Path(path) for path in (*SYSTEM, *site.getsitepackages(), site.getusersitepackages())}
    wanted |= {Path(pcalab.__file__).parent, Path(matplotlib.get_data_path())}
    for prefix in (sys.prefix, sys.base_prefix):  # not whole: a course may lie inside
        wanted |= {Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")}
    shown = {alias for path in wanted if os.path.exists(path) for alias in (path, path.resolve())}  # noqa: PTH110
    shown = {path for path in shown if shown.isdisjoint(path.parents)} | {
        Path(pcalab.__file__).parent
    }
    secrets = [*map(Path, room.hidden), *(Path(entry, "pcacourse") for entry in sys.path)]
    secrets = [secret.resolve() for secret in secrets if os.path.isdir(secret)]  # noqa: PTH112
    covered = {
        path / secret.relative_to(real)
        for path, real in ((path, path.resolve()) for path in shown)
        for secret in secrets
        if real in secret.parents
    }
    # What a cover would take away but Python needs, such as a course's own .venv, goes on top.
    shown |= {p for p in wanted if not covered.isdisjoint(p.parents) and p.exists()}
    return sorted([*((p, True) for p in shown), *((p, False) for p in covered)])


def _limit(limits: Limits) -> None:
    # Libraries reserve address space that they never use, so this is only a backstop.
    # The supervisor watches the memory that is really in use.
    address_space = psutil.Process().memory_info().vms + 2 * limits.memory_mb * MB
    for kind, value in (
        (resource.RLIMIT_AS, address_space),
        (resource.RLIMIT_FSIZE, limits.disk_mb * MB),
        (resource.RLIMIT_NPROC, limits.processes),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(kind, (allowed, allowed))
