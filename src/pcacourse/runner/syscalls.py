"""The system calls that a confined run may make. Any other fails as if the kernel lacked it.

Landlock and namespaces decide which files a run can open. This list closes the rest: sockets,
signals, other processes, files' metadata, and memory that no process maps.
"""

import errno
import fcntl
import os
import socket
import termios
from functools import cache

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range
    creat dup dup2 dup3 pipe pipe2 sendfile copy_file_range ftruncate fsync fdatasync flock
    fadvise64 stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir
    unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod mknodat

    brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy

    fork vfork execve execveat wait4 waitid exit exit_group arch_prctl set_tid_address rseq futex
    set_robust_list sched_yield sched_getaffinity sched_getparam sched_getscheduler getcpu
    sched_get_priority_min sched_get_priority_max getpriority getrlimit setrlimit getrusage
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid
    getgroups setuid setgid setresuid setresgid capget uname sysinfo getrandom

    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall pause alarm getitimer setitimer time times gettimeofday nanosleep
    clock_gettime clock_getres clock_nanosleep timer_create timer_settime timer_delete

    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom shutdown getsockname getpeername getsockopt
"""
# These report success and do nothing, so that `shutil.copy` and the like still work. As no process
# can leave the run's process group, one signal ends them all.
IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat
    setsid setpgid
"""
REFUSED = {
    errno.EPERM: "kill socket",
    errno.ENOTSUP: """
        getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    """,
}

CLONE_NEW_NAMESPACE, CLONE_PARENT = 0x7E020000, 0x8000
PR_SET_NAME, PR_GET_NAME = 15, 16
SOCKET_TYPE = 0xF
# Not F_SETOWN, which would have the kernel signal any process.
FCNTLS = "DUPFD DUPFD_CLOEXEC GETFD SETFD GETFL SETFL GETLK SETLK SETLKW"
IOCTLS = "TCGETS TIOCGWINSZ FIONREAD FIONBIO FIOCLEX FIONCLEX"


@cache
def prepared() -> seccomp.SyscallFilter:
    """All of the filter that is the same for every run."""
    rules = seccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    actions = {ALLOW: ALLOWED, ERRNO(0): IGNORED} | {ERRNO(e): n for e, n in REFUSED.items()}
    for action, names in actions.items():
        for name in names.split():
            rules.add_rule(action, name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before its ABI 3, Landlock lets a file be truncated by opening it other than for writing.
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for name in FCNTLS.split():
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{name}")))
    for name in IOCTLS.split():
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, name)))
    for option in (PR_SET_NAME, PR_GET_NAME):
        rules.add_rule(ALLOW, "prctl", Arg(0, EQ, option))
    for name in ("prlimit64", "sched_setaffinity"):  # of the caller itself
        rules.add_rule(ALLOW, name, Arg(0, EQ, 0))
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_NEW_NAMESPACE | CLONE_PARENT, 0))
    # asyncio and multiprocessing need a pair. A datagram pair could send to any address.
    stream = Arg(1, MASKED_EQ, SOCKET_TYPE, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    return rules


def restrict() -> None:
    """Filter the calls of this process and its descendants, for good."""
    rules = prepared()
    rules.add_rule(ALLOW, "tgkill", Arg(0, EQ, os.getpid()))
    rules.load()
