"""The basic strategy of CA-39, as data.

A cell is `H` hit, `S` stand, `D` double or else hit, `d` double or else stand, or `R` surrender or else hit.
A digit after it means: hit instead when holding that many cards or more.
"""

from collections.abc import Mapping
from typing import NamedTuple

from .counting import ACE, TEN

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, TEN, ACE)
"""The columns of a chart."""


class Chart(NamedTuple):
    hard: Mapping[int, str]
    soft: Mapping[int, str]
    """A row of cells for each total. Below the first row a hand hits, and above the last it stands."""
    splits: Mapping[int, tuple[int, ...]]
    """For the pips of each pair, the up cards to split against."""

    def but(
        self, hard: Mapping[int, str], soft: Mapping[int, str], splits: Mapping[int, tuple[int, ...]]
    ) -> "Chart":
        return Chart({**self.hard, **hard}, {**self.soft, **soft}, {**self.splits, **splits})


def _up(first: int, last: int) -> tuple[int, ...]:
    return UP_CARDS[UP_CARDS.index(first) : UP_CARDS.index(last) + 1]


BLACKJACK = Chart(
    hard={
        #    2  3  4  5  6  7  8  9  T  A
        9:  "H  D  D  D  D  H  H  H  H  H",
        10: "D  D  D  D  D  D  D  D  H  H",
        11: "D  D  D  D  D  D  D  D  D  H",
        12: "H  H  S  S  S  H  H  H  H  H",
        13: "S  S  S  S  S  H  H  H  H  H",
        14: "S  S  S  S  S  H  H  H  H  H",
        15: "S  S  S  S  S  H  H  H  H  H",
        16: "S  S  S  S  S  H  H  H  H  H",
    },
    soft={
        13: "H  H  H  D  D  H  H  H  H  H",
        14: "H  H  H  D  D  H  H  H  H  H",
        15: "H  H  D  D  D  H  H  H  H  H",
        16: "H  H  D  D  D  H  H  H  H  H",
        17: "H  D  D  D  D  H  H  H  H  H",
        18: "S  d  d  d  d  S  S  H  H  H",
    },
    splits={
        ACE: _up(2, ACE),
        2: _up(2, 7),
        3: _up(2, 7),
        4: _up(5, 6),
        6: _up(2, 6),
        7: _up(2, 7),
        8: _up(2, ACE),
        9: (*_up(2, 6), 8, 9),
    },
)  # fmt: skip

BLACKJACK_HITTING_SOFT_17 = BLACKJACK.but(
    hard={
        11: "D  D  D  D  D  D  D  D  D  D",
    },
    soft={
        18: "d  d  d  d  d  S  S  H  H  H",
        19: "S  S  S  S  d  S  S  S  S  S",
    },
    splits={},
)

SPANISH_21 = Chart(
    hard={
        #    2  3  4  5  6  7  8  9  T  A
        9:  "H  H  H  H  D3 H  H  H  H  H",
        10: "D5 D5 D5 D  D  D4 D3 H  H  H",
        11: "D4 D5 D5 D5 D5 D4 D4 D4 D3 D3",
        12: "H  H  H  H  H  H  H  H  H  H",
        13: "H  H  H  H  S4 H  H  H  H  H",
        14: "H  H  S4 S5 S6 H  H  H  H  H",
        15: "S4 S5 S5 S6 S6 H  H  H  H  H",
        16: "S6 S6 S6 S  S  H  H  H  H  R",
        17: "S  S  S  S  S  S  S6 S6 S6 R",
    },
    soft={
        15: "H  H  H  H  D4 H  H  H  H  H",
        16: "H  H  H  D3 D4 H  H  H  H  H",
        17: "H  H  D3 D4 D5 H  H  H  H  H",
        18: "S4 S4 D4 D5 D6 S6 S4 H  H  H",
        19: "S  S  S  S  S  S  S  S  S6 S6",
    },
    splits={
        ACE: _up(2, ACE),
        2: _up(2, 8),
        3: _up(2, 8),
        6: _up(4, 6),
        7: _up(2, 7),
        8: _up(2, TEN),
        9: (*_up(3, 6), 8, 9),
    },
)  # fmt: skip

AUSTRALIAN_PONTOON = SPANISH_21.but(
    hard={
        11: "D4 D5 D5 D5 D5 D4 D4 D4 D4 D4",
        16: "S6 S6 S6 S  S  H  H  H  H  H",
        17: "S  S  S  S  S  S  S6 S6 S6 H",
    },
    soft={
        15: "H  H  H  H  H  H  H  H  H  H",
        16: "H  H  H  H  H  H  H  H  H  H",
        17: "H  H  H  H  H  H  H  H  H  H",
        18: "S4 S4 S4 S4 S4 S6 S4 H  H  H",
        19: "S  S  S  S  S  S  S  S  S5 S4",
    },
    splits={ACE: _up(2, TEN)},
)

BONUS_DRAWS = {(6, 8): _up(4, 6), (6, 7): (6,)}
"""Two cards that hit for a 6-7-8, and the up cards that they do it against."""

RESCUES = {8: 16, 9: 16, TEN: 16, ACE: 17}
"""Against these up cards, the highest doubled total to rescue."""

ONLINE_PONTOON_SPLITS = (ACE, 8)
ONLINE_PONTOON = {
    # (cards, soft): the totals that do not twist
    (2, False): {"D": range(10, 12), "S": range(15, 22)},
    (2, True): {"S": range(19, 22)},
    (3, False): {"D": range(9, 12), "S": range(15, 22)},
    (3, True): {"d": range(19, 22)},
    (4, False): {"D": range(17), "S": range(18, 22)},
    (4, True): {"D": range(22)},
}

CALICOJACK = {
    # The total to stay on, when the house shows 1 to 9.
    "uniform": (17, 17, 17, 17, 16, 16, 17, 17, 18),
    "weighted": (18, 18, 18, 18, 18, 18, 18, 19, 19),
}
