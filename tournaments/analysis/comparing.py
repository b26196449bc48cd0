"""Comparing the choices at one move: by the solver where it knows the position, and else by playouts."""

from functools import partial

from msgspec.structs import replace

from ...domain.engine.game import AnyGame
from ...domain.engine.open_cards import OpenCards
from ...domain.engine.record import HandRecord
from ...domain.errors import Refused
from .answers import Choice, Comparison, Outcome
from .budget import Budget, out_of_time
from .lines import HandMaker, as_move, hand_after, outcome_of


def compare(record: HandRecord, number: int, seconds: float, every_line: bool = False) -> Comparison:
    """Compare the choices at move `number`, which may be the one after the record's last.

    The moves before it must be legal. With `every_line`, the solver gives each choice a line of its own.
    """
    new_hand = partial(hand_after, record, number - 1)
    if new_hand().open_cards():
        found = by_solver(record.game, new_hand, seconds, every_line)
    else:
        raise Refused("Only a card of Pinochle can be analysed, once any stock is gone.")
    played = next((move.text for seat, move in record.moves[number - 1 : number] if seat == found.seat), None)
    return replace(found, address=record.address, names=record.names, move=number, played=played)


def by_solver(game: AnyGame, new_hand: HandMaker, seconds: float, every_line: bool = False) -> Comparison:
    from .solver.solving import Solver

    hand = new_hand()
    position, contract = hand.open_cards(), hand.contract()
    assert position is not None
    solver = Solver(position)
    budget = Budget(seconds)
    solution = solver.solve(seconds)
    points = solution.points.exact
    proved = {as_move(card): each.low for card, each in solution.choices.items() if each.exact is not None}
    exact = points is not None and len(proved) == len(solution.choices)

    def outcome_after(card: str) -> Outcome | None:
        if (after := solution.choices[card].exact) is None:
            return None
        if solution.line[:1] == (card,):
            return outcome_of(game, new_hand(), solution.line, after)
        rest = solver.solve(budget.left, (card,)).line if every_line and budget.left else ()
        return outcome_of(game, new_hand(), (card, *rest), after) if rest else None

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
    figures.sort(key=lambda choice: choice.low + choice.high, reverse=position.to_play in position.ours)
    return Comparison(
        points=points,
        choices=proved,
        exact=exact,
        bounds=(solution.points.low, solution.points.high),
        method="solver",
        game=game.id,
        pack=game.grammar.pack.name,
        seat=position.to_play,
        side=tuple(sorted(position.ours)),
        best=tuple(move for move, after in proved.items() if after == points),
        figures=tuple(figures),
        trick=_trick_so_far(position),
        contract=contract,
        bid_made=contract.is_made(*solution.points) if contract else None,
        outcome=outcome_after(solution.line[0]) if solution.line else None,
        notes=() if exact else (out_of_time(),),
    )


def _trick_so_far(position: OpenCards) -> tuple[str, ...]:
    seats = list(position.held)
    leader = seats.index(position.to_play) - len(position.trick)
    return tuple(f"{seats[leader + place]} {as_move(card)}" for place, card in enumerate(position.trick))
