"""A tournament's state as the rows that people read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..domain.table.results import EntrantId
from ..domain.tournament.entrants import Entrant
from ..domain.tournament.events import Lineup, Seating
from ..domain.tournament.rounds import REBUY, Fixture, Round
from ..domain.tournament.tournament import Tournament
from ..tournaments.duplicate_deals import last_round_shown, withheld
from ..tournaments.ranking.records import Value
from ..tournaments.rules.absence import time_outs
from ..tournaments.rules.progress import is_provisional
from ..tournaments.rules.standings import Placing, standings
from ..tournaments.rules.typed_results import scoring_at
from ..tournaments.section import group_name
from .shapes import EntrantRow, Number, SideRow, Standing, TableKind, TableRow, TournamentRow


def number(value: Value) -> Number:
    return int(value) if value.denominator == 1 else float(value)


def status_of(entrant: Entrant) -> str:
    if entrant.status != "active":
        return entrant.status
    return "stand-in" if entrant.stand_in else "absent" if entrant.absent else "active"


def ids_of(tournament: Tournament, entrant: Entrant) -> tuple[str | None, ...]:
    ids = tuple(tournament.people[person].tag for person in entrant.members)
    return ids if any(ids) else ()


def tournament_row(tournament: Tournament, head: str) -> TournamentRow:
    settings = tournament.settings
    return TournamentRow(
        name=tournament.name,
        id=tournament.id,
        game=settings.game,
        format=", ".join(stage.format for stage in settings.stages),
        date=settings.date,
        season=settings.season,
        status=tournament.status,
        entrants=sum(entrant.takes_part for entrant in tournament.entrants.values()),
        rounds=len(tournament.rounds),
        head=head,
    )


def entrant_rows(tournament: Tournament) -> Iterator[EntrantRow]:
    numbers = {
        entrant: n for stage in tournament.stages[:1] for n, entrant in enumerate(stage.groups, start=1)
    }
    for entrant in tournament.entrants.values():
        members = [p for p in map(tournament.people.__getitem__, entrant.members) if not p.unnamed]
        yield EntrantRow(
            name=entrant.name,
            status=status_of(entrant),
            number=numbers.get(entrant.id),
            members=tuple(person.name for person in members),
            people=tuple(tournament.identity(person.id) for person in members),
            bot=entrant.bot,
            stand_in=entrant.stand_in,
            table=entrant.table,
            ids=tuple(person.tag for person in members),
            payment=entrant.payment,
            categories=entrant.categories,
        )


def games_won_at(fixture: Fixture) -> tuple[int, ...]:
    """Return how many games each side has won, if the match is a best-of that has a result."""
    won = fixture.reported.games_won if fixture.reported else ()
    return won if won and scoring_at(fixture).games_to_win > 1 else ()


def table_row(tournament: Tournament, fixture: Fixture) -> TableRow:
    result, seats = fixture.result, fixture.seats
    games_won = games_won_at(fixture)
    sides = tuple(
        SideRow(
            entrants=tuple(tournament.names(side)),
            seats=seats[index],
            place=(result.places[index] or None) if result else None,
            forfeit=tuple(tournament.names(fixture.forfeited(index))),
            games=result.games[index] if result and result.games else (),
            games_won=games_won[index] if result and games_won and result.places[index] else None,
        )
        for index, side in enumerate(fixture.sides)
    )
    names, scores = tuple(tournament.seat_names(fixture)), None
    if result and result.scores:
        by_side = [
            score if place else None for score, place in zip(result.scores, result.places, strict=True)
        ]
        scores = tuple(by_side[seat % len(by_side)] for seat in range(len(names)))
    marks = {
        "re-buy": fixture.seating.slot == REBUY,
        "stated": fixture.reported and fixture.reported.stated,
        "on time": result and result.on_time,
        "time-outs": result and result.time_outs,
        "corrected": fixture.corrections,
        "ruled on": any(ruling.kind != "dismiss" for ruling in fixture.rulings),
    }
    return TableRow(
        address=tournament.address_of(fixture),
        round=fixture.round,
        table=fixture.seating.table,
        kind="play-off" if fixture.seating.playoff_for else "match",
        status="finished" if result else "playing" if tournament.settings.real_cards else "waiting",
        seats=names,
        sides=sides,
        scores=scores,
        group=group_name(fixture.seating.group) or None,
        marks=tuple(mark for mark, applies in marks.items() if applies),
    )


def _without_result(row: TableRow) -> TableRow:
    # Even a forfeit, or a ruling, tells of how the deals went (TN-47).
    sides = tuple(SideRow(side.entrants, side.seats) for side in row.sides)
    return replace(row, sides=sides, scores=None, marks=("result withheld",))


def unseated_row(
    tournament: Tournament, round_number: int, sides: Lineup, kind: TableKind, table: int | None = None
) -> TableRow:
    """Return the row for a bye, or for a table that is only planned."""
    playing = tournament.playing_at(sides)
    fixture = Fixture(0, round_number, Seating(table or 0, sides), playing, tournament.settings)
    address = f"{tournament.name}/r{round_number}" + (f"/t{table}" if table else "")
    rows = tuple(
        SideRow(tuple(tournament.names(side)), seats)
        for side, seats in zip(sides, fixture.seats, strict=True)
    )
    return TableRow(
        address,
        round_number,
        table,
        kind,
        "waiting" if table else "bye",
        tuple(tournament.seat_names(fixture)),
        rows,
    )


def round_rows(tournament: Tournament, rounds: Sequence[Round]) -> Iterator[TableRow]:
    playoffs = [
        f
        for tried in tournament.tie_breaks.values()
        for f in tried
        if isinstance(f, Fixture) and not f.struck
    ]
    secret = withheld(tournament)
    for round_ in rounds:
        fixtures = [
            *round_.fixtures.values(),
            *(fixture for fixture in playoffs if fixture.round == round_.number),
        ]
        for fixture in sorted(fixtures, key=lambda fixture: (fixture.seating.table, fixture.seating.sitting)):
            row = table_row(tournament, fixture)
            yield _without_result(row) if fixture in secret else row
        for entrant, kind in round_.sit_outs.items():
            yield unseated_row(tournament, round_.number, ((entrant,),), kind)


def newly_seated(tournament: Tournament, fixtures: Sequence[Fixture]) -> Iterator[TableRow]:
    """Yield rows for the tables that a command seated or changed.

    The byes of a round follow, if one of those tables in it has no result yet.
    """
    standing = dict.fromkeys(fixture for fixture in fixtures if not fixture.struck)
    yield from (table_row(tournament, fixture) for fixture in standing)
    for round_ in (tournament.rounds[number] for number in sorted({fixture.round for fixture in standing})):
        if any(not fixture.reported for fixture in standing if fixture.round == round_.number):
            yield from (
                unseated_row(tournament, round_.number, ((e,),), kind) for e, kind in round_.sit_outs.items()
            )


def standing_rows(tournament: Tournament, upto: int | None = None) -> list[Standing]:
    upto = last_round_shown(tournament, upto)
    if not tournament.stages or upto == 0:
        nothing = tournament.settings.amount(0)
        return [
            Standing(
                1 if entrant.ranked else None,
                entrant.name,
                0,
                0,
                0,
                {},
                nothing,
                status_of(entrant),
                ids=ids_of(tournament, entrant),
            )
            for entrant in sorted(tournament.entrants.values(), key=lambda entrant: not entrant.ranked)
            if not (entrant.refunded or entrant.absent)
        ]
    return as_rows(tournament, standings(tournament, upto), upto)


def as_rows(tournament: Tournament, placings: Sequence[Placing], upto: int | None = None) -> list[Standing]:
    paid = Counter[EntrantId]()
    for (entrant_id, _), amount in (
        tournament.paid.items() if upto is None or upto >= max(tournament.rounds) else ()
    ):
        paid[entrant_id] += amount
    duplicate = tournament.settings.duplicate != "off"
    late, rows = time_outs(tournament, upto), []
    provisional = upto is None and is_provisional(tournament)
    for placing in placings:
        entrant, section = tournament.entrants[placing.entrant], placing.league.section
        tally = placing.league.tallies[entrant.id] if duplicate else None
        low, high = (tally and tally.interval) or (None, None)
        row = Standing(
            rank=placing.rank,
            name=entrant.name,
            points=number(placing.points),
            score=placing.score,
            played=placing.played,
            tiebreaks={
                name: None if value is None else number(value) for name, value in placing.tiebreaks.items()
            },
            prize=tournament.settings.amount(paid[entrant.id]),
            status=status_of(entrant),
            stage=section.stage.number if tournament.settings.stages[1:] else None,
            group=group_name(section.group) or None,
            group_rank=placing.group_rank,
            mean=float(tally.mean) if tally and tally.deals_due else None,
            low=low,
            high=high,
            time_outs=late[entrant.id],
            provisional=provisional,
            ids=ids_of(tournament, entrant),
        )
        rows.append(row)
    return rows
