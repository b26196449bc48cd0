"""Checking that an object is fit to be used as a game, before anything is played or stored."""

import re

from ..errors import listed, quote
from .dealt import CARD_EVENTS
from .events import Event
from .facts import ENDING, RESERVED
from .game import AnyGame, Game

_EVENT_TYPE = re.compile(r"[\w-]+\.[\w.-]+")
_FACT_NAME = re.compile(r"[a-z][a-z0-9_]*")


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
    return _flaw_in_facts(game)


def _flaw_in_facts(game: AnyGame) -> str | None:
    taken = set(RESERVED)
    for fact in game.facts:
        if not _FACT_NAME.fullmatch(fact.name):
            return f"must name the fact {quote(fact.name)} with a-z, 0-9 and _"
        if fact.name in taken:
            return f"has a fact named {quote(fact.name)}, but that name is taken"
        if (fact.kind == "word" or fact.name == ENDING) and not fact.words:
            return f"does not list the words of the fact {quote(fact.name)}"
        taken.add(fact.name)
    if unknown := [
        kind.__name__ for kind in game.fact_events if kind not in (*game.event_types, *CARD_EVENTS)
    ]:
        return f"has {listed(unknown)} in fact_events, but not in event_types"
    return None


def _needed(game: AnyGame) -> list[str]:
    """Return the attributes that every game needs, and those that this game's default methods need."""
    kind, names = type(game), ["id", "title", "about", "seat_counts", "grammar"]
    if kind.hand is Game.hand:
        names.append("hand_type")
    if kind.deal is Game.deal or kind.read_deal is Game.read_deal:
        names.append("hand_size")
    return names
