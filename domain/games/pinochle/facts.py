"""The facts of a hand of Pinochle. Played or written as a score line, it has them all in one event."""

from collections.abc import Sequence

from ...engine.events import Event
from ...engine.facts import ENDING, Fact, Facts, endings
from ...language import tr_later
from .events import HandScored, Reneged

MADE, SET = tr_later("made"), tr_later("set")
_UNPLAYED = {
    "conceded": tr_later("conceded"),
    "folded": tr_later("folded"),
    "thrown-in": tr_later("thrown in"),
    "renege": tr_later("renege"),
}

FACT_EVENTS = (Reneged, HandScored)
TRUMP = Fact("trump", "suit", "the trump suit")
RENEGE = Fact("renege", "seats", "who reneged, on a score line")
WITH_AN_AUCTION = (
    endings(MADE, SET, *_UNPLAYED.values()),
    Fact("bidder", "seats", "who won the auction, or was stuck with the bid"),
    Fact("bid", "number", "the winning bid"),
    TRUMP,
    Fact(
        "made",
        "truth",
        "whether the bid was made; not if its side conceded, folded or reneged",
    ),
    Fact("meld", "number", "the meld of the bidder's side"),
    Fact("points", "number", "the card points of the bidder's side"),
    RENEGE,
)
WITH_NO_AUCTION = (endings(_UNPLAYED["renege"]), TRUMP, RENEGE)


def facts_of(events: Sequence[Event]) -> Facts:
    scored = next((event for event in events if isinstance(event, HandScored)), None)
    if scored is None:
        return {}
    ending, side = _UNPLAYED.get(scored.ending), scored.bidding_side
    offenders = [event.seat for event in events if isinstance(event, Reneged)]
    if scored.bidder is None or side is None:
        return {ENDING: ending, "trump": scored.trump or None, "renege": offenders}
    # A bid that an opponent's renege cut short was neither made nor set.
    is_undecided = any(scored.side_of(seat) != side for seat in offenders)
    return {
        ENDING: ending or (MADE if scored.made else SET),
        "bidder": [scored.bidder],
        "bid": scored.bid,
        "trump": scored.trump or None,
        "made": None if is_undecided else scored.made,
        "renege": offenders,
        # A hand that ends early may end before any meld is shown or written down.
        "meld": (scored.meld[side] or None) if ending else scored.meld[side],
        "points": scored.points[side] if scored.ending == "played" else None,
    }
