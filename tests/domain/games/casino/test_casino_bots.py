"""The `basic` bots, against the rule sheet's charts (CA-39) and their house edges (CA-38)."""

from itertools import combinations_with_replacement
from random import Random
from statistics import fmean

import pytest

from croupier.domain.engine.chance import pick
from croupier.domain.engine.deal import Deal
from croupier.domain.engine.shuffle import Shoe, Stacked
from croupier.infra.plugins import find_game
from croupier.infra.rule_sheets import clauses_of

CHARTED = ("blackjack", "spanish-21", "pontoon-australian")
UP_CARDS = "23456789KA"
PIPS = {"A": 1, **{rank: int(rank) for rank in "23456789"}, "K": 10}
ROWS = {
    cells[0]: dict(zip(CHARTED, cells[1:], strict=True))
    for line in clauses_of(find_game("blackjack"))["CA-39"].splitlines()
    if line.startswith(("| hard", "| soft", "| split"))
    for cells in [[cell.strip() for cell in line.split("|")[1:-1]]]
}


class Bot:
    def __init__(self, game_id, **options):
        self.game = find_game(game_id)
        self.options = self.game.table_options(options, 1)
        self.setup = self.game.lone_hand(self.options, 1, 1)

    def says(self, hand):
        return self.game.basic(hand.view(1), hand.legal(1), self.options, None)

    def move(self, cards, house, *moves):
        """Its move with these cards, of which all after the second came by `moves`, or else by hits."""
        first, second, *drawn = cards.split()
        hand = self.game.hand(self.setup, Deal({"1": (first, second), "house": house}, Stacked(drawn)))
        hand.play(1, self.game.grammar.read(self.says(hand)))
        if "decline" in hand.legal(1):
            hand.play(1, self.game.grammar.read(self.says(hand)))
        for text in moves or ["hit"] * len(drawn):
            hand.play(1, self.game.grammar.read(text))
        return self.says(hand)

    def against(self, up, cards, *moves):
        return self.move(cards, (f"{up}C", "5C")[: 1 + (self.options.hole == "peek")], *moves)

    def edge(self, rounds, choose):
        pack, results = self.game.pack(self.options), []
        for number in range(rounds):
            hand = self.game.hand(self.setup, self.game.deal(self.setup, Shoe(str(number), pack, bytes(32))))
            while hand.to_move:
                hand.play(1, self.game.grammar.read(choose(hand)))
            results.append(hand.payouts()[0].amount / hand.opening_bet(1))
        return -100 * fmean(results)


def counted(ranks):
    total = sum(PIPS[rank] for rank in ranks)
    return ("soft", total + 10) if "A" in ranks and total <= 11 else ("hard", total)


def hands_by_count():
    """One open hand for each total and number of cards. None is a pair or two thirds of a 6-7-8."""
    found = {}
    for size in range(2, 8):
        for ranks in combinations_with_replacement(reversed(PIPS), size):
            special = size == 2 and (len(set(ranks)) == 1 or set(ranks) <= set("678"))
            if not special and all(counted(ranks[:held])[1] < 21 for held in range(2, size + 1)):
                cards = " ".join(rank + "SHD"[place % 3] for place, rank in enumerate(ranks))
                found.setdefault((*counted(ranks), size), cards)
    return found


HANDS = hands_by_count()


def charted(game_id, kind, total, size, up):
    row = ROWS.get(f"{kind} {total}")
    cell = row[game_id].split()[UP_CARDS.index(up)] if row else "S" if total >= 18 else "H"
    if cell[1:] and size >= int(cell[1]):
        return "hit"
    doubles = size == 2 or game_id != "blackjack"
    return {
        "H": "hit",
        "S": "stand",
        "D": "double" if doubles else "hit",
        "d": "double" if doubles else "stand",
        "R": "surrender" if size == 2 else "hit",
    }[cell[0]]


@pytest.mark.parametrize("game_id", CHARTED)
def test_every_cell_of_the_chart_with_every_number_of_cards(game_id):
    bot = Bot(game_id)
    for key, cards in HANDS.items():
        for up in UP_CARDS:
            assert bot.against(up, cards) == charted(game_id, *key, up), (cards, up)


def test_three_cells_change_when_the_house_hits_soft_17():
    stands, hits = Bot("blackjack"), Bot("blackjack", hit_soft_17=True)
    changed = {
        (*key, up): hits.against(up, cards)
        for key, cards in HANDS.items()
        for up in UP_CARDS
        if hits.against(up, cards) != stands.against(up, cards)
    }
    assert changed == dict.fromkeys(
        [("hard", 11, 2, "A"), ("soft", 18, 2, "2"), ("soft", 19, 2, "6")], "double"
    )


