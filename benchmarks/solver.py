"""The open-cards solver, beside a plain minimax and beside DDS. It needs: pip install ".[analysis,peers]"."""

from collections.abc import Iterator
from copy import copy
from itertools import count, islice
from random import Random
from statistics import median
from time import perf_counter

from measuring import report, seconds

from croupier.domain.engine.game import AnyHand
from croupier.domain.engine.shuffle import Shoe
from croupier.domain.games.pinochle.effects import card_played, trick_won
from croupier.domain.games.pinochle.state import State
from croupier.domain.games.pinochle.steps import PlayTricks
from croupier.infra.plugins import find_game
from croupier.tournaments.analysis.solver import SECONDS
from croupier.tournaments.analysis.solver.solving import Solver

SINGLE_DECK = ("pinochle-auction", "pinochle-partnership", "pinochle-cutthroat", "pinochle-two-handed")
TRICKS = PlayTricks()
READ = find_game("pinochle-auction").grammar.read
PATIENCE = 60
"""The seconds that the minimax gets for an ending. With four players it would need many minutes."""


def hands(game_id: str, tricks: int | None = None) -> Iterator[AnyHand]:
    """Hands that `basic` has played to the first lead that the solver takes, or until `tricks` are left."""
    game = find_game(game_id)
    seats = game.usual_seats[0]
    options = game.table_options({}, seats)
    setup = game.lone_hand(options, seats, seats)
    for number in count():
        chance = Random(number)
        hand = game.hand(setup, game.deal(setup, Shoe("s1", game.pack(options), chance.randbytes(32))))
        hand.proceed([])
        while seat := hand.to_move:
            if (position := hand.open_cards()) and tricks in (None, len(position.held[seat])):
                yield hand
                break
            hand.play(seat, game.grammar.read(game.basic(hand.view(seat), hand.legal(seat), options, chance)))


def plain_minimax(state: State, until: float) -> int:
    """Try every card through the engine's own step, copying only what a card changes."""
    if perf_counter() > until:
        raise TimeoutError
    side, seat = state.side_of(state.bidder or 1), state.to_play
    if state.ending:
        return state.by_side(state.points)[side]
    found = []
    for move in TRICKS.legal(state, seat):
        after = copy(state)
        after.held = {**state.held, seat: [*state.held[seat]]}
        after.shown, after.tabled = {}, {}
        after.tricks, after.points = {**state.tricks}, {**state.points}
        after.trick = trick = copy(state.trick)
        trick.cards, trick.seats = [*trick.cards], [*trick.seats]
        card_played(after, *TRICKS.decide(after, seat, READ(move)))
        if after.to_play is None:
            trick_won(after, *TRICKS.follow(after))
        found.append(plain_minimax(after, until))
    return max(found) if state.side_of(seat) == side else min(found)


def solving(hand: AnyHand) -> tuple[float, int | None]:
    """Return the seconds for the points, a best line and every choice; and the points, if all were exact."""
    began = perf_counter()
    found = Solver(hand.open_cards()).solve(SECONDS)
    is_exact = all(bounds.exact is not None for bounds in found.choices.values())
    return perf_counter() - began, found.points.exact if is_exact else None


def six_tricks() -> None:
    plain = ours = stopped = 0
    for game in (*SINGLE_DECK, "pinochle-double-deck"):
        hand = next(hands(game, 6))
        taken, points = solving(hand)
        began = perf_counter()
        try:
            if (right := plain_minimax(hand.state, began + PATIENCE)) != points:
                raise SystemExit(f"The solver gives {points} in {game}, and the minimax {right}.")
        except TimeoutError:
            stopped += 1
        plain, ours = plain + perf_counter() - began, ours + taken
    report("five six-trick endings, the plain minimax beside the solver", plain, ours, "s", least=1000)
    print(f"    the minimax was stopped after {PATIENCE} s in {stopped} of them")


def beside_dds() -> None:
    from endplay.dds import solve_board
    from endplay.dealer import generate_deals
    from endplay.types import Denom

    ours, theirs = [], []
    deals = zip(generate_deals(seed=1, produce=100), hands("pinochle-partnership"), strict=False)
    for number, (deal, hand) in enumerate(deals):
        deal.trump = Denom(number % 4)
        theirs.append(seconds(lambda deal=deal: solve_board(deal)))
        ours.append(solving(hand)[0])
    report(
        "every lead of a Partnership hand, beside DDS's at bridge", median(ours), median(theirs), "s", most=10
    )


def whole_hands() -> None:
    for game in SINGLE_DECK:
        times, points = zip(*map(solving, islice(hands(game), 100)), strict=True)
        exact = sum(each is not None for each in points)
        report(f"{game}, whole hands exact in {SECONDS} s", exact, len(points), "hands", least=0.95)
        print(
            f"    median {median(times):.3f} s, 95th {sorted(times)[94]:.2f} s, longest {max(times):.1f} s",
            flush=True,
        )


def measure(folder: str) -> None:
    solving(next(hands("pinochle-auction", 1)))
    beside_dds()
    whole_hands()
    six_tricks()
