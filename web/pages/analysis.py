"""An analysis in the replay viewer: the marked moves, the choices at each, and the other lines."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...api.backstage import Backstage
from ...domain.engine.cards import PACKS, PackName
from ...domain.engine.record import HandRecord, read_record
from ...domain.engine.scene import counted, with_names
from ...domain.language import tr
from ...infra.plugins import find_game
from ...projections.history.lines_of_play import Beat, as_recorded, other_line
from ...projections.history.turning_points import TurningPoint, turning_points
from ...tournaments.analysis.answers import Comparison, HandMarks, Mark
from ...tournaments.analysis.sampling import Sampling
from .rendering import render
from .viewer import STYLES, Frame, Pool, Replay, Viewpoint, replay_data

SCRIPT = "viewer/analysed.js"
BID_TURNS = {"lost": ", and lost the bid", "given": ", and gave the bid", None: ""}


class Line(NamedTuple):
    key: str
    first: int
    """The number of its first event."""
    solved: bool
    ending: Beat | None
    """None if it stops short, for want of a card that was never dealt."""


class Stop(NamedTuple):
    """A turning point, and where it is in the replay."""

    point: TurningPoint
    n: int
    lines: dict[str, Line]


def stored_page(club: Backstage, found: Comparison | HandMarks, seconds: float, sampling: Sampling) -> str:
    """Return the page for a stored hand, with the replay's own numbers, rulings and views."""
    address, pool = str(found.address), Pool()
    record = read_record(next(club.export(address)), find_game)
    points = turning_points(record, found, seconds, sampling._replace(gone=club.cards_gone(address)))
    replay = replay_data(club, address, None, None, pool=pool)
    with club.speaking_for(address):
        return _page(record, found, points, replay, pool, club.head(address))


def record_page(
    record: HandRecord, found: Comparison | HandMarks, seconds: float, sampling: Sampling, title: str
) -> str:
    """Return the page for a hand record, which may be unfinished, or end in an illegal move."""
    names = record.names or tuple(f"Seat {seat}" for seat in range(1, record.setup.seats + 1))
    record, pool = record._replace(names=names), Pool()
    beats = as_recorded(record)
    if isinstance(found, Comparison) and not (found.played and found.played_is_legal):
        beats.append(_never_made(found, beats[-1], names))
    frames = _frames(beats, 1, 1, title, None, record, pool)
    replay: Replay = {
        "address": title,
        "title": "",
        "hands": None,
        "note": None,
        "views": [{"label": tr("All cards"), "person": None, "frames": frames}],
        "parts": [],
        "rulings": [],
    }
    return _page(record, found, turning_points(record, found, seconds, sampling), replay, pool, None)


def _never_made(found: Comparison, last: Beat, names: Sequence[str]) -> Beat:
    """A move that is illegal, or still to come, has no event. It needs a line for its number and mark."""
    did = f"chooses {_shown(found.pack, found.played)}, which is illegal" if found.played else "is to move"
    return Beat(f"{names[found.seat - 1]} {did}", (), last.scene, begins_a_move=True)


def words_for(pack: PackName, names: Sequence[str]) -> dict[str, object]:
    """Return the functions with which analysis/parts.html words a hand."""
    return {"named": partial(with_names, names=names), "shown": partial(_shown, pack), "cost": _cost}


def _page(
    record: HandRecord,
    found: Comparison | HandMarks,
    points: Sequence[TurningPoint],
    replay: Replay,
    pool: Pool,
    head: str | None,
) -> str:
    real, stops, views = replay["views"][0]["frames"], [], list[Viewpoint]()
    event_of = {frame["move"]: frame["n"] for frame in real if "move" in frame}
    for point in points:
        first = event_of[point.move]
        before, lines = [frame for frame in real if frame["n"] < first], {}
        for choice, line in point.lines.items():
            if not (beats := other_line(record, point.move, line.moves)):
                continue
            key, ending = f"line-{len(views) + 1}", beats[-1] if beats[-1].payouts is not None else None
            frames = _frames(
                beats, first, point.move, real[0]["address"], real[0]["hand"], record, pool, imagined=True
            )
            views.append({"label": key, "person": None, "key": key, "frames": [*before, *frames]})
            lines[choice] = Line(key, first, line.solved, ending)
        stops.append(Stop(point, first, lines))
    _mark(replay, stops, {n: move for move, n in event_of.items()})
    replay["lines"], replay["parts"] = views, pool.written()
    return render(
        "analysis/viewer.html",
        (*STYLES, "analysis.css"),
        SCRIPT,
        live=False,
        title=replay["address"],
        data=replay,
        head=head,
        found=found,
        stops=stops,
        really_paid=real[-1].get("payouts"),
        opens_at=stops[0].n if isinstance(found, Comparison) else None,
        **words_for(found.pack, record.names),
    )


def _frames(
    beats: Sequence[Beat],
    first: int,
    move: int,
    address: str,
    hand: int | None,
    record: HandRecord,
    pool: Pool,
    imagined: bool = False,
) -> list[Frame]:
    """`first` is the number of the first event, and `move` of the first move."""
    frames: list[Frame] = []
    for n, beat in enumerate(beats, start=first):
        frame: Frame = {
            "n": n,
            "address": address,
            "hand": hand,
            "type": "" if beat.payouts is None else "hand-settled",
            "text": beat.text,
            "rules": beat.rules,
            "how": None,
            "scene": pool.scene(beat.scene, record.names),
            "imagined": imagined,
        }
        if beat.begins_a_move:
            frame["move"] = move
            move += 1
        if beat.payouts:
            frame["payouts"] = beat.payouts
        frames.append(frame)
    return frames


def _mark(replay: Replay, stops: Sequence[Stop], move_at: Mapping[int, int]) -> None:
    """Give every view the marks, and the moves' numbers that the analysis speaks of."""
    marks = {stop.n: _cost(stop.point.mark) if stop.point.mark else "compared" for stop in stops}
    for view in replay["views"]:
        for frame in view["frames"]:
            logged = frame.get("logged", frame["n"])
            if logged in move_at:
                frame["move"] = move_at[logged]
            if mark := marks.get(logged):
                frame["mark"] = mark


def _cost(mark: Mark) -> str:
    if mark.method == "playouts":
        return f"cost about {mark.loss:.2f}"
    return f"cost {counted(int(mark.loss), 'point')}{BID_TURNS[mark.bid]}"


def _shown(pack: PackName, move: str) -> str:
    """Return a move as it is spoken, with a card by its name: `10♥`, `4 bastos down`, `bid 250`."""
    verb, *words = move.split()
    return " ".join((PACKS[pack].show(words[0]), *words[1:])) if verb == "play" and words else move
