"""No fee is kept for nothing, the pool is always paid, and nobody plays for it on a seed."""

import pytest

import croupier
from support.stores import play_out, real_cards

HEATS = {"game": "blackjack", "format": "knockout", "table_size": "2-3", "advance": 1}
LAST_ROUNDS = {
    "heats": HEATS,
    "swiss": {"format": "swiss", "rounds": 1},
    "a first stage": {"stages": [{"format": "swiss", "rounds": 1, "qualify": 2}, {"format": "knockout"}]},
}


def to_the_end(club):
    while (command := club.next_command("cup")[0]) != "finish":
        club.pair("cup") if command == "pair" else play_out(club, lambda name: ord(name[0]))
    return club.finish("cup")


def paid(club):
    return sum(row.prize for row in club.standings("cup"))


@pytest.mark.parametrize("kind", LAST_ROUNDS)
def test_an_entry_that_no_round_could_seat_is_refused(club, kind):
    real_cards(club, "ABCDEF", fee=25, **LAST_ROUNDS[kind])
    club.pair("cup")
    play_out(club, ord)
    with pytest.raises(croupier.Refused, match="TN-26"):
        club.enter("cup", "Late")


@pytest.mark.parametrize("withdraws", [False, True])
@pytest.mark.parametrize("kind", LAST_ROUNDS)
def test_a_latecomer_who_is_never_seated_gets_the_fee_back(club, kind, withdraws):
    real_cards(club, "ABCDEF", fee=25, **LAST_ROUNDS[kind])
    club.pair("cup")
    club.enter("cup", "Late")
    notes = club.withdraw("cup", "Late").notes if withdraws else ()
    assert "the fee of 25 back" in " ".join((*notes, *to_the_end(club).notes))
    assert (club.status("cup").pool, paid(club), club.verify().ok) == (150, 150, True)


def test_the_last_ranked_entrant_cannot_be_disqualified_once_the_pool_is_paid(club):
    real_cards(club, "AB", rounds=1, fee=25)
    to_the_end(club)
    club.withdraw("cup", "B", disqualify=True)
    with pytest.raises(croupier.Refused, match="TN-43"):
        club.withdraw("cup", "A", disqualify=True)
    assert paid(club) == 50


def test_with_nobody_ranked_it_cannot_finish_but_can_refund(club):
    real_cards(club, "AB", rounds=1, fee=25)
    club.pair("cup")
    for name in "AB":
        club.withdraw("cup", name, disqualify=True)
    with pytest.raises(croupier.Refused, match="abandon"):
        club.finish("cup")
    assert "50 in all" in club.abandon("cup", "all cheated").notes[0]


@pytest.mark.parametrize("money", [{"fee": 5}, {"added": 100}])
def test_people_do_not_play_for_money_on_a_seed(club, money):
    club.new("cup", "truco", seed=61225, **money)
    club.enter("cup", bots=2)
    club.new("free", "truco", seed=1)
    club.new("real", "truco", seed=1, real_cards=True, **money)
    for cup in ("free", "real"):
        club.enter(cup, "Ann", "Bo")
    attempts = [
        lambda: club.enter("cup", "Ann"),
        lambda: club.set("free", **money),
        lambda: club.set("real", real_cards=False),
    ]
    for attempt in attempts:
        with pytest.raises(croupier.Refused, match="TN-56"):
            attempt()


def test_people_at_a_seeded_table_are_told(club, terminal):
    for cup, seed in ("seeded", 1), ("secret", None):
        club.new(cup, "truco", seed=seed)
        club.enter(cup, "Ann", "Bo")
        club.run(cup)
        for said in terminal(f"view {cup} --as Ann"), terminal(f"play {cup} --as Ann", typed="q\n"):
            assert ("come from a seed" in said) == bool(seed)


@pytest.mark.parametrize("change", [{"move_seconds": 600}, {"options.circuits": 10}])
def test_a_change_that_cannot_reach_the_seated_tables_says_from_when(club, change):
    club.new("cup", "pontoon", rounds=2)
    club.enter("cup", *"ABCD")
    club.pair("cup")
    assert "in round 2" in club.set("cup", change).notes[0]
    assert "changes nothing" in club.set("cup", change).notes[0]
    club.pair("cup")
    seated = next(club.replay("cup/r2/t1")).data
    assert seated.get("move_seconds") == 600 or seated["options"]["circuits"] == 10
    assert "No table is left" in club.set("cup", move_seconds=5).notes[0]


def test_a_change_that_the_format_would_pass_over_is_refused(club):
    real_cards(club, format="round-robin")
    for change in ({"rounds": 9}, {"deals": 30}, {"stages.1.qualify": 2}, {"advance": 3}):
        with pytest.raises(croupier.Refused, match="has no effect"):
            club.set("cup", change)
    assert club.new("other", "truco", deals=30).notes == (
        "deals has no effect here: it is for duplicate dealing.",
    )
