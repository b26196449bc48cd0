"""The `basic` bot: it bids on its meld, buries what is weakest, and plays to win counters."""

from collections.abc import Sequence

from ...cards import Card, Cards
from ...moves import Amounts, Legal, Selection
from .hand import Rules
from .melds import count_meld
from .pack import HEIGHT, POINTS, SUITS
from .tricks import Trick, beats
from .view import PinochleView

WIDOW_HOPE = 45
"""What three unseen cards add to a hand, on average."""

HOPELESS = 35
"""So far short of the bid, conceding costs less than playing on."""


def basic(view: PinochleView, legal: Legal, rules: Rules) -> str:
    match view.step:
        case "bid":
            return _call(view, legal, rules)
        case "look":
            return "look" if _best_suit(view.hand, rules)[0] + WIDOW_HOPE >= view.bid - HOPELESS else "fold"
        case "trump":
            worth, suit = _best_suit(view.hand, rules)
            return f"trump {suit}" if worth >= view.bid - HOPELESS else "concede"
        case "bury":
            return _burial(view, legal[0], rules)
        case _:
            cards = [move[5:] for move in legal if isinstance(move, str) and move.startswith("play")]
            return f"play {_follow(view, cards, rules) if view.trick else _lead(view, cards)}"


def _best_suit(hand: Cards, rules: Rules) -> tuple[int, str]:
    """What the hand should total as the bidder, with the trumps that make the most of it."""

    def worth(suit: str) -> int:
        trumps = sum(card[1] == suit for card in hand)
        aces = sum(card[0] == "A" for card in hand)
        return count_meld(hand, suit, rules.melds).points + min(230, 16 * trumps + 17 * aces - 10)

    return max((worth(suit), suit) for suit in SUITS)


def _call(view: PinochleView, legal: Legal, rules: Rules) -> str:
    least = next(choice.least for choice in legal if isinstance(choice, Amounts))
    worth_it = least <= _best_suit(view.hand, rules)[0] + WIDOW_HOPE
    return f"bid {least}" if worth_it or "pass" not in legal else "pass"


def _burial(view: PinochleView, choice: str | Amounts | Selection, rules: Rules) -> str:
    if not isinstance(choice, Selection):
        return str(choice)
    melded = count_meld(view.hand, view.trump, rules.melds).cards
    suits = [card[1] for card in view.hand]

    def worth_keeping(card: Card) -> tuple[bool, bool, bool, int, int]:
        # Emptying a short suit lets the bidder trump it, and buried counters are safe.
        needed = view.hand.count(card) <= melded.count(card)
        return needed, card[1] == view.trump, card[0] == "A", suits.count(card[1]), -HEIGHT[card]

    return " ".join(("bury", *sorted(choice.cards, key=worth_keeping)[: choice.count]))


def _lead(view: PinochleView, cards: Sequence[Card]) -> Card:
    suits = [card[1] for card in view.hand]
    plain = [card for card in cards if card[1] != view.trump]
    if aces := [card for card in plain if card[0] == "A"]:
        return min(aces, key=lambda card: suits.count(card[1]))
    if view.seat == view.bidder and f"A{view.trump}" in cards:
        return f"A{view.trump}"
    return min(plain or cards, key=lambda card: (HEIGHT[card], -suits.count(card[1])))


def _follow(view: PinochleView, cards: Sequence[Card], rules: Rules) -> Card:
    trick = Trick(view.trump or "", rules.must_beat)
    for play in view.trick:
        trick.add(play.seat, play.card)
    to_come = [s.seat for s in view.seats if s.cards and s.seat not in trick.seats]
    threatened = any(view.bidder in (view.seat, seat) for seat in to_come)
    points = POINTS[rules.counting]

    if view.bidder not in (view.seat, trick.winner) and (not threatened or trick.best[0] == "A"):
        return max(cards, key=lambda card: (card[0] != "A", points[card], -HEIGHT[card]))
    if winners := [card for card in cards if beats(card, trick.best, trick.trump)]:
        if threatened and (aces := [card for card in winners if card[0] == "A" and card[1] != view.trump]):
            return aces[0]
        return min(winners, key=HEIGHT.__getitem__)
    return min(cards, key=HEIGHT.__getitem__)
