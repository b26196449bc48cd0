"""Paying a hand in points: each side scores its total, unless it bid more (PP-7, DD-9, CP-8, TP-11)."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from ...engine.events import Line, PayoutMade, Seat, payout
from ...engine.hand import Options
from ...engine.scene import Account, Remark, seat_name
from ...language import read_label, stored_label, tr
from . import words
from .events import HandScored
from .hand import PinochleHand


class PointsHand(PinochleHand[Options]):
    def bonus_for_set(self, bid: int, unit: int) -> int | None:
        """What the other side gains when a side is set. None if the set side loses the bid instead."""
        return None

    @abstractmethod
    def renege_lines(self, scored: HandScored, side: int, offenders: int) -> list[Line]:
        """What a side scores when the side `offenders` has reneged (PN-23)."""

    def pay_renege(self, scored: HandScored, offender: Seat) -> Sequence[PayoutMade]:
        offenders = scored.side_of(offender)
        return [
            payout(seat, *self.renege_lines(scored, scored.side_of(seat), offenders))
            for seat in self.state.seats
        ]

    def explain_renege(self, scored: HandScored, offender: Seat) -> Remark:
        return Remark(tr("The penalty is paid, and no cards are counted"), ("PN-23",))

    def meld_line(self, scored: HandScored, side: int) -> Line:
        return Line(stored_label("meld"), scored.meld[side], ("PN-23",))

    def bid_line(self, scored: HandScored) -> Line:
        return Line(stored_label("the bid, for the renege"), scored.bid, ("PN-23",))

    def after_set(self, scored: HandScored, lines: list[Line], is_offender: bool) -> list[Line]:
        """A side's lines, once the offenders have been set."""
        bonus, rules = self.bonus_for_set(scored.bid, scored.unit), ("PN-23", self.state.rules.clauses.score)
        if is_offender:
            return [Line(stored_label("set for the renege"), -scored.bid if bonus is None else 0, rules)]
        return [*lines, Line(stored_label("for the set"), bonus, rules)] if bonus else lines

    def forfeit_points(self, scored: HandScored, side: int, offenders: int) -> list[Line]:
        """Each side keeps its meld, and all the card points go to the side that did not renege."""
        points = self.state.rules.counting.total // scored.unit
        gained = Line(stored_label("all the points, for the renege"), points, ("PN-23",))
        return [self.meld_line(scored, side), *([] if side == offenders else [gained])]

    def pay(self, scored: HandScored) -> Sequence[PayoutMade]:
        lines = [self.lines(scored, side) for side in range(self.state.sides)]
        return [payout(seat, *lines[scored.side_of(seat)]) for seat in self.state.seats]

    def lines(self, scored: HandScored, side: int) -> list[Line]:
        clauses = self.state.rules.clauses
        if scored.ending == "thrown-in":
            return [Line(stored_label("thrown in"), 0, (clauses.all_pass,))]
        if scored.bidder is None or scored.made:
            return list(self._total_lines(scored, side))
        bonus, rules = self.bonus_for_set(scored.bid, scored.unit), self._set_rules(scored)
        if side == scored.bidding_side:
            return [
                Line(
                    stored_label("set at a bid of {bid}", bid=scored.bid),
                    -scored.bid if bonus is None else 0,
                    rules,
                )
            ]
        gained = (
            [Line(stored_label("for setting seat {bidder}", bidder=scored.bidder), bonus, (clauses.score,))]
            if bonus
            else []
        )
        return [*self._total_lines(scored, side), *gained]

    def _total_lines(self, scored: HandScored, side: int) -> Iterator[Line]:
        clauses, meld, points = self.state.rules.clauses, scored.meld[side], scored.points[side]
        yield Line(stored_label("meld"), meld, words.meld_rules(clauses, ()))
        if scored.ending == "played":
            buried = scored.buried if side == scored.bidding_side else 0
            yield Line(stored_label("points"), points - buried, (clauses.card_points,))
            if buried:
                yield Line(stored_label("buried cards"), buried, (clauses.total,))
        if not scored.saved[side]:
            yield Line(
                stored_label("lost for {shortfall}", shortfall=self._shortfall()),
                -meld - points,
                (clauses.total,),
            )

    def _shortfall(self) -> str:
        least = self.state.rules.saving.points
        if least > 1:
            return stored_label("taking under {least} points", least=least)
        return stored_label("taking no points in tricks") if least else stored_label("winning no trick")

    def _set_rules(self, scored: HandScored) -> tuple[str, ...]:
        clauses = self.state.rules.clauses
        if why := words.CALLED_OFF.get(scored.ending):
            return why.rule, clauses.score
        return (clauses.concede, clauses.score) if scored.ending == "conceded" else (clauses.score,)

    def explain(self, scored: HandScored) -> Account:
        sides, rules = range(self.state.sides), self.state.rules
        workings = [
            Remark(
                f"{seat_name(seat)}: {words.meld_sum(self.state.meld[seat], melds)}",
                words.meld_rules(rules.clauses, melds),
            )
            for seat, melds in sorted(self.state.melds.items())
            if melds
        ]
        workings += [
            self.total_remark(scored, side)
            for side in sides
            if scored.ending == "played" or side != scored.bidding_side
        ]
        if scored.bidding_side is None:
            scores = [sum(line.amount for line in self.lines(scored, side)) for side in sides]
            first, second = (
                tr("{points} to {who}", points=scores[side], who=words.side_name(side, rules.partners))
                for side in sides
            )
            return Account(tr("{first}, and {second}", first=first, second=second), tuple(workings))
        total = scored.total(scored.bidding_side)
        if scored.made:
            result = Remark(
                tr("{total} makes the bid, so each side scores its total", total=total),
                (rules.clauses.score,),
            )
            return Account(
                tr("{contract} and made {total}", contract=words.contract(scored), total=total),
                (*workings, result),
            )
        contract = words.contract(scored)
        if scored.ending == "played":
            headline = tr("{contract} and was set with {total}", contract=contract, total=total)
        elif scored.ending == "conceded":
            headline = tr("{contract} and conceded", contract=contract)
        else:
            headline = tr("{contract} and was set without play", contract=contract)
        result = self._set_remark(scored, scored.bidding_side)
        return Account(headline, (*workings, result))

    def total_remark(self, scored: HandScored, side: int) -> Remark:
        rules, meld = self.state.rules, scored.meld[side]
        text, cited = (
            f"{words.side_name(side, rules.partners)}: {words.meld_sum(meld, ())}",
            [rules.clauses.total],
        )
        if rules.board and not meld:
            text = tr("{meld} (under {least})", meld=text, least=rules.board)
            cited.insert(0, "DD-6")
        if scored.ending != "played":
            cited = [rules.clauses.concede] if scored.ending == "conceded" else cited
            return Remark(tr("{meld}, with no trick needed", meld=text), tuple(cited))
        text += f" + {words.points_sum(scored, side)}"
        if scored.saved[side]:
            text += f" = {scored.total(side)}"
        else:
            text = tr(
                "{working}, all lost for {shortfall}", working=text, shortfall=read_label(self._shortfall())
            )
        return Remark(text, (rules.clauses.card_points, *cited))

    def _set_remark(self, scored: HandScored, side: int) -> Remark:
        if why := words.CALLED_OFF.get(scored.ending):
            cause = tr(why.reason)
        elif scored.ending == "conceded":
            cause = tr("the bidder concedes")
        else:
            cause = tr(
                "{total} is {points} short of the bid",
                total=scored.total(side),
                points=scored.bid - scored.total(side),
            )
        who, bonus = (
            words.side_name(side, self.state.rules.partners),
            self.bonus_for_set(scored.bid, scored.unit),
        )
        cost = (
            tr("{points} to {who}", points=-scored.bid, who=who)
            if bonus is None
            else tr("0 to {who}, and {bonus} more to the others", who=who, bonus=bonus)
        )
        return Remark(f"{cause}: {cost}", self._set_rules(scored))
