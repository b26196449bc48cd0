"""People at croupier's tables: their views, moves and tokens."""

import datetime

from ..domain.address import stream_id
from ..domain.errors import BadInput, Refused
from ..domain.tournament.rounds import Fixture
from ..domain.tournament.tournament import Tournament
from ..infra.store import access
from ..projections import shapes
from ..projections.reports import seat
from ..tournaments.play import live
from ..tournaments.streams import open_table
from .flags import command
from .opened import cup_alone
from .running import Running


def personal_link(url: str, token: str) -> str:
    # A browser never sends what follows the #, so the token stays out of every log on the way.
    return f"{url.rstrip('/')}/play#{token}"


class Playing(Running):
    def _sitting(self, table: str, name: str | None) -> tuple[Tournament, Fixture, str | None]:
        tournament, where = self._at(table)
        person = tournament.person_named(name) if name else None
        fixture = live.table_of(tournament, person) if person and where.round is None else None
        fixture = fixture or tournament.fixture_at(where)
        if person and not live.first_seat(fixture, person):
            raise Refused(
                f"{tournament.people[person].name} does not sit at {tournament.name}/{fixture.address}"
            )
        return tournament, fixture, person

    def _tend(self, table: str) -> datetime.datetime | None:
        """Deal, move the bots, and move for a seat whose time is up. Gives the next deadline."""
        tournament, fixture, _ = self._sitting(table, None)
        if fixture.last_event or self._log.database.read_only:
            return None
        address, guests = fixture.address, self._guests(tournament.name)
        due = self._do(table, lambda desk: live.advance(desk, desk.tournament.fixtures[address], guests))[2]
        guests.require_started(tournament)
        return shapes.moment(due) if due else None

    @command()
    def view(self, table: str, as_: str | None = None, *, tend: bool = True) -> seat.TableView:
        """A table as a person sees it, or with no name the public.

        For a person, the tournament's name will do.
        """
        tournament, fixture, person = self._sitting(table, as_)
        if tend:
            self._tend(stream_id(tournament.name, fixture.exact_address))
            tournament, fixture, _ = self._sitting(stream_id(tournament.name, fixture.exact_address), None)
        stream = open_table(self._log, tournament.name, fixture.address)
        return seat.table_view(tournament, fixture, stream, live.player_at(fixture, person))

    @command()
    def move(self, table: str, as_: str, move: str, *, n: int | None = None) -> seat.TableView:
        """Make a person's move.

        With the `n` of the view it answers, a move that is sent twice is made once.
        """
        tournament, fixture, person = self._sitting(table, as_)
        address, exact, guests = (
            fixture.address,
            stream_id(tournament.name, fixture.exact_address),
            self._guests(tournament.name),
        )
        # If the clock has run out, the move must not land on the next turn instead.
        before = self.view(exact, as_, tend=False)
        if before.status == "waiting" or (
            before.deadline and before.deadline <= datetime.datetime.now(datetime.UTC)
        ):
            n = before.n if n is None and before.deadline else n
            self._tend(exact)
        self._do(
            table,
            lambda desk: live.make_move(
                desk, desk.tournament.fixtures[address], person or "", move, n, guests
            ),
        )
        return self.view(exact, as_, tend=False)

    @command()
    def token(
        self,
        cup: str | None = None,
        name: str | None = None,
        *,
        director: bool = False,
        revoke: bool = False,
        url: str | None = None,
    ) -> str | None:
        """Return a new bearer token for a person, or for the `director`. `revoke` ends all of theirs.

        Given the server's `url`, it returns the personal link that holds the token.
        """
        if bool(cup) != bool(name) or (director and cup):
            raise BadInput("Give a tournament and a name, or --director.")
        holder = access.DIRECTOR
        if cup is not None:
            tournament, _ = self._at(cup_alone(cup))
            holder = access.Holder(tournament.name, tournament.person_named(name or ""))
        if revoke:
            access.revoke_tokens(self._log, holder)
            return None
        made = access.issue_token(self._log, holder)
        return made if url is None else personal_link(url, made)
