"""What happens in a hand of Truco, and who sees it (TR-37)."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from ...engine.cards import HIDDEN, Card, Cards, face_down
from ...engine.events import Event, PublicEvent, Seat, Viewer
from .options import Score
from .sides import Seats, sits_with

Contest: TypeAlias = Literal["envido", "flor", "truco"]


class HandDealt(Event, frozen=True):
    type = "truco.hand-dealt"
    hands: tuple[Cards, ...]

    def seen_by(self, viewer: Viewer) -> Self:
        hands = (held if seat == viewer else face_down(held) for seat, held in enumerate(self.hands, 1))
        return replace(self, hands=tuple(hands))


class DuelStarted(PublicEvent, frozen=True):
    type = "truco.duel-started"
    number: int
    mano: Seat
    opponent: Seat


class CardPlayed(Event, frozen=True):
    type = "truco.card-played"
    seat: Seat
    card: Card
    down: bool

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, card=HIDDEN) if self.down and viewer != self.seat else self


class TrickWon(PublicEvent, frozen=True):
    """The winning card is never face down, for then all would be, and the trick tied."""

    type = "truco.trick-won"
    number: int
    seat: Seat
    card: Card


class TrickTied(PublicEvent, frozen=True):
    type = "truco.trick-tied"
    number: int


class TrucoCalled(PublicEvent, frozen=True):
    type = "truco.truco-called"
    seat: Seat
    call: str


class TrucoAnswered(PublicEvent, frozen=True):
    type = "truco.truco-answered"
    seat: Seat
    call: str
    accepted: bool


class EnvidoBid(PublicEvent, frozen=True):
    type = "truco.envido-bid"
    seat: Seat
    bid: str


class EnvidoAnswered(PublicEvent, frozen=True):
    type = "truco.envido-answered"
    seat: Seat
    accepted: bool


class DoubleBetMade(PublicEvent, frozen=True):
    type = "truco.double-bet-made"
    seat: Seat
    bid: str


class DoubleBetAnswered(PublicEvent, frozen=True):
    """Which halves were accepted."""

    type = "truco.double-bet-answered"
    seat: Seat
    envido: bool
    truco: bool


class CountTold(PublicEvent, frozen=True):
    type = "truco.count-told"
    seat: Seat
    count: int


class SonBuenasSaid(PublicEvent, frozen=True):
    type = "truco.son-buenas-said"
    seat: Seat


class EnvidoVoided(PublicEvent, frozen=True):
    """Somebody has a flor (TR-26). The unmoved score tells everyone that much; who has it stays hidden."""

    type = "truco.envido-voided"


class FlorAnnounced(PublicEvent, frozen=True):
    type = "truco.flor-announced"
    seat: Seat
    holders: Seats
    """Every seat of that side that has a flor."""


class BuenaSaid(PublicEvent, frozen=True):
    type = "truco.buena-said"
    seat: Seat


class FlorAnswered(PublicEvent, frozen=True):
    """A seat with a rival flor answers (TR-27), or raises a contraflor (TR-28)."""

    type = "truco.flor-answered"
    seat: Seat
    call: str
    holders: Seats


class ContraflorAnswered(PublicEvent, frozen=True):
    type = "truco.contraflor-answered"
    seat: Seat
    accepted: bool


class FlorsRevealed(PublicEvent, frozen=True):
    """The play ended before these flors were announced (TR-30)."""

    type = "truco.flors-revealed"
    holders: Seats


class BestFlorTold(PublicEvent, frozen=True):
    type = "truco.best-flor-told"
    seat: Seat
    count: int


class Folded(PublicEvent, frozen=True):
    type = "truco.folded"
    seat: Seat


class Signalled(Event, frozen=True):
    type = "truco.signalled"
    seat: Seat
    word: str

    def seen_by(self, viewer: Viewer) -> Self | None:
        return self if sits_with(viewer, self.seat) else None


class PointsScored(PublicEvent, frozen=True):
    type = "truco.points-scored"
    seats: Seats
    """The side that scores; in a duel, the one seat that scores for it."""
    contest: Contest
    points: int
    lost: int
    """How many of `points` lie beyond the target (TR-35)."""
    reason: str
    rules: tuple[str, ...]


class CardsShown(PublicEvent, frozen=True):
    type = "truco.cards-shown"
    seat: Seat
    contest: Contest
    cards: Cards
    count: int


class HandEnded(PublicEvent, frozen=True):
    type = "truco.hand-ended"
    score: Score
    game_winners: Seats
    """Empty if the game goes on."""


EVENT_TYPES = (
    HandDealt,
    DuelStarted,
    CardPlayed,
    TrickWon,
    TrickTied,
    TrucoCalled,
    TrucoAnswered,
    EnvidoBid,
    EnvidoAnswered,
    DoubleBetMade,
    DoubleBetAnswered,
    CountTold,
    SonBuenasSaid,
    EnvidoVoided,
    FlorAnnounced,
    BuenaSaid,
    FlorAnswered,
    ContraflorAnswered,
    FlorsRevealed,
    BestFlorTold,
    Folded,
    Signalled,
    PointsScored,
    CardsShown,
    HandEnded,
)
