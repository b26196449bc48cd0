"""One hand of any game: which moves it allows, what they cause, and what it pays."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ..errors import BadInput, IllegalMove, InvalidRecord
from ..language import tr
from .cards import Cards
from .contract import Contract
from .deal import Deal, Piles
from .events import Event, PayoutMade, Seat, Viewer
from .lines import Ask
from .moves import Legal, Move, first_move, in_words, is_listed
from .open_cards import OpenCards
from .scene import Account, WonTrick, seat_name
from .verbs import spoken_move


class View(Struct, frozen=True):
    """The present state as one viewer sees it. It has no history, and each visible card appears once."""

    seat: Viewer
    """The viewer's seat, counted from 1."""
    hand: Cards
    """The viewer's own cards, which appear nowhere else in the view."""


Options = TypeVar("Options", bound=Struct)
Before = TypeVar("Before", bound=Struct)
AView = TypeVar("AView", bound=View)


class Scores(Struct, frozen=True):
    """What a hand is told of earlier hands, unless its game has a `before_type` of its own."""

    scores: tuple[int, ...] = ()
    """Each seat's total so far. Empty if no hand came before."""

    def of(self, seat: Seat) -> int:
        return self.scores[seat - 1] if self.scores else 0

    def check(self, seats: int) -> None:
        """Raise `BadInput` unless the scores fit a table of this size."""
        if len(self.scores) not in (0, seats):
            raise BadInput(f"before.scores: give one for each of the {seats} seats, not {len(self.scores)}.")


class Setup(Struct, Generic[Options, Before], frozen=True):
    """All that is known of a hand before its cards are dealt."""

    options: Options
    seats: int
    dealer: Seat
    before: Before


