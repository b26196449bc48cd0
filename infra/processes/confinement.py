"""Having Linux confine a process: Landlock for files and signals, seccomp for the rest, and no privileges."""

import ctypes
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from landlock import FSAccess, Ruleset, landlock_abi_version, plumbing

from .readable import Readable

_SCOPES_SIGNALS = 6
"""The first version of Landlock that can restrict signals. It came with Linux 6.12."""
_SCOPE_SIGNAL = 2
_CAPABILITY_VERSION = 0x20080522
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")


@cache
def what_is_lacking() -> str | None:
    """Return what this Linux lacks for confining a process, if anything."""
    try:
        ctypes.set_errno(0)
        landlock_abi_version()
    except (OSError, ValueError):
        return "Landlock, which Linux has had since 5.13"
    try:
        from .syscalls import common_filter

        common_filter()
    except (OSError, RuntimeError, AttributeError):
        return "the libseccomp library"
    return None


@contextmanager
def confining(readable: Readable, writable: Sequence[Path]) -> Iterator[Callable[[], None]]:
    """Yield a function that confines, for good, the new process that calls it before running its program."""
    from .syscalls import common_filter, signal_filter

    ctypes.set_errno(0)  # The landlock package takes any errno for an error, even one of an earlier call.
    read, rules, calls = FSAccess.READ_FILE | FSAccess.EXECUTE, Ruleset(), common_filter()
    capset = plumbing.get_libc().capset

    def confine() -> None:
        # The rest of /proc would show croupier's command line, which may hold a seed or a password.
        _allow(rules, ["/proc/self"], FSAccess.READ_FILE | FSAccess.READ_DIR)
        rules.apply()
        if landlock_abi_version() >= _SCOPES_SIGNALS:
            _scope_signals()
        else:
            signal_filter(os.getpid()).load()
        calls.load()
        # Landlock has set no_new_privs, so not even root gets these back by running a program.
        if capset((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()):
            raise OSError(ctypes.get_errno(), "capabilities could not be dropped")

    try:
        _allow(rules, readable.whole, read | FSAccess.READ_DIR)
        _allow(rules, readable.listed, FSAccess.READ_DIR)
        _allow(rules, readable.files, read)
        _allow(rules, _DEVICES, FSAccess.READ_FILE | FSAccess.WRITE_FILE)
        rules.allow(*writable)
        yield confine
    finally:
        os.close(rules._fd)  # The package never does.


def _allow(rules: Ruleset, paths: Iterable[str], access: FSAccess) -> None:
    for path in paths:
        # A file that has just gone stays denied.
        with suppress(OSError):
            ctypes.set_errno(0)
            rules.allow(path, rules=access)
    ctypes.set_errno(0)


def _scope_signals() -> None:
    """Let this process signal only itself and what it starts. The landlock package has no call for that."""
    files, network = 0, 0
    scope = (ctypes.c_uint64 * 3)(files, network, _SCOPE_SIGNAL)
    attributes = ctypes.cast(scope, ctypes.POINTER(plumbing.RulesetAttr))
    plumbing.get_restrict_self()(plumbing.get_create_ruleset()(attributes, ctypes.sizeof(scope), 0), 0)
