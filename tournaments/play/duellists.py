"""The two bots of a duel: their names, and which version of each is playing."""

import inspect
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ...domain.tournament.entrants import COMMAND, FUNCTION
from ...infra.processes.launch import split_command
from ...infra.processes.program_files import files_of, fingerprint
from ...infra.store.access import program_at
from ...infra.store.log import Log
from .bots import BotFunction, read_kind
from .programs import check_program


class Duellist:
    """A bot that is known to start."""

    def __init__(self, log: Log, bot: str | BotFunction, unconfined: bool) -> None:
        self.kind = FUNCTION if callable(bot) else read_kind(bot)
        self.function = bot if callable(bot) else None
        self.program = program_at(log, self.kind, unconfined) if self.kind.startswith(COMMAND) else None
        self._files: list[Path] = []
        if self.program:
            check_program(log, self.kind, unconfined)
            self._files = files_of(self.program.command, unconfined, self.program.store)
        self.version = _version_of(self.function) if self.function else self._version_on_disk()

    def _version_on_disk(self) -> str:
        return fingerprint(self._files) if self.program else ""

    def has_changed(self) -> bool:
        """Whether the program that the next table would start is no longer the one that began."""
        return bool(self.program) and self._version_on_disk() != self.version

    @property
    def name(self) -> str:
        """The name of its kind, its function or its script."""
        name = getattr(self.function, "__name__", "bot") if self.function else self.kind
        if self.program:
            words = split_command(self.program.command)
            scripts = (word for word in words[1:] if Path(word).absolute() in self._files)
            name = Path(next(scripts, words[0])).stem
        return "-".join(re.findall(r"\w+", name))[:40] or "bot"


def _version_of(function: BotFunction) -> str:
    source = getattr(function, "__qualname__", type(function).__qualname__)
    with suppress(OSError, TypeError):
        source = inspect.getsource(function if inspect.isroutine(function) else type(function))
    return sha256(source.encode(errors="replace")).hexdigest()


def told_apart(names: Sequence[str]) -> list[str]:
    """Return the names, each with its place in the list if any two are alike."""
    uses = Counter(name.casefold() for name in names)
    return [name if uses[name.casefold()] == 1 else f"{name}-{n}" for n, name in enumerate(names, start=1)]
