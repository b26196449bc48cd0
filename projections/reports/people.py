"""How people do from week to week: ratings and seasons (TN-49, TN-55)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, func, select

from ...domain.errors import BadInput, UnknownName, hint, quote
from ...domain.names import same_key
from ...domain.tournament.money import amount
from ...tournaments.ranking.ratings import START, changes
from ..people_shapes import Rating, SeasonRow
from ..rows import number
from ..sql import schema
from ..sql.identities import People

_cups = schema.tournaments
_ON_ITS_CUP = _cups.c.tournament
_copies = _cups.alias("copies")
ONCE_EACH = select(func.min(_copies.c.tournament)).group_by(_copies.c.id)


def ratings(
    db: Connection, people: People, game: str | None
) -> dict[str, tuple[dict[str, int], Counter[str]]]:
    """Return, for each game, everyone's rating and number of matches, rated in the order first reported."""
    seats = schema.appearances.c
    query = select(seats.address, seats.person, seats.side, seats.place, _cups.c.game, _cups.c.k)
    query = query.join(_cups, seats.tournament == _ON_ITS_CUP).where(
        seats.place.is_not(None), _cups.c.status != "abandoned"
    )
    # A tournament that was imported again under another name counts once.
    query = query.where(_ON_ITS_CUP.in_(ONCE_EACH))
    query = query.where(_cups.c.game == game) if game else query
    found = defaultdict[str, tuple[dict[str, int], Counter[str]]](lambda: ({}, Counter()))
    for _, at_table in groupby(
        db.execute(query.order_by(seats.reported_at, _cups.c.id, seats.n, seats.position)),
        lambda row: row.address,
    ):
        by_side = [list(side) for _, side in groupby(at_table, lambda row: row.side)]
        sides, first = [[people.one(row.person) for row in side] for side in by_side], by_side[0][0]
        rated, played = found[first.game]
        for side, change in zip(
            sides, changes(rated, sides, [side[0].place for side in by_side], first.k), strict=True
        ):
            rated |= {person: rated.get(person, START) + change for person in side}
            played.update(side)
    return found


def _ranks(merits: Sequence[Any]) -> Iterable[int]:
    """Yield the rank of each merit in a list that is already best first. Equal merits share a rank."""
    rank = 0
    for _, level in groupby(merits):
        count = len(list(level))
        yield from [rank + 1] * count
        rank += count


def leaderboard(db: Connection, game: str | None) -> list[Rating]:
    people, rows = People(db), []
    for its_game, (rated, played) in sorted(ratings(db, people, game).items()):
        # A team's unnamed seat has a rating for its opponents' sake, but is nobody to list.
        best = sorted(
            rated.keys() & people.known.keys(), key=lambda person: (-rated[person], people.label(person))
        )
        ranks = _ranks([rated[person] for person in best])
        rows += [
            Rating(rank, people.label(p), its_game, rated[p], played[p])
            for rank, p in zip(ranks, best, strict=True)
        ]
    return rows


def season(db: Connection, name: str, rank_by: str, best: int | None) -> list[SeasonRow]:
    if rank_by not in ("score", "points", "average"):
        raise BadInput(f"A season cannot rank by {quote(rank_by)}. Choose from score, points or average.")
    if best is not None and best < 1:
        raise BadInput("Count the best 1 or more.")
    seasons = set(filter(None, db.scalars(select(_cups.c.season))))
    wanted = [known for known in seasons if same_key(known) == same_key(name)]
    if not wanted:
        raise UnknownName(
            f"No season is named {quote(name)}.{hint(name, seasons) or ' Give one with new --season.'}"
        )
    people, evenings = People(db), defaultdict[str, list[Any]](list)
    query = select(schema.people, schema.purses.c.decimals).join(
        _cups, schema.people.c.tournament == _ON_ITS_CUP
    )
    query = query.join(schema.purses, schema.purses.c.tournament == _ON_ITS_CUP)
    for row in db.execute(
        query.where(
            _cups.c.season.in_(wanted),
            _cups.c.status == "finished",
            _ON_ITS_CUP.in_(ONCE_EACH),
            schema.people.c.attended,
        )
    ):
        evenings[people.one(row.person)].append(row)
    decimals = max((row.decimals for own in evenings.values() for row in own), default=0)
    totals = {}
    for person, own in evenings.items():
        own.sort(
            key=lambda row: (Fraction(row.points), row.score)[:: 1 if rank_by == "points" else -1],
            reverse=True,
        )
        score = sum(row.score for row in own[:best])
        points = sum((Fraction(row.points) for row in own[:best]), Fraction())
        totals[person] = {
            "score": Fraction(score),
            "points": points,
            "average": Fraction(score, len(own[:best])),
        }
    order = sorted(totals, key=lambda person: (-totals[person][rank_by], people.label(person)))
    return [
        SeasonRow(
            rank=rank,
            name=people.label(person),
            score=int(totals[person]["score"]),
            points=number(totals[person]["points"]),
            average=number(totals[person]["average"]),
            played=len(evenings[person]),
            prize=amount(
                sum(row.prize * 10 ** (decimals - row.decimals) for row in evenings[person]), decimals
            ),
        )
        for rank, person in zip(_ranks([totals[person][rank_by] for person in order]), order, strict=True)
    ]
