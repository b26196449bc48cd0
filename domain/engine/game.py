"""All that the rest of croupier knows of a game. docs/adding-a-game.md shows how to write one."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, Literal, TypeAlias, cast

import msgspec

from ..errors import BadInput
from ..language import tr
from .cards import Cards
from .chance import pick
from .controls import Label, plain_label
from .deal import Deal, Piles, check_sizes, from_pack
from .dealt import TrickWon
from .drawing import plain_remark, plain_scene
from .events import Event, Seat, seats_after
from .facts import Fact, Facts
from .fields import FieldHelp, describe, from_text, read_fields
from .hand import AView, Before, Hand, Options, Scores, Setup
from .match import Match, MatchOptions, ScoreBounds, Scoring
from .moves import Amounts, Grammar, Legal, Move
from .position import Position
from .scene import Remark, Scene
from .shuffle import Draws, Stock

LineColumn: TypeAlias = Literal["seat", "number", "word", "numbers", "truths"]
"""What a column of a score sheet holds. `numbers` and `truths` have one entry for each side."""


class Game(Generic[Options, Before, AView]):
    """A card game. One instance serves every table, so it holds no state of play.

    A subclass must set the attributes that have no value here. Every method has a default.
    """

    id: str
    """What users type, such as `pinochle-auction`. It is also the name of the game's entry point."""
    title: str
    about: str
    """One line for the list of games."""
    rule_sheet = "rules.md"
    """The Markdown file of the game's rules, which lies beside the module that defines the class."""
    revision = 1
    """Raise this with any fix that changes an outcome or a stored event."""

    seat_counts: tuple[int, ...]
    """Each number of players that can sit at a table, lowest first."""
    partners = False
    """True if odd seats play against even seats."""
    against_house = False
    """True if each seat plays against a casino's dealer, who has no seat."""
    dealer_banks = False
    """True if the dealer is a banker, who wins what the other seats lose."""

    grammar: Grammar
    """The kind of cards, and the verbs that moves begin with."""
    asides: tuple[str, ...] = ()
    """Verbs for table talk, which changes neither the play nor the clock. Such a verb accepts any word,
    though `Hand.legal` lists only the usual ones."""
    event_types: tuple[type[Event], ...] = ()
    """The game's own events. Those of `DealtHand` need not be listed."""
    trick_endings: tuple[type[Event], ...] = (TrickWon,)
    """The events that end a trick. A live page holds the table still for a moment after each."""

    facts: tuple[Fact, ...] = ()
    """What `croupier hands` can ask of a hand, besides what it can ask in every game."""
    fact_events: tuple[type[Event], ...] = ()
    """The events that `hand_facts` needs. Only these are read from the store, so name few."""

    top_cards: Mapping[str, Cards] = {}
    """The cards that players hope for, besides aces, under a plural name. `audit --deals` counts them."""
    pools: tuple[Cards, ...] = ()
    """If the pack is empty: for each of a seat's first cards, the equally likely cards that it can be."""

    hand_type: type[Hand[Options, Before, AView]]
    """The class that plays one hand. Not needed if `hand` is overridden."""
    hand_size: int
    """How many cards each seat is dealt. Not needed if `deal` and `read_deal` are overridden."""
    match_type: type[Match[Options, Before]] = Match
    options_type: type[Options] = cast(Any, MatchOptions)
    """The house rules: a frozen struct whose fields each have a default and a description."""
    before_type: type[Before] = cast(Any, Scores)
    """What earlier hands carry into a hand: a frozen struct."""
    match_settings: tuple[str, ...] = ()
    """Fields of `options_type` that a table takes and a hand record does not."""
    line_options: tuple[str, ...] = ()
    """Options that apply only to score lines, and so only to tables with real cards."""
    line_columns: Mapping[str, LineColumn] = {}
    """The keys of a score line's `summary`, which are the columns of a score sheet.

    Leave this empty if a score line gives only the payouts.
    """
    playoff: Mapping[str, object] = {"hands": 1}
    """The options that make a match as short as it can be, to break a tie (TN-21)."""

    @cached_property
    def usual_seats(self) -> tuple[int, int]:
        """The smallest and largest table that a club would seat (TN-4)."""
        return min(self.seat_counts), max(self.seat_counts)

    @property
    def slip_columns(self) -> Mapping[str, LineColumn]:
        """The columns of a printed score slip. By default they are those of a score sheet."""
        return self.line_columns

    def as_on_paper(self, payouts: tuple[int, ...], options: Options) -> tuple[int, ...]:
        """Return the payouts of a hand with every card, as a table with these `line_options` writes them."""
        return payouts

    def count_seats(self, options: Mapping[str, object], named: int | None) -> int:
        """Return the size of a hand record's table. `named` is the highest seat in the record, if any."""
        return self.seat_counts[0] if len(self.seat_counts) == 1 else named or self.usual_seats[0]

    def read_options(self, given: Mapping[str, object], seats: int) -> Options:
        """Return a hand record's options, with the defaults filled in. Raises `BadInput`."""
        return read_fields(self.options_type, given, "options")

    def table_options(self, given: Mapping[str, object], seats: int) -> Options:
        """Return the options of a tournament's table. The values may be text, as on a command line."""
        return self.read_options(from_text(self.options_type, given), seats)

    def option_help(self) -> list[FieldHelp]:
        """Return each option's name, values, default and description, for `croupier games GAME`."""
        return describe(self.table_options({}, self.usual_seats[0]))

    def record_options(self, options: Options) -> dict[str, Any]:
        """Return the options as a hand record writes them."""
        written: dict[str, Any] = msgspec.to_builtins(options)
        left_out = *self.match_settings, *self.line_options
        return {name: value for name, value in written.items() if name not in left_out}

    def fill_line(self, summary: dict[str, Any], options: Options, dealer: Seat) -> dict[str, Any]:
        """Return a row of a score sheet, with each blank cell (None) filled in if its value is obvious."""
        return summary

    def sides(self, seats: int) -> tuple[tuple[Seat, ...], ...]:
        """Return the seats of each side. Without partners, each seat is a side."""
        if self.partners:
            return tuple(range(1, seats + 1, 2)), tuple(range(2, seats + 1, 2))
        return tuple((seat,) for seat in range(1, seats + 1))

    def lone_hand(self, options: Options, seats: int, dealer: Seat) -> Setup[Options, Before]:
        """Return the setup of a hand that follows no other, as in a simulation or at duplicate."""
        return self.read_setup(options, seats, dealer, {})

    def lone_results(self, hand: Hand[Options, Before, AView]) -> list[float]:
        """Return each seat's payout for an ended hand, in opening bets. A simulation reads nothing else."""
        return [made.amount / (hand.opening_bet(made.seat) or 1) for made in hand.payouts()]

    def read_setup(
        self, options: Options, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[Options, Before]:
        """Check a hand record's `before`, and fill in its defaults. Raises `BadInput`."""
        carried = read_fields(self.before_type, before, "before")
        if isinstance(carried, Scores):
            carried.check(seats)
        return Setup(options, seats, dealer, carried)

    def read_deal(self, setup: Setup[Options, Before], piles: Piles) -> Deal:
        """Check that a hand record's `deal` could have come from `deal`. Raises `InvalidRecord`."""
        pack = self.pack(setup.options)
        undealt = len(pack) - self.hand_size * setup.seats
        hands = {str(seat): self.hand_size for seat in range(1, setup.seats + 1)}
        check_sizes(piles, {**hands, "stock": range(undealt + 1)})
        return from_pack(piles, pack)

    def read_position(
        self,
        options: Options,
        seats: int,
        held: Mapping[Seat, Cards],
        trick: Cards,
        facts: Mapping[str, object],
    ) -> Position:
        """Lay out the cards still held, for a game whose hands give `open_cards`. Raises `BadInput`."""
        raise BadInput(f"held: {self.title} takes no position. Give a hand record, with its deal and moves.")

    def pack(self, options: Options) -> Cards:
        """Return the cards to shuffle, always in the same order. By default there is one of each card."""
        return self.grammar.pack.cards

    def deal(self, setup: Setup[Options, Before], pack: Stock) -> Deal:
        """Deal from the top of a shuffled pack: by default singly, from the seat after the dealer."""
        cards = pack.cards(0, self.hand_size * setup.seats)
        order = seats_after(setup.dealer, setup.seats)
        hands = {str(seat): cards[place :: setup.seats] for place, seat in enumerate(order)}
        return Deal(hands, pack.after(len(cards)))

    def hand(self, setup: Setup[Options, Before], deal: Deal) -> Hand[Options, Before, AView]:
        """Return a new hand, to which nothing has happened yet."""
        return self.hand_type(setup, deal)

    def match(self, options: Options, seats: int, lots: Draws) -> Match[Options, Before]:
        """Return a new match. `lots` gives provably fair numbers, for such things as a cut for the deal."""
        return self.match_type(options, seats)

    def scoring(self, options: Options) -> Scoring:
        """Return what a match's scores must look like. By default any whole numbers will do."""
        return Scoring()

    def score_bounds(self, options: Options, seats: int) -> ScoreBounds:
        """Return the scores that a match could not give, and could hardly give. By default there are none."""
        return ScoreBounds()

    def narrate(self, event: Event) -> Remark:
        """Return a sentence for one of the game's events.

        The event is as one viewer sees it, so its cards may be `HIDDEN`. The default sentence is made of
        the event's type and fields.
        """
        return plain_remark(event, self.grammar.pack)

    def hand_facts(self, events: Sequence[Event], dealer: Seat, seats: int) -> Facts:
        """Return the `facts` of an ended hand. They must tell nothing that the rules still hide.

        `events` are those of its events that are `fact_events`, in order. A hand that was paid as written,
        or put in by a ruling, has none.
        """
        return {}

    def scene(self, view: AView) -> Scene:
        """Return a view as the terminal and the pages draw it. It must show each card of the view once."""
        return plain_scene(view, self.grammar.pack)

    def label(self, move: Move, view: AView, options: Options) -> Label:
        """Return what a page calls a legal move. For `Amounts` or a `Selection`, that is the verb alone."""
        return plain_label(move, self.grammar.pack)

    def usual_amount(self, amounts: Amounts, last: int | None) -> int:
        """Return the amount that a page offers first. `last` is the seat's latest with this verb, if any."""
        return last if amounts.verb == "bet" and last and last in amounts else amounts.least

    def primer(self, options: Options, seats: int) -> list[str]:
        """Return a few short paragraphs that tell a newcomer how the game goes under these options."""
        return [
            f"{self.title}: {self.about}.",
            tr("The moves are: {moves}.", moves=", ".join(self.grammar.verbs)),
        ]

    def basic(self, view: AView, legal: Legal, options: Options, chance: Random) -> str:
        """Return the `basic` bot's move for the seat on the clock: by default, any legal move."""
        return pick(legal, chance)


AnyGame: TypeAlias = Game[Any, Any, Any]
AnyHand: TypeAlias = Hand[Any, Any, Any]
