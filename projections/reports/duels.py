"""What a duel found, and the deals on which a bot did worst."""

from heapq import nsmallest
from typing import Literal, TypeAlias

from msgspec import Struct

from ...domain.errors import BadInput, Refused
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...tournaments.ranking.duel import FIRST, SECOND, Tally, meeting_at
from ...tournaments.ranking.sequential import Verdict
from ...tournaments.rules.first_event import orders_at

Stopped: TypeAlias = Literal["decided", "no-difference", "max-deals", "faults", "finished"]


class Duel(Struct, frozen=True):
    """`a`'s total less `b`'s for a deal, as `compare` gives it, and what the sequential test makes of it."""

    tournament: str
    a: str
    b: str
    deals: int
    mean: float | None
    low: float | None
    high: float | None
    better: Literal[1, 2] | None
    stopped: Stopped | None
    """Why play stopped, or None while it goes on. `finished` means that `finish` ended it undecided."""
    faulted_out: tuple[str, ...]
    error_rate: float
    smallest_difference: float
    """As given, or else as the spread of the deals has set it."""
    power: float
    max_deals: int
    notes: tuple[str, ...] = ()


class LostDeal(Struct, frozen=True):
    round: int
    deal: int
    difference: int
    """The bot's total on the deal, less its rival's."""
    hands: tuple[str, ...]
    """The address of each playing of the deal."""


def duel_so_far(tournament: Tournament, tally: Tally, max_deals: int) -> Duel:
    found = tally.sums.difference()
    return Duel(
        tournament=tournament.name,
        a=tournament.entrants[FIRST].name,
        b=tournament.entrants[SECOND].name,
        deals=found.deals,
        mean=found.mean,
        low=found.low,
        high=found.high,
        better=tally.better,
        stopped=_why_stopped(tournament, tally, max_deals),
        faulted_out=tuple(tournament.names(sorted(tally.faulted_out))),
        error_rate=tally.test.error_rate,
        smallest_difference=tally.test.smallest(tally.differences),
        power=tally.test.power,
        max_deals=max_deals,
    )


def _why_stopped(tournament: Tournament, tally: Tally, max_deals: int) -> Stopped | None:
    if tally.faulted_out:
        return "faults"
    if (verdict := tally.verdict) is not Verdict.UNDECIDED:
        return "no-difference" if verdict is Verdict.NO_DIFFERENCE else "decided"
    if tournament.finished:
        return "finished"
    return "max-deals" if tally.sums.deals >= max_deals else None


def worst_deals(tournament: Tournament, name: str | None, limit: int) -> list[LostDeal]:
    """Return the deals that one of a duel's bots lost by most, the worst first."""
    if not tournament.settings.duel:
        raise Refused(f"{tournament.name} is not a duel; to find its hands, use hands", "TN-80")
    bot = FIRST if name is None else tournament.entrant_named(name).id
    if bot not in (FIRST, SECOND):
        raise BadInput(f"That bot only fills a seat. Name {' or '.join(tournament.names([FIRST, SECOND]))}.")
    if limit < 1:
        raise BadInput("Give a limit of 1 or more.")
    sign = 1 if bot == FIRST else -1
    deals = (
        (sign * difference, deal, meeting.first.fixture)
        for meeting in filter(None, map(meeting_at, tournament.matches()))
        for deal, difference in enumerate(meeting.differences, start=1)
    )
    return [
        LostDeal(fixture.round, deal, difference, _playings(tournament, fixture, deal))
        for difference, deal, fixture in nsmallest(limit, deals, key=lambda each: each[0])
        if difference < 0
    ]


def _playings(tournament: Tournament, fixture: Fixture, deal: int) -> tuple[str, ...]:
    table, deals = tournament.address_of(fixture), fixture.settings.deals
    return tuple(f"{table}/h{turn * deals + deal}" for turn in range(len(orders_at(fixture))))
