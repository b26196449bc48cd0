"""A score line that is still being typed: which fields it needs, and whether it is right so far."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...engine.cards import SUIT_NAMES
from ...engine.lines import Ask
from ...errors import IllegalMove
from .bidding import Bidding
from .line import FOLDING_BID, Incomplete, judge_line
from .melds import NO_TRUMPS
from .state import State
from .step import Step

ENDINGS = ("conceded", "folded", "thrown-in", "renege")


class LineSoFar:
    """`summary` has the keys typed so far. In a list, None stands for a side that is still to come."""

    def __init__(self, summary: Mapping[str, Any], state: State, steps: Sequence[Step]) -> None:
        self.summary, self.state, self.steps, self.rules = summary, state, steps, state.rules
        self.ending: str = summary.get("ending", "played")
        self.auction = next((step for step in steps if isinstance(step, Bidding)), None)
        self.sides = [side for side in range(state.sides) if side + 1 in state.players]
        self.total = self.rules.counting.total // self.rules.line_unit

    def ask(self, key: str, side: int | None) -> Ask | None:
        played = self.ending == "played"
        match key:
            case "ending":
                return Ask(ENDINGS, at_any_time=True)
            case "bidder" | "bid" if self.auction and self.ending != "thrown-in":
                return Ask(required=True)
            case "trump" if played and self.rules.no_play(0, NO_TRUMPS, 0) == "no-marriage":
                return Ask(tuple(SUIT_NAMES.values()), note="blank if there is no marriage")
            case "offender" if self.ending == "renege":
                return Ask(required=True)
            case "trump" if played or (self.ending == "renege" and self._lacks("trump")):
                return Ask(tuple(SUIT_NAMES.values()), required=True)
            case "meld" if side in self._scoring_sides and (played or self._lacks("meld")):
                return Ask(usual=0)
            case "points" if side in self._scoring_sides and self._lacks("points"):
                is_last = side == self.sides[-1] and not self.rules.only_bidder_melds
                return Ask(usual=self._rest) if is_last else Ask(required=True)
            case "saved" if side is not None and self._lacks("saved"):
                took_points = self._with_stand_ins()["points"][side] > 0
                return Ask(("yes", "no"), usual="yes" if took_points else "no", note="did they win a trick?")
        return None

    def check(self) -> None:
        """Refuse the line if the referee would, whatever is typed next."""
        if self._rest < 0:
            raise IllegalMove(self.rules.clauses.card_points, f"a hand has only {self.total} points")
        with suppress(Incomplete):
            judge_line(self._with_stand_ins(), self.state, self.steps)

    @property
    def _scoring_sides(self) -> list[int]:
        if self.rules.only_bidder_melds:
            return [self.state.side_of(self.summary["bidder"])] if "bidder" in self.summary else []
        return self.sides

    @property
    def _rest(self) -> int:
        return self.total - sum(taken or 0 for taken in self.summary.get("points", ()))

    def _lacks(self, key: str) -> bool:
        """Whether the referee cannot pay the line without this key."""
        line = {name: value for name, value in self._with_stand_ins().items() if name != key}
        try:
            judge_line(line, self.state, self.steps)
        except Incomplete as incomplete:
            return incomplete.key == key
        except IllegalMove:
            return True
        return False

    def _with_stand_ins(self) -> dict[str, Any]:
        """Return the summary with figures that nothing can be wrong with, for those still to come."""
        line: dict[str, Any] = dict(self.summary)
        if self.auction and self.ending != "thrown-in":
            least = FOLDING_BID if self.ending == "folded" else self.auction.ladder(0)[0].least
            line = {"bidder": self.state.players[0], "bid": least // self.rules.line_unit} | line
        line["meld"] = [meld or 0 for meld in line.get("meld", [0] * self.state.sides)]
        if self.ending == "renege":
            line = {"offender": self.state.players[0], "trump": "S", **line}
            side = self.state.side_of(line.get("bidder", 1))
            if self.rules.board and self.summary.get("meld", [None] * self.state.sides)[side] is None:
                line["meld"][side] = max(self.rules.board, line["bid"] - self.total)
        if points := list(line.get("points", ())):
            blank = [side for side in self.sides if points[side] is None]
            if blank and self.ending != "renege":
                points[blank[0]] = self._rest
            line["points"] = [taken or 0 for taken in points]
        if None in line.get("saved", ()):
            del line["saved"]
        return line
