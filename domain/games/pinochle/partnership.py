"""Partnership Pinochle: clauses PN and PP of rules.md.

By default the dealer is stuck at 250, the bidder's side passes four cards each way, and 1500 wins.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Literal

from msgspec import Meta

from ...engine.events import Event, Line, Seat
from ...engine.moves import Legal, Move, Selection
from ...errors import IllegalMove
from ...language import stored_label, tr, tr_later
from . import events as ev
from . import options as shared
from .bidding import Bidding
from .bot import Outlook
from .bounds import Pace
from .game import PointsGame, grammar_of
from .melds import DIX, Meld, Melded, single_pack_table
from .pack import COUNTINGS, dix_of, lowest_first, without
from .points import PointsHand
from .primer import auction
from .rules import SAVINGS, Clauses, Rules
from .state import State
from .step import Step, check_held
from .steps import DealCards, LeadOrConcede, NameTrumps, PlayTricks, Score, ShowMelds, best_meld

SET_BONUS = 250


class PartnershipOptions(shared.TargetOptions, frozen=True):
    trump_by: Annotated[
        Literal["auction", "turn_up"], Meta(description=tr_later("what fixes trumps (PP-8)"))
    ] = "auction"
    pass_cards: Annotated[Literal[0, 3, 4], Meta(description=tr_later("cards passed each way (PP-2)"))] = 4
    set_scoring: Annotated[
        Literal["minus_bid", "bonus_250"], Meta(description=tr_later("what a failed bid costs (PP-7)"))
    ] = "minus_bid"
    min_bid: shared.MinBid = 250
    all_pass: shared.AllPass = "stuck"
    count: shared.CountOption = "counters"
    must_beat: shared.MustBeatOption = "always"
    double_melds: shared.DoubleMelds = True
    run_extras: shared.RunExtras = False
    save_meld: shared.SaveMeld = "trick"
    short_scores: shared.ShortScores = False


def _partner(state: State, seat: Seat) -> Seat:
    return state.left_of[state.left_of[seat]]


class PassCards(Step):
    """The bidder's partner gives some cards, and the bidder gives as many back (PP-2)."""

    name = "give"
    verbs = ("give",)
    misplaced = MappingProxyType({"give": "PP-2", "play": "PP-2"})

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    def due(self, state: State) -> bool:
        return self.count > 0 and state.gifts < 2

    def turn(self, state: State) -> Seat | None:
        return state.bidder if state.gifts else _partner(state, state.bidder)

    def decide(self, state: State, seat: Seat, move: Move) -> Sequence[Event]:
        if len(move.words) != self.count:
            raise IllegalMove(
                "PP-2",
                tr(
                    "seat {seat} must give {due} cards, not {count}",
                    seat=seat,
                    due=self.count,
                    count=len(move.words),
                ),
            )
        check_held(state, seat, move.words)
        return (ev.CardsGiven(seat, _partner(state, seat), move.words),)

    def legal(self, state: State, seat: Seat) -> Legal:
        return [Selection("give", self.count, tuple(state.held[seat]))]

    def default(self, state: State, seat: Seat) -> str:
        return " ".join(("give", *lowest_first(state.held[seat])[: self.count]))


class ShowLastCard(Step):
    """The dealer's last card fixes trumps (PP-8)."""

    name = "turn-up"

    def due(self, state: State) -> bool:
        return not state.trump

    def follow(self, state: State) -> Sequence[Event]:
        return (ev.LastCardShown(state.dealer, state.deal.piles[str(state.dealer)][-1]),)


class SwapDix(Step):
    """The first seat with a dix takes the turned card for it (PP-9)."""

    name = "turn-up"

    def due(self, state: State) -> bool:
        return state.swap is None and bool(self.follow(state))

    def follow(self, state: State) -> Sequence[Event]:
        (turned,), dix = state.shown[state.dealer], dix_of(state.trump)
        holders = [seat for seat in state.players if seat != state.dealer and dix in state.held[seat]]
        return (ev.DixSwapped(holders[0], state.dealer, dix, turned),) if holders and turned != dix else ()


