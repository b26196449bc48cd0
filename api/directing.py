"""The director's commands: making a tournament, seating it and ending it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..domain.address import read_address
from ..domain.errors import BadInput
from ..infra import diagnostics
from ..infra.files.documents import read_document
from ..projections import shapes
from ..tournaments.commands import closing, creating, pairing, playoffs, reseating
from ..tournaments.commands.adjustments import adjust_total
from ..tournaments.commands.desk import Desk
from ..tournaments.commands.idle_settings import idle_settings
from ..tournaments.commands.manual_seating import Names, read_manual_seating
from ..tournaments.commands.start_time import notes_on_start
from .flags import command
from .opened import File, Opened, cup_alone


class Directing(Opened):
    @command(from_="file", set="settings", option="options")
    def new(
        self,
        cup: str,
        game: str | None = None,
        *,
        like: str | None = None,
        file: File | None = None,
        settings: Mapping[str, Any] | None = None,
        **more: Any,
    ) -> shapes.Receipt:
        """Create a tournament.

        Give settings by their names, and the game's as `options`. `file` is a TOML file of settings.
        `like` names a tournament whose settings are copied, but for its seed, title, date and start.
        """
        given = read_document(Path(file)) if file else {}
        if not isinstance(given, Mapping):
            raise BadInput(f"{file} holds no settings.")
        named = {
            key: value
            for key, value in {"game": game, **(settings or {}), **more}.items()
            if value is not None
        }
        event = creating.created(cup, None if like is None else self._intact(cup_alone(like)), given, named)
        creating.create(self._log, cup, event, self.by)
        diagnostics.info("created", tournament=cup, game=event.settings.game, by=self.by)
        idle = (f"{why}." for why in idle_settings(event.given, event.settings).values())
        return shapes.Receipt(cup, self._head(cup), (*idle, *notes_on_start(event.settings.starts)))

    @command()
    def set(self, cup: str, changes: Mapping[str, Any] | None = None, /, **more: Any) -> shapes.Receipt:
        """Change settings that nothing recorded depends on yet (TN-53)."""
        return self._do(
            cup_alone(cup), lambda desk: creating.change_settings(desk, {**(changes or {}), **more})
        )[1]

    @command(table="tables", bye="byes", option="options")
    def pair(
        self,
        cup: str,
        tables: Sequence[Names] = (),
        byes: Sequence[str] = (),
        excuse: Sequence[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> shapes.Seated:
        """Seat the next round. The tables and byes given are kept, and the rest are paired."""
        return self._seating(
            cup_alone(cup),
            lambda desk: pairing.pair(
                desk, read_manual_seating(desk.tournament, tables, byes, excuse), options
            ),
        )

    @command(table="tables", bye="byes")
    def reseat(
        self, round: str, tables: Sequence[Names] = (), byes: Sequence[str] = (), excuse: Sequence[str] = ()
    ) -> shapes.Seated:
        """Change who sits where in a round that is seated (TN-25, TN-26)."""

        def work(desk: Desk) -> None:
            tournament = desk.tournament
            reseating.reseat(
                desk,
                tournament.round_at(read_address(round)),
                read_manual_seating(tournament, tables, byes, excuse),
            )

        return self._seating(round, work)

    @command()
    def swap(self, round: str, name: str, other: str) -> shapes.Seated:
        """Have two entrants change places in a round."""

        def work(desk: Desk) -> None:
            a, b = (desk.tournament.entrant_named(each).id for each in (name, other))
            reseating.swap(desk, desk.tournament.round_at(read_address(round)), a, b)

        return self._seating(round, work)

    @command()
    def unseat(self, round: str) -> shapes.Receipt:
        """Take back the last round, if it has no play and no result (TN-25)."""
        return self._do(
            round, lambda desk: reseating.unseat(desk, desk.tournament.round_at(read_address(round)))
        )[1]

    @command()
    def penalty(
        self, cup: str, name: str, *, reason: str, points: float | str = 0, score: int = 0
    ) -> shapes.Receipt:
        """Add to an entrant's total, or with a negative figure deduct from it (TN-11)."""
        return self._do(cup_alone(cup), lambda desk: adjust_total(desk, name, points, score, reason))[1]

    @command()
    def playoff(self, address: str, *order: str, lot: bool = False) -> shapes.Receipt:
        """Break a tie that decides who goes on: by a play-off's order, best first, or by lot (TN-21)."""

        def work(desk: Desk) -> None:
            where = read_address(address)
            fixture = desk.tournament.fixture_at(where) if where.table else None
            playoffs.record_playoff(
                desk, (fixture.seating.playoff_for or fixture.address) if fixture else None, order, lot
            )

        return self._do(address, work)[1]

    @command()
    def finish(self, cup: str, *, early: bool = False) -> shapes.Receipt:
        """End the tournament and pay the prizes. `early` drops the rounds not yet seated."""
        return self._do(cup_alone(cup), lambda desk: closing.finish(desk, early))[1]

    @command()
    def abandon(self, cup: str, reason: str) -> shapes.Receipt:
        """Call a tournament off. Fees are refunded, and it counts for no rating or season (TN-53)."""
        return self._do(cup_alone(cup), lambda desk: closing.abandon(desk, reason))[1]
