"""Matches (CA-34 to CA-37), and what must hold through any of them."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.domain.engine.deal import NO_CARDS
from croupier.domain.engine.shuffle import Shoe, Stacked, lots, shoe_secret
from croupier.domain.games.casino import events as ev
from croupier.domain.table.events import HandSettled, HandStarted
from croupier.domain.table.table import Table
from croupier.infra.plugins import find_game
from support.hands import new_table, play_at_random, random_table

GAMES = ("blackjack", "spanish-21", "pontoon-australian", "pontoon-online", "calicojack")
BLACKJACK = find_game("blackjack")
SHORT_SHOE = {"decks": 1, "penetration": 75}


def match_after(*rounds, **options):
    """A match of 100 chips a seat, paid from score lines: its hands see no events."""
    seats = len(rounds[0])
    match = BLACKJACK.match(BLACKJACK.table_options({"chips": 100, **options}, seats), seats, lots(b"", ""))
    for payouts in rounds:
        assert not match.over
        match.add(BLACKJACK.hand(match.next_hand(), NO_CARDS), payouts)
    return match


def stacks(match):
    return match.next_hand().before.stacks


def result(match):
    assert match.over
    return match.outcome().places, match.outcome().scores


def rounds_of(table, chance):
    """Each round of a random match: how it started, its events, and how it was settled."""
    for step in play_at_random(table, chance):
        for event in step.events:
            if isinstance(event, HandStarted):
                started, events = event, []
            elif isinstance(event, HandSettled):
                yield started, events, event
            else:
                events.append(event)


def cards_dealt(events):
    """In the order that they left the shoe."""
    order = [event.seat for event in events if isinstance(event, ev.BetPlaced)]
    for event in events:
        if isinstance(event, ev.CardsDealt):
            piles = [*(event.hands[seat - 1] for seat in order), event.house]
            yield from (card for turn in (0, 1) for pile in piles for card in pile[turn : turn + 1])
        elif hasattr(event, "card"):
            yield event.card


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from(GAMES), st.integers(0, 2**32))
def test_no_seat_puts_up_more_than_it_has_and_no_card_is_dealt_too_often(game_id, number):
    chance = Random(number)
    table = random_table(game_id, chance)
    supply, used = Counter(table.seated.pack), {}
    for started, events, settled in rounds_of(table, chance):
        put_up = Counter()
        for event in events:
            if type(event) in ev.EVENT_TYPES and hasattr(event, "amount"):
                put_up[event.seat] += event.amount
        for seat, stack in enumerate(started.before["stacks"], start=1):
            assert -settled.payouts[seat - 1] <= put_up[seat] <= stack
        used.setdefault(started.shoe, Counter()).update(cards_dealt(events))
        assert not supply or used[started.shoe] <= supply
    assert min(table.result.scores) >= table.game.scoring(table.options).least


@pytest.mark.parametrize("game_id", GAMES)
def test_without_a_cut_the_scores_are_the_sums_of_the_payouts(game_id):
    table = new_table(game_id, 4, {"chips": 100_000})
    paid = [settled.payouts for _, _, settled in rounds_of(table, Random(0))]
    assert table.result.scores == tuple(map(sum, zip(*paid[:18], strict=True)))


def test_the_first_bet_moves_on_to_the_next_seat_still_in():
    rounds = [(0, -91, 0), (0, 0, 0), (0, 0, 0)]
    assert [match_after(*rounds[:played]).next_hand().dealer for played in (1, 2, 3)] == [1, 3, 1]


def test_the_chip_leader_wins_after_the_last_round_and_equals_share_a_place():
    assert result(match_after((10, 0, 0, -5), (5, 0, 0, 0), hands=2)) == ((1, 2, 2, 4), (15, 0, 0, -5))


def test_a_match_ends_when_one_seat_is_left_of_several_but_a_lone_seat_plays_on():
    assert result(match_after((-95, -90))) == ((2, 1), (-95, -90))
    assert not match_after((-90,)).over
    assert result(match_after((-91,))) == ((1,), (-91,))


def test_seats_that_went_out_rank_by_when_then_by_chips_after_then_by_chips_before():
    match = match_after((-91, 0, 20, 0, 0), (0, -100, -120, -95, -100))
    assert result(match)[0] == (5, 3, 2, 1, 3)


def test_a_cut_takes_the_shortest_stack_that_is_still_in():
    match = match_after((-95, -20, 0, 10), cut_after=[1])
    assert stacks(match) == (5, 0, 100, 110)
    assert (match.outcome().places, match.outcome().scores) == ((4, 3, 2, 1), (-95, -100, 0, 10))


def test_of_tied_seats_the_cut_takes_the_one_that_began_with_less_then_the_one_that_bet_later():
    assert stacks(match_after((0, -10, 0), (-10, 0, 0), cut_after=[2])) == (90, 0, 100)
    assert stacks(match_after((0, 0, 0), cut_after=[1])) == (100, 100, 0)
    assert stacks(match_after((0, 0, 0), (0, 0, 0), cut_after=[2])) == (0, 100, 100)


def test_the_last_seat_in_is_never_cut():
    assert result(match_after((-100, -50), cut_after=[1])) == ((2, 1), (-100, -50))


def test_tied_leaders_play_off_alone_for_places_and_not_for_scores():
    rounds = [(20, 20, 20, 20, 10), (10, 10, -120, 0, 0), (-130, -100, 0, 0, 0)]
    assert stacks(match_after(*rounds[:1], hands=1)) == (120, 120, 120, 120, 0)
    assert stacks(match_after(*rounds[:2], hands=1, cut_after=[2])) == (130, 130, 0, 0, 0)
    assert result(match_after(*rounds, hands=1)) == ((2, 1, 4, 3, 5), (20, 20, 20, 20, 10))


def test_a_play_off_stops_after_five_rounds_or_when_nobody_can_bet():
    assert result(match_after(*[(0, 0)] * 6, hands=1)) == ((1, 1), (0, 0))
    assert result(match_after((0, 0), (-95, -95), hands=1)) == ((1, 1), (0, 0))


@pytest.mark.parametrize(("game_id", "options"), [("blackjack", {}), ("calicojack", {"penetration": 75})])
def test_every_round_has_a_fresh_shoe_unless_there_is_one_to_keep(game_id, options):
    shoes = [started.shoe for started, _, _ in rounds_of(new_table(game_id, 3, options), Random(0))]
    assert shoes == list(range(1, len(shoes) + 1))


@pytest.mark.parametrize("key", range(5))
def test_a_shoe_is_dealt_straight_on_until_more_than_the_penetration_has_gone(key):
    table = new_table("blackjack", 1, {"decks": 1, "penetration": 25, "chips": 100_000}, key)
    shoe, gone = 1, 0
    for started, events, _ in rounds_of(table, Random(key)):
        assert started.shoe == shoe
        label, cards = f"r1/t1/s{shoe}", tuple(cards_dealt(events))
        whole = Shoe(label, table.seated.pack, shoe_secret(table.key, label), entropy=[""])
        assert cards == whole.cards(gone, len(cards))
        gone += len(cards)
        if gone > 13:
            shoe, gone = shoe + 1, 0


@pytest.mark.parametrize(
    ("cards", "moves"),
    [("8S 5D 8H", []), ("8S 5D 8H KD", ["hit"]), ("8S 5D 8H KD", ["split"]), ("8S 5D 8H KD", ["stand"])],
)
def test_a_round_is_void_wherever_the_cards_run_out(cards, moves):
    setup = BLACKJACK.lone_hand(BLACKJACK.table_options({}, 1), 1, 1)
    hand = BLACKJACK.hand(setup, BLACKJACK.deal(setup, Stacked(cards.split())))
    for move in ("bet 10", *moves):
        assert not hand.void
        last = hand.play(1, BLACKJACK.grammar.read(move))[-1]
    assert (hand.void, hand.to_move, hand.payouts()[0].amount) == (True, None, 0)
    assert "void" in BLACKJACK.narrate(last).text
    assert "void" in BLACKJACK.scene(hand.view(1)).caption
    assert "void" in hand.account().headline


def test_a_void_round_pays_nothing_and_is_dealt_again_from_a_fresh_shoe():
    table = new_table("blackjack", 6, {**SHORT_SHOE, "chips": 100_000})
    rounds = list(rounds_of(table, Random(0)))
    voids = [place for place, (_, _, settled) in enumerate(rounds) if settled.void]
    assert voids
    assert len(rounds) - len(voids) == 18
    for place in voids:
        (void, _, settled), (again, _, _) = rounds[place : place + 2]
        assert not any(settled.payouts)
        assert (again.dealer, again.before, again.shoe) == (void.dealer, void.before, void.shoe + 1)


def test_a_table_loaded_from_its_events_keeps_its_place_in_the_shoe():
    table = new_table("blackjack", 5, {**SHORT_SHOE, "hands": 6, "chips": 100_000})
    history = []
    for step in play_at_random(table, Random(0)):
        if step.move:
            loaded = Table(table.address, table.seated, table.game)
            for event in history:
                loaded.evolve(event)
            seat, text = step.move.split(" ", 1)
            assert loaded.move(int(seat), BLACKJACK.grammar.read(text)) == step.events
        history += step.events
