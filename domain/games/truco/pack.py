"""What the cards are worth: in a trick (TR-4), for envido (TR-15) and as a flor (TR-24)."""

from itertools import combinations

from ...engine.cards import SPANISH, Cards

HAND_SIZE = 3
SUIT_BONUS = 20

# A bare number stands for the cards of that number that are not named.
_LOW_TO_HIGH = ("4", "5", "6", "7", "10", "11", "12", "1", "2", "3", "7O", "7E", "1B", "1E")

BRAVAS: Cards = _LOW_TO_HIGH[-4:]
"""The four highest cards."""

FACE_DOWN = 0
RANK = {card: 1 + _LOW_TO_HIGH.index(card if card in _LOW_TO_HIGH else card[:-1]) for card in SPANISH.cards}
"""Higher beats lower, and every card beats one that is `FACE_DOWN` (TR-8)."""

_WORTH = {card: number if (number := int(card[:-1])) <= 7 else 0 for card in SPANISH.cards}


def envido_cards(hand: Cards) -> Cards:
    """The one or two cards that make the count. Of equals, those received first (TR-37)."""
    pairs: list[Cards] = [pair for pair in combinations(hand, 2) if pair[0][-1] == pair[1][-1]]
    return max(pairs or [(card,) for card in hand], key=_count)


def envido_count(hand: Cards) -> int:
    return _count(envido_cards(hand))


def is_flor(hand: Cards) -> bool:
    return len({card[-1] for card in hand}) == 1


def flor_count(flor: Cards) -> int:
    return _count(flor)


def _count(suited: Cards) -> int:
    return sum(_WORTH[card] for card in suited) + SUIT_BONUS * (len(suited) > 1)
