"""The Round and Disputes screens of the director's page."""

import pytest
from playwright.sync_api import expect

from support.floor import PINOCHLE, fill, floor_of, press, submit
from support.pages import serious_faults

NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    with floor_of(tmp_path_factory.mktemp("mishaps") / "club.db") as floor:
        yield floor
        assert floor.errors == []
        assert floor.marta.verify().ok


def do(floor, opener, button, **fields):
    press(floor.page.locator("#main"), opener)
    submit(floor.page, button, **fields)
    floor.wait_until_drawn()


def seats(floor, number=1):
    return [row.seats for row in floor.marta.tables(f"{floor.cup}/r{number}")]


def entrants(floor):
    return {row.name: row for row in floor.marta.entrants(floor.cup)}


def test_a_round_is_seated_by_hand_changed_and_taken_back(floor):
    floor.event("pinochle-auction", NAMES, seated=False, **PINOCHLE)
    floor.open("round")
    do(
        floor,
        "Seat the next round by hand",
        "Seat the round",
        Excused="Gus",
        Tables="Ann, Bo, Cy\nDi, Ed, Flo",
    )
    do(floor, "Swap two", "Swap them", Who="Ann", With_whom="Di")
    assert seats(floor) == [("Di", "Bo", "Cy"), ("Ann", "Ed", "Flo"), ("Gus",)]

    do(floor, "Late arrival", "Enter them", Name="Hal")
    press(floor.page, "Find a seat")
    fill(floor.dialog, Goes_to="2", And="Bo")
    floor.dialog.get_by_label("Goes to").nth(1).select_option("excused")
    press(floor.dialog, "See the tables")
    expect(floor.dialog.locator(".refusal")).to_contain_text("A table holds 3 to 4")
    assert serious_faults(floor.page) == []
    fill(floor.dialog, Goes_to="1")
    press(floor.dialog, "See the tables")
    submit(floor.page, "Seat them so")
    floor.wait_until_drawn()
    assert seats(floor) == [("Di", "Hal", "Cy"), ("Ann", "Ed", "Flo"), ("Gus",), ("Bo",)]
    assert serious_faults(floor.page) == []

    do(floor, "Take back the seating", "Take it back")
    assert floor.marta.status(floor.cup).round == 0


def test_what_befalls_one_entrant(floor):
    tables = floor.event("pinochle-auction", NAMES, **PINOCHLE)
    absent = next(row for row in tables if len(row.seats) == 4).seats[0]
    floor.open("round")
    do(floor, "Fixed tables", "Keep them there", Who="Ann", Table="2")
    do(floor, "Keep apart", "Keep them apart", Who="Bo", And="Cy")
    do(floor, "Penalty", "Change their total", Who="Ed", Score="-5", Reason="late")
    do(floor, "Another round", "Play that many")
    assert entrants(floor)["Ann"].table == 2
    assert floor.marta.keep_apart(floor.cup).families == (("Bo", "Cy"),)
    assert "-5 score: late" in floor.marta.standings(floor.cup, explain="Ed").reasons[0]
    assert floor.marta.status(floor.cup).rounds == 4
    do(floor, "Fixed tables", "Undo")
    do(floor, "Keep apart", "Undo")
    assert (entrants(floor)["Ann"].table, floor.marta.keep_apart(floor.cup).families) == (None, ())

    press(floor.page, "Forfeit")
    fill(floor.dialog, Who=absent)
    press(floor.dialog, "Go to their table")
    submit(floor.page, "Record it")
    floor.wait_until_drawn()
    assert not any(absent in table for table in seats(floor))

    press(floor.page.locator("#seating"), absent)
    press(floor.dialog, "Withdraw or disqualify")
    submit(floor.page, "Withdraw")
    floor.wait_until_drawn()
    assert entrants(floor)[absent].status == "withdrawn"
    do(floor, "Back again", "Bring them back", Who=absent)
    do(floor, "Withdraw or disqualify", "Withdraw", Who=absent, Disqualify=True)
    assert entrants(floor)[absent].status == "disqualified"
    do(floor, "Reinstate", "Reinstate", Who=absent, Reason="the wrong one")
    assert entrants(floor)[absent].status == "active"


def test_a_team_fields_its_reserve(floor):
    floor.event("truco", ["Ann & Bo"], seated=False, rounds=1, entrants="team", team_size=2)
    floor.marta.enter(floor.cup, "Aces", members="Cy,Di,Ed")
    floor.marta.pair(floor.cup)
    floor.open("round")
    do(floor, "Reserve", "Field the reserve", Who_comes_in="Ed", Who_sits_out="Di")
    assert set(seats(floor)[0]) == {"Ann", "Bo", "Cy", "Ed"}


