"""The open-cards solver gives what the real engine gives when every card is tried."""

import _thread
import json
import subprocess
import sys
import threading
from functools import cache

import pytest

from croupier.domain.games.pinochle.pack import without
from croupier.domain.games.pinochle.tricks import Trick
from croupier.tournaments.analysis.solver import board
from croupier.tournaments.analysis.solver.solving import Solver
from support.endings import CASES, CASES_FILE, PINOCHLES, ending
from support.hands import Played, verdict

ENOUGH = 300


def solved(record, seconds=ENOUGH):
    return Solver(Played(record).hand.open_cards()).solve(seconds)


def figures(solution):
    return {f"play {card}": bounds.exact for card, bounds in solution.choices.items()}


def counted_points(hand):
    state = hand.state
    return state.by_side(state.points)[state.side_of(state.bidder or 1)]


def plain_minimax(record):
    """Return the points after each legal card, by playing every line through the engine from the deal."""
    hand = Played(record).hand
    return {
        move: plain_points({**record, "moves": [*record["moves"], f"{hand.to_move} {move}"]})
        for move in hand.legal(hand.to_move)
    }


def plain_points(record):
    hand = Played(record).hand
    if hand.to_move is None:
        return counted_points(hand)
    side = hand.state.side_of
    return (max if side(hand.to_move) == side(hand.state.bidder or 1) else min)(
        plain_minimax(record).values()
    )


def remembering_minimax(record):
    """The same with the engine's tricks alone, and with each position worked out once, so it goes deeper."""
    hand = Played(record).hand
    state, counting = hand.state, hand.state.rules.counting
    seats = state.players
    ours = [seat for seat in seats if state.side_of(seat) == state.side_of(state.bidder or 1)]

    def trick_of(played):
        trick = Trick(state.rules.must_beat)
        for seat, card in played:
            trick.add(seat, card, state.trump)
        return trick

    def choices(held, seat, played):
        at = seats.index(seat)
        return {
            card: points(
                (*held[:at], tuple(without(held[at], [card])), *held[at + 1 :]), (*played, (seat, card))
            )
            for card in trick_of(played).forced(held[at]) or set(held[at])
        }

    def points(held, played):
        if len(played) < len(seats):
            return best(held, state.left_of[played[-1][0]], played)
        trick = trick_of(played)
        taken = counting.points(trick.cards) + (0 if held[0] else counting.last_trick)
        return (taken if trick.winner in ours else 0) + (from_the_lead(held, trick.winner) if held[0] else 0)

    def best(held, seat, played):
        return (max if seat in ours else min)(choices(held, seat, played).values())

    @cache
    def from_the_lead(held, seat):
        return best(held, seat, ())

    held = tuple(tuple(state.held[seat]) for seat in seats)
    found = choices(held, hand.to_move, tuple(zip(state.trick.seats, state.trick.cards, strict=True)))
    return {f"play {card}": counted_points(hand) + rest for card, rest in found.items()}


def played_out(record, line):
    played, moves = Played(record), list(record["moves"])
    for card in line:
        moves.append(f"{played.hand.to_move} play {card}")
        played.then(moves[-1])
    assert verdict({**record, "moves": moves}).finished
    return played.hand


def test_the_worked_cases_agree_and_each_best_line_comes_to_its_points():
    assert len(CASES) == 100
    for case in CASES:
        solution = solved(case["record"])
        assert solution.points.exact == case["points"]
        assert "choices" not in case or figures(solution) == case["choices"]
        assert counted_points(played_out(case["record"], solution.line)) == case["points"]


@pytest.mark.parametrize("game", PINOCHLES)
def test_short_endings_agree_with_a_plain_minimax_over_the_engine(game):
    for seed in range(6):
        record = ending(game, 1 + seed % 3, seed)
        assert figures(solved(record)) == plain_minimax(record), record


@pytest.mark.parametrize("game", PINOCHLES)
def test_longer_endings_agree_with_a_minimax_that_prunes_nothing(game, request):
    for seed in range(request.config.getoption("--endings")):
        record = ending(game, 7 if game == "pinochle-two-handed" else 5, seed)
        solution = solved(record)
        assert figures(solution) == remembering_minimax(record), record
        assert counted_points(played_out(record, solution.line)) == solution.points.exact


@pytest.mark.parametrize("game", PINOCHLES)
def test_proofs_kept_from_other_positions_change_no_answer(game):
    record = ending(game, 9, seed=1)
    played, cards = Played(record), []
    solver, afresh = Solver(played.hand.open_cards()), []
    while position := played.hand.open_cards():
        afresh.append(Solver(position).points(ENOUGH))
        move = played.hand.default()
        cards.append(move.split()[1])
        played.then(f"{position.to_play} {move}")
    *before_each, at_the_end = solver.along(cards, ENOUGH)
    assert before_each == afresh
    assert at_the_end.exact == counted_points(played.hand)
    assert len(set(afresh)) > 1


def test_a_memory_that_keeps_filling_changes_no_answer(monkeypatch):
    monkeypatch.setattr(board, "MOST_MEMORY", 200_000)
    cases = [case for case in CASES if case["tricks_left"] in (8, 9)]
    assert [solved(case["record"]).points.exact for case in cases] == [case["points"] for case in cases]


def test_out_of_time_it_gives_true_bounds_and_no_guess():
    case = max(CASES, key=lambda case: case["tricks_left"])
    exact = solved(case["record"])
    for seconds in (0, 0.001, 0.01):
        solution = solved(case["record"], seconds)
        assert solution.points.low <= case["points"] <= solution.points.high
        for card, bounds in solution.choices.items():
            assert bounds.low <= exact.choices[card].exact <= bounds.high

    whole_double_deck = solved(ending("pinochle-double-deck", 20, seed=2), 0.05)
    assert None in figures(whole_double_deck).values()


def test_ctrl_c_stops_the_search():
    solver = Solver(Played(ending("pinochle-double-deck", 20, seed=2)).hand.open_cards())
    threads = threading.active_count()
    timer = threading.Timer(0.1, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        solver.solve(10_000)
    timer.join()
    assert threading.active_count() <= threads


WITHOUT_NUMBA = """
import json, sys
sys.modules["numba"] = sys.modules["numpy"] = None
from croupier.testing import Played
from croupier.tournaments.analysis.solver.solving import Solver
cases = [case for case in map(json.loads, open(sys.argv[1], encoding="utf-8")) if case["tricks_left"] <= 8]
print([Solver(Played(case["record"]).hand.open_cards()).solve(300).points.exact for case in cases])
"""


def test_without_numba_the_same_source_solves_short_endings():
    found = json.loads(subprocess.check_output([sys.executable, "-c", WITHOUT_NUMBA, CASES_FILE]))
    assert found == [case["points"] for case in CASES if case["tricks_left"] <= 8]


def test_there_is_no_position_before_the_first_lead_or_while_a_stock_remains():
    record = ending("pinochle-two-handed", 12, seed=0)
    draws = [at for at, move in enumerate(record["moves"]) if move.endswith("draw")]
    for count in range(draws[-1] + 1):
        assert Played({**record, "moves": record["moves"][:count]}).hand.open_cards() is None
    assert Played({**ending("pinochle-auction", 15, seed=0), "moves": []}).hand.open_cards() is None
