"""Replays, straight from the log. They follow the stored events and never judge."""

from collections.abc import Iterator
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from ...domain.address import Address
from ...domain.engine.events import AUDITOR, PUBLIC, Event, Viewer
from ...domain.engine.scene import Scene, with_names
from ...domain.errors import BadInput, Refused, UnknownName
from ...domain.table.events import HandSettled, HandStarted, TableFinished, TableSeated, TableStruck
from ...domain.table.results import WITHHELD
from ...domain.table.sight import Sight
from ...domain.table.table import Table
from ...domain.tournament.events import (
    PrizePosted,
    ResultRecorded,
    SatOut,
    TablesSeated,
    TableUnseated,
    TournamentFinished,
)
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...infra.plugins import find_game
from ...infra.store.codec import Chain, Damaged, Entry, Row, decode_raw, split_state
from ...infra.store.log import Log
from ...tournaments.duplicate_deals import is_duplicate, still_secret, withheld
from ...tournaments.play.live import first_seat, player_at
from ...tournaments.streams import TableStream, following, open_table
from ..shapes import LoggedEvent, moment
from .wording import at_the_desk, at_the_table

_PUBLIC = TablesSeated, SatOut, ResultRecorded, PrizePosted, TournamentFinished


class Step(LoggedEvent, frozen=True, omit_defaults=True):
    """An event as one viewer sees it, in words, and if asked with the table just after it."""

    hand: int | None = None
    text: str = ""
    rules: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Who is in each seat. It is given with a scene."""
    scene: Scene | None = None


def names_in_order(names: list[str], order: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(names[player - 1] for player in order) if order else tuple(names)


def named_scene(scene: Scene, names: tuple[str, ...]) -> Scene:
    places = tuple(
        replace(place, notes=tuple(with_names(note, names) for note in place.notes)) for place in scene.places
    )
    middle = tuple(replace(pile, label=with_names(pile.label, names)) for pile in scene.middle)
    return replace(scene, caption=with_names(scene.caption, names), places=places, middle=middle)


def table_steps(
    tournament: Tournament,
    fixture: Fixture,
    stream: TableStream,
    player: Viewer,
    hand: int | None = None,
    scenes: bool = False,
    renumbered: bool = True,
) -> Iterator[Step]:
    duplicate = bool(stream.seated.duplicate) and (player != PUBLIC or still_secret(tournament, fixture))
    game, sight = find_game(stream.seated.game), Sight(player, duplicate)
    first_names = tournament.seat_names(fixture)
    names, number, chain = tuple(first_names), None, Chain(tournament.name, fixture.address)
    with following(chain):
        table = Table(fixture.address, stream.seated, game) if scenes and stream.entries[2:] else None
    for entry in stream.entries:
        event = entry.event
        with following(chain):
            if isinstance(event, HandStarted):
                number, names = event.hand, names_in_order(first_names, event.order)
            elif isinstance(event, TableFinished | TableStruck):
                number = None
            if table:
                table.evolve(event)
            if (seen := sight.see(event)) is not None and hand in (None, number):
                viewer = sight.viewer
                scene = (
                    game.scene(table.hand.view(viewer))
                    if table and table.hand and viewer is not None
                    else None
                )
                own = tuple(first_names) if isinstance(event, TableSeated | TableFinished) else names
                step = as_step(entry, seen, sight.n if renumbered else sight.fed, player, stream.seated, own)
                yield replace(
                    step, hand=number, names=names if scene else (), scene=scene and named_scene(scene, names)
                )
        chain.follow(entry)
        if isinstance(event, HandSettled) and event.hand == hand:
            return


def as_step(
    entry: Entry, seen: Event, n: int, player: Viewer, seated: TableSeated, names: tuple[str, ...]
) -> Step:
    remark, body = at_the_table(seen, find_game(seated.game), seated), entry.body
    step = Step(
        entry.originator_id,
        n,
        seen.type,
        moment(body.at),
        _data(seen),
        how=body.how,
        text=with_names(remark.text, names),
        rules=remark.rules,
    )
    if player == AUDITOR:
        return replace(step, hash=entry.hash, move=body.move, by=body.by)
    # A seat could try every unseen hand against any other hash. This one is salted.
    return replace(step, hash=entry.hash) if isinstance(seen, HandSettled) else step


def _data(event: Event) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(event))
    return data


def replay_steps(
    log: Log, tournament: Tournament, address: Address, person: str | None, public: bool, scenes: bool
) -> Iterator[Step]:
    """As the person sees it; with none, as the public does, or else an auditor."""

    def steps(fixture: Fixture) -> Iterator[Step]:
        stream = open_table(log, tournament.name, fixture.address, remember=False)
        dealt = sum(isinstance(entry.event, HandStarted) for entry in stream.entries)
        if address.hand is not None and not 1 <= address.hand <= dealt:
            raise UnknownName(f"There is no {address}: that table has had {dealt} hands.")
        player = player_at(fixture, person) if person or public else AUDITOR
        return table_steps(tournament, fixture, stream, player, address.hand, scenes)

    def wanted(fixture: Fixture) -> bool:
        return address.round in (None, fixture.round) and (not person or bool(first_seat(fixture, person)))

    def everything() -> Iterator[Step]:
        for entry in log.entries(tournament.name):
            event, body = entry.event, entry.body
            ended = (
                tournament.fixtures.get(event.table)
                if isinstance(event, ResultRecorded | TableUnseated) and event.hash
                else None
            )
            yield from steps(ended) if ended and ended.last_event and wanted(ended) else ()
            # The tournament's own events hold its key and seed, and evidence, so only an auditor is
            # shown them.
            if address.round is None and not (person or public):
                facts = tournament.name, entry.originator_version, event.type, moment(body.at), _data(event)
                yield Step(*facts, hash=entry.hash, by=body.by, text=at_the_desk(event, tournament))
        for fixture in filter(wanted, list(tournament.open.values())):
            yield from steps(fixture)

    if address.table is None:
        if address.round is not None:
            tournament.round_at(address)
        return everything()
    fixture = tournament.fixture_at(address)
    if person and not first_seat(fixture, person):
        raise Refused(f"{tournament.people[person].name} does not sit at {tournament.name}/{fixture.address}")
    return steps(fixture)


def steps_by_seat(log: Log, tournament: Tournament, address: Address) -> dict[str, Iterator[Step]]:
    fixture = tournament.fixture_at(address)
    stream = open_table(log, tournament.name, fixture.address, remember=False)
    return {
        name: table_steps(tournament, fixture, stream, seat, address.hand, scenes=True, renumbered=False)
        for seat, name in enumerate(tournament.seat_names(fixture), start=1)
    }


def steps_until(steps: Iterator[Step], last: int, one_table: bool) -> Iterator[Step]:
    """At one table `last` is an event's number. Elsewhere it counts events from the start."""
    for count, step in enumerate(steps, start=1):
        reached = step.n if one_table else count
        if reached > last:
            raise BadInput(f"This replay begins at event {reached}, so --until {last} shows nothing.")
        yield step
        if reached == last:
            return


