"""Any format, any field, and any run of mishaps."""

import contextlib
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import croupier
from support import open_club
from support.stores import read_models, real_cards

GROUPS = [
    {"format": "round-robin", "groups": 2, "qualify": 2, "best": 1},
    {"format": "knockout", "third_place": True},
]
EVENTS = {
    "round-robin": (2, 12, {"format": "round-robin"}),
    "swiss": (2, 64, {"format": "swiss"}),
    "swiss at large tables": (3, 64, {"format": "swiss", "game": "blackjack", "table_size": "3-4"}),
    "swiss with partners": (4, 40, {"format": "swiss", "game": "pinochle-partnership"}),
    "rotation": (3, 64, {"game": "blackjack", "table_size": 3, "rounds": 4}),
    "rotation with short tables": (4, 30, {"game": "pinochle-partnership", "short_tables": True}),
    "progressive": (4, 64, {"format": "progressive", "game": "pinochle-partnership", "rounds": 4}),
    "carousel": (2, 16, {"format": "carousel"}),
    "knockout": (2, 64, {"format": "knockout", "third_place": True}),
    "heats": (2, 64, {"format": "knockout", "game": "blackjack"}),
    "heats of three": (
        3,
        64,
        {"format": "knockout", "game": "blackjack", "table_size": 3, "fill_final": True},
    ),
    "double knockout": (3, 64, {"format": "double-knockout"}),
    "groups, then a knockout": (6, 16, {"stages": GROUPS}),
    "swiss, then a league": (
        6,
        24,
        {"stages": [{"format": "swiss", "qualify": 4}, {"format": "round-robin", "carry": True}]},
    ),
}


class Evening:
    def __init__(self, club, chance):
        self.club, self.chance, self.late = club, chance, 0

    def scores(self, row):
        return {side.entrants[0]: self.chance.randrange(12) for side in row.sides}

    def mishap(self):
        club, chance, roll = self.club, self.chance, self.chance.random()
        entrants = club.entrants("cup")
        finished = [row for row in club.tables("cup") if row.scores]
        position = club.position()
        try:
            if roll < 0.2:
                self.late += 1
                club.enter(
                    "cup", f"Late {self.late}", excuse=chance.random() < 0.5, stand_in=chance.random() < 0.2
                )
            elif roll < 0.45:
                club.withdraw("cup", chance.choice(entrants).name, disqualify=chance.random() < 0.2)
            elif roll < 0.55:
                club.enter("cup", chance.choice(entrants).name)
            elif roll < 0.65 and (out := club.status("cup").out):
                club.swap(f"cup/r{out[0].round}", chance.choice(out[0].seats), chance.choice(entrants).name)
            elif finished:
                row, choice = chance.choice(finished), chance.choice([{}, {"keep": True}, {"replay": True}])
                club.result(row.address, self.scores(row), correct=True, reason="misread", **choice)
        except croupier.Refused:
            assert club.position() == position

    def step(self):
        """False once it is finished."""
        status = self.club.status("cup")
        match status.next[0]:
            case "result":
                for row in self.chance.sample(status.out, self.chance.randint(1, len(status.out))):
                    absent = self.chance.random() < 0.05
                    if absent:
                        self.club.result(row.address, forfeit=[self.chance.choice(row.seats)])
                    else:
                        self.club.result(row.address, self.scores(row))
            case "playoff":
                self.club.playoff(
                    "cup", *status.ties[0]
                ) if self.chance.random() < 0.5 else self.club.playoff("cup", lot=True)
            case "finish":
                self.club.finish("cup")
            case "pair":
                self.pair()
            case _:
                return False
        return True

    def pair(self):
        try:
            self.club.pair("cup")
        except croupier.Refused as refusal:
            if refusal.rule != "TN-4":
                raise
            self.club.finish("cup", early=True)


@pytest.mark.parametrize("kind", EVENTS)
@settings(max_examples=8)
@given(st.data(), st.integers(0, 10**6))
def test_it_ends_with_everyone_accounted_for_and_the_pool_paid(kind, data, seed):
    least, most, rules = EVENTS[kind]
    check_an_evening(rules, data.draw(st.integers(least, most)), seed)


def check_an_evening(rules, field, seed):
    chance = Random(seed)
    with tempfile.TemporaryDirectory() as folder, open_club(store := Path(folder) / "club.db") as club:
        money = {
            "fee": 7,
            "added": 3,
            "house_percent": 10,
            "prizes": [5, 3, 2],
            "side_prizes": "best-round:4",
        }
        real_cards(club, [f"P{n}" for n in range(field)], **rules, **money, seed=seed)
        evening = Evening(club, chance)
        evening.pair()
        for step in range(400):
            if step < 25 and chance.random() < 0.4:
                evening.mishap()
            if not evening.step():
                break
        status = club.status("cup")
        assert (status.status, status.out) == ("finished", ())
        places = Counter((row.round, name) for row in club.tables("cup") for name in row.seats)
        assert max(places.values(), default=1) == 1
        standings = club.standings("cup")
        kept = {row.name for row in club.entrants("cup") if row.status == "active"}
        assert kept <= {row.name for row in standings}
        assert sum(row.prize for row in standings) == (
            status.pool if any(row.rank for row in standings) else 0
        )
        assert status.pool + status.house == 7 * status.entrants + 3
        for row in standings[:3]:
            statement = club.audit("cup", player=row.name)
            assert (statement.score, statement.prize) == (row.score, row.prize)
        verdict = club.verify()
        assert verdict.ok, verdict
        before = read_models(store)
        club.rebuild()
        assert read_models(store) == before


@pytest.mark.parametrize("kind", EVENTS)
def test_bots_play_it_to_the_end(club, kind):
    least, _, rules = EVENTS[kind]
    rules = {"game": "pinochle-two-handed", "options": {"hands": 1}} | rules | {"short_tables": False}
    club.new("cup", seed=3, **rules)
    club.enter("cup", bots=least + 7, bot="basic")
    assert club.run("cup").finished
    assert club.verify().ok


@pytest.mark.parametrize("kind", ["swiss", "swiss at large tables", "rotation", "progressive", "carousel"])
@pytest.mark.parametrize("field", [5, 7, 11])
def test_nobody_has_a_second_bye_while_someone_has_had_none(club, kind, field):
    rules = EVENTS[kind][2] | ({} if kind == "carousel" else {"rounds": field + 2})
    real_cards(club, [f"P{n}" for n in range(field)], **rules)
    evening, byes = Evening(club, Random(field)), Counter({f"P{n}": 0 for n in range(field)})
    with contextlib.suppress(croupier.Refused):
        while seated := club.pair("cup").tables:
            byes.update(row.seats[0] for row in seated if row.kind == "bye")
            assert sorted(name for row in seated for name in row.seats) == sorted(byes)
            assert max(byes.values()) - min(byes.values()) <= 1
            for row in (row for row in seated if row.table):
                club.result(row.address, evening.scores(row))
    assert club.status("cup").next == ("finish", "cup")
