"""A small tournament in which every dependency does some work. `scripts/lowest` runs this file.

Croupier runs in `.venv/lowest`, and what it gives is compared with what it gives here.
"""

import json
import shlex
import subprocess
from pathlib import Path

import pytest
import xlwt
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support import ROOT, open_club
from support.cluster import dask_cluster
from support.commands import PROGRAM, start, wait_for
from support.endings import CASES
from support.serving import Server
from support.stores import bots

PYTHON = str(ROOT / ".venv/lowest/bin/python")


@pytest.fixture(autouse=True)
def _on_the_lowest_versions():
    usual, PROGRAM[0] = PROGRAM[0], PYTHON
    yield
    PROGRAM[0] = usual


def croupier(line, status=0):
    process = start(*shlex.split(line))
    out, errors = process.communicate()
    assert process.returncode == status, out + errors
    assert "Traceback" not in errors
    return out + errors


def test_the_versions_are_the_lowest():
    listed = json.loads(subprocess.check_output([PYTHON, "-m", "pip", "list", "--format", "json"]))
    installed = {canonicalize_name(each["name"]): each["version"] for each in listed}
    pins = [
        Requirement(line) for line in (ROOT / ".venv/lowest.txt").read_text(encoding="utf-8").splitlines()
    ]
    assert len(pins) > 10
    for pin in pins:
        if not pin.marker or pin.marker.evaluate():
            assert installed[canonicalize_name(pin.name)] in pin.specifier, pin


def test_help_and_errors():
    assert "All that a first night needs" in croupier("--help")
    assert "--game" in croupier("new --help")
    assert "Missing argument" in croupier("new", 2)
    assert "--rounds" in croupier("new cup --game truco --rounds many", 2)
    assert "Did you mean" in croupier("standing cup", 2)


def test_the_compiled_solver():
    case = max(CASES, key=lambda case: case["tricks_left"])
    Path("hand.json").write_text(json.dumps(case["record"]), encoding="utf-8")
    assert json.loads(croupier("analyse hand.json --json"))["points"] == case["points"]


def test_from_the_command_line(store, monkeypatch):
    monkeypatch.setenv("CROUPIER_DB", store)
    Path("roster.csv").write_bytes("Name\nZoë Castaño\nRené Müller\n".encode("cp1252"))
    sheet = (book := xlwt.Workbook()).add_sheet("Roster")
    for row, text in enumerate(["Name", "Ann Archer", "Bo Berg"]):
        sheet.write(row, 0, text)
    book.save("roster.xls")

    croupier("new cup --game truco --format swiss --rounds 2 --real-cards --fee 10 --prizes 1")
    assert "Zoë Castaño" in croupier("enter cup --file roster.csv")
    assert "Bo Berg" in croupier("enter cup --file roster.xls")
    strongest_first = ["Zoë Castaño", "René Müller", "Bo Berg", "Ann Archer"]
    for _ in range(2):
        for table in json.loads(croupier("pair cup --json"))["tables"]:
            winner, loser = sorted(
                (side["entrants"][0] for side in table["sides"]), key=strongest_first.index
            )
            assert "recorded" in croupier(f"result {table['address']} '{winner}=30' '{loser}=12' -v")
    assert "First place: Zoë Castaño" in croupier("finish cup")
    assert "René Müller" in croupier("standings cup")
    croupier("standings cup --html results.html")
    assert "Zoë Castaño" in Path("results.html").read_text(encoding="utf-8")
    assert "Verified" in croupier("verify")
    croupier("backup copy.db")
    with open_club("copy.db") as copy:
        assert {row.name: row.prize for row in copy.standings("cup") if row.prize} == {"Zoë Castaño": 40}
        assert copy.verify().ok


def test_an_outside_bot_on_a_cluster(club):
    for cup in ("here", "there"):
        bots(club, cup, count=2, run=False)
        club.enter(cup, "Guest", bot=f"cmd:{PYTHON} {ROOT / 'examples/bot.py'}")
    club.run("here")
    with dask_cluster() as dask:
        assert "there is finished" in croupier(f"run there --cluster {dask.address}")
    assert club.standings("there") == club.standings("here")
    assert club.verify().ok


def test_over_http(store):
    with open_club(store) as club:
        director = club.token()
    with Server(store) as server:

        def post(path, token=director, **body):
            answer = server.post(path, token, **body)
            assert answer.is_success, answer.text
            return answer.json()

        post("tournaments", name="cup", game="pinochle-auction", rounds=1, options={"hands": 2}, seed=7)
        post("tournaments/cup/entrants", names=["Ann"])
        post("tournaments/cup/entrants", bots=2)
        ann, table = post("tournaments/cup/tokens", name="Ann")["token"], "tables/cup/r1/t1"
        post("tournaments/cup/rounds")

        def play_until_it_ends():
            if (view := server.get(table, ann)).get("default"):
                post(f"{table}/moves", ann, move=view["default"], n=view["n"])
            return server.get("tournaments/cup/tables")[0]["status"] == "finished"

        wait_for(play_until_it_ends)
        assert server.events(table, ann)
        post("tournaments/cup/finish")
        names = [row["name"] for row in server.get("tournaments/cup/standings")]
        assert server.request("GET", "replays/cup/r1/t1").is_success
        assert server.post("tournaments", director, name="bad", game=7).status_code == 422
        for page in ("openapi.json", "tournaments/cup", "play"):
            assert server.request("GET", f"../{page}").is_success
    assert "Traceback" not in server.log
    with open_club(store) as club:
        assert [row.name for row in club.standings("cup")] == names
        assert club.verify().ok
