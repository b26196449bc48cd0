"""A tournament's stages, rounds and tables, as its own stream knows them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct, field, json
from msgspec.structs import replace

from ..address import short_address
from ..engine.match import places_by
from ..table.events import Leaving
from ..table.results import EntrantId, Result, Sides
from .events import DisputeOpened, Lineup, RulingMade, Seating, SitOut
from .plans import Plan
from .score_reports import Confirmation, Report
from .settings import Settings
from .shared import Playing, packed

REBUY = "re-buy"
"""The slot of a further heat, for those who bought one after losing their first (TN-61)."""
CONSOLATION = 1001
"""The group of a stage in which its consolation is played (TN-64). No other group's number is so high."""

_RESULT = json.Decoder(Result)
_END = json.Decoder(tuple[tuple[int, str], tuple[int, int]])


class Fixture(Struct, eq=False, gc=False):
    """A table as its tournament knows it, for one sitting: who sits there, and the result.

    A league holds tens of thousands, so the result and the table's end are kept packed, in a third of the
    room.
    """

    stage: int
    round: int
    seating: Seating
    playing: Playing
    """Who played for each entrant when the table was seated. Other tables' entrants may be in it too."""
    settings: Settings
    """The settings when the table was seated. Later changes do not reach its clock or its options."""
    reserves: tuple[tuple[EntrantId, str], ...] = ()
    """The team and the person of each reserve who came on between games (TN-31)."""
    decided_in: int = 0
    """The number of the last event that gave it a result, corrected it, ruled on it or struck it."""
    corrections: tuple[str, ...] = ()
    rulings: tuple[RulingMade, ...] = ()
    advanced: tuple[EntrantId, ...] | None = None
    struck: bool = False
    leavers: tuple[tuple[EntrantId, Leaving | None], ...] = ()
    """Those who withdrew once they had given up this match, each with the reason for withdrawing."""
    score_reports: tuple[Report, ...] = ()
    """All that its players have handed in, confirmed or not (TN-78)."""
    confirmation: Confirmation | None = None
    _reported: bytes | None = None
    _end: bytes | None = None

    @property
    def reported(self) -> Result | None:
        """The result as played or typed, corrections included, before any ruling."""
        return _RESULT.decode(self._reported) if self._reported else None

    @reported.setter
    def reported(self, result: Result | None) -> None:
        self._reported = packed(result) if result else None

    @property
    def has_result(self) -> bool:
        return self._reported is not None

    @property
    def last_event(self) -> tuple[int, str] | None:
        """The number and hash of the event that closed the table's stream."""
        return _END.decode(self._end)[0] if self._end else None

    @property
    def reported_at(self) -> tuple[int, int]:
        """The time and number of the event that first reported the result. Ratings use this order (TN-49)."""
        return _END.decode(self._end)[1] if self._end else (0, 0)

    def end(self, last_event: tuple[int, str], reported_at: tuple[int, int] = (0, 0)) -> None:
        self._end = packed((last_event, reported_at))

    @property
    def address(self) -> str:
        return short_address(self.round, self.seating.table, self.seating.sitting)

    @property
    def exact_address(self) -> str:
        """The short address with the sitting's number, which still means this fixture after a reseating."""
        return f"r{self.round}/t{self.seating.table}.{self.seating.sitting}"

    @property
    def sides(self) -> Lineup:
        return self.seating.sides

    @property
    def entrants(self) -> list[EntrantId]:
        return [entrant for side in self.seating.sides for entrant in side]

    @property
    def people(self) -> list[list[str]]:
        """Each side's people, by id."""
        return [[person for entrant in side for person in self.playing[entrant]] for side in self.sides]

    @property
    def seats(self) -> Sides:
        """Each side's seats. Partners sit alternately."""
        count = len(self.sides)
        return tuple(tuple(range(i + 1, len(side) * count + 1, count)) for i, side in enumerate(self.people))

    @property
    def by_seat(self) -> list[tuple[EntrantId, str]]:
        """The entrant and the person in each seat."""
        by_side = self.people
        return [
            (side[turn % len(side)], people[turn])
            for turn in range(len(by_side[0]))
            for side, people in zip(self.sides, by_side, strict=True)
        ]

    @property
    def result(self) -> Result | None:
        """The result after every correction and ruling."""
        reported = self.reported
        return amended(reported, self.rulings) if reported and self.rulings else reported

    @property
    def was_dealt(self) -> bool:
        """Whether the stream of a closed table holds more than its seating and its end."""
        return self.last_event is not None and self.last_event[0] > 2

    @property
    def has_a_confirmed_sheet(self) -> bool:
        """Whether its hands came in a report, and not from the director."""
        return bool(self.confirmation and self.confirmation.report.event.hands)

    @property
    def playing_sides(self) -> Lineup:
        """The sides that played, or every side while there is no result."""
        if (reported := self.reported) is None:
            return self.sides
        return tuple(side for side, place in zip(self.sides, reported.places, strict=False) if place)

    @property
    def everyone(self) -> set[EntrantId]:
        """The entrants at the table, and those who forfeited their seats here."""
        return {*self.entrants, *self.seating.absent}

    def forfeited(self, side: int) -> tuple[EntrantId, ...]:
        """Return those of a side who did not appear, left the match, or were placed last by a ruling.

        Among rotating partners a forfeit falls only on the one who is missing (TN-29).
        """
        if (result := self.result) is None:
            return ()
        missing = tuple(entrant for entrant in self.sides[side] if entrant in result.absent)
        return missing or (self.sides[side] if side in result.left else ())

    def side_of(self, entrant: EntrantId) -> int:
        return next(index for index, side in enumerate(self.sides) if entrant in side)

    def side_with(self, person: str) -> int | None:
        """Return the side on which a person has played here, if any."""
        seated = (*self.by_seat, *self.reserves)
        return next((self.side_of(entrant) for entrant, who in seated if who == person), None)

    def score_report(self, number: int) -> Report | None:
        return next((report for report in self.score_reports if report.number == number), None)


