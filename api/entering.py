"""Who is in a tournament: entries, withdrawals and names."""

from functools import partial
from pathlib import Path

from ..domain.errors import BadInput
from ..domain.names import tidy
from ..domain.tournament.entrants import COMMAND, FUNCTION
from ..domain.tournament.events import PeopleMerged
from ..infra.store import access
from ..projections import shapes
from ..tournaments.commands import entries
from ..tournaments.commands.desk import Desk
from ..tournaments.commands.manual_seating import Names
from ..tournaments.imports.applicants import read_applicants
from ..tournaments.imports.roster import Applicant
from ..tournaments.play.bots import BotFunction, read_kind
from ..tournaments.play.programs import check_program
from .flags import command
from .opened import Cups, File, Opened, cup_alone


class Entering(Opened):
    @command()
    def enter(
        self,
        cup: str,
        *names: str,
        bot: str | BotFunction | None = None,
        bots: int = 0,
        file: File | None = None,
        members: Names | None = None,
        stand_in: bool = False,
        excuse: bool = False,
        id: str | None = None,
        table: int | None = None,
        rating: int | None = None,
        known: bool = False,
        unconfined: bool = False,
        leave_out: Cups = (),
    ) -> shapes.Entries:
        """Enter people, teams or bots, all or none.

        `bot` is a kind, or a callable that is given each `Turn`. With `known`, names that come with new ids
        are the people whom the store knows without one. An `unconfined` bot can read the store.
        """
        from ..projections.reports.newcomers import newcomers

        tournament, notes = self._at(cup_alone(cup))[0], list[str]()
        kind = FUNCTION if callable(bot) else read_kind(bot) if bot else "basic" if bots else None
        program = kind if kind and kind.startswith(COMMAND) else None
        if unconfined and not program:
            raise BadInput("Only a cmd: bot is confined, so --unconfined goes with --bot cmd:COMMAND.")
        if program:
            check_program(self._log, program, unconfined)
        like = Applicant("", (), id and tidy(id, "id"), kind, stand_in, rating, table)
        applicants = read_applicants(
            tournament, names, bots, Path(file) if file else None, members, like, notes
        )
        settings = tournament.settings
        rated = settings.order == "rating" and any(applicant.rating is None for applicant in applicants)
        with self._across(leave_out, game=settings.game) if rated else self._models.reading() as db:
            people, said = newcomers(db, tournament, applicants, known)
        notes += said
        desk, receipt, entered = self._do(
            cup, partial(entries.enter, newcomers=people, excuse=excuse, unconfined=unconfined)
        )
        if callable(bot):
            self._functions.setdefault(tournament.name, {}).update({entrant.id: bot for entrant in entered})
        elif program:
            access.trust_command(self._log, desk.tournament.name, program, unconfined)
        return shapes.Entries(
            receipt.address, receipt.head, (*notes, *receipt.notes), tuple(e.name for e in entered)
        )

    @command()
    def withdraw(self, cup: str, name: str, *, disqualify: bool = False) -> shapes.Seated:
        """Withdraw an entrant, who forfeits any match that is seated. `disqualify` unranks them too."""
        return self._seating(cup_alone(cup), lambda desk: entries.withdraw(desk, name, disqualify))

    @command()
    def rename(self, cup: str, name: str, new_name: str) -> shapes.Receipt:
        """Mend a name. A newcomer who is given the name of somebody known becomes that person."""
        people = self._people()

        def work(desk: Desk) -> None:
            person = entries.rename(desk, name, new_name)
            person = person and desk.tournament.identity(person)
            if person and (known := people.mended_to(person, new_name, desk.tournament.name)):
                desk.record(PeopleMerged(person, known))
                desk.notes.append(f"This is the {people.label(known)} of earlier tournaments (TN-54).")

        return self._do(cup_alone(cup), work)[1]

    @command()
    def fix_table(self, cup: str, name: str, table: int | None) -> shapes.Receipt:
        """Have an entrant's matches played at one table from the next round on (TN-6)."""
        return self._do(cup_alone(cup), lambda desk: entries.fix_table(desk, name, table))[1]

    @command(for_="replaces")
    def reserve(self, cup: str, name: str, replaces: str, *, mid_match: bool = False) -> shapes.Seated:
        """Field a team's reserve (TN-31)."""
        return self._seating(
            cup_alone(cup), lambda desk: entries.field_reserve(desk, name, replaces, mid_match)
        )
