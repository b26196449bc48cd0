"""People at croupier's tables: their views, moves and tokens."""

from collections.abc import Callable
from typing import TypeVar

from ..domain.address import stream_id
from ..domain.errors import BadInput, UnknownName, hint, quote
from ..domain.names import same_key, tidy
from ..domain.tournament.rounds import Fixture
from ..domain.tournament.tournament import Tournament
from ..infra.store import access
from ..projections.reports import seat
from ..tournaments.commands.desk import Desk
from ..tournaments.play import live
from ..tournaments.play.clocks import next_due
from ..tournaments.play.schedule import SCHEDULE, SERVER
from ..tournaments.proof.damage import reporting_damage
from ..tournaments.streams import TableStream, open_table
from .flags import command
from .opened import cup_alone
from .running import Running

T = TypeVar("T")


def directors_name(typed: str) -> str:
    name = tidy(typed, "director's name")
    if same_key(name) in (SCHEDULE, SERVER):
        raise BadInput(f"The log keeps the name {quote(name)} for what croupier does by itself.")
    return name


def desk_link(url: str, token: str) -> str:
    return f"{url.rstrip('/')}/desk#{token}"


def personal_link(url: str, token: str) -> str:
    # A browser never sends what follows the #, so the token stays out of every log on the way.
    return f"{url.rstrip('/')}/play#{token}"


class Playing(Running):
    def _sitting(self, table: str, name: str | None) -> tuple[Tournament, Fixture, str | None]:
        """Return the tournament, the fixture and the person's id that an address and a name stand for."""
        tournament, where = self._at(table)
        person = tournament.person_named(name) if name else None
        return tournament, live.find_table(tournament, where, person), person

    def _do_at(self, cup: str, fixture: Fixture, work: Callable[[Desk, Fixture], T]) -> tuple[Desk, T]:
        """Run a command at one sitting, even if the table has been seated afresh since it was looked up."""
        address = stream_id(cup, fixture.exact_address)
        with reporting_damage(self._log, address):
            desk, _, value = self._do(
                address, lambda desk: work(desk, desk.tournament.fixtures[fixture.address])
            )
        return desk, value

    def _tend(self, tournament: Tournament, fixture: Fixture) -> tuple[Tournament, int | None]:
        """Deal, move the bots, and move for a seat whose time is up.

        Return the tournament as it then is, and the table's next deadline.
        """
        if fixture.last_event or self._log.database.read_only:
            return tournament, None
        guests = self._guests(tournament.name)
        with reporting_damage(self._log, stream_id(tournament.name, fixture.exact_address)):
            # A server asks after every move, and nearly always finds this.
            stream = open_table(self._log, tournament.name, fixture.address)
            if live.waits_for_a_person(tournament, fixture, stream, guests):
                return tournament, next_due(fixture, stream)
        desk, due = self._do_at(
            tournament.name, fixture, lambda desk, at: live.advance(desk, at, guests, self._as_of)
        )
        guests.require_started(desk.tournament)
        return desk.tournament, due

    def _view(
        self, tournament: Tournament, address: str, person: str | None, stream: TableStream | None = None
    ) -> seat.TableView:
        fixture = tournament.fixtures[address]
        with (
            reporting_damage(self._log, stream_id(tournament.name, fixture.exact_address)),
            self._speaking(tournament),
        ):
            stream = stream or open_table(self._log, tournament.name, address)
            return seat.table_view(tournament, fixture, stream, live.player_at(fixture, person))

    @command()
    def view(self, table: str, as_: str | None = None, *, tend: bool = True) -> seat.TableView:
        """Return a table as a person sees it, or with no name as the public does.

        With a person's name, `table` may be just the tournament's name.
        """
        tournament, fixture, person = self._sitting(table, as_)
        if tend:
            tournament, _ = self._tend(tournament, fixture)
        return self._view(tournament, fixture.address, person)

    @command()
    def move(self, table: str, as_: str, move: str, *, n: int | None = None) -> seat.TableView:
        """Make a person's move, and return the table as they then see it.

        Give the `n` of the view that the move answers, and a move that is sent twice is made only once.
        """
        tournament, fixture, person = self._sitting(table, as_)
        if person is None:
            raise BadInput("Say whose move it is.")
        guests = self._guests(tournament.name)
        with self._speaking(tournament):
            desk, refusal = self._do_at(
                tournament.name,
                fixture,
                lambda desk, at: live.make_move(desk, at, person, move, n, guests, self._as_of),
            )
        if refusal:
            guests.require_started(desk.tournament)
            raise refusal
        return self._view(desk.tournament, fixture.address, person, desk.tables[fixture.address])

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
        """Return a new bearer token for a person, or for the `director`.

        A person's token serves all their tournaments in this store. Given the server's `url`, return the
        personal link that holds it. With `revoke`, end all the holder's tokens instead, and return None.
        A director's `name` is the author of what their token does; with none, `revoke` ends every director's.
        """
        if (cup and (director or not name)) or (name and not (cup or director)):
            raise BadInput("Give a tournament and a name, or --director.")
        if not cup:
            return self._directors_token(name, revoke, url)
        tournament, _ = self._at(cup_alone(cup))
        holder = access.Holder(tournament.name, tournament.person_named(name or ""))
        if revoke:
            for each in (holder, *self._elsewhere(holder)):
                access.revoke_tokens(self._log, each)
            return None
        made = access.issue_token(self._log, holder)
        return made if url is None else personal_link(url, made)

    def _directors_token(self, name: str | None, revoke: bool, url: str | None) -> str | None:
        name = None if name is None else directors_name(name)
        known = {same_key(each): each for each in access.directors(self._log) if each}
        if revoke:
            if name and same_key(name) not in known:
                raise UnknownName(f"No director named {quote(name)} has a token.{hint(name, known.values())}")
            access.revoke_directors(self._log, name)
            return None
        made = access.issue_token(self._log, access.director(known.get(same_key(name), name) if name else ""))
        return made if url is None else desk_link(url, made)

    def _identity(self, holder: access.Holder) -> str:
        return self._at(holder.tournament)[0].identity(holder.person)

    def _elsewhere(self, holder: access.Holder) -> list[access.Holder]:
        """Return every holder of a token who is the same person, in whichever tournament it was made."""
        from ..projections.sql.identities import Merges

        with self._models.reading() as db:
            merges = Merges(db)
        person = merges.one(self._identity(holder))
        # A split gives a person another id than the one under which their token was made.
        candidates = access.holders_among(self._log, [holder.person, *merges.all_ids(person)])
        return [each for each in candidates if merges.one(self._identity(each)) == person]
