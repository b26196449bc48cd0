"""All that the author of a game imports. docs/adding-a-game.md shows how to use it."""

from msgspec import Meta, Struct

from .domain.engine.cards import FRENCH, HIDDEN, NUMBERS, SPANISH, SUIT_NAMES, Card, Cards, face_down
from .domain.engine.controls import Label
from .domain.engine.deal import Deal, Piles, check_sizes, from_pack
from .domain.engine.dealt import (
    CardDrawn,
    CardPlayed,
    CardsDealt,
    CardTurned,
    DealtHand,
    DealtView,
    TrickWon,
)
from .domain.engine.events import (
    AUDITOR,
    PUBLIC,
    Event,
    Line,
    PayoutMade,
    PrivateEvent,
    PublicEvent,
    Seat,
    Viewer,
    payout,
    seats_after,
)
from .domain.engine.facts import Fact, Facts, endings
from .domain.engine.fields import read_fields
from .domain.engine.game import Game, LineColumn
from .domain.engine.hand import Hand, Penalty, Scores, Setup, View
from .domain.engine.lines import Ask
from .domain.engine.match import Match, MatchOptions, Outcome, ScoreBounds, Scoring, next_dealer, places_by
from .domain.engine.moves import (
    CARD,
    CARDS,
    NOTHING,
    NUMBER,
    NUMBER_OR_NOTHING,
    SUIT,
    Amounts,
    Grammar,
    Legal,
    Move,
    Selection,
    Syntax,
)
from .domain.engine.scene import Account, Pile, Place, Remark, Scene, WonTrick, counted
from .domain.engine.shuffle import Draws, Stacked, Stock
from .domain.errors import BadInput, IllegalMove, InvalidRecord
from .domain.language import read_label, stored_label, tr, tr_as, tr_count, tr_later, tr_list

__all__ = [
    "AUDITOR", "CARD", "CARDS", "FRENCH", "HIDDEN", "NOTHING", "NUMBER", "NUMBERS", "NUMBER_OR_NOTHING",
    "PUBLIC", "SPANISH", "SUIT", "SUIT_NAMES", "Account", "Amounts", "Ask", "BadInput", "Card", "CardDrawn",
    "CardPlayed", "CardTurned", "Cards", "CardsDealt", "Deal", "DealtHand", "DealtView", "Draws", "Event",
    "Fact", "Facts", "Game", "Grammar", "Hand", "IllegalMove", "InvalidRecord", "Label", "Legal", "Line",
    "LineColumn", "Match", "MatchOptions", "Meta", "Move", "Outcome", "PayoutMade", "Penalty", "Pile",
    "Piles", "Place", "PrivateEvent", "PublicEvent", "Remark", "Scene", "ScoreBounds", "Scores", "Scoring",
    "Seat", "Selection", "Setup", "Stacked", "Stock", "Struct", "Syntax", "TrickWon", "View", "Viewer",
    "WonTrick", "check_sizes", "counted", "endings", "face_down", "from_pack", "next_dealer", "payout",
    "places_by", "read_fields", "read_label", "seats_after", "stored_label", "tr", "tr_as", "tr_count",
    "tr_later", "tr_list",
]  # fmt: skip
