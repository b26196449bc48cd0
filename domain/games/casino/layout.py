"""The cards and chips on the table, and how each event changes them."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from msgspec import Struct, field

from ...engine.cards import Card, Cards
from ...engine.events import Event, Seat, seats_after
from ...engine.hand import Setup
from . import events as ev
from .counting import ACES, count
from .options import CasinoOptions, Stacks
from .traits import Traits

Phase: TypeAlias = Literal["betting", "dealing", "insurance", "play", "house", "over", "void"]
State: TypeAlias = Literal["open", "rescued", "surrendered", ev.Finish]

STANDING = ("standing", "trick")
"""The states of a hand that waits to be compared with the house's."""


@lru_cache(maxsize=64)
def table_order(dealer: Seat, stacks: tuple[int, ...], min_bet: int) -> tuple[Seat, ...]:
    """The seats that are in, from the first to bet (CA-4, CA-5)."""
    return tuple(seat for seat in seats_after(dealer, len(stacks)) if stacks[seat - 1] >= min_bet)


class Holding(Struct, gc=False):
    """One hand: a seat's or the house's."""

    cards: Cards = ()
    total: int = 0
    soft: bool = False
    stake: int = 0
    number: ev.HandNumber = None
    doubles: tuple[int, ...] = ()
    state: State = "open"
    locked: bool = False
    """It is a split ace that gets only one card (CA-20)."""

    @property
    def ace_and_ten(self) -> bool:
        return self.total == 21 and self.soft and len(self.cards) == 2


class Box(Struct, gc=False):
    """One seat's place on the layout."""

    seat: Seat
    stack: int
    """Its chips when the round began."""
    spare: int
    """What it may still put up (CA-12)."""
    bet: int = 0
    insurance: int = 0
    hands: list[Holding] = []
    current: int = 0
    """The place in `hands` of the one being played, or else of the next or the last."""
    hand: Holding = field(default_factory=Holding)
    """The hand in that place. Before the deal it has no cards."""


class Layout:
    def __init__(self, setup: Setup[CasinoOptions, Stacks], traits: Traits) -> None:
        self.options = options = setup.options
        self.traits = traits
        stacks = setup.before.stacks
        self.boxes: list[Box] = []
        self.order: list[Box] = []
        for seat, stack in enumerate(stacks, 1):
            self.boxes.append(Box(seat, stack, stack))
        for seat in table_order(setup.dealer, stacks, options.min_bet):
            self.order.append(self.boxes[seat - 1])
        self.phase: Phase = "betting"
        self.waiting = self.order.copy()
        """The seats that have yet to act in this phase, from the one on the clock."""
        self.house = Holding()
        self.hole_is_down = False
        """Whether any of the house's cards is hidden from the seats."""
        self.dealt: ev.CardsDealt | None = None
        self.drawn: list[Card] = []
        self.best_standing = 0
        """The highest total of a standing hand, or 0 if there is none."""

    @property
    def showing(self) -> Cards:
        """The house's cards as the seats see them."""
        return self.dealt.house_showing() if self.dealt and self.hole_is_down else self.house.cards

    def is_natural(self, hand: Holding) -> bool:
        return hand.ace_and_ten and (not hand.number or self.options.split_natural)

    def bet(self, event: ev.BetPlaced) -> None:
        box = self.boxes[event.seat - 1]
        box.bet = event.amount
        box.spare -= event.amount
        del self.waiting[:1]
        if not self.waiting:
            self.phase = "dealing"

    def lay_out(self, dealt: ev.CardsDealt) -> None:
        self.dealt = dealt
        for box in self.order:
            cards = dealt.hands[box.seat - 1]
            total, soft = count(cards)
            box.hand = Holding(cards, total, soft, box.bet)
            box.hands.append(box.hand)
        total, soft = count(dealt.house)
        self.house = Holding(dealt.house, total, soft)
        self.hole_is_down = False in dealt.face_up
        self.phase, self.waiting = "play", self.order.copy()
        if dealt.house[0] in ACES and self.options.insurance:
            winners_skip = self.traits.twenty_one_wins
            if asked := [box for box in self.order if not (winners_skip and box.hands[0].ace_and_ten)]:
                self.phase, self.waiting = "insurance", asked

    def insure(self, seat: Seat, amount: int) -> None:
        box = self.boxes[seat - 1]
        box.insurance = amount
        box.spare -= amount
        del self.waiting[:1]
        if not self.waiting:
            self.phase, self.waiting = "play", self.order.copy()

    def seat_draws(self, event: ev.HandHit | ev.SplitHandDrew | ev.HandDoubled) -> None:
        hand = self.boxes[event.seat - 1].hand
        hand.cards += (event.card,)
        hand.total, hand.soft = event.total, event.soft
        self.drawn.append(event.card)

    def double(self, event: ev.HandDoubled) -> None:
        box = self.boxes[event.seat - 1]
        hand = box.hand
        box.spare -= event.amount
        hand.stake += event.amount
        hand.doubles += (event.amount,)
        self.seat_draws(event)

    def split(self, event: ev.PairSplit) -> None:
        box = self.boxes[event.seat - 1]
        box.spare -= event.amount
        halves = []
        for card in event.cards:
            total, soft = count((card,))
            locked = card in ACES and not self.options.hit_split_aces
            halves.append(Holding((card,), total, soft, event.amount, locked=locked))
        box.hands[box.current : box.current + 1] = halves
        box.hand = halves[0]
        for number, hand in enumerate(box.hands, start=1):
            hand.number = number

    def finish(self, seat: Seat, state: State) -> None:
        box = self.boxes[seat - 1]
        hand = box.hand
        hand.state = state
        if state in STANDING and hand.total > self.best_standing:
            self.best_standing = hand.total
        if hand is not box.hands[-1]:
            box.current += 1
            box.hand = box.hands[box.current]
            return
        del self.waiting[:1]
        if not self.waiting:
            self.phase = "house"

    def reveal(self, event: ev.HouseRevealed) -> None:
        self.hole_is_down = False
        self.phase, self.waiting = "house", []

    def house_draws(self, event: ev.HouseDrew) -> None:
        house = self.house
        house.cards += (event.card,)
        house.total, house.soft = event.total, event.soft
        self.drawn.append(event.card)

    def end(self, event: ev.HouseFinished) -> None:
        self.house.state, self.phase = event.how, "over"

    def void(self, event: ev.RoundVoided) -> None:
        self.phase, self.waiting = "void", []


# A table, because `match` would try the classes one by one for every event of a simulation.
RECORD: Mapping[type[Event], Callable[[Layout, Any], None]] = {
    ev.BetPlaced: Layout.bet,
    ev.CardsDealt: Layout.lay_out,
    ev.InsuranceTaken: lambda layout, event: layout.insure(event.seat, event.amount),
    ev.InsuranceDeclined: lambda layout, event: layout.insure(event.seat, 0),
    ev.HandHit: Layout.seat_draws,
    ev.HandStood: lambda layout, event: layout.finish(event.seat, "standing"),
    ev.HandDoubled: Layout.double,
    ev.HandRescued: lambda layout, event: layout.finish(event.seat, "rescued"),
    ev.PairSplit: Layout.split,
    ev.SplitHandDrew: Layout.seat_draws,
    ev.HandSurrendered: lambda layout, event: layout.finish(event.seat, "surrendered"),
    ev.HandFinished: lambda layout, event: layout.finish(event.seat, event.how),
    ev.HouseRevealed: Layout.reveal,
    ev.HouseDrew: Layout.house_draws,
    ev.HouseFinished: Layout.end,
    ev.RoundVoided: Layout.void,
}
