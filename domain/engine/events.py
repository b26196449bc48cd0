"""What all events share, and the payout, which every game makes in the same form."""

from typing import Final, Self, TypeAlias

from msgspec import Struct

Seat: TypeAlias = int
Viewer: TypeAlias = int
"""A seat, or one of the two below."""

PUBLIC: Final[Viewer] = 0
AUDITOR: Final[Viewer] = -1


class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """A fact in the past tense.

    Each subclass gives its stored name, as in `type = "pinochle.bid-made"`. That name and the fields never
    change once released: a new shape takes a new name.
    """

    type = ""

    def seen_by(self, viewer: Viewer) -> Self | None:
        """The event as a seat or the public sees it: whole, with cards face down, or not at all.

        An auditor sees every event whole, and this is not asked.
        """
        return self


class Line(Struct, frozen=True, gc=False):
    """One line of a payout's sum. It is stored and verified, so changing a label changes the rules."""

    label: str
    amount: int
    rules: tuple[str, ...]


class PayoutMade(Event, frozen=True):
    type = "payout-made"
    seat: Seat
    amount: int
    lines: tuple[Line, ...]


def payout(seat: Seat, *lines: Line) -> PayoutMade:
    return PayoutMade(seat, sum(line.amount for line in lines), lines)


def seats_after(seat: Seat, seats: int) -> tuple[Seat, ...]:
    """Every seat in the order of play, from the one after `seat` round to `seat` itself."""
    return (*range(seat + 1, seats + 1), *range(1, seat + 1))
