"""What happens in a hand of Truco, and who sees it (TR-37)."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from ...engine.cards import HIDDEN, Card, Cards, face_down
from ...engine.events import Event, PublicEvent, Seat, Viewer
from .options import Score
from .sides import Seats, sits_with

Contest: TypeAlias = Literal["envido", "flor", "truco"]


class HandDealt(Event, frozen=True):
    """The cards are dealt. A seat sees only its own."""

    type = "truco.hand-dealt"
    hands: tuple[Cards, ...]
    """By seat."""

    def seen_by(self, viewer: Viewer) -> Self:
        hands = (held if seat == viewer else face_down(held) for seat, held in enumerate(self.hands, 1))
        return replace(self, hands=tuple(hands))


class DuelStarted(PublicEvent, frozen=True):
    """Two seats begin their duel in a pica-pica hand (TR-41)."""

    type = "truco.duel-started"
    number: int
    mano: Seat
    opponent: Seat


class CardPlayed(Event, frozen=True):
    """A seat plays a card. If it is played `down`, the others do not see it."""

    type = "truco.card-played"
    seat: Seat
    card: Card
    down: bool

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, card=HIDDEN) if self.down and viewer != self.seat else self


class TrickWon(PublicEvent, frozen=True):
    """A seat takes the trick with this card, which is never one that was played face down."""

    type = "truco.trick-won"
    number: int
    seat: Seat
    card: Card


class TrickTied(PublicEvent, frozen=True):
    """The trick is a parda: nobody takes it."""

    type = "truco.trick-tied"
    number: int


class TrucoCalled(PublicEvent, frozen=True):
    """A seat calls `truco`, `retruco` or `vale-cuatro`."""

    type = "truco.truco-called"
    seat: Seat
    call: str


class TrucoAnswered(PublicEvent, frozen=True):
    """A seat accepts or refuses a call of `truco`, `retruco` or `vale-cuatro`."""

    type = "truco.truco-answered"
    seat: Seat
    call: str
    accepted: bool


class EnvidoBid(PublicEvent, frozen=True):
    """A seat bids `envido`, `real-envido` or `falta-envido`."""

    type = "truco.envido-bid"
    seat: Seat
    bid: str


class EnvidoAnswered(PublicEvent, frozen=True):
    """A seat accepts or refuses the bids for envido."""

    type = "truco.envido-answered"
    seat: Seat
    accepted: bool


class DoubleBetMade(PublicEvent, frozen=True):
    """A seat bids for envido and calls truco in one breath."""

    type = "truco.double-bet-made"
    seat: Seat
    bid: str


class DoubleBetAnswered(PublicEvent, frozen=True):
    """A seat answers a double bet, saying of each half whether it is accepted."""

    type = "truco.double-bet-answered"
    seat: Seat
    envido: bool
    truco: bool


class CountTold(PublicEvent, frozen=True):
    """A seat tells its count for envido, which is the best so far."""

    type = "truco.count-told"
    seat: Seat
    count: int


class SonBuenasSaid(PublicEvent, frozen=True):
    """A seat yields to the best count for envido so far, without telling its own."""

    type = "truco.son-buenas-said"
    seat: Seat


class EnvidoVoided(PublicEvent, frozen=True):
    """Somebody has a flor (TR-26). The unmoved score tells everyone that much; who has it stays hidden."""

    type = "truco.envido-voided"


class FlorAnnounced(PublicEvent, frozen=True):
    """A seat announces a flor."""

    type = "truco.flor-announced"
    seat: Seat
    holders: Seats
    """Every seat of that side that has a flor."""


class BuenaSaid(PublicEvent, frozen=True):
    """A seat answers a flor by saying that it has none (TR-27)."""

    type = "truco.buena-said"
    seat: Seat


class FlorAnswered(PublicEvent, frozen=True):
    """A seat with a rival flor answers (TR-27), or raises a contraflor (TR-28)."""

    type = "truco.flor-answered"
    seat: Seat
    call: str
    holders: Seats


class ContraflorAnswered(PublicEvent, frozen=True):
    """A seat accepts or refuses a contraflor."""

    type = "truco.contraflor-answered"
    seat: Seat
    accepted: bool


class FlorsRevealed(PublicEvent, frozen=True):
    """The play ended before these flors were announced (TR-30)."""

    type = "truco.flors-revealed"
    holders: Seats


class BestFlorTold(PublicEvent, frozen=True):
    """The seat with the best flor tells its count."""

    type = "truco.best-flor-told"
    seat: Seat
    count: int


class Folded(PublicEvent, frozen=True):
    """A seat leaves the hand (TR-31)."""

    type = "truco.folded"
    seat: Seat


class Signalled(Event, frozen=True):
    """A seat signals to its partners. The other side is not told that it happened."""

    type = "truco.signalled"
    seat: Seat
    word: str

    def seen_by(self, viewer: Viewer) -> Self | None:
        return self if sits_with(viewer, self.seat) else None


class PointsScored(PublicEvent, frozen=True):
    """A side scores for the envido, the flor or the truco."""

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
    """A seat shows the cards that prove its count."""

    type = "truco.cards-shown"
    seat: Seat
    contest: Contest
    cards: Cards
    count: int


class HandEnded(PublicEvent, frozen=True):
    """The hand is over."""

    type = "truco.hand-ended"
    score: Score
    """The odd seats' points, then the even seats'."""
    game_winners: Seats
    """The seats that have won the game. Empty if it goes on."""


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
