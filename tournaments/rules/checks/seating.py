"""Giving out tables, byes and leave (TN-4, TN-12, TN-13, TN-19 to TN-21, TN-25, TN-26)."""

from collections.abc import Collection, Iterable
from functools import cache

from ....domain.errors import Refused, quote
from ....domain.table.results import EntrantId
from ....domain.tournament import events as ev
from ....domain.tournament.events import Lineup
from ....domain.tournament.rounds import REBUY, StageInPlay
from ....domain.tournament.tournament import Tournament
from ....infra.plugins import find_game
from ...duplicate_deals import is_duplicate
from ...formats import format_of
from ...formats.base import RoundByRound
from ...formats.heats import FINAL, Heats
from ...formats.sizes import each_alone
from ...section import Section, sections
from ..advancement import current_bracket, meeting_a_blank
from ..progress import open_ties, stage_is_seated
from ..wild_cards import wild_cards_due
from .command import Command, require, require_unfinished
from .second_chances import check_rebuy_heat

_ONLY_AMONG_THE_SEATED = "In a knockout, seats can change only among those seated in the round"


def check_lineup(tournament: Tournament, stage: StageInPlay, sides: Lineup) -> None:
    rules, per_side = tournament.rules_of(stage.number), tournament.settings.per_side
    entrants = [entrant for side in sides for entrant in side]
    if not rules.min_table <= len(entrants) <= rules.max_table:
        holds = (
            rules.min_table
            if rules.min_table == rules.max_table
            else f"{rules.min_table} to {rules.max_table}"
        )
        raise Refused(f"A table holds {holds} entrants, not {len(entrants)}", "TN-4")
    if any(len(side) != (per_side if len(entrants) == rules.max_table else 1) for side in sides):
        raise Refused(f"A side has {per_side} entrants", "TN-1")
    if len({stage.groups[entrant] for entrant in entrants if entrant in stage.groups}) != 1:
        raise Refused("A table's entrants come from one group, and are not all stand-ins", "TN-23")


def check_can_be_placed(
    cup: Tournament, stage: StageInPlay, entrants: Iterable[EntrantId], seats: bool
) -> None:
    """Refuse anyone who has left or is not in the field. Stand-ins may have `seats`, and nothing else."""
    for entrant in map(cup.entrants.__getitem__, entrants):
        if not entrant.active:
            state = "not checked in" if entrant.status == "active" else entrant.status
            raise Refused(f"{quote(entrant.name)} is {state}", "TN-27")
        if entrant.id not in stage.groups and not (seats and entrant.stand_in):
            raise Refused(f"{quote(entrant.name)} is not in the field of this stage", "TN-25")


def take_places(cup: Tournament, placed: set[EntrantId], entrants: Iterable[EntrantId]) -> None:
    """Add entrants to those who have a place in a round, and refuse any who have one already."""
    for entrant in entrants:
        if entrant in placed:
            raise Refused(f"{quote(cup.entrants[entrant].name)} is placed twice", "TN-25")
        placed.add(entrant)


def require_current(cup: Tournament, stage: int, round_number: int) -> None:
    require_unfinished(cup)
    require(stage == len(cup.stages), "TN-25", f"Round {round_number} belongs to a stage that is over")


def _stage_of(cup: Tournament, event: ev.TablesSeated | ev.SatOut) -> StageInPlay:
    """Return the event's stage, once it is clear that its round exists or may now begin."""
    require(1 <= event.stage <= len(cup.stages), "TN-25", f"Stage {event.stage} has not begun")
    stage, rules = cup.stages[event.stage - 1], cup.rules_of(event.stage)
    if event.round in cup.rounds:
        require(event.round in stage.rounds, "TN-25", f"Round {event.round} is not in stage {event.stage}")
        return stage
    index, no_such_round = event.round - stage.first_round, f"There is no round {event.round} to seat"
    if cup.finished and cup.finished.early:
        require_unfinished(cup)
    require(stage is cup.stages[-1] and index >= 0, "TN-12", no_such_round)
    if rules.is_heats and not cup.finished:
        require(not cup.rebuys_to_seat(), "TN-61", "A re-buy is seated or refunded before the next round")
        require(not wild_cards_due(cup), "TN-62", "A wild card is still to be given")
    if not rules.eliminates:
        require(index == len(stage.rounds) and not stage_is_seated(cup), "TN-12", no_such_round)
        for format_ in map(format_of, sections(cup, stage)[:1]):
            if isinstance(format_, RoundByRound):
                format_.check_results_are_in()
    return stage


def _check_may_change(cup: Tournament, event: ev.TablesSeated | ev.SatOut, command: Command) -> None:
    """Once a round is seated, the director can change it only while its stage is being played."""
    if event.round in cup.rounds and event.round not in command.opened and not command.mends:
        require_current(cup, event.stage, event.round)


