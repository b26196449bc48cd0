"""Finishing, paying, and abandoning (TN-43 to TN-45, TN-53)."""

from ...domain.engine.events import Event
from ...domain.errors import Refused, listed
from ...domain.names import tidy_reason
from ...domain.tournament.events import (
    FinalPlace,
    PrizePosted,
    StandingsPublished,
    TournamentAbandoned,
    TournamentFinished,
    Withdrew,
)
from ...domain.tournament.tournament import Tournament
from ..parts import in_parts
from ..rules.prizes import in_a_bracket, prizes_due, purse
from ..rules.progress import all_played
from ..rules.standings import standings
from .desk import Desk
from .playoffs import unbroken


def finish(desk: Desk, early: bool = False) -> None:
    desk.require_unfinished()
    tournament = desk.tournament
    events = finishing(tournament, early)
    if _refund_the_unseated(desk):
        events = finishing(tournament, early)
    if purse(tournament).pool and not _anyone_ranked(tournament):
        raise Refused("Nobody is ranked, so the pool cannot be paid; abandon it to refund the fees", "TN-43")
    desk.record(*events)


def _refund_the_unseated(desk: Desk) -> bool:
    """Withdraw, with their fees, those who came too late for any seat. Return whether there were any."""
    tournament = desk.tournament
    if not tournament.settings.fee:
        return False
    walkovers_stand = all_played(tournament)
    placed = {e for r in tournament.rounds.values() for e in r.placed() if r.sit_outs.get(e) != "excused"}
    unseated = [
        entrant
        for entrant in tournament.entrants.values()
        if entrant.active and not entrant.stand_in and entrant.id not in placed
        if not (walkovers_stand and in_a_bracket(tournament, entrant.id))
    ]
    for entrant in unseated:
        desk.record(Withdrew(entrant.id, disqualified=False, refunded=True))
        desk.notes.append(
            f"{entrant.name} was never seated, and gets the fee of {tournament.settings.fee} back (TN-43)."
        )
    return bool(unseated)


def _anyone_ranked(tournament: Tournament) -> bool:
    return any(placing.rank for placing in standings(tournament, final=True))


def finishing(tournament: Tournament, early: bool) -> list[Event]:
    if not tournament.rounds:
        raise Refused(f"No round of {tournament.name} has been played; to call it off, abandon it")
    if tournament.open:
        raise Refused(f"Prizes wait for every result. Still out: {tournament.still_out()}", "TN-45")
    if disputes := [number for number, dispute in tournament.disputes.items() if not dispute.ruling]:
        raise Refused(f"Prizes wait for a ruling on dispute {listed(disputes)}", "TN-45")
    complete = all_played(tournament)
    if not (complete or early):
        raise unbroken(tournament) or Refused(
            "There are rounds still to play; to drop them, add --early", "TN-45"
        )
    return [*postings(tournament), TournamentFinished(not complete, *purse(tournament))]


def postings(tournament: Tournament) -> list[Event]:
    """What brings the published places and the prizes paid into line with the standings."""
    placings = standings(tournament, final=True)
    places = [FinalPlace(p.entrant, p.rank, str(p.points), p.score) for p in placings]
    changed = [place for place in places if tournament.published.get(place.entrant) != place]
    owed = prizes_due(tournament, placings)
    owed.subtract(tournament.paid)
    return [
        *(StandingsPublished(part) for part in in_parts(changed, 1000)),
        *(PrizePosted(entrant, prize, amount) for (entrant, prize), amount in owed.items() if amount),
    ]


def postings_due(tournament: Tournament) -> list[Event]:
    """After payment, a change posts the differences (TN-34), as soon as any replayed match is in."""
    finished = tournament.finished
    settled = finished and not tournament.open and (finished.early or all_played(tournament))
    return postings(tournament) if settled else []


def settle_up(desk: Desk) -> None:
    tournament = desk.tournament
    if not (desk.changed and tournament.finished):
        return
    if tournament.paid.total() and not _anyone_ranked(tournament):
        raise Refused(
            f"That would leave nobody ranked, and the pool of {tournament.paid.total()} unpaid", "TN-43"
        )
    for event in postings_due(tournament):
        desk.record(event)
        if isinstance(event, PrizePosted):
            owes = "is owed" if event.amount > 0 else "must pay back"
            desk.notes.append(
                f"{desk.tournament.entrants[event.entrant].name} {owes} {abs(event.amount)} (TN-34)."
            )


def abandon(desk: Desk, reason: str) -> None:
    desk.require_unfinished()
    tournament, reason = desk.tournament, tidy_reason(reason)
    for fixture in list(tournament.open.values()):
        desk.strike(fixture, "the tournament was abandoned")
    desk.record(TournamentAbandoned(reason, purse(tournament).fees))
    if tournament.settings.fee:
        desk.notes.append(
            f"Refund each fee of {tournament.settings.fee}: {purse(tournament).fees} in all (TN-53)."
        )
