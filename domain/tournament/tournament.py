"""A tournament's state, built by applying its own stream. The rules are checked elsewhere, by the judge."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from ..address import Address, short_address, stream_id
from ..engine.events import Event
from ..errors import BadInput, UnknownName, listed
from ..names import find_named, loose_key, same_key, with_id
from ..table.results import EntrantId, Result
from . import events as ev
from .entrants import Entrant
from .rounds import Dispute, Fixture, History, PlannedRound, Round, StageInPlay
from .settings import Points, Settings, Stage

REVISION = 1
"""Raised by any fix to the tournament rules that changes a place or a prize."""

_FRACTION = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")


def _are_points(values: Iterable[Points]) -> bool:
    return all(map(_FRACTION.fullmatch, values))


def _settings_fit(settings: Settings) -> bool:
    return bool(settings.stages) and all(
        _are_points(chain((s.win, s.draw, s.loss, s.bye, s.forfeit), *s.place_points))
        for s in settings.stages
    )


class Tournament:
    def __init__(self, name: str, created: ev.TournamentCreated) -> None:
        if not _settings_fit(created.settings):
            raise ValueError("its settings have no stage, or points that are not fractions")
        self.name = name
        self.id = created.id
        self.revision = created.revision
        self.key = bytes.fromhex(created.key)
        self.given = created.given
        self.settings = created.settings
        self.always_duplicate = created.settings.duplicate != "off"
        self.entrants: dict[EntrantId, Entrant] = {}
        self.by_name: dict[str, Entrant] = {}
        self._by_spelling: dict[str, list[Entrant]] | None = None
        """The same entrants, by the `same_key` of their names."""
        self.people: dict[str, ev.Person] = {}
        self.merges: list[ev.PeopleMerged] = []
        self._split: dict[str, str] = {}
        self.stages: list[StageInPlay] = []
        self.rounds: dict[int, Round] = {}
        self.fixtures: dict[str, Fixture] = {}
        """Every table ever seated, by short address."""
        self.ever_seated: defaultdict[int, list[Fixture]] = defaultdict(list)
        """The same tables, by round."""
        self.open: dict[str, Fixture] = {}
        self.sittings = Counter[tuple[int, int]]()
        self.tie_breaks: defaultdict[str, list[ev.TieBroken | Fixture]] = defaultdict(list)
        self.adjustments: list[ev.TotalAdjusted] = []
        self.disputes: dict[int, Dispute] = {}
        self.published: dict[EntrantId, ev.FinalPlace] = {}
        self.paid = Counter[tuple[EntrantId, str]]()
        self.finished: ev.TournamentFinished | None = None
        self.abandoned: ev.TournamentAbandoned | None = None
        self._history: History | None = None
        self._people = False
        self._sides: dict[tuple[str, ...], tuple[str, ...]] = {}
        """One copy of each side's people, however many tables it sits at."""

    @property
    def status(self) -> str:
        if self.abandoned or self.finished:
            return "abandoned" if self.abandoned else "finished"
        return "playing" if self.stages else "entering"

    @property
    def history(self) -> History:
        if self._history is None:
            self._history = History(fixture.playing_sides for fixture in self.matches())
        return self._history

    def matches(self) -> Iterator[Fixture]:
        """Yield the tables that count, in the order of their addresses."""
        for _, round_ in sorted(self.rounds.items()):
            yield from (fixture for _, fixture in sorted(round_.fixtures.items()))

    def still_out(self) -> str:
        """Return the addresses of the first few open tables, as text for a refusal."""
        named = [f"{self.name}/{address}" for address in islice(self.open, 12)]
        more = [f"{len(self.open) - 12} more"] if len(self.open) > 12 else []
        return listed(named + more)

    def lasting(self, fixture: Fixture) -> str:
        """Return a short address that goes on meaning this fixture.

        A struck fixture needs its sitting's number, since the plain address means the one that took its
        place.
        """
        return fixture.exact_address if fixture.struck else fixture.address

    def address_of(self, fixture: Fixture) -> str:
        return stream_id(self.name, self.lasting(fixture))

    def rules_of(self, stage: int) -> Stage:
        return self.settings.stages[stage - 1]

    def names(self, entrants: "ev.Side | list[EntrantId]") -> list[str]:
        return [self.entrants[entrant].name for entrant in entrants]

    def seat_names(self, fixture: Fixture) -> list[str]:
        teams = self.settings.entrants == "team"
        return [self.people[p].name if teams else self.entrants[e].name for e, p in fixture.by_seat]

    def entrant_named(self, typed: str) -> Entrant:
        # With nobody near the name, everyone is searched, so that the error can offer a choice.
        among = self.entrants_spelt_like(typed) or list(self.entrants.values())
        known = [(entrant.name, entrant) for entrant in among]
        if self.settings.entrants == "team" and same_key(typed) in self.by_name:
            return find_named(typed, known, f"in {self.name}")
        members = [(name, e) for e in among for p in e.members for name in self.spellings(p)]
        return find_named(typed, known, f"in {self.name}", aliases=members)

    def entrants_spelt_like(self, typed: str) -> list[Entrant]:
        """Return the entrants who have this name, or a member with it, whatever its case and accents."""
        if self._by_spelling is None:
            self._by_spelling = {}
            for entrant in self.entrants.values():
                names = {entrant.name}.union(*map(self.spellings, entrant.members))
                for key in set(map(loose_key, names)):
                    self._by_spelling.setdefault(key, []).append(entrant)
        return self._by_spelling.get(loose_key(typed), [])

    def person_named(self, typed: str) -> str:
        """Return the id of the person who is meant. A name that two people have needs its `#id`."""
        known = [(label, person) for person, label in self.labels().items()]
        aliases = [(name, person) for person in self.people for name in self.spellings(person)]
        return find_named(typed, known, f"in {self.name}", aliases=aliases)

    def labels(self) -> dict[str, str]:
        """Return, for each person, the name that means them alone."""
        holders = Counter(same_key(person.name) for person in self.people.values())
        return {
            person.id: with_id(person.name, person.tag if holders[same_key(person.name)] > 1 else None)
            for person in self.people.values()
        }

    def spellings(self, person: str) -> set[str]:
        """Return a person's name, with and without their explicit id."""
        known = self.people[person]
        return {known.name, with_id(known.name, known.tag)}

    def identity(self, person: str) -> str:
        """Return the id under which a person of this tournament counts in ratings and seasons (TN-54)."""
        return self._split.get(person, person)

    def round_at(self, address: Address) -> Round:
        if address.round is None:
            raise BadInput(f"Name a round, such as {self.name}/r1.")
        if address.round not in self.rounds:
            seated = f"The last round seated is {self.name}/r{max(self.rounds)}" if self.rounds else "None is"
            raise UnknownName(f"{self.name}/r{address.round} has not been seated. {seated}.")
        return self.rounds[address.round]

    def fixture_at(self, address: Address) -> Fixture:
        """Return the fixture at an address.

        An address with no sitting means the table's open play-off if there is one, and otherwise its match.
        """
        if address.round is None or address.table is None:
            raise BadInput(f"Name a table, such as {self.name}/r{address.round or 1}/t1.")
        latest = address.sitting or self.sittings[address.round, address.table]
        fixture = self.fixtures.get(short_address(address.round, address.table, latest))
        if fixture and (address.sitting or fixture.last_event is None):
            return fixture
        tables = self.round_at(address).fixtures
        if address.table in tables and not address.sitting:
            return tables[address.table]
        if fixture and not fixture.struck:
            return fixture
        there = f"t{min(tables)} to t{max(tables)}" if len(tables) > 1 else "".join(f"t{n}" for n in tables)
        raise UnknownName(
            f"There is no table {address._replace(hand=None)}. That round has {there or 'none'}."
        )

    def evolve(self, event: Event, n: int, at: int, by: str) -> None:
        if not self.fits(event):
            raise ValueError(f"This {event.type} does not fit the tournament")
        match event:
            case ev.ResultRecorded():
                fixture = self.open.pop(event.table)
                fixture.last_event, fixture.reported_at = (event.n, event.hash), (at, n)
                self._report(fixture, event)
            case ev.ResultCorrected():
                fixture = self.fixtures[event.table]
                fixture.corrections += (event.reason,)
                self._report(fixture, event)
                self._history = None
            case ev.TablesSeated():
                for seating in event.tables:
                    self._seat(self._round(event.stage, event.round), seating)
            case ev.SatOut():
                sit_outs = self._round(event.stage, event.round).sit_outs
                for entrant in event.entrants:
                    sit_outs[entrant] = event.kind
                    if event.kind == "absent":
                        del sit_outs[entrant]
            case ev.TableUnseated():
                self._strike(self.fixtures[event.table], event)
            case ev.RoundUnseated():
                del self.stages[self.rounds.pop(event.round).stage - 1].rounds[event.round]
            case ev.Advanced():
                self.fixtures[event.table].advanced = event.entrants
            case ev.TieBroken():
                self.tie_breaks[event.tie].append(event)
            case ev.TotalAdjusted():
                self.adjustments.append(event)
            case ev.DisputeOpened():
                self.disputes[event.dispute] = Dispute(event, at, by)
            case ev.RulingMade():
                dispute = self.disputes[event.dispute]
                dispute.ruling, dispute.ruled_at, dispute.ruled_by = event, at, by
                self.fixtures[dispute.opened.table].rulings += (event,)
            case ev.SettingsChanged():
                self.given, self.settings = event.given, event.settings
                self.always_duplicate &= event.settings.duplicate != "off"
            case ev.StandingsPublished():
                self.published |= {place.entrant: place for place in event.places}
            case ev.PrizePosted():
                self.paid[event.entrant, event.prize] += event.amount
            case ev.TournamentFinished():
                self.finished = event
            case ev.TournamentAbandoned():
                self.abandoned = event
            case _:
                self._evolve_entrants(event)
                self._evolve_stages(event)

    def fits(self, event: Event) -> bool:
        """Whether an event has the shape that every reader relies on.

        The event must name entrants who exist, and have one value for each side. The judge decides whether
        the rules allow it.
        """
        match event:
            case ev.ResultRecorded() | ev.ResultCorrected():
                return self._result_fits(event.result, len(self.fixtures[event.table].sides))
            case ev.TablesSeated():
                return event.stage > 0 and all(
                    self._lineup_fits(seating.sides) and self._knows(seating.absent)
                    for seating in event.tables
                )
            case ev.RoundPlanned():
                return self._knows(event.byes) and all(
                    self._knows(side) for sides in event.tables for side in sides
                )
            case ev.RulingMade():
                sides = len(self.fixtures[self.disputes[event.dispute].opened.table].sides)
                return (
                    {len(event.changes), len(event.places)} <= {0, sides}
                    and all(1 <= place <= sides for place in event.places)
                    and event.forfeits in (None, *range(sides))
                )
            case ev.DisputeOpened():
                return event.table in self.fixtures and event.entrant in self.entrants
            case ev.SatOut() | ev.Numbered() | ev.Advanced():
                return self._knows(event.entrants or ())
            case ev.TieBroken():
                return self._knows(event.order)
            case ev.QualifierReplaced():
                return self._knows((event.entrant, event.by))
            case ev.StandingsPublished():
                return all(p.entrant in self.entrants and _are_points([p.points]) for p in event.places)
            case ev.TotalAdjusted():
                return event.entrant in self.entrants and _are_points([event.points])
            case ev.SettingsChanged():
                return _settings_fit(event.settings)
            case ev.PrizePosted():
                return event.entrant in self.entrants
            case ev.ReserveFielded():
                return {event.person, event.replaces} <= self.people.keys()
            case ev.StageStarted():
                return event.stage == len(self.stages) + 1 <= len(self.settings.stages)
            case ev.Entered():
                return bool(event.members)
        return True

    def _knows(self, entrants: Iterable[EntrantId]) -> bool:
        return all(entrant in self.entrants for entrant in entrants)

    def _lineup_fits(self, sides: ev.Lineup) -> bool:
        seats = {sum(len(self.entrants[entrant].playing) for entrant in side) for side in sides}
        return len(seats) == 1 and 0 not in seats

    def _result_fits(self, result: Result, sides: int) -> bool:
        optional = result.games, result.games_won, result.precedence, result.by_deal
        return (
            len(result.places) == sides
            and (result.scores is None or len(result.scores) == sides)
            and all(len(values) in (0, sides) for values in optional)
            and all(0 <= place <= sides for place in result.places)
            and all(0 <= side < sides for side in result.left)
            and self._knows(result.absent)
        )

    def _evolve_entrants(self, event: Event) -> None:
        if isinstance(event, ev.Entered | ev.Renamed | ev.PersonSplit):
            self._by_spelling = None
        match event:
            case ev.Entered():
                seats = self.settings.team_size if self.settings.entrants == "team" else 1
                self.entrants[event.entrant] = Entrant.of(event, seats)
                self.by_name[same_key(event.name)] = self.entrants[event.entrant]
                self.people.update((person.id, person) for person in event.members)
                self._people = self._people or not event.bot
            case ev.Renamed():
                if event.person:
                    self.people[event.person] = replace(self.people[event.person], name=event.name)
                if not event.person or self.settings.entrants != "team":
                    entrant = self.entrants[event.entrant]
                    self.by_name.pop(same_key(entrant.name), None)
                    entrant.name, self.by_name[same_key(event.name)] = event.name, entrant
            case ev.PeopleMerged():
                self.merges.append(event)
            case ev.PersonSplit():
                self._split[event.person] = event.becomes
                self.people[event.person] = replace(self.people[event.person], tag=event.tag)
            case ev.BotUnconfined():
                self.entrants[event.entrant].unconfined = True
            case ev.TableFixed():
                self.entrants[event.entrant].table = event.table
            case ev.ReserveFielded():
                team = self.entrants[event.entrant]
                team.playing = [event.person if p == event.replaces else p for p in team.playing]
                if event.mid_match:
                    fixture = next(f for f in self.open.values() if team.id in f.entrants)
                    fixture.reserves += ((team.id, event.person),)
            case ev.Withdrew():
                entrant = self.entrants[event.entrant]
                entrant.status = "disqualified" if event.disqualified else "withdrawn"
                entrant.refunded = event.refunded
            case ev.Returned():
                self.entrants[event.entrant].status, self.entrants[event.entrant].refunded = "active", False

    def _evolve_stages(self, event: Event) -> None:
        match event:
            case ev.StageStarted():
                first_round = max(self.rounds, default=0) + 1
                self.stages.append(StageInPlay(event.stage, first_round, event.field, {}, {}, {}))
            case ev.Numbered():
                self.stages[-1].groups |= zip(event.entrants, event.groups, strict=True)
            case ev.QualifierReplaced():
                stage = self.stages[event.stage - 1]
                stage.groups = {event.by if e == event.entrant else e: g for e, g in stage.groups.items()}
            case ev.StageUndone():
                del self.stages[event.stage - 1 :]
            case ev.RoundPlanned():
                plan = self.stages[-1].plans.setdefault(event.group, {})
                if event.first:
                    while plan and next(reversed(plan)) >= event.index:
                        plan.popitem()
                    plan[event.index] = PlannedRound([], [])
                plan[event.index].tables += event.tables
                plan[event.index].byes += event.byes

    def _round(self, stage: int, number: int) -> Round:
        if number not in self.rounds:
            self.rounds[number] = self.stages[stage - 1].rounds[number] = Round(
                number, stage, has_people=self._people
            )
        return self.rounds[number]

    def _seat(self, round_: Round, seating: ev.Seating) -> None:
        by_side = (tuple(p for e in side for p in self.entrants[e].playing) for side in seating.sides)
        people = tuple(self._sides.setdefault(side, side) for side in by_side)
        fixture = Fixture(round_.stage, round_.number, seating, people, self.settings)
        address = fixture.address
        self.fixtures[address] = self.open[address] = fixture
        self.ever_seated[round_.number].append(fixture)
        self.sittings[round_.number, seating.table] = seating.sitting
        if seating.playoff_for:
            self.tie_breaks[seating.playoff_for].append(fixture)
            return
        round_.fixtures[seating.table] = fixture
        if self._history:
            self._history.add(seating.sides)

    def _report(self, fixture: Fixture, event: ev.ResultRecorded | ev.ResultCorrected) -> None:
        fixture.reported = event.result
        if 0 in event.result.places:
            self._history = None

    def _strike(self, fixture: Fixture, event: ev.TableUnseated) -> None:
        fixture.struck, self._history = True, None
        if self.open.pop(event.table, None):
            fixture.last_event = (event.n, event.hash)
        if not fixture.seating.playoff_for:
            del self.rounds[fixture.round].fixtures[fixture.seating.table]
