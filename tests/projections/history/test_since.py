"""`verify --head` lists what came after a kept hash and changed something recorded before it."""

from pathlib import Path

import pytest

from croupier.domain.table.events import TABLE_EVENTS
from support.evenings import EVENINGS, correct, result, rule
from support.stores import bots, read_bundle, real_cards

TABLE = "cup/r1/t1"


def head(club):
    return club.verify("cup").head


def since(club, kept, what="cup"):
    found = club.verify(what, head=kept)
    assert found.ok
    return [(change.kind, change.before, change.after) for change in found.since]


def hashes(club, kind, table="r1/t1"):
    club.export("cup", bundle := Path("cup.jsonl"), force=True, reveal=True)
    return [e["hash"] for e in read_bundle(bundle)[1] if (e["stream"], e["type"]) == (table, kind)]


def record(club, *payouts):
    club.record(TABLE, {"summary": {}, "payouts": list(payouts)})


@pytest.fixture
def night(club):
    real_cards(club, "ABCD", format="swiss", rounds=2, fee=10, prizes="1")
    club.pair("cup", ["A,B", "C,D"])
    result(club, "r1/t1")
    result(club, "r1/t2", (20, 10))
    return club


@pytest.fixture
def sheet(club):
    real_cards(club, ("Ann", "Bo", "Cy"), game="pontoon", rounds=1)
    club.pair("cup")
    record(club, 10, -4, -6)
    return club


def play_on(club):
    club.pair("cup", ["A,C", "B,D"])
    result(club, "r2/t1")
    result(club, "r2/t2")


def test_a_correction_after_the_finish_comes_with_the_places_and_prizes_that_moved(night, terminal):
    play_on(night)
    night.finish("cup")
    kept = head(night)
    correct(night, "r2/t1")

    listed = terminal.json(f"verify cup --head {kept}")["since"]
    assert {(each["what"], each["before"], each["after"]) for each in listed} >= {
        ("the result", "A 40, C 30", "C 20, A 10"),
        ("the final place of C", "3", "1"),
        ("the prize of A (place)", "40", "0"),
        ("the prize of C (place)", "0", "40"),
    }
    assert {(each["who"], each["why"]) for each in listed} == {("Dee", "misread")}
    assert listed[0]["address"] == "cup/r2/t1"
    shown = terminal(f"verify cup --head {kept}")
    assert shown.startswith("CHANGED since that hash")
    assert "holds" not in shown
    terminal.run(f"verify cup --head {kept} --unchanged", 1)

    night.export("cup", "cup.jsonl")
    bots(night, "other", count=3, rounds=1)
    assert terminal.json(f"verify cup.jsonl --head {kept[:16]}")["since"] == listed
    assert terminal.json(f"verify --head {kept}")["since"] == listed


def test_play_that_went_on_is_not_listed_even_where_it_was_corrected(night, terminal):
    kept = head(night)
    night.enter("cup", "Late")
    night.rename("cup", "Late", "Later")
    night.withdraw("cup", "Later")
    play_on(night)
    night.finish("cup")
    correct(night, "r2/t1")
    list(rule(night, "r2/t2", adjust={"B": 5}))
    list(rule(night, "r1/t1", dismiss=True))
    assert terminal.json(f"verify cup --head {kept} --unchanged")["since"] == []
    assert "nothing recorded before it has changed" in terminal(f"verify cup --head {kept}")


def test_prizes_first_paid_after_the_hash_are_listed_when_an_earlier_result_moves_them(night):
    kept = head(night)
    play_on(night)
    night.finish("cup")
    correct(night, "r1/t1", (0, 900))
    assert {("correction", "A 40, B 30", "B 900, A 0"), ("prize", "40", "0")} <= {*since(night, kept)}


def test_each_change_takes_up_where_the_last_left_off(night):
    night.penalty("cup", "B", points=-1, reason="late")
    kept = head(night)
    night.penalty("cup", "B", points="-1/2", score=-5, reason="rude")
    correct(night, "r1/t1")
    list(rule(night, "r1/t1", adjust={"A": 15}))
    night.rename("cup", "A", "Ann")
    night.set("cup", rounds=3)
    night.withdraw("cup", "D", disqualify=True)
    night.reinstate("cup", "D", reason="a slip")
    night.abandon("cup", "a flood")
    assert since(night, kept) == [
        ("penalty", "points -1", "points -1.5, score -5"),
        ("correction", "A 40, B 30", "B 20, A 10"),
        ("ruling", "B 20, A 10", "A 25, B 20"),
        ("name", "A", "Ann"),
        ("setting", "2", "3"),
        ("withdrawal", "active", "disqualified"),
        ("reinstatement", "disqualified", "active"),
        ("abandonment", "playing", "abandoned, with 40 refunded"),
    ]
    assert night.verify("cup", head=kept).since[-1].why == "a flood"


def test_money_in_a_setting_is_shown_as_it_is_typed(club):
    real_cards(club, "AB", fee=10)
    kept = head(club)
    club.set("cup", fee="2.50")
    assert ("setting", "10", "2.50") in since(club, kept)


