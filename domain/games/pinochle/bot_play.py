"""How the `basic` bot plays a card: it cashes aces, wins cheaply, and gives counters only to its own side."""

from collections.abc import Sequence

from ...engine.cards import Card
from ...engine.events import Seat
from .pack import HEIGHT, dix_of, suit_length, without
from .rules import Rules
from .tricks import Trick, beats
from .view import PinochleView


def same_side(seat: Seat, other: Seat, rules: Rules) -> bool:
    return seat == other or (rules.partners and seat % 2 == other % 2)


def choose_card(view: PinochleView, cards: Sequence[Card], rules: Rules) -> Card:
    if len(cards) == 1:
        return cards[0]
    if view.face_up:
        return _while_the_stock_lasts(view, cards, rules)
    return _follow(view, cards, rules) if view.trick else _lead(view, cards)


def _lead(view: PinochleView, cards: Sequence[Card]) -> Card:
    plain = [card for card in cards if card[1] != view.trump]
    if aces := [card for card in plain if card[0] == "A"]:
        return min(aces, key=lambda card: suit_length(view.hand, card[1]))
    if view.seat == view.bidder and f"A{view.trump}" in cards:
        return f"A{view.trump}"
    return min(plain or cards, key=lambda card: (HEIGHT[card], -suit_length(view.hand, card[1])))


def _follow(view: PinochleView, cards: Sequence[Card], rules: Rules) -> Card:
    def friend(seat: Seat) -> bool:
        # Where only the bidder scores, the other two play together.
        defending = rules.only_bidder_melds and view.bidder not in (seat, view.seat)
        return defending or same_side(seat, view.seat, rules)

    trump, trick = view.trump or "", Trick(rules.must_beat)
    for play in view.trick:
        trick.add(play.seat, play.card, trump)
    threatened = any(s.cards and s.seat not in trick.seats and not friend(s.seat) for s in view.seats)

    if friend(trick.winner) and (not threatened or trick.best[0] == "A"):
        return max(cards, key=lambda card: (card[0] != "A", rules.counting.values[card], -HEIGHT[card]))
    if winners := [card for card in cards if beats(card, trick.best, trump)]:
        if threatened and (aces := [card for card in winners if card[0] == "A" and card[1] != trump]):
            return aces[0]
        return min(winners, key=HEIGHT.__getitem__)
    return min(cards, key=HEIGHT.__getitem__)


def _while_the_stock_lasts(view: PinochleView, cards: Sequence[Card], rules: Rules) -> Card:
    """Keep what may yet be melded, and spend a good card only on a rich trick or for the chance to meld."""
    trump, values = view.trump or "", rules.counting.values
    tabled = view.hand[: view.seats[view.seat - 1].tabled]
    concealed = view.hand[len(tabled) :]
    to_meld = without(rules.melds.count(view.hand, trump).cards, tabled)

    def cost(card: Card) -> int:
        promise = 0 if card in tabled else {"K": 12, "Q": 12, "A": 6}.get(card[0], 0)
        needed = card not in tabled and concealed.count(card) <= to_meld.count(card)
        return promise + 14 * (card[1] == trump) + 40 * (needed or card == dix_of(trump))

    def when_lost(card: Card) -> int:
        return -cost(card) - values[card]

    if not view.trick:
        return max(cards, key=when_lost)
    led = view.trick[0].card

    def gain(card: Card) -> int:
        if beats(card, led, trump):
            return 2 * values[led] + values[card] + 30 * bool(to_meld) - cost(card)
        return when_lost(card)

    return max(cards, key=gain)
