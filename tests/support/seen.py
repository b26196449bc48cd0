"""A seat's page in Python: it keeps what the real one keeps, from the same views and steps."""

import json
from pathlib import Path

import msgspec


class Witness:
    def __init__(self, club, table, name):
        self.club, self.table, self.name = club, table, name
        self.seat, self.seen, self._heard, self._stirred = (
            club.own_record(table, name).match.seat,
            [],
            0,
            None,
        )

    def look(self):
        view = self.club.view(self.table, self.name)
        self._commitments(view.n, msgspec.structs.asdict(view))
        self._scene(view.n, view.hand, view.scene)
        self.seen.append({"kind": "hash", "n": view.n, "hash": view.hash or ""})
        for step in self.club.news(self.table, self.name, self._heard):
            self._heard = step.n
            self._scene(step.n, step.hand, step.scene)
            if step.type == "hand-started":
                self._commitments(step.n, step.data)
            if step.hash:
                self.seen.append({"kind": "hash", "n": step.n, "hash": step.hash})
        return view

    def note(self, step, view, entropy, n=None):
        gift = {"commitment": view.next_commitment, "entropy": entropy}
        self.seen.append({"kind": "entropy", "n": n or view.n, "step": step, **gift})

    def stir(self, view, entropy=None):
        if view.next_commitment and view.next_commitment != self._stirred:
            self._stirred, entropy = view.next_commitment, entropy or f"{self.name} {view.n}"
            self.club.entropy(self.table, self.name, entropy, view.next_commitment)
            self.note("taken", view, entropy, self.look().n)

    def save(self, file="seen.json", **changes):
        cup = self.table.partition("/")[0]
        heading = {"format": "croupier-seen/1", "id": self.club.lobby(cup, self.name).id, "table": self.table}
        (path := Path(file)).write_text(
            json.dumps(heading | {"seat": self.seat, "seen": self.seen} | changes)
        )
        return path

    def _commitments(self, n, shown):
        both = {key: shown.get(key) or "" for key in ("commitment", "next_commitment")}
        self.seen.append({"kind": "commitments", "n": n, "hand": shown["hand"], **both})

    def _scene(self, n, hand, scene):
        places = (
            [(p.seat, p.piles, p.played) for p in scene.places] + [(0, scene.middle, ())] if scene else []
        )
        for seat, piles, played in places:
            if cards := [
                card for card in (*(c for pile in piles for c in pile.cards), *played) if card != "?"
            ]:
                self.seen.append({"kind": "cards", "n": n, "hand": hand, "seat": seat, "cards": cards})
