"""The director's routes: one for each command, doing what the command does, for a director alone."""

import inspect
import json
import os
import sys
from pathlib import Path

import msgspec
import pytest
import schemathesis

import croupier
from croupier.cli.commands import COMMANDS
from croupier.infra.store import access
from croupier.web.http import club_routes, tournament_routes
from support import ROOT, open_club
from support.serving import Server, answer_on, request_text
from support.stores import bots, play_out, real_cards

ROUTES = [*tournament_routes.ROUTES, *club_routes.ROUTES]
NO_ROUTE = {
    **dict.fromkeys(("backup", "import"), "it names a file"),
    **dict.fromkeys(
        ("check-bot", "demo", "desk", "duel", "play", "run", "serve"), "it runs programs, or needs a terminal"
    ),
    **dict.fromkeys(("view", "move"), "it is a seat's, under /api/tables"),
}
ABOUT_FILES = {"file", "column", "sheet", "force", "report"}
NO_KEY = {
    "analyse": {"workers", "lines"},
    "enter": {"unconfined"},
    "events": {"follow"},
    "export": {"hands"},
    "list": {"leave_out"},
    "new": {"cup", "settings", "more"},
    "set": {"changes", "more"},
    "simulate": {"unconfined", "transcript"},
    "token": {"director"},
    "verify": {"receipt", "key", "seen", "workers"},
}
HAND = {"summary": {"meld": [100, 40], "points": [130, 120]}}


def keys_of(route):
    """The names in its path, its query and its body."""
    described = route.description()
    body = described.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    return {each["name"] for each in described["parameters"]} | set(body.get("properties", ()))


def parameters_of(name):
    method = inspect.unwrap(getattr(croupier.Club, name.replace("-", "_")))
    return {each.rstrip("_") for each in inspect.signature(method).parameters} - {"self"}


def test_the_command_line_python_and_http_are_in_step():
    """test_club.py holds each method's keywords to its command's flags. This holds the routes to those."""
    methods = {name.rstrip("_").replace("_", "-") for name in dir(croupier.Club) if name[0] != "_"}
    routed = {route.name for route in ROUTES}
    assert routed == COMMANDS.keys() - NO_ROUTE.keys() == methods - {"close", *NO_ROUTE}
    for name in routed:
        keys = set().union(*(keys_of(route) for route in ROUTES if route.name == name))
        assert parameters_of(name) - keys - ABOUT_FILES == NO_KEY.get(name, set()), name
        # Elsewhere `report` is a callback. For `confirm` it is a report's number.
        assert keys & ABOUT_FILES == ({"report"} if name == "confirm" else set())


def test_only_these_commands_are_open_to_anyone():
    """test_any_request.py sees that each of the others refuses a player."""
    public = {(route.method, route.name) for route in ROUTES if route.public is not None}
    assert public == {("GET", name) for name in ("list", "status", "standings", "tables", "games", "rules")}


def test_the_manual_names_the_commands_that_have_no_route():
    page = (ROOT / "docs/http.md").read_text(encoding="utf-8")
    assert [name for name in NO_ROUTE if f"`{name}`" not in page] == []


class Director:
    """Asks, holds each answer to /openapi.json, and notes which routes have done their work."""

    def __init__(self, server, token):
        self.server, self.token, self.served = server, token, set()
        self.schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")

    def ask(self, method, path, status=200, **more):
        path = path[1:] if path[0] == "/" else f"tournaments/{path}"
        response = self.server.request(method, path, self.token, **more)
        assert response.status_code == status, response.text
        operation = self.schema.find_operation_by_path(method, f"/api/{path}")
        operation.validate_response(response)
        self.served |= {operation.label} if status == 200 else set()
        return response.json()

    def get(self, path, status=200, /, **query):
        return self.ask("GET", path, status, params={key.rstrip("_"): each for key, each in query.items()})

    def post(self, path, status=200, /, **body):
        return self.ask("POST", path, status, json={key.rstrip("_"): each for key, each in body.items()})


