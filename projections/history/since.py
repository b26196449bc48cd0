"""What has changed since a kept hash: whatever came after it, and altered something recorded before it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...domain.address import Address, read_address, stream_id
from ...domain.language import ENGLISH, read_label, speaking
from ...domain.table.events import HandTakenBack
from ...domain.table.results import EntrantId
from ...domain.tournament import events as ev
from ...domain.tournament.tournament import Tournament
from ...infra.store.codec import Entry, Row, decode
from ...tournaments.proof.damage import is_under
from ...tournaments.proof.sound_tables import Part
from ...tournaments.proof.verdict import Change, Verification
from ..shapes import moment
from .alterations import Alteration, Alterations
from .kept import Kept
from .past import Past
from .wording import amounts_in_words

Watch = Callable[[Iterable[Part]], Iterable[Part]]
_LEAVING = {"time-outs": "ran out of time too often", "resigned": "resigned", "left": "at their own wish"}


def with_changes_since(
    hash_: str | None, verify: Callable[[Watch], Verification], under: Address | None = None
) -> Verification:
    """Return one tournament's verdict, with what has changed since a hash if one was kept.

    `verify` passes its rows through the watch that it is given. So they are read once, and the changes are
    those of the very rows that were verified. With a round or a table to be `under`, they are only
    those that bear on it or on its entrants.
    """
    if hash_ is None:
        return verify(lambda rows: rows)
    kept = Kept(hash_)
    verdict = verify(kept.watching)
    return replace(verdict, since=_changes(kept, kept.row, under) if verdict.ok and kept.row else ())


@speaking(ENGLISH)
def _changes(kept: Kept, row: Row, under: Address | None) -> tuple[Change, ...]:
    created = decode(kept.desk[0])
    assert isinstance(created.event, ev.TournamentCreated)
    tournament, past = Tournament(created.originator_id, created.event), Past(kept, row)
    alterations, changes = Alterations(tournament, past), list[tuple[Change, Alteration]]()
    ended_before = set[str]()
    for command in _commands(map(decode, kept.desk)):
        who, found = command[0].body.by or "", list[tuple[Entry, Alteration]]()
        for entry in command:
            n, event = entry.originator_version, entry.event
            if n > 1 and isinstance(event, ev.TournamentEvent):
                altered = alterations.of(event)
                if n > past.span.first or _rules_on(kept.table, event, tournament):
                    found += ((entry, each) for each in altered)
                tournament.evolve(event, n, entry.body.at, who)
            if n == past.span.first:
                ended_before = {table for table, each in tournament.fixtures.items() if each.last_event}
            if n == past.span.last:
                past.close(tournament)
        if any(each.alone for _, each in found):
            why = _reason(command)
            changes += ((_change(tournament, each, entry, who, why), each) for entry, each in found)
    changes += _hands_taken_back(tournament, past, ended_before - {kept.table})
    if under:
        seated = {e for each in tournament.fixtures.values() if is_under(under, each) for e in each.entrants}
        changes = [
            (change, each)
            for change, each in changes
            if _bears_on(under, change.address) and not (each.whose and _is_of_others(each, under, seated))
        ]
    return tuple(sorted((change for change, _ in changes), key=lambda change: change.when))


def _bears_on(where: Address, changed: str) -> bool:
    other = read_address(changed)
    return other.round in (None, where.round) and (where.table is None or other.table in (None, where.table))


def _is_of_others(found: Alteration, under: Address, seated: set[EntrantId]) -> bool:
    # A round's byes are its own, though those who have them sit at none of its tables.
    return seated.isdisjoint(found.whose) and not (found.address and under.table is None)


def _commands(entries: Iterable[Entry]) -> Iterator[Sequence[Entry]]:
    """Group a tournament's events by command. Only the first event of a command names its author."""
    command: list[Entry] = []
    for entry in entries:
        if command and entry.body.by is not None:
            yield command
            command = []
        command.append(entry)
    yield command


def _rules_on(table: str, event: ev.TournamentEvent, tournament: Tournament) -> bool:
    """Whether this is a ruling on the table whose hash was kept.

    That hash does not vouch for where the ruling stands in the tournament's stream, so it counts wherever.
    """
    return isinstance(event, ev.RulingMade) and tournament.disputes[event.dispute].opened.table == table


def _reason(command: Sequence[Entry]) -> str | None:
    """Return why a command was given: in its author's words, or else in the desk's."""
    reason = None
    for entry in command:
        match event := entry.event:
            case ev.ResultCorrected() | ev.RulingMade() | ev.TotalAdjusted():
                return event.reason
            case ev.Reinstated() | ev.TournamentAbandoned():
                return event.reason
            case ev.Withdrew() if event.why:
                return _LEAVING[event.why]
            case ev.TableUnseated():
                reason = reason or read_label(event.reason)
    return reason


def _hands_taken_back(
    tournament: Tournament, past: Past, ended_before: set[str]
) -> Iterator[tuple[Change, Alteration]]:
    """Yield the one change that a table's stream makes alone. Any other has an event in the tournament's."""
    for table, notes in past.kept.tables.items():
        for entry in () if table in ended_before else notes.taken_back:
            event = entry.event
            assert isinstance(event, HandTakenBack)
            if past.has_hand(table, event.hand) and past.is_later(table, entry):
                fixture = tournament.fixtures[table]
                paid = amounts_in_words(tournament.seat_names(fixture), event.payouts)
                address = f"{tournament.lasting(fixture)}/h{event.hand}"
                found = Alteration("take-back", "the hand", paid, "taken back", address)
                yield _change(tournament, found, entry, entry.body.by or "", None), found


def _change(tournament: Tournament, found: Alteration, entry: Entry, who: str, why: str | None) -> Change:
    return Change(
        kind=found.kind,
        address=stream_id(tournament.name, found.address),
        what=found.what,
        before=found.before,
        after=found.after,
        who=who,
        when=moment(entry.body.at),
        why=why,
        stream=entry.originator_id,
        n=entry.originator_version,
    )
