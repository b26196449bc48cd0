"""The replay viewer: one page that draws states which Python has worked out. It holds no rules."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import msgspec

from ...api.backstage import Backstage
from ...domain.address import read_address
from ...domain.engine.scene import Scene
from ...domain.errors import BadInput
from ...projections.history.replay import Step
from .rendering import render

MOST_EVENTS = 20_000
STYLES, SCRIPTS = ("screen.css", "table.css"), ("table.js", "viewer.js")


class _Pool:
    """Each different part of a scene is written once, for most of a table stays put from event to event."""

    def __init__(self) -> None:
        self.parts: dict[Any, int] = {}

    def index(self, part: object) -> int:
        return self.parts.setdefault(part, len(self.parts))

    def scene(self, scene: Scene | None, names: tuple[str, ...]) -> list[Any] | None:
        if scene is None:
            return None
        common = self.index((scene.pack, scene.caption, scene.middle, names))
        return [common, scene.to_move, *map(self.index, scene.places)]


def replay_data(
    club: Backstage, address: str, name: str | None, until: int | None, public: bool = False
) -> dict[str, Any]:
    """With a name, or for the public, nothing that they could not see is in it."""
    pool, where = _Pool(), read_address(address)

    def view(label: str, steps: Iterable[Step]) -> dict[str, Any]:
        shown = list(islice(steps, MOST_EVENTS + 1))
        if len(shown) > MOST_EVENTS:
            raise BadInput(
                f"A page holds {MOST_EVENTS:,} events at most. Name a table or a hand, or use --until."
            )
        frames = [
            {
                "n": s.n,
                "address": s.address,
                "hand": s.hand,
                "type": s.type,
                "text": s.text,
                "rules": s.rules,
                "how": s.how,
                "scene": pool.scene(s.scene, s.names),
            }
            | ({"payouts": s.data["payouts"]} if s.type == "hand-settled" else {})
            for s in shown
        ]
        return {"label": label, "frames": frames}

    first = view(
        name or ("The public" if public else "All cards"),
        club.replay(address, until=until, as_=name, public=public, scenes=True),
    )
    views = [first]
    if not (name or public) and where.table is not None:
        for person, steps in club.replay_by_seat(address).items():
            views.append(view(person, (step for step in steps if until is None or step.n <= until)))
    rulings = [
        {
            "address": row.address,
            "text": f"Dispute {row.dispute}, for {row.for_}: {row.reason}",
            "ruling": row.ruling and f"Ruling, {row.status}: {row.ruling}",
            "changes": row.changes,
        }
        for row in club.disputes(where.cup)
        if not (name or public) or row.ruling
        if f"{row.address}/".startswith(f"{where}/") or f"{where}/".startswith(f"{row.address}/")
    ]
    if (name or public) and club.deals_in_play(address):
        # A ruling's amounts and reason tell of deals that others have still to play (TN-47).
        rulings = []
    for ruling in rulings if name or public else ():
        # A complaint is free text, and may name cards that this viewer never saw.
        ruling["text"] = str(ruling["text"]).partition(",")[0]
    unseen = (name or public) and where.table and not any(frame["scene"] for frame in first["frames"])
    return {
        "address": str(where),
        "note": club.view(address, name, tend=False).note if unseen else None,
        "views": views,
        "parts": msgspec.to_builtins(list(pool.parts)),
        "rulings": rulings,
    }


def replay_page(club: Backstage, address: str, name: str | None, until: int | None) -> str:
    data = replay_data(club, address, name, until)
    return render(
        "viewer.html",
        STYLES,
        SCRIPTS,
        title=data["address"],
        data=data,
        head=None if name else club.head(address),
    )
