"""What a tournament had on record when a hash was kept."""

from collections.abc import Iterator

from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Entry, Row, decode
from .kept import Hand, Kept

Thing = tuple[str | int, ...]


class Past:
    """Says whether a thing may have been recorded before the kept hash, and an event written after it."""

    def __init__(self, kept: Kept, row: Row) -> None:
        self.kept, self.span = kept, kept.span(row)
        self._n = row.originator_version
        self._things: set[Thing] | None = None
        self._from = decode(kept.desk[self.span.first - 1]).body.at
        following = kept.desk[self.span.last : self.span.last + 1]
        self._until = decode(following[0]).body.at if following else None

    def close(self, tournament: Tournament) -> None:
        """Take the tournament as it stands for the past. Until then, all that it holds may be."""
        self._things = set(_recorded(tournament))

    def has(self, *thing: str | int) -> bool:
        return self._things is None or thing in self._things

    def has_hand(self, table: str, number: int) -> bool:
        hand = self.kept.tables[table].hands.get(number)
        return hand is not None and self._was_begun(table, hand)

    def _was_begun(self, table: str, hand: Hand) -> bool:
        if table == self.kept.table:
            return hand.n <= self._n
        # The hash does not vouch for another table that was open. Whoever could forge that table's times
        # could as well rewrite its hands, so nothing is lost by reading the times here.
        return self.has("table", table) and (self._until is None or hand.at <= self._until)

    def vouches_for(self, table: str, entry: Entry) -> bool:
        """Whether an event in a table's own stream is in the very chain that led to the hash."""
        return table == self.kept.table and entry.originator_version <= self._n

    def is_later(self, table: str, entry: Entry) -> bool:
        """Whether an event in a table's own stream may have come after the hash."""
        if table == self.kept.table:
            return not self.vouches_for(table, entry)
        return entry.body.at >= self._from

    def has_play(self, fixture: Fixture, hand: int | None) -> bool:
        """Whether a ruling on one hand of a table, or on all of it, bears on play that was recorded."""
        table = fixture.address
        if hand in self.kept.tables[table].hands:
            return self.has_hand(table, hand) or (table != self.kept.table and self.has_result(fixture))
        return self.has_result(fixture) or (hand is None and self.has_hand(table, 1))

    def has_result(self, fixture: Fixture) -> bool:
        return fixture.reported is not None and self.has("result", fixture.address)


def _recorded(tournament: Tournament) -> Iterator[Thing]:
    for entrant in tournament.entrants.values():
        yield "entrant", entrant.id
        yield from (("person", person) for person in entrant.members)
        if entrant.checked_in:
            yield "check-in", entrant.id
        if entrant.payment != "owing" or entrant.part_paid:
            yield "payment", entrant.id
    yield from (("re-buy", entrant) for entrant in tournament.rebuys)
    yield from (("wild card", entrant) for entrant in tournament.wild_cards)
    yield from (("stage", stage.number) for stage in tournament.stages)
    yield from (("tie", tie) for tie, breaks in tournament.tie_breaks.items() if breaks)
    for round_ in tournament.rounds.values():
        yield "round", round_.number
        yield from (("sit-out", round_.number, entrant) for entrant in round_.sit_outs)
    for table, fixture in tournament.fixtures.items():
        if fixture.struck:
            continue
        yield "table", table
        if fixture.reported or fixture.confirmation:
            yield "result", table
        if fixture.advanced is not None:
            yield "advancement", table
        yield from (("report", report.number) for report in fixture.score_reports)
    if tournament.finished:
        yield ("finish",)
