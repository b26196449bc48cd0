"""All that has happened in a hand. The steps judge it, and only the effects of events change it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct

from ...engine.cards import Card, Cards
from ...engine.deal import Deal
from ...engine.events import Seat, seats_after
from . import events as ev
from .melds import NO_TRUMPS, Meld
from .pack import without
from .rules import Rules
from .tricks import CardSet, Trick


class Tabled(Struct):
    """A card that lies face up in the two-handed game, with the melds in which it has served (TP-6)."""

    card: Card
    served: list[str]


class _Seating(NamedTuple):
    seats: range
    players: tuple[Seat, ...]
    left_of: Mapping[Seat, Seat]
    zeros: dict[Seat, int]


@lru_cache(maxsize=64)
def _seating(size: int, dealer: Seat, playing: int) -> _Seating:
    seats, players = range(1, size + 1), seats_after(dealer, size)[:playing]
    left_of = dict(zip(players, (*players[1:], players[0]), strict=True))
    return _Seating(seats, players, left_of, dict.fromkeys(seats, 0))


class State(Struct, eq=False, gc=False):
    rules: Rules
    deal: Deal
    dealer: Seat
    seats: range
    sides: int
    players: tuple[Seat, ...]
    """The seats that hold cards, eldest first."""
    left_of: Mapping[Seat, Seat]

    held: dict[Seat, list[Card]]
    """Each seat's cards, in the order in which a player holds them."""
    waiting: list[Seat]
    """The seats that have not passed, starting with the next to call."""
    trick: Trick
    to_play: Seat | None
    tricks: dict[Seat, int]
    points: dict[Seat, int]

    dealt: ev.HandDealt | None = None
    shown: dict[Seat, list[Card]] = {}
    """Those of a seat's cards that everyone has been shown, and knows that it still holds."""
    widow: Cards = ()
    buried: Cards = ()
    buried_shown: bool = False

    calls: dict[Seat, int | None] = {}
    """Each seat's latest bid, or None once it has passed."""
    bid: int = 0
    bidder: Seat = 0
    """0 until the auction is won."""
    looked: bool = False
    trump: str = NO_TRUMPS
    gifts: int = 0
    swap: ev.DixSwapped | None = None

    meld: dict[Seat, int] = {}
    melds: dict[Seat, tuple[Meld, ...]] = {}
    """What each seat's meld is made of, once it has been shown."""
    aces_announced: list[Seat] = []

    forced: CardSet | None = None
    """What the trick forces on the seat `to_play`. It is kept so that it is worked out once in a turn."""

    face_up: Card | None = None
    drawn: list[Card] = []
    """The cards that have left the stock, starting with the one turned up."""
    tabled: dict[Seat, list[Tabled]] = {}
    to_draw: list[Seat] = []
    melded_this_turn: bool = False

    ending: ev.Ending | None = None
    offender: Seat | None = None
    scored: ev.HandScored | None = None

    @classmethod
    def before_the_deal(cls, rules: Rules, size: int, dealer: Seat, deal: Deal) -> Self:
        seats, players, left_of, zeros = _seating(size, dealer, rules.players)
        sides = 2 if rules.partners else size
        held: dict[Seat, list[Card]] = {seat: [] for seat in seats}
        waiting, trick, to_play = [*players], Trick(rules.must_beat), players[0]
        tricks, points = zeros.copy(), zeros.copy()
        return cls(
            rules, deal, dealer, seats, sides, players, left_of, held, waiting, trick, to_play, tricks, points
        )

    def side_of(self, seat: Seat) -> int:
        return (seat - 1) % self.sides

    def by_side(self, by_seat: Mapping[Seat, int]) -> list[int]:
        totals = [0] * self.sides
        for seat, figure in by_seat.items():
            if figure:
                totals[(seat - 1) % self.sides] += figure
        return totals

    def on_table(self, seat: Seat) -> list[Card]:
        return [tabled.card for tabled in self.tabled[seat]] if seat in self.tabled else []

    def concealed(self, seat: Seat) -> list[Card]:
        return without(self.held[seat], self.on_table(seat))
