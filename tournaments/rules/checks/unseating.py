"""Taking back tables, byes, rounds and stages. Each is honest only in company (TN-25, TN-26, TN-34)."""

from ....domain.address import short_address
from ....domain.errors import Refused, listed
from ....domain.tournament import events as ev
from ....domain.tournament.rounds import Fixture
from ....domain.tournament.tournament import Tournament
from ...formats.heats import FINAL
from ..advancement import would_qualify
from ..field import went_on_from
from .command import BadCompany, Command, Strike, replaces_a_sheet, require, require_company, require_reason
from .seating import require_current


def table_unseated(cup: Tournament, event: ev.TableUnseated) -> None:
    fixture = cup.fixtures[event.table]
    require_reason(event.reason)
    require(not fixture.struck, "TN-25", f"{cup.address_of(fixture)} was unseated")
    closes_it = event.n > 1 and bool(event.hash)
    as_due = closes_it if fixture.last_event is None else (event.n, event.hash) == (0, "")
    require(as_due, None, "It cites the table's last event if it ends the table, and otherwise none")


def round_unseated(cup: Tournament, event: ev.RoundUnseated, command: Command) -> None:
    require(event.round in cup.rounds, "TN-25", f"Round {event.round} is not seated")
    left = any(not fixture.struck for fixture in cup.ever_seated[event.round])
    require(not left, "TN-25", f"Round {event.round} still has a table")
    if not any(mend.fixture.round < event.round for mend in command.mends):
        require_current(cup, cup.rounds[event.round].stage, event.round)
        last = max(cup.rounds)
        require(event.round == last, "TN-25", f"Round {last} came after it, and must be unseated first")


def stage_undone(cup: Tournament, event: ev.StageUndone, command: Command) -> None:
    require(1 <= event.stage <= len(cup.stages), "TN-25", f"Stage {event.stage} has not begun")
    seated = any(stage.rounds for stage in cup.stages[event.stage - 1 :])
    require(not seated, "TN-25", f"Stage {event.stage} has rounds that are still seated")
    if not command.mends:
        require(
            command.has(ev.RoundUnseated) and event.stage == len(cup.stages),
            "TN-25",
            "A stage is undone only with its last round",
        )
        return
    mended = command.mends[-1].fixture.stage
    require(mended < event.stage, "TN-34", "A correction undoes only the stages after its own")
    if not cup.rules_of(mended).eliminates:
        same = set(would_qualify(cup, mended) or ()) == set(went_on_from(cup, mended))
        require(not same, "TN-34", "The same entrants still qualify")


def unseating_has_its_reasons(cup: Tournament, command: Command) -> None:
    for strike in (strike for strikes in command.strikes.values() for strike in strikes):
        _check_strike(cup, strike, command)
    for place, event in enumerate(command.events):
        if isinstance(event, ev.SatOut) and event.kind == "absent":
            bracket_refitted = command.arrivals and cup.rules_of(event.stage).is_bracket
            if not (bracket_refitted or command.has(ev.QualifierReplaced) or _undoes_a_winner(command)):
                placed = cup.rounds[event.round].placed() if event.round in cup.rounds else set()
                require_company(
                    placed.issuperset(event.entrants),
                    place,
                    "TN-10",
                    "A bye or leave is cancelled only for another place",
                )
        elif isinstance(event, ev.RoundUnseated) and not command.mends:
            require_company(
                not cup.stages or cup.stages[-1].rounds,
                place,
                "TN-25",
                "A stage is undone with its last round",
            )


def _undoes_a_winner(command: Command) -> bool:
    return bool(command.mends) and (command.has(ev.Advanced) or bool(command.strikes))


