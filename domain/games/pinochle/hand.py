"""A hand of Pinochle: it walks through a game's steps, and hands each move to the step that is due."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.contract import Contract
from ...engine.deal import Deal, Piles
from ...engine.events import Event, PayoutMade, Seat, Viewer
from ...engine.hand import Hand, Options, Penalty, Setup
from ...engine.lines import PAYOUT, Ask
from ...engine.moves import Legal, Move
from ...engine.open_cards import OpenCards
from ...engine.scene import Account, Remark, WonTrick
from ...engine.verbs import spoken_verbs, verb_name
from ...errors import IllegalMove
from ...language import tr
from . import events as ev
from . import prospects
from .asking import LineSoFar
from .bidding import Bidding
from .effects import EFFECTS, card_played, trick_won
from .line import line_events
from .options import Scores
from .pack import RANKS
from .penalties import customary_penalty
from .rules import Rules
from .state import State
from .step import Over, Step
from .steps import play_card, win_trick
from .view import PinochleView, view_of
from .words import CALLED_OFF, reneged

_OVER = Over()


class PinochleHand(Hand[Options, Scores, PinochleView]):
    """A game's subclass says only how the figures of a `HandScored` are paid."""

    to_move: Seat | None = None

    def __init__(
        self, setup: Setup[Options, Scores], deal: Deal, rules: Rules, steps: Sequence[Step]
    ) -> None:
        super().__init__(setup, deal)
        self.state = State.before_the_deal(rules, setup.seats, setup.dealer, deal)
        self._steps = steps
        self._steps_to_come = iter(steps)
        self._step = next(self._steps_to_come)

    @abstractmethod
    def pay(self, scored: ev.HandScored) -> Sequence[PayoutMade]: ...

    @abstractmethod
    def explain(self, scored: ev.HandScored) -> Account: ...

    @abstractmethod
    def pay_renege(self, scored: ev.HandScored, offender: Seat) -> Sequence[PayoutMade]:
        """What is paid for a hand with this bid and these melds, which a renege has ended (PN-23)."""

    @abstractmethod
    def explain_renege(self, scored: ev.HandScored, offender: Seat) -> Remark: ...

    def melds_so_far(self) -> Mapping[Seat, int]:
        return self.state.meld

    def _renege_now(self, offender: Seat) -> tuple[int, ...]:
        state = self.state
        melds, sides = tuple(state.by_side(self.melds_so_far())), state.sides
        scored = ev.HandScored(
            "renege", state.bidder or None, state.bid, state.trump, melds, (0,) * sides, (True,) * sides
        )
        return tuple(made.amount for made in self.pay_renege(scored, offender))

    def decide(self, seat: Seat, move: Move) -> Sequence[Event]:
        step = self._step
        if seat != self.to_move or move.verb not in step.offers:
            raise self._out_of_place(seat, move.verb)
        if move.verb == "concede":
            return (ev.Conceded(seat),)
        return step.decide(self.state, seat, move)

    def _out_of_place(self, seat: Seat, verb: str) -> IllegalMove:
        rule, why = self._objection(seat, verb)
        return IllegalMove(
            rule, tr("seat {seat} said {move}, but {why}", seat=seat, move=verb_name(verb), why=why)
        )

    def _objection(self, seat: Seat, verb: str) -> tuple[str, str]:
        state, step = self.state, self._step
        if self.to_move is None:
            if why := CALLED_OFF.get(state.ending):
                return why.rule, tr("the hand has ended: {reason}", reason=tr(why.reason))
            return "PN-3", tr("the hand has ended")
        if seat not in state.players:
            return "AP-1", tr("the dealer sits this hand out")
        if isinstance(step, Bidding) and seat not in state.waiting:
            return "PN-5", tr("has passed, and a pass is final")
        if verb in Bidding.verbs and state.bidder:
            if seat == state.bidder and seat not in state.calls:
                return "PN-7", tr("is stuck with the bid at {bid}", bid=state.bid)
            return "PN-5", tr("the auction has ended")
        closest = step.misplaced if verb in step.offers else {**state.rules.misplaced, **step.misplaced}
        rule = closest.get(verb, "PN-3")
        if seat != self.to_move:
            return rule, tr("it is seat {seat}'s turn", seat=self.to_move)
        return rule, tr("must now {verbs}", verbs=spoken_verbs(step.offers))

    def follow(self) -> Sequence[Event]:
        return self._step.follow(self.state) if self.to_move is None else ()

    def evolve(self, event: Event) -> None:
        state, step = self.state, self._step
        if effect := EFFECTS.get(type(event)):
            effect(state, event)
        # A score line arrives with none of the steps taken.
        if state.scored or state.offender:
            step = _OVER
        while (state.ending and not step.outlasts_play) or not step.due(state):
            step = next(self._steps_to_come)
        self._step = step
        self.to_move = step.turn(state)

    def play(self, seat: Seat, move: Move) -> list[Event]:
        if self._step.plays_out and seat == self.to_move and move.verb == "play":
            # Most moves are these. No step can begin before the last trick is won, so none is asked.
            state = self.state
            card_played(state, played := play_card(state, seat, move.words[0]))
            if state.to_play:
                self.to_move = state.to_play
                return [played]
            won = win_trick(state)
            if not won.last:
                trick_won(state, won)
                self.to_move = won.seat
                return [played, won]
            self.evolve(won)
            return self.proceed([played, won])
        events = [*self.decide(seat, move)]
        for event in events:
            self.evolve(event)
        return events if self.to_move else self.proceed(events)

    def proceed(self, events: list[Event]) -> list[Event]:
        while self.to_move is None and (following := self._step.follow(self.state)):
            for event in following:
                self.evolve(event)
            events += following
        return events

    def legal(self, seat: Seat) -> Legal:
        if seat != self.to_move:
            return ()
        if self._step.or_concede:
            return [*self._step.legal(self.state, seat), "concede"]
        return self._step.legal(self.state, seat)

    def default(self) -> str:
        return self._step.default(self.state, self.to_move or self.dealer)

    def view(self, viewer: Viewer) -> PinochleView:
        scores = list(self.before.scores)
        for made in self.payouts():
            scores[made.seat - 1] += made.amount
        return view_of(self.state, viewer, self._step.name, self.to_move, scores)

    def won_trick(self) -> WonTrick | None:
        return self.state.trick.last_won()

    def payouts(self) -> Sequence[PayoutMade]:
        scored, offender = self.state.scored, self.state.offender
        if scored is None:
            return ()
        return self.pay_renege(scored, offender) if offender else self.pay(scored)

    def account(self) -> Account:
        scored = self.state.scored
        if scored is None:
            return Account(tr("The hand was stopped before it was scored"))
        if scored.ending == "thrown-in":
            return Account(tr("Nobody bid, and the hand was thrown in"))
        if offender := self.state.offender:
            return Account(reneged(scored, offender), (self.explain_renege(scored, offender),))
        return self.explain(scored)

    def dealt(self) -> Piles:
        if (dealt := self.state.dealt) is None:
            return {}
        piles = {str(seat): cards for seat, cards in enumerate(dealt.hands, start=1)}
        piles |= {"widow": dealt.widow, "stock": tuple(self.state.drawn)}
        return {name: cards for name, cards in piles.items() if cards}

    def decide_line(self, summary: Mapping[str, object], written: Sequence[int] | None) -> Sequence[Event]:
        return line_events(summary, self.state, self._steps)

    def line_asks(self, summary: Mapping[str, Any], key: str, side: int | None) -> Ask | None:
        return Ask() if key == PAYOUT else LineSoFar(summary, self.state, self._steps).ask(key, side)

    def check_line_so_far(self, summary: Mapping[str, Any], written: Sequence[int | None]) -> None:
        LineSoFar(summary, self.state, self._steps).check()

    def penalty(self, seat: Seat, move: Move, rule: str) -> Penalty | None:
        if self.to_move is None:
            return None
        return customary_penalty(self.state, self._step, seat, move.verb, rule, self._renege_now)

    def lead_from(self, seat: Seat) -> None:
        """Give the lead to a seat, in a position that was laid out and not played."""
        self.state.to_play = self.to_move = seat

    def contract(self) -> Contract | None:
        return prospects.contract(self.state)

    def points_fix_payouts(self, points: int) -> bool:
        return prospects.points_fix_payouts(self.state, points)

    def penalty_paid(self) -> Penalty | None:
        if (seat := self.state.offender) is None:
            return None
        remedy = tr("Seat {seat} reneges, and the hand ends", seat=seat)
        return Penalty("PN-23", remedy, tuple(made.amount for made in self.payouts()))

    def open_cards(self) -> OpenCards | None:
        state, rules = self.state, self.state.rules
        if self.to_move is None or "play" not in self._step.verbs or state.face_up:
            return None
        side = state.side_of(state.bidder or 1)
        return OpenCards(
            held={seat: tuple(state.held[seat]) for seat in state.players},
            to_play=self.to_move,
            trick=tuple(state.trick.cards),
            ours=tuple(seat for seat in state.players if state.side_of(seat) == side),
            won=state.by_side(state.points)[side],
            trump=state.trump,
            values={rank: rules.counting.values[rank + state.trump] for rank in RANKS},
            last_trick=rules.counting.last_trick,
            must_beat_in_plain_suits=rules.must_beat == "always",
            must_overtrump=rules.must_beat != "trump_lead",
        )
