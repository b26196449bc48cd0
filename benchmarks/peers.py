"""`simulate` beside RLCard and OpenSpiel, all with random play. They need: pip install ".[peers]"."""

import random
import time

from measuring import in_turn, report

import croupier

SECONDS = 2


def ours(game: str, hands: int, by_moves: bool) -> float:
    found = croupier.simulate(game, hands, "random", seed=1)
    return (found.moves if by_moves else found.hands) / found.seconds


def rlcard_rate(name: str, by_moves: bool) -> float:
    import rlcard

    environment, count, began = rlcard.make(name, {"seed": 1}), 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        state, _ = environment.reset()
        while not environment.is_over():
            state, _ = environment.step(random.choice(list(state["legal_actions"])))
            count += by_moves
        environment.get_payoffs()
        count += not by_moves
    return count / (time.perf_counter() - began)


def openspiel_rate(name: str, by_moves: bool) -> float:
    import pyspiel

    game, count, began = pyspiel.load_game(name), 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            count += by_moves and not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
        count += not by_moves
    return count / (time.perf_counter() - began)


def compare(game: str, hands: int, rlcard: str, openspiel: str, by_moves: bool, least: float) -> None:
    rate = in_turn(
        {
            "ours": lambda: ours(game, hands, by_moves),
            "rlcard": lambda: rlcard_rate(rlcard, by_moves),
            "openspiel": lambda: openspiel_rate(openspiel, by_moves),
        }
    )
    unit = "moves/s" if by_moves else "hands/s"
    report(f"{game}, beside RLCard's {rlcard}", rate["ours"], rate["rlcard"], unit, least=least)
    report(f"{game}, beside OpenSpiel's {openspiel}", rate["ours"], rate["openspiel"], unit)


def measure(folder: str) -> None:
    compare("pinochle-auction", 5000, "bridge", "skat", by_moves=True, least=6)
    compare("blackjack", 20_000, "blackjack", "blackjack", by_moves=False, least=3)
