"""Questions about people from week to week: who is who, ratings and seasons (TN-49, TN-54, TN-55)."""

import datetime
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, func, select

from ..domain.errors import BadInput, Refused, UnknownName, hint, listed, quote
from ..domain.names import Lookalikes, find_named, same_key
from ..domain.tournament import Tournament
from ..domain.tournament_events import PeopleMerged, Person
from ..tournaments.desk.entries import Newcomer
from ..tournaments.ranking.ratings import START, changes
from ..tournaments.sheets.roster import Applicant
from . import schema
from .reports import Appearance, Rating, SeasonRow
from .rows import number

_cups = schema.tournaments
_ON_ITS_CUP = _cups.c.tournament
_copies = _cups.alias("copies")
_ONCE_EACH = select(func.min(_copies.c.tournament)).group_by(_copies.c.id)


class People:
    """Everyone whom the store knows. Merged people count as the one that they were merged into."""

    def __init__(self, db: Connection) -> None:
        self._into: dict[str, str] = {}
        for person, into in db.execute(
            select(schema.merges.c.person, schema.merges.c.into).order_by(*schema.merges.primary_key)
        ):
            if self.one(person) != self.one(into):
                self._into[self.one(person)] = self.one(into)
        self.known: dict[str, Person] = {}
        self.tournaments = defaultdict[str, list[str]](list)
        self._by_name = defaultdict[str, dict[str, str | None]](dict)
        self._humans: list[str] = []
        query = select(schema.people).join(_cups, schema.people.c.tournament == _ON_ITS_CUP)
        for row in db.execute(query.order_by(_cups.c.date, _ON_ITS_CUP, schema.people.c.position)):
            person = self.one(row.person)
            if person == row.person or person not in self.known:
                self.known[person] = Person(person, row.name, row.tag)
            self.tournaments[person].append(row.tournament)
            self._by_name[row.name_key][person] = row.tag or self._by_name[row.name_key].get(person)
            self._humans += [] if row.bot else [row.name]
        self._lookalikes: Lookalikes | None = None

    def one(self, person: str) -> str:
        while person in self._into:
            person = self._into[person]
        return person

    def all_ids(self, person: str) -> list[str]:
        return [person, *(merged for merged in self._into if self.one(merged) == person)]

    def label(self, person: str) -> str:
        """The name, with the explicit id where there is a namesake."""
        known = self.known[person]
        namesakes = len(self._by_name[same_key(known.name)]) > 1
        return f"{known.name} #{known.tag}" if namesakes and known.tag else known.name

    def named(self, typed: str) -> str:
        labels = [(self.label(person), person) for person in self.known]
        former = [(key, next(iter(people))) for key, people in self._by_name.items() if len(people) == 1]
        return find_named(typed, [*former, *labels], "in this store")

    def find(self, name: str, tag: str | None, cup: str) -> str | None:
        """Equal names are one person, unless explicit ids tell them apart."""
        namesakes = self._by_name.get(same_key(name), {})
        if same := [person for person, its_tag in namesakes.items() if its_tag == tag]:
            return same[0]
        if tag:
            first_id = (
                list(namesakes.values()) == [None] and cup not in self.tournaments[next(iter(namesakes))]
            )
            return next(iter(namesakes)) if first_id else None
        if len(namesakes) > 1:
            ids = listed(namesakes.values(), "or")
            raise Refused(
                f"This store knows {len(namesakes)} people named {quote(name)}; give the id, {ids}", "TN-3"
            )
        return next(iter(namesakes), None)

    def identify(self, name: str, tag: str | None, cup: str, notes: list[str] | None) -> Person:
        """A known person, or a new one. A new name that is close to a known one adds a warning to `notes`."""
        person = self.find(name, tag, cup)
        if person is None:
            self._lookalikes = self._lookalikes or Lookalikes(self._humans)
            near = self._lookalikes.near(name) if notes is not None and self._humans else None
            if near and notes is not None and same_key(near) != same_key(name):
                notes.append(
                    f"{quote(name)} is new, but close to {quote(near)}. "
                    "If they are one person, rename (TN-54)."
                )
            person = str(uuid.uuid4())
            self._by_name[same_key(name)][person] = tag
        self.tournaments[person].append(cup)
        return Person(person, name, tag)

    def mended_to(self, person: str, name: str, cup: str) -> str | None:
        """The known person who was meant, if a name that only this tournament has is mended to theirs."""
        namesakes = [
            known for known in self._by_name.get(same_key(name), ()) if cup not in self.tournaments[known]
        ]
        return namesakes[0] if len(namesakes) == 1 and self.tournaments[self.one(person)] == [cup] else None

    def merging(self, name: str, into: str) -> tuple[str, PeopleMerged]:
        """The event that makes two people one, and the tournament whose stream is to hold it."""
        person, other = self.named(name), self.named(into)
        if person == other:
            raise Refused(f"{quote(name)} and {quote(into)} are already one person", "TN-54")
        if both := sorted(set(self.tournaments[person]) & set(self.tournaments[other])):
            raise Refused(f"They both played in {both[0]}, so they are two people", "TN-54")
        return self.tournaments[person][-1], PeopleMerged(person, other)


