"""What needs no store: the games, the referee and simulation."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, overload

from ..domain.engine.game import AnyGame
from ..domain.engine.referee import Verdict
from ..domain.errors import BadInput
from ..infra.plugins import all_games, find_game, game_ids
from ..tournaments.analysis.reneges import Hindsight
from ..tournaments.play import simulation
from ..tournaments.play.bots import BotFunction
from ..tournaments.proof.refereeing import Invalid, referee_file, referee_record
from .flags import command
from .opened import File, Report, silent


@overload
def games(game: str | None = None, schema: Literal[False] = False) -> list[AnyGame]: ...


@overload
def games(game: str | None = None, *, schema: Literal[True]) -> dict[str, Any]: ...


def games(game: str | None = None, schema: bool = False) -> list[AnyGame] | dict[str, Any]:
    """Return the games, or just one. Each has an `id`, a `title`, `seat_counts` and `option_help()`.

    With `schema`, return the JSON Schema of the lines that a bot of that game is sent.
    """
    if not schema:
        return [find_game(game)] if game else all_games()
    if not game:
        raise BadInput(f"Each game has its own schema, so name one: {', '.join(game_ids())}.")
    from ..tournaments.play.schema.messages import bot_schema

    return bot_schema(find_game(game))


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
    transcript: File | None = None,
) -> simulation.Simulation:
    """Play hands with no store. Give one kind of bot for all seats, or one for each.

    Every line to and from a `cmd:` bot is kept in the file `transcript`.
    """
    kinds = [bots] if isinstance(bots, str) or callable(bots) else bots or ["basic"]
    return simulation.simulate(
        find_game(game),
        hands,
        kinds,
        options or {},
        None if seed is None else str(seed),
        report,
        unconfined,
        None if transcript is None else Path(transcript),
    )
