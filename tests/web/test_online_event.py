"""An event that runs itself on a real server, and the routes by which people join and leave it."""

import datetime
import time
from collections import Counter

import pytest

from croupier.web.http.limits import RateLimit
from support import open_club
from support.commands import wait_for
from support.online import now
from support.receiver import WITH_SECRET, receiver
from support.serving import Server, seat_two, server_in_this_process

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
NEVER_COME, LEAVER = {"Cy", "Kit"}, "Ed"


def soon(seconds=3600):
    return now() + datetime.timedelta(seconds=seconds)


def take_turn(server, token):
    """Make a person's move if it is their turn. Return whether it was."""
    me = server.get("me", token)
    if not me["table"] or me["to_move"] != me["seat"]:
        return False
    view = server.get(table := f"tables/{me['table']}", token)
    return (
        bool(view["default"])
        and server.post(f"{table}/moves", token, move=view["default"], n=view["n"]).is_success
    )


def play_until(server, tokens, condition):
    """Go round the people with one move each, so that no clock runs while another table plays on."""

    def step():
        moves = sum(take_turn(server, token) for token in tokens)
        if not moves:
            time.sleep(0.2)
        return condition()

    wait_for(step, 180)


def test_twelve_sign_up_and_the_event_runs_itself_through_absence_a_kill_and_a_lost_receiver(club):
    settings = {"format": "swiss", "rounds": 3, "fee": 10, "prizes": "50,30,20"}
    # Those who are present must never be too slow, even on a busy machine.
    clocks = {"move_seconds": 8, "grace_seconds": 0, "time_outs": 2, "break_seconds": 0.2}
    club.new("cup", "blackjack", table_size=2, options={"hands": 4}, starts=soon(2), **settings | clocks)
    club.pause("cup")
    link = club.sign_up("cup")
    with receiver(up=False) as hook:
        with Server("croupier.db", "--webhook", hook.url, env=WITH_SECRET) as server:
            tokens = {name: server.post("join", link, name=name).json()["token"] for name in NAMES}
            club.resume("cup")
            directed_up_to = club.position()
            present = [tokens[name] for name in NAMES if name not in NEVER_COME]
            play_until(server, present, lambda: club.status("cup").round == 2)
            hook.come_up()
            table = club.table_of("cup", LEAVER)
            play_until(server, present, lambda: club.view(table, tend=False).hand > 1)
            assert server.post("me/cup/leave", tokens[LEAVER]).json()["left_because"] == "left"
            assert club.tables_in_play("cup")
        time.sleep(clocks["move_seconds"])
        with Server("croupier.db", "--webhook", hook.url, env=WITH_SECRET) as server:
            play_until(server, present, lambda: club.state("cup") == "finished")
            wait_for(lambda: hook.has("tournament-finished"))

    standings = club.standings("cup")
    assert {row.name: (row.rank, row.time_outs) for row in standings if row.time_outs} == dict.fromkeys(
        NEVER_COME, (None, 2)
    )
    assert {row.name for row in standings if row.status == "withdrawn"} == NEVER_COME | {LEAVER}
    # Those who share a place share the prizes of the places that they cover.
    prizes = [60, 36, 24, *[0] * 9]
    for rank, count in Counter(row.rank for row in standings if row.rank).items():
        shares = [row.prize for row in standings if row.rank == rank]
        assert sum(shares) == sum(prizes[rank - 1 : rank - 1 + count])
        assert max(shares) - min(shares) <= 1
    assert sum(row.prize or 0 for row in standings if row.rank) == 120
    assert {event.by for event in club.events(after=directed_up_to)} <= {
        None,
        "the schedule",
        "the server",
        *NAMES,
    }
    assert club.verify().ok
    tables = [row.address for row in club.tables("cup") if row.table]
    told = [(post["type"], post.get("table", {}).get("address")) for post in hook.once_each()]
    assert [address for kind, address in told if kind == "table-ready"] == tables
    assert all(told.index(("table-ready", address)) < told.index(("result", address)) for address in tables)
    assert (len(told), told[-1][0]) == (2 * len(tables) + 1, "tournament-finished")


