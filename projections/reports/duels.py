"""What a duel found, and the deals on which a bot did worst."""

from heapq import nsmallest
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...domain.errors import BadInput, Refused
from ...domain.table.table import MOST_FAULTS
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.log import Log
from ...tournaments.play.faults import fault_notes, faults_among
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
    differing: int
    differing_needed: int
    """No winner is named until so many deals differ."""
    more_deals: int | None
    """At `max-deals`, about how many more would bring a verdict if they went like these."""
    faulted_at: str | None = None
    """The first table at which a bot faulted out."""
    notes: tuple[str, ...] = ()


class LostDeal(Struct, frozen=True):
    round: int
    deal: int
    difference: int
    """The bot's total on the deal, less its rival's."""
    bot: str
    rival: str
    hands: tuple[str, ...]
    """The address of each playing of the deal."""


def duel_so_far(tournament: Tournament, tally: Tally, max_deals: int) -> Duel:
    found, stopped = tally.sums.difference(), _why_stopped(tournament, tally, max_deals)
    return Duel(
        tournament=tournament.name,
        a=tournament.entrants[FIRST].name,
        b=tournament.entrants[SECOND].name,
        deals=found.deals,
        mean=found.mean,
        low=found.low,
        high=found.high,
        better=tally.better,
        stopped=stopped,
        faulted_out=tuple(tournament.names(sorted(tally.faulted_out))),
        error_rate=tally.test.error_rate,
        smallest_difference=tally.test.smallest(tally.differences),
        power=tally.test.power,
        max_deals=max_deals,
        differing=tally.differing,
        differing_needed=tally.test.differing_needed(tally.differences),
        more_deals=tally.test.more_deals_needed(tally.differences) if stopped == "max-deals" else None,
    )


def with_faults(duel: Duel, log: Log, tournament: Tournament) -> Duel:
    """Return the duel with notes on all the faults in its log, whichever command played those tables."""
    faults = list(faults_among(log, tournament, tournament.matches()))
    table = next((each.table for each in faults if each.made >= MOST_FAULTS), None)
    return replace(duel, faulted_at=table, notes=tuple(fault_notes(faults)))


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
    own, rival = tournament.names([FIRST, SECOND] if bot == FIRST else [SECOND, FIRST])
    sign = 1 if bot == FIRST else -1
    deals = (
        (sign * difference, deal, meeting.first.fixture)
        for meeting in filter(None, map(meeting_at, tournament.matches()))
        for deal, difference in enumerate(meeting.differences, start=1)
    )
    return [
        LostDeal(fixture.round, deal, difference, own, rival, _playings(tournament, fixture, deal))
        for difference, deal, fixture in nsmallest(limit, deals, key=lambda each: each[0])
        if difference < 0
    ]


def _playings(tournament: Tournament, fixture: Fixture, deal: int) -> tuple[str, ...]:
    table, deals = tournament.address_of(fixture), fixture.settings.deals
    return tuple(f"{table}/h{turn * deals + deal}" for turn in range(len(orders_at(fixture))))