class Hand(ABC, Generic[Options, Before, AView]):
    """The state of one hand, which changes only when `evolve` is given an event.

    `decide` says which events a move causes, and `follow` which events come next without a move. Neither
    changes anything. `evolve` applies an event, and never asks whether it was legal.

    Only `decide` and `follow` may look at `self.deal`. Every other method takes its cards from the events,
    so a stored hand replays from the log alone, even after a rule has been corrected.

    Most games subclass `DealtHand`, which supplies `evolve`, `view` and `dealt`.
    """

    void = False
    """True if the hand ended without counting and must be dealt again."""

    def __init__(self, setup: Setup[Options, Before], deal: Deal) -> None:
        self.options = setup.options
        self.seats = setup.seats
        self.dealer = setup.dealer
        self.before = setup.before
        self.deal = deal

    @property
    @abstractmethod
    def to_move(self) -> Seat | None:
        """The seat whose move is due, or None. The hand has ended when this is None and nothing follows."""

    @abstractmethod
    def legal(self, seat: Seat) -> Legal:
        """Return exactly the moves that `decide` accepts from this seat now, even if it is not its turn."""

    @abstractmethod
    def decide(self, seat: Seat, move: Move) -> Sequence[Event]:
        """Return the events of a move, at least one.

        Raises `IllegalMove` if the rules forbid the move, or the hand has ended.
        """

    def require_legal(self, seat: Seat, move: Move, rule: str) -> None:
        """Raise `IllegalMove`, citing the clause `rule`, unless `legal` lists the move. For `decide`."""
        legal = self.legal(seat)
        if not legal:
            raise IllegalMove(rule, tr("seat {seat} has no move to make now", seat=seat))
        if not is_listed(move, legal):
            raise IllegalMove(
                rule,
                tr(
                    "seat {seat} may not {move}; it may {moves}",
                    seat=seat,
                    move=spoken_move(move.verb, move.words),
                    moves=in_words(legal),
                ),
            )

    def follow(self) -> Sequence[Event]:
        """Return the next events that need no move, such as the deal or a trick won.

        It is called again after they are applied, until it returns none.
        """
        return ()

    @abstractmethod
    def evolve(self, event: Event) -> None:
        """Change the state as the event says."""

    def default(self) -> str:
        """Return the move made for a seat that runs out of time: by default, its first legal move."""
        return first_move(self.legal(self.to_move or self.dealer))

    @abstractmethod
    def view(self, viewer: Viewer) -> AView:
        """Return what the viewer may see now. A replay calls this before the deal, and after every event."""

    def won_trick(self) -> WonTrick | None:
        """Return the last trick until the next lead, if the view has already dropped its cards."""
        return None

    @abstractmethod
    def payouts(self) -> Sequence[PayoutMade]:
        """Return one payout for each seat, in seat order. Called once the hand has ended."""

    def account(self) -> Account:
        """Return how the ended hand came out, for an audit. By default this only states the payouts."""
        paid = ", ".join(f"{seat_name(made.seat)} {made.amount:+}" for made in self.payouts() if made.amount)
        return Account(tr("The hand pays {paid}", paid=paid) if paid else tr("The hand pays nothing"))

    @abstractmethod
    def dealt(self) -> Piles:
        """Return the cards that the ended hand used, as the `deal` of its hand record."""

    def opening_bet(self, seat: Seat) -> int:
        """Return the seat's first bet. A simulation divides the seat's payout by this."""
        return 1

    def decide_line(self, summary: Mapping[str, object], written: Sequence[int] | None) -> Sequence[Event]:
        """Judge a score line: a hand played with real cards, of which only the result was written down.

        A game that can work out the payouts from `summary` returns events that end the hand. Any other game
        returns no events, and the `written` payouts are paid. Raises `IllegalMove` if no hand could end so.
        """
        if summary:
            raise InvalidRecord("summary: in this game it is empty, and the payouts are taken as written.")
        if written is None:
            raise InvalidRecord("payouts: a score line of this game must give them.")
        return ()

    def line_asks(self, summary: Mapping[str, Any], key: str, side: int | None) -> Ask | None:
        """Return how a prompt asks for a field of a score line, or None if this line has no need of it.

        `key` is one of `Game.line_columns`, or `payout`. `side` counts from 0, and is None for a field of the
        whole hand. `summary` has the fields typed so far, with None for a side that is still to come.
        """
        return Ask()

    def check_line_so_far(self, summary: Mapping[str, Any], written: Sequence[int | None]) -> None:
        """Raise `IllegalMove` if a score line that is being typed is wrong, whatever is typed next.

        `written` has each seat's payout, or None. By default a line is judged only once it is whole.
        """
        return

    def penalty(self, seat: Seat, move: Move, rule: str) -> "Penalty | None":
        """Return the customary penalty, if any, for making this illegal move with real cards."""
        return None

    def penalty_paid(self) -> "Penalty | None":
        """Return the penalty by which this hand was paid, if it is a score line that ends in one."""
        return None

    def open_cards(self) -> OpenCards | None:
        """Return the position for the solver, if it knows the game and a card is to be played."""
        return None

    def contract(self) -> Contract | None:
        """Return what the bid asks of the points that `open_cards` counts, or None if nobody bids."""
        return None

    def points_fix_payouts(self, points: int) -> bool:
        """Return whether all play from here that brings the side of `open_cards` these points pays alike."""
        return False

    def play(self, seat: Seat, move: Move) -> list[Event]:
        """Apply a move and all that follows from it, and return the events."""
        events = list(self.decide(seat, move))
        for event in events:
            self.evolve(event)
        return self.proceed(events)

    def proceed(self, events: list[Event]) -> list[Event]:
        """Apply the events that need no move, and return `events` with those added."""
        while following := self.follow():
            for event in following:
                self.evolve(event)
            events += following
        return events


class Penalty(Struct, frozen=True):
    """What players customarily do about an illegal move that was made with real cards."""

    rule: str
    remedy: str
    payouts: tuple[int, ...] | None = None
    """What replaces the hand's payouts; None if the slip is simply put right."""

    def __str__(self) -> str:
        paid = ", ".join(
            f"{seat_name(seat)} {amount:+}" for seat, amount in enumerate(self.payouts or (), start=1)
        )
        rule, remedy = self.rule, self.remedy.rstrip(".")
        if paid:
            return tr("By custom ({rule}): {remedy}, paying {paid}.", rule=rule, remedy=remedy, paid=paid)
        return tr("By custom ({rule}): {remedy}.", rule=rule, remedy=remedy)
