"""Those who do not appear, or who leave (TN-29)."""

from collections.abc import Collection

from msgspec.structs import replace

from ...domain.errors import listed
from ...domain.results import EntrantId, Result
from ...domain.rounds import Fixture
from ...domain.tournament import Tournament
from .desk import Desk
from .reseating import seat_afresh


def plays_on(tournament: Tournament, fixture: Fixture, absent: Collection[EntrantId]) -> bool:
    """Whether enough remain. A side of rotating partners cannot play short."""
    remaining = len(fixture.entrants) - len(absent)
    whole_sides = all(len(side) == 1 for side in fixture.sides) or not absent
    return whole_sides and remaining >= tournament.rules_of(fixture.stage).min_table


def not_played(fixture: Fixture, absent: Collection[EntrantId]) -> Result:
    return Result(places=(0,) * len(fixture.sides), absent=tuple(sorted(absent)))


def forfeit(desk: Desk, fixture: Fixture, entrants: Collection[EntrantId]) -> None:
    tournament, book = desk.tournament, desk.table(fixture)
    absent = {*entrants, *(e for e in fixture.entrants if not tournament.entrants[e].active)}
    who, where = listed(tournament.names(sorted(absent))), desk.address(fixture)
    if book.has_play:
        desk.close(fixture, book.table.standing(left=[fixture.side_of(entrant) for entrant in absent]))
        desk.notes.append(f"{where} ends on the scores so far, with {who} placed last (TN-29).")
    elif fixture.seating.playoff_for or not plays_on(tournament, fixture, absent):
        desk.close(fixture, not_played(fixture, absent))
        desk.notes.append(f"{where} is forfeited by {who} (TN-29).")
    else:
        sides = tuple(side for side in fixture.sides if side[0] not in absent)
        seating = replace(fixture.seating, sides=sides, absent=(*fixture.seating.absent, *sorted(absent)))
        seat_afresh(desk, fixture, seating, "a side forfeited")
        desk.notes.append(f"{where} plays on without {who} (TN-29).")