def test_a_fee_that_is_paid_up_is_no_change_and_one_that_is_undone_is(night):
    night.pay("cup", "A", owing=True)
    kept = head(night)
    night.pay("cup", "A")
    night.pay("cup", "B", owing=True)
    assert since(night, kept) == [("payment", "paid", "owing")]


def test_a_score_that_was_handed_in_and_then_typed_otherwise_is_listed(club):
    real_cards(club, "AB", rounds=1, phone_scores=True)
    club.pair("cup", ["A,B"])
    club.report(TABLE, "A", {"A": 40, "B": 30})
    kept = head(club)
    club.result(TABLE, {"A": 10, "B": 30}, sure=True)
    assert since(club, kept) == [("report", "A 40, B 30", "B 30, A 10")]


def test_a_table_s_hash_lists_only_the_hands_that_led_to_it(sheet):
    record(sheet, -50, 20, 30)
    first, second = hashes(sheet, "hand-settled")
    sheet.take_back(TABLE)
    assert since(sheet, first) == []
    assert [(kind, after) for kind, _, after in since(sheet, second)] == [("take-back", "taken back")]
    assert since(sheet, *hashes(sheet, "hand-taken-back")) == []


def test_a_forfeit_that_overrules_the_recorded_hands_is_listed(sheet):
    kept = head(sheet)
    sheet.result(TABLE, forfeit=["Ann"])
    assert since(sheet, kept) == [("forfeit", "as played", "Bo -4, Cy -6, Ann 10 (left)")]


def test_a_change_that_is_dated_before_a_table_s_hash_is_still_listed(clock, sheet):
    clock.tick(3600)
    record(sheet, -50, 20, 30)
    kept = hashes(sheet, "hand-settled")[-1]
    clock.tick(-3000)
    sheet.penalty("cup", "Ann", score=-100, reason="backdated")
    list(rule(sheet, "r1/t1/h2", void=True))
    assert [kind for kind, *_ in since(sheet, kept)] == ["penalty", "ruling"]


def test_a_head_lists_a_hand_taken_back_unless_the_hand_came_after_the_next_head(clock, sheet):
    first = head(sheet)
    clock.tick(60)
    sheet.enter("cup", "Late")
    second = head(sheet)
    clock.tick(60)
    record(sheet, -50, 20, 30)
    sheet.take_back(TABLE)
    assert since(sheet, first) == []
    assert [kind for kind, *_ in since(sheet, second)] == ["take-back"]


def test_a_dealt_table_s_hashes_list_a_ruling_on_what_they_had_seen(club):
    bots(club, count=3)
    first, second = hashes(club, "hand-settled")[:2]
    (last,) = hashes(club, "table-finished")
    assert since(club, first) == since(club, last) == []
    list(rule(club, "r1/t1/h2", void=True))
    assert since(club, first) == []
    assert since(club, second)[0][0] == since(club, last)[0][0] == "ruling"


def test_the_list_is_there_whenever_a_hash_is_given_and_only_then(night, terminal):
    assert "since" not in terminal.json("verify cup")
    assert terminal.json(f"verify cup --head {'0' * 16}", 1)["since"] == []
    assert "--head" in terminal.error("verify cup --unchanged", 2)


@pytest.mark.parametrize("evening", EVENINGS)
def test_any_evening_lists_only_later_events_and_a_real_difference_for_each(club, evening):
    heads = [club.verify("cup").head for step, _ in enumerate(evening(club)) if step % 4 == 1]
    numbers = {event.hash: event.n for event in club.events("cup") if event.address == "cup"}
    for kept in heads:
        for change in club.verify("cup", head=kept).since:
            assert change.stream != "cup" or change.n > numbers[kept]
            assert change.before != change.after or change.kind in ("seating", "correction")
            assert change.who


def test_every_type_of_a_table_s_events_is_classed():
    """A tournament's types are held to this by `assert_never`. A new type here needs a place in since.py."""
    play_goes_on = {
        *("table-seated", "hand-started", "payout-made", "hand-settled", "entropy-given", "fault-recorded"),
        *("time-called", "player-left", "clock-stopped", "clock-started", "table-finished"),
    }
    told_by_the_tournament = {"scores-amended", "table-struck"}
    assert {kind.type for kind in TABLE_EVENTS} == play_goes_on | told_by_the_tournament | {"hand-taken-back"}


def test_the_prizes_that_moved_come_first_and_low_places_are_counted(club, terminal):
    names = "ABCDEFGHIJKL"
    real_cards(club, names, format="swiss", rounds=1, fee=10, prizes="1")
    club.pair("cup", [f"{a},{b}" for a, b in zip(names[::2], names[1::2], strict=True)])
    for table in range(1, 7):
        result(club, f"r1/t{table}", (100 - table, 50 - table))
    club.finish("cup")
    kept = head(club)
    club.result(TABLE, {"A": 1, "B": 2}, correct=True, reason="misread")
    shown = terminal(f"verify cup --head {kept}")
    assert "1 correction, which moved 2 prizes and 7 places." in shown
    assert shown.rindex("prize: ") < shown.index("place: ")
    assert (shown.count("place: "), "and 2 lower places" in shown) == (5, True)
