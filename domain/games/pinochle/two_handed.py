"""Two-handed Pinochle: clauses PN and TP of rules.md.

By default a double pinochle is worth 300, points are not rounded, and 1000 wins.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from ...engine.events import Line
from ...engine.scene import Remark
from ...language import stored_label, tr, tr_later
from . import options as shared
from .bounds import Pace
from .events import HandScored
from .game import PointsGame, grammar_of
from .melds import single_pack_table
from .pack import COUNTINGS
from .points import PointsHand
from .rules import Clauses, Rules
from .step import Step
from .steps import DealCards, PlayTricks, Score
from .stock import WINNERS_VERBS, FreeTrick, TurnTrump, WinnersTurn

HAND_SIZE = 12
# Of the table's double melds, TP-5 takes only the pinochle.
MELDS = single_pack_table(double_melds=True, run_extras=False)


class TwoHandedOptions(shared.TargetOptions, frozen=True):
    target: shared.Target = 1000
    double_pinochle: Annotated[
        bool, Meta(description=tr_later("both pinochles at once are worth 300 (TP-5)"))
    ] = True
    round_points: Annotated[
        bool, Meta(description=tr_later("points are rounded to tens, up from 7 (TP-11)"))
    ] = False
    count: shared.CountOption = "classic"
    must_beat: shared.MustBeatOption = "trump_lead"
    short_scores: shared.ShortScores = False


class TwoHandedHand(PointsHand[TwoHandedOptions]):
    def _rounding(self, scored: HandScored, side: int) -> int:
        last_digit = scored.points[side] * scored.unit % 10 if self.options.round_points else 0
        return 10 - last_digit if last_digit >= 7 else -last_digit

    def lines(self, scored: HandScored, side: int) -> list[Line]:
        lines = super().lines(scored, side)
        if rounding := self._rounding(scored, side):
            lines.append(Line(stored_label("points rounded"), rounding, ("TP-11",)))
        return lines

    def total_remark(self, scored: HandScored, side: int) -> Remark:
        remark = super().total_remark(scored, side)
        if rounding := self._rounding(scored, side):
            return Remark(
                tr("{working}, rounded to {total}", working=remark.text, total=scored.total(side) + rounding),
                remark.rules,
            )
        return remark

    def renege_lines(self, scored: HandScored, side: int, offenders: int) -> list[Line]:
        return self.forfeit_points(scored, side, offenders)


class TwoHanded(PointsGame[TwoHandedOptions]):
    id = "pinochle-two-handed"
    title = tr_later("Two-handed Pinochle")
    about = "two seats, melding one at a time and drawing from a stock"
    seat_counts = (2,)
    usual_seats = (2, 2)
    grammar = grammar_of("play", *WINNERS_VERBS)
    options_type = TwoHandedOptions
    hand_type = TwoHandedHand
    clauses = Clauses(meld="TP-5", dix="TP-9", total="TP-11", score="TP-11")

    def rules(self, options: TwoHandedOptions) -> Rules:
        return Rules(
            clauses=self.clauses,
            misplaced=dict.fromkeys(WINNERS_VERBS, "TP-10"),
            players=2,
            hand_size=HAND_SIZE,
            stock=2 * HAND_SIZE,
            melds=MELDS,
            must_beat=options.must_beat,
            counting=COUNTINGS[options.count],
            short_scores=options.short_scores,
        )

    def course(self, options: TwoHandedOptions) -> list[str]:
        return [
            tr(
                "A card is turned up for trumps. You score for melds, which are sets of cards, and for "
                "cards taken in tricks. For the first twelve tricks play any card: the winner may lay down "
                "one meld, and then both draw. The rules of following, below, hold only for the last "
                "twelve."
            )
        ]

    def steps(self, options: TwoHandedOptions) -> Sequence[Step]:
        trick_and_draw = FreeTrick(), WinnersTurn(MELDS, options.double_pinochle)
        return DealCards(), TurnTrump(), *trick_and_draw * HAND_SIZE, PlayTricks(), Score()

    def pace(self, options: TwoHandedOptions) -> Pace:
        return Pace(hand=300, swing=450)

    def least_score(self, options: TwoHandedOptions) -> int | None:
        return 0


GAME = TwoHanded()
