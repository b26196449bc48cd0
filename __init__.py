"""Run, audit and replay card tournaments from an append-only event log. Start with `croupier.open`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403

__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # The API is loaded at its first use, so that the command line starts quickly.
    if (
        name in ("cli", "domain", "infra", "projections", "tournaments", "web")
        or (name.startswith("_")
        and name != "__all__")
    ):
        raise AttributeError(f"module 'croupier' has no attribute {name!r}")
    api = import_module(".api", __name__)
    if name not in (*api.__all__, "__all__", "api"):
        raise AttributeError(f"module 'croupier' has no attribute {name!r}")
    return api if name == "api" else getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *import_module(".api", __name__).__all__})
