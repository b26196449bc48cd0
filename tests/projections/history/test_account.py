"""Replays, audits and statements all tell the same account of a table."""

from collections import Counter

import pytest
from freezegun import freeze_time

import croupier
from croupier.infra.store.log import Log
from croupier.projections.history import auditing
from croupier.projections.reports import seat
from support.stores import bots, real_cards

TABLE, HAND = "cup/r1/t1", "cup/r1/t1/h1"
CONCEDED = {"summary": {"bidder": 1, "bid": 300, "ending": "conceded"}}


def rule(club, address, name, reason="the reason", **decision):
    return club.ruling("cup", club.dispute(address, name, "the complaint").dispute, reason, **decision)


def notes(club, address=TABLE, **viewer):
    return [note.text for step in club.replay(address, **viewer) for note in step.afterwards]


@pytest.fixture
def night(club):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction", rounds=1)
    club.pair("cup", tables=["Ann,Bo,Cy"])
    return club


@pytest.fixture
def overturned(night):
    night.record(TABLE, [CONCEDED] * 4)
    rule(night, HAND, "Ann", adjust={"Ann": 200, "Bo": -90, "Cy": -110})
    return night


@pytest.mark.parametrize(
    "how", [TABLE, "cup/r1", f"{TABLE} --as Bo", f"{TABLE} --until 999", f"{TABLE} --step"]
)
def test_a_replay_shows_the_ruling_and_ends_on_the_result_as_it_stands(overturned, terminal, how):
    ann, bo, cy = overturned.tables("cup")[0].scores
    lines = [line.strip() for line in terminal(f"replay {how}", typed="").splitlines()]
    lines = [line for line in lines if line and not line.startswith("Next:")]
    assert "Ruling on dispute 1, adjust (Ann +200, Bo -90, Cy -110): the reason" in lines
    assert lines[-1] == f"As it stands: Ann {ann} (place 1), Bo {bo} (place 2), Cy {cy} (place 3)"


def test_json_has_one_line_for_each_event_and_the_hand_as_the_audit_has_it(overturned, terminal):
    lines = terminal.lines(f"replay {TABLE}")
    assert [line["n"] for line in lines] == list(range(1, len(lines) + 1))
    assert lines[-1]["afterwards"][-1]["result"]["scores"] == list(overturned.tables("cup")[0].scores)
    last, audit = terminal.lines(f"replay {HAND}")[-1], terminal.json(f"audit {HAND}")
    assert (last["data"]["payouts"], last["afterwards"][-1]["payouts"]) == (
        audit["first_paid"],
        audit["payouts"],
    )


def test_a_table_that_nobody_questioned_has_no_notes(night):
    night.record(TABLE, [CONCEDED] * 4)
    assert notes(night) == []


def test_a_replay_shows_corrections(night):
    night.result(TABLE, {"Ann": 10, "Bo": -10, "Cy": 0})
    night.result(TABLE, {"Ann": -5, "Bo": 5, "Cy": 0}, correct=True, reason="misread")
    assert notes(night) == [
        "Corrected to Bo 5, Cy 0, Ann -5: misread",
        "As it stands: Bo 5 (place 1), Cy 0 (place 2), Ann -5 (place 3)",
    ]
    assert night.audit(TABLE).first_result == "Ann 10, Cy 0, Bo -10"


def test_a_void_table_and_its_hands_end_on_counting_for_nothing(night):
    night.record(TABLE, [CONCEDED] * 4)
    rule(night, TABLE, "Bo", void=True)
    for said in (
        notes(night, f"{TABLE}.1")[-1],
        notes(night, f"{TABLE}.1/h2")[-1],
        night.audit(f"{TABLE}.1").result,
    ):
        assert said.endswith("counts for nothing")


@pytest.mark.parametrize("viewer", [{"as_": "Bo"}, {"public": True}])
def test_no_complaint_is_shown_and_no_reason_while_its_hand_is_live(club, viewer):
    club.new("cup", "truco", rounds=1, seed=1, options={"flor": False})
    club.enter("cup", "Ann", "Bo")
    club.run("cup")

    def fold():
        view = club.view(TABLE)
        club.move(TABLE, view.names[view.to_move - 1], "fold")

    fold()
    club.dispute(TABLE, "Ann", "an open complaint")
    rule(club, HAND, "Ann", "she holds the ace of swords", adjust={"Ann": 2})
    assert "Ruling on dispute 2, adjust (" in notes(club, **viewer)[0]
    assert "swords" not in str(list(club.replay(TABLE, **viewer)))
    assert "swords" in str(notes(club))
    fold()
    assert "swords" in str(notes(club, **viewer))
    assert "complaint" not in str(list(club.replay("cup", **viewer)))


