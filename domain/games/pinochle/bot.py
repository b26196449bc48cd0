"""The `basic` bot: it bids on its meld, trumps and aces, and parts with the cards that it needs least."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.cards import Card, Cards
from ...engine.moves import Amounts, Legal, Selection
from .bot_play import choose_card, same_side
from .melds import married_suits
from .pack import HEIGHT, SUITS, suit_length, without
from .rules import Rules
from .view import PinochleView


class Outlook(NamedTuple):
    """What a bidder can expect, fitted to hands that the bot played against itself."""

    base: float = 0
    per_trump: float = 0
    per_ace: float = 0
    """With the two above, the points that the bidder's side takes in play."""
    hope: float = 0
    """What the widow, or a partner's meld and cards, should add to a hand during the auction."""
    nerve: float = 0
    """How much further it goes to open the bidding than to contest it."""
    hopeless: float = 0
    """So far short of the bid, conceding costs less than playing on."""


def basic_move(view: PinochleView, legal: Legal, rules: Rules, outlook: Outlook) -> str:
    match view.step:
        case "bid":
            return _call(view, legal, rules, outlook)
        case "look":
            worth = _best_suit(view.hand, SUITS, rules, outlook)[0] + outlook.hope
            return "look" if worth >= view.bid - outlook.hopeless else "fold"
        case "trump":
            worth, suit = _best_suit(view.hand, _arguments(legal, "trump"), rules, outlook)
            hopeless = worth < view.bid - outlook.hopeless
            return "concede" if hopeless and "concede" in legal else f"trump {suit}"
        case "bury" | "give":
            return _part_with(view, legal[0], rules)
        case "draw":
            return _meld_or_draw(view, legal, rules)
        case _:
            return f"play {choose_card(view, _arguments(legal, 'play'), rules)}"


def _arguments(legal: Legal, verb: str) -> list[str]:
    start = f"{verb} "
    return [move.removeprefix(start) for move in legal if isinstance(move, str) and move.startswith(start)]


def _best_suit(hand: Cards, suits: Sequence[str], rules: Rules, outlook: Outlook) -> tuple[float, str]:
    """What the hand should total as the bidder's, with the trumps that make the most of it."""
    aces = sum(card[0] == "A" for card in hand)

    def worth(suit: str) -> float:
        in_play = outlook.base + outlook.per_trump * suit_length(hand, suit) + outlook.per_ace * aces
        return rules.melds.count(hand, suit).points + min(in_play, rules.counting.total)

    return max(((worth(suit), suit) for suit in suits), default=(0, ""))


def _call(view: PinochleView, legal: Legal, rules: Rules, outlook: Outlook) -> str:
    least = next(choice.least for choice in legal if isinstance(choice, Amounts))
    if "pass" not in legal:
        return f"bid {least}"
    rivals = [s for s in view.seats if not s.passed and not same_side(s.seat, view.seat, rules)]
    if view.bid and not rivals:
        return "pass"
    # The game with a board is also the one in which trumps need a marriage (DD-3).
    suits = married_suits(view.hand) if rules.board else SUITS
    limit = _best_suit(view.hand, suits, rules, outlook)[0] + outlook.hope
    return f"bid {least}" if least <= limit + (0 if view.bid else outlook.nerve) else "pass"


def _part_with(view: PinochleView, choice: str | Amounts | Selection, rules: Rules) -> str:
    """The bidder sheds what is weakest. Its partner gives it what is strongest."""
    if not isinstance(choice, Selection):
        return str(choice)
    trump = view.trump or ""
    if view.seat != view.bidder:
        cards = sorted(choice.cards, key=lambda card: _gift_order(card, trump))
    else:
        spare = without(view.hand, rules.melds.count(view.hand, trump).cards)
        melded = without(choice.cards, spare)

        def worth_keeping(card: Card) -> tuple[bool, bool, int, int]:
            # Emptying a short suit lets the bidder trump it, and buried counters are safe.
            return card[1] == trump, card[0] == "A", suit_length(view.hand, card[1]), -HEIGHT[card]

        cards = [*sorted(spare, key=worth_keeping), *sorted(melded, key=worth_keeping)]
    return " ".join((choice.verb, *cards[: choice.count]))


def _gift_order(card: Card, trump: str) -> tuple[bool, bool, int]:
    """Trumps from the top, then aces, then the lowest cards."""
    return card[1] != trump, card[0] != "A", -HEIGHT[card] if card[1] == trump else HEIGHT[card]


def _meld_or_draw(view: PinochleView, legal: Legal, rules: Rules) -> str:
    if "dix" in legal:
        return "dix"
    if melds := _arguments(legal, "meld"):
        return (
            f"meld {max(melds, key=lambda cards: rules.melds.count(cards.split(), view.trump or '').points)}"
        )
    return "draw"
