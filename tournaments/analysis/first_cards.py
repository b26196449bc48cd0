"""Which of a table's cards can be compared with chance, and what they were dealt from.

Only a hand's first cards can: how many there are, and who gets them, is settled before any is seen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Any, Literal, NamedTuple

from ...domain.engine.cards import Card, Cards
from ...domain.engine.deal import Piles
from ...domain.engine.events import Seat
from ...domain.engine.game import AnyGame
from ...domain.engine.hand import Setup
from ...domain.engine.shuffle import Stacked
from ...domain.errors import InvalidRecord
from ...domain.table.events import HandSettled, HandStarted, Order
from ...domain.table.table import Table
from ...infra.store.codec import Entry
from ..streams import TableStream, hands_taken_back

HOUSE = "house"
TRIAL_DEALS = 60

LeftOut = Literal["no-cards", "in-play", "taken-back", "unseated", "not-shuffled", "repeated", "unknown-odds"]
"""Why a hand is not counted."""


class FirstCards(NamedTuple):
    """The first cards of one finished hand."""

    piles: Piles
    """By the seat's number, or `HOUSE`."""
    dealer: Seat
    order: Order
    pack: Cards
    """Empty if each card comes from a pool of its own: see `Game.pools`."""
    left_in_shoe: Mapping[Card, int] | None
    """What the cards came from, if earlier hands are known to have used some of the pack."""
    duplicate_deal: tuple[str, int] | None
    """At duplicate, a name for the deal that is the same wherever it is played."""


class FirstCardsReader:
    """Reads the tables of one game."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._blind: dict[tuple[int, str], bool] = {}

    def hands(self, entries: Sequence[Entry]) -> Iterator[FirstCards | LeftOut]:
        """Return, for each hand in a table's events, its first cards or why they cannot be counted."""
        if not any(isinstance(entry.event, HandStarted) for entry in entries):
            return
        stream, taken_back = TableStream(entries[0]), hands_taken_back(entries)
        table = stream.follow_play()
        pack = self._game.pack(table.options)
        gone, gathered = Counter[Card](), False
        for entry in entries[1:]:
            if isinstance(entry.event, HandStarted):
                kept = _cards_kept(table, len(pack))
                if kept is None or table.seated.real_cards:
                    # A record does not say when a real shoe was shuffled, so it is taken to be full.
                    gone, gathered = Counter(), kept is not None and kept >= len(pack)
                else:
                    gathered = gathered or kept != len(pack) - gone.total()
            stream.read([entry])
            if isinstance(entry.event, HandSettled) and table.hand:
                if entry.event.hand in taken_back:
                    yield "taken-back"
                else:
                    yield self._first_cards(table, pack, gone, gathered)
                gone.update(chain.from_iterable(table.hand.deal.piles.values()))
                gone.update(table.hand.dealt().get("stock", ()) if table.hand.deal.piles else ())
        if table.in_hand:
            yield "in-play"

    def _first_cards(
        self, table: Table, pack: Cards, gone: Counter[Card], gathered: bool
    ) -> FirstCards | LeftOut:
        hand = table.hand
        if hand is None or not (piles := _of_the_players(hand.deal.piles)):
            return "no-cards"
        if gathered:
            return "not-shuffled"
        if not self._has_known_odds(Setup(hand.options, hand.seats, hand.dealer, hand.before), pack):
            return "unknown-odds"
        return FirstCards(
            piles=piles,
            dealer=hand.dealer,
            order=table.order,
            pack=pack,
            left_in_shoe=Counter(pack) - gone if gone and pack else None,
            duplicate_deal=(table.seated.key, table.started.shoe) if table.seated.duplicate else None,
        )

    def _has_known_odds(self, setup: Setup[Any, Any], pack: Cards) -> bool:
        if not pack:
            return bool(self._game.pools)
        if (key := (setup.seats, repr(setup.options))) not in self._blind:
            self._blind[key] = deals_blind(self._game, setup, pack)
        return self._blind[key]


def _of_the_players(piles: Piles) -> Piles:
    return {name: cards for name, cards in piles.items() if cards and (name.isdecimal() or name == HOUSE)}


def _cards_kept(table: Table, whole_pack: int) -> int | None:
    """Return how many cards go on to the next hand with no shuffle, or None if the pack is shuffled."""
    try:
        kept = table.match.kept_pack(table.hand) if table.hand else None
    except InvalidRecord:
        # The game set about gathering up the pack, of which a record lists only the top.
        return whole_pack
    return None if kept is None else len(kept)


class _Marked(str):
    """A card that remembers where in the pack it lay."""

    place: int


def deals_blind(game: AnyGame, setup: Setup[Any, Any], pack: Cards) -> bool:
    """Whether a game gives each seat the same places of the pack, whatever cards lie there.

    One that deals again until every hand is playable does not, and its honest hands would look too good.
    """
    chance = Random(0)
    # The sorted packs give the freak hands that a shuffle would seldom find.
    freaks = [pack, pack[::-1], sorted(pack), sorted(pack, reverse=True)]
    shuffles = (chance.sample(pack, len(pack)) for _ in range(TRIAL_DEALS))
    ways = set()
    for order in chain(freaks, shuffles):
        marked = [_Marked(card) for card in order]
        for place, card in enumerate(marked):
            card.place = place
        try:
            piles = _of_the_players(game.deal(setup, Stacked(marked)).piles)
        except Exception:
            # Whatever a game raises over a stacked pack, it has looked at the cards.
            return False
        places = {(name, getattr(card, "place", None)) for name, cards in piles.items() for card in cards}
        ways.add(frozenset(places))
    return len(ways) == 1 and all(place is not None for _, place in ways.pop())
