"""A duel as it goes, and its verdict."""

import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import floor, log10

from ...domain.errors import listed
from ...projections.reports.duels import Duel, LostDeal
from ..output import Output, counted, safe, signed

WIDTH = 79
MANY_LOOKS = "The interval leaves out 0, but unlike the test it does not allow for looking many times."
GROWTH_BETWEEN_LINES = 1.25
"""A log gets a line each time that the deals have grown by so much, which keeps a long duel's log short."""


def _difference(duel: Duel) -> str:
    """Return the mean and its interval, with decimals enough for two figures of the interval's reach."""
    if duel.mean is None or duel.low is None or duel.high is None:
        return f"{duel.mean or 0:+g} a deal"
    reach = duel.high - duel.mean
    places = max(2, 1 - floor(log10(reach))) if reach else 2
    mean, low, high = (f"{each:+.{places}f}" for each in (duel.mean, duel.low, duel.high))
    return f"{mean} a deal (95%: {low} to {high})"


@contextmanager
def progress() -> Iterator[Callable[[Duel], None]]:
    """Show each look on standard error: in one line that changes on a terminal, and otherwise in a log."""
    on_a_terminal, shown, last_line = sys.stderr.isatty(), 0, ""

    def report(duel: Duel) -> None:
        nonlocal shown, last_line
        line = f"{counted(duel.deals, 'deal'):>13}  {_difference(duel)}"
        if on_a_terminal:
            print(f"\r{line:{len(last_line)}}", end="", file=sys.stderr, flush=True)
            last_line = line
        elif duel.stopped or duel.deals >= shown * GROWTH_BETWEEN_LINES:
            print(line, file=sys.stderr, flush=True)
            shown = duel.deals

    try:
        yield report
    finally:
        if last_line:
            print(f"\r{'':{len(last_line) + 2}}\r", end="", file=sys.stderr, flush=True)


def tell(sentence: str) -> None:
    print(textwrap.fill(safe(sentence), WIDTH, break_on_hyphens=False), file=sys.stderr, flush=True)


def verdict(out: Output, duel: Duel) -> None:
    headline, explanation = _in_words(duel)
    out.heading(headline)
    if not duel.faulted_out:
        out.say(f"{duel.a} less {duel.b}: {_difference(duel)}")
    for line in textwrap.wrap(explanation, WIDTH, break_on_hyphens=False):
        out.say(line)


def _in_words(duel: Duel) -> tuple[str, str]:
    after, smallest = f"after {counted(duel.deals, 'deal')}", f"{duel.smallest_difference:.3g} a deal"
    if duel.faulted_out:
        return (
            f"No verdict: {listed(duel.faulted_out)} made too many faults.",
            "The game's default moves were played instead, so the scores say nothing of either bot. "
            "Mend the fault, and duel again.",
        )
    if duel.better:
        winner, loser = (duel.a, duel.b) if duel.better == 1 else (duel.b, duel.a)
        return (
            f"{winner} is better than {loser}, {after}.",
            f"Equal bots would get a winner in at most {100 * duel.error_rate:g}% of such duels.",
        )
    leans = duel.low is not None and duel.high is not None and (duel.low > 0 or duel.high < 0)
    if duel.stopped == "no-difference" and not duel.smallest_difference:
        return f"No difference, {after}.", "The two scored the same on every deal."
    if duel.stopped == "no-difference":
        return (
            f"No difference worth finding, {after}.",
            f"A lead of {smallest} would be found in at least {100 * duel.power:g}% of such duels. "
            "To look for less, give a lower --smallest-difference." + (f" {MANY_LOOKS}" if leans else ""),
        )
    return f"Undecided, {after}.", f"{_why_undecided(duel, leans)} {_way_on(duel)}"


def _why_undecided(duel: Duel, leans: bool) -> str:
    if duel.differing < duel.differing_needed:
        return (
            f"The two scored differently on {counted(duel.differing, 'deal')}. The test names no winner "
            f"before {duel.differing_needed:,} such deals, since a rare large loss could yet undo a lead."
        )
    return MANY_LOOKS if leans else "The lead is too small to tell from luck so far."


def _way_on(duel: Duel) -> str:
    if duel.stopped == "finished":
        return "It was finished by hand."
    if not duel.more_deals:
        return "To go on, raise --max-deals."
    about = counted(int(float(f"{duel.more_deals:.2g}")), "more deal")
    return f"If play goes on like this, it needs about {about}. To go on, raise --max-deals."


def lost_deals(out: Output, deals: Sequence[LostDeal]) -> None:
    out.heading(f"The worst deals for {deals[0].bot}, against {deals[0].rival}")
    rows = [(signed(deal.difference), deal.hands[0], _other_hands(deal)) for deal in deals]
    out.table((">difference", "hand", "same cards"), rows)


def _other_hands(deal: LostDeal) -> str:
    others = [address.rpartition("/")[2] for address in deal.hands[1:]]
    return " ".join(others if len(others) <= 5 else [*others[:2], "...", others[-1]])
