"""The next event of a round: the one that a move causes, or the one that follows without a move."""

from collections.abc import Callable, Mapping

from ...engine.cards import Cards
from ...engine.deal import Deal
from ...engine.events import Event, Seat
from ...engine.moves import Move
from . import events as ev
from . import house, legality, numbers
from .counting import count
from .layout import Holding, Layout, Phase


def decided(layout: Layout, deal: Deal, seat: Seat, move: Move) -> Event:
    """Return the event of a move. Raises `IllegalMove`."""
    amount = legality.check(layout, seat, move)
    verb = move.verb
    if verb == "bet":
        return ev.BetPlaced(seat, amount)
    hand = layout.waiting[0].hand
    match verb:
        case "double":
            if not (drawn := _next_card(layout, deal, hand)):
                return ev.RoundVoided()
            total, soft = legality.doubling_count(layout, hand)
            total, soft = count(drawn, total, soft)
            return ev.HandDoubled(seat, hand.number, amount, drawn[0], total, soft)
        case "hit":
            if not (drawn := _next_card(layout, deal, hand)):
                return ev.RoundVoided()
            total, soft = count(drawn, hand.total, hand.soft)
            return ev.HandHit(seat, hand.number, drawn[0], total, soft)
        case "stand":
            return ev.HandStood(seat, hand.number, hand.total, hand.soft)
        case "insure":
            return ev.InsuranceTaken(seat, amount)
        case "decline":
            return ev.InsuranceDeclined(seat)
        case "split":
            return ev.PairSplit(seat, hand.number, hand.cards, amount)
        case "rescue":
            return ev.HandRescued(seat, hand.number, hand.doubles[-1])
        case _:
            return ev.HandSurrendered(seat)


def _next_card(layout: Layout, deal: Deal, hand: Holding) -> Cards:
    """The one card that this hand would get, or no card if the shoe has run out (CA-34).

    A record that does not list the card is invalid, never void.
    """
    if layout.traits.deck:
        return deal.stock.cards(len(layout.drawn), 1)
    return (numbers.draw(deal.stock, layout, hand),)


def _cards_dealt(layout: Layout, deal: Deal) -> Event:
    piles = deal.piles
    if not piles:
        return ev.RoundVoided()
    hands = [piles.get(str(box.seat), ()) for box in layout.boxes]
    cards = piles["house"]
    return ev.CardsDealt(tuple(hands), cards, layout.traits.face_up[: len(cards)])


def _for_seat(layout: Layout, deal: Deal) -> Event | None:
    if layout.house.total == 21 and layout.house.ace_and_ten:
        return ev.HouseRevealed(layout.house.cards, 21, soft=True, peeked=True)
    box = layout.waiting[0]
    hand = box.hand
    if len(hand.cards) == 1:
        if not (drawn := _next_card(layout, deal, hand)):
            return ev.RoundVoided()
        total, soft = count(drawn, hand.total, hand.soft)
        return ev.SplitHandDrew(box.seat, hand.number, drawn[0], total, soft)
    how = legality.finish_of(layout, box, hand)
    return ev.HandFinished(box.seat, hand.number, how, hand.total) if how else None


def _for_house(layout: Layout, deal: Deal) -> Event:
    hand = layout.house
    if layout.hole_is_down:
        return ev.HouseRevealed(hand.cards, hand.total, hand.soft, False)
    if not house.must_draw(layout):
        return ev.HouseFinished(house.finish(layout), hand.total, layout.best_standing > 0)
    if not (drawn := _next_card(layout, deal, hand)):
        return ev.RoundVoided()
    total, soft = count(drawn, hand.total, hand.soft)
    return ev.HouseDrew(drawn[0], total, soft)


FOLLOWING: Mapping[Phase, Callable[[Layout, Deal], Event | None]] = {
    "dealing": _cards_dealt,
    "play": _for_seat,
    "house": _for_house,
}
"""What comes next without a move, in the phases where anything can."""
