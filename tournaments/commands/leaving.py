"""People who run out of time, resign, leave, or come back (TN-71, TN-73)."""

from ...domain.errors import Refused
from ...domain.language import tr
from ...domain.table.events import Leaving
from ...domain.tournament.entrants import Entrant
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ..rules.absence import is_away, showings
from ..rules.checks.command import require_alive
from ..rules.progress import has_play_to_come
from .desk import Desk
from .entrants import leavers_at, withdraw
from .entries import bring_back
from .forfeits import forfeit
from .recording import record_closing


def follow_play(desk: Desk, fixture: Fixture) -> None:
    """Record in the tournament's stream what play at a dealt table led to: withdrawals, and its result."""
    tournament = desk.tournament
    if fixture.last_event:
        return
    for entrant, why in leavers_at(desk, fixture).items():
        if why != "resigned" and entrant not in dict(fixture.leavers):
            withdraw(desk, tournament.entrants[entrant], why=why)
    record_closing(desk, fixture)
    for showing in showings(fixture) if fixture.reported and not tournament.finished else ():
        away = tournament.entrants[showing.entrant]
        if (
            showing.unanswered
            and away.active
            and away.id not in dict(fixture.leavers)
            and is_away(tournament, away.id)
        ):
            withdraw(desk, away, why="time-outs")


def resign(desk: Desk, fixture: Fixture, person: str, why: Leaving = "resigned") -> None:
    """Give up a match. Before its first move, that is a failure to appear (TN-29)."""
    entrant, stream = _own_entry(desk, person), desk.table(fixture)
    if fixture.last_event:
        raise Refused(tr("{table} is over", table=desk.address(fixture)), "TN-73")
    if not stream.has_play:
        forfeit(desk, fixture, [entrant.id])
        return
    player = fixture.by_seat.index((entrant.id, person)) + 1
    desk.rows += stream.write(stream.table.leave(player, why), by=desk.by)
    follow_play(desk, fixture)


def leave(desk: Desk, person: str) -> None:
    """Withdraw a person's entry at their own wish. A match that they are playing is given up."""
    entrant = _own_entry(desk, person)
    _require_play_to_come(desk.tournament)
    for fixture in list(desk.tournament.open.values()) if entrant.active else ():
        is_playing = (entrant.id, person) in fixture.by_seat and desk.table(fixture).has_play
        if is_playing and entrant.id not in leavers_at(desk, fixture):
            resign(desk, fixture, person, "left")
            return
    withdraw(desk, entrant, why="left")


def come_back(desk: Desk, person: str) -> None:
    entrant = _own_entry(desk, person)
    if entrant.status != "active" and entrant.left_because is None:
        raise Refused(
            tr("The director has withdrawn {name}, and alone can undo that", name=entrant.name), "TN-73"
        )
    _require_play_to_come(desk.tournament)
    bring_back(desk, entrant)


def _require_play_to_come(tournament: Tournament) -> None:
    require_alive(tournament)
    if not has_play_to_come(tournament):
        raise Refused(tr("{cup} has no round left to play", cup=tournament.name), "TN-73")


def _own_entry(desk: Desk, person: str) -> Entrant:
    entrant = desk.tournament.entrant_of(person)
    if desk.tournament.settings.real_cards:
        raise Refused(tr("With real cards, the director enters a forfeit or a withdrawal"), "TN-73")
    if entrant.bot:
        raise Refused(
            tr("{name} is a bot, and only the director can withdraw it", name=entrant.name), "TN-73"
        )
    return entrant
