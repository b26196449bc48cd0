"""Damage and forgery are reported where they lie, and harm nothing else."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

import croupier
from support import open_club
from support.stores import (
    bots,
    drop_guards,
    edit,
    overwrite,
    read_bundle,
    read_models,
    real_cards,
    rehash,
    sql,
    write_bundle,
)

TABLE, HAND, FORGED = "cup/r1/t1", "cup/r1/t1/h1", Path("forged.jsonl")
LINE = {"summary": {"bidder": 1, "bid": 300, "ending": "conceded"}}


@pytest.fixture
def night(club):
    real_cards(club, ["Ann", "Bo", "Cy"], game="pinochle-auction", rounds=1, fee=5)
    club.pair("cup")
    return club


@pytest.fixture
def ruled(night):
    night.record(TABLE, [LINE] * 4)
    night.dispute(HAND, "Bo", "a miscount")
    night.ruling("cup", 1, "so it was", adjust={"Bo": 10, "Cy": -10})
    night.finish("cup")
    return night


@pytest.fixture
def played(club):
    bots(club, bot="basic", count=3, rounds=1)
    return club


def forge(club, kind, change):
    club.export("cup", FORGED, force=True)
    header, events = read_bundle(FORGED)
    edit(next(event for event in events if event["type"] == kind), lambda body: change(body["data"]))
    rehash(header, events)
    write_bundle(FORGED, header, events)
    return events


def tamper(kind, change):
    """The first event of its kind, with its hash left as it was."""
    drop_guards("croupier.db")
    rowid, state = sql("croupier.db", "SELECT rowid, state FROM stored_events WHERE topic = ?", kind)[0]
    stored = json.loads(state)
    change(stored["body"]["data"])
    state = json.dumps(stored, separators=(",", ":")).encode()
    sql("croupier.db", "UPDATE stored_events SET state = ? WHERE rowid = ?", state, rowid)


MISSHAPEN = [
    ("result-recorded", lambda data: data["result"].update(places=[])),
    ("result-recorded", lambda data: data["result"].update(scores=[1])),
    ("result-recorded", lambda data: data["result"].update(games=[[1]])),
    ("result-recorded", lambda data: data["result"].update(left=[3])),
    ("tables-seated", lambda data: data["tables"][0].update(sides=data["tables"][0]["sides"] * 2)),
    ("tables-seated", lambda data: data["tables"][0].update(sides=[])),
    ("dispute-opened", lambda data: data.update(entrant=9)),
    ("ruling-made", lambda data: data.update(changes=[5])),
    ("ruling-made", lambda data: data.update(places=[1, 2, 4])),
    ("ruling-made", lambda data: data.update(forfeits=-1)),
    ("standings-published", lambda data: data["places"][0].update(entrant=-1)),
    ("prize-posted", lambda data: data.update(entrant=9)),
    ("standings-published", lambda data: data["places"][0].update(points="1/0")),
    ("tournament-created", lambda data: data["settings"]["stages"][0].update(win="zz")),
]


def test_a_misshapen_bundle_is_refused_and_changes_nothing(ruled):
    before = ruled.position(), ruled.list()
    for kind, change in MISSHAPEN:
        forge(ruled, kind, change)
        with pytest.raises(croupier.BadInput, match=r"does not fit|not fractions"):
            ruled.import_(FORGED, name="x")
    assert (ruled.position(), ruled.list()) == before


def test_a_damaged_tournament_stops_no_other(ruled, terminal):
    bots(ruled, "other")
    overwrite("croupier.db", "cup", forge(ruled, *MISSHAPEN[0]))
    assert "All but cup was rebuilt" in terminal.error("rebuild", 3)
    terminal("standings other", "verify other")
    assert [row["name"] for row in terminal.json("list --leave-out cup")] == ["other"]
    assert "of cup is damaged" in terminal.error("standings cup", 3)
    assert "of cup is damaged" in terminal.error("audit cup", 1)
    assert not terminal.json("verify cup", 1)["ok"]


@pytest.mark.parametrize("hand", [2, 2**70, "junk"])
def test_a_misnumbered_hand_stops_no_other_tournament(played, hand):
    bots(played, "other")
    tamper("hand-settled", lambda data: data.update(hand=hand))
    with pytest.raises(croupier.StoreError, match="of cup/r1/t1 is damaged"):
        played.rebuild()
    assert played.standings("other")
    assert (played.verify("cup").ok, played.verify("other").ok) == (False, True)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("pinochle.hand-scored", {"meld": []}),
        ("pinochle.hand-scored", {"points": []}),
        ("table-seated", {"key": "zz"}),
        ("payout-made", {"seat": 9}),
        ("hand-settled", {"payouts": []}),
        ("hand-settled", {"payouts": [900, -15, -15]}),
    ],
)
def test_every_audit_reports_a_tampered_row(played, terminal, kind, change):
    tamper(kind, lambda data: data.update(change))
    for what in (HAND, TABLE, f"{HAND} --move 1", "cup --player basic-1"):
        for how in ("", "--html page.html"):
            said = " ".join(terminal.run(f"audit {what} {how}", 1).output.split())
            assert "does not match its hash" in said
    with open_club("croupier.db") as club:
        assert not club.audit(HAND).ok
        assert not club.audit(TABLE).ok
        for read in (club.replay, club.export):
            with suppress(croupier.StoreError):
                list(read("cup"))


def test_the_trail_reports_a_tampered_row(played, terminal):
    tamper("entered", lambda data: data.update(name="Zed"))
    assert "FAILED at event 2 of cup" in terminal.run("audit cup", 1).stdout


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("result-recorded", lambda data: data["result"].update(scores=[999, -999, 0])),
        ("ruling-made", lambda data: data.update(changes=[500, 0, 0])),
        ("ruling-made", lambda data: data.update(kind="dismiss")),
    ],
)
def test_an_audit_finds_a_forged_result_or_ruling_where_verify_does(ruled, kind, change):
    forge(ruled, kind, change)
    ruled.import_(FORGED, name="x")
    found = ruled.verify("x")
    for audit in (ruled.audit("x/r1/t1"), ruled.audit("x/r1/t1/h1"), ruled.audit("x", player="Bo")):
        assert (audit.ok, audit.checks) == (False, (f"FAILED at event {found.n} of x: {found.cause}",))
    assert ruled.audit(TABLE).ok


def test_a_play_off_is_marked_and_left_out_of_the_sums(club):
    bots(club, game="calicojack", count=4, bot="basic", rounds=1, seed=2, options={"hands": 2})
    audit = club.audit(TABLE)
    assert audit.payouts == audit.table.scores == (0, 200, 200, 200)
    assert [bool(line.flags) for line in audit.hands] == [False] * 2 + [True] * 4
    for name in audit.table.seats:
        assert not any(line.score for line in club.audit("cup", player=name).lines[2:])


def test_a_dispute_keeps_to_its_table_after_that_is_played_again(night):
    night.record(TABLE, LINE)
    night.dispute(HAND, "Bo", "a miscount")
    night.dispute(TABLE, "Bo", "a marked pack")
    night.ruling("cup", 2, "so it was", void=True)
    assert [row.address for row in night.disputes("cup")] == ["cup/r1/t1.1/h1", "cup/r1/t1.1"]
    for address in ("cup/r1/t1.1/h1", "cup/r1/t1.1"):
        assert (night.audit(address).address, night.audit(address).ok) == (address, True)
    assert any("dispute 1 on r1/t1.1/h1" in action.text for action in night.audit("cup").actions)


def test_a_hand_that_a_ruling_put_in_shows_its_amounts(night):
    amounts = {"Ann": -10, "Bo": 20, "Cy": -10}
    night.dispute(HAND, "Bo", "a revoke")
    night.ruling("cup", 1, "so it was", adjust=amounts)
    assert night.audit(HAND).rulings[0].changes == amounts
    assert any("Bo +20" in action.text for action in night.audit("cup").actions)
    audit = night.audit(TABLE)
    assert dict(zip(audit.table.seats, audit.as_it_stands, strict=True)) == amounts


def test_a_ruling_on_the_table_is_in_its_total(night, terminal):
    night.record(TABLE, [LINE] * 4)
    night.dispute(TABLE, "Bo", "table talk")
    night.ruling("cup", 1, "so it was", adjust={"Ann": -100, "Bo": 100})
    audit = night.audit(TABLE)
    assert audit.payouts != audit.as_it_stands == audit.table.scores
    assert "As it stands" in terminal(f"audit {TABLE}")


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM hands",
        "UPDATE hands SET void = true",
        "UPDATE hands SET at = 0",
        "UPDATE payouts SET seat = 9 WHERE seat = 3",
        "INSERT INTO payouts VALUES ('cup/r1/t9', 1, 1, 500)",
        "INSERT INTO payouts VALUES ('cup/r1/t1', 2, 1, 500)",
        "INSERT INTO hands VALUES ('cup/r1/t1', 2, 1, 0, false)",
    ],
)
def test_edited_hands_and_payouts_fail_even_at_an_open_table(night, statement):
    night.record(TABLE, LINE)
    assert night.verify().ok
    before = read_models("croupier.db")
    sql("croupier.db", statement)
    assert "rebuild" in night.verify().cause
    night.rebuild()
    assert read_models("croupier.db") == before


def test_a_failing_verify_gives_the_tournaments_head(played):
    head = played.head("cup")
    tamper("hand-settled", lambda data: data.update(payouts=[900, -15, -15]))
    found = played.verify()
    assert (found.ok, found.head, found.heads) == (False, head, {"cup": head})


def test_a_refused_import_makes_no_store(played, terminal):
    played.export("cup", FORGED)
    FORGED.write_bytes(FORGED.read_bytes()[:-50])
    assert "cut short" in terminal.error(f"import {FORGED} --db new.db", 2)
    assert not list(Path().glob("new.db*"))
