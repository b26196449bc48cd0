"""`audit --deals`. For the figures in docs/fair-deals.md, add `-s --leagues 200`."""

from itertools import cycle, islice
from math import comb
from random import Random

import httpx
import pytest

from croupier.domain.engine.shuffle import Stacked
from croupier.domain.errors import BadInput, UnknownName
from croupier.tournaments.proof.spot_check import check_tables
from croupier.tournaments.streams import open_table
from support.serving import server_in_this_process
from support.stores import bots, drop_guards, real_cards, sql

LEAGUES = [
    ("truco", {"format": "knockout", "rounds": None, "options": {"target": 15}}),
    ("blackjack", {"options": {"decks": 1, "penetration": 60}}),
    ("pontoon", {"options": {"shuffle": "pontoon"}}),
    ("pinochle-auction", {"duplicate": True, "deals": 4, "rounds": 1}),
    ("calicojack", {}),
    ("pinochle-partnership", {"options": {"hands": 4}}),
    ("spanish-21", {}),
    ("pinochle-two-handed", {"options": {"hands": 2}}),
    ("pontoon-shoot", {}),
    ("pinochle-cutthroat", {"options": {"hands": 3}}),
    ("pontoon-australian", {"duplicate": True, "deals": 20, "rounds": 1}),
    ("vingt-un", {"options": {"shuffle": "pontoon"}}),
    ("pinochle-double-deck", {"options": {"hands": 2}}),
    ("pontoon-online", {}),
]
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def row_of(found, name, cards="aces"):
    return next(row for row in found.rows if (row.name, row.cards) == (name, cards))


def a_hand(club, address, chance, favoured=None):
    """Return the table's next hand as a record, shuffled and played at random, with an ace for `favoured`."""
    cup, _, short = address.partition("/")
    table = open_table(club._log, cup, short, remember=False).table
    game, setup = table.game, table.match.next_hand()
    pack = list(game.pack(table.options))
    chance.shuffle(pack)
    if favoured:
        places = game.deal(setup, Stacked(range(len(pack)))).piles[str(favoured)]
        aces = [place for place, card in enumerate(pack) if card[:-1] in ("A", "1")]
        mine = chance.choice([place for place in places if place not in aces])
        ace = chance.choice([place for place in aces if place not in places])
        pack[mine], pack[ace] = pack[ace], pack[mine]
    hand, moves = game.hand(setup, game.deal(setup, Stacked(pack))), []
    hand.proceed([])
    while seat := hand.to_move:
        legal = hand.legal(seat)
        move = game.basic(hand.view(seat), legal, table.options, chance)
        hand.play(seat, game.grammar.read(move))
        moves.append(f"{seat} {move}")
    return {"game": game.id, "dealer": setup.dealer, "deal": dict(hand.dealt()), "moves": moves}


def record_a_night(club, cup, game, seed, share, rounds, **settings):
    """Ann gets an extra ace in a `share` of her hands."""
    chance = Random(seed)
    real_cards(club, NAMES, cup, game, rounds=rounds, **settings)
    for _ in range(rounds):
        club.pair(cup)
        for row in club.status(cup).out:
            names = [side.entrants[0] for side in row.sides]
            finished = False
            while not finished:
                seat = names.index("Ann") + 1 if "Ann" in names and chance.random() < share else None
                finished = club.record(row.address, a_hand(club, row.address, chance, seat)).finished
    return club.audit(cup, deals=True)


def test_few_honest_leagues_are_called_unusual(club, request):
    leagues, unusual = request.config.getoption("leagues"), []
    for seed, (game, settings) in enumerate(islice(cycle(LEAGUES), leagues)):
        settings = {name: value for name, value in ({"rounds": 2} | settings).items() if value}
        club.new(cup := f"league-{seed}", game, seed=seed, **settings)
        club.enter(cup, bots=6 if game in ("pinochle-auction", "pinochle-cutthroat") else 4, bot="basic")
        club.run(cup)
        found = club.audit(cup, deals=True)
        assert found.ok
        assert found.hands
        assert found.tests == 2 * len(found.rows)
        assert set(found.left_out) <= {"not-shuffled", "repeated"}, game
        unusual += [game] * found.unusual
    print(f"{len(unusual)} of {leagues} are unusual: {unusual}")
    as_many = sum(
        comb(leagues, n) * 0.05**n * 0.95 ** (leagues - n) for n in range(len(unusual), leagues + 1)
    )
    assert as_many > 0.05


