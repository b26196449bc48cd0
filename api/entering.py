"""Who is in a tournament: entries, withdrawals and names."""

from functools import partial
from pathlib import Path

from ..domain.errors import BadInput
from ..domain.names import tidy, with_id
from ..domain.tournament.events import PeopleMerged
from ..infra.store import access
from ..projections import shapes
from ..tournaments.commands import entries
from ..tournaments.commands.desk import Desk
from ..tournaments.commands.manual_seating import Names
from ..tournaments.imports.applicants import read_applicants
from ..tournaments.imports.roster import Applicant
from ..tournaments.play.bots import COMMAND, FUNCTION, BotFunction, read_kind
from ..tournaments.play.programs import check_program
from .opened import Cups, File, Opened, cup_alone


class Entering(Opened):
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
        command = kind if kind and kind.startswith(COMMAND) else None
        if unconfined and not command:
            raise BadInput("Only a cmd: bot is confined, so --unconfined goes with --bot cmd:COMMAND.")
        if command:
            check_program(self._log, command, unconfined)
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
        elif command:
            access.trust_command(self._log, desk.tournament.name, command, unconfined)
        return shapes.Entries(
            receipt.address, receipt.head, (*notes, *receipt.notes), tuple(e.name for e in entered)
        )

    def withdraw(self, cup: str, name: str, *, disqualify: bool = False) -> shapes.Seated:
        return self._seating(cup_alone(cup), lambda desk: entries.withdraw(desk, name, disqualify))

    def rename(self, cup: str, name: str, new_name: str) -> shapes.Receipt:
        """Mend a name. A newcomer who is given the name of somebody known becomes that person."""
        people = self._people()

        def command(desk: Desk) -> None:
            person = entries.rename(desk, name, new_name)
            person = person and desk.tournament.identity(person)
            if person and (known := people.mended_to(person, new_name, desk.tournament.name)):
                desk.record(PeopleMerged(person, known))
                desk.notes.append(f"This is the {people.label(known)} of earlier tournaments (TN-54).")

        return self._do(cup_alone(cup), command)[1]

    def merge(self, name: str, into: str) -> shapes.Receipt:
        """Make two people one. Ratings and seasons follow (TN-54)."""
        cup, merged = self._people().merging(name, into)
        return self._do(cup, lambda desk: desk.record(merged))[1]

    def split(self, name: str, cup: str, id: str | None = None) -> shapes.Receipt:
        """Make a tournament's person somebody other than their namesake elsewhere (TN-54)."""
        people, tag = self._people(), id and tidy(id, "id")

        def command(desk: Desk) -> None:
            desk.record(split := people.splitting(name, desk.tournament, tag))
            label = with_id(desk.tournament.people[split.person].name, split.tag)
            how = f" Enter them with --id {split.tag} from now on." if split.tag else ""
            desk.notes.append(
                f"{label} of {desk.tournament.name} has a rating and a season of their own.{how}"
            )

        return self._do(cup_alone(cup), command)[1]

    def fix_table(self, cup: str, name: str, table: int | None) -> shapes.Receipt:
        """Have an entrant's matches played at one table from the next round on (TN-6)."""
        return self._do(cup_alone(cup), lambda desk: entries.fix_table(desk, name, table))[1]

    def reserve(self, cup: str, name: str, replaces: str, *, mid_match: bool = False) -> shapes.Seated:
        """Field a team's reserve (TN-31)."""
        return self._seating(
            cup_alone(cup), lambda desk: entries.field_reserve(desk, name, replaces, mid_match)
        )
