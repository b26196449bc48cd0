"""An event that runs itself: doing what is due (TN-75). Times are in microseconds."""

from ...domain.errors import Refused
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import now
from ..commands.closing import abandon, finish
from ..commands.desk import Desk
from ..commands.pairing import pair
from ..commands.pausing import start_clock
from ..rules.due import next_step
from ..rules.field import too_few_to_begin
from ..rules.progress import has_play_to_come
from ..rules.standings import anyone_ranked
from .clocks import next_due

SCHEDULE, SERVER = "the schedule", "the server"


def has_rounds_to_come(tournament: Tournament) -> bool:
    return tournament.settings.starts is not None and has_play_to_come(tournament)


def waits_for_the_door(tournament: Tournament) -> bool:
    """Whether round 1 lacks only that those who have entered be checked in."""
    if tournament.stages or tournament.paused or not has_rounds_to_come(tournament):
        return False
    return too_few_to_begin(tournament) and any(not each.active for each in tournament.still_to_come())


def is_early(tournament: Tournament) -> bool:
    """Whether the schedule's next round is not due yet."""
    due = next_step(tournament)
    return has_rounds_to_come(tournament) and (due is None or due.at > now())


def take_step(desk: Desk) -> None:
    """Do what is due, if it still is: another server may have come first."""
    due = next_step(desk.tournament)
    if due and due.at <= now():
        (pair if due.step == "pair" else _end)(desk)


def end_for_want_of_players(desk: Desk, version: int) -> None:
    """End a tournament whose next round had too few for a table, unless anything has happened since."""
    if desk.stream.version == version and not desk.tournament.open_disputes:
        _end(desk)


def is_want_of_players(tournament: Tournament, refusal: Refused) -> bool:
    return refusal.rule == "TN-4" and bool(tournament.rounds) and not tournament.finished


def has_clocks_in_play(tournament: Tournament) -> bool:
    dealt = () if tournament.settings.real_cards else tournament.open.values()
    return any(f.settings.move_seconds or f.settings.round_seconds for f in dealt)


def give_time_back(desk: Desk, since: int, least: int) -> None:
    """Give each running clock the time that has passed `since` a server last ran, if that is over `least`."""
    for fixture in () if desk.tournament.paused else desk.tournament.open.values():
        stream = desk.table(fixture)
        if next_due(fixture, stream) and now() - max(since, stream.clock.running_since) > least:
            start_clock(desk, stream, since)


def _end(desk: Desk) -> None:
    if anyone_ranked(desk.tournament):
        finish(desk, early=True)
    else:
        abandon(desk, "nobody came to play")