@pytest.fixture
def desk(club):
    token = club.token(director=True)
    with Server("croupier.db") as server:
        yield Director(server, token)


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def seats(tables):
    return [table["seats"] for table in tables if table["table"]]


def a_night_of_real_cards(desk, club):
    settings = {"real_cards": True, "fee": 5, "season": "winter 30/31", "category_prizes": "women:2"}
    desk.post("/tournaments", name="cup", game="pinochle-two-handed", format="swiss", **settings)
    desk.post("cup/set", rounds=2)
    assert desk.post("cup/entrants", names=["Ann", "Bo"], dry_run=True)["entered"] == ["Ann", "Bo"]
    assert desk.get("cup/entrants") == []
    desk.post("cup/entrants", name="Ann", id="m-7")
    desk.post("cup/entrants", names=["Bob", "Cy", "Di", "Spam"])
    assert desk.post("cup/remove", name="Spam")["names"] == ["Spam"]
    assert desk.post("cup/rename", name="Bob", new_name="Bo")["names"] == ["Bob", "Bo"]
    assert len(desk.post("cup/check-in", all=True, owing=True)["names"]) == 4
    assert desk.post("cup/pay", names=["m-7", "Bo", "Cy"])["names"] == ["Ann", "Bo", "Cy"]
    desk.post("cup/category", category="women", names=["Ann", "Di"])
    desk.post("cup/fix-table", name="Ann", table=1)
    desk.post("cup/keep-apart", names=["Ann", "Bo"])
    assert desk.get("cup/keep-apart")["families"] == [["Ann", "Bo"]]
    ann = desk.get("cup/entrants")[0]
    assert (ann["ids"], ann["payment"], ann["categories"], ann["table"]) == (["m-7"], "paid", ["women"], 1)

    desk.post("cup/rounds")
    desk.post("cup/unseat", round=1)
    assert desk.get("cup/tables") == []
    desk.post("cup/rounds", tables=[["Ann", "Cy"]])
    desk.post("cup/swap", round="r1", name="Cy", other="Di")
    assert seats(desk.get("cup/tables"))[0] == ["Ann", "Di"]
    desk.post("cup/reseat", round="cup/r1", tables=["Ann,Cy", "Bo,Di"])
    assert seats(desk.get("cup/tables", address="r1/t2")) == [["Bo", "Di"]]
    (hand,) = desk.post("cup/record", table="r1/t1", hands=[HAND])["hands"]
    assert desk.post("cup/take-back", table="r1/t1")["hands"] == [hand]
    desk.post("cup/results", table="r1/t1", scores={"m-7": 1000, "Cy": 600})
    desk.post("cup/results", table="cup/r1/t2", scores=[1010, 700])
    refusal = desk.post("cup/results", 409, table="r1/t2", scores=[700, 1010])
    assert refusal["rule"] == "TN-8"
    assert "correct=True" in refusal["error"]
    desk.post("cup/results", table="r1/t2", scores=[700, 1010], correct=True, reason="misread")
    assert desk.post("cup/disputes", address="r1/t1", for_="Cy", reason="miscounted")["dispute"] == 1
    desk.post("cup/rulings", dispute=1, reason="counted again", adjust={"Cy": 20})
    (dispute,) = desk.get("cup/disputes")
    assert (dispute["status"], dispute["ruled_by"]) == ("adjust", "director, over HTTP")
    desk.post("cup/penalty", name="Bo", reason="late", score=-50)
    desk.post("cup/withdraw", name="Cy")
    desk.post("cup/reinstate", name="Cy", reason="a mistake")
    desk.post("cup/finish", 409)
    desk.post("cup/finish", early=True)
    scores = [(row["name"], row["score"]) for row in desk.get("cup/standings")]
    assert sorted(scores) == [("Ann", 1000), ("Bo", 650), ("Cy", 620), ("Di", 1010)]

    for asked, expected in (
        (desk.get("cup"), club.status("cup")),
        (desk.get("cup/cash"), club.cash("cup")),
        (desk.get("cup/standings", as_published=True), club.standings("cup", as_published=True)),
        (desk.get("cup/standings", explain="Bo"), club.standings("cup", explain="Bo")),
        (desk.get("cup/audit"), club.audit("cup")),
        (desk.get("cup/audit", player="Cy"), club.audit("cup", player="Cy")),
        (desk.get("/tournaments"), club.list()),
        (desk.get("/leaderboard"), club.leaderboard()),
        (desk.get("/players/Ann", from_="2020-01-01"), club.player("Ann")),
        (desk.server.get("seasons/winter 30/31", desk.token), club.season("winter 30/31")),
    ):
        assert asked == as_json(expected) != []


