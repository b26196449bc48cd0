"""The two bots of a duel: their names, and which version of each is playing."""

import inspect
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from ....domain.errors import first_few
from ....domain.tournament.entrants import COMMAND, FUNCTION
from ....infra.processes.launch import split_command
from ....infra.processes.program_files import digests_of, files_of, fingerprint
from ....infra.store.access import program_at
from ....infra.store.log import Log
from ..bots import BotFunction, read_kind
from ..programs import check_program


class Duellist:
    """A bot that is known to start."""

    def __init__(self, log: Log, bot: str | BotFunction, unconfined: bool, transcript: Path | None) -> None:
        self.kind = FUNCTION if callable(bot) else read_kind(bot)
        self.function = bot if callable(bot) else None
        self.program = program_at(log, self.kind, unconfined) if self.kind.startswith(COMMAND) else None
        self._files: list[Path] = []
        if self.program:
            check_program(log, self.kind, unconfined)
            self._files = files_of(self.program.command, unconfined, self.program.store, transcript)
        self._digests = digests_of(self._files)
        on_disk = fingerprint(self._digests) if self.program else ""
        self.version = _version_of(self.function) if self.function else on_disk

    def changed_files(self) -> list[Path]:
        """Return the files in which the program that the next table would start is not the one that began."""
        now = digests_of(self._files)
        return [path for path in self._files if now.get(path) != self._digests.get(path)]

    def files_written_after(self, microseconds: int) -> list[Path]:
        """Return the likely causes of a new version. The log has one digest for all, which cannot tell."""
        return [path for path in self._digests if path.stat().st_ctime_ns > 1000 * microseconds]

    @property
    def name(self) -> str:
        """The name of its kind, its function, its module or its script."""
        name = getattr(self.function, "__name__", "bot") if self.function else self.kind
        if self.program:
            words = split_command(self.program.command)
            scripts = (word for word in words[1:] if Path(word).absolute() in self._files)
            module = next((word for flag, word in pairwise(words) if flag == "-m"), None)
            script = next(scripts, None)
            is_a_module = module and (script is None or words.index("-m") < words.index(script))
            name = module if module and is_a_module else Path(script or words[0]).stem
        return "-".join(re.findall(r"\w+", name))[:40] or "bot"


def _version_of(function: BotFunction) -> str:
    source = getattr(function, "__qualname__", type(function).__qualname__)
    with suppress(OSError, TypeError):
        source = inspect.getsource(function if inspect.isroutine(function) else type(function))
    return sha256(source.encode(errors="replace")).hexdigest()


def file_names(paths: Sequence[Path]) -> str:
    here = Path.cwd()
    return first_few([str(path.relative_to(here) if path.is_relative_to(here) else path) for path in paths])


def names_of(first: Duellist, second: Duellist) -> list[str]:
    """Return their names. Namesakes get the words in which their commands differ, as in `bot-new`."""
    if first.name.casefold() != second.name.casefold():
        return [first.name, second.name]
    return [_named_against(first, second), _named_against(second, first)]


def _named_against(bot: Duellist, rival: Duellist) -> str:
    own, theirs = (Counter(re.findall(r"\w+", each.kind)) for each in (bot, rival))
    return "-".join([bot.name, *(own - theirs)])[:40].rstrip("-")


def told_apart(names: Sequence[str]) -> list[str]:
    """Return the names, each with its place in the list if any two are alike."""
    uses = Counter(name.casefold() for name in names)
    return [name if uses[name.casefold()] == 1 else f"{name}-{n}" for n, name in enumerate(names, start=1)]
