"""The duel's sequential test, in 1,000 simulated duels a figure, on real and on made-up payouts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random
from statistics import NormalDist, fmean, median, pstdev, quantiles

from croupier.domain.engine.shuffle import Shoe, seeded_key, shoe_secret
from croupier.infra.plugins import find_game
from croupier.tournaments.play.bots import BUILT_IN
from croupier.tournaments.ranking.sequential import Test, Verdict, round_size

DUELS = 1000
REAL_DEALS = 3000
EXTENDED_TO = 5000
LONG_DUEL = 20_000
WINNERS = (Verdict.FIRST_BETTER, Verdict.SECOND_BETTER)

# The columns of each table: an error rate, a power, and a smallest difference in spreads or else the default.
OF_EQUALS = ((0.05, 0.95, None), (0.01, 0.95, 0.1), (0.05, 0.95, 0.002), (0.05, 0.95, 0.5))
OF_UNEQUALS = ((0.05, 0.95, None), (0.01, 0.95, 0.1), (0.05, 0.8, 0.1), (0.05, 0.95, 0.5))

MADE_UP = {
    "+1 or -1": [1, -1],
    "+1, 5% -19": [1] * 19 + [-19],
    "+1, 5% -19, 49 in 50 tied": [1] * 19 + [-19] + [0] * 980,
    "+1, 1% -99 (too rare)": [1] * 99 + [-99],
}


def played(game_id: str, seats: int, slips: float) -> list[int]:
    """Each deal's total for `basic`, less that of a `basic` that makes a share of its moves at random."""
    game, chance, key = find_game(game_id), Random(game_id), seeded_key(game_id, "duels")
    options = game.table_options({}, seats)
    basic, at_random = BUILT_IN["basic"], BUILT_IN["random"]

    def payouts(deal: int, slipping_seat: int | None) -> dict[int, int]:
        setup, label = game.lone_hand(options, seats, deal % seats + 1), f"d{deal}"
        hand = game.hand(setup, game.deal(setup, Shoe(label, game.pack(options), shoe_secret(key, label))))
        hand.proceed([])
        bots_chance = Random(deal)
        while (seat := hand.to_move) is not None:
            if seat == slipping_seat and chance.random() < slips:
                move = at_random(game, hand, seat, chance)
            else:
                move = basic(game, hand, seat, bots_chance)
            hand.play(seat, game.grammar.read(move))
        return {paid.seat: paid.amount for paid in hand.payouts()}

    def difference(deal: int) -> int:
        if game.against_house:
            return payouts(deal, None)[1] - payouts(deal, 1)[1]
        turns = {seat: payouts(deal, seat) for seat in range(1, seats + 1)}
        return sum(paid[seat % seats + 1] - paid[seat] for seat, paid in turns.items())

    return list(map(difference, range(REAL_DEALS)))


def with_mean(differences: Sequence[int], spreads: float) -> list[int]:
    """The same differences, in thousandths, moved to a mean of so many spreads. Tied deals stay tied."""
    differing = sum(map(bool, differences))
    moved = list(map(float, differences))
    for _ in range(20):  # moving them changes their spread, a little less each time
        shift = (spreads * pstdev(moved) - fmean(differences)) * len(differences) / differing
        moved = [each + shift if each else 0 for each in differences]
    return [round(1000 * each) for each in moved]


def looks(test: Test, differences: Sequence[int], chance: Random) -> Iterator[tuple[Verdict, int]]:
    """The verdict after each round of an endless duel, and the deals so far."""
    deals = Counter[int]()
    for number in count(1):
        deals.update(chance.choices(differences, k=round_size(number)))
        yield test.verdict(deals), deals.total()


def duels(test: Test, differences: Sequence[int], seed: str) -> list[tuple[Verdict, int]]:
    chance = Random(seed)
    return [
        next(look for look in looks(test, differences, chance) if look[0] is not Verdict.UNDECIDED)
        for _ in range(DUELS)
    ]


def wrongly_won(
    name: str,
    differences: Sequence[int],
    rate: float,
    power: float,
    size: float | None,
    most: int = EXTENDED_TO,
) -> str:
    """How often a winner is ever named, playing on after "no difference". A cut can only lower it."""
    equal, chance = with_mean(differences, 0), Random(name)
    test = Test(rate, size and size * pstdev(equal), power)
    ends = (
        next(verdict for verdict, deals in looks(test, equal, chance) if verdict in WINNERS or deals >= most)
        for _ in range(DUELS)
    )
    return f"{fmean(end in WINNERS for end in ends):.1%}"


def found(name: str, differences: Sequence[int], rate: float, power: float, size: float | None) -> str:
    """How often the better bot is named, and the mean deals as a share of a fixed-length test's."""
    spreads = size or Test().smallest([1, -1])
    if spreads**2 > fmean(map(bool, differences)) / 2:
        return "-"  # so many deals are tied that the others can hardly make such a mean
    unequal = with_mean(differences, spreads)
    ends = duels(Test(rate, size and fmean(unequal), power), unequal, name)
    quantile = NormalDist().inv_cdf
    fixed = ((quantile(1 - rate / 2) + quantile(power)) / spreads) ** 2
    share = fmean(verdict is Verdict.FIRST_BETTER for verdict, _ in ends)
    return f"{share:.1%} {fmean(deals for _, deals in ends) / fixed:.2f}"


def table(figure, columns, payouts: Mapping[str, Sequence[int]]) -> None:
    print(f"  {figure.__doc__}")
    headings = zip(("error rate", "power", "smallest, in spreads"), zip(*columns, strict=True), strict=True)
    for heading, settings in headings:
        print(f"  {heading:26}", *(f"{each or 'default':>11}" for each in settings))
    for name, differences in payouts.items():
        print(f"  {name:26}", *(f"{figure(name, differences, *each):>11}" for each in columns), flush=True)


def real_payouts() -> dict[str, list[int]]:
    return {
        "Truco, random": played("truco", 2, slips=1),
        "Truco, 1% slips": played("truco", 2, slips=0.01),
        "Blackjack, 5% slips": played("blackjack", 1, slips=0.05),
        "Pinochle, 1% slips": played("pinochle-auction", 3, slips=0.01),
    }


def measure(folder: str) -> None:
    payouts = real_payouts() | MADE_UP
    lopsided = payouts["Truco, random"]
    ends = duels(Test(), lopsided, "lopsided")
    lengths = [deals for _, deals in ends]
    print(
        f"  Truco, basic against random: basic wins {sum(v is Verdict.FIRST_BETTER for v, _ in ends):,},",
        f"in a median of {median(lengths):.0f} deals, and 99% within {quantiles(lengths, n=100)[-1]:.0f}",
    )
    ends = duels(Test(), with_mean(lopsided, 0), "equal")
    print(f"  Truco, equals: a duel ends after {fmean(deals for _, deals in ends):,.0f} deals on average")
    table(wrongly_won, OF_EQUALS, payouts)
    name = "Truco, 1% slips"
    rates = (wrongly_won(name, payouts[name], *each, most=LONG_DUEL) for each in OF_EQUALS[:2])
    print(f"  {name}, the first two columns played on to {LONG_DUEL:,} deals:", *rates)
    table(found, OF_UNEQUALS, payouts)
