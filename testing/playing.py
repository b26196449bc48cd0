"""Playing a hand record in a test, and asking what each viewer was shown."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

import msgspec

from ..domain.engine.events import AUDITOR, Event, Viewer
from ..domain.engine.game import AnyGame
from ..domain.engine.record import HandRecord, read_move, read_record
from ..domain.errors import IllegalMove
from ..infra.plugins import find_game


def require(condition: object, complaint: str) -> None:
    """Fail the test unless the condition holds. Unlike `assert`, this works under `python -O`."""
    __tracebackhide__ = True
    if not condition:
        raise AssertionError(complaint)


def read(record: Mapping[str, object], game: AnyGame | None = None) -> HandRecord:
    """Read a hand record for the game given, or else for the installed game that it names."""
    return (
        read_record({"game": game.id, **record}, lambda _: game) if game else read_record(record, find_game)
    )


class Played:
    """A hand record, played as far as its moves go. Give `game` if that is not installed."""

    def __init__(self, record: Mapping[str, object], game: AnyGame | None = None) -> None:
        self.record = read(record, game)
        self.game = self.record.game
        self.hand = self.game.hand(self.record.setup, self.record.deal)
        self.events = self.hand.proceed([])
        for seat, move in self.record.moves:
            self.events += self.hand.play(seat, move)

    def then(self, *moves: str) -> Self:
        """Make more moves, each written as in a record: `2 bid 3`."""
        for text in moves:
            self.events += self.hand.play(*read_move(text, self.game, self.hand.seats))
        return self

    def refuses(self, move: str, rule: str) -> str:
        """Fail unless the move is refused under that clause. Return the reason that the game gave."""
        try:
            self.then(move)
        except IllegalMove as refusal:
            require(refusal.rule == rule, f"{move} is not refused under {rule}: {refusal}")
            return refusal.reason
        raise AssertionError(f"{move} is accepted, though {rule} should forbid it")

    @property
    def payouts(self) -> list[int]:
        """What each seat is paid. Fails if the hand has not ended."""
        require(self.hand.to_move is None, f"the hand has not ended: seat {self.hand.to_move} is to move")
        return [made.amount for made in self.hand.payouts()]

    def cards_seen_by(self, viewer: Viewer) -> set[str]:
        """Return every card in the events that the viewer has been shown."""
        return set(cards_in(seen_by(self.events, viewer), self.game))


def seen_by(events: Iterable[Event], viewer: Viewer) -> list[Event]:
    """Return the events as the viewer is shown them."""
    if viewer == AUDITOR:
        return list(events)
    return [seen for event in events if (seen := event.seen_by(viewer)) is not None]


def cards_in(value: object, game: AnyGame) -> list[str]:
    """Return each face-up card anywhere in a view, a scene or some events."""
    pack = set(game.grammar.pack.cards)
    return [text for text in _strings(msgspec.to_builtins(value)) if text in pack]


def _strings(part: object) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list | tuple):
        for item in part.values() if isinstance(part, dict) else part:
            yield from _strings(item)
