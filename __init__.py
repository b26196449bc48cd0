"""Run, audit and replay card tournaments from an append-only event log. Start with `croupier.open`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api.club import *  # noqa: F403

__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # The API is loaded at its first use, so that the command line starts quickly.
    private = name.startswith("_") and name != "__all__"
    if not private and name.isidentifier() and not find_spec(f"{__name__}.{name}"):
        api = import_module(".api.club", __name__)
        if name in (*api.__all__, "__all__"):
            return getattr(api, name)
    raise AttributeError(f"module 'croupier' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *import_module(".api.club", __name__).__all__})
