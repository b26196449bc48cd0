"""The score line: reading a club's summary of a hand, and refusing figures that no hand could have."""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import Literal, TypeVar

from msgspec import Struct

from ...engine.cards import FRENCH, SUIT_NAMES
from ...engine.events import Event
from ...engine.fields import read_fields
from ...errors import BadInput, IllegalMove, InvalidRecord
from .bidding import Bidding
from .events import Ending, HandScored, Reneged
from .melds import NO_TRUMPS
from .pack import SINGLE_PACK
from .rules import ALWAYS_SAVED
from .state import State
from .step import Step
from .words import CALLED_OFF, side_name

T = TypeVar("T")

FOLDING_BID = 300
"""The only bid that may be folded (AP-6)."""


class Summary(Struct, frozen=True):
    ending: Literal["played", "conceded", "folded", "thrown-in", "renege"] = "played"
    offender: int | None = None
    bidder: int | None = None
    bid: int | None = None
    trump: str | None = None
    meld: tuple[int, ...] | None = None
    points: tuple[int, ...] | None = None
    saved: tuple[bool, ...] | None = None


class Incomplete(InvalidRecord):
    """The line cannot be paid without the summary's `key`."""

    def __init__(self, key: str, why: str = "") -> None:
        super().__init__(f"summary: {key} must be given{why}.")
        self.key = key


def judge_line(summary: Mapping[str, object], state: State, steps: Sequence[Step]) -> HandScored:
    """Raises `BadInput` if the summary is malformed, and `IllegalMove` if its figures are impossible."""
    return _Line(_read(summary), state, steps).judge()


def line_events(summary: Mapping[str, object], state: State, steps: Sequence[Step]) -> Sequence[Event]:
    scored, offender = judge_line(summary, state, steps), _read(summary).offender
    return (Reneged(offender), scored) if offender else (scored,)


def _read(summary: Mapping[str, object]) -> Summary:
    implied = {"ending": "renege"} if "offender" in summary else {}
    return read_fields(Summary, {**implied, **summary}, "summary")


def _needed(value: T | None, name: str) -> T:
    if value is None:
        raise Incomplete(name)
    return value


def suit_as_written(written: str) -> str:
    """A score sheet often has the suit's name."""
    name = written.strip().lower().removesuffix("s") + "s"
    return next((suit for suit, known in SUIT_NAMES.items() if known == name), written.strip())


