"""CalicoJack's numbers (CA-30, CA-31)."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from croupier.domain.engine.deal import Deal
from croupier.domain.engine.shuffle import Shoe
from croupier.domain.games.casino.numbers import Numbers
from croupier.infra.plugins import find_game

GAME = find_game("calicojack")


class Scripted:
    """Gives these numbers, and then zeros."""

    def __init__(self, numbers):
        self.numbers = iter(numbers)

    def below(self, bound):
        return next(self.numbers, 0)


def play(hand, *moves):
    return [event for seat, text in moves for event in hand.play(seat, GAME.grammar.read(text))]


def chances_of_next_card(draws, cards, house, move):
    """Exact, for it tries every value of the three numbers that make a card."""
    setup = GAME.lone_hand(GAME.table_options({"draws": draws}, 1), 1, 1)
    piles = {"1": tuple(cards.split()), "house": tuple(house.split())}
    found = Counter()
    for numbers in product(range(9), range(60), range(6)):
        events = play(GAME.hand(setup, Deal(piles, Numbers(Scripted(numbers)))), (1, "bet 100"), (1, move))
        found[next(int(event.card) for event in events if hasattr(event, "card"))] += 1
    return {card: Fraction(times, found.total()) for card, times in found.items()}


def ordinary_but_for(chance, cards):
    chances = Counter(dict.fromkeys(range(1, 10), (1 - Fraction(chance)) / 9))
    return dict(chances + Counter({card: Fraction(chance) / len(cards) for card in cards}))


@pytest.mark.parametrize(
    ("draws", "cards", "chance", "lucky"),
    [
        ("weighted", "6 9", "0", ()),
        ("weighted", "7 9", "1/5", (4, 5)),
        ("weighted", "8 9", "1/4", (3, 4)),
        ("weighted", "9 9", "1/3", (2, 3)),
        ("weighted", "10 9", "1/2", (1, 2)),
        ("weighted", "11 9", "0", ()),
        ("uniform", "10 9", "0", ()),
    ],
)
def test_a_seat_that_hits_on_16_to_19_is_helped_to_20_or_21(draws, cards, chance, lucky):
    assert chances_of_next_card(draws, cards, "9 9", "hit") == ordinary_but_for(chance, lucky)


@pytest.mark.parametrize(
    ("draws", "cards", "chance"),
    [
        ("weighted", "8 9", "0"),
        ("weighted", "9 9", "1/10"),
        ("weighted", "10 9", "1/4"),
        ("weighted", "11 9", "1/2"),
        ("uniform", "11 9", "0"),
    ],
)
def test_the_house_draws_a_bust_card_more_often_the_higher_the_target(draws, cards, chance):
    assert chances_of_next_card(draws, cards, "7 7", "stay") == ordinary_but_for(chance, (8, 9, 10))


@pytest.mark.parametrize("label", [f"t/s{number}" for number in range(20)])
def test_an_outsider_can_draw_the_same_numbers_from_the_shoe(label):
    shoe = Shoe(label, (), bytes(32))
    setup = GAME.lone_hand(GAME.table_options({}, 2), 2, dealer=1)
    hand = GAME.hand(setup, GAME.deal(setup, shoe))
    play(hand, (2, "bet 100"), (1, "bet 100"), (2, "stay"), (1, "stay"))

    below = shoe.numbers().below
    firsts, seconds = [1 + below(11) for _ in range(3)], [1 + below(9) for _ in range(3)]
    second_seat, first_seat, house = zip(firsts, seconds, strict=True)
    target, stock = max(sum(first_seat), sum(second_seat)), []
    while (total := sum(house) + sum(stock)) < max(18, target):
        plain, luck, choice = 1 + below(9), below(60), below(6)
        busts = target >= 18 and luck % {18: 10, 19: 4, 20: 2}[target] == 0
        stock.append(22 + choice % 3 - total if busts else plain)

    dealt = {name: tuple(map(int, cards)) for name, cards in hand.dealt().items()}
    assert dealt == {"1": first_seat, "2": second_seat, "house": house, "stock": tuple(stock)}
