"""A table: it shuffles, deals hand after hand of any game, and ends when the match does."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine.deal import NO_CARDS, Deal
from ..engine.events import Event, PayoutMade, Seat
from ..engine.game import AnyGame, AnyHand
from ..engine.hand import Setup
from ..engine.match import Match
from ..engine.moves import Move
from ..engine.shuffle import Shoe, Stock, commitment, lots, salt, shoe_secret
from ..errors import BadInput, IllegalMove, Refused
from ..language import tr
from .attendance import Attendance
from .duplicate import DuplicateMatch
from .events import (
    ClockStarted,
    ClockStopped,
    EntropyGiven,
    FaultRecorded,
    HandSettled,
    HandStarted,
    Leaving,
    Order,
    PlayerLeft,
    ScoresAmended,
    TableFinished,
    TableSeated,
    TableStruck,
    TimeCalled,
)
from .results import Result, result_of

MOST_FAULTS = 3
MOST_ENTROPY = 64


def seated_options(seated: TableSeated, game: AnyGame, seats: int) -> Any:
    """Return a table's options. They are remembered, since reading them takes as long as playing a hand."""
    return _read_options(msgspec.json.encode(seated.options), game, seats)


@lru_cache(maxsize=64)
def _read_options(stored: bytes, game: AnyGame, seats: int) -> Any:
    return game.table_options(msgspec.json.decode(stored), seats)


