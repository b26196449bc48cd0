"""One table's events as steps: what one viewer sees of each, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ...domain.engine.events import AUDITOR, PUBLIC, Event, Viewer
from ...domain.engine.scene import Scene, with_names
from ...domain.table.events import HandSettled, HandStarted, TableSeated
from ...domain.table.results import Result
from ...domain.table.sight import Sight
from ...infra.plugins import find_game
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.rules.worth import by_seat
from ..shapes import LoggedEvent, moment
from .account import TableAccount
from .notes import Note, Notes
from .walk import Moment
from .wording import at_the_table, place_in_words


class Step(LoggedEvent, frozen=True, omit_defaults=True):
    """An event as one viewer sees it, in words, and if asked with the table just after it."""

    hand: int | None = None
    text: str = ""
    rules: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Who is in each seat. It is given with a scene."""
    scene: Scene | None = None
    afterwards: tuple[Note, ...] = ()
    """On the last event of a hand or a table, what has been decided about that since."""


def event_data(event: Event) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(event))
    return data


def named_scene(scene: Scene, names: Sequence[str]) -> Scene:
    places = tuple(
        replace(place, notes=tuple(with_names(note, names) for note in place.notes)) for place in scene.places
    )
    middle = tuple(replace(pile, label=with_names(pile.label, names)) for pile in scene.middle)
    return replace(scene, caption=with_names(scene.caption, names), places=places, middle=middle)


def as_step(now: Moment, seen: Event, n: int, player: Viewer, seated: TableSeated) -> Step:
    """Return the step for an event, of which `player` is shown `seen` under the number `n`."""
    entry, body = now.entry, now.entry.body
    remark = at_the_table(seen, find_game(seated.game), seated)
    step = Step(
        address=entry.originator_id,
        n=n,
        type=seen.type,
        at=moment(body.at),
        data=event_data(seen),
        how=body.how,
        hand=now.hand,
        text=with_names(remark.text, now.names),
        rules=remark.rules,
    )
    if player == AUDITOR:
        return replace(step, hash=entry.hash, move=body.move, by=body.by)
    # From any other event's hash, a seat could find the unseen cards by trying them all. This one is salted.
    return replace(step, hash=entry.hash) if isinstance(seen, HandSettled) else step


def table_steps(
    account: TableAccount,
    player: Viewer,
    hand: int | None = None,
    scenes: bool = False,
    renumbered: bool = True,
) -> Iterator[Step]:
    """Return the steps of a table, or of one `hand`, as the player who was first given that seat sees them.

    Unless they are `renumbered` they keep the log's numbers, whose gaps show that something was hidden.
    """
    notes, held = Notes(account, player), None
    # Each step is held until the next comes, because the last one takes the closing notes.
    for step in _seen_steps(account, player, hand, scenes, renumbered):
        if held:
            yield held
        held = step
        if step.type == HandSettled.type and step.hand:
            held = replace(step, afterwards=notes.on_hand(step.hand))
    if held:
        closing = notes.on_table() if hand is None else notes.on_unseating()
        if hand is not None and held.type != HandSettled.type:
            closing = *notes.on_hand(hand), *closing
        if held.scene and closing and closing[-1].result:
            held = replace(held, scene=_with_result(held.scene, account, closing[-1].result))
        yield replace(held, afterwards=(*held.afterwards, *closing))


def _seen_steps(
    account: TableAccount, player: Viewer, hand: int | None, scenes: bool, renumbered: bool
) -> Iterator[Step]:
    open_to_all = player == PUBLIC and not still_secret(account.tournament, account.fixture)
    sight = Sight(player, duplicate=bool(account.seated.duplicate) and not open_to_all)
    for now in account.walk(follow_play=scenes):
        event = now.entry.event
        if (seen := sight.see(event)) is not None and hand in (None, now.hand):
            step = as_step(now, seen, sight.n if renumbered else sight.fed, player, account.seated)
            state = now.stream.table.hand if now.stream else None
            if state and sight.viewer is not None:
                scene = named_scene(account.game.scene(state.view(sight.viewer)), now.seats)
                step = replace(step, names=now.seats, scene=scene)
            yield step
        if isinstance(event, HandSettled) and event.hand == hand:
            return


def _with_result(scene: Scene, account: TableAccount, result: Result) -> Scene:
    """Return a table's last scene with the result as it stands. The game's own tallies know of no ruling."""
    if result == (account.first_result and replace(account.first_result, by_deal=())):
        return scene
    events = (entry.event for entry in reversed(account.entries))
    order = next(event.order for event in events if isinstance(event, HandStarted))
    side_in_seat = by_seat(account.fixture, range(len(account.sides)), order)
    places = tuple(
        replace(place, tally=place_in_words(result, side_in_seat[place.seat - 1]), notes=())
        for place in scene.places
    )
    return replace(scene, caption="The result as it stands", places=places)
