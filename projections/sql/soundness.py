"""Whether a tournament's log is whole. No ranking across tournaments may pass over one that is not.

The read model `soundness` remembers what each tournament was when it was last seen whole. `rebuild` keeps
that, since nothing else would show that a stream has lost its last events.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ...domain.errors import StoreError, listed
from ...domain.names import same_key
from ...infra.store import layout
from ...infra.store.codec import Damaged
from ...infra.store.database import Sql
from ...infra.store.log import Log
from ...tournaments.proof.links import Failure, Links
from ...tournaments.streams import TournamentStream


class Seen(NamedTuple):
    """A row of `soundness`."""

    tournament: str
    head: str | None = None
    game: str | None = None
    """The game. None if the tournament may bear on any game or season, as when it merged two people."""
    season: str | None = None
    events: int = 0
    damaged_stream: str | None = None
    damaged_event: int | None = None
    cause: str | None = None

    @property
    def damage(self) -> Damaged | None:
        if self.cause is None:
            return None
        return Damaged(self.damaged_stream or self.tournament, self.damaged_event or 1, self.cause)

    def with_damage(self, damage: Damaged) -> "Seen":
        n = damage.n if isinstance(damage.n, int) else None
        return self._replace(damaged_stream=damage.stream, damaged_event=n, cause=damage.cause)

    def whole(self, stream: TournamentStream) -> "Seen":
        """Return the row for a tournament whose own stream was read whole. Damage at its tables is kept."""
        settings = stream.tournament.settings
        game = None if stream.tournament.merges else settings.game
        row = Seen(self.tournament, stream.chain.hash, game, settings.season, stream.version)
        damage = self.damage
        return row.with_damage(damage) if damage and damage.stream != self.tournament else row

    def bears_on(self, game: str | None, season: str | None) -> bool:
        """Whether the tournament may count for that game and season. None stands for any."""
        in_season = season is None or same_key(season) == same_key(self.season or "")
        return self.game is None or (game in (None, self.game) and in_season)


class DamagedTournaments(StoreError):
    """Work on all the tournaments met some whose logs are damaged."""

    def __init__(self, damages: Mapping[str, Damaged], consequence: str, advice: str = "") -> None:
        places = (f"event {each.n} of {each.stream} is damaged ({each.cause})" for each in damages.values())
        super().__init__(f"{consequence}: {listed(places)}. Run verify, and restore a backup{advice}.")


def refuse_damaged(
    found: Mapping[str, Seen], leave_out: Collection[str], game: str | None, season: str | None
) -> None:
    """Refuse an answer for which a damaged tournament might count, unless that one is to be left out."""
    damages = {
        cup: seen.damage
        for cup, seen in found.items()
        if seen.damage and cup not in leave_out and seen.bears_on(game, season)
    }
    if damages:
        flags = " ".join(f"--leave-out {cup}" for cup in damages)
        raise DamagedTournaments(damages, f"{listed(damages)} cannot be counted", f"; or give {flags}")


def recall(sql: Sql, cup: str) -> Seen:
    rows = sql.run("SELECT * FROM soundness WHERE tournament = ?", cup)
    seen = Seen._make(rows[0]) if rows else Seen(cup)
    # A row that was edited to nonsense remembers nothing.
    return seen if isinstance(seen.events, int) else Seen(cup)


def remember(sql: Sql, seen: Seen) -> None:
    sql.run("DELETE FROM soundness WHERE tournament = ?", seen.tournament)
    sql.run(layout.soundness.insert_statement(), *seen)


def remember_projected(sql: Sql, cups: Collection[str]) -> None:
    """Fill a new `soundness` with what the other read models have seen of these tournaments."""
    merging = {cup for (cup,) in sql.run("SELECT tournament FROM merges")}
    rows = sql.run("SELECT tournament, head, game, season, events FROM tournaments")
    for cup, head, game, season, events in rows:
        if cup in cups:
            seen = Seen(tournament=cup, head=head, game=game, season=season, events=events)
            remember(sql, seen._replace(game=None) if cup in merging else seen)


def check_stream(log: Log, seen: Seen) -> str:
    """Check the numbers and hashes of a tournament's own stream, and return its head. Raises `Damaged`."""
    links = Links(seen.tournament)
    try:
        for row in log.rows(seen.tournament):
            links.add(row)
    except Failure as failure:
        raise Damaged(failure.stream, failure.n, failure.cause) from None
    if links.n < max(seen.events, 1) and links.hash != seen.head:
        raise Damaged(seen.tournament, links.n + 1, "it is missing")
    return links.hash


def found_damaged(log: Log, seen: Seen, damage: Damaged) -> Seen:
    """Return the row for a tournament whose own stream is damaged.

    If the stream has grown since it was last seen whole, the game is cleared: the new events may bear on any
    game.
    """
    last = log.last(seen.tournament)
    has_grown = last is not None and last.originator_version not in range(seen.events + 1)
    return (seen._replace(game=None) if has_grown else seen).with_damage(damage)
