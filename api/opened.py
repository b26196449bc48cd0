"""An open store: what every kind of work on it shares."""

import getpass
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from ..domain.address import Address, read_address
from ..domain.errors import BadInput, Overtaken, Refused, StoreError
from ..domain.language import speaking
from ..domain.names import tidy
from ..domain.table.results import EntrantId
from ..domain.tournament.entrants import Entrant
from ..domain.tournament.tournament import Tournament
from ..infra import diagnostics
from ..infra.store.log import Log
from ..projections import rows, shapes
from ..projections.sql import soundness
from ..projections.sql.keeping_up import When, when_to_catch_up
from ..tournaments.commands.dependent_matches import Choice
from ..tournaments.commands.desk import Desk, rehearse, transact
from ..tournaments.proof.damage import reporting_damage
from ..tournaments.streams import TournamentStream, open_tournament

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from ..projections.history.meanwhile import Seen
    from ..projections.sql.identities import People
    from ..projections.sql.read_models import ReadModels
    from ..tournaments.play.bots import BotFunction
    from ..tournaments.proof.verdict import Signed

T = TypeVar("T")
File = str | Path
Cups = str | Iterable[str]
"""The name of one tournament, or of several."""
NOTHING_STORED = "This was a dry run, and nothing was stored."
Report = Callable[[int], None]
"""A callback that is told now and then how much of a long job is done."""


def silent(done: int) -> None:
    return


