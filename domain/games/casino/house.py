"""When the house draws (CA-22, CA-23, CA-32), and what it ends with."""

from .counting import ACE, PIPS, TEN
from .events import Finish
from .layout import Box, Layout


def must_draw(layout: Layout) -> bool:
    house = layout.house
    if len(house.cards) == 1:
        if layout.best_standing:
            return True
        return PIPS[house.cards[0]] in (ACE, TEN) and any(_waits(layout, box) for box in layout.order)
    if not layout.best_standing or (layout.traits.five_card_trick and len(house.cards) == 5):
        return False
    if layout.traits.house_chases:
        return house.total < max(18, layout.best_standing)
    return house.total < 17 or (house.total == 17 and house.soft and layout.options.hit_soft_17)


def _waits(layout: Layout, box: Box) -> bool:
    """Whether a natural for the house would change what a seat with no standing hand is paid."""
    options, states = layout.options, {hand.state for hand in box.hands}
    raised = len(box.hands) > 1 or bool(box.hands[0].doubles)
    return (
        box.insurance > 0
        or ("natural" in states and not layout.traits.twenty_one_wins)
        or ("surrendered" in states and options.surrender != "early")
        or ("bust" in states and raised and options.no_hole_loss == "obo")
    )


def finish(layout: Layout) -> Finish:
    house = layout.house
    if house.total > 21:
        return "bust"
    if house.ace_and_ten:
        return "natural"
    return "trick" if layout.traits.five_card_trick and len(house.cards) == 5 else "standing"