@pytest.mark.parametrize(
    ("game", "rounds", "options"), [("pinochle-auction", 4, {"hands": 6}), ("truco", 3, {"target": 15})]
)
def test_a_recorded_night_with_an_extra_ace_is_unusual(club, terminal, tmp_path, game, rounds, options):
    found = record_a_night(club, "night", game, 1, 0.85, rounds, options=options)
    assert found.unusual
    assert found.luckiest.name == "Ann"
    assert row_of(found, "Ann").unusual
    line = f"--db {tmp_path / 'croupier.db'} audit night --deals"
    assert "Unusual: Ann had" in terminal(line)
    hers = terminal.json(f"{line} --player ann")
    assert (hers["unusual"], hers["ok"], hers["level"], hers["tests"]) == (True, True, 0.05, found.tests)
    assert {row["name"] for row in hers["rows"]} == {"Ann"}
    terminal(f"{line} --html {tmp_path / 'deals.html'}")
    assert "Unusual: Ann had" in (tmp_path / "deals.html").read_text(encoding="utf-8")


def test_score_lines_and_hands_taken_back_are_left_out(club):
    real_cards(club, NAMES[:2], game="truco", rounds=1)
    club.pair("cup")
    club.record("cup/r1/t1", {"game": "truco", "summary": {}, "payouts": [1, 0]})
    found = club.audit("cup", deals=True)
    assert (found.hands, found.tests, found.unusual, found.left_out) == (0, 0, False, {"no-cards": 1})
    assert found.headline.startswith("No hand could be used")

    club.record("cup/r1/t1", a_hand(club, "cup/r1/t1", Random(1), favoured=1))
    club.take_back("cup/r1/t1")
    club.record("cup/r1/t1", record := a_hand(club, "cup/r1/t1", Random(2), favoured=2))
    found = club.audit("cup/r1/t1", deals=True)
    assert (found.hands, found.left_out) == (1, {"no-cards": 1, "taken-back": 1})
    row = row_of(found, "Seat 2")
    assert (row.got, row.expected) == (sum(card[:-1] == "1" for card in record["deal"]["2"]), 0.3)


@pytest.mark.parametrize(("game", "hands"), [("pontoon", range(1, 8)), ("blackjack", [8])])
def test_a_real_shoe_counts_and_a_real_pack_that_is_not_shuffled_does_not(club, game, hands):
    real_cards(
        club, NAMES[:3], game=game, rounds=1, options={"shuffle": "pontoon"} if game == "pontoon" else {}
    )
    club.pair("cup")
    chance = Random(1)
    for _ in range(8):
        club.record("cup/r1/t1", a_hand(club, "cup/r1/t1", chance))
    found = club.audit("cup", deals=True)
    assert found.hands in hands
    assert found.left_out.get("not-shuffled", 0) == 8 - found.hands


def test_a_duplicate_deal_counts_once(club):
    bots(club, game="truco", count=4, rounds=1, duplicate=True, deals=5)
    found = club.audit("cup", deals=True)
    assert {row.hands for row in found.rows} == {5}
    assert found.hands + found.left_out["repeated"] == 20


@pytest.mark.parametrize("settings", [{}, {"duplicate": True, "deals": 2}])
def test_cards_still_in_play_are_not_counted(club, settings):
    bots(club, game="truco", count=3, rounds=1, run=False, **settings)
    club.enter("cup", "Ann")
    club.run("cup")
    found = club.audit("cup", deals=True, player="Ann")
    assert found.rows == ()
    assert found.left_out["in-play"]
    assert bool(found.hands) == (not settings)


def test_the_odds_in_a_shoe_follow_the_cards_that_have_gone(club):
    bots(club, game="blackjack", count=2, rounds=1, options={"decks": 1, "hands": 2, "penetration": 60})
    first = next(club.export("cup/r1/t1/h1"))["deal"]
    gone = [card for pile in first.values() for card in pile]
    aces_left = 4 - sum(card[0] == "A" for card in gone)
    expected = 2 * 4 / 52 + 2 * aces_left / (52 - len(gone))
    assert row_of(club.audit("cup", deals=True), "The house").expected == pytest.approx(expected)


