"""Deciding whether an unexpected error comes from a damaged log or from a bug."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...domain.address import Address, read_address
from ...domain.errors import CroupierError, GameNotInstalled
from ...domain.tournament.rounds import Fixture
from ...infra.store.codec import Damaged
from ...infra.store.log import Log
from ..streams import Misfit, bug_in
from .links import Failure, Links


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
    only after an error.
    """
    try:
        yield
    except Misfit as misfit:
        where = read_address(misfit.stream)
        raise _verdict(log, where, misfit.error, with_tables=where.table is not None) from misfit.error
    except GameNotInstalled:
        _check_links(log, read_address(str(address)).cup)
        raise
    except (CroupierError, OSError, MemoryError):
        raise
    except Exception as error:
        raise _verdict(log, read_address(str(address)), error, with_tables=True) from error


def _verdict(log: Log, where: Address, error: Exception, with_tables: bool) -> CroupierError:
    from .spot_check import check_tables

    try:
        checked = check_tables(log, where.cup, lambda fixture: with_tables and is_under(where, fixture))
    except Damaged as damage:
        return Damaged(damage.stream, damage.n, damage.cause)
    if checked.failure:
        return as_damage(checked.failure)
    return bug_in(checked.tournament.settings.game, error)


def _check_links(log: Log, cup: str) -> None:
    """Raise `Damaged` if the hashes of a tournament's own stream do not hold.

    A game that seems not to be installed may be an altered name, and the hashes can be checked without the
    game.
    """
    links = Links(cup)
    try:
        for row in log.rows(cup):
            links.add(row)
    except Failure as failure:
        raise as_damage(failure) from None