class Table:
    """The state of play at one table.

    Each command checks the rules, applies its events and returns them. `evolve` applies stored events.
    """

    def __init__(self, address: str, seated: TableSeated, game: AnyGame) -> None:
        self.address = address
        self.seated = seated
        self.game = game
        self.key = bytes.fromhex(seated.key)
        self.seats = len(seated.duplicate.orders[0] if seated.duplicate else seated.players)
        self.options = seated_options(seated, game, self.seats)
        self.match = self._new_match()
        self.hand: AnyHand | None = None
        """The hand in play, or between hands the last one."""
        self.started = HandStarted(0, 0, {})
        self.in_hand = False
        self.time_called = False
        self._time_is_up = False
        self.closed = False
        self.result: Result | None = None
        self.faults = Counter[Seat]()
        self.attendance = Attendance(seated)
        self.deals_to_people = not (seated.real_cards or all(player.bot for player in seated.players))
        self.paused = False
        self.entropy: dict[Seat, str] = {}
        self._play_off_hands: set[int] = set()
        self._game_of: dict[int, int] = {}
        """In a race, for each hand by its number, how many games were over before it."""

    def _new_match(self) -> Match[Any, Any]:
        if duplicate := self.seated.duplicate:
            return DuplicateMatch(self.game, self.options, len(self.seated.players), duplicate)
        return self.game.match(self.options, self.seats, lots(self.key, self.address))

    @property
    def to_move(self) -> Seat | None:
        return self.hand.to_move if self.hand and self.in_hand and not self.closed else None

    @property
    def order(self) -> Order:
        """The player now in each seat, named by their first seat. The order changes only at duplicate."""
        return self.started.order or tuple(range(1, self.seats + 1))

    def start(self) -> list[Event]:
        """Deal the first hand."""
        if self.hand or self.closed or self.seated.real_cards:
            raise Refused("This table is not waiting for its first deal")
        return self._deal_on([])

    def hand_in_play(self) -> AnyHand:
        if self.hand is None or self.closed or not self.in_hand:
            raise IllegalMove("TN-25", tr("this table is not in play"))
        return self.hand

    def move(self, seat: Seat, move: Move, how: str | None = None) -> list[Event]:
        """Make a move. `how` says why, if the seat did not choose it."""
        hand = self.hand_in_play()
        if self.paused or how or self.attendance.gone:
            self._check_unusual_move(seat, how)
        events = hand.play(seat, move)
        if self.deals_to_people:
            self.note_move(seat, move.verb, how)
            if self.attendance.has_timed_out_for_good(player := self.order[seat - 1]):
                self._apply(PlayerLeft(player, "time-outs"), events)
        if hand.to_move is None:
            self._settle(hand.payouts(), events, hand.void)
            return self._deal_on(events)
        if self.attendance.gone and self.attendance.nobody_to_play_against:
            return self._finish(events)
        return events

    def _check_unusual_move(self, seat: Seat, how: str | None) -> None:
        self._require_running()
        if self.has_left(seat) != (how == "forfeit"):
            raise Refused("Only a player who has given up the match has their moves made for them", "TN-71")

    def note_move(self, seat: Seat, verb: str, how: str | None) -> None:
        """Count a move for its player's attendance. A move's events do not say who chose it."""
        if how == "timeout":
            self.attendance.timed_out(self.order[seat - 1])
        elif how is None and verb not in self.game.asides:
            self.attendance.moved(self.order[seat - 1])

    def has_left(self, seat: Seat) -> bool:
        gone = self.attendance.gone
        return bool(gone) and self.order[seat - 1] in gone

    def leave(self, player: Seat, why: Leaving) -> list[Event]:
        """Have a person give up the match, by their own choice."""
        people = [seat for seat, who in enumerate(self.seated.players, start=1) if not who.bot]
        if not (self.deals_to_people and self.to_move and player in people) or why == "time-outs":
            raise Refused(tr("A person resigns during a hand that croupier has dealt"), "TN-73")
        if player in self.attendance.gone:
            raise Refused(tr("That player has already given up this match"), "TN-73")
        events = self._apply(PlayerLeft(player, why), [])
        return self._finish(events) if self.attendance.nobody_to_play_against else events

    def pause(self) -> list[Event]:
        self._require_running()
        return self._apply_in_play(ClockStopped())

    def start_clock(self, since: int) -> list[Event]:
        return self._apply_in_play(ClockStarted(since))

    def _apply_in_play(self, event: Event) -> list[Event]:
        if self.seated.real_cards or self.to_move is None:
            raise Refused("This table has no dealt hand in play", "TN-74")
        return self._apply(event, [])

    def _require_running(self) -> None:
        if self.paused:
            raise Refused("The clock is stopped", "TN-74")

    def give_entropy(self, seat: Seat, entropy: str) -> list[Event]:
        """Record a seat's text for the next shuffle, whose commitment the seat has already been shown."""
        if len(entropy.encode()) > MOST_ENTROPY:
            raise BadInput(tr("Entropy is {most} bytes at most.", most=MOST_ENTROPY))
        if self.closed or self.seated.duplicate or not self.started.next_commitment:
            raise Refused(tr("This table has no shuffle to come that takes entropy"))
        return self._apply(EntropyGiven(seat, entropy), [])

    def fault(self, seat: Seat, cause: str, output: str = "") -> list[Event]:
        if seat != self.to_move:
            raise Refused("Only the seat on the clock can be at fault")
        return self._apply(FaultRecorded(seat, cause, output), [])

    def call_time(self) -> list[Event]:
        """Make the hand in play the last of the match."""
        if self.seated.duplicate:
            raise Refused(
                "At duplicate every deal is played, or the scores could not be compared; "
                "a side that must leave forfeits",
                "TN-68",
            )
        if self.seated.real_cards or self.to_move is None:
            raise Refused("Time is called during a hand that croupier has dealt", "TN-68")
        if self.time_called:
            raise Refused("Time has been called already", "TN-68")
        return self._apply(TimeCalled(self.started.hand), [])

    def is_play_off(self, hand: int) -> bool:
        return hand in self._play_off_hands

    def races_on(self, hand: int | None) -> bool:
        """Whether a ruling on `hand` bears on a race still being run. None means a ruling on the table."""
        this_game = hand is None or self._game_of.get(hand) == self.match.games_over
        return self.match.is_a_race and bool(self.hand) and not self.closed and this_game

    def amend(self, dispute: int, changes: tuple[int, ...]) -> list[Event]:
        if not self.races_on(None) or len(changes) != self.seats:
            raise Refused("This table has no race in play whose scores a ruling could change")
        due = tuple(map(sum, zip(self.match.outcome().scores, changes, strict=True)))
        events = self._apply(ScoresAmended(dispute, changes), [])
        if self.match.outcome().scores != due:
            raise Refused("That would take a score below nothing, or past the end of the game", "TN-8")
        return events if self.in_hand else self._deal_on(events)

    def standing(self, left: Sequence[int] = (), on_time: bool = False) -> Result:
        """Return the result if the match ended now. Sides that left or made too many faults come last."""
        sides = self.seated.sides
        broken = [n for n, seats in enumerate(sides) if any(self.faults[s] >= MOST_FAULTS for s in seats)]
        last = sorted({*left, *broken, *self.attendance.sides_gone})
        result = replace(result_of(self.match.outcome(), sides, last), on_time=on_time)
        result = self.attendance.bearing_on(result)
        if isinstance(self.match, DuplicateMatch):
            return replace(result, by_deal=tuple(tuple(self.match.by_deal[seats[0] - 1]) for seats in sides))
        return result

    def _deal_on(self, events: list[Event]) -> list[Event]:
        """Deal until a move is due or the match is over: some hands end without a move."""
        while not (self.match.over or self._time_is_up or self.attendance.nobody_to_play_against):
            if self.seated.real_cards:
                return events
            hand = self._begin(self._next_hand(), events)
            hand.proceed(events)
            if hand.to_move is not None:
                return events
            self._settle(hand.payouts(), events, hand.void)
        return self._finish(events)

    def _finish(self, events: list[Event]) -> list[Event]:
        on_time = self._time_is_up and not self.match.over
        return self._apply(TableFinished(self.standing(on_time=on_time)), events)

    def _next_hand(self) -> HandStarted:
        setup, last = self.match.next_hand(), self.started
        started = HandStarted(last.hand + 1, setup.dealer, msgspec.to_builtins(setup.before))
        if isinstance(self.match, DuplicateMatch):
            deal = self.match.deal
            return replace(started, shoe=deal, commitment=self._commit(deal), order=self.match.order)
        if self._kept_pack() is not None:
            return replace(
                started, shoe=last.shoe, commitment=last.commitment, next_commitment=last.next_commitment
            )
        shoe = last.shoe + 1
        entropy = tuple(self.entropy.get(seat, "") for seat in self.order) if self.entropy else ()
        return replace(
            started,
            shoe=shoe,
            commitment=last.next_commitment or self._commit(shoe),
            next_commitment=self._commit(shoe + 1),
            entropy=entropy,
        )

    def _label(self, shoe: int) -> str:
        return f"{self.address.partition('/')[0] if self.seated.duplicate else self.address}/s{shoe}"

    def _commit(self, shoe: int) -> str:
        label = self._label(shoe)
        return commitment(label, self.seated.pack, shoe_secret(self.key, label))

    def _kept_pack(self) -> Stock | None:
        return self.match.kept_pack(self.hand) if self.hand else None

    def _settle(self, payouts: Sequence[PayoutMade], events: list[Event], void: bool) -> None:
        events += payouts
        number, amounts = self.started.hand, tuple(made.amount for made in payouts)
        pinch = salt(self.key, f"{self.address}/h{number}")
        self._apply(HandSettled(number, amounts, pinch, void, self.started.order), events)

    def _apply(self, event: Event, events: list[Event]) -> list[Event]:
        self.evolve(event)
        events.append(event)
        return events

    def _begin(self, started: HandStarted, events: list[Event]) -> AnyHand:
        before = msgspec.convert(started.before, self.game.before_type)
        setup: Setup[Any, Any] = Setup(self.options, self.seats, started.dealer, before)
        self.hand = self.game.hand(setup, self._deal(setup, started))
        self.started, self.in_hand = started, True
        if self.match.in_play_off:
            self._play_off_hands.add(started.hand)
        if self.match.is_a_race:
            self._game_of[started.hand] = self.match.games_over
        events.append(started)
        return self.hand

    def _deal(self, setup: Setup[Any, Any], started: HandStarted) -> Deal:
        if started.paper:
            return self.game.read_deal(setup, started.paper.deal) if started.paper.deal else NO_CARDS
        if started.shoe == self.started.shoe and (kept := self._kept_pack()) is not None:
            return self.game.deal(setup, kept)
        self.entropy = {}
        label, entropy = self._label(started.shoe), started.entropy or ("",) * self.seats
        return self.game.deal(setup, Shoe(label, self.seated.pack, shoe_secret(self.key, label), entropy))

    def evolve(self, event: Event) -> None:
        match event:
            case HandStarted():
                self._begin(event, [])
            case HandSettled():
                self.in_hand = False
                # A duplicate deal would come out the same again, so even a void one is done with.
                if self.hand and (self.seated.duplicate or not event.void):
                    self.match.add(self.hand, event.payouts)
                    self._time_is_up = self.time_called
            case TimeCalled():
                self.time_called = True
            case PlayerLeft():
                self.attendance.gone[event.player] = event.why
            case ClockStopped() | ClockStarted():
                self.paused = isinstance(event, ClockStopped)
            case EntropyGiven():
                self.entropy[event.seat] = event.entropy
            case FaultRecorded():
                self.faults[self.order[event.seat - 1]] += 1
            case ScoresAmended():
                self.match.amend(event.changes, between_hands=not self.in_hand)
            case TableFinished():
                self.closed, self.result = True, event.result
            case TableStruck():
                self.closed = True
            case TableSeated() | PayoutMade():
                pass
            case _ if self.hand:
                self.hand.evolve(event)