def tables_seated(cup: Tournament, event: ev.TablesSeated, command: Command) -> None:
    require(event.tables, "TN-25", "It seats no table")
    stage, round_ = _stage_of(cup, event), cup.rounds.get(event.round)
    placed, numbers = (round_.placed(), set(round_.fixtures)) if round_ else (set(), set())
    places, rebought = _Places(cup, stage, event, command), set[EntrantId]()
    for seating in event.tables:
        in_turn = seating.table >= 1 and seating.sitting == cup.sittings(event.round, seating.table) + 1
        require(in_turn, "TN-25", f"Table {seating.table} is misnumbered")
        _check_deals(cup, event.round, seating, command)
        if seating.playoff_for is not None:
            require(len(event.tables) == 1, "TN-21", "Each play-off is seated by itself")
            _check_playoff(cup, event.round, seating, command)
            continue
        require(seating.table not in numbers, "TN-25", f"Table {seating.table} is seated twice")
        numbers.add(seating.table)
        entrants = [entrant for side in seating.sides for entrant in side]
        take_places(cup, rebought if seating.slot == REBUY else placed, [*entrants, *seating.absent])
        check_lineup(cup, stage, seating.sides)
        groups = {stage.groups[entrant] for entrant in entrants if entrant in stage.groups}
        require(groups == {seating.group}, "TN-23", f"Table {seating.table} is not in its entrants' group")
        had_seats = command.freed[event.round].issuperset(seating.absent)
        require(had_seats, "TN-29", f"Someone forfeits at table {seating.table} who had no seat")
        places.check_table(seating, entrants)


def _check_deals(cup: Tournament, round_number: int, seating: ev.Seating, command: Command) -> None:
    if seating.deals:
        latest = max((fixture.seating.deals for fixture in cup.ever_seated[round_number]), default=0)
        shared = seating.deals == latest and cup.ever_seated[round_number][-1].address in command.seated
        is_new = is_duplicate(cup, seating) and (seating.deals == latest + 1 or shared)
        require(is_new, "TN-47", f"Table {seating.table} is not given a new set of duplicate deals")


def _check_playoff(cup: Tournament, round_number: int, seating: ev.Seating, command: Command) -> None:
    struck = command.struck_at(round_number, seating.table)
    was = struck.fixture.seating if struck else None
    if was and (was.playoff_for, was.sides, was.options) == (
        seating.playoff_for,
        seating.sides,
        seating.options,
    ):
        return
    tie = next((tie for tie in open_ties(cup) if tie.key == seating.playoff_for), None)
    under_way = any(fixture.seating.playoff_for == seating.playoff_for for fixture in cup.open.values())
    if tie is None or under_way or cup.settings.real_cards:
        raise Refused("No tie is waiting for croupier to deal that play-off", "TN-21")
    if tie.fixture:
        round_due, table = tie.fixture.round, tie.fixture.seating.table
    else:
        round_due = max(cup.rounds)
        table = 1 + max(fixture.seating.table for fixture in cup.ever_seated[round_due])
    options = dict(find_game(cup.settings.game).playoff)
    due = ev.Seating(table, each_alone(tie.entrants), seating.sitting, playoff_for=tie.key, options=options)
    require(
        (round_number, seating) == (round_due, due), "TN-21", "The play-off is not among those who are level"
    )


def sat_out(cup: Tournament, event: ev.SatOut, command: Command) -> None:
    require(event.entrants, "TN-10", "It names nobody")
    if event.kind == "absent":
        round_ = cup.rounds.get(event.round)
        resting = round_.sit_outs if round_ and round_.stage == event.stage else {}
        named_once = len(set(event.entrants)) == len(event.entrants)
        require(
            named_once and resting.keys() >= set(event.entrants),
            "TN-10",
            "It cancels a bye or leave that was never given",
        )
        return
    stage = _stage_of(cup, event)
    take_places(cup, cup.rounds[event.round].placed() if event.round in cup.rounds else set(), event.entrants)
    _Places(cup, stage, event, command).check_sitting_out(event.kind, event.entrants)


