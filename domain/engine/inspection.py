"""Checking that an object is fit to be used as a game, before anything is played or stored."""

import re

from ..errors import listed, quote
from .dealt import CARD_EVENTS
from .events import Event
from .game import AnyGame, Game

_EVENT_TYPE = re.compile(r"[\w-]+\.[\w.-]+")


def first_flaw(game: object) -> str | None:
    """Return what is wrong with a game, as a phrase such as `does not set title`, or None if nothing is."""
    if not isinstance(game, Game):
        return "is not an instance of croupier.plugin.Game"
    if missing := [name for name in _needed(game) if not hasattr(game, name)]:
        return f"does not set {listed(missing)}"
    known: dict[str, type[Event]] = {kind.type: kind for kind in CARD_EVENTS}
    for kind in game.event_types:
        if not _EVENT_TYPE.fullmatch(kind.type):
            return f'must give the event {kind.__name__} a type such as "{game.id}.bid-made"'
        if (first := known.setdefault(kind.type, kind)) is not kind:
            return f"gives {kind.__name__} the type {quote(kind.type)}, which {first.__name__} already has"
        # Showing an event to everybody has to be the author's choice, or a forgotten method would leak cards.
        if kind.seen_by is Event.seen_by:
            return (
                f"does not say who may see the event {kind.__name__}: "
                "subclass PublicEvent or PrivateEvent, or write seen_by"
            )
    return None


def _needed(game: AnyGame) -> list[str]:
    """Return the attributes that every game needs, and those that this game's default methods need."""
    kind, names = type(game), ["id", "title", "about", "seat_counts", "grammar"]
    if kind.hand is Game.hand:
        names.append("hand_type")
    if kind.deal is Game.deal or kind.read_deal is Game.read_deal:
        names.append("hand_size")
    return names
