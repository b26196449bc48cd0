"""The facts of a round against the house."""

from collections.abc import Sequence

from ...engine.events import Event
from ...engine.facts import ENDING, Fact, Facts, endings
from ...language import tr_later
from . import events as ev
from .counting import count

HOUSE_BUST, HOUSE_BLACKJACK = tr_later("house bust"), tr_later("house blackjack")

FACTS = (
    endings(HOUSE_BUST, HOUSE_BLACKJACK),
    Fact("bet", "by seat", "a seat's opening bet"),
    Fact("doubled", "seats", "who doubled"),
    Fact("split", "seats", "who split a pair"),
    Fact("insured", "seats", "who took insurance"),
    Fact("surrendered", "seats", "who surrendered"),
    Fact("bust", "seats", "who went bust"),
    Fact("blackjack", "seats", "who had a natural: an ace and a ten-card"),
    Fact("house", "number", "the house's total"),
)
FACT_EVENTS = (
    ev.BetPlaced,
    ev.CardsDealt,
    ev.InsuranceTaken,
    ev.HandDoubled,
    ev.PairSplit,
    ev.HandSurrendered,
    ev.HandFinished,
    ev.HouseFinished,
)


def facts_of(events: Sequence[Event], seats: int) -> Facts:
    if not events:
        return {}
    bets, house = [0] * seats, None
    who = {fact.name: set[int]() for fact in FACTS if fact.kind == "seats"}
    for event in events:
        match event:
            case ev.BetPlaced():
                bets[event.seat - 1] = event.amount
            case ev.CardsDealt():
                # When the house peeks at a natural nobody plays, so no later event tells of a seat's.
                dealt = enumerate(event.hands, start=1)
                who["blackjack"].update(seat for seat, cards in dealt if count(cards) == (21, True))
            case ev.HandFinished(how="natural"):
                who["blackjack"].add(event.seat)
            case ev.HandFinished(how="bust"):
                who["bust"].add(event.seat)
            case ev.InsuranceTaken():
                who["insured"].add(event.seat)
            case ev.HandDoubled():
                who["doubled"].add(event.seat)
            case ev.PairSplit():
                who["split"].add(event.seat)
            case ev.HandSurrendered():
                who["surrendered"].add(event.seat)
            case ev.HouseFinished():
                house = event
    return {
        ENDING: {"bust": HOUSE_BUST, "natural": HOUSE_BLACKJACK}.get(house.how) if house else None,
        "bet": bets,
        "house": house.total if house else None,
        **{name: sorted(its_seats) for name, its_seats in who.items()},
    }