class _Places:
    """Who may have a table, a bye or leave in one round. In a knockout, only those who have earned it."""

    def __init__(
        self, cup: Tournament, stage: StageInPlay, event: ev.TablesSeated | ev.SatOut, command: Command
    ) -> None:
        self.cup, self.stage, self.event, self.command = cup, stage, event, command
        self.rules, self.freed = cup.rules_of(stage.number), command.freed[event.round]
        self._bracket = cache(lambda: current_bracket(cup) if stage is cup.stages[-1] else {})
        self._format = cache(lambda group: format_of(Section(cup, stage, group)))
        self._due = cache(self._due_in_heats)

    def check_table(self, seating: ev.Seating, entrants: list[EntrantId]) -> None:
        cup, struck = self.cup, self.command.struck_at(self.event.round, seating.table)
        same_slot = struck is not None and struck.fixture.seating.slot == seating.slot
        if struck and same_slot and struck.fixture.everyone.issuperset(entrants):
            return
        if self.rules.is_bracket and self._is_the_next_match(seating, entrants):
            return
        # Whoever withdrew after half a round-robin is still seated, and forfeits (TN-28).
        forfeiting = self.stage.groups if self.rules.format == "round-robin" else ()
        due_a_seat = (
            e for e in entrants if cup.entrants[e].active or not (e in forfeiting or e in self.freed)
        )
        check_can_be_placed(cup, self.stage, due_a_seat, seats=True)
        field = [entrant for entrant in entrants if not cup.entrants[entrant].stand_in]
        if self.rules.is_heats and seating.slot == REBUY:
            check_rebuy_heat(cup, self.event.round, entrants, self.command)
            return
        if self.rules.is_heats:
            require(
                seating.slot in ("", FINAL), "TN-20", f"Table {seating.table} is neither a heat nor the final"
            )
            self._check_heats(field)
            return
        _check_may_change(cup, self.event, self.command)
        if self.rules.is_bracket:
            require(same_slot and self.freed.issuperset(field), "TN-25", _ONLY_AMONG_THE_SEATED)
        else:
            require(
                not seating.slot or seating.slot.isdecimal(), "TN-25", f"Table {seating.table} is misnumbered"
            )

    def check_sitting_out(self, kind: ev.SitOut, entrants: Collection[EntrantId]) -> None:
        if self.rules.is_bracket:
            is_a_first_bye = kind == "bye" and self.event.round == self.stage.first_round
            earned = is_a_first_bye and meeting_a_blank(self._bracket()).issuperset(entrants)
            require(earned, "TN-25", _ONLY_AMONG_THE_SEATED)
            return
        check_can_be_placed(self.cup, self.stage, entrants, seats=False)
        if self.rules.is_heats:
            require(kind == "bye", "TN-25", _ONLY_AMONG_THE_SEATED)
            self._check_heats(entrants)
            return
        _check_may_change(self.cup, self.event, self.command)
        if self.rules.format == "round-robin":
            require(kind != "bye", "TN-13", "A round-robin has no byes, only free rounds")
        elif kind == "free":
            index = self.event.round - self.stage.first_round
            lengths = (self._format(self.stage.groups[entrant]).length() or 0 for entrant in entrants)
            require(
                max(lengths) <= index, "TN-10", "Only a group that has played all its rounds has a free one"
            )

    def _is_the_next_match(self, seating: ev.Seating, entrants: list[EntrantId]) -> bool:
        node = self._bracket().get((seating.group, seating.slot))
        in_its_round = node and not node.fixture and self.stage.first_round + node.depth == self.event.round
        return bool(node and in_its_round and set(node.sides) == set(entrants))

    def _check_heats(self, entrants: Iterable[EntrantId]) -> None:
        require(
            self.stage is self.cup.stages[-1],
            "TN-25",
            f"Round {self.event.round} belongs to a stage that is over",
        )
        earned = (e in self.freed or e in self._due(self.stage.groups[e]) for e in entrants)
        require(all(earned), "TN-25", _ONLY_AMONG_THE_SEATED)

    def _due_in_heats(self, group: int) -> set[EntrantId]:
        heats, stage = self._format(group), self.stage
        if not isinstance(heats, Heats):
            return set()
        # Once a second round is seated, the first takes no latecomer, except to fill a voided table.
        if self.event.round == stage.first_round and len(stage.rounds) > 1:
            return set(heats.progress.to_seat) if heats.progress.round_index == 0 else set()
        return set(heats.due_in(self.event.round))


def round_planned(cup: Tournament, event: ev.RoundPlanned) -> None:
    in_a_rotation = cup.stages and cup.rules_of(len(cup.stages)).format == "rotation"
    require(
        in_a_rotation and event.group in cup.stages[-1].members,
        "TN-17",
        "Only a rotation's group is planned",
    )
    stage = cup.stages[-1]
    to_come = len(stage.rounds) <= event.index < (cup.rules_of(stage.number).rounds or 1)
    begun = event.first or event.index in stage.plans.get(event.group, {})
    require(to_come and begun, "TN-17", "That is not a round still to come")
    for sides in event.tables:
        check_lineup(cup, stage, sides)
    seated = [entrant for sides in event.tables for side in sides for entrant in side]
    take_places(cup, set(), [*seated, *event.byes])
    check_can_be_placed(cup, stage, seated, seats=True)
    check_can_be_placed(cup, stage, event.byes, seats=False)
    ours = (stage.groups.get(entrant, event.group) == event.group for entrant in (*seated, *event.byes))
    require(all(ours), "TN-23", "It plans for someone of another group")
