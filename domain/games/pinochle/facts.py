"""The facts of a hand of Pinochle. Played or written as a score line, it has them all in one event."""

from collections.abc import Sequence

from ...engine.events import Event
from ...engine.facts import ENDING, Fact, Facts, endings
from ...language import tr_later
from .events import HandScored

MADE, SET = tr_later("made"), tr_later("set")
_UNPLAYED = {
    "conceded": tr_later("conceded"),
    "folded": tr_later("folded"),
    "thrown-in": tr_later("thrown in"),
    "renege": tr_later("renege"),
}

FACT_EVENTS = (HandScored,)
TRUMP = Fact("trump", "suit", "the trump suit")
WITH_AN_AUCTION = (
    endings(MADE, SET, *_UNPLAYED.values()),
    Fact("bidder", "seats", "who won the auction, or was stuck with the bid"),
    Fact("bid", "number", "the winning bid"),
    TRUMP,
    Fact(
        "made",
        "truth",
        "whether the bid was made; a bid that is conceded, folded or ended by a renege is not",
    ),
    Fact("meld", "number", "the meld of the bidder's side"),
    Fact("points", "number", "the card points of the bidder's side"),
)
WITH_NO_AUCTION = (TRUMP,)


def facts_of(events: Sequence[Event]) -> Facts:
    scored = next((event for event in events if isinstance(event, HandScored)), None)
    if scored is None:
        return {}
    ending, side = _UNPLAYED.get(scored.ending), scored.bidding_side
    if scored.bidder is None or side is None:
        return {ENDING: ending, "trump": scored.trump or None}
    return {
        ENDING: ending or (MADE if scored.made else SET),
        "bidder": [scored.bidder],
        "bid": scored.bid,
        "trump": scored.trump or None,
        "made": scored.made,
        "meld": scored.meld[side],
        "points": scored.points[side] if scored.ending == "played" else None,
    }