def amended(result: Result, rulings: Iterable[RulingMade]) -> Result:
    """Return a result as the rulings on it leave it.

    A change of score ranks the sides again, unless their places were stated or come from games won.
    """
    for ruling in rulings:
        merits: list[tuple[int, ...]] = [(-place,) for place in result.places]
        if any(ruling.changes) and not ruling.at_table and result.scores is not None:
            scores = tuple(map(sum, zip(result.scores, ruling.changes, strict=False)))
            if not (result.stated or max(result.games_won, default=0) > 1):
                merits = _by_score(scores, result)
            result = replace(result, scores=scores)
        if ruling.places:
            result = replace(result, stated=True)
            merits = [(-place,) for place in ruling.places]
        if ruling.forfeits is not None:
            result = replace(result, left=tuple(sorted({*result.left, ruling.forfeits})))
        result = replace(result, places=ranked(merits, result.left, [bool(p) for p in result.places]))
    return result


def _by_score(scores: Sequence[int], was: Result) -> list[tuple[int, ...]]:
    """Return a sort key for each side from its new score. Higher is better.

    Sides that were level on score and still are, such as busted seats, keep the order that they had.
    """
    old = list(zip(was.scores or (), was.places, strict=False))
    ahead = [
        sum(scores[other] == scores[side] and s == score and p < place for other, (s, p) in enumerate(old))
        for side, (score, place) in enumerate(old)
    ]
    return [(score, -behind) for score, behind in zip(scores, ahead, strict=True)]


def ranked(merits: Sequence[tuple[int, ...]], left: Sequence[int], played: Sequence[bool]) -> tuple[int, ...]:
    """Return each side's place by merit. Sides that left come last, and those that did not play get 0."""
    keys = [
        (played[side], side not in left, () if side in left else merit) for side, merit in enumerate(merits)
    ]
    return tuple(place * played[side] for side, place in enumerate(places_by(keys)))


