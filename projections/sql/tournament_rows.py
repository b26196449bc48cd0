"""The read models' rows for one tournament."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.names import same_key
from ...domain.table.results import EntrantId
from ...domain.tournament.money import coins_in
from ...domain.tournament.rounds import Round
from ...domain.tournament.tournament import Tournament
from ...infra.store import layout
from ...tournaments.duplicate_deals import still_secret, withheld
from ...tournaments.rules.fees import purse
from ...tournaments.streams import TournamentStream
from .. import rows
from ..prize_rows import member_shares, who_played
from .lasting_rows import NOTHING, Lasting

Values = dict[str, Any]
MOST_HANDS = 2**31 - 1
_LARGEST = 2**63 - 1


def rows_of(
    stream: TournamentStream, lasting: Lasting = NOTHING
) -> Iterator[tuple[layout.Model, Iterator[Values]]]:
    """Yield each read model with its rows, but for those that are `lasting`."""
    tournament = stream.tournament
    summary = msgspec.structs.asdict(rows.tournament_row(tournament, stream.chain.hash))
    rounds = [round_ for _, round_ in sorted(tournament.rounds.items())[lasting.rounds :]]
    standings = rows.standing_rows(tournament)
    found: dict[layout.Model, Iterable[object]] = {
        layout.tournaments: [summary | {"events": stream.version, "k": tournament.settings.k}],
        layout.entrants: rows.entrant_rows(tournament),
        layout.entries: rows.entrant_rows(tournament),
        layout.purses: [purse(tournament)._asdict() | {"decimals": tournament.settings.decimals}],
        layout.tables: rows.round_rows(tournament, rounds),
        layout.standings: (replace(row, prize=coins_in(row.prize)) for row in standings),
        layout.standing_marks: map(msgspec.structs.asdict, standings),
        layout.people: _people(tournament),
        layout.merges: tournament.merges,
        layout.appearances: _appearances(tournament, rounds),
        layout.hand_rulings: _hand_rulings(tournament),
    }
    for table, its_rows in found.items():
        yield table, _as_values(table, tournament.name, its_rows, lasting.rows.get(table, 0))


def _as_values(table: layout.Model, cup: str, its_rows: Iterable[object], after: int) -> Iterator[Values]:
    names = list(table.columns)
    large = [name for name, kind in table.columns.items() if kind == layout.BIGINT]
    for position, row in enumerate(its_rows, start=after + 1):
        given = row if isinstance(row, dict) else msgspec.to_builtins(row)
        values: Values = {name: given.get(name) for name in names} | {"tournament": cup, "position": position}
        yield values | {name: within_reach(values[name]) for name in large if values[name]}


def within_reach(amount: int) -> int:
    """Return an amount clamped to 64 bits, so that an absurd one cannot stop the read models catching up."""
    return max(-_LARGEST, min(amount, _LARGEST))


def _people(tournament: Tournament) -> Iterator[Values]:
    played, paid = who_played(tournament), Counter[EntrantId]()
    for (entrant_id, _), amount in tournament.paid.items():
        paid[entrant_id] += amount
    for entrant in tournament.entrants.values():
        place = tournament.published.get(entrant.id)
        shares = member_shares(entrant, paid[entrant.id], played)
        members = map(tournament.people.__getitem__, entrant.members)
        for person in (person for person in members if not person.unnamed):
            yield {
                "person": tournament.identity(person.id),
                "name": person.name,
                "name_key": same_key(person.name),
                "tag": person.tag,
                "bot": bool(entrant.bot),
                "attended": bool(place and place.rank),
                "points": place and place.points,
                "score": place and place.score,
                "prize": shares.get(person.id, 0),
            }


def _hand_rulings(tournament: Tournament) -> Iterator[Values]:
    for number, dispute in tournament.disputes.items():
        opened, ruling = dispute.opened, dispute.ruling
        if opened.hand is not None and 0 < opened.hand <= MOST_HANDS:
            is_secret = still_secret(tournament, tournament.fixtures[opened.table])
            yield {
                "address": stream_id(tournament.name, opened.table),
                "hand": opened.hand,
                "dispute": number,
                "status": ruling.kind if ruling else "open",
                "changes": list(ruling.changes) if ruling and not is_secret else [],
            }


def _appearances(tournament: Tournament, rounds: Iterable[Round]) -> Iterator[Values]:
    secret = withheld(tournament)
    for fixture in (fixture for round_ in rounds for _, fixture in sorted(round_.fixtures.items())):
        result = None if fixture in secret else fixture.result
        address = stream_id(tournament.name, fixture.address)
        sides = [
            [*people, *(person for team, person in fixture.reserves if team in side and person not in people)]
            for side, people in zip(fixture.sides, fixture.people, strict=True)
        ]
        names = [
            [person.name for person in map(tournament.people.__getitem__, side) if not person.unnamed]
            for side in sides
        ]
        labels = [
            named or [tournament.entrants[entrant].name for entrant in entrants]
            for named, entrants in zip(names, fixture.sides, strict=True)
        ]
        changes = [
            *fixture.corrections,
            *(ruling.reason for ruling in fixture.rulings if ruling.kind != "dismiss"),
        ]
        for index, side in enumerate(sides):
            place = result.places[index] if result else 0
            shared = {
                "address": address,
                "side": index,
                "place": place or None,
                "score": result.scores[index] if result and result.scores and place else None,
                "reported_at": fixture.reported_at[0],
                "n": fixture.reported_at[1],
                "opponents": [name for other, them in enumerate(labels) if other != index for name in them],
                "corrections": changes,
            }
            for person in side:
                partners = (tournament.people[other] for other in side if other != person)
                yield shared | {
                    "person": tournament.identity(person),
                    "partners": [partner.name for partner in partners if not partner.unnamed],
                }
