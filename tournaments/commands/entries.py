"""Entering, on time or late (TN-1 to TN-3, TN-26)."""

from collections.abc import Sequence
from typing import NamedTuple

from ...domain.errors import Refused, quote
from ...domain.names import same_key, with_id
from ...domain.tournament.entrants import BUILT_IN_BOTS, Entrant
from ...domain.tournament.events import (
    BotUnconfined,
    Entered,
    KeptApart,
    Payment,
    Person,
    Returned,
)
from ...domain.tournament.tournament import Tournament
from ..rules.checks.command import require_no_duel
from . import seeds
from .arrivals import catch_up
from .dependent_matches import refit_bracket
from .desk import Desk


class Newcomer(NamedTuple):
    name: str
    members: tuple[Person, ...]
    bot: str | None = None
    stand_in: bool = False
    rating: int | None = None
    table: int | None = None
    payment: Payment | None = None
    categories: tuple[str, ...] = ()
    line: int | None = None
    """The newcomer's line number in a roster file, if there is one."""
    part_paid: int = 0


def enter(
    desk: Desk, newcomers: Sequence[Newcomer], excuse: bool = False, unconfined: str | None = None
) -> list[Entrant]:
    """Enter all the newcomers or none, and return their entrants. Someone who withdrew comes back.

    `unconfined` is the command of any bot that is to run with no confinement.
    """
    tournament = desk.tournament
    if tournament.stages:
        require_no_duel(tournament)
    if seeds.is_unsafe_for_people(tournament.settings) and not all(newcomer.bot for newcomer in newcomers):
        raise seeds.refusal()
    entered, refused = [], []
    for newcomer in newcomers:
        try:
            entrant = _enter_one(desk, newcomer)
        except Refused as refusal:
            if newcomer.line is None or tournament.is_over:
                raise
            refused.append(f"  line {newcomer.line}: {refusal}")
            continue
        entered.append(entrant)
        if unconfined and entrant.bot == unconfined and not entrant.unconfined:
            desk.record(BotUnconfined(entrant.id))
        if tournament.stages and not entrant.stand_in and desk.changed:
            catch_up(desk, entrant, excuse)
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
    if known and newcomer.line and tournament.settings.entrants == "team":
        raise Refused(
            f"A team of other people is already named {quote(known.name)}; rename one of the two", "TN-3"
        )
    if known and known.status == "withdrawn" and not newcomer.line:
        with refit_bracket(desk):
            desk.record(Returned(known.id))
        if newcomer.payment or newcomer.categories:
            desk.notes.append(f"{known.name} comes back with the payment and the categories that they had.")
        return known
    if known and known.absent and known.status == "active":
        raise Refused(f"{quote(known.name)} is already entered; if they have come, check them in", "TN-58")
    entered = Entered(
        entrant=tournament.next_entrant,
        name=name,
        members=newcomer.members,
        bot=newcomer.bot,
        stand_in=newcomer.stand_in,
        rating=newcomer.rating,
        table=newcomer.table,
        payment=None if newcomer.stand_in else newcomer.payment,
        categories=newcomer.categories,
        part_paid=0 if newcomer.stand_in else newcomer.part_paid,
    )
    desk.record(entered)
    return tournament.entrants[entered.entrant]


def bring_back(desk: Desk, entrant: Entrant) -> None:
    with refit_bracket(desk):
        desk.record(Returned(entrant.id))
    if desk.tournament.stages and not entrant.stand_in:
        catch_up(desk, entrant, excuse=False)


def keep_apart_as_in(desk: Desk, earlier: Tournament, entered: Sequence[Entrant]) -> None:
    """Keep apart the families of an `earlier` tournament, where one of them has just been entered."""
    tournament, new = desk.tournament, {entrant.id for entrant in entered}
    by_person = {
        tournament.identity(person): entrant
        for entrant in tournament.entrants.values()
        for person in entrant.members
    }
    for family in earlier.apart:
        found = (
            by_person.get(earlier.identity(was.members[0])) or tournament.by_name.get(same_key(was.name))
            for was in map(earlier.entrants.__getitem__, family)
        )
        here = {entrant.id for entrant in found if entrant}
        if len(here) > 1 and here & new and not any(here <= kept for kept in tournament.apart):
            desk.record(KeptApart(tuple(sorted(here)), apart=True))