def newcomers(
    db: Connection, tournament: Tournament, applicants: Sequence[Applicant], notes: list[str]
) -> list[Newcomer]:
    """Each applicant with its people's ids, and with its rating where the start numbers go by that."""
    people, game, found = People(db), tournament.settings.game, []
    rated = ratings(db, people, game)[game][0] if tournament.settings.order == "rating" else None
    for applicant in applicants:
        named = applicant.members or ((applicant.name, applicant.tag),)
        members = tuple(
            people.identify(*each, tournament.name, None if applicant.bot else notes) for each in named
        )
        rating = applicant.rating
        if rating is None and rated is not None:
            playing = members[: tournament.settings.team_size]
            rating = round(sum(rated.get(person.id, START) for person in playing) / len(playing))
        found.append(
            Newcomer(
                applicant.name,
                members,
                applicant.bot,
                applicant.stand_in,
                rating,
                applicant.table,
                applicant.line,
            )
        )
    return found


def ratings(
    db: Connection, people: People, game: str | None
) -> dict[str, tuple[dict[str, int], Counter[str]]]:
    """For each game, everyone's rating and matches. Matches count in the order first reported."""
    seats = schema.appearances.c
    query = select(seats.address, seats.person, seats.side, seats.place, _cups.c.game, _cups.c.k)
    query = query.join(_cups, seats.tournament == _ON_ITS_CUP).where(
        seats.place.is_not(None), _cups.c.status != "abandoned"
    )
    # A tournament that was imported again under another name counts once.
    query = query.where(_ON_ITS_CUP.in_(_ONCE_EACH))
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
    """For merits that are already best first."""
    rank = 0
    for _, level in groupby(merits):
        count = len(list(level))
        yield from [rank + 1] * count
        rank += count


def leaderboard(db: Connection, game: str | None) -> list[Rating]:
    people, rows = People(db), []
    for its_game, (rated, played) in sorted(ratings(db, people, game).items()):
        best = sorted(rated, key=lambda person: (-rated[person], people.label(person)))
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
    query = select(schema.people).join(_cups, schema.people.c.tournament == _ON_ITS_CUP)
    for row in db.execute(
        query.where(
            _cups.c.season.in_(wanted),
            _cups.c.status == "finished",
            _ON_ITS_CUP.in_(_ONCE_EACH),
            schema.people.c.attended,
        )
    ):
        evenings[people.one(row.person)].append(row)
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
            prize=sum(row.prize for row in evenings[person]),
        )
        for rank, person in zip(_ranks([totals[person][rank_by] for person in order]), order, strict=True)
    ]


def appearances(
    db: Connection, name: str, first: datetime.date | None, last: datetime.date | None
) -> list[Appearance]:
    people, seats = People(db), schema.appearances.c
    person = people.named(name)
    query = select(schema.appearances, _cups.c.date, _cups.c.game).join(
        _cups, seats.tournament == _ON_ITS_CUP
    )
    query = query.where(
        seats.person.in_(people.all_ids(person)),
        _cups.c.date.between(first or datetime.date.min, last or datetime.date.max),
    )
    return [
        Appearance(
            r.address,
            r.date,
            r.game,
            tuple(r.partners),
            tuple(r.opponents),
            r.place,
            r.score,
            tuple(r.corrections),
        )
        for r in db.execute(query.order_by(_cups.c.date, _ON_ITS_CUP, seats.position))
    ]
