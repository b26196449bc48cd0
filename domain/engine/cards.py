"""Cards and packs. A card is the text that a hand record uses for it: `AS`, `12C`, `7`."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from ..errors import BadInput, quote
from ..language import read_label, stored_label, tr, tr_as, tr_later, tr_later_as

# The titles are how the schema of a bot's messages tells cards from other text.
Card: TypeAlias = Annotated[str, Meta(title="card")]
FaceUp: TypeAlias = Annotated[str, Meta(title="face-up-card")]
"""A card that is never `HIDDEN`, in a view or an event that hides others."""
Cards: TypeAlias = tuple[Card, ...]
PackName: TypeAlias = Literal["french", "spanish", "numbers"]

HIDDEN: Card = "?"
"""A face-down card: the viewer can tell that there is a card, but not which."""

# Phones add U+FE0F to a suit symbol to draw it in colour.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


class Pack:
    """One kind of cards: their order, how people type them, and how they are shown."""

    def __init__(self, name: PackName, ranks: Iterable[str], suits: Mapping[str, str], advice: str) -> None:
        self.name = name
        self.suits = suits
        self.cards: Cards = tuple(rank + suit for suit in suits for rank in ranks)
        self._advice = advice
        self._shown = {rank + suit: rank.replace("T", "10") + suits[suit] for suit in suits for rank in ranks}
        self._typed = {card.replace("T", "10"): card for card in self.cards} | {c: c for c in self.cards}

    def read(self, typed: str) -> Card:
        card = self._typed.get(typed) or self._typed.get(typed.translate(_SYMBOLS).upper())
        if card is None:
            raise BadInput(tr("{typed} is not a card. {advice}", typed=quote(typed), advice=tr(self._advice)))
        return card

    def read_suit(self, typed: str) -> str:
        suit = typed.translate(_SYMBOLS).upper()
        if suit not in self.suits:
            suits = " ".join(self.suits)
            raise BadInput(tr("{typed} is not a suit. Suits are {suits}.", typed=quote(typed), suits=suits))
        return suit

    def show(self, *cards: Card) -> str:
        """Return the cards as a player knows them: `A♠ 10♥`, or `1 espadas, 7 oros`."""
        return " ".join(self._shown.get(card, card) for card in cards)


class SpanishPack(Pack):
    """Its suits have no symbols, so each card is shown in words."""

    def show(self, *cards: Card) -> str:
        return ", ".join(self._in_words(card) if card in self._shown else card for card in cards)

    def _in_words(self, card: Card) -> str:
        suit = tr_as("suit", self.suits[card[-1]])
        return tr_as("Spanish card", "{rank} {suit}", rank=card[:-1], suit=suit)


FRENCH = Pack(
    "french",
    "AKQJT98765432",
    {"S": "♠", "H": "♥", "D": "♦", "C": "♣"},
    tr_later("Ranks are A K Q J T 9 8 7 6 5 4 3 2 and suits are S H D C."),
)
SPANISH = SpanishPack(
    "spanish",
    ("1", "2", "3", "4", "5", "6", "7", "10", "11", "12"),
    {
        "E": tr_later_as("suit", "espadas"),
        "B": tr_later_as("suit", "bastos"),
        "O": tr_later_as("suit", "oros"),
        "C": tr_later_as("suit", "copas"),
    },
    tr_later("Ranks are 1 to 7 and 10 to 12, and suits are E B O C."),
)
NUMBERS = Pack(
    "numbers", [str(number) for number in range(1, 23)], {"": ""}, tr_later("Cards are numbers, 1 to 22.")
)
PACKS: Mapping[PackName, Pack] = {pack.name: pack for pack in (FRENCH, SPANISH, NUMBERS)}

TENS_AND_ACES = {tr_later("ten-cards and aces"): tuple(card for card in FRENCH.cards if card[0] in "AKQJT")}
"""The top cards of the games that are played to 21."""

SUIT_NAMES = {
    "S": stored_label("spades"),
    "H": stored_label("hearts"),
    "D": stored_label("diamonds"),
    "C": stored_label("clubs"),
}


def suit_name(suit: str) -> str:
    """Return the name of a French suit in the players' language."""
    return read_label(SUIT_NAMES[suit])


def face_down(cards: Iterable[Card]) -> Cards:
    """Return one `HIDDEN` for each card."""
    return tuple(HIDDEN for _ in cards)
