"""Moves from many tables share a commit, and nothing else."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from croupier.api.backstage import Backstage
from croupier.domain.errors import Bug, IllegalMove, Refused, StoreError
from croupier.domain.games.truco import bot
from croupier.infra.store.log import Log
from croupier.web.http.player_routes import seated_at
from croupier.web.http.writer import Writer
from support import open_club
from support.commands import wait_for
from support.pgbouncer import PgBouncer
from support.serving import Server

NAMES = ("Ann", "Bo", "Cy", "Di")


def address(name):
    return f"cup/r1/t{NAMES.index(name) + 1}"


def moves_of(club, table):
    return [step.move for step in club.replay(table) if step.move and step.move.startswith("1 ")]


class Hall:
    """Four people, who each lead against a bot. The server has its `own` club, and `other` is anybody's."""

    def __init__(self, own, other):
        self.own, self.other, self.commits = own, other, []
        other.new("cup", "truco", rounds=1, seed=1, options={"flor": False})
        other.enter("cup", *NAMES)
        other.pair("cup", list(zip(NAMES, other.enter("cup", bots=4, bot="basic").entered, strict=True)))
        self.tokens = {name: other.token("cup", name) for name in NAMES}
        self.n = {name: other.view("cup", name).n for name in NAMES}

    def move(self, name, text="truco"):
        token, table = self.tokens[name], address(name)
        return token, lambda club: club.move(table, seated_at(club, token, table), text, n=self.n[name])

    def at_once(self, *moves):
        """The view or the error with which each is answered."""

        async def send():
            writer = Writer(self.own, lambda: False)
            all_in_line = threading.Event()
            writer.run(lambda club: all_in_line.wait())
            answers = [writer.run_in_company(work, token) for token, work in moves]
            all_in_line.set()
            try:
                return await asyncio.gather(*answers, return_exceptions=True)
            finally:
                writer.stop()

        return asyncio.run(send())

    def stored(self):
        assert self.other.verify().ok
        return [moves_of(self.other, address(name)) for name in NAMES]

    def look_at_every_table(self):
        """So that the server has each in memory."""
        looks = [(None, lambda club, name=name: club.view("cup", name, tend=False)) for name in NAMES]
        return self.at_once(*looks)


@pytest.fixture
def hall(store, monkeypatch):
    with open_club(store) as other, Backstage(store) as own:
        made, append = Hall(own, other), Log.append
        made.before_commit = lambda rows: None

        def watched(log, rows):
            if log is own._log and rows:
                made.before_commit(rows)
                made.commits.append({row.originator_id for row in rows})
            append(log, rows)

        monkeypatch.setattr(Log, "append", watched)
        monkeypatch.setattr("croupier.web.http.writer.MOST_SECONDS", 60)
        made.look_at_every_table()
        yield made


TRUCO = ["1 truco"]


def test_moves_that_wait_together_have_one_commit_and_a_move_sent_twice_is_made_once(hall):
    *views, again = hall.at_once(*map(hall.move, NAMES), hall.move("Ann"))
    assert hall.commits == [set(map(address, NAMES))]
    assert views == [hall.other.view("cup", name) for name in NAMES]
    assert (again, hall.stored()) == (views[0], [TRUCO] * 4)


def test_a_refusal_or_a_bug_costs_no_other_move_even_at_its_own_table(hall, monkeypatch):
    def with_a_broken_bot(club):
        with monkeypatch.context() as patched:
            patched.setattr(bot, "basic", lambda *_: 1 / 0)
            return hall.move("Cy")[1](club)

    ann, stale, again, bo, cy, di = hall.at_once(
        hall.move("Ann"),
        hall.move("Ann", "fold"),
        hall.move("Ann"),
        hall.move("Bo", "quiero"),
        (hall.tokens["Cy"], with_a_broken_bot),
        hall.move("Di"),
    )
    assert isinstance(stale, Refused)
    assert (type(bo), type(cy), again, di.seat) == (IllegalMove, Bug, ann, 1)
    assert (len(hall.commits), hall.stored()) == (1, [TRUCO, [], [], TRUCO])
    assert hall.look_at_every_table() == [hall.other.view("cup", name) for name in NAMES]


def test_a_conflict_at_one_table_costs_no_other_move(hall):
    hall.before_commit = lambda rows: hall.commits or hall.other.move("cup", "Bo", "envido")
    ann, bo, cy, di = hall.at_once(*map(hall.move, NAMES))
    assert "moved on" in bo.reason
    assert [ann, cy, di] == [hall.other.view("cup", name) for name in ("Ann", "Cy", "Di")]
    assert hall.stored() == [TRUCO, ["1 envido"], TRUCO, TRUCO]


