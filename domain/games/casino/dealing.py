"""Where the cards come from: a shoe (CA-6), or a record (CA-7)."""

import sys
from functools import lru_cache

from ...engine.deal import Deal, ListedStock, Piles, check_sizes, from_pack
from ...engine.events import Seat
from ...engine.hand import Setup
from ...engine.shuffle import Shoe, Stock
from . import numbers
from .layout import table_order
from .options import CasinoOptions, Stacks
from .traits import Traits

HOUSE_CARDS = {"peek": 2, "none": 1}


@lru_cache(maxsize=64)
def _round_the_table(dealer: Seat, stacks: tuple[int, ...], min_bet: int) -> tuple[tuple[str, slice], ...]:
    """Each pile's name, and its places among the cards dealt. The house is dealt last."""
    order = table_order(dealer, stacks, min_bet)
    hands = len(order) + 1
    seats = [(str(seat), slice(turn, None, hands)) for turn, seat in enumerate(order)]
    return ("house", slice(hands - 1, None, hands)), *seats


def deal(setup: Setup[CasinoOptions, Stacks], traits: Traits, pack: Stock) -> Deal:
    """There are no piles if the pack is too short to go round."""
    hands = _round_the_table(setup.dealer, setup.before.stacks, setup.options.min_bet)
    needed = 2 * (len(hands) - 1) + HOUSE_CARDS[setup.options.hole]
    stock: Stock
    if not traits.deck and isinstance(pack, Shoe):
        cards, stock = numbers.deal(pack.numbers(), len(hands))
    else:
        cards, stock = pack.cards(0, needed), pack.after(needed)
    if len(cards) < needed:
        return Deal({}, pack)
    piles = {}
    for name, places in hands:
        piles[name] = cards[places]
    return Deal(piles, stock)


def read_deal(setup: Setup[CasinoOptions, Stacks], traits: Traits, piles: Piles) -> Deal:
    options = setup.options
    order = table_order(setup.dealer, setup.before.stacks, options.min_bet)
    seats = {str(seat): 2 if seat in order else 0 for seat in range(1, setup.seats + 1)}
    check_sizes(piles, {**seats, "house": HOUSE_CARDS[options.hole], "stock": range(sys.maxsize)})
    if traits.deck:
        return from_pack(piles, traits.deck * options.decks)
    dealt = {name: cards for name, cards in piles.items() if name != "stock"}
    numbers.check_dealt(dealt)
    return Deal(dealt, ListedStock(piles.get("stock", ()), sys.maxsize))
