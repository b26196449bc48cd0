"""What the director should type next, and what else is open to them now."""

import datetime
from collections.abc import Iterator

from ...domain.address import stream_id
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...tournaments.commands.late_to_heats import command_for_latecomers
from ...tournaments.commands.typed_scores import result_to_type
from ...tournaments.rules.due import next_step
from ...tournaments.rules.fees import debtors, purse
from ...tournaments.rules.field import too_few_to_begin
from ...tournaments.rules.progress import all_played, open_ties
from ...tournaments.rules.rebuys import may_rebuy, with_a_heat_to_come
from ...tournaments.rules.wild_cards import wild_cards_due
from ..shapes import moment


def next_command(tournament: Tournament) -> tuple[str, ...]:
    cup = tournament.name
    if tournament.abandoned:
        return "audit", cup
    if tournament.paused:
        return "resume", cup
    if tournament.settings.duel and not tournament.open_disputes:
        return "standings", cup
    if not tournament.stages and too_few_to_begin(tournament):
        return _to_fill_the_field(tournament)
    if tournament.settings.starts and (tournament.open or next_step(tournament)):
        return ("serve",)
    if fixture := next(iter(tournament.open.values()), None):
        return _to_finish_table(tournament, fixture)
    if tournament.open_disputes:
        return _first_ruling(tournament)
    if tournament.finished and (tournament.finished.early or all_played(tournament)):
        owing = debtors(tournament)
        return ("pay", cup, owing[0].name) if owing else ("standings", cup)
    return _between_rounds(tournament)


def _to_fill_the_field(tournament: Tournament) -> tuple[str, ...]:
    cup = tournament.name
    if tournament.uses_check_in and tournament.still_to_come():
        return "check-in", cup, "NAME", "NAME"
    if tournament.settings.starts:
        return "sign-up", cup
    return ("enter", cup, "NAME", "NAME") if tournament.settings.real_cards else ("enter", cup, "--bots", "6")


def _to_finish_table(tournament: Tournament, fixture: Fixture) -> tuple[str, ...]:
    cup = tournament.name
    if tournament.settings.real_cards:
        return "result", stream_id(cup, fixture.address), *result_to_type(tournament, fixture)
    person = next((who for entrant, who in fixture.by_seat if not tournament.entrants[entrant].bot), None)
    return ("play", cup, "--as", tournament.labels()[person]) if person else ("run", cup)


def _first_ruling(tournament: Tournament) -> tuple[str, ...]:
    return "ruling", tournament.name, str(tournament.open_disputes[0]), "--dismiss", "--reason", "TEXT"


def _between_rounds(tournament: Tournament) -> tuple[str, ...]:
    cup, real_cards = tournament.name, tournament.settings.real_cards
    ties = open_ties(tournament) if real_cards else []
    if ties and tournament.rules_of(len(tournament.stages)).ties == "playoff":
        return "playoff", cup, *tournament.names(ties[0].entrants)
    if tournament.stages and all_played(tournament):
        return "finish", cup
    if real_cards and wild_cards_due(tournament):
        return "wild-card", cup
    return "pair" if real_cards else "run", cup


def next_round_at(tournament: Tournament) -> datetime.datetime | None:
    """Return when the schedule seats a round, if that waits for nothing but the time."""
    due = next_step(tournament)
    return moment(due.at) if due and due.step == "pair" else None


def other_commands(tournament: Tournament) -> Iterator[tuple[str, ...]]:
    """Yield the commands that the next one would shut out or that it leaves undone."""
    cup = tournament.name
    if tournament.is_over:
        if purse(tournament).fees or purse(tournament).pool:
            yield "cash", cup
        return
    at_the_door = not tournament.stages and tournament.uses_check_in and tournament.still_to_come()
    if at_the_door and not too_few_to_begin(tournament):
        yield "check-in", cup, "NAME"
    if tournament.settings.starts and not (
        tournament.stages or too_few_to_begin(tournament) or tournament.is_full
    ):
        yield "sign-up", cup
    if tournament.settings.starts and tournament.open and tournament.open_disputes:
        yield _first_ruling(tournament)
    if for_latecomers := command_for_latecomers(tournament):
        yield for_latecomers
    if may_rebuy(tournament):
        yield "rebuy", cup, "NAME"
    if tournament.open and with_a_heat_to_come(tournament):
        yield "pair", cup
