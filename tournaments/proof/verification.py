"""`verify`: one pass over a tournament's rows, in the order of a bundle."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.engine.events import Event
from ...domain.errors import BadInput, CroupierError, listed
from ...domain.language import ENGLISH, speaking
from ...domain.tournament import events as ev
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import REVISION, Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Body, Damaged, Row, body_in, split_state
from ..rules.judge import judge_creation
from ..streams import MISFITS
from .links import Failure, Links
from .snapshot import table_order
from .sound_tables import Part, SoundTable
from .table_check import TableCheck
from .tournament_check import TournamentCheck, check_envelope
from .verdict import Verification


class Verifier:
    """Verifies one tournament's rows, given in the order of a bundle.

    With `judging` off, only what `import` needs is checked: the links, the types and the order. With
    `wanted`, only the rows of those tables are expected, and the others' recorded results are taken on trust.
    """

    def __init__(
        self,
        cup: str,
        kept: str | None = None,
        judging: bool = True,
        wanted: Callable[[Fixture], bool] = lambda _: True,
    ) -> None:
        self.wanted = wanted
        self.cup = cup
        self.links = Links(cup)
        self.check: TournamentCheck | None = None
        self.events = self.hands = 0
        self.kept, self.found_kept = kept, False
        self.open_tables: dict[str, Links] = {}
        self._judging = judging
        self._wrong: Failure | None = None
        self._outdated: list[tuple[Failure, int | None]] = []
        self._table: TableCheck | None = None

    @property
    def is_judging(self) -> bool:
        """After the first wrong event only the links are checked, to say whether all is intact."""
        return self._judging and not self._wrong

    @speaking(ENGLISH)
    def verify(
        self,
        parts: Iterable[Part],
        report: Callable[[int], None],
        check_ends: Callable[["Verifier"], None] = lambda _: None,
    ) -> Verification:
        remaining, last, reported = iter(parts), None, 0
        try:
            for part in remaining:
                if isinstance(part, SoundTable):
                    self._adopt(part)
                else:
                    last = part if part.originator_id == self.cup else last
                    self.feed(part)
                if self.events >= reported + 4096:
                    report(reported := self.events)
            self.end()
            check_ends(self)
        except Failure as broken:
            self._judging = False
            # The head is the tournament's last hash, however early the check stopped.
            with suppress(BadInput):
                for part in remaining:
                    last = (
                        part if not isinstance(part, SoundTable) and part.originator_id == self.cup else last
                    )
            head = self.links.hash
            with suppress(Damaged):
                head = split_state(last)[0] if last else head
            verdict = self._verdict(self._wrong or broken, intact=False)
            return replace(verdict, head=head, heads={self.cup: head})
        return self._verdict(
            self._wrong or self._standing_disagreement(), intact=not self._wrong or self._wrong.intact
        )

    def _verdict(self, failure: Failure | None, intact: bool) -> Verification:
        notes = tuple(_cautions(self.check.tournament)) if self.check else ()
        head = self.links.hash
        verdict = Verification(True, intact, self.events, self.hands, head, {self.cup: head}, notes=notes)
        return verdict.failing(failure, intact) if failure else verdict

    def feed(self, row: Row) -> None:
        self.events += 1
        table = self._table
        if table and row.originator_id == table.links.stream:
            table.feed(row)
        elif row.originator_id == self.cup:
            self._tournament_row(row)
        else:
            self._first_row(self._next_table(row), row)
        if self.kept and (self._table or self).links.hash.startswith(self.kept):
            self.found_kept = True

    def _adopt(self, sound: SoundTable) -> None:
        """Take the rest of a table as checked. Its first row has just been fed."""
        assert self._table is not None
        self._table.adopt(sound.summary)
        self.events += sound.summary.links.n - 1
        if self.kept and any(hash_.startswith(self.kept) for hash_ in sound.summary.hashes):
            self.found_kept = True

    def _first_row(self, table: TableCheck, row: Row) -> None:
        table.feed(row)
        with self._judged(table.links) as judging:
            if judging and self.check and (seated := table.summary.seated):
                self.check.check_first_event(table.links.address, seated)
        table.seated_rightly = not self._wrong

    def _next_table(self, row: Row) -> TableCheck:
        address = row.originator_id.partition("/")[2]
        fixture = self.check.tournament.fixtures.get(address) if self.check else None
        if fixture is None or fixture.last_event or address in self.open_tables:
            cause = "the tournament has seated no such table" if fixture is None else "it is out of its place"
            raise Failure(row.originator_id, row.originator_version, cause, intact=False)
        if self._table:
            self._still_open(self._table)
            if table_order(self.cup, address) < table_order(self.cup, self._table.links.address):
                raise Failure(
                    row.originator_id, row.originator_version, "it is out of its place", intact=False
                )
        self._table = TableCheck(row.originator_id, self.is_judging)
        return self._table

    def _still_open(self, table: TableCheck) -> None:
        if table.summary.closed:
            cause = f"it is missing: {table.links.stream} has ended, and nothing here records that"
            raise self.links.broken(cause, self.links.n + 1)
        self._take_in(table, None)
        self.open_tables[table.links.address] = table.links

    def _tournament_row(self, row: Row) -> None:
        self.links.add(row)
        try:
            body = body_in(row)
        except Damaged as damage:
            raise self.links.broken(damage.cause) from None
        if self.check is None:
            self._begin(body)
            return
        if body.by is not None:
            with self._judged(self.links) as judging:
                if judging:
                    self.check.end_command()
        self._table_before(body.data)
        with self._judged(self.links) as judging:
            if judging:
                self.check.judge(body, self.links.n)
        try:
            self.check.tournament.evolve(body.data, self.links.n, body.at, body.by or "")
        except MISFITS:
            raise self.links.broken("it does not fit the events before it") from None

    def _begin(self, body: Body[Event]) -> None:
        event = body.data
        if not isinstance(event, ev.TournamentCreated) or not 1 <= event.revision <= REVISION:
            raise self.links.broken("it does not create a tournament under rules that are known here")
        try:
            self.check = TournamentCheck(self.cup, event)
        except ValueError as error:
            raise self.links.broken(str(error)) from None
        with self._judged(self.links) as judging:
            if judging:
                check_envelope(body, begins_a_command=True)
                judge_creation(event)

    def wants(self, address: str) -> bool:
        fixture = self.check.tournament.fixtures.get(address) if self.check else None
        return fixture is None or self.wanted(fixture)

    def _table_before(self, event: Event) -> None:
        """Check that a table's rows come just before the event that records its end, and nowhere else."""
        table, self._table = self._table, None
        if not (
            isinstance(event, ev.ResultRecorded | ev.TableUnseated) and event.hash and self.wants(event.table)
        ):
            if table or self.open_tables:
                raise self.links.broken("it is out of its place, after a table whose end it does not record")
            return
        stream = stream_id(self.cup, event.table)
        if table is None or table.links.stream != stream or self.open_tables:
            raise Failure(stream, 1, "it is missing, or out of its place", intact=False)
        self._keep_wrong(table)
        if table.links.n < event.n:
            raise table.links.broken("it is missing", table.links.n + 1)
        if (table.links.n, table.links.hash) != (event.n, event.hash) or not table.summary.closed:
            raise table.links.broken(
                f"the table was rewritten: event {self.links.n} of {self.cup} records another end"
            )
        self._take_in(table, event)

    def _take_in(self, table: TableCheck, event: ev.ResultRecorded | ev.TableUnseated | None) -> None:
        self.hands += len(table.summary.hands)
        self._keep_wrong(table)
        summary = table.end()
        with self._judged(self.links if event else table.links) as judging:
            if judging and self.check:
                self.check.check_table(summary, event)

    def _keep_wrong(self, table: TableCheck) -> None:
        wrong, seated = table.wrong, table.summary.seated
        if wrong and seated:
            table.wrong = None
            if wrong.intact and 1 <= seated.revision < _revision_of(seated.game):
                wrong.cause = (
                    f"it was played under revision {seated.revision} of the rules, "
                    f"since corrected: {wrong.cause}"
                )
                self._outdated.append((wrong, table.wrong_in_hand))
            else:
                self._wrong = self._wrong or wrong
                self._wrong.intact &= wrong.intact

    @contextmanager
    def _judged(self, links: Links, n: int | None = None) -> Iterator[bool]:
        """Yield whether to judge the event, and keep an error raised inside as the first wrong event."""
        try:
            yield self.is_judging
        except Failure as wrong:
            self._wrong = wrong
        except (CroupierError, *MISFITS) as error:
            cause = _cause_of(error)
            self._wrong = Failure(links.stream, n or links.n, cause, intact=True)

    def end(self) -> None:
        if self.check is None:
            raise self.links.broken("it is missing", 1)
        if self._table:
            self._still_open(self._table)
        for address in filter(self.wants, self.check.tournament.open.keys() - self.open_tables.keys()):
            raise Failure(stream_id(self.cup, address), 1, "it is missing", intact=False)
        with self._judged(self.links, self.links.n + 1) as judging:
            if judging:
                self.check.end_command()
                for n, cause in self.check.citations.wrong():
                    self._wrong = self._wrong or Failure(self.cup, n, cause, intact=True)

    def _standing_disagreement(self) -> Failure | None:
        """Return the first failure due to an older revision of the rules that no ruling covers, or None."""
        disputes = self.check.tournament.disputes.values() if self.check else ()
        ruled = {(stream_id(self.cup, d.opened.table), d.opened.hand) for d in disputes if d.ruling}
        return next(
            (f for f, hand in self._outdated if not ruled & {(f.stream, hand), (f.stream, None)}), None
        )


def _cautions(tournament: Tournament) -> Iterator[str]:
    """Yield warnings about who could have seen a tournament's cards, however right its play."""
    if tournament.settings.seed is not None:
        yield f"{tournament.name} was made with a seed, so whoever knew it could foresee the deals."
    if bots := [entrant.name for entrant in tournament.entrants.values() if entrant.unconfined]:
        yield f"In {tournament.name}, {listed(bots)} could run unconfined, and so could read every card."


def _cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, CroupierError) else "it does not fit the events before it"


def _revision_of(game: str) -> int:
    try:
        return find_game(game).revision
    except BadInput:
        return 0