def public_notices(log: Log, tournament: Tournament, after: int) -> list[Step]:
    """Anything else may hold a key, a seed, a command line, a card or free text, so only its type is told."""
    cup, notices = tournament.name, []
    # An event that came in since the tournament was read is of a table that it still has as open.
    secret = {fixture.address for fixture in withheld(tournament)}
    secret.update(address for address, f in tournament.open.items() if is_duplicate(tournament, f.seating))
    for entry in log.entries(cup, after):
        event = entry.event
        if isinstance(event, ResultRecorded):
            # Other tables may have these deals still to play (TN-47).
            event = replace(
                event, result=WITHHELD if event.table in secret else replace(event.result, by_deal=())
            )
        data = (
            {k: v for k, v in _data(event).items() if k not in ("n", "hash")}
            if isinstance(event, _PUBLIC)
            else {}
        )
        notices.append(Step(cup, entry.originator_version, event.type, moment(entry.body.at), data))
    return notices


def logged_events(log: Log, cup: str | None, after: int, stop: int) -> Iterator[LoggedEvent]:
    """The log in commit order. The data is passed on as it is stored, whatever its type."""
    for stored in log.notifications(after, stop):
        stream, n = str(stored.originator_id), stored.originator_version
        if cup in (None, stream.partition("/")[0]):
            hash_, raw = split_state(cast(Row, stored))
            try:
                body = decode_raw(raw)
                data = msgspec.json.decode(body.data)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise Damaged(stream, n, str(error)) from None
            yield LoggedEvent(
                stream, n, stored.topic, moment(body.at), data, stored.id, hash_, body.move, body.how, body.by
            )


def fixtures_at(tournament: Tournament, address: Address) -> list[Fixture]:
    """The tables that count under an address."""
    if address.table is not None:
        return [tournament.fixture_at(address)]
    if address.round is not None:
        tournament.round_at(address)
    fixtures = (f for f in tournament.fixtures.values() if not f.struck and address.round in (None, f.round))
    return sorted(
        fixtures, key=lambda fixture: (fixture.round, fixture.seating.table, fixture.seating.sitting)
    )
