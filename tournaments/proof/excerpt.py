"""All that a tournament's own stream says of one table, and nothing that it says of any other.

An excerpt folds to a `Tournament` that has only that table, so the usual checks and the usual account apply.
"""

from collections.abc import Iterator, Sequence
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
from ..streams import read_tournament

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
_AboutAnEntrant = ev.Renamed | ev.TotalAdjusted | ev.Withdrew | ev.Returned | ev.Reinstated
BEARING_ON_A_TABLE = frozenset(
    kind.type
    for kind in get_args(
        _AboutATable | _AboutAnEntrant | ev.RulingMade | ev.ReserveFielded | ev.Paused | ev.Resumed
    )
)
MAY_BE_CUT = frozenset(kind.type for kind in (ev.DisputeOpened, ev.TotalAdjusted, ev.Reinstated, ev.Withdrew))
"""The events that may tell of other tables, and so may have a part left out."""


class Cast(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who sat at the table and under what rules. It stands for the events that are about many tables."""

    revision: int
    settings: Settings
    """As they were when the table was seated. A seed is left empty."""
    stage: int
    round: int
    seating: ev.Seating
    entrants: tuple[ev.Entered, ...]
    """With the names under which they were seated. A later name is an event of its own."""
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


def excerpt(
    tournament: Tournament, fixture: Fixture, own_rows: Sequence[Row], reader: str | None
) -> tuple[Cast, list[DeskLine]]:
    """Return who sat at a table, and the tournament's events about it or about them."""
    entries = list(map(decode, own_rows))
    seated = next(n for n, entry in enumerate(entries, start=1) if _seats(entry.event, fixture))
    then = read_tournament(None, entries[:seated])
    assert then is not None
    renamed = [entry.event for entry in entries[seated:] if isinstance(entry.event, ev.Renamed)]
    cast = _cast(tournament, then.tournament, fixture, renamed)
    return cast, list(_desk_lines(tournament, fixture, own_rows, reader))


def _seats(event: Event, fixture: Fixture) -> bool:
    return (
        isinstance(event, ev.TablesSeated)
        and event.round == fixture.round
        and fixture.seating in event.tables
    )


def _cast(tournament: Tournament, then: Tournament, fixture: Fixture, renamed: Sequence[ev.Renamed]) -> Cast:
    members: dict[EntrantId, list[str]] = {}
    for entrant, person in (*fixture.by_seat, *fixture.reserves):
        members.setdefault(entrant, []).append(person)
    complained = (dispute.opened.entrant for dispute in _disputes_at(tournament, fixture).values())
    for entrant in (*fixture.seating.absent, *complained):
        members.setdefault(entrant, list(tournament.entrants[entrant].playing))
    # Somebody who only complained of the table has no events here, and so goes by their present name.
    seated = fixture.everyone
    for event in renamed:
        # A receipt may be for the renaming of a team's reserve who never played here.
        if event.person and event.entrant in seated:
            members.setdefault(event.entrant, []).append(event.person)
    people = {person for each in members.values() for person in each}
    names = [same_key(tournament.people[person].name) for person in people]

    def shown(entrant: EntrantId, now: ev.Person) -> ev.Person:
        # A membership number is nobody else's business, unless it is needed to tell two names apart.
        tag = now.tag if names.count(same_key(now.name)) > 1 else None
        return replace(then.people[now.id] if entrant in seated else now, tag=tag)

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
                name=(then if entrant.id in seated else tournament).entrants[entrant.id].name,
                members=tuple(
                    shown(entrant.id, tournament.people[p]) for p in dict.fromkeys(members[entrant.id])
                ),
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


def _desk_lines(
    tournament: Tournament, fixture: Fixture, own_rows: Sequence[Row], reader: str | None
) -> Iterator[DeskLine]:
    disputes = _disputes_at(tournament, fixture)
    named = fixture.everyone
    previous, by, is_seated, in_play = NO_HASH, "", False, False
    for row in own_rows:
        entry = decode(row)
        by, event = entry.body.by or by, entry.event
        if _seats(event, fixture):
            is_seated = in_play = True
        # Penalties add up, so the earlier ones are needed to say what a later one changed.
        is_wanted = is_seated or isinstance(event, ev.TotalAdjusted)
        is_theirs = is_wanted and isinstance(event, _AboutAnEntrant) and event.entrant in named
        if is_theirs or _bears_on(event, fixture, list(disputes), in_play):
            line = DeskLine(
                row.originator_version, row.topic, split_state(row)[1].decode(), by, previous, entry.hash
            )
            if (told := _as_told(event, tournament, fixture, reader)) is not event:
                line = replace(
                    line, body=encode(replace(entry.body, data=told)).decode(), previous="", hash=""
                )
            yield line
        if isinstance(event, ev.ResultRecorded | ev.TableUnseated) and event.table == fixture.address:
            in_play = False
        previous = entry.hash


def _as_told(event: Event, tournament: Tournament, fixture: Fixture, reader: str | None) -> Event:
    """Return an event without what may tell of another table. A `reader` is told their own complaint.

    A reason is free text, and a complaint's evidence any hand record, so either may show any table's cards.
    """
    match event:
        case ev.DisputeOpened() if not _wrote(tournament, reader, tournament.disputes[event.dispute]):
            return replace(event, reason=WITHHELD, evidence=None if event.evidence is None else {})
        case ev.TotalAdjusted() | ev.Reinstated():
            return replace(event, reason=WITHHELD)
        case ev.Withdrew() if event.table not in (None, fixture.address):
            return replace(event, table=None, why=None)
        case _:
            return event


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
