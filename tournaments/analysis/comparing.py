"""Comparing the choices at one move: by the solver where it knows the position, and else by playouts."""

from msgspec.structs import replace

from ...domain.engine.contract import Contract
from ...domain.engine.game import AnyGame
from ...domain.engine.open_cards import OpenCards
from ...domain.engine.position import Position
from ...domain.engine.record import HandRecord
from ...domain.engine.referee import judge
from .answers import Choice, Comparison, Outcome
from .budget import Budget, out_of_time
from .lines import as_move, outcome_of, position_after
from .sampling import USUAL, Sampling, by_playouts


def compare(
    record: HandRecord, number: int, seconds: float, every_line: bool = False, sampling: Sampling = USUAL
) -> Comparison:
    """Compare the choices at move `number`, which may be the one after the record's last.

    The moves before it must be legal. With `every_line`, the solver gives each choice a line of its own.
    """
    position = position_after(record, number - 1)
    if position.at_worst().open_cards():
        found = by_solver(record.game, position, seconds, every_line)
    else:
        found = by_playouts(record, number, seconds, sampling)
    played = next((move.text for seat, move in record.moves[number - 1 : number] if seat == found.seat), None)
    return replace(
        found,
        address=record.address,
        names=record.names,
        move=number,
        played=played,
        played_is_legal=judge(record).move != number,
    )


def by_solver(game: AnyGame, position: Position, seconds: float, every_line: bool = False) -> Comparison:
    from .solver.solving import Solver

    cards, contract = position.at_worst().open_cards(), _contract(position)
    assert cards is not None
    solver = Solver(cards)
    budget = Budget(seconds)
    solution = solver.solve(seconds)
    points = solution.points.exact
    proved = {as_move(card): each.low for card, each in solution.choices.items() if each.exact is not None}
    exact = points is not None and len(proved) == len(solution.choices)

    def outcome_after(card: str) -> Outcome | None:
        if (after := solution.choices[card].exact) is None:
            return None
        if solution.line[:1] == (card,):
            return outcome_of(game, position, solution.line, after)
        rest = solver.line(budget.left, (card,))
        return outcome_of(game, position, (card, *rest), after) if rest else None

    figures = [
        Choice(
            move=as_move(card),
            low=bounds.low,
            high=bounds.high,
            bid_made=contract.is_made(*bounds) if contract else None,
            outcome=outcome_after(card) if every_line else None,
        )
        for card, bounds in solution.choices.items()
    ]
    figures.sort(key=lambda choice: choice.low + choice.high, reverse=cards.to_play in cards.ours)
    return Comparison(
        points=points,
        choices=proved,
        exact=exact,
        bounds=(solution.points.low, solution.points.high),
        method="solver",
        game=game.id,
        pack=game.grammar.pack.name,
        seat=cards.to_play,
        side=tuple(sorted(cards.ours)),
        best=tuple(move for move, after in proved.items() if after == points),
        figures=tuple(figures),
        trick=_trick_so_far(cards),
        contract=contract,
        bid_made=contract.is_made(*solution.points) if contract else None,
        outcome=outcome_after(solution.line[0]) if solution.line else None,
        left_out=position.left_out,
        notes=() if exact else (out_of_time(),),
    )


def _contract(position: Position) -> Contract | None:
    worst, best = position.at_worst().contract(), position.at_best().contract()
    return replace(worst, least=best.least) if worst and best else None


def _trick_so_far(cards: OpenCards) -> tuple[str, ...]:
    seats = list(cards.held)
    leader = seats.index(cards.to_play) - len(cards.trick)
    return tuple(f"{seats[leader + place]} {as_move(card)}" for place, card in enumerate(cards.trick))
