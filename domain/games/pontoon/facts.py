"""The facts of a deal in the banking games."""

from collections.abc import Sequence

from ...engine.events import Event, Seat
from ...engine.facts import ENDING, Fact, Facts, endings
from ...language import tr_later
from . import events as ev

BANKER_BUST, BANKER_PONTOON = tr_later("banker bust"), tr_later("banker's pontoon")
BANKER_NATURAL = tr_later("banker's natural")
_BY_THE_BANKERS_RANK = {"bust": BANKER_BUST, "pontoon": BANKER_PONTOON, "natural": BANKER_NATURAL}

FACTS = (
    endings(*_BY_THE_BANKERS_RANK.values()),
    Fact("banker", "seats", "who banked"),
    Fact("bet", "by seat", "a punter's first stake"),
    Fact("doubled", "seats", "who doubled the stakes"),
    Fact("split", "seats", "who split a pair"),
    Fact("bought", "seats", "who bought a card"),
    Fact("bust", "seats", "who went bust"),
    Fact("pontoon", "seats", "who had a pontoon, or a natural"),
    Fact("five_cards", "seats", "who held five cards without going bust"),
)
FACT_EVENTS = (ev.BetMade, ev.StakePosted, ev.StakesDoubled, ev.PairSplit, ev.CardBought, ev.HandsShown)


def facts_of(events: Sequence[Event], banker: Seat, seats: int) -> Facts:
    if not events:
        return {"banker": [banker]}
    bets = {event.seat: event.amount for event in events if isinstance(event, ev.BetMade | ev.StakePosted)}
    shown = [hand for event in events if isinstance(event, ev.HandsShown) for hand in event.hands]
    return {
        ENDING: next((_BY_THE_BANKERS_RANK.get(hand.rank) for hand in shown if hand.seat == banker), None),
        "banker": [banker],
        "bet": [bets.get(seat, 0) for seat in range(1, seats + 1)],
        "doubled": sorted({event.seat for event in events if isinstance(event, ev.StakesDoubled)}),
        "split": sorted({event.seat for event in events if isinstance(event, ev.PairSplit)}),
        "bought": sorted({event.seat for event in events if isinstance(event, ev.CardBought)}),
        "bust": sorted({hand.seat for hand in shown if hand.rank == "bust"}),
        "pontoon": sorted({hand.seat for hand in shown if hand.rank in ("pontoon", "natural")}),
        "five_cards": sorted({hand.seat for hand in shown if len(hand.cards) >= 5 and hand.rank != "bust"}),
    }
