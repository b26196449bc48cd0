"""The facts of a hand of Truco. In pica-pica they are those of its three duels together."""

from collections.abc import Sequence

from ...engine.events import Event
from ...engine.facts import ENDING, Fact, Facts, endings
from ...language import tr_later
from . import events as ev
from .calls import ENVIDO_BIDS, TRUCO_CALLS

FOLDED, REFUSED, CUT_SHORT = tr_later("folded"), tr_later("refused"), tr_later("cut short")
_A_SIDE_FOLDED = {"TR-32", "TR-33"}

FACTS = (
    endings(FOLDED, REFUSED, CUT_SHORT),
    Fact("call", "word", "the highest truco call", TRUCO_CALLS),
    Fact("stake", "number", "the points that the tricks, a refusal or a fold gave"),
    Fact("envido", "word", "the highest envido bid", ENVIDO_BIDS),
    Fact("flor", "seats", "who announced a flor, or had one scored"),
    Fact("folded", "seats", "who folded"),
    Fact("refused", "seats", "who said no quiero to a truco call"),
    Fact("called", "seats", "who called truco, or raised it"),
)
FACT_EVENTS = (
    ev.TrucoCalled,
    ev.TrucoAnswered,
    ev.EnvidoBid,
    ev.DoubleBetMade,
    ev.DoubleBetAnswered,
    ev.FlorAnnounced,
    ev.FlorAnswered,
    ev.FlorsRevealed,
    ev.Folded,
    ev.PointsScored,
)


def facts_of(events: Sequence[Event]) -> Facts:
    if not events:
        return {}
    said, stakes = set[str](), list[ev.PointsScored]()
    called, refused, folded, flor = set[int](), set[int](), set[int](), set[int]()
    for event in events:
        match event:
            case ev.TrucoCalled():
                said.add(event.call)
                called.add(event.seat)
            case ev.DoubleBetMade():
                said |= {event.bid, TRUCO_CALLS[0]}
                called.add(event.seat)
            case ev.EnvidoBid():
                said.add(event.bid)
            case ev.TrucoAnswered(accepted=False) | ev.DoubleBetAnswered(truco=False):
                refused.add(event.seat)
            case ev.FlorAnnounced() | ev.FlorAnswered() | ev.FlorsRevealed():
                flor.update(event.holders)
            case ev.Folded():
                folded.add(event.seat)
            case ev.PointsScored(contest="truco"):
                stakes.append(event)
    return {
        ENDING: _ending(stakes, bool(refused)),
        "call": _highest(TRUCO_CALLS, said),
        "stake": sum(stake.points for stake in stakes),
        "envido": _highest(ENVIDO_BIDS, said),
        "flor": sorted(flor),
        "folded": sorted(folded),
        "refused": sorted(refused),
        "called": sorted(called),
    }


def _highest(ladder: Sequence[str], said: set[str]) -> str | None:
    return next((word for word in reversed(ladder) if word in said), None)


def _ending(stakes: Sequence[ev.PointsScored], was_refused: bool) -> str | None:
    """One partner's fold ends nothing (TR-31), so it is the clause behind the stake that tells."""
    if any(_A_SIDE_FOLDED.intersection(stake.rules) for stake in stakes):
        return FOLDED
    if was_refused:
        return REFUSED
    return None if stakes else CUT_SHORT
