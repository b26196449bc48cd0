"""Telling a person at a terminal why the solver's first answer is slow."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec


@contextmanager
def saying_if_it_compiles() -> Iterator[None]:
    if not sys.stderr.isatty() or find_spec("numba") is None:
        yield
        return
    from numba.core import event

    # numba reports each function of the kernel, and none if it finds them on disk.
    handlers = {"on_start": lambda *_: _say_once(), "on_end": lambda *_: None}
    with event.install_listener("numba:compile", type("Herald", (event.Listener,), handlers)()):
        yield


@cache
def _say_once() -> None:
    print("Compiling the solver. This takes about 10 seconds, and only once.", file=sys.stderr)
