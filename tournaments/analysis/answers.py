"""What `analyse` answers: the choices at one move, and the marks on a hand. docs/analysis.md has the keys."""

from typing import Literal

from msgspec import Struct

from ...domain.engine.cards import PackName
from ...domain.engine.contract import Contract
from ...domain.engine.events import Seat

Method = Literal["solver", "playouts"]
Measure = Literal["payout", "lead"]
"""What playouts count: the mover's chips, or its side's score less its opponents'."""

HINDSIGHT = "Open cards are hindsight: no player could see them all, so this is no proof of intent."
ONLY_BOTS = "Playouts show only what bots would get, and are no proof of intent."


class Outcome(Struct, frozen=True, kw_only=True):
    """One line of best play with open cards, and what the rules make of it."""

    line: tuple[str, ...]
    """The moves to the end of the hand, as a record has them: `2 play AD`."""
    winners: tuple[Seat, ...]
    """Who wins each trick of the line, beginning with the one on the table."""
    headline: str | None
    payouts: tuple[int, ...] | None
    """None for a position that leaves out something on which they depend."""
    only_payout: bool
    """Whether every line with the same points pays the same."""


class Choice(Struct, frozen=True, kw_only=True):
    """One legal move. The solver counts the `side`'s card points, and playouts their `measure`."""

    move: str
    low: float
    high: float
    """The solver's bounds, which are equal if it finished, or the interval of the playouts' mean."""
    mean: float | None = None
    """Only from playouts."""
    bid_made: bool | None = None
    outcome: Outcome | None = None
    """Best play from this move on, if the solver was asked for it and had the time."""


class Comparison(Struct, frozen=True, kw_only=True):
    """The choices at one move."""

    points: int | None = None
    """The card points that `side` ends with. None unless the solver has proved them."""
    choices: dict[str, int] = {}
    """Those points after each legal card for which they are proved."""
    exact: bool = False
    """Whether the points and all the choices are proved."""
    bounds: tuple[int, int] | None = None
    method: Method
    game: str
    pack: PackName
    address: str | None = None
    names: tuple[str, ...] = ()
    move: int | None = None
    """The number of the move, as `audit --move` counts. A position has none."""
    seat: Seat
    side: tuple[Seat, ...]
    """The seats whose figure is counted."""
    played: str | None = None
    """The move that was made, if one was. It is missing from `figures` if it was illegal."""
    played_is_legal: bool = True
    best: tuple[str, ...] = ()
    """The moves that are proved best for the mover, or that the playouts cannot tell from the best."""
    figures: tuple[Choice, ...]
    """Every choice, the mover's best first."""
    trick: tuple[str, ...] = ()
    """The moves already made in this trick."""
    contract: Contract | None = None
    bid_made: bool | None = None
    """None if nobody bids, or if it does not follow from what is known."""
    outcome: Outcome | None = None
    left_out: tuple[str, ...] = ()
    """What a position does not give, of all that the bid and the payouts can turn on."""
    playouts: int | None = None
    """How many times each choice was played out."""
    measure: Measure | None = None
    notes: tuple[str, ...] = ()
    caution: str = HINDSIGHT


class Mark(Struct, frozen=True, kw_only=True):
    """A move that cost its own side something."""

    move: int
    seat: Seat
    played: str
    better: str | None
    """None if the time ran out before a better card was found."""
    method: Method
    loss: float
    """Card points for the solver, and the mean of the hand's `measure` for playouts."""
    interval: tuple[float, float] | None = None
    """Of the loss, from playouts."""
    before: int | None = None
    after: int | None = None
    """The card points of the hand's `side` with best play, before this card and after it."""
    bid: Literal["lost", "given"] | None = None
    """Whether the card lost a bid that could be made, or gave one that could be set."""
    outcome: Outcome | None = None
    """Best play from the better card on."""


class HandMarks(Struct, frozen=True, kw_only=True):
    """A finished hand, with each move that changed its result."""

    game: str
    pack: PackName
    address: str | None = None
    names: tuple[str, ...] = ()
    headline: str
    payouts: tuple[int, ...] | None = None
    """As the play paid, before any ruling."""
    cards_played: bool = True
    """False for a hand with a bid that ended before its first trick."""
    methods: tuple[Method, ...] = ()
    exact: bool = False
    """Whether the solver was used, and judged every card that it could be asked about."""
    side: tuple[Seat, ...] = ()
    """The seats whose card points the solver counts."""
    points: int | None = None
    """What they take with best play from the first card that the solver can judge."""
    taken: int | None = None
    """What they took, if the hand was played out."""
    contract: Contract | None = None
    bid_made: bool | None = None
    """Whether `points` makes the bid."""
    measure: Measure | None = None
    marks: tuple[Mark, ...] = ()
    unjudged: tuple[int, ...] = ()
    """The moves for which there was no time."""
    skipped: str | None = None
    """Why this hand of a table could not be analysed."""
    notes: tuple[str, ...] = ()
    caution: str = HINDSIGHT


class TableMarks(Struct, frozen=True, kw_only=True):
    address: str
    hands: tuple[HandMarks, ...]
    caution: str = HINDSIGHT
