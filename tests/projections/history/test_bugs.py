"""A bug is never called damage, and a game that is not installed is neither."""

from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import croupier
from croupier.domain.errors import Bug
from croupier.infra import plugins
from croupier.infra.plugins import find_game
from croupier.infra.store import codec
from croupier.projections import rows
from croupier.web.http.server import application
from support import open_club
from support.stores import bots

TABLE, HAND, GAME = "cup/r1/t1", "cup/r1/t1/h1", "pinochle-auction"


def typo(*_):
    raise KeyError("AS")


def break_the_game(monkeypatch, club, method, instead=typo):
    game = find_game(GAME)
    setup = game.lone_hand(game.table_options({}, 3), 3, 1)
    hand = game.hand(setup, game.read_deal(setup, next(club.export("cup"))["deal"]))
    monkeypatch.setattr(type(game if hasattr(game, method) else hand), method, instead)


@pytest.fixture
def played(club):
    bots(club, bot="basic", count=3, rounds=1)
    return club


@pytest.fixture
def seated(played):
    played.new("live", GAME, rounds=1, seed=1)
    played.enter("live", "Ann")
    played.enter("live", bots=2, bot="basic")
    played.pair("live", tables=["Ann,basic-1,basic-2"])
    played.view("live", "Ann")
    return played


@pytest.mark.parametrize(
    ("method", "command"),
    [
        ("narrate", f"replay {TABLE}"),
        ("narrate", "replay cup"),
        ("narrate", f"audit {HAND}"),
        ("scene", f"replay {HAND} --html page.html"),
        ("scene", f"audit {HAND} --move 1"),
        ("evolve", f"replay {TABLE} --until 9"),
        ("evolve", "verify cup"),
        ("decide", f"audit {HAND}"),
        ("view", "view live --as Ann"),
        ("account", f"audit {TABLE}"),
        ("dealt", "export cup --hands"),
        ("basic", "move live --as Ann bid 260"),
        ("basic", f"simulate {GAME} --hands 1 --bot basic"),
    ],
)
def test_an_error_in_a_games_code_is_a_bug_in_that_game(seated, terminal, monkeypatch, method, command):
    break_the_game(monkeypatch, seated, method)
    position, said = seated.position(), terminal.run(command, 4).stderr
    assert said.startswith("This is a bug in")
    assert f"the game {GAME}, and not damage" in said
    assert "in typo" in terminal.run(f"{command} -v", 4).stderr
    assert seated.position() == position


def test_a_game_is_blamed_alone_only_if_the_error_came_through_its_code(played, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("croupier.domain.engine.cards.Pack.show", typo)
        with pytest.raises(Bug, match=f"a bug in the game {GAME}"):
            list(played.replay(TABLE))
    monkeypatch.setattr("croupier.projections.history.steps.with_names", typo)
    with pytest.raises(Bug, match="a bug in croupier or in the game"):
        list(played.replay(TABLE))


def test_a_built_in_bots_illegal_move_is_not_the_persons(seated, monkeypatch):
    break_the_game(monkeypatch, seated, "basic", lambda *_: "bid 5")
    with pytest.raises(Bug, match="of its own choosing"):
        seated.move("live", "Ann", "bid 260")


def test_a_bug_in_a_run_is_a_bug(played, monkeypatch):
    bots(played, "other", count=3, bot="basic", run=False)
    break_the_game(monkeypatch, played, "basic")
    with pytest.raises(Bug, match=GAME):
        played.run("other")


def test_the_server_answers_a_bug_with_a_500_that_shows_no_card(seated, monkeypatch):
    break_the_game(monkeypatch, seated, "scene")
    with open_club("croupier.db") as club:
        answer = TestClient(application(club)).get("/api/tables/live/r1/t1")
    assert (answer.status_code, GAME in answer.text, "AS" in answer.text) == (500, True, False)


def test_a_bug_in_one_tournaments_read_models_stops_no_other_and_leaves_no_mark(store, monkeypatch):
    with open_club(store) as club:
        bots(club)
        bots(club, "other")
        whole = rows.standing_rows
        with monkeypatch.context() as patch:
            patch.setattr(rows, "standing_rows", lambda cup: whole(cup) if cup.name == "other" else [][0])
            for work in (club.rebuild, club.list, lambda: club.standings("cup"), lambda: club.verify("cup")):
                with pytest.raises(Bug, match="IndexError"):
                    work()
            assert [row.name for row in club.list(leave_out="cup")] == ["other"]
            with pytest.raises(croupier.UnknownName):
                club.standings("cu")
            assert club.verify("other").ok
        assert club.standings("cup")
        assert club.verify().ok


@pytest.fixture
def uninstalled(club, monkeypatch):
    bots(club, game="truco", count=2, rounds=1, bot="basic")
    bots(club, "other", count=3, rounds=1)
    club.close()
    others = {name: entry for name, entry in plugins._entry_points().items() if name != "truco"}
    monkeypatch.setattr(plugins, "_entry_points", lambda: others)
    monkeypatch.delitem(plugins.BUILT_IN, "truco")
    find_game.cache_clear()
    codec._decoder.cache_clear()
    yield
    codec._decoder.cache_clear()


@pytest.mark.usefixtures("uninstalled")
def test_a_game_that_is_not_installed_is_neither_damage_nor_a_bug(terminal):
    for command in (
        f"replay {TABLE}",
        f"audit {HAND}",
        "audit cup",
        "pair cup",
        "verify",
        f"view {TABLE}",
        "export cup --hands",
        f"replay {HAND} --html page.html",
    ):
        assert '"truco", which is not installed' in terminal.error(command, 2)
    assert not Path("page.html").exists()
    terminal("standings other")
