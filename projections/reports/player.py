"""One person across tournaments: their tables, their totals, and how they do against each opponent."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Select, select

from ...domain.engine.facts import ENDING, VOID
from ...infra.plugins import find_game
from ...infra.store.log import Log
from ..people_shapes import Appearance, GameTotals, HeadToHead, Meeting, PlayerRecord
from ..sql import schema
from ..sql.identities import People
from ..sql.stored_facts import stored_facts
from .people import ONCE_EACH

_cups, _seats = schema.tournaments.c, schema.appearances.c
_Row: TypeAlias = Any
_Seated = dict[int, _Row]
"""The rows of `appearances` at one table, by seat. A reserve's number is past the last seat."""


def player_record(
    db: Connection, log: Log, name: str, first: datetime.date | None, last: datetime.date | None
) -> PlayerRecord:
    people = People(db)
    person = people.named(name)
    theirs = (
        select(schema.appearances, _cups.date, _cups.game)
        .join(schema.tournaments, _seats.tournament == _cups.tournament)
        .where(_seats.person.in_(people.all_ids(person)))
        .where(_cups.date.between(first or datetime.date.min, last or datetime.date.max))
    )
    rows = db.execute(theirs.order_by(_cups.date, _cups.tournament, _seats.position)).all()
    addresses = theirs.with_only_columns(_seats.address).correlate(None)
    seated, tables = _seated(db, addresses), schema.tables.c
    names = {
        row.address: row.seats
        for row in db.execute(select(schema.tables).where(tables.address.in_(addresses)))
    }
    counts = _hand_counts(db, log, [row for row in rows if row.place], seated)
    appearances = tuple(
        Appearance(
            address=row.address,
            date=row.date,
            game=row.game,
            partners=tuple(row.partners),
            opponents=tuple(row.opponents),
            place=row.place,
            score=row.score,
            corrections=tuple(row.corrections),
            hands=counts[row.address]["hands"],
            bids_made=counts[row.address]["made"],
            bids_set=counts[row.address]["set"],
            against=tuple(
                dict.fromkeys(_meetings(row, seated[row.address], people, names.get(row.address, ())))
            ),
        )
        for row in rows
    )
    # A tournament that was imported again under another name counts once.
    once = set(db.scalars(ONCE_EACH))
    counted = [
        each for each, row in zip(appearances, rows, strict=True) if row.place and row.tournament in once
    ]
    return PlayerRecord(people.label(person), appearances, tuple(_totals(counted)), _head_to_head(counted))


def _seated(db: Connection, addresses: Select[Any]) -> dict[str, _Seated]:
    sides = defaultdict[str, dict[int, list[_Row]]](dict)
    query = select(_seats.address, _seats.position, _seats.person, _seats.side, _seats.place)
    for row in db.execute(query.where(_seats.address.in_(addresses)).order_by(_seats.position)):
        sides[row.address].setdefault(row.side, []).append(row)
    # Partners sit alternately.
    return {
        address: {
            side + 1 + turn * len(at_table): row
            for side, its in at_table.items()
            for turn, row in enumerate(its)
        }
        for address, at_table in sides.items()
    }


def _hand_counts(
    db: Connection, log: Log, rows: Sequence[_Row], seated: dict[str, _Seated]
) -> dict[str, Counter[str]]:
    """Return, for each table, the count of its `hands`, and of the person's bids `made` and `set`."""
    rulings, counts = schema.hand_rulings.c, defaultdict[str, Counter[str]](Counter)
    voided = set(
        map(tuple, db.execute(select(rulings.address, rulings.hand).where(rulings.status == "void")))
    )
    for game in {row.game for row in rows}:
        own_seat = {
            row.address: seat
            for row in rows
            for seat, other in seated[row.address].items()
            if row.game == game and other.position == row.position
        }
        for table, hand, facts in stored_facts(db, log, find_game(game), list(own_seat)):
            if (table, hand) in voided or facts[ENDING] == VOID:
                continue
            counts[table]["hands"] += 1
            players = facts["order"] or range(1, len(facts["payout"]) + 1)
            bidders = [seat for seat, player in enumerate(players, start=1) if player == own_seat[table]]
            if facts.get("made") is not None and facts.get("bidder") == bidders:
                counts[table]["made" if facts["made"] else "set"] += 1
    return counts


def _meetings(own: _Row, seated: _Seated, people: People, names: Sequence[str]) -> Iterator[Meeting]:
    for seat, other in sorted(seated.items()):
        if other.side != own.side and own.place and other.place:
            person = people.one(other.person)
            # A team whose members were not given has its own name in each seat.
            for name in [people.label(person)] if person in people.known else names[seat - 1 : seat]:
                yield Meeting(name, _result(own.place, other.place))


def _result(place: int, theirs: int) -> Literal["won", "drawn", "lost"]:
    return "won" if place < theirs else "drawn" if place == theirs else "lost"


def _totals(matches: Sequence[Appearance]) -> Iterator[GameTotals]:
    for game in sorted({match.game for match in matches}):
        its = [match for match in matches if match.game == game]
        results = [{meeting.result for meeting in match.against} for match in its]
        lost = sum("lost" in each for each in results)
        drawn = sum("drawn" in each and "lost" not in each for each in results)
        made, set_ = sum(match.bids_made for match in its), sum(match.bids_set for match in its)
        yield GameTotals(
            game=game,
            matches=len(its),
            won=len(its) - drawn - lost,
            drawn=drawn,
            lost=lost,
            score=sum(match.score or 0 for match in its),
            hands=sum(match.hands for match in its),
            bids=made + set_,
            bids_made=made,
            bids_set=set_,
        )


def _head_to_head(matches: Sequence[Appearance]) -> tuple[HeadToHead, ...]:
    results = defaultdict[tuple[str, str], Counter[str]](Counter)
    for match in matches:
        for meeting in match.against:
            results[meeting.opponent, match.game][meeting.result] += 1
    rows = (
        HeadToHead(opponent, game, count.total(), count["won"], count["drawn"], count["lost"])
        for (opponent, game), count in results.items()
    )
    return tuple(sorted(rows, key=lambda row: (row.game, -row.matches, row.opponent)))
