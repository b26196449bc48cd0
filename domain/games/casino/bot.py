"""The `basic` bots. They bet the minimum, never insure, and play by the charts of CA-39."""

from collections.abc import Callable
from typing import TypeAlias

from ...engine.moves import Legal
from . import charts
from .charts import UP_CARDS, Chart
from .counting import PIPS
from .options import CasinoOptions
from .view import CasinoView, HandView

Verbs: TypeAlias = tuple[str, ...]
Strategy: TypeAlias = Callable[[CasinoView, HandView, CasinoOptions], Verbs]
"""The verbs that a chart would like for the viewer's current hand, best first."""

CELLS = {
    "H": ("hit",),
    "S": ("stand",),
    "D": ("double", "hit"),
    "d": ("double", "stand"),
    "R": ("surrender", "hit"),
}


def basic(strategy: Strategy, view: CasinoView, legal: Legal, options: CasinoOptions) -> str:
    if view.phase == "betting":
        return f"bet {options.min_bet}"
    if view.phase == "insurance":
        return "decline"
    seat = view.seats[view.seat - 1]
    for verb in strategy(view, seat.hands[seat.current], options):
        if verb in legal:
            return verb
    # House rules can forbid what a chart says: a locked ace may not hit, and a low total may not stand.
    return "stand" if "stand" in legal else "hit"


def blackjack(view: CasinoView, hand: HandView, options: CasinoOptions) -> Verbs:
    return _by_chart(
        charts.BLACKJACK_HITTING_SOFT_17 if options.hit_soft_17 else charts.BLACKJACK, view, hand
    )


def spanish_21(view: CasinoView, hand: HandView, options: CasinoOptions) -> Verbs:
    return _by_footnotes(view, hand) or _by_chart(charts.SPANISH_21, view, hand)


def australian_pontoon(view: CasinoView, hand: HandView, options: CasinoOptions) -> Verbs:
    return _by_footnotes(view, hand) or _by_chart(charts.AUSTRALIAN_PONTOON, view, hand)


def online_pontoon(view: CasinoView, hand: HandView, options: CasinoOptions) -> Verbs:
    row = charts.ONLINE_PONTOON[len(view.hand), hand.soft]
    verbs = CELLS[next((cell for cell, totals in row.items() if hand.total in totals), "H")]
    return ("split", *verbs) if _pair(view) in charts.ONLINE_PONTOON_SPLITS else verbs


def calicojack(view: CasinoView, hand: HandView, options: CasinoOptions) -> Verbs:
    enough = charts.CALICOJACK[options.draws][PIPS[view.house[1]] - 1]
    return CELLS["H" if hand.total < enough else "S"]


def _by_chart(chart: Chart, view: CasinoView, hand: HandView) -> Verbs:
    up, rows = PIPS[view.house[0]], chart.soft if hand.soft else chart.hard
    if row := rows.get(hand.total):
        cell = row.split()[UP_CARDS.index(up)]
    else:
        cell = "H" if hand.total < min(rows) else "S"
    verbs = CELLS["H" if cell[1:] and len(view.hand) >= int(cell[1:]) else cell[0]]
    return ("split", *verbs) if up in chart.splits.get(_pair(view), ()) else verbs


def _by_footnotes(view: CasinoView, hand: HandView) -> Verbs:
    """The exceptions of the games with bonuses and rescue, or nothing if none applies."""
    up = PIPS[view.house[0]]
    if hand.doubles:
        return ("rescue", "stand") if hand.total <= charts.RESCUES.get(up, 0) else CELLS["S"]
    if len(view.hand) > 2:
        return ()
    first, second = view.hand
    low, high = sorted((PIPS[first], PIPS[second]))
    for_super_bonus = first == second and low == up == 7 and len(view.seats[view.seat - 1].hands) == 1
    return CELLS["H"] if for_super_bonus or up in charts.BONUS_DRAWS.get((low, high), ()) else ()


def _pair(view: CasinoView) -> int:
    """The pips of the viewer's pair, or 0 if it has none."""
    cards = view.hand
    return PIPS[cards[0]] if len(cards) == 2 and PIPS[cards[0]] == PIPS[cards[1]] else 0