@pytest.mark.parametrize("movers", [NAMES, ("Bo",)])
def test_a_move_that_cannot_be_stored_is_shown_to_nobody(hall, movers):
    def fail(rows):
        if any(row.originator_id == address("Bo") for row in rows):
            raise StoreError("The disk is full.")

    hall.before_commit = fail
    answers = dict(zip(movers, hall.at_once(*map(hall.move, movers)), strict=True))
    assert isinstance(answers.pop("Bo"), StoreError)
    assert hall.stored() == [TRUCO if name in answers else [] for name in NAMES]
    assert hall.look_at_every_table() == [hall.other.view("cup", name) for name in NAMES]


def test_what_others_wrote_holds_for_the_very_next_move(hall):
    hall.other.token("cup", "Ann", revoke=True)
    hall.n["Bo"] = (view := hall.other.move("cup", "Bo", "envido")).n
    ann, bo = hall.at_once(hall.move("Ann"), hall.move("Bo", view.default))
    assert (ann.status_code, bo) == (401, hall.other.view("cup", "Bo"))
    hall.other.pause("cup")
    assert hall.at_once(hall.move("Cy"))[0].rule == "TN-74"
    assert hall.stored() == [[], ["1 envido", f"1 {view.default}"], [], []]


def test_the_read_models_miss_nothing_that_was_written_during_a_glance(hall):
    with hall.own.glancing():
        hall.own.state("cup")
        with open_club(hall.own._db) as elsewhere:
            elsewhere._keep_up = list
            elsewhere.abandon("cup", "the lights went out")
        hall.own.catch_up()
    assert hall.other.tournament("cup").status == "abandoned"


def test_matches_that_end_in_company_have_their_results(hall):
    def fold(name):
        return None, lambda club: club.move("cup", name, "fold")

    while playing := [name for name in NAMES if hall.own.table_of("cup", name)]:
        assert not any(isinstance(each, Exception) for each in hall.at_once(*map(fold, playing)))
    assert hall.other.verify().ok
    assert not hall.other.status("cup").out


@pytest.fixture(params=["sqlite", "postgresql", "pgbouncer"])
def any_store(request, tmp_path):
    if request.param == "sqlite":
        yield str(tmp_path / "store.db")
    elif request.param == "postgresql":
        yield request.getfixturevalue("postgres").new_database()
    else:
        with PgBouncer(postgres := request.getfixturevalue("postgres"), default_pool_size=3) as pooler:
            yield pooler.before(postgres.new_database())


class Gambler:
    """Plays flat out. After a kill, the move that got no answer is sent again."""

    def __init__(self, table, token):
        self.table, self.token = table, token
        self.view, self.acknowledged = None, []

    def play(self, server, stop):
        path = f"tables/{self.table}"
        with suppress(httpx.TransportError):
            self.view = self.view or server.get(path, self.token)
            while True:
                move = self.view["default"]
                answer = server.post(f"{path}/moves", self.token, move=move, n=self.view["n"])
                assert answer.status_code == 200, answer.text
                self.view = answer.json()
                self.acknowledged.append(f"1 {move}")
                if stop.is_set():
                    return

    def is_stored_by(self, club, unanswered):
        stored, count = moves_of(club, self.table), len(self.acknowledged)
        return stored[:count] == self.acknowledged and len(stored) <= count + unanswered


def test_killed_while_many_tables_move_it_loses_and_doubles_nothing(any_store):
    names = [f"Guest {number}" for number in range(1, 9)]
    with open_club(any_store) as club, ThreadPoolExecutor(len(names)) as threads:
        club.new("cup", "blackjack", options={"hands": 5000, "chips": 10**6}, table_size=1)
        club.enter("cup", *names)
        club.pair("cup")
        gamblers = [Gambler(club.table_of("cup", name), club.token("cup", name)) for name in names]
        for killed in True, False:
            with Server(any_store) as server:
                stop, enough = threading.Event(), 3 + max(len(each.acknowledged) for each in gamblers)
                playing = [threads.submit(each.play, server, stop) for each in gamblers]
                wait_for(lambda enough=enough: all(len(each.acknowledged) >= enough for each in gamblers))
                (server.process.kill if killed else stop.set)()
                for each in playing:
                    each.result()
            assert all(each.is_stored_by(club, unanswered=int(killed)) for each in gamblers)
        assert club.verify().ok
