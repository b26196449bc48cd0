"""What all events share, and the payout, which every game makes in the same form."""

from typing import Final, Self, TypeAlias

from msgspec import Struct

Seat: TypeAlias = int
Viewer: TypeAlias = int
"""Whoever looks at a table: a seat, the `PUBLIC`, or an `AUDITOR`, who sees every card."""

PUBLIC: Final[Viewer] = 0
AUDITOR: Final[Viewer] = -1


class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """Something that happened, named in the past tense.

    Each subclass gives its stored name, as in `type = "pinochle.bid-made"`. That name and the fields never
    change once released: a new shape takes a new name.

    A game's event must say who may see it: it subclasses `PublicEvent` or `PrivateEvent`, or has a `seen_by`.
    """

    type = ""

    def seen_by(self, viewer: Viewer) -> Self | None:
        """Return the event as a seat or the public sees it: whole, with cards face down, or None if unseen.

        This is never called for an auditor, who sees every event whole.
        """
        return self


class PublicEvent(Event, frozen=True):
    """An event that everybody sees whole."""

    def seen_by(self, viewer: Viewer) -> Self:
        return self


class PrivateEvent(Event, frozen=True):
    """An event that only its own seat sees. The others are not told that it happened."""

    seat: Seat

    def seen_by(self, viewer: Viewer) -> Self | None:
        return self if viewer == self.seat else None


class Line(Struct, frozen=True, gc=False):
    """One item of a payout, with the clauses behind it.

    The label is stored, and `verify` compares it, so a new wording needs a new `Game.revision`.
    """

    label: str
    amount: int
    rules: tuple[str, ...]


class PayoutMade(Event, frozen=True):
    """What one seat wins or loses on the hand, with the lines that add up to it."""

    type = "payout-made"
    seat: Seat
    amount: int
    lines: tuple[Line, ...]


def payout(seat: Seat, *lines: Line) -> PayoutMade:
    """Return a seat's payout, whose amount is the sum of the lines."""
    return PayoutMade(seat, sum(line.amount for line in lines), lines)


def seats_after(seat: Seat, seats: int) -> tuple[Seat, ...]:
    """Return every seat in the order of play, from the one after `seat` round to `seat` itself."""
    return (*range(seat + 1, seats + 1), *range(1, seat + 1))
