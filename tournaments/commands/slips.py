"""Reading a slip: whom its names mean, and the result that its figures give (TN-7, TN-8, TN-29)."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from ...domain.errors import Refused, UnknownName, listed
from ...domain.names import find_named
from ...domain.table.results import EntrantId, Result
from ...domain.tournament.rounds import Fixture, ranked
from ...domain.tournament.tournament import Tournament
from ..rules.typed_results import TOO_FEW, games_won, not_played, plays_on, side_name
from .desk import Desk
from .doubts import check_scores
from .remarks import by_name
from .typed_scores import Games, from_stacks, in_printed_order, in_whole_numbers

T = TypeVar("T")
Score = int | float | Sequence[int]
"""A side's score, or its score in each game of a best-of match. Only chips may have a fraction."""
Named = Mapping[str, T] | Sequence[tuple[str, T]]


class Slip(NamedTuple):
    """A result as it was handed in."""

    scores: Named[Score] = ()
    places: Named[int] = ()
    forfeits: Sequence[str] = ()
    on_time: bool = False
    in_order: Sequence[Score] = ()
    """Scores with no names, for the sides as they are printed."""
    stacks: bool = False
    """The scores are final stacks."""


def entrant_at(tournament: Tournament, fixture: Fixture, typed: str, or_partner: bool = False) -> EntrantId:
    """Return the entrant at a table whom `typed` means: its name, a member's name, or a word of either.

    With `or_partner` only the side matters, so a word that two partners share will do.
    """
    here = [tournament.entrants[entrant] for entrant in (*fixture.entrants, *fixture.seating.absent)]
    first_of_side = {entrant: side[0] for side in fixture.sides for entrant in side if or_partner}
    known = [(entrant.name, first_of_side.get(entrant.id, entrant.id)) for entrant in here]
    if or_partner or "&" in typed:
        known += [(side_name(tournament, fixture, n), s[0]) for n, s in enumerate(fixture.sides) if s[1:]]
    if tournament.settings.entrants == "team":
        known += [
            (tournament.people[person].name, entrant.id) for entrant in here for person in entrant.members
        ]
    where = f"at {tournament.name}/{fixture.address}"
    elsewhere = None
    if tournament.entrants_spelt_like(typed):
        with suppress(UnknownName):
            elsewhere = tournament.entrant_named(typed)
    if elsewhere is None:
        return find_named(typed, known, where, by_word=True)
    if elsewhere not in here:
        raise Refused(f"{elsewhere.name} is not {where}, which seats {listed(e.name for e in here)}", "TN-8")
    return elsewhere.id


def by_side(tournament: Tournament, fixture: Fixture, given: Named[T]) -> dict[int, T]:
    pairs: Iterable[tuple[str, T]] = given.items() if isinstance(given, Mapping) else given
    found: dict[int, T] = {}
    for name, value in pairs:
        if (entrant := entrant_at(tournament, fixture, name, or_partner=True)) in fixture.seating.absent:
            way_out = "; to undo that, type the table's result with --correct and a --reason"
            advice = way_out if tournament.settings.real_cards else ""
            raise Refused(f"{tournament.entrants[entrant].name} forfeited{advice}", "TN-8")
        if (side := fixture.side_of(entrant)) in found:
            raise Refused(f"The side of {side_name(tournament, fixture, side)} is named twice", "TN-8")
        found[side] = value
    return found


def _games(desk: Desk, fixture: Fixture, slip: Slip, forfeiting: set[EntrantId]) -> Games:
    if slip.in_order:
        given = in_printed_order(desk, fixture, slip.in_order, forfeiting)
    else:
        given = by_side(desk.tournament, fixture, slip.scores)
    games = in_whole_numbers(desk, fixture, given, placed=bool(slip.places))
    return from_stacks(desk, fixture, games) if slip.stacks and games else games


