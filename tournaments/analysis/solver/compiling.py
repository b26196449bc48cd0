"""Compiling the kernel with numba. Without the `analysis` extra, the same source runs as Python."""

from collections.abc import Callable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])

IS_COMPILED = find_spec("numba") is not None


def kernel(function: Function) -> Function:
    """Mark a function that only the kernel calls. It may not allocate."""
    if not IS_COMPILED:
        return function
    from numba.extending import register_jitable

    marked: Function = register_jitable(forceinline=True, **_OPTIONS)(function)
    return marked


def entry(function: Function) -> Function:
    """Mark a function that Python calls. It is compiled at its first call, and kept on disk."""
    if not IS_COMPILED:
        return function
    import numba

    # numba notices a change only to the function's own file, so the cache is named after all of them.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_cache_folder(numba.config.CACHE_DIR))
    try:
        compiled: Function = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual
    return compiled


# Counting references to the arrays, and testing for a division by zero, would take much of the time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def _cache_folder(chosen: str) -> Path:
    here = Path(__file__).parent
    source = sha256(b"".join(path.read_bytes() for path in sorted(here.glob("*.py"))))
    return Path(chosen or here / "__pycache__") / f"kernel-{source.hexdigest()[:12]}"


def _teach_bit_length() -> None:
    """Give numba `int.bit_length`, which is one instruction, for the numbers from 0 up."""
    from numba import types
    from numba.extending import intrinsic, overload_method

    def leading_zeros(_: object, number: object) -> object:
        def emit(context: Any, builder: Any, _: object, arguments: Any) -> object:
            return builder.ctlz(arguments[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), emit

    count = intrinsic(leading_zeros)
    overload_method(types.Integer, "bit_length")(lambda number: lambda number: 64 - count(number))


if IS_COMPILED:
    _teach_bit_length()
