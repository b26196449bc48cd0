"""The Python API: one method for each command. It alone joins the commands to the read models.

Heavy modules are imported where they are used, so that entering a result never waits for SQLAlchemy.
A `Club` is for one thread at a time. Any number of them, in any number of processes, may share a store.
"""

import builtins
import datetime
import getpass
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from msgspec.structs import replace

from .domain.address import Address, read_address, stream_id
from .domain.errors import (
    BadInput,
    CroupierError,
    IllegalMove,
    InvalidRecord,
    Refused,
    StoreError,
    UnknownName,
)
from .domain.game import AnyGame
from .domain.moves import Amounts, Selection
from .domain.names import tidy
from .domain.referee import Verdict
from .domain.results import EntrantId
from .domain.rounds import Fixture
from .domain.tournament import Tournament
from .domain.tournament_events import PeopleMerged, RulingKind
from .infra import access, diagnostics
from .infra.documents import read_document
from .infra.games import all_games, find_game
from .infra.log import Log
from .infra.sheets import rules
from .projections import charts, overview, reports, rows, seat, trail
from .projections.audit import HandAudit, MoveAudit, TableAudit, audit_hand, audit_move, audit_table
from .projections.hands import hand_records
from .projections.replay import Step, logged_events, public_notices, replay_steps, steps_by_seat, steps_until
from .tournaments import applying
from .tournaments.books import open_book, open_table
from .tournaments.desk import (
    closing,
    creating,
    disputes,
    entries,
    pairing,
    playoffs,
    recording,
    reseating,
    results,
)
from .tournaments.desk.desk import Desk, transact
from .tournaments.desk.knock_on import Choice
from .tournaments.desk.results import Named, Score
from .tournaments.desk.wishes import Names, read_wishes
from .tournaments.play import live, simulation
from .tournaments.play.bots import COMMAND, FUNCTION, BotFunction, Turn, read_kind
from .tournaments.play.dealer import Guests
from .tournaments.proof import bundles
from .tournaments.proof.verification import Verification, read_head
from .tournaments.refereeing import Invalid, referee_file, referee_record
from .tournaments.sheets.hands import Hands, written_hands
from .tournaments.sheets.results import load_results, read_results
from .tournaments.sheets.roster import Applicant
from .tournaments.sheets.score_sheet import ScoreSheet

if TYPE_CHECKING:
    from .projections.people import People
    from .projections.read_models import ReadModels

__all__ = [
    "Amounts", "BadInput", "Club", "CroupierError", "IllegalMove", "InvalidRecord", "Refused", "Selection",
    "StoreError", "Turn", "UnknownName", "games", "open", "referee", "rules", "simulate",
]  # fmt: skip

T = TypeVar("T")
File = str | Path
Report = Callable[[int], None]
"""Told now and then how much of a long job is done."""


def _silent(done: int) -> None:
    return


def open(db: File = "croupier.db", *, create: bool = True, by: str | None = None) -> "Club":
    """Open a store: a SQLite file, or a `postgresql://` URL.

    `by` is recorded as the author of each command.
    """
    club = Club(db, create=create, by=by)
    club.position()
    return club


def games() -> list[AnyGame]:
    """The installed games. Each has an `id`, a `title`, `seat_counts` and `option_help()`."""
    return all_games()


@overload
def referee(record: Mapping[str, object]) -> Verdict: ...
@overload
def referee(record: File) -> list[Verdict | Invalid]: ...
def referee(record: Mapping[str, object] | File) -> Verdict | list[Verdict | Invalid]:
    """Judge a hand record, or each one in a file."""
    if isinstance(record, Mapping):
        return referee_record(record)
    return [verdict for _, verdict in referee_file(Path(record))]


def simulate(
    game: str,
    hands: int = 10_000,
    bots: str | Sequence[str] = "basic",
    options: Mapping[str, object] | None = None,
    seed: int | str | None = None,
    report: Report = _silent,
) -> simulation.Simulation:
    """Play hands with no store. Give one kind of bot for all seats, or one for each."""
    kinds = [bots] if isinstance(bots, str) else bots or ["basic"]
    return simulation.simulate(
        find_game(game), hands, kinds, options or {}, None if seed is None else str(seed), report
    )


