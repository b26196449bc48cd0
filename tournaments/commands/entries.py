"""Entering, withdrawing and renaming (TN-1 to TN-3, TN-26 to TN-32)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...domain.errors import BadInput, Refused, listed, quote
from ...domain.names import find_named, same_key, tidy, with_id
from ...domain.tournament.entrants import BUILT_IN_BOTS, Entrant
from ...domain.tournament.events import (
    BotUnconfined,
    Entered,
    Numbered,
    Person,
    Renamed,
    ReserveFielded,
    Returned,
    SatOut,
    TableFixed,
    Withdrew,
)
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ..formats import format_of
from ..ranking.ratings import START
from ..rules.prizes import in_a_bracket, never_seated
from ..rules.progress import stage_is_seated
from ..section import Section
from . import seeds
from .dependent_matches import refit_bracket
from .desk import Desk
from .forfeits import forfeit
from .reseating import seat_afresh

MOST_MEMBERS = 12
LAST_TABLE = 99_999


class Newcomer(NamedTuple):
    name: str
    members: tuple[Person, ...]
    bot: str | None = None
    stand_in: bool = False
    rating: int | None = None
    table: int | None = None
    line: int | None = None
    """Where it stands in a roster."""


def enter(
    desk: Desk, newcomers: Sequence[Newcomer], excuse: bool = False, unconfined: bool = False
) -> list[Entrant]:
    """All of them or none. Someone who withdrew comes back."""
    desk.require_unfinished()
    tournament = desk.tournament
    if seeds.is_unsafe_for_people(tournament.settings) and not all(newcomer.bot for newcomer in newcomers):
        raise seeds.refusal()
    by_name = {same_key(entrant.name): entrant for entrant in tournament.entrants.values()}
    of_person = {person: entrant for entrant in tournament.entrants.values() for person in entrant.members}
    entered, faults = [], []
    for newcomer in newcomers:
        try:
            entrant = _enter_one(desk, newcomer, by_name, of_person)
        except Refused as refusal:
            if newcomer.line is None:
                raise
            faults.append(f"  line {newcomer.line}: {refusal}")
            continue
        by_name[same_key(entrant.name)] = entrant
        of_person |= dict.fromkeys(entrant.members, entrant)
        entered.append(entrant)
        if unconfined and not entrant.unconfined:
            desk.record(BotUnconfined(entrant.id))
        if tournament.stages and not entrant.stand_in:
            _catch_up(desk, entrant, excuse)
    if faults:
        raise Refused("\n".join(("Nobody was entered, because of these lines:", *faults)))
    return entered


def _enter_one(
    desk: Desk, newcomer: Newcomer, by_name: dict[str, Entrant], of_person: dict[str, Entrant]
) -> Entrant:
    tournament, name = desk.tournament, newcomer.name
    if newcomer.bot and tournament.settings.real_cards:
        raise Refused("A bot cannot play with real cards", "TN-25")
    tag = newcomer.members[0].tag if tournament.settings.entrants != "team" else None
    known = by_name.get(same_key(name))
    if tag and (known is None or newcomer.members[0].id not in known.members):
        name = with_id(name, tag) if known else name
        known = by_name.get(same_key(name))
    if known and known.active and newcomer.bot == known.bot and known.bot not in (None, *BUILT_IN_BOTS):
        desk.notes.append(f"{known.name} was already entered, and can now be run from here.")
        return known
    if known:
        if known.status != "withdrawn":
            state = "already entered" if known.active else "disqualified"
            raise Refused(f"{quote(known.name)} is {state}; a namesake needs an id of their own", "TN-3")
        with refit_bracket(desk):
            desk.record(Returned(known.id))
        return known
    _check_members(tournament, newcomer, of_person)
    if not 1 <= (newcomer.table or 1) <= LAST_TABLE or abs(newcomer.rating or 0) > 100_000:
        raise Refused(f"A table's number is from 1 to {LAST_TABLE:,}, and a rating is near {START}", "TN-6")
    number = len(tournament.entrants) + 1
    facts = newcomer.bot, newcomer.stand_in, newcomer.rating, newcomer.table
    desk.record(Entered(number, name, newcomer.members, *facts))
    return tournament.entrants[number]


def _check_members(tournament: Tournament, newcomer: Newcomer, of_person: dict[str, Entrant]) -> None:
    settings, members = tournament.settings, newcomer.members
    if settings.entrants != "team" and len(members) != 1:
        raise Refused(f"{tournament.name} takes {settings.entrants} entrants, not teams", "TN-1")
    if settings.entrants == "team" and not settings.team_size <= len(members) <= MOST_MEMBERS:
        raise Refused(f"{quote(newcomer.name)} needs {settings.team_size} members, and any reserves", "TN-1")
    for person, times in Counter(members).items():
        if times > 1 or person.id in of_person:
            other = of_person[person.id].name if times == 1 else newcomer.name
            raise Refused(f"{quote(person.name)} is already entered, in {quote(other)}", "TN-2")


def _catch_up(desk: Desk, entrant: Entrant, excuse: bool) -> None:
    """Give a late entrant its start number, and its leave for the rounds it missed."""
    tournament = desk.tournament
    stage = tournament.stages[-1]
    if entrant.id not in stage.groups:
        if stage.number > 1:
            raise Refused(
                f"Stage {stage.number} has begun, and {quote(entrant.name)} did not qualify", "TN-23"
            )
        sizes = Counter(stage.groups.values())
        group = min(sizes, key=lambda group: (sizes[group], group))
        with refit_bracket(desk):
            desk.record(Numbered((entrant.id,), (group,)))
            format_of(Section(tournament, stage, group)).check_late_entry()
        _require_a_seat_to_come(tournament, entrant)
    missed = [round_ for round_ in stage.rounds.values() if entrant.id not in round_.placed()]
    if excuse and not tournament.rules_of(stage.number).eliminates:
        desk.record(*(SatOut(stage.number, round_.number, "excused", (entrant.id,)) for round_ in missed))
    if missed and not missed[-1].complete:
        where = f"{tournament.name}/r{missed[-1].number}"
        desk.notes.append(f"{where} is already seated. {entrant.name} can still join it by reseat (TN-26).")


def _require_a_seat_to_come(tournament: Tournament, entrant: Entrant) -> None:
    """Take no fee from a newcomer whom neither `pair` nor `reseat` could ever seat."""
    stage = tournament.stages[-1]
    heats = tournament.rules_of(1).eliminates and tournament.rules_of(1).max_table > 2
    if not stage.rounds or not (heats or stage_is_seated(tournament)):
        return
    last = stage.rounds[max(stage.rounds)]
    if last.complete and not tournament.open and not last.sit_outs:
        more = "" if tournament.rules_of(1).eliminates else ", or add a round first"
        raise Refused(
            f"Round {last.number} is over, and no later one could seat {quote(entrant.name)}; "
            f"enter them in the next tournament{more}",
            "TN-26",
        )


def withdraw(desk: Desk, name: str, disqualify: bool = False) -> None:
    tournament = desk.tournament
    (desk.require_alive if disqualify else desk.require_unfinished)()
    entrant = tournament.entrant_named(name)
    if entrant.status == "disqualified" or not (entrant.active or disqualify):
        raise Refused(f"{entrant.name} is already {entrant.status}")
    desk.record(Withdrew(entrant.id, disqualify, refund_due(tournament, entrant, disqualify)))
    if entrant.refunded and tournament.settings.fee and not entrant.stand_in:
        desk.notes.append(f"{entrant.name} gets the fee of {tournament.settings.fee} back (TN-43).")
    for fixture in [fixture for fixture in tournament.open.values() if entrant.id in fixture.entrants]:
        forfeit(desk, fixture, [entrant.id])
        if tournament.settings.real_cards and fixture.reported and not fixture.playing_sides:
            desk.notes.append("If that match was played after all, type its result with --correct.")


def refund_due(tournament: Tournament, entrant: Entrant, disqualified: bool) -> bool:
    """TN-43: on withdrawal before the entrant's first round is seated."""
    if entrant.refunded or disqualified:
        return entrant.refunded
    return never_seated(tournament, entrant.id) and not in_a_bracket(tournament, entrant.id)


