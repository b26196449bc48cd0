"""A renege on a score line, and what a legal card in its place was worth."""

import pytest

from croupier import Club, analyse, referee
from croupier.domain.engine.record import read_record
from croupier.infra.plugins import find_game
from croupier.tournaments.analysis.lines import hand_after
from support.reneges import GAMES, RENEGE, reneged


@pytest.mark.parametrize(("game", "seats", "options"), GAMES)
def test_a_line_pays_the_penalty_and_the_referee_agrees_with_analyse(game, seats, options):
    record = reneged(game, seats, options)
    verdict, moves = referee(record), record["moves"]
    assert verdict.instead.choices == analyse(record | {"moves": moves[:-1]}).choices
    assert all(choice.outcome.payouts for choice in verdict.instead.figures)
    state = hand_after(read_record(record, find_game), len(moves) - 1).state
    line = {"ending": "renege", "offender": int(moves[-1][0]), "meld": state.by_side(state.meld)}
    line |= {"bidder": state.bidder, "bid": state.bid, "trump": state.trump} if state.bidder else {}
    assert referee({"game": game, "options": options, "summary": line}).payouts == verdict.penalty.payouts


def test_a_score_sheet_names_the_offender_as_people_write_it(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("bidder,bid,trump,ending,renege\n1,300,H,,seat 2\n1,300,H,1 reneged,\n")
    with Club(tmp_path / "club.db") as club:
        club.new("cup", "pinochle-auction", rounds=1, real_cards=True, seed=1)
        club.enter("cup", "Ann", "Bo", "Cy")
        club.pair("cup")
        club.record("cup/r1/t1", sheet)
        assert [referee(hand).payouts for hand in club.export("cup", hands=True)] == [
            (20, -10, -10),
            (-40, 20, 20),
        ]
        assert club.audit("cup/r1/t1/h1").headline.endswith("reneged")
        assert club.verify("cup").ok


def test_a_play_out_of_turn_has_no_figures_and_says_why():
    record = reneged(*GAMES[0])
    *before, last = record["moves"]
    seat = int(last[0]) % 3 + 1
    card = hand_after(read_record(record, find_game), len(before)).state.held[seat][0]
    verdict = referee(record | {"moves": [*before, f"{seat} play {card}"]})
    assert verdict.instead is None
    assert "out of turn" in verdict.why_not


def test_a_defenders_best_cards_are_said_to_hold_the_bidder_down(terminal):
    said = terminal.run(f"referee {RENEGE}", 1).stdout
    assert "Had seat 2 played a legal card" in said
    marked = [line.split()[:2] for line in said.splitlines() if "holds seat 1 to the least" in line]
    assert [points for _, points in marked] == ["158"] * 3
