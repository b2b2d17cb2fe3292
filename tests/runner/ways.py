"""The kinds of machine that grading must be safe on, each imitated for one child process."""

import errno
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import landlockpy
import linuxnamespaces as ns
import pyseccomp as seccomp
from harness import REPOSITORY

NOBODY = 65534
MOUNTS = "unshare setns mount umount2 pivot_root mount_setattr open_tree move_mount fsopen"
NEW_NAMESPACES = (0x20000, *(0x2000000 << shift for shift in range(6)))

# The kernel enforces only the rights that a ruleset names, so a ruleset made for ABI 2 acts as one
# on such a kernel does.
ABI_2 = """
from pcacourse.runner import launcher
launcher.BOOT = "import landlockpy; landlockpy._syscall.abi_version = lambda: 2\\n" + launcher.BOOT
"""


def without_namespaces(_=None):
    """As in a default Docker container, most Kubernetes pods, and Ubuntu 24.04 without root."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in MOUNTS.split():
        rules.add_rule(seccomp.ERRNO(errno.EPERM), name)
    for flag in NEW_NAMESPACES:
        asked = seccomp.Arg(0, seccomp.MASKED_EQ, flag, flag)
        rules.add_rule(seccomp.ERRNO(errno.EPERM), "clone", asked)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.load()


def without_landlock(_=None):
    """As on a kernel that was built without it."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in ("create_ruleset", "add_rule", "restrict_self"):
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), f"landlock_{name}")
    rules.load()


def without_root(folder):
    """Become nobody, who owns `folder`, in a view of the disk where /root can be passed."""
    if os.geteuid():
        return
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    ns.unshare(ns.CloneFlags.NEWNS)
    ns.mount("none", "/", None, ns.MountFlags.REC | ns.MountFlags.PRIVATE)
    needed = sorted({folder, REPOSITORY, Path(sys.prefix), Path(sys.base_prefix)})
    trees = {path: ns.open_tree(path, ns.OpenTreeFlags.CLONE) for path in needed}
    for path, tree in trees.items():
        for parent in reversed(path.parents):
            if parent.exists() and not parent.stat().st_mode & 0o001:
                ns.mount("tmpfs", parent, "tmpfs", data="mode=755")
        if not path.exists():
            path.mkdir(parents=True)
            ns.move_mount(tree, path)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


def has_namespaces(as_nobody=False):
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        if as_nobody and not os.geteuid():
            os.setuid(NOBODY)
        if os.geteuid():
            ns.unshare(ns.CloneFlags.NEWUSER)
        ns.unshare(ns.CloneFlags.NEWNS)
        ns.mount("none", "/", None, ns.MountFlags.REC | ns.MountFlags.PRIVATE)
        os._exit(0)
    finally:
        os._exit(1)


@dataclass(frozen=True)
class Way:
    changes: tuple[Callable[[Path], None], ...] = ()
    prelude: str = ""  # Python for the grader to run first

    def lacks(self):
        """What this machine would need to imitate it."""
        as_nobody = without_root in self.changes and os.geteuid() == 0
        if as_nobody and not has_namespaces():
            return "no namespaces here to give up root in"
        if without_landlock in self.changes and not has_namespaces(as_nobody):
            return "no namespaces here"
        if without_namespaces in self.changes and not landlockpy.supported():
            return "no Landlock here"
        return None

    def options(self, folder):
        """For `CourseFolder.run`. The process may use `folder` as its own."""
        home = {"HOME": str(folder)} if without_root in self.changes else {}
        return {"preexec_fn": lambda: [change(folder) for change in self.changes], "env": home}


WAYS = {
    "as is": Way(),
    "no namespaces": Way((without_namespaces,)),
    "no Landlock": Way((without_landlock,)),
    "Landlock ABI 2": Way((without_namespaces,), ABI_2),
    "not root, no namespaces": Way((without_root, without_namespaces)),
    "not root, no Landlock": Way((without_root, without_landlock)),
}
