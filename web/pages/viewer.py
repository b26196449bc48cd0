"""The replay viewer: one page that draws states which Python has worked out. It holds no rules."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NotRequired, TypedDict

import msgspec

from ...api.backstage import Backstage
from ...domain.address import read_address
from ...domain.engine.scene import Scene
from ...domain.errors import BadInput
from ...domain.language import tr
from ...projections.history.notes import Note
from ...projections.history.steps import Step
from .rendering import render

MOST_EVENTS = 20_000
STYLES, SCRIPT = ("screen.css", "table.css", "watching.css", "viewer.css"), "viewer/main.js"


class Frame(TypedDict):
    """One event. `scene` holds places in the replay's `parts`, and `afterwards` places in its `rulings`.

    But its second item is the seat to move, and its third the winner of a finished trick, or 0 for a tie.
    """

    n: int
    address: str
    hand: int | None
    type: str
    text: str
    rules: tuple[str, ...]
    how: str | None
    scene: list[int | None] | None
    logged: NotRequired[int]
    """Beside a view of all cards, a seat's event also has its number there, by which the views keep step."""
    move: NotRequired[int]
    """On a move's first event, its number in the hand, as `--move` counts. Only if all cards show."""
    payouts: NotRequired[tuple[int, ...]]
    afterwards: NotRequired[list[int]]
    mark: NotRequired[str]
    """What an analysis says of the move."""
    imagined: NotRequired[bool]
    """It belongs to another line, and never happened."""


class Viewpoint(TypedDict):
    label: str
    person: str | None
    frames: list[Frame]
    key: NotRequired[str]
    """Only another line has one, by which links name it."""


class Replay(TypedDict):
    """All that the replay viewer draws."""

    address: str
    title: str
    hands: int | None
    """How many hands the table has had, if the others are to be had from the same server."""
    note: str | None
    views: list[Viewpoint]
    lines: NotRequired[list[Viewpoint]]
    """In an analysis, other ways in which the hand could have gone."""
    parts: list[Any]
    rulings: list[dict[str, str]]


class Pool:
    """Each different part of a scene is written once, for most of a table stays put from event to event."""

    def __init__(self) -> None:
        self.parts: dict[Any, int] = {}
        self.rulings: dict[tuple[str, str], int] = {}
        """The kind and text of each note on the play, which most views share."""

    def ruling(self, note: Note) -> int:
        return self.rulings.setdefault((note.kind, note.text), len(self.rulings))

    def index(self, part: object) -> int:
        return self.parts.setdefault(part, len(self.parts))

    def written(self) -> list[Any]:
        parts: list[Any] = msgspec.to_builtins(list(self.parts))
        return parts

    def scene(self, scene: Scene | None, names: tuple[str, ...]) -> list[int | None] | None:
        if scene is None:
            return None
        common = self.index(
            (scene.pack, scene.caption, scene.middle, names, scene.result, scene.partnerships)
        )
        trick = (scene.trick_winner or 0) if scene.trick_over else None
        return [common, scene.to_move, trick, *map(self.index, scene.places)]


def _frame(step: Step, pool: Pool) -> Frame:
    frame: Frame = {
        "n": step.n,
        "address": step.address,
        "hand": step.hand,
        "type": step.type,
        "text": step.text,
        "rules": step.rules,
        "how": step.how,
        "scene": pool.scene(step.scene, step.names),
    }
    if step.type == "hand-settled":
        after_rulings = (note.payouts for note in step.afterwards if note.payouts)
        frame["payouts"] = next(after_rulings, step.data["payouts"])
    if step.afterwards:
        frame["afterwards"] = [pool.ruling(note) for note in step.afterwards]
    return frame


def _viewpoint(label: str, person: str | None, frames: Iterable[Frame]) -> Viewpoint:
    shown = list(islice(frames, MOST_EVENTS + 1))
    if len(shown) > MOST_EVENTS:
        raise BadInput(
            tr(
                "A page holds {most} events at most. Name a table or a hand, or use --until.",
                most=f"{MOST_EVENTS:,}",
            )
        )
    return {"label": label, "person": person, "frames": shown}


def _numbered_frames(steps: Iterable[Step], pool: Pool) -> Iterator[Frame]:
    """Only the steps of the view of all cards name their moves. In another, a gap would betray a signal."""
    moves = 0
    for step in steps:
        frame = _frame(step, pool)
        if step.type == "hand-started":
            moves = 0
        if step.move:
            moves += 1
            frame["move"] = moves
        yield frame


def _seats_frames(steps: Iterable[tuple[int, Step]], until: int | None, pool: Pool) -> Iterator[Frame]:
    for logged, step in steps:
        if until is not None and logged > until:
            return
        frame = _frame(step, pool)
        frame["logged"] = logged
        yield frame


def replay_data(
    club: Backstage,
    address: str,
    name: str | None,
    until: int | None,
    public: bool = False,
    pool: Pool | None = None,
) -> Replay:
    """Return all that the viewer draws. For a name, or the public, it holds only what they may see."""
    pool, where = pool or Pool(), read_address(address)
    person = name and club.person_named(address, name)
    with club.speaking_for(address):
        steps = club.replay(address, until=until, as_=name, public=public, scenes=True)
        label = person or (tr("The public") if public else tr("All cards"))
        views = [_viewpoint(label, person, _numbered_frames(steps, pool))]
        if not (name or public) and where.table is not None:
            for seated, seen in club.replay_by_seat(address).items():
                views.append(_viewpoint(seated, seated, _seats_frames(seen, until, pool)))
    unseen = (name or public) and not any(frame["scene"] for frame in views[0]["frames"])
    now = club.view(address, name, tend=False) if where.table and (public or unseen) else None
    return {
        "address": str(where),
        "title": club.title(address),
        "hands": now.hand if now and public else None,
        "note": now.note if now and unseen else None,
        "views": views,
        "parts": pool.written(),
        "rulings": [{"kind": kind, "text": text} for kind, text in pool.rulings],
    }


def replay_page(club: Backstage, address: str, name: str | None, until: int | None) -> str:
    data = replay_data(club, address, name, until)
    head = None if name else club.head(address)
    with club.speaking_for(address):
        return render("viewer.html", STYLES, SCRIPT, title=data["address"], data=data, head=head)
