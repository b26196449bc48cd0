"""Going back over the log: replays, audits and bundles."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, overload

from ..domain.address import read_address
from ..domain.language import spoken_in
from ..infra import catalogues
from ..infra.files.text import write_lines
from ..projections import shapes
from ..projections.history import auditing
from ..projections.history.audit import HandAudit, MoveAudit, TableAudit
from ..projections.history.fair_deals import DealsAudit
from ..projections.history.feeds import logged_events
from ..projections.history.records import hand_records
from ..projections.history.reneges import with_hindsight
from ..projections.history.replay import replay_steps, steps_until
from ..projections.history.statement import Statement
from ..projections.history.steps import Step
from ..projections.history.trail import Trail
from ..tournaments.proof import bundles
from .flags import command
from .opened import File, Report, cup_alone, silent
from .table_proofs import TableProofs


class Proving(TableProofs):
    @command()
    def events(
        self, cup: str | None = None, *, after: int = 0, follow: bool = False
    ) -> Iterator[shapes.LoggedEvent]:
        """Return the log in commit order, with every card. With `follow`, wait for more and never end."""
        name = self._at(cup_alone(cup))[0].name if cup else None
        yield from logged_events(self._log, name, after, follow)

    @command()
    def replay(
        self,
        address: File,
        *,
        until: int | None = None,
        as_: str | None = None,
        public: bool = False,
        scenes: bool = False,
    ) -> Iterator[Step]:
        """Return the events under an address as an auditor sees them, or a person, or the public.

        `scenes` adds the table's state. A `Path` is a proof or a bundle, or a place in one.
        """
        club, address = self._holding(address)
        tournament, where = club._around(address)
        person = tournament.person_named(as_) if as_ else None
        language = catalogues.language(tournament.settings.language)
        steps = spoken_in(language, replay_steps(club._log, tournament, where, person, public, scenes))
        return steps if until is None else steps_until(steps, until, one_table=where.table is not None)

    @overload
    def audit(self, address: File) -> HandAudit | TableAudit | Trail: ...

    @overload
    def audit(self, address: File, *, move: int) -> MoveAudit: ...

    @overload
    def audit(self, address: File, *, player: str) -> Statement: ...

    @overload
    def audit(self, address: File, *, deals: Literal[True], player: str | None = None) -> DealsAudit: ...

    @overload
    def audit(
        self, address: File, *, move: int | None, player: str | None, deals: bool = False
    ) -> auditing.AnyAudit: ...

    @command()
    def audit(
        self, address: File, *, move: int | None = None, player: str | None = None, deals: bool = False
    ) -> object:
        """Return the audit of a hand, a table or a tournament; of one `move`; or a `player`'s statement.

        With `deals`, compare the cards that were dealt with chance.
        A `Path` is a proof or a bundle, or a place in one.
        """
        club, address = self._holding(address)
        found = auditing.audit(club._log, read_address(address), move, player, deals, club._signed)
        return with_hindsight(found) if self._solves and isinstance(found, HandAudit | TableAudit) else found

    @overload
    def export(
        self, address: str, *, hands: bool = ..., reveal: bool = False
    ) -> Iterator[dict[str, Any]]: ...
    @overload
    def export(
        self,
        address: str,
        file: File,
        *,
        hands: bool = False,
        reveal: bool = False,
        force: bool = False,
        report: Report = ...,
    ) -> shapes.Moved: ...
    @command(output="file")
    def export(
        self,
        address: str,
        file: File | None = None,
        *,
        hands: bool = False,
        reveal: bool = False,
        force: bool = False,
        report: Report = silent,
    ) -> object:
        """Return the finished hands as hand records, or write to `file` a bundle, or a table's proof.

        With `hands`, the file gets the hand records instead. `reveal` allows hands or a bundle that give
        away a card still to be played, and `force` allows replacing another file.
        """
        if file is None:
            return hand_records(self._log, *self._at(address), reveal)
        if hands:
            write_lines(Path(file), hand_records(self._log, *self._at(address), reveal), force)
            return shapes.Moved(address, self._head(address), (), 0)
        if read_address(address).round is not None:
            return self._export_proof(address, Path(file), force)
        header, count = bundles.export(
            self._log, cup_alone(address), Path(file), report, reveal=reveal, force=force
        )
        return shapes.Moved(header.tournament, header.head, (), count)

    @command()
    def import_(self, file: File, *, name: str | None = None) -> shapes.Moved:
        """Add a bundle's tournament to this store, or bring it up to date."""
        cup, added = bundles.import_bundle(lambda: self._log, Path(file), name)
        return shapes.Moved(cup, self._head(cup), (), added)