class ShowMeldsAfterSwap(ShowMelds):
    """A swapped dix counts for the seat that gave it, and not for the dealer who holds it (PP-9)."""

    def count(self, state: State, seat: Seat) -> Melded:
        swap = state.swap
        if swap and seat == swap.dealer:
            return state.rules.melds.count(without(state.held[seat], [swap.dix]), state.trump)
        melded = super().count(state, seat)
        if swap and seat == swap.seat:
            dix = Meld(stored_label("swapped dix"), DIX, ())
            return Melded(melded.points + DIX, (*melded.melds, dix), melded.cards)
        return melded


class PartnershipHand(PointsHand[PartnershipOptions]):
    def bonus_for_set(self, bid: int, unit: int) -> int | None:
        return SET_BONUS // unit if self.options.set_scoring == "bonus_250" else None

    def melds_so_far(self) -> Mapping[Seat, int]:
        # A bad pass comes before the meld is counted, but cannot change the other side's.
        state = self.state
        return state.meld or {seat: best_meld(state, seat, state.trump).points for seat in state.seats}

    def renege_lines(self, scored: ev.HandScored, side: int, offenders: int) -> list[Line]:
        if scored.bidder is None:
            return self.forfeit_points(scored, side, offenders)
        meld = self.meld_line(scored, side)
        if offenders == scored.bidding_side:
            return self.after_set(scored, [meld], side == offenders)
        if side == offenders:
            return [Line(stored_label("nothing, for the renege"), 0, ("PN-23",))]
        return [meld if meld.amount > scored.bid else self.bid_line(scored)]


class Partnership(PointsGame[PartnershipOptions]):
    id = "pinochle-partnership"
    title = tr_later("Partnership Pinochle")
    about = "two against two with one pack, passing cards or turning up trumps"
    seat_counts = (4,)
    usual_seats = (4, 4)
    partners = True
    grammar = grammar_of("bid", "pass", "trump", "give", "concede", "play")
    options_type = PartnershipOptions
    hand_type = PartnershipHand
    clauses = Clauses(trump="PP-1", meld="PP-3", concede="PP-4", total="PP-6", score="PP-7")

    def rules(self, options: PartnershipOptions) -> Rules:
        misplaced = {"give": "PP-2", "concede": "PP-4"}
        if options.trump_by == "turn_up":
            misplaced = {verb: "PP-8" for verb in self.grammar.verbs if verb != "play"}
        return Rules(
            clauses=self.clauses,
            misplaced=misplaced,
            players=4,
            partners=True,
            hand_size=12,
            melds=single_pack_table(options.double_melds, options.run_extras),
            must_beat=options.must_beat,
            counting=COUNTINGS[options.count],
            saving=SAVINGS[options.save_meld],
            short_scores=options.short_scores,
        )

    def course(self, options: PartnershipOptions) -> list[str]:
        partners = tr("Partners sit opposite each other, and add their scores together.")
        if options.trump_by == "turn_up":
            turn_up = tr(
                "The dealer's last card fixes trumps. You score for melds, which are sets of cards in the "
                "hand, and for cards taken in tricks."
            )
            return [partners, turn_up]
        passing = tr(
            "The bidder's partner passes {number} cards, and gets as many back.", number=options.pass_cards
        )
        return [partners, auction(options.min_bid), *([passing] if options.pass_cards else [])]

    def steps(self, options: PartnershipOptions) -> Sequence[Step]:
        if options.trump_by == "turn_up":
            return DealCards(), ShowLastCard(), SwapDix(), ShowMeldsAfterSwap(), PlayTricks(), Score()
        return (
            DealCards(),
            Bidding(options.min_bid, stuck=options.all_pass == "stuck"),
            NameTrumps(),
            PassCards(options.pass_cards),
            ShowMelds(),
            LeadOrConcede(),
            PlayTricks(),
            Score(),
        )

    def outlook(self, options: PartnershipOptions) -> Outlook:
        if options.pass_cards:
            return Outlook(base=92, per_trump=14, per_ace=10, hope=20 * options.pass_cards)
        return Outlook(base=54, per_trump=14, per_ace=12, hope=15)

    def pace(self, options: PartnershipOptions) -> Pace:
        if options.trump_by == "turn_up":
            return Pace(hand=250, swing=850)
        if options.set_scoring == "bonus_250":
            return Pace(hand=330, swing=850, set_bonus=SET_BONUS, target_rises=False)
        return Pace(hand=260, swing=850, target_rises=False)

    def least_score(self, options: PartnershipOptions) -> int | None:
        return 0 if options.trump_by == "turn_up" or options.set_scoring == "bonus_250" else None


GAME = Partnership()
