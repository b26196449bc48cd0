"""What a hand is worth to each side, after the rulings on it."""

from collections.abc import Iterable, Sequence

from ...domain.table.events import Order
from ...domain.tournament.events import RulingMade
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament


def rulings_on(tournament: Tournament, fixture: Fixture, hand: int | None) -> list[RulingMade]:
    """Return the rulings so far on one hand of a table; with None, those on the table as a whole."""
    return [ruling for ruling in fixture.rulings if tournament.disputes[ruling.dispute].opened.hand == hand]


def worth_after_rulings(
    fixture: Fixture, payouts: Sequence[int], order: Order, rulings: Iterable[RulingMade], play_off: bool
) -> tuple[int, ...]:
    """Return what a hand adds to each side's score, after these rulings on it.

    `payouts` are by seat, as first paid, and `order` says who sat where at duplicate. The payouts of a hand
    in a play-off decide places, and add nothing.
    """
    by_player = dict(zip(order or range(1, len(payouts) + 1), payouts, strict=True))
    paid = [0 if play_off else by_player.get(seats[0], 0) for seats in fixture.seats]
    changes = (ruling.changes for ruling in rulings if ruling.changes)
    return tuple(map(sum, zip(paid, *changes, strict=True)))


def by_seat(fixture: Fixture, by_side: Sequence[int], order: Order = ()) -> tuple[int, ...]:
    """Return each side's amount once for each of its seats. At duplicate, `order` says who sat where."""
    amounts = {seat: amount for seats, amount in zip(fixture.seats, by_side, strict=False) for seat in seats}
    return tuple(amounts[seat] for seat in order or sorted(amounts))