def test_two_servers_start_an_event_of_bots_and_double_nothing(store):
    with open_club(store) as club, Server(store), Server(store):
        club.new("cup", "truco", format="swiss", rounds=3, starts=soon(1))
        club.enter("cup", bots=6, bot="random")
        wait_for(lambda: club.state("cup") == "finished")
        decisions = Counter(event.type for event in club.events("cup") if event.by == "the schedule")
        assert (decisions, len(club.tables("cup")), club.verify().ok) == (
            {"stage-started": 1, "tables-seated": 2, "table-seated": 9, "standings-published": 1},
            9,
            True,
        )


@pytest.fixture
def server(club):
    club.new("cup", "truco", starts=soon(), fee="2.50", most_entrants=2)
    with server_in_this_process("croupier.db") as client:
        yield client


def test_a_sign_up_link_enters_people_and_does_nothing_else(club, server):
    link = club.sign_up("cup")
    assert (server.get("join", link)["entrants"], server.get("join", link)["closed"]) == (0, None)
    ann = server.post("join", link, name="Ann").json()
    assert ann["link"] == f"{server.url}/play#{ann['token']}"
    assert server.get("me", ann["token"])["standing"]["entry"] == "active"
    refused = [
        server.post("join", link, name="ann"),
        server.post("join", link),
        server.post("join", ann["token"], name="Bo"),
        server.post("join", None, name="Bo"),
        server.request("GET", "me", link),
        server.post("tournaments/cup/pause", link),
        server.post("me/cup/leave", link),
    ]
    assert [response.status_code for response in refused] == [409, 422, 401, 401, 401, 401, 401]
    server.post("join", link, name="Bo")
    assert "is full" in server.post("join", link, name="Cy").json()["error"]
    club.sign_up("cup", close=True)
    assert server.request("GET", "join", link).status_code == 401


def test_one_link_serves_all_of_a_persons_tournaments(club, server):
    table, ann, _ = seat_two(club, "earlier")
    assert server.request("POST", "join", club.sign_up("cup"), json={"token": ann}).json()["token"] == ann
    me = server.get("me", ann)
    assert (f"tables/{me['table']}", sorted(me["tournaments"])) == (table, ["cup", "earlier"])
    assert server.get("me?tournament=cup", ann)["status"] == "entering"


def test_sign_ups_past_the_limit_get_429_and_a_stranger_uses_up_none(club, server):
    link = club.sign_up("cup")
    server.scheduler.limits.sign_ups = RateLimit("There are too many sign-ups.", most=2, seconds=3600)
    assert {server.post("join", "0" * 48, name="x").status_code for _ in range(3)} == {401}
    said = [server.post("join", link, name=name) for name in ("Ann", "Ann", "Bo")]
    assert [response.status_code for response in said] == [200, 409, 429]
    assert int(said[-1].headers["Retry-After"]) > 0


def test_a_player_resigns_leaves_and_comes_back_but_only_for_themselves(club, server):
    table, ann, bo = seat_two(club, "match")
    club.set("match", rounds=2)
    club.enter("cup", "Cy")
    assert server.post(f"{table}/resign", club.token("cup", "Cy")).status_code == 403
    assert server.post("me/cup/leave", ann).status_code == 403
    assert take_turn(server, ann)
    assert server.post(f"{table}/resign", bo).json()["status"] == "finished"
    assert server.post(f"{table}/resign", ann).status_code == 409
    assert [row.name for row in club.standings("match")] == ["Ann", "Bo"]
    said = [server.post(f"me/match/{way}", bo) for way in ["leave", "come-back"] * 4]
    assert [each.json().get("entry", each.status_code) for each in said] == [
        *["withdrawn", "active"] * 3,
        429,
        429,
    ]
