"""PN-8, PN-9 and DD-5: counting meld. TP-8: which twin is tabled."""

import pytest

from croupier.domain.games.pinochle.double_deck import GAME as DOUBLE_DECK
from croupier.domain.games.pinochle.melds import single_pack_table
from support.pinochle import played

RUN = "AS TS KS QS JS"
ROUNDHOUSE = "KS QS KH QH KD QD KC QC"


@pytest.mark.parametrize(
    ("cards", "double_melds", "run_extras", "points"),
    [
        (RUN, False, False, 150),
        (f"{RUN} KS", False, False, 150),
        (f"{RUN} KS QS", False, False, 190),
        (f"{RUN} QS", False, True, 190),
        (f"{RUN} KS QS", False, True, 230),
        ("KS KS QS QS", False, True, 80),
        (f"{RUN} {RUN}", False, True, 300),
        (f"{RUN} {RUN}", True, False, 1500),
        (ROUNDHOUSE, False, False, 240),
        (f"{ROUNDHOUSE} AS TS JS", False, False, 350),
        ("QS QS JD JD 9S 9S", True, False, 320),
    ],
)
def test_a_card_serves_once_in_each_class(cards, double_melds, run_extras, points):
    assert single_pack_table(double_melds, run_extras).count(cards.split(), "S").points == points


def test_in_double_deck_all_sets_of_a_meld_score_from_one_column():
    table = DOUBLE_DECK.rules(DOUBLE_DECK.table_options({}, 4)).melds
    melded = table.count(f"{RUN} {RUN} KS QS JD JD JD".split(), "S")
    found = {meld.name: meld.points for meld in melded.melds}
    assert found == {"double run": 150, "royal marriage": 4, "triple pinochle": 60}


@pytest.mark.parametrize(("named", "left"), [("QS JD", "JD"), ("JD QS", "QS")])
def test_when_all_are_tabled_the_first_card_named_comes_from_the_concealed_twins(named, left):
    deal = {
        "1": "AH AH TH KS QS QS JS JH JD JD JC 9C",
        "2": "9S 9S 9D 9D 9C TC TC TD TD TS TS KC",
        "stock": "KH AS AS AD AD",
    }
    moves = "1 play AH, 2 play 9S, 1 meld KS QS, 1 draw, 1 play AH, 2 play 9S, 1 meld JS JH JD JC, 1 draw"
    hand = played("two-handed", f"{moves}, 1 play TH, 2 play 9D", deal)
    assert f"meld {named}" in hand.hand.legal(1)
    concealed = hand.game.scene(hand.then(f"1 meld {named}").hand.view(1)).places[0].piles[0].cards
    assert {"QS", "JD"} & set(concealed) == {left}
