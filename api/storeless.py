"""What needs no store: the games, the referee and simulation."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import overload

from ..domain.engine.game import AnyGame
from ..domain.engine.referee import Verdict
from ..infra.plugins import all_games, find_game
from ..tournaments.analysis.reneges import Hindsight
from ..tournaments.play import simulation
from ..tournaments.play.bots import BotFunction
from ..tournaments.proof.refereeing import Invalid, referee_file, referee_record
from .flags import command
from .opened import File, Report, silent


def games(game: str | None = None) -> list[AnyGame]:
    """Return the games, or just one. Each has an `id`, a `title`, `seat_counts` and `option_help()`."""
    return [find_game(game)] if game else all_games()


@overload
def referee(record: Mapping[str, object]) -> Verdict: ...


@overload
def referee(record: File) -> list[Verdict | Invalid]: ...


def referee(record: Mapping[str, object] | File) -> Verdict | list[Verdict | Invalid]:
    """Judge a hand record, or each one in a file."""
    if isinstance(record, Mapping):
        return referee_record(record, Hindsight().added_to)
    return [verdict for _, verdict in referee_file(Path(record), Hindsight().added_to)]


@command(bot="bots", option="options")
def simulate(
    game: str,
    hands: int = 10_000,
    bots: str | BotFunction | Sequence[str | BotFunction] = "basic",
    options: Mapping[str, object] | None = None,
    seed: int | str | None = None,
    report: Report = silent,
    *,
    unconfined: bool = False,
) -> simulation.Simulation:
    """Play hands with no store. Give one kind of bot for all seats, or one for each."""
    kinds = [bots] if isinstance(bots, str) or callable(bots) else bots or ["basic"]
    return simulation.simulate(
        find_game(game), hands, kinds, options or {}, None if seed is None else str(seed), report, unconfined
    )
