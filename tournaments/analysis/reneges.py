"""What a hand was worth with each legal card in place of a renege."""

import time

from msgspec.structs import asdict, replace

from ...domain.engine.record import HandRecord
from ...domain.engine.referee import Verdict
from .answers import Comparison

SECONDS = 3
"""For one renege. A verdict should come while the table waits."""
SECONDS_IN_ALL = 10
"""For all the reneges of one file or one audit."""

OUT_OF_TURN = "The card was played out of turn, so that seat had no legal card to play in its place."
HIDDEN_STOCK = "The stock is not yet gone, and the solver knows only the play after it."
NO_TIME = "The time for reneges is spent. `croupier analyse` on this record gives the figures."
CUT_SHORT = "The time ran out. `croupier analyse` on this record takes longer, and gives the full answer."


class RenegeVerdict(Verdict, frozen=True, omit_defaults=True):
    instead: Comparison | None = None
    """The hand with each legal card in place of the illegal one."""
    why_not: str | None = None
    """Why there is no such answer."""


class Hindsight:
    """Adds to the verdicts on reneges, for as long as its time lasts."""

    def __init__(self) -> None:
        self._left: float = SECONDS_IN_ALL

    def added_to(self, verdict: Verdict, record: HandRecord) -> Verdict:
        """Return a `RenegeVerdict` for an illegal card that has a penalty, and any other verdict as it is."""
        if not (verdict.move and verdict.penalty and record.moves[verdict.move - 1][1].verb == "play"):
            return verdict
        from .lines import hand_after

        hand, found = hand_after(record, verdict.move - 1), RenegeVerdict(**asdict(verdict))
        if hand.to_move != record.moves[verdict.move - 1][0]:
            return replace(found, why_not=OUT_OF_TURN)
        if hand.open_cards() is None:
            return replace(found, why_not=HIDDEN_STOCK) if "stock" in record.piles else verdict
        if self._left <= 0:
            return replace(found, why_not=NO_TIME)
        return replace(found, instead=self._compare(record, verdict.move))

    def _compare(self, record: HandRecord, move: int) -> Comparison:
        from .comparing import compare

        began = time.monotonic()
        found = compare(record, move, SECONDS, every_line=True)
        # Anything over the limit went on compiling, which happens once.
        self._left -= min(SECONDS, time.monotonic() - began)
        is_whole = all(choice.outcome for choice in found.figures)
        return found if is_whole else replace(found, notes=(CUT_SHORT,))
