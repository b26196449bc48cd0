"""PN-17, PN-18 and CP-9: what carries over, and how a match ends."""

import pytest

from croupier import BadInput
from croupier.domain.engine.deal import NO_CARDS
from croupier.domain.engine.match import Scoring
from croupier.domain.engine.shuffle import lots
from croupier.infra.plugins import find_game
from support.pinochle import TO_LEAD, played


def match_after(game, *hands, **options):
    """Each hand is its bidder and its payouts. With no bidder, it is a hand of which nothing is known."""
    game, seats = find_game(f"pinochle-{game}"), len(hands[0][1])
    match = game.match(game.table_options(options, seats), seats, lots(b"", ""))
    for bidder, payouts in hands:
        assert not match.over
        hand = game.hand(match.next_hand(), NO_CARDS)
        if bidder:
            summary = {
                "bidder": bidder,
                "bid": 250,
                "ending": "conceded",
                "meld": [0] * len(game.sides(seats)),
            }
            hand.evolve(*hand.decide_line(summary, None))
        match.add(hand, payouts)
    return match


def test_scores_add_up_and_the_deal_passes_on():
    setup = match_after("cutthroat", (1, (-250, 90, 40)), (None, (0, 0, 0))).next_hand()
    assert (setup.before.scores, setup.dealer) == ((-250, 90, 40), 2)


def test_a_match_of_so_many_hands_ignores_the_target_and_may_be_shared():
    match = match_after("cutthroat", (1, (1600, 100, 0)), (2, (0, 1500, 0)), hands=2)
    assert match.over
    assert match.outcome().places == (1, 1, 3)


def test_a_side_alone_at_the_target_wins():
    match = match_after("cutthroat", (1, (1490, 1500, 900)))
    assert match.over
    assert match.outcome().places == (2, 1, 3)


def test_of_several_at_the_target_the_bidder_wins_even_with_less():
    match = match_after("cutthroat", (1, (1510, 1620, 900)))
    assert match.over
    assert match.outcome().places == (1, 2, 3)


def test_a_hand_that_stopped_part_way_still_has_its_bidder():
    match = match_after("cutthroat", (None, (1000, 0, 1490)))
    match.add(played("cutthroat", TO_LEAD["cutthroat"]).hand, (590, -370, 140))
    assert match.over
    assert match.outcome().places == (1, 3, 2)


def test_the_bidders_partner_wins_with_it():
    match = match_after("partnership", (4, (1700, 1500, 1700, 1500)))
    assert match.over
    assert match.outcome().places == (3, 1, 3, 1)


@pytest.mark.parametrize(("gain", "over"), [(120, False), (130, True)])
@pytest.mark.parametrize("bidder", [3, None])
def test_several_at_the_target_without_the_bidder_raise_it_by_250(bidder, gain, over):
    assert match_after("cutthroat", (bidder, (1510, 1620, 900)), (3, (0, gain, 0))).over == over


def test_bidding_out_takes_a_bid_that_is_made_and_never_raises_the_target():
    hands = (3, (1510, 2000, 900)), (2, (0, -250, 0))
    assert not match_after("cutthroat", *hands, bid_out=True).over
    match = match_after("cutthroat", *hands, (1, (-260, 0, 0)), (1, (250, 0, 0)), bid_out=True)
    assert match.over
    assert match.outcome().places == (1, 2, 3)


def test_a_match_to_a_target_stops_on_the_scores_after_so_many_hands():
    match = match_after("two-handed", (None, (100, 150)), (None, (100, 150)), stop_after=2)
    assert match.over
    assert match.outcome().places == (2, 1)


@pytest.mark.parametrize(("gain", "over"), [(4, False), (5, True)])
def test_with_short_scores_the_target_and_its_rise_are_a_tenth(gain, over):
    hands = (None, (100, 120)), (None, (0, gain))
    assert match_after("two-handed", *hands, short_scores=True, count="counters").over == over


def test_short_scores_need_real_cards(club):
    with pytest.raises(BadInput, match="needs real cards"):
        club.new("cup", "pinochle-cutthroat", options={"short_scores": True})


@pytest.mark.parametrize(
    ("game", "options", "scoring"),
    [
        ("auction", {}, Scoring(chips=True, zero_sum=True)),
        ("partnership", {}, Scoring(target=1500)),
        ("partnership", {"short_scores": True, "set_scoring": "bonus_250"}, Scoring(least=0, target=150)),
        ("double-deck", {}, Scoring(target=500)),
        ("two-handed", {}, Scoring(least=0, target=1000)),
        ("cutthroat", {"hands": 6}, Scoring()),
    ],
)
def test_each_game_describes_its_results(game, options, scoring):
    game = find_game(f"pinochle-{game}")
    assert game.scoring(game.table_options(options, game.usual_seats[0])) == scoring
