"""All that the rest of croupier knows of a game. docs/architecture.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, Generic, Literal, TypeAlias

import msgspec

from .cards import Cards
from .deal import Deal, Piles
from .events import Event, Seat
from .fields import FieldHelp, describe, from_text, read_fields
from .hand import AView, Before, Hand, Options, Setup
from .match import Match, Scoring
from .moves import Grammar, Legal
from .scene import Remark, Scene
from .shuffle import Draws, Stock

LineColumn: TypeAlias = Literal["seat", "number", "word", "numbers", "truths"]
"""The last two have one entry for each side."""


class Game(ABC, Generic[Options, Before, AView]):
    id: str
    title: str
    about: str
    """One line for the list of games."""
    sheet: str
    """The name of its rules in domain/sheets."""
    revision = 1
    """Raised by any fix that changes an outcome or a stored event."""

    seat_counts: tuple[int, ...]
    usual_seats: tuple[int, int]
    """The smallest and largest table that a club would seat (TN-4)."""
    partners = False
    """Odd seats play against even seats."""
    against_house = False

    grammar: Grammar
    asides: tuple[str, ...] = ()
    """Verbs that change nothing, not even the time left. They take any word: `legal` lists the usual ones."""
    event_types: tuple[type[Event], ...]
    options_type: type[Options]
    before_type: type[Before]
    match_settings: tuple[str, ...] = ()
    """Fields of `options_type` that a table takes and a hand record does not."""
    line_options: tuple[str, ...] = ()
    """Options that apply only to score lines, and so only to tables with real cards."""
    line_columns: Mapping[str, LineColumn] = {}
    """The keys of a score line's `summary`, as a score sheet has them. None where payouts are as written."""
    playoff: Mapping[str, object]
    """The options that make a match as short as it can be, to break a tie (TN-21)."""

    def count_seats(self, options: Mapping[str, object], named: int | None) -> int:
        """The size of a record's table, given the highest seat that it names."""
        return self.seat_counts[0] if len(self.seat_counts) == 1 else named or self.usual_seats[0]

    def read_options(self, given: Mapping[str, object], seats: int) -> Options:
        """A record's options, with the defaults filled in. Raises `BadInput`."""
        return read_fields(self.options_type, given, "options")

    def table_options(self, given: Mapping[str, object], seats: int) -> Options:
        """The options of a tournament table of this size. Values may be text, as on a command line."""
        return self.read_options(from_text(self.options_type, given), seats)

    def option_help(self) -> list[FieldHelp]:
        return describe(self.table_options({}, self.usual_seats[0]))

    def record_options(self, options: Options) -> dict[str, Any]:
        """The options as a hand record writes them."""
        written: dict[str, Any] = msgspec.to_builtins(options)
        left_out = *self.match_settings, *self.line_options
        return {name: value for name, value in written.items() if name not in left_out}

    def fill_line(self, summary: dict[str, Any], options: Options, dealer: Seat) -> dict[str, Any]:
        """A score sheet's line, with the blanks that go without saying filled in. A blank is None."""
        return summary

    def sides(self, seats: int) -> tuple[tuple[Seat, ...], ...]:
        if self.partners:
            return tuple(range(1, seats + 1, 2)), tuple(range(2, seats + 1, 2))
        return tuple((seat,) for seat in range(1, seats + 1))

    def lone_hand(self, options: Options, seats: int, dealer: Seat) -> Setup[Options, Before]:
        """A hand with nothing carried into it, as a simulation plays it."""
        return self.read_setup(options, seats, dealer, {})

    @abstractmethod
    def read_setup(
        self, options: Options, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[Options, Before]:
        """Check a record's `before`, and fill in its defaults. Raises `BadInput`."""

    @abstractmethod
    def read_deal(self, setup: Setup[Options, Before], piles: Piles) -> Deal:
        """Check a record's `deal`. Raises `InvalidRecord`."""

    @abstractmethod
    def pack(self, options: Options) -> Cards:
        """The cards to shuffle, in the order that docs/proof.md gives."""

    @abstractmethod
    def deal(self, setup: Setup[Options, Before], pack: Stock) -> Deal:
        """Deal from the top of a shuffled pack."""

    @abstractmethod
    def hand(self, setup: Setup[Options, Before], deal: Deal) -> Hand[Options, Before, AView]: ...

    @abstractmethod
    def match(self, options: Options, seats: int, lots: Draws) -> Match[Options, Before]: ...

    @abstractmethod
    def scoring(self, options: Options) -> Scoring: ...

    @abstractmethod
    def narrate(self, event: Event) -> Remark:
        """One of the game's events in its players' words. Cards in it may be `HIDDEN`."""

    @abstractmethod
    def scene(self, view: AView) -> Scene: ...

    @abstractmethod
    def basic(self, view: AView, legal: Legal, options: Options, chance: Random) -> str:
        """The move of a sensible beginner, for the seat on the clock."""


AnyGame: TypeAlias = Game[Any, Any, Any]
AnyHand: TypeAlias = Hand[Any, Any, Any]
