"""The system calls that a confined bot is denied: the ways out that Landlock leaves open."""

import errno
import os
import socket
from functools import cache

from pyseccomp import ALLOW, ERRNO, MASKED_EQ, NE, Arg, SyscallFilter

_DENIED = (
    # The network, and local servers such as PostgreSQL.
    *("socket", "socketcall"),
    # Other processes' memory and files.
    *("ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "perf_event_open", "bpf"),
    # What the processes of one user share outside the file system.
    *("shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl", "ipc"),
    *("msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink", "add_key", "request_key", "keyctl"),
    # Leaving the process group, which is killed as one.
    *("setsid", "setpgid"),
    # Landlock governs truncation only since Linux 6.2, and attributes not at all.
    *("truncate", "truncate64", "setxattr", "lsetxattr", "fsetxattr"),
    *("removexattr", "lremovexattr", "fremovexattr", "ioprio_set"),
)
_IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("chown32", "fchown32", "lchown32", "utime", "utimes", "futimesat", "utimensat"),
)
"""Calls that Landlock would let reach any file. They do nothing but report success, so that copying works."""
_ABSENT = ("io_uring_setup", "openat2", *range(452, 512))
"""Calls that a filter cannot see into, and all since Linux 6.6. Programs fall back on older ones."""
_ON_ITSELF_ONLY = ("prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setparam", "sched_setattr")

_F_SETOWN, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 8, 15, 0x8901, 0x8902
_INT = 0xFFFFFFFF
"""The kernel ignores the upper half of an `int` argument, so a comparison must too."""
_REFUSE = ERRNO(errno.EPERM)


@cache
def common_filter() -> SyscallFilter:
    """Return the filter that every confined bot gets."""
    calls = SyscallFilter(ALLOW)
    for action, names in ((_REFUSE, _DENIED), (ERRNO(0), _IGNORED), (ERRNO(errno.ENOSYS), _ABSENT)):
        for name in names:
            calls.add_rule(action, name)
    for name in _ON_ITSELF_ONLY:
        calls.add_rule(_REFUSE, name, Arg(0, NE, 0))
    calls.add_rule(_REFUSE, "setpriority", Arg(0, NE, os.PRIO_PROCESS))
    calls.add_rule(_REFUSE, "setpriority", Arg(1, NE, 0))
    # A pair of stream sockets is only a pipe, but a datagram socket can send to any address.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        calls.add_rule(_REFUSE, "socketpair", Arg(1, MASKED_EQ, 0xF, kind))
    # These empty a file without opening it for writing.
    for name, flags in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            calls.add_rule(_REFUSE, name, Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC))
    return calls


def signal_filter(own: int) -> SyscallFilter:
    """Return a filter that lets signals go to the process `own` alone, where Landlock cannot scope them."""
    calls = SyscallFilter(ALLOW)
    for name in ("kill", "tgkill", "tkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
        calls.add_rule(_REFUSE, name, Arg(0, NE, own))
    calls.add_rule(_REFUSE, "pidfd_send_signal")
    # The owner of a file descriptor is sent SIGIO.
    for name in ("fcntl", "fcntl64"):
        for request in (_F_SETOWN, _F_SETOWN_EX):
            calls.add_rule(_REFUSE, name, Arg(1, MASKED_EQ, _INT, request))
    for request in (_FIOSETOWN, _SIOCSPGRP):
        calls.add_rule(_REFUSE, "ioctl", Arg(1, MASKED_EQ, _INT, request))
    return calls
