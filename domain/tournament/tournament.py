"""A tournament's state, built by applying its own stream. The rules are checked elsewhere, by the judge."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from ..address import Address, short_address, stream_id
from ..engine.events import Event
from ..errors import BadInput, UnknownName, first_few
from ..language import tr
from ..table.results import EntrantId
from . import events as ev
from .fitting import fits, settings_fit
from .meetings import History
from .plans import Plan
from .roll import Roll
from .rounds import REBUY, Dispute, Fixture, Round, StageInPlay
from .score_reports import Confirmation, Report
from .settings import Stage
from .shared import Playing, Shared

REVISION = 1
"""Raised by any fix to the tournament rules that changes a place or a prize."""


class Tournament(Roll):
    def __init__(self, name: str, created: ev.TournamentCreated) -> None:
        if not settings_fit(created.settings):
            raise ValueError("its settings have no stage, or points that are not fractions")
        super().__init__(name, created.settings)
        self.id = created.id
        self.revision = created.revision
        self.key = bytes.fromhex(created.key)
        self.given = created.given
        self.always_duplicate = created.settings.duplicate != "off"
        self.stages: list[StageInPlay] = []
        self.rounds: dict[int, Round] = {}
        self.fixtures: dict[str, Fixture] = {}
        """Every table ever seated, by short address."""
        self.ever_seated: defaultdict[int, list[Fixture]] = defaultdict(list)
        """The same tables, by round."""
        self.open: dict[str, Fixture] = {}
        self.tie_breaks: defaultdict[str, list[ev.TieBroken | Fixture]] = defaultdict(list)
        self.adjustments: list[ev.TotalAdjusted] = []
        self.disputes: dict[int, Dispute] = {}
        self.reports_made = 0
        self.renamed_in: dict[EntrantId, int] = {}
        """The number of the last event that changed each entrant's name, if any did."""
        self.published: dict[EntrantId, ev.FinalPlace] = {}
        self.paid = Counter[tuple[EntrantId, str]]()
        self.paused_at: int | None = None
        self.pauses: list[tuple[int, int]] = []
        """When each pause that is over began and ended."""
        self.finished: ev.TournamentFinished | None = None
        self.abandoned: ev.TournamentAbandoned | None = None
        self._history: History | None = None
        self._shared = Shared()

    @property
    def status(self) -> str:
        if self.is_over:
            return "abandoned" if self.abandoned else "finished"
        return "playing" if self.stages else "entering"

    @property
    def is_over(self) -> bool:
        """Whether it has been finished or abandoned."""
        return self.finished is not None or self.abandoned is not None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None and not self.abandoned

    @property
    def open_disputes(self) -> list[int]:
        return [number for number, dispute in self.disputes.items() if not dispute.ruling]

    @property
    def history(self) -> History:
        if self._history is None:
            self._history = History(fixture.playing_sides for fixture in self.matches())
        return self._history

    def matches(self) -> Iterator[Fixture]:
        """Yield the tables that count, in the order of their addresses."""
        for _, round_ in sorted(self.rounds.items()):
            yield from (fixture for _, fixture in sorted(round_.fixtures.items()))

    def sittings(self, round_number: int, table: int) -> int:
        """Return how often a table of a round has been seated."""
        return next(n for n in count() if short_address(round_number, table, n + 1) not in self.fixtures)

    def still_out(self) -> str:
        """Return the addresses of the first few open tables, as text for a refusal."""
        return first_few([f"{self.name}/{address}" for address in self.open], 12)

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

    def playing_at(self, sides: ev.Lineup) -> Playing:
        """Return who would play for each of a table's entrants, if it were seated now."""
        return {entrant: self.entrants[entrant].playing for side in sides for entrant in side}

    def seat_names(self, fixture: Fixture) -> list[str]:
        """Return the name in each seat. A team whose members were not given has its own name in each."""
        teams = self.settings.entrants == "team"
        seated = ((self.entrants[entrant], self.people[person]) for entrant, person in fixture.by_seat)
        return [person.name if teams and not person.unnamed else entrant.name for entrant, person in seated]

    def name_at_the_table(self, person: str) -> str:
        """Return a person's name as `seat_names` gives it."""
        is_named = self.settings.entrants == "team" and not self.people[person].unnamed
        return self.people[person].name if is_named else self.entrant_of(person).name

    def rebuys_to_seat(self) -> list[EntrantId]:
        """Return those who have paid for a further heat and not been given it, in the order of buying."""
        heats = (f for f in self.ever_seated.get(1, ()) if f.seating.slot == REBUY and not f.struck)
        had, waiting = Counter(entrant for heat in heats for entrant in heat.everyone), []
        for entrant in self.rebuys:
            had[entrant] -= 1
            if had[entrant] < 0:
                waiting.append(entrant)
        return waiting

    def round_at(self, address: Address) -> Round:
        if address.round is None:
            raise BadInput(f"Name a round, such as {self.name}/r1.")
        if address.round not in self.rounds:
            seated = (
                tr("The last round seated is {cup}/r{round}.", cup=self.name, round=max(self.rounds))
                if self.rounds
                else tr("No round has been seated yet.")
            )
            raise UnknownName(
                tr("{cup}/r{round} has not been seated.", cup=self.name, round=address.round) + f" {seated}"
            )
        return self.rounds[address.round]

    def fixture_at(self, address: Address) -> Fixture:
        """Return the fixture at an address.

        An address with no sitting means the table's open play-off if there is one, and otherwise its match.
        """
        if address.round is None or address.table is None:
            raise BadInput(f"Name a table, such as {self.name}/r{address.round or 1}/t1.")
        latest = address.sitting or self.sittings(address.round, address.table)
        fixture = self.fixtures.get(short_address(address.round, address.table, latest))
        if fixture and (address.sitting or fixture.last_event is None):
            return fixture
        tables = self.round_at(address).fixtures
        if address.table in tables and not address.sitting:
            return tables[address.table]
        if fixture and not fixture.struck:
            return fixture
        there = (
            tr("t{first} to t{last}", first=min(tables), last=max(tables))
            if len(tables) > 1
            else "".join(f"t{n}" for n in tables)
        )
        has = tr("That round has {tables}.", tables=there) if there else tr("That round has none.")
        raise UnknownName(tr("There is no table {table}.", table=address._replace(hand=None)) + f" {has}")

    def evolve(self, event: Event, n: int, at: int, by: str) -> None:
        if not fits(self, event):
            raise ValueError(f"This {event.type} does not fit the tournament")
        match event:
            case ev.ResultRecorded():
                fixture = self.open.pop(event.table)
                fixture.end((event.n, event.hash), reported_at=(at, n))
                self._report(fixture, event, n)
            case ev.ResultCorrected():
                fixture = self.fixtures[event.table]
                fixture.corrections += (event.reason,)
                self._report(fixture, event, n)
            case ev.ScoreReported() | ev.ReportConfirmed():
                self._hear_from_the_table(event, at, by)
            case ev.TablesSeated():
                for seating in event.tables:
                    self._seat(self._round(event.stage, event.round, n), seating)
            case ev.SatOut():
                sit_outs = self._round(event.stage, event.round, n).sit_outs
                for entrant in event.entrants:
                    sit_outs[entrant] = event.kind
                    if event.kind == "absent":
                        del sit_outs[entrant]
            case ev.TableUnseated():
                self._strike(self.fixtures[event.table], event, n)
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
                fixture = self.fixtures[dispute.opened.table]
                fixture.rulings += (event,)
                self._note_decision(fixture, n)
            case ev.Renamed():
                self._evolve_entrants(event, n)
                self.renamed_in[event.entrant] = n
            case ev.ReserveFielded(mid_match=True):
                self._evolve_entrants(event, n)
                fixture = next(f for f in self.open.values() if event.entrant in f.entrants)
                fixture.reserves += ((event.entrant, event.person),)
            case ev.Withdrew() if event.table:
                self._evolve_entrants(event, n)
                self.open[event.table].leavers += ((event.entrant, event.why),)
            case ev.EntryRemoved():
                self._evolve_entrants(event, n)
                self.adjustments = [change for change in self.adjustments if change.entrant != event.entrant]
            case ev.Paused() | ev.Resumed():
                self.pauses += [] if self.paused_at is None else [(self.paused_at, at)]
                self.paused_at = at if isinstance(event, ev.Paused) else None
            case ev.SettingsChanged():
                self._count_in(event.settings.decimals)
                self.given, self.settings = event.given, event.settings
                self.always_duplicate &= event.settings.duplicate != "off"
                self._mark_the_absent(self.entrants.values())
            case ev.StandingsPublished():
                self.published |= {place.entrant: place for place in event.places}
            case ev.PrizePosted():
                self.paid[event.entrant, event.prize] += event.amount
            case ev.TournamentFinished():
                self.finished = event
            case ev.TournamentAbandoned():
                self.abandoned = event
            case _:
                self._evolve_entrants(event, n)
                self._evolve_stages(event)

    def _evolve_stages(self, event: Event) -> None:
        match event:
            case ev.StageStarted():
                first_round = max(self.rounds, default=0) + 1
                self.stages.append(
                    StageInPlay(event.stage, first_round, event.field, {}, {}, {}, event.waiting)
                )
            case ev.Numbered():
                self.stages[-1].add(event.entrants, event.groups)
            case ev.QualifierReplaced():
                self.stages[event.stage - 1].pass_number(event.entrant, event.by)
            case ev.StageUndone():
                del self.stages[event.stage - 1 :]
            case ev.RoundPlanned():
                self.stages[-1].plans.setdefault(event.group, Plan()).add(event)

    def _round(self, stage: int, number: int, n: int) -> Round:
        """Return the round that event `n` is about to change, which is new if it has not been seated."""
        if number not in self.rounds:
            self.rounds[number] = self.stages[stage - 1].rounds[number] = Round(
                number, stage, has_people=self.has_people
            )
        self.rounds[number].note_change(n)
        return self.rounds[number]

    def _seat(self, round_: Round, seating: ev.Seating) -> None:
        seating = self._shared.seating(seating)
        playing = self._shared.playing(self.playing_at(seating.sides))
        fixture = Fixture(round_.stage, round_.number, seating, playing, self.settings)
        address = fixture.address
        self.fixtures[address] = self.open[address] = fixture
        self.ever_seated[round_.number].append(fixture)
        if seating.playoff_for:
            self.tie_breaks[seating.playoff_for].append(fixture)
            return
        round_.fixtures[seating.table] = fixture
        if self._history:
            self._history.add(seating.sides)

    def _report(self, fixture: Fixture, event: ev.ResultRecorded | ev.ResultCorrected, n: int) -> None:
        were_playing, fixture.reported = fixture.playing_sides, event.result
        self._note_decision(fixture, n)
        counts = not (fixture.struck or fixture.seating.playoff_for)
        if self._history and counts and fixture.playing_sides != were_playing:
            self._history.remove(were_playing)
            self._history.add(fixture.playing_sides)

    def _note_decision(self, fixture: Fixture, n: int) -> None:
        fixture.decided_in = n
        if round_ := self.rounds.get(fixture.round):
            round_.note_change(n)

    def _hear_from_the_table(self, event: ev.ScoreReported | ev.ReportConfirmed, at: int, by: str) -> None:
        fixture = self.fixtures[event.table]
        if isinstance(event, ev.ScoreReported):
            fixture.score_reports += (Report(event, fixture.side_with(event.person) or 0, at, by),)
            self.reports_made += 1
        elif report := fixture.score_report(event.report):
            fixture.confirmation = Confirmation(event, report, at, by)

    def _strike(self, fixture: Fixture, event: ev.TableUnseated, n: int) -> None:
        fixture.struck = True
        self._note_decision(fixture, n)
        if self.open.pop(event.table, None):
            fixture.end((event.n, event.hash))
        if not fixture.seating.playoff_for:
            del self.rounds[fixture.round].fixtures[fixture.seating.table]
            if self._history:
                self._history.remove(fixture.playing_sides)
