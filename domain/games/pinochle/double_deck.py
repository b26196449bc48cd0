"""Double-deck Pinochle: clauses PN and DD of rules.md.

By default the dealer is stuck at 50, a side that is set loses its bid, and 500 wins.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

from ...engine.cards import suit_name
from ...engine.events import Event, Line, Seat
from ...engine.moves import Amounts, Move
from ...errors import BadInput, IllegalMove
from ...language import tr, tr_later
from . import events as ev
from . import options as shared
from .bidding import Bidding
from .bot import Outlook
from .bounds import Pace
from .game import PointsGame, grammar_of
from .melds import MeldTable, married_suits
from .pack import DOUBLE_DECK_COUNTING, DOUBLE_PACK
from .points import PointsHand
from .primer import auction
from .rules import Clauses, Rules, Saving
from .state import State
from .step import Step
from .steps import CallOffPlay, DealCards, NameTrumps, PlayTricks, Score, ShowMelds

MIN_BID = 50
LAST_IN_ONES = 60
BOARD = 20
POINTS_TO_SAVE = 20
AROUNDS = (10, 100, 150, 200), (8, 80, 120, 160), (6, 60, 90, 120), (4, 40, 60, 80)

Value = Annotated[int, Meta(ge=1)]


class DoubleDeckOptions(shared.TargetOptions, frozen=True):
    target: shared.Target = 500
    set_scoring: Annotated[
        Literal["minus_bid", "progressive"], Meta(description=tr_later("what a failed bid costs (DD-9)"))
    ] = "minus_bid"
    run_values: Annotated[
        tuple[Value, ...], Meta(min_length=4, max_length=4, description=tr_later("one to four runs (DD-5)"))
    ] = (15, 150, 225, 300)
    pinochle_values: Annotated[
        tuple[Value, ...],
        Meta(min_length=4, max_length=4, description=tr_later("one to four pinochles (DD-5)")),
    ] = (4, 30, 60, 90)
    all_pass: shared.AllPass = "stuck"
    must_beat: shared.MustBeatOption = "always"

    def __post_init__(self) -> None:
        for name, values in ("run_values", self.run_values), ("pinochle_values", self.pinochle_values):
            if any(later <= earlier for earlier, later in pairwise(values)):
                raise BadInput(f"options.{name}: each of the four values must be higher than the one before.")


class OnesThenFives(Bidding):
    """Bids go up in ones to 60, and in fives from there (DD-2)."""

    def ladder(self, standing: int) -> list[Amounts]:
        fives = Amounts("bid", max(standing, LAST_IN_ONES) // 5 * 5 + 5, None, 5)
        if standing >= LAST_IN_ONES:
            return [fives]
        return [Amounts("bid", max(standing + 1, MIN_BID), LAST_IN_ONES), fives]

    def advice(self, standing: int) -> str:
        return tr(
            "bid {least} or more, in fives above {last_in_ones}",
            least=self.ladder(standing)[0].least,
            last_in_ones=LAST_IN_ONES,
        )


class RequireMarriage(Step):
    """A bidder who could name no suit is set at once (DD-4)."""

    name = "trump"

    def due(self, state: State) -> bool:
        return not married_suits(state.held[state.bidder])

    def follow(self, state: State) -> Sequence[Event]:
        return (ev.PlayCalledOff(state.bidder, "no-marriage"),)


class NameMarriedSuit(NameTrumps):
    def suits(self, state: State) -> Sequence[str]:
        return married_suits(state.held[state.bidder])

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        if (suit := move.words[0]) not in self.suits(state):
            raise IllegalMove(
                "DD-3",
                tr(
                    "seat {seat} named {suit}, but holds no marriage in them", seat=seat, suit=suit_name(suit)
                ),
            )
        return super().decide(state, seat, move)


class ShowMeldsOnTheBoard(ShowMelds):
    """Only a side with 20 or more shows its meld (DD-6)."""

    def melders(self, state: State) -> Sequence[Seat]:
        if state.ending == "no-marriage":
            return [seat for seat in state.players if state.side_of(seat) != state.side_of(state.bidder)]
        return super().melders(state)

    def follow(self, state: State) -> Sequence[Event]:
        counts = {seat: self.count(state, seat) for seat in self.melders(state)}
        sides = state.by_side({seat: melded.points for seat, melded in counts.items()})
        return [
            self.show(seat, counts[seat])
            if sides[state.side_of(seat)] >= BOARD
            else ev.BoardMissed(seat, any(meld.name == "aces around" for meld in counts[seat].melds))
            for seat in self.to_show(state)
        ]


def _no_play(bid: int, trump: str, meld: int) -> ev.Ending | None:
    if not trump:
        return "no-marriage"
    if meld < BOARD:
        return "off-the-board"
    return "out-of-reach" if meld + DOUBLE_DECK_COUNTING.total < bid else None


class DoubleDeckHand(PointsHand[DoubleDeckOptions]):
    def bonus_for_set(self, bid: int, unit: int) -> int | None:
        return bid if self.options.set_scoring == "progressive" else None

    def renege_lines(self, scored: ev.HandScored, side: int, offenders: int) -> list[Line]:
        return self.after_set(scored, self.forfeit_points(scored, side, offenders), side == offenders)


class DoubleDeck(PointsGame[DoubleDeckOptions]):
    id = "pinochle-double-deck"
    title = tr_later("Double-deck Pinochle")
    about = "two against two with 80 cards, as most tournaments play it"
    seat_counts = (4,)
    usual_seats = (4, 4)
    partners = True
    grammar = grammar_of("bid", "pass", "trump", "play")
    options_type = DoubleDeckOptions
    hand_type = DoubleDeckHand
    clauses = Clauses(
        bid="DD-2",
        trump="DD-3",
        meld="DD-5",
        meld_values="DD-5",
        card_points="DD-7",
        total="DD-8",
        score="DD-9",
    )

    def rules(self, options: DoubleDeckOptions) -> Rules:
        return Rules(
            clauses=self.clauses,
            misplaced={"concede": "DD-1"},
            players=4,
            partners=True,
            pack=DOUBLE_PACK,
            hand_size=20,
            packet=4,
            melds=MeldTable(
                options.run_values, (4, 8, 12, 16), (2, 4, 6, 8), AROUNDS, options.pinochle_values
            ),
            board=BOARD,
            no_play=_no_play,
            must_beat=options.must_beat,
            counting=DOUBLE_DECK_COUNTING,
            saving=Saving(points=POINTS_TO_SAVE),
        )

    def course(self, options: DoubleDeckOptions) -> list[str]:
        partners = tr(
            "Partners sit opposite each other. The bidder needs the king and queen of trumps. A side's melds "
            "count only if they make {board}, and it scores only if it also takes {points} in tricks.",
            board=BOARD,
            points=POINTS_TO_SAVE,
        )
        return [auction(MIN_BID), partners]

    def steps(self, options: DoubleDeckOptions) -> Sequence[Step]:
        return (
            DealCards(),
            OnesThenFives(MIN_BID, stuck=options.all_pass == "stuck"),
            RequireMarriage(),
            NameMarriedSuit(),
            ShowMeldsOnTheBoard(),
            CallOffPlay(),
            PlayTricks(),
            Score(),
        )

    def outlook(self, options: DoubleDeckOptions) -> Outlook:
        return Outlook(base=9, per_trump=1.8, per_ace=1.5, hope=7)

    def pace(self, options: DoubleDeckOptions) -> Pace:
        swing = 100 + max(options.run_values[1], options.pinochle_values[2])
        if options.set_scoring == "progressive":
            return Pace(hand=90, swing=swing, set_bonus=None, target_rises=False)
        return Pace(hand=70, swing=swing, target_rises=False)

    def least_score(self, options: DoubleDeckOptions) -> int | None:
        return 0 if options.set_scoring == "progressive" else None


GAME = DoubleDeck()
