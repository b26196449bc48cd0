"""The ends of tricks and hands. Play runs straight on, so a live page is told what they looked like."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec

from ...domain.engine.deal import NO_CARDS
from ...domain.engine.events import Event, Viewer
from ...domain.engine.game import AnyGame
from ...domain.engine.hand import Setup
from ...domain.engine.scene import Scene
from ...domain.table.events import TABLE_EVENTS, HandSettled, HandStarted, ScoresAmended
from ...domain.table.sight import seat_of
from ...infra.store.codec import Entry
from ...tournaments.streams import TableStream
from .scenes import scene_of
from .walk import names_in_order

Ends: TypeAlias = Literal["trick", "hand"]

HANDS_HELD = 2
"""How many of a table's latest hands have their endings drawn. A page that is further behind skips ahead."""


class Ending(NamedTuple):
    scene: Scene
    names: tuple[str, ...]


def what_ends(event: Event, game: AnyGame) -> Ends | None:
    if isinstance(event, HandSettled):
        return "hand"
    return "trick" if isinstance(event, game.trick_endings) else None


def endings(stream: TableStream, player: Viewer, first_names: list[str], first: int) -> dict[int, Ending]:
    """Return the table as `player` saw it at each recent ending from event `first` on, by its number."""
    if stream.seated.real_cards or not stream.has_hands:
        return {}
    game = stream.table.game
    return {
        n: ending
        for entries in _latest_hands(stream.entries)
        if any(entry.originator_version >= first and what_ends(entry.event, game) for entry in entries)
        for n, ending in _in_one_hand(stream, entries, player, first_names, first)
    }


def _latest_hands(entries: list[Entry]) -> Iterator[list[Entry]]:
    end, found = len(entries), 0
    for start in reversed(range(end)):
        if isinstance(entries[start].event, HandStarted):
            yield entries[start:end]
            end, found = start, found + 1
            if found == HANDS_HELD:
                return


def _in_one_hand(
    stream: TableStream, entries: list[Entry], player: Viewer, first_names: list[str], first: int
) -> Iterator[tuple[int, Ending]]:
    started, table = entries[0].event, stream.table
    assert isinstance(started, HandStarted)
    viewer = seat_of(player, started.order) if stream.seated.duplicate else player
    if viewer is None:
        return
    game, names = table.game, names_in_order(first_names, started.order)
    before = msgspec.convert(started.before, game.before_type)
    setup: Setup[Any, Any] = Setup(table.options, table.seats, started.dealer, before)
    hand, amended = game.hand(setup, NO_CARDS), []
    for entry in entries:
        event = entry.event
        if isinstance(event, ScoresAmended):
            amended.append(event)
        elif not isinstance(event, TABLE_EVENTS):
            hand.evolve(event)
        if entry.originator_version >= first and what_ends(event, game):
            yield (
                entry.originator_version,
                Ending(scene_of(game, hand, hand.view(viewer), names, amended), names),
            )