def test_heats_have_their_play_off_re_buys_and_wild_card(floor):
    settings = {"format": "knockout", "table_size": "2-4", "advance": 1, "rebuys": 1, "wild_cards": 1}
    first, second = floor.event("blackjack", NAMES[:6], **settings)
    floor.marta.result(first.address, [50, 50, -20], sure=True)
    floor.marta.result(second.address, [50, 10, -20], sure=True)
    floor.open("round")
    do(floor, "Settle the tie", "Record the play-off", Winner=first.seats[1])
    do(floor, "Take re-buys", "Take the re-buys", Who=first.seats[0])
    assert floor.marta.status(floor.cup).rebought == first.seats[:1]
    do(floor, "Take re-buys", "Refund")
    do(floor, "Give the wild card", "Give the wild card", Who_gets_a_seat_in_the_final=second.seats[2])
    press(floor.page, "Next: Seat the next matches")
    expect(floor.page.locator("#main h1")).to_contain_text("Round 2")
    assert set(seats(floor, 2)[0]) == {first.seats[1], second.seats[0], second.seats[2]}


def test_printouts_open_in_a_tab_whose_address_holds_no_token(floor):
    floor.event("truco", NAMES[:4], format="knockout")
    floor.open("round")
    for label in "Seating by name", "Score slips", "Players\u2019 cards", "Bracket and standings":
        with floor.page.expect_popup() as opened:
            press(floor.page, label)
        expect(opened.value.locator("body")).to_contain_text("Ann")
        assert opened.value.url.startswith("blob:")
        opened.value.close()


def test_a_dispute_is_read_beside_its_audit_and_its_replay(floor):
    floor.cup = "dealt"
    floor.marta.new("dealt", "truco", rounds=1, seed=2)
    name = floor.marta.enter("dealt", bots=2).entered[0]
    floor.marta.run("dealt")
    floor.open("disputes")
    do(
        floor,
        "Open a dispute",
        "Open the dispute",
        About="r1/t1/h2",
        Whose_complaint_it_is=name,
        The_complaint="<b>envido</b>",
    )
    expect(floor.page.locator("blockquote")).to_have_text("<b>envido</b>")
    record = floor.page.frame_locator("#inset iframe")
    expect(record.locator("body")).to_contain_text("dealt/r1/t1/h2")
    assert serious_faults(floor.page) == []
    fill(floor.page, Void_the_hand=True, Reason="a misdeal")
    press(floor.page, "Replay")
    record.locator("#next").click()
    expect(record.locator("#slider")).to_have_value("1")
    record.locator("#events a").nth(3).click()
    expect(record.locator("#slider")).to_have_value("3")

    # Without that hand nobody has reached the target.
    press(floor.page, "See what would change")
    expect(floor.page.locator(".refusal:visible")).to_contain_text("State the places")
    floor.page.locator("#ruled-places summary").click()
    fill(floor.page.locator("#ruled-places"), **{"basic-1": "2", "basic-2": "1"})
    press(floor.page, "See what would change")
    submit(floor.page, "Make the ruling")
    (row,) = floor.marta.disputes("dealt")
    assert (row.status, row.ruling, row.places) == ("void", "a misdeal", {"basic-1": 2, "basic-2": 1})


@pytest.mark.parametrize(
    ("way", "fields", "status", "scores"),
    [
        ("Dismiss it", {}, "dismiss", (15, -5, -10)),
        ("Change the scores", {"Ann": "-10", "Bo": "+10"}, "adjust", (5, 5, -10)),
        ("Play the match again", {}, "void", None),
        ("Forfeit the match", {"Who is placed last": "Ann"}, "forfeit", (15, -5, -10)),
    ],
)
def test_each_way_to_rule_is_previewed_and_then_made(floor, way, fields, status, scores):
    floor.event("pinochle-auction", NAMES[:3], seated=False, **PINOCHLE)
    floor.marta.pair(floor.cup, ["Ann,Bo,Cy"])
    floor.marta.result(f"{floor.cup}/r1/t1", [15, -5, -10])
    floor.marta.dispute(f"{floor.cup}/r1/t1", "Bo", "a renege")
    floor.open("disputes")
    fill(floor.page, **{way: True}, **fields, Reason="so it was")
    press(floor.page, "See what would change")
    expect(floor.dialog.locator("#preview")).to_contain_text(
        "Nothing changes" if way == "Dismiss it" else "→"
    )
    assert floor.marta.disputes(floor.cup)[0].status == "open"
    submit(floor.page, "Make the ruling")

    (row,) = floor.marta.disputes(floor.cup)
    assert (row.status, row.ruled_by, floor.scores()) == (status, "Dora", [scores])
    expect(floor.page.locator("#ruling-made")).to_contain_text("so it was")
