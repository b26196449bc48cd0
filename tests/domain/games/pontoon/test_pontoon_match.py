"""A match at a tournament table (BM-1 to BM-6). Most deals here are score lines."""

import pytest
from msgspec.structs import replace

from croupier.domain.engine.deal import NO_CARDS
from croupier.domain.engine.shuffle import lots
from support.hands import Played, new_table


def match_of(game_id, seats, **options):
    """A table at which the lot has made seat 1 the first banker."""
    tables = (new_table(game_id, seats, {"chips": 10, **options}, key) for key in range(99))
    return next(table for table in tables if table.match.next_hand().dealer == 1)


def write(table, *payouts, **changes):
    setup = replace(table.match.next_hand(), **changes)
    table.match.add(table.game.hand(setup, NO_CARDS), payouts)
    return setup


def play(table, deal, *moves):
    setup = table.match.next_hand()
    before = {name: getattr(setup.before, name) for name in setup.before.__struct_fields__}
    record = {"game": table.game.id, "options": table.game.record_options(table.options), "before": before}
    played = Played({**record, "dealer": setup.dealer, "deal": deal, "moves": moves})
    table.match.add(played.hand, played.payouts)
    return table.match.next_hand()


def level_deals_to_the_end(table):
    setups = []
    while not table.match.over:
        setups.append(write(table, *[0] * table.seats))
    return setups


def test_every_seat_starts_with_the_same_chips_and_the_first_banker_is_drawn_by_lot():
    for key in range(8):
        table = new_table("pontoon", 5, {"chips": "80"}, key)
        assert table.match.next_hand().before.stacks == (80,) * 5
        assert table.match.next_hand().dealer == lots(table.key, table.address).below(5) + 1


def test_a_table_rotates_the_bank_and_always_shuffles_unless_told_otherwise_and_its_records_say_so():
    for given, bank in ({}, "rotate"), ({"Bank": "won"}, "won"):
        table = new_table("vingt-un", 8, given)
        written = table.game.record_options(table.options)
        assert (written["bank"], written["shuffle"], written["packs"]) == (bank, "always", 2)
        assert not written.keys() & {"chips", "circuits"}


def test_a_rotating_bank_goes_round_once_for_each_circuit():
    setups = level_deals_to_the_end(match_of("pontoon", 3, circuits=2))
    assert [setup.dealer for setup in setups] == [1, 2, 3, 1, 2, 3]
    assert [setup.before.last_deal for setup in setups] == [False] * 5 + [True]


def test_an_out_seats_turn_to_bank_is_dropped():
    table = match_of("pontoon", 3, circuits=2)
    write(table, 10, 0, -10)
    setups = level_deals_to_the_end(table)
    assert [(setup.dealer, setup.before.last_deal) for setup in setups] == [(2, False), (1, False), (2, True)]


def test_a_bank_that_is_won_plays_its_deals_for_every_seat_that_started():
    table = match_of("pontoon", 3, circuits=2, bank="won")
    write(table, 10, 0, -10)
    setups = level_deals_to_the_end(table)
    assert [(setup.dealer, setup.before.last_deal) for setup in setups] == [(1, False)] * 4 + [(1, True)]


@pytest.mark.parametrize(("bank", "heir"), [("won", 3), ("rotate", 2)])
def test_a_pontoon_wins_the_bank_unless_it_rotates(bank, heir):
    table = match_of("pontoon", 3, bank=bank)
    deal = {"1": "KS 8S", "2": "KH 8H", "3": "AD KD"}
    assert play(table, deal, "2 bet 1", "3 bet 1", "2 stick", "3 declare", "1 stick").dealer == heir


def test_the_buyer_of_the_bank_banks_next():
    table = match_of("pontoon", 3, bank="won", sell_bank="any")
    deal = {"1": "AS KS", "2": "KH 8H", "3": "9D KD"}
    setup = play(table, deal, "2 bet 1", "3 bet 1", "1 sell 2", "2 bid 2", "3 bid 3")
    assert (setup.dealer, setup.before.stacks) == (3, (17, 8, 5))


def test_the_bank_passes_from_a_banker_with_nothing_left():
    table = match_of("vingt-un", 3, bank="won")
    write(table, -10, 0, 10)
    assert table.match.next_hand().dealer == 2


def test_a_banker_with_only_his_kitty_banks_on_and_it_counts_in_his_score():
    table = match_of("pontoon-shoot", 2, bank="won")
    write(table, -10, -2)
    setup = table.match.next_hand()
    assert (setup.dealer, setup.before.stacks, setup.before.kitty) == (1, (0, 8), 12)
    assert not table.match.over
    assert table.match.outcome().scores == (2, -2)


def test_a_score_line_may_name_a_new_banker():
    table = match_of("pontoon", 3, bank="won")
    write(table, 1, -1, 0, dealer=3)
    assert table.match.next_hand().dealer == 3
    assert table.match.outcome().precedence == (0, 0, 1)


def test_a_kitty_left_in_written_payouts_does_not_pass_with_the_bank():
    table = match_of("pontoon-shoot", 2)
    write(table, -7, 2)
    before = table.match.next_hand().before
    assert (before.stacks, before.kitty) == ((8, 12), 0)


def test_the_match_ends_early_when_one_seat_is_left():
    table = match_of("vingt-un", 3)
    write(table, 10, -10, 0)
    assert not table.match.over
    write(table, 10, 0, -10)
    assert table.match.over


def test_out_seats_come_last_by_when_they_went_out_and_then_by_what_they_had():
    table = match_of("pontoon", 6)
    write(table, -10, 3, -3, -3, 12, 1)
    write(table, 0, -13, -7, -7, 2, 25)
    outcome = table.match.outcome()
    assert outcome.places == (6, 3, 4, 4, 2, 1)
    assert outcome.scores == (-10, -10, -10, -10, 14, 26)


def test_a_bankers_kitty_counts_in_what_he_had_when_he_went_out():
    table = match_of("pontoon-shoot", 3, bank="won")
    write(table, -9, -2, 0)
    write(table, -1, -8, 20)
    assert table.match.outcome().places == (2, 3, 1)


def test_among_level_seats_those_who_banked_fewer_deals_go_first():
    table = match_of("vingt-un", 2, bank="won", circuits=1)
    level_deals_to_the_end(table)
    outcome = table.match.outcome()
    assert (outcome.places, outcome.precedence) == ((1, 1), (2, 0))
