"""A table as one person, or the public, sees it now."""

import datetime
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...domain.address import stream_id
from ...domain.engine.controls import Control, controls_for
from ...domain.engine.events import PUBLIC, Seat, Viewer
from ...domain.engine.hand import View
from ...domain.engine.moves import Amounts, Legal
from ...domain.engine.scene import Scene
from ...domain.language import tr, tr_later, tr_list
from ...domain.table.events import HandSettled, HandStarted
from ...domain.table.sight import seat_of
from ...domain.tournament.entrants import COMMAND
from ...domain.tournament.rounds import Fixture
from ...domain.tournament.tournament import Tournament
from ...tournaments.duplicate_deals import still_secret
from ...tournaments.play.clocks import deadline, round_ends
from ...tournaments.streams import TableStream
from ..history.account import TableAccount
from ..history.endings import endings
from ..history.last_scene import last_scene
from ..history.payments import payments_at
from ..history.scenes import scene_now
from ..history.steps import Step, as_step
from ..history.walk import names_in_order, walk
from ..shapes import EntrantRow, Status, Transfer, moment

SEEDED = tr_later(
    "This table is for practice: its cards come from a seed, and whoever knows or guesses it can see them all"
)


class TableView(Struct, frozen=True):
    address: str
    game: str
    status: str
    names: tuple[str, ...]
    seat: Seat | None
    hand: int
    n: int
    """How many events this viewer has been shown."""
    to_move: Seat | None
    view: View | None
    scene: Scene | None
    legal: Legal
    controls: tuple[Control, ...]
    """The legal moves as a page offers them."""
    default: str | None
    deadline: datetime.datetime | None
    commitment: str | None
    next_commitment: str | None
    hash: str | None
    """The table's hash when its last hand ended. A player can keep it for `verify --head`."""
    note: str | None
    """Why this viewer is shown no hand, at duplicate."""
    caution: str | None
    """What anyone who plays here must be told."""
    last_hand: bool
    """Time has been called, so the match ends with the hand in play."""
    payments: tuple[Transfer, ...]
    """Who pays whom, once a table that plays for stakes has finished."""
    paused: bool
    may_hint: bool
    """This is a practice game, and the viewer is on the clock."""
    given_up: bool
    """This viewer has given up the match, and any moves that are still needed are made for them."""
    round_ends: datetime.datetime | None
    """When time will be called, if there is a round clock."""


def table_view(tournament: Tournament, fixture: Fixture, stream: TableStream, player: Viewer) -> TableView:
    """Return a table as it is now, for the player who was first given that seat or for the public."""
    seen = stream.seen_by(player)
    table = stream.table if stream.has_hands else None
    names = names_in_order(tournament.seat_names(fixture), table.started.order if table else ())
    viewer = seat_of(player, table.order) if table and stream.seated.duplicate else player
    hand = table.hand if table and viewer is not None else None
    view = hand.view(viewer or PUBLIC) if hand else None
    to_move = table.to_move if table and hand else None
    due, ends = deadline(stream), round_ends(fixture, stream)
    paused = tournament.paused and not stream.closed
    given_up = bool(table and player in table.attendance.gone)
    playing = hand and viewer and to_move and not (stream.seated.real_cards or paused or given_up)
    legal = tuple(hand.legal(viewer)) if hand and viewer and playing else ()
    on_the_clock = bool(playing and viewer == to_move)
    scene = scene_now(stream, viewer or PUBLIC, names, view) if view else None
    if stream.closed:
        scene = last_scene(TableAccount(tournament, fixture, stream.entries), player, scene)
    return TableView(
        address=stream_id(tournament.name, fixture.address),
        game=stream.seated.game,
        status="finished" if stream.closed else "playing" if table or stream.seated.real_cards else "waiting",
        names=names,
        seat=viewer or None,
        hand=table.started.hand if table else 0,
        n=len(seen),
        to_move=to_move,
        view=view,
        scene=scene,
        legal=legal,
        controls=_controls(stream, view, legal) if view and legal else (),
        default=hand.default() if hand and on_the_clock else None,
        deadline=moment(due) if due and hand and not paused else None,
        commitment=(table and table.started.commitment) or None,
        next_commitment=(table and table.started.next_commitment) or None,
        hash=next((entry.hash for entry, event in reversed(seen) if isinstance(event, HandSettled)), None),
        note=_why_unseen(tournament, fixture, stream, player) if viewer is None else None,
        caution=tr(SEEDED) if stream.seated.seeded and not stream.seated.real_cards else None,
        last_hand=bool(table and table.time_called and not stream.closed),
        payments=payments_at(tournament, fixture),
        paused=paused,
        may_hint=tournament.settings.practice and on_the_clock,
        given_up=given_up,
        round_ends=moment(ends) if ends else None,
    )