def second_chances_and_people(desk, club):
    heats = {
        "format": "knockout",
        "table_size": 3,
        "rebuys": 1,
        "wild_cards": 1,
        "advance": 1,
        "ties": "playoff",
    }
    real_cards(club, ["Robert", *"BCDEF"], "heats", "blackjack", season="spring", **heats)
    first, second = club.pair("heats").tables
    club.result(first.address, [50, 50, 0])
    club.result(second.address, [50, 10, 0])
    desk.post("heats/playoff", address="r1/t1", order=first.seats[1::-1])
    loser = second.seats[2]
    desk.post("heats/rebuy", names=[loser])
    assert club.status("heats").rebought == (loser,)
    desk.post("heats/rebuy", names=[loser], cancel=True)
    desk.post("heats/wild-card", name=loser)
    assert loser in seats(desk.post("heats/rounds")["tables"])[0]
    desk.post("heats/abandon", reason="a power cut")
    assert club.status("heats").status == "abandoned"
    desk.post("/players/Robert/merge", merge_into="Bo")
    assert desk.get("/players/Robert") == desk.get("/players/Bo") != []

    desk.post("/tournaments", name="teams", game="truco", entrants="team", real_cards=True, season="spring")
    desk.post("teams/entrants", name="Aces", members=["Ann", "Bo", "Cy"])
    desk.post("teams/entrants", name="Di & Ed")
    desk.post("teams/reserve", name="Cy", replaces="Bo")
    assert sorted(*seats(desk.post("teams/rounds")["tables"])) == ["Ann", "Cy", "Di", "Ed"]
    desk.post("/players/Di/split", split="teams", id="d-2")
    club.result("teams/r1/t1", [30, 12])
    assert [row["address"] for row in desk.get("/players/d-2")] == ["teams/r1/t1"]
    club.finish("teams", early=True)
    assert desk.get("/seasons/spring", best=1) == as_json(club.season("spring", best=1)) != []


def an_online_event(desk, club):
    desk.post("/tournaments", name="live", game="truco", rounds=2)
    made = desk.post("live/sign-up")
    assert made["link"] == f"{desk.server.url}/join#{made['token']}"
    assert club.open_to(made["token"]) == "live"
    assert desk.post("live/sign-up", close=True) == {"closed": True}
    assert club.open_to(made["token"]) is None
    desk.post("live/entrants", names=["Gus", "Hal", "Ivy", "Jo"])
    made = desk.post("live/tokens", name="Gus", url="https://club.example/cards")
    assert made["link"] == f"https://club.example/cards/play#{made['token']}"
    assert club.holder(made["token"]) == ("live", "Gus")
    assert desk.post("live/tokens", name="Gus", revoke=True) == {"revoked": True}
    assert club.holder(made["token"]) is None
    desk.post("live/rounds", tables=["Gus,Hal"])
    desk.post("live/pause")
    assert desk.get("live")["paused"]
    desk.post("live/resume")
    assert desk.post("live/resign", as_="Gus")["address"] == "live/r1/t1"
    desk.post("live/leave", as_="Ivy")
    assert [row.status for row in club.entrants("live")].count("withdrawn") == 1
    desk.post("live/come-back", as_="Ivy")
    assert {row.status for row in club.entrants("live")} == {"active"}


