"""Running the bots of a tournament."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from ..domain.errors import Refused
from ..infra.store import access
from ..projections import shapes
from ..tournaments.play.dealer import Guests
from ..tournaments.proof.damage import reporting_damage
from ..tournaments.streams import open_tournament
from .flags import command
from .opened import File, Opened, cup_alone

if TYPE_CHECKING:
    from ..infra.processes.crew import Crew
    from ..infra.processes.workers import Workers
    from ..projections.sql.projector import Projector


def _processes(workers: int | None, cluster: str | None) -> "Workers | Crew | None":
    from ..infra.processes.cluster import workers_for
    from ..infra.processes.crew import Crew

    if workers is None and not cluster:
        return Crew()
    return workers_for(1 if workers is None else workers, cluster)


class Running(Opened):
    def _guests(self, cup: str) -> Guests:
        programs = access.trusted_programs(self._log, cup) if self._runs_outside_bots else {}
        return Guests(self._functions.get(cup, {}), programs)

    @contextmanager
    def _recorded_guests(self, cup: str, transcript: File | None) -> Iterator[Guests]:
        """Yield a tournament's guests, whose lines are added to the `transcript` if there is one."""
        from ..infra.processes.transcript import open_transcript

        guests = self._guests(cup)
        if transcript is None:
            yield guests
            return
        entrants = open_tournament(self._log, cup).tournament.entrants.values()
        guests.names = {entrant.id: entrant.name for entrant in entrants if entrant.bot in guests.programs}
        with open_transcript(Path(transcript), guests.programs.values(), go_on=True) as guests.transcript:
            yield guests

    def _catch_up(self, projector: "Projector") -> None:
        if not self._log.database.read_only:
            self._log.database.expect_writes()
            projector.catch_up()

    @command()
    def run(
        self,
        cup: str,
        *,
        workers: int | None = None,
        cluster: str | None = None,
        report: Callable[[int, int], None] | None = None,
        follow: bool = False,
        tell: Callable[[str], None] | None = None,
        transcript: File | None = None,
    ) -> shapes.Played:
        """Pair and play all that bots can play, and return how much was played.

        Unless `workers` or `cluster` is given, a long run of built-in bots also uses the spare cores.
        `report` is called with the numbers of tables and events so far. With `follow`, the run goes on moving
        bots until the seated tables end, and passes each note to `tell` as it comes. Every line to and
        from a `cmd:` bot is added to the file `transcript`.

        Raises `Refused` if a bot cannot be run from here. That bot's tables wait, and all that was played is
        stored.
        """
        from ..projections.sql.projector import Projector
        from ..tournaments.play.runner import Runner

        cup = self._at(cup_alone(cup))[0].name
        projector = Projector(self._log)
        try:
            with self._recorded_guests(cup, transcript) as guests, reporting_damage(self._log, cup):
                pool = _processes(workers, cluster)
                runner = Runner(self._log, cup, self.by, guests, pool, projector.take_facts)
                with pool or nullcontext():
                    runner.run(lambda progress: report(progress.tables, progress.events) if report else None)
                if follow:
                    runner.follow(tell)
        except Refused:
            # There will be no report to carry the notes on what was played.
            if tell:
                for note in runner.notes:
                    tell(note)
            self._catch_up(projector)
            raise
        self._catch_up(projector)
        stream, done = open_tournament(self._log, cup), runner.progress
        return shapes.Played(
            cup,
            stream.chain.hash,
            tuple(runner.notes),
            done.tables,
            done.events,
            bool(stream.tournament.finished),
        )
