"""All that a tournament's own stream says of one table, and nothing that it says of any other.

An excerpt folds to a `Tournament` that has only that table, so the usual checks and the usual account apply.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ...domain.engine.events import Event
from ...domain.names import same_key
from ...domain.table.results import EntrantId
from ...domain.tournament import events as ev
from ...domain.tournament.rounds import Dispute, Fixture
from ...domain.tournament.settings import Settings
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import NO_HASH, Row, decode, encode, split_state

WITHHELD = "(its words are left out of this proof)"

_AboutATable = (
    ev.ResultRecorded
    | ev.ResultCorrected
    | ev.TableUnseated
    | ev.ScoreReported
    | ev.ReportConfirmed
    | ev.DisputeOpened
    | ev.Withdrew
)
BEARING_ON_A_TABLE = frozenset(
    kind.type for kind in get_args(_AboutATable | ev.RulingMade | ev.ReserveFielded | ev.Paused | ev.Resumed)
)


class Cast(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who sat at the table and under what rules. It stands for the events that are about many tables."""

    revision: int
    settings: Settings
    """As they were when the table was seated. A seed is left empty."""
    stage: int
    round: int
    seating: ev.Seating
    entrants: tuple[ev.Entered, ...]
    """With their names as they stand."""
    unconfined: tuple[EntrantId, ...] = ()
    settings_now: Settings | None = None
    """If they have changed since."""

    def opening(self, tournament_id: str) -> Iterator[Event]:
        """Yield events that make a tournament, and seat only this table in it."""
        yield ev.TournamentCreated(tournament_id, self.revision, "", {}, self.settings)
        yield from self.entrants
        yield from map(ev.BotUnconfined, self.unconfined)
        for stage in range(1, min(self.stage, len(self.settings.stages)) + 1):
            yield ev.StageStarted(stage, len(self.entrants))
        yield ev.TablesSeated(self.stage, self.round, (self.seating,))

    def closing(self) -> Iterator[Event]:
        if self.settings_now:
            yield ev.SettingsChanged({}, {}, self.settings_now)


class DeskLine(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of the tournament's own events that bears on the table."""

    n: int
    type: str
    body: str
    by: str
    """Who gave the command. The body says so only in a command's first event."""
    previous: str = ""
    hash: str = ""
    """With `previous`, this binds the body to its place in the chain. A body with words left out has none."""


def cast_of(tournament: Tournament, fixture: Fixture) -> Cast:
    members: dict[EntrantId, list[str]] = {}
    for entrant, person in (*fixture.by_seat, *fixture.reserves):
        members.setdefault(entrant, []).append(person)
    complained = (dispute.opened.entrant for dispute in _disputes_at(tournament, fixture).values())
    for entrant in (*fixture.seating.absent, *complained):
        members.setdefault(entrant, tournament.entrants[entrant].playing)
    names = [same_key(tournament.people[person].name) for people in members.values() for person in people]

    def shown(person: ev.Person) -> ev.Person:
        # A membership number is nobody else's business, unless it is needed to tell two names apart.
        return person if names.count(same_key(person.name)) > 1 else replace(person, tag=None)

    entrants = [tournament.entrants[entrant] for entrant in members]
    return Cast(
        revision=tournament.revision,
        settings=_without_the_seed(fixture.settings),
        stage=fixture.stage,
        round=fixture.round,
        seating=fixture.seating,
        entrants=tuple(
            ev.Entered(
                entrant=entrant.id,
                name=entrant.name,
                members=tuple(shown(tournament.people[p]) for p in dict.fromkeys(members[entrant.id])),
                bot=entrant.bot,
                stand_in=entrant.stand_in,
            )
            for entrant in entrants
        ),
        unconfined=tuple(entrant.id for entrant in entrants if entrant.unconfined),
        settings_now=None
        if tournament.settings == fixture.settings
        else _without_the_seed(tournament.settings),
    )


def desk_lines(
    tournament: Tournament, fixture: Fixture, own_rows: Iterable[Row], reader: str | None
) -> Iterator[DeskLine]:
    """Yield the tournament's events about a table. Of a complaint, only the `reader` who wrote it is told.

    A complaint is free text, and its evidence any hand record, so either may show cards of any table.
    """
    disputes = _disputes_at(tournament, fixture)
    previous, by, in_play = NO_HASH, "", False
    for row in own_rows:
        entry = decode(row)
        by, event = entry.body.by or by, entry.event
        if isinstance(event, ev.TablesSeated) and event.round == fixture.round:
            in_play = in_play or fixture.seating in event.tables
        if _bears_on(event, fixture, list(disputes), in_play):
            line = DeskLine(
                row.originator_version, row.topic, split_state(row)[1].decode(), by, previous, entry.hash
            )
            if isinstance(event, ev.DisputeOpened) and not _wrote(
                tournament, reader, disputes[event.dispute]
            ):
                bare = replace(event, reason=WITHHELD, evidence=None if event.evidence is None else {})
                body = encode(replace(entry.body, data=bare)).decode()
                line = replace(line, body=body, previous="", hash="")
            yield line
        if isinstance(event, ev.ResultRecorded | ev.TableUnseated) and event.table == fixture.address:
            in_play = False
        previous = entry.hash


def _bears_on(event: Event, fixture: Fixture, disputes: Sequence[int], in_play: bool) -> bool:
    if isinstance(event, _AboutATable):
        return event.table == fixture.address
    match event:
        case ev.RulingMade():
            return event.dispute in disputes
        case ev.ReserveFielded():
            return in_play and event.mid_match and event.entrant in fixture.entrants
        case ev.Paused() | ev.Resumed():
            return in_play
        case _:
            return False


def _disputes_at(tournament: Tournament, fixture: Fixture) -> dict[int, Dispute]:
    return {n: each for n, each in tournament.disputes.items() if each.opened.table == fixture.address}


def _wrote(tournament: Tournament, person: str | None, dispute: Dispute) -> bool:
    if person is None:
        return False
    author = tournament.entrant_of(person).id, tournament.labels()[person]
    return author == (dispute.opened.entrant, dispute.opened_by)


def _without_the_seed(settings: Settings) -> Settings:
    return settings if settings.seed is None else replace(settings, seed="")
