"""What a webhook is told. Each post is drawn from the log as it then stood, so a second try says the same."""

import datetime
from collections.abc import Iterator
from itertools import islice
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from ...domain.errors import BadInput
from ...domain.tournament import events as ev
from ...domain.tournament.rounds import Fixture
from ...infra import diagnostics
from ...infra.store.codec import Damaged, Entry, Row, decode
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import withheld
from ...tournaments.streams import TournamentStream, read_tournament
from ..rows import standing_rows, table_row
from ..shapes import Standing, TableRow, moment

_TOPICS = [kind.type for kind in ev.TOURNAMENT_EVENTS]
Kind = Literal["table-ready", "table-unseated", "result", "tournament-finished", "tournament-abandoned"]


class Post(Struct, frozen=True, omit_defaults=True):
    id: str
    """The same on every try, and different from any other post's."""
    type: Kind
    at: datetime.datetime
    tournament: str
    table: TableRow | None = None
    ids: tuple[str | None, ...] = ()
    """The id that the director gave the person in each of the table's seats."""
    standings: tuple[Standing, ...] = ()


class Posts:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._streams: dict[str, TournamentStream] = {}

    def between(self, after: int, stop: int) -> Iterator[tuple[int, list[Post]]]:
        """Yield the position of each event that has posts, with those posts."""
        for stored in self._log.notifications(after, stop, _TOPICS):
            cup = str(stored.originator_id)
            try:
                posts = self._posts_for(decode(cast(Row, stored)))
            except (BadInput, Damaged) as error:
                # One tournament that cannot be read must not hold up the others' posts for ever.
                diagnostics.info("not-posted", tournament=cup, cause=str(error))
                continue
            if posts:
                yield stored.id, posts

    def _posts_for(self, entry: Entry) -> list[Post]:
        cup, n = entry.originator_id, entry.originator_version
        stream = self._streams.pop(cup, None)
        if stream is None or stream.version != n - 1:
            stream = read_tournament(None, islice(self._log.entries(cup), n - 1))
        if stream is None:
            return []
        secret = withheld(stream.tournament)
        stream.read([entry])
        tournament = stream.tournament
        if not tournament.is_over:
            self._streams[cup] = stream
        return [
            _post(stream, f"{tournament.id}-{n}-{count}", kind, fixture)
            for count, (kind, fixture) in enumerate(_news(stream, entry, secret), start=1)
        ]


def _news(
    stream: TournamentStream, entry: Entry, was_secret: set[Fixture]
) -> Iterator[tuple[Kind, Fixture | None]]:
    tournament, results = stream.tournament, set(was_secret)
    match event := entry.event:
        case ev.TablesSeated():
            yield from (("table-ready", f) for f in tournament.ever_seated[event.round][-len(event.tables) :])
        case ev.TableUnseated():
            yield "table-unseated", tournament.fixtures[event.table]
        case ev.ResultRecorded() | ev.ResultCorrected():
            results.add(tournament.fixtures[event.table])
        case ev.RulingMade() if event.kind != "dismiss":
            results.add(tournament.fixtures[tournament.disputes[event.dispute].opened.table])
        case ev.TournamentFinished():
            yield "tournament-finished", None
        case ev.TournamentAbandoned():
            yield "tournament-abandoned", None
    # At duplicate a result waits until nobody has those deals still to play (TN-47).
    public = (
        fixture for fixture in results - withheld(tournament) if fixture.reported and not fixture.struck
    )
    yield from (("result", fixture) for fixture in sorted(public, key=lambda fixture: fixture.reported_at))


def _post(stream: TournamentStream, id_: str, kind: Kind, fixture: Fixture | None) -> Post:
    tournament, at = stream.tournament, moment(stream.chain.at)
    if fixture is None:
        standings = tuple(standing_rows(tournament)) if tournament.finished else ()
        return Post(id_, kind, at, tournament.name, standings=standings)
    row = table_row(tournament, fixture)
    if kind == "table-unseated":
        sides = tuple(replace(side, place=None, games_won=None) for side in row.sides)
        row = replace(row, scores=None, sides=sides)
    ids = tuple(tournament.people[person].tag for _, person in fixture.by_seat)
    return Post(id_, kind, at, tournament.name, row, ids)