def test_at_duplicate_a_ruling_follows_the_player_and_is_secret_until_the_deals_are_played(club):
    club.new("cup", "blackjack", rounds=1, duplicate=True, deals=1, table_size=2, seed=1)
    club.enter("cup", *"ABCD")
    club.pair("cup", tables=["A,B", "C,D"])

    def play(name):
        while club.table_of("cup", name) and (move := club.view("cup", name).default):
            club.move("cup", name, move)

    play("A")
    play("B")
    rule(club, f"{TABLE}/h2", "B", adjust={"B": 7})
    hand = club.audit(f"{TABLE}/h2")
    assert (hand.names, hand.payouts) == (("B",), (hand.first_paid[0] + 7,))
    assert notes(club, as_="A") == notes(club, as_="B") == notes(club, public=True) == []
    play("C")
    play("D")
    assert notes(club, as_="A")[-1] == notes(club, public=True)[-1] == notes(club)[-1]


@pytest.mark.parametrize(
    ("decision", "said"),
    [
        ({"forfeit": "Bo"}, "Bo forfeits"),
        ({"places": {"Ann": 2, "Bo": 3, "Cy": 1}}, "places: Cy 1, Ann 2, Bo 3"),
    ],
)
def test_every_audit_shows_who_forfeited_and_the_places_of_a_ruling(night, terminal, decision, said):
    night.record(TABLE, [CONCEDED] * 4)
    rule(night, HAND, "Ann", **decision)
    for command in (
        f"audit {HAND}",
        f"audit {TABLE}",
        "audit cup",
        "audit cup --player Cy",
        f"replay {TABLE}",
    ):
        assert said in terminal(command)
    assert night.audit(TABLE).forfeited == (("Bo",) if "forfeit" in decision else ())


def test_the_games_of_a_best_of_add_up_to_its_result(club):
    bots(club, game="truco", count=2, bot="basic", rounds=1, options={"games_to_win": 2, "target": 15})
    audit = club.audit(TABLE)
    assert [max(game.scores) for game in audit.games] in ([15] * 2, [15] * 3)
    assert tuple(map(sum, zip(*(game.scores for game in audit.games), strict=True))) == audit.table.scores
    assert audit.games[-1].last_hand == len(audit.hands)


@pytest.mark.parametrize(("address", "move"), [(TABLE, None), (HAND, None), (HAND, 1)])
def test_an_audit_of_a_table_asks_for_no_stream_beside_the_verifier(club, monkeypatch, address, move):
    bots(club, count=3, bot="basic", rounds=1)
    rule(club, HAND, "basic-1", void=True)
    checked = auditing.check_tables(club._log, "cup", lambda fixture: True)
    monkeypatch.setattr(auditing, "check_tables", lambda *_: checked)
    for read in ("rows", "load"):
        monkeypatch.setattr(Log, read, lambda *_: pytest.fail("a stream was read again"))
    assert club.audit(address, move=move).ok


@pytest.fixture
def timed(club):
    club.new("cup", "pinochle-auction", rounds=1, seed=1, move_seconds=30)
    club.enter("cup", "Ann", "Bo", "Cy")
    club.pair("cup", tables=["Ann,Bo,Cy"])
    return club


def test_a_move_makes_one_view(timed, terminal, monkeypatch):
    calls, whole = Counter(), seat.table_view
    monkeypatch.setattr(seat, "table_view", lambda *given: calls.update(["view"]) or whole(*given))
    terminal(f"move {TABLE} --as Ann bid 260")
    assert calls["view"] == 1


def test_a_deadline_that_passes_while_a_move_waits_for_the_store_is_kept(timed, monkeypatch):
    with freeze_time("2030-01-01") as clock:
        timed.view(TABLE)
        whole = timed._do
        monkeypatch.setattr(timed, "_do", lambda *given: (clock.tick(31), whole(*given))[1])
        with pytest.raises(croupier.Refused, match="moved on"):
            timed.move(TABLE, "Ann", "bid 260")
    assert [step.how for step in timed.replay(TABLE) if step.move] == ["timeout"]
    assert timed.audit(TABLE).timed_out == timed.audit(HAND).timed_out == {"Ann": 1}


def test_a_deal_stands_though_the_move_that_set_it_off_is_refused(timed):
    with pytest.raises(croupier.IllegalMove):
        timed.move(TABLE, "Bo", "bid 260")
    assert timed.view(TABLE, tend=False).status == "playing"
