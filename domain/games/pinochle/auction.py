"""Auction Pinochle: clauses PN and AP of sheets/pinochle.md.

By default anyone may open at 250, spades pay double from 310, and a fourth seat deals and sits out.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ...cards import FRENCH, SUIT_NAMES, Cards
from ...deal import Deal, Piles, check_sizes, from_pack
from ...errors import BadInput, IllegalMove
from ...events import Event, Line, PayoutMade, Seat, payout, seats_after
from ...fields import read_fields
from ...game import Game
from ...hand import Setup
from ...match import Scoring
from ...moves import CARD, CARDS, NOTHING, NUMBER, SUIT, Amounts, Grammar, Legal
from ...scene import Account, Remark, Scene
from ...shuffle import Draws, Stock
from . import bot, words
from .bidding import BID_STEP, Bidding
from .events import EVENT_TYPES, HandScored
from .hand import WIDOW_SIZE, PinochleHand, Rules, Step
from .match import PinochleMatch
from .melds import single_pack_table
from .options import BreakMeld, CountOption, DoubleMelds, MustBeatOption, RunExtras, Scores
from .pack import SINGLE_PACK
from .view import PinochleView, scene

Custom = Literal["free", "dealer_must", "dealer_290", "first_300"]

BANDS = (250, 300, 350, 400, 450, 500, 550, 600)
STAKES = {
    "house": (5, 10, 15, 25, 50, 100, 100, 100),
    "classic": (3, 3, 5, 10, 15, 20, 25, 30),
    "units": (1, 1, 2, 4, 6, 8, 10, 12),
}


class AuctionOptions(Struct, frozen=True):
    players: Annotated[Literal[3, 4], Meta(description="with four, the dealer sits out (AP-1)")] = 3
    hands: Annotated[int, Meta(ge=1, description="the length of a match (PN-18)")] = 12
    min_bid: Annotated[Literal[250, 300], Meta(description="the lowest opening bid (PN-6)")] = 250
    bidding: Annotated[Custom, Meta(description="who must open, and at what (AP-2 to AP-5)")] = "free"
    stakes: Annotated[Literal["house", "classic", "units"], Meta(description="the scale (AP-14)")] = "house"
    suit_bonus: Annotated[
        Literal["spades_over_300", "spades", "spades_hearts", "none"],
        Meta(description="which trumps pay more (AP-15)"),
    ] = "spades_over_300"
    dealer_settles: Annotated[bool, Meta(description="a dealer sitting out pays and is paid (AP-16)")] = False
    count: CountOption = "classic"
    must_beat: MustBeatOption = "trump_lead"
    double_melds: DoubleMelds = False
    run_extras: RunExtras = False
    break_meld: BreakMeld = False


def _rules(options: AuctionOptions) -> Rules:
    melds = single_pack_table(options.double_melds, options.run_extras)
    return Rules(melds, options.count, options.must_beat, options.break_meld)


def _players(setup: Setup[AuctionOptions, Scores]) -> tuple[Seat, ...]:
    return seats_after(setup.dealer, setup.seats)[:3]


class CustomBidding(Bidding):
    def __init__(self, speakers: tuple[Seat, ...], options: AuctionOptions) -> None:
        super().__init__(speakers, options.min_bid)
        self.custom = options.bidding

    def bids(self) -> list[Amounts]:
        if self.custom == "first_300" and not self.calls:
            return [Amounts("bid", 300, None, BID_STEP)]
        if self.custom == "dealer_290" and self.last_to_open:
            at_290 = [Amounts("bid", 290, 290, BID_STEP)] if self.min_bid <= 290 else []
            return [*at_290, Amounts("bid", 320, None, BID_STEP)]
        return super().bids()

    def must_bid(self) -> IllegalMove | None:
        if self.custom == "first_300" and not self.calls:
            return IllegalMove("AP-5", f"seat {self.waiting[0]} is first hand, and must open at 300 or more")
        if self.custom == "dealer_must" and self.last_to_open:
            return IllegalMove("AP-3", f"seat {self.waiting[0]} is third hand, and must bid after two passes")
        return None

    def refusal(self, points: int) -> IllegalMove:
        if points not in super().bids()[0]:
            return super().refusal(points)
        return self.must_bid() or IllegalMove(
            "AP-4", f"seat {self.waiting[0]} bid {points}; after two passes, bid 290, or 320 or more"
        )


class AuctionHand(PinochleHand[AuctionOptions]):
    def step_after_auction(self) -> Step:
        return Step.LOOK if self.options.bidding == "first_300" and self.bid == 300 else Step.WIDOW

    def step_after_meld(self) -> Step:
        return Step.SCORE if self.meld[self.bidder] >= self.bid else Step.BURY

    def payouts(self) -> Sequence[PayoutMade]:
        seats = range(1, self.seats + 1)
        if self.scored is None or (bidder := self.scored.bidder) is None:
            return [payout(seat, Line("thrown in", 0, ("AP-2",))) for seat in seats]
        result, each = _result(self.scored, bidder), _from_each(self.scored, bidder, self.options)
        opponents = [s for s in seats if s != bidder and (s in self.players or self.options.dealer_settles)]
        lines = {seat: [Line(f"{result} by seat {bidder}", -each, ("AP-16",))] for seat in opponents}
        lines[bidder] = [Line(f"{result} against seat {seat}", each, ("AP-16",)) for seat in opponents]
        return [payout(seat, *lines.get(seat, [Line("sat out", 0, ("AP-1",))])) for seat in seats]

    def account(self) -> Account:
        if (scored := self.scored) is None or (bidder := scored.bidder) is None:
            return Account("Nobody bid, and the hand was thrown in")
        result, total = _result(scored, bidder), _total(scored, bidder)
        bid = f"Seat {bidder} bid {scored.bid}" + (f" in {SUIT_NAMES[scored.trump]}" if scored.trump else "")
        stake = _stake_remark(scored, bidder, self.options)
        if scored.ending != "played":
            return Account(f"{bid} and {result}", (stake,))
        meld = words.meld_sum(scored.meld[bidder - 1], self.melds.get(bidder, ()))
        if not any(scored.points):
            return Account(f"{bid} and made it by meld", (Remark(meld, ("AP-8", "AP-9")), stake))
        parts = f"{meld} + tricks {scored.points[bidder - 1]} + buried {scored.buried} = {total}"
        outcome = f"made {total}" if result == "made" else f"went bete with {total}"
        return Account(f"{bid} and {outcome}", (Remark(parts, ("AP-8", "AP-13")), stake))


def _total(scored: HandScored, bidder: Seat) -> int:
    return scored.meld[bidder - 1] + scored.points[bidder - 1] + scored.buried


def _result(scored: HandScored, bidder: Seat) -> str:
    if scored.ending != "played":
        return scored.ending
    return "made" if _total(scored, bidder) >= scored.bid else "bete"


def _band(scored: HandScored) -> int:
    return 0 if scored.ending == "folded" else bisect_right(BANDS, scored.bid) - 1


def _suit_factor(scored: HandScored, options: AuctionOptions) -> int:
    if scored.ending != "played" or options.suit_bonus == "none":
        return 1
    if scored.trump == "S":
        return 1 if options.suit_bonus == "spades_over_300" and scored.bid <= 300 else 2
    return 3 if scored.trump == "H" and options.suit_bonus == "spades_hearts" else 1


def _from_each(scored: HandScored, bidder: Seat, options: AuctionOptions) -> int:
    """What the bidder gains from each opponent (AP-16)."""
    times = {"made": 1, "bete": -2}.get(_result(scored, bidder), -1)
    return times * STAKES[options.stakes][_band(scored)] * _suit_factor(scored, options)


def _stake_remark(scored: HandScored, bidder: Seat, options: AuctionOptions) -> Remark:
    band, each = _band(scored), _from_each(scored, bidder, options)
    bids = f"{BANDS[band]}-{BANDS[band] + 40}" if BANDS[band + 1 :] else f"{BANDS[band]} up"
    text, rules = f"stake {STAKES[options.stakes][band]} for {bids}", ["AP-14"]
    if (factor := _suit_factor(scored, options)) > 1:
        text += ", doubled for spades" if factor == 2 else ", tripled for hearts"
        rules.append("AP-15")
    if (result := _result(scored, bidder)) != "made":
        text += ", doubled for bete" * (result == "bete")
        rules.append("AP-16")
    return Remark(f"{text} = {abs(each)} {'from' if each > 0 else 'to'} each", tuple(rules))


class AuctionPinochle(Game[AuctionOptions, Scores, PinochleView]):
    id = "pinochle-auction"
    title = "Auction Pinochle"
    about = "one bidder against two, settled in chips"
    sheet = "pinochle"
    seat_counts = (3, 4)
    usual_seats = (3, 3)
    grammar = Grammar(
        FRENCH,
        {"bid": NUMBER, "trump": SUIT, "bury": CARDS, "play": CARD}
        | dict.fromkeys(("pass", "look", "fold", "concede"), NOTHING),
    )
    event_types = EVENT_TYPES
    options_type = AuctionOptions
    before_type = Scores

    def __init__(self) -> None:
        self.playoff = {"hands": 1}

    def count_seats(self, options: Mapping[str, object], named: int | None) -> int:
        return read_fields(AuctionOptions, options, "options").players

    def table_options(self, given: Mapping[str, object], seats: int) -> AuctionOptions:
        options = super().table_options({"players": seats, **given}, seats)
        if options.players != seats:
            raise BadInput(f"options.players: it is {options.players}, but the table seats {seats}.")
        return options

    def read_setup(
        self, options: AuctionOptions, seats: int, dealer: Seat, before: Mapping[str, object]
    ) -> Setup[AuctionOptions, Scores]:
        scores = read_fields(Scores, {"scores": (0,) * seats, **before}, "before")
        if len(scores.scores) != seats:
            raise BadInput(f"before.scores: give one for each of the {seats} seats.")
        return Setup(options, seats, dealer, scores)

    def read_deal(self, setup: Setup[AuctionOptions, Scores], piles: Piles) -> Deal:
        check_sizes(piles, {str(seat): 15 for seat in _players(setup)} | {"widow": WIDOW_SIZE})
        return from_pack(piles, SINGLE_PACK)

    def pack(self, options: AuctionOptions) -> Cards:
        return SINGLE_PACK

    def deal(self, setup: Setup[AuctionOptions, Scores], pack: Stock) -> Deal:
        cards = pack.cards(0, len(pack))
        packets = [cards[start : start + 3] for start in range(0, len(cards), 3)]
        widow = packets.pop(3)
        hands = {str(seat): sum(packets[turn::3], ()) for turn, seat in enumerate(_players(setup))}
        return Deal({**hands, "widow": widow}, pack.after(len(cards)))

    def hand(self, setup: Setup[AuctionOptions, Scores], deal: Deal) -> AuctionHand:
        return AuctionHand(setup, deal, _rules(setup.options), CustomBidding(_players(setup), setup.options))

    def match(self, options: AuctionOptions, seats: int, lots: Draws) -> PinochleMatch[AuctionOptions]:
        return PinochleMatch(options, seats, options.hands)

    def scoring(self, options: AuctionOptions) -> Scoring:
        return Scoring(chips=True, zero_sum=True)

    def narrate(self, event: Event) -> Remark:
        return words.narrate(event)

    def scene(self, view: PinochleView) -> Scene:
        return scene(view)

    def basic(self, view: PinochleView, legal: Legal, options: AuctionOptions, chance: Random) -> str:
        return bot.basic(view, legal, _rules(options))


GAME = AuctionPinochle()