def scores_from_the_table(desk, club):
    real_cards(club, "AB", "phones", phone_scores=True)
    club.pair("phones")
    assert "/score#" in desk.post("phones/card-link", name="A")["link"]
    assert desk.post("phones/card-link", name="A", revoke=True) == {"revoked": True}
    made = desk.post("phones/report", table="r1/t1", as_="A", hands=[HAND], on_time=True)["report"]
    assert desk.get("phones")["reports"] == [made]
    assert desk.post("phones/confirm", table="r1/t1", as_="B", report=1)["table"]["status"] == "finished"


def the_log_and_the_games(desk, club):
    bots(club, "league", count=3, rounds=1)
    hand = "league/r1/t1/h1"
    records = desk.get("league/export", address="r1/t1")
    for asked, expected in (
        (records, list(club.export("league/r1/t1"))),
        (desk.post("/referee", record=records[0]), club.referee(records[0])),
        (desk.get("league/replay", address=hand, scenes=True), list(club.replay(hand, scenes=True))),
        (desk.get("league/replay", address=hand, as_="random-1"), list(club.replay(hand, as_="random-1"))),
        (desk.get("league/hands", where=["payout>0", "rulings=0"]), club.hands("league", where="payout>0")),
        (desk.get("league/audit", address="r1/t1"), club.audit("league/r1/t1")),
        (desk.get("league/audit", address="r1", deals=True), club.audit("league/r1", deals=True)),
        (desk.get("league/audit", address=hand), club.audit(hand)),
        (desk.get("league/audit", address=hand, move=1), club.audit(hand, move=1)),
        (
            desk.get("league/analyse", address=hand, move=1, playouts=2),
            club.analyse(hand, move=1, playouts=2),
        ),
        (desk.get("/events", cup="cup", after=3), list(club.events("cup", after=3))),
    ):
        assert asked == as_json(expected) != []
    kept = club.status("league").head
    assert desk.get("league/verify", head=kept)["ok"]
    club.rename("league", club.standings("league")[0].name, "Zoe")
    assert [change["after"] for change in desk.get("league/verify", head=kept)["since"]] == ["Zoe"]
    assert not desk.get("league/verify", head="f" * 64)["ok"]
    assert desk.post("/rebuild")["heads"] == {row.name: row.head for row in club.list()}
    assert desk.get("/verify")["ok"]
    assert desk.get("/key")["verifier"] == club.key().verifier
    assert desk.get("league/receipt", address="r1/t1")["note"] == club.receipt("league/r1/t1").note
    assert desk.get("/games/truco") in desk.get("/games")
    assert desk.get("/games/truco", schema=True) == club.games("truco", schema=True)
    duel = club.duel("truco", "basic", "random", name="duel", max_deals=6)
    assert desk.get("duel/compare", a="basic", b="random")["mean"] == duel.mean
    assert desk.get("duel/worst-deals", name="random") == as_json(club.worst_deals("duel", "random"))
    assert desk.get("/rules/TN-1")["text"] == club.rules("TN-1")
    simulated = desk.post("/simulate", game="blackjack", hands=20, seed=1)
    assert simulated["mean"] == list(club.simulate("blackjack", 20, seed=1).mean)


def test_every_route_does_what_its_command_does(desk, club):
    for part in a_night_of_real_cards, second_chances_and_people, an_online_event, the_log_and_the_games:
        part(desk, club)
    scores_from_the_table(desk, club)
    assert desk.served == {f"{each.method} /api{each.full_path}".replace(":path", "") for each in ROUTES}


def test_a_bad_request_is_told_its_cause_and_stores_nothing(desk, club):
    real_cards(club, "AB")
    real_cards(club, "AB", "other")
    club.pair("cup")
    club.pair("other")
    before = club.position()
    for path, status, body, cause in (
        ("cpu/finish", 404, {}, 'Did you mean "cup"'),
        ("cup/withdraw", 422, {"name": "Zed"}, '"Zed"'),
        ("cup/withdraw", 422, {}, 'needs "name"'),
        ("cup/withdraw", 422, {"name": "A", "disqualfy": True}, 'Did you mean "disqualify"'),
        ("cup/finish", 422, {"early": "no"}, "early: Expected `bool`"),
        ("cup/results", 422, {"table": "r1/t1", "scores": [1, "x"]}, "scores[1]"),
        ("cup/results", 422, {"table": "other/r1/t1", "scores": [1000, 2]}, "not an address in cup"),
        ("cup/set", 422, {"ronds": 3}, 'Did you mean "rounds"'),
    ):
        assert cause in desk.post(path, status, **body)["error"]
    for status, content in (
        (422, b"[1]"),
        (422, b"{"),
        (422, b"\xff"),
        (422, b"[" * 9999),
        (413, b" " * 70000),
    ):
        desk.ask("POST", "cup/abandon", status, content=content)
    in_chunks = iter([b" " * 40000] * 2)
    assert (
        desk.server.request("POST", "tournaments/cup/abandon", desk.token, content=in_chunks).status_code
        == 413
    )
    assert club.position() == before


