"""Analysis over HTTP: who may have it, and that nothing else waits for it."""

import json
import os
import select
import time
import tomllib
from pathlib import Path

import msgspec
import psutil
import pytest

from croupier.web.http import scheduler
from croupier.web.http.analyst import MOST_SECONDS
from support import ROOT
from support.commands import wait_for
from support.serving import Server, answer_on, is_turned_away, seat_two, server_in_this_process
from support.stores import real_cards

ANALYSE = "tournaments/cup/analyse?address=r1/t1"
RENEGE = ROOT / "examples/hands/renege.toml"


@pytest.fixture
def director(club):
    return club.token(director=True)


@pytest.fixture
def held(monkeypatch, tmp_path):
    """Each analysis says in which process it has begun, and then waits until the file `go` is there."""
    begun, go, analyse = tmp_path / "begun", tmp_path / "go", scheduler.Scheduler.analyse
    begun.touch()

    def after_a_wait(self, work, asker):
        def waiting(club):
            with begun.open("a") as file:
                file.write(f"{os.getpid()}\n")
            while not go.exists():
                time.sleep(0.02)
            return work(club)

        return analyse(self, waiting, asker)

    monkeypatch.setattr(scheduler.Scheduler, "analyse", after_a_wait)
    return lambda count: psutil.Process(int(wait_for(lambda: begun.read_text().split()[count - 1 :])[0]))


def test_only_a_director_is_given_an_analysis(club, director):
    _, ann, _ = seat_two(club)
    club.dispute("cup/r1/t1", for_="Ann", reason="luck")
    with server_in_this_process("croupier.db") as server:
        for asked in ANALYSE, "tournaments/cup/analyse", "../desk-analysis/cup/dispute?dispute=1":
            for token, status in (None, 401), ("wrong", 401), (ann, 403):
                refusal = server.request("GET", asked, token)
                assert (refusal.status_code, set(refusal.json())) == (status, {"error", "rule"})
        assert server.get("tournaments/cup/analyse", director)["flagged"] == []
        assert server.request("GET", "tournaments/cup/analyse?workers=2", director).status_code == 422
        for seconds in 0, MOST_SECONDS + 1, "nan":
            assert server.request("GET", f"{ANALYSE}&seconds={seconds}", director).status_code == 422


def test_nothing_waits_for_an_analysis_and_it_ends_with_its_asker_or_the_server(club, director, held):
    path, ann, _ = seat_two(club)
    with server_in_this_process("croupier.db") as server:
        first = server.begin(ANALYSE, director)
        process = held(1)
        assert process.pid != os.getpid()
        assert process.nice() == 19
        waiting = [server.begin(ANALYSE, director) for _ in range(4)]
        [refused], _, _ = select.select(waiting, [], [], 60)
        assert is_turned_away(answer_on(refused))
        waiting.remove(refused)

        assert (
            server.post(f"{path}/moves", ann, move="truco", n=server.get(path, ann)["n"]).status_code == 200
        )
        assert server.get("tournaments/cup/audit", director)["ok"]
        assert select.select([first, *waiting], [], [], 0)[0] == []

        first.close()
        second = held(2)
        assert not process.is_running()
        Path("go").touch()
        assert [json.load(answer_on(each))["address"] for each in waiting] == ["cup/r1/t1"] * 3

        Path("go").unlink()
        last = server.begin(ANALYSE, director)
        assert held(5) == second
        server.stop()
        assert answer_on(last).status == 503
        wait_for(lambda: not second.is_running())


def test_only_the_process_for_analysis_loads_the_solver(club):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction")
    club.pair("cup", tables=["Ann,Bo,Cy"])
    director = club.token(director=True)

    def has_numba(process):
        return any("numba" in each.path for each in process.memory_maps())

    with Server("croupier.db") as server:
        record = tomllib.loads(RENEGE.read_text(encoding="utf-8"))
        opened = server.post(
            "tournaments/cup/disputes",
            director,
            address="r1/t1",
            reason="a renege",
            record=record,
            **{"for": "Ann"},
        )
        assert opened.status_code == 200
        server.get("tournaments/cup/audit", director)
        assert "Bo" in server.get("../desk-analysis/cup/dispute?dispute=1", director)["answer"]
        assert server.post("referee", director, record=record).json() == msgspec.json.decode(
            msgspec.json.encode(club.referee(record))
        )
        ruling = server.post("tournaments/cup/rulings", director, dispute=1, customary=True, reason="PN-23")
        assert ruling.status_code == 200
        for address in "r1/t1", "r1/t1/h1":
            audit = server.get(f"tournaments/cup/audit?address={address}", director)
            assert audit == msgspec.json.decode(msgspec.json.encode(club.audit(f"cup/{address}")))
        serving = psutil.Process(server.process.pid)
        assert not has_numba(serving)
        assert [child.nice() for child in serving.children() if has_numba(child)] == [19]