def rename(desk: Desk, old: str, new: str) -> str | None:
    """Gives the person whose name it was, unless it was a team's."""
    tournament, new = desk.tournament, tidy(new)
    teams = tournament.settings.entrants == "team"
    known: list[tuple[str, tuple[int, str | None]]] = [
        (e.name, (e.id, None if teams else e.members[0])) for e in tournament.entrants.values()
    ]
    if teams:
        known += [
            (tournament.people[p].name, (e.id, p)) for e in tournament.entrants.values() for p in e.members
        ]
    namesakes = [(name, (e, p)) for _, (e, p) in known if p for name in tournament.spellings(p)]
    entrant, person = found = find_named(old, known, f"in {tournament.name}", aliases=namesakes)
    if any(same_key(name) == same_key(new) and other != found for name, other in known):
        raise Refused(f"Somebody else in {tournament.name} is named {quote(new)}", "TN-3")
    desk.record(Renamed(entrant, new, person))
    return person


def fix_table(desk: Desk, name: str, table: int | None) -> None:
    desk.require_unfinished()
    if table is not None and not 1 <= table <= LAST_TABLE:
        raise BadInput(f"A table's number is from 1 to {LAST_TABLE:,}.")
    desk.record(TableFixed(desk.tournament.entrant_named(name).id, table))


def field_reserve(desk: Desk, reserve: str, replaces: str, mid_match: bool = False) -> None:
    desk.require_unfinished()
    tournament = desk.tournament
    leaving = tournament.person_named(replaces)
    team = next(entrant for entrant in tournament.entrants.values() if leaving in entrant.members)
    bench = [(tournament.people[p].name, p) for p in team.members if p not in team.playing]
    if leaving not in team.playing or not bench:
        playing = listed(tournament.people[person].name for person in team.playing)
        raise Refused(f"{team.name} plays {playing}, and has {len(bench)} in reserve", "TN-31")
    coming = find_named(reserve, bench, f"in reserve for {team.name}")
    tables = [fixture for fixture in tournament.open.values() if team.id in fixture.entrants]
    if mid_match and not (tables and tournament.settings.real_cards):
        raise Refused(f"{team.name} is not in a match with real cards", "TN-31")
    desk.record(ReserveFielded(team.id, coming, leaving, mid_match))
    for fixture in tables[mid_match:]:
        _with_new_lineup(desk, fixture)


def _with_new_lineup(desk: Desk, fixture: Fixture) -> None:
    if desk.table(fixture).has_play:
        desk.notes.append(f"{desk.address(fixture)} has begun, so the change starts with the next table.")
    else:
        seat_afresh(desk, fixture, fixture.seating, "a reserve came in")