class _Line:
    def __init__(self, written: Summary, state: State, steps: Sequence[Step]) -> None:
        self.written, self.state, self.rules = written, state, state.rules
        self.clauses, self.unit = state.rules.clauses, state.rules.line_unit
        self.auction = next((step for step in steps if isinstance(step, Bidding)), None)
        self.verbs = {verb for step in steps for verb in step.offers}
        self.zeros = (0,) * state.sides
        self.bid = written.bid or 0
        self.bidding_side = state.side_of(written.bidder) if written.bidder else None
        self._check_form()
        try:
            self.trump = (
                NO_TRUMPS if written.trump is None else FRENCH.read_suit(suit_as_written(written.trump))
            )
        except BadInput as error:
            raise InvalidRecord(f"summary.trump: {error}") from None

    def _check_form(self) -> None:
        written, sides = self.written, self.state.sides
        for name, figures in ("meld", written.meld), ("points", written.points), ("saved", written.saved):
            if figures is not None and len(figures) != sides:
                raise InvalidRecord(
                    f"summary.{name}: give one for each of the {sides} sides, not {len(figures)}."
                )
        if self.auction is None and (written.bidder, written.bid) != (None, None):
            raise InvalidRecord("summary: this game has no auction, so leave out bidder and bid.")
        for name, seat in ("bidder", written.bidder), ("offender", written.offender):
            if seat is not None and seat not in self.state.seats:
                seats = len(self.state.seats)
                raise InvalidRecord(f"summary.{name}: {seat} is not a seat. Seats are 1 to {seats}.")
        if written.offender and written.ending != "renege":
            raise InvalidRecord(
                f"summary.offender: only a renege has one, and this hand is {written.ending}."
            )
        if self.auction and written.ending != "thrown-in":
            _needed(written.bidder, "bidder")
            _needed(written.bid, "bid")
        if written.ending == "played" or (written.ending == "conceded" and self._concession_needs_meld):
            _needed(written.meld, "meld")
        if written.ending == "renege":
            _needed(written.offender, "offender")
            # Where only the bidder melds, the penalty is a stake, which depends on trumps and not on meld.
            needs = "trump" if self.rules.only_bidder_melds else "meld"
            _needed(getattr(written, needs), needs)

    @property
    def _concession_needs_meld(self) -> bool:
        return "concede" in self.verbs and not self.rules.only_bidder_melds

    def judge(self) -> HandScored:
        self._check_ending()
        self._check_bid()
        meld = self._meld()
        ending, points, saved = self._ending(meld), self.zeros, (True,) * self.state.sides
        if ending == "played":
            points = self._points()
            saved = tuple(self._saved(side, meld[side], points[side]) for side in range(self.state.sides))
        bidder, trump = self.written.bidder, self.trump or None
        return HandScored(ending, bidder, self.bid, trump, meld, points, saved, unit=self.unit)

    def _check_ending(self) -> None:
        written = self.written
        if written.ending == "played":
            return
        if written.ending == "renege":
            self._check_renege()
            return
        verb, rule = {
            "conceded": ("concede", self.clauses.concede),
            "folded": ("fold", self.clauses.fold),
            "thrown-in": ("pass", self.clauses.all_pass),
        }[written.ending]
        words = written.ending.replace("-", " ")
        if verb not in self.verbs:
            raise IllegalMove(self.rules.misplaced.get(verb, "PN-3"), f"under these rules no hand is {words}")
        if any(written.points or ()):
            raise IllegalMove(rule, f"a hand that is {words} is not played, so nobody takes points")
        if verb != "concede" and (self.trump or any(written.meld or ())):
            raise IllegalMove(rule, f"a hand that is {words} has no trumps and no meld")
        if verb == "pass" and (written.bidder or self.bid):
            raise IllegalMove(rule, "a hand that is thrown in has no bidder and no bid")
        if verb == "fold" and self.bid * self.unit != FOLDING_BID:
            raise IllegalMove(rule, f"only a bid of {FOLDING_BID // self.unit} may be folded, not {self.bid}")

    def _check_renege(self) -> None:
        if (offender := self.written.offender) not in self.state.players:
            raise IllegalMove("AP-1", f"seat {offender} dealt and sat out, so it cannot have reneged")
        if any(self.written.points or ()):
            raise IllegalMove("PN-23", "a renege ends the hand and no cards are counted, so give no points")

    def _check_bid(self) -> None:
        bidder = self.written.bidder
        if bidder and bidder not in self.state.players:
            raise IllegalMove("AP-1", f"seat {bidder} dealt and sat out, so it cannot be the bidder")
        if self.auction is None:
            return
        try:
            self.auction.check_result(self.state, self.bid * self.unit if bidder else None)
        except IllegalMove as refusal:
            in_full = f"{self.bid} stands for {self.bid * self.unit}: " if bidder and self.unit > 1 else ""
            raise IllegalMove(refusal.rule, in_full + refusal.reason) from None

    def _meld(self) -> tuple[int, ...]:
        rules, melds = self.rules, self.written.meld or self.zeros
        step = 10 if rules.pack is SINGLE_PACK else 1
        # No seat can meld more than the whole pack would.
        most = rules.melds.count(rules.pack, "S").points * (2 if rules.partners else 1)
        for side, meld in enumerate(melds):
            who = side_name(side, rules.partners)
            if meld and rules.only_bidder_melds and side != self.bidding_side:
                raise IllegalMove(self.clauses.meld, f"{who} has a meld of {meld}, but only the bidder melds")
            if meld * self.unit not in range(0, most + 1, step):
                raise IllegalMove(
                    self.clauses.meld_values, f"no cards make the meld of {meld} given for {who}"
                )
        return tuple(meld if meld >= rules.board else 0 for meld in melds)

    def _ending(self, meld: Sequence[int]) -> Ending:
        """The written ending, or the reason why a hand with these figures was never played."""
        written = self.written
        if self.bidding_side is not None and written.ending == "renege":
            # Trumps were named, since there was play, even if the line leaves them out.
            bid, bidders_meld = self.bid * self.unit, meld[self.bidding_side] * self.unit
            if why := CALLED_OFF.get(self.rules.no_play(bid, self.trump or "S", bidders_meld)):
                raise IllegalMove(why.rule, f"the hand was not played, so nobody reneged: {why.reason}")
            return "renege"
        if self.bidding_side is None or (written.ending != "played" and not self.trump):
            return written.ending
        ending = self.rules.no_play(self.bid * self.unit, self.trump, meld[self.bidding_side] * self.unit)
        has_points = any(written.points or ())
        if has_points or ending != "no-marriage":
            _needed(written.trump, "trump")
        if ending and (has_points or written.ending != "played"):
            why = CALLED_OFF[ending]
            raise IllegalMove(why.rule, f"the hand cannot have been {written.ending}: {why.reason}")
        return ending or written.ending

    def _points(self) -> tuple[int, ...]:
        points, counting = _needed(self.written.points, "points"), self.rules.counting
        rule, total = self.clauses.card_points, counting.total // self.unit
        values = set(counting.values.values()) - {0}
        for side, taken in enumerate(points):
            who, in_full = side_name(side, self.rules.partners), taken * self.unit
            if taken and side + 1 not in self.state.players:
                raise IllegalMove("AP-1", f"{who} dealt and sat out, so it cannot take points")
            if taken and (in_full < min(values) or in_full % gcd(*values)):
                raise IllegalMove(rule, f"no cards make the {taken} points given for {who}")
        if sum(points) != total:
            raise IllegalMove(rule, f"the points add up to {sum(points)}, but a hand has {total}")
        return points

    def _saved(self, side: int, meld: int, points: int) -> bool:
        """Whether the side may score: by its points where they settle it, and otherwise as written."""
        rules, bidding = self.rules, side == self.bidding_side
        if rules.saving == ALWAYS_SAVED:
            return True
        # A trick may be worth nothing, and a bidder's few points may all have been buried.
        in_full = points * self.unit
        surely_won = in_full > bidding * rules.widow * max(rules.counting.values.values())
        at_best = rules.saving.met_by(1, in_full)
        at_worst = at_best if surely_won else rules.saving.met_by(0, 0)
        who = side_name(side, rules.partners)
        if self.written.saved is None:
            matters = meld + points >= (self.bid if bidding else 1)
            if at_best != at_worst and matters:
                raise Incomplete("saved", f", as {points} points leave it open for {who}")
            return at_best
        saved = self.written.saved[side]
        if saved not in (at_best, at_worst):
            outcome = "save" if at_best else "lose"
            raise IllegalMove(self.clauses.total, f"{points} points {outcome} the meld of {who}")
        return saved
