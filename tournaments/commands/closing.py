"""Finishing and abandoning (TN-43 to TN-45, TN-53)."""

from ...domain.errors import Refused
from ...domain.names import tidy_reason
from ...domain.tournament.events import TournamentAbandoned, Withdrew
from ..rules.checks.command import require_unfinished
from ..rules.finishing import finishing
from ..rules.prizes import in_a_bracket, purse
from ..rules.progress import all_played
from ..rules.standings import anyone_ranked
from .desk import Desk
from .playoffs import unbroken


def finish(desk: Desk, early: bool = False) -> None:
    tournament = desk.tournament
    desk.require_alive()
    require_unfinished(tournament)
    events = finishing(tournament)
    if not (early or all_played(tournament)):
        raise unbroken(tournament) or Refused(
            "There are rounds still to play; to drop them, add --early", "TN-45"
        )
    if _refund_the_unseated(desk):
        events = finishing(tournament)
    if purse(tournament).pool and not anyone_ranked(tournament):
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


def abandon(desk: Desk, reason: str) -> None:
    tournament, reason = desk.tournament, tidy_reason(reason)
    for fixture in list(tournament.open.values()):
        desk.strike(fixture, "the tournament was abandoned")
    desk.record(TournamentAbandoned(reason, purse(tournament).fees))
    if tournament.settings.fee:
        desk.notes.append(
            f"Refund each fee of {tournament.settings.fee}: {purse(tournament).fees} in all (TN-53)."
        )