class Club:
    """A store, and everything that can be done with it. Errors are subclasses of `CroupierError`."""

    games, rules, referee, simulate = (
        staticmethod(games),
        staticmethod(rules),
        staticmethod(referee),
        staticmethod(simulate),
    )

    def __init__(self, db: File, *, create: bool = True, by: str | None = None) -> None:
        self._db, self._create = db, create
        self.by = tidy(by or _login_name(), "name of the author")
        self.runs_outside_bots = True
        self._functions: dict[str, dict[EntrantId, BotFunction]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for part in ("_models", "_log"):
            if opened := vars(self).pop(part, None):
                opened.close()

    @contextmanager
    def acting_as(self, by: str) -> Iterator[None]:
        """Record another author for the commands inside."""
        usual, self.by = self.by, by
        try:
            yield
        finally:
            self.by = usual

    @cached_property
    def _log(self) -> Log:
        return Log(self._db, self._create)

    @cached_property
    def _models(self) -> "ReadModels":
        from .projections.read_models import ReadModels

        return ReadModels(self._log)

    def _people(self) -> "People":
        from .projections.people import People

        with self._models.reading() as db:
            return People(db)

    def _at(self, address: str) -> tuple[Tournament, Address]:
        where = read_address(address)
        return open_book(self._log, where.cup).tournament, where

    def _guests(self, cup: str) -> Guests:
        commands = access.trusted_commands(self._log, cup) if self.runs_outside_bots else ()
        return Guests(self._functions.get(cup, {}), commands)

    def _do(self, address: str, command: Callable[[Desk], T]) -> tuple[Desk, reports.Receipt, T]:
        def whole(desk: Desk) -> T:
            value = command(desk)
            closing.settle_up(desk)
            return value

        where = read_address(address)
        desk, value = transact(self._log, where.cup, self.by, whole)
        if desk.rows:
            diagnostics.info("recorded", address=str(where), events=len(desk.rows), by=self.by)
        return desk, reports.Receipt(str(where), desk.book.chain.hash, tuple(desk.notes)), value

    def _seating(self, address: str, command: Callable[[Desk], object]) -> reports.Seated:
        desk, receipt, _ = self._do(address, command)
        tables = tuple(rows.newly_seated(desk.tournament, desk.seated))
        where = (
            f"{desk.tournament.name}/r{tables[0].round}"
            if tables and "/" not in receipt.address
            else receipt.address
        )
        return reports.Seated(where, receipt.head, receipt.notes, tables)

    # Running a tournament

    def new(
        self,
        cup: str,
        game: str | None = None,
        *,
        file: File | None = None,
        settings: Mapping[str, Any] | None = None,
        **more: Any,
    ) -> reports.Receipt:
        """Create a tournament.

        Give settings by their names in the tournament sheet, and the game's as `options`.
        """
        given = read_document(Path(file)) if file else {}
        if not isinstance(given, Mapping):
            raise BadInput(f"{file} holds no settings.")
        named = {
            key: value
            for key, value in {"game": game, **(settings or {}), **more}.items()
            if value is not None
        }
        event = creating.created(cup, given, named)
        creating.create(self._log, cup, event, self.by)
        diagnostics.info("created", tournament=cup, game=event.settings.game, by=self.by)
        return reports.Receipt(cup, self.head(cup), ())

    def set(self, cup: str, changes: Mapping[str, Any] | None = None, /, **more: Any) -> reports.Receipt:
        """Change settings that nothing recorded depends on yet (TN-53)."""
        return self._do(_cup(cup), lambda desk: creating.change_settings(desk, {**(changes or {}), **more}))[
            1
        ]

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
    ) -> reports.Entries:
        """Enter people, teams or bots, all or none.

        `bot` is a kind, or a callable that is given each `Turn`.
        """
        tournament, notes = self._at(_cup(cup))[0], list[str]()
        kind = FUNCTION if callable(bot) else read_kind(bot) if bot else "basic" if bots else None
        like = Applicant("", (), id and tidy(id, "id"), kind, stand_in, rating, table)
        applicants = applying.applicants(
            tournament, names, bots, Path(file) if file else None, members, like, notes
        )
        newcomers = self._identified(tournament, applicants, notes)
        desk, receipt, entered = self._do(cup, partial(entries.enter, newcomers=newcomers, excuse=excuse))
        if callable(bot):
            self._functions.setdefault(tournament.name, {}).update({entrant.id: bot for entrant in entered})
        elif kind and kind.startswith(COMMAND):
            access.trust_command(self._log, desk.tournament.name, kind)
        return reports.Entries(
            receipt.address, receipt.head, (*notes, *receipt.notes), tuple(e.name for e in entered)
        )

    def _identified(
        self, tournament: Tournament, applicants: Sequence[Applicant], notes: builtins.list[str]
    ) -> Sequence[entries.Newcomer]:
        from .projections.people import newcomers

        with self._models.reading() as db:
            return newcomers(db, tournament, applicants, notes)

    def withdraw(self, cup: str, name: str, *, disqualify: bool = False) -> reports.Seated:
        return self._seating(_cup(cup), lambda desk: entries.withdraw(desk, name, disqualify))

    def rename(self, cup: str, name: str, new_name: str) -> reports.Receipt:
        """Mend a name. A newcomer who is given the name of somebody known becomes that person."""
        people = self._people()

        def command(desk: Desk) -> None:
            person = entries.rename(desk, name, new_name)
            if person and (known := people.mended_to(person, new_name, desk.tournament.name)):
                desk.record(PeopleMerged(person, known))
                desk.notes.append(f"This is the {people.label(known)} of earlier tournaments (TN-54).")

        return self._do(_cup(cup), command)[1]

    def merge(self, name: str, into: str) -> reports.Receipt:
        """Make two people one. Ratings and seasons follow (TN-54)."""
        cup, merged = self._people().merging(name, into)
        return self._do(cup, lambda desk: desk.record(merged))[1]

    def fix_table(self, cup: str, name: str, table: int | None) -> reports.Receipt:
        """Have an entrant's matches played at one table from the next round on (TN-6)."""
        return self._do(_cup(cup), lambda desk: entries.fix_table(desk, name, table))[1]

    def reserve(self, cup: str, name: str, replaces: str, *, mid_match: bool = False) -> reports.Seated:
        """Field a team's reserve (TN-31)."""
        return self._seating(_cup(cup), lambda desk: entries.field_reserve(desk, name, replaces, mid_match))

    def pair(
        self,
        cup: str,
        tables: Sequence[Names] = (),
        byes: Sequence[str] = (),
        excuse: Sequence[str] = (),
        options: Mapping[str, object] | None = None,
    ) -> reports.Seated:
        """Seat the next round. The tables and byes given are kept, and the rest are paired."""
        return self._seating(
            _cup(cup),
            lambda desk: pairing.pair(desk, read_wishes(desk.tournament, tables, byes, excuse), options),
        )

    def reseat(
        self, round: str, tables: Sequence[Names] = (), byes: Sequence[str] = (), excuse: Sequence[str] = ()
    ) -> reports.Seated:
        """Change who sits where in a round that is seated (TN-25, TN-26)."""

        def command(desk: Desk) -> None:
            tournament = desk.tournament
            reseating.reseat(
                desk, tournament.round_at(read_address(round)), read_wishes(tournament, tables, byes, excuse)
            )

        return self._seating(round, command)

    def swap(self, round: str, name: str, other: str) -> reports.Seated:
        """Two entrants change places in a round."""

        def command(desk: Desk) -> None:
            a, b = (desk.tournament.entrant_named(each).id for each in (name, other))
            reseating.swap(desk, desk.tournament.round_at(read_address(round)), a, b)

        return self._seating(round, command)

    def unseat(self, round: str) -> reports.Receipt:
        """Take back the last round, if it has no play and no result (TN-25)."""
        return self._do(
            round, lambda desk: reseating.unseat(desk, desk.tournament.round_at(read_address(round)))
        )[1]

    def result(
        self,
        table: str,
        scores: Named[Score] = (),
        *,
        places: Named[int] = (),
        forfeit: Sequence[str] = (),
        on_time: bool = False,
        file: File | None = None,
        correct: bool = False,
        reason: str | None = None,
        keep: bool = False,
        replay: bool = False,
    ) -> reports.Seated:
        """Enter or correct a table's result.

        With `file`, name the tournament or the round, and load a sheet.
        """
        if correct != bool(reason):
            raise BadInput("A correction needs both --correct and --reason (TN-33).")
        if file and (scores or places or forfeit):
            raise BadInput("Give a file of results, or one table's, not both.")
        where, choice, sheet = read_address(table), _choice(keep, replay), file and read_results(Path(file))
        slip = results.Slip(scores, places, [forfeit] if isinstance(forfeit, str) else forfeit, on_time)

        def command(desk: Desk) -> None:
            if file and sheet:
                desk.seated[:0] = load_results(desk, Path(file), sheet, where, reason, choice)
            else:
                desk.seated.append(fixture := desk.tournament.fixture_at(where))
                results.enter_result(desk, fixture, slip, reason, choice)

        return replace(self._seating(table, command), address=str(where))

    def record(self, table: str, hands: Hands, *, as_written: bool = False) -> reports.Recorded:
        """Referee and store hands played with real cards: a file, a record, or a list of records."""
        notes: builtins.list[str] = []
        return self._record(table, written_hands(hands, self.score_sheet(table), notes), as_written, notes)

    def score_sheet(self, table: str) -> ScoreSheet:
        """The columns of a table's score sheet."""
        tournament, where = self._at(table)
        return ScoreSheet(tournament, tournament.fixture_at(where))

    def record_line(
        self, table: str, cells: Mapping[str, str], *, as_written: bool = False
    ) -> reports.Recorded:
        """One line of a score sheet, by its headings."""
        sheet = self.score_sheet(table)
        return self._record(table, [("", partial(sheet.record, sheet.by_column(cells)))], as_written, [])

    def _record(
        self, table: str, written: Sequence[recording.Written], as_written: bool, notes: Sequence[str]
    ) -> reports.Recorded:
        def command(desk: Desk) -> tuple[Fixture, Sequence[int]]:
            fixture = desk.tournament.fixture_at(read_address(table))
            return fixture, recording.record_hands(desk, fixture, written, as_written)

        desk, receipt, (fixture, numbers) = self._do(table, command)
        addresses = tuple(f"{desk.address(fixture)}/h{number}" for number in numbers)
        return reports.Recorded(
            receipt.address, receipt.head, (*notes, *receipt.notes), addresses, bool(fixture.reported)
        )

    def penalty(
        self, cup: str, name: str, *, reason: str, points: float | str = 0, score: int = 0
    ) -> reports.Receipt:
        """Add to an entrant's total, or with a negative figure deduct from it (TN-11)."""
        return self._do(_cup(cup), lambda desk: results.adjust_total(desk, name, points, score, reason))[1]

    def playoff(self, address: str, *order: str, lot: bool = False) -> reports.Receipt:
        """Break a tie that decides who goes on: by a play-off's order, best first, or by lot (TN-21)."""

        def command(desk: Desk) -> None:
            where = read_address(address)
            fixture = desk.tournament.fixture_at(where) if where.table else None
            playoffs.record_playoff(
                desk, (fixture.seating.playoff_for or fixture.address) if fixture else None, order, lot
            )

        return self._do(address, command)[1]

    def run(
        self,
        cup: str,
        *,
        workers: int = 1,
        cluster: str | None = None,
        report: Callable[[int, int], None] | None = None,
        follow: bool = False,
        tell: Callable[[str], None] | None = None,
    ) -> reports.Played:
        """Pair and play all that bots can play. `report` is told the tables and events so far.

        With `follow` it then moves bots until the seated tables end, and `tell` takes the notes as they come.
        """
        from .infra.workers import Cluster, Workers
        from .tournaments.play.runner import Runner

        cup = self._at(_cup(cup))[0].name
        with Cluster(cluster) if cluster else nullcontext() if workers == 1 else Workers(workers) as pool:
            runner = Runner(self._log, cup, self.by, self._guests(cup), pool)
            runner.run(lambda progress: report(progress.tables, progress.events) if report else None)
        if follow:
            runner.follow(tell)
        self._models.catch_up()
        book, done = open_book(self._log, cup), runner.progress
        return reports.Played(
            cup,
            book.chain.hash,
            tuple(runner.notes),
            done.tables,
            done.events,
            bool(book.tournament.finished),
        )

    def finish(self, cup: str, *, early: bool = False) -> reports.Receipt:
        """End the tournament and pay the prizes. `early` drops the rounds not yet seated."""
        return self._do(_cup(cup), lambda desk: closing.finish(desk, early))[1]

    def abandon(self, cup: str, reason: str) -> reports.Receipt:
        return self._do(_cup(cup), lambda desk: closing.abandon(desk, reason))[1]

    # Playing

    def table_of(self, cup: str, name: str) -> str | None:
        """The open table at which a person sits."""
        tournament, _ = self._at(cup)
        fixture = live.table_of(tournament, live.person_named(tournament, name))
        return stream_id(tournament.name, fixture.address) if fixture else None

    def _sitting(self, table: str, name: str | None) -> tuple[Tournament, Fixture, str | None]:
        tournament, where = self._at(table)
        person = live.person_named(tournament, name) if name else None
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
        return reports.moment(due) if due else None

    def tables_in_play(self, cup: str) -> builtins.list[str]:
        """The open tables at which croupier deals."""
        tournament, _ = self._at(cup)
        return [
            stream_id(tournament.name, address)
            for address in tournament.open
            if not tournament.settings.real_cards
        ]

    def sits_at(self, table: str, name: str) -> bool:
        tournament, where = self._at(table)
        return live.first_seat(tournament.fixture_at(where), live.person_named(tournament, name)) is not None

    def notices(self, cup: str, after: int = 0) -> builtins.list[Step]:
        """The tournament's own events after number `after`, less all that is not public."""
        return public_notices(self._log, self._at(_cup(cup))[0].name, after)

    def view(self, table: str, as_: str | None = None, *, tend: bool = True) -> seat.TableView:
        """A table as a person sees it, or with no name the public.

        For a person, the tournament's name will do.
        """
        tournament, fixture, person = self._sitting(table, as_)
        if tend:
            self.tend(stream_id(tournament.name, fixture.exact_address))
            tournament, fixture, _ = self._sitting(stream_id(tournament.name, fixture.exact_address), None)
        book = open_table(self._log, tournament.name, fixture.address)
        return seat.table_view(tournament, fixture, book, live.player_at(fixture, person))

    def news(self, table: str, as_: str | None = None, after: int = 0) -> builtins.list[Step]:
        """The events that a person, or the public, has been shown at a table since its event `after`."""
        tournament, fixture, person = self._sitting(table, as_)
        book = open_table(self._log, tournament.name, fixture.address)
        return seat.news(tournament, fixture, book, live.player_at(fixture, person), max(after, 0))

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
            tournament, _ = self._at(_cup(cup))
            holder = access.Holder(tournament.name, live.person_named(tournament, name or ""))
        if revoke:
            access.revoke_tokens(self._log, holder)
        return None if revoke else access.issue_token(self._log, holder)

    def holder(self, token: str) -> tuple[str, str] | None:
        """The tournament and the name that a token stands for. Both are empty for a director's."""
        holder = access.holder_of(self._log, token)
        if holder is None or holder == access.DIRECTOR:
            return holder
        return holder.tournament, live.name_of(self._at(holder.tournament)[0], holder.person)

    # Disputes

    def dispute(
        self, address: str, for_: str, reason: str, *, record: Mapping[str, Any] | File | None = None
    ) -> reports.Disputed:
        """Open a dispute on a hand or a table, perhaps with one hand record as evidence."""
        evidence = read_document(Path(record)) if isinstance(record, str | Path) else record
        _, receipt, number = self._do(
            address, lambda desk: disputes.open_dispute(desk, read_address(address), for_, reason, evidence)
        )
        return reports.Disputed(receipt.address, receipt.head, receipt.notes, number)

    def disputes(self, cup: str) -> builtins.list[reports.DisputeRow]:
        tournament, _ = self._at(_cup(cup))
        return [trail.dispute_row(tournament, dispute, self._log) for dispute in tournament.disputes.values()]

    def ruling(
        self,
        cup: str,
        dispute: int,
        reason: str,
        *,
        dismiss: bool = False,
        void: bool = False,
        adjust: Named[int] = (),
        forfeit: str | None = None,
        places: Named[int] = (),
        play_again: bool = False,
        keep: bool = False,
        replay: bool = False,
    ) -> reports.Seated:
        """Decide a dispute in one of four ways.

        `places` or `play_again` settle a match left with no winner.
        """
        ways: dict[RulingKind, object] = {
            "dismiss": dismiss,
            "void": void,
            "adjust": adjust,
            "forfeit": forfeit,
        }
        kinds = [kind for kind, chosen in ways.items() if chosen] or (["adjust"] if places else [])
        if len(kinds) != 1 or (dismiss and (places or play_again)):
            raise BadInput("A ruling is one of --dismiss, --void, --adjust NAME=AMOUNT and --forfeit NAME.")
        decision = disputes.Decision(
            kinds[0], reason, adjust, forfeit, places, play_again, _choice(keep, replay)
        )
        return replace(
            self._seating(_cup(cup), lambda desk: disputes.rule(desk, dispute, decision)), address=_cup(cup)
        )

    # Reading

    def list(self) -> builtins.list[reports.TournamentRow]:
        from .projections import queries

        with self._models.reading() as db:
            return queries.tournaments(db)

    def tournament(self, cup: str) -> reports.TournamentRow:
        from .projections import queries

        with self._models.reading() as db:
            return queries.tournament(db, read_address(cup).cup)

    def status(self, cup: str) -> reports.Status:
        """Where a tournament stands, which tables are still out, and what to do next."""
        return overview.status(open_book(self._log, read_address(cup).cup))

    def head(self, cup: str) -> str:
        """The tournament's last hash, which vouches for every finished table."""
        return open_book(self._log, read_address(cup).cup).chain.hash

    def state(self, cup: str) -> str:
        """`entering`, `playing`, `finished` or `abandoned`."""
        return self._at(cup)[0].status

    def next_command(self, cup: str) -> tuple[str, ...]:
        return overview.next_command(self._at(cup)[0])

    def entrants(self, cup: str) -> builtins.list[reports.EntrantRow]:
        from .projections import queries

        with self._models.reading() as db:
            return queries.entrants(db, _cup(cup))

    def tables(self, address: str, *, plan: bool = False) -> builtins.list[reports.TableRow]:
        """Who sits where. With `plan`, the rounds to come, where the format fixes them."""
        from .projections import queries

        where = read_address(address)
        if plan:
            return [row for row in overview.plan(self._at(address)[0]) if where.round in (None, row.round)]
        with self._models.reading() as db:
            found = queries.tables(db, where)
        dealt = (
            row.status == "waiting" and (last := self._log.last(row.address)) and last.originator_version > 1
            for row in found
        )
        return [
            replace(row, status="playing") if playing else row
            for row, playing in zip(found, dealt, strict=True)
        ]

    def standings(
        self, cup: str, *, after_round: int | None = None, as_published: bool = False
    ) -> builtins.list[reports.Standing]:
        """Best first. `as_published` gives them as they were before any later correction or ruling."""
        from .projections import queries

        where = read_address(cup)
        if (after_round := where.round if after_round is None else after_round) is None and not as_published:
            with self._models.reading() as db:
                return queries.standings(db, where.cup)
        tournament, _ = self._at(cup)
        number = tournament.round_at(
            where._replace(round=max(tournament.rounds, default=1) if after_round is None else after_round)
        ).number
        return rows.standing_rows(
            overview.as_first_published(self._log, where.cup, number) if as_published else tournament, number
        )

    def explain(self, cup: str, name: str, *, after_round: int | None = None) -> reports.Explanation:
        """Each round's part in an entrant's place."""
        return overview.explain(self._at(cup)[0], name, after_round)

    def prizes(self, cup: str) -> builtins.list[reports.Prize]:
        return rows.prize_rows(self._at(cup)[0])

    def race(self, cup: str, *, after_round: int | None = None) -> charts.Race:
        return charts.race(self._at(cup)[0], after_round)

    def brackets(self, cup: str) -> builtins.list[charts.Bracket]:
        return charts.brackets(self._at(cup)[0])

    def leaderboard(self, game: str | None = None) -> builtins.list[reports.Rating]:
        from .projections import people

        with self._models.reading() as db:
            return people.leaderboard(db, game and find_game(game).id)

    def season(
        self, name: str, *, rank_by: str = "score", best: int | None = None
    ) -> builtins.list[reports.SeasonRow]:
        from .projections import people

        with self._models.reading() as db:
            return people.season(db, name, rank_by.lower(), best)

    def player(
        self, name: str, *, from_: datetime.date | None = None, to: datetime.date | None = None
    ) -> builtins.list[reports.Appearance]:
        from .projections import people

        with self._models.reading() as db:
            return people.appearances(db, name, from_, to)

    def position(self) -> int:
        """The position of the log's last event."""
        return self._log.position()

    def streams_grown(self, after: int, stop: int) -> builtins.list[str]:
        """The tournaments and tables that have an event between these two positions."""
        return [*dict.fromkeys(str(stored.originator_id) for stored in self._log.notifications(after, stop))]

    def events(
        self, cup: str | None = None, *, after: int = 0, follow: bool = False
    ) -> Iterator[reports.LoggedEvent]:
        """The log in commit order, with every card. With `follow` it waits for more, and never ends."""
        name = self._at(_cup(cup))[0].name if cup else None
        while True:
            stop = self.position()
            yield from logged_events(self._log, name, after, stop)
            if not follow:
                return
            after = max(after, stop)
            time.sleep(0.2)

    def replay(
        self,
        address: str,
        *,
        until: int | None = None,
        as_: str | None = None,
        public: bool = False,
        scenes: bool = False,
    ) -> Iterator[Step]:
        """Event by event, as an auditor sees it, or a person, or the public.

        `scenes` adds the table's state.
        """
        tournament, where = self._at(address)
        person = live.person_named(tournament, as_) if as_ else None
        steps = replay_steps(self._log, tournament, where, person, public, scenes)
        return steps if until is None else steps_until(steps, until, one_table=where.table is not None)

    def replay_by_seat(self, address: str) -> dict[str, Iterator[Step]]:
        """For an auditor: a table or a hand as each person saw it, under the log's own numbers."""
        return steps_by_seat(self._log, *self._at(address))

    @overload
    def audit(self, address: str) -> HandAudit | TableAudit | trail.Trail: ...
    @overload
    def audit(self, address: str, *, move: int) -> MoveAudit: ...
    @overload
    def audit(self, address: str, *, player: str) -> trail.Statement: ...
    def audit(self, address: str, *, move: int | None = None, player: str | None = None) -> object:
        """Of a hand, a table or a tournament; of one `move` of a hand; or a `player`'s statement."""
        tournament, where = self._at(address)
        if (move is not None and where.hand is None) or (player and where.round is not None):
            raise BadInput("--move goes with a hand, such as cup/r1/t1/h1, and --player with a tournament.")
        if where.round is None:
            return (
                trail.statement(self._log, tournament, player)
                if player
                else trail.trail(self._log, tournament)
            )
        if move is not None:
            return audit_move(self._log, tournament, where, move)
        return (audit_table if where.hand is None else audit_hand)(self._log, tournament, where)

    # Proof

    def verify(
        self, cup: File | None = None, *, head: str | None = None, report: Report = _silent
    ) -> Verification:
        """Check one tournament or all of them. A `Path` is a bundle, and needs no store."""
        kept = None if head is None else read_head(head)
        if isinstance(cup, Path):
            return bundles.verify_bundle(cup, kept, report)
        from .projections.verifying import verify_store

        return verify_store(self._log, self._models, cup and _cup(cup), kept, report)

    @overload
    def export(self, address: str, *, hands: bool = True) -> Iterator[dict[str, Any]]: ...
    @overload
    def export(self, address: str, file: File, *, report: Report = ...) -> reports.Moved: ...
    def export(
        self, address: str, file: File | None = None, *, hands: bool = True, report: Report = _silent
    ) -> object:
        """The finished hands as hand records; or, to a `file`, a tournament's whole log as a bundle."""
        if file is None:
            return hand_records(self._log, *self._at(address))
        header, count = bundles.export(self._log, _cup(address), Path(file), report)
        notes = [
            f"{len(header.open)} tables are in play, and the bundle shows every card, and those to come."
        ] * bool(header.open)
        return reports.Moved(header.tournament, header.head, tuple(notes), count)

    def import_(self, file: File, *, name: str | None = None) -> reports.Moved:
        """Add a bundle's tournament to this store, or bring it up to date."""
        cup, added = bundles.import_bundle(lambda: self._log, Path(file), name)
        return reports.Moved(cup, self.head(cup), (), added)

    def rebuild(self, *, report: Report = _silent) -> int:
        """Drop the read models and make them again. Gives the position that they reach."""
        self._models.rebuild(report)
        return self.position()

    def backup(self, file: File) -> None:
        """Copy the store, as it stands at one moment, to a new SQLite file. Others may go on writing."""
        self._log.back_up(Path(file))


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "director"


def _cup(address: str) -> str:
    where = read_address(address)
    if where.round is not None:
        raise BadInput(f"Name the tournament alone: {where.cup}, not {where}.")
    return where.cup


def _choice(keep: bool, replay: bool) -> Choice:
    if keep and replay:
        raise BadInput("Choose --keep or --replay, not both (TN-34).")
    return "keep" if keep else "replay" if replay else None
