"""Auction Pinochle: clauses PN and AP of rules.md.

By default anyone may open at 250, spades pay double from 310, and a fourth seat deals and sits out.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import isqrt
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ...engine.events import Line, PayoutMade, Seat, payout
from ...engine.fields import read_fields
from ...engine.game import LineColumn
from ...engine.match import ScoreBounds, Scoring
from ...engine.scene import Account, Remark, counted
from ...engine.shuffle import Draws
from ...errors import BadInput
from ...language import stored_label, tr, tr_later
from . import events as ev
from . import words
from .bidding import Bidding
from .bot import Outlook
from .customs import Custom, CustomBidding, LookOrFold
from .game import PinochleGame, grammar_of
from .hand import PinochleHand
from .match import PinochleMatch
from .melds import single_pack_table
from .options import BreakMeld, CountOption, DoubleMelds, MustBeatOption, RunExtras, ShortScores
from .pack import COUNTINGS, SUITS
from .primer import auction
from .rules import Clauses, Rules
from .stakes import Result, Scale, Settlement, SuitBonus
from .step import Step
from .steps import CallOffPlay, DealCards, LeadOrConcede, NameTrumps, PlayTricks, Score, ShowMelds
from .widow import WIDOW_SIZE, AnnounceMeld, Bury, TakeWidow

BOLD_BID = 450
"""Hardly anyone moves by more than this bid wins in the best suit, times the root of the number of hands."""


class AuctionOptions(Struct, frozen=True):
    players: Annotated[Literal[3, 4], Meta(description=tr_later("with four, the dealer sits out (AP-1)"))] = 3
    hands: Annotated[int, Meta(ge=1, description=tr_later("the length of a match (PN-18)"))] = 12
    min_bid: Annotated[Literal[250, 300], Meta(description=tr_later("the lowest opening bid (PN-6)"))] = 250
    bidding: Annotated[Custom, Meta(description=tr_later("who must open, and at what (AP-2 to AP-5)"))] = (
        "free"
    )
    stakes: Annotated[Scale, Meta(description=tr_later("the scale (AP-14)"))] = "house"
    suit_bonus: Annotated[SuitBonus, Meta(description=tr_later("which trumps pay more (AP-15)"))] = (
        "spades_over_300"
    )
    dealer_settles: Annotated[
        bool, Meta(description=tr_later("a dealer sitting out pays and is paid (AP-16)"))
    ] = False
    count: CountOption = "classic"
    must_beat: MustBeatOption = "trump_lead"
    double_melds: DoubleMelds = False
    run_extras: RunExtras = False
    break_meld: BreakMeld = False
    short_scores: ShortScores = False


class AuctionHand(PinochleHand[AuctionOptions]):
    def _settle(self, result: Result, bid: int, trump: str | None) -> Settlement:
        return Settlement(result, bid, trump, self.options.stakes, self.options.suit_bonus)

    def _settlement(self, scored: ev.HandScored) -> Settlement:
        if scored.ending == "conceded" or scored.ending == "folded":
            result: Result = scored.ending
        else:
            result = "made" if scored.made else "bete"
        # Short scores shorten the bid, but not the chips: a stake of 5 has no tenth.
        return self._settle(result, scored.bid * scored.unit, scored.trump)

    def _payouts(self, settlement: Settlement, bidder: Seat) -> Sequence[PayoutMade]:
        is_left_out = self.dealer not in self.state.players and not self.options.dealer_settles
        left_out = self.dealer if is_left_out else None
        return _paid(settlement.result, settlement.from_each, bidder, self.seats, left_out)

    def pay(self, scored: ev.HandScored) -> Sequence[PayoutMade]:
        if scored.bidder is None:
            return _thrown_in(self.seats)
        return self._payouts(self._settlement(scored), scored.bidder)

    def _penalty(self, scored: ev.HandScored, offender: Seat) -> Settlement:
        result: Result = "bete" if offender == scored.bidder else "made"
        return self._settle(result, scored.bid * scored.unit, scored.trump)

    def pay_renege(self, scored: ev.HandScored, offender: Seat) -> Sequence[PayoutMade]:
        return self._payouts(self._penalty(scored, offender), self.state.bidder)

    def explain_renege(self, scored: ev.HandScored, offender: Seat) -> Remark:
        stake = self._penalty(scored, offender).remark()
        text = (
            tr("a bidder who reneges goes bete: {stake}", stake=stake.text)
            if offender == scored.bidder
            else tr("an opponent's renege makes the bid: {stake}", stake=stake.text)
        )
        return Remark(text, ("PN-23", *stake.rules))

    def explain(self, scored: ev.HandScored) -> Account:
        bidder, settlement = self.state.bidder, self._settlement(scored)
        side, bid, stake = scored.side_of(bidder), words.contract(scored), settlement.remark()
        meld = words.meld_sum(scored.meld[side], self.state.melds.get(bidder, ()))
        if scored.ending == "made-by-meld":
            return Account(
                tr("{contract} and made it by meld", contract=bid), (Remark(meld, ("AP-8", "AP-9")), stake)
            )
        if scored.ending != "played":
            return Account(
                tr("{contract} and folded", contract=bid)
                if scored.ending == "folded"
                else tr("{contract} and conceded", contract=bid),
                (stake,),
            )
        total = scored.total(side)
        parts = Remark(f"{meld} + {words.points_sum(scored, side)} = {total}", ("AP-8", "AP-13"))
        if scored.made:
            return Account(tr("{contract} and made {total}", contract=bid, total=total), (parts, stake))
        return Account(tr("{contract} and went bete with {total}", contract=bid, total=total), (parts, stake))


_LABELS: dict[Result, tuple[str, str]] = {
    "made": (stored_label("made by seat {seat}"), stored_label("made against seat {seat}")),
    "bete": (stored_label("bete by seat {seat}"), stored_label("bete against seat {seat}")),
    "conceded": (stored_label("conceded by seat {seat}"), stored_label("conceded against seat {seat}")),
    "folded": (stored_label("folded by seat {seat}"), stored_label("folded against seat {seat}")),
}
"""The labels of an opponent's line, and of the bidder's."""
_SAT_OUT = (Line(stored_label("sat out"), 0, ("AP-1",)),)
_THROWN_IN = Line(stored_label("thrown in"), 0, ("AP-2",))


@lru_cache(maxsize=1024)
def _paid(result: Result, each: int, bidder: Seat, size: int, left_out: Seat | None) -> Sequence[PayoutMade]:
    """Return the payouts when the bidder gains `each` from every other seat that settles (AP-16)."""
    seats = range(1, size + 1)
    opponents = [seat for seat in seats if seat not in (bidder, left_out)]
    by_bidder, against = _LABELS[result]
    lines = dict.fromkeys(opponents, (Line(by_bidder.format(seat=bidder), -each, ("AP-16",)),))
    won = tuple(Line(against.format(seat=seat), each, ("AP-16",)) for seat in opponents)
    return tuple(payout(seat, *(won if seat == bidder else lines.get(seat, _SAT_OUT))) for seat in seats)


@cache
def _thrown_in(seats: int) -> Sequence[PayoutMade]:
    return tuple(payout(seat, _THROWN_IN) for seat in range(1, seats + 1))


def _no_play(bid: int, trump: str, meld: int) -> ev.Ending | None:
    return "made-by-meld" if meld >= bid else None


class AuctionPinochle(PinochleGame[AuctionOptions]):
    id = "pinochle-auction"
    title = tr_later("Auction Pinochle")
    about = "one bidder against two, settled in chips"
    seat_counts = (3, 4)
    usual_seats = (3, 3)
    grammar = grammar_of("bid", "pass", "look", "fold", "trump", "bury", "concede", "play")
    options_type = AuctionOptions
    hand_type = AuctionHand
    clauses = Clauses(
        all_pass="AP-2",
        fold="AP-6",
        widow="AP-7",
        trump="AP-7",
        meld="AP-8",
        bury="AP-10",
        concede="AP-11",
        total="AP-13",
        score="AP-16",
    )

    @property
    def slip_columns(self) -> Mapping[str, LineColumn]:
        """Only the bidder's meld and points count."""
        return {**super().slip_columns, "meld": "number", "points": "number"}

    def rules(self, options: AuctionOptions) -> Rules:
        return Rules(
            clauses=self.clauses,
            misplaced={"look": "AP-6", "fold": "AP-6", "trump": "AP-7", "concede": "AP-11"},
            players=3,
            hand_size=15,
            widow=WIDOW_SIZE,
            melds=single_pack_table(options.double_melds, options.run_extras),
            only_bidder_melds=True,
            break_meld=options.break_meld,
            no_play=_no_play,
            must_beat=options.must_beat,
            counting=COUNTINGS[options.count],
            short_scores=options.short_scores,
        )

    def course(self, options: AuctionOptions) -> list[str]:
        alone = tr(
            "The bidder takes the three cards of the widow, names trumps, buries three cards and plays "
            "alone. A bid that is made wins chips from each opponent. One that fails costs twice as much, "
            "so with a hopeless hand, concede. The most chips after hand {last} wins.",
            last=options.hands,
        )
        return [auction(options.min_bid), alone]

    def steps(self, options: AuctionOptions) -> Sequence[Step]:
        return (
            DealCards(),
            Bidding(options.min_bid, stuck=False)
            if options.bidding == "free"
            else CustomBidding(options.min_bid, options.bidding),
            *([LookOrFold()] if options.bidding == "first_300" else []),
            TakeWidow(),
            NameTrumps(or_concede=True),
            AnnounceMeld(),
            CallOffPlay(),
            Bury(or_concede=True),
            ShowMelds(),
            LeadOrConcede(),
            PlayTricks(),
            Score(),
        )

    def outlook(self, options: AuctionOptions) -> Outlook:
        return Outlook(base=-50, per_trump=20, per_ace=16, hope=55, nerve=40, hopeless=30)

    def count_seats(self, options: Mapping[str, object], named: int | None) -> int:
        return read_fields(AuctionOptions, options, "options").players

    def table_options(self, given: Mapping[str, object], seats: int) -> AuctionOptions:
        options = super().table_options({"players": seats, **given}, seats)
        if options.players != seats:
            raise BadInput(f"options.players: it is {options.players}, but the table seats {seats}.")
        return options

    def match(self, options: AuctionOptions, seats: int, lots: Draws) -> PinochleMatch[AuctionOptions]:
        return PinochleMatch(options, seats, options.hands)

    def scoring(self, options: AuctionOptions) -> Scoring:
        return Scoring(chips=True, zero_sum=True)

    def score_bounds(self, options: AuctionOptions, seats: int) -> ScoreBounds:
        def won_by(bid: int) -> int:
            made = (Settlement("made", bid, suit, options.stakes, options.suit_bonus) for suit in SUITS)
            return opponents * max(settlement.from_each for settlement in made)

        opponents = options.players - 1 if options.dealer_settles else 2
        # A table may play for a multiple of the scale, so no sum is impossible, but a large one is queried.
        swing = isqrt(options.hands * won_by(BOLD_BID) ** 2)
        match = f"in {counted(options.hands, 'hand')} at these stakes"
        return ScoreBounds(low=-swing, high=swing, match=match)


GAME = AuctionPinochle()
