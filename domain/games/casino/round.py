"""One round against the house: bets, the deal, insurance, each seat's hands, and then the house's."""

from collections.abc import Mapping, Sequence

from ...engine.deal import Deal, Piles
from ...engine.events import Event, PayoutMade, Seat, Viewer
from ...engine.hand import Hand, Setup
from ...engine.lines import Ask
from ...engine.moves import Legal, Move
from ...engine.scene import Account
from ...errors import IllegalMove
from ...language import tr
from . import legality, words
from .layout import RECORD, Layout
from .options import CasinoOptions, Stacks
from .payouts import payouts
from .steps import FOLLOWING, decided
from .traits import Traits
from .view import CasinoView, view_of


class Round(Hand[CasinoOptions, Stacks, CasinoView]):
    def __init__(self, setup: Setup[CasinoOptions, Stacks], deal: Deal, traits: Traits) -> None:
        super().__init__(setup, deal)
        self.layout = Layout(setup, traits)

    @property
    def to_move(self) -> Seat | None:
        waiting = self.layout.waiting
        return waiting[0].seat if waiting else None

    def legal(self, seat: Seat) -> Legal:
        return legality.legal_moves(self.layout, seat)

    def decide(self, seat: Seat, move: Move) -> Sequence[Event]:
        return (decided(self.layout, self.deal, seat, move),)

    def follow(self) -> Sequence[Event]:
        step = FOLLOWING.get(self.layout.phase)
        event = step(self.layout, self.deal) if step else None
        return () if event is None else (event,)

    def evolve(self, event: Event) -> None:
        if record := RECORD.get(type(event)):
            record(self.layout, event)
        self.void = self.layout.phase == "void"

    # Here events come one at a time, so these two take the same steps as the three above, with fewer calls.

    def play(self, seat: Seat, move: Move) -> list[Event]:
        event = decided(self.layout, self.deal, seat, move)
        RECORD[type(event)](self.layout, event)
        return self.proceed([event])

    def proceed(self, events: list[Event]) -> list[Event]:
        layout, deal = self.layout, self.deal
        while layout.phase in FOLLOWING and (event := FOLLOWING[layout.phase](layout, deal)) is not None:
            RECORD[type(event)](layout, event)
            events.append(event)
        self.void = layout.phase == "void"
        return events

    def default(self) -> str:
        return legality.time_out(self.layout)

    def view(self, viewer: Viewer) -> CasinoView:
        return view_of(self.layout, self.dealer, viewer)

    def payouts(self) -> Sequence[PayoutMade]:
        return payouts(self.layout)

    def account(self) -> Account:
        return words.account(self.layout, self.payouts())

    def dealt(self) -> Piles:
        if (dealt := self.layout.dealt) is None:
            return {}
        hands = {str(seat): cards for seat, cards in enumerate(dealt.hands, start=1)}
        return {**hands, "house": dealt.house, "stock": tuple(self.layout.drawn)}

    def opening_bet(self, seat: Seat) -> int:
        return self.layout.boxes[seat - 1].bet

    def decide_line(self, summary: Mapping[str, object], written: Sequence[int] | None) -> Sequence[Event]:
        events = super().decide_line(summary, written)
        for box, amount in zip(self.layout.boxes, written or (), strict=False):
            if amount and box.stack < self.options.min_bet:
                raise IllegalMove(
                    "CA-4",
                    tr("seat {seat} is out, so it is paid 0, not {amount}", seat=box.seat, amount=amount),
                )
            if -amount > box.stack:
                raise IllegalMove(
                    "CA-12",
                    tr(
                        "seat {seat} cannot lose {amount}: it had only {stack}",
                        seat=box.seat,
                        amount=-amount,
                        stack=box.stack,
                    ),
                )
        return events

    def line_asks(self, summary: Mapping[str, object], key: str, side: int | None) -> Ask | None:
        stack = self.layout.boxes[side or 0].stack
        return Ask(note=f"had {stack}") if stack >= self.options.min_bet else None

    def check_line_so_far(self, summary: Mapping[str, object], written: Sequence[int | None]) -> None:
        self.decide_line(summary, [amount or 0 for amount in written])