def test_the_token_is_checked_before_the_body_is_read_and_again_after(desk, club):
    real_cards(club, "AB")
    body = '{"reason": "rain"}'

    def all_but_the_body(token):
        return desk.server.send(request_text("POST", "tournaments/cup/abandon", token, length=len(body)))

    for token, status in (
        (None, 401),
        ("wrong", 401),
        (club.sign_up("cup"), 401),
        (club.token("cup", "A"), 403),
    ):
        assert answer_on(all_but_the_body(token)).status == status
    waiting = all_but_the_body(desk.token)
    # Tokens are checked in order, so by this answer the first has passed.
    desk.get("cup/cash")
    club.token(director=True, revoke=True)
    waiting.sendall(body.encode())
    assert answer_on(waiting).status == 401
    assert club.status("cup").status != "abandoned"


def test_ids_and_payments_are_for_the_director_alone(desk, club):
    club.new("cup", "pinochle-two-handed", real_cards=True, rounds=1, fee=5)
    club.enter("cup", "Ann", id="secret-7", owing=True)
    club.enter("cup", "Bo", paid=True)
    club.pair("cup")
    play_out(club, {"Ann": 1000, "Bo": 500}.get)
    club.finish("cup")
    assert desk.get("cup/standings")[0]["ids"] == ["secret-7"]
    assert desk.get("cup/standings", explain="Ann")["standing"]["ids"] == ["secret-7"]
    status = desk.get("cup")
    assert (status["owing"], status["next"]) == (["Ann"], ["pay", "cup", "Ann"])

    values = {
        "cup": "cup",
        "round": "r1",
        "table": "t1",
        "address": "cup/r1/t1",
        "name": "Ann",
        "game": "truco",
    }
    reads = {path: each["get"] for path, each in desk.schema.raw_schema["paths"].items() if "get" in each}
    for token in None, "wrong", club.token("cup", "Bo"):
        assert [row.get("ids", []) for row in desk.server.get("tournaments/cup/standings", token)] == [[], []]
        status = desk.server.get("tournaments/cup", token)
        assert (status["owing"], status["next"]) == ([], ["standings", "cup"])
        # An explanation is refused outright, or the public could ask whose an id is.
        for query in "explain=Ann", "explain=secret-7", "after_round=1", "as_published=true":
            assert desk.server.request("GET", f"tournaments/cup/standings?{query}", token).status_code in (
                401,
                403,
            )
        for path in (path for path, read in reads.items() if "204" not in read["responses"]):
            assert "secret-7" not in desk.server.request("GET", path.format(**values)[5:], token).text
    assert "secret-7" not in str(desk.server.events("tournaments/cup", count=len(club.notices("cup"))))


WATCHER = """
import os, sys
seen = os.open({!r}, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
def watch(event, arguments):
    touches = event.startswith(("open", "os.", "subprocess.", "sqlite3.", "shutil.", "import"))
    if touches and "canary" in repr(arguments):
        os.write(seen, f"{{event}} {{arguments}}\\n".encode())
sys.addaudithook(watch)
"""


