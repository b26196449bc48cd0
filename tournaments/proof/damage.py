"""Deciding whether an unexpected error comes from a damaged log or from a bug."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...domain.address import Address, read_address
from ...domain.errors import CroupierError, GameNotInstalled, UnknownName
from ...domain.tournament.rounds import Fixture
from ...infra.plugins import game_ids
from ...infra.store.codec import Damaged
from ...infra.store.log import Log
from ..streams import Misfit, bug_in, open_tournament
from .links import Failure, Links
from .spot_check import check_tables


def as_damage(failure: Failure) -> Damaged:
    return Damaged(failure.stream, failure.n, failure.cause)


def is_under(address: Address, fixture: Fixture) -> bool:
    """Whether a table is at an address or below it. An address with no sitting takes in every sitting."""
    seating = fixture.seating
    return (
        address.round in (None, fixture.round)
        and address.table in (None, seating.table)
        and address.sitting in (None, seating.sitting)
    )


@contextmanager
def reporting_damage(log: Log, address: Address | str) -> Iterator[None]:
    """Turn an unexpected error inside into `Damaged` if the log fails its checks, and otherwise into `Bug`.

    The checks are those of `verify`, on the tournament's own stream and the tables under `address`. They run
    only after an error. If the tournament's game is missing here, the error is `GameNotInstalled`.
    """
    try:
        yield
    except Misfit as misfit:
        where = read_address(misfit.stream)
        raise _verdict(log, where, misfit.error, with_tables=where.table is not None) from misfit.error
    except (Damaged, UnknownName):
        # Without its game, an event's type is unknown, just as if it had been altered.
        if missing := _without_its_game(log, read_address(str(address)).cup):
            raise missing from None
        raise
    except (CroupierError, OSError):
        raise
    except Exception as error:
        raise _verdict(log, read_address(str(address)), error, with_tables=True) from error


def _verdict(log: Log, where: Address, error: Exception, with_tables: bool) -> CroupierError:
    if missing := _without_its_game(log, where.cup):
        return missing
    try:
        checked = check_tables(log, where.cup, lambda fixture: with_tables and is_under(where, fixture))
    except Damaged as damage:
        return Damaged(damage.stream, damage.n, damage.cause)
    if checked.failure:
        return as_damage(checked.failure)
    return bug_in(checked.tournament.settings.game, error)


def _without_its_game(log: Log, cup: str) -> CroupierError | None:
    """Return the error for a tournament whose game is not installed, or None for any other."""
    game = None
    with suppress(Damaged, UnknownName):
        game = open_tournament(log, cup).tournament.settings.game
    if game is None or game in game_ids():
        return None
    # The game's name may itself have been altered, and the hashes can be checked without the game.
    links = Links(cup)
    try:
        for row in log.rows(cup):
            links.add(row)
    except Failure as failure:
        return as_damage(failure)
    return GameNotInstalled(game)
