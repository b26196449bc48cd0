"""Entering, withdrawing and renaming (TN-1 to TN-3, TN-26 to TN-32)."""

from collections.abc import Sequence
from typing import NamedTuple

from ...domain.errors import Refused, listed, quote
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
from ..rules.prizes import in_a_bracket, never_seated
from ..rules.progress import smallest_group, stage_is_seated
from . import seeds
from .dependent_matches import refit_bracket
from .desk import Desk
from .forfeits import forfeit
from .reseating import seat_afresh


class Newcomer(NamedTuple):
    name: str
    members: tuple[Person, ...]
    bot: str | None = None
    stand_in: bool = False
    rating: int | None = None
    table: int | None = None
    line: int | None = None
    """The newcomer's line number in a roster file, if there is one."""


def enter(
    desk: Desk, newcomers: Sequence[Newcomer], excuse: bool = False, unconfined: bool = False
) -> list[Entrant]:
    """Enter all the newcomers or none, and return their entrants. Someone who withdrew comes back."""
    tournament = desk.tournament
    if seeds.is_unsafe_for_people(tournament.settings) and not all(newcomer.bot for newcomer in newcomers):
        raise seeds.refusal()
    entered, refused = [], []
    for newcomer in newcomers:
        try:
            entrant = _enter_one(desk, newcomer)
        except Refused as refusal:
            if newcomer.line is None or tournament.finished or tournament.abandoned:
                raise
            refused.append(f"  line {newcomer.line}: {refusal}")
            continue
        entered.append(entrant)
        if unconfined and not entrant.unconfined:
            desk.record(BotUnconfined(entrant.id))
        if tournament.stages and not entrant.stand_in and desk.changed:
            _catch_up(desk, entrant, excuse)
    if refused:
        raise Refused("\n".join(("Nobody was entered, because of these lines:", *refused)))
    return entered


def _enter_one(desk: Desk, newcomer: Newcomer) -> Entrant:
    tournament, name, first = desk.tournament, newcomer.name, newcomer.members[0]
    known = tournament.by_name.get(same_key(name))
    if known and first.tag and tournament.settings.entrants != "team" and first.id not in known.members:
        name = with_id(name, first.tag)
        known = tournament.by_name.get(same_key(name))
    if known and known.active and newcomer.bot == known.bot and known.bot not in (None, *BUILT_IN_BOTS):
        desk.notes.append(f"{known.name} was already entered, and can now be run from here.")
        return known
    if known and known.status == "withdrawn":
        with refit_bracket(desk):
            desk.record(Returned(known.id))
        return known
    entered = Entered(
        entrant=len(tournament.entrants) + 1,
        name=name,
        members=newcomer.members,
        bot=newcomer.bot,
        stand_in=newcomer.stand_in,
        rating=newcomer.rating,
        table=newcomer.table,
    )
    desk.record(entered)
    return tournament.entrants[entered.entrant]


def _catch_up(desk: Desk, entrant: Entrant, excuse: bool) -> None:
    """Give a late entrant a start number, and with `excuse` leave for the rounds already seated."""
    tournament = desk.tournament
    stage = tournament.stages[-1]
    if entrant.id not in stage.groups:
        with refit_bracket(desk):
            desk.record(Numbered((entrant.id,), (smallest_group(stage),)))
        _require_a_seat_to_come(tournament, entrant)
    missed = [round_ for round_ in stage.rounds.values() if entrant.id not in round_.placed()]
    if excuse and not tournament.rules_of(stage.number).eliminates:
        desk.record(*(SatOut(stage.number, round_.number, "excused", (entrant.id,)) for round_ in missed))
    if missed and not missed[-1].complete:
        where = f"{tournament.name}/r{missed[-1].number}"
        desk.notes.append(f"{where} is already seated. {entrant.name} can still join it by reseat (TN-26).")


def _require_a_seat_to_come(tournament: Tournament, entrant: Entrant) -> None:
    """Refuse a newcomer whom neither `pair` nor `reseat` could ever seat, so that no fee is taken."""
    stage = tournament.stages[-1]
    heats = tournament.rules_of(1).is_heats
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
    entrant = tournament.entrant_named(name)
    desk.record(Withdrew(entrant.id, disqualify, _refund_due(tournament, entrant, disqualify)))
    if entrant.refunded and tournament.settings.fee and not entrant.stand_in:
        desk.notes.append(f"{entrant.name} gets the fee of {tournament.settings.fee} back (TN-43).")
    for fixture in [fixture for fixture in tournament.open.values() if entrant.id in fixture.entrants]:
        forfeit(desk, fixture, [entrant.id])
        if tournament.settings.real_cards and fixture.reported and not fixture.playing_sides:
            desk.notes.append("If that match was played after all, type its result with --correct.")


def _refund_due(tournament: Tournament, entrant: Entrant, disqualified: bool) -> bool:
    """Whether an entrant's fee is refunded: only on withdrawal before their first round is seated (TN-43)."""
    if entrant.refunded or disqualified:
        return entrant.refunded
    return never_seated(tournament, entrant.id) and not in_a_bracket(tournament, entrant.id)


def rename(desk: Desk, old: str, new: str) -> str | None:
    """Rename a person or a team. Return the person's id, or None for a team."""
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
    entrant, person = find_named(old, known, f"in {tournament.name}", aliases=namesakes)
    desk.record(Renamed(entrant, new, person))
    return person


def fix_table(desk: Desk, name: str, table: int | None) -> None:
    desk.record(TableFixed(desk.tournament.entrant_named(name).id, table))


def field_reserve(desk: Desk, reserve: str, replaces: str, mid_match: bool = False) -> None:
    tournament = desk.tournament
    leaving = tournament.person_named(replaces)
    team = next(entrant for entrant in tournament.entrants.values() if leaving in entrant.members)
    bench = [(tournament.people[p].name, p) for p in team.members if p not in team.playing]
    if leaving not in team.playing or not bench:
        playing = listed(tournament.people[person].name for person in team.playing)
        raise Refused(f"{team.name} plays {playing}, and has {len(bench)} in reserve", "TN-31")
    coming = find_named(reserve, bench, f"in reserve for {team.name}")
    tables = [fixture for fixture in tournament.open.values() if team.id in fixture.entrants]
    desk.record(ReserveFielded(team.id, coming, leaving, mid_match))
    for fixture in tables[1:] if mid_match else tables:
        _with_new_lineup(desk, fixture)


def _with_new_lineup(desk: Desk, fixture: Fixture) -> None:
    if desk.table(fixture).has_play:
        desk.notes.append(f"{desk.address(fixture)} has begun, so the change starts with the next table.")
    else:
        seat_afresh(desk, fixture, fixture.seating, "a reserve came in")
