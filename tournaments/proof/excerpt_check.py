"""Verifying a proof: it is laid out as a tournament of one table, and given to the usual verifier."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ...domain.engine.events import Event
from ...domain.errors import Refused
from ...domain.table.events import TableSeated
from ...domain.tournament import events as ev
from ...domain.tournament.fitting import fits
from ...domain.tournament.tournament import REVISION
from ...infra.store.codec import NO_HASH, Body, Row, decode_raw, encode, sealed
from ..rules.first_event import first_event
from .excerpt import BEARING_ON_A_TABLE, MAY_BE_CUT, DeskLine
from .links import Failure
from .table_proof import Proof
from .tournament_check import TournamentCheck
from .verification import Verifier


class Place(NamedTuple):
    """The number and hash that an event has where a proof is laid out."""

    n: int
    hash: str
    is_proved: bool
    """False if only the club's signature puts it there, and no hash that can be worked out again."""


class LaidOut:
    """A proof as the rows of a bundle. Its tournament's events are numbered and hashed afresh.

    Raises `Failure` if one of those events does not match the hash that it had in the whole tournament.
    """

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.rows: list[Row] = []
        self.lines: dict[int, DeskLine] = {}
        """By its number here, each event that the tournament really has."""
        self._n, self._hashes, self._at = 0, [NO_HASH], 0
        self._make_up(proof.cast.opening(proof.header.id))
        table, last = list(proof.rows()), 0
        for line in proof.desk:
            body = self._body(line, after=last)
            if line.n == proof.ended_at:
                self.rows += table
                table = []
            self._add(line.type, replace(body, by=line.by))
            self.lines[self._n], last = line, line.n
        if table or not proof.lines:
            raise Failure(proof.stream, 0, "it does not hold a table and its end", intact=False)
        self._make_up(proof.cast.closing())

    def real_number(self, stream: str | None, n: int) -> int:
        """Return an event's number in the whole log, or 0 for one that only stands for the cast."""
        if stream != self.proof.header.tournament:
            return n
        return self.lines[n].n if n in self.lines else 0

    def _body(self, line: DeskLine, after: int) -> Body[Raw]:
        cup, stored = self.proof.header.tournament, line.body.encode()
        if line.n <= after or line.type not in BEARING_ON_A_TABLE:
            raise Failure(cup, line.n, "it is out of its place", intact=False)
        is_cut = line.type in MAY_BE_CUT and not line.hash
        if not is_cut and line.hash != sealed(line.previous, "", line.n, line.type, stored)[0]:
            raise Failure(cup, line.n, "it does not match its hash: it was altered", intact=False)
        try:
            body = decode_raw(stored)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Failure(cup, line.n, f"its body cannot be read: {error}", intact=False) from None
        if body.by not in (None, line.by):
            raise Failure(cup, line.n, "it is given two authors", intact=False)
        return body

    def _make_up(self, events: Iterable[Event]) -> None:
        for event in events:
            self._add(event.type, Body(at=self._at, data=Raw(encode(event))))

    def _add(self, topic: str, body: Body[Raw]) -> None:
        self._n, self._at = self._n + 1, body.at
        hash_, state = sealed(self._hashes[-1], "", self._n, topic, encode(body))
        self._hashes.append(hash_)
        self.rows.append(Row(self.proof.header.tournament, self._n, topic, state))

    def place_of(self, kept: str) -> Place | None:
        """Return where a hash of the whole log, or the start of one, stands here."""
        return next((place for hash_, place in self._places() if hash_.startswith(kept)), None)

    def _places(self) -> Iterator[tuple[str, Place]]:
        def at(n: int, is_proved: bool = True) -> Place:
            return Place(n, self._hashes[n], is_proved)

        for event in self.proof.lines:
            yield event.hash, Place(event.n, event.hash, is_proved=True)
        for n, line in self.lines.items():
            yield line.hash, at(n)
        for n, line in self.lines.items():
            yield line.previous, at(n - 1)
        claim = self.proof.claim
        if earlier := [n for n, line in self.lines.items() if line.n <= claim.n]:
            yield claim.hash, at(earlier[-1], is_proved=False)
        yield self.proof.header.head, at(self._n, is_proved=False)


class ExcerptCheck(TournamentCheck):
    """Checks a table against its tournament's events. The judge is not asked: it would need them all."""

    def judge(self, body: Body[Event], n: int) -> None:
        event = body.data
        if not (isinstance(event, ev.TournamentEvent) and fits(self.tournament, event)):
            raise Refused("it does not fit the events before it")
        self._note(event, n, body.at)

    def end_command(self) -> None:
        return

    def check_first_event(self, address: str, seated: TableSeated) -> None:
        # The key and the duplicate plan follow from the seed and the other tables, which are left out.
        due = first_event(self.tournament, self.tournament.fixtures[address], bytes(32))
        super().check_first_event(address, replace(seated, key=due.key, duplicate=due.duplicate))


class ExcerptVerifier(Verifier):
    def _begin(self, body: Body[Event]) -> None:
        event = body.data
        if not isinstance(event, ev.TournamentCreated) or not 1 <= event.revision <= REVISION:
            raise self.links.broken("its tournament's rules are unknown here")
        try:
            self.check = ExcerptCheck(self.cup, event)
        except ValueError as error:
            raise self.links.broken(str(error)) from None
