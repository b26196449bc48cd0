"""A table: it shuffles, deals hand after hand of any game, and ends when the match does."""

from collections.abc import Sequence
from typing import Any

import msgspec

from .deal import NO_CARDS
from .errors import IllegalMove, Refused
from .events import Event, PayoutMade, Seat
from .game import AnyGame, AnyHand
from .hand import Setup
from .moves import Move
from .results import Result, result_of
from .shuffle import Shoe, Stock, commitment, lots, salt, shoe_secret
from .table_events import HandSettled, HandStarted, TableFinished, TableSeated, TableStruck


class Table:
    """`start` and `move` judge, apply their events and return them. `evolve` follows stored events."""

    def __init__(self, address: str, seated: TableSeated, game: AnyGame) -> None:
        self.address = address
        self.seated = seated
        self.game = game
        self.seats = len(seated.players)
        self.key = bytes.fromhex(seated.key)
        self.options = game.table_options(seated.options, self.seats)
        self.match = game.match(self.options, self.seats, lots(self.key, address))
        self.hand: AnyHand | None = None
        """The hand in play, or between hands the last one."""
        self.hands_started = 0
        self.in_hand = False
        self.closed = False
        self.result: Result | None = None
        self._shoe = 0
        self._commitments = ("", "")

    @property
    def to_move(self) -> Seat | None:
        return self.hand.to_move if self.hand and not self.closed else None

    def start(self) -> list[Event]:
        """Deal the first hand."""
        if self.hand or self.closed or self.seated.real_cards:
            raise Refused("this table is not waiting for its first deal")
        return self._deal_on([])

    def move(self, seat: Seat, move: Move) -> list[Event]:
        hand = self.hand
        if hand is None or self.closed:
            raise IllegalMove("TN-25", "this table is not in play")
        events = hand.play(seat, move)
        if hand.to_move is None:
            self._settle(hand.payouts(), events)
            self._deal_on(events)
        return events

    def _deal_on(self, events: list[Event]) -> list[Event]:
        """Deal until a move is due or the match is over: some hands end without a move."""
        while not self.match.over:
            hand = self._begin(self._next_hand(), events)
            hand.proceed(events)
            if hand.to_move is not None:
                return events
            self._settle(hand.payouts(), events)
        return self._apply(TableFinished(result_of(self.match.outcome(), self.seated.sides)), events)

    def _next_hand(self) -> HandStarted:
        setup = self.match.next_hand()
        shoe, commitments = self._shoe, self._commitments
        if self._kept_pack() is None:
            shoe += 1
            commitments = commitments[1] or self._commit(shoe), self._commit(shoe + 1)
        before = msgspec.to_builtins(setup.before)
        return HandStarted(self.hands_started + 1, setup.dealer, before, shoe, *commitments)

    def _commit(self, shoe: int) -> str:
        label = f"{self.address}/s{shoe}"
        return commitment(label, self.game.pack(self.options), shoe_secret(self.key, label))

    def _kept_pack(self) -> Stock | None:
        return self.match.kept_pack(self.hand) if self.hand else None

    def _settle(self, payouts: Sequence[PayoutMade], events: list[Event]) -> None:
        events += payouts
        amounts = tuple(made.amount for made in payouts)
        pinch = salt(self.key, f"{self.address}/h{self.hands_started}")
        self._apply(
            HandSettled(self.hands_started, amounts, pinch, bool(self.hand and self.hand.void)), events
        )

    def _apply(self, event: Event, events: list[Event]) -> list[Event]:
        self.evolve(event)
        events.append(event)
        return events

    def _begin(self, started: HandStarted, events: list[Event]) -> AnyHand:
        before = msgspec.convert(started.before, self.game.before_type)
        setup: Setup[Any, Any] = Setup(self.options, self.seats, started.dealer, before)
        deal = NO_CARDS if started.shoe is None else self.game.deal(setup, self._pack_for(started))
        self.hand = self.game.hand(setup, deal)
        self.hands_started, self.in_hand = started.hand, True
        self._shoe, self._commitments = started.shoe or 0, (started.commitment, started.next_commitment)
        events.append(started)
        return self.hand

    def _pack_for(self, started: HandStarted) -> Stock:
        if started.shoe == self._shoe and (kept := self._kept_pack()) is not None:
            return kept
        label = f"{self.address}/s{started.shoe}"
        entropy = started.entropy or ("",) * self.seats
        return Shoe(label, self.game.pack(self.options), shoe_secret(self.key, label), entropy)

    def evolve(self, event: Event) -> None:
        match event:
            case HandStarted():
                self._begin(event, [])
            case HandSettled():
                self.in_hand = False
                if self.hand and not event.void:
                    self.match.add(self.hand, event.payouts)
            case TableFinished():
                self.closed, self.result = True, event.result
            case TableStruck():
                self.closed = True
            case TableSeated() | PayoutMade():
                pass
            case _ if self.hand:
                self.hand.evolve(event)
