"""The rows of a tournament's earlier rounds, which need not be written again as play goes on."""

from itertools import takewhile
from typing import NamedTuple

from ...domain.address import stream_id
from ...domain.tournament import events as ev
from ...infra.store import layout
from ...infra.store.codec import split_state
from ...infra.store.database import Sql
from ...infra.store.log import Log
from ...tournaments.streams import TournamentStream

_WITHIN_A_ROUND = {
    kind.type
    for kind in (
        ev.RoundPlanned,
        ev.TablesSeated,
        ev.TableUnseated,
        ev.SatOut,
        ev.ScoreReported,
        ev.ReportConfirmed,
        ev.ResultRecorded,
        ev.ResultCorrected,
        ev.Advanced,
        ev.DisputeOpened,
        ev.RulingMade,
    )
}
"""These change no round's rows without moving its `changed_in`. Others, such as a new name, may."""


class Lasting(NamedTuple):
    rounds: int
    """How many of the first rounds keep their rows."""
    rows: dict[layout.Model, int]
    """How many rows those are, in each read model that has rows for a round."""


NOTHING = Lasting(0, {})


def lasting_rows(log: Log, sql: Sql, stream: TournamentStream) -> Lasting:
    """Return what stays true of the stored rows, once they are brought up to `stream`."""
    tournament, cup = stream.tournament, stream.tournament.name
    projected = _projected(log, sql, stream)
    rounds = (round_ for _, round_ in sorted(tournament.rounds.items()))
    kept = list(takewhile(lambda round_: round_.changed_in <= projected, rounds))
    last = next((each.fixtures[max(each.fixtures)] for each in reversed(kept) if each.fixtures), None)
    if last is None:
        return NOTHING
    ends = {
        layout.tables: ('"round" <= ?', kept[-1].number),
        layout.appearances: ("address = ?", stream_id(cup, last.address)),
    }
    rows = {
        model: sql.run(f"SELECT MAX(position) FROM {model.name} WHERE tournament = ? AND {end}", cup, at)[0][
            0
        ]
        for model, (end, at) in ends.items()
    }
    return Lasting(len(kept), rows) if all(isinstance(count, int) for count in rows.values()) else NOTHING


def _projected(log: Log, sql: Sql, stream: TournamentStream) -> int:
    """Return how many of the stream's events made the stored rows, or 0 if those cannot be built upon."""
    cup = stream.tournament.name
    for events, head in sql.run("SELECT events, head FROM tournaments WHERE tournament = ?", cup):
        if isinstance(events, int) and 0 < events < stream.version:
            since = log.rows(cup, after=events - 1)
            is_this_log = split_state(next(since))[0] == head
            return events if is_this_log and all(row.topic in _WITHIN_A_ROUND for row in since) else 0
    return 0
