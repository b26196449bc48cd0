"""The duplicate deals on which entrants may be compared, and what a reader should know about them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...domain.address import stream_id
from ...domain.errors import Refused
from ...domain.language import tr, tr_list
from ...domain.table.events import HandSettled
from ...domain.table.results import EntrantId
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import played_once, withheld
from ...tournaments.play.faults import faults_among
from ...tournaments.proof.damage import reporting_damage
from ...tournaments.ranking.paired import Meeting, cards_at, meetings
from ...tournaments.streams import TableStream

MOST_TABLES_NAMED = 5


class Met(NamedTuple):
    meetings: list[Meeting]
    notes: tuple[str, ...]


def met_among(log: Log, tournament: Tournament, entrants: Collection[EntrantId]) -> Met:
    """Return these entrants' meetings at finished tables. Results that are withheld stay so (TN-47)."""
    theirs = [f for f in tournament.matches() if any(entrant in entrants for entrant in f.entrants)]
    if tournament.settings.duplicate == "off":
        raise Refused(
            f"{tournament.name} does not have duplicate deals, so no two entrants held the same cards. "
            "To compare them, make a tournament with --duplicate",
            "TN-46",
        )
    secret = withheld(tournament)
    cards = (
        card
        for fixture in theirs
        if fixture not in secret
        for card in cards_at(fixture, _finished(log, tournament, fixture))
        if card.entrant in entrants
    )
    met = list(meetings(cards, find_game(tournament.settings.game).against_house))
    counted = {card.fixture for meeting in met for card in meeting}
    waiting = [fixture for fixture in theirs if fixture in secret or not fixture.reported]
    played = [fixture for fixture in theirs if fixture in counted]
    return Met(met, (*_notes(tournament, played, waiting), *_on_faults(log, tournament, played, entrants)))


def _on_faults(
    log: Log, tournament: Tournament, played: Sequence[Fixture], entrants: Collection[EntrantId]
) -> Iterator[str]:
    with reporting_damage(log, tournament.name):
        faults = [each for each in faults_among(log, tournament, played) if each.entrant in entrants]
    for entrant in dict.fromkeys(each.entrant for each in faults):
        own = [each for each in faults if each.entrant == entrant]
        yield tr(
            "The figures of {name} include default moves made after its faults ({count}, first at {table}).",
            name=tournament.entrants[entrant].name,
            count=sum(each.made for each in own),
            table=own[0].table,
        )


def _finished(log: Log, tournament: Tournament, fixture: Fixture) -> Sequence[Sequence[int]]:
    """Return each side's total on the deals that had all their rotations, as first paid."""
    if (result := fixture.reported) is None:
        return ()
    if not (result.left and result.by_deal and fixture.last_event):
        return result.by_deal
    # The match may have been cut short, and its result does not say where.
    table = stream_id(tournament.name, fixture.address)
    with reporting_damage(log, table):
        plan = TableStream(log.entry(table, 1)).seated.duplicate
        last = log.latest_of(table, HandSettled.type, before=fixture.last_event[0])
        settled = log.entry(table, last).event if last else None
    if plan is None or not isinstance(settled, HandSettled):
        return ()
    last_turns = [
        max(turn for turn, order in enumerate(plan.orders) if seats[0] in order) for seats in fixture.seats
    ]
    return [
        totals[: max(0, settled.hand - turn * plan.deals)]
        for totals, turn in zip(result.by_deal, last_turns, strict=True)
    ]


def _notes(tournament: Tournament, counted: Sequence[Fixture], waiting: Sequence[Fixture]) -> Iterator[str]:
    def named(is_meant: Callable[[Fixture], object]) -> str:
        tables = [fixture.address for fixture in counted if is_meant(fixture)]
        if len(tables) > MOST_TABLES_NAMED:
            tables[MOST_TABLES_NAMED:] = [tr("{count} more", count=len(tables) - MOST_TABLES_NAMED)]
        return tr_list(tables) if tables else ""

    if waiting:
        yield tr("Deals that any table has still to play are left out (TN-47).")
    if any(played_once(tournament, fixture) for fixture in counted):
        yield tr("People play each deal once, from one seat, so the luck of the cards does not cancel out.")
    if tables := named(lambda fixture: fixture.reported and fixture.reported.left):
        yield tr(
            "A side left, or made too many faults, at {tables}. "
            "Only finished deals count, with any moves that were made for it.",
            tables=tables,
        )
    if tables := named(lambda fixture: fixture.result != fixture.reported):
        yield tr("Hands count as first paid, without the rulings at {tables}.", tables=tables)