def test_no_request_makes_the_server_touch_a_path_or_start_a_program(club, tmp_path):
    """Every parameter of every command is given a file's name, and a bot's command line."""
    Path("watcher").mkdir()
    Path("watcher/sitecustomize.py").write_text(WATCHER.format(str(tmp_path / "seen")), encoding="utf-8")
    Path("canary.json").write_text(json.dumps(HAND), encoding="utf-8")
    real_cards(club, "AB")
    club.pair("cup")
    club.new("dealt", "truco")
    usual = {"table": "r1/t1", "address": "r1/t1", "round": "r1", "name": "A", "for": "A", "reason": "why"}
    usual |= {"game": "truco", "hands": 1}
    watched = {"env": os.environ | {"PYTHONPATH": str(tmp_path / "watcher")}}
    token = club.token(director=True)
    with Server("croupier.db", **watched) as server:
        for route in ROUTES:
            keys, cup = keys_of(route), "dealt" if route.name == "enter" else "cup"
            given = {key: usual[key] for key in keys & usual.keys() if f"{{{key}" not in route.full_path}
            given.pop("table" if route.name == "enter" else "", None)
            for key in parameters_of(route.name) | {"file", "from", "output"}:
                for value in "canary.json", "cmd:./canary.json":
                    path = route.full_path.replace(":path", "")[1:]
                    path = path.format(**{"cup": cup, "name": "A", "game": "truco"} | {key: "canary.json"})
                    sent = given | ({} if f"{{{key}" in route.full_path else {key: value})
                    where = "params" if route.method == "GET" else "json"
                    assert server.request(route.method, path, token, **{where: sent}).status_code < 500
    assert Path("seen").read_text(encoding="utf-8") == ""
    assert not [row.bot for row in club.entrants("dealt") if row.bot not in (None, "basic", "random")]
    with Server("canary.db", **watched):
        assert "canary.db" in Path("seen").read_text(encoding="utf-8"), "the watcher sees nothing"


def test_an_outside_bot_is_neither_copied_nor_made_runnable(desk, club):
    club.new("old", "truco")
    club.enter("old", "Ann")
    club.enter("old", "Robot", bot=f"cmd:{sys.executable} -c input()")
    club.withdraw("old", "Robot")
    club.export("old", "old.bundle")
    club.enter("old", "Robot")
    club.new("new", "truco")
    assert desk.post("new/entrants", like="old")["entered"] == ["Ann"]
    with open_club("other.db") as other:
        other.import_("old.bundle")
        token = other.token(director=True)
        with Server("other.db") as server:
            assert Director(server, token).post("old/entrants", name="Robot")["entered"] == ["Robot"]
        assert not access.trusted_programs(other._log, "old")
    assert access.trusted_programs(club._log, "old")
    assert not access.trusted_programs(club._log, "new")


def test_the_bodies_that_the_first_release_took_still_serve(store):
    """Each has every key of that release, with what was its default."""
    with open_club(store) as club:
        token = club.token(director=True)
    with Server(store) as server:
        desk = Director(server, token)
        desk.post("/tournaments", name="cup", game="truco", real_cards=True, rounds=1, options={"target": 15})
        entry = {"bot": None, "bots": 0, "members": None, "stand_in": False, "excuse": False, "id": None}
        assert desk.post("cup/entrants", name="Ann", names=["Bo"], **entry)["entered"] == ["Ann", "Bo"]
        desk.post("cup/rounds", tables=[["Ann", "Bo"]], byes=[], excuse=[], options={})
        later = {"keep": False, "replay": False, "places": {}}
        slip = {"forfeit": [], "on_time": False, "correct": False, "reason": None}
        desk.post("cup/results", table="cup/r1/t1", scores={"Ann": 15, "Bo": 3}, **slip, **later)
        desk.post("cup/disputes", address="r1/t1", for_="Bo", reason="why")
        ways = {"dismiss": True, "void": False, "adjust": {}, "forfeit": None, "play_again": False}
        desk.post("cup/rulings", dispute=1, reason="no", **ways, **later)
        made = desk.post("cup/tokens", name="Ann", revoke=False)
        assert made["link"] == f"{server.url}/play#{made['token']}"
        desk.ask("POST", "cup/finish")
        assert server.get("tournaments/cup/standings?_=1")[0]["name"] == "Ann"
