"""The kinds of card that are counted: aces, a game's top cards, each other rank, and each suit."""

from typing import Literal, NamedTuple

from ...domain.engine.cards import Card, suit_name
from ...domain.engine.game import AnyGame
from ...domain.language import tr, tr_as, tr_later

_FRENCH_RANKS = {
    "A": tr_later("aces"),
    "K": tr_later("kings"),
    "Q": tr_later("queens"),
    "J": tr_later("jacks"),
}


class Kind(NamedTuple):
    name: str
    """A plural, in the language that is being spoken."""
    cards: frozenset[Card]
    role: Literal["aces", "top", "other"]


def kinds_of(game: AnyGame) -> list[Kind]:
    """Return every kind of card in a game's pack, those that players care about most coming first."""
    pack = game.grammar.pack
    ranks: dict[str, set[Card]] = {}
    for card in pack.cards:
        ranks.setdefault(card if pack.name == "numbers" else card[:-1], set()).add(card)

    kinds = []
    if pack.name != "numbers":
        aces = ranks.pop("A" if pack.name == "french" else "1")
        kinds.append(Kind(tr(_FRENCH_RANKS["A"]), frozenset(aces), "aces"))
    kinds += [Kind(tr(name), frozenset(cards), "top") for name, cards in game.top_cards.items()]
    kinds += [Kind(_rank_name(rank), frozenset(cards), "other") for rank, cards in ranks.items()]
    for suit in filter(None, pack.suits):
        name = suit_name(suit) if pack.name == "french" else tr_as("suit", pack.suits[suit])
        kinds.append(Kind(name, frozenset(card for card in pack.cards if card[-1] == suit), "other"))
    return kinds


def _rank_name(rank: str) -> str:
    if rank in _FRENCH_RANKS:
        return tr(_FRENCH_RANKS[rank])
    return tr("{rank}s", rank=rank.replace("T", "10"))
