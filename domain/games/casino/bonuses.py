"""What Spanish 21 and its kin pay for a special 21 (CA-26, CA-27)."""

from ...engine.cards import SUIT_NAMES
from ...engine.events import Line
from ...language import stored_label
from .counting import PIPS
from .layout import Box, Holding, Layout

MANY_CARDS = {5: "3:2", 6: "2:1", 7: "3:1"}
BONUS_RUNS = ("6-7-8", "7-7-7")
SUPER_BONUSES = ((25, 5000), (5, 1000))
"""Each prize, after the least bet that earns it."""


def twenty_one(layout: Layout, hand: Holding) -> tuple[str, str]:
    """The name and the odds of a 21 that wins at once (CA-26)."""
    if not layout.traits.bonuses or hand.doubles or (hand.number and not layout.options.bonus_after_split):
        return "21", "1:1"
    if (size := len(hand.cards)) >= min(MANY_CARDS):
        return stored_label("21 in {size} cards", size=size), MANY_CARDS[min(size, max(MANY_CARDS))]
    if (run := _run(hand)) not in BONUS_RUNS:
        return "21", "1:1"
    if suit := _one_suit(hand):
        return stored_label(
            "{run} in {suit}", run=run, suit=SUIT_NAMES[suit]
        ), "3:1" if suit == "S" else "2:1"
    return stored_label("{run} in mixed suits", run=run), "3:2"


def _run(hand: Holding) -> str:
    return "-".join(sorted(card[0] for card in hand.cards))


def _one_suit(hand: Holding) -> str | None:
    suit, *others = {card[1] for card in hand.cards}
    return None if others else suit


def super_and_envy(layout: Layout, box: Box) -> list[Line]:
    """CA-27."""
    if PIPS[layout.house.cards[0]] != 7:
        return []
    lines, envy = [], layout.options.envy_bonus
    for winner in layout.order:
        prize = _super_bonus(winner)
        if prize and winner is box:
            lines.append(Line(stored_label("Super Bonus on a bet of {bet}", bet=box.bet), prize, ("CA-27",)))
        elif prize and envy:
            lines.append(
                Line(
                    stored_label("Envy Bonus for seat {seat}'s Super Bonus", seat=winner.seat),
                    envy,
                    ("CA-27",),
                )
            )
    return lines


def _super_bonus(box: Box) -> int:
    hand = box.hands[0]
    if hand.number or hand.doubles or _run(hand) != "7-7-7" or not _one_suit(hand):
        return 0
    return next((prize for least, prize in SUPER_BONUSES if box.bet >= least), 0)
