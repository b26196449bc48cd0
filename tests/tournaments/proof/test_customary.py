"""`ruling --customary` leaves a hand at the penalty that the referee worked out."""

import tomllib
from contextlib import nullcontext

import pytest

from croupier import Club, referee
from croupier.domain.errors import BadInput, Refused
from support.reneges import GAMES, RENEGE, reneged

TABLE = "cup/r1/t1"
NAMES = ("Ann", "Bo", "Cy", "Di")
LINE = {"bidder": 1, "bid": 300, "trump": "S", "ending": "conceded"}


@pytest.fixture
def seat(tmp_path):
    with Club(tmp_path / "club.db") as club:

        def seated(game="pinochle-auction", seats=3, **options):
            club.new("cup", game, rounds=1, real_cards=True, table_size=seats, options=options, seed=1)
            club.enter("cup", *NAMES[:seats])
            club.pair("cup")
            return club

        yield seated


def rule(club, address, record, **more):
    number = club.dispute(address, "Ann", "a renege", record=record).dispute
    return club.ruling("cup", number, "PN-23", customary=True, **more)


@pytest.mark.parametrize(("game", "seats", "options"), GAMES)
def test_the_next_hand_is_paid_by_the_penalty(seat, game, seats, options):
    club, record = seat(game, seats, **options), reneged(game, seats, options, dealer=2)
    rule(club, TABLE, record)
    hand = club.audit(f"{TABLE}/h1")
    assert (hand.payouts, hand.dealer) == (referee(record).penalty.payouts, 2)
    assert club.verify("cup").ok


def test_short_scores_shorten_points_but_not_chips(seat):
    club, record = seat("pinochle-cutthroat", short_scores=True), reneged("pinochle-cutthroat", 3, {})
    rule(club, TABLE, record)
    assert tuple(10 * paid for paid in club.audit(f"{TABLE}/h1").payouts) == referee(record).penalty.payouts


def test_a_recorded_hand_is_taken_to_the_penalty_from_where_it_stands(seat):
    club = seat()
    club.record(TABLE, {"summary": LINE})
    club.dispute(f"{TABLE}/h1", "Bo", "miscounted")
    club.ruling("cup", 1, "so it was", adjust={"Ann": 5, "Bo": -5})
    rule(club, f"{TABLE}/h1", RENEGE, dry_run=True)
    assert club.disputes("cup")[1].status == "open"
    club.ruling("cup", 2, "PN-23", customary=True)
    assert club.audit(f"{TABLE}/h1").payouts == (20, -10, -10)
    with pytest.raises(Refused, match="already stands"):
        rule(club, f"{TABLE}/h1", RENEGE)


def test_two_complaints_of_one_hand_pay_it_once(seat):
    club = seat()
    rule(club, TABLE, RENEGE)
    with pytest.raises(Refused, match="already paid"):
        rule(club, TABLE, RENEGE)


def test_evidence_that_names_no_dealer_is_read_as_record_reads_it(seat):
    club, record = seat(), reneged("pinochle-auction", 3, {}, dealer=1)
    club.record(TABLE, {"summary": LINE})
    rule(club, TABLE, {key: value for key, value in record.items() if key != "dealer"})
    assert club.audit(f"{TABLE}/h2").payouts == referee(record).penalty.payouts


def test_it_is_refused_where_there_is_no_penalty_to_pay(seat):
    club, record = seat(), tomllib.loads(RENEGE.read_text())
    seats = club.audit(TABLE).table.seats
    for evidence, why in (
        (None, "no hand record"),
        (record | {"moves": record["moves"][:-1]}, "nothing illegal"),
        (record | {"moves": ["2 pass"]}, "pays nothing"),
        (record | {"names": seats[::-1]}, "in that order"),
    ):
        with pytest.raises(Refused, match=why):
            rule(club, TABLE, evidence)
    with pytest.raises(BadInput, match="leave out adjust"):
        rule(club, TABLE, record, adjust={"Ann": 5, "Bo": -5})


def test_a_line_that_ends_in_a_renege_is_its_own_evidence(seat):
    club = seat()
    line = LINE | {"ending": "renege", "offender": 1}
    club.record(TABLE, {"summary": line, "payouts": [-20, 10, 10]}, as_written=True)
    rule(club, f"{TABLE}/h1", None)
    assert club.audit(f"{TABLE}/h1").payouts == (-40, 20, 20)


def test_it_is_suggested_only_where_it_would_be_accepted(seat):
    club, record = seat(), tomllib.loads(RENEGE.read_text())
    line = LINE | {"ending": "renege", "offender": 1}
    club.record(TABLE, {"summary": line})
    club.record(
        TABLE, {"summary": line | {"bidder": 2, "offender": 2}, "payouts": [5, -10, 5]}, as_written=True
    )
    backwards = record | {"names": club.audit(TABLE).table.seats[::-1]}
    for address, evidence, is_due in (
        (f"{TABLE}/h1", None, False),
        (f"{TABLE}/h2", None, True),
        (f"{TABLE}/h2", None, False),
        (TABLE, backwards, False),
        (TABLE, record, True),
        (TABLE, record, False),
        (f"{TABLE}/h3", record, False),
    ):
        number = club.dispute(address, "Ann", "a renege", record=evidence).dispute
        assert club.disputes("cup")[-1].customary == club.audit(TABLE).rulings[-1].customary == is_due
        with nullcontext() if is_due else pytest.raises(Refused):
            club.ruling("cup", number, "PN-23", customary=True)
        assert not club.disputes("cup")[-1].customary


def test_a_ruling_says_what_the_hand_was_worth_and_is_now(seat):
    club = seat()
    club.record(TABLE, {"summary": LINE})
    first, second, third = club.audit(TABLE).table.seats
    club.dispute(f"{TABLE}/h1", "Bo", "a misdeal")
    assert (
        f"Hand 1 was worth {first} -20, {second} +10, {third} +10. "
        f"With this ruling it is worth {first} 0, {second} 0, {third} 0."
    ) in club.ruling("cup", 1, "so it was", void=True, dry_run=True).notes


def test_a_sheet_that_names_two_offenders_is_refused(seat, tmp_path):
    club, sheet = seat(), tmp_path / "sheet.csv"
    sheet.write_text("bidder,bid,trump,ending,offender\nAnn,300,S,renege by Bo,Cy\n")
    with pytest.raises(BadInput, match='"renege by Bo", but the offender is "Cy"'):
        club.record(TABLE, sheet)
    sheet.write_text(
        "bidder,bid,trump,ending,offender\nAnn,300,S,renege by Bo,bo\nAnn,300,S,renege (late),Cy\n"
    )
    club.record(TABLE, sheet)
    assert [hand.ended for hand in club.audit(TABLE).hands] == ["renege by Bo", "renege by Cy"]