def test_partners_are_counted_apart_and_a_rank_that_the_pack_lacks_is_no_test(club):
    bots(club, game="pinochle-double-deck", count=4, rounds=1, options={"hands": 1}, bot="basic")
    found = club.audit("cup", deals=True)
    aces = [row for row in found.rows if row.holder == "person" and row.cards == "aces"]
    assert {(row.hands, row.expected) for row in aces} == {(1, 4)}
    assert sum(row.got for row in aces) == 4 * len(aces)
    assert "9s" not in {row.cards for row in found.rows}


def test_calicojack_has_an_eleven_only_as_a_first_card(club):
    bots(club, game="calicojack", count=2, rounds=1, options={"hands": 3})
    found = club.audit("cup", deals=True)
    assert row_of(found, "The house", "11s").expected == pytest.approx(found.hands / 11)
    assert row_of(found, "The house", "9s").expected == pytest.approx(found.hands * (1 / 11 + 1 / 9))


def test_what_cannot_be_audited_is_refused_and_damage_fails(club, terminal, tmp_path):
    bots(club, rounds=1)
    with pytest.raises(BadInput, match="not with a hand"):
        club.audit("cup/r1/t1/h1", deals=True)
    for address, player in (("cup/r9", None), ("cup/r1/t9", None), ("cup", "Nobody")):
        with pytest.raises((UnknownName, BadInput)):
            club.audit(address, deals=True, player=player)
    drop_guards(store := tmp_path / "croupier.db")
    sql(store, "DELETE FROM stored_events WHERE originator_id LIKE 'cup/r1/t1%' AND originator_version = 3")
    found = terminal.json(f"--db {store} audit cup --deals", status=1)
    assert (found["ok"], found["unusual"], found["rows"]) == (False, False, [])


def test_only_a_director_is_shown_the_deals(club):
    bots(club, rounds=1, run=False, count=2)
    club.enter("cup", "Ann")
    club.run("cup")
    director, player = club.token(director=True), club.token("cup", "Ann")
    with server_in_this_process("croupier.db") as client:
        for path in "desk-paper/cup/deals", "api/tournaments/cup/audit?deals=true":
            asked = {
                token: httpx.get(
                    f"{client.url}/{path}", headers={"Authorization": f"Bearer {token}"}, trust_env=False
                )
                for token in (director, player)
            }
            assert "No hand could be used" in asked[director].text
            assert asked[player].status_code == 403


def test_a_rare_count_that_is_not_unusual_is_explained(club):
    bots(club, game="truco", count=2, rounds=1, bot="basic")
    summary = club.audit("cup", deals=True).summary
    labels = [each.partition(":")[0] for each in summary if "uckiest" in each]
    assert labels == [
        f"{end} with {cards}" for cards in ("aces", "bravas") for end in ("Unluckiest", "Luckiest")
    ]

    real_cards(club, NAMES[:2], "night", "truco", rounds=1)
    club.pair("night")
    chance = Random(1)
    for _ in range(4):
        club.record("night/r1/t1", a_hand(club, "night/r1/t1", chance, favoured=1))
    found = club.audit("night", deals=True)
    luckiest = next(each for each in found.summary if each.startswith("Luckiest with aces"))
    assert (found.unusual, found.luckiest.in_the_field < 0.05) == (False, True)
    assert f"had {found.luckiest.got} aces in 4 hands" in luckiest
    assert f"not rare enough to be called unusual: the audit makes {found.tests} tests" in luckiest


def test_a_table_is_read_again_only_as_far_as_it_was_verified(club):
    real_cards(club, NAMES[:2], game="truco", rounds=1)
    club.pair("cup")
    club.record("cup/r1/t1", a_hand(club, "cup/r1/t1", Random(1)))
    held, on_demand = (check_tables(club._log, "cup", lambda _: True, hold=hold) for hold in (True, False))
    club.record("cup/r1/t1", a_hand(club, "cup/r1/t1", Random(2)))
    assert dict(on_demand.tables) == held.tables
    assert on_demand.tables["r1/t1"] is not on_demand.tables["r1/t1"]
