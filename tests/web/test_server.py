"""The HTTP API, on a real server."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support import open_club
from support.bots import program
from support.commands import start, wait_for
from support.serving import Server

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    store = tmp_path_factory.mktemp("served") / "club.db"
    with open_club(store) as club, Server(store, "--allow-origin", "https://club.example") as server:
        yield club, server


@pytest.fixture
def table(running, request):
    """A table of Truco between Ann and Bo, with their tokens."""
    club, server = running
    cup = f"cup-{len(club.list())}"
    club.new(cup, "truco", rounds=1, options={"flor": False}, **getattr(request, "param", {}))
    club.enter(cup, "Ann", "Bo")
    club.pair(cup)
    return club, server, f"tables/{cup}/r1/t1", club.token(cup, "Ann"), club.token(cup, "Bo")


def moves(club, path):
    return [step.move for step in club.replay(path.removeprefix("tables/")) if step.move]


def test_a_move_lands_once_and_a_stale_or_illegal_one_is_refused(table):
    club, server, path, ann, bo = table
    view = server.get(path, ann)
    assert (view["to_move"], len(view["view"]["hand"]), view["default"] in view["legal"]) == (1, 3, True)
    assert server.get("me", ann)["table"] == view["address"]
    illegal = server.post(f"{path}/moves", ann, move="retruco", n=view["n"])
    assert (illegal.status_code, set(illegal.json()), illegal.json()["rule"]) == (
        422,
        {"error", "rule"},
        "TR-11",
    )
    assert server.post(f"{path}/disputes", bo, reason="too slow").json()["dispute"] == 1
    assert server.post(f"{path}/entropy", ann, entropy="dice").status_code == 200
    assert [server.post(f"{path}/moves", ann, move="truco", n=view["n"]).status_code for _ in range(2)] == [
        200,
        200,
    ]
    assert server.post(f"{path}/moves", ann, move="envido", n=view["n"]).status_code == 409
    assert moves(club, path) == ["1 truco"]


def test_of_twenty_racing_for_one_turn_exactly_one_lands(table):
    club, server, path, ann, _ = table
    view = server.get(path, ann)
    choices = [view["legal"][n % len(view["legal"])] for n in range(20)]
    with ThreadPoolExecutor(20) as threads:
        answers = list(
            threads.map(lambda move: server.post(f"{path}/moves", ann, move=move, n=view["n"]), choices)
        )
    (landed,) = moves(club, path)
    assert [answer.status_code for answer in answers] == [
        200 if f"1 {move}" == landed else 409 for move in choices
    ]


def test_a_missing_wrong_revoked_or_another_seats_token_cannot_move_or_see_a_hand(table):
    club, server, path, ann, bo = table
    view, cup = server.get(path, ann), path.split("/")[1]
    club.new(f"{cup}-b", "truco")
    club.enter(f"{cup}-b", "Cy")
    club.token(cup, "Ann", revoke=True)
    for token, status in (
        (None, 401),
        ("0" * 48, 401),
        (ann, 401),
        (bo, 422),
        (club.token(f"{cup}-b", "Cy"), 403),
        (club.token(), 403),
    ):
        assert server.post(f"{path}/moves", token, move=view["default"], n=view["n"]).status_code == status
        for address in (path, path.replace("tables", "replays")):
            assert not any(
                f'"{card}"' in server.request("GET", address, token).text for card in view["view"]["hand"]
            )
    assert moves(club, path) == []


def test_tokens_are_stored_only_as_hashes_and_outlast_a_rebuild(table):
    club, server, path, ann, _ = table
    club.rebuild()
    club.backup("copy.db")
    with open("copy.db", "rb") as copy:  # noqa: PTH123
        assert ann.encode() not in copy.read()
    assert server.get(path, ann)["seat"] == 1


def test_events_resume_from_the_last_id_and_show_what_the_command_line_does(table):
    club, server, path, _, bo = table
    seen = server.get(path, bo)["n"]
    threading.Timer(
        0.3, lambda: open_club(club._db).move(path.removeprefix("tables/"), "Ann", "truco")
    ).start()
    events = server.events(path, bo, after=seen - 1, count=2)
    assert [(event["n"], event["type"]) for event in events] == [
        (seen, "truco.hand-dealt"),
        (seen + 1, "truco.truco-called"),
    ]
    notices = server.events(f"tournaments/{path.split('/')[1]}", count=1)
    assert (notices[0]["type"], notices[0]["data"]) == ("tournament-created", {})


@pytest.mark.parametrize("table", [{"move_seconds": 0.01}], indirect=True)
def test_the_server_keeps_the_clocks_with_nobody_asking(table):
    club, _, path, *_ = table
    assert wait_for(lambda: len(moves(club, path)) > 3)
    club.abandon(path.split("/")[1], "enough")


def test_a_director_runs_a_tournament_and_the_server_moves_the_bots(running, terminal):
    club, server = running
    director, base = club.token(), "tournaments/open"
    assert server.post("tournaments", None, name="open", game="truco").status_code == 401
    assert (
        server.post("tournaments", director, name="open", game="truco", rounds=1, fee=5).json()["address"]
        == "open"
    )
    assert server.post(f"{base}/entrants", director, names=["X"], bot="cmd:touch owned").status_code == 422
    for asked in {"bots": "cmd:touch owned"}, {"bots": ["basic", "cmd:touch owned"]}, {"unconfined": True}:
        assert server.post("simulate", director, game="truco", **asked).status_code == 422
    server.post(f"{base}/entrants", director, bots=2)
    player = server.post(f"{base}/tokens", director, name="basic-1").json()["token"]
    assert server.post(f"{base}/rounds", player).status_code == 403
    server.post(f"{base}/rounds", director)
    assert server.events("tables/open/r1/t1")[-1]["type"] == "table-finished"
    server.post("tables/open/r1/t1/disputes", player, reason="luck", hand=1)
    assert server.post(f"{base}/finish", director).status_code == 409
    server.post(f"{base}/rulings", director, dispute=1, reason="it is a card game", dismiss=True)
    assert server.post(f"{base}/finish", director).status_code == 200
    for part in ("standings", "tables"):
        assert server.get(f"{base}/{part}") == terminal.json(f"{part} open --db {club._db}")

    server.post("tournaments", director, name="real", game="truco", real_cards=True)
    server.post("tournaments/real/entrants", director, names=["Ann", "Bo"])
    server.post("tournaments/real/rounds", director)
    assert server.post(
        "tournaments/real/results", director, table="r1/t1", scores={"Ann": 30, "Bo": 0}
    ).json()["tables"][0]["scores"] == [30, 0]


def test_limits_origins_errors_and_the_description(table):
    _, server, path, ann, _ = table
    for content in (b"x" * 70_000, iter([b"x" * 40_000] * 2)):
        answer = server.request(
            "POST", f"{path}/moves", ann, {"Origin": "https://club.example"}, content=content
        )
        assert (answer.status_code, set(answer.json())) == (413, {"error", "rule"})
        assert answer.headers["access-control-allow-origin"] == "https://club.example"
    for body in (b"{", b"[" * 60_000, b'{"move": 1}', b"\xff", b'{"n": %b}' % (b"9" * 9000)):
        answer = server.request("POST", f"{path}/moves", ann, JSON, content=body)
        assert (answer.status_code, set(answer.json())) == (422, {"error", "rule"})
    assert server.request("GET", "tournaments/nope/standings").status_code == 404
    allowed = [
        server.request("GET", path, headers={"Origin": o}).headers.get("access-control-allow-origin")
        for o in ("https://club.example", "https://else.example")
    ]
    assert allowed == ["https://club.example", None]
    assert (
        "/api/tables/{cup}/{round}/{table}/moves"
        in httpx.get(f"{server.url}/openapi.json", trust_env=False).json()["paths"]
    )
    assert server.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seed": "\ud800"}, "not text"),
        ({"options": {"\udfff": 1}}, "not text"),
        ({"stages": [{"name": ["\ud800"]}]}, "not text"),
        ({"options": json.loads("[" * 500 + "]" * 500)}, "nested"),
    ],
)
def test_a_body_that_could_not_be_stored_is_malformed(running, settings, cause):
    club, server = running
    body = json.dumps({"name": "odd", "game": "truco", **settings})
    answer = server.request("POST", "tournaments", club.token(), JSON, content=body)
    assert answer.status_code == 422
    assert cause in answer.json()["error"]


def test_a_stream_that_has_ended_answers_204(running):
    club, server = running
    club.new("ended", "truco", rounds=1)
    club.enter("ended", bots=2)
    club.pair("ended")
    path = "tables/ended/r1/t1"
    last = server.events(path)[-1]["n"]
    assert server.request("GET", f"{path}/events", headers={"Last-Event-ID": str(last)}).status_code == 204


def test_killed_in_mid_play_it_keeps_every_acknowledged_move_and_logs_no_token(store):
    with open_club(store) as club:
        club.new("cup", "blackjack", options={"hands": 5000, "chips": 10**6}, table_size=1)
        club.enter("cup", "Ann")
        club.pair("cup")
        token, path, acknowledged = club.token("cup", "Ann"), "tables/cup/r1/t1", []
        for _ in range(2):
            with Server(store, "-vv") as server:
                view = server.get(path, token)
                view = server.post(f"{path}/moves", token, move=view["default"], n=view["n"]).json()
                threading.Timer(0.7, server.process.kill).start()
                try:
                    while True:
                        made, view = (
                            view["default"],
                            server.post(f"{path}/moves", token, move=view["default"], n=view["n"]).json(),
                        )
                        acknowledged.append((view["n"], made))
                except httpx.TransportError:
                    pass
            assert "recorded" in server.log
            assert token not in server.log
        steps = [step for step in club.replay("cup/r1/t1") if step.move]
        assert acknowledged
        assert all(
            [step.move for step in steps if step.n <= n][-1] == f"1 {made}" for n, made in acknowledged
        )
        assert club.verify().ok


def test_serve_says_how_to_move_an_outside_bot(club):
    club.new("cup", "truco", rounds=1)
    club.enter("cup", "Ann")
    club.enter("cup", "Robin", bot=program())
    club.pair("cup")
    with start("serve", "--port", 0) as serving:
        watchdog = threading.Timer(60, serving.kill)
        watchdog.start()
        said = [serving.stdout.readline() for _ in range(2)][1]
        watchdog.cancel()
        serving.kill()
    assert said.startswith("The server does not move Robin")
    assert said.endswith("run cup --follow\n")
