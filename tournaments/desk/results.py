"""Results typed at the desk, and their corrections (TN-7, TN-8, TN-11, TN-33)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...domain.errors import BadInput, Refused, UnknownName, listed
from ...domain.names import find_named, tidy_reason
from ...domain.results import EntrantId, Result
from ...domain.rounds import Fixture, ranked
from ...domain.tournament import Tournament
from ...domain.tournament_events import ResultCorrected, TotalAdjusted
from ..result_checks import check_typed, games_won, side_name
from ..settings import read_points
from .desk import Desk
from .forfeits import forfeit, not_played, plays_on
from .knock_on import Choice, following_through

T = TypeVar("T")
Score = int | Sequence[int]
"""A side's score, or its score in each game of a best-of match."""
Named = Mapping[str, T] | Sequence[tuple[str, T]]


class Slip(NamedTuple):
    """A result as it was handed in, by names."""

    scores: Named[Score] = ()
    places: Named[int] = ()
    forfeits: Sequence[str] = ()
    on_time: bool = False


def enter_result(
    desk: Desk, fixture: Fixture, slip: Slip, correction: str | None = None, choice: Choice = None
) -> None:
    """`correction` is the reason, if this is one."""
    desk.require_alive()
    tournament, where = desk.tournament, desk.address(fixture)
    if fixture.struck:
        raise Refused(f"{where} was unseated")
    named = {entrant_at(tournament, fixture, name) for name in slip.forfeits}
    absent = named - set(fixture.seating.absent)
    only_forfeits = not (slip.scores or slip.places or slip.on_time)
    if only_forfeits and not named:
        raise BadInput(f"Give each side's score, as in {side_name(tournament, fixture, 0)}=120.")
    if not (only_forfeits or tournament.settings.real_cards):
        raise Refused(
            f"croupier deals at {where}, so it takes no typed score; only a forfeit, or a ruling", "TN-25"
        )
    if fixture.reported is None:
        if correction:
            raise Refused(f"{where} has no result to correct yet", "TN-33")
        if not only_forfeits:
            desk.close(fixture, _typed(desk, fixture, slip, absent))
        elif absent:
            forfeit(desk, fixture, absent)
        return
    if only_forfeits and absent <= {
        *fixture.reported.absent,
        *(e for s in fixture.reported.left for e in fixture.sides[s]),
    }:
        result = fixture.reported
    else:
        result = _typed(desk, fixture, slip, absent)
    if result == fixture.reported:
        desk.notes.append(f"{where} already has that result.")
    elif not tournament.settings.real_cards:
        raise Refused(f"{where} was played out; only a ruling on a dispute can change it", "TN-8")
    elif correction is None:
        raise Refused(f"{where} has a different result; to change it, add --correct and a --reason", "TN-8")
    else:
        with following_through(desk, fixture, choice):
            desk.record(
                ResultCorrected(
                    fixture.address, *(fixture.last_event or (0, "")), result, tidy_reason(correction)
                )
            )


def entrant_at(tournament: Tournament, fixture: Fixture, typed: str) -> EntrantId:
    """By the entrant's name or any one member's, or by a word of either."""
    here = [tournament.entrants[entrant] for entrant in (*fixture.entrants, *fixture.seating.absent)]
    known = [(entrant.name, entrant.id) for entrant in here]
    known += [
        (side_name(tournament, fixture, n), side[0]) for n, side in enumerate(fixture.sides) if side[1:]
    ]
    if tournament.settings.entrants == "team":
        known += [
            (tournament.people[person].name, entrant.id) for entrant in here for person in entrant.members
        ]
    where = f"at {tournament.name}/{fixture.address}"
    try:
        elsewhere = tournament.entrant_named(typed)
    except UnknownName:
        return find_named(typed, known, where, by_word=True)
    if elsewhere not in here:
        raise Refused(f"{elsewhere.name} is not {where}, which seats {listed(e.name for e in here)}", "TN-8")
    return elsewhere.id


def by_side(tournament: Tournament, fixture: Fixture, given: Named[T]) -> dict[int, T]:
    pairs: Iterable[tuple[str, T]] = given.items() if isinstance(given, Mapping) else given
    found: dict[int, T] = {}
    for name, value in pairs:
        if (entrant := entrant_at(tournament, fixture, name)) in fixture.seating.absent:
            raise Refused(
                f"{tournament.entrants[entrant].name} forfeited; reseat the table to undo that", "TN-8"
            )
        if (side := fixture.side_of(entrant)) in found:
            raise Refused(f"The side of {side_name(tournament, fixture, side)} is named twice", "TN-8")
        found[side] = value
    return found


