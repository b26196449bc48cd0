"""The sequential test that ends a duel: is either bot better, and may we stop playing?

Each claim about the mean difference is put to a gambler who starts with 1 and bets against it on every deal.
If the claim is true the bets are fair, so the purse ever reaches 1/p with a chance of at most p, however
often we look and however skewed the payouts are (Ville's inequality). The stakes are sized from the deals
seen, which makes that bound approximate: docs/duel-test.md has the limits, and the rates as measured.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from math import ceil, exp, fsum, hypot, inf, log, log1p, sqrt

from msgspec import Struct

from ...domain.errors import BadInput

Differences = Iterable[int] | Mapping[int, int]
"""The first bot's total less the second's on each deal, or a count of the deals that gave each difference.

A long duel should keep a Counter: a look then costs the same however many deals have been played.
"""

SMALLEST_IN_SPREADS = 0.05

# Most of the purse is staked to find the smallest difference soonest. The rest is shared among bets on these
# differences, in spreads, so that a lopsided duel ends early however small a difference was asked for.
MAIN_SHARE = 0.8
SIDE_BETS = (0.4, 0.1, 0.025, 0.006)

# A lead is often owed to a large loss that has yet to come, so the leader is charged with one in advance.
# Its size is in spreads of the deals that differ.
IMAGINED_LOSS = 3

# No stake can allow for a payout that has not been seen, so a verdict waits until one this rare would have
# shown: among the deals that differ; among those, while a bot has won them all; and among all deals.
RARE = 1 / 25
RARE_WHILE_UNBEATEN = 1 / 50
RARE_AMONG_ALL = 1 / 1000

# A forecast tries ever longer duels, each 3% longer than the last.
FORECAST_GROWTH, FORECAST_STEPS = 1.03, 450

FIRST_ROUND = 25
LARGEST_ROUND = 400
ROUNDS_OF_A_SIZE = 8


class Verdict(StrEnum):
    FIRST_BETTER = "first-better"
    SECOND_BETTER = "second-better"
    NO_DIFFERENCE = "no-difference"  # none as large as the smallest worth finding
    UNDECIDED = "undecided"


class Test(Struct, frozen=True):
    """What a duel is asked to find, and how often it may be wrong.

    Of two equal bots, one is called better in at most `error_rate` of duels. A bot that is better by
    `smallest_difference` a deal, in the game's units, is found in at least `power` of them.
    """

    __test__ = False  # or pytest would collect the class wherever it is imported

    error_rate: float = 0.05
    smallest_difference: float | None = None
    power: float = 0.95

    def __post_init__(self) -> None:
        if not 1e-9 <= self.error_rate <= 0.5:
            raise BadInput(
                f"The error rate must be from 1e-9 to 0.5, not {self.error_rate:g}. For 5%, give 0.05."
            )
        if not 0.5 <= self.power < 1:
            raise BadInput(
                f"The power must be at least 0.5 and below 1, not {self.power:g}. For 95%, give 0.95."
            )
        if self.smallest_difference is not None and not 0 < self.smallest_difference < inf:
            raise BadInput(
                f"The smallest difference must be a number above 0, not {self.smallest_difference:g}."
            )

    def smallest(self, differences: Differences) -> float:
        """Return the smallest difference worth finding, in the game's units a deal.

        Unless one was given it is a twentieth of the spread so far, which is 0 until a deal differs.
        """
        return self.smallest_difference or SMALLEST_IN_SPREADS * spread(differences)

    def verdict(self, differences: Differences) -> Verdict:
        """Return what the deals so far show. Their order does not matter, nor how often this is asked."""
        deals = +Counter(differences)
        first_leads = sum(difference * count for difference, count in deals.items()) > 0
        leader = deals if first_leads else _mirrored(deals)
        seen_enough = deals.total() - deals[0] >= self.differing_needed(deals)
        if seen_enough and self._shows_a_lead(leader):
            return Verdict.FIRST_BETTER if first_leads else Verdict.SECOND_BETTER
        # Bots that hardly ever differ would never be seen enough, and their duel must end too.
        may_end = seen_enough or deals.total() >= _deals_to_see(RARE_AMONG_ALL, 1 - self.power)
        if may_end and self._rules_out_a_lead(leader) and self._rules_out_a_lead(_mirrored(leader)):
            return Verdict.NO_DIFFERENCE
        return Verdict.UNDECIDED

    def differing_needed(self, differences: Differences) -> int:
        """Return how many deals must differ before a winner is named, so that a rare payout has shown."""
        deals = +Counter(differences)
        each_has_won = min(deals, default=0) < 0 < max(deals, default=0)
        return ceil(_deals_to_see(RARE if each_has_won else RARE_WHILE_UNBEATEN, self.error_rate / 2))

    def more_deals_needed(self, differences: Differences) -> int | None:
        """Return about how many more deals would bring a verdict if they went like these, if any would."""
        deals = +Counter(differences)
        for step in range(1, FORECAST_STEPS):
            grown = Counter({each: round(count * FORECAST_GROWTH**step) for each, count in deals.items()})
            if deals and self.verdict(grown) is not Verdict.UNDECIDED:
                return grown.total() - deals.total()
        return None

    def _shows_a_lead(self, deals: Counter[int]) -> bool:
        """Bet against "the mean is 0 or less", at half the error rate, since either bot might have led."""
        differing = {difference: count for difference, count in deals.items() if difference}
        gains = [*differing.items(), (-IMAGINED_LOSS * spread(differing), 1)]
        scale = spread(deals)
        bets = [(MAIN_SHARE, min(self.smallest(deals), scale))]
        bets += [((1 - MAIN_SHARE) / len(SIDE_BETS), spreads * scale) for spreads in SIDE_BETS]
        goal = log(2 / self.error_rate)
        # A purse is counted up to the goal and no further, since that of a lopsided duel would overflow.
        parts = (log(share) + _log_purse(gains, edge, scale) - goal for share, edge in bets)
        return fsum(exp(min(part, 0)) for part in parts) >= 1

    def _rules_out_a_lead(self, deals: Counter[int]) -> bool:
        """Bet against "the mean is the smallest difference, or more"."""
        if not any(deals):
            return True
        smallest = self.smallest(deals)
        shortfalls = [(smallest - difference, count) for difference, count in deals.items()]
        scale = hypot(spread(deals), smallest)
        return _log_purse(shortfalls, smallest, scale) >= -log1p(-self.power)


def round_size(number: int) -> int:
    """Return how many deals a duel's round holds, counting rounds from 1.

    The test looks after each round, so a round is kept to a small part of what has been played before it.
    """
    return min(FIRST_ROUND * (1 + (number - 1) // ROUNDS_OF_A_SIZE), LARGEST_ROUND)


def spread(differences: Differences) -> float:
    """Return the root mean square of the differences: between near equals, their standard deviation."""
    deals = Counter(differences)
    squares = sum(difference**2 * count for difference, count in deals.items())
    return sqrt(squares / deals.total()) if squares else 0.0


def _log_purse(gains: Sequence[tuple[float, int]], edge: float, scale: float) -> float:
    """Return the log of a purse of 1 after every gain, staked to grow fastest if the mean gain is `edge`.

    The stake is Kelly's, edge / scale², cut back so that the worst loss cannot empty the purse.
    """
    worst_loss = max(0, -min(gain for gain, _ in gains))
    stake = 1 / (scale / edge * scale + worst_loss)
    return fsum(count * log1p(stake * gain) for gain, count in gains)


def _deals_to_see(rarity: float, risk: float) -> float:
    """Return after how many deals the chance of not having met a payout so rare falls to `risk`."""
    return log(risk) / log1p(-rarity)


def _mirrored(deals: Counter[int]) -> Counter[int]:
    return Counter({-difference: count for difference, count in deals.items()})