class Opened:
    def __init__(self, db: File, *, create: bool = True, by: str | None = None) -> None:
        self._db, self._create = db, create
        self.by = tidy(by or _login_name(), "name of the author")
        self._runs_outside_bots = True
        self._solves = True
        self._at_a_terminal = False
        self._signed: Signed | None = None
        self._as_of: int | None = None
        self._seen: Seen | None = None
        self._abridged: tuple[object, Tournament | None] = None, None
        self._functions: dict[str, dict[EntrantId, BotFunction]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Bring the read models up to date, move a SQLite store's pending writes into its file, and close."""
        with ExitStack() as closing_parts:
            for part in ("_log", "_models"):
                if part in vars(self):
                    closing_parts.callback(vars(self).pop, part)
                    closing_parts.callback(vars(self)[part].close)
            if "_log" in vars(self) and self._log.appended:
                # Catching up with a long run takes time, which a process that was told to stop may not get.
                with suppress(StoreError), self._log.guarded():
                    self._log.database.checkpoint()
                self._keep_up()

    def _keep_up(self) -> list[str]:
        """Bring the read models up to date after a commit, and return a note if they could not be.

        The commit stands either way.
        """
        from ..projections.sql.projector import Projector

        self._log.appended = False
        try:
            Projector(self._log).catch_up()
        except StoreError as error:
            diagnostics.info("read-models-behind", cause=str(error))
            return [f"This is recorded, but the read models are behind. {error}"]
        return []

    @cached_property
    def _log(self) -> Log:
        return Log(self._db, self._create)

    @cached_property
    def _models(self) -> "ReadModels":
        from ..projections.sql.read_models import ReadModels

        return ReadModels(self._log)

    def _across(
        self, leave_out: Cups, game: str | None = None, season: str | None = None
    ) -> AbstractContextManager["Connection"]:
        """Open the read models for a query across tournaments, without those in `leave_out`.

        The query is refused if a damaged tournament that might count is left in.
        """
        return self._models.across(cups_alone(leave_out), game, season)

    def _people(self) -> "People":
        from ..projections.sql.identities import People

        with self._models.reading() as db:
            return People(db)

    def _stream(self, address: str) -> TournamentStream:
        cup = read_address(address).cup
        with reporting_damage(self._log, cup):
            return open_tournament(self._log, cup)

    def _at(self, address: str) -> tuple[Tournament, Address]:
        return self._stream(address).tournament, read_address(address)

    def _around(self, address: str) -> tuple[Tournament, Address]:
        """As `_at`, but for a table of a long league the tournament may lack the other rounds."""
        where = read_address(address)
        if where.table is None or self._log.remembers(where.cup):
            return self._at(address)
        from ..tournaments.proof.abridgement import read_abridged

        # One replay asks several times: for its language, and then for its steps.
        asked, (answered, tournament) = (where.round, self._log.last(where.cup)), self._abridged
        if asked != answered:
            with reporting_damage(self._log, where.cup):
                tournament = read_abridged(self._log, where)
            self._abridged = asked, tournament
        return (tournament, where) if tournament else self._at(address)

    def _speaking(self, tournament: Tournament) -> AbstractContextManager[None]:
        from ..infra import catalogues

        return speaking(catalogues.language(tournament.settings.language))

    def _intact(self, cup: str) -> Tournament:
        """Return a tournament straight from the log, after checking the hashes of its own stream.

        Loading alone would accept an altered event.
        """
        tournament, _ = self._at(cup)
        soundness.check_stream(self._log, soundness.Seen(tournament.name))
        return tournament

    def _head(self, cup: str) -> str:
        return self._stream(cup).chain.hash

    def _do(
        self, address: str, command: Callable[[Desk], T], dry_run: bool = False
    ) -> tuple[Desk, shapes.Receipt, T]:
        where = read_address(address)
        if self._seen and self._seen.head:
            command = partial(_unless_overtaken, command, where, self._seen)
        if dry_run:
            with reporting_damage(self._log, where):
                desk, value = rehearse(self._log, where.cup, self.by, command)
            return desk, shapes.Receipt(str(where), self._head(where.cup), tuple(desk.notes)), value
        owed = self._log.appended
        with reporting_damage(self._log, where):
            desk, value = transact(self._log, where.cup, self.by, command)
        self._follow_commit(where, desk, owed)
        return desk, shapes.Receipt(str(where), desk.stream.chain.hash, tuple(desk.notes)), value

    def _follow_commit(self, where: Address, desk: Desk, owed: bool) -> None:
        """`owed` is whether the read models were behind before this command."""
        if (when := when_to_catch_up(desk)) is When.AT_ONCE:
            desk.notes += self._keep_up()
        elif when is When.LATER:
            self._log.appended = owed
        log_recorded(where, desk)

    def _about(self, cup: str, command: Callable[[Desk], list[Entrant]]) -> shapes.Named:
        _, receipt, entrants = self._do(cup, command)
        return shapes.Named(cup, receipt.head, receipt.notes, tuple(entrant.name for entrant in entrants))

    def _seating(
        self, address: str, command: Callable[[Desk], object], dry_run: bool = False
    ) -> shapes.Seated:
        desk, receipt, _ = self._do(address, command, dry_run)
        tables = tuple(rows.newly_seated(desk.tournament, desk.seated))
        where = (
            f"{desk.tournament.name}/r{tables[0].round}"
            if tables and "/" not in receipt.address
            else receipt.address
        )
        return shapes.Seated(where, receipt.head, receipt.notes, tables)

    def _deciding(
        self, address: str, command: Callable[[Desk], object], dry_run: bool, amends: bool
    ) -> shapes.Decided:
        """Enter results or a ruling. If that `amends` what stood, or is a dry run, say what it changes."""
        changes: shapes.Changes | None = None
        previewed = self._seen and self._seen.preview

        def comparing(desk: Desk) -> None:
            from ..projections.reports.changes import changes_since, outlook

            nonlocal changes
            was = outlook(desk.tournament)
            command(desk)
            changes = changes_since(was, desk.tournament)
            if previewed and previewed != changes.key:
                raise Overtaken("This would no longer change just what you were shown, so it was not stored")
            desk.notes += [NOTHING_STORED] if dry_run else []

        seated = self._seating(address, comparing if dry_run or amends or previewed else command, dry_run)
        return shapes.Decided(
            str(read_address(address)), seated.head, seated.notes, seated.tables, changes=changes
        )


def log_recorded(where: Address, desk: Desk) -> None:
    if desk.rows:
        diagnostics.info("recorded", address=str(where), events=len(desk.rows), by=desk.by)


def _unless_overtaken(command: Callable[[Desk], T], where: Address, seen: "Seen", desk: Desk) -> T:
    """Run a command, and refuse it if what it changes has changed since its author looked.

    A writer who gets in after this check makes the commit conflict, and then the check is made again.
    """
    from ..projections.history import meanwhile

    tournament = desk.tournament
    if not (since := meanwhile.commands_since(desk, seen.head or "")):
        return command(desk)
    try:
        value = command(desk)
    except (Refused, BadInput):
        # The other change is the likely cause, and says more than the refusal would.
        meanwhile.require_untouched(tournament, meanwhile.things_named(tournament, where, seen), since)
        raise
    if desk.rows:
        meanwhile.require_untouched(tournament, meanwhile.things_changed(desk, where), since)
    return value


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "director"


def cup_alone(address: str) -> str:
    where = read_address(address)
    if where.round is not None:
        raise BadInput(f"Name the tournament alone: {where.cup}, not {where}.")
    return where.cup


def cups_alone(cups: Cups) -> list[str]:
    return [cup_alone(cup) for cup in ([cups] if isinstance(cups, str) else cups)]


def read_choice(keep: bool, replay: bool) -> Choice:
    if keep and replay:
        raise BadInput("Choose --keep or --replay, not both (TN-34).")
    return "keep" if keep else "replay" if replay else None