def typed_result(desk: Desk, fixture: Fixture, slip: Slip, forfeiting: set[EntrantId]) -> Result:
    tournament, stream = desk.tournament, desk.table(fixture)
    games = _games(desk, fixture, slip, forfeiting)
    stated = by_side(tournament, fixture, slip.places)
    if stream.has_play:
        return _from_recorded_hands(desk, fixture, games, forfeiting, slip.on_time)
    # Whoever has a score and a forfeit played and left. Whoever has only the forfeit never came.
    left = sorted({fixture.side_of(entrant) for entrant in forfeiting} & games.keys())
    absent = {entrant for entrant in forfeiting if fixture.side_of(entrant) not in left}
    if not plays_on(tournament, fixture, absent):
        if games or stated:
            raise Refused(TOO_FEW, "TN-29")
        return not_played(fixture, absent)
    played = [side[0] not in absent for side in fixture.sides]
    _require_figures(tournament, fixture, played, games, stated)

    by_game = tuple(games.get(side, ()) for side in range(len(played)))
    scores = tuple(map(sum, by_game))
    best_of = any(own[1:] for own in by_game)
    won = games_won(by_game) if best_of else ()
    merits = _with_stated([(merit,) for merit in won or scores], stated, played)
    result = Result(
        places=ranked(merits, left, played),
        scores=scores if games else None,
        games=by_game if best_of else (),
        games_won=won,
        absent=tuple(sorted(absent)),
        left=tuple(left),
        stated=bool(stated),
        on_time=slip.on_time,
    )
    if games and result != fixture.reported:
        check_scores(desk, fixture, result, slip.stacks)
    return result


def _require_figures(
    tournament: Tournament, fixture: Fixture, played: Sequence[bool], games: Games, stated: Mapping[int, int]
) -> None:
    """Refuse a slip that leaves out a side that played. With places alone, one may be left to follow."""
    given = games or stated
    missing = [
        side_name(tournament, fixture, side) for side, did in enumerate(played) if did and side not in given
    ]
    may_be_missing = 0 if games else 1
    if not given or len(missing) > may_be_missing:
        figure = "place" if stated and not games else "score"
        raise Refused(f"There is no {figure} for {listed(missing)}", "TN-8")
    as_many_games = len({len(own) for own in games.values()}) <= 1
    if not as_many_games or any(type(score) is not int for own in games.values() for score in own):
        raise Refused("Give every side a whole number for each game", "TN-7")


def _with_stated(
    merits: list[tuple[int, ...]], stated: dict[int, int], played: list[bool]
) -> list[tuple[int, ...]]:
    """Return a sort key for each side. Stated places are kept, and the other sides fill the rest by merit."""
    if not stated:
        return merits
    if any(not 1 <= place <= sum(played) or not played[side] for side, place in stated.items()):
        raise Refused(f"Places run from 1 to {sum(played)}, among those who played", "TN-7")
    taken = {place + n for place in stated.values() for n in range(list(stated.values()).count(place))}
    free = [place for place in range(1, 2 * len(merits)) if place not in taken]
    others = [merits[side] for side in range(len(merits)) if played[side] and side not in stated]
    return [(-stated.get(side, free[sum(o > merit for o in others)]),) for side, merit in enumerate(merits)]


def _from_recorded_hands(
    desk: Desk, fixture: Fixture, games: Games, forfeiting: set[EntrantId], on_time: bool
) -> Result:
    """Return the result that a table's recorded hands add up to. Refuse a typed result that differs."""
    tournament, table = desk.tournament, desk.table(fixture).table
    left = sorted({fixture.side_of(entrant) for entrant in forfeiting})
    result = fixture.reported or table.standing(left, on_time)
    if left and tuple(left) != result.left:
        raise Refused("The table ended on its recorded hands; to change who left it, open a dispute", "TN-8")
    sums = result.scores or ()
    if any(sum(scores) != sums[side] for side, scores in games.items()):
        if fixture.has_a_confirmed_sheet:
            raise has_another_result(desk.address(fixture))
        shown = by_name(tournament, fixture, sums)
        raise Refused(f"The recorded hands add up to {shown}; to change one, open a dispute on it", "TN-8")
    if not (fixture.reported or on_time or left):
        raise Refused("The recorded hands do not finish the match; record the rest, or add --on-time", "TN-8")
    return result


def has_another_result(where: str) -> Refused:
    return Refused(f"{where} has a different result", "TN-8", "to change it, add --correct and a --reason")
