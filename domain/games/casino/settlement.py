"""What each hand and each side bet wins or loses (CA-24 to CA-29). `payouts.py` puts it in words."""

from msgspec import Struct

from ...engine.events import Line
from ...language import stored_label
from .bonuses import super_and_envy, twenty_one
from .layout import STANDING, Box, Holding, Layout

ODDS = {"1:1": (1, 1), "6:5": (6, 5), "3:2": (3, 2), "2:1": (2, 1), "3:1": (3, 1)}

TIES = stored_label("{hand} ties the house's {house}")
LOSES_TO = stored_label("{hand} loses to the house's {house}")
_BEATS = stored_label("{hand} beats the house's {house}")
_HOUSE_BUST = stored_label("{hand}, and the house is bust")
_BUST = stored_label("bust with {total}")
_FORFEIT = stored_label("forfeit on {total}")
_RESCUE = stored_label("rescue on {total}")
_SURRENDER = stored_label("surrender")
_SURRENDER_FAILS = stored_label("surrender fails against {house}")


class Outcome(Struct, frozen=True, gc=False):
    """How one hand comes out."""

    why: str
    """A label in which `{hand}`, `{house}` and `{total}` are not yet filled in."""
    amount: int
    rule: str
    odds: str | None = None
    """None unless the hand wins."""


def winnings(layout: Layout, box: Box) -> int:
    """Return what a seat wins or loses on the ended round."""
    if layout.phase == "void" or not box.hands:
        return 0
    amount = 0
    for hand in box.hands:
        amount += outcome(layout, box, hand).amount
    for line in side_lines(layout, box):
        amount += line.amount
    return amount


def side_lines(layout: Layout, box: Box) -> list[Line]:
    """Return a seat's insurance and prizes, which most rounds lack."""
    lines = [_insurance(layout, box.insurance)] if box.insurance else []
    return lines + super_and_envy(layout, box) if layout.options.super_bonus else lines


def _insurance(layout: Layout, premium: int) -> Line:
    if layout.house.state == "natural":
        label = stored_label("insurance: {insurance} wins at 2:1", insurance=premium)
        return Line(label, 2 * premium, ("CA-13",))
    return Line(stored_label("insurance: {insurance} lost", insurance=premium), -premium, ("CA-13",))


def outcome(layout: Layout, box: Box, hand: Holding) -> Outcome:
    house_natural = layout.house.state == "natural"
    match hand.state:
        case "standing" | "trick" if not house_natural:
            return _showdown(layout, hand)
        case "bust" if not (house_natural and layout.options.no_hole_loss == "obo"):
            return Outcome(_BUST, -hand.stake, "CA-15")
        case "standing" | "trick" | "bust":
            return Outcome(LOSES_TO, -_lost_to_late_natural(layout, box, hand), "CA-29")
        case "paid":
            name, odds = twenty_one(layout, hand)
            return _won(hand, name, odds, "CA-26")
        case "rescued":
            why = _FORFEIT if layout.traits.dialect.rescue == "forfeit" else _RESCUE
            return Outcome(why, hand.doubles[-1] - hand.stake, "CA-19")
        case "surrendered" if house_natural and layout.options.surrender != "early":
            return Outcome(_SURRENDER_FAILS, -hand.stake, "CA-21")
        case "surrendered":
            return Outcome(_SURRENDER, hand.stake // 2 - hand.stake, "CA-21")
        # If the peek ended the round, a natural is still open like every other hand.
        case _ if layout.is_natural(hand):
            return _natural(layout, hand)
        case _:
            return Outcome(LOSES_TO, -hand.stake, "CA-14")


def _natural(layout: Layout, hand: Holding) -> Outcome:
    name, odds = layout.traits.dialect.natural, layout.options.natural_pays
    if layout.house.state != "natural":
        return _won(hand, name, odds, "CA-25")
    if layout.traits.twenty_one_wins:
        return _won(hand, _BEATS, odds, "CA-25")
    return _tied(layout, hand, "CA-25")


def _showdown(layout: Layout, hand: Holding) -> Outcome:
    """CA-28. A five-card trick ranks above 21."""
    house = layout.house
    rank, odds = (22, "2:1") if hand.state == "trick" else (hand.total, "1:1")
    if house.state == "bust":
        return _won(hand, _HOUSE_BUST, odds, "CA-28")
    to_beat = 22 if house.state == "trick" else house.total
    if rank > to_beat:
        return _won(hand, _BEATS, odds, "CA-28")
    if rank < to_beat:
        return Outcome(LOSES_TO, -hand.stake, "CA-28")
    return _tied(layout, hand, "CA-28")


def _lost_to_late_natural(layout: Layout, box: Box, hand: Holding) -> int:
    """CA-29. Where several hands lose one bet in all, it is taken from the first of them."""
    custom = layout.options.no_hole_loss
    if custom == "all":
        return hand.stake
    if custom == "obbo":
        return box.bet
    sharing = (*STANDING, "bust") if custom == "obo" else STANDING
    first = next(other for other in box.hands if other.state in sharing)
    return box.bet if hand is first else 0


def _won(hand: Holding, why: str, odds: str, rule: str) -> Outcome:
    paid, per = ODDS[odds]
    return Outcome(why, hand.stake * paid // per, rule, odds)


def _tied(layout: Layout, hand: Holding, rule: str) -> Outcome:
    return Outcome(TIES, 0 if layout.traits.ties_push else -hand.stake, rule)
