"""A hand record, or another way in which it could have gone, played event by event through the rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ...domain.engine.events import AUDITOR, Event, Seat
from ...domain.engine.game import AnyHand
from ...domain.engine.moves import Move
from ...domain.engine.record import HandRecord
from ...domain.engine.scene import Remark, Scene, sentence, with_names
from ...domain.errors import IllegalMove, InvalidRecord
from ...tournaments.analysis.lines import hand_after
from ...tournaments.analysis.playouts.playing import LONGEST_HAND, WAIT
from .scenes import scene_of
from .wording import payout_in_words


class Beat(NamedTuple):
    """One event in words, and the table just after it."""

    text: str
    rules: tuple[str, ...]
    scene: Scene
    begins_a_move: bool = False
    payouts: tuple[int, ...] | None = None
    """Only on the last beat of a hand that has ended."""


def as_recorded(record: HandRecord) -> list[Beat]:
    """Return a record's beats, as far as it is legal."""
    play = _Play(record, record.game.hand(record.setup, record.deal))
    play.follow()
    with suppress(IllegalMove):
        for seat, move in record.moves:
            play.make(seat, move)
    return play.ended()


def other_line(record: HandRecord, number: int, moves: Sequence[str]) -> list[Beat]:
    """Return the beats from move `number` on, had `moves` been made. After those, `basic` plays every seat.

    A move is written as in a record: `2 play AD`. A line stops short at a card that the record lacks.
    """
    play = _Play(record, hand_after(record, number - 1))
    with suppress(InvalidRecord):
        for seat, move in _going_on(record, play.hand, moves):
            play.make(seat, record.game.grammar.read(move))
    return play.ended()


def _going_on(record: HandRecord, hand: AnyHand, moves: Sequence[str]) -> Iterator[tuple[Seat, str]]:
    for written in moves:
        mover, _, move = written.partition(" ")
        if move != WAIT or hand.to_move == int(mover):
            yield int(mover), move
    chance = Random(0)
    for _ in range(LONGEST_HAND):
        if (seat := hand.to_move) is None:
            return
        yield seat, record.game.basic(hand.view(seat), hand.legal(seat), hand.options, chance)


class _Play:
    """Does what `Hand.play` does, but looks at the table after each event."""

    def __init__(self, record: HandRecord, hand: AnyHand) -> None:
        self.hand, self._game, self._names = hand, record.game, record.names
        self._beats: list[Beat] = []
        self._is_at_rest = True

    def make(self, seat: Seat, move: Move) -> None:
        events = self.hand.decide(seat, move)
        for place, event in enumerate(events):
            self._apply(event, begins_a_move=place == 0)
        self.follow()

    def follow(self) -> None:
        self._is_at_rest = False
        while events := self.hand.follow():
            for event in events:
                self._apply(event)
        self._is_at_rest = True

    def ended(self) -> list[Beat]:
        """Return the beats, with the payouts and the outcome if the hand is over."""
        if not self._is_at_rest or self.hand.to_move is not None:
            return self._beats
        paid = self.hand.payouts()
        outcome = self._beat(Remark(sentence(self.hand.account().headline)))
        return [
            *self._beats,
            *(self._beat(payout_in_words(made)) for made in paid),
            outcome._replace(payouts=tuple(made.amount for made in paid)),
        ]

    def _apply(self, event: Event, begins_a_move: bool = False) -> None:
        self.hand.evolve(event)
        self._beats.append(self._beat(self._game.narrate(event))._replace(begins_a_move=begins_a_move))

    def _beat(self, remark: Remark) -> Beat:
        scene = scene_of(self._game, self.hand, self.hand.view(AUDITOR), self._names)
        return Beat(with_names(remark.text, self._names), remark.rules, scene)
