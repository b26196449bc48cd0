"""People at croupier's tables: their views, moves and tokens."""

import datetime

from ..domain.address import stream_id
from ..domain.errors import Refused
from ..domain.tournament.rounds import Fixture
from ..domain.tournament.tournament import Tournament
from ..infra.store import access
from ..projections import shapes
from ..projections.history.replay import Step, fixtures_at, public_notices
from ..projections.reports import seat
from ..tournaments.duplicate_deals import still_secret
from ..tournaments.play import live
from ..tournaments.streams import open_table
from .opened import cup_alone
from .running import Running


class Playing(Running):
    def table_of(self, cup: str, name: str) -> str | None:
        """The open table at which a person sits."""
        tournament, _ = self._at(cup)
        fixture = live.table_of(tournament, tournament.person_named(name))
        return stream_id(tournament.name, fixture.address) if fixture else None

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

    def tend(self, table: str) -> datetime.datetime | None:
        """Deal, move the bots, and move for a seat whose time is up. Gives the next deadline."""
        tournament, fixture, _ = self._sitting(table, None)
        if fixture.last_event or self._log.database.read_only:
            return None
        address, guests = fixture.address, self._guests(tournament.name)
        due = self._do(table, lambda desk: live.advance(desk, desk.tournament.fixtures[address], guests))[2]
        guests.require_started(tournament)
        return shapes.moment(due) if due else None

    def tables_in_play(self, cup: str) -> list[str]:
        """The open tables at which croupier deals."""
        tournament, _ = self._at(cup)
        return [
            stream_id(tournament.name, address)
            for address in tournament.open
            if not tournament.settings.real_cards
        ]

    def sits_at(self, table: str, name: str) -> bool:
        tournament, where = self._at(table)
        return live.first_seat(tournament.fixture_at(where), tournament.person_named(name)) is not None

    def deals_in_play(self, address: str) -> bool:
        """Whether some table has still to play the duplicate deals of any table under this address."""
        tournament, where = self._at(address)
        return any(still_secret(tournament, fixture) for fixture in fixtures_at(tournament, where))

    def notices(self, cup: str, after: int = 0) -> list[Step]:
        """The tournament's own events after number `after`, less all that is not public."""
        return public_notices(self._log, self._at(cup_alone(cup))[0], after)

    def view(self, table: str, as_: str | None = None, *, tend: bool = True) -> seat.TableView:
        """A table as a person sees it, or with no name the public.

        For a person, the tournament's name will do.
        """
        tournament, fixture, person = self._sitting(table, as_)
        if tend:
            self.tend(stream_id(tournament.name, fixture.exact_address))
            tournament, fixture, _ = self._sitting(stream_id(tournament.name, fixture.exact_address), None)
        stream = open_table(self._log, tournament.name, fixture.address)
        return seat.table_view(tournament, fixture, stream, live.player_at(fixture, person))

    def news(self, table: str, as_: str | None = None, after: int = 0) -> list[Step]:
        """The events that a person, or the public, has been shown at a table since its event `after`."""
        tournament, fixture, person = self._sitting(table, as_)
        stream = open_table(self._log, tournament.name, fixture.address)
        return seat.news(tournament, fixture, stream, live.player_at(fixture, person), max(after, 0))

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
            self.tend(exact)
        self._do(
            table,
            lambda desk: live.make_move(
                desk, desk.tournament.fixtures[address], person or "", move, n, guests
            ),
        )
        return self.view(exact, as_, tend=False)

    def entropy(self, table: str, as_: str, entropy: str) -> None:
        """Mix a person's own text into the table's next shuffle."""
        tournament, fixture, person = self._sitting(table, as_)
        self.tend(stream_id(tournament.name, fixture.exact_address))
        self._do(
            table,
            lambda desk: live.give_entropy(
                desk, desk.tournament.fixtures[fixture.address], person or "", entropy
            ),
        )

    def token(self, cup: str | None = None, name: str | None = None, *, revoke: bool = False) -> str | None:
        """A bearer token for a person, or with no names for the director. `revoke` ends all of theirs."""
        holder = access.DIRECTOR
        if cup is not None:
            tournament, _ = self._at(cup_alone(cup))
            holder = access.Holder(tournament.name, tournament.person_named(name or ""))
        if revoke:
            access.revoke_tokens(self._log, holder)
        return None if revoke else access.issue_token(self._log, holder)

    def holder(self, token: str) -> tuple[str, str] | None:
        """The tournament and the name that a token stands for. Both are empty for a director's."""
        holder = access.holder_of(self._log, token)
        if holder is None or holder == access.DIRECTOR:
            return holder
        return holder.tournament, self._at(holder.tournament)[0].labels()[holder.person]