def _typed(desk: Desk, fixture: Fixture, slip: Slip, forfeiting: set[EntrantId]) -> Result:
    tournament, book = desk.tournament, desk.table(fixture)
    games = {
        s: (v,) if isinstance(v, int) else tuple(v)
        for s, v in by_side(tournament, fixture, slip.scores).items()
    }
    stated = by_side(tournament, fixture, slip.places)
    if book.has_play:
        return _from_recorded_hands(desk, fixture, games, slip.on_time)
    # Whoever has a score and a forfeit played and left. Whoever has only the forfeit never came.
    left = sorted({fixture.side_of(entrant) for entrant in forfeiting} & games.keys())
    absent = {entrant for entrant in forfeiting if fixture.side_of(entrant) not in left}
    if not plays_on(tournament, fixture, absent):
        if games or stated:
            raise Refused(
                "Too few appeared for the table to play, so it has no scores; give only the forfeit", "TN-29"
            )
        return not_played(fixture, absent)
    played = [side[0] not in absent for side in fixture.sides]
    missing = [
        side_name(tournament, fixture, side)
        for side, p in enumerate(played)
        if p and side not in (games or stated)
    ]
    if len(missing) > (not games) or not (games or stated):
        raise Refused(
            f"There is no {'place' if stated and not games else 'score'} for {listed(missing)}", "TN-8"
        )
    if len(set(map(len, games.values()))) > 1 or any(type(s) is not int for g in games.values() for s in g):
        raise Refused("Give every side a whole number for each game", "TN-7")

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
    check_typed(tournament, fixture, book.seated, result)
    return result


def _with_stated(
    merits: list[tuple[int, ...]], stated: dict[int, int], played: list[bool]
) -> list[tuple[int, ...]]:
    """Sides whose places are stated take them, and the others fill the rest by merit."""
    if not stated:
        return merits
    if any(not 1 <= place <= sum(played) or not played[side] for side, place in stated.items()):
        raise Refused(f"Places run from 1 to {sum(played)}, among those who played", "TN-7")
    taken = {place + n for place in stated.values() for n in range(list(stated.values()).count(place))}
    free = [place for place in range(1, 2 * len(merits)) if place not in taken]
    others = [merits[side] for side in range(len(merits)) if played[side] and side not in stated]
    return [(-stated.get(side, free[sum(o > merit for o in others)]),) for side, merit in enumerate(merits)]


def _from_recorded_hands(
    desk: Desk, fixture: Fixture, games: dict[int, tuple[int, ...]], on_time: bool
) -> Result:
    """A table with recorded hands ends on their sum."""
    tournament, table = desk.tournament, desk.table(fixture).table
    result = fixture.reported or table.standing()
    sums = result.scores or ()
    if any(sum(scores) != sums[side] for side, scores in games.items()):
        shown = ", ".join(
            f"{side_name(tournament, fixture, side)} {score}" for side, score in enumerate(sums)
        )
        raise Refused(f"The recorded hands add up to {shown}; to change one, open a dispute on it", "TN-8")
    if not (fixture.reported or on_time):
        raise Refused("The recorded hands do not finish the match; record the rest, or add --on-time", "TN-8")
    return result


def adjust_total(desk: Desk, name: str, points: object, score: int, reason: str) -> None:
    """TN-11."""
    desk.require_alive()
    tournament = desk.tournament
    entrant, points = tournament.entrant_named(name), read_points(points, "points")
    stage = next((stage for stage in reversed(tournament.stages) if entrant.id in stage.groups), None)
    if points == "0" and not score:
        raise BadInput("Give the change, as in --points -1 or --score -50.")
    if abs(score) >= 10**15:
        raise BadInput("A score has 15 digits at most.")
    if entrant.stand_in or (tournament.stages and stage is None):
        raise Refused(f"{entrant.name} has no total to change", "TN-11")
    number, round_number = (stage.number, max(stage.rounds, default=0)) if stage else (1, 0)
    desk.record(TotalAdjusted(entrant.id, number, round_number, points, score, tidy_reason(reason)))
