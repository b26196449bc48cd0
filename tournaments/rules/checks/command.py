"""What the judge knows of the command in hand, since some events are honest only in company."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, field

from ....domain.address import short_address
from ....domain.errors import Refused
from ....domain.language import tr
from ....domain.names import LONGEST_REASON, is_tidy
from ....domain.table.results import EntrantId, Result
from ....domain.tournament import events as ev
from ....domain.tournament.rounds import Fixture
from ....domain.tournament.tournament import Tournament
from .. import advancement
from ..field import Field, next_field
from ..reinstating import is_out_by_now


class BadCompany(Refused):
    """A command is wrong as a whole. `place` counts its events from 0, up to the one to blame."""

    def __init__(self, reason: str, rule: str | None, place: int) -> None:
        super().__init__(reason, rule)
        self.place = place


def require(holds: object, rule: str | None, otherwise: str) -> None:
    if not holds:
        raise Refused(otherwise, rule)


def require_company(holds: object, place: int, rule: str | None, otherwise: str) -> None:
    if not holds:
        raise BadCompany(otherwise, rule, place)


def require_alive(cup: Tournament) -> None:
    require(not cup.abandoned, "TN-53", tr("{cup} was abandoned", cup=cup.name))


def require_unfinished(cup: Tournament) -> None:
    require(
        not cup.finished,
        None,
        tr("{cup} is finished; only corrections and rulings can change it", cup=cup.name),
    )


def require_no_duel(cup: Tournament) -> None:
    require(
        not cup.settings.duel,
        "TN-80",
        f"{cup.name} is a duel, which seats its own bots. To go on with it, give its duel command again",
    )


def require_reason(reason: str) -> None:
    require(is_tidy(reason, LONGEST_REASON), None, "A reason is one line of text")


def corrects_by_seating_afresh(old: Fixture, new: Fixture) -> bool:
    """Whether a new sitting brings back those who had forfeited, or replaces a confirmed score sheet."""
    return bool(set(old.seating.absent).intersection(new.entrants)) or replaces_a_sheet(old, new)


def replaces_a_sheet(old: Fixture, new: Fixture) -> bool:
    return old.has_a_confirmed_sheet and new.sides == old.sides


class Strike(NamedTuple):
    """A table that the command unseated, as it then was."""

    place: int
    fixture: Fixture
    was_open: bool
    advanced: bool


class Mend(NamedTuple):
    """A table whose result the command corrected or ruled on, with what was so just before."""

    place: int
    fixture: Fixture
    result: Result | None
    went_on: set[EntrantId] | None
    """Who was recorded as going on from the match, if anyone was."""
    winners: set[EntrantId] | None
    filling: set[EntrantId]
    """Those of the beaten who filled the final."""
    ruling: ev.RulingMade | None = None


class MustVoid(NamedTuple):
    """The matches, and by round the byes, of those whose way on an event has changed."""

    place: int
    matches: list[Fixture]
    resting: dict[int, set[EntrantId]]


class Command(Struct):
    events: list[ev.TournamentEvent] = field(default_factory=list)
    kinds: set[type] = field(default_factory=set)
    due: deque[ev.TournamentEvent] = field(default_factory=deque)
    """The rest of a run of events that the rules fix entirely, such as the prizes."""
    had_play: set[str] = field(default_factory=set)
    """The tables that it ended at which there had been play. Only their own streams show that."""

    strikes: dict[tuple[int, int], list[Strike]] = field(default_factory=dict)
    """By round and table number."""
    freed: defaultdict[int, set[EntrantId]] = field(default_factory=lambda: defaultdict(set))
    """By round: those whose table, bye or leave it took away."""
    opened: dict[int, int] = field(default_factory=dict)
    """The rounds that it began, each with the place of its first event."""
    seated: dict[str, int] = field(default_factory=dict)
    """The short addresses of the tables that it seated, each with the place of its event."""
    mends: list[Mend] = field(default_factory=list)
    voidable: set[Fixture] = field(default_factory=set)
    """The matches that depend on a winner or a qualifier whom it changed."""
    must_void: list[MustVoid] = field(default_factory=list)
    qualifiers_before: dict[int, tuple[int, list[EntrantId] | None]] = field(default_factory=dict)
    """For each earlier stage that it mended: the place of the first mend, and who qualified until then."""
    arrivals: dict[EntrantId, int] = field(default_factory=dict)
    """Those whom it entered, checked in or brought back, each with the place of that event."""
    bracket_before: advancement.Bracket | None = None
    """The bracket as it was before the first of those."""
    unnumbered: Field | None = None
    """The field of the stage that it has begun, until each of them has a start number."""

    def has(self, *kinds: type) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def struck_at(self, round_number: int, table: int) -> Strike | None:
        strikes = self.strikes.get((round_number, table))
        return strikes[-1] if strikes else None

    def take_in(self, cup: Tournament, event: ev.TournamentEvent) -> None:
        """Take in an event that has been judged, and is about to be applied."""
        place = len(self.events)
        match event:
            case ev.TableUnseated():
                fixture = cup.fixtures[event.table]
                strike = Strike(place, fixture, fixture.last_event is None, fixture.advanced is not None)
                self.strikes.setdefault((fixture.round, fixture.seating.table), []).append(strike)
                self.freed[fixture.round] |= fixture.everyone
            case ev.SatOut(kind="absent"):
                self.freed[event.round].update(event.entrants)
            case ev.SatOut() | ev.TablesSeated():
                if event.round not in cup.rounds:
                    self.opened[event.round] = place
                for seating in event.tables if isinstance(event, ev.TablesSeated) else ():
                    self.seated[short_address(event.round, seating.table, seating.sitting)] = place
            case ev.ResultCorrected():
                self._mending(cup, cup.fixtures[event.table])
            case ev.RulingMade() if event.kind != "dismiss":
                self._mending(cup, cup.fixtures[cup.disputes[event.dispute].opened.table], event)
            case ev.ResultRecorded():
                fixture = cup.fixtures[event.table]
                strike_ = self.struck_at(fixture.round, fixture.seating.table)
                if strike_ and corrects_by_seating_afresh(strike_.fixture, fixture):
                    self.mends.append(Mend(place, strike_.fixture, None, None, None, set()))
            case ev.Advanced(entrants=None):
                fixture = cup.fixtures[event.table]
                self.voidable.update(advancement.depending_on_the_winner(cup, fixture))
                self._moving(cup, fixture.stage, fixture.round, advancement.movers(cup, fixture))
            case ev.QualifierReplaced():
                self.voidable.update(
                    advancement.depending_on_qualifiers(cup, event.stage, {event.entrant: event.by})
                )
                self._moving(cup, event.stage, 0, {event.entrant})
            case ev.StageStarted():
                self.unnumbered = field_ if (field_ := next_field(cup)).everyone else None
            case ev.Numbered() if self.unnumbered:
                if len(cup.stages[-1].groups) + len(event.entrants) == len(self.unnumbered.everyone):
                    self.unnumbered = None
            case ev.Entered() | ev.Returned():
                self._arriving(cup, [event.entrant])
            case ev.CheckedIn(present=True):
                self._arriving(cup, event.entrants)
            case ev.Reinstated(plays_on=True) if not is_out_by_now(cup, event.entrant):
                self._arriving(cup, [event.entrant])
        self.events.append(event)
        self.kinds.add(type(event))

    def _arriving(self, cup: Tournament, entrants: Iterable[EntrantId]) -> None:
        if self.bracket_before is None:
            self.bracket_before = advancement.current_bracket(cup)
        self.arrivals |= dict.fromkeys(entrants, len(self.events))

    def _mending(self, cup: Tournament, fixture: Fixture, ruling: ev.RulingMade | None = None) -> None:
        match_ = advancement.decided_by(cup, fixture)
        went_on = None if match_.advanced is None or match_.struck else set(match_.advanced)
        winners = None if went_on is None else advancement.winners(cup, match_)
        place, filling = len(self.events), advancement.filling_the_final(cup, fixture)
        self.mends.append(Mend(place, fixture, fixture.result, went_on, winners, filling, ruling))
        if fixture.stage < len(cup.stages) and fixture.stage not in self.qualifiers_before:
            self.qualifiers_before[fixture.stage] = place, advancement.would_qualify(cup, fixture.stage)

    def _moving(self, cup: Tournament, stage: int, after: int, movers: set[EntrantId]) -> None:
        later = {number: round_ for number, round_ in cup.stages[stage - 1].rounds.items() if number > after}
        resting = {number: movers.intersection(round_.sit_outs) for number, round_ in later.items()}
        matches = advancement.later_matches(cup, stage, after, movers)
        self.must_void.append(MustVoid(len(self.events), matches, resting))
