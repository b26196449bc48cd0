"""Rulings at tables still in play, and rulings that a forger made up."""

from pathlib import Path

import pytest

import croupier
from support import ROOT
from support.stores import bots, edit, read_bundle, real_cards, rehash, write_bundle

TABLE, RENEGE = "cup/r1/t1", ROOT / "examples/hands/renege.toml"


def seated(club, names, game, **settings):
    real_cards(club, names, game=game, rounds=1, **settings)
    club.pair("cup")
    return [side.entrants[0] for side in club.tables("cup")[0].sides]


def record(club, names, *lines):
    rows = [",".join(map(str, line)) for line in (names, *lines)]
    Path("sheet.csv").write_text("\n".join(rows), encoding="utf-8")
    return club.record(TABLE, "sheet.csv")


def rule(club, address, name, **decision):
    return club.ruling("cup", club.dispute(address, name, "why").dispute, "because", **decision)


def scores(club):
    table = club.tables("cup")[0]
    return [(table.scores[side.seats[0] - 1], side.place) for side in table.sides]


def test_a_race_goes_on_from_the_score_that_a_void_leaves(club):
    names = seated(club, "AB", "truco")
    record(club, names, *[(4, 0)] * 7, *[(0, 4)] * 7)
    rule(club, f"{TABLE}/h1", "A", void=True)
    assert not record(club, names, (4, 0)).finished
    assert record(club, names, (2, 0)).finished
    assert scores(club) == [(30, 1), (28, 2)]
    assert (club.verify().ok, club.audit(TABLE).ok) == (True, True)


def test_an_adjustment_can_win_a_race_but_not_overshoot_it(club):
    names = seated(club, "AB", "truco")
    record(club, names, *[(4, 0)] * 7)
    number = club.dispute(TABLE, "A", "a flor was not counted").dispute
    with pytest.raises(croupier.Refused, match="past the end of the game"):
        club.ruling("cup", number, "so it was", adjust={names[0]: 3})
    club.ruling("cup", number, "so it was", adjust={names[0]: 2})
    assert scores(club) == [(30, 1), (0, 2)]
    assert club.verify().ok


def test_a_ruling_in_the_middle_of_a_dealt_hand_counts_once_toward_the_target(club):
    club.new("cup", "truco", rounds=1, seed=3)
    club.enter("cup", "Ann")
    club.enter("cup", bots=1)
    club.run("cup")
    rule(club, TABLE, "Ann", adjust={"Ann": 29})
    while club.tables("cup")[0].status != "finished":
        club.move("cup", "Ann", club.view("cup", "Ann").default)
    assert max(score for score, _ in scores(club)) == 30
    assert club.verify().ok
    assert any("changes the scores" in step.text for step in club.replay(TABLE))


def test_an_adjustment_past_the_target_ends_a_game_of_pinochle(club):
    names = seated(club, "AB", "pinochle-two-handed", options={})
    club.record(TABLE, {"summary": {"meld": [40, 0], "points": [150, 100]}})
    rule(club, TABLE, "A", adjust={names[1]: 1000})
    assert scores(club) == [(190, 2), (1100, 1)]
    assert club.verify().ok


def test_a_void_hand_of_a_play_off_takes_no_chips(club):
    bots(club, game="calicojack", count=4, bot="basic", rounds=1, seed=2, options={"hands": 2})
    before, names = scores(club), [side.entrants[0] for side in club.tables("cup")[0].sides]
    number = club.dispute(f"{TABLE}/h5", names[0], "why").dispute
    with pytest.raises(croupier.Refused, match="play-off"):
        club.ruling("cup", number, "because", void=True)
    club.ruling("cup", number, "because", void=True, places=dict(zip(names, (4, 3, 2, 1), strict=True)))
    assert scores(club) == [(score, place) for (score, _), place in zip(before, (4, 3, 2, 1), strict=True)]
    assert club.verify().ok


def test_only_the_next_hand_of_an_open_table_can_be_disputed_unrecorded(club):
    seated(club, ["Ann", "Bo", "Cy"], "pinochle-auction")
    with pytest.raises(croupier.UnknownName, match="has not been played"):
        club.dispute(f"{TABLE}/h3", "Bo", "a renege", record=RENEGE)


def test_a_table_is_played_again_over_a_hand_that_could_not_be_recorded(club):
    seated(club, ["Ann", "Bo", "Cy"], "pinochle-auction")
    number = club.dispute(f"{TABLE}/h1", "Bo", "a renege", record=RENEGE).dispute
    assert "seated afresh" in club.ruling("cup", number, "misdeal", void=True, play_again=True).notes[-1]
    assert club.verify().ok


def forged(club, kinds, change):
    club.export("cup", "cup.jsonl")
    header, events = read_bundle(Path("cup.jsonl"))
    for event in events:
        if event["type"] in kinds:
            edit(event, lambda body: change(body["data"]))
    rehash(header, events)
    return club.verify(write_bundle(Path("forged.jsonl"), header, events))


def unbalance(data):
    for holder, key in ((data, "payouts"), (data.get("paper", {}), "written")):
        if key in holder:
            holder[key] = [9000 if amount == 20 else amount for amount in holder[key]]
    for holder in (data, *data.get("lines", ())):
        if holder.get("amount") == 20:
            holder["amount"] = 9000


@pytest.mark.parametrize(
    ("kinds", "change", "cause"),
    [
        (["hand-started", "payout-made", "hand-settled"], unbalance, "add up to 0"),
        (["ruling-made"], lambda data: data.update(kind="dismiss"), "not as the ruling"),
        (["dispute-opened"], lambda data: data.update(n=2, hash="junk"), "not in the table's stream"),
    ],
)
def test_a_forged_hand_that_was_ruled_in_fails(club, kinds, change, cause):
    seated(club, ["Ann", "Bo", "Cy"], "pinochle-auction")
    rule(club, f"{TABLE}/h1", "Bo", adjust={"Bo": 20, "Ann": -10, "Cy": -10})
    assert forged(club, [], None).ok
    assert cause in str(forged(club, kinds, change))


@pytest.mark.parametrize(
    ("kinds", "change", "cause"),
    [
        (["ruling-made"], lambda data: data.pop("changes"), "does not reverse"),
        (["ruling-made"], lambda data: data.update(at_table=True), "takes a ruling into its own score"),
        (["ruling-made"], lambda data: data.update(forfeits=0), "forfeit"),
        (["dispute-opened"], lambda data: data.update(hand=2), "does not cite the hand"),
        (["dispute-opened"], lambda data: data.update(n=3, hash="junk"), "does not cite the hand"),
    ],
)
def test_a_forged_void_fails(club, kinds, change, cause):
    seated(club, ["Ann", "Bo", "Cy"], "pinochle-auction")
    club.record(TABLE, ROOT / "examples/pinochle-night/sheet.csv", as_written=True)
    rule(club, f"{TABLE}/h1", "Ann", void=True)
    assert cause in str(forged(club, kinds, change))


def test_a_forged_change_to_a_race_fails(club):
    names = seated(club, "AB", "truco")
    record(club, names, (4, 0))
    rule(club, TABLE, "A", adjust={names[0]: 1})
    assert "not as the ruling" in str(
        forged(club, ["scores-amended"], lambda data: data.update(changes=[9, 0]))
    )