class Scores(NamedTuple):
    """Of the sides that played in a round. Means are rounded down, and with no score each is 0."""

    lowest: int
    mean: int
    winners_mean: int


class Round(Struct, eq=False):
    number: int
    stage: int
    fixtures: dict[int, Fixture] = field(default_factory=dict)
    """By table number. Play-offs and struck tables are not here."""
    sit_outs: dict[EntrantId, SitOut] = field(default_factory=dict)
    has_people: bool = False
    """Whether any entrant was a person when the round was first seated."""
    changed_in: int = 0
    """The number of the last event that changed who has a place in it, or any of its results."""

    # Each of a thousand groups may ask for these, so they are kept until the round changes.
    _complete: bool | None = None
    _by_group: dict[int, list[Fixture]] | None = None
    _scores: Scores | None = None
    _played: frozenset[EntrantId] | None = None

    def note_change(self, n: int) -> None:
        self.changed_in = n
        self._complete = self._by_group = self._scores = self._played = None

    @property
    def complete(self) -> bool:
        if self._complete is None:
            self._complete = all(fixture.has_result for fixture in self.fixtures.values())
        return self._complete

    @property
    def scores(self) -> Scores:
        if self._scores is None:
            results = (result for fixture in self.fixtures.values() if (result := fixture.result))
            played = [(p, s) for r in results for p, s in zip(r.places, r.scores or (), strict=False) if p]
            every, winning = [score for _, score in played], [score for place, score in played if place == 1]
            means = (sum(scores) // len(scores) if scores else 0 for scores in (every, winning))
            self._scores = Scores(min(every, default=0), *means)
        return self._scores

    @property
    def played(self) -> frozenset[EntrantId]:
        """The entrants who have played their match. A forfeit is not play, for either side."""
        if self._played is None:
            ended = (fixture for fixture in self.fixtures.values() if fixture.has_result)
            self._played = frozenset(e for fixture in ended for side in fixture.playing_sides for e in side)
        return self._played

    def of_group(self, group: int) -> list[Fixture]:
        """Return one group's tables, by number."""
        if self._by_group is None:
            self._by_group = {}
            for _, fixture in sorted(self.fixtures.items()):
                self._by_group.setdefault(fixture.seating.group, []).append(fixture)
        return list(self._by_group.get(group, ()))

    def placed(self) -> set[EntrantId]:
        """Return every entrant who has a seat in the round, forfeited one, or sits the round out."""
        return seated_at(self.fixtures.values()).union(self.sit_outs)


def seated_at(fixtures: Iterable[Fixture]) -> set[EntrantId]:
    """Return those who have or forfeited a seat. One that was re-bought is a second, and does not count."""
    tables = (fixture for fixture in fixtures if fixture.seating.slot != REBUY)
    return {e for f in tables for e in (*f.entrants, *f.seating.absent)}


class StageInPlay(Struct):
    number: int
    first_round: int
    field: int
    """How many entrants started the stage."""
    groups: dict[EntrantId, int]
    """Each entrant's group (0 if there are none), in the order of their start numbers."""
    rounds: dict[int, Round]
    plans: dict[int, Plan]
    """The rounds planned in advance, by group."""
    waiting: tuple[EntrantId, ...] = ()
    """If the stage is a repechage: those who have already qualified for the next."""
    members: dict[int, list[EntrantId]] = msgspec.field(default_factory=dict)
    """Each group's entrants, in the order of their start numbers."""

    def add(self, entrants: Sequence[EntrantId], groups: Sequence[int]) -> None:
        for entrant, group in zip(entrants, groups, strict=True):
            self.groups[entrant] = group
            self.members.setdefault(group, []).append(entrant)

    def pass_number(self, holder: EntrantId, successor: EntrantId) -> None:
        was, self.groups, self.members = self.groups, {}, {}
        self.add([successor if entrant == holder else entrant for entrant in was], list(was.values()))


class Dispute(Struct):
    opened: DisputeOpened
    opened_at: int
    opened_by: str
    ruling: RulingMade | None = None
    ruled_at: int = 0
    ruled_by: str = ""
