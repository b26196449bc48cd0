"""Each house edge of CA-38, over two million hands of the basic bot."""

from concurrent.futures import ProcessPoolExecutor

import croupier

HANDS = 2_000_000
ROWS = [
    # The game, its options, the published edge, and the edge that the rule sheet's charts give, in percent.
    ("blackjack", {}, 0.40, 0.40),
    ("blackjack", {"hit_soft_17": True}, 0.615, 0.60),
    ("spanish-21", {"max_doubles": 1}, 0.78, 0.78),
    ("pontoon-australian", {}, 0.40, 0.38),
    ("pontoon-online", {}, 0.38, 0.43),
    ("calicojack", {"draws": "uniform"}, 12.1, 12.12),
    ("calicojack", {}, None, -13.89),
]


def line(row: tuple) -> str:
    game, options, published, charted = row
    found = croupier.simulate(game, HANDS, "basic", options, seed=f"edge of {game} {options}")
    edge, error = 100 * found.house_edge, 100 * found.house_edge_stderr
    off = max(abs(edge - figure) for figure in (published, charted) if figure is not None) / error
    figures = f"{edge:.2f}% ± {error:.2f}; published {published}, charts {charted}"
    return f"  {game} {options}: {figures}; {off:.1f} standard errors off ({'met' if off <= 3 else 'MISSED'})"


def measure(folder: str) -> None:
    with ProcessPoolExecutor() as pool:
        for text in pool.map(line, ROWS):
            print(text, flush=True)