@pytest.mark.parametrize("game_id", CHARTED)
@pytest.mark.parametrize("rank", UP_CARDS)
def test_pairs_split_against_the_up_cards_listed(game_id, rank):
    cell = next((row[game_id] for name, row in ROWS.items() if f"{rank}-{rank}" in name), "never")
    spans = cell.replace("ten", "K").replace("never", "").split()
    listed = "".join(UP_CARDS[UP_CARDS.index(span[0]) : UP_CARDS.index(span[-1]) + 1] for span in spans)
    bot = Bot(game_id)
    assert "".join(up for up in UP_CARDS if bot.against(up, f"{rank}S {rank}H") == "split") == listed


@pytest.mark.parametrize("game_id", CHARTED[1:])
@pytest.mark.parametrize(
    ("cards", "moves", "expected"),
    [
        ("7S 7S", [], {"split": "23456", "hit": "789KA"}),
        ("7S 7H 7S", ["split"], {"split": "234567", "hit": "89KA"}),
        ("8S 6H", [], {"hit": UP_CARDS}),
        ("6S 7H", [], {"hit": UP_CARDS}),
        ("6S 5H 5D", ["double"], {"stand": "234567", "rescue": "89KA"}),
        ("6S 5H 6D", ["double"], {"stand": "23456789K", "rescue": "A"}),
        ("6S 5H 7D", ["double"], {"stand": UP_CARDS}),
        ("6S 3H 2D", ["double"], {"stand": "234567", "rescue": "89KA"}),
    ],
)
def test_the_footnotes_on_bonus_draws_and_rescue(game_id, cards, moves, expected):
    bot = Bot(game_id)
    assert {up: bot.against(up, cards, *moves) for up in UP_CARDS} == {
        up: verb for verb, ups in expected.items() for up in ups
    }


def test_online_pontoon_goes_by_the_number_of_cards():
    bot = Bot("pontoon-online")
    for (kind, total, size), cards in HANDS.items():
        hard = kind == "hard"
        if size == 2:
            buys, sticks = hard and total in (10, 11), total >= (15 if hard else 19)
        elif size == 3:
            buys, sticks = 9 <= total <= 11 if hard else total >= 19, hard and total >= 15
        else:
            buys, sticks = not hard or total <= 16, total >= 18
        if size <= 4:
            assert bot.against("9", cards) == ("double" if buys else "stand" if sticks else "hit"), cards
    assert [rank for rank in UP_CARDS if bot.against("9", f"{rank}S {rank}H") == "split"] == ["8", "A"]


@pytest.mark.parametrize(
    ("cards", "moves", "expected"),
    [
        ("AS 4H 6D", ["twist"], "double"),
        ("AS 4H 4D", ["buy"], "stand"),
        ("AS 4H 3D", ["buy"], "hit"),
        ("2S 3H 4D 7D", ["twist", "buy"], "hit"),
        ("AS 2H 3D 5D", ["twist", "buy"], "hit"),
    ],
)
def test_online_pontoon_when_a_buy_is_open_and_when_it_is_refused(cards, moves, expected):
    assert Bot("pontoon-online").against("9", cards, *moves) == expected


@pytest.mark.parametrize(
    ("draws", "usual", "unusual"), [("uniform", 17, {5: 16, 6: 16, 9: 18}), ("weighted", 18, {8: 19, 9: 19})]
)
def test_calicojack_hits_until_the_total_for_the_shown_card(draws, usual, unusual):
    bot = Bot("calicojack", draws=draws)
    for shown in range(1, 10):
        stays = [
            total for total in range(12, 21) if bot.move(f"11 {total - 11}", ("3", str(shown))) == "stand"
        ]
        assert stays == list(range(unusual.get(shown, usual), 21))


def test_the_bot_makes_do_where_house_rules_forbid_the_chart():
    assert Bot("blackjack", stand_min=15).against("6", "KS 3H") == "hit"
    assert Bot("blackjack", max_hands=1).against("6", "8S 8H") == "stand"


@pytest.mark.parametrize(
    ("game_id", "options", "edge"),
    [
        ("blackjack", {}, 0.40),
        ("spanish-21", {"max_doubles": 1, "super_bonus": False}, 0.78),
        ("pontoon-australian", {"super_bonus": False}, 0.38),
        ("pontoon-online", {}, 0.43),
        ("calicojack", {"draws": "uniform"}, 12.12),
        ("calicojack", {}, -13.89),
    ],
)
def test_basic_comes_near_the_house_edge_and_beats_random_play(game_id, options, edge):
    bot, chance = Bot(game_id, **options), Random(0)
    by_the_chart = bot.edge(4000, bot.says)
    # Three standard errors or more at this length.
    assert by_the_chart == pytest.approx(edge, abs=7)
    assert bot.edge(1000, lambda hand: pick(hand.legal(1), chance)) > by_the_chart + 10
