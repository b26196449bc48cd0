"""How hands make a match."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from msgspec import Struct

from .events import Seat
from .hand import Before, Hand, Options, Setup
from .shuffle import Stock


class Outcome(Struct, frozen=True, omit_defaults=True):
    """What a tournament records of a match. Each list is by seat, and partners show the same figure."""

    scores: tuple[int, ...]
    places: tuple[int, ...]
    """Lower is better, and equal numbers share a place."""
    games: tuple[int, ...] = ()
    """Games won, in a best-of match."""
    precedence: tuple[int, ...] = ()
    """Where the sheet says who goes through among seats that share a place: lower first."""


class Scoring(Struct, frozen=True):
    """What the scores of a match look like, so that a typed result can be checked (TN-7, TN-8)."""

    chips: bool = False
    """Scores are changes in chips."""
    zero_sum: bool = False
    least: int | None = None
    most: int | None = None
    """With `least`, the bounds on a side's score in one game."""
    target: int | None = None
    """A game ends only when some side reaches this."""
    games_to_win: int = 1


class Match(ABC, Generic[Options, Before]):
    """What carries from hand to hand at one table, and when it all ends."""

    is_a_race = False
    """It ends when a score is reached, so a ruling must reach it while it is in play."""

    def __init__(self, options: Options, seats: int) -> None:
        self.options = options
        self.seats = seats

    @abstractmethod
    def next_hand(self) -> Setup[Options, Before]: ...

    def may_deal(self, seat: Seat) -> bool:
        """Whether a hand with real cards that this seat dealt follows on from the last."""
        return seat == self.next_hand().dealer

    @abstractmethod
    def add(self, hand: Hand[Options, Before, Any], payouts: Sequence[int]) -> None:
        """Count a settled hand. Like `evolve`, it never fails.

        The payouts are those in the log. With real cards the hand may be a score line or may have ended in a
        penalty, so that it has seen few events or none.
        """

    def amend(self, changes: Sequence[int], between_hands: bool) -> None:
        """For a race: add a ruling to each seat's score. Between hands, that alone can win it."""
        raise NotImplementedError

    @property
    def games_over(self) -> int:
        """In a best-of match, how many games lie behind."""
        return 0

    @property
    def in_play_off(self) -> bool:
        """The next hand decides places, and counts toward no score."""
        return False

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def outcome(self) -> Outcome:
        """The scores and places as they stand, which are final once the match is over."""

    def kept_pack(self, hand: Hand[Options, Before, Any]) -> Stock | None:
        """The pack that goes on unshuffled after this hand, or None to shuffle a new shoe."""
        return None


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """1 for the highest merit, and so on; equals share a place: 1, 2, 2, 4."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def next_dealer(dealer: Seat, seats: int) -> Seat:
    return dealer % seats + 1
