"""Cutthroat Pinochle: clauses PN and CP of rules.md.

By default there is a widow, the dealer is stuck at 250, and the first seat to 1500 wins.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from ...engine.events import Line, Seat
from ...language import tr, tr_later
from . import options as shared
from .bidding import Bidding
from .bot import Outlook
from .bounds import Pace
from .events import HandScored
from .game import PointsGame, grammar_of
from .melds import single_pack_table
from .pack import COUNTINGS
from .points import PointsHand
from .primer import auction
from .rules import SAVINGS, Clauses, Rules
from .state import State
from .step import Step
from .steps import DealCards, LeadOrConcede, NameTrumps, PlayTricks, Score, ShowMelds
from .widow import WIDOW_SIZE, AnnounceMeld, Bury, TakeWidow


class CutthroatOptions(shared.TargetOptions, frozen=True):
    bid_out: Annotated[
        bool, Meta(description=tr_later("only a bid that is made can win the match (CP-9)"))
    ] = False
    widow: Annotated[bool, Meta(description=tr_later("without one, each seat has 16 cards (CP-1)"))] = True
    min_bid: shared.MinBid = 250
    all_pass: shared.AllPass = "stuck"
    count: shared.CountOption = "counters"
    must_beat: shared.MustBeatOption = "always"
    double_melds: shared.DoubleMelds = True
    run_extras: shared.RunExtras = False
    break_meld: shared.BreakMeld = False
    save_meld: shared.SaveMeld = "trick"
    short_scores: shared.ShortScores = False


class ShowOthersMelds(ShowMelds):
    """The other seats show their meld before the bidder buries (CP-3)."""

    def melders(self, state: State) -> Sequence[Seat]:
        return [seat for seat in super().melders(state) if seat != state.bidder]


class CutthroatHand(PointsHand[CutthroatOptions]):
    def renege_lines(self, scored: HandScored, side: int, offenders: int) -> list[Line]:
        bid = [self.bid_line(scored)] if side == scored.bidding_side else []
        return self.after_set(scored, [self.meld_line(scored, side), *bid], side == offenders)


class Cutthroat(PointsGame[CutthroatOptions]):
    id = "pinochle-cutthroat"
    title = tr_later("Cutthroat Pinochle")
    about = "three seats, each melding and scoring for itself"
    seat_counts = (3,)
    usual_seats = (3, 3)
    grammar = grammar_of("bid", "pass", "trump", "bury", "concede", "play")
    options_type = CutthroatOptions
    hand_type = CutthroatHand
    clauses = Clauses(
        widow="CP-2", trump="CP-2", meld="CP-3", bury="CP-4", concede="CP-5", total="CP-7", score="CP-8"
    )

    def rules(self, options: CutthroatOptions) -> Rules:
        return Rules(
            clauses=self.clauses,
            misplaced={"concede": "CP-5"} if options.widow else {"concede": "CP-5", "bury": "CP-1"},
            players=3,
            hand_size=15 if options.widow else 16,
            packet=3 if options.widow else 4,
            widow=WIDOW_SIZE if options.widow else 0,
            melds=single_pack_table(options.double_melds, options.run_extras),
            break_meld=options.break_meld,
            must_beat=options.must_beat,
            counting=COUNTINGS[options.count],
            saving=SAVINGS[options.save_meld],
            short_scores=options.short_scores,
        )

    def course(self, options: CutthroatOptions) -> list[str]:
        alone = tr("Each of the three scores alone. A bidder who falls short loses the amount of the bid.")
        widow = tr("The bidder takes the three cards of the widow, and buries three.")
        return [auction(options.min_bid), f"{alone} {widow}" if options.widow else alone]

    def steps(self, options: CutthroatOptions) -> Sequence[Step]:
        with_widow = TakeWidow(), NameTrumps(), AnnounceMeld(), ShowOthersMelds(), Bury(or_concede=True)
        return (
            DealCards(),
            Bidding(options.min_bid, stuck=options.all_pass == "stuck"),
            *(with_widow if options.widow else [NameTrumps()]),
            ShowMelds(),
            LeadOrConcede(),
            PlayTricks(),
            Score(),
        )

    def outlook(self, options: CutthroatOptions) -> Outlook:
        if options.widow:
            return Outlook(base=-53, per_trump=23, per_ace=13, hope=50)
        return Outlook(base=-72, per_trump=24, per_ace=14, hope=-10)

    def pace(self, options: CutthroatOptions) -> Pace:
        return Pace(hand=200, swing=750, renege_adds_bid=True)

    def must_bid_out(self, options: CutthroatOptions) -> bool:
        return options.bid_out


GAME = Cutthroat()
