"""Giving each match its table, and seat 1 to one of its entrants (TN-6)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from ...domain.table.results import EntrantId
from ...domain.tournament.events import Lineup, Seating
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..formats.base import Pairing
from ..formats.first_seat import first_seats
from ..section import Section


def seatings_for(
    tournament: Tournament, number: int, pairings: Sequence[tuple[Section, Pairing]], options: dict[str, Any]
) -> list[Seating]:
    by_section = defaultdict(list)
    for section, pairing in pairings:
        by_section[section].append(pairing)
    firsts = {entrant for section, its in by_section.items() for entrant in _in_seat_one(section, its)}
    tables = _table_numbers(tournament, number, [pairing for _, pairing in pairings])
    seatings = []
    for table, (section, pairing) in zip(tables, pairings, strict=True):
        by_round = section.rules.round_options
        own = by_round.get(str(pairing.index + 1), {}) | (by_round.get("final", {}) if pairing.final else {})
        sides = _led_by(firsts, pairing.sides)
        sitting = tournament.sittings(number, table) + 1
        seatings.append(Seating(table, sides, sitting, section.group, pairing.slot, options=own | options))
    return sorted(seatings, key=lambda seating: seating.table)


def _table_numbers(tournament: Tournament, number: int, pairings: Sequence[Pairing]) -> list[int]:
    """Return each match's table: the one that its format gives, else a fixed one, else the next free."""
    taken = set(tournament.rounds[number].fixtures) if number in tournament.rounds else set()
    if tournament.settings.real_cards and tournament.rules_of(len(tournament.stages)).eliminates:
        # Two rounds of a knockout can be in play at once, and the room has only one table of each number.
        taken |= {fixture.seating.table for fixture in tournament.open.values()}
    wishes = [(index, pairing.table) for index, pairing in enumerate(pairings)]
    for index, pairing in enumerate(pairings):
        wishes += [(index, tournament.entrants[entrant].table) for side in pairing.sides for entrant in side]
    granted: dict[int, int] = {}
    for index, table in wishes:
        if table and table not in taken and index not in granted:
            granted[index] = table
            taken.add(table)
    free = (table for table in count(1) if table not in taken)
    return [granted.get(index) or next(free) for index in range(len(pairings))]


def _in_seat_one(section: Section, pairings: Sequence[Pairing]) -> list[EntrantId]:
    """Return who has seat 1 at each of a round's tables. A table given by hand keeps its order."""
    by_hand = [pairing.sides[0][0] for pairing in pairings if pairing.by_hand]
    now = [pairing.sides for pairing in pairings if not pairing.by_hand]
    later = format_of(section).tables_after(pairings[0].index)
    tables = [sorted((e for side in sides for e in side), key=section.number) for sides in (*now, *later)]
    history = section.tournament.history
    had = Counter({entrant: history.first_seats[entrant] for table in tables for entrant in table})
    had.update(by_hand)
    return by_hand + first_seats(tables, had)[: len(now)]


def _led_by(firsts: set[EntrantId], sides: Lineup) -> Lineup:
    """Return the sides with seat 1's first, and that entrant first in the side."""
    turned = (tuple(sorted(side, key=lambda entrant: entrant not in firsts)) for side in sides)
    return tuple(sorted(turned, key=lambda side: side[0] not in firsts))