def _check_strike(cup: Tournament, strike: Strike, command: Command) -> None:
    fixture, place = strike.fixture, strike.place
    where, round_is_gone = f"{cup.name}/{fixture.address}", _round_was_unseated(fixture, command)
    if fixture in command.voidable and cup.rules_of(fixture.stage).eliminates:
        emptied = all(f.struck or f.address in command.seated for f in cup.ever_seated[fixture.round])
        require_company(round_is_gone or not emptied, place, "TN-34", "A round goes with its last table")
    if (cup.abandoned and strike.was_open) or _follows_from_a_mend(cup, fixture, command):
        return
    if (tie := fixture.seating.playoff_for) is not None:
        broken = any(isinstance(event, ev.TieBroken) and event.tie == tie for event in command.events)
        if round_is_gone or (broken and strike.was_open):
            return
    if (fixture.reported and fixture.playing_sides) or strike.advanced:
        way_out = "result --correct" if cup.settings.real_cards else "a ruling on a dispute"
        raise BadCompany(f"{where} has a result; only {way_out} can change it", "TN-25", place)
    require_company(fixture.address not in command.had_play, place, "TN-25", f"{where} has started")
    if round_is_gone:
        return
    if fixture.reported:
        try:
            require_current(cup, fixture.stage, fixture.round)
        except Refused as refusal:
            raise BadCompany(refusal.reason, refusal.rule, place) from None
    is_bracket = cup.rules_of(fixture.stage).is_bracket
    if is_bracket and command.arrivals and strike.was_open and not cup.settings.real_cards:
        return
    afresh = _seated_in_its_place(cup, fixture, command)
    if tie is not None or is_bracket:
        require_company(afresh, place, "TN-25", f"{where} is unseated, and its match is left with no table")
    took_a_forfeited_seat = afresh and set(afresh.entrants).intersection(fixture.seating.absent)
    if tie is None and not took_a_forfeited_seat:
        changed = command.has(ev.TablesSeated, ev.SatOut)
        _check_placed_again(cup, fixture, command, place)
        require_company(changed, place, "TN-25", f"{where} is unseated, and nothing takes its place")


def _round_was_unseated(fixture: Fixture, command: Command) -> bool:
    return command.has(ev.RoundUnseated) and ev.RoundUnseated(fixture.round) in command.events


def _seated_in_its_place(cup: Tournament, fixture: Fixture, command: Command) -> Fixture | None:
    # Its play-offs are sittings at the same table, so the new one may not be the very next.
    table = fixture.seating.table
    sittings = range(fixture.seating.sitting + 1, cup.sittings(fixture.round, table) + 1)
    later = (short_address(fixture.round, table, sitting) for sitting in sittings)
    return next((cup.fixtures[address] for address in later if address in command.seated), None)


def _follows_from_a_mend(cup: Tournament, fixture: Fixture, command: Command) -> bool:
    """Whether a table is unseated to be played again, or because it depends on a changed result."""
    if fixture in command.voidable:
        return True
    undone = (
        [event.stage for event in command.events if isinstance(event, ev.StageUndone)]
        if command.mends
        else []
    )
    for mend in command.mends:
        if mend.fixture is fixture:
            afresh = _seated_in_its_place(cup, fixture, command)
            played_again = mend.ruling and afresh and afresh.sides == fixture.sides
            forfeit_undone = afresh and set(afresh.entrants) > set(fixture.entrants) and not fixture.was_dealt
            typed_over = afresh and replaces_a_sheet(fixture, afresh)
            if played_again or typed_over or (forfeit_undone and cup.settings.real_cards):
                return True
        elif any(mend.fixture.stage < stage <= fixture.stage for stage in undone):
            return True
        elif (mend.fixture.stage, fixture.seating.slot) == (
            fixture.stage,
            FINAL,
        ) and mend.fixture.round < fixture.round:
            # The best of the beaten fill a final, so any result before it can change who sits there (TN-20).
            return True
    return False


def _check_placed_again(cup: Tournament, fixture: Fixture, command: Command, place: int) -> None:
    placed = cup.rounds[fixture.round].placed() if fixture.round in cup.rounds else set()

    def stranded_from(table: Fixture) -> list[str]:
        field = (cup.entrants[entrant] for entrant in table.entrants if entrant not in placed)
        return [entrant.name for entrant in field if entrant.active and not entrant.stand_in]

    if stranded_from(fixture):
        struck = (
            strikes[-1].fixture for (round_, _), strikes in command.strikes.items() if round_ == fixture.round
        )
        everyone = dict.fromkeys(name for table in (fixture, *struck) for name in stranded_from(table))
        raise BadCompany(f"That leaves {listed(list(everyone))} with no table, bye or leave", "TN-25", place)
