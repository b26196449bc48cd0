"""A step of a hand, such as the auction or the burial. A game is a list of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from ...engine.cards import FRENCH, Card, Cards
from ...engine.events import Event, Seat
from ...engine.moves import Legal, Move
from ...errors import IllegalMove
from ...language import tr
from .pack import without
from .state import State


class Step(ABC):
    """As it stands, a step that follows by rule and offers no move.

    Steps hold no state of their own, so all hands under the same options share them.
    """

    name: str
    """What a view calls it."""
    verbs: tuple[str, ...] = ()
    misplaced: Mapping[str, str] = MappingProxyType({})
    """The clause that a verb breaks if it is said here by the wrong seat, or is not on offer."""
    outlasts_play = False
    """It is taken even if the hand has been conceded, called off or played out."""
    plays_out = False
    """It is tricks under the rules of following, with no other move, until the last is won."""

    def __init__(self, or_concede: bool = False) -> None:
        self.or_concede = or_concede
        self.offers = (*self.verbs, "concede") if or_concede else self.verbs

    @abstractmethod
    def due(self, state: State) -> bool:
        """The hand stays at this step for as long as this is true, and then goes on to the next."""

    def turn(self, state: State) -> Seat | None:
        """The seat on the clock, or None while something follows by rule."""
        return state.bidder if self.verbs else None

    def follow(self, state: State) -> Sequence[Event]:
        return ()

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        """Judge a move with one of `verbs`, by the seat on the clock."""
        return ()

    def legal(self, state: State, seat: Seat) -> Legal:
        return self.verbs

    def default(self, state: State, seat: Seat) -> str:
        """The move on a time-out (PN-19)."""
        raise IllegalMove("PN-3", "nobody is on the clock")


class Over(Step):
    name = "over"
    outlasts_play = True

    def due(self, state: State) -> bool:
        return True


def check_held(state: State, seat: Seat, cards: Cards) -> None:
    if missing := without(cards, state.held[seat]):
        raise not_held(state, seat, missing[0])


def not_held(state: State, seat: Seat, missing: Card) -> IllegalMove:
    card = FRENCH.show(missing)
    if missing in state.held[seat]:
        return IllegalMove("PN-4", tr("seat {seat} does not hold another {card}", seat=seat, card=card))
    return IllegalMove("PN-4", tr("seat {seat} does not hold {card}", seat=seat, card=card))
