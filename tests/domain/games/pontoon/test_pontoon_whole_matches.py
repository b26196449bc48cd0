"""What must hold at every moment of any match, under any options."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.domain.engine.deal import NO_CARDS
from croupier.domain.engine.hand import Setup
from croupier.domain.games.pontoon import events as ev
from croupier.domain.table.events import HandSettled, HandStarted
from croupier.domain.table.table import Table
from support.hands import new_table, play_at_random, random_table

pytestmark = pytest.mark.parametrize("game_id", ["pontoon", "pontoon-shoot", "vingt-un"])
matches = settings(derandomize=True, max_examples=25, deadline=None, database=None)
chances = st.integers(0, 2**32).map(Random)


def short_match(game_id, chance):
    """Random house rules, with few enough chips that stacks run short."""
    table = random_table(game_id, chance)
    length = {"chips": chance.choice([3, 12, 40, 500]), "circuits": 2}
    return new_table(game_id, table.seats, table.seated.options | length, key=chance.getrandbits(64))


def moments(table, chance):
    """Each event of a match, with a table that has followed it that far."""
    follower = Table(table.address, table.seated, table.game)
    for step in play_at_random(table, chance):
        for event in step.events:
            follower.evolve(event)
            yield event, follower


@matches
@given(chance=chances)
def test_no_stack_goes_negative_and_every_chip_is_accounted_for(game_id, chance):
    for event, table in moments(short_match(game_id, chance), chance):
        layout = table.hand.layout
        assert min(layout.kitty, *layout.chips.values()) >= 0
        assert layout.kitty + sum(layout.chips.values()) == table.options.chips * table.seats
        assert 0 <= layout.unsettled_shoots <= layout.kitty
        assert all(layout.free_chips(seat) >= 0 for seat in layout.punters)
        if isinstance(event, HandSettled):
            assert (table.match.stacks, table.match.kitty) == (layout.chips, layout.kitty)
    assert table.match.kitty == 0


@matches
@given(chance=chances)
def test_each_card_is_in_exactly_one_place(game_id, chance):
    for _, table in moments(short_match(game_id, chance), chance):
        hand, layout = table.hand, table.hand.layout
        if len(layout.bank_hand.cards) < 2:
            continue
        held = [card for _, _, one in layout.every_hand() if one.under_at is None for card in one.cards]
        undealt = layout.pack.top(hand.deal.stock, layout.pack.left)
        assert Counter([*held, *undealt]) == Counter(table.game.pack(table.options))


@matches
@given(chance=chances)
def test_a_stored_deal_pays_the_same_when_replayed_under_other_rules(game_id, chance):
    for event, table in moments(short_match(game_id, chance), chance):
        if isinstance(event, HandStarted):
            other_rules = random_table(game_id, chance).options
            setup = Setup(other_rules, table.seats, event.dealer, table.hand.before)
            replay = table.game.hand(setup, NO_CARDS)
        elif isinstance(event, ev.EVENT_TYPES):
            replay.evolve(event)
        elif isinstance(event, HandSettled):
            assert replay.to_move is None
            assert replay.payouts() == table.hand.payouts()