def _controls(stream: TableStream, view: View, legal: Legal) -> tuple[Control, ...]:
    game, options = stream.table.game, stream.table.options

    def usual(amounts: Amounts) -> int:
        return game.usual_amount(amounts, _last_amount(stream, view.seat, amounts.verb))

    return controls_for(legal, view.hand, game.grammar, lambda move: game.label(move, view, options), usual)


def _last_amount(stream: TableStream, seat: Seat, verb: str) -> int | None:
    """Return the amount that a seat last chose with a verb."""
    if stream.seated.duplicate:
        # Others have sat in this seat, and their bets on these deals are secret (TN-47).
        return None
    start = f"{seat} {verb} "
    chosen = (entry.body.move or "" for entry in reversed(stream.entries) if entry.body.how is None)
    return next((int(move.removeprefix(start)) for move in chosen if move.startswith(start)), None)


def _why_unseen(tournament: Tournament, fixture: Fixture, stream: TableStream, player: Viewer) -> str | None:
    if player == PUBLIC:
        if still_secret(tournament, fixture):
            return tr("At duplicate the hands are secret until every table has played them (TN-47)")
        return tr("The round is over, and its hands are in the replay")
    if stream.closed or not stream.seated.duplicate:
        return None
    orders, names = stream.seated.duplicate.orders, tournament.seat_names(fixture)
    turn = next(turn for turn, order in enumerate(orders) if player in order)
    if turn < orders.index(stream.table.order):
        return tr("You have played these deals, and the others are playing them now")
    before = [names[seat - 1] for order in orders[:turn] for seat in order]
    return tr("You play these deals after {names}", names=tr_list(before))


def outside_bots(status: Status, entrants: Sequence[EntrantRow]) -> list[str]:
    """Return the names of the `cmd:` bots at open tables, which only `run` moves."""
    seated = {name for table in status.out for side in table.sides for name in side.entrants}
    return [row.name for row in entrants if row.name in seated and (row.bot or "").startswith(COMMAND)]


def news(
    tournament: Tournament, fixture: Fixture, stream: TableStream, player: Viewer, after: int
) -> list[Step]:
    """Return what the viewer has been shown since its event `after`."""
    seen = stream.seen_by(player)
    # The walk begins with the hand that was then in play, whose first event says who sits where.
    earlier = reversed(range(min(after, len(seen))))
    start = next((place for place in earlier if isinstance(seen[place][1], HandStarted)), 0)
    names = tournament.seat_names(fixture)
    held = endings(stream, player, names, seen[after][0].originator_version) if after < len(seen) else {}
    moments, steps = walk([entry for entry, _ in seen[start:]], names), []
    for n, (now, (entry, event)) in enumerate(zip(moments, seen[start:], strict=True), start=start + 1):
        if n > after:
            step, ending = as_step(now, event, n, player, stream.seated), held.get(entry.originator_version)
            steps.append(replace(step, scene=ending.scene, names=ending.names) if ending else step)
    return steps
